"""The bot is killed: in the thick of play, and at each step of an erasure, an import and a backup."""

import asyncio
import shutil
import signal
import sqlite3
from contextlib import closing
from itertools import count
from random import Random

import pytest

from bot.store import backups
from bot.store.files import examine
from bot.store.loading import SqlStorage
from rules.campaign.record_types import faults
from rules.characters.character import Character
from rules.characters.sheet import CharmList
from rules.fights.d10.attack import D10Attack
from rules.fights.fight import Fight
from rules.rolls.drafts import Draft
from rules.table.game import Game
from tests.archives import exported
from tests.campaign import add_to_it, play_a_campaign
from tests.club import open_club
from tests.d10s import MEL, MINION
from tests.loopback.server import ANN, BO, GM, Channel, Upload
from tests.loopback.stand_in import HUNG, ending

CHANNEL, OTHER, TAPPED = 77, 78, 81
ARENAS = {79: "1e", 80: "2e"}
ADEPT_CHARM = "Charm: Brass Skin (5m; scene; +3 soak)"
ADEPT = f"Dex 3, {ADEPT_CHARM}"
DIARY = "Regrettable"
COPY_IS_MADE = "journal_mode = DELETE"  # a backup has been written, but not yet checked or given its name


async def sit_down(discord, channel=CHANNEL, player=ANN):
    await discord.run(GM, channel, "table open")
    await discord.run(player, channel, "table join")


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
        question.update({"components": []})


async def fight_until_killed(discord, channel):
    """At a d10 table: attacks that wait for an answer, land, and are healed."""
    while True:
        await discord.run(ANN, channel, "fight next")
        await discord.run(GM, channel, "gm heal", character="Mel")
        await discord.run(GM, channel, "fight attack", target="Mel", character="Thug", bonus=6, actions=2)


async def tap(discord, user, channel, *path):
    """Opens /play, and uses each control in turn that the panel still has. Returns the last answer."""
    answer = await discord.run(user, channel, "play")
    panel = discord.messages[answer.message]
    for start in path:
        label = min((each for each in panel.controls if each.startswith(start)), key=len, default=None)
        if label:
            answer = await (await discord.press(user, panel, label))
    return answer


async def tap_until_killed(discord, answered):
    """Builds a roll and uses a Charm from /play, over and over."""
    while True:
        await tap(discord, BO, TAPPED, "Roll or stunt", "Dexterity 3", "Melee 2", "Roll")
        answered |= {each.id for each in discord.seen(TAPPED) if "dice" in each.text}
        await tap(discord, BO, TAPPED, "Brass Skin")
        await discord.run(BO, TAPPED, "charm end", name="Brass Skin")
        await discord.run(GM, TAPPED, "gm rest")


def _asks(message):
    return "Confirm" in message.controls


async def after_calls(discord, calls):
    """With so many playing at once, the bot is then at no point in particular."""
    enough = len(discord.calls) + calls
    await discord.until(lambda: len(discord.calls) >= enough)


async def test_sigkill_loses_no_answered_move_and_leaves_none_half_made(discord, database, full):
    moments, answered, adepts, rolls = Random(1), set(), set(), set()
    async with discord.bot(database):
        await sit_down(discord)
        await discord.run(GM, CHANNEL, "table settings", story_bank=True)
        await discord.run(GM, CHANNEL, "gm points", player=ANN, amount=995)
        await sit_down(discord, OTHER)
        await sit_down(discord, TAPPED, BO)
        await discord.run(BO, TAPPED, "sheet create", name="Bran", type="Solar", traits=f"Melee 2, {ADEPT}")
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
            players.append(asyncio.create_task(tap_until_killed(discord, rolls)))
            await discord.until(lambda: answered and adepts and rolls)
            await after_calls(discord, moments.randint(5, 80))
            process.kill()
            await process.wait()
            for player in players:
                player.cancel()
            for ended in await asyncio.gather(*players, return_exceptions=True):
                assert isinstance(ended, asyncio.CancelledError | ConnectionError), ended
        # Checked on a copy, so that it is the next bot that has to recover from the crash.
        for suffix in "", "-wal":
            shutil.copy(f"{database}{suffix}", f"{database}.check{suffix}")
        with closing(sqlite3.connect(f"{database}.check")) as db:
            check_the_books(db, answered)
            check_the_charms(db, adepts)
            check_the_taps(db, rolls)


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
    for game in games_in(db):
        assert list(faults(game)) == []
        for character in game.all(Character):
            answered = answered - {character.name}
            assert game.all(CharmList, character.id)
            assert bool(character.lasting) == bool(character.commitments)
        waiting = [each.id for each in game.all(D10Attack) if not each.done]
        assert [fight.attack for fight in game.all(Fight)] == waiting
    assert answered == set()


def games_in(db):
    ids = [id for (id,) in db.execute("SELECT id FROM tables")]
    return [Game(SqlStorage(db, id), id, "", None, Random(), str) for id in ids]


def check_the_taps(db, answered):
    """Checks that every roll which was answered is in the log."""
    (table_id,) = db.execute("SELECT table_id FROM channels WHERE channel = ?", (TAPPED,)).fetchone()
    (game,) = [each for each in games_in(db) if each.table_id == table_id]
    assert sum(bool(entry.rolls) for entry in game.stored.entries()) >= len(answered)


# Long work, killed just short of each of its commits in turn


def sql(database, query):
    with closing(sqlite3.connect(database)) as db:
        return db.execute(query).fetchall()


def on_disk(database):
    return b"".join(each.read_bytes() for each in database.parent.glob("game.db*") if each.is_file())


def copy_of(database, name):
    return shutil.copytree(database.parent, database.parent.with_name(name)) / database.name


@pytest.fixture
async def played(discord, tmp_path):
    """A stopped bot's database, with no backup. Ann sits at two tables, and has words and a draft at each."""
    database = tmp_path / "played" / "game.db"
    database.parent.mkdir()
    discord.add_channels(*map(Channel, (CHANNEL, OTHER, TAPPED)))
    async with discord.bot(database) as process:
        await discord.until_idle()
        for channel in CHANNEL, OTHER:
            await sit_down(discord, channel)
            await discord.run(BO, channel, "table join")
            await discord.run(BO, channel, "sheet create", name="Bran", traits=ADEPT)
            await discord.run(ANN, channel, "sheet create", name=DIARY, type="Solar", traits=ADEPT)
            await discord.run(ANN, channel, "charm use", name="Brass Skin")
            await discord.run(ANN, channel, "roll", dice="5", note=DIARY)
            await tap(discord, ANN, channel, "Roll or stunt", "Dexterity 3")
        process.terminate()
        await ending(process)
    return database


async def survives(discord, process, answer):
    """Returns whether the bot lives to finish what it was asked."""

    async def finish():
        await answer
        await discord.until_idle()

    finishing, dying = asyncio.create_task(finish()), asyncio.create_task(process.wait())
    await asyncio.wait([finishing, dying], timeout=HUNG, return_when=asyncio.FIRST_COMPLETED)
    if finishing.done() and not finishing.exception():
        return True
    assert await asyncio.wait_for(dying, HUNG) == -signal.SIGKILL
    finishing.cancel()
    return False


async def erase_ann(discord):
    question = discord.messages[(await discord.run(ANN, CHANNEL, "privacy")).message]
    if "Delete my data" in question.controls:
        await (await discord.press(ANN, question, "Delete my data"))


async def test_sigkill_in_an_erasure(discord, played, full):
    """Each table has erased her wholly or not at all, and asking again finishes it."""
    for commits in count(1) if full else (2, 5):
        database = copy_of(played, f"at-{commits}")
        async with discord.bot(database, dies=("INSERT INTO erasures", commits)) as process:
            await discord.until_idle()
            if await survives(discord, process, erase_ann(discord)):
                assert commits > 10
                return
        async with discord.bot(database):
            await discord.until_idle(ready=True)
            assert sql(database, "SELECT * FROM erasures") == []
            seated = sql(database, f"SELECT table_id FROM records WHERE key = '{ANN.id}'")
            for part in "records", "images", "journal":
                traces = sql(database, f"SELECT table_id FROM {part} WHERE instr(body, '{DIARY}')")
                assert set(traces) <= set(seated), f"{part}, at commit {commits}"
            await erase_ann(discord)
            await discord.until_idle()
            assert DIARY.encode() not in on_disk(database)
            assert str(ANN.id).encode() not in on_disk(database)
            for channel in CHANNEL, OTHER:
                assert "3 dice" in (await discord.run(BO, channel, "roll", dice="dex")).text
        with closing(sqlite3.connect(database)) as db:
            check_the_charms(db, {"Bran"})
            assert [game.all(Draft) for game in games_in(db)] == [[], []]


@pytest.fixture
async def export(tmp_path):
    async with open_club(tmp_path / "elsewhere.db") as club:
        await club.sit_down()
        await play_a_campaign(club)
        await add_to_it(club)
        return Upload(*await exported(club))


async def import_over_the_game(discord, export):
    asked = await discord.run(GM, CHANNEL, "table import", file=export)
    await (await discord.press(GM, discord.messages[asked.message], "Confirm"))


def sheets_by_table(database):
    with closing(sqlite3.connect(database)) as db:
        assert [fault for game in games_in(db) for fault in faults(game)] == []
        return [sorted(each.name for each in game.all(Character)) for game in games_in(db)]


async def test_sigkill_in_an_import(discord, played, export, full):
    """The channel has its old game or all of the new one, and nothing half copied is left."""
    old = sheets_by_table(played)
    new = ["Frédéric", "Guard 1", "Guard 2", "Mel", "Zare"]
    outcomes = set()
    for commits in range(1, 8) if full else (3, 5):
        database = copy_of(played, f"at-{commits}")
        async with discord.bot(database, dies=("arriving) VALUES", commits)) as process:
            await discord.until_idle()
            assert not await survives(discord, process, import_over_the_game(discord, export))
        async with discord.bot(database):
            await discord.until_idle(ready=True)
            imported = "Zare" in (await discord.run(GM, CHANNEL, "gm party")).text
            assert sorted(sheets_by_table(database)) == sorted([*old, new] if imported else old)
            assert sql(database, "SELECT count(*) FROM journal") == sql(
                database, "SELECT sum(entries) FROM tables"
            )
            assert sql(database, "SELECT id FROM records WHERE table_id NOT IN (SELECT id FROM tables)") == []
            if not imported:
                await import_over_the_game(discord, export)
                await discord.until_idle()
                assert sorted(sheets_by_table(database)) == sorted([*old, new])
        outcomes.add(imported)
    assert outcomes == {False, True}


async def killed_once_the_copy_is_made(discord, database, *arguments):
    async with discord.process(database, *arguments, dies=(COPY_IS_MADE, 0)) as process:
        assert (await ending(process))[0] == -signal.SIGKILL
    while not discord.sessions.empty():
        discord.sessions.get_nowait()


async def test_sigkill_in_the_daily_backup(discord, played):
    """The unchecked copy is never taken for a backup, and doesn't outlast those that are."""
    await killed_once_the_copy_is_made(discord, played)
    assert backups.newest_first(played) == []
    async with discord.bot(played):
        await discord.until_idle()
        assert "Ann: 5 Action points" in (await discord.run(GM, CHANNEL, "table show")).text
    (backup,) = backups.newest_first(played)
    assert examine(backup) == examine(played)
    backups.drop_expired(played, backups.made_at(backup) + backups.KEPT_FOR + 1)
    assert list(backup.parent.iterdir()) == []


async def test_sigkill_in_a_backup_by_hand_keeps_the_earlier_one(discord, played, tmp_path):
    copy = tmp_path / "copy.db"
    async with discord.process(played, "backup", copy) as process:
        assert (await ending(process))[0] == 0
    earlier = copy.read_bytes()
    await killed_once_the_copy_is_made(discord, played, "backup", copy)
    assert copy.read_bytes() == earlier
    async with discord.process(played, "backup", copy) as process:
        assert (await ending(process))[0] == 0
    assert list(tmp_path.glob("copy.db*")) == [copy]


async def test_sigkill_in_a_restore_keeps_the_database(discord, played, tmp_path):
    copy = tmp_path / "copy.db"
    async with discord.process(played, "backup", copy) as process:
        await ending(process)
    async with discord.bot(played):
        await discord.run(GM, CHANNEL, "gm points", player=ANN, amount=2)
    await killed_once_the_copy_is_made(discord, played, "restore", copy)
    async with discord.bot(played):
        assert "Ann: 7 Action points" in (await discord.run(GM, CHANNEL, "table show")).text


async def test_a_killed_restore_leaves_no_copy_that_outlasts_an_erasure(discord, played, tmp_path):
    copy = tmp_path / "copy.db"
    async with discord.process(played, "backup", copy) as process:
        await ending(process)
    await killed_once_the_copy_is_made(discord, played, "restore", copy)
    async with discord.bot(played):
        await erase_ann(discord)
        await discord.until_idle()
        assert [each.name for each in played.parent.glob("game.db.restoring*")] == []
        assert DIARY.encode() not in on_disk(played)
