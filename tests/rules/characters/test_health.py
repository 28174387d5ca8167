import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.campaign import time_moves
from rules.characters.effects import Figure
from rules.characters.health import Frame, Health, Severity, Wound, severity_of
from rules.characters.levels import Harm
from rules.dice.terms import add_up
from rules.fights.fudge import wound_moves

MINOR, SERIOUS, CRITICAL, OUT = Severity
HOUR, DAY = 3_600, 86_400
PLAIN = Frame(3, {MINOR: 1, SERIOUS: 1, CRITICAL: 1})


def hurt(*severities, checked=0):
    return Health(checked, tuple(map(Wound, severities)))


@pytest.mark.parametrize(
    ("harm", "thresholds"),
    [("bashing", (6, 9, 12, 15)), ("lethal", (3, 6, 9, 12)), ("aggravated", (0, 3, 6, 9))],
)
@pytest.mark.parametrize("step", range(4))
def test_the_twelve_thresholds_at_and_just_under(harm, thresholds, step):
    ladder = [None, MINOR, SERIOUS, CRITICAL, OUT]
    assert severity_of(thresholds[step], Harm(harm)) is ladder[step + 1]
    assert severity_of(thresholds[step] - 1, Harm(harm)) is ladder[step]


@pytest.mark.parametrize(
    ("health", "hit", "lands"),
    [
        (hurt(checked=2), None, None),
        (hurt(checked=3), None, MINOR),
        (hurt(MINOR, checked=3), None, SERIOUS),
        (hurt(SERIOUS), SERIOUS, CRITICAL),
        (hurt(SERIOUS), MINOR, MINOR),
        (hurt(SERIOUS, CRITICAL), SERIOUS, OUT),
        (hurt(), OUT, OUT),
    ],
)
def test_roll_up(health, hit, lands):
    assert health.roll_up(hit, PLAIN) is lands


def test_extra_slots_and_boxes_and_soak(top):
    mel = top.sheet("Ann", "Mel", "Stamina 2, Minor slots 2, Soak 3, Aggravated soak 1")
    assert (hurt(MINOR).roll_up(MINOR, mel.frame()), mel.frame().boxes) == (MINOR, 3)
    assert [add_up(mel.terms_for(Figure.SOAK, [harm])) for harm in Harm] == [3, 3, 1]
    assert top.sheet("Ann", "Ox", "Stamina 2, Health 6").frame().boxes == 6


@pytest.mark.parametrize(("exalt", "whole_after"), [(False, 36 * DAY), (True, 17 * DAY + 12 * HOUR)])
def test_healing_in_order(exalt, whole_after):
    health = hurt(CRITICAL, MINOR, SERIOUS)
    assert health.after(whole_after, exalt, sleep=False) == hurt()
    assert [each.severity for each in health.after(whole_after - 1, exalt, sleep=False).wounds] == [CRITICAL]


def test_sleep_heals_a_minor_and_taken_out_never_heals():
    assert hurt(OUT, MINOR).after(8 * HOUR, False, sleep=True) == hurt(OUT)
    assert hurt(OUT).after(999 * DAY, True, sleep=True) == hurt(OUT)


def test_a_new_light_wound_pauses_a_worse_one():
    health = hurt(SERIOUS).after(6 * DAY, False, False).take(MINOR)
    assert health.after(DAY, False, False).wounds == (Wound(SERIOUS, healed=6 * DAY),)
    assert health.after(2 * DAY, False, False) == hurt()


def test_among_equals_the_player_picks(top):
    top.sheet("Ann", "Mel", "Stamina 2, Serious slots 2")
    for name in "Cut arm", "Cracked rib":
        top.play("GM", wound_moves.inflict, "Mel", "serious", None, None, name)
    top.play("Ann", wound_moves.tend, None, "cracked rib", None)
    top.play("GM", time_moves.pass_time, "1w")
    assert [each.name.text for each in top.character("Mel").health.wounds] == ["Cut arm"]


@given(
    st.lists(st.sampled_from(Severity), max_size=6),
    st.lists(st.integers(1, 10 * DAY), min_size=1, max_size=8),
    st.booleans(),
    st.booleans(),
)
def test_healing_in_many_steps_equals_healing_in_one(severities, steps, exalt, sleep):
    health = start = hurt(*severities)
    for seconds in steps:
        health = health.after(seconds, exalt, sleep)
    assert health == start.after(sum(steps), exalt, sleep)
