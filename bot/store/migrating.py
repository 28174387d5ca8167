"""Bringing a database up to this release's format."""

import sqlite3
from pathlib import Path

import msgspec

from bot.store.bodies import Build
from bot.store.files import APPLICATION_ID, MIGRATIONS, back_up, beside, format_of
from bot.store.loading import read_entry
from rules.campaign.formats import entry_in_format_2, entry_in_format_3, upgrade_record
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
    db.create_function(
        "entry_in_format_3", 1, lambda body: msgspec.json.encode(entry_in_format_3(read_entry(body)))
    )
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
    record, *_ = upgrade_record(msgspec.json.decode(body), format)
    return msgspec.json.encode(record)


def _parted_from(body: bytes, format: int) -> str:
    """Returns a JSON list of the records that were part of this one."""
    _, *others = upgrade_record(msgspec.json.decode(body), format)
    return msgspec.json.encode(others).decode()


def _upgraded_entry(body: bytes) -> bytes:
    return msgspec.json.encode(entry_in_format_2(msgspec.json.decode(body)))


def _build_in(body: bytes) -> bytes:
    fields = msgspec.json.decode(body)
    return msgspec.json.encode({name: fields[name] for name in fields if name in Build.__struct_fields__})


def _without_build(body: bytes) -> bytes:
    fields = msgspec.json.decode(body)
    return msgspec.json.encode({name: fields[name] for name in fields if name not in Build.__struct_fields__})
