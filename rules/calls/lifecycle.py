"""A call follows its characters to new players, and goes on without any that are deleted."""

from rules.calls import entrant_moves
from rules.calls.call import Call, Entrant
from rules.characters.character import Character
from rules.core.records import GM
from rules.rolls.lifecycle import OpenRollLifecycle
from rules.table.game import Game
from rules.table.lifecycle import Forgotten, characters_handed_over, deleted_characters
from rules.table.seat import Seat


class CallLifecycle(OpenRollLifecycle[Call]):
    def follow(self, game: Game) -> None:
        deleted = deleted_characters(game)
        seats = game.changed_of(Seat)
        if not (deleted or seats or characters_handed_over(game)):
            return
        for roll in game.all(Call):
            left = tuple(each for each in roll.entrants if each.character not in deleted)
            if left == roll.entrants:
                _follow_players(game, roll)
            elif left and not (roll.opposed or roll.done):
                with game.following(roll):
                    entrant_moves.take_stock(game, roll.but(entrants=left))
        super().follow(game)

    def forget(self, game: Game, record: Call, person: Forgotten) -> None:
        """Its pool was among their words."""
        if record.seat == person.seat and not record.done:
            with game.following(record):
                entrant_moves.finish(game, record)


def _follow_players(game: Game, roll: Call) -> None:
    entrants = tuple(each.but(decider=_who_rolls(game, each)) for each in roll.entrants)
    if entrants != roll.entrants:
        game.put(roll.but(entrants=entrants))


def _who_rolls(game: Game, entrant: Entrant) -> str:
    """The GM, for a player who has stepped away before rolling."""
    character = game.maybe(Character, entrant.character)
    if character is None:
        return entrant.decider
    seat = game.maybe(Seat, character.decider)
    if seat and not (seat.here or entrant.has_rolled):
        return GM
    return character.decider


LIFECYCLES = (CallLifecycle(Call),)
