"""A whole sheet: its character, its Charms and its notes."""

from dataclasses import dataclass

from rules.characters.character import Character
from rules.core import limits
from rules.core.records import Id, Record, Value


class Charm(Value, frozen=True, tag="Charm", omit_defaults=True):
    """A Charm in its writer's words, which are read each time that it is used. Any part but the name may be empty."""

    name: str
    cost: str = ""
    lasts: str = ""
    effect: str = ""
    text: str = ""


class SheetPart(Record, frozen=True, kw_only=True, tag="SheetPart"):
    """A long part of a sheet. It is a record of its own, so that spending a mote doesn't rewrite it."""

    character: Id
    deleted: bool = False

    @property
    def key(self) -> str:
        return self.character

    @property
    def open(self) -> bool:
        return not self.deleted

    @property
    def needs(self) -> tuple[str, ...]:
        return (self.character,)


class CharmList(SheetPart, frozen=True, tag="CharmList"):
    charms: tuple[Charm, ...] = ()

    def excess(self) -> str | None:
        if len(self.charms) > limits.CHARMS:
            return f"more than {limits.CHARMS} Charms"
        return None


class Notes(SheetPart, frozen=True, tag="Notes"):
    """Whatever a sheet said that wasn't read. Only its player and the GM see it."""

    longest_text = limits.SHEET_BYTES

    text: str = ""


@dataclass(frozen=True)
class Sheet:
    character: Character
    charms: tuple[Charm, ...] = ()
    notes: str = ""
