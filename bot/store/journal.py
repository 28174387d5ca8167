"""Writing entries to the journal, each with the text that it can be searched by."""

import sqlite3
from collections.abc import Iterable
from typing import NamedTuple

from msgspec.json import encode

from rules.table.journal import Entry
from rules.table.searching import index_text


class Row(NamedTuple):
    number: int
    channel: int
    body: bytes
    words: str

    @classmethod
    def of(cls, entry: Entry) -> "Row":
        return cls(entry.number, int(entry.place or 0), encode(entry), index_text(entry))

    @property
    def size(self) -> int:
        """About how much disk it takes, as the journal's own `size` column has it."""
        return len(self.body) + 2 * len(self.words.encode()) + 128


def add(db: sqlite3.Connection, table_id: str, rows: Iterable[Row]) -> None:
    db.executemany("INSERT INTO journal VALUES (?, ?, ?, ?, ?)", [(table_id, *row) for row in rows])


def rewrite(db: sqlite3.Connection, table_id: str, entry: Entry) -> None:
    db.execute(
        "UPDATE journal SET body = ?, words = ? WHERE table_id = ? AND number = ?",
        (encode(entry), index_text(entry), table_id, entry.number),
    )
