"""A game that is closed, stranded or moved is kept whole."""

import gzip
import json

import discord
import pytest

from bot.delivery import files
from bot.runtime.runner import Origin
from rules.core import limits
from rules.table.seat import Person
from tests.archives import close, exported
from tests.campaign import play_a_campaign, play_on
from tests.club import attachments, labels, text

DAY = 86_400


async def strand(club):
    club.env.backend.delete_channel(club.channel.id)
    await club.env.settle()


@pytest.mark.parametrize("loss", [close, strand])
async def test_a_lost_game_is_restored_whole_in_another_channel(club, loss):
    await play_a_campaign(club)
    await loss(club)
    await club.restart(down_for=29 * DAY)
    other = club.server.create_text_channel("other")
    await club.refused(club.ann, "table restore", other, because="no game")
    await club.run(club.gm, "table restore", other)
    assert "Bo's turn" in club.shown(other)
    assert "Ann raises to 1" in await club.run(club.cy, "table log", other)
    await club.run(club.gm, "gm undo", other)
    await club.run(club.ann, "bid raise", other)
    await play_on(club, other)
    await club.let_pass(2 * DAY)
    assert "Ann" in await club.run(club.ann, "table show", other)


async def test_restored_in_its_own_channel_a_game_has_its_threads_and_links_back(club):
    thread, linked = club.private_thread("plot"), club.server.create_text_channel("linked")
    await club.run(club.gm, "table link", channel=linked)
    await club.run(club.gm, "fight start", thread)
    await close(club)
    await club.run(club.gm, "table restore")
    assert "A fight!" in await club.run(club.gm, "fight show", thread)
    assert "Begin" in labels(club.find(club.ann, "Join", thread))
    assert "Ann" in await club.run(club.ann, "table show", linked)


async def test_a_closed_game_goes_after_30_days_and_only_its_server_can_have_it(club):
    await close(club)
    elsewhere = club.env.create_guild()
    visitor = elsewhere.add_member(club.gm.user)
    await club.refused(visitor, "table restore", elsewhere.create_text_channel("x"), because="no game")
    await club.restart(down_for=31 * DAY)
    assert club.stored() == ([], [])
    await club.refused(club.gm, "table restore", because="no game")


async def test_with_several_closed_games_the_gm_chooses(club):
    await club.run(club.gm, "gm chapter")
    await close(club)
    await club.let_pass(60)
    await club.run(club.gm, "table open")
    await club.refused(club.gm, "table restore", because="already has a table")
    await close(club)
    assert "Game 2: chapter 2, with Gale, Ann, Bo and Cy" in await club.changes_nothing(
        club.run(club.gm, "table restore")
    )
    await club.press(club.gm, "Restore game 2")
    assert "chapter 2" in await club.run(club.ann, "table show")


async def test_a_game_that_an_import_replaced_can_be_restored(club):
    empty_game = await exported(club)
    await club.run(club.ann, "sheet create", name="Later", traits="Dex 1")
    await club.run(club.gm, "table import", file=empty_game)
    await club.press(club.gm, "Confirm")
    other = club.server.create_text_channel("other")
    await club.run(club.gm, "table restore", other)
    assert "Later" in await club.run(club.ann, "sheet list", other)


async def test_nothing_of_a_closed_table_looks_live_or_moves(club):
    await play_a_campaign(club)
    copy = (await club.run(club.ann, "dramatic show")).message
    await close(club)
    assert [label for each in club.seen() for label in labels(each)] == []
    before = club.stored()
    assert "/table restore" in await club.press(club.ann, "Assist", on=copy)
    assert labels(club.now(copy)) == []
    await club.let_pass(5 * DAY)  # past the turn timer
    assert club.stored() == before


async def test_deleting_a_sheet_asks_and_hands_it_over(club):
    await club.run(club.ann, "sheet create", name="Zare", traits="Dex 4")
    assert "Delete Zare?" in await club.changes_nothing(club.run(club.ann, "sheet delete", character="z"))
    await club.changes_nothing(club.press(club.ann, "Cancel"))
    await club.run(club.ann, "sheet delete", character="z")
    (sheet,) = (await attachments(club, await club.press(club.ann, "Delete"))).items()
    assert "Zare" not in await club.run(club.ann, "sheet list")
    await club.run(club.ann, "sheet import", file=sheet)
    assert "Dexterity 4" in await club.run(club.ann, "sheet show")


async def test_an_imported_log_keeps_its_secrets_and_can_be_erased(club):
    await club.run(club.ann, "roll", dice="3", note="Regrettable", secret=True)
    await club.run(club.bo, "roll", club.private_thread("aside"), dice="3", note="Whispered")
    other = club.server.create_text_channel("other")
    await club.run(club.gm, "table import", other, file=await exported(club))
    assert "Regrettable" in await club.run(club.ann, "table log", other)
    for_cy = await club.run(club.cy, "table log", other)
    assert "Ann joins" in for_cy
    assert "Regrettable" not in for_cy
    assert "Whispered" not in for_cy
    await club.refused(club.gm, "gm undo", other, entry=2, because="too old")
    await club.run(club.ann, "privacy")
    await club.press(club.ann, "Delete my data")
    assert "Regrettable" not in str(club.stored())


@pytest.mark.parametrize(("limit", "whole"), [(3_000, True), (1_000, False)])
async def test_a_long_game_is_compressed_and_says_if_its_oldest_entries_do_not_fit(club, limit, whole):
    for n in range(30):
        await club.run(club.ann, "roll", dice="9", note=f"Roll {n}")
    gm = Origin(Person(str(club.gm.id), ""), club.channel.id)
    download = await club.env.bot.services.runner.look(gm, lambda game: files.export_file(game, limit))
    assert download.name == "table-chapter-1.json.gz"
    assert len(download.data) <= limit
    assert (len(json.loads(gzip.decompress(download.data))["log"]) == 34) == whole
    assert ("didn't fit" in download.about) != whole
    other = club.server.create_text_channel("other")
    await club.run(club.gm, "table import", other, file=download[:2])
    assert "Roll 29" in await club.run(club.bo, "table log", other)


@pytest.mark.parametrize(
    ("damage", "why"),
    [
        (lambda data: gzip.compress(data)[:-30], "can't be unpacked"),
        (lambda data: gzip.compress(data + b" " * limits.UNPACKED_BYTES, 1), "limit of 128 MiB"),
        (lambda data: data.replace(b'"number":3', b'"number":1'), "out of order"),
        (lambda data: data.replace(b'"place":"', b'"place":"#'), "time or place"),
        (lambda data: data.replace(b'"at":', b'"at":9999'), "time or place"),
    ],
)
async def test_a_damaged_log_or_archive_is_refused(club, damage, why):
    name, data = await exported(club)
    await club.refused(club.gm, "table import", file=(name, damage(data)), because=why)


async def test_undo_images_are_bounded_in_bytes(club, monkeypatch):
    await club.run(club.gm, "gm npc", name="Mob", traits="Sta 2", count=20)
    monkeypatch.setattr(limits, "UNDO_BYTES", 30_000)
    for agency in range(4, 14):
        await club.run(club.gm, "table settings", agency=agency)
        await club.run(club.gm, "gm chapter")
    ((counted, kept),) = club.sql("SELECT image_size, (SELECT sum(length(body)) FROM images) FROM tables")
    assert 15_000 < kept == counted <= 30_000
    assert "is undone" in await club.run(club.gm, "gm undo")
    await club.refused(club.gm, "gm undo", entry=7, because="too old")
    assert not any("Mob" in text(each) for each in club.seen())


@pytest.mark.parametrize("how", ["unlinked", "taken while closed", "undone after a move"])
async def test_a_fight_that_no_command_could_reach_is_put_away(club, how):
    linked, here = club.server.create_text_channel("linked"), club.channel
    await club.run(club.gm, "table link", channel=linked)
    thread = club.thread("brawl", linked)
    await club.run(club.gm, "fight start", thread)
    if how == "unlinked":
        await club.run(club.gm, "table link", channel=linked, unlink=True)
    elif how == "taken while closed":
        await close(club)
        await club.run(club.zed, "table open", thread)
        await club.run(club.gm, "table restore")
    else:
        await club.run(club.gm, "fight end", thread)
        await close(club)
        here = club.server.create_text_channel("other")
        await club.run(club.gm, "table restore", here)
        await club.run(club.gm, "gm undo", here, entry=7)
    assert [label for each in club.seen(thread) for label in labels(each) if label == "Begin"] == []
    assert not any(
        "fight is over" in text(each) and "taken back" not in text(each) for each in club.seen(thread)
    )
    await club.run(club.gm, "table show", here)
    await club.press(club.gm, "See a fight", at=here)
    await club.press(club.gm, "Show it in this channel", at=here)
    assert "fight is over" in await club.run(club.gm, "fight end", here)


async def test_a_finished_card_has_its_controls_back_and_a_deleted_link_stays_gone(club):
    linked = club.server.create_text_channel("linked")
    await club.run(club.gm, "table link", channel=linked)
    await club.run(club.ann, "sheet create", name="Mel", traits="Str 2, Sta 2, Int 1")
    await club.run(club.ann, "prowess fall", yards=30)
    await close(club)
    club.env.backend.delete_channel(linked.id)
    await club.run(club.gm, "table restore")
    await club.press(club.ann, "Apply")
    assert "Played in" not in await club.run(club.ann, "table show")


async def test_a_manager_can_restore_a_game_whose_gm_has_gone(club):
    await strand(club)
    club.server.remove_member(club.gm)
    role = club.server.create_role("Admin", permissions=discord.Permissions(manage_guild=True))
    manager, other = club.member("Max", roles=[role]), club.server.create_text_channel("other")
    await club.run(manager, "table restore", other)
    assert "Max: GM" in await club.run(club.ann, "table show", other)


async def test_a_restored_game_keeps_a_linked_thread_that_is_archived(club):
    thread = club.thread("letters", club.server.create_text_channel("post"))
    await club.run(club.gm, "table link", channel=thread)
    await club.run(club.gm, "table close")
    await club.press(club.gm, "Confirm")
    club.env.bot.get_guild(club.server.id)._remove_thread(thread)  # as discord.py does on archiving
    await club.run(club.gm, "table restore")
    assert "Ann: 5" in await club.run(club.ann, "table show", thread)
