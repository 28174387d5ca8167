"""What something costs, and what paying that buys."""

from collections.abc import Iterable

from rules.characters.effects import Effect
from rules.characters.lasting import INSTANT, Duration
from rules.characters.reserves import Reserve
from rules.core import limits
from rules.core.records import Count, Value
from rules.core.text import count, listing


class Cost(Value, frozen=True, tag="Cost", omit_defaults=True):
    motes: Count = 0
    willpower: Count = 0
    agency: Count = 0
    boxes: Count = 0  # of Health
    tracks: tuple[tuple[str, Count], ...] = ()
    peripheral: Count = 0  # how many of its motes come from the peripheral pool first

    @classmethod
    def of(cls, reserve: Reserve, amount: int) -> "Cost":
        match reserve:
            case Reserve.MOTES:
                return cls(motes=amount)
            case Reserve.WILLPOWER:
                return cls(willpower=amount)
            case Reserve.AGENCY:
                return cls(agency=amount)

    @property
    def amounts(self) -> dict[Reserve, int]:
        """How much it takes from each reserve that it draws on."""
        every = {Reserve.MOTES: self.motes, Reserve.WILLPOWER: self.willpower, Reserve.AGENCY: self.agency}
        return {reserve: amount for reserve, amount in every.items() if amount}

    def __add__(self, other: "Cost") -> "Cost":
        tracks: dict[str, int] = {}
        for name, amount in self.tracks + other.tracks:
            if amount:
                tracks[name] = tracks.get(name, 0) + amount
        return Cost(
            motes=self.motes + other.motes,
            willpower=self.willpower + other.willpower,
            agency=self.agency + other.agency,
            boxes=self.boxes + other.boxes,
            tracks=tuple(tracks.items()),
            peripheral=self.peripheral + other.peripheral,
        )

    def times(self, number: int) -> "Cost":
        return total([self] * number)

    def without_labels(self) -> "Cost":
        return self.but(tracks=())

    def __bool__(self) -> bool:
        return bool(self.amounts or self.boxes or self.tracks)

    def __str__(self) -> str:
        parts = [reserve.amount(amount) for reserve, amount in self.amounts.items()]
        if self.boxes:
            parts.append(count(self.boxes, "Health box", "Health boxes"))
        parts += [f"{amount} {name}" for name, amount in self.tracks]
        return listing(parts) or "nothing"


FREE = Cost()


def total(costs: Iterable[Cost]) -> Cost:
    return sum(costs, FREE)


class Purchase(Value, frozen=True, tag="Purchase", omit_defaults=True):
    longest_text = limits.LINE

    name: str
    cost: Cost
    effects: tuple[Effect, ...] = ()
    lasts: Duration = INSTANT
    is_charm: bool = False
    by_the_mote: Count = 0  # the dice that it buys so, which share one cap; a success counts as two
    text: str = ""  # for people to read, and the GM to rule on

    def without_labels(self) -> "Purchase":
        return self.but(name="", text="")


class Receipt(Value, frozen=True, tag="Receipt", omit_defaults=True):
    """What went on a roll, for its card to show."""

    longest_text = limits.LINE

    paid: Cost = FREE
    left: str = ""  # in whatever was drawn on, just afterwards
    charms: tuple[str, ...] = ()
    anima: str = ""  # if it changed
    texts: tuple[str, ...] = ()  # of its Charms

    def without_labels(self) -> "Receipt":
        return self.but(left="", charms=(), texts=())


NO_RECEIPT = Receipt()
