"""`dramaturge run` and `dramaturge backup`, as real processes."""

import asyncio
import re
import shutil
import signal
import sqlite3
from contextlib import closing
from random import Random

import pytest

from bot.store.loading import SqlStorage
from rules.campaign.record_types import faults
from rules.characters.character import Character
from rules.characters.sheet import CharmList
from rules.fights.d10.attack import D10Attack
from rules.fights.fight import Fight
from rules.table.game import Game
from tests.d10s import MEL, MINION
from tests.loopback.server import ANN, APPLICATION, GM
from tests.loopback.stand_in import TOKEN, ending

CHANNEL, OTHER = 77, 78
ARENAS = {79: "1e", 80: "2e"}
ADEPT_CHARM = "Charm: Brass Skin (5m; scene; +3 soak)"
ADEPT = f"Dex 3, {ADEPT_CHARM}"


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
        await discord.until_quiet()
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


async def buy_until_killed(discord, prefix, answered):
    """A purchase changes a purse, the bank and the log, and makes a record."""
    for n in range(10**6):
        name = f"{prefix}n{n}"
        if not (await discord.run(ANN, CHANNEL, "bank buy", subject=name, trait="Odd", rating=1)).private:
            answered.add(name)
        await discord.run(GM, CHANNEL, "bank award", player=ANN, amount=1)


async def use_charms_until_killed(discord, prefix, answered):
    """At another table: moves that change several rows, an undo, and closing and restoring the game."""
    for n in range(10**6):
        name = f"{prefix}n{n}"
        await discord.run(GM, OTHER, "table restore")
        made = await discord.run(ANN, OTHER, "sheet create", name=name, type="Solar", traits=ADEPT)
        if not made.private:
            answered.add(name)
            await discord.run(ANN, OTHER, "charm use", name="Brass Skin")
            await discord.run(ANN, OTHER, "charm end", name="Brass Skin")
            await discord.run(GM, OTHER, "gm undo")
        await discord.run(GM, OTHER, "table close")
        question = await discord.until(lambda: next(filter(_asks, discord.messages.values()), None))
        await (await discord.press(GM, question, "Confirm"))
        discord.messages.clear()


async def fight_until_killed(discord, channel):
    """At a d10 table: attacks that wait for an answer, land, and are healed."""
    while True:
        await discord.run(ANN, channel, "fight next")
        await discord.run(GM, channel, "gm heal", character="Mel")
        await discord.run(GM, channel, "fight attack", target="Mel", character="Thug", bonus=6, actions=2)


def _asks(message):
    return "Confirm" in message.controls


async def test_sigkill_loses_no_answered_move_and_leaves_none_half_made(discord, database, full):
    moments, answered, adepts = Random(1), set(), set()
    async with discord.bot(database):
        await sit_down(discord)
        await discord.run(GM, CHANNEL, "table settings", story_bank=True)
        await discord.run(GM, CHANNEL, "gm points", player=ANN, amount=995)
        await discord.run(GM, OTHER, "table open")
        await discord.run(ANN, OTHER, "table join")
        for channel, kind in ARENAS.items():
            await discord.run(GM, channel, "table open", fights=kind)
            await discord.run(ANN, channel, "table join")
            await discord.run(
                ANN, channel, "sheet create", name="Mel", type="Solar", traits=f"{MEL}, {ADEPT_CHARM}"
            )
            await discord.run(GM, channel, "gm npc", name="Thug", traits=f"{MINION}, {ADEPT_CHARM}")
    for kill in range(200 if full else 4):
        async with discord.bot(database) as process:
            players = [
                asyncio.create_task(buy_until_killed(discord, f"k{kill}p{n}", answered)) for n in range(4)
            ]
            discord.messages.clear()
            players.append(asyncio.create_task(use_charms_until_killed(discord, f"k{kill}", adepts)))
            players += [asyncio.create_task(fight_until_killed(discord, channel)) for channel in ARENAS]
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
            check_the_charms(db, adepts)
    assert answered
    assert adepts


def check_the_books(db, answered):
    def column(sql):
        return [value for (value,) in db.execute(sql.replace("BODY", "CAST(body AS TEXT)"))]

    here = f"(SELECT table_id FROM channels WHERE channel = {CHANNEL})"
    assert column("PRAGMA integrity_check") == ["ok"]
    bought = column("SELECT json_extract(BODY, '$.subject.text') FROM records WHERE kind = 'Detail'")
    (purse,) = column(
        f"SELECT json_extract(BODY, '$.points') FROM records WHERE key = '{ANN.id}' AND table_id = {here}"
    )
    (bank,) = column(f"SELECT json_extract(BODY, '$.bank') FROM records WHERE id = {here}")
    purchases, awards = (
        column(f"SELECT count(*) FROM journal WHERE BODY LIKE '%{each}%'")[0]
        for each in ("the trait", "bank pays")
    )
    assert answered <= set(bought)
    assert (purse + bank, len(bought), bank) == (1000, purchases, purchases - awards)
    assert column("SELECT count(*) FROM journal") == column("SELECT sum(entries) FROM tables")


def check_the_charms(db, answered):
    """Every sheet is whole, a Charm is on exactly when its motes are committed, and an attack has its fight."""
    for (table_id,) in db.execute("SELECT id FROM tables").fetchall():
        game = Game(SqlStorage(db, table_id), table_id, "", None, Random(), str)
        assert list(faults(game)) == []
        for character in game.all(Character):
            answered = answered - {character.name}
            assert game.all(CharmList, character.id)
            assert bool(character.lasting) == bool(character.commitments)
        waiting = [each.id for each in game.all(D10Attack) if not each.done]
        assert [fight.attack for fight in game.all(Fight)] == waiting
    assert answered == set()
