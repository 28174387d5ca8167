import discord
import pytest

from tests.bidding import propose
from tests.club import labels, text


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("table join", {}),
        ("table show", {}),
        ("table log", {}),
        ("bid scene", {"idea": "x"}),
        ("sheet list", {}),
        ("gm undo", {}),
    ],
)
async def test_with_no_table_the_refusal_says_how_to_open_one(empty, command, options):
    await empty.refused(empty.ann, command, **options, because="open one with /play")


async def test_opening_and_joining(empty):
    assert "/play" in await empty.run(empty.gm, "table open")
    await empty.refused(empty.ann, "table open", because="already has a table")
    await empty.refused(empty.ann, "bid scene", idea="x", because="Join it with /play")
    await empty.press(empty.ann, "Join")
    assert {"Gale: GM", "Ann: 5 Action points"} <= set(
        (await empty.run(empty.ann, "table show")).splitlines()
    )
    await empty.refused(empty.gm, "table leave", because="needs a GM")


async def test_a_table_has_25_seats(club):
    for n in range(21):
        await club.run(club.member(f"P{n}"), "table join")
    await club.refused(club.zed, "table join", because="25 seats")
    await club.run(club.gm, "gm remove", player=club.cy)
    assert not (await club.run(club.zed, "table join")).private


async def test_two_channels_never_see_each_others_game(club):
    other = club.server.create_text_channel("other")
    await club.sit_down(other)
    await club.run(club.ann, "sheet create", name="Mel", traits="Dex 4")
    await club.run(club.gm, "gm points", player=club.ann, amount=3)
    await club.run(club.ann, "bid scene", idea="A twist")
    assert "Ann: 5 Action points" in await club.run(club.ann, "table show", other)
    assert "Mel" not in await club.run(club.gm, "table log", other)
    await club.refused(club.ann, "bid show", other, because="no open bid")
    assert await club.ann.autocomplete(other, "sheet show", "character", "") == []


async def test_sheets(club):
    made = await club.run(
        club.ann, "sheet create", name="Mel", type="Solar", traits="dex=4 melee=3, Dexterty 2, oops"
    )
    assert {
        "●●●●○ Dexterity 4",
        "██████████ Personal 8/8",
        "██████████ Peripheral 12/12",
        "- Not read, and kept as a note: “oops”",
    } <= set(made.splitlines())
    assert "Did you mean Dexterity?" in made
    await club.run(club.ann, "sheet set", traits="Melee 4 (Swords)", remove="Dexterty")
    await club.run(club.ann, "sheet spend", pool="motes", amount=5)
    await club.run(club.ann, "sheet regain", pool="motes", amount=2)
    shown = await club.run(club.bo, "sheet show", character="mel")
    assert "Dawn\n●●●●○ Melee 4 (Swords)\n" in shown
    assert {"██████░░░░ Personal 5/8", "██████████ Peripheral 12/12"} <= set(shown.splitlines())
    assert "Dexterty" not in shown

    asked = await club.run(club.ann, "sheet create", name="Zare")
    await club.restart()
    await club.fill(club.ann, asked, name="Zare", traits="Wits ●●●")
    assert "Wits 3" in await club.run(club.ann, "sheet show")
    assert "Ann: Mel and Zare (current)" in await club.run(club.bo, "sheet list")
    await club.run(club.ann, "sheet use", character="Mel")
    await club.run(club.ann, "sheet give", player=club.bo)
    await club.refused(club.ann, "sheet delete", character="Mel", because="Only Bo or the GM")
    await club.run(club.bo, "sheet delete", character="Mel")
    await club.press(club.bo, "Delete")
    assert "Mel" not in await club.run(club.bo, "sheet list")
    await club.run(club.gm, "gm undo")
    assert "Personal 5/8" in await club.run(club.bo, "sheet show")


OVERRIDES = [
    ("gm points", {"player": "ann", "amount": -2}, "Ann now has 3 Action points"),
    ("gm set", {"character": "Mel", "traits": "Melee 5", "willpower": 1}, "Willpower 1/5"),
    ("gm set", {"player": "bo", "points": 9}, "Bo now has 9"),
    ("gm pass", {"player": "bo"}, "Bo is silent"),
    ("gm resolve", {"winner": "against"}, "The twist fails"),
    ("gm cancel", {}, "refunded"),
    ("gm task", {"successes": 7, "rank": 3}, "7/25"),
    ("gm rest", {}, "full"),
    ("gm chapter", {}, "Chapter 2"),
    ("gm add", {"player": "bo"}, "Bo is now a GM"),
    ("gm remove", {"player": "bo"}, "Bo is removed"),
    ("gm undo", {}, "undone"),
]


@pytest.mark.parametrize(("command", "options", "said"), OVERRIDES)
async def test_overrides_are_the_gms_alone_and_are_public_labelled_and_logged(club, command, options, said):
    await club.run(club.ann, "sheet create", name="Mel", traits="Dex 4")
    await club.run(club.ann, "dramatic start", goal="Dig", rank=2)
    await club.run(club.ann, "bid scene", idea="A twist")
    options = {name: getattr(club, value) if name == "player" else value for name, value in options.items()}
    await club.refused(club.ann, command, **options, because="Only the GM")
    stranger = "Only the GM" if command in ("gm add", "gm remove") else "You aren't at this table"
    await club.refused(club.zed, command, **options, because=stranger)
    answer = await club.run(club.gm, command, **options)
    assert not answer.private
    assert answer.startswith("GM override")
    assert said in answer
    assert "GM override" in (await club.run(club.cy, "table log")).splitlines()[1]


async def test_the_gm_acting_for_a_character_is_labelled(club):
    await club.run(club.ann, "sheet create", name="Mel", traits="Dex 4")
    assert "GM override" in await club.run(club.gm, "roll", dice="dex", character="Mel")


async def test_a_server_manager_can_replace_a_gm(club):
    role = club.server.create_role("Admin", permissions=discord.Permissions(manage_guild=True))
    admin = club.member("Admin", roles=[role])
    await club.refused(admin, "gm points", player=club.ann, amount=1, because="aren't at this table")
    await club.run(admin, "gm add", player=club.bo)
    await club.run(admin, "gm remove", player=club.gm)
    await club.refused(club.gm, "gm chapter", because="Only the GM")
    assert not (await club.run(club.bo, "gm chapter")).private


async def test_undo_walks_back_and_keeps_rolls_in_the_log(club):
    await club.run(club.gm, "gm points", player=club.ann, amount=1)
    await club.run(club.gm, "gm points", player=club.ann, amount=2)
    club.dice.load(9)
    await club.run(club.ann, "roll", dice="1", note="awkward")
    assert "Entry 6 builds on entry 5" in await club.changes_nothing(club.run(club.gm, "gm undo", entry=5))
    for expected in 8, 6, 5:
        await club.run(club.gm, "gm undo")
        assert await club.points("Ann") == [expected]
    assert "(undone) Ann rolls 1 success" in await club.run(club.bo, "table log")
    await club.refused(club.gm, "gm undo", entry=5, because="already undone")


async def test_undo_never_makes_an_impossible_game(club):
    await club.run(club.ann, "sheet create", name="Mel", traits="Dex 4")  # entry 5
    await club.run(club.ann, "dramatic start", goal="Dig", rank=2)
    await club.refused(club.gm, "gm undo", entry=5, because="lost a character")
    await club.run(club.ann, "bid scene", idea="First")
    await club.run(club.gm, "gm cancel")  # entry 8
    await club.run(club.ann, "bid scene", idea="Second")
    await club.refused(club.gm, "gm undo", entry=8, because="two bids")


async def test_undo_reaches_200_moves_and_older_state_is_pruned(club):
    await club.run(club.ann, "stunt", pool="5", level=1)
    await club.press(club.ann, "Take")
    for _ in range(201):
        await club.run(club.ann, "roll", dice="1")
    await club.refused(club.gm, "gm undo", entry=7, because="too old")
    assert "undone" in await club.run(club.gm, "gm undo", entry=8)
    assert club.sql("SELECT count(*) FROM images UNION SELECT count(*) FROM posts") == [(0,)]
    assert club.sql("SELECT DISTINCT kind FROM records ORDER BY kind") == [("Seat",), ("Table",)]


async def test_the_log_pages_back_to_the_start(club):
    for n in range(20):
        await club.run(club.ann, "roll", dice="1", note=f"roll {n}")
    assert "roll 19" in await club.run(club.bo, "table log")
    await club.press(club.bo, "Older")
    page = club.seen(by=club.bo)[-1]
    assert "opens the table" in text(page)
    assert labels(page) == ["Latest"]


async def test_undo_mints_no_points_across_a_chapter(club):
    await propose(club)
    await club.run(club.ann, "bid raise", to=4)
    await club.react(club.bo, "🛑")  # entry 10
    await club.run(club.gm, "gm chapter")
    assert "Entry 11 builds on entry 10" in await club.changes_nothing(club.run(club.gm, "gm undo", entry=10))


async def test_a_demoted_gm_keeps_no_npc(club):
    await club.run(club.gm, "gm add", player=club.bo)
    await club.run(club.bo, "gm npc", name="Boss", traits="Str 5")
    await club.run(club.bo, "sheet use", character="Boss")
    await club.run(club.gm, "gm remove", player=club.bo)
    for command, options, why in [
        ("sheet export", {}, "no current character"),
        ("odds", {"dice": "str"}, "no sheet here"),
        ("roll", {"dice": "str"}, "no sheet here"),
    ]:
        assert "Strength" not in await club.refused(club.bo, command, **options, because=why)


async def test_setting_a_players_pool_never_reaches_a_character_that_they_gave_away(club):
    await club.run(club.ann, "sheet create", name="Mel", traits="Dex 4")
    await club.run(club.ann, "sheet give", player=club.bo)
    await club.refused(club.gm, "gm set", player=club.ann, willpower=1, because="no current character")
    assert "Mel now has Willpower 1/5" in await club.run(club.gm, "gm set", player=club.bo, willpower=1)
