"""The ladder of ranks, and a characteristic that is rated on it."""

import re
from enum import IntEnum

from rules.core.records import Value
from rules.core.text import fold, pick


class Rank(IntEnum):
    TERRIBLE = -2
    POOR = -1
    MEDIOCRE = 0
    FAIR = 1
    GOOD = 2
    GREAT = 3
    SUPERB = 4
    LEGENDARY = 5
    GODLY = 6

    def __str__(self) -> str:
        return self.name.title()

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    @classmethod
    def read(cls, text: str) -> "Rank":
        if re.fullmatch(r"-[12]|\+?[0-6]", fold(text)):
            return cls(int(fold(text)))
        return pick(text, {str(rank): rank for rank in cls}, "rank")


class Ranked(Value, frozen=True, tag="Ranked"):
    name: str
    rank: Rank

    def __str__(self) -> str:
        return f"{self.name} {self.rank}"
