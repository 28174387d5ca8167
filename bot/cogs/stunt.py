"""/stunt"""

from typing import Annotated

from discord import Interaction

from bot.cards.kit.card import does
from bot.cogs.base import Cog, command
from bot.cogs.options import Dice, MyCharacter
from bot.delivery.places import origin
from rules.rolls import stunt_moves


class StuntCommand(Cog):
    @command
    async def stunt(
        self,
        interaction: Interaction,
        pool: Annotated[Dice, "Your usual dice, such as 15 or dex+archery"],
        level: Annotated[int | None, "1 to 3. Leave it out, and the GM rates the stunt"] = None,
        difficulty: Annotated[int | None, "The successes needed to succeed"] = None,
        description: Annotated[str | None, "What you do, in all its glory"] = None,
        character: Annotated[MyCharacter | None, "Who tries it, if not your current character"] = None,
    ) -> None:
        """Try a stunt, then take automatic successes or roll."""
        move = does(stunt_moves.start, pool, level, difficulty, description, character)
        async with self.responder.answering(interaction) as reply:
            outcome = await self.services.runner.play_solo(origin(interaction), move)
            await self.responder.publish(outcome, reply)
