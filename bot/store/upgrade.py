"""Bringing a database up to this release's format, and copying one safely."""

import sqlite3
from contextlib import closing
from pathlib import Path

import msgspec

from bot.store.bodies import Build
from bot.store.loading import read_entry
from rules.campaign.upgrades import entry_in_format_2, upgrade_record
from rules.table.searching import index_text

MIGRATIONS = Path(__file__).parent / "migrations"
APPLICATION_ID = 0x4452414D  # "DRAM"
OWNER_ONLY = 0o600


class StoreError(Exception):
    """The database can't be used. The text is for whoever hosts the bot."""


def upgrade(db: sqlite3.Connection, path: Path, migrations: Path = MIGRATIONS) -> None:
    scripts = sorted(migrations.glob("*.sql"))
    (version,) = db.execute("PRAGMA user_version").fetchone()
    (owner,) = db.execute("PRAGMA application_id").fetchone()
    if owner != APPLICATION_ID and db.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise StoreError(f"{path} is some other program's database. Point DRAMATURGE_DB at another file.")
    if version > len(scripts):
        raise StoreError(
            f"{path} is in format {version}, from a newer release; this one reads up to format {len(scripts)}."
            " Upgrade Dramaturge, or restore a backup."
        )
    if 0 < version < len(scripts):
        back_up(db, path.with_name(f"{path.name}.format-{version}"))
    # This always writes, so a database that can't be written is found at start and not in mid-game.
    steps = "".join(script.read_text(encoding="utf-8") for script in scripts[version:])
    db.create_function("upgraded", 2, _upgraded)
    db.create_function("upgraded_entry", 1, _upgraded_entry)
    db.create_function("index_text", 1, lambda body: index_text(read_entry(body)))
    db.create_function("build_in", 1, _build_in)
    db.create_function("without_build", 1, _without_build)
    try:
        db.executescript(
            f"BEGIN IMMEDIATE; {steps}; PRAGMA application_id = {APPLICATION_ID};"
            f" PRAGMA user_version = {len(scripts)}; COMMIT"
        )
    finally:
        db.rollback()


def _upgraded(body: bytes, format: int) -> bytes:
    return msgspec.json.encode(upgrade_record(msgspec.json.decode(body), format))


def _upgraded_entry(body: bytes) -> bytes:
    return msgspec.json.encode(entry_in_format_2(msgspec.json.decode(body)))


def _build_in(body: bytes) -> bytes:
    fields = msgspec.json.decode(body)
    return msgspec.json.encode({name: fields[name] for name in fields if name in Build.__struct_fields__})


def _without_build(body: bytes) -> bytes:
    fields = msgspec.json.decode(body)
    return msgspec.json.encode({name: fields[name] for name in fields if name not in Build.__struct_fields__})


def back_up(db: sqlite3.Connection, target: Path) -> None:
    """Copying the file of a live WAL database loses data. This takes a whole snapshot, or nothing."""
    partial = target.with_name(f"{target.name}.partial")
    try:
        partial.unlink(missing_ok=True)
        partial.touch(OWNER_ONLY)
        with closing(sqlite3.connect(partial)) as copy:
            db.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def back_up_file(path: Path, target: Path) -> None:
    """Safe while the bot runs. It replaces an earlier backup, but no other file."""
    if not path.is_file():
        raise StoreError(f"There is no database at {path}. Set DRAMATURGE_DB to the one that the bot uses.")
    try:
        if target.exists() and (target.samefile(path) or not _is_a_backup(target)):
            raise StoreError(
                f"{target} exists and isn't a backup, so it was left alone. Choose another name."
            )
        with closing(sqlite3.connect(path)) as db:
            back_up(db, target)
    except (OSError, sqlite3.Error) as error:
        raise StoreError(f"The backup to {target} failed: {error}.") from None


def _is_a_backup(path: Path) -> bool:
    """By SQLite's file header: ours, and not in WAL mode as a database in use is."""
    with path.open("rb") as file:
        header = file.read(72)
    return header[68:] == APPLICATION_ID.to_bytes(4) and header[18] == 1
