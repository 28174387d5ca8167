"""A stunt, and the choice that it offers: automatic successes, or more dice. After AlecAustin."""

from fractions import Fraction
from math import ceil, floor
from typing import Annotated

from msgspec import Meta

from rules.charms.pricing import NO_RECEIPT, Purchase, Receipt
from rules.core import limits
from rules.core.records import GM, Words
from rules.dice.pools import Difficulty, Pool, PoolRoll
from rules.rolls.open_roll import OpenRoll
from rules.table.journal import PostLink

DICE_A_SUCCESS = {1: 3, 2: 2, 3: 1}  # for a stunt that is taken, by its level
LEVELS = tuple(DICE_A_SUCCESS)
LOWEST_LEVEL = min(LEVELS)
HIGHEST_LEVEL = max(LEVELS)
Level = Annotated[int, Meta(ge=0, le=HIGHEST_LEVEL)]  # 0 is no stunt


def require_level(level: int) -> None:
    limits.within(level, LOWEST_LEVEL, HIGHEST_LEVEL, "A stunt's level")


def automatic_successes(dice: int, level: int, round_to_nearest: bool = False) -> int:
    """What a stunt is worth without rolling: a share of the dice, plus its level."""
    share = Fraction(dice, DICE_A_SUCCESS[level])
    if round_to_nearest:
        return floor(share + Fraction(1, 2)) + level  # round() would take a half to the even number
    return ceil(share) + level


def with_stunt_dice(pool: Pool, level: int) -> Pool:
    """The pool with a die for each level. Refuses a level, or a number of dice, that is out of range."""
    require_level(level)
    larger = pool.plus("stunt", level)
    limits.at_most(larger.size, limits.DICE, "dice in a roll, stunt dice included")
    return larger


def offer(pool: Pool, level: int, round_to_nearest: bool) -> tuple[int, Pool]:
    """The successes to take, and the dice to roll instead."""
    gamble = with_stunt_dice(pool, level)
    successes = automatic_successes(pool.size, level, round_to_nearest) + pool.automatic
    return max(0, successes), gamble


class Stunt(OpenRoll, frozen=True, tag="Stunt"):
    noun = "stunt"
    ends_at_next_roll = False  # no die has been shown yet, and a stunt may have several parts

    pool: Pool
    difficulty: Difficulty | None = None
    description: Words | None = None
    post: PostLink | None = None  # that describes it
    level: Level = 0  # until it is rated
    rated_by_gm: bool = False
    round_to_nearest: bool = False
    taken: int | None = None  # successes, if they were taken in place of rolling
    rolled: PoolRoll | None = None
    purchases: tuple[
        Purchase, ...
    ] = ()  # they are in its pool already, and paid for when it is taken or rolled
    receipt: Receipt = NO_RECEIPT

    def excess(self) -> str | None:
        if self.pool.explodes or self.pool.size + self.level > limits.DICE:
            return "a stunt whose odds can't be counted"
        return None

    @property
    def offer(self) -> tuple[int, Pool]:
        return offer(self.pool, self.level, self.round_to_nearest)

    @property
    def successes(self) -> int | None:
        if self.rolled:
            return self.rolled.total
        return self.taken

    @property
    def succeeded(self) -> bool:
        successes = self.successes or 0
        if self.difficulty:
            return successes >= self.difficulty.total
        return successes >= 1

    @property
    def waits_on(self) -> tuple[str, ...]:
        if self.done:
            return super().waits_on
        if not self.level:
            return (GM,)  # to rate it
        return (self.seat,)
