"""What makes a game impossible. No move can bring these about, but an undo or an import could."""

from collections import Counter
from collections.abc import Iterator

from rules import limits
from rules.drama.bid import Bid
from rules.dramatic.task import Task
from rules.game import Game
from rules.records import Record
from rules.sheets.character import Character
from rules.table import Seat


def faults(game: Game) -> Iterator[str]:
    """Each as a clause, such as 'two bids would be open in one channel'."""
    records = {record.id: record for record in game.all(Record)}
    for record in records.values():
        if any(needed not in records for needed in record.needs):
            yield f"a {type(record).__name__.lower()} would have lost a character or player that it needs"
    for kind, fault in (
        (Bid, "two bids would be open in one channel"),
        (Character, "two characters would have the same name"),
        (Seat, "one person would have two seats"),
    ):
        keys = Counter(each.key for each in records.values() if isinstance(each, kind) and each.key)
        if any(number > 1 for number in keys.values()):
            yield fault
    seats = game.seats
    if not any(seat.gm for seat in seats):
        yield "the table would have no GM"
    kinds = Counter(type(record) for record in records.values())
    for number, limit, what in (
        (len(seats), limits.SEATS, "seats"),
        (kinds[Character], limits.CHARACTERS, "characters"),
        (kinds[Task], limits.TASKS, "open tasks"),
    ):
        if number > limit:
            yield f"the table would pass its limit of {limit} {what}"
