"""The terms of a pool that cost something: `4m`, `1wp`, `channel valor`, a Charm's name."""

import re
from enum import StrEnum

from rules.core.records import Count, Value

_MOTES = re.compile(r"(\d{1,4}) ?(?:m|motes?|(?=periph|personal))(?: ?(periph\w*|personal))?(?: motes?)?")
_CHANNEL = re.compile(r"channel(?:l?ing)? (\D+)")
_TIMES = r"(?: x| ?[×*]) ?(\d{1,4})"
_TIMES_AFTER = re.compile(rf"(.+?){_TIMES}")
_PAYING = re.compile(rf"(.+?) ?\((\d[^()]*|free)\)(?:{_TIMES})?")
_TIMES_BEFORE = re.compile(r"(\d{1,4}) ?(?:x |[×*] ?)(\D+)")


class Buys(StrEnum):
    EXCELLENCY = "excellency"
    SUCCESS = "success"
    VIRTUE = "virtue"
    CHARM = "charm"
    UNWRITTEN = "unwritten"  # free dice, from a Charm that isn't on the sheet; no pool can name it


class Spend(Value, frozen=True, tag="Spend", omit_defaults=True):
    buys: Buys
    name: str = ""  # of the Virtue or the Charm
    amount: Count = 1  # motes, or how many times over
    peripheral: bool = False
    paying: str = ""  # what a Charm whose cost varies costs this time

    def without_labels(self) -> "Spend":
        return self.but(name="", paying="")

    def __str__(self) -> str:
        """Returns the spend as it is typed in a pool."""
        match self.buys:
            case Buys.EXCELLENCY if self.peripheral:
                return f"{self.amount}m peripheral"
            case Buys.EXCELLENCY:
                return f"{self.amount}m"
            case Buys.SUCCESS:
                return "1wp"
            case Buys.VIRTUE:
                return f"channel {self.name}"
        text = spelt_for_a_pool(self.name)
        if self.paying:
            text += f" ({spelt_for_a_pool(self.paying)})"
        if self.amount != 1:
            text += f" x{self.amount}"
        if self.peripheral:
            text += " peripheral"
        return text


def read_spend(term: str) -> Spend | None:
    """Reads a term whose form shows it to be a spend. A Charm's name is left as typed, and may be no Charm's."""
    motes = _MOTES.fullmatch(term)
    if motes:
        return Spend(Buys.EXCELLENCY, amount=int(motes[1]), peripheral="periph" in term)
    channel = _CHANNEL.fullmatch(term)
    if channel:
        return Spend(Buys.VIRTUE, channel[1])
    paying = _PAYING.fullmatch(term)
    if paying:
        return Spend(Buys.CHARM, paying[1], int(paying[3] or 1), paying=paying[2])
    after = _TIMES_AFTER.fullmatch(term)
    if after:
        return Spend(Buys.CHARM, after[1], int(after[2]))
    before = _TIMES_BEFORE.fullmatch(term)
    if before:
        return Spend(Buys.CHARM, before[2], int(before[1]))
    return None


def spelt_for_a_pool(name: str) -> str:
    """Returns a Charm's name, without the signs that would be read as dice."""
    return " ".join(re.sub(r"[-+!#;,>≥*×]", " ", name).split())
