"""Decides which mentions are the character's own ratings, and says where it had to choose or guess."""

import re
from collections import defaultdict
from dataclasses import dataclass

from rules.characters.reserves import Track
from rules.characters.traits import (
    ABILITIES,
    ATTRIBUTES,
    KNOWN,
    VIRTUES,
    family,
)
from rules.core import limits
from rules.core.errors import Refusal
from rules.core.text import listing, quote
from rules.sheets import trait_names
from rules.sheets.format.dots import DotStyle
from rules.sheets.reader.layout.headings import Section
from rules.sheets.reader.meaning.leftovers import Leftovers
from rules.sheets.reader.meaning.mentions import Mention, Trust
from rules.sheets.reader.meaning.pools import HIGHEST_DOTS
from rules.sheets.reader.meaning.specialties import read_aside
from rules.sheets.reading import STATE, Reading

_FEWEST_FOR_A_LIST = 3  # doubtful mentions of one sort, before they are taken for the sheet's own list
_OWN_SECTIONS = (Section.UNKNOWN, Section.TRAITS, Section.POOLS, Section.BACKGROUNDS)
_NEAR = 2  # lines
_MOST_GUESSES = 200  # at spellings, which are slow
_SORTS_OF_SEVERAL = ("Attributes", "Abilities", "Virtues")
_ONE_OF_A_SORT = ("Willpower", "Essence", "Personal Motes", "Peripheral Motes")


def sort_of(name: str) -> str:
    """The group that a trait is in. One that is in none is a sort of its own."""
    if family(name) in ABILITIES:
        return "Abilities"
    if name in ATTRIBUTES:
        return "Attributes"
    if name in VIRTUES:
        return "Virtues"
    return name


@dataclass
class Chooser:
    reading: Reading
    leftovers: Leftovers
    has_other_figures: bool  # such as DVs and health levels

    def choose(self, mentions: list[Mention]) -> None:
        known = [each for each in mentions if each.known]
        _doubt_second_character(known)
        _doubt_total_motes(known)
        self._take_known(known)
        self._take_unknown([each for each in mentions if not each.known], known)

    def choose_tracks(self, tracks: list[tuple[Mention, Track]]) -> None:
        for mention, track in tracks:
            if mention.trust is Trust.DOUBTFUL:
                self._pass_over(mention)
                continue
            try:
                self.reading.add_track(track)
                self._use(mention)
            except Refusal as refusal:
                self.reading.object_to(refusal)
                self._pass_over(mention)

    def _use(self, mention: Mention) -> None:
        self.leftovers.use(mention.passage)
        if mention.guess:
            self.reading.warn(mention.guess)

    def _pass_over(self, mention: Mention) -> None:
        self.leftovers.keep(mention.passage, mention.text)

    def _take_known(self, mentions: list[Mention]) -> None:
        trusted = [each for each in mentions if each.trust is not Trust.DOUBTFUL]
        # `Melee (Axes) 2` waits, since what it means depends on whether Melee is rated without it.
        for mention in sorted(trusted, key=lambda each: (-each.trust, bool(each.aside))):
            if mention.trust is Trust.SURE or self._fills_a_gap(mention):
                self._take(mention)
            else:
                self._pass_over(mention)
        doubtful: dict[str, list[Mention]] = defaultdict(list)
        for mention in mentions:
            if mention.trust is Trust.DOUBTFUL:
                doubtful[sort_of(mention.name)].append(mention)
        sorts_read = {sort_of(name) for name in self.reading.traits}
        for sort, group in doubtful.items():
            are_own = sort not in sorts_read and _are_own(sort, group, mentions)
            self._take_doubtful(group, are_own)
            self._warn_of_unplaced(group)

    def _fills_a_gap(self, mention: Mention) -> bool:
        if mention.background:
            return mention.passage.section is not Section.GEAR and not self.reading.has(mention.name)
        if mention.aside:  # such as an Intimacy, `War (Major) 3`
            return self.reading.has(mention.name) and mention.passage.section is Section.SPECIALTIES
        sort = sort_of(mention.name)
        return not self.reading.has(mention.name) and sort in (*_SORTS_OF_SEVERAL, *_ONE_OF_A_SORT)

    def _take_doubtful(self, group: list[Mention], are_own: bool) -> None:
        for mention in group:
            if not are_own or self.reading.has(mention.name):
                self._pass_over(mention)
                continue
            if sort_of(mention.name) in _ONE_OF_A_SORT or mention.passage.section is Section.COMPANION:
                line = quote(mention.passage.line.kept)
                mention.guess = f"{mention.name} {mention.number} is a guess, from {line}."
            self._take(mention)

    def _warn_of_unplaced(self, group: list[Mention]) -> None:
        unplaced = [f"{each.name} {each.number}" for each in group if self._may_be_missed(each)]
        if unplaced:
            distinct = list(dict.fromkeys(unplaced))
            shown = listing(distinct[:8])
            self.reading.warn(f"Kept as notes, since they may not be this character's ratings: {shown}.")

    def _may_be_missed(self, mention: Mention) -> bool:
        """Whether a mention rates a trait that the character lacks, in a place where their own might be."""
        passage = mention.passage
        if passage.section not in _OWN_SECTIONS and not passage.may_be_past_its_section:
            return False
        if sort_of(mention.name) not in _SORTS_OF_SEVERAL:
            return False
        return not self.reading.has(mention.name) and not mention.of_another_edition

    def _take_unknown(self, mentions: list[Mention], known: list[Mention]) -> None:
        trait_lines = {
            each.passage.line.number
            for each in known
            if each.trust is Trust.SURE and sort_of(each.name) in _SORTS_OF_SEVERAL
        }
        for n, mention in enumerate(mentions):
            in_place = mention.trust is Trust.SURE and self._is_among_traits(mention, trait_lines)
            if in_place and mention.name:
                trait_lines.add(mention.passage.line.number)
            meant = None
            if n < _MOST_GUESSES:
                meant = self._guess(mention, in_place)
            if meant:
                self._take_as(mention, meant)
            elif mention.name and in_place and self._could_be_a_rating(mention):
                self._take(mention)
            else:
                self._pass_over(mention)

    def _take_as(self, mention: Mention, meant: str) -> None:
        """Takes a mention as the known trait that it was guessed to mean."""
        mention.guess = f"{quote(mention.text)} is read as {meant} {mention.number}."
        if mention.ends_with:  # the words before the trait's name stay in the notes
            self._pass_over(mention)
        mention.name = meant
        mention.specialties = tuple(each.but(ability=meant) for each in mention.specialties)
        self._take(mention)

    def _is_among_traits(self, mention: Mention, trait_lines: set[int]) -> bool:
        """Whether a mention stands near traits. Elsewhere, a word with a number is seldom a home-made trait."""
        passage = mention.passage
        if not (trait_lines or passage.headings):
            return True
        near = range(passage.line.number - _NEAR, passage.line.number + _NEAR + 1)
        if passage.section is Section.TRAITS and passage.headings and passage.headings[-1].line in near:
            return True
        return passage.section is not Section.POOLS and not trait_lines.isdisjoint(near)

    def _could_be_a_rating(self, mention: Mention) -> bool:
        """Whether an unknown name and its number could be a home-made trait.

        A bare list is taken at its word, but a published sheet has figures of every kind.
        """
        if mention.guess:  # it has several numbers, as another character's row in a table would
            return False
        is_published = mention.passage.headings or self.has_other_figures or self.reading.has("Appearance")
        if not is_published:
            return _number(mention, limits.RATING) is not None
        return bool(_number(mention, HIGHEST_DOTS)) and not trait_names.is_seldom_a_trait(mention.name)

    def _guess(self, mention: Mention, in_place: bool) -> str | None:
        """The known trait that was meant, if the sheet would otherwise lack it."""
        if _number(mention, HIGHEST_DOTS) is None:
            return None
        meant = None
        if mention.ends_with and (in_place or mention.ends_with in ("Willpower", *VIRTUES)):
            meant = mention.ends_with
        elif mention.name and in_place:
            meant = trait_names.misspelt_name(mention.name)
        if meant is None or self.reading.has(meant):
            return None
        return meant

    def _take(self, mention: Mention) -> None:
        try:
            self._add(mention)
        except Refusal as refusal:
            self.reading.object_to(refusal)
            self._pass_over(mention)

    def _add(self, mention: Mention) -> None:
        reading = self.reading
        name = mention.name
        if name in STATE and name in reading.state:
            self._pass_over(mention)
            return
        if name in STATE:
            reading.set_state(name, mention.number)
        elif name not in KNOWN and _number(mention, limits.RATING) is None:
            self._pass_over(mention)
            return
        elif mention.aside and reading.has(name):
            self._add_aside(mention, _number(mention, limits.RATING) or 0)
            return
        elif mention.number != "0" or family(name) == name:  # Craft (Air) 0 is a blank line of the form
            self._add_rating(mention)
        self._use(mention)

    def _add_rating(self, mention: Mention) -> None:
        if mention.name == "Craft" and self.reading.traits.get("Craft") == 0:
            del self.reading.traits["Craft"]  # the form's own line, above the one that was filled in
        name = self.reading.rate(mention.name, mention.number, mention.background)
        self._use(mention)
        if mention.aside:
            self._add_aside(mention, 1)
        for specialty in mention.specialties:
            self.reading.add_specialty(specialty.but(ability=name))

    def _add_aside(self, mention: Mention, rating: int) -> None:
        """Adds the specialties in brackets before a rating, as in `Melee (Axes) 2`."""
        if sort_of(mention.name) not in ("Abilities", "Attributes"):
            self._pass_over(mention)
            return
        listed = read_aside(mention.name, mention.aside, DotStyle(), rating)
        if listed.unread:
            self._pass_over(mention)
        for specialty in listed.specialties:
            self.reading.add_specialty(specialty)
            self.leftovers.use(mention.passage)


def _number(mention: Mention, highest: int) -> int | None:
    if re.fullmatch(r"\d{1,8}", mention.number) and int(mention.number) <= highest:
        return int(mention.number)
    return None


def _doubt_total_motes(mentions: list[Mention]) -> None:
    """Doubts a figure for all of the motes, if the sheet gives a personal or a peripheral pool."""
    pools = [each for each in mentions if each.name in ("Personal Motes", "Peripheral Motes")]
    if all(pool.trust is Trust.DOUBTFUL for pool in pools):
        return
    for mention in mentions:
        if mention.name == "Motes":
            mention.trust = Trust.DOUBTFUL


def _are_own(sort: str, group: list[Mention], mentions: list[Mention]) -> bool:
    """Whether doubtful mentions are the character's after all, the sheet having no others of their sort."""
    if sort in _SORTS_OF_SEVERAL:
        return _are_own_list(group, mentions)
    if sort in _ONE_OF_A_SORT:
        return _are_own_rating(sort, group, mentions)
    return False


def _are_own_list(group: list[Mention], mentions: list[Mention]) -> bool:
    if all(each.trust is Trust.DOUBTFUL and each.passage.section is Section.UNKNOWN for each in mentions):
        return True  # the sheet is one line, such as `Mel: Dexterity 4, Melee 3`
    if any(each.passage.section is Section.EXPERIENCE for each in group):
        return False
    return len({each.name for each in group}) >= _FEWEST_FOR_A_LIST


def _are_own_rating(sort: str, group: list[Mention], mentions: list[Mention]) -> bool:
    if len({each.number for each in group}) > 1:
        return False
    if any(each.passage.section is Section.COMPANION for each in group):
        return False
    if sort in ("Willpower", "Essence") and _number(group[0], HIGHEST_DOTS) is None:
        return False
    # A Charm's `Willpower 1` is what it costs, and its `Melee 2, Essence 2` is what it needs.
    if group[0].number == "1":
        return False
    ability_lines = {each.passage.line.number for each in mentions if sort_of(each.name) == "Abilities"}
    return not any(each.passage.line.number in ability_lines for each in group)


def _doubt_second_character(mentions: list[Mention]) -> None:
    """Doubts new traits after the Attributes start again, since those are a familiar's or another shape's.

    A trait that the first character lacks would otherwise be added to it.
    """
    sure = [each for each in mentions if each.trust is Trust.SURE]
    first_count = _count_before_second_character(sure)
    names_seen = {each.name for each in sure[:first_count]}
    sorts_seen = {sort_of(name) for name in names_seen}
    for mention in sure[first_count:]:
        if mention.name not in names_seen and sort_of(mention.name) in sorts_seen:
            mention.trust = Trust.DOUBTFUL


def _count_before_second_character(mentions: list[Mention]) -> int:
    """How many mentions there are up to the second repeat of an Attribute. All of them, if there is none."""
    seen: set[str] = set()
    repeats = 0
    for count, mention in enumerate(mentions, start=1):
        if mention.name in seen and sort_of(mention.name) == "Attributes":
            repeats += 1
        if repeats == 2:
            return count
        seen.add(mention.name)
    return len(mentions)
