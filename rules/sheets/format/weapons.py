"""Writes and reads a weapon's figures."""

import re

from rules.characters.equipment import Range, Weapon
from rules.characters.health import Harm
from rules.core import limits
from rules.core.errors import Refusal
from rules.core.text import fold, quote
from rules.sheets.additions import make_weapon
from rules.sheets.reading import Misshapen

_SPECIALTY = re.compile(r"\bspeciali?ty\b:? ?", re.IGNORECASE)
_DETAIL = re.compile(r"(?:(acc|dam|dmg)[a-z]*:? ?)?([+-]?\d{1,4}) ?([bla]\b)?|([^\W\d_]+(?: arts)?)")


def describe_weapon(weapon: Weapon) -> str:
    figures = (
        f"accuracy {weapon.accuracy:+}, damage {weapon.damage} {weapon.harm}, {weapon.range} range,"
        f" {weapon.attribute} + {weapon.skill}"
    )
    if weapon.specialty:
        return f"{figures}, specialty {weapon.specialty}"
    return figures


def read_weapon(name: str, details: str) -> Weapon:
    """Reads a weapon from `accuracy +2, damage 4 lethal, short range`, or just `+2, 4L`."""
    limits.at_most(len(details), limits.EXPRESSION, "characters in a weapon's figures")
    details, *specialty = _SPECIALTY.split(details, maxsplit=1)
    if re.search("speed|rate|defen[cs]e", details, re.IGNORECASE):
        raise Misshapen("Those are another edition's figures. Write a weapon like Spear (+1, 4L).")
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
        specialty="".join(specialty),
    )


def _which_figure(label: str, harm_letter: str, has_accuracy: bool) -> str:
    """Tells whether a number is the accuracy or the damage. With nothing to tell by, the accuracy comes first."""
    if label == "acc":
        return "accuracy"
    if label or harm_letter or has_accuracy:
        return "damage"
    return "accuracy"
