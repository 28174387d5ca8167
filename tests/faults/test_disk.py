"""When the disk is slow, locked or full, the player hears the truth in time, and nothing is half written."""

import sqlite3
import time
from contextlib import closing

import pytest

from bot.delivery import reply
from bot.store.connection import connect
from bot.store.files import MIGRATIONS, StoreError
from bot.store.migrating import upgrade
from tests.bidding import propose
from tests.club import text


def on_the_writer(club, work):
    return club.env.bot.services.runner.store.writer.run(work)


def deferrals(club):
    """A deferral goes out while the move is still held up, and so before Discord's 3 seconds are over."""
    return sum(
        call.path.endswith("callback") and call.json["type"] in (5, 6) for call in club.env.http_requests
    )


async def slow_down(club, statement):
    """The next such statement takes until the bot has run out of patience, and deferred."""
    before, patience = deferrals(club), reply.PATIENCE
    reply.PATIENCE = 0

    def trace(sql):
        if not sql.startswith(statement):
            return
        hung = time.monotonic() + 120
        while deferrals(club) == before and time.monotonic() < hung:
            time.sleep(0.01)
        reply.PATIENCE = patience

    await on_the_writer(club, lambda db: db.set_trace_callback(trace))


async def test_a_slow_commit_gives_one_result(club):
    await slow_down(club, "COMMIT")
    before = len(club.seen())
    await club.run(club.gm, "gm points", player=club.ann, amount=1)
    assert [text(each) for each in club.seen()[before:]] == ["GM override: Ann now has 6 Action points (+1)."]
    assert deferrals(club) == 1


async def test_a_slow_refusal_is_still_private(club):
    await slow_down(club, "BEGIN")
    before = len(club.seen())
    await club.ann.slash(club.channel, "gm chapter")
    assert club.seen()[before:] == []
    assert text(club.seen(by=club.ann)[-1]) == "Only the GM can do that."
    assert deferrals(club) == 1


async def test_a_slow_turn_still_pings_in_a_new_message(club):
    await propose(club)
    await slow_down(club, "COMMIT")
    result = await club.ann.slash(club.channel, "bid raise")
    assert [club.pinged(each.message) for each in result.followups] == [["Bo"]]


async def test_a_slow_button_redraws_its_card(club):
    await club.run(club.ann, "stunt", pool="15", level=1)
    await slow_down(club, "COMMIT")
    await club.press(club.ann, "Take 6")
    assert "6 successes" in club.shown()
    assert deferrals(club) == 1


async def test_a_locked_database(club):
    await propose(club)
    await on_the_writer(club, lambda db: db.execute("PRAGMA busy_timeout = 0").fetchall())
    await slow_down(club, "BEGIN")
    before = club.stored()
    with closing(sqlite3.connect(club.database, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        await club.gm.slash(club.channel, "gm points", player=club.ann, amount=1)
        assert "Nothing was saved: the bot's database is busy" in text(club.seen(by=club.gm)[-1])
        assert deferrals(club) == 1
        assert await club.points("Ann") == [5]  # looking still works
        await club.react(club.ann, "🔼")
        assert "nothing was saved" in text(club.seen()[-1])
        assert club.pinged(club.seen()[-1]) == ["Ann"]
    assert club.stored() == before
    await club.react(club.ann, "⏫")
    assert "Bo's turn" in club.shown()


async def test_a_full_disk(club):
    await on_the_writer(club, lambda db: db.execute("PRAGMA max_page_count = 1").fetchall())
    for n in range(100):
        before = club.stored()
        if (
            answer := await club.run(club.ann, "sheet create", name=f"Hero {n}", traits="Dex 4, Melee 3")
        ).private:
            break
    assert "Nothing was saved" in answer
    assert (club.stored(), club.sql("PRAGMA integrity_check")) == (before, [("ok",)])
    await on_the_writer(club, lambda db: db.execute("PRAGMA max_page_count = 100000").fetchall())
    assert not (await club.run(club.ann, "sheet create", name=f"Hero {n}", traits="Dex 4")).private


@pytest.mark.parametrize(
    ("script", "version"), [("CREATE TABLE new (x);", 2), ("CREATE TABLE new (x); nonsense;", 1)]
)
def test_a_migration_backs_up_first_and_is_all_or_nothing(database, tmp_path, script, version):
    (tmp_path / "001.sql").write_text((MIGRATIONS / "001.sql").read_text())
    with closing(connect(database)) as db:
        upgrade(db, database, tmp_path)
        db.execute("UPDATE pulse SET alive = 42")
        (tmp_path / "002.sql").write_text(script)
        if version == 1:
            with pytest.raises(sqlite3.Error):
                upgrade(db, database, tmp_path)
        else:
            upgrade(db, database, tmp_path)
        assert db.execute("PRAGMA user_version").fetchone() == (version,)
        assert db.execute("SELECT count(*) FROM sqlite_master WHERE name = 'new'").fetchone() == (
            version - 1,
        )
    with closing(sqlite3.connect(f"{database}.format-1")) as copy:
        assert copy.execute("SELECT alive, user_version FROM pulse, pragma_user_version").fetchone() == (
            42,
            1,
        )


def test_another_programs_database_is_left_alone(database):
    with closing(sqlite3.connect(database)) as db:
        db.execute("CREATE TABLE recipes (name)")
        with pytest.raises(StoreError, match="other program"):
            upgrade(db, database)
