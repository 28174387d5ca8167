import pytest

from rules.campaign import time_moves
from rules.core.errors import Refusal
from rules.prowess import falls, feats, hardship_moves, movement, ordeals
from rules.rolls import roll_moves, stunt_moves

HERO = "Dexterity 4, Brawn 3, Prowess 4, Essence 3, Intelligence 2, Wits 1, Stamina 1"


def successes(number, of):
    return [7] * number + [2] * (of - number)


def test_the_rulebook_speeds(top):
    hero = top.sheet("Ann", "Hero", HERO, "solar")
    assert movement.speeds(hero) == {
        "sprint": 43,
        "run": 27,
        "jog": 11,
        "swim": 5.5,
        "walk": 5.5,
        "swim slowly": 2.75,
    }
    assert (movement.leap(hero), movement.leap(hero, standing=True)) == ((10, 1), (5, 0.5))


def test_stand_ins_and_minor_characters(top):
    traits = "Dex 2, Str 3, Sta 2, Athletics 1, Running 5"
    major, minor = top.sheet("Ann", "Major", traits), top.sheet("Ann", "Minor", f"{traits}, Role: minor")
    assert [movement.speeds(each)["jog"] for each in (major, minor)] == [4, 8]
    assert (movement.speeds(minor)["swim"], movement.leap(minor)[0]) == (2, 5)
    with pytest.raises(Refusal, match="no Brawn"):
        movement.speeds(top.sheet("Ann", "Wisp", "Dex 2, Str 1"))


@pytest.mark.parametrize(
    ("exalt", "yards", "tumbled", "dice"),
    [
        ("solar", 30, 0, 9),
        ("solar", 30, 1, 6),
        ("solar", 30, 3, 3),
        ("mortal", 30, 2, 9),
        ("mortal", 30, 3, 6),
        ("mortal", 30, 5, 6),
        ("mortal", 30, 6, 3),
        ("solar", 3.9, 0, 0),
        ("solar", 4, 0, 1),
        ("solar", 300, 0, 99),
        ("solar", 5000, 0, 99),
    ],
)
def test_falling(top, exalt, yards, tumbled, dice):
    top.sheet("Ann", "Hero", HERO, exalt)
    top.dice.load(*successes(tumbled, of=6))
    fall = top.play("Ann", falls.fall, yards)
    assert (fall.dice, len(fall.damage.faces)) == (dice, max(0, dice - 3))


def test_a_short_fall_needs_no_roll_and_a_long_one_deals_its_dice_as_bashing(top):
    top.sheet("Ann", "Hero", HERO, "solar")
    assert top.play("Ann", falls.fall, 1).tumble is None
    top.dice.load(*successes(0, of=6), 10, 7, 1, 1, 1, 1)
    fall = top.play("Ann", falls.fall, 30)
    top.play("Ann", falls.apply_fall, fall)
    assert (fall.damage.total, [each.severity for each in top.character("Hero").health.wounds]) == (
        2,
        ["Minor"],
    )


def schedule(top, ordeal, results):
    """Advance once for each result. Returns when each step fell, under what, and at what difficulty."""
    steps = []
    for passes in results:
        due = ordeal.strain, ordeal.next_at
        top.dice.load(*[10 if passes else 2] * 4 * (passes is not None))
        ordeal = top.play("Ann", ordeals.advance, ordeal)
        steps.append((*due, None if passes is None else ordeal.trials[-1].attempt.result.difficulty.total))
    return steps, ordeal


@pytest.fixture
def swimmer(top):
    top.sheet("Ann", "Mel", "Brawn 2, Prowess 2, Stamina 1")
    return top


@pytest.mark.parametrize(("surprised", "turns"), [(True, [15, 20, 25]), (False, [30, 40, 50])])
def test_holding_breath_and_drowning(swimmer, surprised, turns):
    steps, ordeal = schedule(
        swimmer,
        swimmer.play("Ann", ordeals.hold_breath, surprised, False),
        [True, True, False, None, None, None],
    )
    assert [(seconds // 3, difficulty) for _, seconds, difficulty in steps] == [
        *zip(turns, (1, 2, 3), strict=True),
        (10, None),
        (20, None),
        (30, None),
    ]
    swimmer.play("Ann", ordeals.apply_harm, ordeal)
    health = swimmer.character("Mel").health
    assert (health.checked, [each.severity for each in health.wounds]) == (2, ["Minor"])


def test_vacuum(swimmer):
    ordeal = swimmer.play("Ann", ordeals.hold_breath, False, True)
    for levels in 1, 2, 3:
        assert not ordeal.unconscious
        ordeal = swimmer.play("Ann", ordeals.advance, ordeal)
        assert ordeal.levels == levels
    assert ordeal.unconscious


def test_each_failure_drops_a_gait_with_no_free_period(swimmer):
    steps, ordeal = schedule(
        swimmer, swimmer.play("Ann", ordeals.exert, "sprint"), [True, False, True, False, False]
    )
    assert steps == [
        ("sprinting", 9, 1),
        ("sprinting", 12, 2),
        ("running", 60, 1),
        ("running", 120, 2),
        ("jogging", 3600, 1),
    ]
    assert ordeal.strain == "walking"
    assert not ordeal.open


@pytest.mark.parametrize(
    ("gait", "seconds"),
    [("run", 180), ("jog", 10_800), ("swim", 180), ("swim slowly", 10_800), ("tread", 10_800)],
)
def test_free_periods(swimmer, gait, seconds):
    assert swimmer.play("Ann", ordeals.exert, gait).next_at == seconds


def test_a_swimmer_rolls_swimming_and_goes_under_surprised(top):
    top.sheet("Ann", "Mel", "Brawn 2, Swimming 2, Running 9, Role: minor")
    steps, _ = schedule(top, top.play("Ann", ordeals.exert, "swim"), [False] * 3)
    assert steps == [
        ("swimming hard", 180, 1),
        ("swimming slowly", 3600, 1),
        ("holding breath, surprised", 45, 1),
    ]


@pytest.mark.parametrize(("role", "dice"), [("major", 11), ("minor", 8)])
def test_dodging(top, role, dice):
    top.sheet("Ann", "Hero", f"{HERO}, Role: {role}")
    top.play("Ann", feats.dodge, None, False)
    assert len(top.events[-1].roll.faces) == dice
    full = [top.play("Ann", feats.dodge, 2, True).latest.result.difficulty.total for _ in range(3)]
    assert full == [2, 3, 4]


@pytest.mark.parametrize(
    ("skill", "dice"),
    [("alert", 7), ("pilot", 5), ("climbing", 8), ("sea legs", 8), ("sailing", 7), ("tumbling", 6)],
)
def test_other_tests(top, skill, dice):
    top.sheet("Ann", "Hero", HERO)
    top.play("Ann", feats.test, skill, 2)
    assert len(top.events[-1].roll.faces) == dice


def penalty(top):
    top.play("Ann", roll_moves.roll, "5", 1)
    return top.events[-1].difficulty.total - 1


@pytest.mark.parametrize(
    ("need", "rate", "time", "expected"),
    [
        ("sleep", None, "23h", 0),
        ("sleep", None, "1d", 1),
        ("water", None, "3d 5h", 3),
        ("water", "hourly", "5h", 5),
        ("food", None, "13d", 1),
    ],
)
def test_going_without(swimmer, need, rate, time, expected):
    swimmer.play("Ann", hardship_moves.deprive, need, rate)
    swimmer.play("GM", time_moves.pass_time, time)
    assert penalty(swimmer) == expected


def test_hardships_add_up_and_each_clears_when_met(swimmer):
    for need in "sleep", "water", "food":
        swimmer.play("Ann", hardship_moves.deprive, need)
    for _ in range(14):
        swimmer.play("GM", time_moves.pass_time, "12h")
    assert penalty(swimmer) == 7 + 7 + 1
    stunt = swimmer.play(
        "Ann", stunt_moves.settle, swimmer.play("Ann", stunt_moves.start, "5", 1, 1), take=True
    )
    assert stunt.attempt.result.difficulty.total == 16
    swimmer.play("Ann", hardship_moves.deprive, "water", None, True)
    swimmer.play("GM", time_moves.pass_time, "8h", True)
    assert penalty(swimmer) == 1
    swimmer.play("Ann", roll_moves.roll, "5df", 1)
    assert swimmer.events[-1].difficulty.total == 1


def test_seasickness_lasts_until_a_pass_or_a_scene_ashore(swimmer):
    seen = []
    for faces, move in (
        (successes(1, of=4), (hardship_moves.sail, 2)),
        ([], (time_moves.pass_time, "23h")),
        (successes(3, of=4), (time_moves.pass_time, "1h")),
        (successes(2, of=4) + successes(0, of=4), (time_moves.pass_time, "2d")),
        ([], (hardship_moves.sail, None, True)),
    ):
        swimmer.dice.load(*faces)
        swimmer.play("Ann" if move[0] is hardship_moves.sail else "GM", *move)
        assert not swimmer.dice.loaded
        seen.append(penalty(swimmer))
    assert seen == [1, 1, 0, 1, 0]


def test_exalts_are_never_seasick(top):
    top.sheet("Ann", "Hero", HERO, "lunar")
    top.play("Ann", hardship_moves.sail, 20)
    top.play("GM", time_moves.pass_time, "1w")
    assert penalty(top) == 0
