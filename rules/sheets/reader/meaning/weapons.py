"""Weapons and armour. Exalted's own editions rate them on another scale, so their figures aren't taken."""

import re

from rules.characters.equipment import Range, Weapon
from rules.characters.health import Harm
from rules.core import limits
from rules.core.errors import Refusal
from rules.core.text import fold, quote, straighten
from rules.sheets.additions import make_weapon

OTHER_SCALE = (
    "Soak, health levels and weapons on another edition's scale are in the notes. To use them in a fight, add"
    " lines such as “Soak 2” and “Weapon: Sword (+1, 4L)”."
)
_OTHER_SCALE = re.compile(
    r"\d ?[lb] ?/ ?\+?\d+ ?[lb]\b|\bhardness\W{0,3}\d|-0\b.{0,12}-1\b|\b(?:dodge|parry) ?m?dv\b|\bincap"
    r"|\b(?:speed|spd)\W{0,3}\d.{0,20}\bacc|\bacc(?:uracy)?\W{0,3}\d+.{0,20}\b(?:damage|dmg)"
)
_NAMED_WEAPON = re.compile(
    r"\s*+(?P<name>[^\W\d_][^:(\t]{0,63}?) ?[:(\t] ?(?P<details>acc(?:uracy)?:? ?[+-]\d[^()]{0,100})\)?\s*",
    re.IGNORECASE,
)
_SPECIALTY = re.compile(r"\bspeciali?ty\b:? ?", re.IGNORECASE)
_DETAIL = re.compile(r"(?:(acc|dam|dmg)[a-z]*:? ?)?([+-]?\d{1,4}) ?([bla]\b)?|([^\W\d_]+(?: arts)?)")


def is_on_another_scale(text: str) -> bool:
    return bool(_OTHER_SCALE.search(text.lower()))


def weapon_on_line(text: str) -> Weapon | None:
    """The weapon in `Axe: Accuracy +2, Damage +5L`. None if the line has a figure that this game lacks."""
    if "acc" not in text.lower():
        return None
    found = _NAMED_WEAPON.fullmatch(straighten(text))
    if not found or not re.search("dam|dmg", found["details"], re.IGNORECASE):
        return None
    try:
        return read_weapon(found["name"], found["details"])
    except Refusal:
        return None


def read_weapon(name: str, details: str) -> Weapon:
    """Reads a weapon from `accuracy +2, damage 4 lethal, short range`, or just `+2, 4L`."""
    limits.at_most(len(details), limits.EXPRESSION, "characters in a weapon's figures")
    details, specialty = split_specialty(details)
    numbers: dict[str, int] = {}
    words: dict[str, str] = {}
    for label, number, harm_letter, word in _DETAIL.findall(fold(details)):
        if number:
            figure = _which_figure(label, harm_letter, has_accuracy="accuracy" in numbers)
            first = numbers.setdefault(figure, int(number))
            if first != int(number):
                raise Refusal(f"{name} has more numbers than an accuracy and a damage.")
            if harm_letter:
                words["harm"] = harm_letter
        elif word in list(Harm):
            words["harm"] = word
        elif word in list(Range):
            words["range"] = word
        elif word in ("dex", "dexterity", "str", "strength"):
            words["attribute"] = word
        elif word != "range":
            skill = words.setdefault("skill", word)
            if skill != word:
                raise Refusal(f"I can't read {quote(word)} as part of a weapon.")
    return make_weapon(
        name,
        accuracy=numbers.get("accuracy", 0),
        damage=numbers.get("damage", 0),
        harm=words.get("harm"),
        reach=words.get("range"),
        skill=words.get("skill"),
        dexterity=words.get("attribute", "").startswith("dex"),
        specialty=specialty,
    )


def split_specialty(details: str) -> tuple[str, str]:
    """A weapon's figures, and the specialty that may end them."""
    found = _SPECIALTY.search(details)
    if found is None:
        return details, ""
    return details[: found.start()], details[found.end() :]


def _which_figure(label: str, harm_letter: str, has_accuracy: bool) -> str:
    """Whether a number is the accuracy or the damage. With nothing to tell by, the accuracy comes first."""
    if label == "acc":
        return "accuracy"
    if label or harm_letter or has_accuracy:
        return "damage"
    return "accuracy"
