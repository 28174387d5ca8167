"""DVs, soak, damage and health levels, against the rulebook's cases, a real sheet and icepool."""

from fractions import Fraction

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.calls.mental_defences import mental_dvs
from rules.characters.levels import USUAL_LEVELS, Harm, Marks
from rules.characters.wielding import weapons_of
from rules.charms import using
from rules.core.durations import DAY, HOUR, MONTH, WEEK
from rules.dice.odds import odds_of
from rules.dice.pools import Pool
from rules.dice.terms import Term, add_up
from rules.fights.d10 import figures
from rules.fights.d10.damage import Damage, chances, damage_of
from rules.table.table_moves import NewSettings, change_settings
from tests.d10s import MINION, armed_table
from tests.tabletop import Tabletop


def dvs(character):
    return {str(each): figures.defence_value(character, each).total for each in figures.defences(character)}


def soaks(character, piercing=False):
    return [add_up(figures.soak(character, harm, piercing)) for harm in Harm]


def test_zares_figures():
    zare = armed_table("2e").character("Zare")
    assert soaks(zare) == [8, 5, 4]
    assert soaks(zare, piercing=True) == [5, 3, 2]
    assert dvs(zare) == {"Dodge": 4, "Parry with Sword": 5, "Parry bare-handed": 3}


def test_dvs_that_a_player_worked_out_by_hand():
    top = armed_table("2e")
    traits = (
        "Dexterity 5, Martial Arts 5 (Hooks +3), Dodge 2, Essence 3, Willpower 8, Integrity 4,"
        " Weapon: Hook (speed 4, accuracy +1, damage +4L, defense +4, rate 3, Martial Arts, specialty Hooks)"
    )
    top.sheet("Cy", "Monk", traits, "Dragon-Blooded")
    top.play("GM", using.put_on_as_gm, "Monk", "Bracers", "+3 on Dodge", "permanent")
    monk = top.character("Monk")
    assert dvs(monk)["Parry with Hook"] == 9
    assert dvs(monk)["Dodge"] == 7
    assert mental_dvs(monk)["Dodge MDV"].total == 7


@pytest.mark.parametrize(
    ("exalt", "traits", "dodge", "lethal_soak"),
    [
        ("mortal", "Dexterity 3, Dodge 2, Stamina 3, Essence 1", 2, 0),
        ("Solar", "Dexterity 3, Dodge 2, Stamina 3, Essence 1", 3, 1),
        ("ghost", "Dexterity 3, Dodge 2, Stamina 5, Essence 2", 3, 2),
        ("Solar", "Dexterity 3, Dodge DV 6, Stamina 4, Soak 9B/7L", 6, 7),
        ("Solar", "Dexterity 3, Stamina 4, Armour 3", 2, 5),
        ("Solar", "Dexterity 3, Stamina 4, Soak 12", 2, 12),
    ],
)
def test_rounding_and_totals(exalt, traits, dodge, lethal_soak):
    character = armed_table("2e").sheet("Cy", "Pat", traits, exalt)
    assert dvs(character)["Dodge"] == dodge
    assert soaks(character)[1] == lethal_soak


@pytest.mark.parametrize(
    ("kind", "target", "left", "dice"),
    [
        ("2e", "Stamina 3, Armour: Mail (4L/5B)", 4, 6),
        ("2e", "Stamina 3, Armour: Mail (4L/5B)", 1, 3),
        ("2e", "Soak 12", 1, 3),
        ("1e", "Soak 12", 1, 1),
        ("1e", "Stamina 3, Armour: Mail (4L/5B)", 6, 8),
        ("2e", "Soak 2, Hardness 8", 1, 0),
        ("2e", "Soak 2, Hardness 8", 2, 7),
        ("1e", "Soak 2, Hardness 8", 1, 6),
    ],
)
def test_the_dice_of_mels_arrow(kind, target, left, dice):
    top = armed_table(kind)
    mel = top.character("Mel")
    damage = damage_of(mel, weapons_of(mel)[0], (), top.sheet("Cy", "Pat", target, "Solar"), ())
    assert damage.but(left=left).dice == dice


@pytest.mark.parametrize(("kind", "levels", "rolled"), [("1e", 2, 1), ("2e", 3, 0)])
def test_seven_dice_on_an_extra(kind, levels, rolled):
    top = armed_table(kind)
    mel = top.character("Mel")
    pool = damage_of(mel, weapons_of(mel)[0], (), top.npcs("Thug", MINION), ()).but(left=2).pool
    assert (pool.automatic, pool.size) == (levels, rolled)


def test_gear_changes_scale_with_the_table():
    top = Tabletop()
    top.sheet("Ann", "Mel", "Strength 2, Dexterity 3, Stamina 2, Soak 2, Weapon: Axe (+1, 3L)")
    top.sheet("Bo", "Zare", "Stamina 2, Weapon: Maul (+3, 7B, speed 6), Armour: Mail (5L/9B)")
    maul = weapons_of(top.character("Zare"))[0]
    assert (maul.accuracy, maul.damage) == (2, 4)
    assert {each.amount for each in top.character("Zare").effects} == {3}
    top.play("GM", change_settings, NewSettings(fights="2e"))
    axe = weapons_of(top.character("Mel"))[0]
    assert (axe.accuracy, axe.damage) == (2, 6)
    assert soaks(top.character("Mel")) == [6, 4, 4]


def test_a_weapon_of_totals_needs_no_attributes():
    sprite = armed_table("2e").npcs(
        "Sprite", "Weapon: Sword (Speed 5, Accuracy 9, Damage 6L, Parry DV 4, Rate 2)"
    )
    assert dvs(sprite)["Parry with Sword"] == 4
    assert add_up(damage_of(sprite, weapons_of(sprite)[0], (), sprite, ()).strength) == 6


@pytest.mark.parametrize(
    ("before", "number", "harm", "after", "penalty"),
    [
        (Marks(), 1, Harm.LETHAL, Marks(lethal=1), 0),
        (Marks(), 3, Harm.LETHAL, Marks(lethal=3), 1),
        (Marks(bashing=2), 2, Harm.AGGRAVATED, Marks(bashing=2, aggravated=2), 2),
        (Marks(bashing=7), 1, Harm.BASHING, Marks(bashing=6, lethal=1), 4),
        (Marks(), 10, Harm.BASHING, Marks(bashing=4, lethal=3), 4),
        (Marks(lethal=6), 9, Harm.LETHAL, Marks(lethal=7), 4),
    ],
)
def test_marking_levels(before, number, harm, after, penalty):
    assert before.taking(number, harm, USUAL_LEVELS) == after
    assert after.penalty(USUAL_LEVELS) == penalty


@pytest.mark.parametrize(
    ("marks", "exalt", "seconds"),
    [
        (Marks(lethal=3), True, 4 * DAY + 6 * HOUR),
        (Marks(lethal=3), False, 2 * WEEK + DAY),
        (Marks(bashing=2, lethal=1), True, 12 * HOUR),
        (Marks(aggravated=7), False, 2 * MONTH + 6 * WEEK + DAY),
    ],
)
def test_healing_takes_exactly_so_long(marks, exalt, seconds):
    assert marks.after(seconds - 1, USUAL_LEVELS, exalt).total == 1
    assert marks.after(seconds, USUAL_LEVELS, exalt) == Marks()


@given(st.integers(0, 30 * DAY), st.integers(0, 30 * DAY), st.integers(0, 3), st.integers(0, 4))
def test_healing_in_two_spells_is_healing_in_one(first, second, bashing, lethal):
    marks = Marks(bashing, lethal)
    in_two = marks.after(first, USUAL_LEVELS, False).after(second, USUAL_LEVELS, False)
    assert in_two == marks.after(first + second, USUAL_LEVELS, False)


@pytest.mark.parametrize(
    ("attack", "defence", "difficulty", "soak"), [(15, 6, 0, 5), (7, 9, 2, 12), (4, 0, 1, 0)]
)
def test_the_chances_of_hitting_and_wounding_agree_with_icepool(attack, defence, difficulty, soak):
    die = icepool.Die([0] * 6 + [1] * 3 + [2])
    damage_die = icepool.Die([0] * 6 + [1] * 4)
    left = attack @ die - defence @ die - difficulty
    levels = left.map(lambda each: max(7 + each - soak, 1) @ damage_die if each > 0 else 0)

    def odds(dice):
        return odds_of(Pool((Term("", dice),)))

    damage = Damage(Harm.LETHAL, (Term("", 7),), (Term("", soak),), least=1)
    found = chances(odds(attack), odds(defence), difficulty, damage)
    assert found.to_hit == Fraction((left > 0).probability(True))
    assert found.to_wound == Fraction((levels > 0).probability(True))
