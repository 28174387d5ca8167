"""Turns Markdown, wiki and forum markup, spreadsheets and box drawing into plain lines."""

import csv
import io
import re
import textwrap
from dataclasses import dataclass, field

from markdown_it import MarkdownIt

from rules.sheets.format.text import COLOUR_CODE
from rules.sheets.reader.markup.html import is_page, without_html

LONGEST_LINE = 6_000  # what a command's box takes. Longer ones are wrapped, which keeps reading linear.

_MARKDOWN = MarkdownIt("zero").enable(["emphasis", "escape", "backticks", "link", "entity"])
_HAS_MARKDOWN = re.compile(r"[*_`\\]|\]\(|&#?\w+;")
_ODD_SPACE = re.compile("[\u00a0\u2000-\u200a\u202f\u3000]")
_LOOSE_BOLD = re.compile(r"(?<![\w*])\*\*(?! )(\w[^*\t]{0,80})\*\*")
_QUOTE_MARKS = re.compile(r"^(?: ?>)++ ?(?:\[![\w-]+\][+-]? ?)?")
_BULLET = re.compile(r"^( *+)(?:(?:[-+•·‣◦☐☑☒]|\*{1,3}|:\**|\d{1,3}[.)])[ \t]++){1,2}(?=\S)")
_HEADING = re.compile(r"^ {0,3}(#{1,6}|={1,6}|\+{2,5}(?= )|!{2,5}) ?(?=[^\s#=])")
_RULE = re.compile(r"[-=_~*#+:|^`'{}\s─-╿]*+(?:(?<=```)\w*+)?")
_OTHER_MARKUP = re.compile(
    r"""\[/?(?:[bius*]|size|colou?r|font|list|center|url|img|quote|code|spoiler|indent|table|tr|td|h\d)
          (?:=[^\[\]]{0,200})?\]            # forums
       | \#\#\w{3,20}\| | (?<=\w)\#\#(?![\#.]) | %\w{0,20}%(?=\w) | (?<=\w)%%   # wikis' colours
       | \{\{\w{1,20}\|(?=\d{1,2}\}\})           # a template that draws dots
       | \[edit\]
       | ''++                               # wikis' bold and italics
       | (?<!!)\[\[(?:[^\[\]|]{0,200}\|)?(?=[^\[\]]{1,200}\]\]) | (?<=\w)\]\]   # wiki links
       | \b(?:style|class|align|width|border|colspan|rowspan|bgcolor)=(?:"[^"]{0,200}"|\w++%?)(?:\ ?\|(?!\|))?
    """,
    re.VERBOSE | re.IGNORECASE,
)
_MAY_HAVE_OTHER_MARKUP = re.compile(r"[\[\]#%{=~]|''")  # a quicker test, which most lines fail
_STRUCK_OUT = re.compile(r"~~[^~]{1,200}~~|\[s\].{1,200}?\[/s\]")
_TABLE_ROW = re.compile(r"^[> ]*+\|.*", re.MULTILINE)
_SPOILER = re.compile(r"""\[spoiler="?([^\[\]"\n]{1,60})"?\]""", re.IGNORECASE)  # forums' sections
_BOXES = re.compile(r"(?:[\[(][ xX*•●][\])] ?){2,}+")
_CHECKBOX = re.compile(r"\[[ xX✓]?\](?= ?[^\W\d_]| *\|)")
_ASIDE = re.compile(r"\([^()]{0,200}\)")
_WALL = re.compile(r"\|\|?|!!(?= )|[│┃┆┇┊┋├-┫┼-╋║╞-╣╪-╬]")
_BOX_DRAWING = re.compile("[─-╿]")


@dataclass(slots=True)
class Line:
    number: int
    text: str  # with a tab between cells
    kept: str  # as the notes would have it
    level: int = 0  # if markup makes it a heading; 1 is the highest
    bullet: bool = False
    used: bool = False  # if so, the notes have only its unread pieces, and not all of it
    unread: dict[str, None] = field(default_factory=dict)  # as keys, so that none is kept twice
    under: set[int] = field(default_factory=set)  # the lines that head it, which are kept if any of it is

    @property
    def indent(self) -> int:
        return len(self.text) - len(self.text.lstrip(" "))

    @property
    def note(self) -> str:
        if not self.used:
            return self.kept
        pieces = [" ".join(piece.split()) for piece in self.unread]
        return ", ".join(filter(None, dict.fromkeys(pieces)))


def source_lines(text: str, spreadsheet: bool) -> list[str]:
    """Returns a file's lines, with HTML and CSV taken apart. `spreadsheet` is for a file whose name says so."""
    text = COLOUR_CODE.sub("", text)
    if not is_page(text):
        text = _SPOILER.sub(r"\n## \1\n", text)
        # A Markdown table's row must stay on one line.
        text = _TABLE_ROW.sub(lambda row: re.sub(r"<br ?/?>", "/", row[0]), text)
        text = _with_tabs_for_delimiters(text, spreadsheet)
    lines = []
    for line in _ODD_SPACE.sub(" ", without_html(text)).split("\n"):
        if len(line) <= LONGEST_LINE:
            lines.append(line)
        else:
            lines += textwrap.wrap(line, LONGEST_LINE, expand_tabs=False, break_on_hyphens=False)
    return lines


def plain_lines(source: list[str]) -> list[Line]:
    """Returns the lines that have more than markup in them."""
    lines: list[Line] = []
    for number, raw in enumerate(source):
        raw = _QUOTE_MARKS.sub("", raw)
        if not _RULE.fullmatch(raw):
            lines.append(_plain_line(number, raw))
        elif _underlines_a_heading(number, raw, lines):
            lines[-1].level = 1 if "=" in raw else 2
    return [line for line in lines if line.text.strip()]


def _with_tabs_for_delimiters(text: str, spreadsheet: bool) -> str:
    """Turns CSV into lines with a tab between cells. Any other text is left as it is."""
    delimiter = _delimiter_of(text, spreadsheet)
    if delimiter is None:
        return text
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        rows = list(reader)
    except csv.Error:
        return text
    lines = []
    for row in rows:
        line = "\t".join(cell.replace("\n", "; ") for cell in row)
        # A file written by hand doesn't quote `Spear (+1, 4L)`.
        lines.append(_ASIDE.sub(lambda aside: aside[0].replace("\t", f"{delimiter} "), line))
    return "\n".join(lines)


def _delimiter_of(text: str, spreadsheet: bool) -> str | None:
    """Returns the delimiter that most lines have, if any. Outside a spreadsheet, one before a space doesn't count."""
    lines = [line for line in text.split("\n") if line.strip()]
    if len(lines) < 2 and not spreadsheet:
        return None
    counts = {}
    for delimiter in "\t;,":
        pattern = re.compile(delimiter if spreadsheet else f"{delimiter}(?! )")
        counts[delimiter] = sum(1 for line in lines if pattern.search(line))
    commonest = max(counts, key=lambda each: counts[each])
    if 2 * counts[commonest] <= len(lines):
        return None
    return commonest


def _underlines_a_heading(number: int, rule: str, lines: list[Line]) -> bool:
    """Tells whether a rule makes the line above a heading. That must be short and alone, not the end of a list."""
    if not (lines and lines[-1].number == number - 1 and re.fullmatch(r"-{3,}|={3,}", rule.strip())):
        return False
    alone = len(lines) == 1 or lines[-2].number < number - 2
    return alone and not lines[-1].level and bool(re.fullmatch(r"[^\t:]{1,60}:?", lines[-1].text))


def _plain_line(number: int, raw: str) -> Line:
    text = raw
    if _MAY_HAVE_OTHER_MARKUP.search(raw):
        text = _STRUCK_OUT.sub("…", text)
        text = _OTHER_MARKUP.sub("", re.sub(r"(?i)\[/td]", "\t", text))
    level = 0
    if heading := _HEADING.match(text):
        level = len(heading[1])
        text = text[heading.end() :].rstrip("=# ")
    bullet = _BULLET.match(text)
    if bullet:
        text = bullet[1] + text[bullet.end() :]
    text = _CHECKBOX.sub("", _BOXES.sub(_as_dots, text))
    text = "\t".join(map(_without_markdown, _cells(text)))
    return Line(number, text.rstrip(" "), _as_a_note(raw, text, bool(bullet)), level, bool(bullet))


def _as_dots(boxes: re.Match[str]) -> str:
    marks = re.findall(r"[\[(](.)", boxes[0])
    return "".join("○" if mark == " " else "●" for mark in marks) + " "


def _as_a_note(raw: str, text: str, has_bullet: bool) -> str:
    if "](" in raw or "[url=" in raw or "~~" in raw:  # an address, or what is struck out, would be lost
        return raw.strip()
    cells = [" ".join(cell.split()) for cell in text.split("\t")]
    note = " | ".join(filter(None, cells))
    if has_bullet:
        return f"- {note}"
    return note


def _cells(text: str) -> list[str]:
    """Splits a row at its walls. One at its start makes no cell, nor one at its end unless it is the only wall."""
    if text.startswith("^"):  # DokuWiki's headings
        text = text.replace("^", "|")
    cells = _WALL.split(text.replace("{", " ").replace("}", " "))
    if len(cells) > 1 and not cells[0].strip():
        cells.pop(0)
    if len(cells) > 2 and not cells[-1].strip():
        cells.pop()
    return [_BOX_DRAWING.sub(" ", cell) for cell in cells]


def _without_markdown(cell: str) -> str:
    if "**" in cell:  # people close bold after a space or a colon, where Markdown doesn't allow it
        cell = _LOOSE_BOLD.sub(r"\1", cell)
    if not _HAS_MARKDOWN.search(cell):
        return cell
    tokens = _MARKDOWN.parseInline(cell)[0].children or []
    return "".join(token.content for token in tokens)
