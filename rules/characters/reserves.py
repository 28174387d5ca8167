"""Defines what a character spends and regains: pools, and tracks."""

from rules.core.records import Count, Value
from rules.core.text import Choice


class Reserve(Choice):
    """What a character spends and regains."""

    WILLPOWER = "Willpower"
    MOTES = "motes"
    AGENCY = "Agency"  # which has no maximum to refill to

    def amount(self, number: int) -> str:
        """Returns an amount in words, such as `3 motes` or `1 Willpower`."""
        if self is Reserve.MOTES and number == 1:
            return "1 mote"
        return f"{number} {self}"


class Refill(Choice):
    """When a track goes back to its maximum by itself."""

    REST = "rest"
    SCENE = "scene"
    CHAPTER = "chapter"


class Track(Value, frozen=True, tag="Track", omit_defaults=True):
    """A counter that the bot keeps and doesn't interpret, such as XP or Limit."""

    name: str
    value: Count
    maximum: Count | None = None
    refills: Refill | None = None

    def __str__(self) -> str:
        if self.maximum is None:
            return f"{self.name} {self.value}"
        return f"{self.name} {self.value}/{self.maximum}"

    @property
    def in_full(self) -> str:
        """Returns the track as a sheet has it, such as `Prayers 2/3 (each rest)`."""
        if self.refills is None:
            return str(self)
        return f"{self} (each {self.refills})"

    def after(self, refill: Refill) -> "Track":
        """Returns the track after a rest, a scene or a chapter: full, if that is when it refills."""
        if self.refills is not refill or self.maximum is None:
            return self
        return self.but(value=self.maximum)
