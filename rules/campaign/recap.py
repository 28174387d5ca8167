"""A chapter's story, picked out of the log, as far as the reader may know it."""

from functools import cache, partial
from typing import NamedTuple

import msgspec

from rules.core.errors import Refusal
from rules.table.game import Game
from rules.table.journal import Story, Told, Where
from rules.table.searching import STORY_MARK, last_move_in, places_open_to_readers_here

MOST_AT_ONCE = 100_000  # bytes of the log, which make some pages; drawing more would hold up other tables


class Moment(NamedTuple):
    place: str
    event: Told


class Recap(NamedTuple):
    moments: list[Moment]  # oldest first
    # Places where the reader has played, and which only those who are still there may read.
    more_in: list[str]
    earlier_than: int  # if the chapter is too long to tell at once, the entry where this part starts


def story_of(game: Game, chapter: int, before: int = 0) -> Recap:
    """Returns the latest part of a chapter's story, or the part that ends just before an entry."""
    me = game.me
    reached = game.table.chapter
    if not 1 <= chapter <= reached:
        raise Refusal(f"The game has reached chapter {reached}, so choose one from 1 to that.")
    open_to_them = places_open_to_readers_here(game)
    # Wherever they have played, they could read all that came before their last move there.
    last_move = cache(partial(last_move_in, game, me.id))
    moments: list[Moment] = []
    more_in: set[str] = set()
    retracted: set[int] = set()
    size = 0
    for entry in game.stored.entries_with([STORY_MARK]):
        told = [event for event in entry.events if isinstance(event, Told) and event.story]
        if entry.undone:
            continue
        retracted.update(event.retracts for event in told)
        told = [event for event in told if not event.retracts]
        if entry.number in retracted:
            told = [event for event in told if event.story is not Story.TWIST]
        if any(event.story is Story.CHAPTER for event in told):
            reached -= 1
            if reached < chapter:
                break
        elif reached == chapter and not 0 < before <= entry.number:
            if size > MOST_AT_ONCE:
                return Recap(moments[::-1], sorted(more_in), earlier_than=entry.number + 1)
            for event in reversed(told):
                where = event.elsewhere or Where(entry.place, entry.audience)
                is_open = me.gm or where.place in open_to_them or where.audience in open_to_them
                if is_open or entry.number <= last_move(where.place):
                    moment = _as_told_here(event)
                    if game.can_see(moment):
                        moments.append(Moment(where.place, moment))
                        size += len(msgspec.json.encode(event))
                elif last_move(where.place):
                    more_in.add(where.place)
    return Recap(moments[::-1], sorted(more_in), earlier_than=0)


def _as_told_here(event: Told) -> Told:
    if event.elsewhere:  # it was kept from those where the move was made, and not from those here
        return event.but(only_for=None)
    return event
