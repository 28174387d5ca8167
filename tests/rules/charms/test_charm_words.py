"""Costs, durations and effects as the rules list them, and as sheets give them."""

import pytest

from rules.characters.costs import Cost
from rules.charms.reading import Price, read_effects, read_lasts, read_price
from rules.core.errors import Refusal


@pytest.fixture
def mel(top):
    return top.sheet("Ann", "Mel", "Str 3, Melee 4, Martial Arts 2, Essence 2, Track: Arrows 20/20", "Solar")


@pytest.mark.parametrize(
    ("typed", "price"),
    [
        ("5 motes, 1 Willpower", Price(Cost(motes=5, willpower=1))),
        ("1 Agency", Price(Cost(agency=1))),
        ("1 box", Price(Cost(boxes=1))),
        ("10m, 1wp, 1lhl", Price(Cost(motes=10, willpower=1, boxes=1))),
        ("2 XP + 1 arrow", Price(Cost(tracks=(("XP", 2), ("Arrows", 1))))),
        ("4m peripheral", Price(Cost(motes=4, peripheral=4))),
        ("2m each, up to Essence", Price(Cost(), Cost(motes=2), 2)),
        ("1wp + 2m each, up to 3", Price(Cost(willpower=1), Cost(motes=2), 3)),
        ("1m per die, 1wp", Price(Cost(willpower=1), Cost(motes=1), 20)),
        ("—", Price(Cost())),
    ],
)
def test_costs(mel, typed, price):
    assert read_price(typed, mel) == price


@pytest.mark.parametrize(
    ("typed", "until", "left"),
    [
        ("Instant", "instant", 0),
        ("turn", "turns", 1),
        ("One action", "turns", 1),
        ("3 turns", "turns", 3),
        ("scene", "scene", 0),
        ("One scene", "scene", 0),
        ("scene-long", "scene", 0),
        ("until the end of the scene", "scene", 0),
        ("1 day", "time", 86_400),
        ("an hour", "time", 3_600),
        ("Indefinite", "until ended", 0),
        ("until ended", "until ended", 0),
        ("Permanent", "permanent", 0),
    ],
)
def test_durations(typed, until, left):
    lasts = read_lasts(typed)
    assert (lasts.until, lasts.left) == (until, left)


@pytest.mark.parametrize(
    ("typed", "effects"),
    [
        ("+3", [("roll", 3, "")]),
        ("−2", [("roll", -2, "")]),
        ("+3 dice to Melee", [("roll", 3, "Melee")]),
        ("+2 successes on attacks", [("successes", 2, "attacks")]),
        ("+1 on martial arts or initiative", [("roll", 1, "Martial Arts"), ("roll", 1, "initiative")]),
        ("+Essence damage and aggravated", [("damage", 2, ""), ("aggravated", 1, "")]),
        ("-Martial Arts defense", [("defence", -2, "")]),
        ("+3 soak; +2 dodge, +1 Parry", [("soak", 3, ""), ("defence", 2, "dodge"), ("defence", 1, "parry")]),
        ("Perfect defence", [("perfect", 1, "")]),
        ("2 extra actions", [("actions", 2, "")]),
        ("+3 Mobility +2 Str", [("trait", 3, "Mobility"), ("trait", 2, "Strength")]),
        ("+1 Minor slot, +2 Health", [("trait", 1, "Minor Slots"), ("trait", 2, "Health")]),
        ("+10 peripheral motes", [("trait", 10, "Peripheral Motes")]),
    ],
)
def test_effects(mel, typed, effects):
    assert [(each.figure, each.amount, each.only_on) for each in read_effects(typed, mel)] == effects


@pytest.mark.parametrize(
    ("typed", "word"),
    [("+2 luck", "luck"), ("flies", "flies"), ("+Zeal damage", "zeal"), ("+1 on cats", "cats")],
)
def test_an_effect_is_refused_by_the_word(mel, typed, word):
    with pytest.raises(Refusal, match=f"“{word}”.*Try"):
        read_effects(typed, mel)
