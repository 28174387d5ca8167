"""One table's game as one move sees it: what is stored, who acts, and what the move has done so far."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from random import Random
from typing import TypeVar

from rules.characters.character import Character, by_name, is_labelled
from rules.core import limits
from rules.core.errors import NoTable, OnlyTheGm, Refusal
from rules.core.records import GM, Live, Record, Words
from rules.core.text import fold, pick, quote, typed
from rules.dice.pools import say_fudge
from rules.table.journal import Entry, Event, Part, PostLink, Rolled, Sight, Story, Told, Where, Who
from rules.table.seat import Person, Seat
from rules.table.storage import Storage
from rules.table.table import Table

R = TypeVar("R", bound=Record)
L = TypeVar("L", bound=Live)
E = TypeVar("E", bound=Event)

REMOVED = "A GM removed you from this table. They can let you back from /table show."


@dataclass
class Game:
    """A move reads from storage and collects its results here. It never writes to storage."""

    stored: Storage
    table_id: str
    place: str
    person: Person | None  # None when a deadline or other housekeeping moves
    dice: Random
    new_id: Callable[[], str]
    parent: str = ""  # the channel that the place is in, if it is a thread
    in_a_private_thread: bool = False
    typed_in: str = ""  # where the mover is, if the move has gone to another place

    played: Live | None = None  # the record that the move is made on, if its card is in another place
    changed: dict[str, Record | None] = field(default_factory=dict)  # by id; None removes the record
    events: list[Told | Rolled] = field(default_factory=list)
    amended: list[Entry] = field(default_factory=list)  # earlier entries of the log, changed
    redrawn: list[str] = field(default_factory=list)
    read: set[str] = field(default_factory=set)  # the ids, and the names of whole kinds, that were looked at
    in_play: set[str] = field(default_factory=set)  # the characters who have had a part in the move
    newly_borne: list[tuple[str, str]] = field(default_factory=list)  # bearers, with their effects' names
    overriding: bool = False  # the GM is stepping in
    undoable: bool = True
    restoring: bool = False  # the changes are earlier records put back, not the result of play

    def copy(self) -> "Game":
        """Returns the game as it stands, on which a move can be tried without its being made."""
        return replace(self, changed=dict(self.changed), events=[], amended=[], in_play=set(), newly_borne=[])

    # Records

    def maybe(self, kind: type[R], id: str | None) -> R | None:
        """Returns the record of this kind with this id, if there is one."""
        if not id:
            return None
        self.read.add(id)
        record = self.changed[id] if id in self.changed else self.stored.get(id)
        if isinstance(record, kind):
            return record
        return None

    def get(self, kind: type[R], id: str) -> R:
        record = self.maybe(kind, id)
        if record is None:
            raise Refusal(f"That {kind.noun} is no longer at this table.")
        return record

    def all(self, kind: type[R], key: str | None = None, *, open: bool = True) -> list[R]:
        """Returns the records of a kind, oldest first, with this move's changes."""
        self.read.add(kind.stored_name())
        stored = {record.id: record for record in self.stored.find(kind, key, open=open)}
        latest = stored | self.changed
        found = [each for each in latest.values() if isinstance(each, kind) and each.open == open]
        return [each for each in found if key is None or each.key == key]

    def put(self, record: R) -> R:
        if record.id in self.changed or record != self.stored.get(record.id):
            self.changed[record.id] = record
        return record

    def remove(self, record: Record) -> None:
        self.changed[record.id] = None

    def changed_of(self, kind: type[R]) -> dict[str, R]:
        """Returns the records of a kind that this move has put, by id."""
        return {id: record for id, record in self.changed.items() if isinstance(record, kind)}

    def before(self, record: R) -> R | None:
        """Returns a record as it was before this move, or None if the move made it."""
        stored = self.stored.get(record.id)
        if isinstance(stored, type(record)):
            return stored
        return None

    def changes_to(self, kind: type[R]) -> list[tuple[R, R]]:
        """Returns each record of a kind that this move has changed and didn't make, as it was and as it is."""
        return [(old, new) for new in self.changed_of(kind).values() if (old := self.before(new))]

    def redraw(self, record: Live) -> None:
        """Has its card drawn again, though nothing that it shows has changed."""
        self.redrawn.append(record.id)

    @property
    def table(self) -> Table:
        return self.require_table()

    def require_table(self) -> Table:
        table = self.maybe(Table, self.table_id)
        if table is None:
            raise NoTable
        return table

    # People

    @property
    def seats(self) -> list[Seat]:
        return [seat for seat in self.all(Seat) if seat.seated]

    def seat_of(self, person: Person | None) -> Seat | None:
        """Returns a person's seat, even if they have left it."""
        if person is None or not self.table_id:
            return None
        return next(iter(self.all(Seat, person.user)), None)

    def seated(self, person: Person) -> Seat:
        """Returns a person's seat, and refuses if they aren't in one."""
        seat = self.seat_of(person)
        if seat and seat.seated:
            return seat
        raise Refusal(f"{person.name} isn't at this table. They can join with /play.")

    @property
    def my_seat(self) -> Seat | None:
        seat = self.seat_of(self.person)
        if seat and seat.seated:
            return seat
        return None

    @property
    def me(self) -> Seat:
        """The mover's seat. Refuses if they aren't in one."""
        return self.require_seat()

    @property
    def is_gm(self) -> bool:
        seat = self.my_seat
        return seat is not None and seat.gm

    def name(self, decider: str) -> str:
        if decider == GM:
            return "the GM"
        seat = self.maybe(Seat, decider)
        if seat is None:
            return "somebody"
        return seat.name

    # Who may do what

    def require_seat(self) -> Seat:
        seat = self.my_seat
        if seat:
            return seat
        if self.table.solo:
            raise Refusal("That is somebody else's stunt.")
        old_seat = self.seat_of(self.person)
        if old_seat and old_seat.removed:
            raise Refusal(REMOVED)
        raise Refusal("You aren't at this table. Join it with /play.")

    def require_gm(self) -> None:
        if not self.me.gm:
            raise OnlyTheGm

    def override(self) -> None:
        """Marks the move as the GM stepping in. It is then public, and labelled as the GM's."""
        self.require_gm()
        self.overriding = True

    def step_in_for(self, characters: Sequence[Character]) -> None:
        """Allows only the GM. It is an override unless the characters are all NPCs, whom the GM plays anyway."""
        self.require_gm()
        self.in_play.update(character.id for character in characters)
        if not all(character.npc for character in characters):
            self.override()

    def act_for(self, decider: str) -> None:
        """Allows that person, or the GM on their behalf."""
        me = self.me
        if me.answers_for(decider):
            return
        if me.gm:
            self.overriding = True
            return
        if decider == GM:
            raise OnlyTheGm
        raise Refusal(f"Only {self.name(decider)} or the GM can do that.")

    def require_control(self, character: Character) -> Character:
        """Allows the character's player, or the GM."""
        self.act_for(character.decider)
        self.in_play.add(character.id)
        return character

    # Characters

    def find_character(self, name: str | None = None) -> Character:
        """Returns the character with this name, or else the player's current one. Players can't find NPCs."""
        me = self.me
        if name is None:
            current = self.current_character
            if current:
                return current
            raise Refusal("You have no current character. Make or choose one with /play, or name one.")
        # A whole name is found by its key, without loading every character.
        found = self.characters_seen_by(me, key=fold(name))
        if not found or is_labelled(name):
            found = self.characters_seen_by(me)
        if not me.gm and not any(each.key == fold(name) for each in found):
            self.refuse_a_known_npc(name, found)
        return pick(name, by_name(found), "character")

    def refuse_a_known_npc(self, name: str, others: list[Character]) -> None:
        """Tells a player why a name that they have seen is not theirs to use, unless it could be one of `others`."""
        sought = fold(name)
        if not sought or any(each.key.startswith(sought) for each in others):
            return
        if any(each.key.startswith(sought.removesuffix("s") or sought) for each in self.known_npcs):
            raise Refusal(f"{quote(name)} is an NPC. Only the GM can play an NPC, or see its sheet.")

    @property
    def known_npcs(self) -> list[Character]:
        """The NPCs whose names have been shown where anyone who is here could read them."""
        table = self.table
        places = {self.place, self.parent, table.home, *table.former_homes}
        return [each for each in self.all(Character) if each.npc and places.intersection(each.shown_in)]

    def characters_seen_by(self, seat: Seat, key: str | None = None) -> list[Character]:
        return [each for each in self.all(Character, key) if seat.gm or not each.npc]

    def character(self, name: str | None = None) -> Character:
        """Returns a character that the mover may play."""
        return self.require_control(self.find_character(name))

    def character_if_any(self, name: str | None = None) -> Character | None:
        """Returns a character that the mover may play, or None, for moves that can do without a sheet."""
        if name is None:
            return self.current_character
        return self.character(name)

    @property
    def current_character(self) -> Character | None:
        seat = self.my_seat
        if seat is None:
            return None
        return self.character_of(seat)

    def character_of(self, seat: Seat) -> Character | None:
        """Returns the seat's current character, unless it has been deleted or has passed to somebody else."""
        current = self.maybe(Character, seat.character)
        if current is None or current.deleted or current.owner != seat.id:
            return None
        if current.npc and not seat.gm:
            return None
        return current

    # What happened

    def words(self, text: str, what: str, limit: int = limits.TEXT) -> Words:
        """Returns something that the mover typed, such as an idea or a note, marked as theirs."""
        seat = self.my_seat
        line = typed(text, limit, what)
        if seat is None:
            return Words(line, by="")
        return Words(line, by=seat.id)

    def words_if_any(self, text: str | None, what: str) -> Words | None:
        """Returns what the mover typed as `words` does, or None if it was left out."""
        if not text:
            return None
        return self.words(text, what)

    def name_for_a_sheet(self, text: str, what: str) -> Words:
        """Returns a name for a character to carry about, which may be shown only to those who can read it here."""
        return self.kept_to_here(self.words(text, what, limits.NAME))

    def kept_to_here(self, words: Words) -> Words:
        if self.audience == self.table.home:
            return words
        return words.but(only_in=self.audience)

    @property
    def in_view(self) -> tuple[str, str]:
        """The places that anyone who can read the move's card can read."""
        if self.played:
            return self.played.place, self.played.audience
        return self.place, self.audience

    def is_here(self, record: Live) -> bool:
        return record.place == self.place

    def may_show_here(self, record: Live) -> bool:
        """Returns whether everyone who can see this place can see that record already."""
        if self.is_here(record):
            return True
        return bool(record.place) and not self.typed_in and record.audience in (self.place, self.parent)

    def placed_here(self, record: L) -> L:
        channel = self.parent or self.place
        return record.but(place=self.place, channel=channel, in_a_private_thread=self.in_a_private_thread)

    def at(self, record: Live) -> "Game":
        """Returns the game as it is seen from a record's own place, for working out what its card may show."""
        parent = record.channel if record.channel != record.place else ""
        return replace(
            self,
            place=record.place,
            parent=parent,
            in_a_private_thread=record.in_a_private_thread,
            typed_in="",
            played=None,
        )

    def go_to(self, record: Live) -> None:
        """Takes the move to a private record's own place, so that it is told there, and logged there."""
        if record.place and not self.is_here(record):
            self.played = record
        if self.may_show_here(record):
            return
        self.typed_in = self.typed_in or self.place
        self.place = record.place

    @contextmanager
    def following(self, record: Live) -> Iterator[None]:
        """Wraps what a move sets off in another record. If that is private, only the GM's log tells of it."""
        with self.in_private(None if self.may_show_here(record) else GM):
            start = len(self.events)
            yield
            if not self.is_here(record):
                self.events[start:] = [_as_story_of(record, event) for event in self.events[start:]]

    @contextmanager
    def in_private(self, decider: str | None) -> Iterator[None]:
        """Keeps whatever is told meanwhile to that decider and the GM. With None, it is told as usual."""
        start = len(self.events)
        yield
        if decider:
            self.events[start:] = [
                event.but(only_for=event.only_for or decider) for event in self.events[start:]
            ]

    @property
    def audience(self) -> str:
        """The place whose readers can all see this one."""
        for record in self.changed_of(Live).values():
            if self.is_here(record):
                return record.audience  # a reaction or a deadline doesn't say what its place is in
        if self.typed_in or self.in_a_private_thread:
            return self.place
        return self.parent or self.place

    @property
    def places_logged_here(self) -> tuple[str, ...]:
        """The places whose log is read here. A game restored in another channel brings the log of its old one."""
        if self.place == self.table.home:
            return (self.place, *self.table.former_homes)
        return (self.place,)

    def quoting(self, record: Live, words: Part) -> Part:
        """Returns a record's words, if it is here. What was said in one thread isn't repeated in another."""
        if self.is_here(record):
            return words
        return "(in another thread)."

    def tell(
        self,
        *parts: Part | Seat | Character,
        only_for: str | None = None,
        announced: bool = False,
        story: Story | None = None,
        link: PostLink | None = None,
    ) -> None:
        """Adds a line to what the move says, and to the log. One that is `announced` is sent even beside a card."""
        line = tuple(_as_part(part) for part in parts)
        self.events.append(Told(line, only_for=only_for, announced=announced, story=story, link=link))

    def note(self, *parts: Part | Seat | Character, story: Story | None = None) -> None:
        """Adds a line to the log alone, for something that a card shows."""
        self.events.append(Told(tuple(_as_part(part) for part in parts), aside=True, story=story))

    def link_to_message(self, message: int | str | None) -> PostLink | None:
        """Returns a link to a message in this place."""
        if not (message and self.table.server):
            return None
        return PostLink(self.table.server, self.place, str(message))

    def tell_of(self, character: Character | None, *parts: Part | Seat | Character) -> None:
        """Tells something that gives away a sheet, and so is for the GM alone if the sheet is an NPC's."""
        self.tell(*parts, only_for=Sight.of(character).working)

    def announce(self, about: Character | Seat, *parts: Part) -> None:
        """Tells of something that a move did on the side, even where a card is the move's answer."""
        only_for = Sight.of(about).working if isinstance(about, Character) else None
        self.tell(about, *parts, only_for=only_for, announced=True)

    def note_dice(self, character: Character | None, faces: Iterable[int], fudge: bool = False) -> None:
        """Puts the faces in the log, which outlasts the card."""
        highest_first = sorted(faces, reverse=True)
        said = " ".join(map(str, highest_first))
        if fudge:
            said = say_fudge(highest_first)
        line = f"Dice: {said or 'none'}"
        self.events.append(Told((line,), aside=True, only_for=Sight.of(character).working))

    def seen_of(self, events: Iterable[E]) -> list[E]:
        """Returns the events that the mover may see."""
        seat = self.my_seat
        if seat is None:
            return [event for event in events if event.only_for is None]
        return [event for event in events if seat.gm or event.only_for in (None, seat.id)]

    def can_see(self, event: Event) -> bool:
        return event.only_for is None or bool(self.seen_of([event]))


def _as_story_of(record: Live, event: Told | Rolled) -> Told | Rolled:
    """Keeps another thread's story from being repeated here. A recap still tells it to those who saw its card."""
    if isinstance(event, Told) and event.story and not event.only_for:
        return event.but(only_for=GM, elsewhere=Where(record.place, record.audience))
    return event


def _as_part(part: Part | Seat | Character) -> Part:
    if isinstance(part, Seat):
        return Who(part.id)
    if isinstance(part, Character):
        return part.words
    return part
