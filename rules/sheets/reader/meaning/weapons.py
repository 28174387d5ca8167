"""Reads a weapon from its labelled figures."""

import re
from collections.abc import Mapping

from rules.characters.equipment import Range, Weapon
from rules.core import limits
from rules.core.text import fold, straighten, tidy
from rules.sheets.additions import make_weapon
from rules.sheets.reader.layout.rows import LABEL
from rules.sheets.reading import Reading

_FIGURE = re.compile(
    rf"\b(?P<label>{LABEL}|min(?:imum)?)\b\.?[ :=]*(?P<number>[+-]? ?\d{{1,3}})?"
    r"(?:/\+?(?P<least>\d))?(?: ?(?P<harm>[lba]|lethal|bashing|aggravated)\b)?",
    re.IGNORECASE,
)
_MEANINGS = {
    "acc": "accuracy",
    "dam": "damage",
    "dmg": "damage",
    "def": "defence",
    "par": "parry",
    "pdv": "parry",
    "spe": "speed",
    "spd": "speed",
    "rat": "rate",
    "ran": "range",
    "ovw": "overwhelming",
    "ove": "overwhelming",
    "min": "overwhelming",
    "tag": "tags",
}
# As Third Edition's quick characters have it: `Attack (Axe): 8 dice (Damage 12L)`.
_AS_A_POOL = re.compile(r"^\s*attack \(([^()]+)\):? ?(\d+) dice", re.IGNORECASE)
_OF_THE_BODY = re.compile(
    r"\b(?:punch|kick|clinch|grapple|bite|claws?|fists?|talons?|gore|unarmed)(?: attack)?(?: \(.*)?$"
)
_SKILL_TAGS = {"archery": "Archery", "thrown": "Thrown", "brawl": "Brawl", "martial arts": "Martial Arts"}
LEAST_TOTAL = 4  # an accuracy with no sign that is any lower is only a bonus
FURTHEST_THROW = 30  # yards; a weapon that parries, and has a range no longer, is mostly used in the hand
MARTIAL_ARTS = "Martial Arts"


def weapon_on_line(text: str) -> tuple[str, dict[str, str]] | None:
    """Returns the name and the figures in a line such as `Axe: Speed 5, Accuracy +2, Damage +5L`."""
    if len(text) > limits.TEXT or not re.search("acc|attack", text.lower()):
        return None
    text = _AS_A_POOL.sub(r"\1: Accuracy \2,", straighten(text))
    found = [each for each in _FIGURE.finditer(text) if each["number"] or each["label"][:3].lower() == "tag"]
    figures: dict[str, str] = {}
    for each in found:
        meaning = _MEANINGS.get(each["label"][:3].lower(), "speed")
        rest = text[each.end() :]
        figures.setdefault(meaning, rest if meaning == "tags" else each["number"].replace(" ", ""))
        if meaning == "damage":
            piercing = re.match(r" ?\(p(?:iercing)?\)", rest, re.IGNORECASE)
            details = {"harm": each["harm"], "overwhelming": each["least"], "piercing": piercing and "yes"}
            figures = {name: value for name, value in (details | figures).items() if value}
    if not {"accuracy", "damage"} <= figures.keys():
        return None
    name = _name_in(text[: found[0].start()])
    return (name, figures) if name else None


def _name_in(text: str) -> str:
    name = re.sub(r"^\W+|^weapons?:\s*(?=\w)| x\d\b", "", tidy(text), flags=re.IGNORECASE).rstrip(" :,(-")
    if len(name) > limits.NAME or name.count("(") != name.count(")"):
        name = name.partition("(")[0].strip()
    is_a_sentence = sum(word.islower() for word in name.partition("(")[0].split()) > 3
    return "" if is_a_sentence or len(name) > limits.NAME else name


def add_weapon(reading: Reading, name: str, figures: Mapping[str, str], may_be_totals: bool = True) -> bool:
    """Adds a weapon, unless the sheet has given one of that name. Returns whether it is the one that stands."""
    weapon = _weapon(name, figures, may_be_totals)
    earlier = [each for each in reading.weapons[: limits.WEAPONS] if fold(each.name) == fold(weapon.name)]
    if earlier:
        return weapon in earlier
    limits.at_most(len(reading.weapons) + 1, limits.WEAPONS, "weapons on a sheet")
    if may_be_totals and not weapon.totals:
        if weapon.damage and figures["damage"].isdecimal():
            reading.warn("A weapon's damage has no sign. It is read as a bonus, to which Strength is added.")
        if weapon.accuracy >= LEAST_TOTAL and figures["accuracy"].isdecimal():
            reading.warn(
                f"{weapon.name}'s accuracy has no sign, but its damage has. Both are read as bonuses."
            )
    reading.weapons.append(weapon)
    return True


def _weapon(name: str, figures: Mapping[str, str], may_be_totals: bool) -> Weapon:
    def number(figure: str) -> int:
        value = int(figures.get(figure, "0"))
        return limits.within(value, -limits.FIGURE, limits.FIGURE, f"A weapon's {figure}")

    tags = fold(figures.get("tags", ""))
    letters = re.findall(r"\b[a-z]\b", tags)
    of_the_body = _OF_THE_BODY.search(fold(name))
    skill = next((skill for tag, skill in _SKILL_TAGS.items() if tag in tags), None)
    if of_the_body:
        skill = skill or "Brawl"
    elif "m" in letters:
        skill = skill or MARTIAL_ARTS
    in_the_hand = FURTHEST_THROW if figures.keys() & {"defence", "parry"} else 0
    reach = None
    if skill == "Archery":
        reach = Range.LONG
    elif skill == "Thrown" or int(figures.get("range", "0")) > in_the_hand:
        reach = Range.MEDIUM
    is_a_blow = re.search("punch|kick|clinch|grapple|fist|unarmed", fold(name))
    weapon = make_weapon(
        "Bare hands" if fold(name) == "unarmed" else name,
        number("accuracy"),
        number("damage"),
        figures.get("harm") or ("bashing" if is_a_blow or "bashing" in tags else None),
        reach,
        skill,
        dexterity=False,
    )
    has_no_signs = figures["accuracy"].isdecimal() and figures["damage"].isdecimal()
    totals = may_be_totals and has_no_signs and weapon.accuracy >= LEAST_TOTAL
    is_piercing = "piercing" in figures or "piercing" in tags or "p" in letters
    has_only_what_5df_has = figures.keys() <= {"accuracy", "damage", "harm"} and not totals
    return weapon.but(
        for_d10s=None if has_only_what_5df_has and may_be_totals else True,
        totals=totals,
        defence=number("defence") or (2 if totals else 0) * number("parry"),
        speed=number("speed") or None,
        rate=number("rate") if number("rate") > 0 else None,
        overwhelming=number("overwhelming"),
        piercing=is_piercing,
    )


def settle_skills(reading: Reading) -> None:
    """Gives each weapon its wielder's better Ability, where either can wield it, and a specialty that names it."""
    martial_arts = [rating for name, rating in reading.traits.items() if name.startswith(MARTIAL_ARTS)]
    prefers_melee = reading.traits.get("Melee", 0) > max(martial_arts, default=0)
    for n, weapon in enumerate(reading.weapons[: limits.KIT_READ]):
        if prefers_melee and weapon.skill == MARTIAL_ARTS:
            weapon = weapon.but(skill="Melee")
        for specialty in reading.specialties.values():
            names_it = fold(specialty.name).removesuffix("s") in fold(weapon.name).split()
            if names_it and specialty.ability == weapon.skill and not (weapon.specialty or weapon.totals):
                weapon = weapon.but(specialty=specialty.name)
        reading.weapons[n] = weapon
