"""Making a pool or a sum from the pieces of an expression, within the limits."""

from dataclasses import dataclass, field

from rules.core import limits
from rules.core.errors import Refusal
from rules.dice.pools import FUDGE, Handful, Pool, Sum
from rules.dice.spending import Spend
from rules.dice.terms import Term, add_up

EXAMPLES = "Try 12, dex+melee+2, ex12+2, 5 damage, 5dF+3 or 2d6."


@dataclass
class Pieces:
    """The pieces of an expression, before it is clear whether they make a pool or a sum."""

    parts: list[Term] = field(default_factory=list)  # bare numbers, and names that aren't rated yet
    handfuls: list[Handful] = field(default_factory=list)
    automatic: int = 0
    spends: list[Spend] = field(default_factory=list)
    exalted: bool = False  # it has a term such as ex5
    rules: dict[str, int] = field(default_factory=dict)  # for the whole roll

    @property
    def counts_successes(self) -> bool:
        return bool(self.rules or self.exalted or self.automatic)


def dice_in_range(number: str | int) -> int:
    return limits.within(int(number), 0, limits.DICE, "The number of dice in a roll")


def number_in_range(number: str | int) -> int:
    return limits.within(int(number), 0, limits.NUMBER, "A number in a roll")


def build_sum(handfuls: list[Handful], terms: tuple[Term, ...]) -> Sum:
    dice = sum(each.number for each in handfuls)
    limits.within(dice, 1, limits.DICE, "The number of dice in a roll")
    sides = sum(each.number * each.sides for each in handfuls)
    limits.at_most(sides, limits.SIDES_IN_ALL, "sides on all the dice in a roll")
    for term in terms:
        number_in_range(abs(term.value))
    return Sum(tuple(handfuls), terms)


def build_pool(reading: Pieces, terms: tuple[Term, ...]) -> Pool:
    pool = Pool(terms, reading.automatic)
    if reading.handfuls:
        pool = _pool_from_handful(reading, terms)
    pool = _with_counting_rules(pool, reading.rules)
    pool = pool.but(spends=tuple(reading.spends))
    if pool.size > limits.DICE or any(abs(term.value) > limits.NUMBER for term in pool.terms):
        raise Refusal(f"The limit is {limits.DICE} dice in a roll.")
    return pool


def _with_counting_rules(pool: Pool, rules: dict[str, int]) -> Pool:
    if "doubles" in rules and "damage" in rules:
        raise Refusal(f"That gives two different ways to count the dice. {EXAMPLES}")
    target = limits.within(rules.get("target", pool.target), 1, pool.sides, "The target face")
    pool = pool.but(target=target)
    if "damage" in rules:
        pool = pool.but(doubles=None)
    if "doubles" in rules:
        doubles = limits.within(rules["doubles"], target, pool.sides, "The face that doubles")
        pool = pool.but(doubles=doubles)
    if "rerolls" in rules:
        rerolls = limits.within(rules["rerolls"], 1, pool.sides - 1, "The face to reroll")
        pool = pool.but(rerolls=rerolls)
    return pool


def _pool_from_handful(reading: Pieces, terms: tuple[Term, ...]) -> Pool:
    """Builds a pool written as 5d10 t7. As in ex5+2, numbers beside the dice are automatic successes."""
    first = reading.handfuls[0]
    has_other_dice = len(reading.handfuls) > 1 or reading.exalted
    only_adds_up = first.sign < 0 or first.sides == FUDGE or bool(first.keep)
    if has_other_dice or only_adds_up or not reading.rules:
        raise Refusal(f"That mixes dice to add up with successes to count. {EXAMPLES}")
    if "damage" in reading.rules and "target" not in reading.rules and first.sides != 10:
        raise Refusal("The word damage counts successes on d10s. To add these dice up, put # before it.")
    flat = add_up(term for term in terms if not term.name)
    traits = [term for term in terms if term.name]
    return Pool(
        terms=(Term("", first.number), *traits),
        automatic=limits.within(reading.automatic + flat, -limits.NUMBER, limits.NUMBER, "A bonus"),
        sides=first.sides,
        doubles=None,
        rerolls=first.rerolls,
        explodes=first.explodes,
    )
