"""/charm"""

from discord import Interaction, app_commands

from bot.cards.charms import charms
from bot.cards.kit.card import does
from bot.cogs.base import Group, servers_only
from bot.cogs.options import AnyCharacter, Bearer, CharmName, DurationName, LastingName, MyCharacter
from bot.delivery.places import origin
from rules.campaign import charm_moves
from rules.campaign.charm_moves import Use
from rules.charms import ending
from rules.charms.pricing import CostUnknown
from rules.charms.writing import CharmChanges
from rules.sheets import sheet_moves


@servers_only
class CharmCommands(Group, name="charm", description="Write a Charm down once, and the bot keeps its books."):
    @app_commands.command()
    async def set(
        self,
        interaction: Interaction,
        name: CharmName,
        cost: str | None = None,
        effect: str | None = None,
        lasts: DurationName | None = None,
        text: str | None = None,
        character: MyCharacter | None = None,
    ) -> None:
        """Write a Charm down, or change the parts of it that you give.

        Args:
            name: Such as Brass Skin
            cost: Such as 5m 1wp, 1 Agency, 1 box, 2 XP, or 2m each, up to Essence
            effect: Such as +3 on Melee, +2 successes, +Essence damage, +3 soak, perfect defence; or none
            lasts: Instant if left out; or turn, 3 turns, scene, 1 day, until ended, permanent
            text: Anything else about it, for people to read
            character: Whose, if not your current character's
        """
        changes = CharmChanges(cost, effect, lasts, text)
        await self.responder.run(
            interaction,
            lambda game: sheet_moves.set_charm(game, game.character(character), name, changes),
            private=True,
        )

    @app_commands.command()
    async def use(
        self,
        interaction: Interaction,
        name: CharmName,
        times: int = 1,
        on: Bearer | None = None,
        character: MyCharacter | None = None,
        peripheral: bool = False,
        show: bool = False,
    ) -> None:
        """Pay for a Charm and use it. An instant one goes on your open check, attack or defence.

        Args:
            name: Which Charm; the start of its name is enough
            times: How many times over, for a cost such as 2m each
            on: Who bears a lasting Charm, if not its user
            character: Who uses it, if not your current character
            peripheral: Pay from peripheral motes first
            show: For the GM: let the players see an NPC's Charm and its cost
        """
        asked = Use(name, times, on, show, peripheral)
        async with self.responder.answering(interaction) as reply:
            try:
                await self.responder.run_for(
                    reply, lambda game: charm_moves.use(game, game.character(character), asked)
                )
            except CostUnknown as unknown:
                charm = unknown.charm
                as_asked = asked == Use(name)  # the form has no room for the other options
                await self.responder.open_form(
                    reply,
                    origin(interaction),
                    lambda game: charms.ask_its_cost(game, game.character(character), charm, as_asked),
                )

    @app_commands.command()
    async def end(
        self, interaction: Interaction, name: LastingName, character: MyCharacter | None = None
    ) -> None:
        """End a lasting Charm or, as GM, any effect. Its committed motes are then merely spent.

        Args:
            name: Which one
            character: Whose it is, or whom it is on, if not your current character
        """
        await self.responder.run(interaction, does(ending.end_by_name, name, character))

    @app_commands.command(name="list")
    async def list_(self, interaction: Interaction, character: AnyCharacter | None = None) -> None:
        """See a character's Charms, and what is on them now.

        Args:
            character: Whose, if not your current character's
        """
        await self.responder.show(
            interaction, lambda game: charms.list_view(game, game.find_character(character).id)
        )
