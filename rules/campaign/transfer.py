"""The file that a whole game is exported in: writing it, reading it back, and opening it as a new table."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeVar

import msgspec

from rules.bids.bid import Bid
from rules.campaign import json_lists, place_moves
from rules.campaign.formats.steps import FORMAT, upgrade_entry, upgrade_record
from rules.campaign.formats.to_2 import Json
from rules.campaign.record_types import AnyRecord, faults_of_an_import
from rules.core import limits
from rules.core.errors import Refusal
from rules.core.records import Live, Record, Value
from rules.core.text import is_longer_than
from rules.table import seat_moves
from rules.table.game import Game
from rules.table.journal import Entry
from rules.table.table import Table

_MARK = "Dramaturge table"
_NOT_AN_EXPORT = "That isn't a file from /table export."
_LATEST_TIME = 10**11
_LARGEST_NUMBER = 10**12
_PLACE = re.compile("|[1-9][0-9]{0,17}|[1-8][0-9]{18}")  # none, or an id that SQLite can hold
_read_record = msgspec.json.Decoder(AnyRecord).decode
_read_entry = msgspec.json.Decoder(Entry).decode
V = TypeVar("V", bound=Value)
_SHORT_STRING = re.compile(rb'"[0-9a-z]{1,24}"')


class Export(NamedTuple):
    records: list[Record]
    log: Iterator[Entry]  # oldest first; each is read and checked only when it is reached


class _Outline(msgspec.Struct):
    file: Any = None
    format: Any = None
    records: Any = None
    log: Any = None


def export(game: Game, log_bytes: int) -> tuple[bytes, bool]:
    """Returns the table's records and log as JSON, one to a line, and whether all of the log fitted in `log_bytes`."""
    game.require_gm()
    records = [msgspec.json.encode(each.as_exported()) for each in game.all(Record) if not each.unlogged]
    entries = []
    for entry in game.stored.entries():
        if not (entry.events or entry.author):  # an upgrade has emptied it
            continue
        line = msgspec.json.encode(entry)
        log_bytes -= len(line) + len(b",\n")
        if log_bytes < 0:
            break
        entries.append(line)
    start = f'{{"file": "{_MARK}", "format": {FORMAT}, "records": [\n'.encode()
    pieces = [start, b",\n".join(records), b'\n], "log": [\n', b",\n".join(reversed(entries)), b"\n]}\n"]
    return b"".join(pieces), log_bytes >= 0


def read_export(data: bytes) -> Export:
    """Returns what an export in UTF-8 holds, if it is well formed and within the limits."""
    with _refusing_damage():
        outline, lists = json_lists.take_apart(data, ("records", "log"))
        format = _format_of(outline)
        records = _read_records(lists["records"], format)
    return Export(records, _read_log(lists["log"], format))


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except msgspec.ValidationError as error:
        raise Refusal(f"That export is damaged: {str(error)[:300]}.") from None
    except (msgspec.DecodeError, ValueError, RecursionError):
        raise Refusal(
            "That isn't whole JSON as /table export writes it, so it is some other file, or it is damaged."
        ) from None


def _format_of(text: bytes) -> int:
    if not text.lstrip().startswith(b"{"):
        raise Refusal(_NOT_AN_EXPORT)
    outline = msgspec.json.decode(text, type=_Outline)
    if outline.file != _MARK or not isinstance(outline.format, int) or outline.format < 1:
        raise Refusal(_NOT_AN_EXPORT)
    if outline.format > FORMAT:
        raise Refusal(f"That export is in format {outline.format}, from a newer Dramaturge. Upgrade the bot.")
    if outline.records or outline.log:
        raise Refusal("That export is damaged: it lists something that is neither a record nor an entry.")
    return outline.format


def _read_records(items: list[bytes], format: int) -> list[Record]:
    limits.at_most(len(items), limits.RECORDS, "records at a table")
    records: list[Record] = []
    size = 0
    for item in items:
        for text in _upgraded(item, format, upgrade_record):
            record = _read_record(text)
            size += len(msgspec.json.encode(record))
            limits.at_most(size, limits.RECORD_BYTES_WITH_SLACK, "bytes of records at a table")
            excess = _excess_in(record)
            if excess:
                raise Refusal(f"That export is damaged: its {record.stored_name()} {record.id} has {excess}.")
            if record.open:  # no export has any other, and a finished one would count against no limit
                records.append(record)
    limits.at_most(sum(isinstance(each, Live) for each in records), limits.CARDS, "cards in play at a table")
    _require_one_table_and_unique_ids(records)
    return records


def _upgraded(item: bytes, format: int, upgrade: Callable[[Json, int], list[Json]]) -> list[bytes]:
    """Returns what one record or entry of an export has become in this release's format."""
    if format == FORMAT:
        return [item]
    values = [msgspec.json.decode(item)]
    try:
        for step in range(format, FORMAT):
            values = [new for old in values for new in upgrade(old, step)]
    except (LookupError, TypeError, AttributeError):
        raise Refusal(f"That export is damaged: part of it isn't as format {format} has it.") from None
    return [msgspec.json.encode(each) for each in values]


def _require_one_table_and_unique_ids(records: list[Record]) -> None:
    tables = [record for record in records if isinstance(record, Table)]
    ids = {record.id for record in records}
    if len(tables) != 1 or len(ids) < len(records):
        raise Refusal("That export is damaged: it must have one table, and no id twice.")


def _read_log(items: list[bytes], format: int) -> Iterator[Entry]:
    previous = 0
    for item in items:
        with _refusing_damage():
            (text,) = _upgraded(item, format, lambda old, step: [upgrade_entry(old, step)])
            entry = _read_entry(text)
        _require_sound(entry, after=previous)
        previous = entry.number
        yield entry


def _require_sound(entry: Entry, after: int) -> None:
    damaged = f"That export is damaged: entry {entry.number} of its log"
    if entry.number <= after:
        raise Refusal(f"{damaged} is out of order.")
    if not (0 <= entry.at <= _LATEST_TIME and _PLACE.fullmatch(entry.place)):
        raise Refusal(f"{damaged} has no proper time or place.")
    if len(msgspec.json.encode(entry)) > limits.ENTRY_BYTES:
        raise Refusal(f"{damaged} is past the limit of {limits.ENTRY_BYTES // 2**20} MiB.")
    excess = _excess_in(entry)
    if excess:
        raise Refusal(f"{damaged} has {excess}.")


def _excess_in(value: object, longest_text: int = 0) -> str | None:
    """Names the first thing inside a value that is past a limit, such as 'more than 50 in a fight'."""
    if isinstance(value, str):
        if is_longer_than(value, longest_text):
            return f"text past {longest_text:,} characters"
    elif isinstance(value, int | float):
        if abs(value) > _LARGEST_NUMBER:
            return "a number that is out of range"
    elif isinstance(value, Value):
        inside = msgspec.structs.astuple(value)
        return _excess_among(inside, max(longest_text, value.longest_text)) or value.excess()
    elif isinstance(value, dict):
        return _excess_among((*value.keys(), *value.values()), longest_text)
    elif isinstance(value, tuple):
        return _excess_among(value, longest_text)
    return None


def _excess_among(parts: tuple[object, ...], longest_text: int) -> str | None:
    if len(parts) > limits.LIST:
        return f"a list past {limits.LIST:,} items"
    for part in parts:
        excess = _excess_in(part, longest_text) if part else None
        if excess:
            return excess
    return None


def with_new_ids(export: Export, table_id: str, new_id: Callable[[], str]) -> Export:
    """Gives each record a new id, and changes every mention of the old one, in the log too."""
    new_ids = {}
    for record in export.records:
        id = table_id if isinstance(record, Table) else new_id()
        new_ids[f'"{record.id}"'.encode()] = f'"{id}"'.encode()

    def renumbered(value: V) -> V:
        text = _SHORT_STRING.sub(lambda old: new_ids.get(old[0], old[0]), msgspec.json.encode(value))
        return msgspec.json.decode(text, type=type(value))

    records = [_unplaced(renumbered(record)) for record in export.records]
    return Export(records, map(renumbered, export.log))


def _unplaced(record: Record) -> Record:
    """Returns a record as it arrives, which for the table is closed and in no server."""
    if isinstance(record, Table):
        return record.but(server="", places=(), last_places=record.places, solo=False)
    return record


def import_game(game: Game, server: str, places: tuple[str, ...]) -> None:
    """Opens a table whose records have been copied in. Whoever imports them is a GM."""
    table = game.table
    game.put(table.moved_to(places, game.in_a_private_thread).but(server=server))
    seat = seat_moves.sit_as_gm(game)
    game.tell(seat, f"imports a game at chapter {table.chapter}, and is its GM. See /table show.")
    place_moves.gather(game, table.open_home)
    if any(bid.orders_left_out and game.is_here(bid) for bid in game.all(Bid)):
        game.tell("An export holds no standing orders. Whoever had one can give it again with /bid limit.")
    game.undoable = False
    game.restoring = True


def require_playable(game: Game) -> None:
    fault = next(faults_of_an_import(game), None)
    if fault:
        raise Refusal(f"That export can't be played, because {fault}.")
