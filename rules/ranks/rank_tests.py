"""A test of rank, and fudging it with Action points."""

from rules.characters.ranks import Rank
from rules.core.errors import Refusal
from rules.core.records import GM, Words
from rules.core.text import count
from rules.ranks.ladder import REROLL_PRICE, Test
from rules.ranks.ranked_traits import read_rank
from rules.rolls.open_roll import OpenRoll, close_last_roll, require_player
from rules.table import points
from rules.table.game import Game
from rules.table.journal import Part
from rules.table.seat import Seat


class RankTest(OpenRoll, frozen=True, tag="RankTest"):
    noun = "rank test"

    test: Test
    characteristic: Words | None = None
    against: Rank | None = None
    against_trait: Words | None = None  # the bought trait that has that rank
    selling: int | None = None  # a lower shift, which waits for the GM

    @property
    def waits_on(self) -> tuple[str, ...]:
        if self.done or self.selling is None:
            return ()
        return (GM,)


def start(game: Game, rank: str, against: str | None = None, shift_by: int = 0) -> RankTest:
    me = game.me
    target, against_trait = None, None
    if against is not None:
        target, against_trait = read_rank(game, against)
    close_last_roll(game, game.current_character or me)
    own, characteristic = read_rank(game, rank, game.current_character)
    roll = RankTest(
        id=game.new_id(),
        place=game.place,
        seat=me.id,
        test=Test(own),
        characteristic=characteristic,
        against=target,
        against_trait=against_trait,
    )
    if shift_by:
        return shift(game, roll, shift_by)
    return _tell_result(game, roll)


def _tell_result(game: Game, roll: RankTest) -> RankTest:
    """Rolls the dice, if that is still to do, and tells how the test stands."""
    test = roll.test
    if not test.faces:
        test = test.roll(game.dice)
    seat = game.get(Seat, roll.seat)
    trait: list[Part] = [roll.against_trait, "at"] if roll.against_trait else []
    if roll.against is None:
        game.tell(seat, f"makes a test: {test}.")
    elif test.meets(roll.against):
        game.tell(seat, "succeeds against", *trait, f"{roll.against}: {test}.")
    else:
        game.tell(seat, "fails against", *trait, f"{roll.against}: {test}.")
    return game.put(roll.but(test=test, selling=None, done=not seat.has_a_purse))


def shift(game: Game, roll: RankTest, by: int) -> RankTest:
    """Buys a higher rank, or asks the GM's leave to sell down to a lower one."""
    require_player(game, roll)
    cost = max(0, roll.test.cost_of(by))
    seat = game.get(Seat, roll.seat)
    if by > roll.test.shift:
        points.spend(game, roll.seat, cost)
        game.tell(seat, f"spends {count(cost, 'Action point')} on rank.")
        return _tell_result(game, roll.but(test=roll.test.shifted(by)))
    if not seat.has_a_purse:
        raise Refusal("The GM has no Action points, so can't lower a rank to gain some.")
    # Without the GM's say, any idle roll would mint points.
    game.tell(seat, f"asks to sell {roll.test.rank} down to {Rank(roll.test.rank + by)}.")
    return game.put(roll.but(selling=by))


def answer_sale(game: Game, roll: RankTest, approved: bool) -> RankTest:
    game.require_gm()
    if approved and roll.selling is not None:
        paid = points.pay_out(game, roll.seat, -roll.test.cost_of(roll.selling))
        game.tell(game.me, f"approves the sale, for {count(paid, 'Action point')}.")
        roll = roll.but(test=roll.test.but(shift=roll.selling, paid=roll.test.paid - paid))
    else:
        game.tell(game.me, "refuses the sale.")
    return _tell_result(game, roll)


def reroll(game: Game, roll: RankTest, positions: tuple[int, ...]) -> RankTest:
    require_player(game, roll)
    cost = len(positions) * REROLL_PRICE
    points.spend(game, roll.seat, cost)
    game.tell(game.get(Seat, roll.seat), f"spends {count(cost, 'Action point')} on a reroll.")
    return _tell_result(game, roll.but(test=roll.test.reroll(game.dice, positions)))
