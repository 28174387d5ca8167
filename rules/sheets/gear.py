"""Gear that a sheet gives only by name, and a few ready-made sizes to give it. The figures are our own."""

import re

from rules.characters.equipment import Armour, Range, Weapon
from rules.characters.levels import Harm
from rules.characters.sheet import Sheet
from rules.core import limits
from rules.core.text import fold

_LABEL = "Gear: "
_SORTS = {
    "armour": "armou?r|jacket|breastplate|plate|mail|lamellar|hauberk|cuirass|chain shirt|leathers",
    "bow": r"\w*bow|firewand|flame piece",
    "thrown": r"javelin|chakram|sling|boomerang|darts?|shuriken|throwing \w+",
    "blunt": r"club|mace|\w*staff|\w*hammer|\w*maul|cudgel|tetsubo|\w*fists?|gauntlets?|cest(?:us|i)",
    "edged": r"\w*sword|\w*klaves?|blades?|knife|knives|dagger|\w*axe|spear|\w*lance|\w*cleaver|sabre|saber|rapier"
    r"|scythe|halberd|glaive|whip|khatar|katana|hatchet|sai",
}
_PATTERNS = {sort: re.compile(rf"\b(?:{names})s?\b") for sort, names in _SORTS.items()}
# Accuracy, damage and defence.
WEAPON_SIZES = {"light": (2, 2, 1), "medium": (1, 4, 1), "heavy": (0, 7, 0), "artifact": (3, 6, 2)}
# Lethal soak, bashing soak and the penalty to mobility.
ARMOUR_SIZES = {"light": (2, 3, 0), "medium": (5, 6, 1), "heavy": (8, 9, 2), "artifact": (7, 9, 0)}


def sort_of_gear(name: str) -> str | None:
    """Returns what sort of weapon or armour a name is for, if any."""
    words = fold(name.partition("(")[0])
    return next((sort for sort, pattern in _PATTERNS.items() if pattern.search(words)), None)


def as_a_note(name: str) -> str:
    return _LABEL + name


def only_named(sheet: Sheet) -> list[str]:
    """Returns the weapons and armour that a sheet's notes name, and that it has no figures for."""
    character = sheet.character
    armed = {fold(each.name) for each in character.weapons}
    names = [line.removeprefix(_LABEL) for line in sheet.notes.splitlines() if line.startswith(_LABEL)]
    wanted = []
    for name in dict.fromkeys(names[: limits.KIT_READ]):
        sort = sort_of_gear(name) if len(name) <= limits.NAME else None
        if sort and fold(name) not in armed and not (sort == "armour" and character.armour):
            wanted.append(name)
    return wanted


def in_size(name: str, size: str) -> Weapon | Armour:
    sort = sort_of_gear(name)
    if sort == "armour":
        return Armour(name, *ARMOUR_SIZES[size])
    accuracy, damage, defence = WEAPON_SIZES[size]
    weapon = Weapon(name, accuracy, damage, for_d10s=True)
    if sort in ("bow", "thrown"):
        reach = Range.LONG if sort == "bow" else Range.MEDIUM
        return weapon.but(range=reach, skill="Missile", attribute="Dexterity")
    return weapon.but(defence=defence, harm=Harm.BASHING if sort == "blunt" else Harm.LETHAL)
