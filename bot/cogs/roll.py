"""/roll"""

from discord import Interaction, app_commands

from bot.cards.kit.card import does
from bot.cogs.base import Cog
from bot.cogs.options import Bearer, Dice, MyCharacter
from bot.delivery.places import origin
from rules.calls import call_moves
from rules.calls.call_moves import Opposed
from rules.rolls import roll_moves


class RollCommand(Cog):
    @app_commands.command()
    async def roll(
        self,
        interaction: Interaction,
        dice: Dice,
        difficulty: int | None = None,
        note: str | None = None,
        secret: bool = False,
        character: MyCharacter | None = None,
        against: Bearer | None = None,
        their_pool: str | None = None,
    ) -> None:
        """Roll dice.

        Args:
            dice: Such as 12, dex+melee+2, 5 damage or 2d6+1
            difficulty: The successes, or the total, needed
            note: What the roll is for
            secret: Show the result only to you and the GM
            character: Whose sheet, if not your current character's
            against: A character to roll against
            their_pool: What they roll; the same traits if left out
        """
        move = does(roll_moves.roll, dice, difficulty, note, secret, character)
        if against or their_pool:
            opposed = Opposed(dice, against, their_pool, difficulty, note, secret)
            await self.responder.run(interaction, does(call_moves.oppose, opposed, character))
            return
        async with self.responder.answering(interaction, private=secret) as reply:
            await self.responder.publish(
                await self.services.runner.play_as_guest(origin(interaction), move), reply
            )
