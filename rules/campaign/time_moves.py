"""The end of a scene or a chapter, and time passing in the story."""

from dataclasses import dataclass

from rules.calls import results
from rules.calls.call import Call
from rules.campaign.expiry import Period, TimePassed, expire
from rules.characters.character import Character
from rules.checks.compel import Compel
from rules.checks.temporary_aspect import TemporaryAspect
from rules.combat import aspect_moves, fight_moves
from rules.combat.fight import Fight
from rules.core.durations import DAY, read_duration, say_duration
from rules.sheets.groups import called, find_party
from rules.table import points
from rules.table.game import Game
from rules.table.journal import Story
from rules.table.rule_sets import RuleSet
from rules.tasks.task import Task

_SCENE_ENDS = "The scene ends, and Health returns. Consequences stay."


def _affected(game: Game, characters: list[Character]) -> list[Character]:
    """Time stands still for anyone fighting in another thread."""
    elsewhere = _fighting_elsewhere(game)
    affected = []
    for character in characters:
        if character.id in elsewhere:
            game.tell_of(character, character, "is in a fight elsewhere, and is left alone.")
        else:
            affected.append(character)
    return affected


def _named_or_everyone(game: Game, party: str | None) -> list[Character]:
    if party:
        return find_party(game, party)
    return game.all(Character)


def _fighting_elsewhere(game: Game) -> set[str]:
    """The ids of the characters in fights in other threads."""
    ids: set[str] = set()
    for fight in game.all(Fight):
        if not game.is_here(fight):
            ids.update(combatant.character for combatant in fight.combatants)
    return ids


@dataclass(frozen=True)
class StillFighting:
    """A scene has ended where a fight hasn't."""

    fight: Fight


def end_scene(game: Game, party: str | None = None) -> StillFighting | None:
    game.override()
    game.tell(_SCENE_ENDS)
    affected = _affected(game, _named_or_everyone(game, party))
    _end_scene_for(game, affected, everywhere=not party)
    for fight in game.all(Fight, game.place):
        if any(fight.find(each.id) for each in affected):
            return StillFighting(fight)
    return None


def end_scene_of(game: Game, fight: Fight) -> None:
    """For those who were in a fight that is over. Whoever was elsewhere keeps their own scene."""
    game.require_gm()
    game.tell(_SCENE_ENDS)
    ids = {each.character for each in (*fight.combatants, *fight.departed)} - _fighting_elsewhere(game)
    _end_scene_for(game, [each for each in game.all(Character) if each.id in ids], everywhere=False)


def _end_scene_for(game: Game, characters: list[Character], everywhere: bool) -> None:
    _end_temporary_aspects(game, characters, everywhere)
    ids = {each.id for each in characters}
    for offer in game.all(Compel):
        if offer.character in ids:
            game.put(offer.but(done=True, lapsed=True))
    for roll in game.all(Call, game.place):
        if roll.all_in and not roll.done:
            results.finish(game, roll)
    expire(game, characters, Period.SCENE)
    for fight in game.all(Fight, game.place, open=False):
        game.put(fight.but(scene_goes_on=False))


def _end_temporary_aspects(game: Game, affected: list[Character], everywhere: bool) -> None:
    ids = {each.id for each in affected}
    for aspect in game.all(TemporaryAspect):
        if aspect.on:
            over = ids.issuperset(aspect.on)
        else:
            over = game.is_here(aspect) or (everywhere and not game.all(Fight, aspect.place))
        if over:
            with game.following(aspect):
                aspect_moves.end(game, aspect)


def end_fight_with_its_scene(game: Game, fight: Fight) -> Fight:
    """For a fight whose scene has been ended already."""
    return game.put(fight_moves.end(game, fight).but(scene_goes_on=False))


def pass_time(game: Game, duration: str, sleep: bool = False, party: str | None = None) -> None:
    game.override()
    _let_pass(game, read_duration(duration), sleep, find_party(game, party) if party else [])


def pass_time_of(game: Game, task: Task, everyone: bool) -> None:
    """The time that a finished task took. A day or more has sleep in it."""
    game.require_gm()
    at_it = [each for each in game.all(Character) if each.id in (task.leader, *task.assistants)]
    _let_pass(game, task.seconds_elapsed, task.seconds_elapsed >= DAY, [] if everyone else at_it)
    game.put(task.but(time_passed=True))


def _let_pass(game: Game, seconds: int, sleep: bool, named: list[Character]) -> None:
    """With nobody named, it passes for everyone."""
    how_long = f"{say_duration(seconds)}, {'with' if sleep else 'without'} sleep."
    players = [each for each in named if not each.npc]
    if players:
        game.tell("Time passes for", *called(players), f": {how_long}", story=Story.TIME)
    elif named:
        game.tell(f"Time passes for some: {how_long}")
    else:
        game.tell(f"Time passes: {how_long}", story=Story.TIME)
    expire(game, _affected(game, named or game.all(Character)), TimePassed(seconds, sleep))


def new_chapter(game: Game) -> None:
    game.override()
    table = game.put(game.table.but(chapter=game.table.chapter + 1, disputes=0))
    game.tell(f"Chapter {table.chapter} begins.", story=Story.CHAPTER)
    expire(game, game.all(Character), Period.CHAPTER)
    if table.plays(RuleSet.FIGHTS):
        game.tell(f"Virtues can be channelled again, and Agency refreshes to {table.settings.agency}.")
    if table.settings.story_bank:
        game.tell("With the story bank, Action points don't refresh.")
    else:
        _refresh_purses(game, table.settings.action_points)


def _refresh_purses(game: Game, refresh: int) -> None:
    """Tops every purse up to `refresh`. Points that are staked count as still in the purse."""
    held = points.held(game)
    for seat in game.seats:
        owned = seat.points + held.get(seat.id, 0)
        points.give(game, seat.id, max(0, refresh - owned))
    if not game.table.plays(RuleSet.BIDDING):
        return
    game.tell(f"Action points refresh to {refresh}. Anyone with more keeps them.")
    for seat in game.seats:
        if seat.points < refresh:
            game.tell(seat, f"has {seat.points} to spend, since {held[seat.id]} staked in play count too.")
