"""Copying an export in, a slice at a time, to a table that no channel leads to yet."""

import sqlite3
from collections.abc import Iterator, Sequence
from functools import partial

from bot.store import bodies, journal
from bot.store.connection import Work
from rules.campaign.transfer import Export
from rules.core.durations import DAY
from rules.core.records import Record
from rules.table.journal import Entry
from rules.table.table import Table

RECORDS_A_SLICE = 20
ENTRIES_A_SLICE = 500


def slices(export: Export, table_id: str, now: int) -> Iterator[Work[None]]:
    yield partial(_begin, table_id=table_id, now=now)
    for start in range(0, len(export.log), ENTRIES_A_SLICE):
        yield partial(_copy_entries, table_id=table_id, entries=export.log[start : start + ENTRIES_A_SLICE])
    records = sorted(export.records, key=lambda record: not isinstance(record, Table))
    for start in range(0, len(records), RECORDS_A_SLICE):
        yield partial(_copy_records, table_id=table_id, records=records[start : start + RECORDS_A_SLICE])


def _begin(db: sqlite3.Connection, table_id: str, now: int) -> None:
    """If the import is never finished, what it has copied is purged."""
    db.execute("INSERT INTO tables (id, doomed) VALUES (?, ?)", (table_id, now + DAY))


def _copy_entries(db: sqlite3.Connection, table_id: str, entries: Sequence[Entry]) -> None:
    journal.add(db, table_id, entries)
    db.execute("UPDATE tables SET entries = ?1, pruned = ?1 WHERE id = ?2", (entries[-1].number, table_id))


def _copy_records(db: sqlite3.Connection, table_id: str, records: Sequence[Record]) -> None:
    for record in records:
        stored = bodies.write(record)
        row = (record.id, table_id, record.stored_name(), record.key, record.open, stored.body)
        db.execute("INSERT INTO records VALUES (?, ?, ?, ?, ?, 0, ?)", row)
        if stored.build:
            db.execute("INSERT INTO builds VALUES (?, ?)", (record.id, stored.build))
        if record.open:
            db.execute("UPDATE tables SET size = size + ? WHERE id = ?", (stored.size, table_id))
