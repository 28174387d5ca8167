"""Parts a text that holds several stat blocks, each under its name."""

import re
from itertools import pairwise

from rules.core import limits
from rules.sheets.reader.layout.headings import Section, section_mentioned
from rules.sheets.reader.meaning.identity import as_name

_RATING = r"\b\W{0,6}[\d●•]"
_STRENGTH = re.compile(rf"\bstr(?:ength)?{_RATING}", re.IGNORECASE)
_DEXTERITY = re.compile(rf"\bdex(?:terity)?{_RATING}", re.IGNORECASE)
_OTHER_STARTS = re.compile(
    r"\bstr/dex/sta|\bAttack \d+, Defen[cs]e \d|^Essence: \d+; Willpower", re.IGNORECASE
)
_MAY_START = re.compile("str|attack|essence")  # a quicker test, which most lines fail
_LABELLED = re.compile(r"\W*name\W*:", re.IGNORECASE)
_OF_A_REQUIREMENT = re.compile(r"\bmin|\breq|\bcost|->|→|\bxp\b|\bacc|\braises?\b|\+\d", re.IGNORECASE)
_MOST_LINES_ABOVE = 12  # from a block's name to its ratings


def stat_blocks(text: str) -> list[str]:
    """Returns each block. A second set of ratings is another's only if it is headed as the first is."""
    lines = text.splitlines()
    rated = [n for n in range(len(lines)) if _starts_the_ratings(lines[n : n + 3])]
    shape = _shape_of_title(lines, _title_above(lines, -1, rated[0])) if len(rated) > 1 else None
    if shape is None:
        return [text]
    starts = [0]
    for earlier, later in pairwise(rated):
        title = _title_above(lines, earlier, later)
        if title is None or _shape_of_title(lines, title) != shape:
            continue
        above = [line for line in lines[earlier + 1 : later] if line.strip()][-_MOST_LINES_ABOVE:]
        if not any(_heads_a_companion(line) for line in above):
            starts.append(title)
    return ["\n".join(lines[start:end]) for start, end in pairwise([*starts, len(lines)])]


def _starts_the_ratings(lines: list[str]) -> bool:
    """Tells whether the first of these lines starts a whole set of ratings, as every block has once."""
    first = lines[0][: limits.EXPRESSION]
    if not _MAY_START.search(first.lower()):
        return False
    if _OTHER_STARTS.search(first):
        return True
    if not _STRENGTH.search(first) or _OF_A_REQUIREMENT.search(first):
        return False
    return any(_DEXTERITY.search(line[: limits.EXPRESSION]) for line in lines)


def _heads_a_companion(line: str) -> bool:
    return (
        len(line.split()) <= 4 and not re.search(r"\d", line) and section_mentioned(line) is Section.COMPANION
    )


def _title_above(lines: list[str], after: int, before: int) -> int | None:
    """Returns the nearest line above some ratings that is a name, and stands after a gap or as a heading."""
    for n in range(before - 1, max(after, before - 1 - 2 * _MOST_LINES_ABOVE), -1):
        line = lines[n]
        stands_apart = n == 0 or not lines[n - 1].strip() or line.startswith("#")
        if _LABELLED.match(line) or (
            stands_apart and not line.rstrip().endswith(".") and as_name(line.lstrip("# "))
        ):
            return n
    return None


def _shape_of_title(lines: list[str], title: int | None) -> str | None:
    if title is None:
        return None
    if _LABELLED.match(lines[title]):
        return "labelled"
    return next(re.finditer(r"\W*", lines[title]))[0]
