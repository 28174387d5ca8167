"""Weapons and Aspects."""

from rules.characters.health import Harm
from rules.core.records import Value
from rules.core.text import Choice


class Aspect(Value, frozen=True, tag="Aspect"):
    name: str
    exalted: bool = False  # it fits the Exalt's nature, and so may give +3


class Range(Choice):
    CLOSE = "close"
    SHORT = "short"
    MEDIUM = "medium"
    LONG = "long"


class Weapon(Value, frozen=True, tag="Weapon"):
    name: str
    accuracy: int = 0
    damage: int = 0
    harm: Harm = Harm.LETHAL
    range: Range = Range.CLOSE
    attribute: str = "Strength"
    skill: str = "Melee"
    specialty: str = ""  # of its wielder's, that applies whenever it is used

    def without_labels(self) -> "Weapon":
        return self.but(name="Weapon", specialty="")


UNARMED = Weapon("Unarmed", harm=Harm.BASHING, skill="Brawl")
