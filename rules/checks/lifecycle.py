"""A check that stands alone takes Charms until it is done."""

from collections.abc import Iterator
from functools import partial

from rules.characters.character import Character
from rules.checks import check_moves, modifiers
from rules.checks.check_moves import OpenCheck
from rules.rolls.lifecycle import OpenRollLifecycle
from rules.table.game import Game
from rules.table.lifecycle import Opening


class CheckLifecycle(OpenRollLifecycle[OpenCheck]):
    def openings(self, game: Game, record: OpenCheck, roller: Character) -> Iterator[Opening]:
        if record.character == roller.id and not record.done:
            yield modifiers.opening(game, record, record.check, partial(check_moves.modify, game, record))


LIFECYCLES = (CheckLifecycle(OpenCheck),)
