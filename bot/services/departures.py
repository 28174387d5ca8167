"""Finding out who has left a server. Without a privileged intent there is no event for it, so Discord is asked."""

from dataclasses import dataclass, replace

import discord

from bot.delivery.errors import UNKNOWN_MEMBER, fails_with
from bot.delivery.publisher import Publisher
from bot.runtime.runner import Origin, Runner
from rules.table.game import Game


@dataclass(frozen=True)
class Departures:
    bot: discord.Client
    runner: Runner
    publisher: Publisher

    async def check(self, table: Origin, users: tuple[int, ...]) -> None:
        """Whoever has left the server leaves the table too. It stops at one who is here, and so can answer."""
        server_id = await self.runner.look(table, lambda game: game.table.server)
        server = self.bot.get_guild(int(server_id or 0))
        if server is None:
            return
        for user in users:
            if not await fails_with(server.fetch_member(user), UNKNOWN_MEMBER):
                return
            await self.publisher.unseat(table, user)

    async def gm_has_gone(self, here: Origin) -> bool:
        """Whether the table here has no GM, once Discord has been asked."""
        table = replace(here, person=None)
        await self.check(table, await self.runner.look(table, _gms))
        return not await self.runner.look(table, _gms)


def _gms(game: Game) -> tuple[int, ...]:
    return tuple(int(seat.user) for seat in game.seats if seat.gm)
