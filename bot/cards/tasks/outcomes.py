"""What an Interval would come to, said before it is chosen."""

from fractions import Fraction

from bot.cards.kit.text import dice, percent, successes
from rules.dice.odds import odds_of
from rules.dice.pools import Pool
from rules.tasks.task import Interval, Task

TOO_LATE = " (past the deadline!)"
SLOWER = " (slower!)"  # marks a pair that would lengthen the Intervals already taken


def pair_label(interval: Interval) -> str:
    attribute, ability = interval.pair
    return f"{attribute} {interval.attribute.value} + {ability} {interval.ability.value}"


def instant_chance(interval: Interval, rolled: Pool | None = None) -> Fraction:
    """Returns the chance that a Hurry beats the Static Value. `rolled` is its pool, if anything instant adds to it."""
    return odds_of(rolled or interval.pool).at_least(interval.static_value + 1)


def if_steady(task: Task, interval: Interval, rolled: Pool | None = None) -> str:
    after = task.bank(interval)
    outcome = f"{successes(interval.successes)}, making {after.progress}"
    if task.threat:
        outcome = f"Roll {dice((rolled or interval.pool).size)}: {after.elapsed}"
    return outcome + _warnings(task, interval)


def if_hurried(task: Task, interval: Interval, rolled: Pool | None = None) -> str:
    chance = percent(instant_chance(interval, rolled))
    otherwise = task.bank(interval).elapsed + _warnings(task, interval)
    return f"{chance} to beat {interval.static_value} and take no time, else {otherwise}"


def _warnings(task: Task, interval: Interval) -> str:
    warnings = ""
    if task.slowed_by(interval):
        warnings += SLOWER
    if task.bank(interval).late:
        warnings += TOO_LATE
    return warnings
