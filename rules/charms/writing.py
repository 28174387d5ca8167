"""Checking a Charm as it is written down, so that nobody finds out in mid-fight that it can't be read."""

import re
from typing import NamedTuple

from rules.characters.character import Character
from rules.characters.effects import Figure
from rules.characters.sheet import Charm, Sheet
from rules.characters.traits import MOTE_POOLS
from rules.charms.reading import read_effects, read_lasts, read_price, say_effect
from rules.core import limits
from rules.core.errors import Refusal
from rules.core.text import fold, quote, tidy, typed
from rules.table.pool_words import starts_a_trait

FREE = "free"
_OF_NO_USE_FOR_AN_INSTANT = (*MOTE_POOLS, "Health", "Minor Slots", "Serious Slots", "Critical Slots")
_CLEARS = ("none", "-")


class CharmChanges(NamedTuple):
    """Changes to a Charm, as typed. None leaves a part as it is."""

    cost: str | None = None
    effect: str | None = None
    lasts: str | None = None
    text: str | None = None


def changed_charm(sheet: Sheet, name: str, changes: CharmChanges) -> Charm:
    character = sheet.character
    name = typed(name, limits.NAME, "a Charm's name")
    charm = next((each for each in sheet.charms if fold(each.name) == fold(name)), None)
    if charm is None:
        if starts_a_trait(name, character):
            raise Refusal(
                f"In a pool, {quote(name)} would be read as a trait or a macro. Give it a longer name."
            )
        if " " not in name and re.search(r"\d", name):
            raise Refusal(f"In a pool, {quote(name)} would be read as dice. Give it another name.")
        charm = Charm(name)
    if changes.cost is not None:
        read_price(changes.cost, character)
        charm = charm.but(cost=_one_part(changes.cost))
    if changes.effect is not None:
        read_effects(changes.effect, character)
        charm = charm.but(effect=_one_part(changes.effect))
    if changes.lasts is not None:
        charm = charm.but(lasts=_one_part(changes.lasts))
        read_lasts(charm.lasts)
    if changes.text is not None:
        limits.at_most(len(changes.text), limits.TEXT, "characters in a Charm's text")
        charm = charm.but(text="" if fold(changes.text) in _CLEARS else tidy(changes.text))
    if changes.effect is not None or changes.lasts is not None:
        _require_time_to_work(charm, character)
    if not charm.cost and (changes.cost is not None or charm not in sheet.charms):
        charm = charm.but(cost=FREE)  # with no cost at all, it would ask for one
    return charm


def _require_time_to_work(charm: Charm, character: Character) -> None:
    for effect in read_effects(charm.effect, character):
        needs_time = effect.figure is Figure.DIFFICULTY or effect.only_on in _OF_NO_USE_FOR_AN_INSTANT
        if needs_time and read_lasts(charm.lasts).instant:
            raise Refusal(
                f"{say_effect(effect)} would do nothing in an instant. Say how long it lasts, such as scene."
            )


def _one_part(text: str) -> str:
    """Tidies one part of a Charm. Its semicolons become commas, since on a sheet they divide one part from the next."""
    if fold(text) in _CLEARS:
        return ""
    return tidy(text).replace(";", ",")
