"""Writing a Charm down. It is never refused for its wording: what can't be read is kept as its text."""

import re
from typing import NamedTuple

from rules.characters.character import Character
from rules.characters.excellencies import as_it_works
from rules.characters.sheet import Charm, Sheet
from rules.charms.lengths import timed_length
from rules.charms.prices import read_price
from rules.charms.wording import read_wording
from rules.core import limits
from rules.core.errors import Refusal
from rules.core.text import fold, listing, quote, tidy, typed
from rules.table.pool_words import starts_a_trait

FREE = "free"
_VARYING_COST = re.compile(
    r"\s*(?:varies|variable|special|[\d+ -]+(?:or \d+ ?)?(?:m|motes?|wp|willpower)\b)", re.I
)
_ADDS_SOME = re.compile(r"\badds? (dice|successes|damage|soak)\b", re.IGNORECASE)
_UNTIMED = re.compile(r"until |(?:one|1) [a-z]+$|special$|varies$", re.IGNORECASE)
_CLEARS = ("none", "-")


class CharmChanges(NamedTuple):
    """Changes to a Charm, as typed. None leaves a part as it is."""

    cost: str | None = None
    effect: str | None = None
    lasts: str | None = None
    text: str | None = None
    is_new: bool = False  # though its name is the start of another's


class NearName(Refusal):
    """A new Charm's name is the start of one that is on the sheet."""

    def __init__(self, name: str, others: list[str]) -> None:
        super().__init__(f"Is {quote(name)} {listing(others, 'or')}, or a new Charm?")
        self.others = others


def changed_charm(sheet: Sheet, name: str, changes: CharmChanges) -> Charm:
    character = sheet.character
    charm = _charm_to_change(sheet, typed(name, limits.NAME, "a Charm's name"), changes.is_new)
    if changes.cost is not None:
        limits.at_most(len(changes.cost), limits.EXPRESSION, "characters in a cost")
        charm = charm.but(cost=_one_part(changes.cost))
    if changes.lasts is not None:
        limits.at_most(len(changes.lasts), limits.EXPRESSION, "characters in a duration")
        charm = charm.but(lasts=_one_part(changes.lasts))
    if changes.text is not None:
        charm = charm.but(text="" if fold(changes.text) in _CLEARS else tidy(changes.text))
    if changes.effect is not None:
        limits.at_most(len(changes.effect), limits.TEXT, "characters in an effect")
        charm = _with_effect(charm, changes.effect, character)
        limits.at_most(len(charm.effect), limits.EXPRESSION, "characters in an effect")
    limits.at_most(len(charm.text), limits.TEXT, "characters in a Charm's text")
    is_new = all(each.name != charm.name for each in sheet.charms)
    if not as_it_works(charm).cost and (changes.cost is not None or is_new):
        charm = charm.but(cost=FREE)  # with no cost at all, it would ask for one
    return charm


def _charm_to_change(sheet: Sheet, name: str, is_new: bool) -> Charm:
    for charm in sheet.charms:
        if fold(charm.name) == fold(name):
            return charm
    if starts_a_trait(name, sheet.character):
        raise Refusal(f"In a pool, {quote(name)} would be read as a trait or a macro. Give it a longer name.")
    if " " not in name and re.search(r"\d", name):
        raise Refusal(f"In a pool, {quote(name)} would be read as dice. Give it another name.")
    longer = [each.name for each in sheet.charms if fold(each.name).startswith(f"{fold(name)} ")]
    if longer and not is_new:
        raise NearName(name, longer)
    return Charm(name)


def _with_effect(charm: Charm, typed_effect: str, character: Character) -> Charm:
    """Gives a Charm its effect. Words that aren't read stay in it if they fit, so that a new effect replaces them."""
    price = read_price(charm.cost, character)
    if price and price.each:
        typed_effect = _ADDS_SOME.sub(r"+1 \1", typed_effect)
    in_sentences = tidy(re.sub(r"\s*;", ". ", typed_effect))  # on a sheet, a semicolon would end the effect
    if read_wording(typed_effect, character).rest and len(in_sentences) <= limits.EXPRESSION:
        return charm.but(effect=in_sentences)
    return with_the_rest_as_text(charm.but(effect=typed_effect), character)


def with_the_rest_as_text(charm: Charm, character: Character) -> Charm:
    """Leaves in a Charm's effect only what can be read. The rest goes in front of its text."""
    worded = read_wording(charm.effect, character)
    if not worded.rest:
        return charm.but(effect=_one_part(charm.effect if ". " not in charm.effect else worded.read))
    if worded.rest in charm.text:
        return charm.but(effect=worded.read)
    return charm.but(effect=worded.read, text=". ".join(filter(None, [worded.rest, charm.text])))


def _one_part(text: str) -> str:
    """Tidies one part of a Charm. Its semicolons become commas, since on a sheet they divide one part from the next."""
    if fold(text) in _CLEARS:
        return ""
    return tidy(text).replace(";", ",")


def read_on_one_line(text: str, character: Character) -> CharmChanges:
    """Tells the cost, the length and the effect apart in a line such as `3m, 1wp; +2 on Melee; scene`."""
    cost: list[str] = []
    lasts = None
    sentences = []
    for part in text.split(";"):
        effect: list[str] = []
        for piece in filter(None, map(str.strip, re.split(r",(?![^()]*\))", part))):
            if not effect and _is_part_of_the_cost(piece, cost, character):
                cost.append(piece)
            elif not lasts and _is_a_length(piece, part, character):
                lasts = piece
            else:
                effect.append(piece)
        sentences.append(", ".join(effect))
    return CharmChanges(", ".join(cost) or None, "; ".join(filter(None, sentences)), lasts)


def _is_part_of_the_cost(piece: str, so_far: list[str], character: Character) -> bool:
    if piece.startswith(("+", "-")):
        return False
    if read_price(piece, character) or read_price(", ".join([*so_far, piece]), character):
        return True
    return not so_far and bool(_VARYING_COST.match(piece))


def _is_a_length(piece: str, part: str, character: Character) -> bool:
    """Tells a length. One that can't be timed must stand between semicolons, and read as no effect."""
    if timed_length(piece, character):
        return True
    return (
        piece == part.strip() and bool(_UNTIMED.match(piece)) and not read_wording(piece, character).effects
    )
