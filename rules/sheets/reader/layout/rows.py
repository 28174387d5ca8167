"""The second stage: lines to rows of cells, arranged so that each name is followed by its rating."""

import re
from dataclasses import dataclass, replace
from itertools import groupby

from rules.characters.traits import trait_key
from rules.sheets.reader.layout.respelling import respell
from rules.sheets.reader.layout.tokens import MAY_HAVE_RATING, RATING, is_bare_rating, normalise
from rules.sheets.reader.markup.lines import Line
from rules.sheets.trait_names import exact_name

_BETWEEN_CELLS = re.compile(r"[^ ](?:[^ ]| (?! ))*+")
_VALUE_HEADINGS = {"value", "rating", "dots", "score", "level", "rank"}
_LABELS = {"name", "charactername", "character", "caste", "aspect", "type", "exalttype", "concept", "player"}
_LABELS |= {"motivation", "anima", "exalt"}
_LEADING_RATING = re.compile(rf"\s*+[(\[]?{RATING}[)\]]?(?=\s*+(?:$|[,;(.])|\s++[A-Z])", re.VERBOSE)
_RATING_THEN_NAME = re.compile(rf"\s*+{RATING}\s++([^\W\d_]+(?:\ Arts)?)", re.VERBOSE)
_ENDS_WITH_RATING = re.compile(rf"{RATING}[\s)\]]*+$", re.VERBOSE)
_LAST_WORDS = re.compile(r"(?:([^\W\d_]+) )?([^\W\d_]+)(?: ?\([^()]*\))?[ :]*$")
_NESTED_RATING = re.compile(r"\s++(?:dots|rating|value|score|level|rank): ?(\d+)", re.IGNORECASE)  # in YAML
_FEWEST_TO_TELL = 3  # lines, before a whole sheet is taken to put its ratings first


@dataclass(frozen=True)
class Cell:
    text: str
    index: int
    x: int  # where it starts, for columns that are lined up by eye


@dataclass(frozen=True)
class Row:
    line: Line
    cells: list[Cell]  # those that aren't empty
    width: int  # how many cells its table has, or 0 if it is lined up with spaces


def arrange(lines: list[Line]) -> list[Line]:
    lines = _names_before_values(lines)
    lines = respell(lines)
    lines = _pair_runs(lines)
    values_first = puts_ratings_first(lines)
    arranged: list[Line] = []
    for line in lines:
        joined = None
        if arranged and not values_first:
            joined = _join_sideways(arranged[-1], line) or _join_wrapped(arranged[-1], line)
        if joined:
            arranged[-1] = _joined(arranged[-1], line, joined)
        else:
            arranged.append(line)
    return arranged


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
    """Whether the sheet writes its traits like `●●●○○ Strength`."""
    found = 0
    for line in lines:
        start = _RATING_THEN_NAME.match(line.text)
        if start and exact_name(start[1]) and not _ENDS_WITH_RATING.search(line.text[-40:]):
            found += 1
    return found >= _FEWEST_TO_TELL


def _names_before_values(lines: list[Line]) -> list[Line]:
    """Turns round a spreadsheet that is headed `Value, Trait`."""
    if any(_heads_values_then_names(line) for line in lines):
        return [_with_cells_reversed(line) for line in lines]
    return lines


def _heads_values_then_names(line: Line) -> bool:
    if "\t" not in line.text:
        return False
    keys = [trait_key(cell) for cell in line.text[:40].split("\t") if cell.strip()]
    return len(keys) == 2 and keys[0] in _VALUE_HEADINGS and keys[1] in ("trait", "name")


def _with_cells_reversed(line: Line) -> Line:
    cells = line.text.split("\t")
    return replace(line, text="\t".join(reversed(cells)))


def _pair_runs(lines: list[Line]) -> list[Line]:
    """Pairs a run of names with the run of ratings after it, as text from a PDF or a table may have them."""
    paired: list[Line] = []
    for are_ratings, group in groupby(lines, lambda line: is_bare_rating(line.text) and not line.bullet):
        run = list(group)
        if not are_ratings or len(run) < 2:
            paired += run
            continue
        names = paired[-len(run) :]
        line_before = paired[-len(run) - 1 : -len(run)]
        if _are_a_run_of_names(names, line_before) and len(names) == len(run):
            paired[-len(run) :] = [
                _joined(name, value, f"{name.text}: {value.text}")
                for name, value in zip(names, run, strict=True)
            ]
        elif sum(bool(exact_name(line.text)) for line in paired[-2:]) == 2:
            paired += [replace(line, bullet=True) for line in run]  # so that none is given to the last name
        else:
            paired += run
    return paired


def _are_a_run_of_names(names: list[Line], before: list[Line]) -> bool:
    """Whether most of these lines are traits' names, none is rated, and the run starts with them."""
    if any(exact_name(line.text) for line in before):
        return False
    if any(MAY_HAVE_RATING.search(line.text) for line in names):
        return False
    traits = [line for line in names if exact_name(line.text.partition("(")[0])]
    return 2 * len(traits) > len(names)


def _joined(above: Line, below: Line, text: str) -> Line:
    return replace(above, text=text, kept=f"{above.kept}\n{below.kept}")


def _split(text: str) -> list[str]:
    if "\t" in text:
        return [cell.strip() for cell in text.split("\t")]
    return [cell.strip() for cell in re.split(r"  +|[,;]", text.strip())]


def _takes_a_rating(name: str) -> bool:
    return bool(exact_name(name)) or name.lower() in ("personal", "peripheral", "limit")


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
    """Whether most of the values that stand under traits are ratings."""
    under_traits = [value for name, value in pairs if _takes_a_rating(name) and value]
    ratings = [value for value in under_traits if is_bare_rating(normalise(value))]
    return 2 * len(ratings) > len(under_traits)


def _say_who_it_is(names: list[str], values: list[str]) -> bool:
    """Whether the names are all labels such as Name and Caste, and none of the values is."""
    return _LABELS.issuperset(map(trait_key, names)) and _LABELS.isdisjoint(map(trait_key, values))


def _join_wrapped(above: Line, below: Line) -> str | None:
    """Joins a name that ends one line to its rating, or the rest of it, on the next. None if there is none."""
    if below.level or below.bullet or len(above.text) > 1_000:
        return None
    label = above.text.strip(": ").lower()
    if label in ("name", "caste") and _could_be_a_labels_value(below.text):
        return f"{above.text.strip(': ')}: {below.text}"
    nested = _NESTED_RATING.fullmatch(below.text)
    if nested and exact_name(above.text):
        return f"{above.text.strip(': ')}: {nested[1]}"
    if re.fullmatch(r" */ ?\d+", below.text) and above.text[-1].isdigit():
        return above.text + below.text.strip()
    if above.text.endswith("Martial") and below.text.lstrip().startswith("Arts"):
        return f"{above.text} {below.text.strip()}"
    if above.text.rfind("(") > above.text.rfind(")") and re.match(r"[^()]*\)", below.text):
        return f"{above.text} {below.text.strip()}"
    if _rates_the_line_above(above, below):
        return f"{above.text.rstrip()} {below.text.strip()}"
    return None


def _could_be_a_labels_value(text: str) -> bool:
    return bool(re.fullmatch(r"[^:\t]+", text)) and trait_key(text) not in _LABELS


def _rates_the_line_above(above: Line, below: Line) -> bool:
    if not _LEADING_RATING.match(below.text) or _RATING_THEN_NAME.fullmatch(above.text):
        return False
    last_words = _LAST_WORDS.search(above.text.rstrip()[-80:])
    if not last_words:
        return False
    if exact_name(last_words[2]) or exact_name(f"{last_words[1]} {last_words[2]}"):
        return True
    return is_bare_rating(below.text) and len(above.text) < 40
