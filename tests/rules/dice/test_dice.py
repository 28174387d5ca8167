from collections import Counter
from fractions import Fraction
from random import SystemRandom

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.core.errors import Refusal
from rules.dice.notation import read_dice
from rules.dice.odds import botch_chance, odds_of
from rules.dice.pools import throw
from rules.dice.requests import read_request, read_requests
from rules.table.pool_words import names_on
from tests.tabletop import LoadedDice


def roll(text, faces, character=None):
    dice = LoadedDice()
    dice.load(*faces)
    rolled = read_dice(read_request(text, names_on(character)).expression, names_on(character)).roll(dice)
    assert not dice.loaded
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
            for text in ("5d10 t7", "5d10t7", "5d10>=7", "5d10 >> 7", "5d10≥7", "5 damage", "5dmg")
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
        ("ex5!jump", FIVE, 3),
        ("2d6!fire", [3, 4], 7),
        ("5d10 t7ds10", FIVE, 3),
        ("ex5ds9", [10, 9, 8, 7, 1], 6),
        ("5d10 t7 d9", [10, 9, 8, 7, 1], 6),
        ("ex5d7", FIVE, 4),
        ("ex3 r1", [1, 7, 1, 10, 1], 3),  # the second 1 stands
        ("3d10 t7 r2", [2, 7, 3, 10], 2),
        ("2d6r2+1", [2, 5, 1], 7),
        ("4d6 k3", [1, 5, 6, 2], 13),
        ("4d6dl1", [1, 5, 6, 2], 13),
        ("2d20kh1+5", [3, 17], 22),
        ("3d6!", [6, 2, 6, 6, 1, 3], 24),
        ("3d6!+2 # fire", [6, 2, 1, 3], 14),
        ("3d10! >> 7", [10, 7, 2, 8], 3),
        ("ex3 + 2 dice", FIVE, 3),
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
    assert read_dice(text, names_on(top.sheet("Ann", "Mel", traits))).size == dice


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
        read_dice(text, names_on(top.sheet("Ann", "Mel", "Dex 4, Melee 3, Medicine 1")))


CLIMBER = (
    "Dex 4, Cha 2, Int 3, Essence 2, Willpower 6, Presence 1, Stealth 1, Athletics 2 (Climbing +2),"
    " Melee 3 (Swords, Extra +3), Archery 1 (Extra +2), Craft (Fire) 3, Resources 4"
)


@pytest.mark.parametrize(
    ("text", "dice"),
    [
        ("dex+athletics+climbing", 8),
        ("dex+prowess+climbing", 8),
        ("dex+melee+extra", 10),
        ("dex+archery+extra", 7),
        ("dex+swords", 8),
        ("int+craft", 6),
        ("int+craft fire", 6),
        ("cha+resources", 6),
        ("wp", 6),
        ("wp+essence", 8),
        ("essence+wp", 8),
        ("dex+stealth+willpower", 11),
        ("dex+stealth+1wp", 5),
    ],
)
def test_a_pool_uses_the_sheets_own_traits(top, text, dice):
    assert read_dice(text, names_on(top.sheet("Ann", "Mel", CLIMBER))).size == dice


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("cha+presence+swords", "specialty of Melee"),
        ("dex+climbing", "specialty of Athletics"),
        ("dex+extra", "Archery or Melee"),
        ("dex+stealth+wp", r"\+1wp to spend.*\+willpower to add"),
        ("7+wp", r"\+1wp to spend"),
        ("7+2wp", "once a roll"),
        ("3d10!>=8", r"3d10! t8"),
        ("3d10!8", "highest face"),
        ("3d6!!", "highest face"),
        ("ex5!", "highest face"),
        ("2d6! fire", "exploding dice, or for a note"),
        ("10d10 d7", "10d10 dl7.*ex10d7"),
        ("4d6d1", "4d6 dl1"),
        ("10d10>7", "t7.*t8"),
        ("1d20+5>=15", "vs 15"),
        ("2d6>=7", "vs 7"),
        ("2d20kl1", "can't read"),
        ("ex5k3", "added up"),
        ("5d10 t7 k3", "mixes"),
        ("4d6 k5", "to keep"),
        ("ex5 r10", "reroll"),
        ("2d6 damage", "add these dice up, put # before it"),
        ("12 stunt 2", "/stunt, with pool: 12 and level: 2"),
        ("dex+melee+2 stunt", "pool: dex.melee and level: 2"),
        ("12 vs 3 diff 4", "two difficulties"),
        ("21#4dF", "1 to 20"),
        ("15#5; 6#5", "20 rolls"),
        ("6 # 4dF", "6#4dF"),
        ("1d20 adv", "as part of a roll"),
        ("1d20+5 attack adv", "as part of a roll"),
        ("10d10 successes", "as part of a roll"),
        ("12 d9", "ex12d9"),
        ("12 against 2 bandits", "difficulty last"),
        ("10d10 e", "as part of a roll"),
        ("5 lethal damage", "5 damage"),
        ("dex melee", r"put \+ before"),
        ("dex+melee sowrds", r"put \+ before"),
        ("12 attack +2", "can't read"),
        ("2d6*2", "can't read"),
    ],
)
def test_nothing_is_rolled_as_something_else(top, text, why):
    mel = top.sheet("Ann", "Mel", CLIMBER)
    with pytest.raises(Refusal, match=why):
        [read_dice(each.expression, names_on(mel)) for each in read_requests(text, names_on(mel))]


def test_with_several_crafts_it_asks_which(top):
    with pytest.raises(Refusal, match=r"Craft \(Fire\) or Craft \(Wood\)"):
        read_dice("int+craft", names_on(top.sheet("Ann", "Mel", "Int 2, Craft (Fire) 3, Craft (Wood) 1")))


@pytest.mark.parametrize(
    ("text", "requests"),
    [
        ("6#4dF", [("4dF", None, "")] * 6),
        ("3#10d10>>7", [("10d10>>7", None, "")] * 3),
        ("3 ex5", [("ex5", None, "")] * 3),
        ("2 2d6 # fire", [("2d6", None, "fire")] * 2),
        ("2#dex+melee vs 2", [("dex+melee", 2, "")] * 2),
        ("ex5; ex6", [("ex5", None, ""), ("ex6", None, "")]),
        ("2d6 fire; 1d6 cold;", [("2d6", None, "fire"), ("1d6", None, "cold")]),
        ("ex5 ! up; over", [("ex5", None, "up; over")]),
        ("5#stealth", [("5", None, "stealth")]),
        ("3 d6", [("3 d6", None, "")]),
        ("12 vs 3", [("12", 3, "")]),
        ("12 Diff 3", [("12", 3, "")]),
        ("4dF vs −1 ! hide", [("4dF", -1, "hide")]),
        ("4dF+2 climb the wall", [("4dF+2", None, "climb the wall")]),
        ("dex+martial arts kick the door vs 2", [("dex+martial arts", 2, "kick the door")]),
    ],
)
def test_requests(top, text, requests):
    found = read_requests(text, names_on(top.sheet("Ann", "Mel", CLIMBER)))
    assert [(each.expression, each.difficulty, each.note) for each in found] == requests


def test_real_dice_are_uniform():
    counts = Counter(throw(SystemRandom(), 100_000, 10))
    assert sorted(counts) == list(range(1, 11))
    # With 9 degrees of freedom, fair dice pass 60 about once in a thousand million runs.
    assert sum((n - 10_000) ** 2 / 10_000 for n in counts.values()) < 60


def rerolled(sides, highest):
    return icepool.d(sides).reroll(range(1, highest + 1), depth=1)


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
        ("ex9 r2", lambda: 9 @ rerolled(10, 2).map(lambda face: (face >= 7) + (face == 10))),
        ("6d10 t3 r5", lambda: 6 @ rerolled(10, 5).map(lambda face: int(face >= 3))),
        ("3d6r2-2d4r1", lambda: 3 @ rerolled(6, 2) - 2 @ rerolled(4, 1)),
        ("4d6 k3", lambda: icepool.d6.highest(4, 3)),
        ("d8+5d6r1k2-3d4k2", lambda: icepool.d8 + rerolled(6, 1).highest(5, 2) - icepool.d4.highest(3, 2)),
        ("5dF k4", lambda: icepool.Die([-1, 0, 1]).highest(5, 4)),
        ("3d20-2d4-2df", lambda: 3 @ icepool.d20 - 2 @ icepool.d4 - 2 @ icepool.Die([-1, 0, 1])),
    ],
)
def test_other_odds_agree_with_icepool(text, oracle):
    agree(text, oracle())


@pytest.mark.parametrize(
    ("text", "n", "die"), [("1", 1, icepool.d10), ("5", 5, icepool.d10), ("3r2", 3, rerolled(10, 2))]
)
def test_botch_odds_agree_with_icepool(text, n, die):
    botches = die.pool(n).expand().map(lambda faces: min(faces) == 1 and max(faces) < 7, star=False)
    assert botch_chance(read_dice(text)) == botches.probability(True)


@pytest.mark.parametrize("n", [1, 4, 13])
def test_the_odds_of_the_better_of_two_rolls_agree_with_icepool(n):
    once = n @ icepool.Die([0] * 6 + [1] * 3 + [2])
    odds = odds_of(read_dice(str(n)).but(twice=True))
    for successes, chance in zip(range(2 * n + 1), icepool.highest(once, once).probabilities(), strict=True):
        assert odds.exactly(successes) == chance


@pytest.mark.parametrize("text", ["3d6!", "5d10! t7", "200d100k100"])
def test_odds_that_cannot_be_exact_say_so(text):
    with pytest.raises(Refusal, match="exact odds"):
        odds_of(read_dice(text))
