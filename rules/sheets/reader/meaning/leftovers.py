"""Keeps account of what was read, so that the rest can become the sheet's notes."""

from collections import defaultdict

from rules.sheets.reader.layout.sections import Passage
from rules.sheets.reader.markup.lines import Line


class Leftovers:
    """A line is kept whole unless something on it is used. Then only its unread pieces are."""

    def __init__(self) -> None:
        self._used: set[int] = set()
        self._pieces: dict[int, dict[str, None]] = defaultdict(dict)
        self._headings_over: dict[int, set[int]] = defaultdict(set)

    def use(self, passage: Passage) -> None:
        self._used.add(passage.line.number)

    def keep(self, passage: Passage, piece: str) -> None:
        self._pieces[passage.line.number][piece] = None  # as a key, so that none is kept twice

    def place_under(self, passage: Passage, line: int) -> None:
        """Makes `line` a heading of the passage, to be kept in the notes if any of the passage is."""
        if line != passage.line.number:
            self._headings_over[passage.line.number].add(line)

    def notes(self, lines: list[Line]) -> list[str]:
        kept = {line.number: self._kept(line) for line in lines}
        headings: set[int] = set()
        for number, text in kept.items():
            if text:
                headings |= self._headings_over[number]
        notes: list[str] = []
        for line in lines:
            if line.number in headings:
                if notes:
                    notes.append("")
                notes.append(line.kept)
            elif kept[line.number]:
                notes.append(kept[line.number])
        return notes

    def _kept(self, line: Line) -> str:
        if line.number not in self._used:
            return line.kept
        pieces = [" ".join(piece.split()) for piece in self._pieces[line.number]]
        return ", ".join(filter(None, dict.fromkeys(pieces)))
