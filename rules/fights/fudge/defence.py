"""Mobility, avoidance, and the defences that a character has."""

from rules.characters import effects
from rules.characters.character import Character
from rules.characters.effects import Effect, Figure
from rules.characters.equipment import Range
from rules.characters.traits import DEFENCE
from rules.characters.wielding import accuracy_terms, or_its_stand_in, skill_terms, weapons_of
from rules.dice.terms import Role, Term, add_up
from rules.fights.defences import DODGE, NO_DEFENCE, TYPED, Defence, Threat, why_not
from rules.fights.fight import Combatant, Condition, Phase

# How much of a difference in Mobility a weapon's range makes up for. Long range makes up for all of it.
REACH = {Range.CLOSE: 0, Range.SHORT: 3, Range.MEDIUM: 6}
FLIGHT_MULTIPLIER = 2
GUARD_BONUS = 3
OFF_BALANCE_PENALTY = 2
KNOCKED_DOWN_PENALTY = 3
ONSLAUGHT_PENALTY = 1  # for each earlier attack
MOBILITY_KNOCKED_DOWN = 1


def dodge_terms(character: Character) -> tuple[Term, ...]:
    return character.term("Dexterity"), character.term(or_its_stand_in(character, "Athletics"))


def defences(character: Character) -> dict[Defence, tuple[Term, ...]]:
    """Returns every defence that they know, whether or not it is legal just now."""
    if DEFENCE in character.traits:
        return {TYPED: (character.term(DEFENCE, Role.ATTRIBUTE),), NO_DEFENCE: ()}
    parries = {
        Defence.parry_with(weapon): skill_terms(character, weapon, "Dexterity") + accuracy_terms(weapon)
        for weapon in weapons_of(character)
        if weapon.range is Range.CLOSE
    }
    return {DODGE: dodge_terms(character), **parries, NO_DEFENCE: ()}


def legal_defences(
    character: Character, defender: Combatant, threat: Threat
) -> dict[Defence, tuple[Term, ...]]:
    """Returns the defences that they may use against this threat: the best first, and no defence last."""
    known = defences(character)
    legal = [defence for defence in known if not why_not(defence, defender, threat)]
    legal.sort(key=lambda defence: (defence == NO_DEFENCE, -add_up(known[defence])))
    return {defence: known[defence] for defence in legal}


def best_defence(
    character: Character, defender: Combatant, threat: Threat
) -> tuple[Defence, tuple[Term, ...]]:
    return next(iter(legal_defences(character, defender, threat).items()))


def floor(character: Character, defender: Combatant) -> int:
    """Returns the least that a defence can total: an Essence-user's Essence, while conscious and able to move."""
    if character.essence_user and Condition.HELPLESS not in defender.conditions:
        return character.essence
    return 0


def mobility(character: Character, conditions: tuple[Condition, ...] = (), bonus: int = 0) -> int:
    if {Condition.STAYING_PUT, Condition.PINNED, Condition.HELPLESS}.intersection(conditions):
        return 0
    yards = character.traits.get("Mobility")
    if yards is None:
        yards = add_up(dodge_terms(character))
    yards = max(0, yards + bonus + add_up(character.boosts(effects.MOBILITY)))
    if Condition.FLYING in conditions:
        yards *= FLIGHT_MULTIPLIER
    if Condition.KNOCKED_DOWN in conditions:
        yards = min(yards, MOBILITY_KNOCKED_DOWN)
    return yards


def avoidance(attacker_mobility: int, target_mobility: int, reach: Range, terrain: int | None = None) -> int:
    """Returns what a slower attacker loses."""
    if reach is Range.LONG:
        return 0
    penalty = max(0, target_mobility - attacker_mobility - REACH[reach])
    if terrain is not None:
        penalty = min(penalty, terrain)
    return penalty


def stance_effects(stance: Combatant, least_onslaught: int = 0) -> list[Effect]:
    """Returns what a combatant's place in the fight does to their defence."""
    earlier_attacks = max(stance.onslaught, least_onslaught)
    found = [Effect("onslaught", Figure.DEFENCE, -earlier_attacks * ONSLAUGHT_PENALTY)]
    if stance.phase is not Phase.ACTED:
        found.append(Effect("off balance", Figure.DEFENCE, -OFF_BALANCE_PENALTY))
    if Condition.KNOCKED_DOWN in stance.conditions:
        found.append(Effect("knocked down", Figure.DEFENCE, -KNOCKED_DOWN_PENALTY))
    if stance.guarding:
        found.append(Effect("Guard", Figure.DEFENCE, GUARD_BONUS))
    found.append(Effect("cover", Figure.DEFENCE, stance.cover))
    return found
