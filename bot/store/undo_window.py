"""Dropping what was kept only for undo, as it leaves the window."""

import sqlite3

from bot.store import posts
from bot.store.posts import Post
from rules.core import limits


def prune(db: sqlite3.Connection, table_id: str, latest: int) -> list[Post]:
    """Drops what has left the undo window. Returns the posts of the finished records that went."""
    up_to = latest - limits.UNDO
    _drop_images(db, table_id, up_to)
    while _image_size(db, table_id) > limits.UNDO_BYTES:
        (oldest,) = db.execute("SELECT min(number) FROM images WHERE table_id = ?", (table_id,)).fetchone()
        if oldest in (None, latest):
            break
        up_to = oldest
        _drop_images(db, table_id, up_to)
    if up_to <= 0:
        return []
    gone = posts.of_finished(db, table_id, up_to)
    db.execute("UPDATE tables SET pruned = max(pruned, ?) WHERE id = ?", (up_to, table_id))
    for rows in "notices", "undelivered":
        db.execute(f"DELETE FROM {rows} WHERE table_id = ? AND number <= ?", (table_id, up_to))
    db.execute("DELETE FROM records WHERE table_id = ? AND NOT open AND revision <= ?", (table_id, up_to))
    return gone


def _image_size(db: sqlite3.Connection, table_id: str) -> int:
    return int(db.execute("SELECT image_size FROM tables WHERE id = ?", (table_id,)).fetchone()[0])


def _drop_images(db: sqlite3.Connection, table_id: str, up_to: int) -> None:
    db.execute("DELETE FROM images WHERE table_id = ? AND number <= ?", (table_id, up_to))
