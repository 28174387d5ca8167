"""A test of rank that stays open for fudging."""

from rules.characters.ranks import Rank
from rules.core.records import GM, Words
from rules.ranks.ladder import Test
from rules.rolls.open_roll import OpenRoll


class RankTest(OpenRoll, frozen=True, tag="RankTest"):
    noun = "rank test"

    test: Test
    characteristic: Words | None = None
    against: Rank | None = None
    selling: int | None = None  # a lower shift, which waits for the GM

    @property
    def waits_on(self) -> tuple[str, ...]:
        if self.done or self.selling is None:
            return ()
        return (GM,)
