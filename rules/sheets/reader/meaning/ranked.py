"""Ranked characteristics, such as `Sneaking Great`."""

import re

from rules.characters.ranks import Rank, Ranked
from rules.core.text import fold, word_set

_RANKS = {str(rank).lower(): rank for rank in Rank}
_RANKED = re.compile(r"(?P<name>[^\W\d_]{2,}(?:[ '-][^\W\d_]+){0,2}):? \(?(?P<rank>[A-Za-z]+)\)?")
_BETWEEN = re.compile(r"[,;\t](?![^()]{0,200}\))")  # not among the specialties in brackets
# On a whole sheet, what follows one of these is a description: `Hair: Fair`.
_DESCRIPTIVE = word_set(
    """alignment build complexion concept condition demeanor demeanour eyes eyesight hair health intimacy is looks
    motivation nature quality resources skin the very wealth"""
)


def take_ranked(text: str, typed: bool) -> tuple[list[Ranked], str]:
    """Those in a passage, and the rest of it. On a whole sheet, a passage must have nothing else."""
    if not any(word in text.lower() for word in _RANKS):
        return [], text
    found = []
    rest = []
    for piece in _BETWEEN.split(text):
        ranked = _ranked(piece.strip(), typed)
        if ranked:
            found.append(ranked)
        elif piece.strip():
            rest.append(piece)
    if not found or (rest and not typed):
        return [], text
    return found, ",".join(rest)


def _ranked(piece: str, typed: bool) -> Ranked | None:
    found = _RANKED.fullmatch(piece)
    if not found or found["rank"].lower() not in _RANKS:
        return None
    is_prose = found["rank"].islower() or _DESCRIPTIVE.intersection(fold(found["name"]).split())
    if is_prose and not typed:
        return None
    name = found["name"]
    return Ranked(name[0].upper() + name[1:], _RANKS[found["rank"].lower()])
