"""Opening the database, and running work on it."""

import asyncio
import os
import sqlite3
import stat
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, closing, contextmanager, suppress
from pathlib import Path
from typing import TypeVar

import aiosqlite

from bot.store.files import (
    OWNER_ONLY,
    DatabaseLost,
    StoreError,
    beside,
    examine_if_any,
    is_damage,
    only_bot_on,
)
from bot.store.migrating import upgrade

T = TypeVar("T")
Work = Callable[[sqlite3.Connection], T]

BUSY_SECONDS = 10
READERS = 3
PRAGMAS = (
    "journal_mode = WAL",
    "synchronous = FULL",
    "foreign_keys = ON",
    "secure_delete = ON",  # what is erased is overwritten
    "cache_size = -512",  # KiB; a move touches few pages, and the system caches the file anyway
)


class Connection(aiosqlite.Connection):
    """An aiosqlite connection that takes a whole piece of work at a time, not a statement.

    Its thread runs them one by one, so transactions can't interleave, need no lock of ours, and
    can't be left half done by a cancelled await.
    """

    def __init__(self, path: Path) -> None:
        super().__init__(lambda: connect(path), iter_chunk_size=64)

    async def run(self, work: Work[T]) -> T:
        result: T = await self._execute(_guarded, work, self._conn)  # type: ignore[no-untyped-call]
        return result


def _guarded(work: Work[T], db: sqlite3.Connection) -> T:
    try:
        return work(db)
    except StopIteration as error:  # a future can't carry one, so whoever waits would wait for ever
        raise RuntimeError("an iterator ran out") from error


def connect(path: Path) -> sqlite3.Connection:
    db = sqlite3.connect(path, isolation_level=None, timeout=BUSY_SECONDS)
    try:
        for pragma in PRAGMAS:
            db.execute(f"PRAGMA {pragma}")
    except sqlite3.Error:
        db.close()
        raise
    return db


@contextmanager
def transaction(db: sqlite3.Connection, begin: str = "BEGIN IMMEDIATE") -> Iterator[None]:
    db.execute(begin)
    try:
        yield
        db.execute("COMMIT")
    finally:
        db.rollback()  # does nothing after a commit


class StoreStopped(sqlite3.OperationalError):
    """The error for any work on a database that has been lost."""


class Store:
    """The open database. Reads have their own connections, so that no slow commit or look holds up another."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.writer = Connection(path)
        self.idle_readers: asyncio.LifoQueue[Connection] = asyncio.LifoQueue()
        self.loss: asyncio.Future[DatabaseLost] = asyncio.get_running_loop().create_future()
        self._file = path.stat()

    def _lose(self, what_happened: str) -> StoreStopped:
        if not self.loss.done():
            self.loss.set_result(DatabaseLost(self.path, what_happened))
        return StoreStopped(what_happened)

    def require_its_file(self) -> None:
        """Raises if the file is lost. SQLite would go on writing to a deleted one, and lose all of that."""
        if self.loss.done():
            raise StoreStopped
        try:
            file = self.path.stat()
        except FileNotFoundError:
            raise self._lose("has gone") from None
        if not (file.st_size and os.path.samestat(file, self._file)):
            raise self._lose("was emptied or replaced while the bot ran")

    async def _run(self, connection: Connection, work: Work[T]) -> T:
        self.require_its_file()
        try:
            return await connection.run(work)
        except sqlite3.Error as error:
            if is_damage(error):
                raise self._lose("is damaged") from None
            raise

    async def write(self, work: Work[T]) -> T:
        def committed(db: sqlite3.Connection) -> T:
            with transaction(db):
                return work(db)

        return await self._run(self.writer, committed)

    async def write_unsynced(self, work: Work[T]) -> T:
        """Commits bookkeeping that isn't worth a wait for the disk. Only a loss of power could lose it."""

        def committed(db: sqlite3.Connection) -> T:
            db.execute("PRAGMA synchronous = NORMAL")
            try:
                with transaction(db):
                    return work(db)
            finally:
                db.execute("PRAGMA synchronous = FULL")

        return await self._run(self.writer, committed)

    async def read(self, work: Work[T]) -> T:
        reader = await self.idle_readers.get()
        try:
            return await self._run(reader, lambda db: _from_one_snapshot(db, work))
        finally:
            self.idle_readers.put_nowait(reader)

    async def empty_the_wal(self) -> bool:
        """Empties the write-ahead log, where old pages linger. Returns False if a reader was in the way."""
        return await self._run(self.writer, _empty_the_wal)

    async def read_at_length(self, work: Work[T]) -> T:
        """Reads on a connection of its own, for something as slow as an export."""
        self.require_its_file()  # or connecting would make an empty one
        connection = Connection(self.path)
        async with connection:
            return await self._run(connection, lambda db: _from_one_snapshot(db, work))


def _empty_the_wal(db: sqlite3.Connection) -> bool:
    db.execute("PRAGMA busy_timeout = 0")  # every table would wait with it
    try:
        busy, _, _ = db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    finally:
        db.execute(f"PRAGMA busy_timeout = {BUSY_SECONDS * 1000}")
    return not busy


def _from_one_snapshot(db: sqlite3.Connection, work: Work[T]) -> T:
    with transaction(db, "BEGIN"):
        return work(db)


def _keep_private(path: Path) -> None:
    """Closes the database's files to other users, but not to its group. SQLite's new files follow the database."""
    if not path.exists():
        path.touch(OWNER_ONLY)
    files = [beside(path, ending) for ending in ("", "-wal", "-shm", ".lock", ".format-1")]
    for file in filter(Path.exists, files):
        mode = stat.S_IMODE(file.stat().st_mode)
        if mode & stat.S_IRWXO:
            with suppress(PermissionError):  # only a file's owner may change that
                file.chmod(mode & ~stat.S_IRWXO)


@asynccontextmanager
async def open_store(path: Path) -> AsyncIterator[Store]:
    async with AsyncExitStack() as opened:
        try:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            examine_if_any(path)
            opened.enter_context(only_bot_on(path))
            _keep_private(path)
            with closing(connect(path)) as db:
                upgrade(db, path)
            store = Store(path)
            await opened.enter_async_context(store.writer)
            for reader in [Connection(path) for _ in range(READERS)]:
                await opened.enter_async_context(reader)
                store.idle_readers.put_nowait(reader)
        except (OSError, sqlite3.Error) as error:
            raise StoreError(f"The database {path} can't be opened for writing: {error}.") from None
        yield store
