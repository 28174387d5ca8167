"""Deleting whole tables."""

import sqlite3


def purge_doomed(db: sqlite3.Connection, now: int) -> None:
    db.execute("DELETE FROM tables WHERE doomed <= ?", (now,))
