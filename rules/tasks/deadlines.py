"""How long a task has, and whether it can be done in that time without luck."""

import re

from rules.core import limits
from rules.core.durations import MINUTE, read_duration, say_duration
from rules.core.errors import Refusal
from rules.core.text import fold, listing, quote
from rules.tasks.pairs import ways_to_begin
from rules.tasks.scales import MASTER, Scale, singular
from rules.tasks.task import FORTITUDE_COST, Deadline, Interval, Task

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


def willpower_to_meet(task: Task, pairs: list[Interval]) -> int | None:
    """Returns the least Willpower with which these pairs finish the task in time, or None if no amount would."""
    needs = []
    for first in ways_to_begin(task, pairs):
        begun = task.but(intervals=task.intervals + first).with_status_updated()
        rest = _willpower_for_the_rest(begun, pairs)
        if rest is not None:
            needs.append(rest + sum(each.willpower for each in first))
    return min(needs, default=None)


def _willpower_for_the_rest(task: Task, pairs: list[Interval]) -> int | None:
    if task.late:
        return None
    if not task.open:
        return 0
    values = [(each.static_value, each.dots, task.exhausted(each.pair)) for each in pairs]
    needs = []
    for lowest_dots in range(MASTER + 1):
        allowed = [(value, exhausted) for value, dots, exhausted in values if dots >= lowest_dots]
        if allowed:
            needs.append(_fewest_repeats(task, allowed, _intervals_left(task, lowest_dots)))
    repeats = min((each for each in needs if each is not None), default=None)
    if repeats is None:
        return None
    return repeats * FORTITUDE_COST


def _intervals_left(task: Task, lowest_dots: int) -> int:
    dots = min(task.dots, lowest_dots) if task.fixed_dots is None else task.fixed_dots
    return task.time_allowed // task.scale.length(1, dots) - len(task.timed)


def _fewest_repeats(task: Task, allowed: list[tuple[int, bool]], intervals: int) -> int | None:
    """Returns the fewest repeats of the best pair that finish in time, since only the best is worth repeating.

    `allowed` has each pair's Static Value, and whether it is exhausted.
    """
    left = task.need - task.successes
    best = max(value for value, _ in allowed)
    unused = sorted((value for value, exhausted in allowed if not exhausted), reverse=True)
    must_be_used_first = (best, True) not in allowed
    for repeats in range(min(intervals - must_be_used_first, left) + 1):
        if repeats * best + sum(unused[: intervals - repeats]) >= left:
            return repeats
    return None
