"""Weighs each mention of a rating, chooses those that are the character's own, and says where it had to guess."""

import re
from collections import defaultdict
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache

from rules.characters.character import Specialty
from rules.characters.reserves import Track
from rules.characters.traits import ABILITIES, ATTRIBUTES, FIGHT_FIGURES, VIRTUES, family
from rules.core import limits
from rules.core.errors import Refusal
from rules.core.text import listing, quote
from rules.sheets import trait_names
from rules.sheets.format.dots import DotStyle
from rules.sheets.reader.layout.headings import OF_RATINGS, Section, section_mentioned
from rules.sheets.reader.layout.items import Item, are_clutter
from rules.sheets.reader.layout.sections import Passage
from rules.sheets.reader.meaning import pools
from rules.sheets.reader.meaning.combat import is_on_another_scale
from rules.sheets.reader.meaning.specialties import read_aside
from rules.sheets.reading import STATE, Reading

_ABOUT_SOMETHING_ELSE = (Section.CHARMS, Section.COMBAT, Section.EXPERIENCE, Section.COMPANION)
_OF_REMARKS = (Section.SPECIALTIES, Section.GEAR, Section.STORY)
_FEWEST_FOR_A_LIST = 3  # doubtful mentions of one sort, before they are taken for the sheet's own list
_NEAR = 2  # lines
_MOST_GUESSES = 200  # at spellings, which are slow
_SORTS_OF_SEVERAL = {"Virtues": VIRTUES, "Attributes": ATTRIBUTES, "Abilities": ABILITIES}
_SORT_OF_TRAIT = {name: sort for sort, names in _SORTS_OF_SEVERAL.items() for name in names}
_ONE_OF_A_SORT = ("Willpower", "Essence", "Personal Motes", "Peripheral Motes")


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


def _sort_of(name: str) -> str:
    """Returns the group that a trait is in. One that is in none is a sort of its own."""
    return _SORT_OF_TRAIT.get(family(name), name)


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


# A passage's mentions ask one after another, so keeping the last answer saves reading it again for each.
@lru_cache(maxsize=1)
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


@lru_cache(maxsize=1)  # for the same reason as _is_a_stat_block
def _is_only_ratings(text: str) -> bool:
    return not re.search(r"(?i)ess|dodge|[(:]", text)


def _only_in_a_second_block(names: list[str]) -> set[str]:
    """Returns the traits that are new after the Attributes start again, as a familiar's or another shape's do."""
    seen: set[str] = set()
    repeats = 0
    for place, name in enumerate(names):
        if name in seen and _sort_of(name) == "Attributes":
            repeats += 1
        if repeats == 2:
            sorts_seen = {_sort_of(each) for each in seen}
            return {each for each in names[place:] if each not in seen and _sort_of(each) in sorts_seen}
        seen.add(name)
    return set()


@dataclass
class Chooser:
    reading: Reading
    has_guile: bool
    other_scale: bool = False  # the sheet has DVs, health levels or the like

    def choose(self, mentions: list[Mention]) -> None:
        self._weigh(mentions)
        known = [each for each in mentions if each.known]
        # `Melee (Axes) 2` waits, since what it means depends on whether Melee is rated without it.
        for mention in sorted(known, key=lambda each: (-each.trust, bool(each.aside))):
            if mention.trust is Trust.SURE or (mention.trust is Trust.WEAK and self._fills_a_gap(mention)):
                self._take(mention)
            elif mention.trust is Trust.WEAK:
                mention.keep()
        self._take_doubtful(known)
        self._take_unknown([each for each in mentions if not each.known], known)

    def _is_another_editions(self, mention: Mention) -> bool:
        if mention.name == "Resolve":
            return self.has_guile  # then it is the third edition's figure, and not the Attribute
        if mention.name in ("Soak", "Aggravated Soak", "Health") and self.other_scale:
            return True
        if mention.name == "Health" and mention.number == "0":  # a row of health levels starts with 0
            return True
        return mention.name in FIGHT_FIGURES and is_on_another_scale(mention.passage.text)

    def _weigh(self, mentions: list[Mention]) -> None:
        """Gives each mention its trust. Those that are believed then cast doubt on some others."""
        for mention in mentions:
            mention.trust = self._trust_in(mention)
        believed = {each.name for each in mentions if each.trust is not Trust.DOUBTFUL}
        doubted = _only_in_a_second_block(
            [each.name for each in mentions if each.known and each.trust is Trust.SURE]
        )
        if believed & {"Personal Motes", "Peripheral Motes"}:
            doubted.add("Motes")  # it is their total
        for mention in mentions:
            if mention.name in doubted:
                mention.trust = Trust.DOUBTFUL

    def _trust_in(self, mention: Mention) -> Trust:
        """Judges how likely a mention is to be the character's own rating, from the words and section around it."""
        is_part_of_a_phrase = mention.after_prose or _starts_a_sentence(mention) or _is_in_a_sum(mention)
        if is_part_of_a_phrase:
            return Trust.DOUBTFUL
        is_another_figure = _names_another_section(mention.item.label) or self._is_another_editions(mention)
        if is_another_figure:
            return Trust.DOUBTFUL
        has_a_strange_label = _has_a_strange_label(mention)
        is_somebody_elses = has_a_strange_label and _is_a_stat_block(mention.passage.text)
        if is_somebody_elses:
            return Trust.DOUBTFUL
        is_out_of_place = mention.section in _ABOUT_SOMETHING_ELSE and not _is_at_home(mention)
        if is_out_of_place:
            return Trust.WEAK if _may_be_past_its_section(mention) else Trust.DOUBTFUL
        may_be_a_remark = has_a_strange_label or mention.section in _OF_REMARKS
        if may_be_a_remark:
            return Trust.WEAK
        return Trust.SURE

    def _fills_a_gap(self, mention: Mention) -> bool:
        is_rated = self.reading.has(mention.name)
        if mention.background:
            return mention.section is not Section.GEAR and not is_rated
        if mention.aside:  # such as an Intimacy, `War (Major) 3`
            return is_rated and mention.section is Section.SPECIALTIES
        is_wanted = mention.track or _sort_of(mention.name) in (*_SORTS_OF_SEVERAL, *_ONE_OF_A_SORT)
        return bool(is_wanted) and not is_rated

    def _take_doubtful(self, mentions: list[Mention]) -> None:
        """Takes the doubtful mentions of any sort of trait that the sheet otherwise lacks."""
        by_sort: dict[str, list[Mention]] = defaultdict(list)
        for mention in mentions:
            if mention.trust is Trust.DOUBTFUL:
                by_sort[_sort_of(mention.name)].append(mention)
        sorts_read = {_sort_of(name) for name in self.reading.traits}
        for sort, group in by_sort.items():
            are_own = sort not in sorts_read and _are_own(sort, group, mentions)
            for mention in group:
                if not are_own or self.reading.has(mention.name):
                    mention.keep()
                    continue
                if sort in _ONE_OF_A_SORT or mention.section is Section.COMPANION:
                    line = quote(mention.passage.line.kept)
                    mention.guess = f"{mention.name} {mention.number} is a guess, from {line}."
                self._take(mention)
            missed = {f"{each.name} {each.number}": None for each in group if self._may_be_missed(each)}
            if missed and sort in _SORTS_OF_SEVERAL:
                shown = listing(list(missed)[:8])
                self.reading.warn(f"Kept as notes, since they may not be this character's ratings: {shown}.")

    def _may_be_missed(self, mention: Mention) -> bool:
        """Tells whether a mention rates a trait that the character lacks, in a place where their own might be."""
        if self.reading.has(mention.name) or self._is_another_editions(mention):
            return False
        return mention.section in OF_RATINGS or mention.passage.may_be_past_its_section

    def _take_unknown(self, mentions: list[Mention], known: list[Mention]) -> None:
        """Takes the unknown names that stand among traits, as misspelt or as home-made."""
        sure = [each for each in known if each.trust is Trust.SURE]
        trait_lines = {each.passage.line.number for each in sure if _sort_of(each.name) in _SORTS_OF_SEVERAL}
        for n, mention in enumerate(mentions):
            if mention.trust is not Trust.SURE or not _is_among_traits(mention, trait_lines):
                mention.keep()
                continue
            trait_lines.add(mention.passage.line.number)
            if (n < _MOST_GUESSES and self._respell(mention)) or self._could_be_home_made(mention):
                self._take(mention)
            else:
                mention.keep()

    def _respell(self, mention: Mention) -> bool:
        """Gives a mention the known trait that it is a slip for, if the sheet would otherwise lack that."""
        meant = trait_names.misspelt_name(mention.name)
        if meant is None or self.reading.has(meant) or _number(mention, pools.HIGHEST_DOTS) is None:
            return False
        mention.guess = f"{quote(mention.item.text)} is read as {meant} {mention.number}."
        mention.name = meant
        return True

    def _could_be_home_made(self, mention: Mention) -> bool:
        """Takes a bare list at its word. A published sheet, though, has figures of every kind."""
        has_more_ratings = any(token.is_rating for token in mention.item.after)  # as a table's row would
        if mention.guess or has_more_ratings:
            return False
        looks_published = mention.passage.headings or self.other_scale or self.reading.has("Appearance")
        if looks_published:
            is_rated_in_dots = bool(_number(mention, pools.HIGHEST_DOTS))
            return is_rated_in_dots and not trait_names.is_seldom_a_trait(mention.name)
        return _number(mention, limits.RATING) is not None

    def _take(self, mention: Mention) -> None:
        is_said_already = mention.name in self.reading.state
        if is_said_already or (mention.background and _number(mention, limits.RATING) is None):
            mention.keep()
            return
        try:
            self._add(mention)
        except Refusal as refusal:
            self.reading.object_to(refusal)
            mention.keep()
            return
        mention.passage.use()
        if mention.guess:
            self.reading.warn(mention.guess)

    def _add(self, mention: Mention) -> None:
        reading = self.reading
        name = mention.name
        if mention.track:
            reading.add_track(mention.track)
        elif name in STATE:
            reading.set_state(name, mention.number)
        elif mention.aside and reading.has(name):
            self._add_aside(mention, _number(mention, limits.RATING) or 0)
        elif _is_a_specialty_of_martial_arts(mention, reading):
            kind = name.partition("(")[2].removesuffix(")")
            reading.add_specialty(Specialty(family(name), kind, int(mention.number)))
        elif mention.number != "0" or family(name) == name:  # Craft (Air) 0 is a blank line of the form
            if name == "Craft" and reading.traits.get(name) == 0:
                del reading.traits[name]  # so is this, above the one that was filled in
            name = reading.rate(name, mention.number, mention.background)
            mention.passage.use()
            self._add_aside(mention, 1)
            for specialty in mention.specialties:
                reading.add_specialty(specialty.but(ability=name))

    def _add_aside(self, mention: Mention, rating: int) -> None:
        """Adds the specialties in brackets before a rating, as in `Melee (Axes) 2`."""
        if not mention.aside:
            return
        listed, unread = read_aside(mention.name, mention.aside, DotStyle(), rating)
        if _sort_of(mention.name) in ("Abilities", "Attributes") and not unread:
            for specialty in listed:
                self.reading.add_specialty(specialty)
        else:
            mention.keep()


def _is_a_specialty_of_martial_arts(mention: Mention, reading: Reading) -> bool:
    """Tells `Martial Arts: Kicks 3`, under a rating for the Ability itself, from a style that is rated apart."""
    is_a_kind = mention.name.startswith("Martial Arts (") and "style" not in mention.name.lower()
    is_labelled = bool(mention.item.label) and mention.number in ("1", "2", "3")
    return is_a_kind and is_labelled and bool(reading.traits.get("Martial Arts"))


def _number(mention: Mention, highest: int) -> int | None:
    if mention.number.isdecimal() and len(mention.number) < 9 and int(mention.number) <= highest:
        return int(mention.number)
    return None


def _is_among_traits(mention: Mention, trait_lines: set[int]) -> bool:
    """Tells whether a mention stands near traits. Elsewhere, a word with a number is seldom a home-made one."""
    passage = mention.passage
    if not (trait_lines or passage.headings):
        return True
    near = range(passage.line.number - _NEAR, passage.line.number + _NEAR + 1)
    if passage.section is Section.TRAITS and passage.headings and passage.headings[-1].line in near:
        return True
    return passage.section is not Section.POOLS and not trait_lines.isdisjoint(near)


def _are_own(sort: str, group: list[Mention], mentions: list[Mention]) -> bool:
    """Tells whether doubtful mentions are the character's after all, the sheet having no others of their sort."""
    sections = {each.section for each in group}
    if sort in _SORTS_OF_SEVERAL:
        if all(each.trust is Trust.DOUBTFUL and each.section is Section.UNKNOWN for each in mentions):
            return True  # the sheet is one line, such as `Mel: Dexterity 4, Melee 3`
        return Section.EXPERIENCE not in sections and len({each.name for each in group}) >= _FEWEST_FOR_A_LIST
    disagree = len({each.number for each in group}) > 1
    if sort not in _ONE_OF_A_SORT or Section.COMPANION in sections or disagree:
        return False
    if sort in ("Willpower", "Essence") and _number(group[0], pools.HIGHEST_DOTS) is None:
        return False
    # A Charm's `Willpower 1` is what it costs, and its `Melee 2, Essence 2` is what it needs.
    ability_lines = {each.passage.line.number for each in mentions if _sort_of(each.name) == "Abilities"}
    return group[0].number != "1" and not any(each.passage.line.number in ability_lines for each in group)
