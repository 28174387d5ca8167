"""Keeping account of live cards: which message each is on, what Discord is owed, and whose time is running.

All of this runs inside a transaction. Whoever is handed a `Drawing` has the duty of delivering it,
and of reporting back with `delivered` or `failed`.
"""

import secrets
import sqlite3
from dataclasses import dataclass, replace

from bot.cards.card import Card
from bot.cards.views import live_card
from bot.store import posts
from bot.store.posts import Post
from rules.durations import HOUR, MINUTE, MONTH
from rules.game import Game
from rules.records import GM, Live

FIRST_RETRY = 30
FIRST_CHECK = 5 * MINUTE
MOVED = "This card has moved further down."


@dataclass(frozen=True)
class Shrink:
    """A message that is no longer a live card, and the line to leave in its place."""

    channel: int
    message: int
    line: str


@dataclass(frozen=True)
class Drawing:
    post: Post
    card: Card
    pings: tuple[int, ...] = ()  # users whom it newly waits on
    shrink: Shrink | None = None

    @property
    def new(self) -> bool:
        return self.post.message is None


def users(game: Game, voices: tuple[str, ...]) -> tuple[int, ...]:
    seats = (seat for seat in game.seats if seat.here and (seat.id in voices or (seat.gm and GM in voices)))
    return tuple(int(seat.user) for seat in seats)


def redraw(
    db: sqlite3.Connection, game: Game, record: Live, now: int, line: str = "", anew: bool = False
) -> Drawing | None:
    """Bring a record's post up to date. None if its message is being sent, since the sender will catch up."""
    card = live_card(game, record)
    old = post = posts.of_record(db, record.id)
    shrink = None
    if post is None or anew or (post.step, post.channel) != (card.step, int(record.place)):
        post = Post(
            record.id,
            game.table_id,
            int(record.place),
            card.step,
            secrets.token_hex(8),
            previous=line or MOVED,
        )
        if old and old.message:
            shrink = Shrink(old.channel, old.message, post.previous if old.channel == post.channel else MOVED)
    being_sent = post is old and post.message is None and not post.stuck
    awaited, timer = record.waits_on, game.table.settings.timer if card.on_silence else 0
    newly = tuple(
        voice for voice in awaited if voice not in post.awaited or (post.stuck and not post.message)
    )
    if newly or post.stuck or timer != post.timer:
        post = post.but(since=now, timer=timer, deadline=now + timer if timer else None, reminded=False)
    watched = bool(card.on_silence or card.reactions)
    post = post.but(version=post.version + 1, owed=True, stuck=False, awaited=awaited, watched=watched)
    post = posts.put(db, scheduled(post, now))
    if being_sent:
        return None
    pings = users(game, newly) if card.call and newly else ()
    if game.person and (post.message or not card.on_silence):  # they are looking at it already
        pings = tuple(user for user in pings if str(user) != game.person.user)
    return Drawing(post, _as_posted(card, post), pings, shrink)


def _as_posted(card: Card, post: Post) -> Card:
    card = card.in_public()
    if post.deadline is None:
        return card
    return replace(card, lines=[f"⏳ Time runs out <t:{post.deadline}:R>.", *card.lines])


def scheduled(post: Post, now: int) -> Post:
    """Next comes the reminder at half time, then the deadline.

    Discord doesn't say when somebody leaves a server, so with no timer it is asked, ever more rarely.
    """
    if post.deadline is not None:
        return post.but(due=post.deadline - (0 if post.reminded else post.timer // 2))
    waited = now - post.since
    return post.but(due=now + max(FIRST_CHECK, waited) if post.watched and waited < MONTH else None)


def current(db: sqlite3.Connection, post: Post) -> Post | None:
    """The post as it now is, unless its card has moved on to another message."""
    stored = posts.of_record(db, post.record)
    return stored if stored and stored.nonce == post.nonce else None


def delivered(db: sqlite3.Connection, game: Game, drawn: Post, message: int) -> Drawing | Shrink | None:
    """Moves overtake each other on the way to Discord, so this returns whatever is left to put right."""
    post = current(db, drawn)
    if post is None or post.message not in (None, message):
        latest = posts.of_record(db, drawn.record)
        return Shrink(drawn.channel, message, latest.previous if latest else MOVED)
    behind = post.version != drawn.version
    post = posts.put(db, post.but(message=message, owed=behind or post.stuck, failures=0))
    return Drawing(post, _as_posted(live_card(game, game.get(Live, post.record)), post)) if behind else None


def failed(db: sqlite3.Connection, drawn: Post, now: int, retry: bool) -> Post | None:
    """Stop the timer, since nobody can be sure to see the card. The next move in its channel tries again."""
    if not (post := current(db, drawn)):
        return None
    due = now + min(FIRST_RETRY * 2**post.failures, HOUR) if retry else None
    return posts.put(
        db, post.but(owed=True, stuck=True, failures=min(post.failures + 1, 10), deadline=None, due=due)
    )


def give_back_downtime(db: sqlite3.Connection, now: int) -> list[Post]:
    """Push each deadline back by the time for which nobody was listening. Returns those that moved."""
    alive, moved = posts.last_alive(db), []
    for post in posts.timed(db):
        if post.deadline is not None and (lost := now - max(alive, post.since)) > 0:
            later = post.but(deadline=post.deadline + lost, since=post.since + lost)
            moved.append(posts.put(db, scheduled(later, now)))
    posts.beat(db, now)
    return moved
