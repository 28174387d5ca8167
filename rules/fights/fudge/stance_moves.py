"""Changing how combatants stand in a 5dF fight: guarding, getting up and coordinating."""

from rules.characters.character import Character
from rules.characters.fight_kind import FightKind
from rules.core import limits
from rules.core.errors import Refusal
from rules.fights import coordination, order
from rules.fights.fight import Condition, Fight
from rules.fights.fudge.defence import GUARD_BONUS
from rules.fights.order import Who, call_next, ready_for_action
from rules.fights.turn_moves import finish_action
from rules.table.finding import called
from rules.table.game import Game

HIGHEST_TERRAIN_CAP = 100


def guard(game: Game, fight: Fight, who: Who = None) -> Fight:
    fight = ready_for_action(game, fight, even_in_an_attack=True)
    guards = order.able(game, fight, who, early=True)
    for character in guards:
        fight = order.use_action(fight, character, early=True).change(character.id, guarding=True)
    gives = f": +{GUARD_BONUS} defence for the rest of the turn."
    return finish_action(game, fight, guards, "guards", "guard", gives)


def get_up(game: Game, fight: Fight, who: list[Character]) -> Fight:
    fight = ready_for_action(game, fight)
    fallen = order.able(game, fight, who)
    for character in fallen:
        fight = order.use_action(fight, character)
        fight = fight.with_condition(character.id, Condition.KNOCKED_DOWN, on=False)
    return finish_action(game, fight, fallen, "gets up.", "get up.")


def coordinate(game: Game, fight: Fight, target: str, party: str) -> Fight:
    """Declares a coordinated attack, in which every attacker gets the onslaught that the last would have."""
    order.require_kind(fight, "coordinated attacks", FightKind.FUDGE)
    victim, *others = order.find_combatants(game, fight, target)
    if others or victim.taken_out:
        raise Refusal("A coordinated attack has one target, who is still standing.")
    attackers = [each for each in order.find_combatants(game, fight, party) if not each.taken_out]
    return coordinate_on(game, fight, victim, attackers)


def coordinate_on(game: Game, fight: Fight, victim: Character, attackers: list[Character]) -> Fight:
    fight = ready_for_action(game, fight)
    _require_can_coordinate(game, fight, attackers, victim)
    rule = (
        ". Each will meet the last one's onslaught."
        " Until the first strikes, anyone may drop out by doing something else."
    )
    game.tell(*called(attackers), "coordinate an attack on", victim, rule)
    ids = tuple(each.id for each in attackers)
    return call_next(game, fight.change(victim.id, coordinated=ids, coordinated_onslaught=0))


def _require_can_coordinate(game: Game, fight: Fight, attackers: list[Character], victim: Character) -> None:
    includes_an_npc = any(each.npc for each in attackers)
    includes_mine = any(each.decider == game.me.decider for each in attackers)
    if includes_an_npc or not includes_mine:
        game.require_gm()
    if len(attackers) < 2 or victim in attackers:
        raise Refusal(
            "A coordinated attack needs two or more attackers besides its target, with commas between."
        )
    if any(coordination.is_committed(fight, each) for each in fight.get(victim.id).coordinated):
        raise Refusal(f"A coordinated attack on {victim.name} has begun, and must be finished first.")
    for attacker in attackers:
        order.require_uncommitted(fight, attacker)
        if not coordination.can_take_part(fight.get(attacker.id)):
            raise Refusal(f"{attacker.name} has no action left this turn, or is helpless.")


def set_terrain(game: Game, fight: Fight, cap: int | None) -> Fight:
    game.require_gm()
    order.require_kind(fight, "avoidance for terrain to cap", FightKind.FUDGE)
    if cap is None:
        game.tell("The terrain no longer caps avoidance.")
    else:
        limits.within(cap, 0, HIGHEST_TERRAIN_CAP, "The cap")
        game.tell(f"The terrain caps avoidance at {cap}.")
    return game.put(fight.but(terrain=cap))
