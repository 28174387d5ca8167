"""Takes things off a sheet, by name or by its Edit form, and says what has changed on one."""

import re
from dataclasses import replace

from rules.characters.character import Character, Macro
from rules.characters.reserves import Reserve
from rules.characters.sheet import Sheet
from rules.characters.traits import SOAKS, trait_key
from rules.core import limits
from rules.core.errors import Refusal
from rules.core.records import Words
from rules.core.text import fold, listing, pick
from rules.sheets.additions import describe_macro
from rules.sheets.format.fighting import HEALTH_LEVELS, describe_armour, describe_levels
from rules.sheets.format.labels import LABELS
from rules.sheets.format.weapons import describe_as_wielded
from rules.sheets.reading import Reading
from rules.sheets.trait_names import abbreviated_name, exact_name
from rules.sheets.writing import write
from rules.table.pool_words import own_names

NOTES = "notes"
_LABEL = re.compile(rf"^(?:{LABELS}) ?[:=]", re.IGNORECASE)
_MOST_LINES_TRACED = 20  # since each is compared with every name
_OF_THE_CHARACTER = ("Name", "Type", "Caste", "Role", "Committed")  # lines that name nothing on the sheet


def _contents(sheet: Sheet) -> list[str]:
    """Returns the name of everything that can be taken off the sheet."""
    character = sheet.character
    names = own_names(character)
    for things in character.aspects, character.weapons, character.ranks, character.tracks, sheet.charms:
        names += [each.name for each in things]
    if character.armour:
        names.append(character.armour.name)
    if character.health_levels:
        names.append(HEALTH_LEVELS)
    if sheet.notes:
        names.append(NOTES)
    return names


def without(sheet: Sheet, text: str) -> Sheet:
    """Returns the sheet with some things taken off. `text` is a list of names, or one name with commas in it."""
    limits.at_most(len(text), limits.TEXT, "characters in a list of traits")
    gone = _names_to_remove(sheet, text)
    for macro in sheet.character.macros:
        used = sorted(gone & _macro_words(macro))
        if used and macro.name not in gone:
            raise Refusal(f"The macro {macro.name} uses {listing(used)}. Remove that too.")
    return _removed(sheet, gone)


def _macro_words(macro: Macro) -> set[str]:
    """Returns the names of the traits, specialties and Charms that a macro uses."""
    return {part.name for part in macro.parts} | {each.name for each in macro.spends}


def _removed(sheet: Sheet, gone: set[str]) -> Sheet:
    """Returns the sheet without the things that have these names."""
    character = sheet.character
    character = character.but(
        traits={name: rating for name, rating in character.traits.items() if name not in gone},
        backgrounds=tuple(name for name in character.backgrounds if name not in gone),
        specialties=tuple(each for each in character.specialties if not gone & {each.name, each.ability}),
        macros=tuple(each for each in character.macros if each.name not in gone),
        aspects=tuple(each for each in character.aspects if each.name not in gone),
        weapons=tuple(each for each in character.weapons if each.name not in gone),
        ranks=tuple(each for each in character.ranks if each.name not in gone),
        tracks=tuple(each for each in character.tracks if each.name not in gone),
    )
    if character.armour and character.armour.name in gone:
        character = character.but(armour=None)
    if HEALTH_LEVELS in gone:
        character = character.but(health_levels=())
    charms = tuple(each for each in sheet.charms if each.name not in gone)
    if NOTES in gone:
        return Sheet(character, charms, notes="")
    return Sheet(character, charms, sheet.notes)


def _names_to_remove(sheet: Sheet, text: str) -> set[str]:
    known = {name: name for name in _contents(sheet)}
    pieces = [piece for piece in re.split("[,;]", text) if piece.strip()]
    sought = pieces
    if fold(text) in map(fold, known):  # one name, which may have commas in it
        sought = [text]
    names: set[str] = set()
    for each in sought:
        if fold(each) == "soak" and "Soak" not in known and known.keys() & SOAKS.values():
            names.update(SOAKS.values())
        else:
            names.add(pick(each, known, f"trait on {sheet.character.name}'s sheet"))
    if NOTES in names and NOTES not in map(fold, pieces):
        raise Refusal(f"To remove all of the notes, write “{NOTES}” in full.")
    return names


def differences(old: Sheet, new: Sheet) -> str:
    """Says what has changed. It never quotes the notes, since the log is for the whole table."""
    changes = _identity_changes(old.character, new.character)
    changes += _rating_changes(old.character, new.character)
    changes += _kit_changes(old.character, new.character)
    changes += [charm.name for charm in new.charms if charm not in old.charms]
    if new.notes and new.notes != old.notes:
        changes.append("the notes")
    kept = set(_contents(new))
    changes += [f"no {name}" for name in _contents(old) if name not in kept]
    return listing(changes) or "nothing new"


def _identity_changes(old: Character, new: Character) -> list[str]:
    changes = []
    if old.name != new.name:
        changes.append(f"now called {new.name}")
    if old.type != new.type:
        changes.append(new.type)
    if new.caste and old.caste != new.caste:
        changes.append(new.caste)
    if new.minor != old.minor:
        changes.append("a minor character" if new.minor else "a Major character")
    return changes


def _rating_changes(old: Character, new: Character) -> list[str]:
    changes = []
    for name, rating in new.traits.items():
        if name not in old.traits:
            changes.append(f"{name} {rating}")
        elif old.traits[name] != rating:
            changes.append(f"{name} {old.traits[name]} → {rating}")
    changes += [f"{each.ability} ({each})" for each in new.specialties if each not in old.specialties]
    changes += [str(each) for each in new.ranks if each not in old.ranks]
    changes += [track.in_full for track in new.tracks if track not in old.tracks]
    changes += [new.shows(each) for each in Reserve if old.has(each) != new.has(each)]
    if old.health != new.health:
        changes.append("Health and wounds")
    return changes


def _kit_changes(old: Character, new: Character) -> list[str]:
    changes = [f"Aspect “{aspect.name}”" for aspect in new.aspects if aspect not in old.aspects]
    for weapon in new.weapons:
        if weapon not in old.weapons:
            changes.append(f"{weapon.name} ({describe_as_wielded(new, weapon)})")
    if new.armour and new.armour != old.armour:
        changes.append(f"{new.armour.name} ({describe_armour(new.armour)})")
    if new.health_levels and new.health_levels != old.health_levels:
        changes.append(f"{HEALTH_LEVELS} ({describe_levels(new.health_levels)})")
    for macro in new.macros:
        if macro not in old.macros:
            changes.append(f"{macro.name} = {describe_macro(macro)}")
    return changes


def edited(before: Sheet, reading: Reading, writer: Words, keep_charms: bool) -> Sheet:
    """Returns the sheet as its Edit form says, with whatever an unread line was about left as it was."""

    def written_over(kept: set[str], reading: Reading) -> Sheet:
        sheet = _only(before, kept)
        if keep_charms:
            sheet = replace(sheet, charms=before.charms)
        return write(sheet, reading, writer, old_charms=before.charms)

    trial = reading.copy()  # writing finds more that can't be read, such as a macro's pool
    written_over(_subjects(before, reading.unread), trial)
    subjects = _subjects(before, trial.unread)
    after = written_over(subjects, reading)
    if not subjects:
        return after
    as_read = _contents(written_over(set(), trial))
    spared = [name for name in _contents(after) if name in subjects and name not in as_read]
    if spared:
        reading.warn(f"Left as before, since a line wasn't read: {listing(spared)}.")
    # The first weapon is the usual one, so one that was spared keeps its place.
    places = {weapon.name: place for place, weapon in enumerate(before.character.weapons)}
    weapons = sorted(after.character.weapons, key=lambda each: places.get(each.name, len(places)))
    return replace(after, character=after.character.but(weapons=tuple(weapons)))


def _subjects(sheet: Sheet, lines: list[str]) -> set[str]:
    """Returns the names that these lines may be about. A line that starts with none may be about any."""
    names = {*_contents(sheet), *_OF_THE_CHARACTER}
    if len(lines) > _MOST_LINES_TRACED:
        return names
    subjects: set[str] = set()
    for line in lines:
        first_word = re.split(r"[\W\d]", line)[0]
        starts = [line, _LABEL.sub("", line), exact_name(first_word) or abbreviated_name(first_word) or ""]
        keys = [trait_key(start) for start in starts]
        named = {name for name in names if any(key.startswith(trait_key(name) or name) for key in keys)}
        subjects |= named or names
    for macro in sheet.character.macros:
        if macro.name in subjects:
            subjects |= _macro_words(macro)
    return subjects | {each.name for each in sheet.character.specialties if each.ability in subjects}


def _only(sheet: Sheet, names: set[str]) -> Sheet:
    """Returns the sheet with only these things on it, besides its notes and what play has done to it."""
    character = sheet.character
    if "Caste" not in names:
        character = character.but(caste="")
    if "Role" not in names:
        character = character.but(minor=False)
    if "Committed" not in names:
        character = character.but(motes_used=character.motes_used.but(committed=0))
    blank = _removed(replace(sheet, character=character), set(_contents(sheet)) - names)
    specialties = tuple(each for each in character.specialties if each.name in names)
    return replace(blank, character=blank.character.but(specialties=specialties), notes=sheet.notes)
