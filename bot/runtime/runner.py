"""The one path for every change: load, apply a rule, commit. Discord is told afterwards, by the publisher."""

import asyncio
import secrets
import sqlite3
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from random import Random
from typing import TypeVar

from bot.cards import views
from bot.cards.kit.card import Button, Form, Link, Move, Option, Source, key_of
from bot.cards.kit.live import live_card
from bot.cards.kit.view import VIEWS, Kept, Stale
from bot.cards.table import log
from bot.runtime import live_cards
from bot.runtime.live_cards import Shrink
from bot.runtime.outcome import Outcome, Via, cards_unmade, mark_undone, report
from bot.runtime.queues import Turns, WorkInHand
from bot.store import batches, notices, posts, saving, sources
from bot.store.connection import Store
from bot.store.loading import SqlStorage, table_at
from bot.store.notices import Notice
from bot.store.posts import Post
from rules.campaign.upkeep import upkeep
from rules.core.errors import Refusal
from rules.core.records import Live, Played
from rules.table.game import Game
from rules.table.journal import Entry
from rules.table.seat import Person
from rules.table.table_moves import open_solo_table, require_may_take_place

T = TypeVar("T")
C = TypeVar("C", bound=Option)


def new_id() -> str:
    return secrets.token_hex(6)


@dataclass(frozen=True)
class Origin:
    """Who is moving, and where."""

    person: Person | None
    channel: int
    parent: int | None = None  # of a thread
    table_id: str | None = None  # if it is known already, and so not found by channel
    private: bool = False  # a thread that not everyone in its channel can see


@dataclass
class Runner:
    store: Store
    dice: Random
    clock: Callable[[], int]
    closing: bool = False
    work: WorkInHand = field(default_factory=WorkInHand)
    # These are apart, so that a slow job never holds up its owner's moves, nor a slow commit their looks.
    _looks: Turns = field(default_factory=Turns)
    _moves: Turns = field(default_factory=Turns)
    _slow_jobs: Turns = field(default_factory=Turns)

    def game(self, db: sqlite3.Connection, origin: Origin) -> Game:
        table_id = origin.table_id
        if table_id is None:
            table_id = table_at(db, origin.channel, origin.parent) or ""  # "" is no table
        place = str(origin.channel or "")
        game = Game(SqlStorage(db, table_id), table_id, place, origin.person, self.dice, new_id)
        game.parent = str(origin.parent or "")
        game.in_a_private_thread = origin.private
        return game

    async def look(self, origin: Origin, view: Callable[[Game], T]) -> T:
        async with self._looks.of(origin.person):
            return await self.store.read(lambda db: view(self.game(db, origin)))

    async def work_out(self, origin: Origin, job: Callable[[], T]) -> T:
        """Runs a slow job on a thread, such as reading a sheet or counting odds."""
        async with self._slow_jobs.of(origin.person):
            return await asyncio.to_thread(job)

    async def look_at_length(self, origin: Origin, job: Callable[[sqlite3.Connection, Game], T]) -> T:
        """Runs a slow job that reads the database, on a connection of its own."""
        async with self._slow_jobs.of(origin.person):
            return await self.store.read_at_length(lambda db: job(db, self.game(db, origin)))

    async def tables_of(self, person: Person) -> list[str]:
        return await self.store.read(lambda db: batches.tables_of(db, person.user))

    async def write(self, origin: Origin, work: Callable[[sqlite3.Connection, Game, int], T]) -> T:
        if self.closing and origin.person:
            self.store.require_its_file()  # if it is stopping for that, it isn't restarting
            raise Refusal("The bot is restarting, so nothing happened. Try again in a moment.")
        async with self._moves.at(origin.channel), self._moves.of(origin.person):
            now = self.clock()
            return await self.store.write(lambda db: work(db, self.game(db, origin), now))

    async def play(self, origin: Origin, move: Move) -> Outcome:
        """Makes the move of a command."""
        return await self.write(origin, lambda db, game, now: commit(db, game, now, move, Via.COMMAND))

    async def play_at_a_new_table(self, origin: Origin, move: Move) -> Outcome:
        def work(db: sqlite3.Connection, game: Game, now: int) -> Outcome:
            require_may_take_place(game)
            return commit(db, self.game(db, replace(origin, table_id=new_id())), now, move, Via.COMMAND)

        return await self.write(origin, work)

    async def play_as_guest(self, origin: Origin, move: Move) -> Outcome:
        """Makes a move that needs no seat. Without one it stores nothing, so it needn't queue to write."""
        now = self.clock()

        def as_a_guest(game: Game) -> Outcome | None:
            if game.my_seat:
                return None
            move(game)
            entry = Entry(0, now, game.place, None, tuple(game.events))
            notice = log.notice(game, entry, hidden=False)
            return Outcome(cards=[notice] if notice else [])

        return await self.look(origin, as_a_guest) or await self.play(origin, move)

    async def play_solo(self, origin: Origin, move: Move) -> Outcome:
        """Makes a move that needs no seat but keeps a record. A guest gets a short-lived table of their own."""

        def work(db: sqlite3.Connection, game: Game, now: int) -> Outcome:
            if origin.person and not game.my_seat:
                game = self.game(db, replace(origin, table_id=f"solo{origin.person.user}"))
                open_solo_table(game)
            return commit(db, game, now, move, Via.COMMAND)

        return await self.write(origin, work)

    async def press(self, origin: Origin, source: Source, key: str, via: Via) -> Outcome:
        """Makes the move of a button, or of an option in a menu."""

        def work(db: sqlite3.Connection, game: Game, now: int) -> Outcome:
            button = find_control(game, source, key, Button)
            return _use_control(db, game, now, source, button, button.move, via)

        return await self.write(origin, work)

    async def submit(
        self, origin: Origin, source: Source, form: Form, said: dict[str, str], via: Via
    ) -> Outcome:
        """Makes the move of a form. What it says is read first, where that holds up no other move."""
        move = await self.work_out(origin, lambda: form.move_for(said))

        def work(db: sqlite3.Connection, game: Game, now: int) -> Outcome:
            find_control(game, source, key_of(form), Form)
            return _use_control(db, game, now, source, form, move, via)

        return await self.write(origin, work)

    async def react(self, post: Post, user: int, emoji: str, removed: bool = False) -> Outcome:
        """Makes the move of a reaction, or of taking one off. One that isn't legal does nothing."""

        def work(db: sqlite3.Connection, game: Game, now: int) -> Outcome:
            live = live_cards.current(db, post)
            if not (live and game.my_seat):
                return Outcome()
            hear = _hear_it_taken_off if removed else _hear_a_reaction
            move = hear(db, game, live, game.my_seat.id, emoji)
            if move is None:
                return Outcome()
            db.execute("SAVEPOINT heard")
            try:
                return commit(db, game, now, move)
            except Refusal:  # it stays heard, so that a restart won't try it again
                db.execute("ROLLBACK TO heard")
                return Outcome()

        return await self.write(origin_of(post, Person(str(user), "")), work)

    async def attend(self, post: Post) -> tuple[Outcome, tuple[int, ...]]:
        """Attends to a post whose time has come. Returns what that did, and whom to remind."""

        def work(db: sqlite3.Connection, game: Game, now: int) -> tuple[Outcome, tuple[int, ...]]:
            live = live_cards.current(db, post)
            if not live or live.stuck or live.due is None or live.due > now:
                return Outcome(), ()
            move = live_card(game, game.get(Live, live.record)).on_silence
            if move and live.deadline is not None and live.deadline <= now:
                posts.put(db, live.but(awaited=(), deadline=None))  # whoever it waits on next starts afresh
                return commit(db, game, now, move), ()
            posts.put(db, live_cards.scheduled(live.but(reminded=True), now))
            if not live.timer or live.reminded:
                return Outcome(), ()
            return Outcome(), live_cards.users(game, live.awaited)

        return await self.write(origin_of(post), work)

    async def redraw(self, post: Post, anew: bool = False, take_over: bool = False) -> Outcome:
        """Draws a card again, on the same message or a new one. `take_over` is for when its sender has died."""

        def work(db: sqlite3.Connection, game: Game, now: int) -> Outcome:
            live = live_cards.current(db, post)
            if live is None:
                return Outcome()
            if take_over and live.owed:
                posts.put(db, live.but(stuck=True))
            record = game.get(Live, live.record)
            changes = live_cards.redraw(db, game, record, now, anew=anew, even_if_same=True)
            return Outcome(game.table_id, changes=list(changes))

        return await self.write(origin_of(post), work)

    async def redraw_stale(self, table_id: str) -> Outcome:
        """Draws one of the cards whose sources have changed."""
        now = self.clock()

        def work(db: sqlite3.Connection) -> Outcome:
            game = self.game(db, Origin(None, 0, table_id=table_id))
            stale = sources.stale_at(db, table_id, most=2)
            outcome = Outcome(table_id, redrawn=set(stale[:1]), left_stale_cards=len(stale) > 1)
            for id in outcome.redrawn:
                outcome.changes += live_cards.redraw(db, game, game.get(Live, id), now)
            return outcome

        return await self.store.write_unsynced(work)

    async def note_notices(self, outcome: Outcome, sent: list[Notice]) -> list[Shrink]:
        """Notes the messages that told of an entry, and marks them if it was undone while they were on their way."""

        def work(db: sqlite3.Connection) -> list[Shrink]:
            game = self.game(db, Origin(None, 0, table_id=outcome.table_id))
            entry = game.stored.entry(outcome.entry)
            if entry is None:
                return []
            notices.add(db, game.table_id, entry.number, sent)
            if entry.undone:
                return mark_undone(db, game, entry)
            return []

        return await self.store.write_unsynced(work)


def origin_of(post: Post, person: Person | None = None) -> Origin:
    return Origin(person, post.channel, table_id=post.table_id)


def find_control(game: Game, source: Source, key: str, *kinds: type[C]) -> C:
    """Draws a control's card again and returns the control. Refuses unless it is still on the card."""
    card = views.draw(game, source)
    unchanged = card.source is not None and card.source.revision == source.revision
    for control in card.options:
        still_works = unchanged or isinstance(control, Link) or control.for_all
        if isinstance(control, kinds) and still_works and key_of(control) == key:
            return control
    raise Stale


def form_to_open(game: Game, source: Source, key: str) -> Form:
    """Returns a form, and refuses at once whoever would be refused after filling it in."""
    form = find_control(game, source, key, Form)
    form.allowed(game)
    return form


def _use_control(
    db: sqlite3.Connection, game: Game, now: int, source: Source, control: Button | Form, move: Move, via: Via
) -> Outcome:
    if control.replaces_card and via is not Via.COMMAND:  # a form that a command opened has no card
        via = Via.REPLACED_CARD
    presser = game.copy()  # as they are before the move goes anywhere
    played = game.maybe(Live, source.record)
    if played:
        game.go_to(played)
    outcome = commit(db, game, now, move, via)
    presser.stored = SqlStorage(db, game.table_id)
    if via is Via.PRIVATE_CARD and outcome.pressed is None:
        outcome.pressed = views.after_a_press(presser, control.then or source)
    elif via is Via.CARD and VIEWS[source.view].kept is Kept.FRESH_IN_PUBLIC:
        outcome.pressed = views.after_a_press(replace(presser, person=None), source)
    return outcome


def _hear_a_reaction(db: sqlite3.Connection, game: Game, post: Post, seat: str, emoji: str) -> Move | None:
    card = live_card(game, game.get(Live, post.record))
    move = card.reactions.get(card.other_spellings.get(emoji, emoji))
    if move:
        posts.put(db, post.but(heard=tuple({*post.heard, (seat, emoji)})))
    return move


def _hear_it_taken_off(db: sqlite3.Connection, game: Game, post: Post, seat: str, emoji: str) -> Move | None:
    """Returns the move that takes a reaction back. If they have left one other on, that counts in its place."""
    if (seat, emoji) not in post.heard:
        return None
    heard = tuple(each for each in post.heard if each != (seat, emoji))
    posts.put(db, post.but(heard=heard))
    card = live_card(game, game.get(Live, post.record))
    if emoji not in card.on_unreacting:
        return None
    others = [each for by, each in heard if by == seat]

    def move(game: Game) -> Played:
        played = card.on_unreacting[emoji](game)
        if isinstance(played, Live) and len(others) == 1:
            return live_card(game, played).reactions[others[0]](game)
        return played

    return move


def commit(db: sqlite3.Connection, game: Game, now: int, move: Move, via: Via = Via.CARD) -> Outcome:
    """Makes a move, saves it and draws its cards, in one transaction: a move that can't be shown isn't made."""
    result = move(game)
    upkeep(game)
    unmade = cards_unmade(db, game)
    entry = saving.save(db, game, now)
    outcome = report(db, game, entry, result, via)
    outcome.changes += unmade
    # An undo doesn't move the window, so that repeating it walks the whole way back.
    if entry.number and not game.restoring:
        outcome.changes += live_cards.without_controls(saving.prune(db, game.table_id, entry.number))
    return outcome
