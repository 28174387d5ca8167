"""The labelled parts that a pool or a total is made of."""

from collections.abc import Iterable
from enum import StrEnum

from rules.core import limits
from rules.core.records import Value


class Role(StrEnum):
    ATTRIBUTE = "attribute"
    ABILITY = "ability"
    SPECIALTY = "specialty"
    WEAPON = "weapon"  # its accuracy
    OTHER = "other"


class Term(Value, frozen=True, tag="Term", omit_defaults=True):
    """One labelled part of a sum, such as Dexterity 4. A bare number has no name."""

    longest_text = limits.LINE  # its name may list every effect on a trait

    name: str
    value: int
    role: Role = Role.OTHER
    trait: str = ""  # if its name is a longer label
    authors: tuple[str, ...] = ()  # the seats of any others whose words are in its name, for erasing them


def add_up(terms: Iterable[Term]) -> int:
    return sum(term.value for term in terms)
