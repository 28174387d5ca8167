"""Ways of writing ratings that are put into the usual one, a name and then its rating, before a line is read."""

import re
from collections import Counter
from dataclasses import replace

from rules.sheets.reader.layout.tokens import RATING
from rules.sheets.reader.markup.lines import Line
from rules.sheets.trait_names import CLASSIC_ATTRIBUTES, abbreviated_name, exact_name

_LONGEST = 400  # characters in a line that is worth trying
_FEWEST_IN_SIGNS = 6  # Attributes, before full stops are taken for dots

_ATTRIBUTE_IN_SIGNS = re.compile(
    rf"(?:{'|'.join(CLASSIC_ATTRIBUTES)}):?[ \t]*+([.+])\1{{0,6}}+(?=\s*+(?:$|[A-Z]))"
)
_DOT_TO_A_CELL = re.compile(
    r"(?:\t *+(?:[●○•◯■□☐☑☒xX]|TRUE|FALSE) *+(?=\t|$)){2,}+|(?:\t1)*+(?:\t0)*+(?=\t|$)"
)
_OUT_OF = re.compile(r"(?<=\d)(?: (?:out )?of |\t/\t)(?=\d)")
_SUM = re.compile(r"\(?\d[\d ()]*+(?:[+x×*][\d ()]++)++= ?(\d+)")
_SLASH_LIST = re.compile(
    rf"(?<![\w/])([A-Za-z]++(?:\ Arts)?(?:\ ?/\ ?[A-Za-z]++(?:\ Arts)?)++)[:\s]++({RATING}(?:\ ?/\ ?{RATING})*+)",
    re.VERBOSE,
)
_ONE_RATING_FOR_SEVERAL = re.compile(rf"\s*+({RATING})(?:\ dots?)?\s*+[:–-]\s*+([A-Za-z ,]++)", re.VERBOSE)
_QUALIFIER_LAST = re.compile(
    r"(?<=[:,/(] |.[:,/(])(\d+) (current|temp(?:orary)?|perm(?:anent)?|max|total|earned|spent|unspent)\b(?! ?[:\d])",
    re.IGNORECASE,
)
_POOL = re.compile(r"\s*(?:willpower|xp|exp|personal|peripheral|motes)", re.IGNORECASE)


def respell(lines: list[Line]) -> list[Line]:
    dot_signs = _signs_used_as_dots(lines)
    respelt = []
    for line in lines:
        if len(line.text) <= _LONGEST:
            text = _respell(line.text, dot_signs)
            if text != line.text:
                line = replace(line, text=text)
        respelt.append(line)
    return respelt


def _signs_used_as_dots(lines: list[Line]) -> list[str]:
    signs: Counter[str] = Counter()
    for line in lines:
        signs.update(_ATTRIBUTE_IN_SIGNS.findall(line.text))
    return [sign for sign, times in signs.items() if times >= _FEWEST_IN_SIGNS]


def _respell(text: str, dot_signs: list[str]) -> str:
    for sign in dot_signs:  # `Strength ...`, on a sheet whose Attributes have no other ratings
        text = re.sub(rf"(?<=[^\W\d_])(:?\s*+)({re.escape(sign)}{{1,10}}+)(?=\s|$)", _as_dots, text)
    if "\t" in text:
        text = _DOT_TO_A_CELL.sub(_in_one_cell, text)
    text = _OUT_OF.sub("/", text)
    if "=" in text:
        text = _SUM.sub(r"\1", text)
    if "/" in text:
        text = _SLASH_LIST.sub(_paired, text)
    if _POOL.match(text):
        text = _QUALIFIER_LAST.sub(r"\2 \1", text)
    return _each_with_the_rating(text)


def _as_dots(run: re.Match[str]) -> str:
    return f"{run[1]} {'●' * len(run[2])}"


def _in_one_cell(found: re.Match[str]) -> str:
    """Gathers dots into one cell, where a spreadsheet has a cell for each with a tick, or a 1 or 0."""
    cells = found[0].split()
    if not cells:
        return ""
    if found[0][1:2].isdigit() and len(cells) not in (5, 10):
        return found[0]
    emptied_cells = "\t" * (len(cells) - 1)
    # Crosses stay crosses, which tells that a lone one on this sheet is a dot too.
    if set(cells) <= {"x", "X"}:
        return "\t" + "".join(cells) + emptied_cells
    return "\t" + "".join(map(_cell_as_dot, cells)) + emptied_cells


def _cell_as_dot(cell: str) -> str:
    if cell in ("○", "◯", "□", "☐", "FALSE", "0"):
        return "○"
    return "●"


def _is_trait(name: str) -> bool:
    return bool(exact_name(name) or abbreviated_name(name))


def _paired(found: re.Match[str]) -> str:
    """Turns `Str/Dex/Sta: 2/3/4` into `Str 2, Dex 3, Sta 4`."""
    names = found[1].split("/")
    ratings = found[2].split("/")
    if len(names) != len(ratings) or not all(map(_is_trait, names)):
        return found[0]
    return ", ".join(f"{name.strip()} {rating.strip()}" for name, rating in zip(names, ratings, strict=True))


def _each_with_the_rating(text: str) -> str:
    """Turns `3: Melee, Lore` into `Melee 3, Lore 3`."""
    found = _ONE_RATING_FOR_SEVERAL.fullmatch(text)
    if not found or not all(exact_name(name) for name in found[2].split(",")):
        return text
    return ", ".join(f"{name.strip()} {found[1]}" for name in found[2].split(","))
