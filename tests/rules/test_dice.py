from collections import Counter
from fractions import Fraction
from random import SystemRandom

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.dice.notation import read_dice, split_note
from rules.dice.odds import botch_chance, odds_of
from rules.dice.pools import throw
from rules.errors import Refusal
from tests.tabletop import LoadedDice


def roll(text, faces, character=None):
    dice = LoadedDice()
    dice.load(*faces)
    rolled = read_dice(split_note(text)[0], character).roll(dice)
    assert not dice.loaded
    assert len(faces) == len(rolled.faces) or len(faces) == sum(map(len, rolled.faces))
    return rolled


FIVE = [10, 7, 6, 2, 3]


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        *(
            (text, FIVE, 3)
            for text in ("5", "ex5", "Ex5", "EX 5", "ex5 ", "ex5\u00a0", "3+2", "6 - 1", "５", "5 dice")
        ),
        *(
            (text, FIVE, 2)
            for text in ("5d10 t7", "5d10t7", "5d10>=7", "5d10 >> 7", "5d10>6", "5 damage", "5dmg")
        ),
        ("4", [8, 7, 1, 1], 2),
        ("ex3+2", [7, 5, 5], 3),
        ("3+2s", [7, 5, 5], 3),
        ("ex3-2", [7, 5, 5], 0),
        ("ex5t8", [10, 9, 8, 7, 1], 4),
        ("ex5d9", [10, 9, 8, 7, 1], 6),
        ("ex5t8d9", [10, 9, 8, 7, 1], 5),
        ("ex5 D9 T8 + 1", [10, 9, 8, 7, 1], 6),
        ("4d6>=5", [6, 5, 4, 1], 2),
        ("5dF + 3", [1, 1, 0, -1, 0], 4),
        ("5DF−1", [1, 1, 0, -1, 0], 0),
        ("5df–1", [1, 1, 0, -1, 0], 0),
        ("4dF", [-1, -1, 0, 1], -1),
        ("2d6+1d8-1", [3, 4, 8], 14),
        ("d20 - d4", [12, 3], 9),
        ("5d10", FIVE, 28),
        ("ex5 ! jump 2d6 yards", FIVE, 3),
        ("5 # ex9!", FIVE, 3),
    ],
)
def test_notation(text, faces, total):
    assert roll(text, faces).total == total


@pytest.mark.parametrize(
    ("text", "faces", "botch"),
    [
        ("4", [1, 3, 4, 6], True),
        ("4", [2, 3, 4, 6], False),
        ("4", [8, 7, 1, 1], False),
        ("ex4+1", [1, 3, 4, 6], False),
        ("4 damage", [1, 3, 4, 6], False),
        ("ex2-1", [7, 1], False),
    ],
)
def test_botches(text, faces, botch):
    assert roll(text, faces).botch is botch


@pytest.mark.parametrize(
    ("text", "dice"),
    [
        ("dex+melee+2", 9),
        ("dex + melee + swords - 1", 7),
        ("DEXTERITY+Martial Arts", 6),
        ("dex+martial-arts", 6),
        ("dex+ma-melee", 3),
        ("dex+archery", 4),  # a known Ability that the sheet lacks is 0
        ("brawn+prowess", 4),  # the mean of 2 and 3 rounded up, and Athletics
        ("willpower", 5),
        ("essence+luck", 3),
        ("dex+melee d9", 7),
        ("str+5 damage", 7),
        ("empathy", 2),  # the sheet calls it Compassion
    ],
)
def test_traits(top, text, dice):
    traits = "Str 2, Dex 4, Sta 3, Melee 3 (Swords), Martial Arts 2, Athletics 1, Luck 2, Compassion 2"
    assert read_dice(text, top.sheet("Ann", "Mel", traits)).size == dice


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("ex9999999", "200"),
        ("201", "200"),
        ("150d6+51d8", "200"),
        ("9" * 5000, "200 characters"),
        ("dex+mellee", "Did you mean Melee"),
        ("wits+melee", "no Wits"),
        ("m", "Which one"),
        ("craft 8", "can't read"),
        ("5+", "can't read"),
        ("0", "nothing to roll"),
        ("3-5", "nothing to roll"),
        ("ex5+2d6", "mixes"),
        ("ex5t11", "target"),
        ("ex5t7t8", "twice"),
        ("1d1", "sides"),
        ("200d1000", "20,000"),
        (" ", "empty"),
    ],
)
def test_refusals(top, text, why):
    with pytest.raises(Refusal, match=why):
        read_dice(text, top.sheet("Ann", "Mel", "Dex 4, Melee 3, Medicine 1"))


def test_real_dice_are_uniform():
    counts = Counter(throw(SystemRandom(), 100_000, 10))
    assert sorted(counts) == list(range(1, 11))
    # With 9 degrees of freedom, fair dice pass 60 about once in a thousand million runs.
    assert sum((n - 10_000) ** 2 / 10_000 for n in counts.values()) < 60


def agree(text, oracle):
    odds = odds_of(read_dice(text))
    ours = {n: odds.exactly(n) for n in range(odds.lowest, odds.highest + 1) if odds.exactly(n)}
    assert ours == {n: Fraction(ways, oracle.denominator()) for n, ways in oracle.items()}


@given(st.integers(1, 25), st.integers(1, 10), st.integers(1, 10), st.integers(-30, 5))
def test_pool_odds_agree_with_icepool(n, target, doubles, automatic):
    doubles = max(doubles, target)
    die = icepool.d10.map(lambda face: (face >= target) + (face >= doubles))
    agree(f"ex{n}t{target}d{doubles}{automatic:+}", (n @ die + automatic).map(lambda total: max(0, total)))


@pytest.mark.parametrize(
    ("text", "oracle"),
    [
        ("200", lambda: 200 @ icepool.Die([0] * 6 + [1] * 3 + [2])),
        ("7 damage", lambda: 7 @ icepool.Die([0] * 6 + [1] * 4)),
        ("6d6>=5", lambda: 6 @ icepool.Die([0, 0, 1])),
        ("5df+3", lambda: 5 @ icepool.Die([-1, 0, 1]) + 3),
        ("2d6+1d8-1", lambda: 2 @ icepool.d6 + icepool.d8 - 1),
        ("3d20-2d4-2df", lambda: 3 @ icepool.d20 - 2 @ icepool.d4 - 2 @ icepool.Die([-1, 0, 1])),
    ],
)
def test_other_odds_agree_with_icepool(text, oracle):
    agree(text, oracle())


@pytest.mark.parametrize("n", [1, 2, 5])
def test_botch_odds_agree_with_icepool(n):
    botches = icepool.d10.pool(n).expand().map(lambda faces: min(faces) == 1 and max(faces) < 7, star=False)
    assert botch_chance(read_dice(str(n))) == botches.probability(True)
