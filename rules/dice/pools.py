"""What is rolled, and what the faces come to."""

from collections.abc import Iterable
from random import Random
from typing import Annotated, NamedTuple

from msgspec import Meta

from rules.core import limits
from rules.core.records import Count, Value
from rules.dice.spending import Spend
from rules.dice.terms import Term, add_up

FUDGE = 0  # as a number of sides
FUDGE_FACES = {-1: "−", 0: "0", 1: "+"}
Sides = Annotated[int, Meta(ge=0, le=limits.SIDES)]


def face_range(sides: int) -> tuple[int, int]:
    """Returns a die's lowest and highest faces."""
    if sides == FUDGE:
        return -1, 1
    return 1, sides


def throw(dice: Random, number: int, sides: int) -> tuple[int, ...]:
    low, high = face_range(sides)
    return tuple(dice.randint(low, high) for _ in range(number))


class Throw(NamedTuple):
    faces: tuple[int, ...]
    rerolled: tuple[int, ...]  # the faces that were thrown again


def throw_by_rules(dice: Random, number: int, sides: int, rerolls: int, explodes: bool) -> Throw:
    """Throws dice, and then once more any that show up to `rerolls`. Exploding dice add a die for each highest face."""
    faces = list(throw(dice, number, sides))
    rerolled = []
    if rerolls:
        rerolled = [face for face in faces if face <= rerolls]
        faces = [face for face in faces if face > rerolls]
        faces += throw(dice, len(rerolled), sides)
    extra = faces.count(sides) if explodes else 0
    while extra:
        added = throw(dice, extra, sides)
        faces += added
        extra = added.count(sides)
    return Throw(tuple(faces), tuple(rerolled))


class Pool(Value, frozen=True, tag="Pool"):
    """Dice whose successes are counted. The defaults are Exalted's own rule."""

    terms: tuple[Term, ...]
    automatic: int = 0
    sides: Sides = 10
    target: int = 7
    doubles: int | None = 10  # None for damage and plain counts, which can't botch either
    rerolls: Count = 0
    explodes: bool = False
    twice: bool = False  # it is rolled twice, and the better stands
    bought: tuple[Term, ...] = ()  # those of the automatic successes that have names
    spends: tuple[Spend, ...] = ()  # what was asked to be bought, and has yet to be added

    @property
    def size(self) -> int:
        return max(0, add_up(self.terms))

    def plus(self, name: str, dice: int) -> "Pool":
        if not dice:
            return self
        return self.but(terms=(*self.terms, Term(name, dice)))

    def adding(self, dice: tuple[Term, ...], successes: tuple[Term, ...]) -> "Pool":
        return self.but(
            terms=(*self.terms, *dice),
            automatic=self.automatic + add_up(successes),
            bought=(*self.bought, *successes),
        )

    def worth(self, face: int) -> int:
        """Returns how many successes a face counts as."""
        if face < self.target:
            return 0
        if self.doubles is not None and face >= self.doubles:
            return 2
        return 1

    def roll(self, dice: Random) -> "PoolRoll":
        limits.at_most(self.size, limits.DICE, "dice in a roll")
        first = self._roll_once(dice)
        if not self.twice:
            return first
        better, worse = sorted([first, self._roll_once(dice)], key=lambda each: (-each.total, each.botch))
        return better.but(rerolled=better.rerolled + worse.faces)

    def _roll_once(self, dice: Random) -> "PoolRoll":
        return PoolRoll(self, *throw_by_rules(dice, self.size, self.sides, self.rerolls, self.explodes))

    def excess(self) -> str | None:
        too_large = self.size > limits.DICE or abs(self.automatic) > limits.NUMBER**2
        target_is_a_face = 1 <= self.target <= self.sides
        if too_large or not target_is_a_face:
            return f"a pool that can't be rolled, or is past {limits.DICE} dice"
        if self.rerolls >= self.sides:
            return "a pool that rerolls every face"
        return None


class PoolRoll(Value, frozen=True, tag="PoolRoll"):
    pool: Pool
    faces: tuple[int, ...]
    rerolled: tuple[int, ...] = ()

    @property
    def asked(self) -> Pool:
        return self.pool

    @property
    def rolled(self) -> int:
        """The successes on the dice, without the automatic ones."""
        return sum(map(self.pool.worth, self.faces))

    @property
    def total(self) -> int:
        return max(0, self.rolled + self.pool.automatic)

    @property
    def botch(self) -> bool:
        can_botch = self.pool.doubles is not None and self.pool.automatic <= 0
        return can_botch and 1 in self.faces and self.rolled == 0


class Handful(Value, frozen=True, tag="Handful"):
    """Dice of one kind in a sum, such as the 2d6 in 2d6+1d4."""

    number: int
    sides: Sides
    sign: int = 1
    rerolls: Count = 0
    explodes: bool = False
    keep: Count | None = None  # the highest so many; None keeps all


class Sum(Value, frozen=True, tag="Sum"):
    """Dice whose faces are added up, as in 2d6+1 or 5dF."""

    handfuls: tuple[Handful, ...]
    terms: tuple[Term, ...]

    @property
    def size(self) -> int:
        return sum(each.number for each in self.handfuls)

    def roll(self, dice: Random) -> "SumRoll":
        kept: list[tuple[int, ...]] = []
        rerolled: list[int] = []
        dropped: list[int] = []
        for each in self.handfuls:
            thrown = throw_by_rules(dice, each.number, each.sides, each.rerolls, each.explodes)
            faces = sorted(thrown.faces, reverse=True)
            keep = each.keep or len(faces)
            kept.append(tuple(faces[:keep]))
            dropped += faces[keep:]
            rerolled += thrown.rerolled
        return SumRoll(self, tuple(kept), tuple(rerolled), tuple(dropped))


class SumRoll(Value, frozen=True, tag="SumRoll"):
    asked: Sum
    faces: tuple[tuple[int, ...], ...]  # those that count, for each handful
    rerolled: tuple[int, ...] = ()
    dropped: tuple[int, ...] = ()

    @property
    def total(self) -> int:
        total = add_up(self.asked.terms)
        for handful, faces in zip(self.asked.handfuls, self.faces, strict=True):
            total += handful.sign * sum(faces)
        return total


class Difficulty(Value, frozen=True, tag="Difficulty"):
    """The number to meet: what was typed, plus anything labelled that makes it harder."""

    base: int
    penalties: tuple[Term, ...] = ()

    @property
    def total(self) -> int:
        return self.base + add_up(self.penalties)


def say_fudge(faces: Iterable[int]) -> str:
    """Returns Fudge faces as signs, highest first."""
    return " ".join(FUDGE_FACES[face] for face in sorted(faces, reverse=True))
