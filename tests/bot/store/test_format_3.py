"""A database and its exports, frozen at format 3. Every later release must open them. Never make them again.

They hold the games of tests/campaign.py, under the Discord ids that simcord hands out first.
"""

import shutil
from pathlib import Path

from tests.archives import FORMAT_2_KINDS, assert_format_2_is_whole, kinds_in

FROZEN = Path(__file__).parents[2] / "format3"
KINDS = FORMAT_2_KINDS | {"Attendance", "D10Attack", "Draft"}


async def assert_the_d10_game_is_whole(club, at):
    sheet = await club.run(club.ann, "sheet show", at)
    shown = ("2 lethal", "Prayers 2/3 (each rest)", "Lamellar", "Keen Edge", "speed 6")
    assert [each for each in shown if each not in sheet] == []
    assert "What fits: Archery" in await club.run(club.ann, "dramatic show", at)
    club.dice.load(7, 2)  # damage 4, and 6 successes less a DV of 3, against soak 5, is 2 dice
    await club.run(club.ann, "fight next", at)
    assert "3 lethal" in await club.run(club.ann, "sheet show", at)


async def test_the_database_opens_whole_and_plays_on(empty):
    other = empty.server.create_text_channel("other")
    await empty.stop()
    shutil.copy(FROZEN / "game.sqlite", empty.database)
    await empty.start()
    assert kinds_in(empty) == KINDS
    await empty.run(empty.ann, "play", other)
    assert "dexterity+archery+keen edge" in await empty.press(empty.ann, "Roll or stunt", at=other)
    await assert_format_2_is_whole(empty)
    await assert_the_d10_game_is_whole(empty, other)


async def test_the_exports_open_whole_and_play_on(empty):
    other = empty.server.create_text_channel("other")
    for name, at in ("table.json", None), ("table-d10.json", other):
        await empty.run(empty.gm, "table import", at, file=(name, (FROZEN / name).read_bytes()))
    assert kinds_in(empty) == KINDS - {"Fall", "StandingOrder", "Draft"}  # none of these is ever exported
    await empty.run(empty.ann, "bid limit", points=3)
    await assert_format_2_is_whole(empty)
    await assert_the_d10_game_is_whole(empty, other)
