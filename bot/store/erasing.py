"""Erasing one person from a table, a slice at a time. How far it has got is stored, so a crash loses nothing."""

import sqlite3
from collections.abc import Callable
from typing import NamedTuple

from bot.store import bodies, journal
from bot.store.bodies import Stored
from bot.store.loading import read_entry
from bot.store.purging import CONDEMNED
from rules.campaign.erasure import Eraser

ROWS_A_SLICE = 1_000
BYTES_A_SLICE = 64 * 1024


class Position(NamedTuple):
    """The last row that was done."""

    number: int = 0
    record: str = ""


def tables_of(db: sqlite3.Connection, user: str) -> list[str]:
    """Each table at which this person has ever sat."""
    sql = """SELECT table_id FROM records JOIN tables ON tables.id = table_id
             WHERE kind = 'Seat' AND key = ? AND doomed IS NOT ? AND NOT arriving"""
    return [table_id for (table_id,) in db.execute(sql, (user, CONDEMNED))]


def count_entries(db: sqlite3.Connection, table_id: str, seat: str) -> int:
    sql = "SELECT count(*) FROM journal WHERE table_id = ? AND instr(body, ?)"
    return int(db.execute(sql, (table_id, f'"author":"{seat}"'.encode())).fetchone()[0])


def begin(db: sqlite3.Connection, table_id: str, eraser: Eraser) -> None:
    row = (eraser.seat, table_id, " ".join(eraser.characters))
    db.execute("INSERT INTO erasures (seat, table_id, characters) VALUES (?, ?, ?)", row)


def erase_a_slice(db: sqlite3.Connection, placeholder: str) -> bool:
    """Returns whether there was anything to do. `placeholder` replaces the lines that old cards shrink to."""
    row = db.execute("SELECT seat, table_id, characters, stage, number, record FROM erasures").fetchone()
    if row is None:
        return False
    seat, table_id, characters, stage, number, record = row
    if stage == len(_STAGES):
        _blank_posts(db, table_id, placeholder)
        db.execute("DELETE FROM erasures WHERE seat = ?", (seat,))
        return True
    eraser = Eraser(seat, frozenset(characters.split()))
    reached = _STAGES[stage](db, table_id, eraser, Position(number, record))
    if reached is None:
        stage += 1
        reached = Position()
    db.execute(
        "UPDATE erasures SET stage = ?, number = ?, record = ? WHERE seat = ?", (stage, *reached, seat)
    )
    return True


def _from_records(db: sqlite3.Connection, table_id: str, eraser: Eraser, after: Position) -> Position | None:
    sql = (
        "SELECT rowid FROM records INDEXED BY records_by_key WHERE table_id = ? AND rowid > ? ORDER BY rowid"
    )
    reached = None
    done = 0
    for (row,) in db.execute(sql, (table_id, after.number)).fetchall():
        whole = "SELECT body, build FROM records LEFT JOIN builds USING (id) WHERE records.rowid = ?"
        stored = Stored(*db.execute(whole, (row,)).fetchone())
        record = eraser(bodies.read(stored))
        blank = bodies.write(record)
        if blank != stored:
            db.execute("UPDATE records SET key = ?, body = ? WHERE rowid = ?", (record.key, blank.body, row))
            db.execute("UPDATE builds SET build = ? WHERE id = ?", (blank.build, record.id))
        if record.open:
            db.execute("UPDATE tables SET size = size + ? WHERE id = ?", (blank.size - stored.size, table_id))
        reached = Position(row)
        done += stored.size
        if done > BYTES_A_SLICE:
            break
    return reached


def _from_images(db: sqlite3.Connection, table_id: str, eraser: Eraser, after: Position) -> Position | None:
    sql = """SELECT number, record, body, build FROM images WHERE table_id = ? AND (number, record) > (?, ?)
             AND body NOT NULL ORDER BY number, record LIMIT 1"""
    reached = None
    done = 0
    while done < BYTES_A_SLICE:
        row = db.execute(sql, (table_id, *(reached or after))).fetchone()
        if row is None:
            break
        number, id, body, build = row
        stored = Stored(body, build)
        blank = bodies.write(eraser(bodies.read(stored), past=True))
        if build is None:
            blank = Stored(blank.body)
        if blank != stored:
            update = "UPDATE images SET body = ?, build = ? WHERE table_id = ? AND number = ? AND record = ?"
            db.execute(update, (*blank, table_id, number, id))
            resize = "UPDATE tables SET image_size = image_size + ? WHERE id = ?"
            db.execute(resize, (blank.size - stored.size, table_id))
        reached = Position(number, id)
        done += stored.size
    return reached


def _from_journal(db: sqlite3.Connection, table_id: str, eraser: Eraser, after: Position) -> Position | None:
    theirs = f'"{eraser.seat}"'.encode()
    sql = "SELECT number, body FROM journal WHERE table_id = ? AND number > ? ORDER BY number LIMIT ?"
    reached = None
    done = 0
    for number, body in db.execute(sql, (table_id, after.number, ROWS_A_SLICE)).fetchall():
        reached = Position(number)
        if theirs not in body:
            continue
        journal.rewrite(db, table_id, eraser(read_entry(body)))
        done += len(body)
        if done > BYTES_A_SLICE:
            break
    return reached


def _blank_posts(db: sqlite3.Connection, table_id: str, placeholder: str) -> None:
    db.execute(
        """UPDATE posts SET body = CAST(json_set(CAST(body AS TEXT), '$.previous', ?) AS BLOB)
           WHERE record IN (SELECT id FROM records WHERE table_id = ?)""",
        (placeholder, table_id),
    )


# Each does a slice, and returns how far it got, or None once there is nothing left. Records come first,
# since moves made meanwhile copy from them into images and the journal.
_STAGES: tuple[Callable[[sqlite3.Connection, str, Eraser, Position], Position | None], ...] = (
    _from_records,
    _from_images,
    _from_journal,
)
