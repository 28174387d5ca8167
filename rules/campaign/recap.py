"""A chapter's story, picked out of the log, as far as the reader may know it."""

from typing import NamedTuple

from rules.core.errors import Refusal
from rules.table.game import Game
from rules.table.journal import Entry, Story, Told
from rules.table.searching import STORY_MARK, seat_mark


class Moment(NamedTuple):
    entry: Entry
    event: Told


class Recap(NamedTuple):
    moments: list[Moment]  # oldest first
    more_in: list[
        str
    ]  # places where the reader has played, and which only those who are still there may read


def story_of(game: Game, chapter: int) -> Recap:
    game.require_seat()
    reached = game.table.chapter
    if not 1 <= chapter <= reached:
        raise Refusal(f"The game has reached chapter {reached}, so choose one from 1 to that.")
    reader = _Reader(game)
    moments = []
    more_in = set()
    for entry in game.stored.entries_with([STORY_MARK]):
        told = [event for event in entry.events if isinstance(event, Told) and event.story]
        if entry.undone:
            continue
        if any(event.story is Story.CHAPTER for event in told):
            reached -= 1
            if reached < chapter:
                break
        elif reached == chapter and reader.may_read(entry):
            moments += [Moment(entry, event) for event in reversed(game.seen_of(told))]
        elif reached == chapter and reader.last_move_in(entry.place):
            more_in.add(entry.place)
    return Recap(moments[::-1], sorted(more_in))


class _Reader:
    """Somebody who can read this channel can read its public threads too."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._is_gm = game.is_gm
        self._open_to_them = {*game.places_logged_here, game.parent or game.place}
        if game.parent and game.parent == game.table.home:
            self._open_to_them.update(game.table.former_homes)
        self._last_moves: dict[str, int] = {}

    def may_read(self, entry: Entry) -> bool:
        if self._is_gm or entry.place in self._open_to_them or entry.audience in self._open_to_them:
            return True
        return entry.number <= self.last_move_in(entry.place)

    def last_move_in(self, place: str) -> int:
        """Anywhere else, they could at least read all that came before their own last move there."""
        if place not in self._last_moves:
            me = self._game.me.id
            entries = self._game.stored.entries_with([seat_mark(me)], places=[place])
            made_there = (each.number for each in entries if each.author == me and not each.typed_in)
            self._last_moves[place] = next(made_there, 0)
        return self._last_moves[place]
