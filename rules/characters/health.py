"""Health boxes and consequences: taking them, and healing them."""

from collections.abc import Collection
from dataclasses import dataclass

from rules.characters.levels import UNMARKED, Harm, HealingTime, Marks
from rules.core.durations import DAY, HOUR, MONTH, WEEK
from rules.core.records import Count, Value, Words
from rules.core.text import Choice, listing


class Severity(Choice):
    MINOR = "Minor"
    SERIOUS = "Serious"
    CRITICAL = "Critical"
    TAKEN_OUT = "Taken Out"


LADDER = tuple(Severity)  # lightest first
THRESHOLDS = {  # the least damage that causes each severity in turn
    Harm.BASHING: (6, 9, 12, 15),
    Harm.LETHAL: (3, 6, 9, 12),
    Harm.AGGRAVATED: (0, 3, 6, 9),
}
HEALING = {
    Severity.MINOR: HealingTime(mortal=DAY, exalt=12 * HOUR),
    Severity.SERIOUS: HealingTime(mortal=WEEK, exalt=3 * DAY),
    Severity.CRITICAL: HealingTime(mortal=MONTH, exalt=2 * WEEK),
}


class Wound(Value, frozen=True, tag="Wound"):
    """A consequence."""

    severity: Severity
    name: Words | None = None
    healed: Count = 0  # seconds

    def as_seen_in(self, places: Collection[str]) -> "Wound":
        if self.name and not self.name.may_show_in(places):
            return self.but(name=None)
        return self

    def time_left(self, exalt: bool) -> int:
        times = HEALING[self.severity]
        needed = times.exalt if exalt else times.mortal
        return max(0, needed - self.healed)


@dataclass(frozen=True)
class Frame:
    """How much a body can take."""

    boxes: int
    slots: dict[Severity, int]


class Health(Value, frozen=True, tag="Health", omit_defaults=True):
    checked: Count = 0  # Health boxes that are used up
    wounds: tuple[Wound, ...] = ()  # among equals, the first heals first
    marks: Marks = UNMARKED  # in place of those two, where fights use d10s

    @property
    def taken_out(self) -> bool:
        return self.count(Severity.TAKEN_OUT) > 0

    def count(self, severity: Severity) -> int:
        return sum(wound.severity is severity for wound in self.wounds)

    def roll_up(self, severity: Severity | None, frame: Frame) -> Severity | None:
        """Returns where a hit lands: the first free place from its own severity up. None means a Health box."""
        if severity is None:
            if self.checked < frame.boxes:
                return None
            severity = Severity.MINOR
        for each in LADDER[LADDER.index(severity) :]:
            if each is not Severity.TAKEN_OUT and self.count(each) < frame.slots[each]:
                return each
        return Severity.TAKEN_OUT

    def take(self, landed: Severity | None, name: Words | None = None) -> "Health":
        if landed is None:
            return self.but(checked=self.checked + 1)
        if landed is Severity.TAKEN_OUT and self.taken_out:
            return self
        return self.but(wounds=(*self.wounds, Wound(landed, name)))

    @property
    def mending(self) -> Wound | None:
        """The consequence that is healing. Only the lightest heals at any time, and Taken Out never does."""
        healable = (wound for wound in self.wounds if wound.severity in HEALING)
        return min(healable, key=lambda wound: LADDER.index(wound.severity), default=None)

    def replace(self, old: Wound, new: Wound | None) -> "Health":
        """Returns a copy with one wound changed, or removed if `new` is None."""
        wounds = list(self.wounds)
        index = wounds.index(old)
        if new is None:
            del wounds[index]
        else:
            wounds[index] = new
        return self.but(wounds=tuple(wounds))

    def after(self, seconds: int, exalt: bool, sleep: bool) -> "Health":
        """Heals for this long. Sleep heals every Minor at the start. Spare time flows on to the next wound."""
        health = self
        while health.mending:
            wound = health.mending
            needed = wound.time_left(exalt)
            if sleep and wound.severity is Severity.MINOR:
                needed = 0
            if needed > seconds:
                return health.replace(wound, wound.but(healed=wound.healed + seconds))
            health = health.replace(wound, None)
            seconds -= needed
        return health


def severity_of(damage: int, harm: Harm) -> Severity | None:
    """Returns the worst threshold reached. Damage is never clamped, so aggravated 0 is a Minor and −1 a box."""
    worst = None
    for severity, least in zip(LADDER, THRESHOLDS[harm], strict=True):
        if damage >= least:
            worst = severity
    return worst


def say_landed(landed: Severity | None) -> str:
    return landed or "a Health box"


def why_rolled_up(reached: Severity | None, landed: Severity | None) -> str:
    """Returns a sentence on why harm landed higher than its damage reached, or nothing if it didn't."""
    if landed is None or landed is reached:
        return ""
    full: list[str] = list(LADDER[: LADDER.index(landed)])
    if reached is None:
        return f"It would be a Health box, but no {listing(['box', *full], 'or')} is free."
    return f"It would be a {reached}, but no {listing(full[LADDER.index(reached) :], 'or')} slot is free."
