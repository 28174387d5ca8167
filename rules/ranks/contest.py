"""A rainbow roll between two people, who may fudge it."""

from typing import Literal

from rules.core.records import Count, Id, Live, Words
from rules.ranks.ladder import Test
from rules.ranks.rainbow import Round, match_winner

# The sides of a contest, which index its seats and its tests.
CHALLENGER = 0
CHALLENGED = 1


class Contest(Live, frozen=True, tag="Contest"):
    noun = "contest"

    seats: tuple[Id, Id]
    opening: tuple[Test, Test | None]  # the ranks, with any shift bought for the first round
    characteristics: tuple[Words | None, Words | None] = (None, None)
    best_of: Literal[1, 3, 5] = 1
    rounds: tuple[Round, ...] = ()
    fudging: Literal[0, 1] | None = None  # who may still alter the last round
    stood: tuple[int, ...] = ()  # who has let it stand as it now is
    paid: dict[Id, Count] = {}  # noqa: RUF012
    called_off: bool = False

    @property
    def open(self) -> bool:
        decided = self.fudging is None and match_winner(self.rounds, self.best_of) is not None
        return not (decided or self.called_off)

    @property
    def needs(self) -> tuple[str, ...]:
        return self.seats

    @property
    def stakes(self) -> dict[str, int]:
        return self.paid

    @property
    def waits_on(self) -> tuple[str, ...]:
        if not self.open:
            return ()
        if self.fudging is None:  # nothing has been rolled yet
            return (self.seats[CHALLENGED],)
        return (self.seats[self.fudging],)
