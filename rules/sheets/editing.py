"""Makes a sheet what its Edit form says, without losing anything to a line that can't be read."""

import re
from dataclasses import replace

from rules.characters.sheet import Sheet
from rules.characters.traits import trait_key
from rules.core.records import Words
from rules.core.text import listing
from rules.sheets.changes import contents, macro_words, removed
from rules.sheets.format.labels import LABELS
from rules.sheets.reading import Reading
from rules.sheets.trait_names import abbreviated_name, exact_name
from rules.sheets.writing import write

_LABEL = re.compile(rf"^(?:{LABELS}) ?[:=]", re.IGNORECASE)
_MOST_LINES_TRACED = 20  # since each is compared with every name
_OF_THE_CHARACTER = ("Name", "Type", "Caste", "Role", "Committed")  # lines that name nothing on the sheet


def edited(before: Sheet, reading: Reading, writer: Words, keep_charms: bool) -> Sheet:
    """Returns the sheet as it was read, with whatever an unread line was about left as it was."""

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
    as_read = contents(written_over(set(), trial))
    spared = [name for name in contents(after) if name in subjects and name not in as_read]
    if spared:
        reading.warn(f"Left as before, since a line wasn't read: {listing(spared)}.")
    # The first weapon is the usual one, so one that was spared keeps its place.
    places = {weapon.name: place for place, weapon in enumerate(before.character.weapons)}
    weapons = sorted(after.character.weapons, key=lambda each: places.get(each.name, len(places)))
    return replace(after, character=after.character.but(weapons=tuple(weapons)))


def _subjects(sheet: Sheet, lines: list[str]) -> set[str]:
    """Returns the names that these lines may be about. A line that starts with none may be about any."""
    names = {*contents(sheet), *_OF_THE_CHARACTER}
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
            subjects |= macro_words(macro)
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
    blank = removed(replace(sheet, character=character), set(contents(sheet)) - names)
    specialties = tuple(each for each in character.specialties if each.name in names)
    return replace(blank, character=blank.character.but(specialties=specialties), notes=sheet.notes)
