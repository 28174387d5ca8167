"""The chart of prices for rank, and a test of one."""

from fractions import Fraction
from random import Random
from typing import Annotated

from msgspec import Meta

from rules.characters.ranks import Rank
from rules.core.errors import Refusal
from rules.core.records import Count, Value
from rules.core.text import signed
from rules.dice.odds import Odds, odds_of
from rules.dice.pools import Handful, Sum, throw

MOST_UP = 6
MOST_DOWN = 3
PRICES_GOING_UP: list[int] = [2**ranks - 1 for ranks in range(1, MOST_UP + 1)]  # 1 rank, 2 ranks and so on
REROLL_PRICE = 1  # for each die
DICE = 4  # in a test
FACES = 6
AVERAGE_PIPS = 14
CRITICAL_FAILURE = -5  # the worst swing
BEST_SWING = 5


def on_the_ladder(result: int) -> str:
    """Returns a result in words: 'Good', or past either end of the ladder, 'Godly +2'."""
    rank = Rank(max(Rank.TERRIBLE, min(Rank.GODLY, result)))
    if result == rank:
        return str(rank)
    return f"{rank} {signed(result - rank)}"


def price(rank: Rank, shift: int) -> int | None:
    """Returns what a shift costs in Action points; negative if it pays back. None if it is off the chart."""
    if not -MOST_DOWN <= shift <= MOST_UP:
        return None
    if not Rank.TERRIBLE <= rank + shift <= Rank.GODLY:
        return None
    if shift > 0:
        return PRICES_GOING_UP[shift - 1]
    return shift


def rank_bought(points: int) -> Rank:
    """Returns what a total buys, from Mediocre."""
    affordable = [cost for cost in PRICES_GOING_UP if cost <= points]
    return Rank(min(len(affordable), Rank.GODLY))


def to_next_rank(points: int) -> int | None:
    """Returns how many more points would buy the next rank. None at the top of the ladder."""
    cost = price(Rank.MEDIOCRE, rank_bought(points) + 1)
    if cost is None:
        return None
    return cost - points


def swing(pips: int) -> int:
    """Returns what four d6s add to a rank: half their distance from the average, rounded towards zero."""
    return int((pips - AVERAGE_PIPS) / 2)


def swing_odds(kept: tuple[int, ...] = ()) -> Odds:
    """Returns the odds of each swing from −5 to +5, if these faces stay and the other dice are rolled."""
    rolled = Handful(DICE - len(kept), FACES)
    pips = odds_of(Sum((rolled,), ()))
    ways = [0] * (BEST_SWING - CRITICAL_FAILURE + 1)
    for total, number in enumerate(pips.ways, pips.lowest + sum(kept)):
        ways[swing(total) - CRITICAL_FAILURE] += number
    return Odds(CRITICAL_FAILURE, tuple(ways))


def chance_to_meet(rank: int, target: Rank, kept: tuple[int, ...] = ()) -> Fraction:
    needed = max(target - rank, CRITICAL_FAILURE + 1)  # a critical failure meets nothing
    return swing_odds(kept).at_least(needed)


class Test(Value, frozen=True, tag="Test"):
    """A rank and its dice, with any fudging."""

    __test__ = False  # the game's word, not pytest's

    rank: Rank
    faces: tuple[Annotated[int, Meta(ge=1, le=FACES)], ...] = ()  # none until it is rolled
    shift: int = 0
    paid: int = 0  # for the shift
    rerolled: Count = 0

    @property
    def swing(self) -> int:
        return swing(sum(self.faces))

    @property
    def result(self) -> int:
        return self.rank + self.shift + self.swing

    @property
    def may_reroll(self) -> bool:
        return bool(self.faces) and not self.rerolled and self.paid <= 0

    def __str__(self) -> str:
        text = str(self.rank)
        if self.shift:
            text += f" shifted to {on_the_ladder(self.rank + self.shift)}"
        if self.faces:
            faces = " ".join(str(face) for face in sorted(self.faces, reverse=True))
            text += f", with {signed(self.swing)} from the dice ({faces}), makes {on_the_ladder(self.result)}"
        return text

    def excess(self) -> str | None:
        if price(self.rank, self.shift) is None or len(self.faces) > DICE:
            return "a test that is off the chart"
        return None

    def meets(self, target: Rank) -> bool:
        return self.result >= target and self.swing != CRITICAL_FAILURE

    def roll(self, dice: Random) -> "Test":
        return self.but(faces=throw(dice, DICE, FACES))

    def cost_of(self, shift: int) -> int:
        """Returns what this shift costs: its price from the original rank, less what is already paid."""
        full = price(self.rank, shift)
        if full is None:
            raise Refusal(
                f"{self.rank} can't shift that far. The chart goes {MOST_UP} up and {MOST_DOWN} down,"
                " and stays between Terrible and Godly."
            )
        return full - self.paid

    def shifted(self, shift: int) -> "Test":
        cost = max(0, self.cost_of(shift))
        return self.but(shift=shift, paid=self.paid + cost)

    def affordable(self, purse: int) -> bool:
        """Returns whether any fudge that could better it is within this purse."""
        if self.may_reroll and purse >= REROLL_PRICE:
            return True
        one_higher = price(self.rank, self.shift + 1)
        if one_higher is None or purse <= 0:
            return False
        return one_higher - self.paid <= purse

    def reroll(self, dice: Random, positions: tuple[int, ...]) -> "Test":
        if not self.may_reroll:
            raise Refusal("Dice can be rerolled once, and only if no points were spent on the test.")
        faces = list(self.faces)
        for position in range(len(faces)):
            if position in positions:
                faces[position] = dice.randint(1, FACES)
        return self.but(faces=tuple(faces), rerolled=len(positions))
