"""Puts each weapon's figures, and a list of health levels, on one labelled line, however the sheet laid them out."""

import re

from rules.sheets.reader.markup.lines import Line

LABEL = r"acc(?:uracy)?|dam(?:age)?|dmg|def(?:en[cs]e)?|parry(?: dv)?|pdv|spe?e?d|rate|range|ovw|overwhelming|tags?"
_ACCURACY = re.compile(r"\bacc(?:uracy)?\W{0,3}\d", re.IGNORECASE)
_STARTS_WITH_A_FIGURE = re.compile(rf"\s*(?:{LABEL}|dv)\b\W{{0,3}}[\d–-]", re.IGNORECASE)
_IS_A_LABEL = re.compile(rf"\s*(?:{LABEL})\.?\s*", re.IGNORECASE)
_ONE_LEVEL = re.compile(r"\s*(?:\[.\] )?((?:[-−–]\d|0)(?: ?[x×] ?\d{1,2})?)(?:[ :\t]\D{0,12})?$")
_LAST_LEVEL = re.compile(r"\s*inc(?:ap\w*)?\b\W*$", re.IGNORECASE)
_LONGEST = 300  # characters in a weapon's line


def with_figures_gathered(lines: list[Line]) -> list[Line]:
    return _with_levels_joined(_with_weapons_joined(_with_columns_labelled(lines)))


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
        if above and _STARTS_WITH_A_FIGURE.match(line.text) and len(above.text) < _LONGEST:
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
