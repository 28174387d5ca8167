"""A call follows its characters to new players, and goes on without any that are deleted."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from rules.calls import entrant_moves
from rules.calls.call import Call, Entrant
from rules.characters.character import Character
from rules.checks import modifiers
from rules.core.errors import Refusal
from rules.core.records import GM
from rules.rolls import attempts
from rules.rolls.attempts import Attempt
from rules.rolls.lifecycle import OpenRollLifecycle
from rules.table.game import Game
from rules.table.lifecycle import Forgotten, Opening, characters_handed_over, deleted_characters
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

    def openings(self, game: Game, record: Call, roller: Character) -> Iterator[Opening]:
        entrant = next((each for each in record.entrants if each.character == roller.id), None)
        if entrant is None or record.done:
            return

        def put_back(attempt: Attempt) -> Call:
            declared = entrant.attempt.but(spends=attempt.spends)
            return game.put(record.with_entrant(entrant.but(attempt=declared)))

        if entrant.check:
            apply = partial(entrant_moves.modify, game, record, roller.id)
            yield modifiers.opening(game, record, entrant.check, apply)
        elif not entrant.has_rolled:
            with suppress(Refusal):  # their sheet may lack the pool
                attempt = entrant_moves.attempt_of(game, record, entrant)
                yield attempts.opening(game, record, roller, attempt, put_back, record.sight(roller).result)

    def forget(self, game: Game, record: Call, person: Forgotten) -> None:
        """Ends a call that the person made, since its pool was among their words."""
        if record.seat == person.seat and not record.done:
            with game.following(record):
                entrant_moves.finish(game, record)


def _follow_players(game: Game, roll: Call) -> None:
    entrants = tuple(each.but(decider=_who_rolls(game, each)) for each in roll.entrants)
    if entrants != roll.entrants:
        game.put(roll.but(entrants=entrants))


def _who_rolls(game: Game, entrant: Entrant) -> str:
    """Returns who decides an entrant's roll. That is the GM, for a player who has stepped away before rolling."""
    character = game.maybe(Character, entrant.character)
    if character is None:
        return entrant.decider
    seat = game.maybe(Seat, character.decider)
    if seat and not (seat.here or entrant.has_rolled):
        return GM
    return character.decider


LIFECYCLES = (CallLifecycle(Call),)
