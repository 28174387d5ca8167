"""Declares the commands that make and keep characters."""

from dataclasses import replace
from functools import partial
from typing import Annotated

import discord
from discord import Interaction

from bot.cards.kit.card import Card, does
from bot.cards.kit.text import plain
from bot.cards.sheets import forms, sheets
from bot.cogs.base import Group, command, servers_only
from bot.cogs.options import (
    AnySheet,
    Dice,
    HarmName,
    MyCharacter,
    MyParty,
    MySheet,
    Party,
    PoolName,
    RangeName,
    TypeName,
    Whose,
    WoundName,
)
from bot.delivery import files, render
from bot.delivery.places import origin, person
from bot.delivery.questions import Choice
from bot.delivery.reply import Reply
from rules.campaign.upkeep import upkeep
from rules.characters.character import Character
from rules.core import limits
from rules.core.errors import Refusal
from rules.fights.fudge import wound_moves
from rules.sheets import additions, character_moves, pool_moves, sheet_moves
from rules.sheets.format.text import read_typed
from rules.sheets.reader.uploads import read_upload
from rules.sheets.reading import Reading
from rules.sheets.replacing import WouldLose
from rules.table.finding import find_party, played_party, say_names
from rules.table.game import Game

FILES_A_MESSAGE = 10  # Discord's limit


def _rehearse_deleting(game: Game, names: str) -> list[Character]:
    """Tries a deletion without saving it, so that nobody is asked to confirm what would then be refused."""
    characters = played_party(game, names)
    character_moves.delete(game, *(each.id for each in characters))
    upkeep(game)
    return characters


def _to_export(game: Game, names: str | None, npcs: bool) -> list[Character]:
    named = find_party(game, names) if names else []
    if not npcs:
        return named or [game.find_character()]
    game.require_gm()
    every_npc = [each for each in game.characters_seen_by(game.me) if each.npc]
    if not every_npc:
        raise Refusal("This table has no NPCs.")
    return every_npc + [each for each in named if not each.npc]


@servers_only
class SheetCommands(Group, name="sheet", description="Make and keep your characters."):
    @command
    async def create(
        self,
        interaction: Interaction,
        name: Annotated[str, "The character's name"],
        traits: Annotated[str | None, "Such as Dex 4, Melee 3; leave out to paste a sheet"] = None,
        type: Annotated[TypeName | None, "Such as Solar or ghost; a mortal if left out"] = None,
    ) -> None:
        """Make a character, from a few traits or a pasted sheet."""
        async with self.responder.answering(interaction) as reply:
            if traits is None:
                form = does(forms.filled_new_sheet, name, type)
                await self.responder.open_form(reply, origin(interaction), form)
                return
            await self.responder.run_for(
                reply, lambda game: sheet_moves.create(game, read_typed(traits).with_options(name, type))
            )

    @command
    async def set(
        self,
        interaction: Interaction,
        traits: Annotated[str | None, "Such as Melee 4 (Swords), Valor 3"] = None,
        type: Annotated[TypeName | None, "A new Exalt type"] = None,
        name: Annotated[str | None, "A new name"] = None,
        remove: Annotated[str | None, "What to take off, such as Melee, Sword or notes"] = None,
        minor: Annotated[bool | None, "A minor character, with skills in place of Prowess"] = None,
        character: Annotated[MyParty | None, "Whose sheet, if not yours; Guard means every Guard"] = None,
    ) -> None:
        """Add or change traits on a sheet."""

        def change(game: Game) -> sheet_moves.Written:
            reading = read_typed(traits, played_party(game, character)[0].traits)
            return sheet_moves.change(game, character, reading.with_options(name, type, minor), remove)

        await self.responder.run(interaction, change)

    @command
    async def edit(self, interaction: Interaction, character: MySheet = None) -> None:
        """Edit a sheet as text."""
        async with self.responder.answering(interaction, private=True) as reply:
            await self.responder.open_form(
                reply,
                origin(interaction),
                lambda game: forms.edit_view(game, game.character(character).id),
            )

    @command
    async def show(
        self,
        interaction: Interaction,
        character: AnySheet = None,
        share: Annotated[bool, "Show it to the whole channel"] = False,
    ) -> None:
        """Look at a sheet."""
        await self.responder.show(
            interaction,
            lambda game: sheets.sheet_card(game, game.find_character(character), share),
            private=not share,
        )

    @command
    async def use(
        self, interaction: Interaction, character: Annotated[MyCharacter, "Who to play now"]
    ) -> None:
        """Choose which of your characters is your current one."""
        await self.responder.run(interaction, does(character_moves.use, character))

    @command
    async def list_(self, interaction: Interaction) -> None:
        """List the table's characters."""
        await self.responder.show(interaction, sheets.sheets_view)

    @command
    async def spend(
        self,
        interaction: Interaction,
        pool: Annotated[PoolName, "What to spend"],
        amount: Annotated[int, "How much; 1 if left out"] = 1,
        reason: Annotated[str | None, "What it is for, for the log"] = None,
        character: Annotated[MyCharacter | None, "Who spends it, if not your current character"] = None,
    ) -> None:
        """Spend motes, Willpower, XP or the like."""
        await self.responder.run(interaction, does(pool_moves.spend, character, pool, amount, reason))

    @command
    async def regain(
        self,
        interaction: Interaction,
        pool: Annotated[PoolName, "What to regain"],
        amount: Annotated[int, "How much; 1 if left out"] = 1,
        reason: Annotated[str | None, "Why, for the log"] = None,
        character: Annotated[MyCharacter | None, "Who regains it, if not your current character"] = None,
    ) -> None:
        """Regain motes, Willpower or the like."""
        await self.responder.run(interaction, does(pool_moves.regain, character, pool, amount, reason))

    @command
    async def aspect(
        self,
        interaction: Interaction,
        text: Annotated[str, "The Aspect, such as Never misses twice"],
        exalted: Annotated[bool, "It fits your Exalted nature, so it can add more"] = False,
        character: Whose = None,
    ) -> None:
        """Add an Aspect: a phrase that can help your checks."""
        move = does(sheet_moves.equip, character, lambda sheet: additions.with_aspect(sheet, text, exalted))
        await self.responder.run(interaction, move)

    @command
    async def weapon(
        self,
        interaction: Interaction,
        name: Annotated[str, "Such as Daiklave"],
        accuracy: Annotated[int, "Added to attacks and parries"] = 0,
        damage: Annotated[int, "Added to the damage of a hit"] = 0,
        type: Annotated[HarmName | None, "bashing, lethal or aggravated; lethal if left out"] = None,
        range: Annotated[RangeName | None, "close, short, medium or long; close if left out"] = None,
        skill: Annotated[str | None, "Such as Melee or Archery; by its range if left out"] = None,
        dexterity: Annotated[bool, "Attack with Dexterity instead of Strength"] = False,
        specialty: Annotated[str | None, "A specialty that always counts with it"] = None,
        character: Whose = None,
    ) -> None:
        """Add a weapon, or change one."""

        def arm(sheet: Character) -> Character:
            weapon = additions.make_weapon(name, accuracy, damage, type, range, skill, dexterity, specialty)
            additions.require_its_specialty(sheet, weapon)
            return additions.with_weapon(sheet, additions.with_figures_kept(sheet, weapon))

        await self.responder.run(interaction, does(sheet_moves.equip, character, arm))

    @command
    async def macro(
        self,
        interaction: Interaction,
        name: Annotated[str, "Such as shoot"],
        pool: Annotated[Dice, "What to roll, such as dex+archery+2"],
        character: Whose = None,
    ) -> None:
        """Save a roll under a name, to use again."""
        await self.responder.run(interaction, does(sheet_moves.set_macro, character, name, pool))

    @command
    async def wound(
        self,
        interaction: Interaction,
        wound: Annotated[WoundName, "Which wound"],
        name: Annotated[str | None, "Its name; leave it out to heal this one first"] = None,
        character: Whose = None,
    ) -> None:
        """Name one of your wounds, or choose which heals first."""
        await self.responder.run(interaction, does(wound_moves.tend, character, wound, name))

    @command
    async def give(
        self,
        interaction: Interaction,
        player: Annotated[discord.User, "Who gets the character"],
        character: Annotated[MyCharacter | None, "Which one, if not your current character"] = None,
    ) -> None:
        """Hand a character to somebody else at the table."""
        await self.responder.run(interaction, does(character_moves.give, character, person(player)))

    @command
    async def import_(
        self,
        interaction: Interaction,
        file: Annotated[discord.Attachment, "Text, Markdown, HTML, CSV, JSON or Anathema .ecg"],
        name: Annotated[str | None, "A name to use instead of the file's"] = None,
        type: Annotated[TypeName | None, "The Exalt type, in place of the one in the file"] = None,
        replace: Annotated[bool, "Overwrite your sheet of the same name"] = False,
        npc: Annotated[bool | None, "GM only: make it an NPC; True if left out"] = None,
        count: Annotated[int, "GM only: how many NPCs to make from it"] = 1,
    ) -> None:
        """Make a character, or several, from a file."""
        async with self.responder.answering(interaction, private=True) as reply:
            text = await self.responder.read_sheet_upload(reply, file)
            readings = await self.responder.work_out(reply, partial(read_upload, text, file.filename))
            if name and len(readings) > 1:
                raise Refusal(
                    f"That file holds {len(readings)} characters, so it doesn't go with the name option."
                )
            options = sheet_moves.ImportOptions(replace, npc, count)
            await self._import(reply, [each.with_options(name, type) for each in readings], options)

    async def _import(
        self, reply: Reply, readings: list[Reading], options: sheet_moves.ImportOptions
    ) -> None:
        try:
            await self.responder.run_for(reply, does(sheet_moves.import_sheets, readings, options))
        except WouldLose as would:
            lines = [
                "Nothing has changed yet. The file lacks these:",
                *(f"- {plain(each)}" for each in would.losses),
            ]
            again = partial(self._import, readings=readings)
            choices: dict[str, Choice] = {
                "Replace, and keep them": partial(again, options=replace(options, keep=True)),
                "Replace, and drop them": partial(again, options=replace(options, keep=False)),
            }
            await self.services.questions.ask(reply, Card(f"Replace {plain(would.name)}?", lines), choices)

    @command
    async def export(
        self,
        interaction: Interaction,
        character: Annotated[Party | None, "Whose, if not yours; commas between several"] = None,
        npcs: Annotated[bool, "GM only: all of the NPCs"] = False,
    ) -> None:
        """Download sheets, to keep or to use at another table."""
        async with self.responder.answering(interaction, private=True) as reply:
            file = await self.services.runner.look(
                origin(interaction), lambda game: files.sheet_file(game, *_to_export(game, character, npcs))
            )
            await reply.say(render.line("`/sheet import` reads this back.") | {"files": [file]}, private=True)

    @command
    async def delete(
        self, interaction: Interaction, character: Annotated[Party, "Who to delete, such as Mel, Guard"]
    ) -> None:
        """Delete a character. You are asked first, and sent its sheet."""
        async with self.responder.answering(interaction, private=True) as reply:
            found = await self.services.runner.look(origin(interaction), does(_rehearse_deleting, character))
            lines = [
                "You are sent the sheet first, which `/sheet import` reads back.",
                f"The GM can also undo this, for the table's next {limits.UNDO} moves.",
            ]
            card = Card(f"Delete {plain(say_names(found))}?", lines)
            delete = partial(self._delete, ids=[each.id for each in found])
            await self.services.questions.ask(reply, card, {"Delete": delete})

    async def _delete(self, reply: Reply, ids: list[str]) -> None:
        def export(game: Game) -> list[discord.File]:
            return [files.sheet_file(game, game.require_control(game.get(Character, id))) for id in ids]

        exports = await self.services.runner.look(origin(reply.interaction), export)
        keep = render.line("Download this now, if you may want it: a private message doesn't last.")
        for start in range(0, len(exports), FILES_A_MESSAGE):
            await reply.say(keep | {"files": exports[start : start + FILES_A_MESSAGE]}, private=True)
        await self.responder.run_for(reply, does(character_moves.delete, *ids))
