"""A sheet as text that the reader turns back into the same sheet."""

import re

from rules.characters.beings import ExaltType
from rules.characters.character import Character, Specialty
from rules.characters.health import Wound
from rules.characters.reserves import Reserve, Track
from rules.characters.sheet import Charm, Sheet
from rules.characters.traits import ABILITIES, KNOWN, WITH_KINDS, family
from rules.sheets import additions, reading
from rules.sheets.format.quoting import in_quotes
from rules.sheets.reader.layout.tokens import DotStyle
from rules.sheets.reader.meaning.charms import part_of_charm
from rules.sheets.reader.meaning.specialties import is_mark, read_aside
from rules.sheets.reader.text import NOTES_MARK
from rules.sheets.trait_names import with_kind

_PLAIN_WORDS = re.compile(r"[^\W\d_]{2,}(?:[ '-][^\W\d_]+)*")
_PLAIN_CHARM = re.compile(r"[^\W\d_]{2,}(?:[ '-][^\W\d_]+)*(?: \((?:[^\W_]|[;+-]|,? (?=\S))+\))?")


def sheet_text(sheet: Sheet, *, with_notes: bool = True) -> str:
    character = sheet.character
    blocks = [*rating_blocks(character), charm_lines(sheet), _state_lines(character)]
    if sheet.notes and with_notes:
        blocks.append([NOTES_MARK, sheet.notes])
    return "\n\n".join("\n".join(block) for block in blocks if block) + "\n"


def rating_blocks(character: Character) -> list[list[str]]:
    """Everything but Charms, notes, and what play has done to them."""
    return [
        _identity_lines(character),
        _trait_lines(character),
        _kit_lines(character),
        _track_lines(character),
    ]


def _value(text: str) -> str:
    """The text, in quotes if it has anything that the reader might take for markup or a rating."""
    if _PLAIN_WORDS.fullmatch(text):
        return text
    return in_quotes(text)


def _identity_lines(character: Character) -> list[str]:
    kind = character.type
    if kind not in list(ExaltType):
        kind = in_quotes(kind)
    lines = [f"Name: {_value(character.name)}", f"Type: {kind}"]
    if character.caste:
        lines.append(f"Caste: {character.caste}")
    if character.minor:
        lines.append("Role: minor")
    return lines


def _trait_lines(character: Character) -> list[str]:
    lines = []
    unwritten = list(character.specialties)
    for name in sorted(character.traits, key=_place_on_the_sheet):
        rating = character.traits[name]
        if character.is_background(name):
            lines.append(f"Background: {_value(name)} {rating}")
        elif not _reads_unlabelled(name, rating):
            lines.append(f"Trait: {_value(name)} {rating}")
        else:
            beside = [each for each in unwritten if each.ability == name and _reads_in_brackets(each)]
            unwritten = [each for each in unwritten if each not in beside]
            lines.append(_rating_line(name, rating, beside))
    for specialty in unwritten:
        quoted = in_quotes(f"{specialty.ability}: {specialty.name}")
        lines.append(f"Specialty: {quoted} {specialty.rating}")
    return lines


def _rating_line(name: str, rating: int, specialties: list[Specialty]) -> str:
    if not specialties:
        return f"{name} {rating}"
    listed = ", ".join(_specialty(each) for each in specialties)
    return f"{name} {rating} ({listed})"


def _place_on_the_sheet(name: str) -> tuple[int, str]:
    """A sort key: known traits in their usual order, then the rest by name."""
    if family(name) in KNOWN:
        return KNOWN.index(family(name)), name
    return len(KNOWN), name


def _reads_unlabelled(name: str, rating: int) -> bool:
    """Whether the reader would get this trait back with no `Trait:` before it."""
    if name in KNOWN:
        return True
    kind = name.removeprefix(family(name)).strip(" ()")
    is_plain = bool(_PLAIN_WORDS.fullmatch(kind)) and kind.isascii() and not is_mark(kind)
    return family(name) in WITH_KINDS and rating > 0 and is_plain and with_kind(family(name), kind) == name


def _specialty(specialty: Specialty) -> str:
    """A specialty as it goes in brackets. With no sign, it could be read as a language or a kind of Craft."""
    if specialty.ability in ("Linguistics", "Craft"):
        return f"{specialty.name} +{specialty.rating}"
    return str(specialty)


def _reads_in_brackets(specialty: Specialty) -> bool:
    """Whether the reader would get this specialty back from brackets after its Ability."""
    if family(specialty.ability) not in ABILITIES or not _PLAIN_WORDS.fullmatch(specialty.name):
        return False
    read_back = read_aside(specialty.ability, _specialty(specialty), DotStyle()).specialties
    return specialty.name.isascii() and read_back == [specialty]


def _kit_lines(character: Character) -> list[str]:
    lines = []
    for aspect in character.aspects:
        if aspect.exalted:
            lines.append("Exalted aspect: " + in_quotes(aspect.name))
        else:
            lines.append("Aspect: " + in_quotes(aspect.name))
    for weapon in character.weapons:
        lines.append("Weapon: " + in_quotes(f"{weapon.name} ({additions.describe_weapon(weapon)})"))
    for ranked in character.ranks:
        lines.append(f"Ranked: {in_quotes(ranked.name)} {ranked.rank}")
    for macro in character.macros:
        lines.append("Macro: " + in_quotes(f"{macro.name} = {additions.describe_macro(macro)}"))
    return lines


def _track_lines(character: Character) -> list[str]:
    lines = [_track_line(track) for track in character.tracks]
    if character.motes_used.committed:
        lines.append(f"{reading.COMMITTED} {character.motes_used.committed}")
    return lines


def _track_line(track: Track) -> str:
    return f"Track: {track.but(name=_value(track.name))}"


def describe_charm(charm: Charm) -> str:
    """A Charm in the form that the reader reads. A part is labelled if it would be taken for another."""
    details = []
    for part, text in {"cost": charm.cost, "lasts": charm.lasts, "effect": charm.effect}.items():
        for piece in filter(None, text.split("; ")):
            if part_of_charm(piece) == part and ":" not in piece:
                details.append(piece)
            else:
                details.append(f"{part}: {piece}")
    if charm.text:
        details.append(f"text: {charm.text}")
    if details or charm.name.endswith(")"):
        return f"{charm.name} ({'; '.join(details)})"
    return charm.name


def charm_lines(sheet: Sheet) -> list[str]:
    lines = []
    for charm in sheet.charms:
        text = describe_charm(charm)
        if not _PLAIN_CHARM.fullmatch(text):
            text = in_quotes(text)
        lines.append(f"Charm: {text}")
    return lines


def _state_lines(character: Character) -> list[str]:
    lines = [f"{reading.AGENCY} {character.agency}"]
    if character.willpower_spent:
        lines.append(f"{reading.WILLPOWER_LEFT} {character.has(Reserve.WILLPOWER)}")
    if character.motes.left < character.motes.room:
        lines += _motes_left_lines(character)
    if character.health.checked:
        lines.append(f"{reading.HEALTH_CHECKED} {character.health.checked}")
    lines += [_wound_line(wound) for wound in character.health.wounds]
    lines += [f"Channelled: {name}" for name in character.channelled]
    return lines


def _motes_left_lines(character: Character) -> list[str]:
    personal, peripheral = character.motes.pools
    if peripheral.size:
        return [f"{reading.PERSONAL_LEFT} {personal.left}", f"{reading.PERIPHERAL_LEFT} {peripheral.left}"]
    return [f"{reading.MOTES_LEFT} {personal.left}"]


def _wound_line(wound: Wound) -> str:
    if wound.name:
        return "Wound: " + _value(f"{wound.severity}: {wound.name.text}")
    return "Wound: " + _value(wound.severity)
