"""Every button, menu and form comes in here, and is found again from the address that it carries."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

import discord
from discord import Interaction, InteractionType

from bot import files, render
from bot.cards import views
from bot.cards.card import Form
from bot.cogs.base import Cog
from bot.host import origin
from bot.moves import STALE, Origin
from bot.render import Address
from bot.reply import Reply
from bot.trouble import DISCORD_TROUBLE
from rules.errors import Refusal

WORTH_KEEPING = 80  # characters in a form, which closes even when it is refused


class Controls(Cog):
    @Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type not in (InteractionType.component, InteractionType.modal_submit):
            return
        data: Any = interaction.data
        said = dict(_answers(data.get("components", [])))
        async with self.host.answering(interaction) as reply:
            address = Address.read(data["custom_id"])
            presser = replace(origin(interaction), table_id=address.table_id)
            if address.kind == "page":
                await self._turn_to(reply, presser, address)
            elif address.kind == "answer":
                await self.host.questions.answer(reply, address.source.arg, address.key == "yes")
            elif address.kind == "form":
                await self._open_form(reply, presser, address)
            else:
                key = data["values"][0] if address.kind == "menu" else address.key
                outcome = await self.host.moves.press(
                    presser, address.source, key, said, _is_private(reply.pressed)
                )
                await self.host.publish(outcome, reply)
        if reply.refused and len(pasted := max(said.values(), key=len, default="")) > WORTH_KEEPING:
            with suppress(*DISCORD_TROUBLE):
                copy = {"files": [files.attachment("what-you-typed.txt", pasted.encode())]}
                await reply.say(
                    render.line("Here is what you typed, so that it isn't lost.") | copy, private=True
                )
        if reply.refused:  # the card may be out of date because an edit of it failed
            await self.host.unstick(interaction.channel_id or 0)

    async def _turn_to(self, reply: Reply, presser: Origin, address: Address) -> None:
        """One person's paging never changes what the others see."""
        card = await self.host.moves.look(presser, lambda game: views.draw(game, address.source))
        page = render.message(card, address.table_id, int(address.key))
        await (reply.redraw(page) if _is_private(reply.pressed) else reply.say(page, private=True))

    async def _open_form(self, reply: Reply, presser: Origin, address: Address) -> None:
        card = await self.host.moves.look(presser, lambda game: views.draw(game, address.source))
        if not (isinstance(form := card.control(address.key), Form) and card.source == address.source):
            raise Refusal(STALE)
        await reply.ask(render.modal(form, address.table_id, address.source))


def _is_private(message: discord.Message | None) -> bool:
    return message is not None and message.flags.ephemeral


def _answers(components: list[Any]) -> Iterator[tuple[str, str]]:
    for row in components:
        for box in row.get("components") or [row["component"]]:
            yield box["custom_id"], box.get("value") or ""
