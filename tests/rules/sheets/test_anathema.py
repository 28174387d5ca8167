import pytest

from rules.core.errors import Refusal
from rules.sheets.reader.uploads import read_upload
from tests.rules.sheets.ilse import ILSE


@pytest.mark.parametrize("filename", ["ilse.ecg", "ilse.xml", "ilse.txt"])
def test_a_character(filename):
    (reading,) = read_upload(ILSE, filename)
    assert reading.name == "Ilse, of the Reeds"
    assert reading.type == "Dragon-Blooded"
    assert reading.caste == "Water"
    assert reading.traits == {
        "Dexterity": 4,
        "Martial Arts": 2,
        "Craft (Wood)": 3,
        "Valor": 3,
        "Willpower": 6,
        "Essence": 3,
        "Artifact (Jade Pole)": 2,
        "Old Debts": 1,
    }
    assert reading.backgrounds == ["Artifact (Jade Pole)", "Old Debts"]
    assert [(each.ability, str(each)) for each in reading.specialties.values()] == [
        ("Martial Arts", "On boats +2"),
        ("Craft (Wood)", "Oars"),
    ]
    assert [each.name for each in reading.charms.values()] == [
        "Song of the Slow-Water",
        "First Sail Excellency",
    ]
    assert list(map(str, reading.tracks.values())) == ["Limit 3/10"]
    assert reading.notes == ["Sail lots", "Concept: A ferrywoman", "Combo: Crossing (Not Learned)"]
    assert "Sail is “lots”" in "".join(reading.warnings)


@pytest.mark.parametrize(
    ("text", "filename", "why"),
    [
        (
            '<!DOCTYPE a [<!ENTITY b "c">]><ExaltedCharacter>&b;</ExaltedCharacter>',
            "a.ecg",
            "DTD or entities",
        ),
        ('<?xml version="1.0"?><!DOCTYPE a SYSTEM "a.dtd"><ExaltedCharacter/>', "a.txt", "DTD or entities"),
        (ILSE[:-100], "a.ecg", "malformed"),
        ("Dexterity 4", "a.ecg", "malformed"),
        ("<a>" * 50_000, "a.ecg", "more than 32 deep"),
        ("<ExaltedCharacter/>", "a.ecg", "no statistics"),
        ("<character><dex>4</dex></character>", "a.xml", "not from Anathema.*Markdown"),
        ('{"colour": 4}', "a.json", "JSON.*Markdown"),
        ('[{"colour": 4}]', "a.txt", "JSON.*Markdown"),
        ('{"file": "Dramaturge table"}', "a.json", "/table import"),
    ],
)
def test_other_files_are_refused_with_the_reason(text, filename, why):
    with pytest.raises(Refusal, match=why):
        read_upload(text, filename)
