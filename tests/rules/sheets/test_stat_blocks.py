"""What people paste into a `traits` box from a book, a forum or a table."""

import pytest

from rules.core.errors import Refusal
from rules.sheets.format.text import read_typed


@pytest.mark.parametrize(
    ("typed", "traits"),
    [
        (
            "Strength 3. Abilities: Lore 4, Dodge 2. Virtues: Valor 3",
            {"Strength": 3, "Lore": 4, "Dodge": 2, "Valor": 3},
        ),
        ("Dex 3, Specialties: Melee (Axes +2)", {"Dexterity": 3}),
        ("Peripheral 26 (33)", {"Peripheral Motes": 33}),
        ("Essence Pool: 14/33", {"Personal Motes": 14, "Peripheral Motes": 33}),
        ("[b]Melee[/b] 3, <b>Lore</b> 2, *Ride* 1", {"Melee": 3, "Lore": 2, "Ride": 1}),
        ("| Melee | 3 | Lore | ●● |", {"Melee": 3, "Lore": 2}),
        ("Melee ** Lore ***", {"Melee": 2, "Lore": 3}),
    ],
)
def test_it_gives_these_ratings_and_no_others(typed, traits):
    reading = read_typed(typed)
    assert reading.traits == traits
    assert reading.notes == []


def test_a_type_needs_no_label():
    assert read_typed("Solar, Essence 2").type == "Solar"


@pytest.mark.parametrize("letter", ["क", "ก", "\u09df"])
def test_a_long_word_in_any_script_is_refused_and_does_not_hang(letter):
    with pytest.raises(Refusal):
        read_typed(letter * 500)
