"""Reads the XML in which Anathema, a character editor for Exalted, saves its .ecg files."""

import io
import re
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse

from rules.characters.beings import read_being, read_type
from rules.characters.character import Specialty
from rules.characters.reserves import Track
from rules.characters.sheet import Charm
from rules.characters.traits import REPEATABLE
from rules.core import limits
from rules.core.errors import Refusal
from rules.core.text import tidy, typed
from rules.sheets.gear import as_a_note, sort_of_gear
from rules.sheets.reader.names import spaced
from rules.sheets.reading import Reading, in_range
from rules.sheets.trait_names import TEN_BOX_TRACKS, background_name, exact_name, with_kind

ROOT = "ExaltedCharacter"
DEEPEST = 32  # elements within elements; Anathema's own files have about 10
_TRAIT_GROUPS = ("Attributes/*/*", "Abilities/*", "Virtues/*", "Willpower", "Essence")
_ORDINALS = {"1st": "First", "2nd": "Second", "3rd": "Third"}
_TRACK_BOXES = 10


def parse_xml(text: str) -> Element:
    """Returns the root element. Refused at the first fault, without expanding an entity or fetching anything."""
    depth = 0
    try:
        for event, element in iterparse(io.StringIO(text.lstrip()), ("start", "end"), forbid_dtd=True):
            if event == "start":
                depth += 1
            else:
                depth -= 1
            if depth > DEEPEST:
                raise Refusal(f"That XML is nested more than {DEEPEST} deep, which no sheet is.")
            root: Element = element  # the last element to end
    except DefusedXmlException:
        raise Refusal(
            "That XML has a DTD or entities, which no sheet has. Save it from Anathema again."
        ) from None
    except ParseError as error:
        raise Refusal(f"That XML is malformed: {error}. Save it from Anathema again.") from None
    return root


def read_anathema(root: Element) -> Reading:
    reading = Reading()
    statistics = root.find("Statistics")
    if statistics is None:
        raise Refusal("That Anathema file has a description, but no statistics.")
    _read_identity(reading, root, statistics)
    for path in _TRAIT_GROUPS:
        for element in statistics.iterfind(path):
            _read_trait(reading, element, exact_name(element.tag) or spaced(element.tag))
    for element in statistics.iterfind("Backgrounds/Background"):
        _read_background(reading, element)
    for element in statistics.iterfind("Charms/CharmGroup/Charm"):
        name = _charm_name(element.get("name", ""))
        with reading.or_note(f"Charm: {name}"):
            reading.add_charm(Charm(typed(name, limits.NAME, "a Charm's name")))
    _read_tracks(reading, statistics)
    reading.notes += _notes(root, statistics)
    return reading


def _text(element: Element | None) -> str:
    if element is None:
        return ""
    return tidy(element.text or "")


def _rating_text(element: Element) -> str:
    """Returns a trait's rating after experience, or else its rating at creation."""
    value = element.get("experiencedValue", "-1").strip()
    if value == "-1":
        return element.get("creationValue", "").strip()
    return value


def _rating(element: Element, what: str, highest: int = limits.RATING) -> int | None:
    value = _rating_text(element)
    if not value:
        return None
    return in_range(what, value, highest)


def _read_identity(reading: Reading, root: Element, statistics: Element) -> None:
    name = _text(root.find("Description/CharacterName")) or root.get("repositoryPrintName", "")
    if name:
        with reading.or_note(f"Name: {name}"):
            reading.name = typed(name, limits.NAME, "a name")
    kind = spaced(_text(statistics.find("CharacterType")))
    if kind:
        with reading.or_note(f"Type: {kind}"):
            reading.type = read_type(kind)
    for caste in statistics.iterfind("CharacterConcept/Caste"):
        said = spaced(caste.get("type", ""))
        reading.caste = read_being(said).caste
        if said and not reading.caste:
            reading.notes.append(f"Caste: {said}")


def _read_trait(reading: Reading, element: Element, name: str) -> None:
    with reading.or_note(f"{name} {_rating_text(element)}"):
        rating = _rating(element, name)
        is_blank_kind = rating == 0 and "(" in name
        if rating is not None and not is_blank_kind:
            reading.add_trait(name, rating)
    for specialty in element.iterfind("Specialty"):
        called = tidy(specialty.get("name", ""))
        with reading.or_note(f"{name} ({called}) {_rating_text(specialty)}"):
            dice = _rating(specialty, called)
            if dice and called:
                reading.add_specialty(Specialty(name, called[0].upper() + called[1:], dice))
    for kind in element.iterfind("subTrait"):
        _read_trait(reading, kind, with_kind(name, _text(kind.find("traitName"))))


def _read_background(reading: Reading, element: Element) -> None:
    said = spaced(_text(element))
    name = background_name(said) or said
    description = _text(element.find("Description"))
    if name in REPEATABLE and len(with_kind(name, description)) <= limits.NAME:
        name = with_kind(name, description)
    if description and description not in name:
        reading.notes.append(f"{name}: {description}")
    with reading.or_note(f"{name} {_rating_text(element)}"):
        rating = _rating(element, name)
        if not rating or not name:
            return
        name = reading.unused_name(name)
        if name in reading.traits or exact_name(name):
            raise Refusal(f"There are two traits called {name}.")
        reading.add_trait(name, rating, background=True)


def _charm_name(id: str) -> str:
    """Returns the name in an id such as `Solar.IronHide` or `Solar.1stExcellency.Melee`."""
    parts = id.split(".")
    if len(parts) > 1:
        parts.pop(0)  # the type of Exalt
    name, *ability = parts
    excellency = re.fullmatch(r"(1st|2nd|3rd)Excellency", name)
    if excellency and ability:
        return f"{_ORDINALS[excellency[1]]} {spaced(ability[0])} Excellency"
    if ability:
        return f"{spaced(name)}: {spaced(' '.join(ability))}"
    return spaced(name)


def _read_tracks(reading: Reading, statistics: Element) -> None:
    for model in statistics.iterfind("AdditionalModels/Model"):
        template = model.get("templateId", "")
        # Reversed, Limit comes last, so a template that also names a track in its place is read as that one.
        name = next((each for each in reversed(TEN_BOX_TRACKS) if each in template), "Limit")
        for element in model.iterfind("Content/VirtueFlaw/Limit"):
            with reading.or_note(f"{name} {_rating_text(element)}"):
                value = _rating(element, name, _TRACK_BOXES) or 0
                reading.add_track(Track(name, value, _TRACK_BOXES))


def _notes(root: Element, statistics: Element) -> list[str]:
    """Returns what a player wrote or chose, that the bot has no place for."""
    notes = []
    for element in [*root.iterfind("Description/*"), *statistics.iterfind("CharacterConcept/*")]:
        if element.tag != "CharacterName" and _text(element):
            notes.append(f"{spaced(element.tag)}: {(element.text or '').strip()}")
    for combo in statistics.iterfind("Charms/Combos/Combo"):
        charms = ", ".join(_charm_name(each.get("name", "")) for each in combo.iterfind("Charm"))
        notes.append(f"Combo: {_text(combo.find('Name'))} ({charms})")
    notes += [f"Spell: {_charm_name(each.get('name', ''))}" for each in statistics.iterfind("Spells/Spell")]
    notes = list(dict.fromkeys(notes))  # Anathema writes the description twice
    for model in statistics.iterfind("AdditionalModels/Model"):
        entries = dict.fromkeys(filter(None, map(_entry, model.iter())))
        if entries:
            title = spaced(model.get("templateId", "").replace(".", " "))
            notes.append(f"{title}: {', '.join(entries)}")
    gear = map(_text, statistics.iterfind("AdditionalModels/Model/Content/item/templateId"))
    notes += [as_a_note(name) for name in gear if sort_of_gear(name)]
    for entry in statistics.iterfind("Experience/Entry"):
        notes.append(f"Experience {entry.get('points', '')} {_text(entry.find('Description'))}".strip())
    return notes


def _entry(element: Element) -> str:
    """Returns an item, an Intimacy, a language, a College or the like."""
    if element.tag in ("printedStats", "specialty", "material", "Trait", "Limit"):
        return ""
    rating = _rating_text(element)
    if rating not in ("", "0"):
        return f"{spaced(element.tag)} {rating}"
    return _text(element) or element.get("name", "")
