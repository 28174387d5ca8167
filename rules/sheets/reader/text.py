"""Reads somebody else's kind of sheet, by running the stages in order."""

import re

from rules.characters.ranks import Ranked
from rules.core import limits
from rules.core.errors import Refusal
from rules.core.text import fold, quote, word_set
from rules.sheets.format.dots import DOTS, DotStyle
from rules.sheets.format.ratings import read_ranked
from rules.sheets.format.text import split_notes
from rules.sheets.reader.layout.headings import OF_FIGURES, Section, is_trait_group
from rules.sheets.reader.layout.rows import arrange, puts_ratings_first
from rules.sheets.reader.layout.sections import Passage, passages_of
from rules.sheets.reader.layout.tokens import normalise
from rules.sheets.reader.markup.lines import Line, plain_lines, source_lines
from rules.sheets.reader.meaning import combat, identity, specialties, weapons
from rules.sheets.reader.meaning.charms import CharmReader, is_plainly_a_charm
from rules.sheets.reader.meaning.choosing import Chooser
from rules.sheets.reader.meaning.fields import read_fields, read_if_quoted
from rules.sheets.reader.meaning.ratings import RatingReader
from rules.sheets.reading import Reading

# What follows one of these is a description, and no rank: `Hair: Fair`.
_DESCRIPTIVE = word_set(
    """alignment build complexion concept condition demeanor demeanour eyes eyesight hair health intimacy is looks
    motivation nature quality resources skin the very wealth"""
)
# Reading takes time for each line, rating, cell and item of a list, and very little for prose.
_ENTRY = re.compile(rf"\d+|[,;|(\[\t]|\ \ +|\b_|{DOTS}", re.VERBOSE)


def read_sheet(text: str, spreadsheet: bool = False) -> Reading:
    """Reads a sheet, and refuses one in which nothing can be read."""
    lines, notes = split_notes(text)
    reading = Reading()
    # What is in quotes is taken as it stands, so those lines are read before any markup is taken out.
    lines = ["" if read_if_quoted(reading, line) else line for line in lines]
    source = source_lines("\n".join(lines), spreadsheet)
    end = _lines_to_read(source)
    _PassageReader(reading, arrange(plain_lines(source[:end]))).read_all()
    if end < len(source):
        too_long = (
            f"It has too many lines and figures to read them all, so I stopped at {quote(source[end])}."
        )
        reading.cause = reading.cause or too_long
        reading.warnings = {f"{too_long} The rest is in the notes.": None} | reading.warnings
    reading.require_something()
    reading.notes += [*source[end:], *notes]
    return reading


def _lines_to_read(lines: list[str]) -> int:
    """Returns how many of the first lines can be read before there have been too many entries."""
    entries = 0
    for number, line in enumerate(lines):
        if not line.strip():
            continue
        if entries >= limits.SHEET_ENTRIES:
            return number
        entries += 1 + len(_ENTRY.findall(line.strip(" \t*-#>|")))
    return len(lines)


class _PassageReader:
    """Hands each passage to the reader for its section."""

    def __init__(self, reading: Reading, lines: list[Line]) -> None:
        text = normalise("\n".join(line.text for line in lines))
        self.reading = reading
        self.lines = lines
        self.style = DotStyle.of(text)
        self.chooser = Chooser(reading, has_guile="guile" in text.lower())
        out_of_five = len(re.findall(r"\b[0-5] ?/ ?5\b", text)) >= 3
        self.ratings = RatingReader(reading, self.style, puts_ratings_first(lines), out_of_five)
        self.charms = CharmReader(reading)
        self.combat = combat.CombatReader(reading)
        self.listed_ability: str | None = None  # among specialties, the last that stood alone on a line

    def read_all(self) -> None:
        passages = passages_of(self.lines)
        for passage in passages:
            self._read(passage)
        mentions = self.ratings.mentions
        self.chooser.choose(mentions)
        rated = [each.passage for each in mentions if each.known and each.name not in ("", "Essence")]
        identity.settle(self.reading, passages, next(iter(rated), None))
        weapons.settle_skills(self.reading)
        notes = _notes_in(self.lines)
        if self.chooser.other_scale and any(map(combat.has_figures, notes)):
            self.reading.warn(combat.UNREAD_FIGURES)
        self.reading.notes += notes

    def _read(self, passage: Passage) -> None:
        section = passage.section
        for heading in passage.headings:
            passage.line.under.add(heading.line)
        if section is not Section.CHARMS:
            self.charms.end_section()
        if section is not Section.SPECIALTIES:
            self.listed_ability = None
        if passage.is_heading or (section is Section.TRAITS and is_trait_group(passage.text)):
            passage.use()
            return
        if passage.is_remark:
            passage.keep(passage.line.kept)
            return
        if section in OF_FIGURES and is_plainly_a_charm(passage.text):
            self.charms.read(passage)
            return
        if section is not Section.CHARMS and combat.is_on_another_scale(passage.text):
            self.chooser.other_scale = True
        text = read_fields(self.reading, passage)
        if not text.strip(" \t,;"):
            return
        if section in (Section.TRAITS, Section.UNKNOWN) and (ranks := _ranks_in(text)):
            self.reading.ranks += ranks
            passage.use()
            return
        if section is Section.CHARMS and text == passage.text and self.charms.read(passage):
            return
        if section is Section.SPECIALTIES:
            text = self._read_specialties(passage, text)
        elif section is not Section.CHARMS or passage.may_be_past_its_section:
            text = self.combat.read(passage, text)
        self.ratings.read(passage, text)

    def _read_specialties(self, passage: Passage, text: str) -> str:
        """Reads specialties, and returns the rest, which may be ratings if the section has no clear end."""
        if lone_ability := specialties.trait_with_specialties(text.strip(" \t:")):
            self.listed_ability = lone_ability
            passage.use()
            return ""
        ability = self.ratings.last_ability if passage.beside_traits else self.listed_ability
        listed, unread = specialties.read_list(normalise(text), ability, self.style)
        for specialty in listed:
            try:
                self.reading.add_specialty(specialty)
                passage.use()
            except Refusal as refusal:
                self.reading.object_to(refusal)
                passage.keep(text)
        return ", ".join(unread)


def _notes_in(lines: list[Line]) -> list[str]:
    """Returns whatever wasn't read, under its headings."""
    headings: set[int] = set()
    for line in lines:
        if line.note:
            headings |= line.under - {line.number}
    notes: list[str] = []
    for line in lines:
        if line.number in headings:
            if notes:
                notes.append("")
            notes.append(line.kept)
        elif line.note:
            notes.append(line.note)
    return notes


def _ranks_in(text: str) -> list[Ranked]:
    """Returns the ranked characteristics in a text that has nothing else, and gives each rank a capital."""
    ranks = []
    for piece in filter(str.strip, re.split(r"[,;\t]", text)):
        ranked = read_ranked(piece.strip())
        if not ranked or str(ranked.rank).lower() in piece or _DESCRIPTIVE & set(fold(ranked.name).split()):
            return []
        ranks.append(ranked)
    return ranks
