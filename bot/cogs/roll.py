"""/roll"""

from typing import Annotated

from discord import Interaction

from bot.cards.kit.card import does
from bot.cogs.base import Cog, command
from bot.cogs.options import Against, Dice, Difficulty, MySheet, TheirPool
from bot.delivery.places import origin
from rules.calls import call_moves
from rules.calls.call_moves import Opposed
from rules.rolls import roll_moves


class RollCommand(Cog):
    @command
    async def roll(
        self,
        interaction: Interaction,
        dice: Annotated[Dice, "Such as 12, dex+melee+2, 5 damage or 2d6+1"],
        difficulty: Difficulty = None,
        note: Annotated[str | None, "What the roll is for"] = None,
        secret: Annotated[bool, "Show the result only to you and the GM"] = False,
        character: MySheet = None,
        against: Against = None,
        their_pool: TheirPool = None,
    ) -> None:
        """Roll dice."""
        move = does(roll_moves.roll, dice, difficulty, note, secret, character)
        if against or their_pool:
            opposed = Opposed(dice, against, their_pool, difficulty, note, secret)
            await self.responder.run(interaction, does(call_moves.oppose, opposed, character))
            return
        async with self.responder.answering(interaction, private=secret) as reply:
            outcome = await self.services.runner.play_as_guest(origin(interaction), move)
            await self.responder.publish(outcome, reply)
