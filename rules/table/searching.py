"""Finding entries in the log. Storage narrows them down by each one's `index_text`, and this checks the rest."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.core.text import without_accents
from rules.table.game import Game
from rules.table.journal import Entry, Part, Rolled, Told, Who

STORY_MARK = "#story"


def index_text(entry: Entry) -> str:
    """Returns all that an entry could be found by, whoever may see it."""
    marks = [seat_mark(seat) for seat in _people_in(entry, list(entry.events))]
    if any(isinstance(event, Told) and event.story for event in entry.events):
        marks.append(STORY_MARK)
    return " ".join(["", *marks, *map(_text_of, entry.events), ""])


def seat_mark(seat: str) -> str:
    return f"@{seat}"


def _parts_of(event: Told | Rolled) -> list[Part]:
    if isinstance(event, Told):
        return list(event.parts)
    terms = event.roll.asked.terms
    return [event.roller, "rolls", event.typed, *(term.name for term in terms), event.note or ""]


def _text_of(event: Told | Rolled) -> str:
    texts = [
        part if isinstance(part, str) else part.text for part in _parts_of(event) if not isinstance(part, Who)
    ]
    return without_accents(" ".join(texts))


def _people_in(entry: Entry, events: list[Told | Rolled]) -> set[str]:
    """Returns whoever made the move, and whoever is named in these events of it."""
    people = {part.decider for event in events for part in _parts_of(event) if isinstance(part, Who)}
    if entry.author:
        people.add(entry.author)
    return people


@dataclass(frozen=True)
class Search:
    words: str = ""
    seat: str = ""
    names: tuple[str, ...] = ()  # a character's, now and formerly

    @property
    def needles(self) -> list[str]:
        needles = without_accents(self.words).split()
        if self.seat:
            needles.append(seat_mark(self.seat))
        return needles

    @property
    def name_needles(self) -> list[str]:
        """The names, of which any one is enough. Their spaces are so that Mel doesn't find every Melee."""
        return [f" {without_accents(name)} " for name in self.names]

    def finds(self, entry: Entry, events: list[Told | Rolled]) -> bool:
        """Returns whether the search matches these events of an entry."""
        if not events:
            return False
        if self.seat and self.seat not in _people_in(entry, events):
            return False
        text = " ".join(map(_text_of, events))
        if self.names and not any(needle in f" {text} " for needle in self.name_needles):
            return False
        return all(word in text for word in without_accents(self.words).split())


def places_open_to_readers_here(game: Game) -> set[str]:
    """Returns the places that a reader here can read. A channel is the audience of its public threads too."""
    places = {*game.places_logged_here, game.parent or game.place}
    if game.parent and game.parent == game.table.home:
        places.update(game.table.former_homes)
    return places


def last_move_in(game: Game, seat: str, place: str) -> int:
    """Returns the number of the last entry that somebody made in a place, or 0 if they have made none there."""
    entries = game.stored.entries_with([seat_mark(seat)], places=[place])
    return next((each.number for each in entries if each.author == seat and not each.typed_in), 0)


def visible_entries(game: Game, search: Search, before: int | None) -> Iterator[Entry]:
    """Yields matches, newest first. The GM sees every thread. Others page through this one, and search public ones."""
    is_gm = game.is_gm
    open_to_them = places_open_to_readers_here(game)
    places = None if is_gm or search != Search() else game.places_logged_here
    for entry in game.stored.entries_with(search.needles, before, places, search.name_needles):
        may_read = is_gm or entry.place in open_to_them or entry.audience in open_to_them
        if may_read and search.finds(entry, game.seen_of(entry.events)):
            yield entry
