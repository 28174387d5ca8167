"""The watch on live cards: turn timers, retries, people who have gone, and coming back from downtime."""

import asyncio
import sqlite3
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field

import discord

from bot.delivery.errors import DISCORD_ERRORS, UNKNOWN_MESSAGE, code_of, is_temporary, log_bug, log_failure
from bot.delivery.publisher import Publisher, next_heartbeat
from bot.runtime import live_cards
from bot.runtime.runner import Runner, origin_of
from bot.services.departures import Departures
from bot.services.reactions import ReactionCounter
from bot.store import posts, sources
from bot.store.posts import Post
from rules.core.durations import MINUTE
from rules.core.records import Live


@dataclass
class Watch:
    bot: discord.Client
    runner: Runner
    publisher: Publisher
    reactions: ReactionCounter
    departures: Departures
    after_downtime: Callable[[], None]
    listening: bool = False  # connected, and caught up with any downtime
    _connected: set[int] = field(default_factory=set)
    _missed_events: bool = False
    _rounds: asyncio.Lock = field(default_factory=asyncio.Lock)  # one at a time; no move ever waits for it

    async def connected(self, shard: int, replayed: bool) -> None:
        """On a resume Discord replays what was missed. On a new login it doesn't."""
        self._connected.add(shard)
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
        """Downtime is measured from the last of these."""
        now = self.runner.clock()
        with suppress(sqlite3.Error):
            await self.runner.store.write(lambda db: posts.beat(db, now))

    async def _start_listening(self) -> None:
        """No deadline fires until downtime is given back, and missed reactions are counted."""
        now = self.runner.clock()
        moved = await self.runner.store.write(lambda db: live_cards.give_back_downtime(db, now))
        self.listening = True
        if self._missed_events:
            self._missed_events = False
            self.after_downtime()
            for post in await self.runner.store.read(posts.unfinished):
                await self._guarded(post, self._recover)
            for post in moved:  # so that the card shows its new deadline
                await self._guarded(post, self.publisher.redraw)
            for table_id in await self.runner.store.read(sources.tables_with_stale_cards):
                await self.publisher.redraw_stale(table_id)

    async def _recover(self, post: Post) -> None:
        if post.owed:
            await self.publisher.redraw(post, take_over=True)
        if post.message and post.watched:
            await self._look_in_on(post, offer_reactions=True)

    async def make_rounds(self) -> None:
        async with self._rounds, self.runner.work.busy():
            if self.runner.closing or len(self._connected) < (self.bot.shard_count or 1):
                return
            now = self.runner.clock()
            try:
                if not self.listening:
                    await self._start_listening()
                    now = self.runner.clock()
                for post in await self.runner.store.write(lambda db: _beat_and_find_due(db, now)):
                    await self._guarded(post, self._attend)
                due, deadline = await self.runner.store.read(posts.next_times)
            except sqlite3.Error as error:
                log_failure("use the database", error)
                due = now + MINUTE
                deadline = None
            if due is not None and due <= now:  # it couldn't be dealt with, so don't spin
                due = now + MINUTE
            self.publisher.alarm.set(due)
            if deadline:
                self.publisher.alarm.set(next_heartbeat(now, deadline))

    async def _guarded(self, post: Post, attend: Callable[[Post], Awaitable[None]]) -> None:
        """Attend to a post, so that a failure at one table never stops the watch on the others."""
        if self.runner.closing:
            return
        try:
            await attend(post)
        except DISCORD_ERRORS as error:
            if code_of(error) == UNKNOWN_MESSAGE:
                await self.publisher.redraw(post, anew=True)
            elif is_temporary(error):
                now = self.runner.clock()
                await self.runner.store.write(lambda db: live_cards.postpone(db, post, now))
            else:
                await self.publisher.stall(post, error)
        except Exception as error:
            log_bug(error)

    async def _attend(self, post: Post) -> None:
        if post.stuck or not post.message:
            await self.publisher.redraw(post, take_over=True)
            return
        if post.deadline is not None:
            channel = await self.bot.fetch_channel(post.channel)
            if isinstance(channel, discord.Thread) and channel.locked:
                await self.publisher.stall(post, None)
                return
        await self._look_in_on(post)
        outcome, late = await self.runner.attend(post)
        if late and post.deadline:
            await self.publisher.call(post, late, f"a reminder: time runs out <t:{post.deadline}:R>.")
        elif late:
            await self.publisher.call(post, late, "a reminder: this still waits for you.")
        await self.publisher.publish(outcome, post.channel)

    async def _look_in_on(self, post: Post, offer_reactions: bool = False) -> None:
        """Look for what no event may have told of: a reaction, a deleted card, somebody gone."""
        assert post.message
        missing = []
        try:
            if not post.unreadable:
                missing = await self.reactions.catch_up(post)
        except discord.Forbidden:  # without Read Message History, play goes on by commands
            await self.runner.store.write(lambda db: live_cards.give_up_reading(db, post))
        else:
            if offer_reactions:  # the bot may have stopped while it was adding them
                await self.publisher.add_reactions(post.channel, post.message, missing)
        users = await self.runner.look(origin_of(post), lambda game: live_cards.users(game, post.awaited))
        await self.departures.check(origin_of(post), users)

    async def look_in_on_channel(self, channel: int) -> None:
        if self.runner.closing:
            return
        async with self.runner.work.busy():
            with suppress(sqlite3.Error):
                for post in await self.runner.store.read(lambda db: posts.watched_in(db, channel)):
                    if post.message and not post.owed:
                        await self._guarded(post, self._look_in_on)

    async def repost_deleted(self, message: int) -> None:
        """If that message was a card that is still in play."""
        if self.runner.closing:
            return
        async with self.runner.work.busy():
            post = await self.runner.store.read(lambda db: posts.of_message(db, message))
            if post is None:
                return
            record = await self.runner.look(origin_of(post), lambda game: game.maybe(Live, post.record))
            if record and record.open:
                await self.publisher.redraw(post, anew=True)


def _beat_and_find_due(db: sqlite3.Connection, now: int) -> list[Post]:
    posts.beat(db, now)
    return posts.due(db, now)
