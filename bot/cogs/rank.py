"""/rank"""

from typing import Annotated

import discord
from discord import Interaction

from bot.cards.kit.card import does
from bot.cards.ranks import ranks
from bot.cogs.base import Group, command, servers_only
from bot.cogs.options import ROUNDS_AND_PRICES, AnyRank, OwnRank, RankName
from bot.delivery.places import person
from rules.characters.ranks import Rank
from rules.ranks import contests, rank_tests


@servers_only
class RankCommands(Group, name="rank", description="Tests on the ladder from Terrible to Godly."):
    @command
    async def test(
        self,
        interaction: Interaction,
        rank: Annotated[OwnRank, "Your rank, such as Good, or a trait that has one"],
        against: Annotated[AnyRank | None, "The rank to meet, or a trait that has one"] = None,
        shift: Annotated[int, "Ranks to buy with Action points; negative to sell"] = 0,
    ) -> None:
        """Roll a rank, such as Good, against another."""
        await self.responder.run(interaction, does(rank_tests.start, rank, against, shift))

    @command
    async def contest(
        self,
        interaction: Interaction,
        rank: Annotated[OwnRank, "Your rank, such as Good, or a trait that has one"],
        opponent: Annotated[discord.User, "Who you are up against"],
        against: Annotated[AnyRank | None, "Their rank or trait. Leave it out, and they choose"] = None,
        best_of: Annotated[int, ROUNDS_AND_PRICES] = 1,
    ) -> None:
        """Roll your rank against somebody else's."""
        move = does(contests.challenge, rank, person(opponent), against, best_of)
        await self.responder.run(interaction, move)

    @command
    async def chart(
        self,
        interaction: Interaction,
        rank: Annotated[RankName, "The rank to start from; Mediocre if left out"] = "Mediocre",
    ) -> None:
        """See what raising a rank costs in Action points."""
        await self.responder.show(interaction, lambda game: ranks.chart_card(Rank.read(rank)))
