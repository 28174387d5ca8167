"""Writes and reads a weapon's figures."""

import re

from rules.characters.character import Character
from rules.characters.equipment import Range, Weapon
from rules.characters.levels import Harm
from rules.characters.wielding import skill_for
from rules.core import limits
from rules.core.errors import Refusal
from rules.core.text import fold, quote, straighten
from rules.sheets.additions import make_weapon

_SPECIALTY = re.compile(r"\bspeciali?ty\b:? ?", re.IGNORECASE)
_FIGURES = {
    "acc": "accuracy",
    **dict.fromkeys(["dam", "dmg"], "damage"),
    **dict.fromkeys(["def", "parry dv", "pdv"], "defence"),
    **dict.fromkeys(["speed", "spd"], "speed"),
    "rate": "rate",
    **dict.fromkeys(["over", "ovw"], "overwhelming"),
}
_DETAIL = re.compile(
    rf"(?:({'|'.join(_FIGURES)})[a-z]*:? ?)?([+-]?\d{{1,4}}) ?([bla]\b)?|([^\W\d_]+(?: arts)?)"
)
_NAMES_ITS_ATTRIBUTE = re.compile(r"\b(?:strength|dexterity) \+ [^\W\d]")  # as only a 5dF weapon is written
FOR_D10S = "for d10s"
_HALVED = ("parry dv", "pdv")


def describe_as_wielded(character: Character, weapon: Weapon) -> str:
    """Describes a weapon to its owner: with the Ability they use, and no mark that it suits their own table."""
    text = describe_weapon(weapon.but(skill=skill_for(character, weapon)))
    if character.fights.uses_d10s:
        return text.replace(f", {FOR_D10S}", "", 1)
    return text


def describe_weapon(weapon: Weapon) -> str:
    if weapon.for_d10s:
        figures = _figures_for_d10s(weapon)
    else:
        figures = [f"accuracy {weapon.accuracy:+}", f"damage {weapon.damage} {weapon.harm}"]
        figures += [f"{weapon.range} range", f"{weapon.attribute} + {weapon.skill}"]
    if weapon.specialty:
        figures.append(f"specialty {weapon.specialty}")
    return ", ".join(figures)


def _figures_for_d10s(weapon: Weapon) -> list[str]:
    sign = "" if weapon.totals else "+"
    figures = [f"accuracy {weapon.accuracy:{sign}}", f"damage {weapon.damage:{sign}} {weapon.harm}"]
    if weapon.defence:
        figures.append(f"defence {weapon.defence:{sign}}")
    if weapon.speed is not None:
        figures.append(f"speed {weapon.speed}")
    if weapon.rate is not None:
        figures.append(f"rate {weapon.rate}")
    if weapon.overwhelming:
        figures.append(f"overwhelming {weapon.overwhelming}")
    if weapon.piercing:
        figures.append("piercing")
    figures += [f"{weapon.range} range", weapon.skill]
    if weapon.range is Range.CLOSE and weapon.attribute == "Dexterity":
        figures.append(weapon.attribute)
    return [*figures, FOR_D10S]


def read_weapon(name: str, details: str) -> Weapon:
    """Reads a weapon from `accuracy +2, damage 4 lethal, speed 5, short range`, or just `+2, 4L`."""
    limits.at_most(len(details), limits.EXPRESSION * 2, "characters in a weapon's figures")
    details, *specialty = _SPECIALTY.split(details, maxsplit=1)
    details = fold(straighten(details))
    numbers: dict[str, int] = {}
    words: dict[str, str] = {}
    unsigned_accuracy = False
    for label, number, harm_letter, word in _DETAIL.findall(details.replace(FOR_D10S, "")):
        if word:
            _note_word(word, words)
            continue
        figure = _which_figure(label, harm_letter, has_accuracy="accuracy" in numbers)
        value = int(number) * 2 if label in _HALVED else int(number)
        if numbers.setdefault(figure, value) != value:
            raise Refusal(f"{name} has more numbers than an accuracy and a damage. Label the others.")
        if harm_letter:
            words["harm"] = harm_letter
        if label == "acc" and number.isdecimal() and int(number):
            unsigned_accuracy = True
    weapon = make_weapon(
        name,
        accuracy=numbers.pop("accuracy", 0),
        damage=numbers.pop("damage", 0),
        harm=words.get("harm"),
        reach=words.get("range"),
        skill=words.get("skill"),
        dexterity=words.get("attribute", "").startswith("dex"),
        specialty="".join(specialty),
    )
    if numbers or "piercing" in words or FOR_D10S in details:
        for figure, number in numbers.items():
            least = 1 if figure == "rate" else -limits.FIGURE
            limits.within(number, least, limits.FIGURE, f"A weapon's {figure}")
        return weapon.but(for_d10s=True, piercing="piercing" in words, totals=unsigned_accuracy, **numbers)
    if _NAMES_ITS_ATTRIBUTE.search(details):
        return weapon.but(for_d10s=False)
    return weapon


def _note_word(word: str, words: dict[str, str]) -> None:
    if word in list(Harm):
        words["harm"] = word
    elif word in list(Range):
        words["range"] = word
    elif word in ("dex", "dexterity", "str", "strength"):
        words["attribute"] = word
    elif word == "piercing":
        words[word] = word
    elif word != "range" and words.setdefault("skill", word) != word:
        raise Refusal(f"I can't read {quote(word)} as part of a weapon.")


def _which_figure(label: str, harm_letter: str, has_accuracy: bool) -> str:
    """Tells which figure a number is. With nothing to tell by, the accuracy comes first, and then the damage."""
    if label:
        return _FIGURES[label]
    if harm_letter or has_accuracy:
        return "damage"
    return "accuracy"
