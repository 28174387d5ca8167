"""The mental DVs, with which an opposed roll may be answered at a 2e table."""

from rules.characters.character import Character
from rules.characters.effects import WOUNDS
from rules.characters.fight_kind import FightKind
from rules.dice.terms import Role, Term
from rules.fights.d10.figures import DefenceValue

SOCIAL_ATTRIBUTES = ("Charisma", "Manipulation")
SOCIAL_ABILITIES = ("Performance", "Presence", "Investigation", "Socialize")


def mental_dvs(character: Character) -> dict[str, DefenceValue]:
    """Returns a character's mental DVs by name. The parry uses their best pair, and needs its Attribute."""
    if character.fights is not FightKind.SECOND:
        return {}
    resolve = character.term("Willpower"), character.term("Integrity"), character.term("Essence")
    found = {"Dodge MDV": DefenceValue(resolve)}
    attributes = [character.term(name) for name in SOCIAL_ATTRIBUTES if name in character.traits]
    if attributes:
        abilities = [character.term(name, Role.ABILITY) for name in SOCIAL_ABILITIES]
        found["Parry MDV"] = DefenceValue((_highest(attributes), _highest(abilities)), rounds_up=True)
    return {name: dv.plus(Term(WOUNDS, -character.wound_penalty)) for name, dv in found.items()}


def _highest(terms: list[Term]) -> Term:
    return max(terms, key=lambda term: term.value)
