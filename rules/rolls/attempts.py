"""A roll of d10s, from what was asked to what it came to. Every pool in the game is rolled here.

An attempt may wait, as for a stunt's rating. So it keeps only what was asked, and is worked out afresh from
the sheet each time that it is previewed, and when it is settled.
"""

from collections.abc import Callable, Collection, Sequence
from functools import cache
from typing import NamedTuple

from rules.characters.character import Character
from rules.characters.costs import NO_RECEIPT, Cost, Purchase, Receipt, total
from rules.characters.effects import ATTACKS, DEFENDING, Effect, Figure, terms_for
from rules.charms.kinds import Bears, figures_that
from rules.charms.pricing import bearing, on_one_roll, purchases_for, require_some_use
from rules.charms.using import buy
from rules.core import limits
from rules.core.errors import Refusal
from rules.core.records import Live, Value
from rules.core.text import count
from rules.dice.pools import Difficulty, Pool, PoolRoll, SumRoll
from rules.dice.spending import Spend
from rules.dice.terms import Term
from rules.rolls.dice_effects import EXALTED_DIE, with_dice_effects
from rules.rolls.open_roll import close_last_roll
from rules.rolls.stunt import LOWEST_LEVEL, NO_CLAIM, Claim, automatic_successes, with_stunt_dice
from rules.scenes import attendance
from rules.table.game import Game
from rules.table.journal import Sight
from rules.table.lifecycle import Opening
from rules.table.paying import after_paying
from rules.table.pool_words import rated_again
from rules.table.table import Table

# What else can matter on each occasion. The attack that the roll is part of works these out.
_BESIDES = {ATTACKS: figures_that(Bears.ON_AN_ATTACK), DEFENDING: figures_that(Bears.ON_A_DEFENCE)}
_ADDS_TO_DAMAGE = "Strength"


class Result(Value, frozen=True, tag="Result", omit_defaults=True):
    """How an attempt stood when it was paid for, and then what it came to."""

    pool: Pool  # without any stunt dice
    difficulty: Difficulty | None = None
    receipt: Receipt = NO_RECEIPT
    rolled: PoolRoll | None = None
    taken: int | None = None  # successes, in place of rolling
    effects: tuple[Effect, ...] = ()  # of what was bought for it alone, on its damage or its soak

    @property
    def total(self) -> int:
        if self.rolled:
            return self.rolled.total
        return self.taken or 0

    @property
    def thrown(self) -> bool:
        """Whether its dice have been rolled, or its successes taken."""
        return self.rolled is not None or self.taken is not None

    @property
    def botch(self) -> bool:
        return self.rolled is not None and self.rolled.botch

    @property
    def succeeded(self) -> bool:
        if self.difficulty:
            return self.total >= self.difficulty.total
        return self.total > 0

    @property
    def summary(self) -> str:
        """What the roller did, such as 'takes 6 successes'."""
        if self.rolled:
            return f"rolls {verdict(self.rolled, self.difficulty)}"
        return f"takes {count(self.total, 'success', 'successes')}"


class Attempt(Value, frozen=True, tag="Attempt", omit_defaults=True):
    asked: Pool = Pool(())  # its traits, numbers and spending; the ratings in it are looked up again
    difficulty: Difficulty | None = None
    bonuses: tuple[Term, ...] = ()  # labelled dice that come from no sheet
    spends: tuple[Spend, ...] = ()  # added apart from the pool
    fees: tuple[Purchase, ...] = ()  # paid with it, though they add nothing to it
    stunt: Claim = NO_CLAIM
    occasions: tuple[str, ...] = ()  # what it is for, such as an attack, for effects that are limited to that
    result: Result | None = None  # once there is one, the pool is fixed

    @property
    def settled(self) -> Result:
        assert self.result
        return self.result

    def spending(self, *more: Spend) -> "Attempt":
        return self.but(spends=(*self.spends, *more))


class Preview(NamedTuple):
    """An attempt as it would be if it were settled now. Nothing has been paid."""

    pool: Pool
    steady: Pool  # without whatever lasts only for this roll
    difficulty: Difficulty | None
    purchases: tuple[Purchase, ...] = ()
    effects: tuple[Effect, ...] = ()  # as a Result has them

    @property
    def cost(self) -> Cost:
        return total(each.cost for each in self.purchases)


def ask(pool: Pool, difficulty: int | None) -> Attempt:
    if difficulty is None:
        return Attempt(pool)
    return Attempt(pool, Difficulty(limits.within(difficulty, 1, limits.NUMBER, "The difficulty")))


def preview(game: Game, roller: Character | None, attempt: Attempt) -> Preview:
    """Works an attempt out from the roller's sheet as it stands, with all that it asks to buy."""
    spends = (*attempt.asked.spends, *attempt.spends)
    if roller is None:
        if spends:
            raise Refusal(
                "You have no sheet here to spend from. Make one with /play, or write +4 for dice or +1s for a success."
            )
        return Preview(attempt.asked, attempt.asked, attempt.difficulty)

    lasting: list[Effect] = []
    if attempt.result:  # an Interval that is rolled after all keeps the ratings that it was taken with
        pool = attempt.result.pool
    else:
        named = roller.named_in(game.in_view)
        pool = from_the_sheet(named, attempt.asked, attempt.occasions).adding(attempt.bonuses, ())
        lasting += named.effects
    traits = roller.traits_in(pool.terms).union(attempt.occasions)
    purchases = purchases_for(game, roller, spends, attempt.asked.terms)
    steady = pool
    others: list[Effect] = []
    instant: list[Effect] = []
    for purchase in purchases:
        effects = on_one_roll(purchase)
        require_some_use(purchase, _changes(pool, purchase, traits), "that roll")
        pool = adding_effects(pool, effects, traits)
        if purchase.lasts.instant:
            others += besides_dice(purchase, traits)
            instant += effects
        else:
            steady = adding_effects(steady, effects, traits)
            lasting += effects
    pool = with_dice_effects(pool, lasting + instant, traits)
    steady = with_dice_effects(steady, lasting, traits)
    limits.at_most(pool.size, limits.DICE, "dice in a roll")
    return Preview(pool, steady, _with_hardships(roller, attempt), purchases + attempt.fees, tuple(others))


def besides_dice(purchase: Purchase, occasions: Collection[str]) -> list[Effect]:
    """Returns what a purchase does for an attack or a defence, apart from adding to its roll."""
    figures = [figure for occasion, some in _BESIDES.items() if occasion in occasions for figure in some]
    found = []
    for effect in purchase.effects:
        if ATTACKS in occasions and effect.applies_to(Figure.TRAIT, [_ADDS_TO_DAMAGE]):
            found.append(effect.but(figure=Figure.DAMAGE, only_on=""))
        elif any(effect.applies_to(figure, occasions) for figure in figures):
            found.append(effect)
    return found


def require_possible(game: Game, roller: Character | None, attempt: Attempt) -> None:
    """Refuses at once an attempt that is to wait, if it couldn't be settled now."""
    ahead = preview(game, roller, attempt)
    if roller:
        after_paying(roller, ahead.cost)
    if attempt.stunt:
        with_stunt_dice(ahead.pool, attempt.stunt.level or LOWEST_LEVEL)


def from_the_sheet(roller: Character, asked: Pool, occasions: Collection[str] = ()) -> Pool:
    """Returns a pool with the roller's present ratings and effects. Damage and other plain counts take no effects."""
    pool = asked.but(terms=rated_again(roller, asked.terms), spends=())
    if pool.doubles is None:
        return pool
    return adding_effects(pool, roller.effects, roller.traits_in(pool.terms).union(occasions))


def adding_effects(pool: Pool, effects: Sequence[Effect], traits: Collection[str]) -> Pool:
    dice = terms_for(Figure.ROLL, effects, traits)
    if pool.doubles is None:
        dice += terms_for(Figure.DAMAGE, effects, traits)
    if DEFENDING in traits:
        dice += terms_for(Figure.DEFENCE, effects, traits)
    return pool.adding(dice, terms_for(Figure.SUCCESSES, effects, traits))


def adds_to(roller: Character, pool: Pool, purchase: Purchase, occasions: Collection[str] = ()) -> bool:
    return _changes(pool, purchase, roller.traits_in(pool.terms).union(occasions))


def _changes(pool: Pool, purchase: Purchase, traits: Collection[str]) -> bool:
    effects = on_one_roll(purchase)
    changed = with_dice_effects(adding_effects(pool, effects, traits), effects, traits)
    return changed != pool or bool(besides_dice(purchase, traits))


def _with_hardships(roller: Character, attempt: Attempt) -> Difficulty | None:
    difficulty = attempt.difficulty
    if difficulty is None or attempt.asked.sides != EXALTED_DIE:
        return difficulty
    return difficulty.but(penalties=difficulty.penalties + roller.terms_for(Figure.DIFFICULTY))


def choice(game: Game, pool: Pool, level: int) -> tuple[int, Pool]:
    """Returns the successes that a stunt can take at this table, and the dice to roll instead."""
    table = game.maybe(Table, game.table_id)
    round_to_nearest = table is not None and table.settings.round_to_nearest
    gamble = with_stunt_dice(pool, level)
    successes = automatic_successes(pool.size, level, round_to_nearest) + pool.automatic
    return max(0, successes), gamble


def settle(game: Game, roller: Character | None, attempt: Attempt, take: bool = False) -> Attempt:
    """Pays for an attempt and rolls it or, with `take`, takes its stunt's successes."""
    close_last_roll(game, roller or game.my_seat)
    (paid,) = pay(game, roller, [attempt])
    return throw(game, paid, take)


def pay(
    game: Game, roller: Character | None, attempts: Sequence[Attempt], secret_for: str | None = None
) -> list[Attempt]:
    """Pays for all of these or none, and fixes their pools. A lasting Charm helps those after it too."""
    if roller:
        roller = attendance.enter(game, game.get(Character, roller.id))
    sheet = roller
    previews = []
    for attempt in attempts:
        previews.append(preview(game, sheet, attempt))
        sheet = sheet and bearing(sheet, previews[-1].purchases)

    receipt = NO_RECEIPT
    if roller:
        purchases = [purchase for each in previews for purchase in each.purchases]
        earlier = next((each.result.receipt for each in attempts if each.result), NO_RECEIPT)
        receipt = buy(game, roller, purchases, earlier, only_for=secret_for)
    return [
        attempt.but(fees=(), result=Result(ahead.pool, ahead.difficulty, receipt, effects=ahead.effects))
        for attempt, ahead in zip(attempts, previews, strict=True)
    ]


def throw(game: Game, paid: Attempt, take: bool = False) -> Attempt:
    """Rolls an attempt that has been paid for, or takes its stunt's successes."""
    result = paid.settled
    dice = result.pool
    if paid.stunt.level:
        successes, dice = choice(game, result.pool, paid.stunt.level)
        if take:
            return paid.but(result=result.but(taken=successes))
    return paid.but(result=result.but(rolled=dice.roll(game.dice)))


def note_dice(game: Game, roller: Character | None, attempt: Attempt) -> None:
    """Puts an attempt's faces in the log, unless its successes were taken."""
    rolled = attempt.settled.rolled
    if rolled:
        game.note_dice(roller, rolled.faces)


def opening(
    game: Game,
    record: Live,
    roller: Character,
    attempt: Attempt,
    put_back: Callable[[Attempt], Live],
    secret_for: str | None = None,
) -> Opening:
    """Offers an attempt that waits to `/charm use`. What is added is paid for when it is settled."""

    @cache  # a menu asks about every Charm
    def as_it_stands() -> Preview | None:
        try:
            return preview(game, roller, attempt)
        except Refusal:
            return None

    def fits(purchase: Purchase) -> bool:
        previewed = as_it_stands()
        if previewed is None or not purchase.lasts.instant:
            return False
        return adds_to(roller, previewed.pool, purchase, attempt.occasions)

    def add(spend: Spend) -> Live:
        if spend in attempt.spends or any(each.name == spend.name for each in attempt.asked.spends):
            raise Refusal(f"{spend.name} works once on a roll, and this one has it already.")
        others = [each for each in attempt.spends if each.name != spend.name]  # its times may be changed
        larger = attempt.but(spends=(*others, spend))
        require_possible(game, roller, larger)
        what = roller.words.but(text=spend.name)
        only_for = Sight.of(roller, secret_for).working
        game.tell(roller, "adds", what, "to the roll, and pays when it is made.", only_for=only_for)
        return put_back(larger)

    return Opening(record, fits, add)


def verdict(roll: PoolRoll | SumRoll, difficulty: Difficulty | None) -> str:
    """Returns the result with none of the working."""
    if isinstance(roll, SumRoll):
        total = str(roll.total)
    elif roll.botch:
        return "a botch"
    else:
        total = count(roll.total, "success", "successes")
    if difficulty is None:
        return total
    if roll.total >= difficulty.total:
        return f"{total}, which succeeds"
    return f"{total}, which fails"
