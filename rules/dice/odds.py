"""Exact odds, by counting every way in which the dice can fall."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate
from operator import sub

from rules.dice.pools import FUDGE, Pool, Sum
from rules.sheets.traits import add_up


@dataclass(frozen=True)
class Odds:
    """The number of ways to get each result, from `lowest` up."""

    lowest: int
    ways: tuple[int, ...]

    @property
    def highest(self) -> int:
        return self.lowest + len(self.ways) - 1

    @property
    def mean(self) -> Fraction:
        return Fraction(sum(n * ways for n, ways in enumerate(self.ways, self.lowest)), sum(self.ways))

    def at_least(self, result: int) -> Fraction:
        return Fraction(sum(self.ways[max(0, result - self.lowest) :]), sum(self.ways))

    def exactly(self, result: int) -> Fraction:
        return self.at_least(result) - self.at_least(result + 1)


def odds_of(dice: Pool | Sum) -> Odds:
    return _of_pool(dice) if isinstance(dice, Pool) else _of_sum(dice)


def botch_chance(pool: Pool) -> Fraction:
    if pool.doubles is None or pool.automatic > 0 or pool.target == 1:
        return Fraction(0)
    misses = pool.target - 1
    return Fraction(misses**pool.size - (misses - 1) ** pool.size, pool.sides**pool.size)


def _of_pool(pool: Pool) -> Odds:
    """The coefficients of (a + bx + cx²)ⁿ, where a die has a faces worth 0, b worth 1 and c worth 2.

    Each follows from the two before it (J. C. P. Miller's recurrence for powers of a polynomial).
    """
    faces = Counter(pool.worth(face) for face in range(1, pool.sides + 1))
    least, most, n = min(faces), max(faces), pool.size
    a, b, c = (faces[least + step] for step in range(3))
    ways = [0, a**n]
    for k in range(1, n * (most - least) + 1):
        ways.append(((n + 1 - k) * b * ways[-1] + (2 * n + 2 - k) * c * ways[-2]) // (k * a))
    lowest = n * least + pool.automatic
    # A penalty can't take successes below none.
    lost = max(0, -lowest)
    return Odds(max(0, lowest), (sum(ways[1 : lost + 2]), *ways[lost + 2 :]))


def _of_sum(asked: Sum) -> Odds:
    lowest, ways = add_up(asked.terms), [1]
    for handful in asked.handfuls:
        low, high = (-1, 1) if handful.sides == FUDGE else (1, handful.sides)
        lowest += handful.number * (low if handful.sign > 0 else -high)
        for _ in range(handful.number):
            ways = _add_die(ways, high - low + 1)
    return Odds(lowest, tuple(ways))


def _add_die(ways: list[int], sides: int) -> list[int]:
    """Each new count is the sum of a window of old ones, `sides` wide."""
    return list(accumulate(map(sub, ways + [0] * (sides - 1), [0] * sides + ways)))
