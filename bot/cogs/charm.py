"""/charm"""

from functools import partial
from typing import Annotated

from discord import Interaction

from bot.cards.charms import charms
from bot.cards.kit.card import Card, does
from bot.cards.kit.text import plain
from bot.cogs.base import Group, command, servers_only
from bot.cogs.options import AnyCharacter, Bearer, CharmName, DurationName, LastingName, MyCharacter, Whose
from bot.delivery.places import origin
from bot.delivery.questions import Choice
from bot.delivery.reply import Reply
from rules.campaign import charm_moves
from rules.campaign.charm_moves import Use
from rules.charms import ending
from rules.charms.pricing import CostUnknown, CostVaries
from rules.charms.writing import CharmChanges, NearName
from rules.sheets import sheet_moves
from rules.sheets.sheet_moves import CharmWritten
from rules.table.game import Game

MOST_NEAR_NAMES = 3  # buttons, beside those for a new Charm and for cancelling


@servers_only
class CharmCommands(Group, name="charm", description="Write a Charm down once, and the bot keeps its books."):
    @command
    async def set(
        self,
        interaction: Interaction,
        name: Annotated[CharmName, "Such as Brass Skin"],
        cost: Annotated[str | None, "Such as 3 motes, or 5 motes 1 Willpower"] = None,
        effect: Annotated[str | None, "What it does, such as +3 on Melee or +2 damage"] = None,
        lasts: Annotated[DurationName | None, "Such as turn, scene or 1 day; instant if left out"] = None,
        text: Annotated[str | None, "Anything else about it, for people to read"] = None,
        character: Whose = None,
        copy_from: Annotated[AnyCharacter | None, "A character to copy this Charm from"] = None,
    ) -> None:
        """Write a Charm down, or change one."""
        changes = CharmChanges(cost, effect, lasts, text)
        async with self.responder.answering(interaction, private=True) as reply:
            await self._write(reply, character, name, changes, copy_from)

    async def _write(
        self, reply: Reply, who: str | None, name: str, changes: CharmChanges, source: str | None = None
    ) -> None:
        def write(game: Game) -> CharmWritten:
            if source is None:
                return sheet_moves.set_charm(game, game.character(who), name, changes)
            return sheet_moves.copy_charm(
                game, game.character(who), name, game.find_character(source), changes
            )

        try:
            await self.responder.run_for(reply, write)
        except NearName as near:
            choices: dict[str, Choice] = {
                f"Change {other}": partial(self._write, who=who, name=other, changes=changes)
                for other in near.others[:MOST_NEAR_NAMES]
            }
            choices["A new Charm"] = partial(
                self._write, who=who, name=name, changes=changes._replace(is_new=True)
            )
            await self.services.questions.ask(reply, Card("Which Charm?", [plain(str(near))]), choices)

    @command
    async def use(
        self,
        interaction: Interaction,
        name: Annotated[CharmName, "Which Charm; the start of its name is enough"],
        times: Annotated[int, "How many times, for a cost such as 2 motes each"] = 1,
        on: Annotated[Bearer | None, "Who to put a lasting Charm on, if not you"] = None,
        character: Annotated[MyCharacter | None, "Who uses it, if not your current character"] = None,
        peripheral: Annotated[bool, "Pay from peripheral motes first"] = False,
        show: Annotated[bool, "GM only: show players the NPC's Charm and cost"] = False,
        cost: Annotated[str | None, "What it costs this time, if its cost varies"] = None,
    ) -> None:
        """Pay for a Charm and use it."""
        asked = Use(name, times, on, show, peripheral, cost or "")
        async with self.responder.answering(interaction) as reply:
            try:
                await self.responder.run_for(
                    reply, lambda game: charm_moves.use(game, game.character(character), asked)
                )
            except (CostUnknown, CostVaries) as unknown:
                charm = unknown.charm
                as_asked = asked == Use(name)  # the form has no room for the other options
                if isinstance(unknown, CostVaries) and not as_asked:
                    raise
                await self.responder.open_form(
                    reply,
                    origin(interaction),
                    lambda game: charms.ask_its_cost(game, game.character(character), charm, as_asked),
                )

    @command
    async def end(
        self,
        interaction: Interaction,
        name: Annotated[LastingName, "Which one"],
        character: Annotated[MyCharacter | None, "Whose it is or who it is on, if not you"] = None,
    ) -> None:
        """End a lasting Charm or, as GM, any effect."""
        await self.responder.run(interaction, does(ending.end_by_name, name, character))

    @command
    async def list_(
        self,
        interaction: Interaction,
        character: Annotated[AnyCharacter | None, "Whose, if not your current character's"] = None,
    ) -> None:
        """See a character's Charms, and what is on them now."""
        await self.responder.show(
            interaction, lambda game: charms.list_view(game, game.find_character(character).id)
        )
