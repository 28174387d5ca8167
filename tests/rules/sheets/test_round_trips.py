"""Any sheet survives an export and an import, and an Edit that changes nothing."""

from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.delivery.files import as_text
from rules.characters.beings import CASTES_OF_TYPE, ExaltType
from rules.characters.character import Character, Specialty
from rules.characters.health import Health, Severity, Wound
from rules.characters.ranks import Rank, Ranked
from rules.characters.reserves import Refill, Reserve, Track
from rules.characters.sheet import Charm, Sheet
from rules.characters.traits import ABILITIES, ATTRIBUTES, trait_key
from rules.core.errors import Refusal
from rules.core.records import Words
from rules.core.text import fold, tidy, typed, word_set
from rules.sheets import additions, sheet_moves
from rules.sheets.format.text import NOTES_MARK, charms_text, ratings_text, sheet_text
from rules.sheets.reader.uploads import read_upload
from rules.sheets.storing import load_sheet, save_sheet
from rules.sheets.trait_names import exact_name, with_kind
from tests.tabletop import Tabletop

PIECES = [
    *sorted(
        word_set("Melee dex Luck Fire Dawn Guile Agency XP Armour Great Favored notes Charms scene 5m +2 3 x")
    ),
    *"é剣●🔥\"“”'()[],;:/|=-*_#\\. ",
    *("**", "<b>", "&amp;", " ", ": ", "; ", ", ", " (", "text: ", "cost: ", "Name: ", "Aspect: "),
]
TEXTS = st.lists(st.sampled_from(PIECES) | st.text(max_size=2), min_size=1, max_size=6).map("".join)
NAMES = TEXTS.map(tidy).filter(trait_key).map(lambda text: typed(text, 64, "a name"))
RATINGS = st.integers(0, 20)
KNOWN_TRAITS = st.sampled_from([*ATTRIBUTES, *ABILITIES, "Valor", "Essence", "Soak", "Motes", "Resources"])
KINDS = st.builds(with_kind, st.sampled_from(["Craft", "Martial Arts", "Artifact"]), NAMES)
HOME_MADE = NAMES.filter(lambda name: not exact_name(name))
PARTS = st.just("") | NAMES
CHARMS = st.builds(
    Charm,
    NAMES,
    st.sampled_from(["5m, 1wp", "2m each", "varies"]) | PARTS,
    st.sampled_from(["scene", "Five turns"]) | PARTS,
    st.sampled_from(["+3 soak", "+2 on Melee"]) | PARTS,
    PARTS,
)
TRACKS = st.builds(Track, NAMES, RATINGS) | st.builds(
    Track, NAMES, RATINGS, st.just(20), st.none() | st.sampled_from(Refill)
)
NOTES = st.lists(st.sampled_from(["", "  Melee 5", NOTES_MARK]) | NAMES, max_size=4).map("\n".join)


def several(things, key=lambda each: fold(each.name)):
    return st.lists(things, max_size=3, unique_by=key).map(tuple)


@st.composite
def rated(draw, character):
    names = draw(st.lists(KNOWN_TRAITS | KINDS | HOME_MADE, max_size=8, unique_by=trait_key))
    specialties = [
        Specialty(ability, name, draw(st.integers(1, 3)))
        for ability in sorted([*names[:2], "Sail"] if "Sail" not in names else names[:2])
        for name in sorted(draw(several(NAMES, trait_key)), key=trait_key)
    ]
    home_made = [name for name in names if not exact_name(name) and not character.is_background(name)]
    return character.but(
        traits={name: draw(RATINGS) for name in names},
        backgrounds=tuple(sorted(name for name in home_made if draw(st.booleans()))),
        specialties=tuple(specialties),
        ranks=draw(several(st.builds(Ranked, NAMES, st.sampled_from(Rank)))),
        tracks=draw(several(TRACKS)),
    )


@st.composite
def equipped(draw, character):
    for name in draw(several(NAMES, fold)):
        character = additions.with_aspect(character, name, draw(st.booleans()))
        specialty = draw(PARTS).replace("(", "").replace(")", "").strip()
        weapon = additions.make_weapon(name, -1, 4, "agg", "short", "martial arts", False, specialty)
        character = additions.with_weapon(character, weapon)
    with suppress(Refusal):  # a home-made trait may be in the way
        character = additions.with_macro(character, "my cut", "melee+2-1")
    return character


@st.composite
def played(draw, character):
    names = st.none() | st.builds(Words, NAMES, by=st.just(character.owner))
    wounds = st.builds(Wound, st.sampled_from([Severity.MINOR, Severity.SERIOUS]), names)
    character = character.but(
        agency=draw(RATINGS),
        health=Health(draw(st.integers(0, 2)), tuple(draw(st.lists(wounds, max_size=2)))),
        channelled=draw(st.sampled_from([(), ("Valor", "Empathy")])),
        motes_used=character.motes_used.but(committed=draw(st.integers(0, 3))),
    )
    for reserve in Reserve.WILLPOWER, Reserve.MOTES:
        character = character.holding(reserve, draw(st.integers(0, character.room(reserve))))
    return character


@st.composite
def sheets(draw):
    kind = draw(st.sampled_from([*ExaltType, "Fair Folk", "ghost (hungry), 2nd"]))
    character = Character(
        id="mel",
        name=draw(NAMES),
        owner=Tabletop(["Ann"]).seat("Ann").id,
        type=str(kind),
        caste=draw(st.sampled_from(["", *CASTES_OF_TYPE.get(kind, ())])),
        minor=draw(st.booleans()),
    )
    for step in rated, equipped, played:
        character = draw(step(character))
    return Sheet(character, draw(several(CHARMS)), draw(NOTES).strip("\n"))


def imported(data):
    """Returns the sheet that a file makes at a new table, and what needed a look."""
    top = Tabletop(["Ann"])
    (reading,) = read_upload(as_text(data, "sheet.txt"), "sheet.txt")
    character = top.play("Ann", sheet_moves.import_sheet, reading, sheet_moves.ImportOptions()).character
    return load_sheet(top.game("Ann"), character), [*reading.warnings, *reading.clashes]


@settings(max_examples=200)
@given(sheets())
def test_any_sheet_survives_an_export_and_an_edit(sheet):
    top = Tabletop(["Ann"])
    top.play("Ann", save_sheet, sheet)
    sheet = load_sheet(top.game("Ann"), top.get("mel"))

    copy, warnings = imported(sheet_text(sheet).encode("utf-8-sig"))
    assert warnings == []
    assert copy.character.but(id="mel") == sheet.character
    assert copy.charms == sheet.charms
    assert copy.notes == sheet.notes

    boxes = ratings_text(sheet.character), charms_text(sheet), sheet.notes
    written = top.play("Ann", sheet_moves.edit, "mel", *boxes)
    assert written.reading.warnings == {}
    assert load_sheet(top.game("Ann"), written.character) == sheet


# Each was written by the release that used that format.
EXPORTS = Path(__file__).parent / "exports"
TRAITS = {"Dexterity": 4, "Appearance": 2, "Resolve": 4, "Composure": 3, "Melee": 3, "Valor": 3, "Essence": 2}
HOME_MADE_TRAITS = {"Luck": 2, "Guile": 3, "Parry": 1, "Sailor": 2, "Origami": 0}
SAVED_AGAIN = {
    "as it was": lambda text: text.encode(),
    "by Notepad": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "in UTF-16": lambda text: text.encode("utf-16"),
    "without blank lines": lambda text: text.replace("\n\n", "\n").encode(),
    "with spaces": lambda text: text.replace("\n", " \n").encode(),
    "on a phone": lambda text: text.replace('"Mel, the Bold"', "“Mel, the Bold”").encode(),
    "retyped": lambda text: text.replace("Dexterity 4", "dex: 4").replace("Valor 3", "- valor 3").encode(),
    "with a title": lambda text: f"My old character\n\n{text}".encode(),
}


@pytest.mark.parametrize("saved", SAVED_AGAIN)
@pytest.mark.parametrize("file", ["format1.txt", "format2.txt", "format3.txt"])
def test_a_released_export_imports_whole(file, saved):
    sheet, _ = imported(SAVED_AGAIN[saved]((EXPORTS / file).read_text()))
    mel = sheet.character
    assert mel.name == "Mel, the Bold"
    assert mel.type == "Solar"
    assert mel.traits.items() >= (TRAITS | HOME_MADE_TRAITS).items()
    assert [each.name for each in mel.specialties] == ["Axes", "Swords", "Rivers"]
    assert [each.name for each in mel.aspects] == ["Beguiled by the sea"]
    assert [(each.name, each.accuracy, each.damage) for each in mel.weapons if not each.for_d10s] == [
        ("Spear", 1, 4)
    ]
    assert [each.name for each in mel.macros] == ["cut"]
    assert mel.shows(Reserve.WILLPOWER) == "Willpower 5/7"
    assert mel.agency == 2
    assert mel.health.checked == 1
    assert [each.name.text for each in mel.health.wounds] == ["A cracked rib"]
    assert mel.channelled == ("Valor",)


def test_a_format_2_export_keeps_what_that_format_added():
    sheet, warnings = imported((EXPORTS / "format2.txt").read_bytes())
    assert warnings == []
    assert sheet.character.caste == "Dawn"
    assert sheet.character.backgrounds == ("Old Debts",)
    assert sheet.character.ranks == (Ranked("Sneaking", Rank.GREAT),)
    assert sheet.character.tracks == (Track("XP", 12),)
    assert sheet.character.motes_used.committed == 3
    assert sheet.charms == (
        Charm("Brass Skin", "5m 1wp", "scene", "+3 soak", "It rings (loudly); once"),
        Charm("Fox Step"),
    )
    assert sheet.notes == "owes the ferryman"


def test_a_format_3_export_keeps_what_that_format_added():
    sheet, warnings = imported((EXPORTS / "format3.txt").read_bytes())
    mel = sheet.character
    bow = mel.weapons[1]
    assert warnings == []
    assert (bow.name, bow.speed, bow.rate, bow.piercing, bow.for_d10s) == ("Bow", 6, 2, True, True)
    assert (mel.armour.lethal, mel.armour.bashing, mel.armour.hardness) == (4, 5, 2)
    assert mel.health_levels == (0, 1, 1, 1, 2, 2, 4)
    assert mel.traits["Join Battle"] == 6
    assert mel.track("Prayers").in_full == "Prayers 2/3 (each rest)"
    assert sheet.charms[-1] == Charm("Keen Edge", "1m per die, up to Essence", effect="+1, reroll 1s")


def test_charms_can_be_added_to_an_export_under_a_heading():
    sheet, warnings = imported((EXPORTS / "format1.txt").read_bytes() + b"\n## Charms\n- Fox Step (1m)\n")
    assert warnings == []
    assert sheet.charms == (Charm("Fox Step", "1m"),)
    assert sheet.character.traits["Guile"] == 3
