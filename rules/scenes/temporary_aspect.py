"""An Aspect that somebody has put on the scene, or on characters in it."""

from enum import StrEnum

from rules.characters.character import Character
from rules.characters.effects import Effect
from rules.characters.lasting import Duration, Lasting, Until
from rules.charms import ending
from rules.core.records import GM, Id, Live, Words
from rules.table.game import Game


class Standing(StrEnum):
    ASKED = "asked"
    PLACED = "placed"
    REFUSED = "refused"
    GONE = "gone"


class TemporaryAspect(Live, frozen=True, tag="TemporaryAspect"):
    noun = "temporary Aspect"

    seat: Id
    name: Words
    on: tuple[Id, ...] = ()  # characters; with none, it is on the scene
    effects: tuple[Effect, ...] = ()
    bearers: tuple[Id, ...] = ()  # those whom its effects have been put on
    standing: Standing = Standing.ASKED

    @property
    def key(self) -> str:
        return self.place

    @property
    def open(self) -> bool:
        return self.standing in (Standing.ASKED, Standing.PLACED)

    @property
    def owner(self) -> str:
        return self.seat

    @property
    def needs(self) -> tuple[str, ...]:
        return (self.seat, *self.on)

    @property
    def waits_on(self) -> tuple[str, ...]:
        if self.standing is Standing.ASKED:
            return (GM,)
        return ()


def placed_in(game: Game, place: str) -> list[TemporaryAspect]:
    """Returns the temporary Aspects that stand in a place. Anybody there can invoke them."""
    return [each for each in game.all(TemporaryAspect, place) if each.standing is Standing.PLACED]


def with_effects_on(game: Game, aspect: TemporaryAspect, characters: list[Character]) -> TemporaryAspect:
    for character in characters:
        if aspect.effects and character.id not in aspect.bearers and not character.bears(aspect.name.text):
            ending.put_on(game, character.id, Lasting(aspect.name, Duration(Until.SCENE), aspect.effects))
            aspect = aspect.but(bearers=(*aspect.bearers, character.id))
    return game.put(aspect)


def reach(game: Game, place: str, newcomers: list[Character]) -> None:
    """Puts the effects of the Aspects on a place's scene on those who have come into it."""
    for aspect in placed_in(game, place):
        if not aspect.on:
            with_effects_on(game, aspect, [game.get(Character, each.id) for each in newcomers])
