"""An open attack is worked out afresh whenever anything in its fight changes."""

from collections.abc import Iterator
from functools import partial

from rules.characters.character import Character
from rules.checks import modifiers
from rules.fights.fight import Fight
from rules.fights.fudge import answer_moves, settling
from rules.fights.fudge.attack import Attack
from rules.fights.lifecycle import fights_affected
from rules.rolls.lifecycle import OpenRollLifecycle
from rules.table.game import Game
from rules.table.lifecycle import Opening


class AttackLifecycle(OpenRollLifecycle[Attack]):
    def follow(self, game: Game) -> None:
        for fight in fights_affected(game):
            attack = game.maybe(Attack, fight.attack)
            with game.following(fight):
                if attack and game.before(attack):  # a new one has only just been worked out
                    settling.work_out(game, attack)
                settling.close_for_good(game, game.get(Fight, fight.id))
        super().follow(game)

    def openings(self, game: Game, record: Attack, roller: Character) -> Iterator[Opening]:
        for side in answer_moves.sides_of(record, roller.id):
            if answer_moves.may_add(record, side, game.is_gm):
                apply = partial(answer_moves.modify, game, record, side)
                yield modifiers.opening(game, record, record.check(side), apply, late=record.done)

    def lose_place(self, game: Game, record: Attack) -> None:
        """Does nothing. Its fight ends, and that calls it off."""


LIFECYCLES = (AttackLifecycle(Attack),)
