"""Work on a whole table, in slices between other tables' moves: erasing a person, purging, and copying in.

How far an erasure or a purge has got is in the database, so a restart carries on with it. A copy that a
restart interrupts is purged.
"""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from itertools import islice
from typing import NamedTuple, TypeVar

from msgspec.json import encode

from bot.store import journal, quota, saving, sources
from bot.store.connection import Work
from bot.store.doom import CONDEMNED, condemn
from bot.store.loading import read_entry, read_record
from rules.campaign.erasure import Eraser
from rules.core.records import Record
from rules.table.table import Table

T = TypeVar("T")

ROWS_A_SLICE = 500
BYTES_A_SLICE = 128 * 1024


Row = tuple[int, str, bytes | None]  # its key, in two parts, and its body


class Part(NamedTuple):
    """One of the SQL tables that hold a game, with the two expressions that put its rows in order."""

    name: str
    key: str

    def rows(self, db: sqlite3.Connection, table_id: str, after: tuple[int, str] = (0, "")) -> list[Row]:
        """Returns the next slice of a game's rows."""
        sql = f"SELECT {self.key}, body FROM {self.name} WHERE table_id = ? AND ({self.key}) > (?, ?) ORDER BY 1, 2"
        with closing(db.execute(sql, (table_id, *after))) as cursor:
            return _a_slice(cursor, lambda row: len(row[2] or b""))

    def change(
        self, db: sqlite3.Connection, statement: str, table_id: str, row: Row, *values: object
    ) -> None:
        db.execute(f"{statement} WHERE table_id = ? AND ({self.key}) = (?, ?)", (*values, table_id, *row[:2]))


RECORDS = Part("records", "rowid, id")
IMAGES = Part("images", "number, record")
JOURNAL = Part("journal", "number, table_id")
PARTS = (RECORDS, IMAGES, JOURNAL)  # records first, since moves made meanwhile copy from them into the others


def _a_slice(rows: Iterator[T], size_of: Callable[[T], int]) -> list[T]:
    """Takes as many rows as can be dealt with while other tables wait."""
    taken = []
    size = 0
    for row in islice(rows, ROWS_A_SLICE):
        taken.append(row)
        size += size_of(row)
        if size > BYTES_A_SLICE:
            break
    return taken


# Erasing


def tables_of(db: sqlite3.Connection, user: str) -> list[str]:
    """Returns each table at which this person has ever sat."""
    sql = """SELECT table_id FROM records JOIN tables ON tables.id = table_id
             WHERE kind = 'Seat' AND key = ? AND doomed IS NOT ? AND NOT arriving"""
    return [table_id for (table_id,) in db.execute(sql, (user, CONDEMNED))]


def count_entries(db: sqlite3.Connection, table_id: str, seat: str) -> int:
    sql = "SELECT count(*) FROM journal WHERE table_id = ? AND instr(body, ?)"
    return int(db.execute(sql, (table_id, f'"author":"{seat}"'.encode())).fetchone()[0])


def begin_erasing(db: sqlite3.Connection, table_id: str, eraser: Eraser) -> None:
    row = (eraser.seat, table_id, " ".join(eraser.characters))
    db.execute("INSERT INTO erasures (seat, table_id, characters) VALUES (?, ?, ?)", row)


def erase_a_slice(db: sqlite3.Connection, placeholder: str) -> bool:
    """Erases a slice, and returns whether there was one. `placeholder` replaces the lines old cards shrink to."""
    erasure = db.execute("SELECT seat, table_id, characters, stage, number, record FROM erasures").fetchone()
    if erasure is None:
        return False
    seat, table_id, characters, stage, number, record = erasure
    if stage == len(PARTS):
        _blank_posts(db, table_id, placeholder)
        db.execute("DELETE FROM erasures WHERE seat = ?", (seat,))
        return True

    eraser = Eraser(seat, frozenset(characters.split()))
    rows = PARTS[stage].rows(db, table_id, (number, record))
    for row in rows:
        _erase_from(db, table_id, PARTS[stage], row, eraser)
    reached = (stage, *rows[-1][:2]) if rows else (stage + 1, 0, "")
    db.execute("UPDATE erasures SET stage = ?, number = ?, record = ? WHERE seat = ?", (*reached, seat))
    return True


def _erase_from(db: sqlite3.Connection, table_id: str, part: Part, row: Row, eraser: Eraser) -> None:
    _, _, body = row
    if body is None:
        return
    if part is RECORDS:
        blank = eraser(read_record(body))
        part.change(db, "UPDATE records SET key = ?, body = ?", table_id, row, blank.key, encode(blank))
    elif part is IMAGES:
        part.change(
            db, "UPDATE images SET body = ?", table_id, row, encode(eraser(read_record(body), past=True))
        )
    elif eraser.seat.encode() in body:
        journal.rewrite(db, table_id, eraser(read_entry(body)))


def _blank_posts(db: sqlite3.Connection, table_id: str, placeholder: str) -> None:
    db.execute(
        """UPDATE posts SET body = CAST(json_set(CAST(body AS TEXT), '$.previous', ?) AS BLOB)
           WHERE record IN (SELECT id FROM records WHERE table_id = ?)""",
        (placeholder, table_id),
    )


# Purging


def purge_a_slice(db: sqlite3.Connection, now: int) -> bool:
    """Deletes a little of a table whose time has come. Returns whether there was one."""
    doomed = db.execute("SELECT id FROM tables WHERE doomed <= ? ORDER BY doomed LIMIT 1", (now,)).fetchone()
    if doomed is None:
        return False
    (table_id,) = doomed
    condemn(db, table_id)
    db.execute("DELETE FROM channels WHERE table_id = ?", (table_id,))
    db.execute("DELETE FROM erasures WHERE table_id = ?", (table_id,))
    sources.forget_stale(db, table_id)
    db.execute("DELETE FROM posts WHERE record IN (SELECT id FROM records WHERE table_id = ?)", (table_id,))
    for part in PARTS:
        rows = part.rows(db, table_id)
        for row in rows:
            part.change(db, f"DELETE FROM {part.name}", table_id, row)
        if rows:
            return True
    db.execute("DELETE FROM tables WHERE id = ?", (table_id,))
    return True


# Copying in


class Arrival(NamedTuple):
    """An export that has been checked, for a table that no channel leads to yet."""

    table_id: str
    server: str
    records: list[Record]
    log: list[journal.Row]

    def size(self) -> int:
        """Returns about how much disk it will take."""
        return sum(len(encode(each)) for each in self.records) + sum(row.size for row in self.log)


def slices_of(arrival: Arrival) -> Iterator[Work[None]]:
    yield partial(_begin_copying, arrival=arrival)
    log = iter(arrival.log)
    while entries := _a_slice(log, lambda row: row.size):
        yield partial(_copy_entries, arrival=arrival, rows=entries)
    table_first = iter(sorted(arrival.records, key=lambda record: not isinstance(record, Table)))
    while records := _a_slice(table_first, lambda record: len(encode(record))):
        yield partial(_copy_records, table_id=arrival.table_id, records=records)


def _begin_copying(db: sqlite3.Connection, arrival: Arrival) -> None:
    quota.require_room_for_a_new_game(db, arrival.server)
    db.execute("INSERT INTO tables (id, arriving) VALUES (?, 1)", (arrival.table_id,))
    # Only an update is counted against the server.
    db.execute("UPDATE tables SET server = ? WHERE id = ?", (int(arrival.server), arrival.table_id))


def _copy_entries(db: sqlite3.Connection, arrival: Arrival, rows: list[journal.Row]) -> None:
    journal.add(db, arrival.table_id, rows)
    db.execute(
        "UPDATE tables SET entries = ?1, pruned = ?1 WHERE id = ?2", (rows[-1].number, arrival.table_id)
    )
    quota.require_room_for_a_new_game(db, arrival.server)  # another import may be under way


def _copy_records(db: sqlite3.Connection, table_id: str, records: list[Record]) -> None:
    for record in records:
        saving.write_record(db, table_id, 0, record)


def finish_copying(db: sqlite3.Connection, table_id: str) -> None:
    db.execute("UPDATE tables SET arriving = 0 WHERE id = ?", (table_id,))


def abandon_copies(db: sqlite3.Connection, table_id: str | None = None) -> None:
    """Leaves one unfinished copy to be purged, or else all: at start, whoever was making them has stopped."""
    db.execute("UPDATE tables SET doomed = ? WHERE arriving AND id = coalesce(?, id)", (CONDEMNED, table_id))
