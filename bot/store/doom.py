"""Tables that nobody can reach: when each is to go, and finding one again."""

import sqlite3

from rules.core.durations import DAY
from rules.table.table import Table

GRACE = 30 * DAY  # before a table that nobody can reach is purged
CONDEMNED = 0  # as a table's time of doom: it is being deleted, and can't be restored


def purge_time(table: Table, now: int) -> int | None:
    if table.places:
        return None
    if table.solo:
        return now + DAY
    return now + GRACE


def condemn(db: sqlite3.Connection, table_id: str) -> None:
    """Marks a table that has no channel for the sweeper to delete."""
    db.execute("UPDATE tables SET doomed = ? WHERE id = ?", (CONDEMNED, table_id))


def restorable(db: sqlite3.Connection, server: int, now: int) -> list[tuple[str, int]]:
    """Returns a server's tables that have no channel, latest closed first, with when each is to be purged."""
    sql = """SELECT id, doomed FROM tables WHERE server = ? AND doomed > ? AND NOT arriving
             AND NOT EXISTS (SELECT 1 FROM channels WHERE table_id = id) ORDER BY doomed DESC"""
    return db.execute(sql, (server, now)).fetchall()


def closed_in(db: sqlite3.Connection, server: int, channels: tuple[int | None, ...], now: int) -> bool:
    """Returns whether a game that can still be restored was last played in one of these channels."""
    sql = """SELECT 1 FROM tables JOIN records USING (id), json_each(CAST(body AS TEXT), '$.last_places')
             WHERE server = ? AND doomed > ? AND NOT arriving AND value = ?"""
    return any(db.execute(sql, (server, now, str(channel))).fetchone() for channel in channels)


def doom_server(db: sqlite3.Connection, server: int, now: int) -> None:
    db.execute("UPDATE tables SET doomed = ? WHERE server = ? AND doomed IS NULL", (now + GRACE, server))


def spare_server(db: sqlite3.Connection, server: int) -> None:
    """Spares the tables of a server that the bot is back in. One with no channel left stays doomed."""
    db.execute(
        """UPDATE tables SET doomed = NULL WHERE server = ? AND doomed IS NOT NULL
           AND EXISTS (SELECT 1 FROM channels WHERE table_id = id)""",
        (server,),
    )


def homes(db: sqlite3.Connection) -> list[tuple[int, int, bool]]:
    """Returns each table's server and channel, and whether the table is doomed."""
    return db.execute(
        "SELECT server, channel, doomed IS NOT NULL FROM channels JOIN tables ON id = table_id"
    ).fetchall()


def tables_in(db: sqlite3.Connection, channel: int) -> list[str]:
    """Returns the tables that are played in a channel, or have a card there."""
    sql = """SELECT table_id FROM channels WHERE channel = ?1
             UNION SELECT table_id FROM posts JOIN records ON id = record WHERE channel = ?1"""
    return [id for (id,) in db.execute(sql, (channel,))]
