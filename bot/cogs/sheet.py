"""/sheet"""

import discord
from discord import Interaction, app_commands

from bot import render
from bot.cards import sheets
from bot.cards.card import Source, does
from bot.cogs.base import Group
from bot.cogs.options import AnyCharacter, MyCharacter, ReserveName, TypeName
from bot.host import origin, person
from rules.sheets import moves


@app_commands.guild_only()
class SheetCommands(Group, name="sheet", description="Make and keep your characters."):
    @app_commands.command()
    async def create(
        self, interaction: Interaction, name: str, traits: str | None = None, type: TypeName | None = None
    ) -> None:
        """Make a character. Leave out the traits, and you get a form to paste a whole sheet into.

        Args:
            name: The character's name
            traits: Such as Dexterity 4, Melee 3 (Swords), Essence 2
            type: Solar, Lunar, Sidereal, Abyssal or Dragon-Blooded; a mortal if left out
        """
        if traits is not None:
            await self.host.play(interaction, does(moves.create, name, traits, type))
            return
        async with self.host.answering(interaction, private=True) as reply:
            # Refuse now what would be refused later, before anyone fills in a long form.
            table_id, form = await self.host.moves.look(
                origin(interaction), lambda game: (game.table_id, sheets.form_for(game, name, type))
            )
            await reply.ask(render.modal(form, table_id, Source("new-sheet")))

    @app_commands.command()
    async def set(
        self,
        interaction: Interaction,
        traits: str | None = None,
        type: TypeName | None = None,
        name: str | None = None,
        remove: str | None = None,
        character: MyCharacter | None = None,
    ) -> None:
        """Add or change traits on a sheet.

        Args:
            traits: Such as Melee 4 (Swords), Valor 3
            type: A new Exalt type
            name: A new name
            remove: Traits, specialties or macros to take off the sheet, with commas between
            character: Whose sheet, if not your current character's
        """
        await self.host.play(interaction, does(moves.change, character, traits, type, name, remove))

    @app_commands.command()
    async def show(
        self, interaction: Interaction, character: AnyCharacter | None = None, share: bool = False
    ) -> None:
        """Look at a sheet.

        Args:
            character: Whose sheet, if not your current character's
            share: Show it to the whole channel
        """
        await self.host.show(
            interaction, lambda game: sheets.show_sheet(game, character, share), private=not share
        )

    @app_commands.command()
    async def use(self, interaction: Interaction, character: MyCharacter) -> None:
        """Choose which of your characters is your current one.

        Args:
            character: Who to play now
        """
        await self.host.play(interaction, does(moves.use, character))

    @app_commands.command(name="list")
    async def list_(self, interaction: Interaction) -> None:
        """List the table's characters."""
        await self.host.show(interaction, sheets.sheets_view)

    @app_commands.command()
    async def spend(
        self,
        interaction: Interaction,
        pool: ReserveName,
        amount: int = 1,
        character: MyCharacter | None = None,
    ) -> None:
        """Spend from one of a character's pools.

        Args:
            pool: What to spend
            amount: How much; 1 if left out
            character: Who spends it, if not your current character
        """
        await self.host.play(interaction, does(moves.spend, character, pool, amount))

    @app_commands.command()
    async def regain(
        self,
        interaction: Interaction,
        pool: ReserveName,
        amount: int = 1,
        character: MyCharacter | None = None,
    ) -> None:
        """Record what a character regains, up to their maximum.

        Args:
            pool: What to regain
            amount: How much; 1 if left out
            character: Who regains it, if not your current character
        """
        await self.host.play(interaction, does(moves.regain, character, pool, amount))

    @app_commands.command()
    async def give(
        self, interaction: Interaction, player: discord.User, character: MyCharacter | None = None
    ) -> None:
        """Hand a character to somebody else at the table.

        Args:
            player: Who gets the character
            character: Which one, if not your current character
        """
        await self.host.play(interaction, does(moves.give, character, person(player)))

    @app_commands.command()
    async def delete(self, interaction: Interaction, character: MyCharacter) -> None:
        """Delete a character. The GM can undo this.

        Args:
            character: Which one
        """
        await self.host.play(interaction, does(moves.delete, character))
