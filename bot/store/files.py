"""The database as a file: whose it is, whether it is sound, and copying it safely."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from rules.core.text import count, listing

APPLICATION_ID = 0x4452414D  # "DRAM"
MIGRATIONS = Path(__file__).parent / "migrations"
OWNER_ONLY = 0o600
BACKUPS = ".backups"  # added to the database's name, for their folder


class StoreError(Exception):
    """A reason why the database can't be used. The text is for whoever hosts the bot."""


class DatabaseLost(StoreError):
    """A database that is gone, empty or damaged. Starting again won't help until somebody has restored it."""

    def __init__(self, path: Path, what_happened: str, otherwise: str = "") -> None:
        advice = "Run `dramaturge restore` to put back the latest backup; see docs/hosting.md."
        super().__init__(f"{path} {what_happened}. {advice} {otherwise}".strip())


class Damaged(sqlite3.DatabaseError):
    """Damage that a check of ours has found."""

    sqlite_errorcode = sqlite3.SQLITE_CORRUPT


def is_damage(error: sqlite3.Error) -> bool:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF  # the higher bits only say more exactly
    return code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def beside(path: Path, ending: str) -> Path:
    """Returns the file that is named like the database, with this added."""
    return Path(f"{path.resolve()}{ending}")


@contextmanager
def only_bot_on(path: Path) -> Iterator[None]:
    """Holds SQLite's own lock on a file beside the database. It works everywhere, and dies with its process."""
    lock_file = beside(path, ".lock")
    lock_file.touch(OWNER_ONLY)
    with closing(sqlite3.connect(lock_file, isolation_level=None, timeout=0)) as lock:
        try:
            lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            raise StoreError(f"A bot is already running on {path}. Stop that one first.") from None
        yield


def format_of(db: sqlite3.Connection, path: Path, migrations: Path = MIGRATIONS) -> int:
    """Returns a database's format, or 0 for an empty file. Refuses one that this release can't open."""
    newest = len(list(migrations.glob("*.sql")))
    (version,) = db.execute("PRAGMA user_version").fetchone()
    (owner,) = db.execute("PRAGMA application_id").fetchone()
    if owner != APPLICATION_ID and db.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise StoreError(f"{path} is some other program's database. Point DRAMATURGE_DB at another file.")
    if version > newest:
        raise StoreError(
            f"{path} is in format {version}, from a newer release; this one reads up to format {newest}."
            " Upgrade Dramaturge, or restore a backup."
        )
    return int(version)


def for_reading(path: Path) -> sqlite3.Connection:
    """Connects so as to change no file. On closing, a writer folds in a crash's log, and a reader makes a log."""
    mode = "ro" if beside(path, "-wal").exists() else "rw"
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode={mode}", uri=True)


def _is_sound(db: sqlite3.Connection) -> bool:
    """Returns whether SQLite's structure is sound and every blob is JSON, which SQLite itself doesn't check."""
    if db.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
        return False
    blobs = """SELECT each.name, col.name FROM sqlite_master AS each, pragma_table_info(each.name) AS col
               WHERE each.type = 'table' AND col.type = 'BLOB'"""
    for rows, column in db.execute(blobs).fetchall():
        garbled = f"SELECT 1 FROM {rows} WHERE {column} NOT NULL AND NOT json_valid(CAST({column} AS TEXT))"
        if db.execute(garbled).fetchone():
            return False
    return True


def count_tables(db: sqlite3.Connection) -> int:
    """Counts the tables, closed ones too, but not those that stand in for a stunt tried without a seat."""
    if not db.execute("SELECT 1 FROM sqlite_master WHERE name = 'tables'").fetchone():
        return 0
    return int(db.execute("SELECT count(*) FROM tables WHERE id NOT LIKE 'solo%'").fetchone()[0])


class Contents(NamedTuple):
    format: int
    tables: int


def examine(path: Path) -> Contents:
    """Says what a database or a backup holds, and changes nothing. Raises if it is empty or damaged."""
    emptied = DatabaseLost(path, "is empty", f"To start with no games, move {path.name}* away.")
    if path.stat().st_size == 0:  # asked first, since SQLite would delete the log beside an empty file
        raise emptied
    try:
        with closing(for_reading(path)) as db:
            version = format_of(db, path)
            if not version:
                raise emptied
            if _is_sound(db):
                return Contents(version, count_tables(db))
    except sqlite3.Error as error:
        if not is_damage(error):
            raise
    raise DatabaseLost(path, "is damaged")


def examine_if_any(path: Path) -> Contents | None:
    """Examines a database, or returns None where no bot has ever kept one."""
    traces = [each.name for each in (beside(path, ".lock"), beside(path, BACKUPS)) if each.exists()]
    if not path.exists():
        if traces:
            raise DatabaseLost(path, "has gone", f"To start with no games, move {listing(traces)} away.")
        return None
    if not traces and path.stat().st_size:
        with closing(for_reading(path)) as db:
            format_of(db, path)  # raises for a file that was never ours, which a restore mustn't replace
    return examine(path)


def describe(path: Path) -> str:
    """Describes the database, and changes nothing. Raises if the bot couldn't use it."""
    try:
        folder = next(each for each in path.parents if each.exists())
        if not (folder.is_dir() and os.access(folder, os.W_OK)):
            raise StoreError(f"This user can't write in {folder}, so the bot couldn't keep {path}.")
        if path.exists() and not os.access(path, os.W_OK):
            raise StoreError(f"This user can't write to {path}.")
        contents = examine_if_any(path)
    except (OSError, sqlite3.Error) as error:
        raise StoreError(f"{path} can't be read: {error}.") from None
    if contents is None:
        return f"There is no database at {path} yet. The bot will make one."
    return f"{path} is sound, is in format {contents.format}, and holds {count(contents.tables, 'table')}."


def back_up(db: sqlite3.Connection, target: Path) -> None:
    """Takes a whole snapshot, or nothing. Copying the file of a live WAL database would lose data."""
    partial = target.with_name(f"{target.name}.partial")
    try:
        partial.unlink(missing_ok=True)
        partial.touch(OWNER_ONLY)
        with closing(sqlite3.connect(partial)) as copy:
            db.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
            if not _is_sound(copy):
                raise Damaged("the database is damaged")
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def back_up_file(path: Path, target: Path) -> int:
    """Backs up a database, even in use, and returns its count of tables. It overwrites only an earlier backup."""
    if not path.is_file():
        raise StoreError(f"There is no database at {path}. Name the one that the bot uses, with --database.")
    try:
        if target.exists() and (target.samefile(path) or not _is_a_backup(target)):
            raise StoreError(
                f"{target} exists and isn't a backup, so it was left alone. Choose another name."
            )
        with closing(for_reading(path)) as db:
            if not format_of(db, path):
                raise StoreError(
                    f"{path} is empty. If it is the one that the bot uses, bring its games back with"
                    " `dramaturge restore`. If not, name that one with --database."
                )
            back_up(db, target)
            return count_tables(db)
    except (OSError, sqlite3.Error) as error:
        raise StoreError(f"The backup to {target} failed: {error}.") from None


def _is_a_backup(path: Path) -> bool:
    """Returns whether a file's header shows it to be ours, and not in WAL mode as a database in use is."""
    with path.open("rb") as file:
        header = file.read(72)
    return header[68:] == APPLICATION_ID.to_bytes(4) and header[18] == 1
