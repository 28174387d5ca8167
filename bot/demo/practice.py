"""Sets the practice table, plays the scene on it, and hands it to a person in a browser."""

import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import discord
import simcord

from bot.app import open_bot
from bot.demo.scene import Company, play_scene, seat_the_company

HOW_TO_PLAY = """\
Choose who you are under “Viewing as”. Type a command's name, such as /roll, and pick it from the list.
Then fill in its boxes; the optional ones are under “more”. Ctrl-C here ends it."""


@asynccontextmanager
async def practice_table(dice: Random) -> AsyncIterator[tuple[simcord.Env, Company]]:
    with TemporaryDirectory() as folder:
        async with (
            open_bot(Path(folder, "practice.db"), rng=dice) as bot,
            simcord.run(bot, shard_count=1) as env,
        ):
            env.backend.bot_user.name = "Dramaturge"
            yield env, await seat_the_company(env)


async def practise(serve: bool, port: int | None) -> None:
    dice = Random(7)  # the scene is the same every time
    async with practice_table(dice) as (env, company):
        async for doing in play_scene(company):
            print(f"\n▶ {doing}\n{as_text(company.latest, company)}")
        dice.seed()
        if not serve:
            return
        async with env.preview(
            company.channel, viewers=company.everyone, layout="channel", port=port
        ) as preview:
            print(f"\nThe practice table is at {preview.url}")
            print(HOW_TO_PLAY, flush=True)
            await preview.wait_closed()


def as_text(message: discord.Message, company: Company) -> str:
    """A message as a terminal can show it."""
    parts = [
        message.content,
        *(text for embed in message.embeds for text in (embed.title, embed.description)),
    ]
    text = "\n".join(filter(None, parts))
    for member in company.everyone:
        text = text.replace(member.mention, f"@{member.name}")
    text = re.sub(r"\\(.)|\*\*|__|`", r"\1", text)
    return "\n".join(f"    {line}" for line in text.splitlines() if line)
