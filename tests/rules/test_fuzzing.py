"""Any input gives a result or a clear refusal. The benchmark checks that the time is linear."""

from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from rules.dice.notation import read_dice, split_note
from rules.dice.odds import odds_of
from rules.dice.pools import Pool
from rules.durations import read_duration
from rules.errors import Refusal
from rules.sheets import kit, moves
from rules.sheets.export import sheet_text
from rules.sheets.reader import read_sheet
from tests.tabletop import LoadedDice, Tabletop


def soup(words):
    """Pieces that mean something to the reader, in any order, among random text."""
    pieces = st.sampled_from([*words.split(), " ", " ", "\n", "\t", " 2\n"])
    return st.lists(pieces | st.text(max_size=3), max_size=25).map("".join) | st.text()


DICE = soup("ex d f t s % + - − ! # >= >> damage dex melee swords 0 1 7 10 99 200 ² ٣ ４")
SHEETS = soup(
    """Dexterity dex Melee Luck Craft Willpower Motes left Name Type Solar Weapon Aspect Macro Wound Minor
    0 3 21 -1 2.0 4/5 ●●○ • *** ** : = , ; | / ( ) " ' [b] ² 4L and x"""
)
MEL = Tabletop().sheet("Ann", "Mel", "Dex 4, Melee 3 (Swords), Macro: cut = dex+melee")


@settings(max_examples=1500)
@given(DICE, st.booleans())
def test_any_dice_roll_within_their_odds_or_are_refused(text, with_a_sheet):
    try:
        dice = read_dice(split_note(text)[0], MEL if with_a_sheet else None)
    except Refusal as refusal:
        assert 10 < len(str(refusal)) < 500
        return
    assert (dice.size if isinstance(dice, Pool) else sum(each.number for each in dice.handfuls)) <= 200
    assert odds_of(dice).exactly(dice.roll(LoadedDice()).total) > 0


def round_trips(top, character):
    copy = Tabletop().play(
        "Bo", moves.bring_in, reading := read_sheet(sheet_text(character)), reading.name, None, False
    )
    assert reading.unread == []
    assert sheet_text(copy.character) == sheet_text(character)
    assert copy.character.but(id=character.id, owner=character.owner, health=character.health) == character


@settings(max_examples=1500)
@given(SHEETS)
def test_any_sheet_is_refused_or_survives_an_export(text):
    top = Tabletop(["Ann"])
    try:
        character = top.sheet("Ann", "Mel", text)
    except Refusal as refusal:
        assert 10 < len(str(refusal)) < 500
        return
    round_trips(top, character)


@settings(max_examples=300)
@given(SHEETS, SHEETS, SHEETS)
def test_any_names_survive_an_export(name, aspect, weapon):
    top = Tabletop(["Ann"])
    try:
        character = top.sheet("Ann", name, "Dex 4, Craft (Fire) 2 (Bells), Macro: forge = dex+craft fire-1")
        character = kit.with_aspect(character, aspect, True)
        character = kit.with_weapon(
            character, kit.make_weapon(weapon, -1, 4, "agg", "short", "martial arts", False)
        )
    except Refusal:
        return
    round_trips(top, character)


@given(soup("1 90 1.5 a s m d w days min and , ²"))
def test_any_duration_is_refused_or_positive(text):
    with suppress(Refusal):
        assert read_duration(text) > 0
