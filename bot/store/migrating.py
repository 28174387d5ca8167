"""Bringing a database up to this release's format."""

import sqlite3
from pathlib import Path

import msgspec

from bot.store.files import APPLICATION_ID, MIGRATIONS, back_up, beside, format_of
from bot.store.loading import read_entry
from rules.campaign.formats.steps import upgrade_entry, upgrade_record
from rules.table.searching import index_text


def upgrade(db: sqlite3.Connection, path: Path, migrations: Path = MIGRATIONS) -> None:
    scripts = sorted(migrations.glob("*.sql"))
    version = format_of(db, path, migrations)
    if 0 < version < len(scripts):
        back_up(db, beside(path, f".format-{version}"))
    # This always writes, so a database that can't be written is found at start and not in mid-game.
    steps = "".join(script.read_text(encoding="utf-8") for script in scripts[version:])
    db.create_function("upgraded", 2, _upgraded)
    db.create_function("parted_from", 2, _parted_from)
    db.create_function("upgraded_entry", 2, _upgraded_entry)
    db.create_function("index_text", 1, lambda body: index_text(read_entry(body)))
    db.create_function("joined", 2, _joined)
    try:
        db.executescript(
            f"BEGIN IMMEDIATE; {steps}; PRAGMA application_id = {APPLICATION_ID};"
            f" PRAGMA user_version = {len(scripts)}; COMMIT"
        )
    finally:
        db.rollback()


def _upgraded(body: bytes, format: int) -> bytes:
    record, *_ = upgrade_record(msgspec.json.decode(body), format)
    return msgspec.json.encode(record)


def _parted_from(body: bytes, format: int) -> str:
    """Returns a JSON list of the records that were part of this one."""
    _, *others = upgrade_record(msgspec.json.decode(body), format)
    return msgspec.json.encode(others).decode()


def _upgraded_entry(body: bytes, format: int) -> bytes:
    return msgspec.json.encode(upgrade_entry(msgspec.json.decode(body), format))


def _joined(body: bytes, more: bytes | None) -> bytes:
    """Returns a JSON object with another's fields put in."""
    return msgspec.json.encode(msgspec.json.decode(body) | msgspec.json.decode(more or b"{}"))
