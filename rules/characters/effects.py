"""Whatever adds to or takes from a figure. Every roll, soak and defence asks here what applies to it."""

from collections.abc import Collection, Iterable
from enum import StrEnum

from rules.characters.levels import Harm
from rules.characters.traits import KNOWN
from rules.core.records import Value
from rules.dice.terms import Term


class Figure(StrEnum):
    """What an effect changes. `rules/charms/kinds.py` says how each is written."""

    ROLL = "roll"  # dice on a pool or an Interval, and the same number added to a check
    SUCCESSES = "successes"
    DIFFICULTY = "difficulty"  # of a pool of d10s
    DEFENCE = "defence"
    SOAK = "soak"
    DAMAGE = "damage"
    AGGRAVATED = "aggravated"
    PERFECT = "perfect"
    ACTIONS = "actions"
    TRAIT = "trait"  # the one in `only_on`
    TARGET = "target"
    DOUBLES = "doubles"
    REROLL_LOW = "reroll low"
    REROLL = "reroll"
    CONVERTED = "converted"
    NO_WOUNDS = "no wounds"
    NO_PENALTIES = "no penalties"
    SURE_HIT = "sure hit"
    UNDODGEABLE = "undodgeable"
    UNBLOCKABLE = "unblockable"
    THEIR_DEFENCE = "their defence"
    NO_ARMOUR = "no armour"
    DOUBLE_EXTRA = "double extra"
    KNOCKDOWN = "knockdown"
    COUNTERATTACK = "counterattack"
    FREE_DEFENCE = "free defence"
    LEAP = "leap"
    LEAP_TIMES = "leap times"
    SPEED_TIMES = "speed times"
    FASTER = "faster"
    HEALING = "healing"
    REGAINED = "regained"


class Effect(Value, frozen=True, tag="Effect", omit_defaults=True):
    name: str  # as the working shows it
    figure: Figure
    amount: int
    only_on: str = ""  # a trait, a kind of harm, or one of the occasions below; or else on everything
    authors: tuple[str, ...] = ()  # of its name, as for a Term

    @property
    def term(self) -> Term:
        return Term(self.name, self.amount, authors=self.authors)

    def without_labels(self) -> "Effect":
        if self.only_on in (*KNOWN, *_OCCASIONS):
            return self.but(name="")
        return self.but(name="", only_on="")

    def applies_to(self, figure: Figure, occasion: Collection[str]) -> bool:
        if self.figure is not figure:
            return False
        if self.only_on.endswith(f" {ATTACKS}"):  # such as Melee attacks
            return ATTACKS in occasion and self.only_on.removesuffix(f" {ATTACKS}") in occasion
        return not self.only_on or self.only_on in occasion


ARMOUR = "soak"  # the name of the effect that a sheet's own Soak has
WOUNDS = "wounds"  # and of the wound penalty

MOBILITY = "Mobility"

# Occasions, for `Effect.only_on`.
ATTACKS = "attacks"
INITIATIVE = "initiative"
DEFENDING = "defending"
DODGE = "dodge"
PARRY = "parry"
WITH_AN_ATTRIBUTE = "with an Attribute"
_OCCASIONS = (ATTACKS, INITIATIVE, DEFENDING, DODGE, PARRY, WITH_AN_ATTRIBUTE, *Harm)


def terms_for(figure: Figure, effects: Iterable[Effect], occasion: Collection[str] = ()) -> tuple[Term, ...]:
    """Returns a term for each effect that changes a figure.

    `occasion` says what the figure is wanted for: the traits in a roll, or the harm to be soaked.
    """
    return tuple(effect.term for effect in effects if effect.amount and effect.applies_to(figure, occasion))
