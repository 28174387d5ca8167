"""The messages that told of each move: public ones, for an undo to mark, and secret rolls that reached no GM."""

import sqlite3
from enum import StrEnum
from typing import NamedTuple


class Kind(StrEnum):
    NEWS = "news"
    NEWS_WITH_CONTROLS = "controls"


class Notice(NamedTuple):
    channel: int
    message: int
    kind: Kind


def add(db: sqlite3.Connection, table_id: str, number: int, notices: list[Notice]) -> None:
    rows = [(table_id, number, *notice) for notice in notices]
    db.executemany("INSERT OR REPLACE INTO notices VALUES (?, ?, ?, ?, ?)", rows)


def take(db: sqlite3.Connection, table_id: str, number: int) -> list[Notice]:
    """Returns the notices of one entry, and forgets them."""
    which = "FROM notices WHERE table_id = ? AND number = ?"
    rows = db.execute(f"SELECT channel, message, kind {which}", (table_id, number)).fetchall()
    db.execute(f"DELETE {which}", (table_id, number))
    return [Notice(channel, message, Kind(kind)) for channel, message, kind in rows]


def with_controls(db: sqlite3.Connection, table_id: str) -> list[Notice]:
    """Returns a table's notices that have controls, newest first."""
    sql = "SELECT channel, message FROM notices WHERE table_id = ? AND kind = ? ORDER BY number DESC"
    rows = db.execute(sql, (table_id, Kind.NEWS_WITH_CONTROLS))
    return [Notice(channel, message, Kind.NEWS_WITH_CONTROLS) for channel, message in rows]


def add_undelivered(db: sqlite3.Connection, table_id: str, number: int, seat: str) -> None:
    db.execute("INSERT INTO undelivered VALUES (?, ?, ?)", (table_id, number, seat))


def forget(db: sqlite3.Connection, table_id: str, number: int, seat: str) -> None:
    db.execute(
        "DELETE FROM undelivered WHERE table_id = ? AND number = ? AND seat = ?", (table_id, number, seat)
    )
