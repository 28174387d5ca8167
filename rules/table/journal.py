"""What happened: the log's entries and the events in them."""

from enum import StrEnum
from typing import NamedTuple

import msgspec

from rules.characters.character import Character
from rules.characters.costs import FREE, Cost
from rules.core import limits
from rules.core.records import GM, Snowflake, Value, Words
from rules.dice.pools import Difficulty, PoolRoll, SumRoll


class Who(Value, frozen=True, tag="Who"):
    """A person, by decider, so that the log never holds a name that must later be erased."""

    decider: str


Part = str | Who | Words


class Story(StrEnum):
    """What makes an event worth telling in a recap."""

    CHAPTER = "chapter"
    TWIST = "twist"
    STUNT = "stunt"
    TASK = "task"
    FIGHT = "fight"
    WOUND = "wound"
    ROLL = "roll"
    TIME = "time"


class PostLink(Value, frozen=True, tag="PostLink"):
    """Where a message is. The bot never keeps what one says."""

    server: Snowflake
    place: Snowflake
    message: Snowflake


class Where(Value, frozen=True, tag="Where"):
    """A place, with the one whose readers can all read it."""

    place: str
    audience: str


class Sight(NamedTuple):
    """Who may see a roll, besides the GM. None is everyone. Its log lines and its cards both go by this."""

    result: str | None
    working: str | None  # the pool, the faces and the price, which give away a sheet

    @classmethod
    def of(cls, roller: Character | None, secret_for: str | None = None) -> "Sight":
        if roller and roller.npc:
            return cls(secret_for, GM)
        return cls(secret_for, secret_for)


class Event(Value, frozen=True, kw_only=True, tag="Event"):
    # None for everyone. Otherwise the one decider that may see it, besides the GM.
    only_for: str | None = None


class Told(Event, frozen=True, tag="Told", omit_defaults=True):
    longest_text = limits.LINE

    parts: tuple[Part, ...]
    aside: bool = False  # a detail that its card already shows, and that only the log needs
    announced: bool = False  # news of something else, which the move's own card wouldn't show
    story: Story | None = None
    link: PostLink | None = None
    elsewhere: Where | None = None  # if it happened in another place than its move
    characters: tuple[str, ...] = ()  # whom it is about, if a later move needs to know
    retracts: int = 0  # an earlier entry, whose part in the story is no longer true


class Rolled(Event, frozen=True, tag="Rolled"):
    """A /roll, with all that is needed to show it or to roll it again."""

    roller: Who | Words
    character: str | None
    typed: Words
    roll: PoolRoll | SumRoll
    difficulty: Difficulty | None = None
    note: Words | None = None
    secret: bool = False
    npc: bool = False
    repeated: bool = False
    price: Cost = FREE  # of making all the rolls in its entry again


class Entry(Value, frozen=True, tag="Entry"):
    """One move."""

    number: int
    at: int
    place: str
    author: str | None  # a seat; None when the bot acted by itself
    events: tuple[Told | Rolled, ...]
    override: bool = False
    undoable: bool = True
    undone: bool = False
    typed_in: str = ""  # where its mover was, if that isn't its place
    audience: str = ""  # the place whose readers can all read its own

    def cut_to_fit(self) -> "Entry":
        """Returns it without any last lines that would take it past half the limit. Erasing may lengthen it."""
        room = limits.ENTRY_BYTES // 2
        for kept, event in enumerate(self.events):
            room -= len(msgspec.json.encode(event))
            if room < 0 or kept + 1 == limits.LIST:
                line = f"{len(self.events) - kept:,} more lines didn't fit in the log."
                return self.but(events=(*self.events[:kept], Told((line,), only_for=GM)))
        return self

    def excess(self) -> str | None:
        if len(self.rolls) > limits.ROLLS:
            return f"more than {limits.ROLLS} rolls"
        return None

    @property
    def rolls(self) -> list[Rolled]:
        """The entry's plain rolls. They are by one roller, and share a card."""
        return [event for event in self.events if isinstance(event, Rolled)]
