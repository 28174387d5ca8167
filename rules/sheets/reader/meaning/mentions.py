"""A place where a sheet seems to rate a trait. Whether it does is decided once all of them are known."""

from dataclasses import dataclass
from enum import IntEnum

from rules.characters.character import Specialty
from rules.sheets.reader.layout.sections import Passage


class Trust(IntEnum):
    DOUBTFUL = 0  # as in a Charm or a log: it counts only if the sheet has no other trait of its sort
    WEAK = 1  # as under Notes: it counts if nothing else rates that trait
    SURE = 2


@dataclass
class Mention:
    name: str
    number: str  # as typed, and so perhaps out of range
    trust: Trust
    passage: Passage
    text: str
    specialties: tuple[Specialty, ...] = ()
    aside: str = ""  # as in `Melee (Axes) 2`, which is a specialty if Melee is rated elsewhere
    background: bool = False
    known: bool = True  # False for a name that may be home-made, misspelt, or no trait at all
    ends_with: str | None = None  # the known trait at the end of such a name
    of_another_edition: bool = False
    guess: str = ""  # what to say if it is used
