import asyncio
import json
import re
import sys
from contextlib import asynccontextmanager
from pathlib import Path
from random import Random

import aiohttp
import pytest

from bot.demo.practice import Options, practice_table, practise
from bot.demo.real_time import PracticeClock
from bot.demo.scene import seat
from bot.store.files import StoreError
from tests.club import Answer, open_club, text


async def test_the_demo_plays_its_scene(capsys):
    await practise(Options(serve=False))
    printed = capsys.readouterr().out
    moments = (
        "Take 8",
        "8/15",
        "@Cy your turn to bid",
        "Good against Fair",
        "2 Against wins",
        "attacks",
        "Guard 1–3",
    )
    assert [each for each in moments if each not in printed] == []


@asynccontextmanager
async def running_demo(folder):
    """`dramaturge demo` as a process of its own. Yields the address and the key that it prints."""
    command = Path(sys.executable).with_name("dramaturge")
    process = await asyncio.create_subprocess_exec(
        command,
        "demo",
        "--no-browser",
        cwd=folder,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
    )
    try:
        printed = ""
        while not (found := re.search(r"(http://127\.0\.0\.1:\d+)/#(\S+)", printed)):
            line = await process.stdout.readline()
            assert line, printed
            printed += line.decode()
        yield found.groups()
    finally:
        if process.returncode is None:
            process.terminate()
        await process.wait()


async def test_the_demo_serves_its_page_and_its_conversation(tmp_path):
    async with (
        asyncio.timeout(120),
        running_demo(tmp_path) as (address, key),
        aiohttp.ClientSession(address, headers={"X-Simcord-Capability": key}, raise_for_status=True) as web,
    ):
        page = await (await web.get("/")).text()
        conversation = await (await web.post("/api/pages", json={})).json()
    assert "<html" in page
    assert "my long-lost brother" in json.dumps(conversation)


class HurriedClock(PracticeClock):
    """Keeps each timer that is set, for the test to ring."""

    def __init__(self):
        super().__init__()
        self.timers = []

    def call_later(self, seconds, callback):
        timer = super().call_later(10**6, callback)
        self.timers.append((seconds, timer))
        return timer


async def test_no_move_waits_for_a_timer_and_timers_still_fire():
    clock = HurriedClock()
    async with practice_table(Random(1), clock) as (env, company):
        await seat(company)
        await company.gm.slash(company.channel, "table settings", timer="30s")
        await company.ann.slash(company.channel, "bid scene", idea="A twist")
        await company.gm.react(company.latest, "🤷")
        assert not clock.rang.is_set()

        for _ in "the reminder", "the deadline":
            seconds, timer = clock.timers[-1]
            env.backend.advance_clock(seconds)
            timer._run()
            await env.settle()
        assert "The twist happens" in company.latest.embeds[0].description


@pytest.mark.parametrize(("kind", "moment"), [("1e", "Turn 1"), ("2e", "Tick ")])
async def test_the_scene_can_be_fought_with_d10s(capsys, kind, moment):
    await practise(Options(serve=False, fights=kind))
    printed = capsys.readouterr().out
    assert moment in printed
    assert "Mel attacks Guard 1" in printed
    assert "Defence " not in printed.partition("Mel attacks")[2].partition("successes")[0]


async def test_a_kept_game_carries_on_with_its_open_cards(tmp_path, capsys):
    kept = tmp_path / "practice.db"
    await practise(Options(serve=False, database=kept))
    capsys.readouterr()
    await practise(Options(serve=False, database=kept))
    assert "▶" not in capsys.readouterr().out

    async with practice_table(Random(1), PracticeClock(), kept) as (_, company):
        panel = Answer(await company.ann.slash(company.channel, "play"))
        assert "Hawk's Patience" in panel
        assert any("is up" in text(card) or "are up" in text(card) for card in company.cards)


async def test_real_games_are_never_opened_for_practice(tmp_path):
    async with open_club(tmp_path / "real.db") as club:
        await club.sit_down()
    before = club.stored()
    with pytest.raises(StoreError, match="holds real games"):
        await practise(Options(serve=False, database=tmp_path / "real.db"))
    assert club.stored() == before
