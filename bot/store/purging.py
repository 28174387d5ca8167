"""Tables that nobody can reach: when each is to go, finding one again, and deleting it for good."""

import sqlite3

from bot.store import sources
from bot.store.saving import GRACE

CONDEMNED = 0  # as a table's time of doom: it is being deleted, and can't be restored
ROWS_A_SLICE = 500
BYTES_A_SLICE = 512 * 1024
_KEYS = {"records": ("id",), "images": ("number", "record"), "journal": ("number",)}
_BUILDS = {
    "records": "(SELECT build FROM builds WHERE builds.id = records.id)",
    "images": "build",
    "journal": "NULL",
}


def condemn(db: sqlite3.Connection, table_id: str) -> None:
    """For a table that has no channel. `purge_a_slice` does the deleting."""
    db.execute("UPDATE tables SET doomed = ? WHERE id = ?", (CONDEMNED, table_id))


def purge_a_slice(db: sqlite3.Connection, now: int) -> bool:
    """Deletes a little of a table whose time has come. Returns whether there was one."""
    row = db.execute("SELECT id FROM tables WHERE doomed <= ? ORDER BY doomed LIMIT 1", (now,)).fetchone()
    if row is None:
        return False
    (table_id,) = row
    condemn(db, table_id)
    db.execute("DELETE FROM channels WHERE table_id = ?", (table_id,))
    db.execute("DELETE FROM erasures WHERE table_id = ?", (table_id,))
    sources.forget_stale(db, table_id)
    db.execute("DELETE FROM posts WHERE record IN (SELECT id FROM records WHERE table_id = ?)", (table_id,))
    for rows, key in _KEYS.items():
        if _delete_some(db, table_id, rows, key):
            return True
    db.execute("DELETE FROM tables WHERE id = ?", (table_id,))
    return True


def _delete_some(db: sqlite3.Connection, table_id: str, rows: str, key: tuple[str, ...]) -> bool:
    """`key` is the columns that tell one table's rows apart. Returns whether there were any."""
    row_size = f"coalesce(length(body), 0) + coalesce(length({_BUILDS[rows]}), 0)"
    sql = f"SELECT {row_size}, {', '.join(key)} FROM {rows} WHERE table_id = ? LIMIT ?"
    found = db.execute(sql, (table_id, ROWS_A_SLICE)).fetchall()
    matches = " AND ".join(f"{column} = ?" for column in key)
    deleted = 0
    for size, *values in found:
        db.execute(f"DELETE FROM {rows} WHERE table_id = ? AND {matches}", (table_id, *values))
        deleted += size
        if deleted > BYTES_A_SLICE:
            break
    return bool(found)


def restorable(db: sqlite3.Connection, server: int, now: int) -> list[tuple[str, int]]:
    """A server's tables that have no channel, with when each is to be purged. The latest closed is first."""
    sql = """SELECT id, doomed FROM tables WHERE server = ? AND doomed > ? AND NOT arriving
             AND NOT EXISTS (SELECT 1 FROM channels WHERE table_id = id) ORDER BY doomed DESC"""
    return db.execute(sql, (server, now)).fetchall()


def closed_in(db: sqlite3.Connection, server: int, channels: tuple[int | None, ...], now: int) -> bool:
    """Whether a game that can still be restored was last played in one of these channels."""
    sql = """SELECT 1 FROM tables JOIN records USING (id), json_each(CAST(body AS TEXT), '$.last_places')
             WHERE server = ? AND doomed > ? AND NOT arriving AND value = ?"""
    return any(db.execute(sql, (server, now, str(channel))).fetchone() for channel in channels)


def doom_server(db: sqlite3.Connection, server: int, now: int) -> None:
    db.execute("UPDATE tables SET doomed = ? WHERE server = ? AND doomed IS NULL", (now + GRACE, server))


def spare_server(db: sqlite3.Connection, server: int) -> None:
    """The bot is back in it. A table with no channel left stays doomed."""
    db.execute(
        """UPDATE tables SET doomed = NULL WHERE server = ? AND doomed IS NOT NULL
           AND EXISTS (SELECT 1 FROM channels WHERE table_id = id)""",
        (server,),
    )


def homes(db: sqlite3.Connection) -> list[tuple[int, int, bool]]:
    """Each table's server and channel, and whether the table is doomed."""
    return db.execute(
        "SELECT server, channel, doomed IS NOT NULL FROM channels JOIN tables ON id = table_id"
    ).fetchall()


def tables_in(db: sqlite3.Connection, channel: int) -> list[str]:
    """Those that are played in a channel, or have a card there."""
    sql = """SELECT table_id FROM channels WHERE channel = ?1
             UNION SELECT table_id FROM posts JOIN records ON id = record WHERE channel = ?1"""
    return [id for (id,) in db.execute(sql, (channel,))]
