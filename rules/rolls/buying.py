"""What the extras in a pool come to for a character: their costs, and their effects."""

from collections import Counter
from collections.abc import Sequence

from rules.characters.character import Character
from rules.characters.charms import Charm, charms_called
from rules.characters.costs import Cost
from rules.characters.effect_words import say_effects
from rules.characters.effects import INITIATIVE, Effect, Figure, terms_for
from rules.characters.excellency import require_within_cap
from rules.characters.purchases import Purchase, purchase_of
from rules.characters.traits import VIRTUES
from rules.core import limits
from rules.core.errors import Refusal
from rules.core.text import nearest, pick, quote, which
from rules.dice.extras import Buys, Extra
from rules.dice.terms import Term, add_up
from rules.sheets.storing import charms_of
from rules.table.game import Game

EXCELLENCY = "the First Excellency"
SUCCESS_COST = Cost(willpower=1)
CHANNELLING_COST = Cost(willpower=1)  # on a pool; a check has its own price

_VIRTUE_BY_SPELLING = {virtue: virtue for virtue in VIRTUES} | {"Valour": "Valor"}


def find_charm(game: Game, character: Character, name: str) -> Charm:
    charms = charms_of(game, character)
    found = charms_called(name, charms)
    if len(found) > 1:
        raise which(name, [charm.name for charm in found])
    if not found:
        hint = nearest(name, [charm.name for charm in charms]) or " Write it down with /charm set."
        raise Refusal(f"{character.name} has no Charm called {quote(name)}.{hint}")
    return found[0]


def find_virtue(character: Character, name: str) -> Term:
    virtue = character.term(pick(name, _VIRTUE_BY_SPELLING, "Virtue"))
    if not virtue.value:
        raise Refusal(f"{character.name}'s {virtue.name} is 0, so it would add nothing.")
    return virtue


def purchases_for(
    game: Game, character: Character, extras: Sequence[Extra], terms: tuple[Term, ...]
) -> tuple[Purchase, ...]:
    """For a roll of d10s with these terms. A lasting Charm that is on already is left out, and so costs nothing."""
    if not extras:
        return ()
    if sum(each.buys is Buys.VIRTUE for each in extras) > 1:
        raise Refusal("A roll can channel one Virtue.")
    purchases = [_purchase(game, character, extra) for extra in extras]
    for name, times in Counter(each.name for each in purchases if each.is_charm).items():
        if times > 1:
            raise Refusal(f"{name} works once on a roll. If its cost says each, write {name} x{times}.")
    purchases = [each for each in purchases if each.lasts.instant or not character.bears(each.name)]
    motes = sum(each.amount for each in extras if each.buys is Buys.EXCELLENCY)
    if motes:
        require_within_cap(character, _raised(terms, purchases), motes)
    return tuple(purchases)


def _raised(terms: tuple[Term, ...], purchases: list[Purchase]) -> tuple[Term, ...]:
    """The ratings as the lasting Charms among these would leave them."""
    lasting = [effect for each in purchases if not each.lasts.instant for effect in each.effects]
    raised = []
    for term in terms:
        boost = add_up(terms_for(Figure.TRAIT, lasting, [term.trait or term.name]))
        raised.append(term.but(value=term.value + boost))
    return tuple(raised)


def _purchase(game: Game, character: Character, extra: Extra) -> Purchase:
    match extra.buys:
        case Buys.EXCELLENCY:
            dice = Effect("motes", Figure.ROLL, extra.amount)
            return Purchase(EXCELLENCY, motes_cost(extra.amount, extra.peripheral), (dice,))
        case Buys.SUCCESS:
            return Purchase("", SUCCESS_COST, (Effect("Willpower", Figure.SUCCESSES, 1),))
        case Buys.VIRTUE:
            virtue = find_virtue(character, extra.name)
            return Purchase(virtue.name, CHANNELLING_COST, (Effect(virtue.name, Figure.ROLL, virtue.value),))
        case Buys.CHARM:
            return purchase_of(
                find_charm(game, character, extra.name), character, extra.amount, extra.peripheral
            )


def motes_cost(motes: int, peripheral: bool) -> Cost:
    cost = Cost(motes=limits.within(motes, 1, limits.NUMBER, "Motes"))
    if peripheral:
        return cost.but(peripheral=motes)
    return cost


def on_one_roll(purchase: Purchase) -> list[Effect]:
    """Its effects, as they bear on the roll that it is bought with. There, a higher trait is only more dice."""
    effects = []
    for effect in purchase.effects:
        if effect.figure is Figure.TRAIT and effect.only_on == "Initiative":
            effect = effect.but(figure=Figure.ROLL, only_on=INITIATIVE)
        elif effect.figure is Figure.TRAIT:
            effect = effect.but(figure=Figure.ROLL)
        effects.append(effect)
    return effects


def require_some_use(purchase: Purchase, it_applies: bool, to_what: str) -> None:
    """Refuses an instant Charm that would be paid for and do nothing. One with no effect is the GM's to rule on."""
    gives_actions = any(effect.figure is Figure.ACTIONS for effect in purchase.effects)
    if it_applies or gives_actions or not purchase.effects or not purchase.lasts.instant:
        return
    gives = say_effects(purchase.effects)
    raise Refusal(f"{purchase.name} gives {gives}, which does nothing for {to_what}. Nothing was spent.")
