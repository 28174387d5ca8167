"""Harm, and the health levels that it marks where fights use d10s."""

from typing import NamedTuple

from rules.core.durations import DAY, HOUR, MONTH, WEEK
from rules.core.records import Count, Value
from rules.core.text import Choice, count


class Harm(Choice):
    BASHING = "bashing"
    LETHAL = "lethal"
    AGGRAVATED = "aggravated"


class HealingTime(NamedTuple):
    mortal: int
    exalt: int


Levels = tuple[int, ...]  # the penalty of each health level, in order. Incapacitated comes after them.
USUAL_LEVELS = (0, 1, 1, 2, 2, 4)
AN_EXTRAS_LEVELS = (1, 3)
HEALING_BASHING = HealingTime(mortal=12 * HOUR, exalt=3 * HOUR)
HEALING_BY_PENALTY = {
    0: HealingTime(mortal=DAY, exalt=6 * HOUR),
    1: HealingTime(mortal=WEEK, exalt=2 * DAY),
    2: HealingTime(mortal=2 * WEEK, exalt=4 * DAY),
}
HEALING_THE_REST = HealingTime(mortal=MONTH, exalt=WEEK)


class Marks(Value, frozen=True, tag="Marks", omit_defaults=True):
    """The damage on a character's health levels. The worst lies first, and the last heals first."""

    bashing: Count = 0
    lethal: Count = 0
    aggravated: Count = 0
    healed: Count = 0  # seconds, of the last

    @property
    def total(self) -> int:
        return self.bashing + self.lethal + self.aggravated

    def of(self, harm: Harm) -> int:
        number: int = getattr(self, harm)
        return number

    @property
    def in_order(self) -> list[Harm]:
        return [harm for harm in reversed(Harm) for _ in range(self.of(harm))]

    def __str__(self) -> str:
        return ", ".join(f"{self.of(harm)} {harm}" for harm in reversed(Harm) if self.of(harm))

    def _plus(self, harm: Harm, number: int) -> "Marks":
        return self.but(**{harm.value: self.of(harm) + number}, healed=0)

    def penalty(self, levels: Levels) -> int:
        return max(levels[: self.total], default=0)

    def fill(self, levels: Levels) -> bool:
        """Returns whether they reach Incapacitated."""
        return self.total > len(levels)

    def taking(self, number: int, harm: Harm, levels: Levels) -> "Marks":
        """Marks more damage. Bashing that is pushed past the end turns another to lethal, and the rest is lost."""
        if not number:
            return self
        marks = self._plus(harm, number)
        while marks.total > len(levels) + 1:
            marks = marks._plus(marks.in_order[-1], -1)
            if marks.bashing:
                marks = marks._plus(Harm.BASHING, -1)._plus(Harm.LETHAL, 1)
        return marks

    def healing(self, number: int, harm: Harm | None = None) -> "Marks":
        """Clears up to so many levels: of one harm, or else the lightest."""
        marks = self
        for each in [harm] if harm else Harm:
            cleared = min(number, marks.of(each))
            if cleared:
                marks = marks._plus(each, -cleared)
            number -= cleared
        return marks

    def time_left(self, levels: Levels, exalt: bool) -> int:
        """Returns how long the last level marked has still to heal."""
        times = HEALING_THE_REST
        if self.bashing:
            times = HEALING_BASHING
        elif not self.fill(levels):
            times = HEALING_BY_PENALTY.get(self.penalty(levels), HEALING_THE_REST)
        needed = times.exalt if exalt else times.mortal
        return max(0, needed - self.healed)

    def after(self, seconds: int, levels: Levels, exalt: bool) -> "Marks":
        """Heals for this long. Spare time flows on to the next level."""
        marks = self
        while marks.total:
            needed = marks.time_left(levels, exalt)
            if needed > seconds:
                return marks.but(healed=marks.healed + seconds)
            marks = marks.healing(1)
            seconds -= needed
        return marks


UNMARKED = Marks()


def say_levels(number: int, harm: Harm) -> str:
    return count(number, f"{harm} level")
