"""Sheets as people write them. The shapes are those of published sheets, and the words are our own."""

import pytest

from rules.core.errors import Refusal
from rules.sheets.format.text import read_typed
from rules.sheets.reader.text import read_sheet
from rules.sheets.reader.uploads import read_upload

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
    "Dexterity 4, Melee 3, Martial Arts 2\nSpeed 5, Accuracy 3\nSpeed 6, Dodge MDV 6\nOx-Body Technique x 2",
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
    assert reading.traits == MEL
    assert reading.name is None
    assert reading.specialties == {}


LAYOUTS = [
    "> [!info]+ ## Stats\n> <!-- Column 1 -->\n> **Dexterity** [4]\n> <!-- Column 2 -->\n"
    "> > **M**<u>**elee**</u><u> [3]</u>\n> > **Martial Arts **[2",
    "|| Trait     | Level || Trait        | Level\n||---|---\n"
    "|| Dexterity | @@@@. || Martial Arts | @@...\n|| Melee | @@@..",
    "╔═══════╦══╗\n║ Dexterity │ F ◘◘◘◘∙ ║ Melee        │ ◘◘◘·∙ ║\n"
    "╟───────────┼───────╢ Martial Arts │ ◘◘∙∙∙ ║",
    "Dexterity xxxx_\nMelee xxx__\nMartial Arts xx___",
    "Dexterity [XXXX.]  *Melee [XXX..]  Brawl [.....]  MArts [XX...]",
    "Dexterity OOOOo\nMelee OOOoo\nMartial Arts OOooo",
    "Dexterity oooo\nMelee ooo\nMartial Arts oo",
    "Dexterity ● ● ● ● O Melee ● ● ● O O Martial Arts ● ● O O O",
    "Dexterity ••••Melee •••Ride\nBrawl Martial Arts ••",
    "Dexterity.......4 Melee.......3 Martial Arts.......2",
    "Dexterity [x][x][x][x][ ]\nMelee [x][x][x][ ][ ]\nMartial Arts [x][x][ ][ ][ ]",
    "●●●●○ Dexterity\n●●●○○ Melee\n●●○○○ Martial Arts",
    "■ Dexterity ●●●● □ Melee ●●● ■ Martial Arts ●●",
    "| | Ability | Dots |\n|-|-|-|\n| X | Dexterity | 4 |\n| | Melee | 3 |\n| X | Martial Arts | 2 |\n| X | Lore | |",
    "| Trait | Base | XP | Total |\n|-|-|-|-|\n| Dexterity | 3 | 1 | 4 |\n"
    "| Melee | 1 | 2 | 3 |\n| Martial Arts | 2 | 0 | 2 |",
    "| Dex | Melee | Martial Arts |\n|:-:|:-:|:-:|\n| 4 | 3 | 2 |",
    '{| class="wikitable"\n|-\n! Trait !! Dots\n|-\n| [[Dexterity]] || 4\n|-\n'
    "| Melee || 3\n|-\n| Martial Arts\n| 2\n|}",
    "<html><style>p {margin: 3}</style><body><h2>Traits</h2><table>\n<tr>\n<td>Dexterity</td>\n"
    "<td>&#9679;&#9679;&#9679;&#9679;</td></tr>"
    "<tr><td><b>Melee</b></td><td>3</td><td>Martial&nbsp;Arts</td><td>2</td></tr></table></body></html>",
    "[table][tr][td]Dexterity[/td][td]4[/td][/tr][/table]\n[color=red]Melee[/color] 3\n[u]Martial Arts[/u] 2",
    "attributes:\n  dexterity: 4\nabilities:\n  melee: 3\n  martial_arts: 2",
    "Attributes: Dexterity\n4\nAbilities: Melee 3, Martial\nArts 2",
    "Dexterity (DEX) 4\rMelee (F) 3\rMartial Arts 2 (Caste)",
    "Lore,Dexterity,Melee,Martial Arts\nn/a,4,3,2\nTotal,4,3,2",
    "-\u00a0Dexterity\u00a04\n-\u00a0Melee\u202f3\n-\u00a0Martial\u00a0Arts\u00a02",
    "Dexterity,●,●,●,●,○\nMelee,x,x,x,,\nMartial Arts,☑,☑,☐,☐,☐",
    "Dexterity 4, Melee 3, Martial Arts 2\nLore\nOccult\nSail\n1\n2",
    "Dexterity 3+1=4, Melee ~~2~~ 3, Martial Arts <s>1</s> 2\n~~Lore 1~~",
    "Trait,Base,Creation,XP,Total,XP Cost\nDexterity,1,2,1,4,12\nMelee,0,3,0,3,0\nMartial Arts,0,1,1,2,2",
    "* ##blue|Dexterity## 4\n%red%Melee%% {{dots|3}}\nMartial Arts 2",
    "☐ Lore ☑ Dexterity ●● ●● ☐ Sail ☐ Melee ●●● ☑ Martial Arts ●●",
    "**Attributes** Dext 4\n*Melee 3\n☐ Martial Arts 2",
    "Description:\nTall, and quiet.\nDexterity 4\nMelee 3\nMartial Arts 2",
]


@pytest.mark.parametrize("text", LAYOUTS)
def test_every_layout_gives_the_same_sheet(text):
    reading = read_sheet(text)
    assert reading.traits == MEL
    assert reading.specialties == {}
    assert reading.clashes == {}


AROUND = "Strength 2, Dexterity 4, Stamina 3\nAwareness 1, Occult 1\n{}\nSurvival 2"
USUAL = {"Strength": 2, "Dexterity": 4, "Stamina": 3, "Awareness": 1, "Occult": 1, "Survival": 2}


def among_other_lines(text):
    """What the text adds to the usual traits, and the whole reading."""
    reading = read_sheet(AROUND.format(text))
    assert USUAL.items() <= reading.traits.items()
    return {name: n for name, n in reading.traits.items() if name not in USUAL}, reading


def specialties(reading):
    return sorted((each.ability, each.name, each.rating) for each in reading.specialties.values())


@pytest.mark.parametrize(
    ("text", "traits"),
    [
        *(
            (text, {"Lore": 2})
            for text in ("> > <u>**Lore**</u><u> [2]</u>", "Lore @@...", "Lore ◘◘∙∙∙", "Lore xx___")
        ),
        ("Brawl   Lore   Stealth ●●●", {"Stealth": 3}),
        ("Brawl Lore Stealth ●●●", {"Stealth": 3}),
        ("War [5]", {"War": 5}),
        ("Personal Motes: 14; Peripheral Motes: 33", {"Personal Motes": 14, "Peripheral Motes": 33}),
        (
            "Essence: 3  Personal: 14  Peripheral: 33  Total motes: 47",
            {"Essence": 3, "Personal Motes": 14, "Peripheral Motes": 33},
        ),
        ("Motes: 14 personal / 33 peripheral", {"Personal Motes": 14, "Peripheral Motes": 33}),
        ("Permanent Essence 3, Essence Pool: 65", {"Essence": 3, "Motes": 65}),
        ("Mobility 12, Initiative 9", {"Mobility": 12, "Initiative": 9}),
        ("Linguistics 3 (4 languages)", {"Linguistics": 3}),
        ("Linguistics 2 (Coast, Hill)", {"Linguistics": 2}),
        ("Lore 2 (9 xp)", {"Lore": 2}),
        ("Dodge 3 (+1 for 2m)", {"Dodge": 3}),
        *(
            (text, {"Craft (Fire)": 3})
            for text in ("Craft: Fire 3", "Craft Fire [3]", "Craft (Fire) 3, Craft (Air) 0")
        ),
        ("Craft (Fire 3, Wood 1)", {"Craft (Fire)": 3, "Craft (Wood)": 1}),
        ("Abilities\nCraft\n  Armor 3\n  Cooking 1", {"Craft (Armor)": 3, "Craft (Cooking)": 1}),
        (
            "Martial Arts (Heron) 3, Martial Arts: Otter 2",
            {"Martial Arts (Heron)": 3, "Martial Arts (Otter)": 2},
        ),
        ("Craft 3 (Fire), Craft 2 (Air)", {"Craft (Fire)": 3, "Craft (Air)": 2}),
        ("Crafts: Fire 3, Air 2", {"Craft (Fire)": 3, "Craft (Air)": 2}),
        ("Channelled: Valor\nLore 2", {"Lore": 2}),
        ("Familiar: 3", {"Familiar": 3}),
        ("Luck 3", {"Luck": 3}),
        (
            "Artifact 3, Artifact 2, Artifact 1 (Bow)",
            {"Artifact": 3, "Artifact (second)": 2, "Artifact (Bow)": 1},
        ),
    ],
)
def test_ratings(text, traits):
    added, reading = among_other_lines(text)
    assert added == traits
    assert reading.specialties == {}


@pytest.mark.parametrize(
    "text",
    [
        "Mins: Melee 2, Essence 2",
        "Cost: 3m; Mins: Melee 2, Essence 2; Type: Reflexive",
        "Minimum Melee: 2",
        "Melee 3 -> 4 (5 xp)",
        "Melee 3 to 4",
        "Has 12 guards with Melee 2",
        "She leads a small band of riders with Melee 2, Archery 3",
        "Attack pool: Wits 3 + Melee 4",
        "Melee +2",
        "Horse: Stamina 5, Athletics 3",
        "It takes 5 motes, 1 Willpower",
        "Health: -0/-1/-2/-4/Incap",
        "Presence: Speed 4, Accuracy 6, Rate 2",
        "She killed 3 men",
        "Born in 12",
        "Age: 25",
        "3 Brawl",
        "Luck 25",
        "Melee 21",
    ],
)
def test_what_is_no_rating_is_kept_as_a_note(text):
    added, reading = among_other_lines(text)
    assert added == {}
    assert reading.specialties == {}
    assert reading.weapons == []
    assert reading.type is None
    assert reading.notes == [text]


@pytest.mark.parametrize(
    "section",
    [
        "## Experience\n- Melee 3\n- Dexterity 5",
        "## Charms\n### Brass Skin\nResistance 2, Essence 2",
        "## Familiar\n### Attributes\nStrength 6, Dexterity 2\n### Abilities\nBrawl 3",
        "## Dice pools\nDodge 7\nMelee 9",
    ],
)
def test_other_sections_do_not_rate_the_character(section):
    reading = read_sheet(f"## Traits\n{AROUND.format('')}\n{section}")
    assert reading.traits == USUAL
    assert reading.clashes == {}
    assert section.splitlines()[-1] in reading.notes


def test_a_second_stat_block_adds_nothing_and_is_pointed_out():
    reading = read_sheet(AROUND.format("") + "\n\nGreymane\nStrength 6, Dexterity 2, Stamina 5\nBrawl 3")
    assert reading.traits == USUAL
    assert "Brawl 3" in "".join(reading.warnings)


@pytest.mark.parametrize(
    "text",
    [
        "Health: -0/-1/-2/-4/Incap",
        "Dodge DV 5, Soak 6",
        "+3B/3L in the rain",
    ],
)
def test_another_games_scale_comes_with_advice(text):
    (advice,) = among_other_lines(text)[1].warnings
    assert "Armour: Mail" in advice
    assert "Weapon: Sword" in advice


def test_a_weapon_with_only_this_games_figures_is_read():
    (axe,) = among_other_lines("Axe: Accuracy +2, Damage +5L")[1].weapons
    assert axe.name == "Axe"
    assert axe.accuracy == 2
    assert axe.damage == 5
    assert axe.harm == "lethal"


@pytest.mark.parametrize(
    "text",
    [
        "Melee 5 (Axes +2)",
        "Melee 5 (axes, Axes)",
        "Melee 5 [Axes x2]",
        "Melee (Axes +2) 5",
        "Melee 5 (Specialty: Axes ●●)",
        "Melee ●●●●● + ●●○○○ (Axes)",
        "Melee 5   Axes +2",
        "Melee ●●●●● (Axes) ●●",
        "Melee 5\nSpecialties\nMelee\nAxes 2\nAbilities",
        "Melee 5\n  Axes 2",
        "Melee 5\n- Specialty: Axes +2",
        "Melee 5\nMelee (Axes) 2",
        "Melee (Axes) 2\nMelee 5",
        "Melee 5\nMelee: Axes 2",
        "Melee 5\nSpecialties\nMelee (Axes) 2\nAbilities",
        "Melee 5\nSpecialties: Axes (Melee) +2\nAbilities",
        "Melee 5\n## Specialties\n| Ability | Specialty | Dots |\n|-|-|-|\n| Melee | Axes | 2 |\n## Abilities",
        "| Ability | Dots | Specialties |\n|-|-|-|\n| Melee | 5 | Axes +2 |",
    ],
)
def test_specialties(text):
    added, reading = among_other_lines(text)
    assert added == {"Melee": 5}
    assert specialties(reading) == [("Melee", "Axes", 2)]
    assert reading.clashes == {}


def test_brackets_before_a_rating_are_a_specialty_of_one_die():
    reading = read_typed("Lore (Favored) 1, Archery (Bows) 3")
    assert reading.traits == {"Lore": 1, "Archery": 3}
    assert specialties(reading) == [("Archery", "Bows", 1)]


@pytest.mark.parametrize(
    ("text", "traits", "state", "tracks"),
    [
        ("Willpower 4/7", {"Willpower": 7}, {"Willpower left": 4}, []),
        ("Willpower: 7, Temporary: 4", {"Willpower": 7}, {"Willpower left": 4}, []),
        (
            "## Willpower\nPermanent ●●●●●●●\nCurrent 4\n## Abilities",
            {"Willpower": 7},
            {"Willpower left": 4},
            [],
        ),
        *(
            (text, {"Willpower": 7}, {"Willpower left": 4}, [])
            for text in (
                "Willpower 4 of 7",
                "Willpower: 4 current, 7 permanent",
                "Willpower: 4 (7 permanent)",
            )
        ),
        ("Personal: (3 x 3) + 7 = 16", {"Personal Motes": 16}, {}, []),
        (
            "Melee 3/5, Lore 1/5, Ride 2/5, Willpower 6/10",
            {"Melee": 3, "Lore": 1, "Ride": 2, "Willpower": 6},
            {},
            [],
        ),
        ("| | Current | Max |\n| Personal | 9 | 16 |", {"Personal Motes": 16}, {}, []),
        ("Committed 7", {}, {"Committed": 7}, []),
        ("Exp: 12", {}, {}, ["XP 12"]),
        ("XP: Left/Total: 3/20", {}, {}, ["XP 3"]),
        ("Total XP 50, Spent XP 47, Unspent XP 3", {}, {}, ["XP 3"]),
        ("Limit 2/10", {}, {}, ["Limit 2/10"]),
        ("Track: Arrows 20/20", {}, {}, ["Arrows 20/20"]),
    ],
)
def test_pools_and_tracks(text, traits, state, tracks):
    added, reading = among_other_lines(text)
    assert added == traits
    assert reading.state == state
    assert list(map(str, reading.tracks.values())) == tracks


@pytest.mark.parametrize(
    ("text", "name", "kind", "caste"),
    [
        ("Name: Mel\nType: Solar", "Mel", "Solar", None),
        ("**Name:** Mel, type=solar exalted", "Mel", "Solar", None),
        ("Name,Mel\nType,Solar", "Mel", "Solar", None),
        ("Name,Type,Wits\nMel,Solar,4", "Mel", "Solar", None),
        ("Trait,Value\nType,Solar\nName,Mel", "Mel", "Solar", None),
        ("Name: Mel Player: Ann Caste: Night", "Mel", "Solar", "Night"),
        ("Player Name: Ann\nCharacter Name: Mel, the Bold", "Mel, the Bold", None, None),
        ('Name: "*Mel*, <b>3</b> | x"', "*Mel*, <b>3</b> | x", None, None),
        ("# Ilse\nTwilight Caste Solar", "Ilse", "Solar", "Twilight"),
        ("# Ilse, she/her\n- Lunar Exalted, No Moon", "Ilse", "Lunar", "No Moon"),
        ("---\ntitle: Ilse\ntype: character\n---", "Ilse", None, None),
        ("Ilse\n====\nChosen of Endings", "Ilse", "Sidereal", "Endings"),
        ("Name,Mel\nCaste,Eclipse", "Mel", "Solar", "Eclipse"),
        ("| Caste | Concept |\n|-|-|\n| Twilight | Smith |", None, "Solar", "Twilight"),
        ("Lunar Mate: Ka", None, None, None),
        ("Caste/Aspect: Night", None, "Solar", "Night"),
        ("Caste: Chosen of Secrets", None, "Sidereal", "Secrets"),
        ("Aspect: Air Aspect", None, "Dragon-Blooded", "Air"),
        ("Aspect: Fire", None, "Dragon-Blooded", "Fire"),
        ("Type: Lunar, Caste: Dawn", None, "Lunar", "Dawn"),
        ("Type: Infernal", None, "Infernal", None),
        ("Type: First Circle demon", None, "First Circle demon", None),
    ],
)
def test_name_and_type(text, name, kind, caste):
    reading = read_sheet(f"{text}\nDexterity,4")
    assert (reading.name or reading.title) == name
    assert reading.type == kind
    assert reading.caste == caste
    assert reading.traits["Dexterity"] == 4


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Strength 2, Desterity 4", "“Desterity 4” is read as Dexterity 4."),
        ("Dexterity 4\nXP 12/50", "XP 12/50 is read as 12 unspent."),
        ("Dexterity 4\nWillpower 6/10", "Willpower 6/10 is read as a rating of 10, with 6 left."),
        ("Dexterity 4 6", "“Dexterity 4 6” is read as Dexterity 4."),
    ],
)
def test_a_guess_is_never_silent(text, said):
    reading = read_sheet(text)
    assert reading.traits["Dexterity"] == 4
    assert list(reading.warnings) == [said]


def test_a_near_miss_beside_the_real_trait_is_home_made():
    assert read_sheet("Dexterity 3, Desterity 4").traits == {"Dexterity": 3, "Desterity": 4}


def test_of_two_ratings_in_a_paste_the_first_stands():
    reading = read_sheet("Melee 3\nMelee 4")
    assert reading.traits == {"Melee": 3}
    assert reading.notes == ["Melee 4"]
    assert list(reading.clashes.values()) == ["Melee is given twice, as 3 and as 4. The first stands."]


@pytest.mark.parametrize(
    "text",
    [
        "Charms: Brass Skin (5m, 1wp; one scene), Fox's Second Step",
        "## Charms\n### Resistance\n- Brass Skin - 5m, 1wp - one scene\n"
        "### Dodge\n- Fox's Second Step: Slip away unseen.",
        "## Charms\n### Resistance - Brass Skin\nCost: 5m, 1wp; Mins: Resistance 2\n**Duration:** one scene\n"
        "The skin turns to brass.\n### Fox's Second Step (x2)",
        "## Charms\n| Name | Cost | Type | Duration |\n|-|-|-|-|\n| Brass Skin | 5m, 1wp | Simple | one scene |\n"
        "| Fox's Second Step | — | Reflexive | |",
        "BACKGROUNDS      CHARMS\nResources 2      Brass Skin (5m, 1wp; one scene)\nCult 1           Fox's Second Step",
        "Charm: Brass Skin (5m, 1wp; one scene)\nCharm: Fox's Second Step",
    ],
)
def test_charms(text):
    reading = read_sheet(f"Dexterity 4\n{text}")
    assert [(each.name, each.cost, each.lasts) for each in reading.charms.values()] == [
        ("Brass Skin", "5m, 1wp", "one scene"),
        ("Fox's Second Step", "", ""),
    ]
    assert reading.traits.keys() <= {"Dexterity", "Resources", "Cult"}


def test_notes_keep_their_headings_and_lose_their_markup():
    text = "## Attributes\nDexterity 4, tall\n## Charms\n### Brass Skin\nIt *gleams*.\n"
    text += "## Story\n> See [the map](http://a/b)"
    assert "\n".join(read_sheet(text).notes).split("\n\n") == [
        "Attributes\ntall",
        "Charms",
        "Brass Skin\nIt gleams.",
        "Story\nSee [the map](http://a/b)",
    ]


MISTAKES = [
    ("Melee 3, melee 4", "Melee is given twice"),
    ("Compassion 3, Empathy 4", "Compassion is given twice"),
    ("Melee 21", "0 to 20"),
    ("Melee -1", "0 to 20"),
    ("Melee 2.5", "0 to 20"),
    ("Melee " + "9" * 5000, "0 to 20"),
    ("Melee 3 (Axes, Bows, Clubs, Darts)", "3 specialties"),
    ("Q" * 65 + " 1", "64"),
    ("Weapon: Sword (+1, 3L, 7)", "more numbers"),
    ("Type: Siderial", "Did you mean Sidereal"),
    (", ".join(f"Q{a}{b}q 1" for a in "abcdefghijklmno" for b in "abcdefghijklmno"), "200 traits"),
]


@pytest.mark.parametrize(
    ("text", "why"), [*MISTAKES, ("res 3", "Resistance or Resolve"), ("hello there", "no traits")]
)
def test_a_typed_mistake_is_refused(text, why):
    with pytest.raises(Refusal, match=why):
        read_typed(text)


@pytest.mark.parametrize(("text", "why"), MISTAKES)
def test_a_pasted_mistake_is_pointed_out_and_kept(text, why):
    reading = read_sheet(f"Wits 2\n{text}")
    assert reading.traits["Wits"] == 2
    assert why in "".join([*reading.clashes.values(), *reading.warnings])
    assert reading.notes


def test_colour_codes_are_no_part_of_a_trait():
    assert read_typed("\x1b[1;31mMelee 4\x1b[0m, Lore 2").traits == {"Melee": 4, "Lore": 2}


def test_a_spreadsheet_may_have_its_values_first():
    reading = read_sheet("Value,Trait\nMel,Name\n4,Dexterity\n3,Melee", spreadsheet=True)
    assert reading.name == "Mel"
    assert reading.traits == {"Dexterity": 4, "Melee": 3}


def test_what_is_past_the_most_entries_is_kept_as_it_was_written_and_said():
    reading = read_sheet("Dex 4, Melee 3\n" + "word\n" * 24_996 + "**Lore** 2\n\nRide 1")
    assert reading.traits == {"Dexterity": 4, "Melee": 3}
    assert reading.notes[-3:] == ["**Lore** 2", "", "Ride 1"]
    assert "stopped at “**Lore** 2”" in next(iter(reading.warnings))


def test_ratings_are_read_after_as_much_prose_as_a_file_can_hold():
    story = "She ran the ferry for 12 years, until the night that the bridge burned.\n\n" * 3_500
    reading = read_sheet(f"{story}Dex 4, Melee 3")
    assert reading.traits == {"Dexterity": 4, "Melee": 3}
    assert reading.warnings == {}


def test_each_character_in_a_long_file_is_read_to_its_end():
    block = "Name: Mel\nStrength 2, Dexterity 4\n" + "word\n" * 13_000 + "Melee 3\n"
    readings = read_upload(block + block, "band.txt")
    assert [each.traits["Melee"] for each in readings] == [3, 3]
    assert [each.warnings for each in readings] == [{}, {}]


def test_nothing_is_dropped_from_a_long_list_in_json():
    (reading,) = read_upload('{"strength": 3, "loot": [' + '"Rope", ' * 6_000 + '"Last Coin"]}', "mel.json")
    assert reading.notes[-1].endswith("Last Coin")
