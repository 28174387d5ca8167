"""Reads lists of Charms. Only a `Charm:` line gives one an effect; elsewhere, what it does stays in the notes."""

import re
from dataclasses import dataclass

from rules.characters.sheet import Charm
from rules.core import limits
from rules.core.errors import Refusal
from rules.core.text import fold, tidy, word_set
from rules.sheets.format.charms import COST, PRICE, part_of_charm
from rules.sheets.reader.layout.headings import heading_words, is_trait_group, section_named
from rules.sheets.reader.layout.sections import Passage
from rules.sheets.reading import Reading
from rules.sheets.trait_names import exact_name

_FIELD = re.compile(
    r"\b(cost|duration|lasts|effects?|mins?|minimums?(?: \w+)?|type|keywords?|prerequisites?(?: charms?)?"
    r"|prereqs?|source|page|description|notes?|requires|requirements?|action|range|target|essence|summary) ?:",
    re.IGNORECASE,
)
_PART_OF_LABEL = {"cost": "cost", "duration": "lasts", "lasts": "lasts"}
_NAME_END = re.compile(
    rf"\((?![\w ]+\) Excellency)|[\[:\t]|  | [-–—]+ ?| ?[–—]|\. |\.$|(?<= )(?:{PRICE}|[x×] ?\d|p+g?\. ?\d)"
    r"| (?=(?:Willpower|Essence|Compassion|Conviction|Temperance|Valor):? ?[\d●•])| [●•]",
)
_WORD = re.compile(r"\(?[A-ZÀ-Þ][\w'’.,!/&)−-]*|\d(?:st|nd|rd|th)|[IVX]+|&")
_SMALL_WORDS = word_set(
    "a an and as at beyond by for from in into is like no not of on or over the through to upon with within without"
)
# A name made only of these is one of a Charm's keywords, or a heading.
_JARGON_WORDS = word_set(
    """reflexive supplemental simple permanent instant extra action combo ok basic obvious none one scene
    indefinite keywords cost duration type mins name effect description stackable holy social mute uniform
    decisive withering only dual perilous speed dv style styles general other known purchased learned charm
    charms excellency excellencies first second third solar lunar sidereal abyssal martial arts tbd n a page
    total notes summary free xp experience bonus points starting creation spirit core errata universal"""
)
_LIST_ITEM = re.compile(r"(?:[^,;·•→()\[\]]|\([^()]*+\)|\[[^\[\]]*+\])++")
_NAME_WITH_A_COMMA = re.compile(r"\S+(?: \S+)?, \S+(?: \S+)?(?: \(.*\))?")
_MOST_WORDS = 9
_KEYWORD = re.compile(r"\b(?:reflexive|supplemental|simple|extra action|instant|one scene)\b", re.IGNORECASE)
_PRICED = re.compile(rf"(?:costs?:? )?(?P<cost>{COST.pattern})(?: (?:for|to) .*)?", re.IGNORECASE)
_REMARK_AFTER_A_HYPHEN = re.compile(r"(.{4,64})-([A-Z]?[a-z]+ [a-z][^-]*)")


def is_plainly_a_charm(text: str) -> bool:
    """Tells whether a line is a name, a cost and one of a Charm's keywords, and so needs no heading."""
    if not _KEYWORD.search(text[: limits.EXPRESSION]):
        return False
    name, rest = _name_and_rest(text.strip(" \t*-"))
    return _is_name(name) and bool(COST.match(re.sub(r"(?i)^[(\[:–—\s-]*(?:cost:? )?", "", rest)))


@dataclass
class CharmReader:
    reading: Reading
    _last: str | None = None  # the Charm that the lines since have been about
    _last_line: int = 0
    _one_to_a_line: bool = False

    def read(self, passage: Passage) -> bool:
        """Reads the Charms in a passage, or more about the last one. Returns whether all of it was read."""
        text = passage.text.strip(" \t*-")
        field = _FIELD.search(text)
        start = field.start() if field else len(text)
        listed, fields = text[:start], text[start:]
        is_title = bool(passage.line.level) or passage.in_table or fields.lower().startswith("cost")
        found, all_read = self._read_list(passage, listed, is_title)
        if fields and (found or not listed.strip(" \t(-")):
            all_read &= self._read_fields(fields)
        elif not found and self._last and len(text) < limits.NAME:
            all_read = self._add_details(Charm(self._last), text)
        if not found and self._last:
            passage.line.under.add(self._last_line)
        if all_read:
            passage.use()
        return all_read

    def end_section(self) -> None:
        self._last = None

    def _read_list(self, passage: Passage, text: str, is_title: bool) -> tuple[int, bool]:
        """Adds the Charms that the text names. Returns how many, and whether that is all that it says."""
        entries = self._split_entries(passage, _without_group(text.strip()), is_title)
        is_alone = len(entries) == 1
        found = 0
        all_read = True
        for entry in filter(str.strip, entries):
            name, rest = _name_and_rest(entry)
            priced = bool(COST.match(rest.lstrip("([:-–— \t")))
            is_named = _is_name(name, any_case=(is_title or priced) and is_alone)
            if not (is_named or (priced and name.endswith(" Style"))):
                if not found:
                    return 0, False
                all_read = False
                continue
            found += 1
            self._one_to_a_line = is_alone
            self._last = name
            self._last_line = passage.line.number
            all_read &= self._add_details(Charm(name), rest)
        return found, all_read

    def _split_entries(self, passage: Passage, text: str, is_title: bool) -> list[str]:
        """Returns the text in pieces, each of which may be one Charm."""
        if not passage.in_table and _has_a_name_in_each_cell(text):
            return text.split("\t")
        if _NAME_WITH_A_COMMA.fullmatch(text) and (self._one_to_a_line or is_title):
            return [text]
        _, rest = _name_and_rest(_first_entry(text))
        if rest[:1] in ("", "(", "[", "x", "×"):
            return _LIST_ITEM.findall(text)
        return [text]  # a description follows the name, and its commas part nothing

    def _add_details(self, charm: Charm, details: str) -> bool:
        """Adds a Charm with any cost and duration among the details. Returns whether those were all of them."""
        all_read = True
        for piece in re.split(r"[;()\[\]\t]|  | [-–—]+ |^[ :–—-]+|,(?! ?\d| up to)", details):
            detail = tidy(piece).strip(" .,")
            part = part_of_charm(detail)
            priced = _PRICED.fullmatch(detail)
            if part == "effect" and priced and not charm.cost:
                charm = charm.but(cost=priced["cost"])
                all_read = all_read and detail.endswith(priced["cost"])
            elif part != "effect" and not getattr(charm, part):
                charm = charm.but(**{part: detail})
            elif detail:
                all_read = False
        return self._add(charm) and all_read

    def _read_fields(self, text: str) -> bool:
        """Gives the last Charm what follows `Cost:` and `Duration:`. Returns whether that was all of the text."""
        if self._last is None:
            return False
        charm = Charm(self._last)
        all_read = True
        pieces = _FIELD.split(text)[1:]  # a label, what it says, the next label, and so on
        for label, said in zip(pieces[::2], pieces[1::2], strict=True):
            value, *rest = re.split(r"[;\t]|\. ", said.strip(), maxsplit=1)
            value = tidy(value).strip(" .,")
            part = _PART_OF_LABEL.get(label.lower())
            if not part or len(value) > limits.NAME:
                all_read = False
                continue
            if re.search(r"\w", value):
                charm = charm.but(**{part: value})
            if "".join(rest).strip(" \t;"):
                all_read = False
        return self._add(charm) and all_read

    def _add(self, charm: Charm) -> bool:
        try:
            self.reading.add_charm(charm)
        except Refusal as refusal:
            self.reading.object_to(refusal)
            return False
        return True


def _is_group(text: str) -> bool:
    """Tells whether the text is something that Charms are listed under, such as Melee or Snake Style."""
    words = heading_words(text)
    if exact_name(" ".join(words)) or is_trait_group(text) or section_named(text):
        return True
    return bool(words) and words[-1] in ("style", "charms", "knacks", "excellencies", "evocations", "arcanoi")


def _without_group(text: str) -> str:
    """Takes a group's name, such as `Melee:`, off the front of a list of Charms."""
    found = re.match(r"([^:\t]{1,40}?)(?::|\t| [-–—] )\s*", text)
    if not found:
        return text
    label = found[1]
    rest = text[found.end() :]
    first_name, _ = _name_and_rest(_first_entry(rest))
    heads_a_list = _is_name_of_several_words(first_name) and not _is_name_of_several_words(label)
    if _is_group(label) or heads_a_list:
        return rest
    return text


def _is_name_of_several_words(text: str) -> bool:
    return " " in text and _is_name(text)


def _first_entry(text: str) -> str:
    return re.split("[,;·→]", text)[0]


def _has_a_name_in_each_cell(text: str) -> bool:
    cells = filter(str.strip, text.split("\t"))
    return "\t" in text and all(_is_name(_name_and_rest(cell)[0]) for cell in cells)


def _name_and_rest(entry: str) -> tuple[str, str]:
    entry = entry.strip()
    end = _NAME_END.search(entry)
    remarked = _REMARK_AFTER_A_HYPHEN.fullmatch(entry)
    if not end and remarked and not _is_name(entry):
        return remarked[1], f": {remarked[2]}"
    if not end:
        return tidy(entry).strip("*"), ""
    return tidy(entry[: end.start()]).strip("*"), entry[end.start() :].strip(" ")


def _is_name(name: str, any_case: bool = False) -> bool:
    """Tells whether this could be a Charm's name. Title case is what tells one from a description."""
    words = name.split()
    if not (0 < len(words) <= _MOST_WORDS and 4 <= len(name) <= limits.NAME):
        return False
    if not _WORD.fullmatch(words[0]) and not (any_case and words[0].isalpha()):
        return False
    if _is_group(name) or all(word in _JARGON_WORDS for word in re.findall(r"\w+", fold(name))):
        return False
    if any_case:
        return len(words) <= 6 and not re.search(r"\d(?!st|nd|rd|th)", name)
    return all(_WORD.fullmatch(word) or word in _SMALL_WORDS for word in words)
