"""Keeping account of live cards: which message each is on, what Discord is owed, and whose time is running.

All of this runs inside a transaction. Whoever is handed a `Drawing` has the duty of delivering it,
and of reporting back with `delivered` or `failed`. A post is in one of these states:

    message  owed  stuck
    none     yes   no     somebody is sending it
    set      yes   no     somebody is editing it
    set      no    no     Discord shows the latest drawing
    either   yes   yes    that failed; whoever next draws it takes over
"""

import secrets
import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from bot.cards.kit.card import Card
from bot.cards.kit.live import live_card
from bot.cards.table.log import TAKEN_BACK
from bot.store import notices, posts, sources
from bot.store.posts import Post
from rules.core.durations import HOUR, MINUTE, MONTH
from rules.core.errors import Refusal
from rules.core.records import GM, Live
from rules.table.game import Game

FIRST_RETRY = 30
MOST_DOUBLINGS = 10
FIRST_CHECK = 5 * MINUTE
MOVED = "This card has moved further down."
SPENT = "Play has moved on."
PUT_AWAY = "This card has been put away."
NOTHING = ""  # as a line to leave: the message is deleted
CLOSED = "This was in play when the table closed."


@dataclass(frozen=True)
class Shrink:
    """A message that has stopped being true, and the line to leave in its place."""

    channel: int
    message: int
    line: str | None  # with none it keeps its text, and only loses its controls
    tells_the_news: bool = False  # the line says what the move did
    reactions: tuple[str, ...] = ()  # the bot's own, which are dead now
    spare: bool = False  # it only waits to be deleted, so it could show something else instead

    @property
    def deletes(self) -> bool:
        return self.line == NOTHING


@dataclass(frozen=True)
class Drawing:
    post: Post
    card: Card
    pings: dict[int, str] = field(default_factory=dict)  # what to say to each user whom it newly waits on
    retried: bool = False  # an earlier send failed, but may have got there

    @property
    def channel(self) -> int:
        return self.post.channel

    @property
    def message(self) -> int | None:
        return self.post.message


Change = Shrink | Drawing


def users(game: Game, deciders: tuple[str, ...]) -> tuple[int, ...]:
    """Returns the Discord users who can answer for these deciders."""
    found = []
    for seat in game.seats:
        answers = seat.id in deciders or (seat.gm and GM in deciders)
        if seat.here and answers:
            found.append(int(seat.user))
    return tuple(found)


def redraw(
    db: sqlite3.Connection,
    game: Game,
    record: Live,
    now: int,
    line: str = "",
    anew: bool = False,
    even_if_same: bool = False,
) -> Sequence[Change]:
    """Brings a record's post up to date. If it needs a new message, the old one shrinks to `line`."""
    old = posts.of_record(db, record.id)
    if not (record.place and record.has_a_card):
        sources.note(db, game.table_id, record.id, set())
        return _take_down(db, old, PUT_AWAY if record.has_a_card else NOTHING)
    try:
        card = _draw(db, game, record)
    except Refusal:
        if record.id in game.changed:
            raise
        sources.note(db, game.table_id, record.id, set())
        return _take_down(db, old, None)  # it is over, and an undo has since unmade what it showed

    shrinks = []
    if old and not anew and old.step == card.step and old.channel == int(record.place):
        post = old
        being_sent = post.message is None and not post.stuck
    else:
        if old and str(old.channel) not in (record.place, record.audience):
            line = ""  # the readers of its old place may not be able to read its new one
        post = _new_post(game, record, card, line)
        being_sent = False
        if old and old.message:
            tells_the_news = bool(line) and post.previous == line
            spare = post.previous == NOTHING and not (old.owed or old.offered)
            shrinks.append(
                Shrink(old.channel, old.message, post.previous, tells_the_news, old.offered, spare)
            )

    newly_awaited = _newly_awaited(record, card, post)
    if old and (newly_awaited or post.nonce != old.nonce or _has_been_answered(game, record, old)):
        shrinks += without_ping(old)
        post = post.but(ping=None)
    was_stopped = post.stuck and post.deadline is None
    post = _with_timer(game, card, post, now, restart=bool(newly_awaited) or was_stopped)
    post = post.but(
        awaited=record.waits_on, asked=card.calls, watched=bool(card.on_silence or card.reactions)
    )
    posted = _as_posted(card, post)
    if posted.picture == post.picture and not (even_if_same or newly_awaited or post.stuck):
        posts.put(db, scheduled(post, now))
        return shrinks
    retried = post.stuck and post.message is None
    post = post.but(
        version=post.version + 1,
        owed=True,
        stuck=False,
        picture=posted.picture,
        has_controls=bool(posted.controls),
        offered=tuple(dict.fromkeys([*post.offered, *card.reactions])),
    )
    post = posts.put(db, scheduled(post, now))
    if being_sent:
        return shrinks  # its sender will find that it is behind
    return [*shrinks, Drawing(post, posted, _pings(game, card, post, newly_awaited), retried)]


def _draw(db: sqlite3.Connection, game: Game, record: Live) -> Card:
    """Draws a card, and notes what it was drawn from. One that is finished with shows only what happened."""
    watching = replace(game, read=set())
    card = live_card(watching, record)
    may_change = record.open or card.in_public().controls
    sources.note(db, game.table_id, record.id, watching.read if may_change else set())
    return card


def _take_down(db: sqlite3.Connection, post: Post | None, line: str | None) -> list[Shrink]:
    if post is None:
        return []
    posts.forget(db, post.record)
    return shrunk_to(post, line)


def shrunk_to(post: Post, line: str | None) -> list[Shrink]:
    """Returns the edits that leave a line in place of a post's message, and delete its ping."""
    if post.message is None:
        return []
    return [Shrink(post.channel, post.message, line, reactions=post.offered), *without_ping(post)]


def without_controls(finished: list[Post]) -> list[Shrink]:
    """Returns the edits that take the controls off these finished cards."""
    return [
        Shrink(each.channel, each.message, None) for each in finished if each.message and each.has_controls
    ]


def take_down_all(db: sqlite3.Connection, game: Game) -> list[Shrink]:
    """Takes down a closed table's cards, so that none is left looking live and no timer runs."""
    sources.forget_stale(db, game.table_id)
    shrinks = []
    for post in posts.of_table(db, game.table_id):
        if post.message and not game.get(Live, post.record).open:
            # Its post is kept, so that it can have its controls back, or be marked if it is undone.
            sources.note(db, game.table_id, post.record, set())
            posts.put(db, post.but(picture="", owed=False, stuck=False, due=None))
            shrinks += without_controls([post])
        else:
            shrinks += _take_down(db, post, CLOSED)
    for notice in notices.with_controls(db, game.table_id):
        shrinks.append(Shrink(notice.channel, notice.message, None))
    return shrinks


def stripped_at_closing(db: sqlite3.Connection, game: Game) -> list[str]:
    """Returns the finished cards that lost their controls when the table closed, in channels that it has again."""
    stripped = [
        post.record for post in posts.of_table(db, game.table_id) if post.has_controls and not post.picture
    ]
    return [id for id in stripped if game.get(Live, id).channel in game.table.places]


def _newly_awaited(record: Live, card: Card, post: Post) -> tuple[str, ...]:
    """Returns those whom a card didn't wait on before, or didn't ask the same thing."""
    if post.stuck and post.message is None:  # nobody has seen it yet
        return record.waits_on
    asked_afresh = [decider for decider, text in post.asked.items() if card.calls.get(decider) != text]
    return tuple(each for each in record.waits_on if each not in post.awaited or each in asked_afresh)


def _has_been_answered(game: Game, record: Live, old: Post) -> bool:
    """Returns whether a card waits on nobody, or the only person whom it waited on has made a move on it."""
    if not record.waits_on:
        return True
    seat = game.my_seat
    return record.id in game.changed and seat is not None and old.awaited == (seat.decider,)


def _with_timer(game: Game, card: Card, post: Post, now: int, restart: bool) -> Post:
    """Returns a post with its timer set. That starts again on `restart`, or if the table's setting has changed."""
    timer = 0
    if card.on_silence or card.reminds:
        timer = game.table.settings.timer
    deadline = now + timer if timer and card.on_silence else None
    if timer == post.timer and bool(deadline) == bool(post.deadline) and not restart:
        return post
    return post.but(since=now, timer=timer, deadline=deadline, reminded=False)


def _new_post(game: Game, record: Live, card: Card, line: str) -> Post:
    if card.fleeting:
        line = NOTHING
    elif not line:
        line = f"{TAKEN_BACK} {MOVED}" if game.restoring else MOVED
    return Post(record.id, game.table_id, int(record.place), card.step, secrets.token_hex(8), previous=line)


def _pings(game: Game, card: Card, post: Post, newly: tuple[str, ...]) -> dict[int, str]:
    """Returns what to say to each user newly awaited. The mover is looking, so only a new turn pings them."""
    pings: dict[int, str] = {}
    for decider in newly:
        text = card.calls.get(decider, card.call)
        if text:
            pings |= dict.fromkeys(users(game, (decider,)), text)
    if game.person and (post.message or not card.on_silence):
        pings.pop(int(game.person.user), None)
    return pings


def _as_posted(card: Card, post: Post) -> Card:
    card = card.in_public()
    if post.deadline is None:
        return card
    return replace(card, lines=[f"⏳ Time runs out <t:{post.deadline}:R>.", *card.lines])


def scheduled(post: Post, now: int) -> Post:
    """Sets when the post is next due attention: the reminder at half time, and then the deadline.

    Discord doesn't say when somebody leaves a server, so with no timer it is asked, ever more rarely.
    """
    if post.deadline is not None and post.reminded:
        return post.but(due=post.deadline)
    if post.deadline is not None:
        return post.but(due=post.deadline - post.timer // 2)
    if post.timer and not post.reminded:
        return post.but(due=post.since + post.timer // 2)
    waited = now - post.since
    if post.watched and waited < MONTH:
        return post.but(due=now + max(FIRST_CHECK, waited))
    return post.but(due=None)


def current(db: sqlite3.Connection, post: Post) -> Post | None:
    """Returns the post as it now is, unless its card has moved on to another message."""
    stored = posts.of_record(db, post.record)
    if stored and stored.nonce == post.nonce:
        return stored
    return None


def delivered(db: sqlite3.Connection, game: Game, drawing: Drawing, message: int) -> Change | None:
    """Notes that Discord has a drawing. Moves overtake each other, so it returns what is left to put right."""
    drawn = drawing.post
    post = current(db, drawn)
    if post is None or post.message not in (None, message):
        latest = posts.of_record(db, drawn.record)
        line = latest.previous if latest else MOVED
        return Shrink(drawn.channel, message, line)
    # If an earlier send did get there, Discord has answered with that one's message.
    behind = post.version != drawn.version or drawing.retried
    post = posts.put(db, post.but(message=message, owed=behind or post.stuck, failures=0))
    if not behind:
        return None
    card = live_card(game, game.get(Live, post.record))
    return Drawing(post, _as_posted(card, post))


def note_ping(db: sqlite3.Connection, pinged_for: Post, message: int) -> list[Shrink]:
    """Notes a ping's message. Returns the pings to delete: any that is answered, or older than this one."""
    post = current(db, pinged_for)
    if post is None or not set(post.awaited) & set(pinged_for.awaited):
        return [Shrink(pinged_for.channel, message, NOTHING)]
    posts.put(db, post.but(ping=message))
    return without_ping(post)


def without_ping(post: Post) -> list[Shrink]:
    if post.ping is None:
        return []
    return [Shrink(post.channel, post.ping, NOTHING)]


def failed(db: sqlite3.Connection, drawn: Post, now: int, retry: bool) -> Post | None:
    """Marks a card as stuck. Nobody may have seen it, so its timer waits for the retry, or else starts afresh."""
    post = current(db, drawn)
    if post is None:
        return None
    stuck = post.but(owed=True, stuck=True, failures=min(post.failures + 1, MOST_DOUBLINGS))
    if not retry:
        return posts.put(db, stuck.but(deadline=None, due=None))
    wait = min(FIRST_RETRY * 2**post.failures, HOUR)
    return posts.put(db, stuck.but(deadline=post.deadline and post.deadline + wait, due=now + wait))


def amend(db: sqlite3.Connection, post: Post, **changes: object) -> None:
    """Changes a post as it now is, unless its card has moved on to another message."""
    live = current(db, post)
    if live:
        posts.put(db, live.but(**changes))


def give_back_downtime(db: sqlite3.Connection, now: int) -> list[Post]:
    """Pushes each deadline back by the time for which nobody was listening. Returns those that moved."""
    alive = posts.last_alive(db)
    moved = []
    for post in posts.timed(db):
        lost = now - max(alive, post.since)
        if post.deadline is not None and lost > 0:
            later = post.but(deadline=post.deadline + lost, since=post.since + lost)
            moved.append(posts.put(db, scheduled(later, now)))
    posts.beat(db, now)
    return moved


def put_off_routine_checks(db: sqlite3.Connection, now: int) -> None:
    """Postpones the routine checks after downtime, when every card is about to be read anyway."""
    for post in posts.due(db, now):
        if not (post.timer or post.stuck):
            posts.put(db, post.but(due=now + FIRST_CHECK))
