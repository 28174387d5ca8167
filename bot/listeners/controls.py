"""Every button, menu and form comes in here, and is found again from the address that it carries."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

import discord
from discord import Interaction, InteractionType

from bot.cards import views
from bot.cards.kit.card import SEATS_HERE, UPLOADED, Card, Form, Link, Opens, Option
from bot.cards.kit.view import VIEWS, Kept, Stale
from bot.cogs.base import Cog
from bot.delivery import files, render
from bot.delivery.errors import DISCORD_ERRORS
from bot.delivery.places import origin
from bot.delivery.render import Address
from bot.delivery.reply import Reply
from bot.runtime.outcome import Via
from bot.runtime.runner import find_control, form_to_open

WORTH_KEEPING = 80  # characters in a form, which closes even when it is refused


class Controls(Cog):
    @Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type not in (InteractionType.component, InteractionType.modal_submit):
            return
        data: Any = interaction.data
        said = dict(_answers(data.get("components", [])))
        async with self.responder.answering(interaction) as reply:
            address = Address.read(data["custom_id"])
            try:
                await self._use(reply, address, data.get("values", []), said)
            except views.TableClosed:
                if reply.pressed:
                    await reply.redraw(render.NO_CONTROLS)
                raise
            except Stale:
                await self._bring_up_to_date(reply, address)
                raise
        typed = "\n\n".join(text for text in said.values() if len(text) > WORTH_KEEPING)
        if reply.refused and typed:
            with suppress(*DISCORD_ERRORS):
                copy = {"files": [files.attachment("what-you-typed.txt", typed.encode())]}
                await reply.say(
                    render.line("Here is what you typed, so that it isn't lost.") | copy, private=True
                )
        if reply.refused:  # the card may be out of date because an edit of it failed
            await self.services.publisher.retry_stuck(interaction.channel_id or 0)

    async def _use(self, reply: Reply, address: Address, chosen: list[str], said: dict[str, str]) -> None:
        presser = replace(origin(reply.interaction), table_id=address.table_id)
        runner = self.services.runner
        source = address.source
        via = _via(reply.pressed)
        if address.kind in (Opens.HERE, Opens.APART):
            card = await runner.look(presser, lambda game: views.draw(game, source))
            await self._show(reply, address, card, page=int(address.key))
        elif address.kind == Opens.FORM:
            await self.responder.open_form(reply, presser, lambda game: views.draw(game, source))
        elif address.kind == "form":
            form = await runner.look(presser, lambda game: form_to_open(game, source, address.key))
            await reply.ask(render.modal(form, address.table_id, source))
        elif address.kind == "answer":
            await self.services.questions.answer(reply, source.arg, address.key)
        elif address.kind == "submit":
            key, _, _ = address.key.partition(".")
            form = await runner.look(presser, lambda game: find_control(game, source, key, Form))
            said = said | await self._fetch_for(form, reply, said)
            await self.responder.publish(await runner.submit(presser, source, form, said, via), reply)
        elif address.kind == "menu" and chosen[0].startswith(render.OPENS):
            key = chosen[0].removeprefix(render.OPENS)
            option: Option = await runner.look(
                presser, lambda game: find_control(game, source, key, Form, Link)
            )
            if isinstance(option, Link) and option.opens is Opens.APART:
                await reply.clear_the_choice()
            await self._use(reply, render.address_of(option, address.table_id, source), [], {})
        elif address.kind == "menu" and chosen[0].startswith(render.MORE):
            _, key, start = chosen[0].split(".")
            card = await runner.look(presser, lambda game: views.draw(game, source))
            await self._show(reply, address, card.with_menu_from(key, int(start)))
        elif address.kind == "menu":
            await self.responder.publish(await runner.press(presser, source, chosen[0], via), reply)
        else:
            await self.responder.publish(await runner.press(presser, source, address.key, via), reply)

    async def _fetch_for(self, form: Form, reply: Reply, said: dict[str, str]) -> dict[str, str]:
        """Returns what a sent form needs from Discord: its file, or who is in its thread."""
        interaction = reply.interaction
        fetched = {}
        if form.asks_who_is_here:
            fetched[SEATS_HERE] = "\n".join(await self.services.company.in_the_scene(interaction, None))
        for box in form.fields:
            if box.upload:
                data: Any = interaction.data
                sent = data["resolved"]["attachments"][said[box.name]]
                file = discord.Attachment(data=sent, state=self.bot._connection)
                fetched[box.name] = file.filename
                fetched[UPLOADED] = await self.responder.read_sheet_upload(reply, file)
        return fetched

    async def _bring_up_to_date(self, reply: Reply, address: Address) -> None:
        """Redraws a panel that has fallen behind, as one does after 15 minutes or a restart."""
        if reply.pressed and VIEWS[address.source.view].kept is Kept.WATCHING:
            await self._use(reply, replace(address, kind=Opens.HERE, key="0"), [], {})

    async def _show(self, reply: Reply, address: Address, card: Card, page: int = 0) -> None:
        """Shows another page or view. One person's paging never changes what the others see."""
        content = render.message(self.services.publisher.mentions.added_to(card), address.table_id, page)
        if reply.pressed and address.kind != Opens.APART and _via(reply.pressed) is Via.PRIVATE_CARD:
            message = reply.pressed.id
            await reply.redraw(content)
        else:
            message = await reply.say(content, private=True)
        self.services.publisher.private_messages.remember(reply, message, card, address.table_id)


def _via(pressed: discord.Message | None) -> Via:
    if pressed is None:
        return Via.COMMAND
    if pressed.flags.ephemeral:
        return Via.PRIVATE_CARD
    return Via.CARD


def _answers(components: list[Any]) -> Iterator[tuple[str, str]]:
    for row in components:
        for box in row.get("components") or [row["component"]]:
            yield box["custom_id"], box.get("value") or "\n".join(box.get("values") or ())
