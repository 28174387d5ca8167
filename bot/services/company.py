"""Who is in the scene, for a bid or a call for a roll."""

import asyncio
from dataclasses import dataclass

import discord

from bot.delivery.channels import is_a_private_thread
from bot.delivery.origins import origin
from bot.delivery.permissions import SHUT_OUT
from bot.delivery.pings import is_in
from bot.runtime.runner import Runner
from rules.bids.vote_moves import named_seats
from rules.core.errors import Refusal
from rules.core.text import listing
from rules.table.game import Game
from rules.table.seat import Seat


@dataclass(frozen=True)
class Company:
    runner: Runner

    async def in_the_scene(self, interaction: discord.Interaction, names: str | None) -> tuple[str, ...]:
        """The seats of those named, or else of those in a private thread. With none, it is everyone."""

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
