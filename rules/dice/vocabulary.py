"""How dice notation looks up the words in a pool, without knowing what a sheet is."""

from collections.abc import Iterable

from rules.core.errors import Refusal
from rules.core.text import quote
from rules.dice.spending import Spend
from rules.dice.terms import Term


class Names:
    """The names that a pool may use. This class knows none, as for somebody with no sheet. A subclass has a sheet's."""

    def is_name(self, word: str) -> bool:
        """Returns whether the word is a whole name."""
        return False

    def is_charm(self, words: str) -> bool:
        """Returns whether these are all of a Charm's name, which may hold a number, or a word such as "channel"."""
        return False

    def starts_a_name(self, word: str) -> bool:
        """Returns whether the word is a name, or the start of one."""
        return False

    def could_be_name(self, word: str) -> bool:
        """Returns whether the word may have been meant as a name, even one cut short or mistyped."""
        return False

    def parts(self, word: str) -> tuple[Term, ...]:
        """Returns what the word adds to a pool, not yet rated: bare numbers, and names whose value is +1 or -1."""
        raise Refusal(
            f"I can't read {quote(word)} as dice, and you have no sheet here to look it up on."
            " Type a number of dice, or make a character at a table with /play."
        )

    def spends(self, word: str) -> tuple[Spend, ...]:
        """Returns what the word buys: a Charm, or whatever is in a macro."""
        return ()

    def rate(self, parts: list[Term], beside: Iterable[str] = ()) -> tuple[Term, ...]:
        """Puts a rating to each name. `beside` names traits that are in the roll already."""
        return tuple(parts)


NO_NAMES = Names()
