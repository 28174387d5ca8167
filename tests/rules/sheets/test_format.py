"""What people type into a `traits` box, and into the form that edits a sheet."""

import pytest

from rules.campaign import gm_pool_moves, scene_moves, time_moves
from rules.characters.effects import Figure
from rules.characters.sheet import Charm
from rules.core.errors import Refusal
from rules.dice.terms import add_up
from rules.sheets import pool_moves, sheet_moves
from rules.sheets.format.text import charms_text, ratings_text, read_typed
from rules.sheets.reader.text import read_sheet
from rules.sheets.storing import load_sheet


@pytest.mark.parametrize(
    "text",
    [
        "Dexterity 4, Melee 3, Martial Arts 2",
        "dex 4 melee 3 ma 2",
        "dex=4 melee=3 martial arts=2",
        "dex4 melee3 martial_arts2",
        "DEXTERITY: 4; Melee: 3; Martial-Arts: 2",
        "Dexterity - 4, Melee – 3, Martial Arts-2",
        "Dexterity ●●●●○ / Melee ••• / Martial Arts ●●",
        "Dexterity ****, Melee @@@.., Martial Arts xx___",
        "Dexterity ****, Melee ***, Martial Arts **",
        "Dexterity ● ● ● ● ○ (4), Melee (3), MA 2 dots",
        "Dexterity [4] | Melee [3] | Martial Arts [2]",
        "Dexterity 4/5 • Melee 3/5 • MartialArts 2/5",
        "**Dexterity:** 4 **Melee** 3 **Martial Arts**: 2",
        "Physical: *Dexterity 4 Dawn: Melee 3 and Martial Arts 2.",
        "- Dexterity 4 - Melee 3 (Favored) - Martial Arts 2",
        "Dexterity\t4\tMelee\t3\tMartial Arts\t2",
        "Dexterity\u00a0４， Melee\u202f3、 Martial‑Arts 2",
        "Dexterity 4, Melee 3, Martial Arts 2, dex 4",
    ],
)
def test_every_spelling_gives_the_same_ratings(text):
    reading = read_typed(text)
    assert reading.traits == {"Dexterity": 4, "Melee": 3, "Martial Arts": 2}
    assert reading.specialties == {}
    assert reading.notes == []


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("melee 3 (swords +2, axes)", "Melee 3 (Axes, Swords +2)"),
        ("melee 3 (axes, Axes)", "Melee 3 (Axes +2)"),
        ("Melee 3 [Axes x2]", "Melee 3 (Axes +2)"),
        ("melee 5 swords", "Melee 5 (Swords)"),
        ("melee 5 swords dex 4", "Melee 5 (Swords)"),
        ("Melee 3, Specialties: Melee (Axes)", "Melee 3 (Axes)"),
        ("craft (fire) 2", "Craft (Fire) 2"),
        ("Craft: Fire 2", "Craft (Fire) 2"),
        ("Craft 2 (Fire)", "Craft (Fire) 2"),
        ("martial arts heron 2", "Martial Arts (Heron) 2"),
        ("Artifact 3 (Bow)", 'Background: "Artifact (Bow)" 3'),
        ("luck 3", "Trait: Luck 3"),
        ("Trait: Dext 3", "Trait: Dext 3"),
        ("Dexterty 3", "Dexterity 3"),
        ("dex 2 sneaking great", 'Ranked: "Sneaking" Great'),
        ("Sweet Talk: Poor", 'Ranked: "Sweet Talk" Poor'),
        ("Personal 14", "Personal Motes 14"),
        ("Limit 3", "Track: Limit 3/10"),
        ("Aspect: “Bold, and 3 feet tall”, dex 2", 'Aspect: "Bold, and 3 feet tall"'),
        ("Aspect: Bold, brash, Dex 2", 'Aspect: "Bold, brash"'),
        ("Aspect: Bold exalted aspect: Sun-blessed", 'Exalted aspect: "Sun-blessed"'),
        ("caste: dawn", "Type: Solar"),
        ("Track: Prayers 3/3 (resets on rest)", "Track: Prayers 3/3 (each rest)"),
    ],
)
def test_what_is_typed_becomes_a_line_of_the_sheet(top, text, line):
    assert line in ratings_text(top.sheet("Ann", "Mel", text)).splitlines()


@pytest.mark.parametrize("text", ["Lore three", "Lore 3 -> 4", "Soak 6B/3X", "Mental DV 5", "Weapon: Axe"])
def test_what_is_typed_and_not_read_is_named_and_kept(text):
    reading = read_typed(f"Wits 2, {text}")
    assert reading.traits == {"Wits": 2}
    assert reading.notes == [text]
    assert text in "".join(reading.warnings)


def edit(top, old="", new=""):
    """Sends Mel's form with some text in it replaced. Returns her sheet before and after, and any warnings."""
    before = load_sheet(top.game("Ann"), top.character("Mel"))
    boxes = [ratings_text(before.character), charms_text(before)]
    assert old in "\n".join(boxes)
    boxes = [box.replace(old, new) for box in boxes]
    written = top.play("Ann", sheet_moves.edit, before.character.id, *boxes, None)
    return before, load_sheet(top.game("Ann"), written.character), " ".join(written.reading.warnings)


def test_an_edit_with_no_change_keeps_resolve_beside_the_word_beguiled(top):
    top.sheet("Ann", "Mel", "Resolve 4, Composure 3, Aspect: Beguiled by the sea")
    before, after, _ = edit(top)
    assert after == before


MEL = (
    "Caste: Dawn, Role: minor, Dex 4, Lore 2, Melee 3 (Swords), Luck 1, Weapon: Spear (+1, 4L), Weapon: Axe (+0, 5L),"
    " Macro: cut = dex+melee, Track: Arrows 9/20, Committed 3, Charm: Brass Skin (5m; scene; +3 soak)"
)


@pytest.mark.parametrize(
    ("old", "new", "named"),
    [
        ("Lore 2", "Lore three", "Lore three"),
        ("Lore 2", "Lroe three", "Lroe three"),
        ("Lore 2", "Lore", "Lore"),
        ("Melee 3", "Melee 44", "Melee 44 (Swords)"),
        ("(Swords)", "(Swords +9)", "Melee 3 (Swords +9)"),
        ("(Swords)", "(Swords", "(Swords"),
        ("Luck 1", "Luck one", "Trait: Luck one"),
        ("accuracy +1", "accuracy +999", "Spear"),
        ("Dexterity + Melee", "Dexterity + Mlee", "cut"),
        ("Lore 2\nMelee 3 (Swords)", "Lore 2\nmel tree", "mel tree"),
        ("9/20", "29/20", "Arrows 29/20"),
        ("Caste: Dawn", "Caste: Dwan", "Caste: Dwan"),
        ("Role: minor", "Role: mnior", "Role: mnior"),
        ("Committed 3", "Committed three", "Committed three"),
        ("+3 soak", "+3 saok", "Brass Skin"),
    ],
)
def test_a_line_that_cannot_be_read_deletes_nothing_and_is_named(top, old, new, named):
    top.sheet("Ann", "Mel", MEL)
    before, after, warnings = edit(top, old, new)
    assert after.character == before.character
    assert after.charms == before.charms
    assert named in warnings


def test_an_unread_line_does_not_save_what_was_deleted_elsewhere(top):
    top.sheet("Ann", "Mel", "Lore 2, Melee 3, Wits 1")
    _, after, _ = edit(top, "Lore 2\nMelee 3", "Melee three")
    assert after.character.traits == {"Wits": 1, "Melee": 3}


def test_a_line_in_edit_reads_as_in_a_traits_box(top):
    top.sheet("Ann", "Mel", "Melee 3")
    _, after, _ = edit(top, "Melee 3", "melee 5 swords")
    typed = top.sheet("Bo", "Ilse", "melee 5 swords")
    assert after.character.traits == {"Melee": 5}
    assert after.character.specialties == typed.specialties


def test_a_charm_needs_no_label_in_its_own_box(top):
    top.sheet("Ann", "Mel", "Melee 3, Charm: Fox Step")
    _, after, _ = edit(top, "Charm: Fox Step", "Swift Cut (2m; +2 on Melee)")
    assert after.charms == (Charm("Swift Cut", cost="2m", effect="+2 on Melee"),)


@pytest.mark.parametrize("read", [read_typed, read_sheet])
@pytest.mark.parametrize("text", ["Armour 4", "Armour: Breastplate 4", "armor: 4"])
def test_armour_soaks(top, read, text):
    reading = read(f"Dexterity 2\n{text}").with_options("Mel", None)
    mel = top.play("Ann", sheet_moves.create, reading).character
    assert mel.traits == {"Dexterity": 2, "Soak": 4}
    assert add_up(mel.terms_for(Figure.SOAK, ["lethal"])) == 4


@pytest.mark.parametrize(
    ("move", "args", "left"),
    [
        (gm_pool_moves.rest, [], [3, 1, 1, 1]),
        (scene_moves.end_scene, ["Mel"], [1, 3, 1, 1]),
        (time_moves.new_chapter, [], [1, 1, 3, 1]),
    ],
)
def test_a_track_refills_only_when_it_says(top, move, args, left):
    tracks = [
        "Prayers 3/3 (resets on rest)",
        "Tricks 3/3 (each scene)",
        "Boons 3/3 (per chapter)",
        "Darts 3/3",
    ]
    top.sheet("Ann", "Mel", ", ".join(f"Track: {track}" for track in tracks))
    for name in "Prayers", "Tricks", "Boons", "Darts":
        top.play("Ann", pool_moves.spend, None, name, 2)
    top.play("GM", move, *args)
    assert [track.value for track in top.character("Mel").tracks] == left


@pytest.mark.parametrize("track", ["Prayers 3 (each rest)", "Prayers 3/3 (each moon)"])
def test_a_track_refills_only_to_a_maximum_and_at_a_known_time(track):
    with pytest.raises(Refusal, match="maximum each rest, scene or chapter"):
        read_typed(f"Track: {track}")


def test_a_remark_with_figures_is_no_specialty():
    reading = read_typed("Dodge 3 (+1 for 2m)")
    assert reading.traits == {"Dodge": 3}
    assert reading.specialties == {}
    assert reading.notes == ["Dodge 3 (+1 for 2m)"]
