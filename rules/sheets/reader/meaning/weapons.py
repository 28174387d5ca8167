"""Reads a weapon with no label, and notices other figures for a fight that aren't read."""

import re

from rules.characters.equipment import Weapon
from rules.core.errors import Refusal
from rules.core.text import straighten
from rules.sheets.format.weapons import read_weapon

OTHER_SCALE = (
    "Some figures for a fight are only in the notes. To use them, add lines such as"
    " “Weapon: Sword (+2, 4L, speed 5, defence +1)” and “Armour: Mail (4L/5B)”."
)
_OTHER_SCALE = re.compile(
    r"\d ?[lb] ?/ ?\+?\d+ ?[lb]\b|\bhardness\W{0,3}\d|-0\b.{0,12}-1\b|\b(?:dodge|parry) ?m?dv\b|\bincap"
    r"|\b(?:speed|spd)\W{0,3}\d.{0,20}\bacc|\bacc(?:uracy)?\W{0,3}\d+.{0,20}\b(?:damage|dmg)"
)
_NAMED_WEAPON = re.compile(
    r"\s*+(?P<name>[^\W\d_][^:(\t]{0,63}?) ?[:(\t] ?(?P<details>acc(?:uracy)?:? ?[+-]\d[^()]{0,100})\)?\s*",
    re.IGNORECASE,
)


def is_on_another_scale(text: str) -> bool:
    return bool(_OTHER_SCALE.search(text.lower()))


def weapon_on_line(text: str) -> Weapon | None:
    """Returns the weapon in `Axe: Accuracy +2, Damage +5L`.

    Returns None if the line has a figure that this game lacks.
    """
    if "acc" not in text.lower():
        return None
    found = _NAMED_WEAPON.fullmatch(straighten(text))
    if not found or not re.search("dam|dmg", found["details"], re.IGNORECASE):
        return None
    try:
        return read_weapon(found["name"], found["details"])
    except Refusal:
        return None
