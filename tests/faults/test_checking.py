"""`dramaturge check`, as a real process."""

import pytest

from tests.loopback.server import APPLICATION, GM, INVITED_WITH
from tests.loopback.stand_in import TOKEN, ending

ADD_REACTIONS, ADMINISTRATOR = 64, 8


async def check(discord, database, **options):
    async with discord.process(database, "check", **options) as process:
        code, output = await ending(process)
    assert TOKEN not in output
    return code, [line for line in output.splitlines() if not line.startswith("ok")], output


async def test_all_is_well_beside_a_running_bot(discord, database):
    async with discord.bot(database):
        await discord.run(GM, 1, "table open")
        mark = len(discord.calls)
        code, problems, output = await check(discord, database)
    assert (code, problems) == (0, [])
    assert f"{database} is sound, is in format 3, and holds 1 table" in output
    assert f"client_id={APPLICATION}" in output
    assert all(kind.startswith("GET") for kind in discord.kinds_since(mark))
    assert discord.sessions.empty()


async def test_before_the_first_start_it_makes_nothing_and_names_what_is_missing(discord, database):
    discord.servers = {
        "Fine": INVITED_WITH,
        "Strict": INVITED_WITH - ADD_REACTIONS,
        "Trusting": ADMINISTRATOR,
    }
    code, problems, output = await check(discord, database)
    assert (code, list(database.parent.iterdir())) == (1, [])
    assert "none of the commands" in problems[0]
    assert problems[1:] == ["PROBLEM In 'Strict', it lacks Add Reactions."]
    assert "'Fine'" in output
    assert "'Trusting'" in output


async def test_commands_of_another_release_are_named(discord, database):
    async with discord.bot(database):
        next(each for each in discord.synced[0] if each["name"] == "roll")["options"].pop()
    _, (problem,), _ = await check(discord, database)
    assert "as in /roll. Restart the bot." in problem


async def test_a_bad_database_and_a_bad_token_are_both_reported(discord, database):
    database.write_text("Notes, not a database. " * 20)
    code, problems, _ = await check(discord, database, token="wrong")
    assert code == 1
    assert "can't be read" in problems[0]
    assert "rejected" in problems[1]


async def test_commands_that_were_synced_for_other_places_are_named(discord, database):
    async with discord.bot(database):
        discord.user_install = True
    _, (problem,), _ = await check(discord, database)
    assert "/help, /odds, /play, /privacy and /roll" in problem


async def test_what_a_crash_left_is_left_alone(discord, database):
    async with discord.bot(database):
        await discord.run(GM, 1, "table open")
    files = database, database.with_name("game.db-wal")
    before = [each.read_bytes() for each in files]
    assert "holds 1 table" in (await check(discord, database))[2]
    assert [each.read_bytes() for each in files] == before


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
async def test_settings_as_windows_saves_them(discord, database, encoding):
    database.with_name(".env").write_text(f"# Frédéric's bot\r\nDISCORD_TOKEN={TOKEN}\r\n", encoding=encoding)
    assert "The token is that of" in (await check(discord, database, token=None))[2]
