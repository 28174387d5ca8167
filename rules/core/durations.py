"""Lengths of time, in seconds, as people type and read them."""

import re
from fractions import Fraction

from rules.core import limits
from rules.core.errors import Refusal
from rules.core.text import count, fold, quote

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
WEEK = 7 * DAY
MONTH = 28 * DAY
SEASON = 3 * MONTH
YEAR = 5 * SEASON  # Creation's
LONGEST = 1_000 * MONTH

_SPELLINGS = {
    1: "s sec secs second seconds",
    MINUTE: "m min mins minute minutes",
    HOUR: "h hr hrs hour hours",
    DAY: "d day days",
    WEEK: "w wk wks week weeks",
    MONTH: "mo month months",
    SEASON: "season seasons",
    YEAR: "y yr yrs year years",
}
_UNITS = {word: seconds for seconds, words in _SPELLINGS.items() for word in words.split()}
# An amount and its unit, such as "1.5h" or "an hour", with whatever joins it to the next.
_PART = re.compile(r"(?:(\d+(?:\.\d+)?)|an?(?= )) ?([a-z]+),? ?(?:and )?")
_UNITS_SHOWN = {"day": DAY, "hour": HOUR, "minute": MINUTE, "second": 1}


def read_duration(text: str) -> int:
    """Reads a time such as `90s`, `an hour` or `1w 2d`, as seconds."""
    limits.at_most(len(text), limits.NAME, "characters in a duration")
    folded = fold(text)
    parts = _PART.findall(folded)
    left_over = _PART.sub("", folded)
    units_are_known = all(unit in _UNITS for _, unit in parts)
    if not parts or left_over or not units_are_known:
        raise Refusal(f"I can't read {quote(text)} as a time. Try 90s, 10 min, 3 days or 1w 2d.")
    seconds = round(sum(Fraction(amount or 1) * _UNITS[unit] for amount, unit in parts))
    if not 0 < seconds <= LONGEST:
        raise Refusal(f"A time must be from 1 second to {LONGEST // MONTH:,} months.")
    return seconds


def say_duration(seconds: int) -> str:
    """Returns a time in words, such as `1 day 12 hours`."""
    parts = []
    for name, size in _UNITS_SHOWN.items():
        number, seconds = divmod(seconds, size)
        if number:
            parts.append(count(number, name))
    return " ".join(parts) or "no time"
