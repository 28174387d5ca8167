"""What a character could buy for a roll of d10s or a check, for a menu to offer."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from rules.characters.character import Character
from rules.characters.costs import Purchase, total
from rules.characters.excellencies import as_it_works
from rules.characters.traits import VIRTUES
from rules.charms.pricing import (
    excellency_cap,
    is_over_the_cap,
    most_times,
    purchase_for,
    purchase_of,
    usable,
)
from rules.core import limits
from rules.dice.spending import Buys, Spend
from rules.dice.terms import Term
from rules.table.game import Game
from rules.table.paying import can_pay
from rules.table.pool_words import charms_of

CHARMS_FIRST = 8
MOST_OF_ONE_THING = 2 * limits.RATING  # any more can be typed


class Offer(NamedTuple):
    spend: Spend
    purchase: Purchase


def offers(
    game: Game,
    buyer: Character,
    terms: tuple[Term, ...],
    chosen: tuple[Spend, ...],
    helps: Callable[[Purchase], bool],
) -> list[Offer]:
    """Returns whatever helps a roll of these traits, and can be paid for beside what is chosen already."""
    prices = {spend: purchase_for(game, buyer, spend).cost for spend in chosen}
    found = []
    for offer in _for_sale(game, buyer, terms):
        others = total(cost for spend, cost in prices.items() if not _is_one_thing(spend, offer.spend))
        if offer.spend in chosen or (helps(offer.purchase) and can_pay(buyer, others + offer.purchase.cost)):
            found.append(offer)
    # However many Charms fit, motes and Willpower are on a menu's first page.
    charms = [each for each in found if each.spend.buys is Buys.CHARM]
    later = {each.spend for each in charms[CHARMS_FIRST:]}
    return sorted(found, key=lambda each: each.spend in later)


def _for_sale(game: Game, buyer: Character, terms: tuple[Term, ...]) -> Iterator[Offer]:
    """Yields one of everything before any Charm twice, so that a long menu has the usual choices first."""
    charms = []
    for charm in charms_of(game, buyer):
        once = usable(charm, buyer)
        if once and as_it_works(charm).effect and not buyer.bears(charm.name):
            charms.append(charm)
            yield Offer(Spend(Buys.CHARM, charm.name), once)
    cap, _ = excellency_cap(buyer, terms)
    spends = [Spend(Buys.SUCCESS)]
    spends += [Spend(Buys.EXCELLENCY, amount=motes) for motes in range(1, min(cap, MOST_OF_ONE_THING) + 1)]
    spends += [
        Spend(Buys.VIRTUE, name) for name in VIRTUES if name in buyer.traits and buyer.term(name).value
    ]
    for spend in spends:
        yield Offer(spend, purchase_for(game, buyer, spend))
    for charm in charms:
        for times in range(2, min(most_times(charm, buyer), MOST_OF_ONE_THING) + 1):
            purchase = purchase_of(charm, buyer, times)
            if is_over_the_cap(buyer, terms, [purchase]):
                break
            yield Offer(Spend(Buys.CHARM, charm.name, times), purchase)


def toggled(chosen: tuple[Spend, ...], spend: Spend) -> tuple[Spend, ...]:
    """Returns what is chosen without this spend if it was there, or else with it in place of another amount."""
    others = tuple(each for each in chosen if not _is_one_thing(each, spend))
    if spend in chosen:
        return others
    return (*others, spend)


def _is_one_thing(first: Spend, second: Spend) -> bool:
    """Returns whether a roll can have only one of the two."""
    return first.buys is second.buys and (first.buys is not Buys.CHARM or first.name == second.name)
