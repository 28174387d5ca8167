"""Checks and compels."""

from rules.checks.compel import Compel
from rules.checks.open_check import OpenCheck
from rules.rolls.lifecycle import OpenRollLifecycle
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


LIFECYCLES = (OpenRollLifecycle(OpenCheck), CompelLifecycle(Compel))
