"""What is rolled, and what the faces come to."""

from random import Random
from typing import Annotated

from msgspec import Meta

from rules import limits
from rules.records import Value
from rules.sheets.traits import Term, add_up

FUDGE = 0  # as a number of sides
Sides = Annotated[int, Meta(ge=0, le=limits.SIDES)]


def throw(dice: Random, number: int, sides: int) -> tuple[int, ...]:
    low, high = (-1, 1) if sides == FUDGE else (1, sides)
    return tuple([dice.randint(low, high) for _ in range(number)])


class Pool(Value, frozen=True, tag=True):
    """Dice whose successes are counted. The defaults are Exalted's own rule."""

    terms: tuple[Term, ...]
    automatic: int = 0
    sides: Sides = 10
    target: int = 7
    doubles: int | None = 10  # None for damage and plain counts, which can't botch either

    @property
    def size(self) -> int:
        return max(0, add_up(self.terms))

    def plus(self, name: str, dice: int) -> "Pool":
        return self.but(terms=(*self.terms, Term(name, dice))) if dice else self

    def worth(self, face: int) -> int:
        if face < self.target:
            return 0
        return 2 if self.doubles is not None and face >= self.doubles else 1

    def roll(self, dice: Random) -> "PoolRoll":
        limits.at_most(self.size, limits.DICE, "dice in a roll")
        return PoolRoll(self, throw(dice, self.size, self.sides))


class PoolRoll(Value, frozen=True, tag=True):
    pool: Pool
    faces: tuple[int, ...]

    @property
    def rolled(self) -> int:
        return sum(map(self.pool.worth, self.faces))

    @property
    def total(self) -> int:
        return max(0, self.rolled + self.pool.automatic)

    @property
    def botch(self) -> bool:
        can_botch = self.pool.doubles is not None and self.pool.automatic <= 0
        return can_botch and 1 in self.faces and self.rolled == 0


class Handful(Value, frozen=True):
    number: int
    sides: Sides
    sign: int = 1


class Sum(Value, frozen=True, tag=True):
    """Dice whose faces are added up, as in 2d6+1 or 5dF."""

    handfuls: tuple[Handful, ...]
    terms: tuple[Term, ...]

    def roll(self, dice: Random) -> "SumRoll":
        return SumRoll(self, tuple(throw(dice, each.number, each.sides) for each in self.handfuls))


class SumRoll(Value, frozen=True, tag=True):
    asked: Sum
    faces: tuple[tuple[int, ...], ...]

    @property
    def total(self) -> int:
        thrown = zip(self.asked.handfuls, self.faces, strict=True)
        return sum(each.sign * sum(faces) for each, faces in thrown) + add_up(self.asked.terms)


class Difficulty(Value, frozen=True):
    """The number to meet: what was typed, plus anything labelled that makes it harder."""

    base: int
    penalties: tuple[Term, ...] = ()

    @property
    def total(self) -> int:
        return self.base + add_up(self.penalties)
