"""Attending to one live card: its timer, a retry, and whatever no event has told of."""

import sqlite3
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass

import discord

from bot.delivery.errors import DISCORD_ERRORS, UNKNOWN_MESSAGE, code_of, is_temporary, log_bug, log_failure
from bot.delivery.places import find_channel
from bot.delivery.publisher import Publisher
from bot.runtime import live_cards
from bot.runtime.runner import Runner, origin_of
from bot.services.members import Departures
from bot.services.reactions import ReactionCounter
from bot.store import posts
from bot.store.posts import Post
from rules.core.records import Live


@dataclass(frozen=True)
class Attendant:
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
