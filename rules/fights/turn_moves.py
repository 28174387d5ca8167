"""What a combatant does with their go, in any kind of fight: delay, hold, or end it. A group does so together."""

from rules.characters.character import Character
from rules.characters.fight_kind import FightKind
from rules.core.errors import Refusal
from rules.fights import coordination, order
from rules.fights.fight import ANYTHING_ELSE, DASH, GUARD, Action, Condition, Fight
from rules.fights.order import Who, call_next, find_combatants, ready_for_action
from rules.rolls.open_roll import close_last_roll
from rules.table.finding import called, doing
from rules.table.game import Game
from rules.table.journal import Part


def finish_action(
    game: Game, fight: Fight, who: list[Character], one: str, several: str, *rest: Part
) -> Fight:
    """Tells what they did, with the verb for one or for several, and moves the fight on."""
    for character in who:
        close_last_roll(game, character)  # their initiative can no longer be changed
    game.tell(*doing(who, one, several), *rest)
    if not fight.attack:  # Guard in mid-attack is part of that attack
        fight = fight.but(actions_taken=fight.actions_taken + 1)
    return call_next(game, fight)


def delay(game: Game, fight: Fight, who: Who = None) -> Fight:
    order.require_kind(fight, "delaying. Guard instead", FightKind.FUDGE, FightKind.FIRST)
    fight = ready_for_action(game, fight)
    delayers = order.acting(game, fight, who)
    fight = fight.delay(*(each.id for each in delayers))
    rest = ", and may act at any later point this turn."
    return finish_action(game, fight, delayers, "delays", "delay", rest)


def hold(game: Game, fight: Fight, who: Who = None) -> Fight:
    order.require_kind(fight, "holding", FightKind.FUDGE)
    fight = ready_for_action(game, fight)
    holders = order.acting(game, fight, who)
    for character in holders:
        order.require_uncommitted(fight, character)
        fight = coordination.drop_out(fight.hold(character.id), character.id)
    rest = ", giving up this action to go first next turn."
    return finish_action(game, fight, holders, "holds", "hold", rest)


def dash(game: Game, fight: Fight, target: str, away: bool = False, who: Who = None) -> Fight:
    fight = ready_for_action(game, fight)
    runners = order.able(game, fight, who)
    others = find_combatants(game, fight, target)
    if any(each in runners for each in others):
        raise Refusal("Name somebody else to dash to, or away from.")
    if len(others) > 1 and not away:
        raise Refusal(f"A dash brings you up to one combatant. Name one, such as {others[0].name}.")
    for runner in runners:
        if fight.has(runner.id, Condition.PINNED):
            raise Refusal(f"{runner.name} is pinned, and can't dash.")
        fight = order.use_action(fight, runner, DASH)
        if not fight.kind.uses_d10s:  # only 5dF asks who is close to whom
            fight = _after_running(fight, runner, others, away)
    where = "away from" if away else "up to"
    return finish_action(game, fight, runners, "dashes", "dash", where, *called(others), ".")


def _after_running(fight: Fight, runner: Character, others: list[Character], away: bool) -> Fight:
    """Brings the runner close to the one they dashed to, or parts them from those they dashed away from."""
    if not away:
        return fight.change(runner.id, closed_with=others[0].id)
    for other in others:
        if fight.get(other.id).closed_with == runner.id:
            fight = fight.change(other.id, closed_with=None)
    return fight


def end_go(game: Game, fight: Fight, who: Who = None) -> Fight:
    """Uses up an action on something that needs no arithmetic, or on nothing."""
    fight = ready_for_action(game, fight)
    done = order.acting(game, fight, who)
    until = "for now." if fight.kind.counts_ticks else "for this turn."
    fight = _with_goes_over(fight, done, ANYTHING_ELSE)
    return finish_action(game, fight, done, "is", "are", f"done {until}")


def do_something_else(game: Game, fight: Fight, who: list[Character]) -> Fight:
    """Uses one action out of turn, on something that needs no arithmetic."""
    fight = ready_for_action(game, fight)
    for character in order.acting(game, fight, who):
        fight = order.use_action(fight, character)
    return finish_action(game, fight, who, "takes", "take", "an action.")


def time_up(game: Game, fight: Fight) -> Fight:
    late = order.sheets_of(game, fight.all_up)
    fight = _with_goes_over(fight, late, GUARD).but(silences=fight.silences + 1)
    return finish_action(game, fight, late, "runs", "run", "out of time.")


def _with_goes_over(fight: Fight, characters: list[Character], action: Action) -> Fight:
    for character in characters:
        fight = coordination.drop_out(fight.finish_go(character.id, action), character.id)
    return fight


def grant(game: Game, fight: Fight, who: str) -> Fight:
    """Gives somebody an extra action."""
    game.require_gm()
    order.require_no_lone_attack(fight)
    characters = find_combatants(game, fight, who)
    game.step_in_for(characters)
    game.tell(*called(characters), "may take one more action, at any time.")
    for character in characters:
        fight = fight.change(character.id, extra_actions=fight.get(character.id).extra_actions + 1)
    return game.put(fight)
