"""Writes and reads a whole sheet, or the part of one that is typed into a box."""

import re
from collections.abc import Collection

from rules.characters.beings import TYPE_OF_CASTE, read_being
from rules.characters.character import Character
from rules.characters.reserves import Reserve
from rules.characters.sheet import Sheet
from rules.characters.traits import ABILITIES
from rules.core import limits
from rules.core.text import quote
from rules.sheets import reading as state
from rules.sheets.format import fighting, labels
from rules.sheets.format.charms import read_charm, write_charm
from rules.sheets.format.quoting import QUOTED
from rules.sheets.format.ratings import Rated, RatingsReader, read_ranked, split_ratings, trait_lines
from rules.sheets.reading import STATE, Misshapen, Reading
from rules.sheets.trait_names import abbreviated_name, could_be_home_made, exact_name, is_any_trait

NOTES_MARK = "--- Notes: nothing below this line is read ---"
_NOTES_MARK = re.compile(r"^[- *#]{0,9}Notes: nothing below this line is read[- *]*$\n?", re.MULTILINE)
_SHEET_MARK = re.compile("={3,} Sheet ={3,}")
_MOST_LINES = 2_000  # above an export's notes: twice what a sheet at every limit has
_MOST_COMMAS = 300  # between things, in an export that somebody has added to
_GROUPS = "attributes|abilities|skills|virtues|physical|social|mental|favou?red"
_LISTS = "|".join(["charms|backgrounds|specialties", _GROUPS, *TYPE_OF_CASTE])
_LABEL = re.compile(rf"(?:(?P<label>{labels.LABELS})|(?P<list>{_LISTS})) ?[:=：]\s*+", re.I)
_BETWEEN = re.compile(r"(?:[\s,，;/|、·•>]|[-*](?=\s|[^\W\d]))*+")
_PHRASE = re.compile(
    rf"(?:^{QUOTED}|{labels.BRACKETS}|\[[^\[\]]*+\]|/(?= ?\d)|\t(?=\s*+\d)"
    rf"|(?!(?<=[\d)●•○.]) {_LABEL.pattern})[^,，;\t/|、])++",
    re.IGNORECASE,
)
COLOUR_CODE = re.compile(r"\x1b\[[\d;]{0,20}m")  # as in Discord's ansi blocks
_HEADING = re.compile(rf"#* ?({_LISTS}):?", re.IGNORECASE)
_OPENING = re.compile(r"^Name: .+\nType: .+\n(?:Caste: .+\n)?(?:Role: minor\n)?\n", re.MULTILINE)
_ENCLOSED = re.compile(r'"[^"\n]*+"|\([^(\n]*+')
_MAY_HAVE_MARKUP = re.compile(r"[*\[<|]")  # a quicker test, which most lines fail
_EMPHASIS = re.compile(r"(?<![\w*])\*\*?([^\W\d_][\w :]{0,64}[\w:])\*\*?")
_PASTED_MARKUP = re.compile(r"\[/?[biu]\]|</?[biu]>|(?<=[^\W\d]) ?\|(?= ?[\d●○])")


def sheet_text(sheet: Sheet, *, with_notes: bool = True) -> str:
    blocks = [ratings_text(sheet.character), charms_text(sheet), "\n".join(_state_lines(sheet.character))]
    if sheet.notes and with_notes:
        blocks.append(f"{NOTES_MARK}\n{sheet.notes}")
    return "\n\n".join(filter(None, blocks)) + "\n"


def join_sheets(texts: list[str]) -> str:
    """Puts several sheets in one text, each under a line that none of them has in its notes."""
    if len(texts) == 1:
        return texts[0]
    mark = "=== Sheet ==="
    while any(mark in text for text in texts):
        mark = f"={mark}="
    return "\n".join(f"{mark}\n{text}" for text in texts)


def split_sheets(text: str) -> list[str]:
    lines = text.lstrip("\ufeff").lstrip().splitlines()
    if not lines or not _SHEET_MARK.fullmatch(lines[0].strip()):
        return [text]
    sheets: list[list[str]] = []
    for line in lines:
        if line.strip() == lines[0].strip():
            sheets.append([])
        else:
            sheets[-1].append(line)
    return ["\n".join(sheet).rstrip("\n") for sheet in sheets if any(map(str.strip, sheet))] or [""]


def ratings_text(character: Character) -> str:
    """Returns all of a sheet but its Charms, its notes, and what play has done to it."""
    tracks = [labels.track_line(track) for track in character.tracks]
    if character.motes_used.committed:
        tracks.append(f"{state.COMMITTED} {character.motes_used.committed}")
    blocks = [labels.identity_lines(character), trait_lines(character), labels.kit_lines(character), tracks]
    return "\n\n".join("\n".join(block) for block in blocks if block)


def charms_text(sheet: Sheet) -> str:
    return "\n".join(f"Charm: {write_charm(charm, sheet.character)}" for charm in sheet.charms)


def _state_lines(character: Character) -> list[str]:
    lines = [f"{state.AGENCY} {character.agency}"]
    if character.willpower_spent:
        lines.append(f"{state.WILLPOWER_LEFT} {character.has(Reserve.WILLPOWER)}")
    if character.motes.left < character.motes.room:
        personal, peripheral = character.motes.pools
        if peripheral.size:
            lines += [f"{state.PERSONAL_LEFT} {personal.left}", f"{state.PERIPHERAL_LEFT} {peripheral.left}"]
        else:
            lines.append(f"{state.MOTES_LEFT} {personal.left}")
    if character.health.checked:
        lines.append(f"{state.HEALTH_CHECKED} {character.health.checked}")
    for harm, name in state.LEVELS_LOST.items():
        if character.health.marks.of(harm):
            lines.append(f"{name} {character.health.marks.of(harm)}")
    lines += [labels.wound_line(wound) for wound in character.health.wounds]
    lines += [f"Channelled: {name}" for name in character.channelled]
    return lines


def split_notes(text: str) -> tuple[list[str], list[str]]:
    """Returns a sheet's lines above the mark that starts its notes, and those below it."""
    limits.at_most(len(text), limits.SHEET_BYTES, "characters in a sheet")
    text, *notes = _NOTES_MARK.split("\n".join(text.lstrip("\ufeff").splitlines()), maxsplit=1)
    return text.splitlines(), "".join(notes).splitlines()


def is_export(text: str) -> bool:
    """Tells by its shape whether a text is an export, perhaps with a few lines changed or added by hand."""
    lines, notes = split_notes(text)
    lines = [line.strip() for line in lines]
    sheet = "\n".join(lines).strip()
    signs = [
        bool(notes),
        bool(_OPENING.search(sheet)),
        bool(re.search(r"^Agency \d+$", sheet, re.MULTILINE) and re.search(r"^Name: ", sheet, re.MULTILINE)),
    ]
    written = [line for line in lines if line]
    if not any(signs) or len(written) > _MOST_LINES:
        return False
    if len(re.findall(r"[,，;/|\t、]", _ENCLOSED.sub("", sheet))) > _MOST_COMMAS:
        return False
    others = [line for line in written if not _has_our_shape(line)]
    allowed = 0 if sum(signs) == 1 else 1 + len(written) // 5
    return len(others) <= allowed


def _has_our_shape(line: str) -> bool:
    label = _LABEL.match(line)
    if label:
        return bool(label["label"])
    ratings, rest = split_ratings(line[: limits.TEXT])
    if len(ratings) != 1 or rest or not re.match(r"[^:\d]+ \d", line):
        return False
    name = ratings[0].name
    return name in STATE or is_any_trait(name) or could_be_home_made(name)


def read_export(text: str) -> Reading:
    lines, notes = split_notes(text)
    reading = Reading()
    _read_lines(RatingsReader(reading, (), by_hand=False), lines)
    reading.notes += notes
    return reading


def read_typed(text: str | None, on_the_sheet: Collection[str] = ()) -> Reading:
    """Reads a command's `traits` box, which may have been left out. `on_the_sheet` is what it adds to."""
    reading = Reading(strict=True)
    if text and text.strip():
        _read_lines(RatingsReader(reading, on_the_sheet, by_hand=True), text.splitlines())
        reading.require_something()
    return reading


def read_edited(ratings: str, charms: str) -> Reading:
    """Reads the boxes of the form that edits a sheet. In the box of Charms, a line needs no label."""
    reading = Reading()
    lines = [*ratings.splitlines(), "", *(f"Charms: {line}" for line in charms.splitlines())]
    _read_lines(RatingsReader(reading, (), by_hand=True), lines)
    reading.require_something()
    return reading


def _read_lines(reader: RatingsReader, lines: list[str]) -> None:
    reading = reader.reading
    ratings = []
    heading = ""  # such as Charms, which holds until a blank line
    for line in map(str.strip, lines):
        if found := _HEADING.fullmatch(line):
            heading = found[1].lower()
        elif line:
            ratings += _read_line(reading, line, heading)
        else:
            heading = ""
    reader.read_all(ratings)
    if "Motes" in reading.traits and reading.traits.keys() & {"Personal Motes", "Peripheral Motes"}:
        with reading.or_note(f"Motes {reading.traits.pop('Motes')}"):
            raise Misshapen("A sheet has one pool of motes or two, but not both.")
    reading.settle_type()


def _read_line(reading: Reading, line: str, listing: str) -> list[Rated]:
    """Reads all of a line but its ratings, which it returns, since they depend on each other.

    `listing` is what the line is a list of, until a label such as `Charms:` says otherwise.
    """
    if _MAY_HAVE_MARKUP.search(line) and not re.search(QUOTED, line):
        line = _EMPHASIS.sub(r"\1", _PASTED_MARKUP.sub("", COLOUR_CODE.sub("", line)))
    ratings = []
    place = 0
    while place < len(line) and (place := next(_BETWEEN.finditer(line, place)).end()) < len(line):
        found = _LABEL.match(line, place)
        if found and found["list"]:
            listing = found["list"].lower()
            place = found.end()
        elif found:
            label = labels.label_of(found["label"])
            value = labels.value_after(label, line, found.end())
            place = found.end() + len(value)
            with reading.or_note(found[0] + value):
                labels.READERS[label](reading, value.strip())
        else:
            phrase = next(_PHRASE.finditer(line[place : place + limits.TEXT * 12]))[0]
            place += len(phrase)
            with reading.or_note(phrase.strip()):
                ratings += _read_phrase(reading, phrase.strip(), listing)
    return ratings


def _read_phrase(reading: Reading, phrase: str, listing: str) -> list[Rated]:
    """Reads what has no label of its own, and returns the ratings in it."""
    if listing != "charms" and fighting.read_total(reading, phrase):
        return []
    ratings, rest = split_ratings(phrase)
    if listing == "charms" and not (ratings and is_any_trait(ratings[0].name)):
        read_charm(reading, phrase)
        return []
    if listing == "backgrounds":
        ratings = [each._replace(background=not exact_name(each.name)) for each in ratings]
    if listing == "specialties" and rest.endswith(")"):
        return ratings + [each._replace(only_specialties=True) for each in split_ratings(f"{rest} 1")[0]]
    for n in range(1, len(ratings)):  # `melee 5 swords dex 4`
        words, _, last_word = ratings[n].name.rpartition(" ")
        ends_with_a_trait = is_any_trait(last_word) and not is_any_trait(ratings[n].name)
        if ends_with_a_trait and _is_specialty(words, ratings[n - 1]):
            ratings[n - 1] = _with_specialty(reading, ratings[n - 1], words)
            ratings[n] = ratings[n]._replace(name=last_word)
    if not rest:
        return ratings
    being = read_being(rest)
    if being.type and not (being.other_words or ratings):
        labels.READERS["type"](reading, rest)
    elif ranked := read_ranked(rest):
        reading.ranks.append(ranked)
    elif ratings and _is_specialty(rest, ratings[-1]):
        ratings[-1] = _with_specialty(reading, ratings[-1], rest)
    else:
        with reading.or_note(rest):
            raise Misshapen("")
    return ratings


def _with_specialty(reading: Reading, rated: Rated, name: str) -> Rated:
    reading.warn(f"{quote(name)} is read as a specialty of the Ability before it.")
    return rated._replace(after=name)


def _is_specialty(text: str, rated: Rated) -> bool:
    """Tells whether the words that follow a rating, as in `melee 5 swords`, could be its specialty."""
    ability = exact_name(rated.name) or abbreviated_name(rated.name)
    is_a_name = re.fullmatch(r"[^\W\d_]{3,}(?: [^\W\d_]+){0,2}(?: \+\d)?", text)
    return bool(ability in ABILITIES and is_a_name and not rated.after and not is_any_trait(text.split()[0]))
