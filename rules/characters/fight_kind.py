"""The three ways in which a table can fight."""

from rules.core.text import Choice


class FightKind(Choice):
    FUDGE = "5dF"
    FIRST = "1e"
    SECOND = "2e"

    @property
    def uses_d10s(self) -> bool:
        return self is not FightKind.FUDGE

    @property
    def counts_ticks(self) -> bool:
        return self is FightKind.SECOND

    @property
    def fallen(self) -> str:
        """What it calls somebody who can fight no more."""
        return "Incapacitated" if self.uses_d10s else "Taken Out"
