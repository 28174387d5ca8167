"""The rainbow roll: two tests, and a die of six colours that can trump them."""

from fractions import Fraction
from functools import cache
from math import comb
from random import Random
from typing import Annotated

from msgspec import Meta

from rules.characters.ranks import Rank
from rules.core.errors import Refusal
from rules.core.records import Value
from rules.ranks.ladder import Test, swing_odds

COLOURS = ("red", "orange", "yellow", "green", "blue", "violet")  # each trumps the next
BEST_OF = {1: 0, 3: 2, 5: 4}  # rounds, and their price

Colour = Annotated[int, Meta(ge=0, le=5)]


class Round(Value, frozen=True, tag="Round"):
    tests: tuple[Test, Test]
    colours: tuple[Colour, Colour]

    @property
    def trump(self) -> int | None:
        """The side, 0 or 1, whose colour trumps the other's, if either does."""
        first, second = self.colours
        if _trumps(first, second):
            return 0
        if _trumps(second, first):
            return 1
        return None

    @property
    def winner(self) -> int | None:
        """The winning side, 0 or 1, or None for a tie, which is replayed."""
        if self.trump is not None:
            return self.trump
        first, second = self.tests
        if first.result > second.result:
            return 0
        if second.result > first.result:
            return 1
        return None

    def __str__(self) -> str:
        first, second = self.tests
        first_colour, second_colour = self.colours
        return f"{first}, on {COLOURS[first_colour]}; against {second}, on {COLOURS[second_colour]}."


def _trumps(colour: int, other: int) -> bool:
    return (colour + 1) % len(COLOURS) == other


def roll_round(dice: Random, first: Test, second: Test) -> Round:
    first = first.roll(dice)
    first_colour = dice.randint(1, len(COLOURS)) - 1
    second = second.roll(dice)
    second_colour = dice.randint(1, len(COLOURS)) - 1
    return Round((first, second), (first_colour, second_colour))


def match_winner(rounds: tuple[Round, ...], best_of: int) -> int | None:
    """Returns the side, 0 or 1, that has won enough rounds, if either has."""
    winners = [each.winner for each in rounds]
    for side in (0, 1):
        if winners.count(side) > best_of // 2:
            return side
    return None


def roll_match(dice: Random, first: Rank, second: Rank, best_of: int) -> tuple[Round, ...]:
    rounds: tuple[Round, ...] = ()
    while match_winner(rounds, best_of) is None:
        rounds += (roll_round(dice, Test(first), Test(second)),)
    return rounds


def price_of_rounds(bought: int, wanted: int) -> int:
    if wanted not in BEST_OF:
        raise Refusal("Choose best of 1, 3 or 5 rounds.")
    if wanted < bought:
        raise Refusal(f"It is already best of {bought}.")
    return BEST_OF[wanted] - BEST_OF[bought]


def chance_to_win(lead: int, best_of: int = 1, shift: int = 0) -> Fraction:
    """Returns the chance of winning a match from `lead` ranks ahead, and `shift` more in the first round."""
    first_round = _chance_in_a_round(lead + shift)
    later_round = _chance_in_a_round(lead)
    wins_needed = best_of // 2 + 1
    after_a_win = _chance_of_at_least(wins_needed - 1, best_of - 1, later_round)
    after_a_loss = _chance_of_at_least(wins_needed, best_of - 1, later_round)
    return first_round * after_a_win + (1 - first_round) * after_a_loss


def _chance_of_at_least(wins: int, rounds: int, chance: Fraction) -> Fraction:
    """Returns the chance of so many wins or more in so many rounds, each won with the same chance."""
    total = Fraction(0)
    for won in range(wins, rounds + 1):
        total += comb(rounds, won) * chance**won * (1 - chance) ** (rounds - won)
    return total


@cache
def _chance_in_a_round(lead: int) -> Fraction:
    """Returns the chance of winning a round from so many ranks ahead, with ties replayed."""
    odds = swing_odds()
    swings = range(odds.lowest, odds.highest + 1)
    ahead = sum(odds.exactly(theirs) * odds.at_least(theirs - lead + 1) for theirs in swings)
    level = sum(odds.exactly(theirs) * odds.exactly(theirs - lead) for theirs in swings)
    trump = Fraction(1, len(COLOURS))  # for each side
    no_trump = 1 - 2 * trump
    win = trump + no_trump * ahead
    tie = no_trump * level
    return win / (1 - tie)
