"""`dramaturge run` and `dramaturge backup`, as real processes."""

import asyncio
import re
import signal
import sqlite3
from contextlib import closing, suppress

import pytest

from tests.loopback.server import ANN, APPLICATION, GM
from tests.loopback.stand_in import TOKEN, ending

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
    assert {"roll", "bid", "gm"} <= {each["name"] for each in discord.synced[0]}
    assert f"client_id={APPLICATION}&scope=bot+applications.commands&permissions=274878024768" in output
    assert not any(each in output for each in (TOKEN, "whisper", "Traceback"))


@pytest.mark.parametrize(("token", "why"), [("", "isn't set"), ("wrong", "rejected"), ("a\nb", "characters")])
async def test_a_bad_token(discord, database, token, why):
    assert why in await refusal(discord, database, token=token)


async def test_a_token_in_quotes_as_dockers_env_file_leaves_it(discord, database):
    async with discord.bot(database, token=f'"{TOKEN}"'):
        assert not (await discord.run(GM, CHANNEL, "table open")).private


async def test_a_rejected_token_is_tried_once_and_ends_so_that_nothing_loops(discord, database):
    async with discord.process(database, token="wrong") as process:
        assert (await ending(process))[0] == 78
    async with discord.process(database, "run", "--stay-up", token="wrong") as process:
        assert b"rejected" in await process.stdout.readline()
        with suppress(TimeoutError):  # a slow machine can only make this miss an early end
            await asyncio.wait_for(process.wait(), 0.5)
        assert process.returncode is None
        process.terminate()
        await ending(process)
    assert len(discord.calls) == 2


async def test_with_no_network_it_waits_until_there_is_one(discord, database):
    discord.reachable = False
    async with discord.process(database) as process:
        assert re.search(rb"can't be reached: \w.+ Trying again", await process.stdout.readline())
        discord.reachable = True
        assert await discord.next_session() == "identified"
        assert not (await discord.run(GM, CHANNEL, "table open")).private
        process.terminate()
        code, output = await ending(process)
    assert code == 0
    assert "Traceback" not in output
    assert "Unclosed" not in output


async def test_it_can_be_stopped_while_it_waits(discord, database):
    discord.reachable = False
    async with discord.process(database) as process:
        await process.stdout.readline()
        process.terminate()
        assert (await ending(process))[0] == 0


async def test_the_database_option_outranks_the_environment(discord, database, tmp_path):
    named = tmp_path / "named.db"
    async with discord.process(database, "run", "--database", named):
        await discord.next_session()
    assert named.exists()
    assert not database.exists()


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
            await discord.run(ANN, CHANNEL, "table show")  # by when the move is in hand
            process.send_signal(signal.SIGTERM)
            await discord.run(ANN, CHANNEL, "table show")  # and the signal has been heard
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
            assert f"Backed up {database}, which holds 1 table" in (await ending(backup))[1]
        await discord.run(GM, CHANNEL, "gm points", player=ANN, amount=50)
        for precious in database, notes:
            assert "left alone" in await refusal(discord, database, "backup", precious)
    async with discord.process(restored, "restore", copy) as restore:
        assert (await ending(restore))[0] == 0
    async with discord.bot(restored):
        assert "Ann now has 10" in (await discord.run(GM, CHANNEL, "gm points", player=ANN, amount=1)).text


async def test_a_good_backup_is_never_replaced_by_a_bad_one(discord, database, tmp_path):
    copy, bad = tmp_path / "copy.db", tmp_path / "bad.db"
    async with discord.bot(database):
        await sit_down(discord)
        async with discord.process(database, "backup", copy) as backup:
            await ending(backup)
    good = copy.read_bytes()
    for rubbish, why in (b"", "is empty"), (good[:8192] + bytes(4096) + good[12288:], "damaged"):
        bad.write_bytes(rubbish)
        assert why in await refusal(discord, bad, "backup", copy)
    assert copy.read_bytes() == good
