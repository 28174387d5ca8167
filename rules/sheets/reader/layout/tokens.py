"""Splits a line into words, ratings in digits or in dots, asides and punctuation."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from rules.core.text import straighten
from rules.sheets.format.dots import DOTS, DRAWN, DotStyle

_LETTER = r"[^\W\d_]"
_DIGITS = r"\d++(?:\.\d++)?+(?:\ ?/\ ?\d++)?+"
RATING = rf"(?:{DOTS}|{_DIGITS})"
MAY_HAVE_RATING = re.compile(rf"[\d{DRAWN}@*∙·]|\#[\#._-]|\b[xXoOØ]+(?![^\W_])")

_POINT_NOUGHT = re.compile(r"\.0+$")
_TOKEN = re.compile(
    rf"""[(\[]\ ?(?P<bracketed>{RATING})\ ?[)\]]
       | (?P<ASIDE>\((?:[^()]|\([^()]*+\)){{0,300}}+\) | \[[^\[\]]{{0,300}}+\])
       | (?P<FIGURE>(?<!\w)[x×]\ ?\d++ | (?<=\w)\*\d++
                   | [+-]?\d++(?:(?:[-:'"]\d++)++|(?:,\d{{3}})++(?!\d)|[%'"]|(?![A-Z][a-z]{{2}})[A-Za-z]\w*+))
       | (?P<DOTS>{DOTS})
       | (?P<WORD>{_LETTER}(?:{_LETTER}|[\u0300-\u036f\u0900-\u0e7f]|['-](?={_LETTER}))*+)
       | (?P<ARROW>-*+>|=>|[→⇒➔➜])
       | (?P<NUMBER>(?:(?<![\w-])-|\+)?{_DIGITS})
       | (?P<COLON>[:=])
       | (?P<SLASH>/)
       | (?P<COMMA>[,;、]|(?<=\w)\.(?=\ ))
       | (?P<GAP>\t|\ \ ++|(?<=\ )-++(?=\ ))
       | (?P<PLUS>(?<=\ )\+(?=\ )|(?<=\S)\+(?=\S))
    """,
    re.VERBOSE,
)


class Kind(Enum):
    WORD = auto()
    NUMBER = auto()
    DOTS = auto()
    FIGURE = auto()  # digits that are no rating: 3m, 6L, x2, 1-3
    ASIDE = auto()  # words in brackets
    COLON = auto()
    COMMA = auto()
    SLASH = auto()
    GAP = auto()  # between cells
    PLUS = auto()
    ARROW = auto()


@dataclass(slots=True)
class Token:
    kind: Kind
    text: str  # without its brackets
    start: int
    dots: int = 0
    bracketed: bool = False

    @property
    def is_rating(self) -> bool:
        return self.kind is Kind.NUMBER or self.kind is Kind.DOTS

    @property
    def numbers(self) -> list[str]:
        """Returns the rating's number, or both of those in 4/7. They are as typed, and may be out of range."""
        if self.kind is Kind.DOTS:
            return [str(self.dots)]
        return [_POINT_NOUGHT.sub("", number.strip(" +")) for number in self.text.split("/")]


def normalise(text: str) -> str:
    """Returns the form of a line that tokens are read from, and that their places refer to."""
    return straighten(text).replace("\ufe0f", "")


def tokens_of(text: str, style: DotStyle) -> list[Token]:
    tokens = []
    for found in _TOKEN.finditer(text):
        token = _as_token(found)
        if token.kind is Kind.DOTS:
            _count_dots(token, style)
        if token.text:
            tokens.append(token)
    return tokens


def _as_token(found: re.Match[str]) -> Token:
    group = found.lastgroup or ""
    start = found.start()
    if group == "bracketed":
        rating = found[group]
        kind = Kind.DOTS if re.fullmatch(DOTS, rating, re.VERBOSE) else Kind.NUMBER
        return Token(kind, rating, start, bracketed=True)
    if group == "ASIDE":
        return Token(Kind.ASIDE, found[0][1:-1].strip(), start)
    return Token(Kind[group], found[0], start)


def _count_dots(token: Token, style: DotStyle) -> None:
    """Fills in the token's dots, or makes it what it really is: a comma, a word or nothing."""
    dots = style.count(token.text)
    if token.text in ("·", "∙") and not dots:
        token.kind = Kind.COMMA
    elif dots is not None:
        token.dots = dots
    elif token.text in ("o", "O", "Ø"):
        token.kind = Kind.WORD
    else:
        token.text = ""  # a mark, which means nothing here


_BARE_RATING = re.compile(rf"\s*+[(\[]?\ ?{RATING}\ ?[)\]]?(?:\ ?[(\[]{RATING}[)\]])?\s*+", re.VERBOSE)


def is_bare_rating(cell: str) -> bool:
    return bool(_BARE_RATING.fullmatch(cell))
