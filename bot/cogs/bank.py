"""/bank"""

import discord
from discord import Interaction, app_commands

from bot.cards.bids import bank
from bot.cards.kit.card import does
from bot.cogs.base import Group, servers_only
from bot.delivery.places import person
from rules.bids import story_bank


@servers_only
class BankCommands(Group, name="bank", description="The story bank, at tables that play with one."):
    @app_commands.command()
    async def show(self, interaction: Interaction) -> None:
        """See what the bank holds, and the traits bought so far."""
        await self.responder.show(interaction, bank.bank_view)

    @app_commands.command()
    async def buy(
        self, interaction: Interaction, subject: str, trait: str, rating: int, price: int | None = None
    ) -> None:
        """Pay the bank to give a person or place a rated trait.

        Args:
            subject: Who or what gets it, such as the wood
            trait: Such as Spooky
            rating: How strong it is
            price: What you pay; the same as the rating if left out
        """
        await self.responder.run(interaction, does(story_bank.buy, subject, trait, rating, price))

    @app_commands.command()
    async def award(self, interaction: Interaction, player: discord.User, amount: int) -> None:
        """As GM, pay a player from the bank.

        Args:
            player: Who is paid
            amount: How many points, up to what the bank holds
        """
        await self.responder.run(interaction, does(story_bank.award, person(player), amount))
