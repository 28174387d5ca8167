"""What a side could still do about a blow, and so whom an attack waits for."""

from dataclasses import replace

from rules.characters.character import Character
from rules.checks import options
from rules.checks.check import Check
from rules.checks.options import Option
from rules.combat.attack import Attack
from rules.combat.blow import Blow
from rules.combat.combatant import Combatant, Condition, Phase
from rules.combat.coordination import is_committed
from rules.combat.defence import Defence, best_defence, defences
from rules.combat.exchange import Exchange, Fighter
from rules.combat.fight import Fight
from rules.core.records import GM
from rules.sheets.storing import charms_of
from rules.table.game import Game

LUCKY = (1, 1)


def is_an_extra(game: Game, character: Character) -> bool:
    return character.npc and not character.motes.size and not charms_of(game, character)


def awaited(game: Game, attack: Attack, exchange: Exchange) -> str | None:
    """The decider of the side that is losing, if that side has anything left that could help."""
    blow = exchange.blow
    if blow.stood or blow.wasted or blow.losing.chance:
        return None
    loser = game.get(Fight, attack.fight).find(blow.losing.character)
    if loser is None:
        return None
    if Condition.WARY in loser.conditions:
        return loser.decider
    sheet = exchange.fighter(defending=blow.hits).sheet
    player_is_absent = loser.decider == GM and not sheet.npc
    if player_is_absent or is_an_extra(game, sheet):
        return None
    if could_help(game, attack, exchange, defending=blow.hits):
        return loser.decider
    return None


def could_help(game: Game, attack: Attack, exchange: Exchange, defending: bool) -> bool:
    """Whether all that a side has left could, together, make this blow any better for it."""
    best = exchange
    if defending:
        best = _at_best_defence(game, attack, exchange)
    sheet = best.fighter(defending).sheet
    check = best.blow.check(defending)
    if check.chance:
        return False
    everything = plain_options(game, attack, best, defending)
    if check.terms and not check.description:
        everything += options.stunts(game, sheet, check)

    def would_help(found: list[Option]) -> bool:
        boosted = options.at_best(sheet, check, found)
        outcomes = [with_check(best, defending, each) for each in (boosted, boosted.but(chance=LUCKY))]
        return any(is_better(each, exchange.blow, defending) for each in outcomes)

    # The Charms come last, since reading them takes much the longest.
    return would_help(everything) or would_help(everything + charm_options(game, best, defending))


def _at_best_defence(game: Game, attack: Attack, exchange: Exchange) -> Exchange:
    if may_guard(game, attack, exchange):
        exchange = guarding(exchange)
    defender = exchange.defender
    if exchange.blow.defence.terms:
        return exchange
    return defending_by(exchange, best_defence(defender.sheet, defender.stance, exchange.blow.harm)[0])


def is_better(new: Blow, old: Blow, defending: bool) -> bool:
    if defending:
        return new.gravity < old.gravity
    return new.gravity > old.gravity


def plain_options(game: Game, attack: Attack, exchange: Exchange, defending: bool) -> list[Option]:
    """Aspects, Virtues and motes. With no defence, there is nothing to add them to."""
    sheet = exchange.fighter(defending).sheet
    check = exchange.blow.check(defending)
    if not check.terms:
        return []
    aspects = options.aspects(game, sheet, check, attack.place)
    return [*options.motes(sheet, check), *aspects, *options.virtues(sheet, check)]


def charm_options(game: Game, exchange: Exchange, defending: bool) -> list[Option]:
    fighter = exchange.fighter(defending)
    if Condition.HELPLESS in fighter.stance.conditions:
        return []
    return options.charms(game, fighter.sheet, exchange.blow.check(defending))


def with_check(exchange: Exchange, defending: bool, check: Check) -> Blow:
    return exchange.with_blow(exchange.blow.with_check(defending, check)).blow


def defending_by(exchange: Exchange, defence: Defence) -> Exchange:
    check = exchange.blow.defence.but(terms=defences(exchange.defender.sheet)[defence])
    return exchange.with_blow(exchange.blow.but(defence=check, defended_by=defence))


def may_guard(game: Game, attack: Attack, exchange: Exchange) -> bool:
    stance = exchange.defender.stance
    if attack.snapshots or stance.guarding or stance.defenceless or not stance.may_yet_act:
        return False
    return not is_committed(game.get(Fight, attack.fight), stance.character)


def guarding(exchange: Exchange) -> Exchange:
    stance: Combatant = exchange.defender.stance.but(guarding=True, phase=Phase.ACTED)
    return replace(exchange, defender=Fighter(exchange.defender.sheet, stance)).with_blow(exchange.blow)
