"""/gm. Each move checks for itself that a GM is making it."""

from typing import Annotated

import discord
from discord import Interaction

from bot.cards.kit.card import does
from bot.cards.sheets.sheets import party_view
from bot.cogs.base import Group, command, servers_only
from bot.cogs.options import (
    AnyCharacter,
    AnyTask,
    AspectName,
    Difficulty,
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
    @command
    async def undo(
        self,
        interaction: Interaction,
        entry: Annotated[int | None, "A number from /table log; the latest if left out"] = None,
    ) -> None:
        """Take back a move. Repeat it to walk further back."""
        await self.responder.run(interaction, does(undo_moves.undo, entry))

    @command
    async def call(
        self,
        interaction: Interaction,
        pool: Annotated[str, "Such as per+awareness; add +5dF for a check"],
        difficulty: Difficulty = None,
        characters: Annotated[Party | None, "Who rolls, such as Mel, Zare; everyone if left out"] = None,
        secret: Annotated[bool, "Only you and each roller see their result"] = False,
    ) -> None:
        """Ask the players for a roll."""
        async with self.responder.answering(interaction) as reply:
            among = await self.services.company.in_the_scene(interaction, None)
            move = does(call_moves.call, pool, difficulty, characters, secret, among)
            await self.responder.run_for(reply, move)

    @command
    async def party(self, interaction: Interaction) -> None:
        """See how every player's character stands."""
        await self.responder.show(interaction, party_view)

    @command
    async def points(
        self,
        interaction: Interaction,
        player: Annotated[discord.User, "Whose points"],
        amount: Annotated[int, "How many to add; negative to take"],
    ) -> None:
        """Give a player Action points, or take some away."""
        await self.responder.run(interaction, does(gm_pool_moves.grant_points, person(player), amount))

    @command
    async def set(
        self,
        interaction: Interaction,
        character: Annotated[AnyCharacter | None, "Whose sheet"] = None,
        traits: Annotated[str | None, "New ratings, such as Melee 4, Willpower 7"] = None,
        willpower: Annotated[int | None, "The Willpower that the character has left"] = None,
        motes: Annotated[int | None, "The motes that the character has left"] = None,
        agency: Annotated[int | None, "The Agency that the character has"] = None,
        player: Annotated[discord.User | None, "Whose Action points, or whose current character"] = None,
        points: Annotated[int | None, "The Action points that the player has"] = None,
        bank: Annotated[int | None, "What the story bank holds"] = None,
    ) -> None:
        """Set any trait or pool."""
        pools = {Reserve.WILLPOWER: willpower, Reserve.MOTES: motes, Reserve.AGENCY: agency}
        named = person_if_any(player)

        def set_them(game: Game) -> Played:
            reading = None
            if traits:
                reading = read_typed(traits, gm_pool_moves.character_meant(game, character, named).traits)
            return gm_pool_moves.set_anything(game, character, reading, pools, named, points, bank)

        await self.responder.run(interaction, set_them)

    @command
    async def pass_(
        self,
        interaction: Interaction,
        player: Annotated[discord.User | None, "Who; whoever is waited for if left out"] = None,
        which: Annotated[InPlayName | None, "Which bid, fight or contest, if several wait"] = None,
    ) -> None:
        """Pass or abstain for somebody who is absent."""
        await self.responder.run(interaction, does(gm_turn_moves.pass_for, person_if_any(player), which))

    @command
    async def resolve(
        self,
        interaction: Interaction,
        winner: Annotated[Side | None, "for, against, or a dispute's position"] = None,
    ) -> None:
        """Pick the bid's winner, or settle the open attack."""
        await self.responder.run(interaction, does(gm_turn_moves.resolve, winner))

    @command
    async def cancel(
        self,
        interaction: Interaction,
        which: Annotated[InPlayName | None, "The bid or a contest, if there are several"] = None,
    ) -> None:
        """Call off a bid or a contest, and refund its points."""
        await self.responder.run(interaction, does(gm_turn_moves.cancel, which))

    @command
    async def task(
        self,
        interaction: Interaction,
        task: AnyTask = None,
        successes: Annotated[int | None, "The total that it should have"] = None,
        rank: Annotated[int | None, "Its Rank, 1 to 5"] = None,
        length: Annotated[Length | None, "How long a step takes, such as day; or automatic"] = None,
        deadline: Annotated[str | None, "The time allowed, such as 3 days; or none"] = None,
    ) -> None:
        """Correct a long task, even one that has just finished."""
        move = does(gm_task_moves.correct, task, successes, rank, length, deadline)
        await self.responder.run(interaction, move)

    @command
    async def rest(
        self,
        interaction: Interaction,
        character: Annotated[Party | None, "Who rests, such as Mel, Zare; everyone if left out"] = None,
    ) -> None:
        """Refill Willpower and motes."""
        await self.responder.run(interaction, does(gm_pool_moves.rest, character))

    @command
    async def npc(
        self,
        interaction: Interaction,
        name: Annotated[NpcName, "Such as Guard; give no traits to make more of one"],
        traits: Annotated[str | None, "Such as Str 3, Dex 2, Sta 2, Wits 2, Melee 2"] = None,
        count: Annotated[int, "How many"] = 1,
        like: Annotated[Party | None, "A character to copy; any traits change the copy"] = None,
        type: Annotated[TypeName | None, "An Exalt type; a mortal if left out"] = None,
        major: Annotated[bool | None, "Major, for Prowess; by default only Exalts are"] = None,
    ) -> None:
        """Make NPCs. Only GMs see their sheets."""
        minor = None if major is None else not major

        def make(game: Game) -> Played:
            return npc_moves.make(game, name, like, read_typed(traits).with_options(name, type, minor), count)

        await self.responder.run(interaction, make, private=True)

    @command
    async def wound(
        self,
        interaction: Interaction,
        character: Annotated[Party, "Who is hurt; Guard means every Guard"],
        severity: Annotated[SeverityName | None, "A Health box, or a wound such as Serious"] = None,
        damage: Annotated[int | None, "Or damage after soak; in 1e or 2e, health levels"] = None,
        type: Annotated[HarmName | None, "The kind of that damage; lethal if left out"] = None,
        name: Annotated[str | None, "What the wound is"] = None,
    ) -> None:
        """Hurt a character."""
        await self.responder.run(interaction, does(kinds.wound, character, severity, damage, type, name))

    @command
    async def heal(
        self,
        interaction: Interaction,
        character: Annotated[Party, "Who is healed; Guard means every Guard"],
        wound: Annotated[WoundName | None, "A wound, Health or 2 lethal; all if left out"] = None,
    ) -> None:
        """Heal a character at once."""
        await self.responder.run(interaction, does(kinds.heal, character, wound))

    @command
    async def effect(
        self,
        interaction: Interaction,
        characters: Annotated[Party, "Who gets it, such as Mel, Guard"],
        name: Annotated[str, "Such as Poisoned; in a fight, everyone sees it"],
        effect: Annotated[str | None, "Such as -2, -1 defence or +2 Strength"] = None,
        lasts: Annotated[DurationName | None, "Such as 3 turns or 1 day; the scene if left out"] = None,
    ) -> None:
        """Put an effect on somebody. /charm end takes it off."""
        await self.responder.run(interaction, does(using.put_on_as_gm, characters, name, effect, lasts))

    @command
    async def compel(
        self,
        interaction: Interaction,
        character: Annotated[AnyCharacter, "Who is compelled"],
        aspect: Annotated[AspectName, "One of theirs, or a temporary one here"],
        complication: Annotated[str | None, "What it makes happen"] = None,
    ) -> None:
        """Offer a player 1 Agency to let an Aspect cause trouble."""
        await self.responder.run(interaction, does(compel.compel, character, aspect, complication))

    @command
    async def xp(
        self,
        interaction: Interaction,
        amount: Annotated[int, "How much each gets"],
        reason: Annotated[str | None, "What it is for, for the log"] = None,
        characters: Annotated[Party | None, "Who gets it; the whole party if left out"] = None,
    ) -> None:
        """Award XP to the whole party."""
        await self.responder.run(interaction, does(pool_moves.award_xp, amount, reason, characters))

    @command
    async def scene(
        self,
        interaction: Interaction,
        characters: Annotated[Party | None, "Whose scene; those who played here if left out"] = None,
    ) -> None:
        """End the scene, and whatever lasted for it."""
        await self.responder.run(interaction, does(scene_moves.end_scene, characters))

    @command
    async def time(
        self,
        interaction: Interaction,
        duration: Annotated[str, "Such as 8h, 3 days or 1w 2d"],
        sleep: Annotated[bool, "They sleep, which also ends the scene"] = False,
        characters: Annotated[Party | None, "For whom, such as Mel, Zare; everyone if left out"] = None,
    ) -> None:
        """Let time pass: motes return and wounds heal."""
        await self.responder.run(interaction, does(time_moves.pass_time, duration, sleep, characters))

    @command
    async def chapter(self, interaction: Interaction) -> None:
        """Begin a chapter: refresh Action points, Agency and Virtues."""
        await self.responder.run(interaction, time_moves.new_chapter)

    @command
    async def add(self, interaction: Interaction, player: Annotated[discord.User, "The new GM"]) -> None:
        """Make somebody a GM too, or replace a GM who has gone."""
        await self.responder.run(interaction, does(seat_moves.add_gm, person(player)))

    @command
    async def remove(self, interaction: Interaction, player: Annotated[discord.User, "Who"]) -> None:
        """Make a GM a player again, or take a player's seat away."""
        await self.responder.run(interaction, does(seat_moves.remove, person(player)))
