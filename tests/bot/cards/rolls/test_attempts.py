"""A roll is worked out from the sheet as it stands when the dice fall, however long it waited: rulebook part 1."""

import re

import pytest

from tests.club import labels, text

MEL = (
    "Dex 4, Int 3, Per 2, Melee 3 (Swords), Lore 2, Archery 5, Essence 2,"
    " Charm: Fleet (2m; scene; +3), Charm: Tiger Step (3m; +3 on Melee), Charm: Sage (1m; +2 on Lore)"
)


@pytest.fixture
async def club(club):
    await club.run(club.ann, "sheet create", name="Mel", type="Solar", traits=MEL)
    return club


async def personal_motes(club):
    return int(re.search(r"Personal (\d+)/11", await club.run(club.ann, "sheet show"))[1])


async def test_a_charm_that_ends_before_a_stunt_is_rated_does_not_count(club):
    await club.run(club.ann, "charm use", name="Fleet")
    await club.run(club.ann, "stunt", pool="dex+melee")
    await club.run(club.ann, "charm end", name="Fleet")
    await club.press(club.gm, "Level 3")
    assert "Take 10" in labels(club.card())


async def test_a_charm_or_a_rating_gained_while_a_stunt_waits_counts(club):
    waiting = await club.run(club.ann, "stunt", pool="dex+melee", level=3)
    await club.run(club.ann, "charm use", name="Fleet")
    await club.run(club.ann, "sheet set", traits="Melee 4")
    await club.press(club.ann, "Take 14")
    assert "14 successes" in text(club.now(waiting.message))


async def test_an_instant_charm_goes_on_the_waiting_stunt_and_not_on_an_older_check(club):
    await club.run(club.ann, "check", pool="dex+melee")
    await club.run(club.ann, "stunt", pool="dex+melee", level=3)
    await club.run(club.ann, "charm use", name="Tiger Step")
    assert await personal_motes(club) == 11
    await club.press(club.ann, "Take 13")
    assert await personal_motes(club) == 8


async def test_a_charm_goes_on_the_latest_roll_that_it_fits(club):
    await club.run(club.ann, "stunt", pool="dex+melee", level=3)
    await club.run(club.ann, "stunt", pool="int+lore", level=3)
    await club.run(club.ann, "charm use", name="Tiger Step")
    assert club.find(club.ann, "Take 13")
    assert club.find(club.ann, "Take 8")


@pytest.mark.parametrize(
    ("pool", "working"), [("dex+melee", "Tiger Step 3 = 10 dice"), ("dex+melee+5dF", "Tiger Step 3")]
)
async def test_an_instant_charm_goes_on_a_call_that_waits(club, pool, working):
    call = await club.run(club.gm, "gm call", pool=pool)
    await club.run(club.ann, "charm use", name="Tiger Step")
    assert "Mel, with Tiger Step" in text(club.now(call.message))
    await club.press(club.ann, "Roll", on=club.now(call.message))
    assert working in text(club.now(call.message))
    assert await personal_motes(club) == 8


async def test_silence_spends_no_charm_that_was_added_to_a_call(club):
    await club.run(club.gm, "gm call", pool="dex+melee")
    await club.run(club.ann, "charm use", name="Tiger Step")
    await club.press(club.gm, "Roll for the silent")
    assert await personal_motes(club) == 11


async def test_a_charm_added_to_a_secret_call_is_secret(club):
    await club.run(club.gm, "gm call", pool="dex+melee", secret=True)
    await club.run(club.ann, "charm use", name="Tiger Step")
    seen = [*map(text, club.seen(by=club.bo)[1:]), await club.run(club.bo, "table log", words="adds")]
    assert "adds Tiger Step" not in " ".join(seen)
    assert "Tiger Step" not in club.shown()


@pytest.mark.parametrize(("fleet_first", "banked"), [(True, "8/15"), (False, "9/15")])
async def test_an_interval_that_waits_on_confirm_follows_the_sheet(club, fleet_first, banked):
    await club.run(club.ann, "dramatic start", goal="Study", rank=2, abilities="Lore")
    await club.run(club.ann, "dramatic interval", attribute="dex", ability="archery")  # 5
    if fleet_first:
        await club.run(club.ann, "charm use", name="Fleet")
    await club.run(club.ann, "dramatic interval", attribute="int", ability="lore")  # 3, or 4 with Fleet
    await club.run(club.ann, "charm end" if fleet_first else "charm use", name="Fleet")
    await club.press(club.ann, "Confirm")
    assert banked in club.shown()


async def test_a_lasting_charm_helps_the_later_rolls_on_its_card(club):
    rolled = await club.run(club.ann, "roll", dice="dex+lore; dex+melee+fleet; dex+melee")
    assert re.findall(r"= (\d+) dice", rolled) == ["6", "10", "10"]
    assert await personal_motes(club) == 9


async def test_a_stunt_on_a_call_has_the_odds_of_meeting_the_difficulty(club):
    await club.run(club.gm, "gm call", pool="per", difficulty=1)
    await club.fill(club.ann, await club.press(club.ann, "Spend or stunt"), description="I squint")
    await club.press(club.gm, "Level 1")
    assert "78.4% to succeed" in club.shown()  # 1 - 0.6 ** 3


@pytest.mark.parametrize(
    ("dice", "working"),
    [("dex+swords", "Dexterity 4 + Melee 3 + Swords 1"), ("swords", "Melee 3 + Swords 1")],
)
async def test_a_specialty_brings_its_ability(club, dice, working):
    assert working in await club.run(club.ann, "roll", dice=dice)


async def test_a_stunt_whose_charm_is_removed_says_why_and_can_be_stopped(club):
    waiting = await club.run(club.ann, "stunt", pool="dex+melee+tiger", level=1)
    await club.run(club.ann, "sheet set", remove="Tiger Step")
    assert "no Charm called" in text(club.now(waiting.message))
    await club.press(club.ann, "Stop")
    assert "Dropped" in text(club.now(waiting.message))


async def test_an_interval_whose_charm_is_removed_says_why_and_can_be_cancelled(club):
    await club.run(club.ann, "dramatic start", goal="Hunt", rank=4)
    await club.run(club.ann, "dramatic interval", attribute="Dexterity", ability="Archery")
    waiting = await club.run(club.ann, "dramatic interval", attribute="Int", ability="Lore", charms="fleet")
    await club.run(club.ann, "sheet set", remove="Fleet")
    assert "no Charm called" in text(club.now(waiting.message))
    await club.press(club.ann, "Cancel")
    assert "Assist" in labels(club.card())


@pytest.mark.parametrize(("typed", "left"), [("2m", 6), ("tiger+2m", 6), ("", 11)])
async def test_spending_on_a_call_keeps_a_charm_that_is_on_it_unless_the_form_is_empty(club, typed, left):
    await club.run(club.gm, "gm call", pool="dex+melee", difficulty=2)
    await club.fill(club.ann, await club.press(club.ann, "Spend or stunt"), description="I flip", charms="1m")
    await club.press(club.gm, "Level 2")
    await club.run(club.ann, "charm use", name="Tiger Step")
    await club.fill(club.ann, await club.press(club.ann, "Spend or stunt"), charms=typed)
    assert await personal_motes(club) == left


async def test_a_charm_goes_on_an_attack_here_before_a_stunt_in_another_thread(club):
    await club.run(club.ann, "stunt", club.thread("side"), pool="dex+melee", level=1)
    await club.run(club.ann, "sheet set", traits="Str 3, Sta 2, Wits 3, Weapon: Sword (+1, 4L)")
    await club.run(club.gm, "gm npc", name="Orc", traits="Dex 2, Sta 2, Wits 1, Str 2, Athletics 1")
    club.dice.load(*[1] * 5, *[-1] * 5)
    await club.run(club.gm, "fight start", characters="Mel, Orc")
    await club.run(club.ann, "fight attack", target="Orc")
    await club.run(club.ann, "charm use", name="Tiger Step")
    assert await personal_motes(club) == 8  # a stunt would not have been paid for yet


async def test_the_gms_interruption_leaves_the_leaders_check_open(club):
    await club.run(club.ann, "dramatic start", goal="Hunt", rank=4)
    await club.run(club.ann, "dramatic interval", attribute="Dexterity", ability="Archery")
    await club.run(club.ann, "check", pool="int+lore", target=20)
    await club.run(club.gm, "dramatic interrupt")
    await club.run(club.ann, "charm use", name="Sage")
    assert await personal_motes(club) == 10


async def test_motes_go_on_a_pool_with_a_backgrounds_specialty(club):
    await club.run(club.ann, "sheet set", traits="Resources 2 (Jade)")
    assert "= 11 dice" in await club.run(club.ann, "roll", dice="dex+melee+resources+jade+1m")


async def rated_stunt_on_a_call(club, charms):
    call = await club.run(club.gm, "gm call", pool="dex+melee", difficulty=2)
    await club.fill(
        club.ann, await club.press(club.ann, "Spend or stunt"), description="I flip", charms=charms
    )
    await club.press(club.gm, "Level 3")
    return call.message


async def test_a_stunt_on_a_call_shows_its_pool_and_a_charm_that_it_would_start_again(club):
    await club.run(club.ann, "charm use", name="Fleet")
    call = await rated_stunt_on_a_call(club, "fleet+1m")
    await club.run(club.ann, "charm end", name="Fleet")
    assert "costs 3 motes, and uses Fleet" in text(club.now(call))
    assert "Fleet 3 + motes 1" in text(club.now(call))
    await club.press(club.ann, "Take them")
    assert "Fleet 3 + motes 1" in text(club.now(call))


async def test_a_stunt_on_a_call_whose_charm_is_removed_says_why_and_can_be_declared_again(club):
    call = await rated_stunt_on_a_call(club, "tiger+1m")
    await club.run(club.ann, "sheet set", remove="Tiger Step")
    assert "no Charm called" in text(club.now(call))
    await club.fill(club.ann, await club.press(club.ann, "Spend or stunt"), charms="2m")
    assert await personal_motes(club) == 9


async def test_a_charm_on_a_waiting_stunt_can_be_bought_more_times(club):
    await club.run(club.ann, "sheet set", traits="Charm: Keen (2m each; +1)")
    await club.run(club.ann, "stunt", pool="dex+melee", level=3)
    await club.run(club.ann, "charm use", name="Keen")
    await club.refused(club.ann, "charm use", name="Keen", because="has it already")
    await club.run(club.ann, "charm use", name="Keen", times=2)
    await club.press(club.ann, "Take 12")
    assert await personal_motes(club) == 7
