"""Secret rolls that have yet to reach a GM by direct message."""

import sqlite3


def add(db: sqlite3.Connection, table_id: str, number: int, seat: str) -> None:
    db.execute("INSERT INTO undelivered VALUES (?, ?, ?)", (table_id, number, seat))


def forget(db: sqlite3.Connection, table_id: str, number: int, seat: str) -> None:
    db.execute(
        "DELETE FROM undelivered WHERE table_id = ? AND number = ? AND seat = ?", (table_id, number, seat)
    )
