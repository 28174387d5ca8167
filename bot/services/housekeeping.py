"""Games that nobody can reach any more are purged after 30 days. Only Discord's own word starts that clock."""

from contextlib import suppress
from dataclasses import dataclass, replace

import discord

from bot.cards.kit.card import does
from bot.delivery.errors import UNKNOWN_CHANNEL, UNKNOWN_SERVER, fails_with
from bot.delivery.publisher import Publisher
from bot.runtime.runner import Origin, Runner
from bot.services.sweeper import Sweeper
from bot.store import doom, posts
from rules.campaign.place_moves import lose_place
from rules.core.durations import HOUR
from rules.core.errors import Refusal

EVERY = 12 * HOUR


@dataclass(frozen=True)
class Housekeeping:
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
