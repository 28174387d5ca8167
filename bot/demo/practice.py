"""Sets the practice table, plays the scene on it, and hands it to a person in a browser."""

import asyncio
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import discord
import simcord
from simcord.preview._markdown import _FIELD_POLICIES

from bot.app import open_bot
from bot.cards.kit.card import Card
from bot.delivery.mentions import Mentions
from bot.demo.real_time import PracticeClock, keep_time, show_what_timers_do
from bot.demo.scene import Company, gather_the_company, play_scene, seat

SLOW_MACHINE = 60  # seconds that simcord waits for the bot
HOW_TO_PLAY = """\
Choose who you are under “Viewing as”. Type a command's name, such as /roll, and pick it from the list.
Then fill in its boxes; the optional ones are under “more”.
The page doesn't always follow new messages: press “View response”, or scroll down. Ctrl-C here ends it."""


class PlainNames(Mentions):
    """Spells out mentions at the practice table, since simcord's page shows one in an embed as it was typed."""

    def __init__(self, channel: simcord.ChannelHandle) -> None:
        super().__init__()
        self._channel = channel

    def added_to(self, card: Card) -> Card:
        mention = f"<#{self._channel.id}>"
        return replace(card, lines=[line.replace(mention, f"#{self._channel.name}") for line in card.lines])


@asynccontextmanager
async def practice_table(dice: Random, clock: PracticeClock) -> AsyncIterator[tuple[simcord.Env, Company]]:
    with TemporaryDirectory() as folder:
        async with (
            open_bot(Path(folder, "practice.db"), rng=dice, clock=clock) as bot,
            simcord.run(bot, shard_count=1, settle_timeout=SLOW_MACHINE) as env,
        ):
            env.backend.bot_user.name = "Dramaturge"
            company = gather_the_company(env)
            bot.services.publisher.mentions = PlainNames(company.channel)
            yield env, company


async def practise(serve: bool, port: int | None) -> None:
    dice = Random(7)  # the scene is the same every time
    clock = PracticeClock()
    async with practice_table(dice, clock) as (env, company):
        await _play(company)
        dice.seed()
        if not serve:
            return
        _FIELD_POLICIES["embed_description"]["subtext"] = True  # Discord has small print there too
        async with env.preview(
            company.channel, viewers=company.everyone, layout="channel", port=port
        ) as preview:
            print(f"\nThe practice table is at {preview.url}")
            print(HOW_TO_PLAY, flush=True)
            async with asyncio.TaskGroup() as tasks:
                ticking = tasks.create_task(keep_time(env))
                showing = tasks.create_task(show_what_timers_do(env, preview, clock))
                await preview.wait_closed()
                ticking.cancel()
                showing.cancel()


async def _play(company: Company) -> None:
    await seat(company)
    shown = company.latest.id
    async for doing in play_scene(company):
        new = [card for card in company.cards if card.id > shown] or [company.latest]
        shown = new[-1].id
        print(f"\n▶ {doing}", *(as_text(card, company) for card in new), sep="\n")


def as_text(message: discord.Message, company: Company) -> str:
    """Returns a message as a terminal can show it."""
    parts = [
        message.content,
        *(text for embed in message.embeds for text in (embed.title, embed.description)),
    ]
    text = "\n".join(filter(None, parts))
    for member in company.everyone:
        text = text.replace(member.mention, f"@{member.name}")
    text = re.sub(r"^(-#|#{1,3}) ", "", text, flags=re.MULTILINE)
    text = re.sub(r"\\(.)|\*\*|__|`", r"\1", text)
    return "\n".join(f"    {line}" for line in text.splitlines() if line)
