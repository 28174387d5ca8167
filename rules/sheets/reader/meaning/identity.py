"""Finds who a sheet is about: their name, their type and their caste."""

import re

from rules.characters.beings import read_being
from rules.core import limits
from rules.core.text import fold, tidy
from rules.sheets.reader.layout.headings import Section, is_trait_group, section_named
from rules.sheets.reader.layout.sections import Passage
from rules.sheets.reading import Reading
from rules.sheets.trait_names import exact_name

_SHEET_WORDS = re.compile(
    r"(?:'s)?\s*\b(?:exalted(?: [123]e)? )?(?:character )?sheet\b(?: for\b)?", re.IGNORECASE
)
_PARTS = re.compile(r"[,;:()\[\]\t·•/]|  | [-–—]+ |[–—]")
# A by-line, a page's path, or the headings of a table's columns.
_NO_TITLE = re.compile(
    r"\s*(?:(?:\w+ )?by |\S+/\S+\s*$|.* [>»] |(?:attribute|ability|trait|stat)s?\s+(?:rating|value|dots)\b)",
    re.I,
)
_OPENING_LINES = 25


def settle(reading: Reading, passages: list[Passage], first_rated: Passage | None) -> None:
    """Looks in the lines above the ratings for whatever no label gave."""
    opening = passages[:_OPENING_LINES]
    if first_rated:
        opening = [each for each in opening if each.line.number <= first_rated.line.number]
    for passage in opening:
        if passage.section in (Section.UNKNOWN, Section.STORY) or passage is passages[0]:
            _read_phrases(reading, passage)
    unrated = [each for each in opening if not first_rated or each.line is not first_rated.line]
    _read_title(reading, unrated)
    reading.settle_type()


def _read_phrases(reading: Reading, passage: Passage) -> None:
    """Takes a type and a caste from phrases such as `Twilight Caste Solar`."""
    if len(passage.text) > limits.EXPRESSION:
        return
    if re.match(r"\s*(?!concept)\w[\w ]*:", passage.text, re.IGNORECASE):  # labelled as something else
        return
    phrases = [part for part in _PARTS.split(passage.text) if part.strip()]
    were_read = [_read_phrase(reading, phrase) for phrase in phrases]
    if all(were_read):
        passage.use()


def _read_phrase(reading: Reading, phrase: str) -> bool:
    being = read_being(phrase)
    if being.other_words:
        return False
    # A caste alone may be a heading, so it needs its word beside it, or a type that is already known.
    says_caste = re.search(r"caste|aspect|chosen|moon", phrase, re.IGNORECASE)
    gives_caste = being.caste and (says_caste or reading.type)
    if not (being.type or gives_caste):
        return False
    if reading.type not in (None, being.implied_type):
        return False
    reading.type = being.implied_type
    reading.caste = reading.caste or being.caste
    return True


def _read_title(reading: Reading, opening: list[Passage]) -> None:
    for passage in _possible_titles(opening):
        name = as_name(passage.text)
        if not name or passage.is_heading:  # that would name a section
            continue
        if passage.line.level or not reading.title:
            reading.title = name
        if fold(passage.text) == fold(reading.name or name):
            passage.use()
        return


def _possible_titles(opening: list[Passage]) -> list[Passage]:
    """Returns the first two marked headings, or else the first passage unless it is a row of cells."""
    opening = [each for each in opening if not _NO_TITLE.match(each.text)]
    headings = [each for each in opening if each.line.level]
    if headings:
        return headings[:2]
    if opening and "\t" not in opening[0].text.strip():
        return [opening[0]]
    return []


def as_name(title: str) -> str | None:
    """Returns the name in `Ilse, Twilight Caste (she/her)` or `Ilse's character sheet`."""
    title = _SHEET_WORDS.sub("", title[: limits.TEXT]).strip(" \t:*=~_-–—")
    if re.match(r"[\w ]*:", title) or not title[:1].isalpha():
        return None
    name = tidy(_PARTS.split(title)[0])
    if not _is_written_like_a_name(name) or section_named(name) or exact_name(name) or is_trait_group(name):
        return None
    if not read_being(name).other_words:  # only a type or a caste
        return None
    return name


def _is_written_like_a_name(text: str) -> bool:
    """Tells whether it is short, has no digits, and has capitals in at least half of its words."""
    words = text.split()
    if not words or len(words) > 8 or len(text) > limits.NAME or re.search(r"\d", text):
        return False
    capitalised = [word for word in words if not word.islower()]
    return 2 * len(capitalised) >= len(words)
