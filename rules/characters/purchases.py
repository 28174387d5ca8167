"""What a character buys for a roll, or for longer: a Charm, the Excellency, a Virtue."""

import re
from dataclasses import dataclass

from rules.characters.character import Character
from rules.characters.charms import Charm
from rules.characters.costs import FREE, Cost, read_cost
from rules.characters.effect_words import read_effects
from rules.characters.effects import Effect, Figure
from rules.characters.lasting import INSTANT, Duration, Lasting, Until, read_lasts
from rules.characters.lookup import find_trait
from rules.core import limits
from rules.core.errors import Refusal
from rules.core.records import Value
from rules.core.text import fold, quote

MOST_TIMES = 20
_UP_TO = re.compile(r"[ ,;(]*\b(?:up to|max(?:imum)?) (?P<most>[^,;()]+)\)?")
_EACH = re.compile(r"(\d+ ?[^\d,;+/]+?) ?(?:\beach\b|(?:\bper\b|/) ?[^\d,;+]+)")


class Purchase(Value, frozen=True, tag="Purchase", omit_defaults=True):
    name: str
    cost: Cost
    effects: tuple[Effect, ...] = ()
    lasts: Duration = INSTANT
    is_charm: bool = False

    def without_labels(self) -> "Purchase":
        return self.but(name="")


class Receipt(Value, frozen=True, tag="Receipt", omit_defaults=True):
    """What went on a roll, for its card to show."""

    longest_text = limits.LINE

    paid: Cost = FREE
    left: str = ""  # in whatever was drawn on, just afterwards
    charms: tuple[str, ...] = ()
    anima: str = ""  # if it changed

    def without_labels(self) -> "Receipt":
        return self.but(left="", charms=())


NO_RECEIPT = Receipt()


@dataclass(frozen=True)
class Price:
    once: Cost
    each: Cost = FREE  # for a Charm that can be bought several times over
    most: int = 1

    def __str__(self) -> str:
        if not self.each:
            return str(self.once)
        text = f"{self.each} each, up to {self.most} times"
        if self.once:
            return f"{self.once}, and {text}"
        return text


def read_price(text: str, character: Character) -> Price:
    """Reads a Charm's cost, such as `5m 1wp` or `2m each, up to Essence`."""
    limits.at_most(len(text), limits.EXPRESSION, "characters in a cost")
    tracks = [track.name for track in character.tracks]
    folded = fold(text)
    each = _EACH.search(_UP_TO.sub("", folded))
    if not each:
        return Price(read_cost(text, tracks))
    once = _UP_TO.sub("", folded).replace(each[0], "", 1)
    once = re.sub(r"^(?:[ ,;+]|and\b)+", "", once)
    return Price(read_cost(once, tracks), read_cost(each[1], tracks), _most_times(folded, character))


def _most_times(cost: str, character: Character) -> int:
    up_to = _UP_TO.search(cost)
    if not up_to:
        return MOST_TIMES
    most = up_to["most"].removesuffix(" times").strip()
    if most.isdecimal():
        return limits.within(int(most), 1, MOST_TIMES, "The most times that a Charm can be bought")
    trait = find_trait(most, character)
    if trait is None:
        raise Refusal(f"I can't read {quote(most)} as a limit. Try 2m each, up to 3; or up to Essence.")
    return min(MOST_TIMES, character.term(trait).value)


class CostUnknown(Refusal):
    """An imported Charm may be only a name, or have a cost such as "varies"."""

    def __init__(self, charm: Charm) -> None:
        super().__init__(
            f"What does {charm.name} cost, and how long does it last? Say so once, with /charm set."
        )
        self.charm = charm


def terms_of(charm: Charm, character: Character) -> tuple[Price, Duration]:
    try:
        price = read_price(charm.cost, character)
        lasts = read_lasts(charm.lasts)
    except Refusal:
        raise CostUnknown(charm) from None
    if not (charm.cost or charm.effect or lasts.until is Until.PERMANENT):
        raise CostUnknown(charm)
    return price, lasts


def purchase_of(charm: Charm, character: Character, times: int = 1, peripheral: bool = False) -> Purchase:
    """What the Charm would cost this character, and do, if it were used now."""
    price, lasts = terms_of(charm, character)
    if times != 1 and not price.each:
        raise Refusal(
            f"{charm.name} works once on a roll. Only a cost such as 2m each is bought several times."
        )
    limits.within(times, 1, price.most, f"The times that {charm.name} is bought")
    effects = []
    for effect in read_effects(charm.effect, character):
        if effect.figure not in (Figure.AGGRAVATED, Figure.PERFECT):
            effect = effect.but(amount=effect.amount * times)
        effects.append(effect.but(name=charm.name))
    cost = price.once + price.each.times(times)
    if peripheral:
        cost = cost.but(peripheral=cost.motes)
    return Purchase(charm.name, cost, tuple(effects), lasts, is_charm=True)


def usable(charm: Charm, character: Character) -> Purchase | None:
    """Like `purchase_of`, but None for a Charm that can't be read."""
    try:
        return purchase_of(charm, character)
    except Refusal:
        return None


def unnamed(effects: tuple[Effect, ...]) -> tuple[Effect, ...]:
    return tuple(effect.but(name="") for effect in effects)


def with_innate_charms(character: Character, charms: tuple[Charm, ...]) -> Character:
    """A free, permanent Charm needs no using. This puts those on the sheet into effect, and no others."""
    character = character.but(lasting=tuple(each for each in character.lasting if not each.innate))
    innate = []
    for charm in charms:
        if not charm.effect or fold(charm.lasts) != Until.PERMANENT or character.bears(charm.name):
            continue
        purchase = usable(charm, character)
        if purchase and not purchase.cost:
            name = character.words.but(text=charm.name)
            innate.append(Lasting(name, purchase.lasts, unnamed(purchase.effects), innate=True))
    return character.but(lasting=(*character.lasting, *innate))
