"""Copying an export in, a slice at a time, to a table that no channel leads to yet."""

import sqlite3
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from bot.store import bodies, journal, quota
from bot.store.bodies import Stored
from bot.store.connection import Work
from bot.store.purging import CONDEMNED
from rules.core.records import Record
from rules.table.table import Table

ROWS_A_SLICE = 200
BYTES_A_SLICE = 256 * 1024


class RecordRow(NamedTuple):
    record: Record
    stored: Stored

    @property
    def size(self) -> int:
        return self.stored.size


class Arrival(NamedTuple):
    """An export that has been checked, as the rows that it will be."""

    table_id: str
    server: str
    records: list[RecordRow]
    log: list[journal.Row]
    size: int  # about how much disk they will take


R = TypeVar("R", RecordRow, journal.Row)


def arrival(table_id: str, server: str, records: list[Record], log: list[journal.Row]) -> Arrival:
    table_first = sorted(records, key=lambda record: not isinstance(record, Table))
    rows = [RecordRow(record, bodies.write(record)) for record in table_first]
    size = sum(row.size for row in rows) + sum(row.size for row in log)
    return Arrival(table_id, server, rows, log, size)


def slices(arrival: Arrival) -> Iterator[Work[None]]:
    yield partial(_begin, arrival=arrival)
    for entries in _in_slices(arrival.log):
        yield partial(_copy_entries, arrival=arrival, rows=entries)
    for records in _in_slices(arrival.records):
        yield partial(_copy_records, table_id=arrival.table_id, rows=records)


def _in_slices(rows: Sequence[R]) -> Iterator[list[R]]:
    some: list[R] = []
    size = 0
    for row in rows:
        some.append(row)
        size += row.size
        if len(some) == ROWS_A_SLICE or size > BYTES_A_SLICE:
            yield some
            some = []
            size = 0
    if some:
        yield some


def _begin(db: sqlite3.Connection, arrival: Arrival) -> None:
    quota.require_room_for_a_new_game(db, arrival.server, arrival.size)
    db.execute("INSERT INTO tables (id, arriving) VALUES (?, 1)", (arrival.table_id,))
    # Only an update is counted against the server.
    db.execute("UPDATE tables SET server = ? WHERE id = ?", (int(arrival.server), arrival.table_id))


def _copy_entries(db: sqlite3.Connection, arrival: Arrival, rows: list[journal.Row]) -> None:
    journal.add(db, arrival.table_id, rows)
    db.execute(
        "UPDATE tables SET entries = ?1, pruned = ?1 WHERE id = ?2", (rows[-1].number, arrival.table_id)
    )
    quota.require_room_for_a_new_game(db, arrival.server)  # another import may be under way


def _copy_records(db: sqlite3.Connection, table_id: str, rows: list[RecordRow]) -> None:
    for record, stored in rows:
        row = (record.id, table_id, record.stored_name(), record.key, record.open, stored.body)
        db.execute("INSERT INTO records VALUES (?, ?, ?, ?, ?, 0, ?)", row)
        if stored.build:
            db.execute("INSERT INTO builds VALUES (?, ?)", (record.id, stored.build))
    size = sum(row.size for row in rows if row.record.open)
    db.execute("UPDATE tables SET size = size + ? WHERE id = ?", (size, table_id))


def finish(db: sqlite3.Connection, table_id: str) -> None:
    db.execute("UPDATE tables SET arriving = 0 WHERE id = ?", (table_id,))


def abandon(db: sqlite3.Connection, table_id: str) -> None:
    """Leaves what has been copied to be purged, unless the import has finished."""
    db.execute("UPDATE tables SET doomed = ? WHERE id = ? AND arriving", (CONDEMNED, table_id))


def abandon_all(db: sqlite3.Connection) -> None:
    """At start. Whoever was copying these in has stopped."""
    db.execute("UPDATE tables SET doomed = ? WHERE arriving", (CONDEMNED,))
