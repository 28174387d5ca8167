"""/rank"""

import discord
from discord import Interaction, app_commands

from bot.cards.kit.card import does
from bot.cards.ranks import ranks
from bot.cogs.base import Group, servers_only
from bot.cogs.options import ROUNDS_AND_PRICES, AnyRank, OwnRank, RankName
from bot.delivery.places import person
from rules.characters.ranks import Rank
from rules.ranks import contests, rank_tests


@servers_only
class RankCommands(Group, name="rank", description="Tests on the ladder from Terrible to Godly."):
    @app_commands.command()
    async def test(
        self, interaction: Interaction, rank: OwnRank, against: AnyRank | None = None, shift: int = 0
    ) -> None:
        """Roll a rank, such as Good, against another.

        Args:
            rank: Your rank, such as Good, or a trait that has one
            against: The rank to meet, or a trait that has one
            shift: Ranks to buy with Action points; negative to sell
        """
        await self.responder.run(interaction, does(rank_tests.start, rank, against, shift))

    @app_commands.command()
    @app_commands.describe(best_of=ROUNDS_AND_PRICES)
    async def contest(
        self,
        interaction: Interaction,
        rank: OwnRank,
        opponent: discord.User,
        against: AnyRank | None = None,
        best_of: int = 1,
    ) -> None:
        """Roll your rank against somebody else's.

        Args:
            rank: Your rank, such as Good, or a trait that has one
            opponent: Who you are up against
            against: Their rank or trait. Leave it out, and they choose
        """
        await self.responder.run(
            interaction, does(contests.challenge, rank, person(opponent), against, best_of)
        )

    @app_commands.command()
    async def chart(self, interaction: Interaction, rank: RankName = "Mediocre") -> None:
        """See what raising a rank costs in Action points.

        Args:
            rank: The rank to start from; Mediocre if left out
        """
        await self.responder.show(interaction, lambda game: ranks.chart_card(Rank.read(rank)))
