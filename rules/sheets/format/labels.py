"""Writes and reads the labelled lines, such as `Name: Mel` and `Weapon: Spear (+2, 4L)`."""

import re
from collections.abc import Callable
from functools import partial

from rules.characters.beings import ExaltType, read_being, read_type
from rules.characters.character import Character, Specialty
from rules.characters.equipment import Aspect
from rules.characters.health import Severity, Wound
from rules.characters.ranks import Rank, Ranked
from rules.characters.reserves import Refill, Track
from rules.characters.traits import VIRTUES, trait_key
from rules.core import limits
from rules.core.errors import Refusal
from rules.core.text import fold, pick, typed
from rules.sheets.additions import describe_macro
from rules.sheets.format import fighting
from rules.sheets.format.charms import read_charm
from rules.sheets.format.quoting import QUOTED, in_quotes, is_quoted, quoted_if_needed, unquote
from rules.sheets.format.weapons import describe_weapon, read_weapon
from rules.sheets.reading import Clash, Misshapen, Reading, SoakIs
from rules.sheets.trait_names import exact_name

BRACKETS = rf"\((?:{QUOTED}|[^()]|\([^()]*+\))*+\)?"
_VALUE = re.compile(rf"(?:{QUOTED}|{BRACKETS}|(?<=\d)/(?=\d)|(?<=\d[LlBb])/(?=\+?\d)|(?!  )[^,;\t/])*+")
_NEXT_LABEL = re.compile(r" (?:[A-Z][a-z]+ (?=Name|Type|Flaw|Banner|Shape)|[Ee]xalted )?[A-Za-z][a-z]+ ?:")
_MORE_WORDS = re.compile(r"(?:, [^,;\t:=\d●•*]++(?=[,;\t]|$))++")
_RATED = re.compile(rf"({QUOTED}|[^\d:]{{1,64}}?)[ :=]*+(\d{{1,8}})")
_SPECIALTY = re.compile(rf"({QUOTED})(?:: ({QUOTED}))? (\d{{1,8}})")
_TRACK = re.compile(rf"({QUOTED}|.{{1,200}}?)[ :=]*+(\d{{1,8}})(?: ?/ ?(\d{{1,8}}))?(?: ?\((.*)\))?")
_REFILL = re.compile(rf"(?:(?:resets?|refills?|each|every|per|on|at|after|a|the) )*({'|'.join(Refill)})")
_MAY_HAVE_COLONS = ("wound", "charm", "weapon", "macro", "track", "armour")
_LONGEST_VALUE = 3_000  # characters: a Charm with every part at its limit, and all of it quotes


def value_after(label: str, text: str, start: int) -> str:
    """Returns as much of a line, from where a label ends, as is that label's value."""
    text = text[start : start + _LONGEST_VALUE]
    if label == "healthlevels" and (levels := fighting.LEVELS.match(text)):
        return levels[0]
    if re.match(QUOTED, text) or label in _MAY_HAVE_COLONS:
        return next(_VALUE.finditer(text))[0]
    next_label = _NEXT_LABEL.search(f" {text}")  # the space lets one start the text
    end = max(0, next_label.start() - 1) if next_label else len(text)
    value = next(_VALUE.finditer(text, 0, end))[0]
    more = _MORE_WORDS.match(text, len(value))
    if more and label in ("name", "aspect", "exaltedaspect"):  # these are phrases, and may have commas
        return text[: more.end()]
    return value


def identity_lines(character: Character) -> list[str]:
    kind = character.type
    if kind not in list(ExaltType):
        kind = in_quotes(kind)
    lines = [f"Name: {quoted_if_needed(character.name)}", f"Type: {kind}"]
    if character.caste:
        lines.append(f"Caste: {character.caste}")
    if character.minor:
        lines.append("Role: minor")
    return lines


def _read_name(reading: Reading, value: str) -> None:
    name = typed(unquote(value), limits.NAME, "a name")
    reading.name = reading.name or name
    if fold(reading.name) != fold(name):
        raise Misshapen(f"The name is already given as {reading.name}.")


def _read_type(reading: Reading, value: str) -> None:
    kind = read_type(unquote(value))
    if reading.type not in (None, kind):
        raise Clash("The type", reading.type, kind)
    reading.type = kind
    if kind in list(ExaltType):
        reading.caste = reading.caste or read_being(value).caste


def _read_caste(reading: Reading, value: str) -> None:
    being = read_being(value.partition("(")[0])
    if being.other_words or not being.implied_type:
        raise Misshapen("That is no caste of any Exalt type.")
    reading.caste = reading.caste or being.caste
    reading.type = reading.type or being.type


def _read_role(reading: Reading, value: str) -> None:
    role = unquote(value).lower()
    if role not in ("major", "minor"):
        raise Misshapen("A role is major or minor.")
    reading.minor = role == "minor"


def trait_line(character: Character, name: str) -> str:
    label = "Background" if character.is_background(name) else "Trait"
    return f"{label}: {quoted_if_needed(name)} {character.traits[name]}"


def _read_trait(reading: Reading, value: str, background: bool = False) -> None:
    """Reads a trait whose name is taken as it stands, with no guess at what was meant."""
    rated = _RATED.fullmatch(value)
    if not rated or not trait_key(rated[1]):
        raise Misshapen("Write a name and then its rating, like Luck 3.")
    name = typed(unquote(rated[1]), limits.NAME, "a trait's name")
    known = exact_name(name)
    reading.rate(known or name, rated[2], background and not known)
    if known == "Soak":
        reading.soak_is = SoakIs.FOR_5DF


def specialty_line(specialty: Specialty) -> str:
    return f"Specialty: {in_quotes(specialty.ability)}: {in_quotes(specialty.name)} {specialty.rating}"


def _read_specialty(reading: Reading, value: str) -> None:
    """Reads `"Luck": "Cards" 2`, or `"Luck: Cards" 2`."""
    found = _SPECIALTY.fullmatch(value)
    if not found:
        raise Misshapen("Write a specialty like Melee 3 (Swords +2).")
    if found[2]:
        ability, name = unquote(found[1]), unquote(found[2])
    else:
        ability, _, name = unquote(found[1]).partition(": ")
    ability = typed(ability, limits.NAME, "a trait's name")
    name = typed(name, limits.NAME, "a specialty's name")
    reading.add_specialty(Specialty(exact_name(ability) or ability, name, int(found[3])))


def kit_lines(character: Character) -> list[str]:
    lines = []
    for aspect in character.aspects:
        label = "Exalted aspect" if aspect.exalted else "Aspect"
        lines.append(f"{label}: {in_quotes(aspect.name)}")
    for weapon in character.weapons:
        lines.append("Weapon: " + in_quotes(f"{weapon.name} ({describe_weapon(weapon)})"))
    if character.armour:
        armour = f"{character.armour.name} ({fighting.describe_armour(character.armour)})"
        lines.append(f"{fighting.ARMOUR}: {in_quotes(armour)}")
    if character.health_levels:
        lines.append(f"{fighting.HEALTH_LEVELS}: {fighting.describe_levels(character.health_levels)}")
    for ranked in character.ranks:
        lines.append(f"Ranked: {in_quotes(ranked.name)} {ranked.rank}")
    for macro in character.macros:
        lines.append("Macro: " + in_quotes(f"{macro.name} = {describe_macro(macro)}"))
    return lines


def _read_aspect(reading: Reading, value: str, exalted: bool = False) -> None:
    """Reads an Aspect, or a caste, since the Dragon-Blooded call their castes aspects."""
    being = read_being(value.partition("(")[0])
    if being.implied_type and not (being.other_words or exalted or is_quoted(value)):
        _read_caste(reading, value)
    else:
        reading.aspects.append(Aspect(typed(unquote(value), limits.ASPECT, "an Aspect"), exalted))


def _read_weapon(reading: Reading, value: str) -> None:
    name, bracket, details = unquote(value).rpartition("(")
    if not bracket or not re.search(r"\d", details):
        raise Misshapen("Write a weapon with its accuracy and damage, like Weapon: Spear (+1, 4L).")
    reading.weapons.append(read_weapon(name, details.rstrip(") ")))


def _read_ranked(reading: Reading, value: str) -> None:
    name, _, rank = value.rpartition(" ")
    if not name:
        raise Misshapen("Write a name and then its rank, like Sneaking Great.")
    reading.ranks.append(Ranked(unquote(name), Rank.read(rank)))


def _read_macro(reading: Reading, value: str) -> None:
    name, equals, pool = unquote(value).partition("=")
    if not equals:
        raise Misshapen("Write a macro like Macro: shoot = dex + archery.")
    reading.macros.append((name.strip(), pool.strip()))


def track_line(track: Track) -> str:
    return f"Track: {track.but(name=quoted_if_needed(track.name)).in_full}"


def read_track(reading: Reading, value: str) -> None:
    found = _TRACK.fullmatch(value)
    if not found:
        raise Misshapen("Write a track like Track: Arrows 20/20.")
    name, left, maximum, when = found.groups()
    track = Track(typed(unquote(name), limits.NAME, "a track's name"), int(left))
    if maximum:
        track = track.but(maximum=int(maximum))
    if when:
        refill = _REFILL.fullmatch(fold(when))
        if not (refill and maximum):
            raise Refusal(
                "A track refills to its maximum each rest, scene or chapter: Prayers 3/3 (each rest)."
            )
        track = track.but(refills=Refill(refill[1]))
    reading.add_track(track)


def wound_line(wound: Wound) -> str:
    if wound.name:
        return "Wound: " + in_quotes(f"{wound.severity}: {wound.name.text}")
    return f"Wound: {wound.severity}"


def _read_wound(reading: Reading, value: str) -> None:
    severity, _, name = unquote(value).partition(":")
    reading.wounds.append((Severity.read(severity), name.strip()))


def _read_channelled(reading: Reading, value: str) -> None:
    reading.channelled.append(pick(unquote(value), {each: each for each in VIRTUES}, "Virtue"))


READERS: dict[str, Callable[[Reading, str], None]] = {
    "name": _read_name,
    "type": _read_type,
    "caste": _read_caste,
    "role": _read_role,
    "trait": _read_trait,
    "background": partial(_read_trait, background=True),
    "specialty": _read_specialty,
    "armour": fighting.read_armour,
    "healthlevels": fighting.read_levels,
    "aspect": _read_aspect,
    "exaltedaspect": partial(_read_aspect, exalted=True),
    "weapon": _read_weapon,
    "ranked": _read_ranked,
    "macro": _read_macro,
    "track": read_track,
    "charm": read_charm,
    "wound": _read_wound,
    "channelled": _read_channelled,
}
_OTHER_SPELLINGS = {
    "character name": "name",
    "exalted type": "type",
    "exalt type": "type",
    "exalt": "type",
    "exalted aspect": "exaltedaspect",
    "armor": "armour",
    "health levels": "healthlevels",
    "health level": "healthlevels",
}
_LABEL_OF_KEY = {trait_key(spelling): label for spelling, label in _OTHER_SPELLINGS.items()}
LABELS = "|".join([*_OTHER_SPELLINGS, *READERS])  # every spelling, as a pattern


def label_of(text: str) -> str:
    """Returns the key in READERS for a label as it was written."""
    key = trait_key(text)
    return _LABEL_OF_KEY.get(key, key)
