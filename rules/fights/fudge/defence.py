"""Mobility, avoidance, and the defences that a character has."""

from enum import StrEnum

from rules.characters import effects
from rules.characters.character import Character
from rules.characters.effects import Effect, Figure
from rules.characters.equipment import UNARMED, Range, Weapon
from rules.characters.health import Harm
from rules.characters.wielding import weapon_terms
from rules.core.errors import Refusal
from rules.core.records import Value
from rules.dice.terms import Term, add_up
from rules.fights.fight import Combatant, Condition, Phase

# How much of a difference in Mobility a weapon's range makes up for. Long range makes up for all of it.
REACH = {Range.CLOSE: 0, Range.SHORT: 3, Range.MEDIUM: 6}
FLIGHT_MULTIPLIER = 2
GUARD_BONUS = 3
OFF_BALANCE_PENALTY = 2
KNOCKED_DOWN_PENALTY = 3
ONSLAUGHT_PENALTY = 1  # for each earlier attack
MOBILITY_KNOCKED_DOWN = 1


class Way(StrEnum):
    DODGE = "dodge"
    PARRY = "parry"
    BARE_PARRY = "bare parry"
    NONE = "none"


class Defence(Value, frozen=True, tag="Defence"):
    way: Way
    weapon: str = ""  # of a parry

    @classmethod
    def parry_with(cls, weapon: Weapon) -> "Defence":
        if weapon == UNARMED:
            return cls(Way.BARE_PARRY)
        return cls(Way.PARRY, weapon.name)

    @property
    def is_parry(self) -> bool:
        return self.way in (Way.PARRY, Way.BARE_PARRY)

    @property
    def occasion(self) -> str:
        """The occasion that effects limited to dodges or parries go by."""
        if self.is_parry:
            return effects.PARRY
        if self.way is Way.DODGE:
            return effects.DODGE
        return ""

    def without_labels(self) -> "Defence":
        return self.but(weapon="")

    def __str__(self) -> str:
        if self.weapon:
            return f"Parry with {self.weapon}"
        return _NAMES[self.way]


_NAMES = {Way.DODGE: "Dodge", Way.PARRY: "Parry", Way.BARE_PARRY: "Parry bare-handed", Way.NONE: "No defence"}
DODGE = Defence(Way.DODGE)
NO_DEFENCE = Defence(Way.NONE)


def dodge_terms(character: Character) -> tuple[Term, ...]:
    return character.term("Dexterity"), character.term("Athletics")


def defences(character: Character) -> dict[Defence, tuple[Term, ...]]:
    """Returns every defence that they know, whether or not it is legal just now."""
    close = [weapon for weapon in (*character.weapons, UNARMED) if weapon.range is Range.CLOSE]
    parries = {Defence.parry_with(weapon): weapon_terms(character, weapon, "Dexterity") for weapon in close}
    return {DODGE: dodge_terms(character), **parries, NO_DEFENCE: ()}


def why_not(defence: Defence, defender: Combatant, harm: Harm) -> str | None:
    """Returns the rule that forbids this defence, if one does."""
    if defence != NO_DEFENCE and defender.defenceless:
        return "Somebody who is undefended or helpless has no defence. /fight condition changes that."
    if defence == DODGE and Condition.PINNED in defender.conditions:
        return "A dodge needs freedom to move, and they are pinned."
    if defence.way is Way.BARE_PARRY and harm is not Harm.BASHING:
        return f"A bare body can't parry {harm} damage. Dodge, or parry with a weapon."
    return None


def legal_defences(character: Character, defender: Combatant, harm: Harm) -> dict[Defence, tuple[Term, ...]]:
    """Returns the defences that they may use against this harm: the best first, and no defence last."""
    known = defences(character)
    legal = [defence for defence in known if not why_not(defence, defender, harm)]
    legal.sort(key=lambda defence: (defence == NO_DEFENCE, -add_up(known[defence])))
    return {defence: known[defence] for defence in legal}


def best_defence(character: Character, defender: Combatant, harm: Harm) -> tuple[Defence, tuple[Term, ...]]:
    legal = legal_defences(character, defender, harm)
    return next(iter(legal.items()))


def require_legal(defence: Defence, defender: Combatant, harm: Harm) -> None:
    rule = why_not(defence, defender, harm)
    if rule:
        raise Refusal(rule)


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
