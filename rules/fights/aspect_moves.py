"""Placing a temporary Aspect, at the GM's word, and taking it away."""

from rules.characters.character import Character
from rules.charms import ending
from rules.charms.wording import read_effects
from rules.core import limits
from rules.core.errors import Refusal
from rules.core.text import fold
from rules.fights.fight import Fight
from rules.fights.order import sheets
from rules.scenes import attendance
from rules.scenes.temporary_aspect import Standing, TemporaryAspect, with_effects_on
from rules.table.finding import called, find_party
from rules.table.game import Game
from rules.table.journal import Part


def within_reach(game: Game) -> list[Character]:
    """Returns those whom the mover can name: an NPC only if it has been shown, or is in the fight here."""
    known = {each.id: each for each in (*game.characters_seen_by(game.me), *game.known_npcs)}
    for fight in game.all(Fight, game.place):
        known |= {each.id: each for each in sheets(game, fight)}
    return list(known.values())


def place(game: Game, text: str, on: str | None = None, effect: str | None = None) -> TemporaryAspect:
    bearers = find_party(game, on, among=within_reach(game)) if on else []
    return place_on(game, text, bearers, effect)


def place_on(game: Game, text: str, bearers: list[Character], effect: str | None) -> TemporaryAspect:
    game.require_seat()
    name = game.name_for_a_sheet(text, "an Aspect")
    already = game.all(TemporaryAspect, game.place)
    limits.at_most(len(already) + 1, limits.TEMPORARY_ASPECTS, "temporary Aspects in a scene")
    if any(fold(each.name.text) == fold(name.text) for each in already):
        raise Refusal("That Aspect is in this scene already.")
    reader = game.current_character or Character(id="nobody", name="An Aspect", owner=game.me.id)
    aspect = TemporaryAspect(
        id=game.new_id(),
        place=game.place,
        seat=game.me.id,
        name=name,
        on=tuple(each.id for each in bearers),
        effects=read_effects(effect or "", reader),
    )
    if game.is_gm:
        return allow(game, aspect)
    game.tell(game.me, "would place the Aspect", *_name_and_bearers(game, aspect), ".")
    return game.put(aspect)


def _name_and_bearers(game: Game, aspect: TemporaryAspect) -> list[Part]:
    if not aspect.on:
        return [aspect.name, "on the scene"]
    return [aspect.name, "on", *called(game.get(Character, id) for id in aspect.on)]


def allow(game: Game, aspect: TemporaryAspect) -> TemporaryAspect:
    game.require_gm()
    game.tell(game.me, "places the Aspect", *_name_and_bearers(game, aspect), ".")
    return with_effects_on(game, aspect.but(standing=Standing.PLACED), _affected(game, aspect))


def _affected(game: Game, aspect: TemporaryAspect) -> list[Character]:
    """Returns an Aspect's bearers. One on the scene has those in the fight, or else the players' characters there."""
    if aspect.on:
        return [game.get(Character, id) for id in aspect.on]
    for fight in game.all(Fight, aspect.place):
        return sheets(game, fight)
    current = [game.character_of(seat) for seat in game.seats if seat.here]
    played = [each for each in current if each and not each.npc]
    return attendance.in_the_scene(game, played, aspect.place)


def refuse(game: Game, aspect: TemporaryAspect) -> TemporaryAspect:
    """Refuses an Aspect, for the GM or for whoever asked for it."""
    if not game.is_gm:
        game.act_for(aspect.seat)
    game.tell("The Aspect", aspect.name, "isn't placed.")
    return game.put(aspect.but(standing=Standing.REFUSED))


def remove(game: Game, aspect: TemporaryAspect) -> TemporaryAspect:
    game.require_gm()
    return end(game, aspect)


def end(game: Game, aspect: TemporaryAspect) -> TemporaryAspect:
    for id in aspect.bearers:
        bearer = game.maybe(Character, id)
        lasting = bearer.bears(aspect.name.text) if bearer else None
        if lasting:
            ending.take_off(game, id, lasting)
    game.tell("The Aspect", aspect.name, "is gone.")
    return game.put(aspect.but(standing=Standing.GONE))
