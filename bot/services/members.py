"""Asking Discord who is in a scene, and who has left a server, which it tells no bot without a privileged intent."""

import asyncio
from dataclasses import dataclass, replace

import discord

from bot.delivery.errors import UNKNOWN_MEMBER, fails_with
from bot.delivery.permissions import SHUT_OUT
from bot.delivery.places import is_a_private_thread, is_in, origin
from bot.delivery.publisher import Publisher
from bot.runtime.runner import Origin, Runner
from rules.bids.vote_moves import named_seats
from rules.core.errors import Refusal
from rules.core.text import listing
from rules.table.game import Game
from rules.table.seat import Seat


@dataclass(frozen=True)
class Company:
    runner: Runner

    async def in_the_scene(self, interaction: discord.Interaction, names: str | None) -> tuple[str, ...]:
        """Returns the seats of those named, or else of those in a private thread. None at all means everyone."""

        def seats(game: Game) -> list[Seat]:
            game.require_seat()
            return named_seats(game, names) if names else game.seats

        here = origin(interaction)
        if not (names or here.private):
            return ()
        invited = await self.runner.look(here, seats)
        thread = interaction.channel
        if not is_a_private_thread(thread):
            return tuple(seat.id for seat in invited)
        try:
            inside = await asyncio.gather(*(is_in(thread, int(seat.user)) for seat in invited))
        except discord.Forbidden:
            raise Refusal(f"{SHUT_OUT} Then try again.") from None
        outside = [seat for seat, found in zip(invited, inside, strict=True) if not found]
        needed = [seat for seat in outside if seat.here and (names or seat.gm)]
        if needed:
            raise Refusal(
                f"This private thread lacks {listing(seat.name for seat in needed)}, who would have to answer."
                " Add them, or play where they can see it."
            )
        return tuple(seat.id for seat in invited if seat not in outside)


@dataclass(frozen=True)
class Departures:
    bot: discord.Client
    runner: Runner
    publisher: Publisher

    async def check(self, table: Origin, users: tuple[int, ...]) -> None:
        """Unseats whoever has left the server. It stops at the first who is still here, and so can answer."""
        server_id = await self.runner.look(table, lambda game: game.table.server)
        server = self.bot.get_guild(int(server_id or 0))
        if server is None:
            return
        for user in users:
            if not await fails_with(server.fetch_member(user), UNKNOWN_MEMBER):
                return
            await self.publisher.unseat(table, user)

    async def check_at_home(self, table_id: str, user: int) -> None:
        """Checks on one person from outside their table. Any news of it goes to the table's first channel."""
        home = await self.runner.look(Origin(None, 0, table_id=table_id), lambda game: game.table.home)
        await self.check(Origin(None, int(home or 0), table_id=table_id), (user,))

    async def gm_has_gone(self, here: Origin) -> bool:
        """Returns whether the table here has no GM, once Discord has been asked."""
        table = replace(here, person=None)
        await self.check(table, await self.runner.look(table, _gms))
        return not await self.runner.look(table, _gms)


def _gms(game: Game) -> tuple[int, ...]:
    return tuple(int(seat.user) for seat in game.seats if seat.gm)
