"""Who may sit, who may be GM, and who may take a thread."""

import discord
import pytest

from tests.archives import exported


async def test_somebody_removed_stays_out_until_a_gm_lets_them_back(club):
    await club.run(club.gm, "gm points", player=club.bo, amount=2)
    await club.run(club.gm, "gm remove", player=club.bo)
    await club.refused(club.bo, "table join", because="removed you")
    await club.refused_press(club.bo, "Join", because="removed you")
    await club.refused(club.gm, "gm add", player=club.bo, because="Bo isn't at this table")
    await club.run(club.gm, "table show")
    await club.press(club.gm, "Let Bo back")
    assert "with 7 Action points" in await club.run(club.bo, "table join")


@pytest.mark.parametrize("way", ["open", "import", "link", "restore"])
@pytest.mark.parametrize("taker", ["zed", "bo"])
async def test_a_thread_of_the_game_cannot_be_taken_from_it(club, way, taker):
    taker = getattr(club, taker)
    thread, own = club.thread("scene"), club.server.create_text_channel("own")
    await club.run(club.ann, "roll", thread, dice="3")
    await club.run(taker, "table open", own)
    at, options = {
        "import": (thread, {"file": await exported(club)}),
        "link": (own, {"channel": thread}),
    }.get(way, (thread, {}))
    await club.refused(taker, f"table {way}", at, **options, because="thread")


async def test_a_stranger_cannot_take_even_an_unused_thread_but_the_gm_can_take_any(club):
    thread = club.thread("scene")
    await club.refused(club.zed, "table open", thread, because="part of its channel's game")
    await club.run(club.ann, "roll", thread, dice="3")
    assert "The table is open" in await club.run(club.gm, "table open", thread)


async def test_only_a_person_who_has_sat_down_is_made_a_gm(club):
    await club.refused(club.gm, "gm add", player=club.zed, because="can join with /play")
    assert "nothing about you" in await club.run(club.zed, "privacy")
    robot = club.server.add_member(club.env.create_user("Robot", bot=True))
    await club.refused(club.gm, "gm add", player=robot, because="is a bot")


@pytest.mark.parametrize("command", ["table leave", "gm remove"])
async def test_a_gm_cannot_step_down_while_the_only_other_is_away(club, command):
    await club.run(club.gm, "gm add", player=club.ann)
    await club.run(club.ann, "table away")
    options = {"player": club.gm} if command == "gm remove" else {}
    await club.refused(club.gm, command, **options, because="away")


async def test_when_the_gm_has_left_the_server_a_refusal_says_how_to_go_on(club):
    assert "Manage Server" not in await club.refused(club.ann, "gm chapter", because="Only the GM")
    club.server.remove_member(club.gm)
    assert "Manage Server" in await club.run(club.ann, "gm chapter")
    role = club.server.create_role("Admin", permissions=discord.Permissions(manage_guild=True))
    manager = club.member("Max", roles=[role])
    assert "Max is now a GM" in await club.run(manager, "gm add", player=manager)


async def test_leaving_first_is_no_way_round_a_removal(club):
    await club.run(club.bo, "table leave")
    await club.run(club.gm, "gm remove", player=club.bo)
    await club.refused(club.bo, "table join", because="removed you")
