"""Turns HTML into text, whether it is a whole page or a few tags in a note. Headings and cells keep their meaning."""

import re
from html.parser import HTMLParser

from rules.core.text import word_set

_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_BLOCKS = {*_HEADINGS} | word_set(
    """address article aside blockquote body br caption center dd details div dl dt footer header hr li ol p pre
    section summary table title tr ul"""
)
_CELLS = {"td", "th"}
_STRUCK_OUT = {"s", "del", "strike"}
_UNSEEN = {"script", "style"}
_INLINE = word_set(
    "a b big code col colgroup em font i img input ins mark nowiki small span strong sub sup tbody tfoot thead tt u"
)
_KNOWN = _BLOCKS | _CELLS | _UNSEEN | _STRUCK_OUT | _INLINE

_PAGE = re.compile(r"<(?:!doctype html|html|body)\b", re.IGNORECASE)
_OPENING = re.compile(r"""<(?:/?([a-z][\w:-]*+)(?:[^<>"]|"[^<"]*+")*+>|(!doctype [^<>]*+>)|(!--))?""", re.I)


def is_page(text: str) -> bool:
    return bool(_PAGE.search(text))


def without_html(text: str) -> str:
    if "<" not in text:
        return text
    page = is_page(text)
    parser = _TextOnly(page)
    parser.feed(_escape_what_is_no_tag(text, page))
    parser.close()
    return "".join(parser.pieces)


def _escape_what_is_no_tag(text: str, page: bool) -> str:
    """Escapes each `<` that opens no tag. In a note, `<unknown>` and `a <b` are somebody's words."""
    last_comment_end = text.rfind("-->")

    def escape(opening: re.Match[str]) -> str:
        name, doctype, comment = opening.groups()
        if doctype or (name and (page or name.lower() in _KNOWN)):
            return opening[0]
        if comment and opening.end() <= last_comment_end:
            return opening[0]
        return "&lt;" + opening[0][1:]

    return _OPENING.sub(escape, text)


class _TextOnly(HTMLParser):
    def __init__(self, page: bool) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self._page = page
        self._inside: set[str] = set()  # of the tags that change how text is taken
        self._cells_in_row = 0

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in _CELLS:
            if self._cells_in_row:
                self.pieces.append("\t")
            self._cells_in_row += 1
        elif tag in _STRUCK_OUT:
            self.pieces.append("~~")
        elif tag == "input":
            self.pieces.append(dict(attrs).get("value") or "")
        elif tag in _BLOCKS:
            self._break_line(tag)
        if tag in _HEADINGS:
            self.pieces.append("#" * _HEADINGS[tag] + " ")
        elif tag == "li":
            self.pieces.append("- ")
        self._inside.add(tag)

    def handle_endtag(self, tag: str) -> None:
        if tag in _BLOCKS and tag != "br":
            self._break_line(tag)
        elif tag in _STRUCK_OUT:
            self.pieces.append("~~")
        self._inside.discard(tag)

    def _break_line(self, tag: str) -> None:
        self.pieces.append("\n")
        if tag == "tr":
            self._cells_in_row = 0

    def handle_data(self, data: str) -> None:
        if self._inside & _UNSEEN:
            return
        if "pre" not in self._inside and (self._page or "table" in self._inside):
            data = re.sub(r"[ \t\r\n]+", " ", data)
        self.pieces.append(data)
