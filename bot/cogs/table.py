"""/table"""

from dataclasses import replace
from functools import partial
from typing import Annotated

import discord
from discord import Interaction, app_commands

from bot.cards.campaign import recap
from bot.cards.kit.card import Card, does
from bot.cards.kit.text import plain
from bot.cards.table import log, table
from bot.cogs.base import Group, command, servers_only
from bot.cogs.options import AnyCharacter, FightKindName, Place, RoundingName, RuleSetNames
from bot.delivery.permissions import require_bot_in_the_server, warning_for_a_new_table, warning_if_shut_out
from bot.delivery.places import origin, person_if_any
from bot.delivery.reply import Reply
from bot.services.assembly import Services
from rules.core.errors import Refusal
from rules.table import seat_moves, table_moves


async def open_table(
    services: Services, reply: Reply, rules: str | None = None, fights: str | None = None
) -> None:
    interaction = reply.interaction
    await require_bot_in_the_server(interaction)
    move = does(table_moves.open_table, str(interaction.guild_id), rules, fights)
    outcome = await services.runner.play_at_a_new_table(origin(interaction), move)
    outcome.cards += warning_for_a_new_table(interaction) + await warning_if_shut_out(interaction)
    await services.responder.publish(outcome, reply)


@servers_only
class TableCommands(Group, name="table", description="Open a table, sit at it, and see how the game stands."):
    @command
    async def open(
        self,
        interaction: Interaction,
        rules: Annotated[RuleSetNames | None, "Rules to play, such as Stunts, Fights; else all"] = None,
        fights: Annotated[FightKindName | None, "1e, 2e or 5dF (Fudge dice); 5dF if left out"] = None,
    ) -> None:
        """Start a game in this channel, with you as its GM."""
        async with self.responder.answering(interaction) as reply:
            await open_table(self.services, reply, rules, fights)

    @command
    async def join(self, interaction: Interaction) -> None:
        """Join this channel's game, or come back from being away."""
        await self.responder.run(interaction, seat_moves.join)

    @command
    async def leave(self, interaction: Interaction) -> None:
        """Leave the table. Your characters and points are kept."""
        await self.responder.run(interaction, seat_moves.leave)

    @command
    async def away(
        self,
        interaction: Interaction,
        player: Annotated[discord.User | None, "GM only: who is away, or back"] = None,
    ) -> None:
        """Step out of votes and turns for now, or back in."""
        await self.responder.run(interaction, does(seat_moves.away, person_if_any(player)))

    @command
    async def show(self, interaction: Interaction) -> None:
        """See who is here, and what is waiting on whom."""
        await self.responder.show(interaction, table.table_view)

    @command
    async def log(
        self,
        interaction: Interaction,
        words: Annotated[str | None, "Only entries with all of these"] = None,
        player: Annotated[discord.User | None, "Only entries by or about this person"] = None,
        character: Annotated[AnyCharacter | None, "Only entries that name this character"] = None,
    ) -> None:
        """Read or search everything that has happened."""
        search = does(log.search_the_log, words, person_if_any(player), character)
        await self.responder.show(interaction, search)

    @command
    async def recap(
        self, interaction: Interaction, chapter: Annotated[int | None, "An earlier chapter's number"] = None
    ) -> None:
        """Read the story so far, and what is still open."""
        await self.responder.show(interaction, lambda game: recap.recap_view(game, chapter or 0))

    @command
    async def settings(
        self,
        interaction: Interaction,
        action_points: Annotated[int | None, "Action points that players get each chapter"] = None,
        rounding: Annotated[RoundingName | None, "How stunt successes round: up, or nearest"] = None,
        story_bank: Annotated[bool | None, "Spent Action points go to a bank, and don't refresh"] = None,
        timer: Annotated[str | None, "Time for a turn, such as 10 min or 1d 12h; or off"] = None,
        agency: Annotated[int | None, "Agency that characters get each chapter"] = None,
        mortal_stunts: Annotated[int | None, "A stunt level's bonus on a mortal's check: 3 or 2"] = None,
        rules: Annotated[RuleSetNames | None, "Rules to play, such as Stunts, Fights; or all"] = None,
        gm_plays: Annotated[bool | None, "With the story bank: you bid as a player does"] = None,
        fights: Annotated[FightKindName | None, "1e, 2e or 5dF; changing it heals everyone"] = None,
    ) -> None:
        """See the table's settings or, as GM, change them."""
        changes = table_moves.NewSettings(
            action_points, rounding, story_bank, timer, agency, mortal_stunts, rules, gm_plays, fights
        )
        if changes == table_moves.NewSettings():
            await self.responder.show(interaction, table.settings_view)
            return
        async with self.responder.answering(interaction) as reply:
            await self._change_settings(reply, changes)

    async def _change_settings(self, reply: Reply, changes: table_moves.NewSettings) -> None:
        try:
            await self.responder.run_for(reply, does(table_moves.change_settings, changes))
        except table_moves.WouldHeal as would:
            lines = [f"Wounds don't carry over, so this heals {plain(would.names)}. Nothing has changed yet."]
            go_ahead = partial(self._change_settings, changes=changes._replace(may_heal=True))
            card = Card("Change the kind of fight?", lines)
            await self.services.questions.ask(reply, card, {"Change it, and heal everyone": go_ahead})

    @command
    async def link(
        self,
        interaction: Interaction,
        channel: Annotated[Place, "The other channel, forum or post"],
        unlink: Annotated[bool, "Undo a link instead"] = False,
    ) -> None:
        """As GM, play this table in another channel or forum too."""
        async with self.responder.answering(interaction) as reply:
            if not channel.permissions.view_channel:
                raise Refusal("You can link only a channel that you can see.")
            here = origin(interaction)
            there = replace(here, channel=channel.id, parent=None)
            ours = await self.services.runner.look(here, lambda game: game.table_id)
            theirs = await self.services.runner.look(there, lambda game: game.table_id)
            if isinstance(channel, app_commands.AppCommandThread) and ours and not unlink:
                thread = replace(there, parent=channel.parent_id)
                await self.services.runner.look(thread, table_moves.require_may_take_place)
            # The end that has no table is the one to add.
            move = does(table_moves.link, str(channel.id if ours else here.channel), unlink)
            outcome = await self.services.runner.play(replace(here, table_id=ours or theirs), move)
            await self.responder.publish(outcome, reply)

    @command
    async def export(self, interaction: Interaction) -> None:
        """As GM, download the whole game and its log."""
        async with self.responder.answering(interaction, private=True) as reply:
            await self.services.archive.hand_over(reply, origin(interaction))

    @command
    async def import_(
        self, interaction: Interaction, file: Annotated[discord.Attachment, "The file from /table export"]
    ) -> None:
        """Restore an exported game in this channel, with you as a GM."""
        async with self.responder.answering(interaction) as reply:
            await require_bot_in_the_server(interaction)
            await self.services.archive.bring_in(reply, file)

    @command
    async def close(self, interaction: Interaction) -> None:
        """As GM, end the game. You can restore it for 30 days."""
        async with self.responder.answering(interaction, private=True) as reply:
            await self.services.closing.ask_to_close(reply)

    @command
    async def restore(self, interaction: Interaction) -> None:
        """As its GM, bring back a game from the last 30 days."""
        async with self.responder.answering(interaction) as reply:
            await require_bot_in_the_server(interaction)
            await self.services.closing.offer_to_restore(reply)
