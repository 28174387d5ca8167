"""Every action in a fight but the attack. A group takes one together."""

from rules.characters.character import Character
from rules.combat import actors, coordination
from rules.combat.actors import Who, ready_for_action
from rules.combat.combatant import GUARD_BONUS, Condition
from rules.combat.fight import Fight
from rules.combat.order import carry_on
from rules.core.errors import Refusal
from rules.rolls.open_roll_moves import close_last_roll
from rules.sheets.groups import called, doing
from rules.table.game import Game
from rules.table.journal import Part


def _finish(game: Game, fight: Fight, who: list[Character], one: str, several: str, *rest: Part) -> Fight:
    """Tell what they did, with the verb for one or for several, and move the fight on."""
    for character in who:
        close_last_roll(game, character)  # their initiative can no longer be changed
    game.tell(*doing(who, one, several), *rest)
    if not fight.attack:  # Guard in mid-attack is part of that attack
        fight = fight.but(actions_taken=fight.actions_taken + 1)
    return carry_on(game, fight)


def guard(game: Game, fight: Fight, who: Who = None) -> Fight:
    fight = ready_for_action(game, fight, even_in_an_attack=True)
    guards = actors.able(game, fight, who, early=True)
    for character in guards:
        fight = actors.use_action(fight, character, early=True)
        fight = fight.update(fight.get(character.id).but(guarding=True))
    return _finish(
        game, fight, guards, "guards", "guard", f": +{GUARD_BONUS} defence for the rest of the turn."
    )


def dash(game: Game, fight: Fight, target: str, away: bool = False, who: Who = None) -> Fight:
    fight = ready_for_action(game, fight)
    runners = actors.able(game, fight, who)
    others = actors.find_combatants(game, fight, target)
    if any(each in runners for each in others):
        raise Refusal("Name somebody else to dash to, or away from.")
    if len(others) > 1 and not away:
        raise Refusal(f"A dash brings you up to one combatant. Name one, such as {others[0].name}.")
    for character in runners:
        if Condition.PINNED in fight.get(character.id).conditions:
            raise Refusal(f"{character.name} is pinned, and can't dash.")
        fight = actors.use_action(fight, character)
        if away:
            fight = _apart(fight, character, others)
        else:
            fight = fight.update(fight.get(character.id).but(closed_with=others[0].id))
    where = "away from" if away else "up to"
    return _finish(game, fight, runners, "dashes", "dash", where, *called(others), ".")


def _apart(fight: Fight, character: Character, others: list[Character]) -> Fight:
    for other in others:
        if fight.get(other.id).closed_with == character.id:
            fight = fight.update(fight.get(other.id).but(closed_with=None))
    return fight


def get_up(game: Game, fight: Fight, who: list[Character]) -> Fight:
    fight = ready_for_action(game, fight)
    fallen = actors.able(game, fight, who)
    for character in fallen:
        fight = actors.use_action(fight, character)
        combatant = fight.get(character.id)
        conditions = tuple(each for each in combatant.conditions if each is not Condition.KNOCKED_DOWN)
        fight = fight.update(combatant.but(conditions=conditions))
    return _finish(game, fight, fallen, "gets up.", "get up.")


def delay(game: Game, fight: Fight, who: Who = None) -> Fight:
    fight = ready_for_action(game, fight)
    delayers = actors.acting(game, fight, who)
    fight = fight.delay(*(each.id for each in delayers))
    return _finish(game, fight, delayers, "delays", "delay", ", and may act at any later point this turn.")


def hold(game: Game, fight: Fight, who: Who = None) -> Fight:
    fight = ready_for_action(game, fight)
    holders = actors.acting(game, fight, who)
    for character in holders:
        actors.require_uncommitted(fight, character)
        fight = coordination.drop_out(fight.hold(character.id), {character.id})
    return _finish(game, fight, holders, "holds", "hold", ", giving up this action to go first next turn.")


def end_go(game: Game, fight: Fight, who: Who = None) -> Fight:
    """Use up an action on something that needs no arithmetic, or on nothing."""
    fight = ready_for_action(game, fight)
    done = actors.acting(game, fight, who)
    return _finish(game, _with_goes_over(fight, done), done, "is", "are", "done for this turn.")


def do_something_else(game: Game, fight: Fight, who: list[Character]) -> Fight:
    """Use one action out of turn, on something that needs no arithmetic."""
    fight = ready_for_action(game, fight)
    for character in actors.acting(game, fight, who):
        fight = actors.use_action(fight, character)
    return _finish(game, fight, who, "takes", "take", "an action.")


def time_up(game: Game, fight: Fight) -> Fight:
    late = [game.get(Character, each.character) for each in fight.all_up]
    fight = _with_goes_over(fight, late).but(silences=fight.silences + 1)
    return _finish(game, fight, late, "runs", "run", "out of time.")


def _with_goes_over(fight: Fight, characters: list[Character]) -> Fight:
    for character in characters:
        fight = coordination.drop_out(fight.finish_go(character.id), {character.id})
    return fight


def coordinate(game: Game, fight: Fight, target: str, party: str) -> Fight:
    """Declare a coordinated attack, in which every attacker gets the onslaught that the last would have."""
    victim, *others = actors.find_combatants(game, fight, target)
    if others or victim.health.taken_out:
        raise Refusal("A coordinated attack has one target, who is still standing.")
    attackers = [each for each in actors.find_combatants(game, fight, party) if not each.health.taken_out]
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
    return carry_on(game, coordination.declare(fight, victim.id, tuple(each.id for each in attackers)))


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
        actors.require_uncommitted(fight, attacker)
        if not fight.get(attacker.id).has_an_action:
            raise Refusal(f"{attacker.name} has no action left this turn.")
