"""What happens to a kind of record apart from its own moves. Each folder's `lifecycle.py` fills this in."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Generic, TypeVar

from rules.characters.character import Character
from rules.characters.costs import Purchase
from rules.core import limits
from rules.core.records import Live, Record
from rules.dice.spending import Spend
from rules.table.game import Game
from rules.table.seat import Seat
from rules.table.table import Table

R = TypeVar("R", bound=Record)


@dataclass(frozen=True)
class Forgotten:
    """Somebody whose data is being erased."""

    seat: str
    characters: frozenset[str]


@dataclass(frozen=True)
class Opening:
    """A roll in a live record that a Charm can still be put on."""

    record: Live
    fits: Callable[[Purchase], bool]
    add: Callable[[Spend], Live]
    late: bool = False  # it has been settled once already


class Lifecycle(Generic[R]):
    """The steps in the life of one kind of record. Each does nothing, unless that kind says otherwise."""

    def __init__(self, kind: type[R]) -> None:
        self.kind = kind

    def follow(self, game: Game) -> None:
        """Catches up with whatever a move changed. It runs after every move."""

    def forget(self, game: Game, record: R, person: Forgotten) -> None:
        """Takes a person out of an open record. Their words have been blanked already."""

    def lose_place(self, game: Game, record: R) -> None:
        """Deals with an open record whose channel or thread has been deleted."""

    def openings(self, game: Game, record: R, roller: Character) -> Iterator[Opening]:
        """Yields the character's rolls in an open record that can still be added to, most pressing first."""
        yield from ()

    def faults(self, game: Game) -> Iterator[str]:
        """Yields each impossible state that an undo or an import has made, as a clause: 'the table would…'."""
        yield from ()

    def faults_in_play(self, game: Game) -> Iterator[str]:
        """Yields the faults that block an undo but not an import, which puts them right by itself."""
        yield from ()


class SeatLifecycle(Lifecycle[Seat]):
    def faults(self, game: Game) -> Iterator[str]:
        if any_twice(seat.key for seat in game.all(Seat) if seat.key):
            yield "one person would have two seats"
        if not any(seat.gm for seat in game.seats):
            yield "the table would have no GM"
        if any(not seat.user for seat in game.seats):
            yield "a seat would have nobody in it"
        yield from past_limit(len(game.seats), limits.SEATS, "seats")


LIFECYCLES = (Lifecycle(Table), SeatLifecycle(Seat))


def deleted_characters(game: Game) -> dict[str, Character]:
    """Returns the characters that this move has deleted, by id."""
    return {id: character for id, character in game.changed_of(Character).items() if character.deleted}


def characters_handed_over(game: Game) -> dict[str, Character]:
    """Returns the characters that this move has given to another player, by id."""
    return {new.id: new for old, new in game.changes_to(Character) if old.decider != new.decider}


def any_twice(keys: Iterable[str]) -> bool:
    return any(number > 1 for number in Counter(keys).values())


def past_limit(number: int, limit: int, what: str) -> Iterator[str]:
    """Yields a fault if the number is past the limit."""
    if number > limit:
        yield f"the table would pass its limit of {limit} {what}"
