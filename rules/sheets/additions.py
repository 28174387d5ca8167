"""Adds an Aspect, a weapon or a macro to a sheet."""

import re
from typing import TypeVar

from rules.characters.character import Character, Macro
from rules.characters.equipment import UNARMED, Aspect, Range, Weapon
from rules.characters.levels import Harm
from rules.characters.ranks import Ranked
from rules.characters.sheet import Charm
from rules.characters.traits import ABILITIES, trait_key
from rules.characters.wielding import skill_for, specialty_for
from rules.core import limits
from rules.core.errors import Refusal
from rules.core.text import fold, quote, typed
from rules.dice.notation import read_macro
from rules.sheets.trait_names import known_name
from rules.table.pool_words import is_name, names_on

T = TypeVar("T", Aspect, Weapon, Macro, Ranked)
_A_BOW = re.compile(r"(?:\b|long|short|cross|power)bow$", re.IGNORECASE)


def _add_or_replace(kit: tuple[T, ...], new: T, limit: int, what: str) -> tuple[T, ...]:
    """Returns the kit with one thing added. One of the same name is replaced where it stands."""
    by_name = {fold(each.name): each for each in kit}
    by_name[fold(new.name)] = new
    limits.at_most(len(by_name), limit, f"{what} on a sheet")
    return tuple(by_name.values())


def with_aspect(character: Character, text: str, exalted: bool) -> Character:
    aspect = Aspect(typed(text, limits.ASPECT, "an Aspect"), exalted)
    return character.but(aspects=_add_or_replace(character.aspects, aspect, limits.ASPECTS, "Aspects"))


def with_weapon(character: Character, weapon: Weapon) -> Character:
    """Adds a weapon. Unless its text said otherwise, it is written for the fights of its wielder's table."""
    if weapon.for_d10s is None:
        weapon = weapon.but(for_d10s=character.fights.uses_d10s)
    if weapon.for_d10s and weapon.skill == "Melee" and _A_BOW.search(weapon.name):
        weapon = weapon.but(range=Range.LONG, skill="Missile", attribute="Dexterity")
    return character.but(weapons=_add_or_replace(character.weapons, weapon, limits.WEAPONS, "weapons"))


def with_figures_kept(character: Character, weapon: Weapon) -> Weapon:
    """Returns a changed weapon with the old one's figures that only sheet text can give."""
    old = next((each for each in character.weapons if fold(each.name) == fold(weapon.name)), None)
    if old is None or old.totals or not (old.for_d10s and character.fights.uses_d10s):
        return weapon
    return weapon.but(
        defence=old.defence,
        speed=old.speed,
        rate=old.rate,
        overwhelming=old.overwhelming,
        piercing=old.piercing,
    )


def with_ranked(character: Character, ranked: Ranked) -> Character:
    ranked = ranked.but(name=typed(ranked.name, limits.NAME, "a characteristic's name"))
    ranks = _add_or_replace(character.ranks, ranked, limits.RANKED, "ranked characteristics")
    return character.but(ranks=ranks)


def with_macro(character: Character, name: str, pool: str, charms: tuple[Charm, ...] = ()) -> Character:
    name = typed(name, limits.NAME, "a macro's name")
    others = tuple(each for each in character.macros if fold(each.name) != fold(name))
    limits.at_most(len(others) + 1, limits.MACROS, "macros on a sheet")
    if not re.fullmatch(r"[^\W\d_]+(?:[ '_][^\W\d_]+)*", name) or trait_key(name) in ("df", "ex"):
        raise Refusal(
            f"A macro's name must be words with no digits or signs, so {quote(name)} would read as dice."
        )
    if is_name(name, character.but(macros=others)):
        raise Refusal(f"{quote(name)} is already a trait's name. Choose another.")
    names = names_on(character, lambda: charms)
    macro = Macro(name, *read_macro(pool, names))
    # Written out in full, as in an export, it must still be readable.
    read_macro(describe_macro(macro), names)
    return character.but(macros=_add_or_replace(character.macros, macro, limits.MACROS, "macros"))


def make_weapon(
    name: str,
    accuracy: int,
    damage: int,
    harm: str | None,
    reach: str | None,
    skill: str | None,
    dexterity: bool,
    specialty: str | None = None,
) -> Weapon:
    name = typed(name, limits.NAME, "a weapon's name")
    if fold(name) == fold(UNARMED.name):
        raise Refusal("Everyone can already fight unarmed. Give this weapon another name.")
    distance = Range.CLOSE
    if reach and fold(reach) != "melee":
        distance = Range.read(reach)
    ranged = distance is not Range.CLOSE
    ability = _weapon_skill(skill, ranged)
    attribute = "Dexterity" if ranged or dexterity else "Strength"
    return Weapon(
        name,
        limits.within(accuracy, -limits.FIGURE, limits.FIGURE, "Accuracy"),
        limits.within(damage, -limits.FIGURE, limits.FIGURE, "A weapon's damage"),
        Harm.read(harm or Harm.LETHAL),
        distance,
        attribute,
        ability,
        _weapon_specialty(specialty),
        for_d10s=None,
    )


def _weapon_specialty(text: str | None) -> str:
    if not text:
        return ""
    if "(" in text or ")" in text:
        raise Refusal("Give only the name of a weapon's specialty, with no brackets.")
    return typed(text, limits.NAME, "a specialty")


def require_its_specialty(character: Character, weapon: Weapon) -> None:
    if weapon.specialty and not specialty_for(character, weapon):
        skill = skill_for(character, weapon)
        raise Refusal(
            f"{character.name} has no specialty of {skill} called {quote(weapon.specialty)}."
            f" Add it first with /sheet set, as in {skill} 3 ({weapon.specialty})."
        )


def _weapon_skill(skill: str | None, ranged: bool) -> str:
    if not skill:
        return "Missile" if ranged else "Melee"
    ability = known_name(skill)
    if ability not in ABILITIES:
        raise Refusal(f"{quote(skill)} isn't a Skill. A weapon uses Brawl, Melee, Missile or the like.")
    return ability


def describe_macro(macro: Macro) -> str:
    terms = []
    for part in macro.parts:
        sign = "-" if part.value < 0 else "+"
        terms.append(f"{sign} {part.name or abs(part.value)}")
    terms += [f"+ {spend}" for spend in macro.spends]
    return " ".join(terms).removeprefix("+ ")
