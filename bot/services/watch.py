"""The watch on live cards: when each is attended to, and coming back from downtime. No card waits for another."""

import asyncio
import sqlite3
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

import discord

from bot.delivery.errors import DISCORD_ERRORS, UNKNOWN_MESSAGE, code_of, is_temporary, log_bug, log_failure
from bot.delivery.places import find_channel
from bot.delivery.publisher import Publisher, next_heartbeat
from bot.runtime import live_cards
from bot.runtime.runner import Runner, origin_of
from bot.services.members import Departures
from bot.services.reactions import ReactionCounter
from bot.store import posts, sources
from bot.store.posts import Post
from rules.core.durations import MINUTE
from rules.core.records import Live

CALLS_A_SECOND = 40  # of the 50 that Discord allows a bot, so that play goes on meanwhile
CALLS_AT_ONCE = 8
CALLS_TO_ATTEND = 3
FAR_TOO_LATE = 3  # seconds, for an alarm
TIME_TO_NOTICE = MINUTE  # for discord.py to find that a connection is dead


@dataclass(frozen=True)
class Attendant:
    """Attends to one card: its timer, a retry, and whatever no event has told of."""

    bot: discord.Client
    runner: Runner
    publisher: Publisher
    reactions: ReactionCounter
    departures: Departures

    async def attend(self, post: Post) -> None:
        """Attends to a card whose time has come."""
        await self._guarded(post, self._attend)

    async def recover(self, post: Post, redraw: bool) -> None:
        """Catches up with a card after downtime."""
        if redraw:
            await self._guarded(post, self.publisher.redraw)
        await self._guarded(post, self._catch_up_and_offer)

    async def look_in_on_channel(self, channel: int) -> None:
        if self.runner.closing:
            return
        async with self.runner.work.busy():
            with suppress(sqlite3.Error):
                for post in await self.runner.store.read(lambda db: posts.watched_in(db, channel)):
                    if post.message and not post.owed:
                        await self._guarded(post, self._look_in_on)

    async def repost_deleted(self, message: int) -> None:
        """Posts a card again, if the deleted message was one that is still in play."""
        if self.runner.closing:
            return
        async with self.runner.work.busy():
            post = await self.runner.store.read(lambda db: posts.of_message(db, message))
            if post is None:
                return
            record = await self.runner.look(origin_of(post), lambda game: game.maybe(Live, post.record))
            if record and record.open:
                await self.publisher.redraw(post, anew=True)

    async def _guarded(self, post: Post, attend: Callable[[Post], Awaitable[None]]) -> None:
        """Attends to a post and raises nothing, so that a failure at one table never stops the watch on others."""
        if self.runner.closing:
            return
        try:
            latest = await self.runner.store.read(lambda db: live_cards.current(db, post))
            if latest:
                await self._minding_discord(latest, attend)
        except sqlite3.Error as error:
            log_failure("use the database", error)
        except Exception as error:
            log_bug(error)

    async def _minding_discord(self, post: Post, attend: Callable[[Post], Awaitable[None]]) -> None:
        try:
            await attend(post)
        except DISCORD_ERRORS as error:
            if code_of(error) == UNKNOWN_MESSAGE:
                await self.publisher.redraw(post, anew=True)
            elif is_temporary(error):
                due = self.runner.clock() + live_cards.FIRST_CHECK  # its deadline stays, and is acted on late
                await self.runner.store.write(lambda db: live_cards.amend(db, post, due=due))
                self.publisher.alarm.set(due)
            else:
                await self.publisher.stall(post, error)

    async def _attend(self, post: Post) -> None:
        if post.stuck or not post.message:
            await self.publisher.redraw(post, take_over=True)
            return
        if post.deadline is not None and await self._is_locked(post.channel):
            await self.publisher.stall(post, None)
            return
        await self._look_in_on(post)
        outcome, late = await self.runner.attend(post)
        reminder = "a reminder: this still waits for you."
        if post.deadline:
            reminder = f"a reminder: time runs out <t:{post.deadline}:R>."
        await self.publisher.call(post, dict.fromkeys(late, reminder))
        await self.publisher.publish(outcome, post.channel)

    async def _is_locked(self, id: int) -> bool:
        channel = await find_channel(self.bot, id)
        return isinstance(channel, discord.Thread) and channel.locked

    async def _look_in_on(self, post: Post) -> None:
        """Looks for a reaction, a deleted card, or somebody gone."""
        await self._catch_up(post)
        users = await self.runner.look(origin_of(post), lambda game: live_cards.users(game, post.awaited))
        await self.departures.check(origin_of(post), users)

    async def _catch_up(self, post: Post) -> list[str]:
        """Counts any missed reactions, and returns those that the bot has yet to offer."""
        if post.unreadable:
            return []
        try:
            return await self.reactions.catch_up(post)
        except discord.Forbidden:  # without Read Message History, play goes on by commands
            await self.runner.store.write(lambda db: live_cards.amend(db, post, unreadable=True))
            return []

    async def _catch_up_and_offer(self, post: Post) -> None:
        """Counts any missed reactions and adds the bot's own, since it may have stopped while adding them."""
        if post.message and post.watched:
            await self.publisher.add_reactions(post.channel, post.message, await self._catch_up(post))


class Errand(NamedTuple):
    run: Callable[[], Awaitable[None]]
    calls: int  # about how many it makes to Discord


@dataclass
class Watch:
    bot: discord.Client
    runner: Runner
    publisher: Publisher
    attendant: Attendant
    after_downtime: Callable[[], None]
    listening: bool = False  # connected, and with any downtime given back
    _connected: set[int] = field(default_factory=set)
    _missed_events: bool = False
    _in_doubt_until: int = 0  # the connection may be dead until then
    _in_hand: set[str] = field(default_factory=set)  # records whose time has come
    _recoveries: list[Errand] = field(default_factory=list)  # yet to be started
    _free_at: float = 0  # by the loop's clock, when more calls may be started
    _planning: asyncio.Lock = field(default_factory=asyncio.Lock)  # never held across a call to Discord

    async def connected(self, shard: int, replayed: bool) -> None:
        """Notes that a shard has connected. On a resume Discord replays what was missed, but not on a new login."""
        self._connected.add(shard)
        self._in_doubt_until = 0
        if not replayed:
            self._missed_events = True
        await self.make_rounds()

    async def disconnected(self, shard: int) -> None:
        self._connected.discard(shard)
        was_listening = self.listening
        self.listening = False
        if was_listening and not self.runner.closing:
            await self.note_alive()

    async def note_alive(self) -> None:
        """Notes that the bot is alive. Downtime is measured from the last such note."""
        now = self.runner.clock()
        with suppress(sqlite3.Error):
            await self.runner.store.write(lambda db: posts.beat(db, now))

    def check_for_sleep(self, due: int) -> None:
        """Stops listening if the alarm is overdue. A host that has slept wakes before it knows it is cut off."""
        now = self.runner.clock()
        if now - due >= FAR_TOO_LATE:
            self.listening = False
            self._missed_events = True
            self._in_doubt_until = now + TIME_TO_NOTICE

    async def make_rounds(self) -> None:
        async with self.runner.work.busy():
            try:
                errands = await self._plan()
            except sqlite3.Error as error:
                log_failure("use the database", error)
                self.publisher.alarm.set(self.runner.clock() + MINUTE)
                return
            await self._side_by_side(errands)

    async def _plan(self) -> list[Errand]:
        async with self._planning:
            if self.runner.closing or len(self._connected) < (self.bot.shard_count or 1):
                return []
            if self.runner.clock() < self._in_doubt_until:
                self.publisher.alarm.set(self._in_doubt_until)
                return []
            if not self.listening:
                await self._start_listening()
            now = self.runner.clock()
            due = await self.runner.store.write(lambda db: _beat_and_find_due(db, now))
            next_due, deadline = await self.runner.store.read(lambda db: posts.next_times(db, now))
            self.publisher.alarm.set(next_due)
            if deadline:
                self.publisher.alarm.set(next_heartbeat(now, deadline))
            due = [post for post in due if post.record not in self._in_hand]
            self._in_hand.update(post.record for post in due)
            recoveries = self._recoveries
            self._recoveries = []
        due.sort(key=lambda post: not post.timer)  # one with no timer is due only a routine check
        return [Errand(partial(self._attend, post), CALLS_TO_ATTEND) for post in due] + recoveries

    async def _start_listening(self) -> None:
        """Gives back downtime before any deadline fires, and plans to count each card's missed reactions."""
        now = self.runner.clock()
        moved = await self.runner.store.write(lambda db: live_cards.give_back_downtime(db, now))
        if not self._missed_events:
            self.listening = True
            return
        await self.runner.store.write(lambda db: live_cards.put_off_routine_checks(db, now))
        self._recoveries = await self._plan_recoveries({post.record for post in moved})
        self.listening = True
        self._missed_events = False
        self.after_downtime()

    async def _plan_recoveries(self, moved: set[str]) -> list[Errand]:
        errands = []
        for post in await self.runner.store.read(posts.unfinished):
            redraw = post.stuck or post.record in moved  # so that the card shows its new deadline
            errands.append(Errand(partial(self.attendant.recover, post, redraw), post.watched + redraw))
        for table_id in await self.runner.store.read(sources.tables_with_stale_cards):
            errands.append(Errand(partial(self.publisher.redraw_stale, table_id), 1))
        return errands

    async def _side_by_side(self, errands: list[Errand]) -> None:
        started = []
        for errand in errands:
            await self._wait_for_room(errand.calls)
            if self.runner.closing:
                break
            started.append(asyncio.ensure_future(errand.run()))
        await asyncio.gather(*started)

    async def _wait_for_room(self, calls: int) -> None:
        """Paces calls. discord.py learns of the global limit only by refusals, and too many get a bot banned."""
        now = asyncio.get_running_loop().time()
        self._free_at = max(self._free_at, now - CALLS_AT_ONCE / CALLS_A_SECOND) + calls / CALLS_A_SECOND
        if self._free_at > now:
            await asyncio.sleep(self._free_at - now)

    async def _attend(self, post: Post) -> None:
        try:
            await self.attendant.attend(post)
        finally:
            self._in_hand.discard(post.record)
        due: int | None = 0
        with suppress(sqlite3.Error):
            latest = await self.runner.store.read(lambda db: posts.of_record(db, post.record))
            due = latest.due if latest else None
        now = self.runner.clock()
        if due is not None and due <= now:  # it couldn't be dealt with, so don't spin
            due = now + MINUTE
        self.publisher.alarm.set(due)


def _beat_and_find_due(db: sqlite3.Connection, now: int) -> list[Post]:
    posts.beat(db, now)
    return posts.due(db, now)
