"""Time passing in the story, and the start of a chapter."""

from rules.campaign import expiry, scene_moves
from rules.campaign.scene_moves import StillFighting
from rules.characters.character import Character
from rules.core.durations import DAY, read_duration, say_duration
from rules.core.records import Report
from rules.scenes.temporary_aspect import TemporaryAspect
from rules.table import points
from rules.table.finding import called, find_party
from rules.table.game import Game
from rules.table.journal import Entry, Story, Told
from rules.table.table import RuleSet
from rules.tasks.task import Task


class SceneMayEnd(Report):
    """A report that the time which has passed is too short to end the scene by itself."""


Passed = StillFighting | SceneMayEnd | None


def pass_time(game: Game, duration: str, sleep: bool = False, party: str | None = None) -> Passed:
    game.override()
    return _let_pass(game, read_duration(duration), sleep, find_party(game, party) if party else [])


def pass_time_of(game: Game, task: Task, everyone: bool) -> Passed:
    """Lets the time pass that a finished task took, less any that has. A day or more has sleep in it."""
    game.require_gm()
    seconds = task.seconds_to_pass
    game.put(task.but(time_passed=task.seconds_elapsed))
    at_it = [each for each in game.all(Character) if each.id in (task.leader, *task.assistants)]
    return _let_pass(game, seconds, seconds >= DAY, [] if everyone else at_it)


def _let_pass(game: Game, seconds: int, sleep: bool, named: list[Character]) -> Passed:
    """Lets time pass for those named, or with nobody named, for everyone."""
    how_long = f"{say_duration(seconds)}{', with sleep' if sleep else ''}."
    players = [each for each in named if not each.npc]
    if players:
        game.tell("Time passes for", *called(players), f": {how_long}", story=Story.TIME)
    elif named:
        game.tell(f"Time passes for some: {how_long}")
    else:
        game.tell(f"Time passes: {how_long}", story=Story.TIME)

    characters = scene_moves.not_fighting_elsewhere(game, named or game.all(Character))
    passed: Passed = None
    if sleep or seconds >= DAY:  # first, so that the motes of the scene's Charms come back meanwhile
        passed = scene_moves.end_for(game, characters, everywhere=not named)
    elif any(each.has_a_scene_to_end for each in characters) or game.all(TemporaryAspect, game.place):
        passed = SceneMayEnd()
        ids = tuple(each.id for each in named)
        game.events.append(Told(("The scene goes on.",), aside=True, characters=ids))
    expiry.pass_time(game, characters, seconds, sleep)
    return passed


def end_scene_after(game: Game, time: Entry) -> StillFighting | None:
    """Ends the scene for those for whom this entry let time pass."""
    game.override()
    named = {id for event in time.events if isinstance(event, Told) for id in event.characters}
    characters = [each for each in game.all(Character) if each.id in named or not named]
    characters = scene_moves.not_fighting_elsewhere(game, characters)
    return scene_moves.end_for(game, characters, everywhere=not named)


def new_chapter(game: Game) -> None:
    game.override()
    table = game.put(game.table.but(chapter=game.table.chapter + 1, disputes=0))
    game.tell(f"Chapter {table.chapter} begins.", story=Story.CHAPTER)
    expiry.end_chapter(game)
    if table.plays_5df:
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
