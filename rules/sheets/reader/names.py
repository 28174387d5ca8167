"""Turns the ids in a program's files into words."""

import re

from rules.core.text import tidy

_SMALL_WORDS = {"a", "and", "at", "for", "from", "in", "of", "on", "the", "to", "with"}


def spaced(id: str) -> str:
    """Turns an id such as `ReedInTheWind` into words."""
    words = re.sub(r"(?<=[a-z])(?=[A-Z\d])|(?<=[A-Z])(?=[A-Z][a-z])", " ", tidy(id)).split()
    for n, word in enumerate(words):
        if n > 0 and word.istitle() and word.lower() in _SMALL_WORDS:
            words[n] = word.lower()
    return " ".join(words)


def titled(words: str) -> str:
    return " ".join(
        word if n and word in _SMALL_WORDS else word[0].upper() + word[1:]
        for n, word in enumerate(words.split())
    )
