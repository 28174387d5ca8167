"""Any input gives a result or a clear refusal. The benchmark checks that the time is linear."""

from contextlib import contextmanager

from hypothesis import given, settings
from hypothesis import strategies as st

from rules.characters.sheet import Charm, Sheet
from rules.core.durations import read_duration
from rules.core.errors import Refusal
from rules.core.text import tidy
from rules.dice.notation import read_dice
from rules.dice.odds import odds_of
from rules.dice.requests import read_requests
from rules.sheets import additions, sheet_moves
from rules.sheets.format.text import read_export, read_typed, sheet_text
from rules.sheets.reader.text import read_sheet
from rules.sheets.reader.uploads import read_upload
from rules.sheets.storing import load_sheet
from rules.table.pool_words import names_on
from tests.rules.sheets.ilse import ILSE
from tests.tabletop import LoadedDice, Tabletop


def soup(words, most=25):
    """Pieces that mean something to the reader, in any order, among random text."""
    pieces = st.sampled_from([*words.split(), " ", " ", "\n", "\t", " 2\n"])
    return st.lists(pieces | pieces | st.text(max_size=3), max_size=most).map("".join)


def assert_for_all(check, inputs, examples, share_read):
    """A reader that refused everything would pass every check, so a fair share must be read."""
    outcomes = []

    @contextmanager
    def refusable():
        try:
            yield
        except Refusal as refusal:
            assert 10 < len(str(refusal)) < 700
            outcomes.append(False)
        else:
            outcomes.append(True)

    @settings(max_examples=examples)
    @given(inputs)
    def run(value):
        with refusable():
            check(value)

    run()
    assert sum(outcomes) >= share_read * len(outcomes)


MEL = Tabletop().sheet("Ann", "Mel", "Dex 4, Melee 3 (Swords), Macro: cut = dex+melee")
DICE = st.tuples(
    st.sampled_from(["", "5", "ex5", "4d6", "10d10", "4dF", "dex", "3#"]),
    soup(
        "ex d f t s r1 k2 ds9 +1wp vs ; % + - − ! # >= >> damage dex +melee +swords 0 1 7 10 200 ² ٣ ４",
        most=4,
    ),
).map("".join)
SHEETS = soup(
    """Dexterity dex Melee Luck Craft Willpower Motes Personal left Committed XP Limit Artifact Name Type Solar
    Weapon Aspect Macro Wound Minor Charm Charms Cost Track Trait Specialties Backgrounds Brass Skin 5m scene
    0 3 21 -1 2.0 4/5 +2 ●●○ • *** ** xx_ oo : = , ; | / ( ) [ ] " ' # > -> - [b] <b> <td> <!-- --> &amp; ² 4L and x"""
)


def test_any_dice_roll_within_their_odds_or_are_refused():
    def check(text):
        for request in read_requests(text, names_on(MEL)):
            dice = read_dice(request.expression, names_on(MEL))
            assert dice.size <= 200
            assert odds_of(dice).exactly(dice.roll(LoadedDice()).total) > 0

    assert_for_all(check, DICE, 1500, share_read=0.1)


def assert_survives_an_export(sheet):
    top = Tabletop(["Bo"])
    try:
        (reading,) = read_upload(sheet_text(sheet), "sheet.txt")
        copy = top.play("Bo", sheet_moves.import_sheet, reading, sheet_moves.ImportOptions()).character
    except Refusal as refusal:
        raise AssertionError(sheet_text(sheet)) from refusal
    assert reading.warnings == {}
    assert reading.clashes == {}
    assert sheet_text(load_sheet(top.game("Bo"), copy)) == sheet_text(sheet)
    original = sheet.character
    assert copy.but(id=original.id, owner=original.owner, health=original.health) == original


def test_any_sheet_is_refused_or_survives_an_export():
    def check(drawn):
        text, read = drawn
        top = Tabletop(["Ann"])
        reading = read(f"Wits 2\n{text}").with_options("Mel", None)
        character = top.play("Ann", sheet_moves.create, reading).character
        assert_survives_an_export(load_sheet(top.game("Ann"), character))

    assert_for_all(
        check, st.tuples(SHEETS, st.sampled_from([read_sheet, read_typed, read_export])), 1500, share_read=0.9
    )


def test_any_names_survive_an_export():
    def check(names):
        name, aspect, weapon, charm = names
        character = Tabletop(["Ann"]).sheet(
            "Ann", name, "Dex 4, Craft (Fire) 2 (Bells), Macro: forge = dex+craft fire-1"
        )
        character = additions.with_aspect(character, aspect, True)
        character = additions.with_weapon(
            character,
            additions.make_weapon(
                weapon, -1, 4, "agg", "short", "martial arts", False, "Pirate 2, cutlasses"
            ),
        )
        assert_survives_an_export(
            Sheet(character, (Charm(f"A{tidy(charm)[:60]}".strip(), "varies", "scene"),))
        )

    names = SHEETS.map(lambda text: text[:60])
    assert_for_all(check, st.tuples(names, names, names, names), 300, share_read=0.3)


def test_any_damage_to_an_anathema_file_is_refused_or_read():
    def check(damage):
        at, length, text = damage
        assert len(read_upload(ILSE[:at] + text + ILSE[at + length :], "ilse.ecg")[0].traits) <= 9

    texts = st.sampled_from(["", "9" * 9, "-", "<a/>", "&", "é", " "])
    assert_for_all(check, st.tuples(st.integers(0, len(ILSE)), st.integers(0, 3), texts), 400, share_read=0.1)


def test_any_duration_is_refused_or_positive():
    def check(text):
        assert read_duration(text) > 0

    endings = st.integers(0, 999).map(" {}m".format) | soup("1 90 1.5 a s m d w days min and , ²", most=3)
    durations = st.tuples(st.sampled_from(["", "90s", "2 days "]), endings)
    assert_for_all(check, durations.map("".join), 200, share_read=0.1)
