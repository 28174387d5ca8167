"""/check"""

from typing import Annotated

from discord import Interaction

from bot.cards.kit.card import Move, does
from bot.cogs.base import Cog, command, servers_only
from bot.cogs.options import (
    Against,
    Bonus,
    BonusCost,
    BonusLabel,
    Dice,
    Motes,
    StuntLevel,
    TheirPool,
    Virtue,
    WhoRolls,
)
from rules.calls import call_moves
from rules.calls.call_moves import Opposed
from rules.checks import check_moves
from rules.checks.modifiers import Declared


class CheckCommand(Cog):
    @servers_only
    @command
    async def check(
        self,
        interaction: Interaction,
        pool: Annotated[Dice, "What to roll, such as dex+athletics"],
        target: Annotated[int | None, "The total to meet"] = None,
        stunt: StuntLevel = 0,
        motes: Motes = 0,
        virtue: Virtue = None,
        bonus: Bonus = 0,
        label: BonusLabel = None,
        cost: BonusCost = None,
        character: WhoRolls = None,
        against: Against = None,
        their_pool: TheirPool = None,
    ) -> None:
        """Roll a check: Attribute + Skill + five Fudge dice."""
        declared = Declared(stunt, motes, virtue, bonus, label, cost)
        move: Move = does(check_moves.make, pool, target, declared, character)
        if against or their_pool:
            move = does(call_moves.oppose, Opposed(pool, against, their_pool, target), character, declared)
        await self.responder.run(interaction, move)
