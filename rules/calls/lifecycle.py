"""A call follows its characters to new players, and goes on without any that are deleted."""

from rules.calls import results
from rules.calls.call import Call
from rules.rolls.lifecycle import OpenRollLifecycle
from rules.table.game import Game
from rules.table.lifecycle import Forgotten, characters_handed_over, deleted_characters


class CallLifecycle(OpenRollLifecycle[Call]):
    def follow(self, game: Game) -> None:
        deleted = deleted_characters(game)
        handed_over = characters_handed_over(game)
        if not (deleted or handed_over):
            return
        for roll in game.all(Call):
            for id in handed_over.keys() & {each.character for each in roll.entrants}:
                roll = game.put(roll.with_entrant(roll.entrant(id).but(decider=handed_over[id].decider)))
            left = tuple(each for each in roll.entrants if each.character not in deleted)
            if left and left != roll.entrants and not (roll.opposed or roll.done):
                with game.following(roll):
                    results.carry_on(game, roll.but(entrants=left))
        super().follow(game)

    def forget(self, game: Game, record: Call, person: Forgotten) -> None:
        """Its pool was among their words."""
        if record.seat == person.seat:
            game.put(record.but(done=True))


LIFECYCLES = (CallLifecycle(Call),)
