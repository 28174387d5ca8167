import pytest

from rules.campaign import time_moves
from rules.characters.reserves import Reserve
from rules.checks import check_moves, modifiers
from rules.checks.modifiers import Declared
from rules.core.errors import Refusal
from rules.dice.spending import Buys, Spend
from rules.rolls import open_roll
from rules.table import table_moves

SHEET = (
    "Dex 4, Melee 3 (Swords), Essence 2, Valor 4, Conviction 2, Motes 20, Motes left 15,"
    " Exalted aspect: Bright, Aspect: Stubborn"
)
FLAT = (0, 0, 0, 0, 0)


def check(top, faces=FLAT, target=None, exalt="Solar", **declared):
    if not top.game("Ann").current_character:
        top.sheet("Ann", "Mel", SHEET, exalt)
    top.dice.load(*faces)
    return top.play("Ann", check_moves.make, "dex+melee", target, Declared(**declared))


def then(top, roll, modifier, *args, by="Ann"):
    return top.play(by, check_moves.modify, roll, lambda game, check: modifier(game, check, *args))


def has(top, reserve):
    return top.character("Mel").has(reserve)


@pytest.mark.parametrize(("target", "met"), [(8, True), (9, False)])
def test_a_tie_succeeds(top, target, met):
    assert check(top, (1, 1, 0, -1, 0), target).check.meets(target) is met


def test_everything_declared_is_paid_once_and_itemised(top):
    roll = check(top, stunt=2, motes=3, virtue="valor", bonus=2, label="Hungry Tiger", cost="2m, 1 wp")
    items = [(each.name, each.value) for each in roll.check.items]
    assert items == [
        ("Dexterity", 4),
        ("Melee", 3),
        ("dice", 0),
        ("stunt", 6),
        ("motes", 3),
        ("Valor", 4),
        ("Hungry Tiger", 2),
    ]
    assert [has(top, each) for each in (Reserve.MOTES, Reserve.WILLPOWER, Reserve.AGENCY)] == [10, 4, 2]


@pytest.mark.parametrize(("exalt", "total"), [("mortal", 11), ("solar", 13)])
def test_a_table_may_give_mortals_less_for_stunts(top, exalt, total):
    top.play("GM", table_moves.change_settings, table_moves.NewSettings(mortal_stunts=2))
    assert check(top, exalt=exalt, stunt=2).check.total == total


@pytest.mark.parametrize(
    ("exalt", "cap"),
    [
        ("solar", 7),
        ("abyssal", 7),
        ("infernal", 7),
        ("lunar", 4),
        ("alchemical", 4),
        ("sidereal", 2),
        ("db", 4),
        ("ghost", 2),
        ("mortal", 2),
    ],
)
def test_excellency_caps(top, exalt, cap):
    top.sheet("Ann", "Mel", SHEET, exalt)
    assert (
        top.play("Ann", check_moves.make, "dex+melee+swords+1", None, Declared(motes=cap)).check.motes == cap
    )
    with pytest.raises(Refusal, match=f"cap of {cap}"):
        top.play("Ann", check_moves.make, "dex+melee+swords+1", None, Declared(motes=cap + 1))


def test_only_sidereals_spend_motes_after_the_dice(top):
    with pytest.raises(Refusal, match="only Sidereals"):
        then(top, check(top), modifiers.spend, Spend(Buys.EXCELLENCY))


def test_a_sidereals_cap_covers_before_and_after(top):
    roll = then(top, check(top, exalt="sidereal", motes=1), modifiers.spend, Spend(Buys.EXCELLENCY))
    assert roll.check.total == 9
    with pytest.raises(Refusal, match="cap of 2"):
        then(top, roll, modifiers.spend, Spend(Buys.EXCELLENCY))


def test_aspects(top):
    roll = check(top, (1, 0, -1, 1, 1))
    bright, stubborn = top.character("Mel").aspects
    with pytest.raises(Refusal, match="fits their nature"):
        then(top, roll, modifiers.invoke, stubborn, True)
    roll = then(top, roll, modifiers.invoke, stubborn)
    assert roll.check.faces == (1, 0, 1, 1, 1)
    with pytest.raises(Refusal, match="once a roll"):
        then(top, roll, modifiers.invoke, stubborn)
    assert (then(top, roll, modifiers.invoke, bright, True).check.total, has(top, Reserve.AGENCY)) == (14, 1)
    with pytest.raises(Refusal, match="already"):
        then(top, check(top, (1,) * 5), modifiers.invoke, stubborn)


def test_each_virtue_once_a_chapter(top):
    roll = then(top, check(top), modifiers.spend, Spend(Buys.VIRTUE, "valor"))
    assert roll.check.total == 11
    with pytest.raises(Refusal, match="again next chapter"):
        top.play("Ann", check_moves.make, "dex", None, Declared(virtue="valor"))
    top.play("GM", time_moves.new_chapter)
    assert has(top, Reserve.AGENCY) == 3
    assert check(top, virtue="valor").check.total == 11


@pytest.mark.parametrize(
    ("faces", "met", "botched"),
    [((1, 1), True, False), ((1, 0), False, False), ((1, -1), False, False), ((-1, -1), False, True)],
)
def test_a_chance_roll_is_final_and_drops_ordinary_modifiers(top, faces, met, botched):
    roll = check(top, target=1, stunt=1, motes=2)
    top.dice.load(*faces)
    roll = then(top, roll, modifiers.chance_roll)
    assert roll.check.meets(1) == met
    assert roll.check.botched == botched
    assert not roll.open
    assert has(top, Reserve.MOTES) == 13
    assert roll.check.total == (12 if met else 2)


@pytest.mark.parametrize(
    ("faces", "said"), [((1, 1), "two pluses!"), ((-1, -1), "a botch."), ((1, 0), "no luck.")]
)
def test_only_a_lucky_chance_roll_is_cheered(top, faces, said):
    roll = check(top)
    top.dice.load(*faces)
    then(top, roll, modifiers.chance_roll)
    assert f"makes a chance roll: {said}" in str(top.events)


@pytest.mark.parametrize(("target", "prizes"), [(13, ["2 motes", "1 Agency"]), (14, [])])
def test_a_late_stunt_pays_if_the_check_succeeds(top, target, prizes):
    roll = top.play("Ann", open_roll.stand, then(top, check(top, target=target), modifiers.stunt, 2, by="GM"))
    assert [str(prize) for reward in roll.rewards if reward.granted for prize in reward.prizes] == prizes


def test_rewards_that_nobody_grants_do_not_pile_up(top):
    for _ in range(30):
        check(top, stunt=1)
    assert top.count(check_moves.OpenCheck) == 12  # ten, the one just closed, and the one still open
