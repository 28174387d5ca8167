"""Writing entries to the journal, each with the text that it can be searched by."""

import sqlite3
from collections.abc import Iterable

from msgspec.json import encode

from rules.table.journal import Entry
from rules.table.searching import index_text


def add(db: sqlite3.Connection, table_id: str, entries: Iterable[Entry]) -> None:
    rows = [(table_id, each.number, int(each.place or 0), encode(each), index_text(each)) for each in entries]
    db.executemany("INSERT INTO journal VALUES (?, ?, ?, ?, ?)", rows)


def rewrite(db: sqlite3.Connection, table_id: str, entry: Entry) -> None:
    db.execute(
        "UPDATE journal SET body = ?, words = ? WHERE table_id = ? AND number = ?",
        (encode(entry), index_text(entry), table_id, entry.number),
    )
