"""Making an attack on d10s: declaring it, having its stunt rated, and taking or rolling that."""

from itertools import cycle

from rules.characters.character import Character
from rules.characters.effects import ATTACKS
from rules.characters.equipment import Weapon
from rules.characters.wielding import accuracy_terms, skill_for, skill_terms, typed_attack, weapons_of
from rules.core import limits
from rules.core.errors import Refusal
from rules.core.text import count
from rules.dice.pools import Pool
from rules.dice.terms import Term
from rules.fights import order
from rules.fights.attacking import How, Target, find_targets, find_weapon, shared_out, with_specialties
from rules.fights.d10 import figures, settling
from rules.fights.d10.attack import D10Attack, Strike
from rules.fights.d10.editions import EDITIONS
from rules.fights.d10.exchange import exchange_of
from rules.fights.d10.figures import unless_nothing
from rules.fights.declaring import with_declared
from rules.fights.fight import ANYTHING_ELSE, Action, Fight
from rules.fights.order import Who
from rules.rolls import attempts
from rules.rolls import stunt as claims
from rules.rolls.attempts import Attempt
from rules.table.finding import called, doing
from rules.table.game import Game

AIMING_DICE = 3


def attack(game: Game, fight: Fight, target: Target, how: How, who: Who) -> D10Attack:
    """Uses an action to attack. It is rolled at once, unless it has a stunt."""
    if how.near or how.coordinated:
        order.require_kind(fight, "Mobility or coordinated attacks. Give a difficulty or a bonus")
    fight = order.ready_for_action(game, fight)
    attackers = order.able(game, fight, who)
    targets = find_targets(game, fight, attackers, target, figures.require_defences)
    strikes: list[Strike] = []
    for attacker, its_targets in shared_out(attackers, targets):
        weapon = find_weapon(fight, attacker, how.weapon)
        penalties = _penalties(how, len(its_targets))
        attacks = len(penalties) - how.keep
        strikes += _strikes(game, fight, attacker, weapon, how, its_targets, penalties[:attacks])
        fight = _with_action_used(fight, attacker, weapon, attacks, kept=penalties[attacks:])
    limits.at_most(len(strikes), limits.COMBATANTS, "attacks at once")
    first = attackers[0]
    new = D10Attack(
        id=game.new_id(),
        place=fight.place,
        seat=first.owner,
        character=first.id,
        fight=fight.id,
        strikes=tuple(strikes),
        chooser=order.who_plays(game, first),
        moment="" if fight.lone else fight.moment,
    )
    game.put(fight.but(attack=new.id))
    stunt = strikes[0].offence.stunt
    game.tell(*doing(attackers, "attacks", "attack"), *called(targets), ".", *stunt.quoted)
    if not stunt:
        return settling.throw(game, new)
    for number in range(len(strikes)):
        exchange_of(game, new, number).require_possible()
    return game.put(new)


def _penalties(how: How, targets: int) -> tuple[int, ...]:
    """Returns the dice that each action loses: of N at once, the first loses N, and each next one more."""
    limits.within(how.keep, 0, limits.ACTIONS - 1, "The actions to keep")
    actions = targets + how.keep if how.actions is None else how.actions
    limits.within(actions, 1, limits.ACTIONS, "The number of actions at once")
    if actions < targets + how.keep:
        kept = f", and {how.keep} to keep," if how.keep else ""
        raise Refusal(
            f"{count(targets, 'target')}{kept} would take {targets + how.keep} actions. Take more actions."
        )
    if actions == 1:
        return (0,)
    return tuple(range(actions, 2 * actions))


def _strikes(
    game: Game,
    fight: Fight,
    attacker: Character,
    weapon: Weapon,
    how: How,
    targets: list[Character],
    penalties: tuple[int, ...],
) -> list[Strike]:
    """Returns one attacker's strikes. A stunt or a bonus goes on them all, and whatever is paid for on the first."""
    typed = typed_attack(attacker, weapon)
    terms = (typed,) if typed else skill_terms(attacker, weapon, "Dexterity")
    asked = Attempt(
        Pool(with_specialties(attacker, weapon, terms, how.specialty)),
        bonuses=() if typed else accuracy_terms(weapon),
        occasions=(ATTACKS, skill_for(attacker, weapon)),
    )
    asked = with_declared(game, attacker, asked, how.declared)
    aim = Term("aim", AIMING_DICE if fight.get(attacker.id).aiming else 0)
    strikes: list[Strike] = []
    for penalty, target in zip(penalties, cycle(targets)):
        offence = asked.but(bonuses=asked.bonuses + unless_nothing(Term("several actions", -penalty)))
        if strikes:
            offence = offence.but(spends=(), fees=())
        else:
            offence = offence.but(bonuses=offence.bonuses + unless_nothing(aim))
        attempts.require_possible(game, attacker, offence)
        difficulty = how.difficulty + fight.get(target.id).cover
        earlier = sum(each.defender == target.id for each in strikes)
        strikes.append(Strike(attacker.id, target.id, weapon, offence, difficulty, onslaught=earlier))
    return strikes


def _with_action_used(
    fight: Fight, attacker: Character, weapon: Weapon, attacks: int, kept: tuple[int, ...]
) -> Fight:
    fight = fight.change(attacker.id, in_hand=weapons_of(attacker).index(weapon))
    if EDITIONS[fight.kind].rolls_defences:
        fight = order.use_action(fight, attacker)
        return fight.change(attacker.id, kept=fight.get(attacker.id).kept + kept)
    if weapon.rate is not None and attacks > weapon.rate:
        raise Refusal(
            f"{weapon.name} has Rate {weapon.rate}, so it makes at most {count(weapon.rate, 'attack')} at once."
        )
    speed = weapon.speed if weapon.speed and weapon.speed > 0 else ANYTHING_ELSE.speed
    if kept:
        speed = max(speed, ANYTHING_ELSE.speed)
    return order.use_action(fight, attacker, Action(speed, dv_penalty=attacks + len(kept)))


def _with_offences(attack: D10Attack, **changes: object) -> D10Attack:
    return attack.but(strikes=tuple(each.but(offence=each.offence.but(**changes)) for each in attack.strikes))


def rate_stunt(game: Game, attack: D10Attack, level: int) -> D10Attack:
    """Rates the attackers' stunt. With no stunt there is nothing to choose, so it is rolled."""
    attack = _with_offences(attack, stunt=claims.rate(game, attack.strikes[0].offence.stunt, level))
    if level or why_stuck(game, attack):
        return game.put(attack)
    return settling.throw(game, attack)


def why_stuck(game: Game, attack: D10Attack) -> Refusal | None:
    """Returns why an attack that waits can't be paid for or rolled as it was declared, if it can't."""
    try:
        for strike in attack.strikes:
            attempts.require_possible(game, game.get(Character, strike.attacker), strike.offence)
    except Refusal as refusal:
        return refusal
    return None


def choose(game: Game, attack: D10Attack, take: bool) -> D10Attack:
    game.require_control(game.get(Character, attack.strikes[0].attacker))
    return settling.throw(game, attack, take)


def go_without_spending(game: Game, attack: D10Attack) -> D10Attack:
    attacker = game.require_control(game.get(Character, attack.strikes[0].attacker))
    game.tell_of(attacker, attacker, "spends nothing on it after all.")
    return game.put(_with_offences(attack, spends=(), fees=()))


def throw_unasked(game: Game, attack: D10Attack) -> D10Attack:
    """Throws an attack for somebody who hasn't chosen. It takes any rated stunt, and spends nothing."""
    stunt = attack.strikes[0].offence.stunt.but(unrated=False)
    return settling.throw(game, _with_offences(attack, spends=(), fees=(), stunt=stunt), take=True)
