"""/check"""

from discord import Interaction, app_commands

from bot.cards.kit.card import Move, does
from bot.cogs.base import Cog, servers_only
from bot.cogs.options import Bearer, Dice, MyCharacter, VirtueName, declaring
from rules.calls import call_moves
from rules.calls.call_moves import Opposed
from rules.checks import check_moves
from rules.checks.modifiers import Declared


class CheckCommand(Cog):
    @app_commands.command()
    @servers_only
    @declaring
    async def check(
        self,
        interaction: Interaction,
        pool: Dice,
        target: int | None = None,
        stunt: int = 0,
        motes: int = 0,
        virtue: VirtueName | None = None,
        bonus: int = 0,
        label: str | None = None,
        cost: str | None = None,
        character: MyCharacter | None = None,
        against: Bearer | None = None,
        their_pool: str | None = None,
    ) -> None:
        """Roll a check: Attribute + Skill + five Fudge dice.

        Args:
            pool: What to roll, such as dex+athletics
            target: The total to meet
            character: Who rolls, if not your current character
            against: A character to roll against
            their_pool: What they roll; the same traits if left out
        """
        declared = Declared(stunt, motes, virtue, bonus, label, cost)
        move: Move = does(check_moves.make, pool, target, declared, character)
        if against or their_pool:
            move = does(call_moves.oppose, Opposed(pool, against, their_pool, target), character, declared)
        await self.responder.run(interaction, move)
