"""Opening the database, and running work on it."""

import sqlite3
import stat
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import aiosqlite

from bot.store.files import OWNER_ONLY, StoreError
from bot.store.upgrade import upgrade

T = TypeVar("T")
Work = Callable[[sqlite3.Connection], T]

BUSY_SECONDS = 10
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


@dataclass(frozen=True)
class Store:
    """Reads have their own connection, so that a slow commit never holds up an autocomplete."""

    path: Path
    writer: Connection
    reader: Connection

    async def write(self, work: Work[T]) -> T:
        def committed(db: sqlite3.Connection) -> T:
            with transaction(db):
                return work(db)

        return await self.writer.run(committed)

    async def write_unsynced(self, work: Work[T]) -> T:
        """For bookkeeping that isn't worth a wait for the disk. Only a loss of power could lose it."""

        def committed(db: sqlite3.Connection) -> T:
            db.execute("PRAGMA synchronous = NORMAL")
            try:
                with transaction(db):
                    return work(db)
            finally:
                db.execute("PRAGMA synchronous = FULL")

        return await self.writer.run(committed)

    async def read(self, work: Work[T]) -> T:
        return await self.reader.run(lambda db: _from_one_snapshot(db, work))

    async def empty_the_wal(self) -> bool:
        """Old pages linger in SQLite's write-ahead log until this. Returns False if a reader was in the way."""
        return await self.writer.run(_empty_the_wal)

    async def read_at_length(self, work: Work[T]) -> T:
        """On a connection of its own, for something as slow as an export."""
        connection = Connection(self.path)
        async with connection:
            return await connection.run(lambda db: _from_one_snapshot(db, work))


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
    """SQLite gives its other files the database's permissions. A group's are left as the host has set them."""
    if not path.exists():
        path.touch(OWNER_ONLY)
    database = path.resolve()
    names = [database.name + ending for ending in ("", "-wal", "-shm", ".lock", ".format-1")]
    for file in filter(Path.exists, map(database.with_name, names)):
        mode = stat.S_IMODE(file.stat().st_mode)
        if mode & stat.S_IRWXO:
            with suppress(PermissionError):  # only a file's owner may change that
                file.chmod(mode & ~stat.S_IRWXO)


@contextmanager
def _only_bot_on(path: Path) -> Iterator[None]:
    """SQLite's own lock, on a file beside the database. It works everywhere, and dies with its process."""
    lock_file = Path(f"{path.resolve()}.lock")
    lock_file.touch(OWNER_ONLY)
    with closing(sqlite3.connect(lock_file, isolation_level=None, timeout=0)) as lock:
        try:
            lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            raise StoreError(f"Another bot is already running on {path}. Stop that one first.") from None
        yield


@asynccontextmanager
async def open_store(path: Path) -> AsyncIterator[Store]:
    store = Store(path, Connection(path), Connection(path))
    async with AsyncExitStack() as opened:
        try:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            _keep_private(path)
            opened.enter_context(_only_bot_on(path))
            with closing(connect(path)) as db:
                upgrade(db, path)
            await opened.enter_async_context(store.writer)
            await opened.enter_async_context(store.reader)
        except (OSError, sqlite3.Error) as error:
            raise StoreError(f"The database {path} can't be opened for writing: {error}.") from None
        yield store
