"""An attack on d10s, on one card: its stunt, the defenders' answers, and what it came to."""

from dataclasses import replace
from functools import partial

from bot.cards.charms.charms import receipt_lines
from bot.cards.fights.d10.strikes import dv_lines, result_lines, strike_line, strike_working
from bot.cards.fights.parts import attack_title, result_hint, working_link
from bot.cards.kit.card import Button, Card, Control, Tone, does, menu_of, secret_if
from bot.cards.kit.dice import asked
from bot.cards.kit.live import card_of
from bot.cards.kit.text import capitalised, dice, dotted, large, percent, plain, sheet_of, small
from bot.cards.kit.view import Kept, view
from bot.cards.rolls import parts
from bot.cards.rolls.parts import description_lines, with_a_stunt
from rules.characters.costs import total
from rules.characters.reserves import Reserve
from rules.core.errors import Refusal
from rules.core.records import GM
from rules.dice.odds import odds_of
from rules.dice.pools import Pool
from rules.dice.terms import add_up
from rules.fights.d10 import answer_moves, attack_moves
from rules.fights.d10.attack import D10Attack
from rules.fights.d10.damage import certainly, chances
from rules.fights.d10.exchange import Answer, Exchange, Means, exchange_of, odds_of_an_answer
from rules.fights.defences import DODGE, NO_DEFENCE
from rules.rolls import attempts
from rules.rolls.stunt import Claim
from rules.table.finding import say_names
from rules.table.game import Game
from rules.table.table import RuleSet

# A message has five rows of controls. Those that don't fit appear as the earlier ones are used.
MOST_MENUS = 4
MOST_REWARD_BUTTONS = 10
SAMPLE_DEFENCES = (2, 4, 6, 8)


@card_of(D10Attack)
def attack_card(game: Game, attack: D10Attack) -> Card:
    if attack.called_off:
        card = Card("", ["It comes to nothing."])
    elif attack.done:
        card = _settled_card(game, attack)
    elif attack.thrown:
        card = _open_card(game.at(attack), attack)
    else:
        card = _stunt_card(game.at(attack), attack)
    return replace(card, title=attack_title(game, attack.strikes), footer=capitalised(attack.moment))


def _stunt_card(game: Game, attack: D10Attack) -> Card:
    """Draws an attack whose stunt waits for the GM's rating, or else for its player's choice."""
    first = attack.strikes[0]
    attacker = sheet_of(game, first.attacker)
    claim = first.offence.stunt
    lines = description_lines(claim)
    controls: list[Control] = []
    stuck = attack_moves.why_stuck(game, attack)
    if stuck:
        lines += secret_if(attacker.npc, f"⚠️ {plain(str(stuck))}")
        go_without = does(attack_moves.go_without_spending, attack)
        controls.append(Button("Spend nothing on it", go_without, secret=attacker.npc))
    else:
        ahead = attempts.preview(game, attacker, first.offence)
        pool = small(f"{plain(first.weapon.name)}: {asked(ahead.pool)}")
        lines += secret_if(attacker.npc, pool, *parts.price_lines(ahead))
    if first.difficulty:
        lines.append(f"Difficulty **{first.difficulty}**")
    if claim.unrated:
        controls += parts.rating_buttons(lambda game, level: attack_moves.rate_stunt(game, attack, level))
        lines.insert(0, large("A stunt, for the GM to rate"))
        return Card("", lines, controls, Tone.WAITING, call="a stunt to rate.", reminds=True)
    if not stuck:
        choice, buttons = _take_or_roll(game, attack)
        lines += secret_if(attacker.npc, *choice)
        controls += [replace(each, secret=attacker.npc) for each in buttons]
    lines.insert(0, large(f"A level {claim.level} stunt" if claim.level else "No stunt"))
    calls = {attack.chooser: "your stunt is rated. Take it or roll?"}
    return Card("", lines, controls, Tone.WAITING, calls=calls, on_silence=does(answer_moves.time_up, attack))


def _take_or_roll(game: Game, attack: D10Attack) -> tuple[list[str], list[Button]]:
    first = attack.strikes[0]
    level = first.offence.stunt.level
    roll = does(attack_moves.choose, attack, take=False)
    if not level:
        return [], [Button("Roll", roll, primary=True)]
    attacker = sheet_of(game, first.attacker)
    offences = [each.offence for each in attack.strikes if each.attacker == attacker.id]
    pools = [attempts.preview(game, attacker, each).pool for each in offences]
    takes, gambles = zip(*(attempts.choice(game, pool, level) for pool in pools), strict=True)
    lines = _chance_lines(exchange_of(game, attack, 0), takes[0], gambles[0])
    if len(attack.strikes) > 1:
        lines.append(small("That is for the first attack. The choice holds for them all."))
    take = does(attack_moves.choose, attack, take=True)
    sizes = [*(str(each.size) for each in gambles[:-1]), dice(gambles[-1].size)]
    return lines, [
        Button(f"Take {', '.join(map(str, takes))}", take, primary=True),
        Button(f"Roll {', '.join(sizes)}", roll, primary=True),
    ]


def _chance_lines(exchange: Exchange, take: int, gamble: Pool) -> list[str]:
    """Gives the chances of hitting and wounding. Against an NPC, players see those against some sample defences."""
    answer = next(iter(exchange.answers), exchange.undefended)
    defence = odds_of_an_answer(exchange.game, answer)
    difficulty = exchange.strike.difficulty
    rolled = odds_of(gamble)
    exact = []
    for label, odds in (f"Take {take}", certainly(take)), (f"Roll {dice(gamble.size)}", rolled):
        to_hit, to_wound = chances(odds, defence, difficulty, answer.damage)
        exact.append(f"**{label}**: {percent(to_hit)} to hit, {percent(to_wound)} to wound.")
    if answer.perfect:
        exact = ["A perfect defence is on, so it can't hit."]
    name = plain(exchange.defender.name)
    exact.append(small(f"That is against {name}'s best defence, with nothing added."))
    if not exchange.defender.npc:
        return exact
    samples = " · ".join(
        f"defence {each}: {percent(rolled.at_least(difficulty + each + 1))}" for each in SAMPLE_DEFENCES
    )
    taking = f"hits any defence under {take - difficulty}" if take > difficulty else "misses"
    public = small(f"Taking {taking}. The chance that rolling hits {samples}.")
    return [*parts.comparison(take, gamble, None), public, *secret_if(True, *exact)]


def _story(game: Game, attack: D10Attack) -> list[str]:
    if len(attack.strikes) == 1:
        (strike,) = attack.strikes
        result = result_lines(game, strike) if strike.outcome else []
        return [*result, *strike_working(game, strike)]
    details: list[str] = []
    for strike in attack.strikes:
        details += description_lines(strike.offence.stunt)
        details += receipt_lines(sheet_of(game, strike.attacker), strike.offence.settled.receipt)
        if strike.outcome:
            details += description_lines(strike.defence.stunt)
            defender = sheet_of(game, strike.defender)
            details += receipt_lines(defender, strike.outcome.receipt, with_what_is_left=False)
    return [*(strike_line(game, each) for each in attack.strikes), *dict.fromkeys(details)]


@view("strikes", Kept.FOLLOWING)
def working_view(game: Game, id: str) -> Card:
    attack = game.get(D10Attack, id)
    lines = []
    for strike in attack.strikes if attack.thrown else ():
        lines += [strike_line(game, strike), *strike_working(game, strike), ""]
    return Card(attack_title(game, attack.strikes), lines or ["It has yet to be rolled."]).seen_by(game)


def _settled_card(game: Game, attack: D10Attack) -> Card:
    rewards, buttons = parts.reward_section(game, attack)
    controls = [*buttons[:MOST_REWARD_BUTTONS], *working_link(attack.strikes, working_view.at(attack.id))]
    tone = Tone.BAD if any(each.hits for each in attack.strikes) else Tone.PLAIN
    return Card("", [*_story(game, attack), *rewards], controls, tone)


def _open_card(game: Game, attack: D10Attack) -> Card:
    defenders = [sheet_of(game, attack.strikes[number].defender) for number in attack.waiting]
    lines = [large(f"{plain(say_names(defenders))} may answer"), *_story(game, attack)]
    controls: list[Control] = []
    unrated = [number for number in attack.waiting if attack.strikes[number].defence.stunt.unrated]
    room = MOST_MENUS - bool(unrated)
    for number in attack.waiting[:room]:
        exchange = exchange_of(game, attack, number)
        lines += _standing_lines(exchange)
        if number not in unrated:
            controls += _answer_menu(attack, number, exchange)
    if defenders[room:]:
        lines.append(small(f"A menu for {plain(say_names(defenders[room:]))} comes as these are answered."))
    if unrated:
        name = plain(sheet_of(game, attack.strikes[unrated[0]].defender).name)
        lines.append(f"**{name}'s stunt waits for the GM to rate it.**")
        controls += parts.rating_buttons(
            lambda game, level: answer_moves.rate_stunt(game, attack, unrated[0], level),
            outcome=partial(_outcome_of_a_stunt, exchange_of(game, attack, unrated[0])),
        )
    if len(unrated) < len(attack.waiting):
        controls += _stand_buttons(attack) + _stunt_form(game, attack)
    calls = dict.fromkeys(attack.waits_on, "you are about to be hit. Answer it, or let it land.")
    the_gms = [attack.strikes[n].defender for n in attack.waiting if attack.strikes[n].awaited == GM]
    if the_gms:
        calls[GM] = f"{plain(say_names(sheet_of(game, id) for id in the_gms))} may answer this attack."
    if unrated:
        calls[GM] = "a stunt to rate."
    on_silence = None if unrated else does(answer_moves.time_up, attack)
    controls += working_link(attack.strikes, working_view.at(attack.id))
    return Card("", lines, controls, Tone.WAITING, calls=calls, on_silence=on_silence, reminds=bool(unrated))


def _stand_buttons(attack: D10Attack) -> list[Control]:
    all_of_them = does(answer_moves.stand, attack)
    if sum(not each.outcome for each in attack.strikes) == len(attack.waiting):
        return [Button("Let it land", all_of_them, primary=True)]
    return [
        Button("Let them all land", all_of_them, primary=True),
        Button("Let this one land", does(answer_moves.stand, attack, every_strike=False)),
    ]


def _stunt_form(game: Game, attack: D10Attack) -> list[Control]:
    all_have_one = all(attack.strikes[number].defence.stunt for number in attack.waiting)
    if all_have_one or not game.table.plays(RuleSet.STUNTS):
        return []

    def allowed(game: Game) -> None:
        latest = game.get(D10Attack, attack.id)
        answer_moves.require_may_stunt(game, latest, answer_moves.strike_to_answer(game, latest))

    def describe(game: Game, text: str) -> D10Attack:
        return answer_moves.describe_stunt(game, game.get(D10Attack, attack.id), text)

    return [replace(parts.stunt_form(describe, allowed), for_all=True)]


def _standing_lines(exchange: Exchange) -> list[str]:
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


def _outcome_of_a_stunt(exchange: Exchange, level: int) -> str:
    """Returns the DV that a player's stunt of this level would give, and whether that is enough."""
    after = exchange.with_defence(exchange.strike.defence.but(stunt=Claim(level=level)))
    answer = after.by_default
    if exchange.defender.npc or not answer.dv:
        return ""
    return f"DV {answer.dv.total}, {'a hit' if after.left(answer) else 'a miss'}"


def _answer_menu(attack: D10Attack, number: int, exchange: Exchange) -> list[Control]:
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
        name = str(answer.defence)
        if answer.defence == DODGE and answer.means is Means.ACTION:
            name = "Full dodge"
        cost = total(each.cost for each in answer.purchases)
        price = dotted([str(cost) if cost else "", "" if exchange.fight.lone else answer.means.value])
        pool = answer.pool
        if level:
            sure, pool = attempts.choice(game, answer.pool, level)
            take = does(answer_moves.defend_by, attack, number, answer.defence, take=True)
            hint = result_hint(_outcome(exchange, answer, sure), price)
            options.append(Button(f"{name}: take {sure}", take, hint=hint))
        chance = percent(odds_of_an_answer(game, answer, level).at_least(to_stop))
        roll = does(answer_moves.defend_by, attack, number, answer.defence)
        hint = dotted([f"{chance} to stop it", price])
        options.append(Button(f"{name}: roll {dice(pool.size)}", roll, hint=hint))
    if exchange.by_default.pool:
        decline = does(answer_moves.defend_by, attack, number, NO_DEFENCE)
        hint = result_hint(_outcome(exchange, exchange.undefended))
        options.append(Button("Don't defend", decline, hint=hint))
    return options


def _additions(attack: D10Attack, number: int, exchange: Exchange) -> list[Button]:
    """Offers what can be added. Those that make it miss come first, and no more of a thing than that takes."""
    enough = set()
    stopping: list[Button] = []
    others: list[Button] = []
    for offer in exchange.offers:
        chosen = offer.spend in exchange.strike.defence.spends
        button = parts.offer_button(offer, chosen, does(answer_moves.toggle, attack, number, offer.spend))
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
            button = replace(button, hint=result_hint(_outcome(after, answer), str(offer.purchase.cost)))
        if stops_it:
            enough.add(thing)
            stopping.append(button)
        else:
            others.append(button)
    return stopping + others
