"""Answering one interaction: in time, however slow the move, and never in public by accident."""

import asyncio
from contextlib import suppress
from contextvars import Context, copy_context
from typing import Any

import discord

from bot.delivery import render
from bot.delivery.errors import DISCORD_ERRORS
from bot.delivery.render import Message

PATIENCE = 2.0  # seconds, of the 3 that Discord allows


class Reply:
    def __init__(self, interaction: discord.Interaction, *, private: bool = False) -> None:
        """Starts the timer for deferring. `private` is how the answer is expected to go, should it be deferred."""
        self.interaction = interaction
        self.answered = False
        self.refused = False
        self.pressed_is_gone = False
        self.pressed_is_spare = False  # the next public message is to take its place
        self._private = private
        self._placeholder = False
        self._saying = asyncio.Lock()  # only one answer can be the first
        self._deferring: asyncio.Task[None] | None = None
        # Set from an empty context, it keeps real time even at the practice table, whose clock stands
        # still while the bot is busy.
        later = asyncio.get_running_loop().call_later
        self._timer = Context().run(later, PATIENCE, copy_context().run, self._start_deferring)

    @property
    def pressed(self) -> discord.Message | None:
        """The message whose control was used."""
        return self.interaction.message

    @property
    def pressed_is_last(self) -> bool:
        """Whether nothing has been posted in the channel since the pressed message."""
        last = getattr(self.interaction.channel, "last_message_id", None) or 0
        return self.pressed is not None and last <= self.pressed.id

    def _start_deferring(self) -> None:
        self._deferring = asyncio.create_task(self._defer())

    async def _defer(self) -> None:
        with suppress(*DISCORD_ERRORS):
            if self.pressed:
                await self.interaction.response.defer()
            else:
                await self.interaction.response.defer(ephemeral=self._private, thinking=True)
                self._placeholder = True

    async def _is_first(self) -> bool:
        self._timer.cancel()
        if self._deferring:
            await self._deferring
        return not self.interaction.response.is_done()

    async def say(self, content: Message, *, private: bool = False) -> int:
        """Sends a message, and returns its id."""
        async with self._saying:
            return await self._say(render.for_sending(content), private)

    async def _say(self, content: Message, private: bool) -> int:
        interaction = self.interaction
        if "files" in content and await self._is_first():  # an upload would count against the 3 seconds
            self._private = private
            await self._defer()
        if await self._is_first():
            sent = (await interaction.response.send_message(**content, ephemeral=private)).message_id
        elif self._placeholder and private == self._private and "allowed_mentions" not in content:
            files = content.pop("files", [])
            sent = (await interaction.edit_original_response(**content, attachments=files)).id
        else:
            if self._placeholder:
                # Its visibility is fixed, and filling it in pings nobody. Until it is resolved, a
                # follow-up would land in it.
                await interaction.edit_original_response(content="…")
                self._placeholder = False
                with suppress(*DISCORD_ERRORS):
                    await interaction.delete_original_response()
            sent = (await interaction.followup.send(**content, ephemeral=private, wait=True)).id
        self.answered = True
        self._placeholder = False
        assert sent
        return sent

    async def redraw(self, content: Message) -> None:
        """Edits the message whose control was used."""
        if await self._is_first():
            await self.interaction.response.edit_message(**content)
        else:
            await self.interaction.edit_original_response(**content)
        self.answered = True

    async def clear_the_choice(self) -> None:
        """Updates a menu's message without changing it. Until then, choosing the same option sends nothing."""
        data: Any = self.interaction.data
        if self.pressed and "values" in data and not self.answered:
            with suppress(*DISCORD_ERRORS):
                await self.redraw({})

    async def leave_pressed(self) -> None:
        """Acknowledges a press on a message that is about to be deleted."""
        self.pressed_is_gone = True
        if await self._is_first():
            await self._defer()

    async def ask(self, form: discord.ui.Modal) -> None:
        if await self._is_first():
            await self.interaction.response.send_modal(form)
            self.answered = True
        else:
            await self.say(render.line("I was too slow to open the form. Please try again."), private=True)

    async def finish(self) -> None:
        """Answers the interaction, if nothing else has."""
        if not self.pressed_is_gone:
            await self.clear_the_choice()
        if self.pressed and await self._is_first():
            await self._defer()
        elif not (self.pressed or self.answered):
            with suppress(*DISCORD_ERRORS):
                await self.say(render.line("Done. `/table log` shows what happened."), private=True)
