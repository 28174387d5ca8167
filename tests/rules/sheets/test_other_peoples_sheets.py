"""Charms, gear and totals on other people's sheets, builders' JSON, and files of several characters."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.characters.equipment import Armour
from rules.core.errors import Refusal
from rules.sheets.format.text import join_sheets, split_sheets
from rules.sheets.format.weapons import describe_weapon
from rules.sheets.reader.uploads import read_upload

START = "Mel\nStrength 3, Dexterity 4, Stamina 2\n\n"


def read(text, filename="sheet.txt"):
    (reading,) = read_upload(text, filename)
    return reading


@pytest.mark.parametrize(
    ("text", "charms"),
    [
        ("Charms[edit]\n• Brass Skin", [("Brass Skin", "", "")]),
        ("Brass Skin (3m; Reflexive; Instant; Essence 1): It rings.", [("Brass Skin", "3m", "Instant")]),
        (
            "| Name | Type | Duration | Cost | Effect |\n|-|-|-|-|-|\n| Brass Skin | Simple | One scene | 3m | Rings |",
            [("Brass Skin", "3m", "One scene")],
        ),
        ("Charms\nName\nCost\nSummary\nBrass Skin\n3m\nPg. 12", [("Brass Skin", "3m", "")]),
        (
            "## Charms\nQuick Hand (Dex) · Brass\nSkin (Sta) · Red Eye (Per)",
            [("Quick Hand", "", ""), ("Brass Skin", "", ""), ("Red Eye", "", "")],
        ),
        (
            "Charms:\nBrass Skin: 2m for +1 DV\nTake Form—Costs 50 motes\nRed Eye-In rain",
            [("Brass Skin", "2m", ""), ("Take Form", "50 motes", ""), ("Red Eye", "", "")],
        ),
        ("Charms\nBrass Skin\nIntimiacies\nThe Old Road", [("Brass Skin", "", "")]),
        ("• Avenger's Aspect: 5m, reflexive.", [("Avenger's Aspect", "5m", "")]),
    ],
)
def test_charms(text, charms):
    reading = read(START + text)
    assert [(each.name, each.cost, each.lasts) for each in reading.charms.values()] == charms
    assert reading.aspects == []


@pytest.mark.parametrize(
    ("text", "traits"),
    [
        ("Mote Pools\n\nPowers\n- 5 motes, gain 5 Hardness", {}),
        (
            "Charms:\nBrass Skin\nWillpower 5, Essence 2, Essence Pool 47",
            {"Willpower": 5, "Essence": 2, "Motes": 47},
        ),
        ("Actions: Stealth: 7 dice\nEvasion 3, Parry 4", {"Stealth": 7, "Dodge DV": 3, "Parry DV": 4}),
        (
            "Soak: 6B/3L\nDodge DV: 4 Willpower: 7\nJoin Battle: 6",
            {"Bashing Soak": 6, "Lethal Soak": 3, "Dodge DV": 4, "Willpower": 7, "Join Battle": 6},
        ),
        ("PDV: [4(dex) + 4(melee) + 2]/2 = 5\nPDV: 9", {"Parry DV": 5}),
        ("Soak/Hardness: 6/2 (Hide)", {"Bashing Soak": 6, "Lethal Soak": 6, "Hardness": 2}),
        (
            "Attack 6, Defence 4, Damage 4L, Soak 2, Extra",
            {"Attack": 6, "Defence": 4, "Damage": 4, "Soak": 2, "Extra": 1},
        ),
        ("Parry 5, Evasion 3, Resolve 3, Guile 2", {"Parry DV": 5, "Dodge DV": 3}),
        ("## Mass Combat\nDodge DV: 9", {}),
        (
            "^ ^ Compassion ^ Valor ^\n^ Maximum | 1 | 2 |\n^ Depleted | 0 | 0 |",
            {"Compassion": 1, "Valor": 2},
        ),
    ],
)
def test_totals_and_pools(text, traits):
    assert read(START + text).traits == {"Strength": 3, "Dexterity": 4, "Stamina": 2} | traits


@pytest.mark.parametrize(
    ("text", "filename", "specialties"),
    [
        ("Martial Arts: 5\n\nMartial Arts: Kicks 3", "a.txt", [("Martial Arts", "Kicks", 3)]),
        ("War ●●●+●● Sieges", "a.txt", [("War", "Sieges", 2)]),
        (
            "Trait,Rating,Specialty\nMelee,3,Axes\nLore,2,\nRide,1,Elk +2",
            "a.csv",
            [("Melee", "Axes", 1), ("Ride", "Elk", 2)],
        ),
    ],
)
def test_specialties(text, filename, specialties):
    found = read(text, filename).specialties.values()
    assert [(each.ability, each.name, each.rating) for each in found] == specialties


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Attribute Rating\nStrength 4", None),
        ("By Jo Bloggs\nMel\nStrength 4", "Mel"),
        ("Wiki/Characters/Mel\nMel\nStrength 4", "Mel"),
    ],
)
def test_names(text, name):
    assert read(text).title == (name or "sheet")  # or else it takes its file's


@pytest.mark.parametrize(
    ("text", "name", "figures"),
    [
        (
            "Big Sword Acc +3 Dam +12 Def +1 Ovw 5 Tags Lethal, Melee",
            "Big Sword",
            "accuracy +3, damage +12 lethal, defence +1, overwhelming 5, close range, Melee",
        ),
        (
            "Sword: Speed 5, Accuracy 9, Damage 6L, Parry\nDV 4, Rate 2",
            "Sword",
            "accuracy 9, damage 6 lethal, defence 8, speed 5, rate 2, close range, Melee",
        ),
        (
            "**Rod (Fine) x2:** Speed 4, Accuracy +0, Damage +7B (+2 Cold), Defense -1, Tags: 2, M, P",
            "Rod (Fine)",
            "accuracy +0, damage +7 bashing, defence -1, speed 4, piercing, close range, Martial Arts",
        ),
        (
            "| Attack | Spd | Acc | Dmg | Range |\n|-|-|-|-|-|\n| Dart | 5 | +1 | +2L | 20 |",
            "Dart",
            "accuracy +1, damage +2 lethal, speed 5, medium range, Missile",
        ),
        (
            "Fan:\n\nSpeed: 5, Accuracy +3, Damage: +2L, Rate",
            "Fan",
            "accuracy +3, damage +2 lethal, speed 5, close range, Melee",
        ),
        (
            "Attack (Cudgel): 8 dice (Damage 12B, Minimum 2B)",
            "Cudgel",
            "accuracy 8, damage 12 bashing, overwhelming 2, close range, Melee",
        ),
    ],
)
def test_weapons(text, name, figures):
    reading = read(START + text)
    (weapon,) = reading.weapons
    assert (weapon.name, describe_weapon(weapon)) == (name, f"{figures}, for d10s")
    assert len(reading.traits) == 3


@pytest.mark.parametrize(
    "text", ["Lamellar: 4L/5B, Mobility -1, Fatigue 1", "Lamellar:\nSoak: +5B/+4L Mobility -1"]
)
def test_armour(text):
    assert read(START + text).armour == Armour("Lamellar", lethal=4, bashing=5, mobility=1)


@pytest.mark.parametrize(
    "text", ["Health Levels: -0/-1/-1/-4/Incap", "- [ ] -0\n- [ ] -1 L\n- [ ] -1\n- [ ] -4\n- [ ] Incap"]
)
def test_health_levels(text):
    assert read(START + text).health_levels == (0, 1, 1, 4)


@pytest.mark.parametrize("title", ["{}", "## {}", "**{}**", "Name: {}"])
def test_three_stat_blocks_are_three_characters(title):
    blocks = [
        f"{title.format(name)}\nStrength {n}, Dexterity 2\n{name}'s Axe: Speed 5, Accuracy +{n}, Damage +4L\n"
        for n, name in enumerate(["Ash", "Birch", "Cedar"], 1)
    ]
    readings = read_upload("\n".join(blocks), "wood.txt")
    assert [
        (each.name or each.title, each.traits["Strength"], each.weapons[0].name) for each in readings
    ] == [
        ("Ash", 1, "Ash's Axe"),
        ("Birch", 2, "Birch's Axe"),
        ("Cedar", 3, "Cedar's Axe"),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Familiar\n\nRex\nStrength 5, Dexterity 2",
        "### Rex\nStrength 5, Dexterity 2",
        "Warform\nStrength 5, Dexterity 2",
        "Charms\n\nRising Might\n3m per dot, raises Strength 1 dot",
        "Great Axe\nSpeed 5, Accuracy +2, Damage +12L/4, Str 4, Dex 2",
    ],
)
def test_a_familiar_or_another_shape_is_no_second_character(text):
    assert read(START + text).traits["Strength"] == 3


def test_sheets_are_parted_where_they_were_joined_whatever_their_notes_say():
    texts = ["Name: A\n=== Sheet ===\nName: B", "Name: C"]
    assert split_sheets(join_sheets(texts)) == texts


@pytest.mark.parametrize(
    "saved",
    [
        {"name": "Mel", "attributes": {"strength": 3}, "abilities": {"martial_arts": 2}, "essence_rating": 4},
        {"Name": "Mel", "attr_strength": "3", "martialArts": {"v": 2}, "Essence": {"rating": 4.0}},
        {
            "name": "Mel",
            "attribs": [
                {"name": n, "current": v} for n, v in [("strength", 3), ("martial-arts", 2), ("essence", 4)]
            ],
        },
        {
            "snapshot": {"strength": 1},
            "name": "Mel",
            "system": {
                "attributes": {"strength": {"value": 3}},
                "martialarts": {"value": 2},
                "essence": {"value": 4},
            },
            "weapons": [{"name": "Axe", "min_strength": 2, "strength": 5}],
        },
    ],
)
def test_json_is_read_by_its_shape(saved):
    reading = read(json.dumps(saved), "mel.json")
    assert (reading.name, reading.traits) == ("Mel", {"Strength": 3, "Martial Arts": 2, "Essence": 4})


def test_items_are_told_apart_by_their_type():
    items = [
        {
            "type": "charm",
            "name": "Brass Skin",
            "system": {"cost": {"motes": 3, "willpower": 1}, "duration": "One scene"},
        },
        {"type": "weapon", "name": "Axe", "system": {"accuracy": 5, "damage": 4, "damageType": "bashing"}},
        {"type": "armor", "name": "Mail", "system": {"soak": 5, "penalty": -1}},
        {"type": "specialty", "name": "axes", "system": {"ability": "melee"}},
        {"type": "intimacy", "name": "The sea"},
    ]
    saved = {"name": "Mel", "type": "character", "willpower": {"value": 2, "max": 6}, "items": items}
    reading = read(json.dumps(saved | {"charms": ["solar.melee.eye-of-the-owl"]}), "mel.json")
    assert reading.traits == {"Willpower": 6}
    assert [(each.name, each.cost) for each in reading.charms.values()] == [
        ("Brass Skin", "3m 1wp"),
        ("Eye of the Owl", ""),
    ]
    assert describe_weapon(reading.weapons[0]).startswith("accuracy +5, damage +4 bashing")
    assert reading.armour == Armour("Mail", 5, 5, 1)
    assert [str(each) for each in reading.specialties.values()] == ["Axes"]
    assert "Items: The sea" in reading.notes


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ('{"name": "Mel"', "malformed"),
        ("[" * 100_000, "malformed"),
        ('{"a": 1}', "no traits"),
        ("[]", "no traits"),
    ],
    ids=range(4),
)
def test_json_that_is_no_sheet_is_refused_with_the_reason(text, why):
    with pytest.raises(Refusal, match=why):
        read(text, "mel.json")


KEYS = "name type value dexterity willpower charms weapons armor items specialties backgrounds accuracy damage soak"
ANY_JSON = st.recursive(
    st.none()
    | st.integers()
    | st.floats()
    | st.text(max_size=5)
    | st.sampled_from([*KEYS.split(), "weapon", "."]),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS.split()), inner, max_size=5)
    ),
)


@given(st.dictionaries(st.sampled_from(KEYS.split()), ANY_JSON))
def test_whatever_else_json_holds_its_ratings_are_read(others):
    assert read(json.dumps({"strength": 3} | others), "a.json").traits["Strength"] == 3


@pytest.mark.parametrize(
    ("text", "skill", "harm"),
    [
        ("Knife: Speed 5, Acc +1, Dmg +2L, Def +0, Range 15", "Melee", "lethal"),
        ("Dragon Claw Sword: Acc +3, Dmg +6L, Def +2", "Melee", "lethal"),
        ("Hammer: Accuracy 8, Damage 12 bashing", "Melee", "bashing"),
    ],
)
def test_a_weapons_ability_and_harm(text, skill, harm):
    (weapon,) = read(START + text).weapons
    assert (weapon.skill, weapon.harm) == (skill, harm)


def test_a_weapon_takes_the_specialty_that_names_it():
    assert read(START + "Melee 3 (Axes +2)\nGreat Axe: Acc +1, Dmg +7L").weapons[0].specialty == "Axes"


@pytest.mark.parametrize(
    "saved",
    [
        {"Ash": {"strength": 1}, "Birch": {"strength": 2}},
        {"npcs": [{"name": "Ash", "strength": 1}, {"name": "Birch", "strength": 2}]},
    ],
)
def test_json_may_hold_several(saved):
    readings = read_upload(json.dumps(saved), "a.json")
    assert [(each.name, each.traits["Strength"]) for each in readings] == [("Ash", 1), ("Birch", 2)]


def test_json_that_is_less_tidy():
    saved = {
        "familiar": {"name": "Wolf", "strength": 5},
        "info": {"name": "Mel", "bio": "cut off \ud83d"},
        "attributes": {"strength": 2},
        "essence": {"current": 25, "permanent": 3},
        "willpower": {"current": "6", "max": ""},
        "dodgeDV": 4,
        "soak": {"bashing": 6, "lethal": 3},
        "charms": {"Brass Skin": {"cost": {"motes": 3, "health": 1}}},
        "attacks": [{"name": "Sword", "accuracy": 11, "damage": "9L"}],
        "armor": [{"name": "Plate", "soak": 9, "equipped": False}, {"name": "Hide", "soak": 2}],
    }
    reading = read(json.dumps(saved), "a.json")
    totals = {"Dodge DV": 4, "Bashing Soak": 6, "Lethal Soak": 3}
    assert reading.traits == {"Strength": 2, "Essence": 3, "Willpower": 6} | totals
    assert (reading.name, reading.armour.name, reading.weapons[0].totals) == ("Mel", "Hide", True)
    assert [(each.name, each.cost) for each in reading.charms.values()] == [("Brass Skin", "3m 1hl")]
    assert "Bio: cut off" in reading.notes
