"""What a defender is offered against a strike, each with its price and what it would come to."""

from dataclasses import replace

from bot.cards.fights.d10.strikes import dv_lines
from bot.cards.kit.card import Button, Control, does, menu_of, secret_if
from bot.cards.kit.text import capitalised, dice, dotted, percent, plain, small
from bot.cards.rolls.parts import description_lines, offer_button, with_a_stunt
from rules.characters.costs import total
from rules.characters.reserves import Reserve
from rules.core.errors import Refusal
from rules.dice.terms import add_up
from rules.fights.d10 import answer_moves
from rules.fights.d10.attack import D10Attack
from rules.fights.d10.exchange import Answer, Exchange, Means, odds_of_an_answer
from rules.fights.defences import DODGE, NO_DEFENCE
from rules.rolls import attempts
from rules.rolls.stunt import Claim


def standing_lines(exchange: Exchange) -> list[str]:
    """Says how the defence stands, what it will cost, and what the defender has left."""
    defender = exchange.defender
    answer = exchange.by_default
    stunt = exchange.strike.defence.stunt
    as_it_stands = _outcome(exchange, answer)
    if answer.pool:
        as_it_stands = f"{plain(str(answer.defence))}, on {dice(answer.pool.size)}{with_a_stunt(stunt)}"
    details = [f"**{plain(defender.name)}**, as it stands: {as_it_stands}."]
    if answer.dv:
        details += dv_lines(defender, answer.defence, answer.dv, stunt)
    price = total(each.cost for each in (exchange.answers or [answer])[0].purchases)
    if price:
        details.append(f"What is ticked costs {plain(str(price))}.")
    pools = [defender.shows(each) for each in (Reserve.WILLPOWER, Reserve.MOTES) if defender.maximum(each)]
    details.append(small(dotted(pools)))
    return [*secret_if(defender.npc, *details), *description_lines(stunt)]


def _outcome(exchange: Exchange, answer: Answer, taken: int = 0) -> str:
    left = exchange.left(answer, taken)
    if not left:
        return "a miss"
    if exchange.attacker.npc and not exchange.defender.npc:  # the dice would give away its damage
        return f"a hit by {left}, against soak {add_up(answer.damage.soak)}"
    return f"a hit, for {dice(answer.damage.but(left=left).dice)} of damage"


def outcome_of_a_stunt(exchange: Exchange, level: int) -> str:
    """Returns the DV that a player's stunt of this level would give, and whether that is enough."""
    after = exchange.with_defence(exchange.strike.defence.but(stunt=Claim(level=level)))
    answer = after.by_default
    if exchange.defender.npc or not answer.dv:
        return ""
    return f"DV {answer.dv.total}, {'a hit' if after.left(answer) else 'a miss'}"


def answer_menu(attack: D10Attack, number: int, exchange: Exchange) -> list[Control]:
    options = _rolled_defences(attack, number, exchange) + _additions(attack, number, exchange)
    options = [replace(each, scope=str(number)) for each in options]
    label = f"{exchange.defender.name}: answer {exchange.attacker.name}…"
    return menu_of(label, options, secret=exchange.defender.npc)


def _rolled_defences(attack: D10Attack, number: int, exchange: Exchange) -> list[Button]:
    game = exchange.game
    level = exchange.strike.defence.stunt.level
    to_stop = exchange.left(exchange.undefended)
    options = []
    for answer in exchange.answers:
        if answer.pool is None:
            continue
        name = (
            "Full dodge" if answer.defence == DODGE and answer.means is Means.ACTION else str(answer.defence)
        )
        cost = total(each.cost for each in answer.purchases)
        price = dotted([str(cost) if cost else "", "" if exchange.fight.lone else answer.means.value])
        pool = answer.pool
        if level:
            sure, pool = attempts.choice(game, answer.pool, level)
            take = does(answer_moves.defend_by, attack, number, answer.defence, take=True)
            hint = dotted([capitalised(_outcome(exchange, answer, sure)), price])
            options.append(Button(f"{name}: take {sure}", take, hint=hint))
        chance = percent(odds_of_an_answer(game, answer, level).at_least(to_stop))
        roll = does(answer_moves.defend_by, attack, number, answer.defence)
        options.append(
            Button(f"{name}: roll {dice(pool.size)}", roll, hint=dotted([f"{chance} to stop it", price]))
        )
    if exchange.by_default.pool:
        decline = does(answer_moves.defend_by, attack, number, NO_DEFENCE)
        options.append(
            Button("Don't defend", decline, hint=capitalised(_outcome(exchange, exchange.undefended)))
        )
    return options


def _additions(attack: D10Attack, number: int, exchange: Exchange) -> list[Button]:
    """Offers what can be added. Those that make it miss come first, and no more of a thing than that takes."""
    enough = set()
    stopping: list[Button] = []
    others: list[Button] = []
    for offer in exchange.offers:
        chosen = offer.spend in exchange.strike.defence.spends
        button = offer_button(offer, chosen, does(answer_moves.toggle, attack, number, offer.spend))
        thing = offer.spend.buys, offer.spend.name
        if chosen:
            others.append(button)
            continue
        if thing in enough:
            continue
        try:
            after = exchange.toggling(offer.spend)
            answer = after.without_a_roll
        except Refusal:
            continue
        stops_it = not after.left(answer)
        if stops_it or not after.rolls_defences:
            button = replace(
                button, hint=dotted([capitalised(_outcome(after, answer)), str(offer.purchase.cost)])
            )
        if stops_it:
            enough.add(thing)
        (stopping if stops_it else others).append(button)
    return stopping + others
