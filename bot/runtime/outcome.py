"""What Discord is to be told about a move: which live cards to draw, and what to say besides."""

import sqlite3
from dataclasses import dataclass, field, replace
from enum import Enum, auto

from bot.cards import views
from bot.cards.kit import live
from bot.cards.kit.card import Card
from bot.cards.rolls import rolls
from bot.cards.table import log
from bot.runtime import live_cards
from bot.runtime.live_cards import Change, Drawing, Shrink
from bot.store import notices, posts, sources
from rules.core.records import Live, Played
from rules.table.game import Game
from rules.table.journal import Entry
from rules.table.table import Table

MOST_DRAWN_AT_ONCE = 12  # more are drawn afterwards, one at a time, so that no other table waits


class Via(Enum):
    """How a move was made."""

    COMMAND = auto()  # it needs a new message for an answer
    CARD = auto()  # the card that it was made on is answer enough
    PRIVATE_CARD = auto()  # likewise, and the mover already has a private view
    REPLACED_CARD = auto()  # its answer takes the place of the card that it was made on


@dataclass(frozen=True)
class Letter:
    """A direct message."""

    seat: str
    user: int
    server: int  # they must still be in it
    card: Card


@dataclass
class Outcome:
    table_id: str = ""
    cards: list[Card] = field(default_factory=list)  # for the mover's channel, or for the mover alone
    changes: list[Change] = field(default_factory=list)  # the card that was played on comes first
    pressed: Card | None = None  # the card whose control was used, as it now is
    pressed_tells_the_news: bool = False  # it is the move's answer, and so is marked if that is undone
    entry: int = 0  # the move's number in the log
    channel: int | None = None  # for the public cards, if that isn't the mover's; 0 is nowhere
    undone: list[int] = field(default_factory=list)  # the entries that it took back
    redrawn: set[str] = field(default_factory=set)  # the live records whose private copies may be out of date
    left_stale_cards: bool = False
    letters: list[Letter] = field(default_factory=list)

    @property
    def drawings(self) -> list[Drawing]:
        return [each for each in self.changes if isinstance(each, Drawing)]

    @property
    def new_drawings(self) -> list[Drawing]:
        """The live cards that need a new message."""
        return [each for each in self.drawings if each.message is None]

    @property
    def edits(self) -> list[Change]:
        """Every change to a message that is already there."""
        return [each for each in self.changes if each.message]


def report(db: sqlite3.Connection, game: Game, entry: Entry, result: Played, via: Via) -> Outcome:
    """Works out what to tell Discord. `result` is the move's: a live record, something to show, or None."""
    played = result.id if isinstance(result, Live) else None
    public = log.notice(game, entry, hidden=False)
    outcome = Outcome(game.table_id, entry=entry.number)
    # An override is always announced, and then no card need say it again.
    override = entry.override and not game.restoring
    table = game.maybe(Table, game.table_id)
    if table and table.closed:
        if table.id in game.changed:
            outcome.changes += live_cards.take_down_all(db, game)
    else:
        _draw_live_cards(db, game, entry, outcome, played, None if override else public)
    for old in game.amended:
        if old.undone and game.restoring:
            outcome.undone.append(old.number)
            outcome.changes += mark_undone(db, game, old)

    outcome.cards = views.result_cards(game, entry, result)
    if via is Via.REPLACED_CARD:
        outcome.pressed = outcome.cards.pop(0)
        outcome.pressed_tells_the_news = True
    answered = bool(outcome.cards) or _in_view(game, outcome.drawings, played, via, has_news=bool(public))
    if played and not game.get(Live, played).has_a_card:
        answered = True  # by a private copy
    if public and (override or not answered):
        outcome.cards.insert(0, public)
    else:
        outcome.cards += log.announcements(game, entry, hidden=False)
    hidden = log.notice(game, entry, hidden=True)
    offers = views.offers(game, entry, result)
    if hidden and (result is None or offers):
        outcome.cards.append(hidden)
    else:
        outcome.cards += log.announcements(game, entry, hidden=True)
    outcome.cards += offers
    outcome.letters = _secret_rolls_for_the_gms(db, game, entry)
    if game.typed_in:
        outcome.channel = int(game.place or 0)
    if played and via is not Via.PRIVATE_CARD:
        unanswered = via is Via.COMMAND and not (answered or outcome.cards)
        outcome.cards += _private_copy(game, game.get(Live, played), unanswered)
    return outcome


def _secret_rolls_for_the_gms(db: sqlite3.Connection, game: Game, entry: Entry) -> list[Letter]:
    if not any(rolled.secret for rolled in entry.rolls) or game.is_gm:
        return []
    card = rolls.roll_card(game, entry)
    where = f"In <#{game.place}>, as entry {entry.number}."
    card = replace(card, lines=[*card.lines, where], controls=(), source=None)
    letters = [
        Letter(seat.id, int(seat.user), int(game.table.server or 0), card) for seat in game.seats if seat.gm
    ]
    for letter in letters:
        notices.add_undelivered(db, game.table_id, entry.number, letter.seat)
    return letters


def _in_view(game: Game, drawings: list[Drawing], played: str | None, via: Via, has_news: bool) -> bool:
    """Returns whether the mover sees the played card change. After a command, an old card may be far up the channel."""
    for drawing in drawings:
        if drawing.post.record == played and str(drawing.channel) == game.place:
            says_it_all = drawing.card.shows_the_news or not has_news
            return says_it_all and (drawing.message is None or via is not Via.COMMAND)
    return False


def _private_copy(game: Game, played: Live, unanswered: bool) -> list[Card]:
    """Returns a copy for a mover who can't see the card or has no answer, or a GM who needs its secret controls."""
    if game.typed_in:
        return [live.copy_of(replace(game, place=game.typed_in, typed_in=""), played)]
    if unanswered or not played.has_a_card:
        return [live.copy_of(game, played)]
    if not game.is_gm:
        return []
    panel = live.copy_of(game, played)
    if not any(control.secret for control in panel.controls):
        return []
    return [replace(panel, title=f"GM panel · {panel.title}")]


def _draw_live_cards(
    db: sqlite3.Connection, game: Game, entry: Entry, outcome: Outcome, played: str | None, news: Card | None
) -> None:
    """Draws the cards that the move changed, and any that this channel is still owed.

    Any others that show something it changed are only marked as stale, since there may be many.
    """
    sources.mark_stale(db, game)
    if game.restoring and game.table_id in game.changed:
        sources.put_off(db, game.table_id, live_cards.stripped_at_closing(db, game))
    stuck = [post.record for post in posts.stuck_in(db, int(game.place or 0))]
    outcome.redrawn = {id for id, record in game.changed.items() if record is None}
    ids = [
        id
        for id in dict.fromkeys([played, *game.changed, *game.redrawn, *stuck])
        if id and game.maybe(Live, id)
    ]
    if len(ids) > MOST_DRAWN_AT_ONCE:
        sources.put_off(db, game.table_id, ids)
        ids = [played] if played else []
    for id in ids:
        record = game.get(Live, id)
        is_played = id == played
        line = _line_left_behind(game, entry, record, news) if is_played else ""
        # What an undo has set waiting again comes back into view, with its reactions cleared.
        waiting = record.open and bool(record.waits_on or record.one_to_a_place)
        anew = game.restoring and id in game.changed and waiting
        outcome.changes += live_cards.redraw(db, game, record, entry.at, line, anew, even_if_same=is_played)
        outcome.redrawn.add(record.id)
    outcome.left_stale_cards = bool(sources.stale_at(db, game.table_id, most=1))


def _line_left_behind(game: Game, entry: Entry, record: Live, news: Card | None) -> str:
    """Returns what a card's old message shrinks to, if it gets a new one. Empty if there is nothing to say."""
    if not news or news.title or not game.is_here(record):
        return ""
    sent_anyway = [line for card in log.announcements(game, entry, hidden=False) for line in card.lines]
    return " ".join([line for line in news.lines if line not in sent_anyway][:2])


def mark_undone(db: sqlite3.Connection, game: Game, entry: Entry) -> list[Shrink]:
    shrinks = []
    for notice in notices.take(db, game.table_id, entry.number):
        line = log.TAKEN_BACK
        if str(notice.channel) == entry.place:
            line = log.struck_out(game, entry)
        shrinks.append(Shrink(notice.channel, notice.message, line))
    return shrinks


def cards_unmade(db: sqlite3.Connection, game: Game) -> list[Shrink]:
    """Returns the edits for the records that an undo unmakes. Their posts go too, so this comes before saving."""
    shrinks = []
    for id, record in game.changed.items():
        post = posts.of_record(db, id) if record is None else None
        if post:
            shrinks += live_cards.shrunk_to(post, log.TAKEN_BACK)
    return shrinks
