"""Turns lines into rows of cells, arranged so that each name is followed by its rating.

A weapon's figures, or a list of health levels, end on one labelled line, however the sheet laid them out.
"""

import re
from dataclasses import dataclass
from itertools import zip_longest

from rules.characters.traits import trait_key
from rules.sheets.reader.layout.tokens import MAY_HAVE_RATING, RATING, is_bare_rating, normalise
from rules.sheets.reader.markup.lines import Line
from rules.sheets.trait_names import exact_name

_BETWEEN_CELLS = re.compile(r"[^ ](?:[^ ]| (?! ))*+")
_LABELS = {"name", "charactername", "character", "caste", "aspect", "type", "exalttype", "concept", "player"}
_LABELS |= {"motivation", "anima", "exalt"}
_POOLS = ("personal", "peripheral", "limit")
_LEADING_RATING = re.compile(rf"\s*+[(\[]?{RATING}[)\]]?(?=\s*+(?:$|[,;(.])|\s++[A-Z])", re.VERBOSE)
_RATING_THEN_NAME = re.compile(rf"\s*+{RATING}\s++([^\W\d_]+(?:\ Arts)?)", re.VERBOSE)
_ENDS_WITH_RATING = re.compile(rf"{RATING}[\s)\]]*+$", re.VERBOSE)
_LAST_WORDS = re.compile(r"(?:([^\W\d_]+) )?([^\W\d_]+)(?: ?\([^()]*\))?[ :]*$")
_HEADS_VALUES_FIRST = re.compile(r"(?:value|rating|dots|score|level|rank) *\t *(?:trait|name)\s*", re.I)
_DOT_TO_A_CELL = re.compile(r"(?:\t *+[●○•◯■□☐☑☒xX] *+(?=\t|$)){2,}+")
# Each has a sign that most lines lack, which spares them the search; a pattern; and the usual way to write it.
_RESPELLINGS = [
    ("=", re.compile(r"\(?\d[\d ()]*+(?:[+x×*][\d ()]++)++= ?(\d+)"), r"\1"),
    ("+", re.compile(r"([●•○]++) ?\+ ?([●•]++) ([^\W\d_][\w '-]*)$"), r"\1 + \2 (\3)"),
    (" of ", re.compile(r"(?<=\d) (?:out )?of (?=\d)"), "/"),
    (" ", re.compile(r"(?i)\b(\d++) (current|temp(?:orary)?|perm(?:anent)?|max)\b(?! ?[:\d])"), r"\2 \1"),
    (
        " personal",
        re.compile(r"(?i)(\d++) personal\W{1,4}(\d++(?: \(\d++\))?) peripheral\b(?!:? ?\d)"),
        r"Personal \1, Peripheral \2",
    ),
]
_BETWEEN_VALUES = re.compile(r"  +|[,;]")
_LONGEST_RESPELT = 400  # characters
_FEWEST_TO_TELL = 3  # lines, before a whole sheet is taken to put its ratings first
LABEL = r"acc(?:uracy)?|dam(?:age)?|dmg|def(?:en[cs]e)?|parry(?: dv)?|pdv|spe?e?d|rate|range|ovw|overwhelming|tags?"
_ACCURACY = re.compile(r"\bacc(?:uracy)?\W{0,3}\d", re.IGNORECASE)
_STARTS_WITH_A_FIGURE = re.compile(rf"\s*(?:{LABEL}|dv)\b\W{{0,3}}[\d–-]", re.IGNORECASE)
_IS_A_LABEL = re.compile(rf"\s*(?:{LABEL})\.?\s*", re.IGNORECASE)
_ONE_LEVEL = re.compile(r"\s*(?:\[.\] )?((?:[-−–]\d|0)(?: ?[x×] ?\d{1,2})?)(?:[ :\t]\D{0,12})?$")
_LAST_LEVEL = re.compile(r"\s*inc(?:ap\w*)?\b\W*$", re.IGNORECASE)
_LONGEST_WEAPON = 300  # characters


@dataclass(slots=True)
class Cell:
    text: str
    index: int
    x: int  # where it starts, for columns that are lined up by eye


@dataclass(slots=True)
class Row:
    line: Line
    cells: list[Cell]  # those that aren't empty
    width: int  # how many cells its table has, or 0 if it is lined up with spaces


def arrange(lines: list[Line]) -> list[Line]:
    """Returns the lines with each name beside its rating, though the sheet had them on different lines."""
    if any(_HEADS_VALUES_FIRST.fullmatch(line.text) for line in lines):
        for line in lines:
            line.text = "\t".join(reversed(line.text.split("\t")))
    lines = _with_levels_joined(_with_weapons_joined(_with_columns_labelled(lines)))
    for line in lines:
        line.text = _respelt(line.text)
    if puts_ratings_first(lines):
        return lines
    arranged = lines[:1]
    for line, following in zip_longest(lines[1:], lines[2:]):
        above = arranged[-1]
        joined = _join_sideways(above, line) or _join_wrapped(above, line)
        # In a column of ratings under a column of names, the first isn't the last name's.
        starts_a_column = (
            joined and following and is_bare_rating(line.text) and is_bare_rating(following.text)
        )
        if joined and not (starts_a_column and len(arranged) > 1 and exact_name(arranged[-2].text)):
            above.text = joined
            above.kept += f"\n{line.kept}"
        else:
            arranged.append(line)
    return arranged


def _respelt(text: str) -> str:
    """Puts a few ways of writing a rating into the usual one."""
    if len(text) > _LONGEST_RESPELT:
        return text
    text = _DOT_TO_A_CELL.sub(_in_one_cell, text)
    for sign, pattern, usual in _RESPELLINGS:
        if sign in text.lower():
            text = pattern.sub(usual, text)
    return text


def _in_one_cell(dots: re.Match[str]) -> str:
    return "\t" + "".join(dots[0].split()) + "\t" * (dots[0].count("\t") - 1)


def as_row(line: Line) -> Row:
    if "\t" not in line.text:
        found = _BETWEEN_CELLS.finditer(line.text)
        return Row(line, [Cell(each[0].strip(), n, each.start()) for n, each in enumerate(found)], 0)
    cells = []
    x = 0
    texts = line.text.split("\t")
    for index, text in enumerate(texts):
        if text.strip():
            cells.append(Cell(text.strip(), index, x))
        x += len(text) + 1
    return Row(line, cells, len(texts))


def puts_ratings_first(lines: list[Line]) -> bool:
    """Tells whether the sheet writes its traits like `●●●○○ Strength`."""
    found = 0
    for line in lines:
        start = _RATING_THEN_NAME.match(line.text)
        if start and exact_name(start[1]) and not _ENDS_WITH_RATING.search(line.text[-40:]):
            found += 1
    return found >= _FEWEST_TO_TELL


def _split(text: str) -> list[str]:
    if "\t" in text:
        return [cell.strip() for cell in text.split("\t")]
    return [cell.strip() for cell in _BETWEEN_VALUES.split(text.strip())]


def _join_sideways(above: Line, below: Line) -> str | None:
    """Makes one row of pairs from a row of names above a row of values. None if they aren't such rows."""
    if "\n" in above.kept or not (MAY_HAVE_RATING.search(below.text) or "\t" in below.text):
        return None
    names = _split(above.text)
    values = _split(below.text)
    if len(names) == 1 and all(map(exact_name, above.text.split())):
        names = above.text.split()
        values = below.text.split()
    while names and not names[-1]:
        names.pop()
    if len(names) < 2 or any(values[len(names) :]) or any(map(is_bare_rating, names)):
        return None
    if "\t" not in below.text and len(values) != len(names):
        return None
    pairs = list(zip(names, values, strict=False))
    if not (_are_mostly_ratings(pairs) or _say_who_it_is(names, values)):
        return None
    return "\t".join(f"{name.rstrip(':')}: {value}" for name, value in pairs if name and value)


def _are_mostly_ratings(pairs: list[tuple[str, str]]) -> bool:
    """Tells whether most of the values that stand under traits are ratings."""
    under_traits = [value for name, value in pairs if value and (exact_name(name) or name.lower() in _POOLS)]
    ratings = [value for value in under_traits if is_bare_rating(normalise(value))]
    return 2 * len(ratings) > len(under_traits)


def _say_who_it_is(names: list[str], values: list[str]) -> bool:
    """Tells whether the names are all labels such as Name and Caste, and none of the values is."""
    return _LABELS.issuperset(map(trait_key, names)) and _LABELS.isdisjoint(map(trait_key, values))


def _join_wrapped(above: Line, below: Line) -> str | None:
    """Joins what ends one line to its rating, or the rest of it, on the next. Returns None if there is none."""
    if below.level or below.bullet or len(above.text) > 1_000:
        return None
    label = above.text.strip(": ")
    is_a_label = label.lower() in ("name", "caste")
    if (
        is_a_label
        and re.fullmatch(r"[^:\t]+", below.text)
        and trait_key(below.text) not in (*_LABELS, "cost")
    ):
        return f"{label}: {below.text}"
    splits_a_name = above.text.endswith("Martial") and below.text.lstrip().startswith("Arts")
    splits_brackets = above.text.rfind("(") > above.text.rfind(")") and re.match(r"[^()]*\)", below.text)
    splits_a_list = " · " in below.text and re.search(r"\) · [^()·]+$", above.text)
    lists_more = "Excellency" in above.text and above.text.endswith(",") and "Excellency" not in below.text
    if splits_a_name or splits_brackets or splits_a_list or lists_more or _rates_the_line_above(above, below):
        return f"{above.text.rstrip()} {below.text.strip()}"
    return None


def _rates_the_line_above(above: Line, below: Line) -> bool:
    if not _LEADING_RATING.match(below.text) or _RATING_THEN_NAME.fullmatch(above.text):
        return False
    last_words = _LAST_WORDS.search(above.text.rstrip()[-80:])
    if not last_words:
        return False
    if exact_name(last_words[2]) or exact_name(f"{last_words[1]} {last_words[2]}"):
        return True
    return is_bare_rating(below.text) and len(above.text) < 40


def _with_columns_labelled(lines: list[Line]) -> list[Line]:
    """Rewrites the rows of a table of weapons as `Axe: Acc +2, Dmg 5L`."""
    labelled = []
    labels: list[str] = []
    for line in lines:
        if not labels and "acc" not in line.text.lower():
            labelled.append(line)
            continue
        wall = "\t" if "\t" in line.text else "  +"
        cells = [cell.strip() for cell in re.split(wall, line.text.strip(" "))]
        found = [cell.lower()[:3] for cell in cells if _IS_A_LABEL.fullmatch(cell)]
        if "acc" in found and {"dam", "dmg"}.intersection(found) and not _IS_A_LABEL.fullmatch(cells[0]):
            labels = cells
            continue
        if len(cells) < 3 or line.level:
            labels = []
        if labels:
            pairs = zip(labels[1:], cells[1:], strict=False)
            figures = [f"{label} {cell}" for label, cell in pairs if cell and _IS_A_LABEL.fullmatch(label)]
            line.text = f"{cells[0]}: {', '.join(figures)}"
        labelled.append(line)
    return labelled


def _with_weapons_joined(lines: list[Line]) -> list[Line]:
    """Joins a weapon's figures to the rest of them on the next line, and to a name on the line above."""
    joined: list[Line] = []
    for line in lines:
        above = joined[-1] if joined else None
        if above and _STARTS_WITH_A_FIGURE.match(line.text) and len(above.text) < _LONGEST_WEAPON:
            is_wrapped = _ACCURACY.search(above.text) and re.search(r"(?:,|\b[Pp]arry)$", above.text)
            is_its_name = _ACCURACY.search(line.text) and not re.search(r"\d", above.text)
            if is_wrapped or is_its_name:
                start = above.text if is_wrapped else f"{above.text.rstrip(': ')}:"
                above.text = f"{start} {line.text}"
                above.kept += f"\n{line.kept}"
                above.level = 0
                continue
        joined.append(line)
    return joined


def _with_levels_joined(lines: list[Line]) -> list[Line]:
    """Joins health levels that have a line each, if Incapacitated ends them."""
    joined: list[Line] = []
    for line in lines:
        levels: list[str] = []
        while _LAST_LEVEL.match(line.text) and len(levels) < len(joined):
            level = _ONE_LEVEL.match(joined[-1 - len(levels)].text)
            if not level:
                break
            levels.append(level[1])
        if len(levels) > 1:
            line.text = line.kept = f"Health levels: {', '.join(reversed(levels))}, Incap"
            del joined[-len(levels) :]
        joined.append(line)
    return joined
