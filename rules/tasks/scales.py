"""Ranks of task, and how long an Interval lasts."""

import math

from rules.core import limits
from rules.core.durations import MINUTE, SEASON
from rules.core.text import Choice, count

RANKS = {1: "Prepared", 2: "Trained", 3: "Skilled", 4: "Masterful", 5: "Gifted"}
APTITUDES = ("Unskilled", "Novice", "Practiced", "Competent", "Expert", "Master")
MASTER = 5
SUCCESSES_AT_FIRST_RANK = 5
SUCCESSES_A_FURTHER_RANK = 10

_PLURALS = {"story": "stories", "century": "centuries", "millennium": "millennia"}


class Scale(Choice):
    STANDARD = "Standard"
    NARRATIVE = "Narrative"
    INFRASTRUCTURE = "Infrastructure"

    @property
    def units(self) -> dict[str, int]:
        """The unit of an Interval at 0 to 5 dots, with its size, which is only for comparing plans."""
        return _UNITS[self]

    @property
    def seconds_a_unit(self) -> int:
        """The seconds in a size of 1. It is 0 for Narrative time, which has no clock."""
        return {Scale.STANDARD: MINUTE, Scale.NARRATIVE: 0, Scale.INFRASTRUCTURE: SEASON}[self]

    def unit(self, dots: int) -> str:
        return list(self.units)[min(dots, MASTER)]

    def span(self, intervals: int, dots: int) -> str:
        """Returns how long so many Intervals take, in words."""
        if not intervals:
            return "no time"
        unit = self.unit(dots)
        return count(intervals, unit, _PLURALS.get(unit, ""))

    def length(self, intervals: int, dots: int) -> int:
        return intervals * self.units[self.unit(dots)]


# Creation's month is 28 days, its season three months, and its year five seasons. Narrative units and
# an Age have no size, so each is put beyond any task's worth of the next smaller unit.
_UNITS = {
    Scale.STANDARD: {
        "season": 120_960,
        "month": 40_320,
        "week": 10_080,
        "day": 1_440,
        "hour": 60,
        "minute": 1,
    },
    Scale.NARRATIVE: {
        "arc": 1_000**5,
        "story": 1_000**4,
        "scene": 1_000**3,
        "action": 1_000**2,
        "tick": 1_000,
        "instant": 1,
    },
    Scale.INFRASTRUCTURE: {
        "Age": 5_000_000,
        "millennium": 5_000,
        "century": 500,
        "decade": 50,
        "year": 5,
        "season": 1,
    },
}


def singular(unit: str) -> str:
    for one, many in _PLURALS.items():
        if unit == many:
            return one
    return unit.removesuffix("s")


def read_scale(text: str | None) -> Scale:
    return Scale.read(text or Scale.STANDARD)


def valid_rank(rank: int) -> int:
    return limits.within(rank, 1, len(RANKS), "A task's Rank")


def successes_needed(rank: int) -> int:
    return SUCCESSES_AT_FIRST_RANK + SUCCESSES_A_FURTHER_RANK * (rank - 1)


def average_needed(need: int, intervals: int) -> int:
    """Returns the average that finishes in so many Intervals on Fortitude alone."""
    return math.ceil(need / intervals)
