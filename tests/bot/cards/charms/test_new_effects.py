"""Charms as people word them, the Excellencies by name, and the effects on dice, attacks and the rest."""

import pytest

from tests.club import boxes, labels, offers, text
from tests.d10s import arm, faces


@pytest.fixture
async def club(club):
    return await arm(club, "2e")


async def write(club, member=None, name="Test Charm", cost="1m", **parts):
    return await club.run(member or club.ann, "charm set", name=name, cost=cost, **parts)


async def test_what_cannot_be_read_is_its_text_and_shows_when_it_is_used(club):
    answer = await write(club, effect="+2 damage, and the target glows")
    assert "1 mote: +2 damage" in answer
    assert "“the target glows” is kept as its text" in answer
    club.dice.load(*faces(0, 13))
    assert "Test Charm: the target glows" in await club.run(
        club.ann, "fight attack", target="Zare", charms="test"
    )


async def test_a_charm_that_is_only_story_is_paid_for_and_told(club):
    await write(club, cost="3m", effect="Doors open for her", lasts="One task")
    assert "Doors open for her. Lasts: One task" in await club.run(club.ann, "charm use", name="test")
    assert "until ended" in await club.run(club.ann, "charm list")


async def test_a_cost_that_varies_is_asked_for_at_each_use(club):
    assert "asked for at each use" in await write(club, cost="2+ motes", text="It hums")
    for cost, left in ("2m", 13), ("5m", 8):
        asked = await club.run(club.ann, "charm use", name="test")
        assert list(boxes(asked)) == ["cost"]
        assert f"Personal {left}/15" in await club.fill(club.ann, asked, cost=cost)


async def test_in_a_pool_a_cost_that_varies_goes_in_brackets(club):
    await write(club, cost="2 or 3 motes", effect="+2")
    await club.refused(club.ann, "roll", dice="dex+archery+test", because="Test Charm (3m 1wp)")
    rolled = await club.run(club.ann, "roll", dice="dex+archery+test (3m)")
    assert "12 dice" in rolled
    assert "spends 3 motes" in rolled


async def test_dice_are_bought_in_twos(club):
    await write(club, cost="1 mote per 2 dice", effect="+1 on Archery")
    rolled = await club.run(club.ann, "roll", dice="dex+archery+test x3")
    assert "16 dice" in rolled
    assert "spends 3 motes" in rolled


@pytest.mark.parametrize(
    ("bought", "allowed"),
    [
        ("test x10", True),
        ("test x11", False),
        ("test x6+5m", False),
        ("second excellency x5", True),
        ("2nd archery excellency x3+test x5", False),
    ],
)
@pytest.mark.parametrize(("command", "option"), [("roll", "dice"), ("check", "pool")])
async def test_all_that_is_bought_by_the_mote_shares_a_cap(club, bought, allowed, command, option):
    await write(club, cost="1m per die", effect="+1 on Archery")
    answer = await club.run(club.ann, command, **{option: f"dex+archery+{bought}"})
    assert ("over the cap of 10" not in answer) == allowed
    assert ("10 motes" in answer) == allowed


async def test_an_excellency_on_a_sheet_is_limited_to_its_ability(club):
    await club.run(club.ann, "sheet set", traits="Charm: First Archery Excellency")
    assert "14 dice" in await club.run(club.ann, "roll", dice="dex+archery+first x4")
    await club.refused(club.ann, "roll", dice="dex+dodge+first x4", because="does nothing for that roll")


async def test_the_third_excellency_keeps_the_better_of_two_rolls(club):
    club.dice.load(*faces(1, 10), *faces(4, 10))
    rolled = await club.run(club.ann, "roll", dice="dex+archery+third excellency")
    assert "4 successes" in rolled
    assert "spends 4 motes" in rolled


@pytest.mark.parametrize(
    ("effect", "dice", "successes"),
    [
        ("target 6", [6, 6, 5, 2, 2], 2),
        ("double 9s", [9, 10, 8, 2, 2], 5),
        ("reroll 1s", [1, 1, 2, 2, 2, 8, 1], 1),
        ("3 dice become successes", [8, 2], 4),
    ],
)
async def test_effects_on_the_dice(club, effect, dice, successes):
    await write(club, effect=effect)
    club.dice.load(*dice)
    assert f"\n{successes} success" in await club.run(club.ann, "roll", dice="dex+test")


async def test_the_odds_count_an_effect_on_the_dice(club):
    await write(club, effect="target 6, reroll")
    assert "75.0%" in await club.run(club.ann, "odds", dice="1+test")  # 1 − 0.5²


async def test_a_wound_penalty_is_ignored_by_name(club):
    await club.run(club.gm, "gm wound", character="Mel", damage=4)
    await write(club, effect="ignore wound penalties", lasts="scene")
    await club.run(club.ann, "charm use", name="test")
    assert "wounds (ignored by Test Charm) 0 = 10 dice" in await club.run(
        club.ann, "roll", dice="dex+archery"
    )


@pytest.mark.parametrize(
    ("effect", "successes", "dice"),
    [
        # Zare has Dodge DV 4, Parry DV 5, and a lethal soak of 1 + 4 for armour. The bow and Strength make 7.
        ("+0", 8, 5),
        ("unblockable", 8, 6),
        ("unblockable, undodgeable", 8, 10),
        ("-2 to their defence", 8, 7),
        ("ignore armour", 8, 9),
        ("double extra successes", 8, 8),
        ("perfect attack", 0, 3),
    ],
)
async def test_effects_on_an_attack_with_d10s(club, effect, successes, dice):
    await write(club, effect=effect, lasts="scene")
    await club.run(club.gm, "table settings", rules="fights")
    club.dice.load(*faces(successes, 13))
    await club.run(club.ann, "fight attack", target="Zare", charms="test")
    if "Let it land" in labels(club.card()):
        await club.press(club.bo, "Let it land")
    assert f"Damage: {dice} dice" in club.shown()


@pytest.mark.parametrize(
    ("effect", "shown"),
    [
        # Mel makes 5 + 5 + 2 − 5 = 7. Zare parries with 4 + 4 + 1 and dodges with 4 + 3, less 2 before her go.
        ("perfect attack", "hit by 1: 1 lethal"),
        ("-3 to their defence", "hit by 3: 3 lethal"),
        ("unblockable", "hit by 2: 2 lethal"),
        ("unblockable, ignore armour", "hit by 2: 4 lethal"),
        ("unblockable, double extra successes", "hit by 2: 4 lethal"),
        ("unblockable, knockdown", "knocked down"),
    ],
)
async def test_effects_on_an_attack_on_5df(club, effect, shown):
    await club.run(club.gm, "table settings", fights="5dF")
    await write(club, effect=effect)
    club.dice.load(1, 1, 1, 1, 1, -1, -1, -1, -1, -1)
    await club.run(club.gm, "fight start", characters="Mel, Zare")
    await club.press(club.gm, "Begin")
    club.dice.load(-1, -1, -1, -1, -1)
    await club.run(club.ann, "fight attack", target="Zare", charms="test")
    await club.run(club.bo, "fight next")
    assert shown in await club.run(club.gm, "table log")


async def begin(club):
    club.dice.load(*faces(2, 3), *faces(0, 2))
    await club.run(club.gm, "fight start", characters="Mel, Zare")
    await club.press(club.gm, "Begin")


async def test_a_counterattack_is_an_action_at_any_time(club):
    await write(club, club.bo, effect="counterattack")
    await begin(club)
    club.dice.load(*faces(8, 13))
    await club.run(club.ann, "fight attack", target="Zare")
    await club.run(club.bo, "fight defend", charms="test")
    assert "1 extra action" in await club.run(club.bo, "fight show")


async def test_a_free_dodge_takes_no_action_in_1e_and_is_the_gms_in_2e(club):
    assert "For the GM: a free dodge" in await write(club, club.bo, effect="free dodge")
    await club.run(club.gm, "table settings", fights="1e")
    club.dice.load(10, 1)
    await club.run(club.gm, "fight start", characters="Mel, Zare")
    await club.press(club.gm, "Begin")
    club.dice.load(*faces(3, 13), *faces(3, 6))
    await club.run(club.ann, "fight attack", target="Zare")
    assert "Test Charm" in offers(club.card())
    assert "a miss" in await club.run(club.bo, "fight defend", defence="dodge", charms="test")
    assert "Turn 1: Zare is up" in await club.run(club.bo, "fight show")


async def test_until_my_next_turn_ends_as_that_comes(club):
    await write(club, effect="+3 soak", lasts="until my next turn")
    await begin(club)
    await club.run(club.ann, "charm use", name="test")
    await club.run(club.ann, "fight guard")
    assert "Test Charm" in await club.run(club.bo, "fight show")
    await club.run(club.bo, "fight guard")
    shown = await club.run(club.bo, "fight show")
    assert "Mel is up" in shown
    assert "Test Charm" not in shown


async def test_healing_and_regaining_happen_at_once_on_anybody(club):
    await club.run(club.gm, "gm wound", character="Zare", damage=3)
    await club.run(club.bo, "sheet spend", pool="Willpower", amount=2)
    await write(club, effect="heal 2, regain 1 Willpower")
    used = await club.run(club.ann, "charm use", name="test", on="Zare")
    assert "Zare heals 2 health levels" in used
    assert "Willpower 4/5" in used


@pytest.mark.parametrize(
    ("effect", "shown"), [("+5 leap", "Leap 11 "), ("x2 leap", "Leap 12 "), ("x2 speed", "Jog 16 ")]
)
async def test_effects_on_movement(club, effect, shown):
    await write(club, effect=effect)  # with no Charm, a leap of 3 + 3 and a jog of 5 + 3
    await club.run(club.ann, "charm use", name="test")
    assert shown in await club.run(club.ann, "prowess speeds")


async def test_intervals_are_a_step_faster(club):
    await write(club, effect="Intervals 1 step faster", lasts="1 day")
    await club.run(club.ann, "charm use", name="test")
    await club.run(club.ann, "dramatic start", goal="Slip away", rank=3, abilities="Dodge")
    await club.run(club.ann, "dramatic interval", attribute="dex", ability="dodge")
    assert "1 Interval of 1 day" in club.shown()  # Dodge 2 alone would take a week


async def test_a_charm_is_copied_from_a_sheet_that_one_may_see(club):
    await write(club, cost="2m", effect="+3 soak", lasts="scene", text="It rings")
    copied = await club.run(club.bo, "charm set", name="test", copy_from="Mel", cost="3m")
    assert "3 motes: +3 soak for the scene" in copied
    assert "It rings" in copied
    await club.run(club.gm, "gm npc", name="Boss", traits="Dex 3, Charm: Hidden Art (2m)")
    await club.refused(club.bo, "charm set", name="hidden", copy_from="Boss", because="no character")


@pytest.mark.parametrize(("answer", "names"), [("Change Flowing Mind Prana", 1), ("A new Charm", 2)])
async def test_the_start_of_another_charms_name_asks_which_is_meant(club, answer, names):
    await write(club, name="Flowing Mind Prana")
    assert "or a new Charm?" in await write(club, name="Flowing Mind", cost="7m")
    await club.press(club.ann, answer)
    listed = await club.run(club.ann, "charm list")
    assert listed.count("Flowing Mind") == names
    assert "7 motes" in listed


async def test_a_macro_of_charms_goes_in_an_attacks_charms(club):
    await write(club, effect="+2")
    await club.run(club.ann, "sheet macro", name="combo", pool="test+3m")
    club.dice.load(*faces(0, 18))
    await club.run(club.ann, "fight attack", target="Zare", charms="combo")
    assert "18 dice" in text(club.card())


@pytest.mark.parametrize(
    ("parts", "bought"),
    [
        ({"cost": "1m per die", "effect": "1 die becomes a success"}, "test x5+6m"),
        ({"cost": "1m per die", "effect": "+1", "lasts": "scene"}, "test x11"),
        ({"cost": "Varies", "effect": "+1"}, "test (1m) x11"),
    ],
)
async def test_no_wording_gets_round_the_cap(club, parts, bought):
    await write(club, **parts)
    await club.refused(club.ann, "roll", dice=f"dex+archery+{bought}", because="over the cap of 10")


async def test_a_new_effect_replaces_the_words_that_were_not_read_in_the_old(club):
    await write(club, effect="+2, it glows")
    assert "glows" not in await write(club, effect="+2, it hums")


async def test_adding_dice_by_the_mote_needs_no_number_and_attacks_are_no_other_rolls(club):
    await write(club, cost="1m per die", effect="adds dice to an Archery attack")
    await club.refused(club.ann, "roll", dice="dex+archery+test x4", because="does nothing")
    club.dice.load(*faces(0, 17))
    assert "= 17 dice" in await club.run(club.ann, "fight attack", target="Zare", charms="test x4")


async def test_an_excellency_keeps_a_price_of_its_own(club):
    assert "3 motes each" in await write(club, name="Second Archery Excellency", cost="3m per success")


async def test_a_gms_effect_can_raise_the_target(club):
    await club.run(club.gm, "gm effect", characters="Mel", name="Hex", effect="target 9")
    club.dice.load(9, 8, 7, 7, 2)
    assert "\n1 success" in await club.run(club.ann, "roll", dice="dex")
