"""One blow of an attack, as text: its result, and how that was worked out."""

from bot.cards.charms.charms import receipt_lines
from bot.cards.checks.checks import dice_lines
from bot.cards.kit.card import secret_if
from bot.cards.kit.text import capitalised, number, plain, sheet_of, signed_term, working
from bot.cards.rolls.parts import description_lines
from rules.characters.character import Character
from rules.characters.health import why_rolled_up
from rules.dice.terms import Term, add_up
from rules.fights.fudge.attack import Blow
from rules.fights.fudge.defence import NO_DEFENCE
from rules.table.game import Game


def headline(blow: Blow) -> str:
    return f"**{capitalised(blow.summary)}**{_wound_name(blow)}"


def _wound_name(blow: Blow) -> str:
    if blow.wound_name and blow.wound_name.text:
        return f" ({plain(blow.wound_name)})"
    return ""


def rolled_up(blow: Blow) -> list[str]:
    why = why_rolled_up(blow.reached, blow.landed)
    if blow.hits and why:
        return [why]
    return []


def blow_line(game: Game, blow: Blow) -> str:
    """Writes a blow on one line, for a card of several."""
    between = f"{plain(sheet_of(game, blow.attacker).name)} → {plain(sheet_of(game, blow.defender).name)}"
    if blow.wasted:
        return f"▫️ {between}: already Taken Out"
    against = "a perfect defence" if blow.perfect else blow.defence_total
    totals = f"{number(blow.attack_total)} against {against}"
    if not blow.hits:
        return f"▫️ {between}: {totals}, {blow.result}"
    result = f"{number(blow.damage)} {blow.harm}, **{blow.result}**{_wound_name(blow)}."
    return " ".join([f"💥 {between}: {totals}, {result}", *rolled_up(blow)])


def blow_working(game: Game, blow: Blow, settled: bool = True) -> list[str]:
    """Shows how each side's total is made up, and then the damage. An open card shows the pools elsewhere."""
    attacker = sheet_of(game, blow.attacker)
    defender = sheet_of(game, blow.defender)
    lines = [f"**Attack {number(blow.attack_total)}**"]
    if blow.offence.failed_outright:
        lines = ["**Attack** fails"]
    attack_working = f"{plain(blow.weapon.name)}: {working(blow.attack_items)}"
    lines += secret_if(attacker.npc, attack_working, *dice_lines(blow.offence))
    lines += receipt_lines(attacker, blow.offence.receipt, with_what_is_left=settled or blow.hits)
    lines += description_lines(blow.offence.stunt)
    lines.append(f"**Defence {blow.defence_total}**")
    lines += secret_if(defender.npc, defence_line(blow), *dice_lines(blow.defence))
    if blow.perfect:
        lines.append("A perfect defence, which no total can beat.")
    lines += receipt_lines(defender, blow.defence.receipt, with_what_is_left=settled or not blow.hits)
    lines += description_lines(blow.defence.stunt)
    if blow.hits:
        lines += _players_half_of_the_damage(blow, attacker, defender)
        lines += secret_if(attacker.npc or defender.npc, _damage_line(blow))
    return lines


def _players_half_of_the_damage(blow: Blow, attacker: Character, defender: Character) -> list[str]:
    """Shows the player's half of the damage, where the whole sum would give away an NPC's half."""
    if defender.npc and not attacker.npc:
        return [f"Before soak: {_before_soak(blow)}"]
    if attacker.npc and not defender.npc and blow.soak:
        return [f"{plain(defender.name)} soaks {blow.soak} of the damage."]
    return []


def _before_soak(blow: Blow) -> str:
    return working([Term("margin", blow.margin), Term("weapon", blow.weapon.damage), *blow.added_damage])


def defence_line(blow: Blow) -> str:
    text = str(NO_DEFENCE)
    if blow.defended:
        text = f"{plain(str(blow.defended_by))}: {working(blow.defence_items)}"
    if blow.floor and blow.floor > add_up(blow.defence_items):
        text += f", but never less than Essence {blow.floor}"
    return text


def _damage_line(blow: Blow) -> str:
    line = f"**Damage**: {_before_soak(blow)} − soak {blow.soak - add_up(blow.added_soak)}"
    for term in blow.added_soak:
        line += f" {signed_term(term.but(value=-term.value))}"
    if blow.aggravated_by:
        line += f", aggravated by {plain(blow.aggravated_by[0].name)}"
    if blow.size:
        line += f". Size adds {blow.size} to every threshold"
    return line
