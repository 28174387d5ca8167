"""What a Charm, the Excellency or a Virtue would cost a character, and do. Nothing here pays."""

from collections import Counter
from collections.abc import Iterable, Sequence

from rules.characters.beings import ExaltType
from rules.characters.character import Character
from rules.characters.costs import FREE, Cost, Purchase
from rules.characters.effects import INITIATIVE, Effect, Figure
from rules.characters.lasting import Duration, Lasting, Until
from rules.characters.sheet import Charm
from rules.characters.traits import VIRTUES
from rules.charms.reading import Price, read_effects, read_lasts, read_price, say_effects
from rules.core import limits
from rules.core.errors import Refusal
from rules.core.text import fold, nearest, pick, quote, which
from rules.dice.spending import Buys, Spend
from rules.dice.terms import Role, Term, add_up
from rules.table.game import Game
from rules.table.pool_words import charms_called, charms_of, rated_again

EXCELLENCY = "the First Excellency"
SUCCESS_COST = Cost(willpower=1)
CHANNELLING_COST = Cost(willpower=1)  # on a pool; a check has its own price
_VIRTUE_BY_SPELLING = {virtue: virtue for virtue in VIRTUES} | {"Valour": "Valor"}


class CostUnknown(Refusal):
    """The refusal for a Charm with no readable cost. An imported one may be only a name, or cost "varies"."""

    def __init__(self, charm: Charm) -> None:
        super().__init__(
            f"What does {charm.name} cost, and how long does it last? Say so once, with /charm set."
        )
        self.charm = charm


def price_and_length(charm: Charm, character: Character) -> tuple[Price, Duration]:
    try:
        price = read_price(charm.cost, character)
        lasts = read_lasts(charm.lasts)
    except Refusal:
        raise CostUnknown(charm) from None
    if not (charm.cost or charm.effect or lasts.until is Until.PERMANENT):
        raise CostUnknown(charm)
    return price, lasts


def purchase_of(charm: Charm, character: Character, times: int = 1, peripheral: bool = False) -> Purchase:
    """Returns what the Charm would cost this character, and do, if it were used now."""
    price, lasts = price_and_length(charm, character)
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
    ratings = [term.value for term in terms if term.role is role]
    return max(ratings, default=0)


def require_within_cap(character: Character, terms: tuple[Term, ...], motes: int) -> None:
    cap, rule = excellency_cap(character, terms)
    if motes <= cap:
        return
    why = f"That is {motes} motes, over the cap of {cap}: {character.name} may spend up to {rule}."
    if character.exalt and not any(term.role is not Role.OTHER for term in terms):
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
        raise Refusal("A roll can channel one Virtue.")
    purchases = [purchase_for(game, character, spend) for spend in spends]
    for name, times in Counter(each.name for each in purchases if each.is_charm).items():
        if times > 1:
            raise Refusal(f"{name} works once on a roll. If its cost says each, write {name} x{times}.")
    purchases = [each for each in purchases if each.lasts.instant or not character.bears(each.name)]
    motes = sum(each.amount for each in spends if each.buys is Buys.EXCELLENCY)
    if motes:
        raised = bearing(character, purchases)  # a Charm that raises a trait raises the cap
        require_within_cap(character, rated_again(raised, terms), motes)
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
            return Purchase(EXCELLENCY, cost, (Effect("motes", Figure.ROLL, motes),))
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
            return purchase_of(charm, character, spend.amount, spend.peripheral)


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
    gives_actions = any(effect.figure is Figure.ACTIONS for effect in purchase.effects)
    if it_applies or gives_actions or not purchase.effects or not purchase.lasts.instant:
        return
    gives = say_effects(purchase.effects)
    raise Refusal(f"{purchase.name} gives {gives}, which does nothing for {to_what}. Nothing was spent.")
