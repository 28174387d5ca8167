"""A database and an export, frozen at format 2. Every later release must open both. Never make them again.

They hold the game of tests/campaign.py, with `add_to_it`, under the Discord ids that simcord hands out first.
"""

import shutil
from pathlib import Path

from tests.archives import FORMAT_2_KINDS, assert_format_2_is_whole, kinds_in

FROZEN = Path(__file__).parents[2] / "format2"


async def test_the_database_opens_whole_and_plays_on(empty):
    await empty.stop()
    shutil.copy(FROZEN / "game.sqlite", empty.database)
    await empty.start()
    assert kinds_in(empty) == FORMAT_2_KINDS
    assert "In the dark" in await empty.run(empty.gm, "table show")  # a secret roll that never reached the GM
    await assert_format_2_is_whole(empty)


async def test_the_export_opens_whole_and_plays_on(empty):
    await empty.run(empty.gm, "table import", file=("table.json", (FROZEN / "table.json").read_bytes()))
    assert kinds_in(empty) == FORMAT_2_KINDS - {"Fall"}  # a fall is over at once, so none is ever exported
    await assert_format_2_is_whole(empty)
