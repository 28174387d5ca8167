"""/bank"""

from typing import Annotated

import discord
from discord import Interaction

from bot.cards.bids import bank
from bot.cards.kit.card import does
from bot.cogs.base import Group, command, servers_only
from bot.delivery.places import person
from rules.bids import story_bank


@servers_only
class BankCommands(Group, name="bank", description="The story bank, at tables that play with one."):
    @command
    async def show(self, interaction: Interaction) -> None:
        """See what the bank holds, and the traits bought so far."""
        await self.responder.show(interaction, bank.bank_view)

    @command
    async def buy(
        self,
        interaction: Interaction,
        subject: Annotated[str, "Who or what gets it, such as the wood"],
        trait: Annotated[str, "Such as Spooky"],
        rating: Annotated[int, "How strong it is"],
        price: Annotated[int | None, "What you pay; the same as the rating if left out"] = None,
    ) -> None:
        """Pay the bank to give a person or place a rated trait."""
        await self.responder.run(interaction, does(story_bank.buy, subject, trait, rating, price))

    @command
    async def award(
        self,
        interaction: Interaction,
        player: Annotated[discord.User, "Who is paid"],
        amount: Annotated[int, "How many points, up to what the bank holds"],
    ) -> None:
        """As GM, pay a player from the bank."""
        await self.responder.run(interaction, does(story_bank.award, person(player), amount))
