"""Temporary Aspects, compels, and who is in which scene."""

from rules.scenes import attendance
from rules.scenes.attendance import Attendance
from rules.scenes.compel import Compel
from rules.scenes.temporary_aspect import Standing, TemporaryAspect
from rules.table.game import Game
from rules.table.lifecycle import Lifecycle, characters_handed_over, deleted_characters


class CompelLifecycle(Lifecycle[Compel]):
    def follow(self, game: Game) -> None:
        for id, character in characters_handed_over(game).items():
            for offer in game.all(Compel, id):
                game.put(offer.but(decider=character.decider))
        for id in deleted_characters(game):
            for offer in game.all(Compel, id):
                game.put(offer.but(done=True, lapsed=True))

    def lose_place(self, game: Game, record: Compel) -> None:
        game.put(record.but(done=True, lapsed=True))


class TemporaryAspectLifecycle(Lifecycle[TemporaryAspect]):
    def follow(self, game: Game) -> None:
        deleted = deleted_characters(game)
        if not deleted:
            return
        for aspect in game.all(TemporaryAspect):
            still_on = tuple(id for id in aspect.on if id not in deleted)
            if aspect.on and not still_on:
                game.put(aspect.but(standing=Standing.GONE))
            else:
                game.put(aspect.but(on=still_on))

    def lose_place(self, game: Game, record: TemporaryAspect) -> None:
        game.put(record.but(standing=Standing.GONE))


class AttendanceLifecycle(Lifecycle[Attendance]):
    def follow(self, game: Game) -> None:
        deleted = deleted_characters(game)
        if deleted:
            attendance.leave(game, deleted)


LIFECYCLES = (
    CompelLifecycle(Compel),
    TemporaryAspectLifecycle(TemporaryAspect),
    AttendanceLifecycle(Attendance),
)
