"""Works out what a table's heading row says about the cells under it."""

import re
from bisect import bisect
from dataclasses import dataclass
from enum import Enum, auto
from itertools import pairwise

from rules.characters.beings import read_being
from rules.sheets.reader.layout.headings import Section, heading_words, is_trait_group, section_named
from rules.sheets.reader.layout.rows import Cell, Row
from rules.sheets.reader.layout.tokens import MAY_HAVE_RATING, is_bare_rating
from rules.sheets.trait_names import exact_name


class Holds(Enum):
    NAMES = auto()
    RATINGS = auto()
    COSTS = auto()
    DURATIONS = auto()
    MARKS = auto()  # of which Abilities are favoured
    REMARKS = auto()


# Of several columns of ratings side by side, the first here is the one that counts.
_RATINGS = "total final max maximum permanent rating dots value score level rank current base"
_HEADINGS = {
    Holds.NAMES: "name trait stat pool virtue skill merit background",
    Holds.RATINGS: _RATINGS,
    Holds.COSTS: "cost costs",
    Holds.DURATIONS: "duration lasts",
    Holds.MARKS: "favored favoured fav caste c f",
    Holds.REMARKS: """note notes description desc details effect effects summary type keywords keyword page pg book
        source ref mins min minimums prerequisites prereqs xp bp bonus start starting mod spent channels""",
}
_HOLDS = {word: holds for holds, words in _HEADINGS.items() for word in words.split()}
_OF_A_CHARM = ("duration", "lasts", "keywords")
_LEEWAY = 4  # characters by which a cell may start before its heading


@dataclass
class Column:
    heading: Cell
    holds: Holds
    section: Section | None  # None for that of the lines around the table


@dataclass
class Table:
    columns: list[Column]
    width: int

    def column_of(self, cell: Cell, row: Row) -> Column:
        """Returns the column that a cell is in: by counting cells where the table has walls, and otherwise by eye."""
        if self.width and row.width and (self.width == row.width or "  " not in row.line.text):
            before = bisect(self.columns, cell.index, key=lambda each: each.heading.index)
        else:
            before = bisect(self.columns, cell.x + _LEEWAY, key=lambda each: each.heading.x)
        if not before:
            return Column(cell, Holds.NAMES, None)
        return self.columns[before - 1]


def table_headed_by(row: Row, around: Section) -> Table | None:
    if len(row.cells) < 2 or any(is_bare_rating(cell.text) for cell in row.cells):
        return None
    others = [cell for cell in row.cells if not _is_column_heading(cell.text)]
    if 3 * len(others) > len(row.cells) or any(MAY_HAVE_RATING.search(cell.text) for cell in others):
        return None
    if any(_gives_a_caste(label.text, value.text) for label, value in pairwise(row.cells)):
        return None
    words = {_last_word(cell.text) for cell in row.cells}
    lists_charms = around is Section.UNKNOWN and "cost" in words and not words.isdisjoint(_OF_A_CHARM)
    columns = [_column(cell, Section.CHARMS if lists_charms else around) for cell in row.cells]
    if lists_charms:
        columns[0].section = columns[0].section or Section.CHARMS
    for column in columns[1:]:
        if not _is_column_heading(column.heading.text):
            column.holds = Holds.REMARKS
    _choose_among_ratings(columns)
    for left, column in pairwise(columns):
        if column.holds is not Holds.NAMES:
            column.section = left.section
    return Table(columns, row.width)


def _gives_a_caste(label: str, value: str) -> bool:
    return _last_word(label) in ("caste", "aspect") and read_being(value).caste is not None


def _last_word(text: str) -> str:
    """Returns the last word of a heading that has one or two. Returns nothing for any other."""
    words = heading_words(text)
    if len(words) not in (1, 2):
        return ""
    return words[-1]


def _is_column_heading(text: str) -> bool:
    if _last_word(text) in _HOLDS and ":" not in text and not text[-1].isdigit():
        return True
    if MAY_HAVE_RATING.search(re.sub(r"\([^()]*\)", "", text)):
        return False
    return is_trait_group(text) or section_named(text) is not None


def _column(cell: Cell, around: Section) -> Column:
    section = section_named(cell.text)
    holds = _HOLDS.get(_last_word(cell.text), Holds.NAMES)
    if section in (Section.STORY, Section.EXPERIENCE) and holds is Holds.REMARKS:
        return Column(cell, holds, None)
    if around is Section.CHARMS and (section in (Section.TRAITS, Section.POOLS) or exact_name(cell.text)):
        return Column(cell, Holds.REMARKS, None)  # a Charm's Ability, or its least Essence
    if around in (Section.COMPANION, Section.EXPERIENCE, Section.SPECIALTIES) and section is Section.TRAITS:
        return Column(cell, holds, None)
    if section or (holds is Holds.MARKS and len(cell.text) > 3 and cell.index == 0):
        return Column(cell, Holds.NAMES, section)
    return Column(cell, holds, None)


def _choose_among_ratings(columns: list[Column]) -> None:
    """Leaves one column of ratings for each column of names."""
    side_by_side: list[list[Column]] = [[]]
    for column in columns:
        if column.holds is Holds.NAMES:
            side_by_side.append([])
        elif column.holds is Holds.RATINGS:
            side_by_side[-1].append(column)
    for group in side_by_side:
        group.sort(key=lambda column: _RATINGS.split().index(_last_word(column.heading.text)))
        for column in group[1:]:
            column.holds = Holds.REMARKS
