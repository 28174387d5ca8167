"""Whose scene ends, and what ends with it: rulebook part 1, "Scenes", and part 7."""

import pytest

from tests.club import labels, text

BODY = (
    "Str 3, Dex 3, Sta 3, Per 2, Melee 2, Essence 2, Charm: Brass Skin (5m; scene; +3 soak),"
    " Charm: Gale (3m; 3 turns; +3 Mobility), Charm: Hex (1m; turn; -2)"
)
FLAT = (0, 0, 0, 0, 0)


@pytest.fixture
async def party(club):
    await club.run(club.ann, "sheet create", name="Mel", type="Solar", traits=f"{BODY}, Wits 5")
    await club.run(club.bo, "sheet create", name="Bran", type="Solar", traits=f"{BODY}, Wits 1")
    return club


async def is_on(club, effect, name):
    return f"✨ {effect}" in await club.run(club.gm, "sheet show", character=name)


async def start_a_fight(club, at=None):
    """Mel goes first."""
    club.dice.load(*FLAT * 2)
    await club.run(club.gm, "fight start", at, characters="Mel, Bran")
    await club.press(club.gm, "Begin", at=at)


async def test_a_scene_ended_in_a_thread_is_that_threads(party):
    north, south = party.thread("north"), party.thread("south")
    await party.run(party.ann, "charm use", north, name="Brass Skin")
    await party.run(party.bo, "charm use", south, name="Brass Skin")
    ended = await party.run(party.gm, "gm scene", north)
    assert "The scene ends for Mel." in ended
    assert "Brass Skin ends on Mel." in ended
    assert not await is_on(party, "Brass Skin", "Mel")
    assert await is_on(party, "Brass Skin", "Bran")

    await party.run(party.ann, "charm use", south, name="Brass Skin")
    await party.run(party.gm, "gm scene", north)
    assert await is_on(party, "Brass Skin", "Mel")
    await party.run(party.gm, "gm scene", north, characters="Bran")
    assert not await is_on(party, "Brass Skin", "Bran")


async def test_the_channels_scene_leaves_out_those_who_have_gone_to_a_thread(party):
    thread = party.private_thread("cellar")
    await party.run(party.ann, "charm use", name="Brass Skin")
    await party.run(party.ann, "roll", thread, dice="dex+melee")
    await party.run(party.bo, "charm use", thread, name="Brass Skin")
    ended = await party.run(party.gm, "gm scene")
    assert not await is_on(party, "Brass Skin", "Mel")
    assert await is_on(party, "Brass Skin", "Bran")
    assert "The scene goes on for Bran" in ended
    assert "Bran" not in text(party.seen()[-1])


async def test_an_undone_scene_is_the_same_scene_again(party):
    thread = party.thread("north")
    await party.run(party.ann, "charm use", thread, name="Brass Skin")
    await party.run(party.gm, "gm scene", thread)
    await party.run(party.gm, "gm undo", thread)
    assert "The scene ends for Mel." in await party.run(party.gm, "gm scene", thread)


@pytest.mark.parametrize(("duration", "sleep"), [("3 days", True), ("1 day", False), ("2h", True)])
async def test_sleep_or_a_day_ends_the_scene_before_motes_return(party, duration, sleep):
    for player in party.ann, party.bo:
        await party.run(player, "charm use", name="Brass Skin")
    passed = await party.run(party.gm, "gm time", duration=duration, sleep=sleep, characters="Mel")
    assert "The scene ends for Mel." in passed
    assert "Personal 11/11" in await party.run(party.ann, "sheet show")
    assert await is_on(party, "Brass Skin", "Bran")


async def test_a_shorter_time_offers_to_end_it_for_those_it_passed_for(party):
    for player in party.ann, party.bo:
        await party.run(player, "charm use", name="Brass Skin")
    await party.run(party.gm, "gm time", duration="2h", characters="Mel")
    assert await is_on(party, "Brass Skin", "Mel")
    await party.restart()
    await party.press(party.gm, "End the scene too")
    assert not await is_on(party, "Brass Skin", "Mel")
    assert await is_on(party, "Brass Skin", "Bran")


async def test_that_offer_lapses_once_play_has_moved_on(party):
    await party.run(party.ann, "charm use", name="Brass Skin")
    await party.run(party.gm, "gm time", duration="2h")
    await party.run(party.bo, "charm use", name="Brass Skin")
    await party.refused_press(party.gm, "End the scene too", because="step is over")


async def test_an_unanswered_call_lapses_with_its_scene_and_no_other(party):
    thread = party.thread("north")
    await party.run(party.bo, "roll", thread, dice="dex")
    elsewhere = (await party.run(party.gm, "gm call", thread, pool="per", characters="Bran")).message
    here = (await party.run(party.gm, "gm call", pool="per", characters="Mel")).message
    assert "A call for a roll lapses unanswered." in await party.run(party.gm, "gm scene")
    assert labels(party.now(here)) == []
    assert "Roll" in labels(party.now(elsewhere))


async def test_the_end_of_a_fight_ends_what_was_counted_in_its_turns(party):
    await start_a_fight(party)
    for charm in "Gale", "Brass Skin":
        await party.run(party.ann, "charm use", name=charm)
    assert "Gale ends on Mel." in await party.run(party.gm, "fight end")
    assert not await is_on(party, "Gale", "Mel")
    assert await is_on(party, "Brass Skin", "Mel")


@pytest.mark.parametrize("by", ["the GM", "a Charm"])
async def test_a_turns_penalty_on_somebody_who_has_acted_bites_in_the_next(party, by):
    await start_a_fight(party)
    await party.run(party.ann, "fight next")
    if by == "the GM":
        await party.run(party.gm, "gm effect", characters="Mel", name="Hex", effect="-2", lasts="turn")
    else:
        await party.run(party.bo, "charm use", name="Hex", on="Mel")
    await party.run(party.bo, "fight next")
    assert await is_on(party, "Hex", "Mel")
    for player in party.ann, party.bo:
        await party.run(player, "fight next")
    assert not await is_on(party, "Hex", "Mel")


async def test_a_turns_effect_on_oneself_or_on_somebody_yet_to_act_ends_with_the_turn(party):
    await start_a_fight(party)
    await party.run(party.ann, "fight next")
    await party.run(party.ann, "charm use", name="Hex")
    await party.run(party.gm, "gm effect", characters="Bran", name="Hex", effect="-2", lasts="turn")
    await party.run(party.bo, "fight next")
    assert not await is_on(party, "Hex", "Mel")
    assert not await is_on(party, "Hex", "Bran")


async def test_an_old_fight_cannot_end_a_new_ones_scene(party):
    await start_a_fight(party)
    await party.run(party.gm, "fight end")
    old = party.find(party.gm, "End the scene")
    await start_a_fight(party)
    await party.run(party.gm, "fight aspect", text="Thick smoke")
    assert labels(party.now(old)) == []


async def test_an_old_fights_scene_leaves_out_those_who_now_fight_elsewhere(party):
    await start_a_fight(party)
    await party.run(party.gm, "gm wound", character="Mel", severity="Health")
    await party.run(party.gm, "fight end")
    await party.run(party.gm, "fight start", party.thread("north"), characters="Mel")
    await party.press(party.gm, "End the scene")
    assert text(party.seen()[-1]) == "The scene ends for Bran."
    assert "Health 3/4" in await party.run(party.ann, "sheet show")


@pytest.mark.parametrize(("command", "option"), [("roll", "dice"), ("check", "pool")])
async def test_an_aspect_on_a_threads_scene_bears_on_whoever_then_plays_there(party, command, option):
    thread = party.thread("cave")
    await party.run(party.gm, "fight aspect", thread, text="Darkness", effect="-2")
    assert "Darkness 2" in await party.run(party.ann, command, thread, **{option: "dex+melee"})
    assert "Darkness" not in await party.run(party.bo, command, **{option: "dex+melee"})


@pytest.mark.parametrize("has_rolled", [True, False])
async def test_a_sheet_changed_or_an_effect_given_in_a_thread_leaves_no_scene(party, has_rolled):
    if has_rolled:
        await party.run(party.ann, "roll", dice="dex+melee")
    thread = party.private_thread("aside")
    await party.run(party.ann, "sheet set", thread, traits="Lore 2")
    await party.run(party.gm, "gm effect", thread, characters="Mel", name="Venom", effect="-1")
    assert "The scene ends for Mel and Bran." in await party.run(party.gm, "gm scene")
    assert not await is_on(party, "Venom", "Mel")


async def test_a_roll_in_a_thread_blocks_no_undo_of_the_sheet(party):
    await party.run(party.ann, "roll", dice="dex")
    await party.run(party.ann, "sheet spend", pool="motes")
    ((entry,),) = party.sql("SELECT max(number) FROM journal")
    await party.run(party.ann, "roll", party.thread("north"), dice="dex")
    assert "is undone" in await party.run(party.gm, "gm undo", entry=entry)
