"""Answering an attack on d10s after its successes are seen: adding to a defence, making one, or letting it stand."""

from rules.characters.character import Character
from rules.charms.pricing import purchase_for, require_some_use
from rules.checks.modifiers import Declared
from rules.core.errors import Refusal
from rules.dice.spending import Spend
from rules.fights.d10 import attack_moves, settling
from rules.fights.d10.attack import D10Attack
from rules.fights.d10.exchange import Exchange, exchange_of
from rules.fights.declaring import with_declared
from rules.fights.defences import NO_DEFENCE, Defence, read_defence
from rules.rolls import stunt as claims
from rules.rolls.attempts import Attempt
from rules.rolls.stunt import LOWEST_LEVEL, ONE_TO_A_ROLL, Claim
from rules.table.game import Game

NO_ACTION = "They have no action left for a defence this turn. Only a Charm that takes no action can defend."


def strike_to_answer(game: Game, attack: D10Attack) -> int:
    """Returns the first strike that waits for the mover. The GM may answer anybody's."""
    if not attack.waiting:
        raise Refusal("That attack has yet to be rolled, or is over, so there is nothing to answer.")
    own = [number for number in attack.waiting if game.me.answers_for(attack.strikes[number].awaited)]
    number = (own or attack.waiting)[0]
    _defender(game, attack, number)
    return number


def _defender(game: Game, attack: D10Attack, number: int) -> Character:
    return game.require_control(game.get(Character, attack.strikes[number].defender))


def _with_added(game: Game, attack: D10Attack, number: int, added: Attempt) -> D10Attack:
    """Puts more on a defence, or refuses what can't be paid for or would do nothing. It is paid as the strike lands."""
    exchange = exchange_of(game, attack, number).with_defence(added)
    if added.stunt and not attack.strikes[number].defence.stunt:
        require_may_stunt(game, attack, number)
    if added.bonuses and not exchange.open_defences:
        raise Refusal(_why_no_defence(exchange))
    for spend in added.spends:
        purchase = purchase_for(game, exchange.defender, spend)
        require_some_use(purchase, exchange.could_use(purchase), "this defence")
    exchange.require_possible()
    return attack.with_defence(number, added)


def _why_no_defence(exchange: Exchange) -> str:
    return exchange.why_not(next(iter(exchange.known))) or NO_ACTION


def toggle(game: Game, attack: D10Attack, number: int, spend: Spend) -> D10Attack:
    """Adds something to a defence, or takes it off again."""
    character = _defender(game, attack, number)
    added = exchange_of(game, attack, number).toggling(spend).strike.defence
    game.tell_of(character, character, "changes what goes on the defence.")
    return settling.work_out(game, _with_added(game, attack, number, added))


def require_may_stunt(game: Game, attack: D10Attack, number: int) -> None:
    exchange = exchange_of(game, attack, number)
    if exchange.strike.defence.stunt.description:
        raise Refusal(ONE_TO_A_ROLL)
    if not exchange.with_defence(Attempt(stunt=Claim(level=LOWEST_LEVEL))).open_defences:
        raise Refusal(_why_no_defence(exchange))


def describe_stunt(game: Game, attack: D10Attack, text: str) -> D10Attack:
    number = strike_to_answer(game, attack)
    added = attack.strikes[number].defence
    added = added.but(stunt=claims.describe(game, added.stunt, text))
    game.tell(_defender(game, attack, number), "tries a stunt to defend.", *added.stunt.quoted)
    return settling.work_out(game, _with_added(game, attack, number, added))


def rate_stunt(game: Game, attack: D10Attack, number: int, level: int) -> D10Attack:
    added = attack.strikes[number].defence
    added = added.but(stunt=claims.rate(game, added.stunt, level))
    return settling.work_out(game, attack.with_defence(number, added))


def defend_by(game: Game, attack: D10Attack, number: int, defence: Defence, take: bool = False) -> D10Attack:
    """Meets a strike with one defence, or with none. `take` takes a stunt's successes in place of a roll."""
    _defender(game, attack, number)
    exchange = exchange_of(game, attack, number)
    _require_rated(exchange.strike.defence)
    if defence != NO_DEFENCE and defence not in exchange.open_defences:
        raise Refusal(exchange.why_not(defence) or NO_ACTION)
    answer = exchange.undefended if defence == NO_DEFENCE else exchange.answer(defence)
    return settling.work_out(game, attack.with_strike(number, settling.land(game, exchange, answer, take)))


def _require_rated(defence: Attempt) -> None:
    if defence.stunt.unrated:
        raise Refusal("The GM has a stunt to rate first.")


def defend(game: Game, attack: D10Attack, how: str | None, declared: Declared) -> D10Attack:
    """Answers by command. The strike then lands, unless a stunt, or a defence to roll, has still to be chosen."""
    number = strike_to_answer(game, attack)
    character = _defender(game, attack, number)
    added = with_declared(game, character, attack.strikes[number].defence, declared)
    attack = _with_added(game, attack, number, added)
    exchange = exchange_of(game, attack, number)
    chosen = exchange.by_default.defence
    if how is not None:
        chosen = read_defence(how, [*(each.defence for each in exchange.answers), *exchange.known])
    stunt = added.stunt
    is_undecided = exchange.rolls_defences and (stunt.level or (how is None and chosen == NO_DEFENCE))
    if stunt.unrated or is_undecided:
        game.tell(character, "readies a defence.", *stunt.quoted)
        return settling.work_out(game, attack)
    return defend_by(game, attack, number, chosen)


def stand(game: Game, attack: D10Attack, every_strike: bool = True, decider: str | None = None) -> D10Attack:
    """Lets the strikes that wait for the mover land as they are, or only the first. The GM may do so for anyone."""
    if not attack.thrown:
        _require_rated(attack.strikes[0].offence)
        game.require_control(game.get(Character, attack.strikes[0].attacker))
        return attack_moves.throw_unasked(game, attack)
    first = strike_to_answer(game, attack)
    decider = decider or attack.strikes[first].awaited
    theirs = [number for number in attack.waiting if attack.strikes[number].awaited == decider]
    for number in theirs:
        _defender(game, attack, number)
        _require_rated(attack.strikes[number].defence)
    if every_strike:
        return settling.work_out(game, attack, [attack.strikes[number].defender for number in theirs])
    return defend_by(game, attack, first, exchange_of(game, attack, first).by_default.defence, take=True)


def time_up(game: Game, attack: D10Attack) -> D10Attack:
    game.tell("Time is up, so the attack stands.")
    if not attack.thrown:
        return attack_moves.throw_unasked(game, attack)
    return let_all_stand(game, attack)


def let_all_stand(game: Game, attack: D10Attack) -> D10Attack:
    """Settles an attack without waiting for anyone.

    If its dice are unthrown, it takes a rated stunt or else rolls, and spends nothing.
    A stunt that is still unrated counts for nothing.
    """
    if not attack.thrown:
        attack = attack_moves.throw_unasked(game, attack)
    if attack.done:
        return attack
    return settling.work_out(game, attack, standing=[each.defender for each in attack.strikes])
