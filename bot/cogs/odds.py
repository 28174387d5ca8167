"""/odds"""

from discord import Interaction, app_commands

from bot.cards.kit.card import does
from bot.cards.rolls.odds import ask_odds
from bot.cogs.base import Cog
from bot.cogs.options import AnyCharacter, Dice, RankName


class OddsCommand(Cog):
    @app_commands.command()
    async def odds(
        self,
        interaction: Interaction,
        dice: Dice,
        difficulty: int | None = None,
        stunt: int | None = None,
        against: RankName | None = None,
        character: AnyCharacter | None = None,
        share: bool = False,
    ) -> None:
        """Show the exact odds of a roll, a stunt or a rank test.

        Args:
            dice: Such as 12, dex+melee, or a rank such as Good
            difficulty: The successes, or the total, needed
            stunt: A stunt level, to compare taking with rolling
            against: For a rank test, the rank to meet
            character: Whose sheet, if not your current character's
            share: Show the odds to the whole channel
        """
        ask = does(ask_odds, dice, difficulty, stunt, against, character, share)
        await self.responder.show_slow(interaction, ask, private=not share)
