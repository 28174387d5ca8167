"""An attack on d10s, on one card: its stunt, the defenders' answers, and what it came to."""

from dataclasses import replace
from functools import partial

from bot.cards.charms.charms import receipt_lines
from bot.cards.fights.d10.answers import answer_menu, outcome_of_a_stunt, standing_lines
from bot.cards.fights.d10.strikes import result_lines, strike_line, strike_working
from bot.cards.fights.titles import attack_title
from bot.cards.kit.card import Button, Card, Control, Link, Opens, Tone, does, secret_if
from bot.cards.kit.dice import asked
from bot.cards.kit.live import card_of
from bot.cards.kit.text import capitalised, dice, large, percent, plain, sheet_of, small
from bot.cards.kit.view import Kept, view
from bot.cards.rolls.parts import (
    comparison,
    description_lines,
    price_lines,
    rating_buttons,
    reward_section,
    stunt_form,
)
from rules.core.records import GM
from rules.dice.odds import odds_of
from rules.dice.pools import Pool
from rules.fights.d10 import answer_moves, attack_moves
from rules.fights.d10.attack import D10Attack
from rules.fights.d10.damage import certainly, chances
from rules.fights.d10.exchange import Exchange, exchange_of, odds_of_an_answer
from rules.rolls import attempts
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
    return replace(card, title=_title(game, attack), footer=capitalised(attack.moment))


def _title(game: Game, attack: D10Attack) -> str:
    return attack_title(game, [(each.attacker, each.defender) for each in attack.strikes])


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
        controls.append(
            Button("Spend nothing on it", does(attack_moves.go_without_spending, attack), secret=attacker.npc)
        )
    else:
        ahead = attempts.preview(game, attacker, first.offence)
        pool = small(f"{plain(first.weapon.name)}: {asked(ahead.pool)}")
        lines += secret_if(attacker.npc, pool, *price_lines(ahead))
    if first.difficulty:
        lines.append(f"Difficulty **{first.difficulty}**")
    if claim.unrated:
        controls += rating_buttons(lambda game, level: attack_moves.rate_stunt(game, attack, level))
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
    pools = [
        attempts.preview(game, attacker, each.offence).pool
        for each in attack.strikes
        if each.attacker == attacker.id
    ]
    takes, gambles = zip(*(attempts.choice(game, pool, level) for pool in pools), strict=True)
    lines = _chance_lines(exchange_of(game, attack, 0), takes[0], gambles[0])
    if len(attack.strikes) > 1:
        lines.append(small("That is for the first attack. The choice holds for them all."))
    sizes = ", ".join(str(each.size) for each in gambles[:-1])
    return lines, [
        Button(
            f"Take {', '.join(map(str, takes))}", does(attack_moves.choose, attack, take=True), primary=True
        ),
        Button(f"Roll {sizes}{', ' if sizes else ''}{dice(gambles[-1].size)}", roll, primary=True),
    ]


def _chance_lines(exchange: Exchange, take: int, gamble: Pool) -> list[str]:
    """Gives the chances of hitting and wounding. Against an NPC, players see those against some sample defences."""
    answer = next(iter(exchange.answers), exchange.undefended)
    defence = odds_of_an_answer(exchange.game, answer)
    difficulty = exchange.strike.difficulty
    exact = []
    for label, odds in (f"Take {take}", certainly(take)), (f"Roll {dice(gamble.size)}", odds_of(gamble)):
        to_hit, to_wound = chances(odds, defence, difficulty, answer.damage)
        exact.append(f"**{label}**: {percent(to_hit)} to hit, {percent(to_wound)} to wound.")
    if answer.perfect:
        exact = ["A perfect defence is on, so it can't hit."]
    exact.append(
        small(f"That is against {plain(exchange.defender.name)}'s best defence, with nothing added.")
    )
    if not exchange.defender.npc:
        return exact
    rolled = odds_of(gamble)
    samples = " · ".join(
        f"defence {each}: {percent(rolled.at_least(difficulty + each + 1))}" for each in SAMPLE_DEFENCES
    )
    taking = f"hits any defence under {take - difficulty}" if take > difficulty else "misses"
    public = [
        *comparison(take, gamble, None),
        small(f"Taking {taking}. The chance that rolling hits {samples}."),
    ]
    return public + secret_if(True, *exact)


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
            details += receipt_lines(
                sheet_of(game, strike.defender), strike.outcome.receipt, with_what_is_left=False
            )
    return [*(strike_line(game, each) for each in attack.strikes), *dict.fromkeys(details)]


def _working_link(attack: D10Attack) -> list[Control]:
    if len(attack.strikes) == 1:
        return []
    return [Link("Working", working_view.at(attack.id), opens=Opens.APART)]


@view("strikes", Kept.FOLLOWING)
def working_view(game: Game, id: str) -> Card:
    attack = game.get(D10Attack, id)
    lines = []
    for strike in attack.strikes if attack.thrown else ():
        lines += [strike_line(game, strike), *strike_working(game, strike), ""]
    return Card(_title(game, attack), lines or ["It has yet to be rolled."]).seen_by(game)


def _settled_card(game: Game, attack: D10Attack) -> Card:
    rewards, buttons = reward_section(game, attack)
    tone = Tone.BAD if any(each.hits for each in attack.strikes) else Tone.PLAIN
    return Card(
        "", [*_story(game, attack), *rewards], [*buttons[:MOST_REWARD_BUTTONS], *_working_link(attack)], tone
    )


def _open_card(game: Game, attack: D10Attack) -> Card:
    defenders = [sheet_of(game, attack.strikes[number].defender) for number in attack.waiting]
    lines = [large(f"{plain(say_names(defenders))} may answer"), *_story(game, attack)]
    controls: list[Control] = []
    unrated = [number for number in attack.waiting if attack.strikes[number].defence.stunt.unrated]
    room = MOST_MENUS - bool(unrated)
    for number in attack.waiting[:room]:
        exchange = exchange_of(game, attack, number)
        lines += standing_lines(exchange)
        if number not in unrated:
            controls += answer_menu(attack, number, exchange)
    if defenders[room:]:
        lines.append(small(f"A menu for {plain(say_names(defenders[room:]))} comes as these are answered."))
    if unrated:
        name = plain(sheet_of(game, attack.strikes[unrated[0]].defender).name)
        lines.append(f"**{name}'s stunt waits for the GM to rate it.**")
        controls += rating_buttons(
            lambda game, level: answer_moves.rate_stunt(game, attack, unrated[0], level),
            outcome=partial(outcome_of_a_stunt, exchange_of(game, attack, unrated[0])),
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
    controls += _working_link(attack)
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
    if not game.table.plays(RuleSet.STUNTS) or all(
        attack.strikes[number].defence.stunt for number in attack.waiting
    ):
        return []

    def allowed(game: Game) -> None:
        latest = game.get(D10Attack, attack.id)
        answer_moves.require_may_stunt(game, latest, answer_moves.strike_to_answer(game, latest))

    def describe(game: Game, text: str) -> D10Attack:
        return answer_moves.describe_stunt(game, game.get(D10Attack, attack.id), text)

    return [replace(stunt_form(describe, allowed), for_all=True)]
