"""Decides how far to believe that a rating is the character's own, from where it stands and what is around it."""

import re
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache

from rules.characters.character import Specialty
from rules.characters.reserves import Track
from rules.characters.traits import ABILITIES, ATTRIBUTES, FIGHT_FIGURES, VIRTUES, family
from rules.sheets import trait_names
from rules.sheets.reader.layout.headings import Section, section_mentioned
from rules.sheets.reader.layout.items import Item, are_clutter
from rules.sheets.reader.layout.sections import Passage
from rules.sheets.reader.meaning import pools
from rules.sheets.reader.meaning.combat import is_on_another_scale

_ABOUT_SOMETHING_ELSE = (Section.CHARMS, Section.COMBAT, Section.EXPERIENCE, Section.COMPANION)
_OF_REMARKS = (Section.SPECIALTIES, Section.GEAR, Section.STORY)


class Trust(IntEnum):
    DOUBTFUL = 0  # it counts only if the sheet has no other trait of its sort
    WEAK = 1  # it counts if nothing else rates that trait
    SURE = 2


@dataclass
class Mention:
    """A place where a sheet seems to rate a trait, a pool or a track."""

    passage: Passage
    item: Item
    following: Item | None
    after_prose: bool
    name: str = ""
    number: str = ""  # as written, and so perhaps out of range
    specialties: tuple[Specialty, ...] = ()
    aside: str = ""  # as in `Melee (Axes) 2`, which is a specialty if Melee is rated elsewhere
    track: Track | None = None
    is_pool: bool = False
    background: bool = False
    known: bool = True  # False for a name that may be home-made, misspelt, or no trait at all
    guess: str = ""  # what to say if it is used
    trust: Trust = Trust.SURE

    @property
    def section(self) -> Section:
        return self.passage.section

    def keep(self) -> None:
        """Keeps its words for the notes."""
        self.passage.keep(self.item.text)


def sort_of(name: str) -> str:
    """Returns the group that a trait is in. One that is in none is a sort of its own."""
    for sort, names in ("Abilities", ABILITIES), ("Attributes", ATTRIBUTES), ("Virtues", VIRTUES):
        if family(name) in names:
            return sort
    return name


@dataclass
class Survey:
    """What the sheet as a whole shows, which bears on each of its ratings."""

    other_scale: bool = False  # it has DVs, health levels or the like
    has_guile: bool = False


def _is_in_a_sum(mention: Mention) -> bool:
    item = mention.item
    is_a_bonus = item.rating is not None and item.rating.text.startswith("+")
    return is_a_bonus or item.added or (item.ends_with_plus and mention.following is not None)


def _has_a_strange_label(mention: Mention) -> bool:
    """Tells `Horse:` from the labels that come before the character's own traits, such as `Physical:`."""
    label = mention.item.label
    if not label or mention.section is Section.TRAITS:
        return False
    return not (are_clutter(label.split()) or pools.subject_of(label) or trait_names.background_name(label))


def _names_another_section(label: str) -> bool:
    sections = (Section.COMPANION, Section.EXPERIENCE, Section.COMBAT, Section.GEAR)
    return section_mentioned(label) in sections and not pools.subject_of(label)


@lru_cache(maxsize=1)  # each mention in a passage asks
def _is_a_stat_block(text: str) -> bool:
    words = re.findall("[a-z]+", text.lower())
    traits = {trait_names.exact_name(word) or trait_names.abbreviated_name(word) for word in words}
    return not traits.isdisjoint(trait_names.CLASSIC_ATTRIBUTES) and not traits.isdisjoint(ABILITIES)


def _starts_a_sentence(mention: Mention) -> bool:
    rest = mention.following
    if not rest or not rest.runs_on or rest.rating or not rest.words[0].islower() or are_clutter(rest.words):
        return False
    return not (mention.section is Section.TRAITS and trait_names.exact_name(mention.item.name))


def _is_at_home(mention: Mention) -> bool:
    """Tells whether it is a pool or a fight's figure under Combat, or a track under Experience."""
    label = mention.item.label
    if label and not (mention.is_pool and pools.subject_of(label)):  # armour has a Mobility too
        return False
    if mention.section is Section.COMBAT:
        return mention.is_pool or mention.name in FIGHT_FIGURES
    return mention.section is Section.EXPERIENCE and mention.track is not None


def _may_be_past_its_section(mention: Mention) -> bool:
    """Tells whether it is a plain rating in a section that may have ended unannounced."""
    if mention.is_pool or mention.section not in (Section.CHARMS, Section.COMBAT):
        return False
    is_plain = re.fullmatch("[0-5]", mention.number) and _is_only_ratings(mention.passage.text)
    return mention.passage.may_be_past_its_section and bool(is_plain)


@lru_cache(maxsize=1)
def _is_only_ratings(text: str) -> bool:
    return not re.search(r"(?i)ess|dodge|[(:]", text)


def is_another_editions(mention: Mention, sheet: Survey) -> bool:
    if mention.name == "Resolve":
        return sheet.has_guile  # then it is the third edition's figure, and not the Attribute
    if mention.name in ("Soak", "Aggravated Soak", "Health") and sheet.other_scale:
        return True
    if mention.name == "Health" and mention.number == "0":  # a row of health levels starts with 0
        return True
    return mention.name in FIGHT_FIGURES and is_on_another_scale(mention.passage.text)


def weigh(mentions: list[Mention], sheet: Survey) -> None:
    """Gives each mention its trust. Those that are believed then cast doubt on some others."""
    for mention in mentions:
        mention.trust = _trust_in(mention, sheet)
    believed = {each.name for each in mentions if each.trust is not Trust.DOUBTFUL}
    doubted = _only_in_a_second_block(
        [each.name for each in mentions if each.known and each.trust is Trust.SURE]
    )
    if believed & {"Personal Motes", "Peripheral Motes"}:
        doubted.add("Motes")  # it is their total
    for mention in mentions:
        if mention.name in doubted:
            mention.trust = Trust.DOUBTFUL


def _trust_in(mention: Mention, sheet: Survey) -> Trust:
    if mention.after_prose or _starts_a_sentence(mention) or _is_in_a_sum(mention):
        return Trust.DOUBTFUL
    if _names_another_section(mention.item.label) or is_another_editions(mention, sheet):
        return Trust.DOUBTFUL
    has_a_strange_label = _has_a_strange_label(mention)
    if has_a_strange_label and _is_a_stat_block(mention.passage.text):
        return Trust.DOUBTFUL
    if mention.section in _ABOUT_SOMETHING_ELSE and not _is_at_home(mention):
        return Trust.WEAK if _may_be_past_its_section(mention) else Trust.DOUBTFUL
    if has_a_strange_label or mention.section in _OF_REMARKS:
        return Trust.WEAK
    return Trust.SURE


def _only_in_a_second_block(names: list[str]) -> set[str]:
    """Returns the traits that are new after the Attributes start again, as a familiar's or another shape's do."""
    seen: set[str] = set()
    repeats = 0
    for place, name in enumerate(names):
        if name in seen and sort_of(name) == "Attributes":
            repeats += 1
        if repeats == 2:
            sorts_seen = {sort_of(each) for each in seen}
            return {each for each in names[place:] if each not in seen and sort_of(each) in sorts_seen}
        seen.add(name)
    return set()
