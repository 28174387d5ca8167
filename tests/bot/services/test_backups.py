"""The daily backup, with the real bot on simcord."""

import shutil

from bot.store import backups
from bot.store.files import examine

HOUR, DAY = 3_600, 86_400


def holding(club, words):
    return [each for each in backups.newest_first(club.database) if words.encode() in each.read_bytes()]


async def test_a_backup_is_made_each_day_and_kept_for_seven(club):
    await club.let_pass(HOUR)
    (first,) = backups.newest_first(club.database)
    assert examine(first).tables == 1
    assert first.stat().st_mode & 0o077 == 0

    await club.let_pass(6 * DAY + 22 * HOUR)
    assert len(backups.newest_first(club.database)) == 7
    assert first.exists()

    await club.let_pass(2 * HOUR)
    assert not first.exists()
    assert len(backups.newest_first(club.database)) == 7


async def test_restarts_make_no_more_backups(club):
    for _ in range(3):
        await club.restart(down_for=HOUR)
    assert len(backups.newest_first(club.database)) == 1


async def test_erased_data_leaves_the_backups_when_privacy_says_it_will(club):
    await club.run(club.ann, "sheet create", name="Quillon", traits="Dex 3")
    await club.let_pass(HOUR)
    assert "backups keep a copy for up to 7 days" in await club.run(club.ann, "privacy")
    assert "deleted within 7 days" in await club.press(club.ann, "Delete my data")
    assert holding(club, "Quillon")
    await club.let_pass(7 * DAY)
    assert holding(club, "Quillon") == []


async def test_a_backup_that_fails_stops_no_play_and_is_tried_again(club, caplog):
    folder = club.database.with_name("game.db.backups")
    folder.write_text("in the way")
    await club.let_pass(HOUR)
    assert "The daily backup failed" in caplog.text
    assert not (await club.run(club.ann, "roll", dice="5")).private
    folder.unlink()
    await club.let_pass(HOUR)
    assert len(backups.newest_first(club.database)) == 1


async def test_a_database_that_is_swapped_under_the_bot_confirms_no_move(club):
    copy = club.database.with_name("copy.db")
    shutil.copy(club.database, copy)
    copy.replace(club.database)
    answer = await club.run(club.gm, "gm points", player=club.ann, amount=1)
    assert "Nothing was saved: the bot's database is lost or damaged" in answer
