"""Making an attack: by one or by a group, on one target or on several."""

from rules.characters.character import Character
from rules.characters.effects import ATTACKS, MOBILITY, Figure, terms_for
from rules.characters.equipment import Range, Weapon
from rules.characters.wielding import accuracy_terms, skill_terms, typed_attack
from rules.checks import modifiers
from rules.checks.check import Check
from rules.core.errors import Refusal
from rules.dice.terms import add_up
from rules.fights import coordination, order
from rules.fights.attacking import How, Target, find_targets, find_weapon, shared_out, with_specialties
from rules.fights.defences import Threat
from rules.fights.fight import Fight
from rules.fights.fudge import settling
from rules.fights.fudge.attack import Attack, Blow
from rules.fights.fudge.defence import avoidance, best_defence, defences, mobility
from rules.fights.order import Who
from rules.table.finding import called, doing, say_names
from rules.table.game import Game


def attack(game: Game, fight: Fight, target: Target, how: How, who: Who) -> Attack:
    """Uses an action to roll an attack, which each target meets with their best legal defence.

    One attacker makes one roll against all the targets. Several attackers take the targets in turn.
    """
    fight = order.ready_for_action(game, fight)
    attackers = order.able(game, fight, who)
    _require_5df(fight, attackers, how)
    targets = find_targets(game, fight, attackers, target, _figures_to_defend)
    plan = shared_out(attackers, targets)
    _announce(game, attackers, targets, how)
    before_it = fight
    blows = []
    for attacker, its_targets in plan:
        weapon = find_weapon(fight, attacker, how.weapon)
        offence = _roll(game, attacker, weapon, how)
        for defender in its_targets:
            fight, onslaught = coordination.strike(fight, attacker.id, defender.id)
            if how.coordinated:
                together = sum(defender in theirs for _, theirs in plan)
                onslaught = max(onslaught, coordination.onslaught_from(fight.get(defender.id), together))
            blow = _blow(game, before_it, offence, weapon, defender, how.near)
            blows.append(blow.but(coordinated_onslaught=onslaught, difficulty=how.difficulty))
        fight = order.use_action(fight, attacker)
        if weapon.range is Range.CLOSE:
            fight = fight.change(attacker.id, closed_with=its_targets[0].id)
    _tell_who_is_committed(game, before_it, fight)
    first = attackers[0]
    new = Attack(
        id=game.new_id(),
        place=fight.place,
        seat=first.owner,
        character=first.id,
        fight=fight.id,
        turn=fight.turn,
        lone=fight.lone,
        blows=tuple(blows),
        needs_its_stunt=len(blows) > len(attackers) and _needs_a_stunt(game, blows[0].offence, targets, how),
    )
    game.put(fight.but(attack=new.id))
    return settling.work_out(game, new)


def _require_5df(fight: Fight, attackers: list[Character], how: How) -> None:
    if how.actions is not None or how.keep:
        raise Refusal(
            f"This table's fights are {fight.kind}, which give one action a turn."
            " A Charm or a stunt allows several targets, and the GM can use /fight grant."
        )
    if len(attackers) == 1 and how.coordinated:
        raise Refusal(
            "One attacker has nobody to coordinate with. To team up with others, use /fight coordinate."
        )


def _figures_to_defend(defender: Character) -> object:
    return defences(defender), defender.frame()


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


def _roll(game: Game, attacker: Character, weapon: Weapon, how: How) -> Check:
    typed = typed_attack(attacker, weapon)
    terms = (typed,) if typed else skill_terms(attacker, weapon, weapon.attribute) + accuracy_terms(weapon)
    terms = with_specialties(attacker, weapon, terms, how.specialty)
    offence = modifiers.roll(game, attacker, terms, how.declared, ATTACKS)
    modifiers.tell_dice(game, offence)
    return offence


def _blow(game: Game, fight: Fight, offence: Check, weapon: Weapon, defender: Character, near: bool) -> Blow:
    defended_by, terms = best_defence(defender, fight.get(defender.id), Threat(weapon.harm))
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
