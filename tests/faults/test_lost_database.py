"""A database that is emptied, deleted or damaged, and `dramaturge restore`, as real processes."""

import os
import shutil
import sqlite3
import time
from contextlib import closing

import pytest

from bot.store import backups
from tests.loopback.server import ANN, GM
from tests.loopback.stand_in import ending

PAGE = 4_096


async def command(discord, database, *arguments):
    async with discord.process(database, *arguments) as process:
        return await ending(process)


async def play_and_back_up(discord, database):
    """Leaves Ann with 7 points in the day's backup, and 8 in the database."""
    async with discord.bot(database):
        await discord.until_idle()  # until it has found no game to back up
        await discord.run(GM, 1, "table open")
        await discord.run(ANN, 1, "table join")
        await discord.run(GM, 1, "gm points", player=ANN, amount=2)
    async with discord.bot(database) as process:
        await discord.until_idle()
        process.terminate()
        await ending(process)
    async with discord.bot(database) as process:
        await discord.run(GM, 1, "gm points", player=ANN, amount=1)
        process.terminate()
        await ending(process)


async def anns_points(discord, database):
    async with discord.bot(database):
        shown = (await discord.run(GM, 1, "table show")).text
    return int(shown.partition("Ann: ")[2].split()[0])


def zero_the_log(database):
    with closing(sqlite3.connect(database)) as db:
        (page,) = db.execute("SELECT rootpage FROM sqlite_master WHERE name = 'journal'").fetchone()
    with database.open("r+b") as file:
        file.seek((page - 1) * PAGE)
        file.write(bytes(PAGE))


def garble_a_record(database):
    database.write_bytes(database.read_bytes().replace(b'"is":"Seat"', bytes(11)))


@pytest.mark.parametrize(
    ("harm", "why"),
    [
        (lambda database: database.write_bytes(b""), "is empty"),
        (lambda database: database.unlink(), "has gone"),
        (zero_the_log, "is damaged"),
        (garble_a_record, "is damaged"),
    ],
)
async def test_it_will_not_start_until_the_database_is_restored(discord, database, harm, why):
    await play_and_back_up(discord, database)
    harm(database)
    code, output = await command(discord, database, "run")
    assert code == 78
    assert f"{database} {why}. Run `dramaturge restore`" in output
    assert why in (await command(discord, database, "check"))[1]

    assert (await command(discord, database, "restore"))[0] == 0
    assert await anns_points(discord, database) == 7


async def test_a_database_deleted_in_mid_play_stops_the_bot_and_loses_no_move(discord, database):
    async with discord.bot(database) as process:
        await discord.until_idle()
        await discord.run(GM, 1, "table open")
        await discord.run(ANN, 1, "table join")
        await discord.run(GM, 1, "gm points", player=ANN, amount=4)
        shutil.rmtree(database.parent)
        assert "Nothing was saved" in (await discord.run(GM, 1, "gm points", player=ANN, amount=1)).text
        code, output = await ending(process)
    assert code == 78
    assert "has gone. Run `dramaturge restore`" in output
    await command(discord, database, "restore")
    assert await anns_points(discord, database) == 9


async def test_damage_in_mid_play_is_not_called_a_full_disk(discord, database):
    await play_and_back_up(discord, database)
    async with discord.bot(database) as process:
        await discord.until_idle()
        zero_the_log(database)
        assert "lost or damaged" in (await discord.run(GM, 1, "table log")).text
        code, output = await ending(process)
    assert code == 78
    assert "is damaged" in output
    assert len(backups.newest_first(database)) == 1


async def test_a_restore_can_be_taken_back(discord, database):
    await play_and_back_up(discord, database)
    _, output = await command(discord, database, "restore")
    (replaced,) = database.parent.glob("game.db.backups/replaced-*.db")
    assert str(replaced) in output
    await command(discord, database, "restore", replaced)
    assert await anns_points(discord, database) == 8


async def test_a_restore_that_cannot_work_changes_nothing(discord, database):
    assert "no sound backup" in (await command(discord, database, "restore"))[1]
    await play_and_back_up(discord, database)
    notes = database.with_name("notes.txt")
    notes.write_text("Not a database. " * 50)
    for file, why in (notes, "no database"), (database, "itself"), (notes.with_name("none.db"), "no file"):
        code, output = await command(discord, database, "restore", file)
        assert code == 1
        assert why in output
    async with discord.bot(database):
        assert "already running" in (await command(discord, database, "restore"))[1]
    assert await anns_points(discord, database) == 8


async def test_check_gives_the_age_of_the_last_backup(discord, database):
    await play_and_back_up(discord, database)
    (backup,) = backups.newest_first(database)
    for hours, line in (5, "ok      The last backup is 5 hours"), (72, "PROBLEM The last backup is 3 days"):
        made = time.time() - hours * 3_600
        os.utime(backup, (made, made))
        assert line in (await command(discord, database, "check"))[1]
