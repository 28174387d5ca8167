"""The one reader of sheets, whether typed, pasted or uploaded. What it can't read, it lists."""

import re
from dataclasses import dataclass, field

from rules import limits
from rules.another.gear import CASTES, Aspect, Weapon
from rules.another.health import Severity
from rules.errors import Refusal
from rules.sheets.character import Specialty
from rules.sheets.kit import read_weapon
from rules.sheets.ratings import Rating, is_bare_rating, read_ratings
from rules.sheets.traits import (
    KNOWN,
    KNOWN_BY_KEY,
    POOLS,
    REPEATABLE,
    SAME_VIRTUE,
    TYPE_OF_CASTE,
    VIRTUES,
    ExaltType,
    trait_key,
)
from rules.text import fold, pick, quote, tidy, typed

_QUOTED = r'(?:"[^"]*+")++'
_STAR_DOTS = re.compile(rf"({_QUOTED})|(?<=[\s:])(\*++)(?= ?(?:$|[,;/|(\t]))")
_MARKUP = re.compile(
    rf"""({_QUOTED})
       | \[/?(?:[biu*]|size|color|list|center|url)(?:=[^\[\]]{{0,200}})?\] | </?[a-z]{{1,6}}\ ?/?>
       | \*\* | __ | ''+ | \[\[ | \]\] | ^\s*+\d{{1,3}}[.)]\s""",
    re.VERBOSE | re.IGNORECASE,
)
_CELL = re.compile(rf"(?:{_QUOTED}|\([^()]*+\)|(?<=\d)/(?=\d)|[^,;|\t/])++")
_LABELS = {
    "name": "name",
    "charactername": "name",
    "character": "name",
    "type": "type",
    "exalt": "type",
    "exalttype": "type",
    "caste": "caste",
    "role": "role",
    "aspect": "aspect",
    "exaltedaspect": "exalted aspect",
    "weapon": "weapon",
    "macro": "macro",
    "wound": "wound",
    "channelled": "channelled",
}
_COLUMN_HEADINGS = {"value", "rating", "dots", "score", "level", "rank"}
_VALUES_FIRST = [[value, name] for value in _COLUMN_HEADINGS for name in ("trait", "name")]


@dataclass
class Reading:
    name: str | None = None
    type: ExaltType | None = None
    traits: dict[str, int] = field(default_factory=dict)
    specialties: list[Specialty] = field(default_factory=list)
    minor: bool | None = None
    aspects: list[Aspect] = field(default_factory=list)
    weapons: list[Weapon] = field(default_factory=list)
    macros: list[tuple[str, str]] = field(default_factory=list)  # read later, against the finished sheet
    wounds: list[tuple[Severity, str]] = field(default_factory=list)
    channelled: list[str] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)


def read_sheet(text: str) -> Reading:
    limits.at_most(len(text), limits.SHEET_BYTES, "characters in a sheet")
    reading = Reading()
    rows = [cells for line in text.splitlines() if (cells := _cells(line))]
    if any([*map(trait_key, cells)] in _VALUES_FIRST for cells in rows):  # the values are in the first column
        rows = [cells[::-1] for cells in rows]
    for cells in _names_over_ratings(rows):
        _read_row(reading, cells)
    if reading == Reading(unread=reading.unread):
        what = quote(reading.unread[0]) if reading.unread else "that"
        raise Refusal(
            f"I found no traits in {what}. Write them like Dexterity 4, Melee 3,"
            f" with ratings from 0 to {limits.RATING}."
        )
    return reading


def _cells(line: str) -> list[str]:
    line = _STAR_DOTS.sub(lambda found: found[1] or "●" * len(found[2]), line.rstrip())
    cells = (cell.strip() for cell in _CELL.findall(_MARKUP.sub(r"\1", line)))
    return [cell for cell in cells if cell.strip('"-=_*#:{}! ')]


def _names_over_ratings(rows: list[list[str]]) -> list[list[str]]:
    """A row of names above a row of ratings, as in a sideways spreadsheet, becomes one row of pairs."""
    joined: list[list[str]] = []
    for row in rows:
        if joined and _is_sideways(joined[-1], row):
            joined[-1] = [cell for pair in zip(joined[-1], row, strict=True) for cell in pair]
        else:
            joined.append(row)
    return joined


def _is_sideways(names: list[str], values: list[str]) -> bool:
    if len(names) != len(values) or _is_heading(names):
        return False
    rated = {name: value for name, value in zip(names, values, strict=True) if not _label(name)}
    if not rated or not all(map(is_bare_rating, rated.values())):
        return False
    if any(is_bare_rating(name) or _rated(name) for name in rated):
        return False
    # "Type, Solar" above "Dexterity, 4" is two ordinary rows.
    return (
        len(rated) == len(names) or len(names) > 2 or any(trait_key(name) in KNOWN_BY_KEY for name in rated)
    )


def _is_heading(cells: list[str]) -> bool:
    return any(trait_key(cell) in _COLUMN_HEADINGS for cell in cells[1:2]) and len(cells) < 4


def _rated(cell: str) -> bool:
    return any(map(str.isdigit, cell)) or read_ratings(cell) is not None


def _label(cell: str) -> str | None:
    return _LABELS.get(trait_key(cell)) if len(cell) < limits.NAME else None


def _read_row(reading: Reading, cells: list[str]) -> None:
    if _is_heading(cells):
        reading.unread.append(tidy(", ".join(cells)))
        return
    skipped: list[str] = []
    rest = cells[::-1]
    while rest:
        cell = rest.pop()
        head, *value = re.split("[:=：]", _unquote(cell), maxsplit=1)
        if (label := _label(head)) and (said := "".join(value).strip() or (rest.pop() if rest else "")):
            while label.endswith("aspect") and rest and not (_rated(rest[-1]) or ":" in rest[-1]):
                said += f", {rest.pop()}"  # an Aspect is a phrase, and may have commas
                if len(said) > limits.TEXT:
                    break
            if not _read_field(reading, label, said):
                skipped.append(f"{head}: {said}")
            continue
        if rest and is_bare_rating(rest[-1]) and not _rated(cell):
            cell = f"{cell} {rest.pop()}"
        skipped += _read_traits(reading, cell)
    if skipped:
        reading.unread.append(tidy(", ".join(skipped)))


def _unquote(text: str) -> str:
    return text[1:-1].replace('""', '"') if re.fullmatch(_QUOTED, text) else text


def _read_field(reading: Reading, label: str, said: str) -> bool:
    """A labelled line, such as `Name: Mel` or `Weapon: Spear (+2, 4L)`."""
    text = _unquote(said)
    if label == "name":
        reading.name = reading.name or text
        return fold(reading.name) == fold(text)
    # What comes last in brackets describes what comes before them.
    head, bracket, details = text.rpartition("(")
    head, details = (head.strip(), details.rstrip(") ")) if bracket else (text, "")
    try:
        match label:
            case "type":
                reading.type = ExaltType.read(head)
            case "caste":
                caste = fold(head).removeprefix("chosen of ").removesuffix(" caste")
                reading.type = reading.type or pick(caste, TYPE_OF_CASTE, "caste")
            case "aspect" if said.title() in CASTES[ExaltType.DRAGON_BLOODED]:  # their word for a caste
                reading.type = reading.type or ExaltType.DRAGON_BLOODED
            case "role":
                reading.minor = pick(text, {"major": False, "minor": True}, "role")
            case "weapon" if details:
                reading.weapons.append(read_weapon(head, details))
            case "macro" if "=" in text:
                name, _, pool = text.partition("=")
                reading.macros.append((name, pool))
            case "aspect" | "exalted aspect":
                reading.aspects.append(Aspect(typed(text, limits.ASPECT, "an Aspect"), label != "aspect"))
            case "wound":
                severity, _, name = text.partition(":")
                reading.wounds.append((Severity.read(severity), name.strip()))
            case "channelled":
                reading.channelled.append(pick(text, {each: each for each in VIRTUES}, "Virtue"))
            case _:
                return False
    except Refusal:
        return False
    return True


def _read_traits(reading: Reading, cell: str) -> list[str]:
    """Add the cell's traits, and return what is left of it."""
    ratings, labels = read_ratings(cell) or ([], [cell])
    for rating in ratings:
        highest = limits.NUMBER if rating.name in ("Motes", *POOLS) else limits.RATING
        if rating.name in REPEATABLE and rating.name in reading.traits:
            labels.append(f"{rating.name} {rating.number} (to keep a second, name it: {rating.name} (Bow) 2)")
        elif rating.number.isdecimal() and len(rating.number) < 9 and int(rating.number) <= highest:
            _add(reading, rating)
        elif rating.name in KNOWN:
            raise Refusal(f"{rating.name} is {quote(rating.number)}, but ratings go from 0 to {highest:,}.")
        else:
            labels.append(f"{rating.name} {rating.number} (ratings go from 0 to {highest})")
    return labels


def _add(reading: Reading, rating: Rating) -> None:
    for name in rating.name, *rating.specialties:
        limits.at_most(len(name), limits.NAME, "characters in a trait's name")
    same = {trait_key(rating.name), trait_key(SAME_VIRTUE.get(rating.name, rating.name))}
    name = next((name for name in reading.traits if trait_key(name) in same), rating.name)
    if (first := reading.traits.setdefault(name, int(rating.number))) != int(rating.number):
        raise Refusal(f"{name} is given twice, as {first} and as {rating.number}. Keep one of them.")
    limits.at_most(len(reading.traits), limits.TRAITS, "traits on a sheet")
    if rating.specialties:
        reading.specialties = with_specialties(
            reading.specialties, [Specialty(name, each) for each in rating.specialties]
        )


def with_specialties(old: list[Specialty], new: list[Specialty]) -> list[Specialty]:
    """Naming a specialty again replaces it. An Ability may have three."""
    named = {(each.ability, trait_key(each.name)) for each in new}
    both = [each for each in old if (each.ability, trait_key(each.name)) not in named] + new
    for ability in {each.ability for each in new}:
        limits.at_most(sum(each.ability == ability for each in both), 3, f"specialties in {ability}")
    return sorted(both, key=lambda each: each.ability)
