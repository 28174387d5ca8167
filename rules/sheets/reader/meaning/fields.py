"""Finds the labelled values in a passage, such as `Name: Mel`, and hands them to our own format to read."""

import re
from dataclasses import dataclass

from rules.characters.traits import trait_key
from rules.core.errors import Refusal
from rules.core.text import fold, quote
from rules.sheets.format import labels
from rules.sheets.format.quoting import QUOTED, is_quoted
from rules.sheets.reader.layout.headings import Section
from rules.sheets.reader.layout.sections import Passage
from rules.sheets.reader.meaning.identity import as_name
from rules.sheets.reading import Misshapen, Reading

_ANYWHERE = r"exalt(?:ed)? type|exalted aspect|caste ?/ ?aspect|aspect ?/ ?caste|caste|aspect|character name"
_AT_A_START = rf"{labels.LABELS}|character|title|exaltation|splat|auspice"
_LABEL = re.compile(
    rf"(?:(?:^|(?<=[,;\t/·]))\s*+(?P<first>{_ANYWHERE}|{_AT_A_START}) *+(?:[:=：\t]|(?<=name|type),|(?<= )- )"
    rf"|(?<=[ \d)])(?P<later>{_ANYWHERE}) ?[:=：]"
    rf"|(?<=[ \d)●•○] )(?P<apart>{_AT_A_START}) ?[:=：])\s*+",
    re.IGNORECASE,
)
_HAS_A_LABEL = re.compile(_AT_A_START)  # a quicker test, which most lines fail
_QUOTED_LINE = re.compile(rf"({labels.LABELS}): ({QUOTED}.*)", re.IGNORECASE)
_SAME_LABEL = {
    "character": "name",
    **dict.fromkeys(["exaltation", "splat"], "type"),
    **dict.fromkeys(["auspice", "casteaspect", "aspectcaste"], "caste"),
}
_ABOUT_THE_CHARACTER = ("name", "title", "type", "caste", "role")
_ABOUT_OTHERS = (Section.CHARMS, Section.COMPANION, Section.GEAR, Section.COMBAT)
# What `Type:` says in a note's front matter, or of a Charm or a weapon.
_NO_BEING = re.compile(
    r"(?:player )?character(?: sheet)?|n?pc|sheet|page|post|note|person|exalt(?:ed)?|none|n/a|unknown"
    r"|(?:reflexive|supplement\w*|simple|permanent|extra action|light|medium|heavy|lethal|bashing|melee)\b.*"
)


@dataclass(frozen=True)
class _Field:
    label: str
    value: str  # still in its quotes, if it has them
    text: str


def read_if_quoted(reading: Reading, line: str) -> bool:
    """Reads a line that is only a label and a value in quotes, as an export has. Returns whether it was one."""
    found = _QUOTED_LINE.fullmatch(line.strip())
    if not found:
        return False
    label = labels.label_of(found[1])
    if labels.value_after(label, found[2], 0) != found[2]:
        return False
    with reading.or_note(line):
        labels.READERS[label](reading, found[2])
    return True


def read_fields(reading: Reading, passage: Passage) -> str:
    """Reads the labelled values in a passage, and returns the rest of it."""
    fields, rest = _split_fields(passage.text)
    unread = [field for field in fields if not _read_field(reading, passage.section, field)]
    about_the_character = any(field.label in _ABOUT_THE_CHARACTER for field in fields)
    if len(unread) < len(fields):
        passage.use()
    elif not about_the_character or passage.section is Section.CHARMS:
        return passage.text
    for field in unread:
        passage.keep(field.text)
    return rest


def _split_fields(text: str) -> tuple[list[_Field], str]:
    if not _HAS_A_LABEL.search(text.lower()):
        return [], text
    fields = []
    rest = []
    while found := _LABEL.search(text):
        written = found[found.lastgroup or ""]
        label = _SAME_LABEL.get(trait_key(written)) or labels.label_of(written)
        value = labels.value_after(label, text, found.end())
        end = found.end() + len(value)
        rest.append(text[: found.start()])
        fields.append(_Field(label, value.strip(), text[found.start() : end].strip()))
        text = text[end:]
    return fields, ", ".join([*rest, text])


def _read_field(reading: Reading, section: Section, field: _Field) -> bool:
    """Adds a field to the reading, and returns whether all of it was read."""
    label = field.label
    if label == "name" and section is Section.CHARMS:
        label = "charm"
    if not is_quoted(field.value) and _means_something_else(label, field.value, section):
        return False
    if label == "title":  # it may be only an honorific, so it stays in the notes too
        reading.title = reading.title or as_name(field.value.strip('"'))
        return False
    try:
        labels.READERS[label](reading, field.value)
    except Misshapen:
        return False
    except Refusal as refusal:
        reading.object_to(refusal)
        return False
    if label == "armour" and "Soak" in reading.traits:
        reading.warn(f"{quote(field.text)} is read as Soak {reading.traits['Soak']}.")
    has_a_remark = label in ("type", "caste") and "(" in field.value and not is_quoted(field.value)
    return not has_a_remark or field.value == reading.type


def _means_something_else(label: str, value: str, section: Section) -> bool:
    if not re.search(r"\w", value) or (label == "type" and _NO_BEING.fullmatch(fold(value))):
        return True
    if label in ("armour", "healthlevels"):
        return section is Section.COMPANION
    return section in _ABOUT_OTHERS and label in (*_ABOUT_THE_CHARACTER, "aspect")
