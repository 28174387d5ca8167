"""An open attack on d10s follows its fight, and takes Charms until it is thrown and while it is answered."""

from collections.abc import Iterator
from functools import partial

from rules.characters.character import Character
from rules.fights.d10 import answer_moves, settling
from rules.fights.d10.attack import D10Attack
from rules.fights.d10.exchange import exchange_of
from rules.fights.lifecycle import fights_affected
from rules.rolls import attempts
from rules.rolls.attempts import Attempt
from rules.rolls.lifecycle import OpenRollLifecycle
from rules.table.game import Game
from rules.table.lifecycle import Opening


class D10AttackLifecycle(OpenRollLifecycle[D10Attack]):
    def follow(self, game: Game) -> None:
        for fight in fights_affected(game):
            attack = game.maybe(D10Attack, fight.attack)
            if attack and game.before(attack):  # a new one has only just been worked out
                with game.following(fight):
                    settling.work_out(game, attack)
        super().follow(game)

    def openings(self, game: Game, record: D10Attack, roller: Character) -> Iterator[Opening]:
        for number in record.waiting:
            if record.strikes[number].defender == roller.id:
                fits = exchange_of(game, record, number).could_use
                yield Opening(record, fits, partial(answer_moves.toggle, game, record, number))
        own = [number for number, strike in enumerate(record.strikes) if strike.attacker == roller.id]
        if own and not (record.done or record.thrown):
            first = record.strikes[own[0]]

            def put_back(offence: Attempt) -> D10Attack:
                return game.put(record.with_strike(own[0], first.but(offence=offence)))

            yield attempts.opening(game, record, roller, first.offence, put_back)

    def lose_place(self, game: Game, record: D10Attack) -> None:
        """Drops its rewards. While it is open its fight ends, and that calls it off."""
        if record.done:
            super().lose_place(game, record)


LIFECYCLES = (D10AttackLifecycle(D10Attack),)
