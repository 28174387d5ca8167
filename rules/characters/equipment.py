"""Weapons, armour and Aspects."""

from math import ceil

from rules.characters.fight_kind import FightKind
from rules.characters.levels import Harm
from rules.core.records import Count, Value
from rules.core.text import Choice


class Aspect(Value, frozen=True, tag="Aspect"):
    name: str
    exalted: bool = False  # it fits the Exalt's nature, and so may give +3


class Range(Choice):
    CLOSE = "close"
    SHORT = "short"
    MEDIUM = "medium"
    LONG = "long"


class Weapon(Value, frozen=True, tag="Weapon", omit_defaults=True):
    name: str
    accuracy: int = 0
    damage: int = 0
    harm: Harm = Harm.LETHAL
    range: Range = Range.CLOSE
    attribute: str = "Strength"  # in a 5dF attack
    skill: str = "Melee"
    specialty: str = ""  # of its wielder's, that applies whenever it is used
    for_d10s: bool | None = False  # None until it is on a sheet, if its text doesn't say
    # Only a weapon for d10s has these.
    defence: int = 0
    speed: int | None = None
    rate: int | None = None
    overwhelming: int = 0
    piercing: bool = False
    totals: bool = False  # its accuracy, damage and defence have its wielder's traits in them already

    def without_labels(self) -> "Weapon":
        return self.but(name="Weapon", specialty="")


class Armour(Value, frozen=True, tag="Armour", omit_defaults=True):
    """Armour as it is written for d10s. Armour for 5dF is only the trait Soak."""

    name: str
    lethal: Count = 0
    bashing: Count = 0
    mobility: Count = 0  # a penalty
    hardness: Count = 0


UNARMED = Weapon("Unarmed", harm=Harm.BASHING, skill="Brawl")
BARE_HANDS = {
    FightKind.FUDGE: UNARMED,
    FightKind.FIRST: UNARMED.but(for_d10s=True),
    FightKind.SECOND: UNARMED.but(for_d10s=True, accuracy=1, defence=2, speed=5, rate=3),
}
D10S_TO_ONE = 2  # how many points of gear for d10s are worth one point on 5dF


def on_the_5df_scale(figure: int) -> int:
    return ceil(figure / D10S_TO_ONE)
