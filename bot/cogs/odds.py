"""/odds"""

from typing import Annotated

from discord import Interaction

from bot.cards.kit.card import does
from bot.cards.rolls.odds import ask_odds
from bot.cogs.base import Cog, command
from bot.cogs.options import AnySheet, Dice, Difficulty, RankName


class OddsCommand(Cog):
    @command
    async def odds(
        self,
        interaction: Interaction,
        dice: Annotated[Dice, "Such as 12, dex+melee, or a rank such as Good"],
        difficulty: Difficulty = None,
        stunt: Annotated[int | None, "A stunt level, to compare taking with rolling"] = None,
        against: Annotated[RankName | None, "For a rank test, the rank to meet"] = None,
        character: AnySheet = None,
        share: Annotated[bool, "Show the odds to the whole channel"] = False,
    ) -> None:
        """Show the exact odds of a roll, a stunt or a rank test."""
        ask = does(ask_odds, dice, difficulty, stunt, against, character, share)
        await self.responder.show_slow(interaction, ask, private=not share)
