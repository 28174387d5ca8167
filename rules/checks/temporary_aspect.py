"""An Aspect that somebody has put on the scene, or on characters in it."""

from enum import StrEnum

from rules.characters.effects import Effect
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
    """Anybody there can invoke these."""
    return [each for each in game.all(TemporaryAspect, place) if each.standing is Standing.PLACED]
