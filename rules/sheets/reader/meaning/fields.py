"""Labelled values, such as `Name: Mel` or `Weapon: Spear (+2, 4L)`. An export is mostly made of these."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from rules.characters.character import Specialty
from rules.characters.equipment import Aspect
from rules.characters.health import Severity
from rules.characters.ranks import Rank, Ranked
from rules.characters.reserves import Track
from rules.characters.traits import MOTE_POOLS, VIRTUES, trait_key
from rules.core import limits
from rules.core.errors import Refusal
from rules.core.text import pick, typed
from rules.sheets.format.quoting import QUOTED, unquote
from rules.sheets.reader.meaning import identity
from rules.sheets.reader.meaning.charms import read_charm_line
from rules.sheets.reader.meaning.weapons import read_weapon, split_specialty
from rules.sheets.reading import Reading
from rules.sheets.trait_names import exact_name

_ANYWHERE = r"exalt(?:ed)? type|exalted aspect|caste ?/ ?aspect|aspect ?/ ?caste|caste|aspect|character name"
_AT_A_START = (
    r"name|character|title|type|exalt|exaltation|splat|auspice|role|weapon|macro|wound|channelled"
    r"|charm|track|ranked|trait|background|specialty"
)
_LABEL = re.compile(
    rf"(?:(?:^|(?<=[,;\t/·]))\s*+(?P<first>{_ANYWHERE}|{_AT_A_START}) *+(?:[:=：\t]|(?<=name|type),|(?<= )- )"
    rf"|(?<=[ \d)])(?P<later>{_ANYWHERE}) ?[:=：]"
    rf"|(?<=[ \d)●•○] )(?P<apart>{_AT_A_START}) ?[:=：])\s*+",
    re.IGNORECASE,
)
_HAS_A_LABEL = re.compile(f"caste|aspect|{_AT_A_START}")  # a quicker test, which most lines fail
_VALUE = re.compile(rf"(?:{QUOTED}|\([^()]*+\)|(?<=\d)/(?=\d)|(?!  )[^,;\t/])*+")
_NEXT_LABEL = re.compile(r" (?:[A-Z][a-z]+ (?=Name|Type|Flaw|Banner|Shape))?[A-Z][a-z]+ ?:")
_MORE_WORDS = re.compile(r"(?:, [^,;\t:=\d●•*]++(?=[,;\t]|$))++")
_RATED = re.compile(rf"({QUOTED}|.*?) ?(\d{{1,8}})(?:/(\d{{1,8}}))?")

_LONGEST_VALUE = 1_000  # characters

ABOUT_THE_CHARACTER = ("name", "title", "type", "caste", "role")
_SAME_LABEL = {
    "charactername": "name",
    "character": "name",
    "exalt": "type",
    "exalttype": "type",
    "exaltedtype": "type",
    "exaltation": "type",
    "splat": "type",
    "auspice": "caste",
    "casteaspect": "caste",
    "aspectcaste": "caste",
}


@dataclass(frozen=True)
class Field:
    label: str
    value: str  # still in its quotes, if it has them
    text: str


def split_fields(text: str) -> tuple[list[Field], str]:
    """The fields in a passage, and what is left of it."""
    if not _HAS_A_LABEL.search(text.lower()):
        return [], text
    fields = []
    rest = []
    found = _LABEL.search(text)
    while found:
        key = trait_key(found[found.lastgroup or ""])
        label = _SAME_LABEL.get(key, key)
        value = _value(label, text[found.end() :])
        end = found.end() + len(value)
        rest.append(text[: found.start()])
        fields.append(Field(label, value.strip(), text[found.start() : end].strip()))
        text = text[end:]
        found = _LABEL.search(text)
    return fields, ", ".join([*rest, text])


def _value(label: str, text: str) -> str:
    """As much of the text after a label as is its value."""
    text = text[:_LONGEST_VALUE]
    value = text[: _VALUE.match(text).end()]  # type: ignore[union-attr]  # it can match nothing
    if value.startswith('"'):
        return value
    if label in ("wound", "charm", "weapon", "macro"):
        return value
    next_label = _NEXT_LABEL.search(" " + value)
    if next_label:
        return value[: max(0, next_label.start() - 1)]
    # A name or an Aspect is a phrase, and may have commas.
    more = _MORE_WORDS.match(text, len(value))
    if more and label in ("name", "aspect", "exaltedaspect"):
        return value + more[0]
    return value


def read_field(reading: Reading, field: Field) -> bool:
    """Adds a field to the reading, and says whether it was read.

    False if its value isn't one that the label can have here. Refused if it is, but is wrong.
    """
    if not field.value:
        return False
    read = _READERS[field.label]
    return read(reading, field.value)


def _role(reading: Reading, value: str) -> bool:
    role = unquote(value).lower()
    if role not in ("major", "minor"):
        return False
    reading.minor = role == "minor"
    return True


def _aspect(reading: Reading, value: str) -> bool:
    """Reads an Aspect, or a caste, since the Dragon-Blooded call their castes aspects."""
    if not value.startswith('"') and identity.read_caste(reading, value):
        return True
    reading.aspects.append(Aspect(typed(unquote(value), limits.ASPECT, "an Aspect")))
    return True


def _exalted_aspect(reading: Reading, value: str) -> bool:
    reading.aspects.append(Aspect(typed(unquote(value), limits.ASPECT, "an Aspect"), exalted=True))
    return True


def _weapon(reading: Reading, value: str) -> bool:
    name, bracket, details = unquote(value).rpartition("(")
    if not bracket or not re.search(r"\d", details):
        return False
    figures, _ = split_specialty(details)
    if re.search("speed|rate|defen[cs]e", figures, re.IGNORECASE):  # another edition's figures
        return False
    reading.weapons.append(read_weapon(name, details.rstrip(") ")))
    return True


def _macro(reading: Reading, value: str) -> bool:
    name, equals, pool = unquote(value).partition("=")
    if not equals:
        return False
    reading.macros.append((name.strip(), pool.strip()))
    return True


def _wound(reading: Reading, value: str) -> bool:
    severity, _, name = unquote(value).partition(":")
    reading.wounds.append((Severity.read(severity), name.strip()))
    return True


def _channelled(reading: Reading, value: str) -> bool:
    reading.channelled.append(pick(unquote(value), {each: each for each in VIRTUES}, "Virtue"))
    return True


def _charm(reading: Reading, value: str) -> bool:
    reading.add_charm(read_charm_line(unquote(value)))
    return True


def _track(reading: Reading, value: str) -> bool:
    rated = _RATED.fullmatch(value)
    if not rated:
        return False
    name = typed(unquote(rated[1]), limits.NAME, "a track's name")
    maximum = int(rated[3]) if rated[3] else None
    reading.add_track(Track(name, int(rated[2]), maximum))
    return True


def _ranked(reading: Reading, value: str) -> bool:
    name, _, rank = value.rpartition(" ")
    if not name:
        return False
    reading.ranks.append(Ranked(unquote(name), Rank.read(rank)))
    return True


def _trait(reading: Reading, value: str, background: bool = False) -> bool:
    """Reads a trait whose name is taken as it stands, with no guess at what was meant."""
    rated = _RATED.fullmatch(value)
    if not rated or rated[3] or not re.fullmatch(rf"{QUOTED}|[^\d:]{{1,64}}", rated[1]):
        return False
    name = typed(unquote(rated[1]), limits.NAME, "a trait's name")
    if not trait_key(name):
        return False
    name = exact_name(name) or name
    highest = limits.NUMBER if name in MOTE_POOLS else limits.RATING
    rating = limits.within(int(rated[2]), 0, highest, name)
    first = reading.traits.get(name, rating)
    if first != rating:
        reading.clash(name, first, rating)
        return False
    reading.add_trait(name, rating, background and not exact_name(name))
    return True


def _background(reading: Reading, value: str) -> bool:
    return _trait(reading, value, background=True)


def _specialty(reading: Reading, value: str) -> bool:
    """Reads a specialty, but only in the form that an export has: `Specialty: "Craft (Fire): Bells" 2`."""
    rated = _RATED.fullmatch(value)
    if not rated or not rated[1].startswith('"'):
        return False
    ability, colon, name = unquote(rated[1]).partition(": ")
    if not colon:
        raise Refusal('Write a specialty like Melee 3 (Swords +2), or Specialty: "Melee: Swords" 2.')
    ability = typed(ability, limits.NAME, "a trait's name")
    name = typed(name, limits.NAME, "a specialty's name")
    reading.add_specialty(Specialty(exact_name(ability) or ability, name, int(rated[2])))
    return True


_READERS: dict[str, Callable[[Reading, str], bool]] = {
    "name": identity.read_name,
    "title": identity.read_title,
    "type": identity.read_type_field,
    "caste": identity.read_caste,
    "role": _role,
    "aspect": _aspect,
    "exaltedaspect": _exalted_aspect,
    "weapon": _weapon,
    "macro": _macro,
    "wound": _wound,
    "channelled": _channelled,
    "charm": _charm,
    "track": _track,
    "ranked": _ranked,
    "trait": _trait,
    "background": _background,
    "specialty": _specialty,
}
