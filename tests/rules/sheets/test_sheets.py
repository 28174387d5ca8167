import pytest

from rules.characters.reserves import Reserve
from rules.core.errors import Refusal
from rules.dice.notation import read_pool
from rules.dice.terms import Role, add_up
from rules.fights.fudge.defence import mobility
from rules.fights.order import initiative_terms
from rules.sheets import character_moves, pool_moves
from rules.table.pool_words import names_on
from rules.tasks import interval_moves, task_moves
from rules.tasks.pairs import halves
from tests.tabletop import person


@pytest.mark.parametrize(
    ("exalt", "motes"),
    [
        ("Solar", 15 + 37),
        ("abyssal", 15 + 37),
        ("Infernal", 15 + 37),
        ("Alchemical", 15 + 41),
        ("First Circle demon", 0),
        ("Lunar", 15 + 40),
        ("sid", 12 + 34),
        ("DB", 9 + 25),
        (None, 0),
    ],
)
def test_motes(top, exalt, motes):
    traits = "Essence 3, Willpower 6, Compassion 1, Conviction 2, Temperance 3, Valor 4"
    assert top.sheet("Ann", "Mel", traits, exalt).maximum(Reserve.MOTES) == motes


@pytest.mark.parametrize(
    ("traits", "willpower"),
    [("Resolve 3, Composure 4", 7), ("Resolve 3", 5), ("Resolve 3, Composure 4, Willpower 4/9", 9)],
)
def test_willpower(top, traits, willpower):
    assert top.sheet("Ann", "Mel", traits).maximum(Reserve.WILLPOWER) == willpower


def test_pools_stay_between_nothing_and_their_maximum(top):
    top.sheet("Ann", "Mel", "Motes 30")
    top.play("Ann", pool_moves.spend, None, "motes", 12)
    with pytest.raises(Refusal, match="Mel has 18"):
        top.play("Ann", pool_moves.spend, None, "motes", 19)
    top.play("Ann", pool_moves.regain, None, "motes", 99)
    assert top.character("Mel").has(Reserve.MOTES) == 30


@pytest.mark.parametrize(
    ("name", "sought"),
    [
        ("Ma'at", "Ma’at"),
        ("Frédéric", "FRÉDÉRIC"),
        ("Frédéric", "Fre\u0301de\u0301ric"),
        ("Zoë D’Arc", "zoe d'arc"),
    ],
)
def test_names_as_people_type_them(top, name, sought):
    top.sheet("Ann", name, "Dex 1")
    assert top.game("Ann").character(sought).name == name


def test_accents_matter_when_they_tell_two_names_apart(top):
    top.sheet("Ann", "Zoë", "Dex 1")
    top.sheet("Ann", "Zoé", "Dex 1")
    assert top.game("Ann").character("zoé").name == "Zoé"
    with pytest.raises(Refusal, match="Zoë or Zoé"):
        top.game("Ann").character("zoe")


# The rulebook's Solar, with 12 personal and 29 peripheral motes.
SOLAR = "Type: Solar, Essence 2, Willpower 6, Valor 3, Conviction 3, Compassion 2, Temperance 1"


@pytest.mark.parametrize(
    ("more", "changes", "shown"),
    [
        ("", [], "Personal 12/12 · Peripheral 29/29"),
        ("", [-10, -7], "Personal 0/12 · Peripheral 24/29"),
        ("", [-17, 6], "Personal 1/12 · Peripheral 29/29"),
        ("Committed 7", [], "Personal 12/12 · Peripheral 22/29 · 7 committed"),
        ("Committed 7", [-20, 99], "Personal 12/12 · Peripheral 22/29 · 7 committed"),
        ("Committed 31", [], "Personal 10/12 · Peripheral 0/29 · 31 committed"),
        ("Personal Motes: 14; Peripheral Motes: 33", [], "Personal 14/14 · Peripheral 33/33"),
        ("Peripheral 20/33", [], "Personal 12/12 · Peripheral 20/33"),
        ("Motes 40", [-15], "Motes 25/40"),
        ("Motes left 20", [], "Personal 0/12 · Peripheral 20/29"),
    ],
)
def test_personal_motes_are_spent_first_and_peripheral_regained_first(top, more, changes, shown):
    top.sheet("Ann", "Mel", f"{SOLAR}, {more}")
    for change in changes:
        top.play("Ann", pool_moves.spend if change < 0 else pool_moves.regain, None, "motes", abs(change))
    assert top.character("Mel").shows(Reserve.MOTES) == shown


def test_spent_motes_stay_spent_when_the_pools_change_shape(top):
    top.sheet("Ann", "Mel", SOLAR)
    top.play("Ann", pool_moves.spend, None, "motes", 17)
    assert top.change("Ann", None, "Motes 30").has(Reserve.MOTES) == 13
    assert top.change("Ann", None, "Personal 5, Peripheral 20").has(Reserve.MOTES) == 8


@pytest.mark.parametrize(("typed", "exalt"), [("Infernal", True), ("alch", True), ("Fair Folk", False)])
def test_only_exalts_heal_as_exalts(top, typed, exalt):
    assert top.sheet("Ann", "Mel", "Motes 20", typed).exalt is exalt


def test_a_misspelt_type_is_not_taken_for_a_new_kind_of_being(top):
    with pytest.raises(Refusal, match="Did you mean Sidereal"):
        top.sheet("Ann", "Mel", "Dex 1", "Siderial")


def test_a_name_among_the_traits_renames(top):
    top.sheet("Ann", "Mel", "Dex 1")
    assert top.change("Ann", None, "Name: Ilse, Dex 2").name == "Ilse"


def test_a_specialty_set_later_leaves_its_ability_alone(top):
    top.sheet("Ann", "Mel", "Melee 5")
    mel = top.change("Ann", None, "Melee (Axes) 2")
    assert mel.traits == {"Melee": 5}
    assert list(map(str, mel.specialties)) == ["Axes +2"]


def test_a_background_can_be_rolled_but_is_never_half_of_a_pair(top):
    mel = top.sheet("Ann", "Mel", "Dex 4, Melee 1, Resources 3, Limit 2/10, Backgrounds: Old Debts 2")
    assert read_pool("dex+resources+old debts", names_on(mel)).size == 9
    top.play("Ann", task_moves.start, "Buy a ship", 1)
    assert halves(mel, Role.ABILITY) == ["Melee"]
    for name in "Resources", "Old Debts":
        with pytest.raises(Refusal, match="isn't an Ability"):
            top.play("Ann", interval_moves.interval, None, "dex", name, interval_moves.Additions())


def test_a_typed_mobility_and_initiative_replace_the_computed_ones(top):
    mel = top.sheet("Ann", "Mel", "Dex 4, Wits 2, Athletics 1, Mobility 12, Initiative 9")
    assert mobility(mel) == 12
    assert add_up(initiative_terms(mel)) == 9


def test_near_names(top):
    top.sheet("Ann", "Daniel", "Dex 1")
    top.sheet("Ann", "Dan", "Dex 1")
    assert top.game("Ann").character("dan").name == "Dan"
    with pytest.raises(Refusal, match="Daniel or Dan"):
        top.game("Ann").character("da")
    with pytest.raises(Refusal, match="taken"):
        top.sheet("Bo", "DAN", "Dex 1")


def test_only_its_player_and_the_gm_may_change_a_sheet(top):
    top.sheet("Ann", "Mel", "Dex 1")
    with pytest.raises(Refusal, match="Only Ann or the GM"):
        top.change("Bo", "Mel", "Dex 2")
    top.change("GM", "Mel", "Dex 3")
    top.play("Ann", character_moves.give, "Mel", person("Bo"))
    top.change("Bo", None, "Wits 2", remove="dex")
    assert top.character("Mel").traits == {"Wits": 2}
    assert top.game("Ann").current_character is None
