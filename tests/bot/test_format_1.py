"""A database and an export, frozen at format 1. Every later release must open both. Never make them again.

They hold the game of tests/campaign.py, under the Discord ids that simcord hands out first.
"""

import shutil
from pathlib import Path

import pytest

from tests.campaign import play_on

FROZEN = Path(__file__).parent.parent / "format1"
KINDS = (
    "Attack Bid Character Contest Detail Fall Fight FullDodge OpenCheck Ordeal RankTest Seat Stunt Table Task"
)


@pytest.fixture
async def thawed(empty):
    await empty.stop()
    shutil.copy(FROZEN / "game.sqlite", empty.database)
    await empty.start()
    return empty


async def test_the_database_opens_whole_and_plays_on(thawed):
    assert [
        kind for (kind,) in thawed.sql("SELECT DISTINCT kind FROM records ORDER BY kind")
    ] == KINDS.split()
    await thawed.run(thawed.gm, "gm undo")
    await thawed.run(thawed.ann, "bid raise")
    await play_on(thawed)
    log = (await thawed.run(thawed.gm, "table export")).messages[-1].attachments[0]
    assert b"In the dark" in await log.read()


async def test_the_export_opens_whole_and_plays_on(empty):
    await empty.run(empty.gm, "table import", file=("table.json", (FROZEN / "table.json").read_bytes()))
    kinds = [kind for (kind,) in empty.sql("SELECT DISTINCT kind FROM records ORDER BY kind")]
    assert kinds == KINDS.replace("Fall ", "").split()  # a fall is over at once, so none is ever exported
    await play_on(empty)
