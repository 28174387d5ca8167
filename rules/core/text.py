"""Matching what people type to what they mean, and the small grammar of saying it back."""

import difflib
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping
from enum import StrEnum
from typing import Self, TypeVar

from rules.core import limits
from rules.core.errors import Refusal

T = TypeVar("T")

_PLAIN_PUNCTUATION = str.maketrans(
    dict.fromkeys("’‘ʼ´", "'")
    | dict.fromkeys("“”„", '"')
    | dict.fromkeys("−–—‐‑‒", "-")
    | dict.fromkeys("\u200b\u200e\u200f\u2060\ufeff\u00ad", "")
)
_JOINER = "\u200d"  # holds emoji and some scripts together
_INVISIBLE_CATEGORIES = ("Cc", "Cf", "Cs", "Co")  # Unicode's control, format, surrogate and private use
_MOST_MATCHES_LISTED = 8
_MOST_OPTIONS_LISTED = 10


def tidy(text: str) -> str:
    """Returns the text as one line, without control or invisible characters."""
    line = " ".join(text.split())
    if line.isprintable():
        return line
    visible = "".join(c for c in line if c == _JOINER or unicodedata.category(c) not in _INVISIBLE_CATEGORIES)
    return " ".join(visible.split())


def straighten(text: str) -> str:
    """Undoes what phones and word processors do to quotes, dashes, spaces and digits."""
    if text.isascii():
        return text
    return unicodedata.normalize("NFKC", text.translate(_PLAIN_PUNCTUATION))


def fold(text: str) -> str:
    """Returns the form in which two spellings of one name are equal."""
    return tidy(straighten(text)).casefold()


def word_set(words: str) -> frozenset[str]:
    """Returns the words in a paragraph, which is an easier way to write a vocabulary than a list."""
    return frozenset(words.split())


def in_runs(words: list[str], longest: int, is_name: Callable[[list[str]], bool]) -> Iterator[list[str]]:
    """Yields words one at a time, except that those which make one name, such as Martial Arts, come together."""
    while words:
        size = min(longest, len(words))
        while size > 1 and not is_name(words[:size]):
            size -= 1
        yield words[:size]
        words = words[size:]


def typed(text: str, limit: int, what: str) -> str:
    """Returns somebody's own words, tidied. Refuses them if they are empty or past the limit."""
    limits.at_most(len(text.strip()), limit, f"characters in {what}")
    line = tidy(text)
    if not line:
        raise Refusal(f"{what.capitalize()} can't be empty.")
    # A few letters grow when they are normalised, which could take the text past its limit.
    return min(unicodedata.normalize("NFC", line), line, key=len)


def is_longer_than(text: str, limit: int) -> bool:
    """Returns whether stored text is past a limit. Format 2 let a typed letter grow by up to two combining marks."""
    if len(text) <= limit:
        return False
    if len(text) > 3 * limit:
        return True
    return sum(not unicodedata.category(each).startswith("M") for each in text) > limit


def whole_number(text: str | None, what: str) -> int | None:
    """Reads a whole number from a box in a form. Returns None if the box was left empty."""
    digits = fold(text or "").replace(" ", "")
    if not digits:
        return None
    if not re.fullmatch(r"[+-]?[0-9]{1,4}", digits):
        raise Refusal(f"{what} must be a whole number, such as 3.")
    return int(digits)


def quote(text: str) -> str:
    """Puts text in quotation marks, and cuts it short if it is long."""
    line = tidy(text[: limits.NAME + 1])
    if len(text) > limits.NAME:
        return f"“{line[: limits.NAME]}…”"
    return f"“{line}”"


def listing(items: Iterable[str], last: str = "and") -> str:
    """Joins items as in `Ann, Bo and Cy`. `last` is the word before the last item."""
    names = list(items)
    if len(names) < 2:
        return "".join(names)
    all_but_last = ", ".join(names[:-1])
    return f"{all_but_last} {last} {names[-1]}"


def count(number: float, one: str, many: str = "") -> str:
    """Returns a number with its noun, as in `1 day` or `2 days`. `many` is for a plural that isn't made with an s."""
    if number == 1:
        return f"1 {one}"
    plural = many or f"{one}s"
    return f"{number:.15g} {plural}"  # the default precision prints a million as 1e+06


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def nearest(text: str, names: Iterable[str], cutoff: float = 0.6) -> str:
    """Returns a suggestion to end a refusal with, or nothing."""
    by_fold = {fold(name): name for name in names}
    close = difflib.get_close_matches(fold(text[: limits.NAME]), by_fold, n=3, cutoff=cutoff)
    if not close:
        return ""
    suggestions = [by_fold[key] for key in close]
    return f" Did you mean {listing(suggestions, 'or')}?"


def which(text: str, names: list[str]) -> Refusal:
    """Returns the refusal for text that matches several names."""
    shown = names[:_MOST_MATCHES_LISTED]
    if len(names) > _MOST_MATCHES_LISTED:
        shown.append("another")
    return Refusal(f"{quote(text)} could be {listing(shown, 'or')}. Which one?")


def without_accents(text: str) -> str:
    """Returns the text folded, and as a keyboard with no accents would have it."""
    folded = fold(text)
    if folded.isascii():
        return folded
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", folded))


def _starting_with(text: str, names: Iterable[str]) -> list[str]:
    """Returns the names that start with the text. Accents are overlooked only if nothing matches with them."""
    for normalise in (fold, without_accents):
        sought = normalise(text)
        started = [name for name in names if normalise(name).startswith(sought)]
        whole = [name for name in started if normalise(name) == sought]
        if sought and started:
            return whole or started
    return []


def pick(text: str, options: Mapping[str, T], what: str) -> T:
    """Returns the option with this name, or else the only one whose name starts with it."""
    sought = fold(text)
    names = [name for name in options if fold(name) == sought]
    if not names:
        names = _starting_with(text, options)
    if len(names) == 1:
        return options[names[0]]
    if names:
        raise which(text, names)
    hint = nearest(text, options)
    if not hint and 0 < len(options) <= _MOST_OPTIONS_LISTED:
        hint = f" Choose {listing(options, 'or')}."
    raise Refusal(f"There is no {what} called {quote(text)}.{hint}")


class Choice(StrEnum):
    """A few fixed words, which people may type in any case or cut short."""

    @classmethod
    def read(cls, text: str) -> Self:
        options = {member.replace("-", " "): member for member in cls}
        spaced = fold(text).replace("-", " ").replace("_", " ")
        return pick(spaced, options, "choice")
