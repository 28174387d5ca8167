"""The chores that run by themselves: sweeping up, finding games that nobody can reach, and the daily backup."""

import asyncio
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

import discord

from bot.cards.kit.card import does
from bot.delivery.errors import UNKNOWN_CHANNEL, UNKNOWN_SERVER, fails_with, log
from bot.delivery.publisher import Publisher
from bot.runtime import live_cards
from bot.runtime.alarm import Alarm
from bot.runtime.outcome import Outcome
from bot.runtime.runner import Origin, Runner
from bot.store import backups, batches, doom, posts
from bot.store.connection import StoreStopped
from rules.campaign.place_moves import lose_place
from rules.core.durations import HOUR
from rules.core.errors import Refusal

EVERY = 12 * HOUR
BACK_UP_AGAIN = HOUR


@dataclass(frozen=True)
class Sweeper:
    """Deletes and erases in slices, between other tables' moves. What is left after a crash is picked up."""

    runner: Runner
    publisher: Publisher
    try_again: Callable[[], None]
    _one_at_a_time: asyncio.Lock = field(default_factory=asyncio.Lock)

    async def sweep(self) -> bool:
        """Does the erasing and purging that is due, and returns whether all is done. If not, it tries again shortly."""
        async with self._one_at_a_time, self.runner.work.busy():
            with suppress(sqlite3.Error):
                if await self._sweep():
                    return True
        if not self.runner.closing:
            self.try_again()
        return False

    async def _sweep(self) -> bool:
        store = self.runner.store
        now = self.runner.clock()
        lapsed = await store.read(lambda db: posts.of_lapsed_solo_tables(db, now))
        await self.publisher.publish(Outcome(changes=[*live_cards.without_controls(lapsed)]), 0)
        while not self.runner.closing:
            if not await store.write_unsynced(lambda db: _do_a_slice(db, now)):
                return await store.empty_the_wal()
        return False


def _do_a_slice(db: sqlite3.Connection, now: int) -> bool:
    return batches.erase_a_slice(db, live_cards.MOVED) or batches.purge_a_slice(db, now)


@dataclass(frozen=True)
class Housekeeping:
    """Has unreachable games purged after 30 days. Only Discord's own word starts that clock."""

    bot: discord.Client
    runner: Runner
    publisher: Publisher
    sweeper: Sweeper

    async def lose_server(self, server: int) -> None:
        now = self.runner.clock()
        await self.runner.store.write(lambda db: doom.doom_server(db, server, now))

    async def regain_server(self, server: int) -> None:
        await self.runner.store.write(lambda db: doom.spare_server(db, server))

    async def lose_channel(self, channel: int) -> None:
        async with self.runner.work.busy():
            for table_id in await self.runner.store.read(lambda db: doom.tables_in(db, channel)):
                with suppress(Refusal):  # the table has gone too
                    outcome = await self.runner.play(
                        Origin(None, channel, table_id=table_id), does(lose_place, str(channel))
                    )
                    await self.runner.store.write(lambda db: posts.forget_channel(db, channel))
                    elsewhere = [each for each in outcome.changes if each.channel != channel]
                    await self.publisher.publish(replace(outcome, cards=[], changes=elsewhere), channel)

    async def tidy_up(self) -> None:
        """Asks Discord about the servers and channels that the cache lacks, since events can be missed, and sweeps."""
        if self.runner.closing:
            return
        homes = await self.runner.store.read(doom.homes)
        for server, doomed in {(server, doomed) for server, _, doomed in homes}:
            await self._check_server(server, doomed)
        for server, channel, _ in homes:
            await self._check_channel(server, channel)
        await self.sweeper.sweep()

    async def _check_server(self, server: int, doomed: bool) -> None:
        if self.bot.get_guild(server):
            if doomed:
                await self.regain_server(server)
        elif not doomed and await fails_with(self.bot.fetch_guild(server), UNKNOWN_SERVER):
            await self.lose_server(server)

    async def _check_channel(self, server: int, channel: int) -> None:
        known = self.bot.get_guild(server)
        if self.runner.closing or known is None or known.unavailable:
            return
        if known.get_channel_or_thread(channel):
            return
        if await fails_with(self.bot.fetch_channel(channel), UNKNOWN_CHANNEL):
            await self.lose_channel(channel)


@dataclass(frozen=True)
class Safekeeping:
    runner: Runner
    sweeper: Sweeper
    alarm: Alarm

    async def keep_backups(self) -> None:
        """Makes the day's backup, drops any that is past its time, and sets the alarm for whichever is due next."""
        store = self.runner.store
        now = self.runner.clock()
        async with self.runner.work.busy():
            try:
                store.require_its_file()
                if backups.next_due(store.path) <= now:
                    await self.sweeper.sweep()  # so that nothing half erased is kept for another week
                    await store.read_at_length(lambda db: backups.add(db, store.path, now))
            except StoreStopped:
                return  # the old backups are all that is left
            except (OSError, sqlite3.Error) as error:
                log.error("The daily backup failed, and will be tried again in an hour: %s", error)
            due = backups.next_due(store.path)
            self.alarm.set(due if due > now else now + BACK_UP_AGAIN)
            self.alarm.set(backups.drop_expired(store.path, now))

    async def rescue(self) -> Path | None:
        """Backs up a database that was deleted while open, since its connection can still read all of it."""
        store = self.runner.store
        now = self.runner.clock()
        try:
            return await store.writer.run(lambda db: backups.add(db, store.path, now))
        except (OSError, sqlite3.Error):
            return None
