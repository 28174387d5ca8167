"""/gm. Each move checks for itself that a GM is making it."""

import discord
from discord import Interaction, app_commands

from bot.cards.kit.card import does
from bot.cards.sheets.sheets import party_view
from bot.cogs.base import Group, servers_only
from bot.cogs.options import (
    AnyCharacter,
    AnyTask,
    AspectName,
    DurationName,
    HarmName,
    InPlayName,
    Length,
    NpcName,
    Party,
    SeverityName,
    Side,
    TypeName,
    WoundName,
)
from bot.delivery.places import person, person_if_any
from rules.calls import call_moves
from rules.campaign import gm_pool_moves, gm_turn_moves, scene_moves, time_moves, undo_moves
from rules.characters.reserves import Reserve
from rules.charms import using
from rules.core.records import Played
from rules.fights import kinds
from rules.scenes import compel
from rules.sheets import npc_moves, pool_moves
from rules.sheets.format.text import read_typed
from rules.table import seat_moves
from rules.table.game import Game
from rules.tasks import gm_task_moves


@servers_only
class GmCommands(Group, name="gm", description="The GM's tools. Each override is public and logged."):
    @app_commands.command()
    async def undo(self, interaction: Interaction, entry: int | None = None) -> None:
        """Take back a move. Repeat it to walk further back.

        Args:
            entry: A number from /table log; the latest if left out
        """
        await self.responder.run(interaction, does(undo_moves.undo, entry))

    @app_commands.command()
    async def call(
        self,
        interaction: Interaction,
        pool: str,
        difficulty: int | None = None,
        characters: Party | None = None,
        secret: bool = False,
    ) -> None:
        """Ask the players for a roll.

        Args:
            pool: Such as per+awareness; add +5dF for a check
            difficulty: The successes, or the total, needed
            characters: Who rolls, such as Mel, Zare; everyone if left out
            secret: Only you and each roller see their result
        """
        async with self.responder.answering(interaction) as reply:
            among = await self.services.company.in_the_scene(interaction, None)
            await self.responder.run_for(
                reply, does(call_moves.call, pool, difficulty, characters, secret, among)
            )

    @app_commands.command()
    async def party(self, interaction: Interaction) -> None:
        """See how every player's character stands."""
        await self.responder.show(interaction, party_view)

    @app_commands.command()
    async def points(self, interaction: Interaction, player: discord.User, amount: int) -> None:
        """Give a player Action points, or take some away.

        Args:
            player: Whose points
            amount: How many to add; negative to take
        """
        await self.responder.run(interaction, does(gm_pool_moves.grant_points, person(player), amount))

    @app_commands.command()
    async def set(
        self,
        interaction: Interaction,
        character: AnyCharacter | None = None,
        traits: str | None = None,
        willpower: int | None = None,
        motes: int | None = None,
        agency: int | None = None,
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
            agency: The Agency that the character has
            player: Whose Action points, or whose current character
            points: The Action points that the player has
            bank: What the story bank holds
        """
        pools = {Reserve.WILLPOWER: willpower, Reserve.MOTES: motes, Reserve.AGENCY: agency}
        named = person_if_any(player)

        def set_them(game: Game) -> Played:
            reading = None
            if traits:
                reading = read_typed(traits, gm_pool_moves.character_meant(game, character, named).traits)
            return gm_pool_moves.set_anything(game, character, reading, pools, named, points, bank)

        await self.responder.run(interaction, set_them)

    @app_commands.command(name="pass")
    async def pass_(
        self, interaction: Interaction, player: discord.User | None = None, which: InPlayName | None = None
    ) -> None:
        """Pass or abstain for somebody who is absent.

        Args:
            player: Who; whoever is waited for if left out
            which: Which bid, fight or contest, if several wait
        """
        await self.responder.run(interaction, does(gm_turn_moves.pass_for, person_if_any(player), which))

    @app_commands.command()
    async def resolve(self, interaction: Interaction, winner: Side | None = None) -> None:
        """Pick the bid's winner, or settle the open attack.

        Args:
            winner: for, against, or a dispute's position
        """
        await self.responder.run(interaction, does(gm_turn_moves.resolve, winner))

    @app_commands.command()
    async def cancel(self, interaction: Interaction, which: InPlayName | None = None) -> None:
        """Call off a bid or a contest, and refund its points.

        Args:
            which: The bid or a contest, if there are several
        """
        await self.responder.run(interaction, does(gm_turn_moves.cancel, which))

    @app_commands.command()
    async def task(
        self,
        interaction: Interaction,
        task: AnyTask | None = None,
        successes: int | None = None,
        rank: int | None = None,
        length: Length | None = None,
        deadline: str | None = None,
    ) -> None:
        """Correct a long task, even one that has just finished.

        Args:
            task: Which task, if there are several
            successes: The total that it should have
            rank: Its Rank, 1 to 5
            length: How long a step takes, such as day; or automatic
            deadline: The time allowed, such as 3 days; or none
        """
        await self.responder.run(
            interaction, does(gm_task_moves.correct, task, successes, rank, length, deadline)
        )

    @app_commands.command()
    async def rest(self, interaction: Interaction, character: Party | None = None) -> None:
        """Refill Willpower and motes.

        Args:
            character: Who rests, such as Mel, Zare; everyone if left out
        """
        await self.responder.run(interaction, does(gm_pool_moves.rest, character))

    @app_commands.command()
    async def npc(
        self,
        interaction: Interaction,
        name: NpcName,
        traits: str | None = None,
        count: int = 1,
        like: Party | None = None,
        type: TypeName | None = None,
        major: bool | None = None,
    ) -> None:
        """Make NPCs. Only GMs see their sheets.

        Args:
            name: Such as Guard; give no traits to make more of one
            traits: Such as Str 3, Dex 2, Sta 2, Wits 2, Melee 2
            count: How many
            like: A character to copy; any traits change the copy
            type: An Exalt type; a mortal if left out
            major: Major, for Prowess; by default only Exalts are
        """
        minor = None if major is None else not major

        def make(game: Game) -> Played:
            return npc_moves.make(game, name, like, read_typed(traits).with_options(name, type, minor), count)

        await self.responder.run(interaction, make, private=True)

    @app_commands.command()
    async def wound(
        self,
        interaction: Interaction,
        character: Party,
        severity: SeverityName | None = None,
        damage: int | None = None,
        type: HarmName | None = None,
        name: str | None = None,
    ) -> None:
        """Hurt a character.

        Args:
            character: Who is hurt; Guard means every Guard
            severity: A Health box, or a wound such as Serious
            damage: Or damage after soak; in 1e or 2e, health levels
            type: The kind of that damage; lethal if left out
            name: What the wound is
        """
        await self.responder.run(interaction, does(kinds.wound, character, severity, damage, type, name))

    @app_commands.command()
    async def heal(self, interaction: Interaction, character: Party, wound: WoundName | None = None) -> None:
        """Heal a character at once.

        Args:
            character: Who is healed; Guard means every Guard
            wound: A wound, Health or 2 lethal; all if left out
        """
        await self.responder.run(interaction, does(kinds.heal, character, wound))

    @app_commands.command()
    async def effect(
        self,
        interaction: Interaction,
        characters: Party,
        name: str,
        effect: str | None = None,
        lasts: DurationName | None = None,
    ) -> None:
        """Put an effect on somebody. /charm end takes it off.

        Args:
            characters: Who gets it, such as Mel, Guard
            name: Such as Poisoned; in a fight, everyone sees it
            effect: Such as -2, -1 defence or +2 Strength
            lasts: Such as 3 turns or 1 day; the scene if left out
        """
        await self.responder.run(interaction, does(using.put_on_as_gm, characters, name, effect, lasts))

    @app_commands.command()
    async def compel(
        self,
        interaction: Interaction,
        character: AnyCharacter,
        aspect: AspectName,
        complication: str | None = None,
    ) -> None:
        """Offer a player 1 Agency to let an Aspect cause trouble.

        Args:
            character: Who is compelled
            aspect: One of theirs, or a temporary one here
            complication: What it makes happen
        """
        await self.responder.run(interaction, does(compel.compel, character, aspect, complication))

    @app_commands.command()
    async def xp(
        self,
        interaction: Interaction,
        amount: int,
        reason: str | None = None,
        characters: Party | None = None,
    ) -> None:
        """Award XP to the whole party.

        Args:
            amount: How much each gets
            reason: What it is for, for the log
            characters: Who gets it; the whole party if left out
        """
        await self.responder.run(interaction, does(pool_moves.award_xp, amount, reason, characters))

    @app_commands.command()
    async def scene(self, interaction: Interaction, characters: Party | None = None) -> None:
        """End the scene, and whatever lasted for it.

        Args:
            characters: Whose scene; those who played here if left out
        """
        await self.responder.run(interaction, does(scene_moves.end_scene, characters))

    @app_commands.command()
    async def time(
        self, interaction: Interaction, duration: str, sleep: bool = False, characters: Party | None = None
    ) -> None:
        """Let time pass: motes return and wounds heal.

        Args:
            duration: Such as 8h, 3 days or 1w 2d
            sleep: They sleep, which also ends the scene
            characters: For whom, such as Mel, Zare; everyone if left out
        """
        await self.responder.run(interaction, does(time_moves.pass_time, duration, sleep, characters))

    @app_commands.command()
    async def chapter(self, interaction: Interaction) -> None:
        """Begin a chapter: refresh Action points, Agency and Virtues."""
        await self.responder.run(interaction, time_moves.new_chapter)

    @app_commands.command()
    async def add(self, interaction: Interaction, player: discord.User) -> None:
        """Make somebody a GM too, or replace a GM who has gone.

        Args:
            player: The new GM
        """
        await self.responder.run(interaction, does(seat_moves.add_gm, person(player)))

    @app_commands.command()
    async def remove(self, interaction: Interaction, player: discord.User) -> None:
        """Make a GM a player again, or take a player's seat away.

        Args:
            player: Who
        """
        await self.responder.run(interaction, does(seat_moves.remove, person(player)))
