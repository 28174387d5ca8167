"""Carrying an attack on: throwing its dice, and landing each strike once its defender has nothing more to say."""

from collections.abc import Collection

from rules.characters.character import Character
from rules.characters.reserves import Reserve
from rules.charms.using import buy
from rules.core.errors import Refusal
from rules.core.records import GM
from rules.fights import order
from rules.fights.attacking import allow_a_counterattack, is_waited_for
from rules.fights.d10 import figures
from rules.fights.d10.attack import D10Attack, Outcome, Strike
from rules.fights.d10.exchange import Answer, Exchange, Means, exchange_of
from rules.fights.defences import DODGE, NO_DEFENCE, TYPED
from rules.fights.fight import Condition, Fight
from rules.rolls import attempts
from rules.rolls.attempts import Attempt
from rules.rolls.open_roll import Reward, close_last_roll, stunt_rewards
from rules.rolls.stunt import NO_CLAIM, Claim
from rules.table.game import Game
from rules.table.journal import Story


def throw(game: Game, attack: D10Attack, take: bool = False) -> D10Attack:
    """Pays for all of an attack's strikes and rolls them or, with `take`, takes their stunt's successes."""
    for id in dict.fromkeys(each.attacker for each in attack.strikes):
        attacker = game.get(Character, id)
        numbers = [number for number, each in enumerate(attack.strikes) if each.attacker == id]
        close_last_roll(game, attacker)
        paid = attempts.pay(game, attacker, [attack.strikes[number].offence for number in numbers])
        for number, offence in zip(numbers, paid, strict=True):
            offence = attempts.throw(game, offence, take)
            attempts.note_dice(game, attacker, offence)
            attack = attack.with_strike(number, attack.strikes[number].but(offence=offence))
    first = attack.strikes[0]
    _note_stunt(game, first.attacker, "attacks", first.offence.stunt)
    return work_out(game, attack)


def _note_stunt(game: Game, id: str, verb: str, claim: Claim) -> None:
    if claim.level:
        said = f"{verb} with a level {claim.level} stunt."
        game.note(game.get(Character, id), said, *claim.quoted, story=Story.STUNT)


def work_out(game: Game, attack: D10Attack, standing: Collection[str] = ()) -> D10Attack:
    """Lands each strike that needn't wait. `standing` has the defenders who will answer no more."""
    fight = game.get(Fight, attack.fight)
    strikes = tuple(each for each in attack.strikes if each.outcome or _can_fall(fight, each))
    if not strikes:
        game.tell("The attack comes to nothing.")
        return _finish(game, attack.but(called_off=True))
    leader = game.get(Character, strikes[0].attacker)  # the first may have left
    attack = attack.but(
        strikes=strikes, character=leader.id, seat=leader.owner, chooser=order.who_plays(game, leader)
    )
    if not attack.thrown:
        for strike in strikes:  # so that the change is refused, and not an attacker who would learn of it
            figures.require_defences(game.get(Character, strike.defender))
        return game.put(attack)
    held_up: set[str] = set()  # the defenders who have an earlier strike to answer
    for number, strike in enumerate(strikes):
        if strike.outcome or strike.defender in held_up:
            continue
        exchange = _affordable(exchange_of(game, attack, number))
        if strike.defender not in standing and _waits(exchange):
            held_up.add(strike.defender)
            attack = attack.with_strike(number, exchange.strike.but(awaited=exchange.stance.decider))
        else:
            attack = attack.with_strike(number, land(game, exchange, _unasked(exchange), take=True))
    if held_up:
        return game.put(attack)
    return _finish(game, attack.but(rewards=_rewards(game, attack)))


def _can_fall(fight: Fight, strike: Strike) -> bool:
    attacker = fight.find(strike.attacker)
    if not (fight.open and attacker and fight.find(strike.defender)):
        return False
    return strike.offence.result is not None or not attacker.out


def _affordable(exchange: Exchange) -> Exchange:
    """Drops what a defender chose to spend, if their sheet no longer allows it."""
    try:
        exchange.require_possible()
    except Refusal:
        return exchange.with_defence(Attempt(stunt=exchange.strike.defence.stunt))
    return exchange


def _waits(exchange: Exchange) -> bool:
    if exchange.defender.taken_out:
        return False
    if exchange.strike.defence.stunt.unrated:
        return True
    if not exchange.left(exchange.without_a_roll):
        return False
    if Condition.WARY in exchange.stance.conditions:
        return True
    if exchange.answers and exchange.by_default.defence == NO_DEFENCE and not exchange.defender.is_extra:
        return exchange.could_be_changed()  # only its decider can give up an action
    return is_waited_for(exchange.game, exchange.defender, exchange.stance) and exchange.could_be_changed()


def _unasked(exchange: Exchange) -> Answer:
    """Returns the answer that applies by itself. No action is spent on a strike that misses anyway."""
    if exchange.left(exchange.without_a_roll):
        return exchange.by_default
    return exchange.without_a_roll


def land(game: Game, exchange: Exchange, answer: Answer, take: bool) -> Strike:
    """Pays for an answer, rolls it if it is rolled, and deals any damage."""
    strike = exchange.strike.but(awaited=None)
    defender = exchange.defender
    if defender.taken_out:
        return strike.but(defence=Attempt(), outcome=Outcome(wasted=True))
    stunt = strike.defence.stunt.but(unrated=False)
    if answer.defence == NO_DEFENCE and not answer.perfect:
        stunt = NO_CLAIM
    if answer.attempt:
        _use_up(game, exchange, answer)
        defence = attempts.settle(game, defender, answer.attempt.but(stunt=stunt), take)
        attempts.note_dice(game, defender, defence)
        receipt, left = defence.settled.receipt, exchange.left(answer, defence.settled.total)
    else:
        defence = Attempt(stunt=stunt)
        receipt, left = buy(game, defender, answer.purchases), exchange.left(answer)
    _note_stunt(game, defender.id, "defends", stunt)
    outcome = Outcome(answer.defence, answer.dv, answer.perfect, receipt)
    if left:
        damage = answer.damage.but(left=left)
        damage = damage.but(rolled=damage.pool.roll(game.dice))
        hurt = game.put(game.get(Character, defender.id).marked(damage.levels, damage.harm))
        outcome = outcome.but(damage=damage, penalty=hurt.wound_penalty, felled=hurt.taken_out)
    strike = strike.but(defence=defence, outcome=outcome)
    _tell(game, exchange, strike, outcome)
    if answer.counters:
        fight = game.get(Fight, exchange.fight.id)
        game.put(allow_a_counterattack(game, fight, game.get(Character, defender.id)))
    return strike


def _use_up(game: Game, exchange: Exchange, answer: Answer) -> None:
    """Spends the action that a rolled defence takes. A dodge that takes a whole one is a full dodge."""
    fight = game.get(Fight, exchange.fight.id)
    if answer.means in (Means.ACTION, Means.EXTRA_ACTION):
        fight = fight.act(exchange.defender.id, early=True)
    stance = fight.get(exchange.defender.id)
    if answer.means is Means.KEPT:
        stance = stance.but(kept=stance.kept[1:])
    elif answer.means is not Means.NOTHING and answer.defence in (DODGE, TYPED):
        stance = stance.but(dodging=True, dodges=stance.dodges + 1)
    game.put(fight.update(stance))


def _tell(game: Game, exchange: Exchange, strike: Strike, outcome: Outcome) -> None:
    attacker, defender = exchange.attacker, exchange.defender
    fell = ", and that is Incapacitated" if outcome.felled else ""
    game.tell(attacker, "'s attack on", defender, f"makes {strike.successes}: {strike.result}{fell}.")
    if outcome.damage and outcome.damage.rolled:
        with game.in_private(GM if attacker.npc else None):  # the number of dice gives away either side
            game.note_dice(defender, outcome.damage.rolled.faces)


def _rewards(game: Game, attack: D10Attack) -> tuple[Reward, ...]:
    """Returns a reward for the best stunt of each who hit, or who turned a strike aside."""
    winning = [
        (each.attacker, each.offence.stunt) if each.hits else (each.defender, each.defence.stunt)
        for each in attack.strikes
    ]
    best = dict(sorted(winning, key=lambda each: each[1].level))
    rewards: tuple[Reward, ...] = ()
    for id, claim in best.items():
        character = game.maybe(Character, id)
        if character and character.open:
            rewards += stunt_rewards(game, id, claim, Reserve.WILLPOWER, measured=True)
    return rewards


def _finish(game: Game, attack: D10Attack) -> D10Attack:
    fight = game.get(Fight, attack.fight)
    order.resume(game, fight.but(actions_taken=fight.actions_taken + 1))
    return game.put(attack.but(done=True, strikes=tuple(each.but(awaited=None) for each in attack.strikes)))
