"""/gm. Each move checks for itself that a GM is making it."""

import discord
from discord import Interaction, app_commands

from bot.cards.card import does
from bot.cogs.base import Group
from bot.cogs.options import AnyCharacter, Length, Side, TaskName
from bot.host import person, person_if_any
from rules import overrides, seating, undo
from rules.drama import staking
from rules.dramatic import moves as tasks
from rules.sheets.character import Reserve


@app_commands.guild_only()
class GmCommands(Group, name="gm", description="The GM's overrides. Each is public and logged."):
    @app_commands.command()
    async def undo(self, interaction: Interaction, entry: int | None = None) -> None:
        """Take back a move. Repeat it to walk further back.

        Args:
            entry: A number from /table log; the latest move here if left out
        """
        await self.host.play(interaction, does(undo.undo, entry))

    @app_commands.command()
    async def points(self, interaction: Interaction, player: discord.User, amount: int) -> None:
        """Give a player Action points, or take some away.

        Args:
            player: Whose points
            amount: How many to add; negative to take
        """
        await self.host.play(interaction, does(overrides.grant_points, person(player), amount))

    @app_commands.command()
    async def set(
        self,
        interaction: Interaction,
        character: AnyCharacter | None = None,
        traits: str | None = None,
        willpower: int | None = None,
        motes: int | None = None,
        player: discord.User | None = None,
        points: int | None = None,
        bank: int | None = None,
    ) -> None:
        """Set any trait or pool.

        Args:
            character: Whose sheet
            traits: New ratings, such as Melee 4, Willpower 7
            willpower: The Willpower that the character has left
            motes: The motes that the character has left
            player: Whose Action points, or whose current character
            points: The Action points that the player has
            bank: What the story bank holds
        """
        pools = {Reserve.WILLPOWER: willpower, Reserve.MOTES: motes}
        move = does(overrides.set_anything, character, traits, pools, person_if_any(player), points, bank)
        await self.host.play(interaction, move)

    @app_commands.command(name="pass")
    async def pass_(self, interaction: Interaction, player: discord.User | None = None) -> None:
        """Pass in a bid for somebody who is absent. In a vote, they abstain.

        Args:
            player: Who; whoever the bid is waiting for if left out
        """
        await self.host.play(interaction, does(staking.gm_pass, person_if_any(player)))

    @app_commands.command()
    async def resolve(self, interaction: Interaction, winner: Side) -> None:
        """Decide the bid here. Its stakes are spent.

        Args:
            winner: for or against; in a dispute, a position or its number
        """
        await self.host.play(interaction, does(staking.gm_resolve, winner))

    @app_commands.command()
    async def cancel(self, interaction: Interaction) -> None:
        """Call off the bid here, and refund every point."""
        await self.host.play(interaction, staking.gm_cancel)

    @app_commands.command()
    async def task(
        self,
        interaction: Interaction,
        task: TaskName | None = None,
        successes: int | None = None,
        rank: int | None = None,
        length: Length | None = None,
    ) -> None:
        """Correct a Dramatic action, even one that has just concluded.

        Args:
            task: Which task, if there are several
            successes: The total that it should have
            rank: Its Rank, 1 to 5
            length: How long each Interval is, such as day or week; or automatic
        """
        await self.host.play(interaction, does(tasks.correct, task, successes, rank, length))

    @app_commands.command()
    async def rest(self, interaction: Interaction, character: AnyCharacter | None = None) -> None:
        """Refill Willpower and motes.

        Args:
            character: Who rests; everyone if left out
        """
        await self.host.play(interaction, does(overrides.rest, character))

    @app_commands.command()
    async def chapter(self, interaction: Interaction) -> None:
        """Begin a new chapter, which refreshes Action points."""
        await self.host.play(interaction, overrides.new_chapter)

    @app_commands.command()
    async def add(self, interaction: Interaction, player: discord.User) -> None:
        """Make somebody a GM too. Members with Manage Server can use this to replace a GM who has gone.

        Args:
            player: The new GM
        """
        await self.host.play(interaction, does(seating.add_gm, person(player)))

    @app_commands.command()
    async def remove(self, interaction: Interaction, player: discord.User) -> None:
        """Make a GM a player again, or take a player's seat away.

        Args:
            player: Who
        """
        await self.host.play(interaction, does(seating.remove, person(player)))
