"""A stunt on an Interval: described, rated, banked or rolled, rewarded and remembered."""

import pytest

from tests.club import labels, offers, text

MEL = "Intelligence 3, Dexterity 3, Craft 4, Lore 2, Essence 2, Willpower 6"
WORDS = "I stretch my own silk robes over the frame"
PAIR = {"attribute": "int", "ability": "craft"}


@pytest.fixture
async def club(club):
    await club.run(club.ann, "sheet create", name="Mel", type="Solar", traits=MEL)
    await club.run(club.ann, "sheet spend", pool="motes", amount=5)
    await club.run(club.ann, "dramatic start", goal="Build a glider", rank=2, abilities="Craft")
    return club


async def describe(club):
    await club.fill(club.ann, await club.press(club.ann, "Stunt"), description=WORDS)


async def task(club):
    return await club.run(club.cy, "dramatic show")


async def test_from_the_card_to_the_recap(club):
    await club.refused_press(club.bo, "Stunt", because="Only Ann or the GM")
    await describe(club)
    assert club.pinged(club.seen()[-1]) == ["Gale"]
    await club.refused_press(club.ann, "Level 3", because="Only the GM")
    await club.press(club.gm, "Level 2")
    assert club.pinged(club.seen()[-1]) == ["Ann"]
    assert offers(club.card())["Intelligence 3 + Craft 4"] == "5 successes, making 5/15, 1 hour"
    await club.press(club.ann, "Intelligence 3 + Craft 4")
    assert f"1 Intelligence 3 + Craft 4 + stunt 2 → 5\n> {WORDS}" in await task(club)
    assert "Personal 9/12" in await club.press(club.ann, "2 motes")
    assert WORDS in await club.run(club.cy, "table recap")
    await club.press(club.ann, "Dexterity 3 + Craft 4")
    assert "9/15" in await task(club)  # the stunt was for one Interval


@pytest.mark.parametrize(
    ("rating", "banked", "motes"), [("Level 1", 4, 8), ("No stunt", 4, 7), ("Level 3", 5, 7)]
)
async def test_a_typed_description_waits_for_the_gm_and_then_banks(club, rating, banked, motes):
    assert "0/15" in await club.run(club.ann, "dramatic interval", **PAIR, description=WORDS)
    await club.press(club.gm, rating)
    assert f"{banked}/15" in await task(club)
    assert f"Personal {motes}/12" in await club.run(club.ann, "sheet show")


async def test_a_typed_level_leaves_its_reward_to_the_gm_even_after_the_conclusion(club):
    await club.run(club.gm, "gm task", successes=14)
    await club.run(club.ann, "dramatic interval", **PAIR, stunt=1)
    assert "reward waits on the GM" in await club.run(club.ann, "table show")
    assert "Personal 8/12" in await club.press(club.gm, "Grant reward")


@pytest.mark.parametrize(
    ("choice", "faces", "progress"),
    [
        ("Take 6", [], "6/15 ████░░░░░░\nno time"),
        ("Roll 9 dice", [7] * 7 + [2] * 2, "7/15 █████░░░░░\nno time"),
    ],
)
async def test_a_hurry_is_a_whole_stunt(club, choice, faces, progress):
    asked = await club.run(club.ann, "dramatic interval", **PAIR, stunt=2, hurry=True)
    assert "Willpower 6/6" in asked
    club.dice.load(*faces)
    await club.press(club.ann, choice)
    assert progress in await task(club)
    assert "Willpower 5/6" in await task(club)


async def test_a_hurry_that_is_quit_earns_no_reward(club):
    await club.run(club.ann, "dramatic interval", **PAIR, stunt=2, hurry=True)
    club.dice.load(*[7] * 5, *[2] * 4)
    await club.press(club.ann, "Roll 9")
    await club.press(club.ann, "Quit")
    assert not any("Reward" in text(each) for each in club.seen())


@pytest.mark.parametrize(("end", "state"), [(False, "suspended"), (True, "Ended by an interruption")])
async def test_an_interruption_leaves_the_choice_to_the_leader_and_pays_once(club, end, state):
    await club.run(club.ann, "dramatic interval", **PAIR, description=WORDS)
    await club.press(club.gm, "Level 1")
    await club.run(club.gm, "dramatic interrupt", end=end)
    await club.refused(club.gm, "dramatic resume", because="a stunt to settle first")
    await club.press(club.ann, "Take 4")
    assert "4/15" in await task(club)
    assert state in await task(club)
    assert "Personal 8/12" in await club.run(club.ann, "sheet show")


async def test_a_refused_tangent_loses_its_unclaimed_reward(club):
    await club.run(club.ann, "dramatic interval", attribute="int", ability="lore", description=WORDS)
    assert "a tangent" in club.shown()
    await club.press(club.gm, "Level 2")
    reward = club.find(club.ann, "2 motes")
    await club.press(club.gm, "Overrule")
    await club.press(club.gm, "Intelligence + Lore")
    assert labels(club.now(reward)) == []
    assert "0/15" in await task(club)
    assert "takes back the Interval" in await club.run(club.cy, "table recap")


async def test_undo_takes_back_the_interval_and_its_reward_together(club):
    await club.run(club.ann, "dramatic interval", **PAIR, description=WORDS)
    await club.press(club.gm, "Level 1")
    await club.run(club.gm, "gm undo")
    assert "Personal 7/12" in await club.run(club.ann, "sheet show")
    await club.press(club.gm, "Level 3")
    assert "5/15" in await task(club)


async def test_its_words_are_erased_with_their_writer(club):
    await club.run(club.ann, "dramatic interval", **PAIR, description=WORDS, stunt=2)
    await club.run(club.ann, "privacy")
    await club.press(club.ann, "Delete my data")
    assert "silk" not in repr(club.stored())


async def test_a_stunt_in_a_private_thread_leaves_no_word_on_the_old_public_card(club):
    await club.run(
        club.ann, "dramatic interval", club.private_thread("secret"), **PAIR, stunt=2, description=WORDS
    )
    public = "\n".join(map(text, club.seen()))
    assert WORDS not in public
    assert "banks" not in public


async def test_a_banked_interval_stands_until_the_roll_that_cuts_it_short(club):
    await club.run(club.ann, "dramatic interval", **PAIR, stunt=2)
    assert "5/15" in await club.run(club.gm, "dramatic interrupt")
    assert "33% achieved" in await club.run(club.ann, "dramatic quit")


async def test_the_gm_can_refuse_an_interval_that_is_being_cut_short(club):
    await club.run(club.ann, "dramatic interval", **PAIR, stunt=2)
    await club.run(club.gm, "dramatic interrupt")
    await club.press(club.gm, "Intelligence + Craft", (await club.press(club.gm, "Overrule")).message)
    assert "0/15" in await task(club)


async def test_the_deadline_and_the_plan_count_a_rated_stunt(club):
    await club.run(club.gm, "gm task", rank=1, deadline="1 hour")
    assert "❌ no amount of Willpower" in await task(club)
    await describe(club)
    await club.press(club.gm, "Level 2")
    assert "✅ the pairs that fit meet it" in await task(club)
    assert "1 hour in all, in 1 more Interval" in await club.run(club.ann, "dramatic plan")


async def test_a_second_stunt_is_told_what_to_do(club):
    await describe(club)
    await club.refused(club.ann, "dramatic interval", **PAIR, description="Another", because="drop that one")


async def test_the_deadline_counts_the_interval_that_waits_to_be_confirmed(club):
    await club.run(club.gm, "gm task", deadline="2 weeks")
    await club.run(club.ann, "dramatic interval", **PAIR)
    asked = await club.run(club.ann, "dramatic interval", attribute="int", ability="lore")
    assert "Deadline, 2 weeks, after this Interval: ❌" in asked
