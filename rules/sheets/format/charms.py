"""Writes and reads a Charm, such as `Brass Skin (5m 1wp; scene; +3 soak; text: It rings)`."""

import re

from rules.characters.character import Character
from rules.characters.sheet import Charm
from rules.charms.lengths import timed_length
from rules.charms.prices import read_price
from rules.charms.wording import read_wording
from rules.core import limits
from rules.core.text import tidy, typed
from rules.sheets.format.quoting import QUOTED, in_quotes, unquote
from rules.sheets.reading import Reading

PRICE = r"\d{1,3}\+? ?(?:m|motes?|wp?|willpower|[lab]?hls?|health levels?|i|a|xp|agency|box(?:es)?)\b\+?"
COST = re.compile(
    rf"{PRICE}(?: ?(?:per|/) ?[\w ]{{1,20}}| each(?:, up to \w+)?)?(?:[ ,+]*(?:and |or )?{PRICE})*", re.I
)
_SPAN = r"(?:scene|turn|round|action|tick|minute|hour|day|week|month|season|year|story)s?"
_DURATION = re.compile(
    rf"instant(?:aneous)?|permanent|indefinite|varies|(?:(?:one|an?|\d{{1,3}}) )?{_SPAN}(?:[ -]long)?"
    r"|until [\w' ]{1,40}",
    re.IGNORECASE,
)
_PARTS = ("cost", "lasts", "effect", "text")
_QUOTED_PART = re.compile(rf"({'|'.join(_PARTS)}): ({QUOTED})(?:; ?)?")
_ALL_QUOTED = re.compile(rf"({QUOTED}) \(((?:{_QUOTED_PART.pattern})*+)\)")
# The text comes last, and may have brackets and semicolons of its own.
_WITH_TEXT = re.compile(r"(.{1,700}?[(;]) ?text: (.+)\)", re.IGNORECASE)
_WITH_DETAILS = re.compile(r"(.{0,200}?)\(((?:[^()]|\([^()]*+\))*+)\)")
_NEEDS_NO_QUOTES = re.compile(r"\w[\w '-]*(?: \([\w ;,.:'+-]+\))?")


def write_charm(charm: Charm, character: Character) -> str:
    """Returns a Charm's text. If that would be read as some other Charm, each part is labelled and quoted."""
    parts = {part: getattr(charm, part) for part in _PARTS if getattr(charm, part)}
    details = [text if part_of_charm(text) == part else f"{part}: {text}" for part, text in parts.items()]
    text = charm.name
    if details:
        text += f" ({'; '.join(details)})"
    is_plain = _NEEDS_NO_QUOTES.fullmatch(text) and "  " not in text
    if is_plain and _split(text) == charm and _is_an_effect(charm.effect, character):
        return text
    quoted = [f"{part}: {in_quotes(text)}" for part, text in parts.items()]
    return f"{in_quotes(charm.name)} ({'; '.join(quoted)})"


def read_charm(reading: Reading, value: str) -> None:
    all_quoted = _ALL_QUOTED.fullmatch(value)
    if all_quoted:
        parts = {part: tidy(unquote(text)) for part, text in _QUOTED_PART.findall(all_quoted[2])}
        charm = Charm(unquote(all_quoted[1]), **parts)
    else:
        charm = _split(unquote(value))
    limits.at_most(len(charm.text), limits.TEXT, "characters in a Charm's text")
    charm = charm.but(name=typed(charm.name, limits.NAME, "a Charm's name"))
    reading.add_charm(charm)
    if all_quoted:
        reading.exact_charms.add(charm.name)


def _split(text: str) -> Charm:
    """Parts a Charm's name from the details in its last brackets, which may be labelled: `cost: varies`."""
    parts: dict[str, list[str]] = {part: [] for part in _PARTS}
    with_text = _WITH_TEXT.fullmatch(text)
    if with_text:
        text = f"{with_text[1]})"
        parts["text"].append(tidy(with_text[2]))
    with_details = _WITH_DETAILS.fullmatch(text)
    if not with_details:
        return Charm(text)
    for detail in filter(None, map(tidy, with_details[2].split(";"))):
        label, colon, value = detail.partition(":")
        if colon and label.lower() in parts:
            parts[label.lower()].append(value.strip())
        else:
            parts[part_of_charm(detail)].append(detail)
    return Charm(with_details[1].strip(), *("; ".join(pieces) for pieces in parts.values()))


def part_of_charm(detail: str) -> str:
    """Returns which part of a Charm a detail with no label is."""
    if COST.fullmatch(detail):
        return "cost"
    if _DURATION.fullmatch(detail):
        return "lasts"
    return "effect"


def fitted_to(character: Character, charm: Charm) -> Charm:
    """Moves out of a Charm's effect a cost or a duration that only the rules can tell, such as a track's."""
    effects = []
    for piece in charm.effect.split("; "):
        if _is_an_effect(piece, character):
            effects.append(piece)
        elif not charm.cost and read_price(piece, character):
            charm = charm.but(cost=piece)
        elif not charm.lasts and timed_length(piece, character):
            charm = charm.but(lasts=piece)
        else:
            effects.append(piece)
    return charm.but(effect="; ".join(effects))


def _is_an_effect(text: str, character: Character) -> bool:
    return not read_wording(text, character).rest
