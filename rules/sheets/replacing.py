"""Finds what a sheet would lose by being replaced, and keeps that if asked."""

from typing import TypeVar

from rules.characters.character import Character, Macro
from rules.characters.equipment import Aspect, Weapon
from rules.characters.ranks import Ranked
from rules.characters.reserves import Track
from rules.characters.sheet import Charm, Sheet
from rules.core import limits
from rules.core.errors import Refusal
from rules.core.text import count, fold, listing
from rules.sheets.format.fighting import describe_levels
from rules.sheets.reading import completed_from
from rules.table.pool_words import own_names

T = TypeVar("T", Charm, Macro, Aspect, Weapon, Ranked, Track)

MOST_NAMED = 12  # of each kind


class WouldLose(Refusal):
    """The new sheet lacks things that the old one has, and nobody has said whether to keep them."""

    def __init__(self, name: str, losses: list[str]) -> None:
        super().__init__(f"{name} has things that this file lacks.")
        self.name = name
        self.losses = losses


def _lacking(old: tuple[T, ...], new: tuple[T, ...]) -> tuple[T, ...]:
    names = {fold(each.name) for each in new}
    return tuple(each for each in old if fold(each.name) not in names)


def _restored_charms(old: Sheet, new: Sheet) -> dict[str, Charm]:
    """Returns the new sheet's Charms that lack a part which was written down on the old one, with that put back."""
    written_down = {fold(each.name): each for each in old.charms}
    restored = {}
    for charm in new.charms:
        whole = completed_from(charm, written_down.get(fold(charm.name), charm))
        if whole != charm:
            restored[charm.name] = whole
    return restored


def _tracks_lowered(old: Character, new: Character) -> list[Track]:
    """Returns the old sheet's tracks for which the new one has a lower figure."""
    return [each for each in old.tracks if new.track(each.name).value < each.value]


def _some(names: list[str]) -> str:
    if len(names) > MOST_NAMED:
        return listing([*names[:MOST_NAMED], f"{len(names) - MOST_NAMED} more"])
    return listing(names)


def losses(old: Sheet, new: Sheet) -> list[str]:
    """Returns a line for each kind of thing that play adds to a sheet, and that replacing it would lose."""
    was = old.character
    now = new.character
    tracks = [f"{each} (the file has {now.track(each.name).value})" for each in _tracks_lowered(was, now)]
    loses_levels = was.health_levels and not now.health_levels
    lost = {
        "Charms": [each.name for each in _lacking(old.charms, new.charms)],
        "What is written down for": list(_restored_charms(old, new)),
        "Macros": [each.name for each in _lacking(was.macros, now.macros)],
        "Aspects": [each.name for each in _lacking(was.aspects, now.aspects)],
        "Weapons": [each.name for each in _lacking(was.weapons, now.weapons)],
        "Armour": [was.armour.name] if was.armour and not now.armour else [],
        "Health levels": [describe_levels(was.health_levels)] if loses_levels else [],
        "Ranks": [str(each) for each in _lacking(was.ranks, now.ranks)],
        "Tracks": tracks,
    }
    return [f"{kind}: {_some(names)}" for kind, names in lost.items() if names]


def keeping(old: Sheet, new: Sheet) -> Sheet:
    """Returns the new sheet with all that `losses` lists put back, and whatever the macros among that use."""
    was = old.character
    now = new.character
    macros = _lacking(was.macros, now.macros)
    used = {part.name for macro in macros for part in macro.parts}
    specialties = [each for each in was.specialties if each.name in used and each.name not in own_names(now)]
    character = now.but(
        traits={name: rating for name, rating in was.traits.items() if name in used} | now.traits,
        specialties=(*now.specialties, *specialties),
        macros=now.macros + macros,
        aspects=now.aspects + _lacking(was.aspects, now.aspects),
        weapons=now.weapons + _lacking(was.weapons, now.weapons),
        armour=now.armour or was.armour,
        health_levels=now.health_levels or was.health_levels,
        ranks=now.ranks + _lacking(was.ranks, now.ranks),
    )
    for track in _tracks_lowered(was, now):
        character = character.with_track(track)

    restored = _restored_charms(old, new)
    charms = (*(restored.get(each.name, each) for each in new.charms), *_lacking(old.charms, new.charms))
    limits.at_most(len(charms), limits.CHARMS, "Charms on a sheet")
    if character.excess():
        raise Refusal(f"Keeping those would give the sheet {character.excess()}. Remove some first.")
    return Sheet(character, charms, new.notes)


def also_gone(old: Sheet, new: Sheet) -> list[str]:
    """Returns a warning for any ratings, specialties and notes that only the old sheet has."""
    was = old.character
    unsaid = {*own_names(new.character), *(each.name for each in was.macros)}
    gone = [name for name in own_names(was) if name not in unsaid and was.traits.get(name, 1)]
    lines_of_notes = set(old.notes.splitlines()) - set(new.notes.splitlines()) - {""}
    if lines_of_notes:
        gone.append(f"{count(len(lines_of_notes), 'line')} of the old notes")
    if not gone:
        return []
    return [f"Not in this file, and so gone from the sheet: {_some(gone)}."]
