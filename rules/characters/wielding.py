"""What a character brings to a weapon: a Skill, and perhaps a specialty."""

import re

from rules.characters.character import Character, Specialty
from rules.characters.equipment import Range, Weapon
from rules.characters.traits import FIGHTING_SKILL, family, trait_key
from rules.dice.terms import Role, Term

CLASSIC_RANGED = ("Archery", "Thrown")
_SHOOTS = re.compile("bow|wand|arbalest", re.IGNORECASE)


def skill_for(character: Character, weapon: Weapon) -> str:
    """Returns the weapon's own Skill, except that a classic sheet has Archery or Thrown in place of Missile."""
    if weapon.skill != "Missile" or character.traits.get("Missile"):
        return weapon.skill
    rated = [skill for skill in CLASSIC_RANGED if character.traits.get(skill)]
    if not rated:
        return weapon.skill
    if len(rated) == 1:
        return rated[0]
    if weapon.range is Range.LONG or _SHOOTS.search(weapon.name):
        return "Archery"
    return "Thrown"


def skills_that_count(character: Character, weapon: Weapon) -> list[str]:
    """Returns the Skills whose specialties can go with the weapon."""
    classic = [name for name, used in FIGHTING_SKILL.items() if used == weapon.skill]
    if weapon.skill == "Missile":
        classic += CLASSIC_RANGED
    return [skill_for(character, weapon), weapon.skill, *classic]


def specialty_for(character: Character, weapon: Weapon) -> Specialty | None:
    if not weapon.specialty:
        return None
    skills = skills_that_count(character, weapon)
    for specialty in character.specialties:
        if family(specialty.ability) in skills and trait_key(specialty.name) == trait_key(weapon.specialty):
            return specialty
    return None


def weapon_terms(character: Character, weapon: Weapon, attribute: str) -> tuple[Term, ...]:
    terms = [
        character.term(attribute, Role.ATTRIBUTE),
        character.term(skill_for(character, weapon), Role.ABILITY),
    ]
    specialty = specialty_for(character, weapon)
    if specialty:
        terms.append(Term(specialty.name, specialty.rating, Role.SPECIALTY))
    if weapon.accuracy:
        terms.append(Term("accuracy", weapon.accuracy))
    return tuple(terms)
