"""The end of a scene: whose it is, and what ends with it."""

from dataclasses import dataclass

from rules.calls import entrant_moves
from rules.calls.call import Call
from rules.campaign import expiry
from rules.characters.character import Character
from rules.core.records import GM, Report
from rules.fights import aspect_moves, fight_moves
from rules.fights.fight import Fight
from rules.scenes import attendance
from rules.scenes.attendance import in_the_scene
from rules.scenes.compel import Compel
from rules.scenes.temporary_aspect import TemporaryAspect
from rules.table.finding import called, doing, find_party
from rules.table.game import Game


@dataclass(frozen=True)
class StillFighting(Report):
    """A report that a scene has ended where a fight hasn't."""

    fight: Fight


def end_scene(game: Game, party: str | None = None) -> StillFighting | None:
    """Ends the scene for those named, or else for those who have played here since their last one."""
    game.override()
    if party:
        return end_for(game, not_fighting_elsewhere(game, find_party(game, party)))

    everyone = game.all(Character)
    fighting_here = {id for fight in game.all(Fight, game.place) for id in fight.needs}
    in_it = fighting_here | {each.id for each in in_the_scene(game, everyone, game.place)}
    leaving = not_fighting_elsewhere(game, [each for each in everyone if each.id in in_it])
    still_fighting = end_for(game, leaving, here=True)
    others = [each for each in everyone if each.id not in in_it and each.has_a_scene_to_end and not each.npc]
    if others:
        how = ", who played elsewhere. To end theirs, name them in /gm scene."
        game.tell("The scene goes on for", *called(others), how, only_for=GM)
    return still_fighting


def end_scene_of(game: Game, fight: Fight) -> None:
    """Ends the scene for those who were in a fight that is over. Whoever was elsewhere keeps their own."""
    game.require_gm()
    end_for(game, expiry.free_after(game, fight), here=not game.all(Fight, game.place))
    game.put(game.get(Fight, fight.id).but(scene_goes_on=False))


def end_fight_with_its_scene(game: Game, fight: Fight) -> Fight:
    """Ends a fight whose scene has been ended already."""
    return game.put(fight_moves.end(game, fight).but(scene_goes_on=False))


def not_fighting_elsewhere(game: Game, characters: list[Character]) -> list[Character]:
    """Leaves out anyone fighting in another thread, where time stands still. Only the GM hears: it may be private."""
    fighting = {id for fight in game.all(Fight) if not game.is_here(fight) for id in fight.needs}
    left_alone = [each for each in characters if each.id in fighting]
    if left_alone:
        game.tell(*doing(left_alone, "is", "are"), "in a fight elsewhere, and left alone.", only_for=GM)
    return [each for each in characters if each.id not in fighting]


def end_for(
    game: Game, characters: list[Character], here: bool = False, everywhere: bool = False
) -> StillFighting | None:
    """Ends these characters' scene, and that of any place which they leave empty.

    With `here`, this place's ends whoever is left in it. With `everywhere`, so does that of any empty place.
    """
    _tell_whose(game, characters)
    ids = {each.id for each in characters}
    over = _places_left_empty(game, characters, everywhere)
    if here:
        over.add(game.place)

    _end_temporary_aspects(game, ids, over)
    _end_calls(game, ids, over)
    for offer in game.all(Compel):
        if offer.character in ids:
            with game.following(offer):
                game.tell("The compel on", game.get(Character, offer.character), "lapses.")
            game.put(offer.but(done=True, lapsed=True))
    expiry.end_scene(game, characters)
    attendance.leave(game, ids)
    game.in_play.clear()  # the next scene has yet to begin
    for fight in game.all(Fight, open=False):
        if fight.place in over or ids.issuperset(each.character for each in fight.combatants):
            game.put(fight.but(scene_goes_on=False))

    for fight in game.all(Fight, game.place):
        if ids.intersection(fight.needs):
            return StillFighting(fight)
    return None


def _tell_whose(game: Game, characters: list[Character]) -> None:
    players = [each for each in characters if not each.npc]
    if not players:
        game.tell("The scene ends, though no player's character was in it.")
        return
    game.tell("The scene ends for", *called(players), ".")
    if any(each.health.wounds for each in players):
        game.tell("Consequences stay.")


def _places_left_empty(game: Game, leaving: list[Character], everywhere: bool) -> set[str]:
    """Returns the places with an Aspect or a call whose players and fighters are all leaving the scene."""
    ids = {each.id for each in leaving}
    staying = [each for each in game.all(Character) if not (each.npc or each.id in ids)]
    empty = set()
    for place in {each.place for each in (*game.all(TemporaryAspect), *game.all(Call))}:
        fighting = {each.character for fight in game.all(Fight, place) for each in fight.combatants}
        if fighting - ids or in_the_scene(game, staying, place):
            continue
        if everywhere or in_the_scene(game, leaving, place):
            empty.add(place)
    return empty


def _end_temporary_aspects(game: Game, ids: set[str], over: set[str]) -> None:
    for aspect in game.all(TemporaryAspect):
        ends = ids.issuperset(aspect.on) if aspect.on else aspect.place in over
        if ends:
            with game.following(aspect):
                aspect_moves.end(game, aspect)


def _end_calls(game: Game, ids: set[str], over: set[str]) -> None:
    for roll in game.all(Call):
        if roll.done or not (roll.place in over or ids.issuperset(each.character for each in roll.entrants)):
            continue
        with game.following(roll):
            if not roll.all_in:
                game.tell("A call for a roll lapses unanswered.")
            entrant_moves.finish(game, roll)
