"""Reading one table's records and journal, on demand, so that a move costs what it touches."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from typing import Any, TypeVar

import msgspec

from rules.campaign.record_types import RECORD_TYPES, AnyRecord
from rules.core.errors import Refusal
from rules.core.records import Record
from rules.table.journal import Entry

R = TypeVar("R", bound=Record)

read_record: Callable[[bytes], Record] = msgspec.json.Decoder(AnyRecord).decode
read_entry = msgspec.json.Decoder(Entry).decode

_LARGEST = 2**63 - 1
_BATCH = 50
_ENTRY = "SELECT body FROM journal WHERE table_id = ? AND number = ?"


def sql_list(kinds: Iterable[type[Record]]) -> str:
    return ", ".join(f"'{kind.stored_name()}'" for kind in kinds)


@cache
def _kinds(base: type[Record]) -> str:
    return sql_list(kind for kind in RECORD_TYPES if issubclass(kind, base))


def table_at(db: sqlite3.Connection, *channels: int | None) -> str | None:
    """Returns the table of the first of these channels that has one."""
    for channel in channels:
        if not channel:
            continue
        row = db.execute("SELECT table_id FROM channels WHERE channel = ?", (channel,)).fetchone()
        if row:
            return str(row[0])
    return None


def require_no_erasure(db: sqlite3.Connection, table_id: str) -> None:
    """Refuses during an erasure, when an undo or an export could keep words whose author can't be found."""
    if db.execute("SELECT 1 FROM erasures WHERE table_id = ?", (table_id,)).fetchone():
        raise Refusal("Somebody's data is being erased from this game. Try again in a moment.")


class SqlStorage:
    """The rules' `Storage`. It remembers what it has read, so it lives for one transaction only."""

    def __init__(self, db: sqlite3.Connection, table_id: str) -> None:
        self.db = db
        self.table_id = table_id
        self._records: dict[str, Record | None] = {}
        self._found: dict[tuple[type[Record], str | None, bool], list[Any]] = {}

    def _rows(self, sql: str, *args: object) -> sqlite3.Cursor:
        """Runs a query, with the table's id as its first parameter."""
        return self.db.execute(sql, (self.table_id, *args))

    def _value(self, sql: str, *args: object) -> Any:
        """Returns the one value that a query finds, or None."""
        row = self._rows(sql, *args).fetchone()
        if row is None:
            return None
        return row[0]

    def get(self, id: str) -> Record | None:
        if id not in self._records:
            body = self._value("SELECT body FROM records WHERE table_id = ? AND id = ?", id)
            self._records[id] = body and read_record(body)
        return self._records[id]

    def find(self, kind: type[R], key: str | None = None, *, open: bool = True) -> list[R]:
        query = (kind, key, open)
        if query in self._found:
            return self._found[query]
        sql = f"SELECT rowid, id, body FROM records WHERE table_id = ? AND open = ? AND kind IN ({_kinds(kind)})"
        values: list[object] = [open]
        if key is not None:
            sql += " AND key = ?"
            values.append(key)
        self._found[query] = []
        for _, id, body in sorted(self._rows(sql, *values)):
            if id not in self._records:
                self._records[id] = read_record(body)
            if self._records[id] is not None:  # or else this very move made it, and has been saved since
                self._found[query].append(self._records[id])
        return self._found[query]

    def count(self, kind: type[Record]) -> int:
        sql = f"SELECT count(*) FROM records WHERE table_id = ? AND open = 1 AND kind IN ({_kinds(kind)})"
        return int(self._value(sql))

    def revision(self, id: str) -> int:
        return self._value("SELECT revision FROM records WHERE table_id = ? AND id = ?", id) or 0

    def message(self, id: str) -> int | None:
        sql = "SELECT message FROM posts JOIN records ON id = record WHERE table_id = ? AND record = ?"
        message: int | None = self._value(sql, id)
        return message

    def entry(self, number: int) -> Entry | None:
        body = self._value(_ENTRY, number)
        if body is None:
            return None
        return read_entry(body)

    def entries(self, before: int | None = None, place: str | None = None) -> Iterator[Entry]:
        return self.entries_with((), before, [place] if place else None)

    def entries_with(
        self,
        needles: Sequence[str],
        before: int | None = None,
        places: Sequence[str] | None = None,
        one_of: Sequence[str] = (),
    ) -> Iterator[Entry]:
        """Yields the matching entries, newest first, in batches: a half-read cursor would pin an old snapshot."""
        index = "INDEXED BY journal_by_words" if needles or one_of else ""
        sql = f"SELECT number FROM journal {index} WHERE table_id = ? AND number < ?"
        sql += " AND instr(words, ?)" * len(needles)
        if one_of:
            sql += f" AND ({' OR '.join('instr(words, ?)' for _ in one_of)})"
        if places is not None:
            sql += f" AND channel IN ({', '.join('?' * len(places))})"
        sql += f" ORDER BY number DESC LIMIT {_BATCH}"
        channels = [int(place or 0) for place in places or ()]

        number = before or _LARGEST
        while batch := self._rows(sql, number, *needles, *one_of, *channels).fetchall():
            for (number,) in batch:
                yield read_entry(self._value(_ENTRY, number))

    def before(self, number: int) -> dict[str, Record | None]:
        require_no_erasure(self.db, self.table_id)
        sql = "SELECT record, body FROM images WHERE table_id = ? AND number = ?"
        return {id: body and read_record(body) for id, body in self._rows(sql, number)}

    def undelivered(self, seat: str) -> list[int]:
        sql = "SELECT number FROM undelivered WHERE table_id = ? AND seat = ? ORDER BY number DESC"
        return [number for (number,) in self._rows(sql, seat)]

    def oldest_undoable(self) -> int:
        return int(self._value("SELECT pruned + 1 FROM tables WHERE id = ?"))

    def changes_from(self, number: int) -> dict[int, set[str]]:
        changes: dict[int, set[str]] = {}
        sql = "SELECT number, record FROM images WHERE table_id = ? AND number >= ? ORDER BY number"
        for entry, id in self._rows(sql, number):
            changes.setdefault(entry, set()).add(id)
        return changes

    def changed_since(self, number: int) -> int | None:
        sql = """SELECT max(number) FROM images WHERE table_id = ?1 AND number > ?2
                 AND record IN (SELECT record FROM images WHERE table_id = ?1 AND number = ?2)"""
        later: int | None = self._value(sql, number)
        return later
