"""What can still be put on a check: each with its price, and with what it would do.

A chance roll is final, so none of these is asked about a check that has had one.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from rules.characters.character import Character
from rules.characters.costs import FREE, Cost, Purchase
from rules.characters.effects import Effect, Figure
from rules.charms.pricing import is_over_the_cap
from rules.charms.wording import say_effects
from rules.checks import modifiers
from rules.checks.check import Check
from rules.checks.fitting import what_it_does
from rules.checks.modifiers import ASPECT_COST, VIRTUE_COST, Modifier
from rules.core.text import count, signed
from rules.dice.spending import Buys, Spend
from rules.rolls.offers import MOST_OF_ONE_THING, offers
from rules.rolls.stunt import LEVELS
from rules.scenes.temporary_aspect import placed_in
from rules.table.game import Game
from rules.table.paying import can_pay

EXCELLENCY = "Excellency"


@dataclass(frozen=True)
class Option:
    source: str  # options with one source are other amounts of one thing, the least first
    label: str
    cost: Cost
    modifier: Modifier
    preview: Callable[[Check], Check]  # the check as it would then be, with nothing paid
    about: str = ""


def _adding(amount: int) -> Callable[[Check], Check]:
    return lambda check: check.with_modifier(Effect("", Figure.ROLL, amount))


def aspects(game: Game, character: Character, check: Check, place: str) -> list[Option]:
    """Returns each way to invoke each unused Aspect: their own, and the temporary ones in that place."""
    if not can_pay(character, ASPECT_COST):
        return []
    options = []
    for aspect in character.aspects:
        if aspect.name in check.aspects:
            continue
        options.append(_aspect(check, aspect.name, partial(modifiers.invoke, aspect=aspect)))
        if check.dice and aspect.exalted and character.exalt:
            invoke = partial(modifiers.invoke, aspect=aspect, flat=True)
            options.append(_aspect(check, aspect.name, invoke, flat=True))
    for temporary in placed_in(game, place):
        if temporary.name not in check.temporary_aspects:
            invoke = partial(modifiers.invoke_temporary, aspect=temporary.name)
            options.append(_aspect(check, temporary.name.text, invoke))
    by_label = {option.label: option for option in options if _gain(option, check)}
    return list(by_label.values())


def _aspect(check: Check, name: str, invoke: Modifier, flat: bool = False) -> Option:
    preview = partial(modifiers.with_an_aspect, flat=flat)
    what = signed(preview(check).total - check.total)
    if check.dice and not flat:
        what = f"Turn a die ({what})"
    return Option(f"Aspect {name}", f"{what}: {name}", ASPECT_COST, invoke, preview)


def charms(game: Game, character: Character, check: Check) -> list[Option]:
    """Returns the Charms that fit and can be afforded. Buying one once comes first, in case all can't be shown."""

    def helps(purchase: Purchase) -> bool:
        if not purchase.is_charm or purchase.name in check.receipt.charms:
            return False
        is_too_much = is_over_the_cap(character, check.terms, [purchase], check.motes)
        return not is_too_much and any(what_it_does(character, check, purchase))

    options = []
    found = offers(game, character, check.terms, (), helps)
    for spend, purchase in sorted(found, key=lambda each: each.spend.amount):
        label = purchase.name
        if spend.amount > 1:
            label += f" ×{spend.amount}"
        buy = partial(modifiers.spend, wanted=spend)
        preview = partial(_with_charm, character, purchase)
        gives = f"{say_effects(purchase.effects)} {purchase.lasts.phrase}".strip()
        options.append(Option(f"Charm {purchase.name}", label, purchase.cost, buy, preview, gives))
    return options


def _with_charm(character: Character, purchase: Purchase, check: Check) -> Check:
    added, others = what_it_does(character, check, purchase)
    return check.but(bonuses=(*check.bonuses, *added), instant=(*check.instant, *others))


def stunts(game: Game, character: Character, check: Check) -> list[Option]:
    if check.stunt.level:
        return []
    options = []
    for level in LEVELS:
        bonus = modifiers.stunt_bonus(game, character, level)
        stunt = partial(modifiers.stunt, level=level)
        label = f"Stunt, level {level}: +{bonus}"
        options.append(Option("stunt", label, FREE, stunt, _adding(bonus), "As the GM rates it"))
    return options


def virtues(character: Character) -> list[Option]:
    if not can_pay(character, VIRTUE_COST):
        return []
    options = []
    for virtue in modifiers.fresh_virtues(character):
        rating = character.term(virtue).value
        channel = partial(modifiers.spend, wanted=Spend(Buys.VIRTUE, virtue))
        label = f"Channel {virtue}: +{rating}"
        options.append(Option(virtue, label, VIRTUE_COST, channel, _adding(rating), "once a chapter"))
    return options


def motes(character: Character, check: Check) -> list[Option]:
    options = []
    most = min(modifiers.motes_allowed(character, check), MOST_OF_ONE_THING)
    for spent in range(1, most + 1):
        buy = partial(modifiers.spend, wanted=Spend(Buys.EXCELLENCY, amount=spent))
        label = f"{count(spent, 'mote')}: +{spent}"
        options.append(Option(EXCELLENCY, label, Cost(motes=spent), buy, _adding(spent), "First Excellency"))
    return options


def _gain(option: Option, check: Check) -> int:
    return option.preview(check).total - check.total


def at_best(character: Character, check: Check, options: list[Option]) -> Check:
    """Returns the check with the most of everything on it. Of the costs, only Agency is added up."""
    by_gain = sorted(options, key=lambda option: _gain(option, check))
    most_of_each = {option.source: option for option in by_gain}
    agency = character.agency
    best = check
    for option in sorted(most_of_each.values(), key=lambda option: -_gain(option, check)):
        if option.cost.agency <= agency:
            agency -= option.cost.agency
            best = option.preview(best)
    return best
