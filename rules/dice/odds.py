"""Exact odds, by counting every way in which the dice can fall."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate
from math import comb
from operator import sub

from rules.core.errors import Refusal
from rules.dice.pools import FUDGE, Handful, Pool, Sum, face_range
from rules.dice.terms import add_up

NOT_IF_EXPLODING = "Exploding dice have no highest result, so I can't give exact odds for them."
MOST_STEPS = 2_000_000  # of counting for kept dice, which takes about half a second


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
        total = sum(result * ways for result, ways in enumerate(self.ways, self.lowest))
        return Fraction(total, sum(self.ways))

    def at_least(self, result: int) -> Fraction:
        start = max(0, result - self.lowest)
        return Fraction(sum(self.ways[start:]), sum(self.ways))

    def exactly(self, result: int) -> Fraction:
        return self.at_least(result) - self.at_least(result + 1)


def odds_of(dice: Pool | Sum) -> Odds:
    if isinstance(dice, Sum):
        return _of_sum(dice)
    odds = _of_pool(dice)
    if not dice.twice:
        return odds
    # The better of two is at most a result only if both are.
    at_most = [ways**2 for ways in accumulate(odds.ways)]
    return Odds(odds.lowest, tuple(map(sub, at_most, [0, *at_most])))


def botch_chance(pool: Pool) -> Fraction:
    """Returns the chance that every die misses, and at least one is a 1."""
    if pool.doubles is None or pool.automatic > 0 or pool.target == 1:
        return Fraction(0)
    weights = _weights(pool.sides, pool.rerolls)
    misses = sum(weights[: pool.target - 1])
    ones = weights[0]
    all_miss = misses**pool.size
    all_miss_without_a_one = (misses - ones) ** pool.size
    once = Fraction(all_miss - all_miss_without_a_one, sum(weights) ** pool.size)
    return once**2 if pool.twice else once


def _weights(sides: int, rerolls: int) -> list[int]:
    """Returns the ways in which one die ends on each face, lowest first."""
    if sides == FUDGE:
        return [1, 1, 1]
    if not rerolls:
        return [1] * sides
    # Of all pairs of throws, a low face comes only from the second, and a high face from either.
    low_faces = [rerolls] * rerolls
    high_faces = [sides + rerolls] * (sides - rerolls)
    return low_faces + high_faces


def _of_pool(pool: Pool) -> Odds:
    if pool.explodes:
        raise Refusal(NOT_IF_EXPLODING)
    ways_by_worth: Counter[int] = Counter()
    for face, weight in enumerate(_weights(pool.sides, pool.rerolls), 1):
        ways_by_worth[pool.worth(face)] += weight
    ways = _ways_for_many_dice(ways_by_worth, pool.size)
    lowest = pool.size * min(ways_by_worth) + pool.automatic
    if lowest >= 0:
        return Odds(lowest, tuple(ways))
    # A penalty can't take successes below none, so every result up to 0 counts as 0.
    index_of_one = 1 - lowest
    ways_for_none = sum(ways[:index_of_one])
    return Odds(0, (ways_for_none, *ways[index_of_one:]))


def _ways_for_many_dice(ways_by_worth: Counter[int], n: int) -> list[int]:
    """Returns the ways in which `n` dice make each number of successes, from the fewest possible up.

    They are the coefficients of (a + bx + cx²)ⁿ, where a die has a ways to be worth its least, b to be
    worth 1 more and c to be worth 2 more. Each follows from the two before it, by J. C. P. Miller's
    recurrence for powers of a polynomial.
    """
    least = min(ways_by_worth)
    most = max(ways_by_worth)
    a = ways_by_worth[least]
    b = ways_by_worth[least + 1]
    c = ways_by_worth[least + 2]
    ways = [0, a**n]  # the 0 only starts the recurrence
    for k in range(1, n * (most - least) + 1):
        from_last = (n + 1 - k) * b * ways[-1]
        from_last_but_one = (2 * n + 2 - k) * c * ways[-2]
        ways.append((from_last + from_last_but_one) // (k * a))
    return ways[1:]


def _of_sum(asked: Sum) -> Odds:
    _require_countable(asked)
    lowest = add_up(asked.terms)
    ways = [1]
    # Kept dice go first, while there are few totals to combine them with.
    for handful in sorted(asked.handfuls, key=lambda each: each.keep is None):
        low, high = face_range(handful.sides)
        counted = handful.keep or handful.number
        if handful.sign > 0:
            lowest += counted * low
            ways = _add_handful(ways, handful)
        else:
            lowest -= counted * high
            # Taking dice away is adding them to the mirror image.
            mirrored = _add_handful(ways[::-1], handful)
            ways = mirrored[::-1]
    return Odds(lowest, tuple(ways))


def _require_countable(asked: Sum) -> None:
    """Refuses dice whose odds have no end, or would take too long to count."""
    if any(each.explodes for each in asked.handfuls):
        raise Refusal(NOT_IF_EXPLODING)
    steps = 0
    totals = 0  # about how many different totals the kept dice so far can make
    for handful in asked.handfuls:
        if handful.keep:
            span = handful.keep * max(handful.sides, 3)
            steps += span * (span * handful.number // 2 + totals)
            totals += span
    if steps > MOST_STEPS:
        raise Refusal("That keeps too many dice, or too large, for me to give exact odds.")


def _add_handful(ways: list[int], handful: Handful) -> list[int]:
    if handful.keep:
        return _combine(ways, _keep_highest(handful, handful.keep))
    low, high = face_range(handful.sides)
    sides = high - low + 1
    for _ in range(handful.number):
        ways = _add_die(ways, sides, handful.rerolls)
    return ways


def _add_die(ways: list[int], sides: int, rerolls: int) -> list[int]:
    """Returns the ways to make each total, with one more die."""
    if not rerolls:
        return _add_plain_die(ways, sides)
    # Either the first throw stands, on a high face, or a second one lands on any.
    stood = [0] * rerolls + _add_plain_die(ways, sides - rerolls)
    thrown_again = _add_plain_die(ways, sides)
    return [sides * first + rerolls * second for first, second in zip(stood, thrown_again, strict=True)]


def _add_plain_die(ways: list[int], sides: int) -> list[int]:
    """Adds a die with no rerolls. Each new count is the sum of a sliding window of old ones, `sides` wide."""
    entering = ways + [0] * (sides - 1)
    leaving = [0] * sides + ways
    changes = map(sub, entering, leaving)
    return list(accumulate(changes))


def _keep_highest(handful: Handful, keep: int) -> list[int]:
    """Returns the ways in which the highest `keep` dice make each total, from the lowest up.

    It deals dice to each face in turn, from the top, until enough are dealt to be those kept.
    """
    weights = _weights(handful.sides, handful.rerolls)
    finished = [0] * (keep * (len(weights) - 1) + 1)
    dealing = {(0, 0): 1}  # ways, by the dice dealt and their total
    for face in reversed(range(len(weights))):
        lower = sum(weights[:face])
        still_dealing: Counter[tuple[int, int]] = Counter()
        for (dealt, total), ways in dealing.items():
            left = handful.number - dealt
            for here in range(left + 1):
                chosen = ways * comb(left, here) * weights[face] ** here
                if dealt + here < keep:
                    still_dealing[dealt + here, total + here * face] += chosen
                else:
                    finished[total + (keep - dealt) * face] += chosen * lower ** (left - here)
        dealing = still_dealing
    return finished


def _combine(first: list[int], second: list[int]) -> list[int]:
    """Returns the ways to make each total of two separate rolls."""
    ways = [0] * (len(first) + len(second) - 1)
    for i, these in enumerate(first):
        for j, those in enumerate(second):
            ways[i + j] += these * those
    return ways
