"""Takes an interaction through a move or a look, and answers it whatever happens. Every cog calls this."""

import logging
import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from typing import TypeVar

import discord

from bot.cards.kit.card import Card, Form, Move
from bot.cards.kit.text import plain
from bot.cards.table.table import NO_GM
from bot.delivery import files, render
from bot.delivery.errors import DISCORD_ERRORS, log_failure
from bot.delivery.permissions import NotInTheServer, invite_link, warning_for_a_bid, warning_if_shut_out
from bot.delivery.places import origin
from bot.delivery.publisher import Publisher
from bot.delivery.reply import Reply
from bot.runtime.outcome import Outcome
from bot.runtime.runner import Origin, Runner
from bot.store import doom
from bot.store.connection import StoreStopped
from rules.core import limits
from rules.core.errors import NoTable, OnlyTheGm, Refusal
from rules.table.game import Game

log = logging.getLogger(__name__)

T = TypeVar("T")

CLOSED_HERE = (
    "The table here is closed. Its GM can bring it back with /table restore,"
    " or start a new game with /table open."
)


@dataclass
class Responder:
    runner: Runner
    publisher: Publisher
    gm_has_gone: Callable[[Origin], Awaitable[bool]]

    @asynccontextmanager
    async def answering(
        self, interaction: discord.Interaction, *, private: bool = False
    ) -> AsyncIterator[Reply]:
        """Yields a reply, and answers any refusal or failure with it. This is the one place that does so."""
        reply = Reply(interaction, private=private)
        async with self.runner.work.busy():
            try:
                yield reply
            except Refusal as refusal:
                log.debug("Refused: %s", type(refusal).__name__)  # its text may quote what somebody typed
                reply.refused = True
                await self._apologise(reply, await self._explain(refusal, interaction))
            except sqlite3.Error as error:
                log_failure("use the database", error)
                await self._apologise(reply, f"Nothing was saved: the bot's database {_trouble(error)}")
            except DISCORD_ERRORS as error:
                log_failure("answer an interaction", error)
                await self._apologise(reply, "Discord didn't take that. Please try again.")
            except Exception:
                await self._apologise(
                    reply, "Something went wrong in the bot. `/table log` shows whether the move was made."
                )
                raise
            finally:
                await reply.finish()

    async def _explain(self, refusal: Refusal, interaction: discord.Interaction) -> str:
        why = plain(str(refusal))
        if isinstance(refusal, OnlyTheGm):
            with suppress(Refusal, sqlite3.Error):
                if await self.gm_has_gone(origin(interaction)):
                    return f"{why} {NO_GM}"
        if isinstance(refusal, NotInTheServer):
            return f"{why} {invite_link(interaction.application_id)}"
        if isinstance(refusal, NoTable):
            with suppress(sqlite3.Error):
                if await self.was_closed_here(interaction):
                    return CLOSED_HERE
        return why

    async def was_closed_here(self, interaction: discord.Interaction) -> bool:
        here = origin(interaction)
        server = interaction.guild_id or 0
        now = self.runner.clock()
        return await self.runner.store.read(
            lambda db: doom.closed_in(db, server, (here.channel, here.parent), now)
        )

    async def _apologise(self, reply: Reply, text: str) -> None:
        await reply.clear_the_choice()
        with suppress(*DISCORD_ERRORS):
            await reply.say(render.line(text), private=True)

    async def run(self, interaction: discord.Interaction, move: Move, *, private: bool = False) -> None:
        async with self.answering(interaction, private=private) as reply:
            await self.run_for(reply, move)

    async def run_for(self, reply: Reply, move: Move) -> None:
        """Plays a move for a command that had something to do first, inside `answering`."""
        await self.publish(await self.runner.play(origin(reply.interaction), move), reply)

    async def work_out(self, reply: Reply, job: Callable[[], T]) -> T:
        """Runs a slow job for whoever is being answered."""
        return await self.runner.work_out(origin(reply.interaction), job)

    async def read_sheet_upload(self, reply: Reply, file: discord.Attachment) -> str:
        """Returns the text of a sheet's file. Only somebody who is seated can have one fetched."""
        files.check_upload(file, files.SHEET_KINDS, limits.SHEET_BYTES)
        await self.runner.look(origin(reply.interaction), Game.require_seat)
        data = await file.read()
        return await self.work_out(reply, lambda: files.as_text(data, file.filename))

    async def open_form(self, reply: Reply, where: Origin, view: Callable[[Game], Card]) -> None:
        """Opens a view that is only a form."""
        table_id, card = await self.runner.look(where, lambda game: (game.table_id, view(game)))
        (form,) = card.controls
        assert isinstance(form, Form) and card.source
        await reply.ask(render.modal(form, table_id, card.source))

    async def publish(self, outcome: Outcome, reply: Reply) -> None:
        interaction = reply.interaction
        if any(drawing.card.reactions for drawing in outcome.new_drawings):
            outcome.cards += warning_for_a_bid(interaction)
        if any(drawing.card.call or drawing.card.calls for drawing in outcome.new_drawings):
            outcome.cards += await warning_if_shut_out(interaction)
        await self.publisher.publish(outcome, interaction.channel_id or 0, reply)

    async def show(
        self, interaction: discord.Interaction, view: Callable[[Game], Card], *, private: bool = True
    ) -> None:
        async with self.answering(interaction, private=private) as reply:
            await self.show_for(reply, view)

    async def show_for(self, reply: Reply, view: Callable[[Game], Card]) -> None:
        """Shows a card, and then posts any that this channel is owed."""
        here = origin(reply.interaction)
        table_id, card = await self.runner.look(here, lambda game: (game.table_id, view(game)))
        await self.publish(Outcome(table_id, [card]), reply)
        await self.publisher.retry_stuck(here.channel)

    async def show_slow(
        self,
        interaction: discord.Interaction,
        ask: Callable[[Game], Callable[[], Card]],
        *,
        private: bool = True,
    ) -> None:
        """Shows a card that takes some working out, in a thread of its own so that no other table waits."""
        async with self.answering(interaction, private=private) as reply:
            work_out = await self.runner.look(origin(interaction), ask)
            card = await self.work_out(reply, work_out)
            await self.publish(Outcome(cards=[card]), reply)


def _trouble(error: sqlite3.Error) -> str:
    """Ends a sentence that starts "the bot's database"."""
    if isinstance(error, StoreStopped):
        return "is lost or damaged, so the bot is stopping. Tell its host, who can restore a backup."
    code = getattr(error, "sqlite_errorname", "")
    if code.startswith("SQLITE_BUSY"):
        return "is busy. Try again, or tell its host."
    if code == "SQLITE_FULL":
        return "has no room left on its disk. Tell its host."
    return "can't be written just now. Try again, or tell its host."
