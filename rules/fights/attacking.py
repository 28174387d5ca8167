"""What declaring an attack takes in any kind of fight: who, on whom, and with what."""

from collections.abc import Callable
from itertools import cycle
from typing import NamedTuple

from rules.characters.character import Character
from rules.characters.equipment import Weapon
from rules.characters.wielding import skills_that_count, weapons_of
from rules.checks.modifiers import Declared
from rules.core.errors import Refusal
from rules.core.records import GM
from rules.core.text import pick
from rules.dice.notation import read_terms
from rules.dice.terms import Role, Term
from rules.fights import order
from rules.fights.fight import Combatant, Fight
from rules.table.game import Game
from rules.table.pool_words import charms_of, names_on


class How(NamedTuple):
    weapon: str | None = None  # with none, each attacker's usual one
    declared: Declared = Declared()
    specialty: str | None = None
    near: bool = False  # they are close already, so nobody's Mobility counts
    coordinated: bool = False
    difficulty: int = 0
    actions: int | None = None  # at once; with none, as many as the targets and `keep` need
    keep: int = 0  # of those, for anything but attacks


USUALLY = How()
Target = str | list[Character]  # as typed, or as a card has them


def find_targets(
    game: Game,
    fight: Fight,
    attackers: list[Character],
    target: Target,
    defences: Callable[[Character], object],
) -> list[Character]:
    """Returns the targets who are still standing. `defences` refuses a sheet that lacks the traits for them."""
    named = order.find_combatants(game, fight, target) if isinstance(target, str) else target
    if any(each in attackers for each in named):
        raise Refusal("Name somebody else to attack.")
    if not named:
        raise Refusal("Name somebody who is still standing to attack.")
    standing = [each for each in named if not each.taken_out]
    if not standing:
        raise Refusal(f"{named[0].name} is already {fight.kind.fallen}.")
    for defender in standing:
        try:
            defences(defender)
        except Refusal:
            if defender.npc and not game.is_gm:  # a player isn't told which trait an NPC lacks
                raise Refusal(
                    f"The GM must give {defender.name} Dexterity and Stamina before any attack."
                ) from None
            raise
    return standing


def shared_out(
    attackers: list[Character], targets: list[Character]
) -> list[tuple[Character, list[Character]]]:
    """Returns each attacker, with their targets. One has them all, and several take them in turn."""
    if len(attackers) == 1:
        return [(attackers[0], targets)]
    if len(targets) > len(attackers):
        raise Refusal(
            f"That is {len(targets)} targets for {len(attackers)} attackers. Each can attack only one."
        )
    return [(attacker, [target]) for attacker, target in zip(attackers, cycle(targets))]


def find_weapon(fight: Fight, attacker: Character, name: str | None = None) -> Weapon:
    """Returns the weapon of that name or, with none, the one in hand, or else the first on the sheet."""
    weapons = weapons_of(attacker)
    if name:
        return pick(name, {each.name: each for each in weapons}, "weapon")
    in_hand = fight.get(attacker.id).in_hand
    return weapons[in_hand if in_hand < len(weapons) else 0]


def with_specialties(
    attacker: Character, weapon: Weapon, terms: tuple[Term, ...], text: str | None
) -> tuple[Term, ...]:
    if not text:
        return terms
    in_the_roll = [weapon.attribute, *skills_that_count(attacker, weapon)]
    named = read_terms(text.replace(",", "+"), names_on(attacker), in_the_roll)
    only_specialties = all(term.role is Role.SPECIALTY for term in named)
    repeated = len(set(named)) < len(named)
    if repeated or not only_specialties:
        raise Refusal("That box takes only your specialties, each once. Put other extra dice under bonus.")
    return terms + tuple(each for each in named if each not in terms)


def is_waited_for(game: Game, sheet: Character, combatant: Combatant) -> bool:
    """Returns whether an attack may wait for somebody's answer. It doesn't for an extra, or an absent player."""
    if sheet.is_extra:
        return False
    if sheet.npc:
        return bool(sheet.motes.size or charms_of(game, sheet))
    return combatant.decider != GM


def allow_a_counterattack(game: Game, fight: Fight, defender: Character) -> Fight:
    """Gives a defender who is still standing an action to take at any time."""
    combatant = fight.find(defender.id)
    if combatant is None or defender.taken_out:
        return fight
    game.tell(defender, "may counterattack.", announced=True)
    return fight.update(combatant.but(extra_actions=combatant.extra_actions + 1))
