"""Reads how long a task has."""

import re

from rules.core import limits
from rules.core.durations import MINUTE, read_duration, say_duration
from rules.core.errors import Refusal
from rules.core.text import fold, listing, quote
from rules.tasks.scales import MASTER, Scale, singular
from rules.tasks.task import Deadline

_COUNTED = re.compile(r"(\d{1,3}|an?|one) ?([a-z]+)")
_NONE = ("none", "no", "off")


def read_deadline(text: str | None, scale: Scale) -> Deadline | None:
    """Reads a number of one of the scale's units or, on the Standard scale, any length of time."""
    if not text or fold(text) in _NONE:
        return None
    limits.at_most(len(text), limits.NAME, "characters in a deadline")
    counted = _COUNTED.fullmatch(fold(text))
    dots_by_unit = {fold(unit): dots for dots, unit in enumerate(scale.units)}
    if counted and singular(counted[2]) in dots_by_unit and counted[1].strip("0"):
        number = int(counted[1]) if counted[1].isdecimal() else 1
        dots = dots_by_unit[singular(counted[2])]
        return Deadline(number, dots, scale.span(number, dots))
    if scale is not Scale.STANDARD:
        raise Refusal(
            f"I can't read {quote(text)} as a deadline on the {scale} scale."
            f" Give a number, and {listing(scale.units, 'or')}."
        )
    minutes = max(1, read_duration(text) // MINUTE)
    return Deadline(minutes, MASTER, say_duration(minutes * MINUTE))
