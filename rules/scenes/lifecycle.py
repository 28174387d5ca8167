"""Temporary Aspects, and who is in which scene."""

from rules.scenes import attendance
from rules.scenes.attendance import Attendance
from rules.scenes.temporary_aspect import Standing, TemporaryAspect
from rules.table.game import Game
from rules.table.lifecycle import Lifecycle, deleted_characters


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


LIFECYCLES = (TemporaryAspectLifecycle(TemporaryAspect), AttendanceLifecycle(Attendance))
