"""Writes and reads what a sheet has for a fight besides its weapons: armour, health levels and totals."""

import re
from collections import Counter

from rules.characters.equipment import Armour
from rules.characters.levels import Harm, Levels
from rules.characters.traits import DAMAGES, EXTRA, SOAKS
from rules.core import limits
from rules.core.text import fold, straighten, typed
from rules.sheets.format.quoting import unquote
from rules.sheets.reading import Misshapen, Reading, SoakIs

ARMOUR = "Armour"
HEALTH_LEVELS = "Health levels"
_PLAIN_ARMOUR = re.compile(r"(?:([^\d:()]{1,64}?) )?\(?(?:soak )?\+?(\d{1,8})(?: soak)?\)?", re.IGNORECASE)
_BY_HARM = re.compile(
    r"\+?(\d{1,8}) ?(?=[bla])(b(?:ashing)?|l(?:ethal)?|a(?:gg|ggravated)?)\b", re.IGNORECASE
)
_ARMOUR_FIGURE = re.compile(r"\b(mob|hard|fat)[a-z]*(?: penalty)?:? ?[+-]?(\d{1,8})(?:[bl]/\d{1,8}[bl])?")
_TOTAL_BY_HARM = re.compile(rf"(soak|damage|dmg):? ?((?:{_BY_HARM.pattern}[ /]*)+)", re.IGNORECASE)
_LEVEL = r"(?:[-−–]\d|0)(?: ?[x×*] ?\d{1,3})?(?!\w)"
LEVELS = re.compile(rf"(?:{_LEVEL}[ ,/]*+)*(?:inc[a-z]*\b\.?|i\b|{_LEVEL})", re.IGNORECASE)


def describe_armour(armour: Armour) -> str:
    figures = [f"{armour.lethal}L/{armour.bashing}B"]
    if armour.mobility:
        figures.append(f"mobility -{armour.mobility}")
    if armour.hardness:
        figures.append(f"hardness {armour.hardness}")
    return ", ".join(figures)


def read_armour(reading: Reading, value: str) -> None:
    """Reads `Lamellar (4L/5B, mobility -1)`, or `Breastplate 4`, which is for the table's own kind of fight."""
    value = unquote(value)
    plain = _PLAIN_ARMOUR.fullmatch(value)
    if plain:
        reading.rate("Soak", plain[2])
        reading.soak_is = SoakIs.ARMOUR
        reading.armour_name = typed(plain[1], limits.NAME, "an armour's name") if plain[1] else ""
        return
    name, bracket, details = value.rpartition("(")
    if not bracket:
        name, details = next(re.finditer(r"([^\d+]*)(.*)", value)).groups()
    details = fold(straighten(details))
    figures = {label: _figure(number) for label, number in _ARMOUR_FIGURE.findall(details)}
    details = _ARMOUR_FIGURE.sub("", details)
    soak = _by_harm(details)
    if Harm.LETHAL not in soak or re.search(r"\d", _BY_HARM.sub("", details)):
        raise Misshapen("Write armour like Armour: Breastplate 4, or Armour: Lamellar (4L/5B, mobility -1).")
    reading.armour = Armour(
        typed(name.strip(" -") or ARMOUR, limits.NAME, "an armour's name"),
        lethal=soak[Harm.LETHAL],
        bashing=soak.get(Harm.BASHING, soak[Harm.LETHAL]),
        mobility=figures.get("mob", 0),
        hardness=figures.get("hard", 0),
    )


def _figure(number: str) -> int:
    return limits.within(int(number), 0, limits.FIGURE, "A figure for a fight")


def _by_harm(text: str) -> dict[Harm, int]:
    return {Harm.read(harm): _figure(number) for number, harm in _BY_HARM.findall(text)}


def read_total(reading: Reading, phrase: str) -> bool:
    """Reads `Extra`, `Damage 4L` or `Soak 6B/3L`, which are no plain ratings. Returns whether it was one."""
    if fold(phrase).strip(".") in ("extra", "an extra"):
        reading.rate(EXTRA, "1")
        return True
    found = _TOTAL_BY_HARM.fullmatch(phrase.strip("."))
    if not found:
        return False
    traits = SOAKS | {Harm.AGGRAVATED: "Aggravated Soak"} if found[1].lower() == "soak" else DAMAGES
    for harm, number in _by_harm(found[2]).items():
        reading.rate(traits[harm], str(number))
    return True


def describe_levels(levels: Levels) -> str:
    runs = [
        f"-{penalty}x{times}" if times > 1 else f"-{penalty}" for penalty, times in Counter(levels).items()
    ]
    return ", ".join([*runs, "Incap"])


def read_levels(reading: Reading, value: str) -> None:
    """Reads `-0, -1x2, -2x2, -4, Incap`. On a pasted sheet, only Incap shows that the list is whole."""
    levels: list[int] = []
    for level in re.findall(_LEVEL, value, re.IGNORECASE):
        penalty, *times = map(int, re.findall(r"\d+", level))
        levels += [penalty] * (times[0] if times else 1)
    is_whole = reading.strict or "i" in value.lower()
    if not (levels and is_whole and LEVELS.fullmatch(value)) or levels != sorted(levels):
        raise Misshapen("Write them like Health levels: -0, -1x2, -2x2, -4, Incap.")
    limits.at_most(len(levels), limits.HEALTH_LEVELS, "health levels")
    reading.health_levels = tuple(levels)
