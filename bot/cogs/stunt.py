"""/stunt"""

from discord import Interaction, app_commands

from bot.cards.kit.card import does
from bot.cogs.base import Cog
from bot.cogs.options import Dice, MyCharacter
from bot.delivery.places import origin
from rules.rolls import stunt_moves


class StuntCommand(Cog):
    @app_commands.command()
    async def stunt(
        self,
        interaction: Interaction,
        pool: Dice,
        level: int | None = None,
        difficulty: int | None = None,
        description: str | None = None,
        character: MyCharacter | None = None,
    ) -> None:
        """Try a stunt, then take automatic successes or roll.

        Args:
            pool: Your usual dice, such as 15 or dex+archery
            level: 1 to 3. Leave it out, and the GM rates the stunt
            difficulty: The successes needed to succeed
            description: What you do, in all its glory
            character: Who tries it, if not your current character
        """
        move = does(stunt_moves.start, pool, level, difficulty, description, character)
        async with self.responder.answering(interaction) as reply:
            await self.responder.publish(
                await self.services.runner.play_solo(origin(interaction), move), reply
            )
