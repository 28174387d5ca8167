"""Works out what a heading says about the lines under it."""

import re
from enum import Enum, auto
from functools import lru_cache

from rules.characters.beings import TYPE_OF_CASTE, ExaltType
from rules.core.text import fold, straighten, word_set
from rules.sheets.trait_names import closest


class Section(Enum):
    UNKNOWN = auto()  # under no heading, or one that says nothing of what follows
    TRAITS = auto()
    POOLS = auto()
    SPECIALTIES = auto()
    BACKGROUNDS = auto()
    CHARMS = auto()
    COMBAT = auto()
    EXPERIENCE = auto()
    GEAR = auto()
    COMPANION = auto()  # somebody else's ratings, or those of another shape
    STORY = auto()


# Where the character's own ratings stand, and where their figures for a fight may too.
OF_RATINGS = (Section.UNKNOWN, Section.TRAITS, Section.POOLS, Section.BACKGROUNDS)
OF_FIGURES = (*OF_RATINGS, Section.COMBAT)
# Where a heading has words of several, as in "Experience spent on Charms", the first here wins.
_WORDS = {
    Section.EXPERIENCE: """experience xp exp bp bonus freebie freebies advancement purchases training log
        planned plans wishlist future goals chargen spending expenditures changelog""",
    Section.COMPANION: """familiar familiars companion companions pet pets mount steed followers henchmen
        retainers allies army unit units npc npcs minions form forms shapes warform beastman blood""",
    Section.CHARMS: "charms charm knacks excellencies arcanoi evocations powers",
    Section.GEAR: """combos combo spells sorcery necromancy thaumaturgy equipment gear inventory possessions
        panoply items weapons armor armour artifacts artefacts hearthstones manses mutations""",
    Section.SPECIALTIES: "specialties specialities specialty speciality specializations specialisations spec specs",
    Section.BACKGROUNDS: "backgrounds merits merit",
    Section.COMBAT: """combat attacks defenses defences defense defence soak health derived calculated static
        dice dvs actions""",
    Section.TRAITS: "attributes attribute abilities ability skills virtues statistics stats traits crafts",
    Section.POOLS: "essence willpower motes mote limit advantages",
    Section.STORY: """notes history backstory biography bio description personality intimacies motivation anima
        languages flaws story journal quotes relationships""",
}
_SECTION_OF_WORD = {word: section for section, words in _WORDS.items() for word in words.split()}
_ORDER = list(_WORDS)
_BESIDE = word_set(
    """and of the on my other misc known current list pool pools points levels level values break heart hearts s
    character creation social physical mental caste favored favoured supernal general spent total spirit martial
    arts art style styles dragon blooded exalted banner effects additional primary secondary tertiary"""
)
_HEADING_WORDS = {*_SECTION_OF_WORD, *_BESIDE, *map(fold, ExaltType)}
_TRAIT_GROUP_WORDS = word_set(fold(" ".join(TYPE_OF_CASTE))) | word_set(
    """physical social mental primary secondary tertiary caste aspect favored favoured supernal other non
    unfavored warfare war life wisdom"""
)
_ASIDE = re.compile(r"(?<=\S) ?\([^()]*\)")
_WORD = re.compile(r"[^\W\d_]+")
_SHORTEST_MISSPELT = 8  # letters
_LONGEST = 80  # characters


# What may stand before a trait's name on its line, without being part of it.
WORDS_OVER_TRAITS = {*_TRAIT_GROUP_WORDS, *_WORDS[Section.TRAITS].split()}


def heading_words(text: str) -> list[str]:
    """Returns a heading's words, without asides or figures as in `Attributes (8/6/4)`. A long text has none."""
    if not 0 < len(text) <= _LONGEST:
        return []
    if "(" in text:
        text = _ASIDE.sub(" ", text)
    return _WORD.findall(straighten(text).lower())


@lru_cache(maxsize=256)  # a line is asked about several times
def section_named(text: str) -> Section | None:
    """Returns the section that the text names, if it is only a section's name."""
    words = heading_words(text)
    if words and _HEADING_WORDS.issuperset(words):
        return _first_section(words)
    if len(words) == 2 and words[1] == "charms" and not words[0].startswith(("prereq", "requir", "no")):
        return _first_section(words)  # such as a book's `Offensive Charms`
    return None


def section_misspelt(text: str) -> Section | None:
    """Returns the section whose name one long word is a slip for."""
    word = text.strip(" :").lower()
    if not (word.isalpha() and len(word) >= _SHORTEST_MISSPELT):
        return None
    meant = closest(word, [each for each in _SECTION_OF_WORD if each[0] == word[0]], 0.9)
    return _SECTION_OF_WORD.get(meant)


def section_mentioned(text: str) -> Section | None:
    """Returns the section that a heading mentions, whatever other words it has."""
    return _first_section(heading_words(text))


def _first_section(words: list[str]) -> Section | None:
    sections = [_SECTION_OF_WORD[word] for word in words if word in _SECTION_OF_WORD]
    if not sections:
        return None
    if words[:1] == ["abilities"] and set(sections) == {Section.TRAITS, Section.SPECIALTIES}:
        return Section.TRAITS
    return min(sections, key=_ORDER.index)


def is_trait_group(text: str) -> bool:
    """Tells whether the text heads a group of traits, as Physical, Dawn and Favored do."""
    words = heading_words(text)
    if words == ["war"] and re.search(r"[^\w\s:]|\d", text):
        return False  # the Ability, with its rating
    return bool(words) and _TRAIT_GROUP_WORDS.issuperset(words)
