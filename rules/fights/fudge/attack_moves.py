"""Making an attack: by one or by a group, on one target or on several."""

from itertools import cycle
from typing import NamedTuple

from rules.characters.character import Character
from rules.characters.effects import ATTACKS, MOBILITY, Figure, terms_for
from rules.characters.equipment import UNARMED, Range, Weapon
from rules.characters.wielding import skills_that_count, weapon_terms
from rules.checks import modifiers
from rules.checks.check import Check
from rules.checks.modifiers import Declared
from rules.core.errors import Refusal
from rules.core.text import pick
from rules.dice.notation import read_terms
from rules.dice.terms import Role, Term, add_up
from rules.fights import coordination, order
from rules.fights.fight import Fight
from rules.fights.fudge import settling
from rules.fights.fudge.attack import Attack, Blow
from rules.fights.fudge.defence import avoidance, best_defence, defences, mobility
from rules.fights.order import Who
from rules.table.finding import called, doing, say_names
from rules.table.game import Game
from rules.table.pool_words import names_on


class How(NamedTuple):
    weapon: str | None = None  # with none, the first on each attacker's sheet
    declared: Declared = Declared()
    specialty: str | None = None
    near: bool = False  # they are close already, so nobody's Mobility counts
    coordinated: bool = False


USUALLY = How()


def attack(
    game: Game, fight: Fight, target: str | list[Character], how: How = USUALLY, who: Who = None
) -> Attack:
    """Uses an action to roll an attack, which each target meets with their best legal defence.

    One attacker makes one roll against all the targets. Several attackers take the targets in turn.
    """
    fight = order.ready_for_action(game, fight)
    attackers = order.able(game, fight, who)
    targets = _find_targets(game, fight, attackers, target)
    plan = _plan(attackers, targets, how)
    _announce(game, attackers, targets, how)
    before_it = fight
    blows = []
    for attacker, its_targets in plan:
        weapon = _find_weapon(attacker, how.weapon)
        offence = _roll(game, attacker, weapon, how)
        for defender in its_targets:
            fight, onslaught = coordination.strike(fight, attacker.id, defender.id)
            if how.coordinated:
                together = sum(defender in theirs for _, theirs in plan)
                onslaught = max(onslaught, coordination.onslaught_from(fight.get(defender.id), together))
            blow = _blow(game, before_it, offence, weapon, defender, how.near)
            blows.append(blow.but(coordinated_onslaught=onslaught))
        fight = order.use_action(fight, attacker)
        if weapon.range is Range.CLOSE:
            fight = fight.update(fight.get(attacker.id).but(closed_with=its_targets[0].id))
    _tell_who_is_committed(game, before_it, fight)
    first = attackers[0]
    new = Attack(
        id=game.new_id(),
        place=fight.place,
        seat=first.owner,
        character=first.id,
        fight=fight.id,
        turn=fight.turn,
        blows=tuple(blows),
        needs_its_stunt=len(blows) > len(attackers) and _needs_a_stunt(game, blows[0].offence, targets, how),
    )
    game.put(fight.but(attack=new.id))
    return settling.work_out(game, new)


def _find_targets(
    game: Game, fight: Fight, attackers: list[Character], target: str | list[Character]
) -> list[Character]:
    named = order.find_combatants(game, fight, target) if isinstance(target, str) else target
    if any(each in attackers for each in named):
        raise Refusal("Name somebody else to attack.")
    if not named:
        raise Refusal("Name somebody who is still standing to attack.")
    standing = [each for each in named if not each.health.taken_out]
    if not standing:
        raise Refusal(f"{named[0].name} is already Taken Out.")
    for defender in standing:
        _require_traits_to_defend(game, defender)
    return standing


def _require_traits_to_defend(game: Game, defender: Character) -> None:
    """Refuses if the sheet lacks a trait, without telling a player which one an NPC lacks."""
    try:
        defences(defender)
        defender.frame()
    except Refusal:
        if defender.npc and not game.is_gm:
            raise Refusal(
                f"The GM must give {defender.name} Dexterity and Stamina before any attack."
            ) from None
        raise


def _plan(
    attackers: list[Character], targets: list[Character], how: How
) -> list[tuple[Character, list[Character]]]:
    """Returns each attacker, with their targets."""
    if len(attackers) == 1 and how.coordinated:
        raise Refusal("One alone has nobody to coordinate with. For separate goes, use /fight coordinate.")
    if len(attackers) == 1:
        return [(attackers[0], targets)]
    if len(targets) > len(attackers):
        raise Refusal(f"That is {len(targets)} targets for {len(attackers)} attackers. Each can take one.")
    return [(attacker, [target]) for attacker, target in zip(attackers, cycle(targets))]


def _announce(game: Game, attackers: list[Character], targets: list[Character], how: How) -> None:
    manner = ""
    if how.coordinated:
        manner += ", all together"
    if how.near:
        manner += ", from close by"
    game.tell(*doing(attackers, "attacks", "attack"), *called(targets), f"{manner}.")


def _tell_who_is_committed(game: Game, before: Fight, after: Fight) -> None:
    """Tells of the attackers whom the first blow of a coordinated attack has bound."""
    for target in after.combatants:
        had_begun = before.get(target.character).coordinated_onslaught
        if target.coordinated and target.coordinated_onslaught and not had_begun:
            rest = [game.get(Character, id) for id in target.coordinated]
            victim = game.get(Character, target.character)
            game.tell(*doing(rest, "is", "are"), "now committed to attacking", victim, ".", announced=True)


def _needs_a_stunt(game: Game, offence: Check, targets: list[Character], how: How) -> bool:
    """Returns whether one roll against several rests on an unrated stunt. The GM says what really allows it."""
    attacker = game.get(Character, offence.character)
    unwritten_charm = how.declared.label and how.declared.cost
    lasting_charm = any(each.user == attacker.id for each in attacker.lasting)
    has_a_charm = offence.receipt.charms or unwritten_charm or lasting_charm
    if game.is_gm or has_a_charm or offence.stunt.level:
        return False
    if offence.stunt.unrated:
        return True
    raise Refusal(
        f"Attacking {say_names(targets)} at once takes a Charm or a stunt. Add one, or name one target."
    )


def _find_weapon(attacker: Character, name: str | None) -> Weapon:
    weapons = {each.name: each for each in weapons_of(attacker)}
    if name:
        return pick(name, weapons, "weapon")
    return weapons_of(attacker)[0]


def weapons_of(character: Character) -> tuple[Weapon, ...]:
    """Returns a character's weapons, the usual one first."""
    return (*character.weapons, UNARMED)


def _roll(game: Game, attacker: Character, weapon: Weapon, how: How) -> Check:
    terms = weapon_terms(attacker, weapon, weapon.attribute)
    terms += tuple(each for each in _specialties(attacker, weapon, how.specialty) if each not in terms)
    offence = modifiers.roll(game, attacker, terms, how.declared, ATTACKS)
    modifiers.tell_dice(game, offence)
    return offence


def _specialties(attacker: Character, weapon: Weapon, text: str | None) -> tuple[Term, ...]:
    if not text:
        return ()
    in_the_roll = [weapon.attribute, *skills_that_count(attacker, weapon)]
    terms = read_terms(text.replace(",", "+"), names_on(attacker), in_the_roll)
    only_specialties = all(term.role is Role.SPECIALTY for term in terms)
    repeated = len(set(terms)) < len(terms)
    if repeated or not only_specialties:
        raise Refusal("Name only specialties there, each once. Anything else is a bonus.")
    return terms


def _blow(game: Game, fight: Fight, offence: Check, weapon: Weapon, defender: Character, near: bool) -> Blow:
    defended_by, terms = best_defence(defender, fight.get(defender.id), weapon.harm)
    blow = Blow(weapon, offence, Check(defender.id, terms), defended_by)
    if near:
        return blow.but(near=True)
    attacker = game.get(Character, offence.character)  # a Charm on this attack may have made them faster
    faster_by = add_up(terms_for(Figure.TRAIT, offence.instant, [MOBILITY]))
    return blow.but(avoidance=avoidance_between(fight, attacker, defender, weapon, faster_by))


def avoidance_between(
    fight: Fight, attacker: Character, defender: Character, weapon: Weapon, faster_by: int = 0
) -> int:
    """Returns the penalty for attacking somebody faster, unless one of the two has closed with the other."""
    attacking = fight.get(attacker.id)
    defending = fight.get(defender.id)
    if attacking.closed_with == defender.id or defending.closed_with == attacker.id:
        return 0
    attacker_mobility = mobility(attacker, attacking.conditions, faster_by)
    return avoidance(attacker_mobility, mobility(defender, defending.conditions), weapon.range, fight.terrain)
