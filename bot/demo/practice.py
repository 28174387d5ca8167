"""Sets the practice table, plays the scene on it, and hands it to a person in a browser."""

import asyncio
import re
import time
import webbrowser
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, closing
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from threading import Thread

import discord
import simcord
from simcord.preview._markdown import _FIELD_POLICIES

from bot.app import open_bot
from bot.cards.kit.card import PLAY, Card
from bot.cards.kit.text import small
from bot.delivery.mentions import Mentions
from bot.demo.real_time import PracticeClock, keep_time, show_what_timers_do
from bot.demo.scene import Company, gather_the_company, play_scene, seat
from bot.runtime.outcome import Outcome
from bot.runtime.runner import Origin
from bot.services.assembly import Services
from bot.store import files, posts
from rules.core.records import Live

SLOW_MACHINE = 60  # seconds that simcord waits for the bot
HOW_TO_PLAY = "Its last message says what to press. Ctrl-C here ends it."
WELCOME = Card(
    "Welcome to the practice table",
    [
        "### Press Play, below.",
        "It seats you, makes your character, and has a button for everything else. `/play` opens it again.",
        "",
        "You play everyone here. When a card waits for the GM or another player, become them under **Viewing as**.",
        small("If an answer doesn't appear, press **View response**, or scroll down."),
        small("To type a command, type its name alone, press Enter, and then fill in its options."),
        small(
            "For another kind of fight, be the GM: end the fight, then choose More…, The table…, Settings."
        ),
    ],
    [PLAY],
    source=PLAY.to,
)


@dataclass(frozen=True)
class Options:
    serve: bool = True
    browser: bool = True
    port: int | None = None
    database: Path | None = None  # with none, the game is thrown away afterwards
    fights: str | None = None


class PlainNames(Mentions):
    """Spells out mentions at the practice table, since simcord's page shows one in an embed as it was typed."""

    def __init__(self, channel: simcord.ChannelHandle) -> None:
        super().__init__()
        self._channel = channel

    def added_to(self, card: Card) -> Card:
        mention = f"<#{self._channel.id}>"
        return replace(card, lines=[line.replace(mention, f"#{self._channel.name}") for line in card.lines])


@asynccontextmanager
async def practice_table(
    dice: Random, clock: PracticeClock, database: Path | None = None
) -> AsyncIterator[tuple[simcord.Env, Company]]:
    """Yields the bot on a simulated server, which is made first: a game whose channel was missing would close."""
    async with AsyncExitStack() as running:
        folder = Path(running.enter_context(TemporaryDirectory()))
        stand_in = await running.enter_async_context(open_bot(folder / "empty.db", clock=clock))
        later = await running.enter_async_context(AsyncExitStack())  # so that the bot outlasts the server
        env = await running.enter_async_context(
            simcord.run(stand_in, shard_count=1, settle_timeout=SLOW_MACHINE)
        )
        env.backend.bot_user.name = "Dramaturge"
        company = gather_the_company(env)
        # Ids come from the clock, so this keeps today's messages apart from those of an earlier run.
        env.backend.advance_clock(max(0, time.time() - clock.now()))
        database = database or folder / "practice.db"
        _require_a_practice_game(database, company)
        bot = await later.enter_async_context(open_bot(database, rng=dice, clock=clock))
        bot.services.publisher.mentions = PlainNames(company.channel)
        await env.restart_bot(bot)
        yield env, company


def _require_a_practice_game(database: Path, company: Company) -> None:
    """Refuses a file of real games, which the bot would close on finding their servers gone."""
    if not files.examine_if_any(database):
        return
    with closing(files.for_reading(database)) as db:
        servers = {server for (server,) in db.execute("SELECT server FROM tables WHERE server NOT NULL")}
    if servers - {company.server}:
        raise files.StoreError(f"{database} holds real games. Give the practice table a file of its own.")


async def practise(options: Options) -> None:
    dice = Random(7)  # the scene is the same every time
    clock = PracticeClock()
    async with practice_table(dice, clock, options.database) as (env, company):
        services: Services = env.bot.services  # type: ignore[attr-defined]
        here = Origin(None, company.channel.id)
        if await services.runner.look(here, lambda game: game.table_id):
            await _carry_on(services, company, options)
        else:
            await _play(company, options.fights)
        dice.seed()
        table_id = await services.runner.look(here, lambda game: game.table_id)
        await services.publisher.publish(Outcome(table_id, [WELCOME]), company.channel.id)
        if options.serve:
            await _serve(env, company, clock, options)


async def _serve(env: simcord.Env, company: Company, clock: PracticeClock, options: Options) -> None:
    _FIELD_POLICIES["embed_description"]["subtext"] = True  # Discord has small print there too
    viewers = company.everyone
    async with env.preview(company.channel, viewers=viewers, layout="channel", port=options.port) as preview:
        print(f"\nThe practice table is at {preview.url}")
        print(HOW_TO_PLAY, flush=True)
        if options.browser:  # on a thread, since some browsers don't return until they are closed
            Thread(target=webbrowser.open, args=[preview.url], daemon=True).start()
        async with asyncio.TaskGroup() as tasks:
            ticking = tasks.create_task(keep_time(env))
            showing = tasks.create_task(show_what_timers_do(env, preview, clock))
            await preview.wait_closed()
            ticking.cancel()
            showing.cancel()


async def _carry_on(services: Services, company: Company, options: Options) -> None:
    """Posts a kept game's open cards again, since the simulated Discord keeps no messages between runs."""
    print(f"Carrying on the practice game in {options.database}.")
    if options.fights:
        print("--fights is only for a new game. In this one, the GM changes that under Settings.")
    in_play = await services.runner.look(Origin(None, company.channel.id), lambda game: game.all(Live))
    shown = {message.id for message in company.cards}
    for record in in_play:
        post = await services.runner.store.read(partial(posts.of_record, record=record.id))
        if post and post.message not in shown:
            await services.publisher.redraw(post, anew=True)


async def _play(company: Company, fights: str | None) -> None:
    await seat(company, fights)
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
