"""A database and an export, frozen at format 1. Every later release must open both. Never make them again.

They hold the game of tests/campaign.py, under the Discord ids that simcord hands out first.
"""

import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.archives import FORMAT_1, FORMAT_1_KINDS
from tests.campaign import play_on


@pytest.fixture
async def thawed(empty):
    await empty.stop()
    shutil.copy(FORMAT_1 / "game.sqlite", empty.database)
    await empty.start()
    return empty


async def test_the_database_opens_whole_and_plays_on(thawed):
    assert [
        kind for (kind,) in thawed.sql("SELECT DISTINCT kind FROM records ORDER BY kind")
    ] == FORMAT_1_KINDS.split()
    await thawed.run(thawed.gm, "gm undo")
    await thawed.run(thawed.ann, "bid raise")
    await play_on(thawed)
    log = (await thawed.run(thawed.gm, "table export")).messages[-1].attachments[0]
    assert b"In the dark" in await log.read()


async def test_the_export_opens_whole_and_plays_on(empty):
    await empty.run(empty.gm, "table import", file=("table.json", (FORMAT_1 / "table.json").read_bytes()))
    kinds = [kind for (kind,) in empty.sql("SELECT DISTINCT kind FROM records ORDER BY kind")]
    assert (
        kinds == FORMAT_1_KINDS.replace("Fall ", "").split()
    )  # a fall is over at once, so none is ever exported
    await play_on(empty)


# Nothing is spent in the frozen game, so these change a copy of it, as format 1 would have stored that.
SWORDS = b'{"is":"Specialty","ability":"Melee","name":"Swords"}'


def after_play(stored):
    spent = stored.replace(b'"spent":{}', b'"spent":{"motes":11,"Willpower":2}')
    return spent.replace(SWORDS, SWORDS + b"," + SWORDS)


async def assert_still_spent(club):
    """Mel has 8 personal and 15 peripheral motes."""
    shown = await club.run(club.ann, "sheet show")
    for pool in "Willpower 3/5", "Personal 0/8", "Peripheral 12/15", "Agency 3":
        assert f"{pool}\n" in shown
    assert "Melee 3 (Swords +2)" in shown


async def test_what_a_database_had_spent_stays_spent_even_through_an_undo(empty):
    await empty.stop()
    shutil.copy(FORMAT_1 / "game.sqlite", empty.database)
    with closing(sqlite3.connect(empty.database)) as db, db:
        db.create_function("after_play", 1, after_play)
        for table in "records", "images":
            db.execute(f"UPDATE {table} SET body = after_play(body) WHERE body NOT NULL")
    await empty.start()
    await assert_still_spent(empty)
    while "cut = " in await empty.run(empty.ann, "sheet show"):
        assert "is undone" in await empty.run(empty.gm, "gm undo")
    await assert_still_spent(empty)
    assert empty.sql("SELECT size FROM tables") == empty.sql(
        "SELECT sum(length(body)) FROM records WHERE open"
    )


async def test_what_an_export_had_spent_stays_spent(empty):
    await empty.run(
        empty.gm, "table import", file=("a.json", after_play((FORMAT_1 / "table.json").read_bytes()))
    )
    await assert_still_spent(empty)


async def test_a_database_has_a_recap_and_a_log_that_can_be_searched(thawed):
    assert "In the dark" in await thawed.run(thawed.gm, "table log", words="dark")
    assert "⚔️" in (await thawed.run(thawed.ann, "table recap")).partition("Still open")[0]
