"""How dice notation looks up the words in a pool, without knowing what a sheet is."""

from collections.abc import Iterable
from typing import Protocol

from rules.core.errors import Refusal
from rules.core.text import quote
from rules.dice.spending import Spend
from rules.dice.terms import Term


class Names(Protocol):
    def is_name(self, word: str) -> bool:
        """Returns whether the word is a whole name."""

    def is_charm(self, words: str) -> bool:
        """Returns whether these are all of a Charm's name, which may hold a number, or a word such as "channel"."""

    def starts_a_name(self, word: str) -> bool:
        """Returns whether the word is a name, or the start of one."""

    def could_be_name(self, word: str) -> bool:
        """Returns whether the word may have been meant as a name, even one cut short or mistyped."""

    def parts(self, word: str) -> tuple[Term, ...]:
        """Returns what the word adds to a pool, not yet rated: bare numbers, and names whose value is +1 or -1."""

    def spends(self, word: str) -> tuple[Spend, ...]:
        """Returns what the word buys: a Charm, or whatever is in a macro."""

    def rate(self, parts: list[Term], beside: Iterable[str] = ()) -> tuple[Term, ...]:
        """Puts a rating to each name. `beside` names traits that are in the roll already."""


class NoNames:
    """The names of somebody with no sheet, which are none."""

    def is_name(self, word: str) -> bool:
        return False

    def is_charm(self, words: str) -> bool:
        return False

    def starts_a_name(self, word: str) -> bool:
        return False

    def could_be_name(self, word: str) -> bool:
        return False

    def parts(self, word: str) -> tuple[Term, ...]:
        raise Refusal(
            f"I can't read {quote(word)} as dice, and you have no sheet here to look it up on."
            " Type a number of dice, or make a character at a table with /play."
        )

    def spends(self, word: str) -> tuple[Spend, ...]:
        return ()

    def rate(self, parts: list[Term], beside: Iterable[str] = ()) -> tuple[Term, ...]:
        return tuple(parts)


NO_NAMES = NoNames()
