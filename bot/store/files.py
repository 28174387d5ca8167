"""The database as a file: copying it safely, and saying what is in it."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

from rules.core.text import count

APPLICATION_ID = 0x4452414D  # "DRAM"
MIGRATIONS = Path(__file__).parent / "migrations"
OWNER_ONLY = 0o600


class StoreError(Exception):
    """The database can't be used. The text is for whoever hosts the bot."""


def format_of(db: sqlite3.Connection, path: Path, migrations: Path = MIGRATIONS) -> int:
    """0 for an empty file. Refuses one that this release can't open."""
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


def _for_reading(path: Path) -> sqlite3.Connection:
    """On closing, a writer would fold in a log that a crash has left, and a reader would leave an empty one."""
    mode = "ro" if Path(f"{path.resolve()}-wal").exists() else "rw"
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode={mode}", uri=True)


def _is_sound(db: sqlite3.Connection) -> bool:
    return bool(db.execute("PRAGMA quick_check(1)").fetchone() == ("ok",))


def _count_tables(db: sqlite3.Connection) -> int:
    """Closed ones too, but not those that stand in for a stunt tried without a seat."""
    if not db.execute("SELECT 1 FROM sqlite_master WHERE name = 'tables'").fetchone():
        return 0
    return int(db.execute("SELECT count(*) FROM tables WHERE id NOT LIKE 'solo%'").fetchone()[0])


def describe(path: Path) -> str:
    """Raises if the bot couldn't use it. Changes nothing."""
    try:
        folder = next(each for each in path.parents if each.exists())
        if not (folder.is_dir() and os.access(folder, os.W_OK)):
            raise StoreError(f"This user can't write in {folder}, so the bot couldn't keep {path}.")
        if not path.exists():
            return f"There is no database at {path} yet. The bot will make one."
        if not os.access(path, os.W_OK):
            raise StoreError(f"This user can't write to {path}.")
        with closing(_for_reading(path)) as db:
            version = format_of(db, path)
            sound = _is_sound(db)
            tables = _count_tables(db)
    except (OSError, sqlite3.Error) as error:
        raise StoreError(f"{path} can't be read: {error}.") from None
    if not sound:
        raise StoreError(f"{path} is damaged. Restore a backup; see docs/hosting.md.")
    return f"{path} is sound, is in format {version}, and holds {count(tables, 'table')}."


def back_up(db: sqlite3.Connection, target: Path) -> None:
    """Copying the file of a live WAL database loses data. This takes a whole snapshot, or nothing."""
    partial = target.with_name(f"{target.name}.partial")
    try:
        partial.unlink(missing_ok=True)
        partial.touch(OWNER_ONLY)
        with closing(sqlite3.connect(partial)) as copy:
            db.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
            if not _is_sound(copy):
                raise StoreError(f"The database is damaged, so {target} was left alone. See docs/hosting.md.")
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def back_up_file(path: Path, target: Path) -> int:
    """Safe while the bot runs. It replaces an earlier backup, but no other file. Returns how many tables it has."""
    if not path.is_file():
        raise StoreError(f"There is no database at {path}. Name the one that the bot uses, with --database.")
    try:
        if target.exists() and (target.samefile(path) or not _is_a_backup(target)):
            raise StoreError(
                f"{target} exists and isn't a backup, so it was left alone. Choose another name."
            )
        with closing(_for_reading(path)) as db:
            if not format_of(db, path):
                raise StoreError(f"{path} is empty. Name the database that the bot uses, with --database.")
            back_up(db, target)
            return _count_tables(db)
    except (OSError, sqlite3.Error) as error:
        raise StoreError(f"The backup to {target} failed: {error}.") from None


def _is_a_backup(path: Path) -> bool:
    """By SQLite's file header: ours, and not in WAL mode as a database in use is."""
    with path.open("rb") as file:
        header = file.read(72)
    return header[68:] == APPLICATION_ID.to_bytes(4) and header[18] == 1
