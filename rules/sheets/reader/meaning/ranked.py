"""Ranked characteristics, such as `Sneaking Great`."""

import re

from rules.characters.ranks import Ranked
from rules.core.text import fold, word_set
from rules.sheets.format.ratings import read_ranked

# On a whole sheet, what follows one of these is a description: `Hair: Fair`.
_DESCRIPTIVE = word_set(
    """alignment build complexion concept condition demeanor demeanour eyes eyesight hair health intimacy is looks
    motivation nature quality resources skin the very wealth"""
)


def ranked_in(text: str) -> list[Ranked]:
    """Returns the ranked characteristics in a text that has nothing else, and each rank with a capital."""
    found = []
    for piece in filter(str.strip, re.split(r"[,;\t]", text)):
        ranked = read_ranked(piece.strip())
        if (
            not ranked
            or str(ranked.rank).lower() in piece
            or _DESCRIPTIVE.intersection(fold(ranked.name).split())
        ):
            return []
        found.append(ranked)
    return found
