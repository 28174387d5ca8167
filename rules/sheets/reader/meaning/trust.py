"""How far a rating can be trusted to be the character's own, from where it stands and what is around it."""

import re

from rules.characters.traits import ABILITIES
from rules.sheets import trait_names
from rules.sheets.reader.layout.headings import Section, section_mentioned
from rules.sheets.reader.layout.items import Item
from rules.sheets.reader.layout.sections import Passage
from rules.sheets.reader.meaning import pools
from rules.sheets.reader.meaning.mentions import Mention, Trust
from rules.sheets.reader.meaning.weapons import is_on_another_scale
from rules.sheets.reader.meaning.wording import are_clutter

_TRUST_IN = {
    Section.SPECIALTIES: Trust.WEAK,
    Section.GEAR: Trust.WEAK,
    Section.STORY: Trust.WEAK,
    Section.CHARMS: Trust.DOUBTFUL,
    Section.COMBAT: Trust.DOUBTFUL,
    Section.EXPERIENCE: Trust.DOUBTFUL,
    Section.COMPANION: Trust.DOUBTFUL,
}
_OF_OTHER_THINGS = (Section.COMPANION, Section.EXPERIENCE, Section.COMBAT, Section.GEAR)


def trust_in_section(section: Section) -> Trust:
    return _TRUST_IN.get(section, Trust.SURE)


def trust_by_wording(passage: Passage, item: Item, following: Item | None) -> Trust:
    """The trust that an item earns from its label, its signs and the words that follow it."""
    assert item.rating
    in_a_sum = item.added or (item.ends_with_plus and following is not None)
    if in_a_sum or item.rating.text.startswith("+"):
        return Trust.DOUBTFUL
    if section_mentioned(item.label) in _OF_OTHER_THINGS and not pools.subject_of(item.label):
        return Trust.DOUBTFUL
    if item.label and not _introduces_own_traits(item.label) and passage.section is not Section.TRAITS:
        if _is_a_stat_block(passage.text):
            return Trust.DOUBTFUL
        return Trust.WEAK
    if following and _continues_a_sentence(following):
        is_in_a_list = passage.section is Section.TRAITS and trait_names.exact_name(item.name)
        if not is_in_a_list:
            return Trust.DOUBTFUL
    return Trust.SURE


def trust_by_place(passage: Passage, item: Item) -> Trust:
    """The trust that a trait earns from its section.

    Where a section may have ended unannounced, a plain rating can be the sheet's own again.
    """
    assert item.rating
    if passage.section in (Section.CHARMS, Section.COMBAT) and passage.may_be_past_its_section:
        is_something_else = re.search(r"ess|dodge|[(:]", passage.text, re.IGNORECASE)
        if not is_something_else and re.fullmatch("[0-5]", item.rating.numbers[0]):
            return Trust.WEAK
    return trust_in_section(passage.section)


def trust_in_pool(passage: Passage, item: Item, figures: pools.Figures, by_wording: Trust) -> Trust:
    """The trust in a pool or a track. A pool is at home under Combat, and a track under Experience too."""
    is_track_in_a_log = figures.track is not None and passage.section is Section.EXPERIENCE
    is_at_home = passage.section is Section.COMBAT or is_track_in_a_log
    has_other_label = item.label and not pools.subject_of(item.label)
    if is_at_home and not has_other_label:
        return by_wording
    return min(by_wording, trust_in_section(passage.section))


def trust_in_fight_figure(mention: Mention, item: Item, by_wording: Trust) -> Trust:
    """The trust in a figure such as Soak or Health, which is at home under Combat."""
    if is_on_another_scale(mention.passage.text):
        return Trust.DOUBTFUL
    if mention.name == "Health" and mention.number == "0":  # a row of health levels starts with 0
        return Trust.DOUBTFUL
    if mention.passage.section is Section.COMBAT and not item.label:  # armour has a Mobility too
        return by_wording
    return mention.trust


def _introduces_own_traits(label: str) -> bool:
    """Whether a label comes before the character's own traits: `Physical:` and `Craft:` do, but not `Horse:`."""
    return bool(are_clutter(label.split()) or pools.subject_of(label) or trait_names.background_name(label))


def _is_a_stat_block(text: str) -> bool:
    """Whether the text names both an Attribute and an Ability."""
    words = re.findall("[a-z]+", text.lower())
    traits = {trait_names.exact_name(word) or trait_names.abbreviated_name(word) for word in words}
    return not traits.isdisjoint(trait_names.CLASSIC_ATTRIBUTES) and not traits.isdisjoint(ABILITIES)


def _continues_a_sentence(item: Item) -> bool:
    if not item.runs_on or item.rating is not None:
        return False
    return item.words[0].islower() and not are_clutter(item.words)
