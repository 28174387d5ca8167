"""The actions of a d10 fight besides attacking: guarding and aiming."""

from rules.characters.character import Character
from rules.fights import order
from rules.fights.d10.attack_moves import AIMING_DICE
from rules.fights.d10.editions import EDITIONS
from rules.fights.fight import AIM, GUARD, Fight
from rules.fights.order import Who, ready_for_action
from rules.fights.turn_moves import finish_action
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
        fight = fight.change(character.id, dodging=True)
    return finish_action(game, fight, guards, "goes", "go", "into a full dodge, for the rest of the turn.")


def aim(game: Game, fight: Fight, who: list[Character]) -> Fight:
    fight = ready_for_action(game, fight)
    aimers = order.able(game, fight, who)
    for character in aimers:
        fight = order.use_action(fight, character, AIM).change(character.id, aiming=True)
    gives = f": +{AIMING_DICE} dice, if an attack comes next."
    return finish_action(game, fight, aimers, "aims", "aim", gives)
