"""A strike as text: its result, and the working of its attack, its defence and its damage.

The successes left give away the defender's DV, and the damage dice give away both the attacker's Strength and the
defender's soak. So where either is an NPC, only the GM sees those.
"""

from bot.cards.charms.charms import receipt_lines
from bot.cards.kit.card import secret_if
from bot.cards.kit.dice import asked, dv_working, faces
from bot.cards.kit.text import capitalised, dice, dotted, large, plain, sheet_of, small, successes, working
from bot.cards.rolls.parts import description_lines, result_headline, with_a_stunt
from rules.characters.character import Character
from rules.core.text import count
from rules.dice.terms import Term, add_up
from rules.fights.d10.attack import Outcome, Strike
from rules.fights.d10.damage import DICE_A_LEVEL_ON_AN_EXTRA, Damage
from rules.fights.d10.figures import DefenceValue
from rules.fights.defences import NO_DEFENCE, Defence
from rules.rolls.attempts import Attempt
from rules.rolls.stunt import Claim
from rules.table.game import Game


def result_lines(game: Game, strike: Strike) -> list[str]:
    assert strike.outcome
    defender = sheet_of(game, strike.defender)
    if strike.outcome.wasted:
        return [large("Already Incapacitated")]
    lines = [large(capitalised(strike.result))]
    if strike.outcome.felled:
        return [*lines, f"**{plain(defender.name)} is Incapacitated.** The GM says what comes of it."]
    if strike.outcome.penalty and strike.levels:
        penalty = f"{plain(defender.name)}'s wound penalty is **−{strike.outcome.penalty}**."
        lines += secret_if(defender.npc, penalty)
    return lines


def strike_line(game: Game, strike: Strike) -> str:
    """Writes a strike on one line, for a card of several."""
    defender = sheet_of(game, strike.defender)
    start = f"{plain(sheet_of(game, strike.attacker).name)} → {plain(defender.name)}: {successes(strike.successes)}"
    outcome = strike.outcome
    if outcome is None:
        return f"⏳ {start}"
    if outcome.wasted:
        return f"▫️ {start}, but already Incapacitated"
    if not strike.levels:
        return f"▫️ {start}, {strike.result}"
    plight = ""
    if outcome.felled:
        plight = ", **Incapacitated**"
    elif outcome.penalty and not defender.npc:
        plight = f", so −{outcome.penalty}"
    return f"💥 {start}, **{strike.result}**{plight}"


def strike_working(game: Game, strike: Strike) -> list[str]:
    attacker = sheet_of(game, strike.attacker)
    defender = sheet_of(game, strike.defender)
    lines = _thrown_lines("Attack", f"{plain(strike.weapon.name)}: ", attacker, strike.offence)
    lines += receipt_lines(attacker, strike.offence.settled.receipt)
    lines += description_lines(strike.offence.stunt)
    if strike.difficulty:
        lines.append(f"Difficulty **{strike.difficulty}**")
    outcome = strike.outcome
    if outcome is None or outcome.wasted:
        return lines
    lines += _defence_lines(defender, strike, outcome)
    lines += receipt_lines(defender, outcome.receipt)
    lines += description_lines(strike.defence.stunt)
    if outcome.damage:
        lines += _damage_lines(attacker, defender, outcome.damage)
    return lines


def _thrown_lines(heading: str, detail: str, roller: Character, attempt: Attempt) -> list[str]:
    result = attempt.settled
    line = f"{heading}: {result_headline(result)}"
    if attempt.stunt.level:
        line += f", {'rolled' if result.rolled else 'taken'} on a level {attempt.stunt.level} stunt"
    details = [detail + asked(result.pool)]
    if result.rolled:
        details = [detail + asked(result.rolled.pool), faces(result.rolled)]
    return [line, *secret_if(roller.npc, small(dotted(details)))]


def dv_lines(defender: Character, defence: Defence, dv: DefenceValue, stunt: Claim) -> list[str]:
    line = f"{plain(str(defence))}: **DV {dv.total}**{with_a_stunt(stunt)}"
    return secret_if(defender.npc, line, small(dv_working(dv)))


def _defence_lines(defender: Character, strike: Strike, outcome: Outcome) -> list[str]:
    if outcome.perfect:
        return ["A perfect defence, which nothing can beat."]
    if outcome.dv:
        return dv_lines(defender, outcome.defended_by, outcome.dv, strike.defence.stunt)
    if outcome.defended_by != NO_DEFENCE:
        return _thrown_lines("Defence", f"{plain(str(outcome.defended_by))}: ", defender, strike.defence)
    return ["No defence"] if outcome.damage else []


def _damage_lines(attacker: Character, defender: Character, damage: Damage) -> list[str]:
    lines = []
    if defender.npc and not attacker.npc:
        lines.append(small(f"Damage: {working(damage.strength)}, and the successes left, less soak"))
    if attacker.npc and not defender.npc:
        lines.append(small(f"{plain(defender.name)} soaks {add_up(damage.soak)} of the damage."))
    doubled = ", doubled," if damage.doubles_left else ""
    raw = working([*damage.strength, Term(f"successes left{doubled}", damage.from_successes)])
    details = [f"{raw} − soak {add_up(damage.soak)}"]
    if damage.soak:
        details[0] += f" ({working(damage.soak)})"
    if not damage.dice:
        details = [f"{raw} doesn't beat Hardness {damage.hardness}"]
    elif damage.dice > damage.before_soak - add_up(damage.soak):
        details[0] += f", but at least {damage.dice}"
    if damage.pool.automatic:
        levels = count(damage.pool.automatic, "level")
        details.append(f"{levels}, at {DICE_A_LEVEL_ON_AN_EXTRA} dice each on an extra")
    if damage.rolled:
        details.append(faces(damage.rolled))
    whole = f"Damage: **{dice(damage.dice)}**", small(dotted(details))
    return lines + secret_if(attacker.npc or defender.npc, *whole)
