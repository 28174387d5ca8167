"""The watch on live cards: turn timers, retries, people who have gone, and coming back from downtime."""

import asyncio
import logging
import sqlite3
from collections.abc import Awaitable, Callable
from contextlib import suppress

import discord
from discord import app_commands
from discord.ext import commands

from bot import posting
from bot.cogs.base import Cog
from bot.cogs.reactions import catch_up
from bot.host import Host, log_bug
from bot.moves import origin_of
from bot.publisher import UNKNOWN_MESSAGE, next_pulse
from bot.reply import DISCORD_TROUBLE
from bot.store import posts
from bot.store.posts import Post
from rules.durations import MINUTE

log = logging.getLogger(__name__)


class Deadlines(Cog):
    def __init__(self, bot: commands.AutoShardedBot, host: Host) -> None:
        super().__init__(bot, host)
        self.store = host.moves.store
        self._connected: set[int] = set()
        self._rounds = asyncio.Lock()  # one at a time; no move ever waits for it

    @Cog.listener()
    async def on_shard_ready(self, shard: int) -> None:
        await self._come_back(shard, replayed=False)

    @Cog.listener()
    async def on_shard_resumed(self, shard: int) -> None:
        await self._come_back(shard, replayed=True)

    @Cog.listener()
    async def on_shard_disconnect(self, shard: int) -> None:
        self._connected.discard(shard)
        was_listening, self.host.listening = self.host.listening, False
        if was_listening and not self.host.closing:
            await self.host.note_alive()

    async def _come_back(self, shard: int, replayed: bool) -> None:
        """No deadline fires until downtime is given back, and missed reactions are counted."""
        self._connected.add(shard)
        if len(self._connected) < (self.bot.shard_count or 1):
            return
        async with self._rounds, self.host.busy():
            now = self.host.moves.clock()
            moved = await self.store.write(lambda db: posting.give_back_downtime(db, now))
            self.host.listening = True
            if not replayed:
                for post in await self.store.read(posts.unfinished):
                    await self._guarded(post, self._recover)
            for post in [] if replayed else moved:  # so that the card shows its new deadline
                await self._guarded(post, self.host.publisher.redraw)
        await self.on_alarm()

    async def _recover(self, post: Post) -> None:
        if post.message and post.watched:
            await catch_up(self.bot, self.host, post)
            await self._notice_departures(post)
        if post.owed:
            await self.host.publisher.redraw(post, take_over=True)

    @Cog.listener()
    async def on_alarm(self) -> None:
        async with self._rounds, self.host.busy():
            if self.host.closing or not self.host.listening:
                return
            now = self.host.moves.clock()
            try:
                for post in await self.store.write(lambda db: _make_rounds(db, now)):
                    await self._guarded(post, self._attend)
                due, deadline = await self.store.read(posts.next_times)
            except sqlite3.Error as error:
                log.error("The database failed: %s", getattr(error, "sqlite_errorname", ""))
                due, deadline = now + MINUTE, None
            if due is not None and due <= now:  # it couldn't be dealt with, so don't spin
                due = now + MINUTE
            for at in due, deadline and next_pulse(now, deadline):
                self.host.alarm.set(at)

    async def _guarded(self, post: Post, attend: Callable[[Post], Awaitable[None]]) -> None:
        """One table's trouble never stops the watch on the others."""
        if self.host.closing:
            return
        try:
            await attend(post)
        except DISCORD_TROUBLE as error:
            if getattr(error, "code", 0) == UNKNOWN_MESSAGE:
                await self.host.publisher.redraw(post, anew=True)
            else:
                await self.host.publisher.stall(post, error)
        except Exception as error:
            log_bug(error)

    async def _attend(self, post: Post) -> None:
        if post.stuck or not post.message:
            await self.host.publisher.redraw(post, take_over=True)
            return
        if post.deadline is not None:
            channel = await self.bot.fetch_channel(post.channel)
            if isinstance(channel, discord.Thread) and channel.locked:
                await self.host.publisher.stall(post, None)
                return
            await catch_up(self.bot, self.host, post)
        await self._notice_departures(post)
        outcome, late = await self.host.moves.attend(post)
        if late:
            await self.host.publisher.call(post, late, f"a reminder: time runs out <t:{post.deadline}:R>.")
        await self.host.publisher.publish(outcome, post.channel)

    async def _notice_departures(self, post: Post) -> None:
        users = await self.host.moves.look(origin_of(post), lambda game: posting.users(game, post.awaited))
        await self.host.notice_departures(origin_of(post), users)

    @Cog.listener()
    async def on_app_command_completion(
        self, interaction: discord.Interaction, command: app_commands.Command[Cog, ..., None]
    ) -> None:
        """Somebody who asks how things stand may be wondering why nothing moves."""
        if command.qualified_name in ("bid show", "fight show", "table show") and not self.host.closing:
            async with self.host.busy():
                with suppress(sqlite3.Error):
                    for post in await self.store.read(
                        lambda db: posts.watched_in(db, interaction.channel_id or 0)
                    ):
                        await self._notice_departures(post)

    @Cog.listener()
    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        metadata = event.data["thread_metadata"]
        if not (metadata.get("locked") or metadata["archived"]):
            await self.host.unstick(event.thread_id)


def _make_rounds(db: sqlite3.Connection, now: int) -> list[Post]:
    posts.beat(db, now)
    return posts.due(db, now)
