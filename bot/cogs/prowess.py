"""/prowess"""

from typing import Annotated

from discord import Interaction

from bot.cards.kit.card import does
from bot.cards.prowess import prowess
from bot.cogs.base import Group, command, servers_only
from bot.cogs.options import (
    AnyCharacter,
    GaitName,
    MyCharacter,
    NeedName,
    Party,
    Spending,
    TestName,
    WhoRolls,
)
from rules.prowess import falls, feats, hardship_moves, ordeals

SuccessesNeeded = Annotated[int | None, "The successes needed"]
BonusDice = Annotated[int, "Bonus dice"]
Sufferers = Annotated[Party | None, "Who, if not you; commas between several"]


@servers_only
class ProwessCommands(
    Group, name="prowess", description="Running, leaping, falling and enduring, from the sheet."
):
    @command
    async def speeds(
        self,
        interaction: Interaction,
        distance: Annotated[float | None, "Yards to cover, to see how long it takes"] = None,
        character: Annotated[AnyCharacter | None, "Whose, if not your current character's"] = None,
    ) -> None:
        """See how fast you move, and how far you can leap or fall."""
        await self.responder.show(interaction, lambda game: prowess.speeds_card(game, character, distance))

    @command
    async def fall(
        self,
        interaction: Interaction,
        yards: Annotated[float, "How far. More than 300 counts as 300"],
        character: Annotated[MyCharacter | None, "Who falls, if not your current character"] = None,
    ) -> None:
        """Roll a fall: the landing, soak and damage."""
        await self.responder.run(interaction, does(falls.fall, yards, character))

    @command
    async def breath(
        self,
        interaction: Interaction,
        surprised: Annotated[bool, "There was no time to prepare, which halves it"] = False,
        vacuum: Annotated[bool, "There is no air at all"] = False,
        character: Annotated[MyCharacter | None, "Who holds it, if not your current character"] = None,
    ) -> None:
        """Hold your breath, one roll at a time."""
        await self.responder.run(interaction, does(ordeals.hold_breath, surprised, vacuum, character))

    @command
    async def exert(
        self,
        interaction: Interaction,
        gait: Annotated[GaitName, "Your pace, such as sprint, jog or swim"],
        character: Annotated[MyCharacter | None, "Who does, if not your current character"] = None,
    ) -> None:
        """Keep running or swimming for as long as you can."""
        await self.responder.run(interaction, does(ordeals.exert, gait, character))

    @command
    async def dodge(
        self,
        interaction: Interaction,
        difficulty: SuccessesNeeded = None,
        full: Annotated[bool, "Dodge every attack this turn, each 1 harder"] = False,
        charms: Spending = None,
        bonus: BonusDice = 0,
        character: Annotated[MyCharacter | None, "Who dodges, if not your current character"] = None,
    ) -> None:
        """Roll to dodge, with a pool of d10s."""
        await self.responder.run(interaction, does(feats.dodge, difficulty, full, bonus, character, charms))

    @command
    async def test(
        self,
        interaction: Interaction,
        skill: Annotated[TestName, "What you are doing"],
        difficulty: SuccessesNeeded = None,
        charms: Spending = None,
        bonus: BonusDice = 0,
        attribute: Annotated[str | None, "Another Attribute than the usual one"] = None,
        character: WhoRolls = None,
    ) -> None:
        """Roll Prowess to stay alert, pilot, climb and so on."""
        await self.responder.run(
            interaction, does(feats.test, skill, difficulty, bonus, attribute, character, charms)
        )

    @command
    async def deprive(
        self,
        interaction: Interaction,
        need: Annotated[NeedName, "sleep, water or food"],
        rate: Annotated[str | None, "Time for each +1 difficulty; at least 1 hour"] = None,
        met: Annotated[bool, "You slept, drank or ate, which ends the penalty"] = False,
        character: Sufferers = None,
    ) -> None:
        """Go without sleep, water or food."""
        await self.responder.run(interaction, does(hardship_moves.deprive, need, rate, met, character))

    @command
    async def sail(
        self,
        interaction: Interaction,
        difficulty: Annotated[int | None, "The GM's difficulty for these waters"] = None,
        ashore: Annotated[bool, "They have spent a scene ashore, which ends it"] = False,
        character: Sufferers = None,
    ) -> None:
        """Put to sea, where mortals roll against seasickness."""
        await self.responder.run(interaction, does(hardship_moves.sail, difficulty, ashore, character))
