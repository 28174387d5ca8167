"""What a character brings to a weapon: a Skill, perhaps a specialty, and its figures at this table."""

import re

from rules.characters.character import Character, Specialty
from rules.characters.equipment import BARE_HANDS, D10S_TO_ONE, Range, Weapon, on_the_5df_scale
from rules.characters.traits import ATTACK, DAMAGES, FIGHTING_SKILL, family, trait_key
from rules.dice.terms import Role, Term, add_up

CLASSIC_RANGED = ("Archery", "Thrown")
_SHOOTS = re.compile("bow|wand|arbalest", re.IGNORECASE)


def or_its_stand_in(character: Character, skill: str) -> str:
    """Returns a fighting Skill, or the classic Ability that stands in for it if that is higher."""
    candidates = [skill, *(classic for classic, used in FIGHTING_SKILL.items() if used == skill)]
    return max(candidates, key=lambda name: character.term(name, Role.ABILITY).value)


def skill_for(character: Character, weapon: Weapon) -> str:
    """Returns the weapon's own Skill, or else what a classic sheet has in its place."""
    if weapon.skill == "Brawl":
        return or_its_stand_in(character, weapon.skill)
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


def skill_terms(character: Character, weapon: Weapon, attribute: str) -> tuple[Term, ...]:
    terms = [
        character.term(attribute, Role.ATTRIBUTE),
        character.term(skill_for(character, weapon), Role.ABILITY),
    ]
    specialty = specialty_for(character, weapon)
    if specialty:
        terms.append(Term(specialty.name, specialty.rating, Role.SPECIALTY))
    return tuple(terms)


def accuracy_terms(weapon: Weapon) -> tuple[Term, ...]:
    if not weapon.accuracy:
        return ()
    return (Term("accuracy", weapon.accuracy),)


def typed_attack(character: Character, weapon: Weapon) -> Term | None:
    """Returns the sheet's Attack, if it has one that stands for its traits and this weapon's accuracy."""
    if ATTACK in character.traits and not weapon.totals:
        return character.term(ATTACK, Role.ATTRIBUTE)
    return None


def weapons_of(character: Character) -> tuple[Weapon, ...]:
    """Returns a character's weapons as their table's fights use them, the usual one first."""
    return tuple(as_used(character, each) for each in (*character.weapons, BARE_HANDS[character.fights]))


def as_used(character: Character, weapon: Weapon) -> Weapon:
    """Returns a weapon with plain bonuses, on the scale of its wielder's table."""
    if weapon.totals:
        weapon = _as_bonuses(character, weapon)
    if weapon.for_d10s and not character.fights.uses_d10s:
        weapon = weapon.but(
            accuracy=on_the_5df_scale(weapon.accuracy), damage=on_the_5df_scale(weapon.damage)
        )
    if character.fights.uses_d10s and not weapon.for_d10s:
        accuracy = weapon.accuracy * D10S_TO_ONE
        weapon = weapon.but(accuracy=accuracy, defence=accuracy, damage=weapon.damage * D10S_TO_ONE)
    for harm, trait in DAMAGES.items():
        if trait in character.traits and not weapon.totals:
            weapon = weapon.but(damage=character.term(trait).value, harm=harm)
    return weapon


def adds_strength(character: Character, weapon: Weapon) -> bool:
    """Returns whether Strength adds to a weapon's damage in d10s. A sheet's typed Damage has it in already."""
    return weapon.totals or character.traits.keys().isdisjoint(DAMAGES.values())


def _as_bonuses(character: Character, weapon: Weapon) -> Weapon:
    """Takes the wielder's own ratings out of a weapon's totals, so that a Charm which raises them still counts."""
    plain = character.but(lasting=())
    skill = add_up(skill_terms(plain, weapon, "Dexterity"))
    return weapon.but(
        accuracy=weapon.accuracy - skill,
        damage=weapon.damage - plain.term("Strength").value,
        defence=weapon.defence - skill if weapon.defence else 0,
    )
