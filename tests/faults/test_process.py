"""`dramaturge run` and `dramaturge backup`, as real processes."""

import asyncio
import shutil
import signal
import sqlite3
from contextlib import closing
from random import Random

import pytest

from tests.loopback.stand_in import ANN, APPLICATION, GM, TOKEN, ending, stand_in

CHANNEL = 77


async def sit_down(discord):
    await discord.run(GM, CHANNEL, "table open")
    await discord.run(ANN, CHANNEL, "table join")


async def refusal(discord, database, *arguments, **options):
    async with discord.process(database, *arguments, **options) as process:
        code, output = await ending(process)
    assert code != 0
    assert len(output.splitlines()) == 1, output
    return output


async def test_it_starts_plays_survives_a_dropped_connection_and_logs_nothing_private(discord, database):
    async with discord.bot(database) as process:
        await sit_down(discord)
        await discord.socket.close(code=4000)
        assert await discord.next_session() == "resumed"
        assert "whisper" in (await discord.run(ANN, CHANNEL, "roll", dice="5", note="whisper")).text
        assert (await discord.run(ANN, CHANNEL, "roll", dice="whisper")).private
        process.terminate()
        code, output = await ending(process)
    assert code == 0
    assert len(discord.synced) == 1
    assert {"roll", "bid", "gm"} <= set(discord.synced[0])
    assert f"client_id={APPLICATION}&scope=bot+applications.commands&permissions=274878024768" in output
    assert not any(each in output for each in (TOKEN, "whisper", "Traceback"))


@pytest.mark.parametrize(("token", "why"), [("", "isn't set"), ("wrong", "rejected"), ("a\nb", "characters")])
async def test_a_bad_token(discord, database, token, why):
    assert why in await refusal(discord, database, token=token)


async def test_no_network(database):
    async with stand_in() as gone:
        pass
    assert "can't be reached" in await refusal(gone, database)


@pytest.mark.parametrize("obstacle", ["a folder", "under a file", "not a database"])
async def test_a_database_that_cannot_be_written(discord, database, obstacle):
    database.mkdir() if obstacle == "a folder" else database.write_text("Notes, not a database. " * 20)
    assert "can't be opened" in await refusal(
        discord, database / "x.db" if obstacle == "under a file" else database
    )


async def test_a_second_bot_and_a_newer_database_are_refused(discord, database):
    async with discord.bot(database):
        assert "already running" in await refusal(discord, database)
        assert not (await discord.run(GM, CHANNEL, "table open")).private
    with closing(sqlite3.connect(database)) as db:
        db.execute("PRAGMA user_version = 99")
    assert "newer release" in await refusal(discord, database)


async def test_sigterm_finishes_the_move_in_hand(discord, database):
    async with discord.bot(database) as process:
        await sit_down(discord)
        with closing(sqlite3.connect(database, isolation_level=None)) as blocker:
            blocker.execute("BEGIN IMMEDIATE")
            answer = await discord.send(GM, CHANNEL, "gm points", player=ANN, amount=2)
            await asyncio.wait_for(discord.deferred.wait(), 30)
            process.send_signal(signal.SIGTERM)
            await asyncio.sleep(0.5)
            assert "restarting" in (await discord.run(GM, CHANNEL, "gm chapter")).text
        assert (await ending(process))[0] == 0
        assert "Ann now has 7" in answer.result().text
    async with discord.bot(database):
        assert "Ann: 7 Action points" in (await discord.run(GM, CHANNEL, "table show")).text


async def test_a_backup_taken_in_mid_play_restores(discord, database, tmp_path):
    copy, restored, notes = tmp_path / "copy.db", tmp_path / "restored.db", tmp_path / "notes.txt"
    notes.write_text("Keep me")
    assert "no database" in await refusal(discord, database, "backup", copy)
    async with discord.bot(database):
        await sit_down(discord)
        for _ in range(2):  # the second replaces the first
            await discord.run(GM, CHANNEL, "gm points", player=ANN, amount=2)
            async with discord.process(database, "backup", copy) as backup:
                while backup.returncode is None:
                    await discord.run(ANN, CHANNEL, "roll", dice="5")
            assert backup.returncode == 0
        await discord.run(GM, CHANNEL, "gm points", player=ANN, amount=50)
        for precious in database, notes:
            assert "left alone" in await refusal(discord, database, "backup", precious)
    shutil.copy(copy, restored)
    async with discord.bot(restored):
        assert "Ann now has 10" in (await discord.run(GM, CHANNEL, "gm points", player=ANN, amount=1)).text


async def buy_until_killed(discord, prefix, answered):
    """A purchase changes a purse, the bank and the log, and makes a record."""
    for n in range(10**6):
        name = f"{prefix}n{n}"
        if not (await discord.run(ANN, CHANNEL, "bank buy", subject=name, trait="Odd", rating=1)).private:
            answered.add(name)
        await discord.run(GM, CHANNEL, "bank award", player=ANN, amount=1)


async def test_sigkill_loses_no_answered_move_and_leaves_none_half_made(discord, database, full):
    moments, answered = Random(1), set()
    async with discord.bot(database):
        await sit_down(discord)
        await discord.run(GM, CHANNEL, "table settings", story_bank=True)
        await discord.run(GM, CHANNEL, "gm points", player=ANN, amount=995)
    for kill in range(200 if full else 4):
        async with discord.bot(database) as process:
            players = [
                asyncio.create_task(buy_until_killed(discord, f"k{kill}p{n}", answered)) for n in range(4)
            ]
            await asyncio.sleep(moments.uniform(0.05, 0.3))
            process.kill()
            await process.wait()
            for player in players:
                player.cancel()
            await asyncio.gather(*players, return_exceptions=True)
        # Checked on a copy, so that it is the next bot that has to recover from the crash.
        for suffix in "", "-wal":
            shutil.copy(f"{database}{suffix}", f"{database}.check{suffix}")
        with closing(sqlite3.connect(f"{database}.check")) as db:
            check_the_books(db, answered)
    assert answered


def check_the_books(db, answered):
    def column(sql):
        return [value for (value,) in db.execute(sql.replace("BODY", "CAST(body AS TEXT)"))]

    assert column("PRAGMA integrity_check") == ["ok"]
    bought = column("SELECT json_extract(BODY, '$.subject.text') FROM records WHERE kind = 'Detail'")
    (purse,) = column(f"SELECT json_extract(BODY, '$.points') FROM records WHERE key = '{ANN.id}'")
    (bank,) = column("SELECT json_extract(BODY, '$.bank') FROM records WHERE kind = 'Table'")
    purchases, awards = (
        column(f"SELECT count(*) FROM journal WHERE BODY LIKE '%{each}%'")[0]
        for each in ("the trait", "bank pays")
    )
    assert answered <= set(bought)
    assert (purse + bank, len(bought), bank) == (1000, purchases, purchases - awards)
    assert column("SELECT count(*) FROM journal") == column("SELECT entries FROM tables")
