"""How much disk one server's games may take. Triggers in migrations/003.sql keep the count."""

import sqlite3

from rules.core import limits
from rules.core.errors import Refusal

MAKING_ROOM = (
    "Closed games count until they are purged, after 30 days. To make room now, close a game with /table close"
    " and press Delete it now; /table restore reaches one that is closed already."
)


def _used_by(db: sqlite3.Connection, server: str) -> int:
    row = db.execute("SELECT size FROM servers WHERE server = ?", (int(server or 0),)).fetchone()
    if row is None:
        return 0
    return int(row[0])


def require_room_to_play(db: sqlite3.Connection, server: str) -> None:
    if _used_by(db, server) > limits.SERVER_BYTES:
        raise Refusal(
            f"This server's games have filled its {limits.SERVER_BYTES // 2**20} MiB. {MAKING_ROOM}"
        )


def require_room_for_a_new_game(db: sqlite3.Connection, server: str, size: int = 0) -> None:
    if _used_by(db, server) + size > limits.SERVER_BYTES_FOR_NEW_GAMES:
        most = limits.SERVER_BYTES_FOR_NEW_GAMES // 2**20
        raise Refusal(f"A new game may not take this server's games past {most} MiB. {MAKING_ROOM}")
