"""What a sheet holds besides its traits: Aspects, weapons and macros."""

import re
from typing import TypeVar

from rules import limits
from rules.another.gear import UNARMED, Aspect, Range, Weapon
from rules.another.health import Harm
from rules.dice.notation import read_macro
from rules.errors import Refusal
from rules.sheets.character import Character, Macro
from rules.sheets.lookup import is_name
from rules.sheets.ratings import known_name
from rules.sheets.traits import ABILITIES, trait_key
from rules.text import fold, quote, typed

T = TypeVar("T", Aspect, Weapon, Macro)

_WEAPON_WORD = re.compile(r"(?:(acc|dam|dmg)[a-z]*:? ?)?([+-]?\d{1,4}) ?([bla]\b)?|([^\W\d_]+(?: arts)?)")


def _with(kit: tuple[T, ...], new: T, limit: int, what: str) -> tuple[T, ...]:
    """One of the same name is replaced where it stands."""
    kit = tuple(({fold(each.name): each for each in kit} | {fold(new.name): new}).values())
    limits.at_most(len(kit), limit, f"{what} on a sheet")
    return kit


def with_aspect(character: Character, text: str, exalted: bool) -> Character:
    aspect = Aspect(typed(text, limits.ASPECT, "an Aspect"), exalted)
    return character.but(aspects=_with(character.aspects, aspect, limits.ASPECTS, "Aspects"))


def with_weapon(character: Character, weapon: Weapon) -> Character:
    return character.but(weapons=_with(character.weapons, weapon, limits.WEAPONS, "weapons"))


def with_macro(character: Character, name: str, pool: str) -> Character:
    name = typed(name, limits.NAME, "a macro's name")
    if not re.fullmatch(r"[^\W\d_]+(?:[ '_][^\W\d_]+)*", name) or trait_key(name) in ("df", "ex"):
        raise Refusal(
            f"A macro's name must be words with no digits or signs, so {quote(name)} would read as dice."
        )
    if is_name(name, character.but(macros=tuple(m for m in character.macros if fold(m.name) != fold(name)))):
        raise Refusal(f"{quote(name)} is already a trait's name. Choose another.")
    macro = Macro(name, read_macro(pool, character))
    read_macro(describe_macro(macro), character)  # written out in full, as in an export, it must still read
    return character.but(macros=_with(character.macros, macro, limits.MACROS, "macros"))


def make_weapon(
    name: str,
    accuracy: int,
    damage: int,
    harm: str | None,
    reach: str | None,
    skill: str | None,
    dexterity: bool,
) -> Weapon:
    name = typed(name, limits.NAME, "a weapon's name")
    if fold(name) == fold(UNARMED.name):
        raise Refusal("Everyone can already fight unarmed. Give this weapon another name.")
    distance = Range.read({"melee": "close"}.get(fold(reach), reach)) if reach else Range.CLOSE
    ranged = distance is not Range.CLOSE
    ability = known_name(skill) if skill else "Missile" if ranged else "Melee"
    if ability not in ABILITIES:
        raise Refusal(f"{quote(skill or '')} isn't a Skill. A weapon uses Brawl, Melee, Missile or the like.")
    return Weapon(
        name,
        limits.within(accuracy, -limits.RATING, limits.RATING, "Accuracy"),
        limits.within(damage, -limits.RATING, limits.RATING, "A weapon's damage"),
        Harm.read(harm) if harm else Harm.LETHAL,
        distance,
        "Dexterity" if ranged or dexterity else "Strength",
        ability,
    )


def read_weapon(name: str, details: str) -> Weapon:
    """From `accuracy +2, damage 4 lethal, short range`, or just `+2, 4L`."""
    numbers: dict[str, int] = {}
    words: dict[str, str] = {}
    for label, number, letter, word in _WEAPON_WORD.findall(fold(details)):
        if number:
            unlabelled = "d" if letter or "a" in numbers else "a"
            if numbers.setdefault(label[:1] or unlabelled, int(number)) != int(number):
                raise Refusal(f"{name} has more numbers than an accuracy and a damage.")
            words |= {"harm": letter} if letter else {}
        elif word in list(Harm):
            words["harm"] = word
        elif word in list(Range):
            words["range"] = word
        elif word in ("dex", "dexterity", "str", "strength"):
            words["attribute"] = word
        elif word != "range" and words.setdefault("skill", word) != word:
            raise Refusal(f"I can't read {quote(word)} as part of a weapon.")
    dexterity = words.get("attribute", "").startswith("dex")
    accuracy, damage = numbers.get("a", 0), numbers.get("d", 0)
    return make_weapon(
        name, accuracy, damage, words.get("harm"), words.get("range"), words.get("skill"), dexterity
    )


def describe_weapon(weapon: Weapon) -> str:
    """As `read_weapon` reads it."""
    return (
        f"accuracy {weapon.accuracy:+}, damage {weapon.damage} {weapon.harm}, {weapon.range} range,"
        f" {weapon.attribute} + {weapon.skill}"
    )


def describe_macro(macro: Macro) -> str:
    parts = (f"{'-' if part.value < 0 else '+'} {part.name or abs(part.value)}" for part in macro.parts)
    return " ".join(parts).removeprefix("+ ")
