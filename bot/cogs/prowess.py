"""/prowess"""

from discord import Interaction, app_commands

from bot.cards.kit.card import does
from bot.cards.prowess import prowess
from bot.cogs.base import Group, servers_only
from bot.cogs.options import AnyCharacter, Charms, GaitName, MyCharacter, NeedName, Party, TestName
from rules.prowess import falls, feats, hardship_moves, ordeals


@servers_only
class ProwessCommands(
    Group, name="prowess", description="Running, leaping, falling and enduring, from the sheet."
):
    @app_commands.command()
    async def speeds(
        self, interaction: Interaction, distance: float | None = None, character: AnyCharacter | None = None
    ) -> None:
        """See how fast you move, and how far you can leap or fall.

        Args:
            distance: Yards to cover, to see how long it takes
            character: Whose, if not your current character's
        """
        await self.responder.show(interaction, lambda game: prowess.speeds_card(game, character, distance))

    @app_commands.command()
    async def fall(
        self, interaction: Interaction, yards: float, character: MyCharacter | None = None
    ) -> None:
        """Roll a fall: the landing, soak and damage.

        Args:
            yards: How far. More than 300 counts as 300
            character: Who falls, if not your current character
        """
        await self.responder.run(interaction, does(falls.fall, yards, character))

    @app_commands.command()
    async def breath(
        self,
        interaction: Interaction,
        surprised: bool = False,
        vacuum: bool = False,
        character: MyCharacter | None = None,
    ) -> None:
        """Hold your breath, one roll at a time.

        Args:
            surprised: There was no time to prepare, which halves it
            vacuum: There is no air at all
            character: Who holds it, if not your current character
        """
        await self.responder.run(interaction, does(ordeals.hold_breath, surprised, vacuum, character))

    @app_commands.command()
    async def exert(
        self, interaction: Interaction, gait: GaitName, character: MyCharacter | None = None
    ) -> None:
        """Keep running or swimming for as long as you can.

        Args:
            gait: Your pace, such as sprint, jog or swim
            character: Who does, if not your current character
        """
        await self.responder.run(interaction, does(ordeals.exert, gait, character))

    @app_commands.command()
    async def dodge(
        self,
        interaction: Interaction,
        difficulty: int | None = None,
        full: bool = False,
        charms: Charms | None = None,
        bonus: int = 0,
        character: MyCharacter | None = None,
    ) -> None:
        """Roll to dodge, with a pool of d10s.

        Args:
            difficulty: The successes needed
            full: Dodge every attack this turn, each 1 harder
            charms: Charms or motes, such as Tiger Step + 4 motes
            bonus: Bonus dice
            character: Who dodges, if not your current character
        """
        await self.responder.run(interaction, does(feats.dodge, difficulty, full, bonus, character, charms))

    @app_commands.command()
    async def test(
        self,
        interaction: Interaction,
        skill: TestName,
        difficulty: int | None = None,
        charms: Charms | None = None,
        bonus: int = 0,
        attribute: str | None = None,
        character: MyCharacter | None = None,
    ) -> None:
        """Roll Prowess to stay alert, pilot, climb and so on.

        Args:
            skill: What you are doing
            difficulty: The successes needed
            charms: Charms or motes, such as Tiger Step + 4 motes
            bonus: Bonus dice
            attribute: Another Attribute than the usual one
            character: Who rolls, if not your current character
        """
        await self.responder.run(
            interaction, does(feats.test, skill, difficulty, bonus, attribute, character, charms)
        )

    @app_commands.command()
    async def deprive(
        self,
        interaction: Interaction,
        need: NeedName,
        rate: str | None = None,
        met: bool = False,
        character: Party | None = None,
    ) -> None:
        """Go without sleep, water or food.

        Args:
            need: sleep, water or food
            rate: Time for each +1 difficulty; at least 1 hour
            met: You slept, drank or ate, which ends the penalty
            character: Who, if not you; commas between several
        """
        await self.responder.run(interaction, does(hardship_moves.deprive, need, rate, met, character))

    @app_commands.command()
    async def sail(
        self,
        interaction: Interaction,
        difficulty: int | None = None,
        ashore: bool = False,
        character: Party | None = None,
    ) -> None:
        """Put to sea, where mortals roll against seasickness.

        Args:
            difficulty: The GM's difficulty for these waters
            ashore: They have spent a scene ashore, which ends it
            character: Who, if not you; commas between several
        """
        await self.responder.run(interaction, does(hardship_moves.sail, difficulty, ashore, character))
