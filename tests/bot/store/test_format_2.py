"""A database and an export, frozen at format 2. Every later release must open both. Never make them again.

They hold the game of tests/campaign.py, with `add_to_it`, under the Discord ids that simcord hands out first.
"""

import shutil
from pathlib import Path

from tests.archives import FORMAT_1_KINDS
from tests.campaign import play_on

FROZEN = Path(__file__).parents[2] / "format2"
KINDS = {
    *FORMAT_1_KINDS.split(),
    "Call",
    "CharmList",
    "Compel",
    "Notes",
    "TemporaryAspect",
    "StandingOrder",
}


def kinds_in(club):
    return {kind for (kind,) in club.sql("SELECT kind FROM records")}


async def assert_whole(club):
    sheet = await club.run(club.cy, "sheet show")
    shown = (
        "Willpower 4/5",
        "Personal 6/11",
        "5 committed",
        "Brass Skin",
        "Poisoned",
        "XP 12",
        "Sneaking Great",
    )
    assert [each for each in shown if each not in sheet] == []
    assert "harbour master" in await club.press(club.cy, "Notes", on=sheet.message)
    assert "Deadline, 3 weeks" in await club.run(club.cy, "dramatic show", task="Brew")
    waiting = await club.run(club.gm, "table show")
    assert "call for a roll waits on Cy" in waiting
    assert "compel waits on Cy" in waiting
    assert "Two at once" in await club.run(club.cy, "table log", words="once")
    assert "Brew an antidote" in await club.run(club.bo, "table recap")
    await club.run(club.bo, "bid raise")
    assert "Ann equalized at 2" in club.shown()  # by her standing order
    await club.run(club.gm, "gm undo")
    await play_on(club)


async def test_the_database_opens_whole_and_plays_on(empty):
    await empty.stop()
    shutil.copy(FROZEN / "game.sqlite", empty.database)
    await empty.start()
    assert kinds_in(empty) == KINDS
    assert "In the dark" in await empty.run(empty.gm, "table show")  # a secret roll that never reached the GM
    await assert_whole(empty)


async def test_the_export_opens_whole_and_plays_on(empty):
    await empty.run(empty.gm, "table import", file=("table.json", (FROZEN / "table.json").read_bytes()))
    assert kinds_in(empty) == KINDS - {"Fall"}  # a fall is over at once, so none is ever exported
    await assert_whole(empty)
