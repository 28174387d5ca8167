"""What each live card was drawn from, so that it is drawn again when any of that changes."""

import sqlite3

from rules.core.records import Record
from rules.table.game import Game


def _source(table_id: str, read: str) -> str:
    """Returns the key of an id or a kind's name. The two are alike here, and both belong to one table."""
    return f"{table_id} {read}"


def note(db: sqlite3.Connection, table_id: str, record: str, read: set[str]) -> None:
    """Notes that a card has just been drawn from these ids and kinds."""
    db.execute("DELETE FROM stale WHERE record = ?", (record,))
    old = {source for (source,) in db.execute("SELECT source FROM sources WHERE record = ?", (record,))}
    new = {_source(table_id, each) for each in read}
    db.executemany("DELETE FROM sources WHERE source = ? AND record = ?", [(s, record) for s in old - new])
    db.executemany("INSERT INTO sources VALUES (?, ?)", [(s, record) for s in new - old])


def mark_stale(db: sqlite3.Connection, game: Game) -> None:
    """Marks as stale every card that was drawn from something that this move has changed."""
    changed = set(game.changed)
    for kind in {type(record or game.stored.get(id)) for id, record in game.changed.items()}:
        changed.update(base.stored_name() for base in kind.__mro__ if issubclass(base, Record))
    db.executemany(
        "INSERT OR IGNORE INTO stale SELECT record, ? FROM sources WHERE source = ?",
        [(game.table_id, _source(game.table_id, each)) for each in changed],
    )


def put_off(db: sqlite3.Connection, table_id: str, records: list[str]) -> None:
    db.executemany("INSERT OR IGNORE INTO stale VALUES (?, ?)", [(record, table_id) for record in records])


def forget_stale(db: sqlite3.Connection, table_id: str) -> None:
    db.execute("DELETE FROM stale WHERE table_id = ?", (table_id,))


def stale_at(db: sqlite3.Connection, table_id: str, most: int) -> list[str]:
    """Returns a table's stale cards, oldest first."""
    sql = """SELECT record FROM stale CROSS JOIN records ON id = record
             WHERE stale.table_id = ? ORDER BY records.rowid LIMIT ?"""
    rows = db.execute(sql, (table_id, most))
    return [record for (record,) in rows]


def tables_with_stale_cards(db: sqlite3.Connection) -> list[str]:
    return [table_id for (table_id,) in db.execute("SELECT DISTINCT table_id FROM stale")]
