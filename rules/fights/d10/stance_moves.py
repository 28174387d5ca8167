"""The actions of a d10 fight besides attacking: guarding, aiming and dashing."""

from rules.characters.character import Character
from rules.fights import order
from rules.fights.d10.attack_moves import AIMING_DICE
from rules.fights.d10.editions import EDITIONS
from rules.fights.fight import AIM, DASH, GUARD, Fight
from rules.fights.order import Who, ready_for_action
from rules.fights.turn_moves import finish_action
from rules.table.finding import called
from rules.table.game import Game


def guard(game: Game, fight: Fight, who: Who = None) -> Fight:
    """Guards, which is a full dodge where defences are rolled."""
    fight = ready_for_action(game, fight)
    guards = order.able(game, fight, who, early=True)
    for character in guards:
        fight = order.use_action(fight, character, GUARD, early=True)
    if not EDITIONS[fight.kind].rolls_defences:
        return finish_action(game, fight, guards, "guards.", "guard.")
    for character in guards:
        fight = fight.update(fight.get(character.id).but(dodging=True))
    return finish_action(game, fight, guards, "goes", "go", "into a full dodge, for the rest of the turn.")


def aim(game: Game, fight: Fight, who: list[Character]) -> Fight:
    fight = ready_for_action(game, fight)
    aimers = order.able(game, fight, who)
    for character in aimers:
        fight = order.use_action(fight, character, AIM)
        fight = fight.update(fight.get(character.id).but(aiming=True))
    return finish_action(
        game, fight, aimers, "aims", "aim", f": +{AIMING_DICE} dice, if an attack comes next."
    )


def dash(game: Game, fight: Fight, target: str, away: bool = False, who: Who = None) -> Fight:
    fight = ready_for_action(game, fight)
    runners, others = order.dashing(game, fight, target, away, who)
    for character in runners:
        fight = order.use_action(fight, character, DASH)
    return finish_action(
        game, fight, runners, "dashes", "dash", "away from" if away else "up to", *called(others), "."
    )
