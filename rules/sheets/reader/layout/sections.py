"""Turns rows into passages, each of which lies in one section of the sheet."""

import re
from dataclasses import dataclass, field
from itertools import zip_longest

from rules.sheets.reader.layout.headings import (
    Section,
    is_trait_group,
    section_mentioned,
    section_misspelt,
    section_named,
)
from rules.sheets.reader.layout.rows import Cell, Row, as_row
from rules.sheets.reader.layout.tables import Column, Holds, Table, table_headed_by
from rules.sheets.reader.layout.tokens import MAY_HAVE_RATING, is_bare_rating
from rules.sheets.reader.markup.lines import Line
from rules.sheets.trait_names import background_name, exact_name

# Below the six levels that markup has: a line that is only a section's name, then a label such as `Charms:`.
BARE = 7
LABEL = 8
# A label for one of these holds until the next, since the list after it may run on for lines.
_LISTS = (Section.TRAITS, Section.SPECIALTIES, Section.BACKGROUNDS, Section.CHARMS)
_LABEL = re.compile(r"\s*+([^\t:–—]{1,40}?)(?::| - |[–—])")
# Text from a PDF, or pasted into a command's box, runs its lines together.
_LABEL_WITHIN = re.compile(
    r"(?<=[\w)●•○*.,;] )(?<!Prerequisite )(?<!Prereq )(?<!Required )(?<!Caste )(?<!Aspect )(?<!Favored )(?<!Favoured )"
    r"(?=(?:Attributes|Abilities|Virtues|Special(?:i?ties)|Backgrounds|Merits|Charms|Attacks"
    r"|Equipment|Spells|Combos|Intimacies|Notes) ?:)"
)
_LABELS = {Holds.COSTS: "Cost: ", Holds.DURATIONS: "Duration: "}  # for the cells of such a column
_CHARMS_FIELDS = re.compile(r"\s*Cost:.{0,80}\b(?:Mins?|Type|Duration):")
_ESSENCE_POOL = re.compile(r"\bEssence Pool:? \d")
_NEVER_OF_A_CHARM = re.compile(r"\s*(?:join battle|attacks|soak|health levels|willpower)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Heading:
    line: int
    level: int
    text: str
    section: Section


@dataclass(slots=True)
class Passage:
    line: Line
    text: str
    section: Section
    headings: tuple[Heading, ...]  # those that it is under, the nearest last
    is_heading: bool = False  # and says no more than which section follows
    is_remark: bool = False  # a cell that holds nothing to read
    in_table: bool = False  # under a row of headings
    beside_traits: bool = False  # and so about the last Ability

    def use(self) -> None:
        """Records that some of it was read."""
        self.line.used = True

    def keep(self, piece: str) -> None:
        """Keeps a piece for the notes, in case the rest of its line is read."""
        self.line.unread[piece] = None

    @property
    def may_be_past_its_section(self) -> bool:
        """Tells whether its section's heading has no markup, so that nothing says where the section ends."""
        return any(each.level >= BARE and each.section is self.section for each in self.headings)


def passages_of(lines: list[Line]) -> list[Passage]:
    outline = _Outline()
    for line, following in zip_longest(lines, lines[1:]):
        if following and _CHARMS_FIELDS.match(following.text) and not MAY_HAVE_RATING.search(line.text):
            outline.expect_charm(line)
        outline.add(line)
    return outline.passages


@dataclass
class _CellGroup:
    """Cells side by side in a table's row, all in one section."""

    section: Section
    texts: list[str]


@dataclass
class _Outline:
    """Collects passages line by line, keeping track of the headings and the table that they are under."""

    passages: list[Passage] = field(default_factory=list)
    headings: tuple[Heading, ...] = ()
    table: Table | None = None
    last_line: int = -1

    @property
    def section(self) -> Section:
        if not self.headings:
            return Section.UNKNOWN
        return self.headings[-1].section

    def add(self, line: Line) -> None:
        row = as_row(line)
        if self.table and self._ends_table(self.table, row):
            self.table = None
        self.last_line = line.number
        table = table_headed_by(row, self.section)
        if table:
            self.table = table
            self._emit(line, line.text, is_heading=True)
        elif line.level:
            self._add_marked_heading(line)
        elif self._is_bare_heading(row):
            self._add_bare_heading(row)
        elif self.table:
            self._add_table_row(self.table, row)
        elif ":" in line.text:
            for piece in _LABEL_WITHIN.split(line.text):
                self._add_text(line, piece)
        else:
            self._add_text(line, line.text)

    def expect_charm(self, line: Line) -> None:
        """Starts a section of Charms at a line above a Charm's cost and type, though no heading announced one."""
        if self.section not in (Section.CHARMS, Section.GEAR, Section.COMPANION) and not line.level:
            self._enter(line, BARE, "", Section.CHARMS)

    def _ends_table(self, table: Table, row: Row) -> bool:
        if row.line.level or (table.width and not row.width) or "\n" in row.line.kept:
            return True
        after_a_gap = row.line.number > self.last_line + 1
        return not table.width and after_a_gap and len(row.cells) == 1

    def _emit(self, line: Line, text: str, is_heading: bool = False) -> None:
        self.passages.append(Passage(line, text, self.section, self.headings, is_heading))

    def _leave(self, level: int) -> None:
        self.headings = tuple(each for each in self.headings if each.level < level)

    def _enter(self, line: Line, level: int, text: str, section: Section | None) -> None:
        self._leave(level)
        if section is None or (self.section is Section.COMPANION and self.headings[-1].level < BARE):
            section = self.section
        self.headings += (Heading(line.number, level, text, section),)

    def _add_marked_heading(self, line: Line) -> None:
        before = self.section
        self._leave(line.level)
        name = re.split(r"[:\d●•○]", line.text)[0]
        section = self._section_named(name)
        if before is Section.CHARMS and (exact_name(name) or is_trait_group(name)) and section is None:
            section = before
        is_title = not self.passages or (line.level == 1 and len(line.text.split()) > 3)
        if section is None and not is_title and self.section not in (Section.CHARMS, Section.BACKGROUNDS):
            section = section_mentioned(name)
        self._enter(line, line.level, name, section)
        self._emit(line, line.text, is_heading=section is not None and self._only_names_a_section(line.text))

    def _only_names_a_section(self, text: str) -> bool:
        """Tells whether the text is only a section's name. `Abilities (28)` is, but `Essence (3)` has a rating too."""
        if not self._section_named(text):
            return False
        if section_named(text) in (Section.POOLS, Section.EXPERIENCE, Section.COMBAT, Section.COMPANION):
            return not MAY_HAVE_RATING.search(text)
        return not MAY_HAVE_RATING.search(re.sub(r"\([^()]*\)|\[[^\[\]]*\]", "", text))

    def _section_named(self, text: str) -> Section | None:
        """Returns the section that the text starts here, if any.

        Under Backgrounds, Familiar is one of them, and under Charms, Crafts is a group of them.
        """
        if self.section is Section.BACKGROUNDS and background_name(text.partition("(")[0]):
            return None
        if self.section is Section.CHARMS and exact_name(text) == "Craft":
            return None
        if self.section is Section.CHARMS or self.table:  # what follows could be taken for Charms
            return section_named(text) or section_misspelt(text)
        return section_named(text)

    def _is_bare_heading(self, row: Row) -> bool:
        """Tells whether the row is only a section's name, and in the first column of any table."""
        if len(row.cells) != 1 or (row.width > 2 and row.cells[0].index == row.width - 1):
            return False
        cell = row.cells[0]
        if self._section_named(cell.text) is None or not self._only_names_a_section(cell.text):
            return False
        return self.table is None or self.table.column_of(cell, row) is self.table.columns[0]

    def _add_bare_heading(self, row: Row) -> None:
        text = row.cells[0].text
        self.table = None
        self._enter(row.line, BARE, text, self._section_named(text))
        self._emit(row.line, text, is_heading=True)

    def _add_text(self, line: Line, text: str) -> None:
        label = _LABEL.match(text)
        if self.section is Section.CHARMS and _ESSENCE_POOL.search(text):
            self._leave(BARE)
        if not label:
            self._emit(line, text)
            return
        name = label[1]
        rest = text[label.end() :]
        section = self._section_named(name)
        if background_name(name) and is_bare_rating(rest.partition("(")[0]):
            section = None  # `Familiar: 3` is the Background, and no section
        is_a_field = name.lower() in ("charm", "crafts") or '"' in text
        if section is None:
            self._leave_charms_at(name)
            self._emit(line, text)
        elif section in _LISTS and not is_a_field:
            self._add_list(line, name, rest, section)
        else:
            self._add_labelled_line(line, name, text, section)

    def _leave_charms_at(self, label: str) -> None:
        """Ends an unmarked section of Charms, if this label is one that no Charm has."""
        if self.section is Section.CHARMS and _NEVER_OF_A_CHARM.match(label):
            self._leave(BARE)

    def _add_labelled_line(self, line: Line, label: str, text: str, section: Section) -> None:
        """Adds a line whose label names a section for that line alone."""
        if self.section is Section.CHARMS:
            self._leave_charms_at(label)
        else:
            self._leave(LABEL)
        if section in (Section.POOLS, *_LISTS) or self.section in (Section.CHARMS, Section.COMPANION):
            section = self.section
        self.passages.append(Passage(line, text, section, self.headings))

    def _add_list(self, line: Line, label: str, rest: str, section: Section) -> None:
        """Starts a section at a label. Under one Ability, though, `Specialties:` is about that line alone."""
        is_about_one = self.section is Section.TRAITS or line.bullet or label.lower().endswith("y")
        if section is Section.SPECIALTIES and is_about_one and rest.strip():
            self.passages.append(Passage(line, rest, section, self.headings, beside_traits=True))
            return
        self._enter(line, LABEL, label, section)
        self._emit(line, rest)

    def _add_table_row(self, table: Table, row: Row) -> None:
        """Adds a passage for each remark, then one for each run of cells that are in the same section."""
        groups: list[_CellGroup] = []
        titles: set[str] = set()
        for cell, following in zip_longest(row.cells, row.cells[1:]):
            column = table.column_of(cell, row)
            if _heads_its_column(cell, following, column):
                column.section = section_named(cell.text)
                continue
            section = column.section or self.section
            title = column.heading.text.split()[0]
            is_another_charm = column.holds is Holds.NAMES and title in titles and section is Section.CHARMS
            titles.add(title)
            is_a_price = column.holds is Holds.COSTS and section is not Section.CHARMS
            if column.holds is Holds.REMARKS or is_a_price:
                self.passages.append(Passage(row.line, cell.text, section, self.headings, is_remark=True))
            elif column.holds is not Holds.MARKS or len(cell.text) > 3:
                if not groups or groups[-1].section is not section or is_another_charm:
                    groups.append(_CellGroup(section, []))
                groups[-1].texts.append(_LABELS.get(column.holds, "") + cell.text)
        if not groups:
            self._emit(row.line, "", is_heading=True)
        beside_traits = False
        for group in groups:
            passage = Passage(row.line, "\t".join(group.texts), group.section, self.headings, in_table=True)
            passage.beside_traits = beside_traits
            self.passages.append(passage)
            beside_traits = group.section in (Section.TRAITS, Section.UNKNOWN)


def _heads_its_column(cell: Cell, following: Cell | None, column: Column) -> bool:
    """Tells whether a cell starts a new section in its column. Sections side by side don't end on the same line."""
    section = section_named(cell.text)
    if column.holds is not Holds.NAMES or section is None or MAY_HAVE_RATING.search(cell.text):
        return False
    if following and is_bare_rating(following.text):
        return False
    return section in _LISTS or cell.text.isupper() or cell.text.endswith(":")
