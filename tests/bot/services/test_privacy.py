import asyncio
import sqlite3
from contextlib import closing

import pytest

from bot.store import backups, batches
from tests.archives import exported
from tests.bidding import open_bid
from tests.campaign import play_a_campaign
from tests.club import all_at_once

DAY = 86_400


def on_disk(club):
    """All but the backups, which tests/bot/services/test_backups.py follows."""
    return b"".join(path.read_bytes() for path in club.database.parent.iterdir() if path.is_file())


async def test_a_stranger_has_nothing_kept(club):
    await club.run(club.zed, "roll", dice="5", note="Just looking")
    await club.press(club.zed, "Roll again")
    assert "nothing about you" in await club.run(club.zed, "privacy")
    assert b"Just looking" not in on_disk(club)


async def test_erasing_leaves_no_trace_and_breaks_nobodys_game(club):
    await play_a_campaign(club)
    await club.run(club.ann, "sheet set", traits="Origami 3, Aspect: Xenial, Weapon: Yataghan (+1, 2L)")
    await club.run(club.ann, "check", pool="dex+origami", bonus=1, label="Zephyr")
    await club.press(club.ann, "Turn a die")
    await club.run(club.ann, "fight defend", defence="Yataghan", bonus=-5)
    await club.run(club.gm, "roll", dice="origami", character="Mel")
    await club.run(
        club.ann,
        "stunt",
        club.server.create_text_channel("elsewhere"),
        pool="5",
        level=1,
        description="Quixotic",
    )
    traces = [
        str(club.ann.id),
        '"Ann"',
        "Ann ",
        'Mel"',
        "Mel ",
        "Origami",
        "Xenial",
        "Yataghan",
        "Zephyr",
        "Quixotic",
        "In the dark",
        "Map the ruin",
        "roof",
    ]
    assert all(each.encode() in on_disk(club) for each in traces)

    kept = await club.changes_nothing(club.run(club.ann, "privacy"))
    assert all(each in kept for each in ("a seat named Ann", "characters: Mel", "stunts away from any table"))
    await club.press(club.ann, "Delete my data")
    assert [each for each in traces if each.encode() in on_disk(club)] == []
    assert "nothing about you" in await club.run(club.ann, "privacy")

    assert await club.points("Bo", "Cy") == [5, 4]
    assert "Turn 2: Guard 1 is up" in await club.run(club.bo, "fight show")
    assert "A cracked rib" in await club.run(club.bo, "sheet show")
    assert "Somebody raises to 1" in await club.run(club.gm, "table log")
    for entry in range(len(club.stored()[1]), 0, -1):  # no undo brings her back
        await club.run(club.gm, "gm undo", entry=entry)
    assert "Somebody" not in await club.run(club.gm, "table show")


async def test_a_character_that_was_given_away_stays(club):
    await club.run(club.ann, "sheet create", name="Gift", traits="Dex 4")
    await club.run(club.ann, "sheet give", player=club.bo)
    await club.run(club.ann, "privacy")
    await club.press(club.ann, "Delete my data")
    assert "Dexterity 4" in await club.run(club.bo, "sheet show")


async def test_even_a_sole_gm_can_erase_and_a_manager_can_then_name_another(club):
    asked = await club.run(club.gm, "privacy")
    assert "You are its only GM" in asked
    await club.press(club.gm, "Delete my data")
    assert b"Gale" not in on_disk(club)
    await club.refused(club.ann, "gm chapter", because="Manage Server")
    assert "Manage Server" in await club.run(club.ann, "table show")


async def test_a_table_whose_last_seat_is_erased_frees_its_channel(empty):
    await empty.run(empty.gm, "table open")
    await empty.run(empty.gm, "privacy")
    await empty.press(empty.gm, "Delete my data")
    assert "The table is open" in await empty.run(empty.ann, "table open")


async def test_an_erasure_that_a_crash_cuts_short_is_finished_at_the_next_start(club, monkeypatch):
    for n in range(6):
        await club.run(club.ann, "roll", dice="1", note=f"Regrettable {n}")
    monkeypatch.setattr(batches, "BYTES_A_SLICE", 1)
    monkeypatch.setattr(
        "bot.services.assembly.SWEEP_AGAIN", 3_600
    )  # so that it is the restart that finishes it
    slices, erase_a_slice = iter(range(12)), batches.erase_a_slice

    def until_the_crash(*args):
        if next(slices, None) is None:
            raise sqlite3.OperationalError("disk I/O error")
        return erase_a_slice(*args)

    with monkeypatch.context() as failing:
        failing.setattr(batches, "erase_a_slice", until_the_crash)
        await club.run(club.ann, "privacy")
        assert "still being wiped" in await club.press(club.ann, "Delete my data")
        assert b"Regrettable" in on_disk(club)
        await club.refused(club.gm, "gm undo", because="being erased")
        await club.stop()
    await club.start()
    assert b"Regrettable" not in on_disk(club)
    (backup,) = backups.newest_first(club.database)
    assert b"Regrettable" not in backup.read_bytes()


@pytest.mark.parametrize(
    ("command", "button"), [("privacy", "Delete my data"), ("table close", "Delete it now")]
)
async def test_erased_text_leaves_the_wal_even_if_a_reader_was_in_the_way(club, command, button):
    await club.run(club.gm, "roll", dice="1", note="Regrettable")
    with closing(sqlite3.connect(club.database)) as backup:
        backup.execute("BEGIN")
        backup.execute("SELECT count(*) FROM journal").fetchone()
        await club.run(club.gm, command)
        await club.press(club.gm, button)
        assert b"Regrettable" in on_disk(club)
    await club.let_pass(10)
    assert b"Regrettable" not in on_disk(club)


@pytest.mark.parametrize("offline", [False, True])
@pytest.mark.parametrize("loss", ["channel", "server"])
async def test_an_unreachable_game_is_purged_after_30_days(club, loss, offline):
    await club.run(club.ann, "bid scene", idea="A twist")
    if offline:
        await club.stop()
    backend = club.env.backend
    backend.delete_channel(club.channel.id) if loss == "channel" else backend.remove_guild(club.server.id)
    await (club.start() if offline else club.env.settle())
    await club.let_pass(29 * DAY)
    assert club.stored()[0]
    await club.let_pass(2 * DAY)
    assert club.stored() == ([], [])
    assert b"A twist" not in on_disk(club)


async def test_a_linked_channel_keeps_a_game_alive(club):
    other = club.server.create_text_channel("other")
    await club.run(club.gm, "table link", channel=other)
    club.env.backend.delete_channel(club.channel.id)
    await club.let_pass(40 * DAY)
    assert "Ann: 5" in await club.run(club.ann, "table show", other)


async def test_an_outage_or_a_cache_miss_purges_nothing(club):
    thread = club.thread("quiet")
    await club.run(club.gm, "table open", thread)
    before = club.stored()
    club.env.backend.edit_channel(thread.id, {}, thread_metadata={"archived": True})
    await club.let_pass(40 * DAY)
    club.env.backend.emit("GUILD_DELETE", {"id": str(club.server.id), "unavailable": True})
    club.env.inject_error("GET", "/*", status=503, times=None)
    await club.let_pass(40 * DAY)
    assert club.stored() == before


async def test_deleting_a_thread_refunds_its_bid(club):
    thread = club.thread("doomed")
    await open_bid(club, club.ann, thread, idea="A twist")
    for member, emoji in (club.bo, "❌"), (club.cy, "🤷"), (club.gm, "🤷"), (club.ann, "🔼"):
        await club.react(member, emoji, at=thread)
    club.env.backend.delete_channel(thread.id)
    await club.env.settle()
    assert await club.points("Ann") == [5]


async def test_words_can_be_erased_even_after_the_joining_is_undone(club):
    await club.run(club.zed, "table join")
    await club.run(club.zed, "roll", dice="1", note="Regrettable")
    for _ in range(2):
        await club.run(club.gm, "gm undo")
    await club.run(club.zed, "privacy")
    await club.press(club.zed, "Delete my data")
    assert b"Regrettable" not in on_disk(club)


async def test_a_bot_that_never_runs_for_long_still_purges(club):
    club.env.backend.delete_channel(club.channel.id)
    await club.env.settle()
    await club.restart(down_for=31 * DAY)
    assert club.stored() == ([], [])


async def test_a_move_spares_a_table_that_was_thought_lost(club):
    await club.env.bot.services.runner.store.write(
        lambda db: db.execute("UPDATE tables SET doomed = 1").rowcount
    )
    await club.run(club.ann, "roll", dice="5")
    assert club.sql("SELECT doomed FROM tables") == [(None,)]


async def erase(club, member):
    await club.run(member, "privacy")
    return await club.press(member, "Delete my data")


async def test_erasing_during_an_import_reaches_all_that_it_brings(club, monkeypatch):
    await club.run(
        club.ann, "sheet import", file=("a.txt", b"Name: Mel\nDex 3\n\nShe keeps a Regrettable diary.")
    )
    file = await exported(club)
    other = club.server.create_text_channel("other")
    question = (await club.run(club.ann, "privacy")).message
    monkeypatch.setattr(batches, "ROWS_A_SLICE", 1)
    services = club.env.bot.services
    write_a_slice, begun, erasing_too = services.runner.store.write_unsynced, asyncio.Event(), asyncio.Event()

    async def held_up(work):
        begun.set()
        await erasing_too.wait()
        return await write_a_slice(work)

    monkeypatch.setattr(services.runner.store, "write_unsynced", held_up)
    async with all_at_once(club):
        await club.gm.slash(other, "table import", file=file)
        await begun.wait()
        await club.use_control(club.ann, "Delete my data", question)
        erasing_too.set()
    assert "Bo" in await club.run(club.gm, "table show", other)
    assert b"Regrettable" not in on_disk(club)
    assert str(club.ann.id).encode() not in on_disk(club)


async def test_an_import_that_a_crash_cuts_short_is_purged_at_the_next_start(club):
    with closing(sqlite3.connect(club.database)) as db, db:
        db.execute("INSERT INTO tables (id, arriving) VALUES ('half', 1)")
    await club.restart()
    assert club.sql("SELECT id FROM tables WHERE id = 'half'") == []


async def test_a_pool_typed_for_somebody_silent_is_erased_with_its_author(club):
    await club.run(club.ann, "sheet create", name="Mel", traits="Dex 3")
    await club.run(club.bo, "sheet create", name="Bran", traits="Dex 3, Wits 2")
    await club.run(club.ann, "roll", dice="dex", against="Bran", their_pool="wItS + dEx")
    await club.press(club.gm, "Roll for the silent")
    await erase(club, club.ann)
    assert b"wItS" not in on_disk(club)


async def test_the_name_of_an_effect_is_erased_from_other_peoples_rolls(club):
    await club.run(
        club.ann, "sheet create", name="Mel", traits="Dex 3, Charm: Quillon (1wp; scene; +1, +1 Dex)"
    )
    await club.run(club.bo, "sheet create", name="Bran", traits="Dex 3")
    await club.run(club.ann, "charm use", name="Quillon", on="Bran")
    assert "Quillon" in await club.run(club.bo, "roll", dice="dex")
    await club.run(club.bo, "check", pool="dex")
    await erase(club, club.ann)
    assert b"Quillon" not in on_disk(club)
    assert b"quillon" not in on_disk(club)


async def test_erasing_one_roller_leaves_anothers_working(club):
    for player, name, trait in (club.ann, "Mel", "Origami"), (club.bo, "Bran", "Juggling"):
        traits = f"Dex 3, {trait} 2, Charm: {trait} Art (1wp; +1)"
        await club.run(player, "sheet create", name=name, traits=traits)
    await club.run(club.gm, "gm call", pool="dex", characters="Mel, Bran")
    for player, trait in (club.ann, "Origami"), (club.bo, "Juggling"):
        await club.fill(player, await club.press(player, "Spend"), charms=f"{trait} Art")
    await erase(club, club.ann)
    assert b"Origami" not in on_disk(club)
    assert club.shown().count("Juggling Art") == 2  # in the working, and on the receipt


async def test_erasing_a_former_owner_leaves_a_charm_to_be_ended(club):
    await club.run(
        club.ann, "sheet create", name="Mel", type="Solar", traits="Charm: Brass Skin (5m; scene; +3 soak)"
    )
    await club.run(club.ann, "charm use", name="Brass Skin")
    await club.run(club.ann, "sheet give", player=club.bo)
    await erase(club, club.ann)
    assert "Brass Skin ends on Mel" in await club.run(club.bo, "charm end", name="Brass Skin")
    assert "committed" not in await club.run(club.bo, "sheet show")
