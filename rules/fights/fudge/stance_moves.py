"""Changing how combatants stand in a 5dF fight: guarding, dashing, getting up, coordinating, and conditions."""

from rules.characters.character import Character
from rules.core import limits
from rules.core.errors import Refusal
from rules.core.text import fold
from rules.fights import coordination, order
from rules.fights.fight import Condition, Fight
from rules.fights.fudge.defence import GUARD_BONUS
from rules.fights.order import Who, call_next, played, ready_for_action
from rules.fights.turn_moves import finish_action
from rules.table.finding import called, doing
from rules.table.game import Game

MOST_INITIATIVE = 100  # either side of zero
HIGHEST_TERRAIN_CAP = 100
_ALIASES = {"prone": "knocked down", "flight": "flying"}


def guard(game: Game, fight: Fight, who: Who = None) -> Fight:
    fight = ready_for_action(game, fight, even_in_an_attack=True)
    guards = order.able(game, fight, who, early=True)
    for character in guards:
        fight = order.use_action(fight, character, early=True)
        fight = fight.update(fight.get(character.id).but(guarding=True))
    return finish_action(
        game, fight, guards, "guards", "guard", f": +{GUARD_BONUS} defence for the rest of the turn."
    )


def dash(game: Game, fight: Fight, target: str, away: bool = False, who: Who = None) -> Fight:
    fight = ready_for_action(game, fight)
    runners = order.able(game, fight, who)
    others = order.find_combatants(game, fight, target)
    if any(each in runners for each in others):
        raise Refusal("Name somebody else to dash to, or away from.")
    if len(others) > 1 and not away:
        raise Refusal(f"A dash brings you up to one combatant. Name one, such as {others[0].name}.")
    for character in runners:
        if Condition.PINNED in fight.get(character.id).conditions:
            raise Refusal(f"{character.name} is pinned, and can't dash.")
        fight = order.use_action(fight, character)
        if away:
            fight = _apart(fight, character, others)
        else:
            fight = fight.update(fight.get(character.id).but(closed_with=others[0].id))
    where = "away from" if away else "up to"
    return finish_action(game, fight, runners, "dashes", "dash", where, *called(others), ".")


def _apart(fight: Fight, character: Character, others: list[Character]) -> Fight:
    for other in others:
        if fight.get(other.id).closed_with == character.id:
            fight = fight.update(fight.get(other.id).but(closed_with=None))
    return fight


def get_up(game: Game, fight: Fight, who: list[Character]) -> Fight:
    fight = ready_for_action(game, fight)
    fallen = order.able(game, fight, who)
    for character in fallen:
        fight = order.use_action(fight, character)
        combatant = fight.get(character.id)
        conditions = tuple(each for each in combatant.conditions if each is not Condition.KNOCKED_DOWN)
        fight = fight.update(combatant.but(conditions=conditions))
    return finish_action(game, fight, fallen, "gets up.", "get up.")


def coordinate(game: Game, fight: Fight, target: str, party: str) -> Fight:
    """Declares a coordinated attack, in which every attacker gets the onslaught that the last would have."""
    victim, *others = order.find_combatants(game, fight, target)
    if others or victim.health.taken_out:
        raise Refusal("A coordinated attack has one target, who is still standing.")
    attackers = [each for each in order.find_combatants(game, fight, party) if not each.health.taken_out]
    return coordinate_on(game, fight, victim, attackers)


def coordinate_on(game: Game, fight: Fight, victim: Character, attackers: list[Character]) -> Fight:
    fight = ready_for_action(game, fight)
    _require_can_coordinate(game, fight, attackers, victim)
    game.tell(
        *called(attackers),
        "coordinate an attack on",
        victim,
        ". Each will meet the last one's onslaught."
        " Until the first strikes, anyone may drop out by doing something else.",
    )
    return call_next(game, coordination.declare(fight, victim.id, tuple(each.id for each in attackers)))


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
        if not fight.get(attacker.id).has_an_action:
            raise Refusal(f"{attacker.name} has no action left this turn.")


def set_conditions(
    game: Game,
    fight: Fight,
    who: str | None,
    condition: str | None,
    on: bool | None = None,
    cover: int | None = None,
    initiative: int | None = None,
) -> Fight:
    """Sets combatants' condition, cover or initiative. With `on` left out, the condition is toggled."""
    characters = played(game, fight, who or None)
    if condition is None and cover is None and initiative is None:
        raise Refusal("Name a condition, or give a cover bonus or an initiative.")
    if condition is None and on is not None:
        raise Refusal("The on option is for a condition. To take cover away, set it to 0.")
    if condition is not None:
        if fight.attack:  # it would change a blow that is already falling
            game.require_gm()
        chosen = Condition.read(_ALIASES.get(fold(condition), condition))
        fight = _set_condition(game, fight, characters, chosen, on)
    if cover is not None:
        fight = _set_cover(game, fight, characters, cover)
    if initiative is not None:
        fight = _set_initiative(game, fight, characters, initiative)
    return call_next(game, fight)


def _set_condition(
    game: Game, fight: Fight, characters: list[Character], condition: Condition, on: bool | None
) -> Fight:
    if on is None:
        on = any(condition not in fight.get(each.id).conditions for each in characters)
    for character in characters:
        combatant = fight.get(character.id)
        conditions = tuple(each for each in combatant.conditions if each is not condition)
        if on:
            conditions += (condition,)
        fight = fight.update(combatant.but(conditions=conditions))
    game.tell(*doing(characters, "is", "are"), f"now {condition}." if on else f"no longer {condition}.")
    return fight


def _set_cover(game: Game, fight: Fight, characters: list[Character], cover: int) -> Fight:
    game.require_gm()
    limits.within(cover, 0, limits.RATING, "Cover")
    game.tell(*doing(characters, "has", "have"), f"cover of +{cover}." if cover else "no cover.")
    for character in characters:
        fight = fight.update(fight.get(character.id).but(cover=cover))
    return fight


def _set_initiative(game: Game, fight: Fight, characters: list[Character], initiative: int) -> Fight:
    game.step_in_for(characters)
    limits.within(initiative, -MOST_INITIATIVE, MOST_INITIATIVE, "Initiative")
    game.tell(*doing(characters, "now has", "now have"), f"initiative {initiative}.")
    for character in characters:
        combatant = fight.get(character.id)
        fight = fight.update(combatant.but(roll=initiative - combatant.base))
    return fight


def set_terrain(game: Game, fight: Fight, cap: int | None) -> Fight:
    game.require_gm()
    if cap is None:
        game.tell("The terrain no longer caps avoidance.")
    else:
        limits.within(cap, 0, HIGHEST_TERRAIN_CAP, "The cap")
        game.tell(f"The terrain caps avoidance at {cap}.")
    return game.put(fight.but(terrain=cap))
