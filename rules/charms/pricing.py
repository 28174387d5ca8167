"""What a Charm, the Excellency or a Virtue would cost a character, and do. Nothing here pays."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

import msgspec

from rules.characters.beings import ExaltType
from rules.characters.character import Character
from rules.characters.costs import FREE, Cost, Purchase
from rules.characters.effects import INITIATIVE, Effect, Figure
from rules.characters.excellencies import as_it_works
from rules.characters.health import Health
from rules.characters.lasting import HIDDEN_NAME, INSTANT, Duration, Lasting, Until
from rules.characters.motes import MotesUsed
from rules.characters.sheet import Charm
from rules.characters.traits import MOTE_POOLS, VIRTUES
from rules.charms.kinds import KINDS, Bears, bears, is_for_a_roll
from rules.charms.lengths import timed_length
from rules.charms.prices import MOST_TIMES, Price, read_cost, read_price
from rules.charms.wording import read_wording, say_effects
from rules.core import limits
from rules.core.errors import Refusal
from rules.core.text import fold, nearest, pick, quote, which
from rules.dice.spending import Buys, Spend, spelt_for_a_pool
from rules.dice.terms import Role, Term, add_up
from rules.table.game import Game
from rules.table.pool_words import charms_called, charms_of, rated_again

EXCELLENCY = "the First Excellency"
SUCCESS_COST = Cost(willpower=1)
CHANNELLING_COST = Cost(willpower=1)  # on a pool; a check has its own price
DICE_A_SUCCESS = 2  # towards the cap
_OF_NO_USE_FOR_AN_INSTANT = (*MOTE_POOLS, "Health", "Minor Slots", "Serious Slots", "Critical Slots")
_VIRTUE_BY_SPELLING = {virtue: virtue for virtue in VIRTUES} | {"Valour": "Valor"}


class CostUnknown(Refusal):
    """The refusal for a Charm that is only a name, as an imported one may be."""

    def __init__(self, charm: Charm) -> None:
        super().__init__(
            f"What does {charm.name} cost, and how long does it last? Say so once, with /charm set."
        )
        self.charm = charm


class CostVaries(Refusal):
    """The refusal for a Charm whose cost is asked for at each use."""

    def __init__(self, charm: Charm) -> None:
        super().__init__(
            f"{charm.name} costs {quote(charm.cost)}. Say what it costs this time: in a pool, as in"
            f" {spelt_for_a_pool(charm.name)} (3m 1wp), or as the cost on /charm use."
        )
        self.charm = charm


class Workings(NamedTuple):
    """What the bot makes of a Charm's words, for one character, now."""

    price: Price | None  # None if it is asked for at each use
    lasts: Duration
    effects: tuple[Effect, ...]
    left_to_the_gm: tuple[str, ...]


def is_only_a_name(charm: Charm) -> bool:
    charm = as_it_works(charm)
    return not (charm.cost or charm.effect or fold(charm.lasts) == Until.PERMANENT)


def workings_of(charm: Charm, character: Character) -> Workings:
    """Reads a Charm's words. Menus ask this of every Charm, so answers are kept until the sheet changes."""
    sheet = _as_formulas_see(character)
    known = _workings_known_for(msgspec.json.encode(sheet))
    if charm in known:
        return known[charm]
    workings = _read_workings(charm, sheet)
    if len(known) < 2 * limits.CHARMS:  # each rewording of a Charm would add another
        known[charm] = workings
    return workings


def _as_formulas_see(character: Character) -> Character:
    """Returns a character without what changes from turn to turn, except for whatever raises a trait."""
    boosts = [
        effect for each in character.lasting for effect in each.effects if effect.figure is Figure.TRAIT
    ]
    return character.but(
        lasting=(Lasting(HIDDEN_NAME, INSTANT, tuple(boosts)),),
        commitments=(),
        motes_used=MotesUsed(),
        willpower_spent=0,
        agency=0,
        health=Health(),
    )


@lru_cache(maxsize=64)
def _workings_known_for(sheet: bytes) -> dict[Charm, Workings]:
    return {}


def _read_workings(charm: Charm, character: Character) -> Workings:
    charm = as_it_works(charm)
    lasts = timed_length(charm.lasts, character)
    worded = read_wording(charm.effect, character)
    idle = [each for each in worded.effects if _does_nothing(each, character, lasts)]
    left = [say_effects(idle), worded.rest, "" if lasts else f"Lasts: {charm.lasts}"]
    return Workings(
        read_price(charm.cost, character),
        lasts or Duration(Until.ENDED),
        tuple(each for each in worded.effects if each not in idle),
        tuple(filter(None, left)),
    )


def needs_time(effect: Effect) -> bool:
    is_a_store = effect.figure is Figure.TRAIT and effect.only_on in _OF_NO_USE_FOR_AN_INSTANT
    return is_a_store or bears(effect) is Bears.OVER_TIME


def _does_nothing(effect: Effect, character: Character, lasts: Duration | None) -> bool:
    if character.fights not in KINDS[effect.figure].fights:
        return True
    return lasts == INSTANT and needs_time(effect)


def most_times(charm: Charm, character: Character) -> int:
    price = workings_of(charm, character).price
    return price.most if price else 1


def purchase_of(
    charm: Charm, character: Character, times: int = 1, peripheral: bool = False, paying: str = ""
) -> Purchase:
    """Returns what the Charm would cost this character, and do, if it were used now."""
    workings = workings_of(charm, character)
    price = _price_this_time(charm, character, workings.price, paying)
    if times != 1 and not (price.each or paying):
        raise Refusal(
            f"{charm.name} works once on a roll. Only a cost such as 2m each is bought several times."
        )
    limits.within(times, 1, price.most, f"The times that {charm.name} is bought")
    effects = tuple(bought(each, times, price.step).but(name=charm.name) for each in workings.effects)
    cost = price.once + price.each.times(times)
    if peripheral:
        cost = cost.but(peripheral=cost.motes)
    by_the_mote = _as_dice(effects) if price.each.motes or (paying and times > 1) else 0
    not_counted = ". ".join(workings.left_to_the_gm)
    text = ". ".join(filter(None, [not_counted and f"{not_counted} (for the GM to rule on)", charm.text]))
    return Purchase(charm.name, cost, effects, workings.lasts, True, by_the_mote, text)


def _price_this_time(charm: Charm, character: Character, price: Price | None, paying: str) -> Price:
    if paying and price and not is_only_a_name(charm):
        raise Refusal(f"{charm.name} always costs {price}. To change that, use /charm set.")
    if paying:
        return Price(read_cost(paying, [each.name for each in character.tracks]), most=MOST_TIMES)
    if is_only_a_name(charm):
        raise CostUnknown(charm)
    if price is None:
        raise CostVaries(charm)
    return price


def bought(effect: Effect, times: int, step: int) -> Effect:
    """Returns an effect bought so many times. At `1m per 2 dice`, each time buys 2, whether it says +1 or +2."""
    if not KINDS[effect.figure].adds_up:
        return effect
    each_time = effect.amount * step if abs(effect.amount) == 1 else effect.amount
    return effect.but(amount=each_time * times)


def _as_dice(effects: tuple[Effect, ...]) -> int:
    def most(figure: Figure) -> int:
        return max([0, *(each.amount for each in effects if each.figure is figure)])

    return most(Figure.ROLL) + most(Figure.CONVERTED) + DICE_A_SUCCESS * most(Figure.SUCCESSES)


def usable(charm: Charm, character: Character) -> Purchase | None:
    """Returns what a Charm would cost and do, or None if it can't be read."""
    try:
        return purchase_of(charm, character)
    except Refusal:
        return None


def unnamed(effects: tuple[Effect, ...]) -> tuple[Effect, ...]:
    return tuple(effect.but(name="") for effect in effects)


def with_innate_charms(character: Character, charms: tuple[Charm, ...]) -> Character:
    """Puts the sheet's free, permanent Charms into effect, since they need no using, and drops any others that were."""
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


def excellency_cap(character: Character, terms: tuple[Term, ...]) -> tuple[int, str]:
    """Returns the most motes that may go on a roll, and the rule that says so."""
    attribute = _highest(terms, Role.ATTRIBUTE)
    skill = _highest(terms, Role.ABILITY)
    specialties = add_up(term for term in terms if term.role is Role.SPECIALTY)
    match character.type:
        case ExaltType.SOLAR | ExaltType.ABYSSAL | ExaltType.INFERNAL:
            return attribute + skill, "Attribute + Skill"
        case ExaltType.LUNAR | ExaltType.ALCHEMICAL:
            return attribute, "the Attribute"
        case ExaltType.DRAGON_BLOODED:
            return skill + specialties, "Skill + specialties"
    if character.essence_user:
        return character.essence, "Essence"
    return 0, "nothing, having no motes"


def _highest(terms: tuple[Term, ...], role: Role) -> int:
    return max((term.value for term in terms if term.role is role), default=0)


def is_over_the_cap(
    character: Character, terms: tuple[Term, ...], purchases: Sequence[Purchase], earlier: int = 0
) -> bool:
    """Returns whether too much is bought by the mote. On a bare number, a written Charm has only its own limit."""
    counted = [each for each in purchases if _has_traits(terms) or not each.is_charm]
    dice = sum(each.by_the_mote for each in counted)
    return bool(dice) and earlier + dice > excellency_cap(character, terms)[0]


def _has_traits(terms: tuple[Term, ...]) -> bool:
    return any(term.role is not Role.OTHER for term in terms)


def require_within_cap(
    character: Character, terms: tuple[Term, ...], purchases: Sequence[Purchase], earlier: int = 0
) -> None:
    if not is_over_the_cap(character, terms, purchases, earlier):
        return
    cap, rule = excellency_cap(character, terms)
    dice = earlier + sum(each.by_the_mote for each in purchases)
    what = f"{dice} motes"
    if any(each.is_charm and each.by_the_mote for each in purchases):
        what = f"{dice} bought by the mote, with a success as {DICE_A_SUCCESS}"
    why = f"That is {what}, over the cap of {cap}: {character.name} may spend up to {rule}."
    if character.exalt and not _has_traits(terms):
        why += " Name the traits, as in dex+melee+4m."
    raise Refusal(why)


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
    game: Game, character: Character, spends: Sequence[Spend], terms: tuple[Term, ...]
) -> tuple[Purchase, ...]:
    """Prices what is asked for on a roll of d10s. A lasting Charm that is on already is left out, and so is free."""
    if sum(each.buys is Buys.VIRTUE for each in spends) > 1:
        raise Refusal("A roll can channel only one Virtue. Leave the others out.")
    purchases = [purchase_for(game, character, spend) for spend in spends]
    for name, times in Counter(each.name for each in purchases if each.is_charm).items():
        if times > 1:
            raise Refusal(f"{name} works once on a roll. If its cost says each, write {name} x{times}.")
    purchases = [each for each in purchases if each.lasts.instant or not character.bears(each.name)]
    if any(each.by_the_mote for each in purchases):
        raised = bearing(character, purchases)  # a Charm that raises a trait raises the cap
        require_within_cap(character, rated_again(raised, terms), purchases)
    return tuple(purchases)


def bearing(character: Character, purchases: Iterable[Purchase]) -> Character:
    """Returns the character as the lasting Charms among these would leave them, with nothing paid."""
    started = []
    for purchase in purchases:
        if not purchase.lasts.instant:
            name = character.words.but(text=purchase.name)
            started.append(Lasting(name, purchase.lasts, unnamed(purchase.effects)))
    return character.but(lasting=(*character.lasting, *started))


def purchase_for(
    game: Game, character: Character, spend: Spend, channelling: Cost = CHANNELLING_COST
) -> Purchase:
    """Returns what something that was asked for, such as `4m` or a Charm's name, would cost and do."""
    match spend.buys:
        case Buys.EXCELLENCY:
            motes = limits.within(spend.amount, 1, limits.NUMBER, "Motes")
            cost = Cost(motes=motes, peripheral=motes if spend.peripheral else 0)
            return Purchase(EXCELLENCY, cost, (Effect("motes", Figure.ROLL, motes),), by_the_mote=motes)
        case Buys.SUCCESS:
            return Purchase("", SUCCESS_COST, (Effect("Willpower", Figure.SUCCESSES, 1),))
        case Buys.VIRTUE:
            virtue = find_virtue(character, spend.name)
            dice = Effect(virtue.name, Figure.ROLL, virtue.value)
            return Purchase(virtue.trait or virtue.name, channelling, (dice,))
        case Buys.UNWRITTEN:
            return Purchase("", FREE, (Effect("Charm", Figure.ROLL, spend.amount),))
        case Buys.CHARM:
            charm = find_charm(game, character, spend.name)
            return purchase_of(charm, character, spend.amount, spend.peripheral, spend.paying)


def on_one_roll(purchase: Purchase) -> list[Effect]:
    """Returns a purchase's effects on the roll that it is bought with. There, a higher trait is only more dice."""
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
    is_only_for_a_roll = purchase.lasts.instant and all(map(is_for_a_roll, purchase.effects))
    if it_applies or not purchase.effects or not is_only_for_a_roll:
        return
    gives = say_effects(purchase.effects)
    raise Refusal(f"{purchase.name} gives {gives}, which does nothing for {to_what}. Nothing was spent.")
