"""Reads rated traits out of one run of text, such as `dex=4 Melee ●●● (Swords)`."""

import re
from dataclasses import dataclass, field

from rules.sheets.traits import KNOWN_BY_KEY, POOLS, SHORTHAND, TYPE_OF_CASTE, trait_key
from rules.text import straighten, which

_FULL, _EMPTY = "●•⬤◉⚫■★◆", "○◯◦⚪□☆◇"
_TOKEN = re.compile(
    rf"""\(\ ?(?P<bracketed>\d+)\ ?\)
       | \((?P<note>[^()]*+)\)
       | (?P<number>(?:(?<![\w-])-)?\d++(?:\.\d++)?)(?:/(?P<out_of>\d++))?
       | (?P<dots>[{_FULL}{_EMPTY}](?:\ ?[{_FULL}{_EMPTY}])*+)
       | (?P<word>[^\W\d_](?:[^\W\d_]|[\u0300-\u036f\u0900-\u0e7f]|['-](?=[^\W\d_]))*+)
       | (?P<colon>:(?=[\ *_+\[†-]{{0,4}}[^\W\d_]))""",
    re.VERBOSE,
)
_POOLS_BY_KEY = {trait_key(name): name for name in POOLS}
_FILLER = {"and", "dot", "dots"}
_NOT_SPECIALTIES = {"c", "f", "caste", "favored", "favoured"}
# What stands before a trait on a sheet without being part of its name, as in "Dawn - Archery 5".
_HEADINGS = {
    "x",
    "physical",
    "social",
    "mental",
    *_NOT_SPECIALTIES,
    *(caste.lower() for caste in TYPE_OF_CASTE),
}
# A name with one of these is a scrap of prose, or a figure worked out for another game: no home-made trait.
_PROSE = re.compile(
    r"\b(an?|the|he|she|they|it|i|we|his|her|is|was|are|were|has|had|in|at|on|to|by|for|with|from|since"
    r"|aged?|about|born|page|chapter|year)\b"
    r"|\b(dv|mdv|x|xp|experience|levels?)$"
    r"|^(accuracy|damage|defen[cs]e|rate|range|speed|personal|peripheral|join \w+)$",
    re.IGNORECASE,
)


@dataclass
class Rating:
    name: str
    number: str  # as typed; the reader checks its range
    specialties: list[str] = field(default_factory=list)


def read_ratings(text: str) -> tuple[list[Rating], list[str]] | None:
    """The ratings, and any labels such as `Physical:` before them. None unless all of it reads."""
    ratings: list[Rating] = []
    labels: list[str] = []
    words: list[str] = []
    note = ""
    for token in _TOKEN.finditer(" ".join(straighten(text).split())):
        if token["word"]:
            if words or token["word"].lower() not in _FILLER:
                words.append(token["word"])
        elif token["colon"]:
            labels += [" ".join(words)] if words else []
            words, note = [], ""
        elif token["note"] is not None:
            if words:
                note = token["note"]
            elif ratings:
                ratings[-1].specialties += _specialties(token["note"])
            else:
                return None
        elif words:
            if not (rating := _rating(words, note, token)):
                return None
            ratings.append(rating)
            words, note = [], ""
        elif token["dots"] != "•" and not (
            ratings and ratings[-1].number == _number(token, ratings[-1].name)
        ):
            return None  # neither a bullet, nor the same rating in dots and in digits
    return (ratings, labels) if ratings and not words else None


def _rating(words: list[str], note: str, token: re.Match[str]) -> Rating | None:
    if len(words) > 1 and words[0].lower() in _HEADINGS and trait_key(" ".join(words[1:])) in KNOWN_BY_KEY:
        words = words[1:]
    name = " ".join(words)
    if known := known_name(name):
        name = known
    elif len(words) > 4 or _PROSE.search(name):
        return None
    elif name.islower() or (name.isupper() and len(name) > 3):
        name = " ".join(word.capitalize() for word in words)
    kinds = _specialties(note)
    if kinds and (name == "Craft" or not known):  # Craft (Fire) 3 is an Ability of its own
        return Rating(f"{name} ({kinds[0]})", _number(token, name))
    return Rating(name, _number(token, name), kinds)


def _number(token: re.Match[str], name: str) -> str:
    if token["dots"]:
        return str(sum(dot in _FULL for dot in token["dots"]))
    # Willpower 4/6 is a rating of 6, partly spent. Melee 3/5 is three dots out of five.
    number = (
        token["out_of"] if token["out_of"] and name in ("Willpower", "Motes", "Health") else token["number"]
    )
    return re.sub(r"\.0+$", "", number or token["bracketed"])


def _specialties(note: str) -> list[str]:
    """`Swords +2, Axes` is Swords twice and Axes once."""
    names = []
    for item in re.split("[,;]", note):
        tokens = list(_TOKEN.finditer(item.rpartition(":")[2]))
        name = " ".join(token["word"] for token in tokens if token["word"] and token["word"] != "x")
        times = [_number(token, "") for token in tokens if token["number"] or token["dots"]]
        if name and name.lower() not in _NOT_SPECIALTIES:
            repeats = int(times[0]) if times and times[0] in ("2", "3", "4", "5") else 1
            names += [name[0].upper() + name[1:]] * repeats
    return names


def known_name(name: str) -> str | None:
    """The known trait that this is, or is short for."""
    key = trait_key(name)
    if whole := KNOWN_BY_KEY.get(key) or SHORTHAND.get(key) or _POOLS_BY_KEY.get(key):
        return whole
    started = sorted({known for each, known in KNOWN_BY_KEY.items() if len(key) > 2 and each.startswith(key)})
    if len(started) > 1:
        raise which(name, started)
    return started[0] if started else None


def is_bare_rating(text: str) -> bool:
    token = _TOKEN.search(straighten(text))
    return bool(token and (token["number"] or token["dots"] or token["bracketed"])) and not any(
        each["word"] for each in _TOKEN.finditer(straighten(text))
    )
