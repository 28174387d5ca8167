import pytest

from rules.errors import Refusal
from rules.sheets import moves
from rules.sheets.character import Reserve
from rules.sheets.reader import read_sheet
from tests.tabletop import person

MEL = {"Dexterity": 4, "Melee": 3, "Martial Arts": 2}

SPELLINGS = [
    "Dexterity 4, Melee 3, Martial Arts 2",
    "dex=4 melee=3 martial arts=2",
    "DEXTERITY: 4; Melee: 3; Martial-Arts: 2",
    "Dexterity ●●●●○ / Melee ••• / Martial Arts ●●",
    "Dexterity 4\nMelee 3\nMartial Arts 2\n",
    "Dexterity 4\r\n\r\nMelee 3\r\n\r\nMartial Arts 2",
    "- Dexterity 4\n* Melee 3\n• Martial Arts 2",
    "1. Dexterity - 4\n2. Melee – 3\n3) Martial Arts — 2",
    "**Dexterity:** 4\n**Melee** 3\n__Martial Arts__: **2**",
    "'''Dexterity''' 4\n[b]Melee:[/b] 3\n<b>Martial Arts</b> 2<br>",
    "# Mel the Archer\n\n== Attributes ==\nDexterity 4\n\nAbilities:\nMelee 3\nMartial Arts 2",
    "Physical: Dexterity 4\nDawn: Melee 3 and Martial Arts 2.",
    "Physical: *Dexterity 4\nDawn - Melee 3, [x] Martial Arts 2",
    "Dexterity 4, Melee 3, Martial Arts 2\nSpeed 5, Accuracy 3\nSpeed 6, Dodge DV 6\nOx-Body Technique x 2",
    "Value,Trait\n4,Dexterity\n3,Melee\n2,Martial Arts",
    "Trait,Value\nDexterity,4\nMelee,3\nMartial Arts,2",
    'Name;Rating;;\n"Dexterity";"4";;\nMelee;3.0;;\n;;;\nMartial Arts;2;;',
    "Dexterity\t4\nMelee\t3\nMartial Arts\t2",
    "Dexterity,Melee,Martial Arts\n4,3,2",
    "| Trait | Dots |\n|---|---|\n| Dexterity | 4 |\n| Melee | ●●●○○ |\n| Martial Arts | 2 |",
    "Dexterity ****, Melee ***, Martial Arts **",
    "Dexterity ● ● ● ● ○ (4), Melee (3), MA 2 dots",
    "Dexterity 4/5 • Melee 3/5 • MartialArts 2/5",
    "dex4 melee3 martial_arts2",
    "Dexterity\u00a0４， Melee\u202f3、 Martial‑Arts 2",
    "Dexterity\n4\nMelee\n3\nMartial Arts\n2",
    "Dexterity 4, Melee 3, Martial Arts 2, dex 4",
]


@pytest.mark.parametrize("text", SPELLINGS)
def test_every_spelling_gives_the_same_sheet(text):
    reading = read_sheet(text)
    assert (reading.traits, reading.name, reading.specialties) == (MEL, None, [])


@pytest.mark.parametrize(
    "text",
    [
        "Name: Mel\nType: Solar",
        "**Name:** Mel, type=solar exalted",
        "Name,Mel\nType,Solar",
        "Name,Type,Dex\nMel,Solar,4",
    ],
)
def test_name_and_type(text):
    reading = read_sheet(text)
    assert (reading.name, reading.type) == ("Mel", "Solar")


@pytest.mark.parametrize(
    ("text", "exalt"),
    [
        ("Caste: Night", "Solar"),
        ("Caste: Chosen of Secrets", "Sidereal"),
        ("Aspect: Fire", "Dragon-Blooded"),
        ("Type: Lunar, Caste: Dawn", "Lunar"),
    ],
)
def test_a_caste_gives_the_type(text, exalt):
    assert read_sheet(text).type == exalt


def test_a_second_artifact_is_listed_and_not_refused():
    reading = read_sheet("Artifact 3, Artifact 2, Artifact (Bow) 1")
    assert (reading.traits, len(reading.unread)) == ({"Artifact": 3, "Artifact (Bow)": 1}, 1)


@pytest.mark.parametrize("who", ["Name,Mel\nType,Solar", "Type,Solar\nName,Mel"])
def test_a_labelled_row_above_a_trait_is_not_taken_for_a_sideways_sheet(who):
    reading = read_sheet(f"Trait,Value\n{who}\nDexterity,4\nMelee,3\nMartial Arts,2")
    assert (reading.name, reading.type, reading.traits) == ("Mel", "Solar", MEL)


def test_specialties():
    reading = read_sheet("Melee 3 (Swords +2, axes), Lore (Favored) 1, Craft (Fire) 2, Archery (Bows) 1")
    assert reading.traits == {"Melee": 3, "Lore": 1, "Craft (Fire)": 2, "Archery": 1}
    assert [each.name for each in reading.specialties] == ["Bows", "Swords", "Swords", "Axes"]


def test_what_is_not_read_is_listed():
    prose = ["She killed 3 men", "Born in 12", "Age: 25", "Melee", "3 Brawl", "Excellent Strike 3m"]
    reading = read_sheet("\n".join(["Dexterity 4, Sail ○○○○○", *prose, "Luck 25"]))
    assert reading.traits == {"Dexterity": 4, "Sail": 0}
    assert reading.unread == [*prose, "Luck 25 (ratings go from 0 to 20)"]


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("Melee 3, melee 4", "Melee is given twice"),
        ("Compassion 3, Empathy 4", "Compassion is given twice"),
        ("Melee 21", "0 to 20"),
        ("Melee -1", "0 to 20"),
        ("Melee 2.5", "0 to 20"),
        ("Melee " + "9" * 5000, "0 to 20"),
        ("Melee 3 (a, b, d, e)", "3 specialties"),
        ("res 3", "Resistance or Resolve"),
        ("hello there", "no traits"),
        ("x" * 65 + " 1", "64"),
        (", ".join(f"Q{a}{b}q 1" for a in "abcdefghijklmno" for b in "abcdefghijklmno"), "200 traits"),
    ],
)
def test_refusals(text, why):
    with pytest.raises(Refusal, match=why):
        read_sheet(text)


@pytest.mark.parametrize(
    ("exalt", "motes"),
    [
        ("Solar", 15 + 37),
        ("abyssal", 15 + 37),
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
    assert top.sheet("Ann", "Mel", traits).has(Reserve.WILLPOWER) == willpower


def test_pools_stay_between_nothing_and_their_maximum(top):
    top.sheet("Ann", "Mel", "Motes 30")
    top.play("Ann", moves.spend, None, "motes", 12)
    with pytest.raises(Refusal, match="Mel has 18"):
        top.play("Ann", moves.spend, None, "motes", 19)
    top.play("Ann", moves.regain, None, "motes", 99)
    assert top.character("Mel").has(Reserve.MOTES) == 30


@pytest.mark.parametrize(
    ("name", "sought"), [("Ma'at", "Ma’at"), ("Frédéric", "FRÉDÉRIC"), ("Frédéric", "Fre\u0301de\u0301ric")]
)
def test_names_as_people_type_them(top, name, sought):
    top.sheet("Ann", name, "Dex 1")
    assert top.game("Ann").character(sought).name == name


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
        top.play("Bo", moves.change, "Mel", "Dex 2")
    top.play("GM", moves.change, "Mel", "Dex 3")
    top.play("Ann", moves.give, "Mel", person("Bo"))
    top.play("Bo", moves.change, None, "Wits 2", remove="dex")
    assert top.character("Mel").traits == {"Wits": 2}
    assert top.game("Ann").current_character is None
