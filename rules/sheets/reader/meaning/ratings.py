"""Finds where a passage rates a trait, and collects each such place as a mention."""

import re
from dataclasses import dataclass, field, replace
from itertools import zip_longest

from rules.characters.character import Specialty
from rules.characters.reserves import Track
from rules.characters.traits import ABILITIES, ATTRIBUTES, FIGHT_FIGURES, VIRTUES, WITH_KINDS, family
from rules.core.errors import Refusal
from rules.sheets import trait_names
from rules.sheets.format.dots import DotStyle
from rules.sheets.reader.layout.headings import Section
from rules.sheets.reader.layout.items import Item, items_of, with_pool_names_first, with_ratings_last
from rules.sheets.reader.layout.sections import Passage
from rules.sheets.reader.layout.tokens import MAY_HAVE_RATING, Kind, Token, normalise, tokens_of
from rules.sheets.reader.meaning import pools
from rules.sheets.reader.meaning.leftovers import Leftovers
from rules.sheets.reader.meaning.mentions import Mention, Trust
from rules.sheets.reader.meaning.specialties import read_aside
from rules.sheets.reader.meaning.traits import TraitNamer
from rules.sheets.reader.meaning.trust import (
    trust_by_place,
    trust_by_wording,
    trust_in_fight_figure,
    trust_in_pool,
    trust_in_section,
)
from rules.sheets.reader.meaning.wording import are_clutter, is_prose
from rules.sheets.reading import Reading

# What follows one of these is what something needs or costs, and never what the character has.
_REQUIREMENT = re.compile(
    r"\b(?:mins?|minimums?|pre-?req\w*|req|reqs|requires?|requirements?|needs?|costs?|rolls?|difficulty"
    r"|bought|buy|raised?|increased?|trained|session|goal|next|planned)\b",
    re.IGNORECASE,
)
_TRAIT_WORDS = {*trait_names.WORDS_OF_TRAITS, *pools.WORDS}
_WORD = re.compile("[a-z]+")
_RATED_KINDS = re.compile(r"[^()\[\]]*[\d●•○]")  # in the brackets of `Craft (Fire 3, Wood 2)`


def may_rate_a_trait(passage: Passage, text: str) -> bool:
    """A quick look, which spares most of a long sheet's prose from being taken apart."""
    if not MAY_HAVE_RATING.search(text):
        return False
    if trust_in_section(passage.section) is Trust.SURE:
        return True
    return not _TRAIT_WORDS.isdisjoint(_WORD.findall(text.lower()))


@dataclass
class RatingReader:
    reading: Reading
    leftovers: Leftovers
    style: DotStyle
    ratings_first: bool = False
    out_of_five: bool = False  # the sheet writes ratings like 3/5
    mentions: list[Mention] = field(default_factory=list)
    tracks: list[tuple[Mention, Track]] = field(default_factory=list)
    raised: dict[str, str] = field(default_factory=dict)  # what a log last changed each trait to
    experience: dict[str, int] = field(default_factory=dict)
    last_ability: str | None = None

    def __post_init__(self) -> None:
        self._namer = TraitNamer(self.leftovers)

    def read(self, passage: Passage, text: str) -> None:
        items = self._items_in(normalise(text))
        none_is_rated = not any(item.rating for item in items)
        after_prose = False
        subject = pools.subject_of(passage.nearest_heading)
        for item, following in zip_longest(items, items[1:]):
            if _REQUIREMENT.search(f"{item.label} {item.name}") or is_prose(item):
                after_prose = True
                self.leftovers.keep(passage, item.text)
            elif item.rating is None:
                self._read_unrated(passage, item, none_is_rated)
            elif _is_a_change(item, following):
                self._note_change(item)
                self.leftovers.keep(passage, item.text)
            else:
                _prefer_plain_rating(item)
                trust = self._trust_in(passage, item, following, after_prose)
                figures = pools.read_figures(item, subject, self.out_of_five)
                if figures:
                    subject = figures.subject
                    self._add_figures(passage, item, figures, trust)
                elif not self._add_bonus_specialty(passage, item):
                    self._add_trait(passage, item, trust)

    def _items_in(self, text: str) -> list[Item]:
        tokens = tokens_of(text, self.style)
        if self.ratings_first:
            return items_of(text, with_ratings_last(tokens))
        return items_of(text, with_pool_names_first(tokens))

    def _trust_in(self, passage: Passage, item: Item, following: Item | None, after_prose: bool) -> Trust:
        if after_prose:
            return Trust.DOUBTFUL
        return trust_by_wording(passage, item, following)

    def _note_change(self, item: Item) -> None:
        name = trait_names.exact_name(item.name)
        raised = [token for token in item.after if token.kind is Kind.NUMBER and not token.bracketed]
        if name and raised:
            self.raised[name] = raised[-1].text

    def _read_unrated(self, passage: Passage, item: Item, none_is_rated: bool) -> None:
        name = trait_names.exact_name(item.name)
        if name in ABILITIES:
            self.last_ability = name
            self._namer.listing_kinds_of = None
            if name in WITH_KINDS and none_is_rated:
                self._namer.listing_kinds_of = name
        if name in WITH_KINDS and _RATED_KINDS.fullmatch(item.aside or ""):
            self.read(passage, f"{name}: {item.aside}")
        elif _is_worth_a_note(item):
            self.leftovers.keep(passage, item.text)
        elif passage.section is Section.TRAITS:
            self.leftovers.use(passage)

    def _add_figures(self, passage: Passage, item: Item, figures: pools.Figures, trust: Trust) -> None:
        trust = trust_in_pool(passage, item, figures, trust)
        if item.after or not (figures.numbers or figures.track):
            self.leftovers.keep(passage, item.text)
        mention = Mention("", "", trust, passage, item.text, guess=figures.guess)
        for name, number in figures.numbers.items():
            self.mentions.append(replace(mention, name=name, number=number))
        if trust is Trust.SURE or passage.section is Section.EXPERIENCE:
            self.experience = figures.experience | self.experience
        if figures.track:
            self.tracks.append((mention, figures.track))

    def _add_bonus_specialty(self, passage: Passage, item: Item) -> bool:
        """Gives the last Ability a specialty, as in `Melee 4  Swords +2`. False if the item isn't one."""
        assert item.rating
        if not self.mentions or self._namer.listing_kinds_of:
            return False
        last = self.mentions[-1]
        if not _could_be_a_specialty_of(last, passage, item):
            return False
        listed = read_aside(last.name, f"{item.name} {item.rating.text}", self.style)
        if not listed.specialties:
            return False
        last.specialties += tuple(listed.specialties)
        self.leftovers.use(passage)
        return True

    def _add_trait(self, passage: Passage, item: Item, by_wording: Trust) -> None:
        assert item.rating
        numbers = item.rating.numbers
        trust = min(by_wording, trust_by_place(passage, item))
        mention = Mention("", numbers[0], trust, passage, item.text)
        try:
            named = self._namer.name(mention, item)
        except Refusal as refusal:  # it is short for two traits
            named = False
            if mention.trust is Trust.SURE:
                self.reading.object_to(refusal)
        if not named:
            self.leftovers.keep(passage, item.text)
            return
        if mention.name in ("Health", *VIRTUES) and numbers[-1] != "5":
            # Of 2/3, the larger is the rating. They may not be integers, so the longer counts as larger.
            mention.number = max(numbers, key=lambda each: (len(each), each))
        if mention.name in FIGHT_FIGURES:
            mention.trust = trust_in_fight_figure(mention, item, by_wording)
        if family(mention.name) in ABILITIES:
            self.last_ability = mention.name
        self._read_after(mention, item)
        self.mentions.append(mention)

    def _read_after(self, mention: Mention, item: Item) -> None:
        """Reads the specialties after a rating, as in `Melee 3 (Swords)` and `Performance ●● + ●● (Songs)`."""
        specialties: list[Specialty] = []
        rating = 1
        has_unread = False
        before: Token | None = None
        for token in item.after:
            if token.kind is Kind.ASIDE:
                listed = read_aside(mention.name, token.text, self.style, rating)
                if listed.unread:
                    has_unread = True
                if self._holds_specialties(mention, token.text):
                    specialties += listed.specialties
                elif listed.specialties:
                    has_unread = True
            elif _is_bonus(token, before) and token is not item.after[-1]:
                rating = int(token.numbers[0])
            elif token.is_rating and before and before.kind is Kind.ASIDE and len(specialties) == 1:
                specialties = [_with_rating(specialties[0], token)]
            elif token.kind is not Kind.PLUS and not _repeats_or_marks(token, mention.number):
                has_unread = True
                if token.is_rating and not token.bracketed and not token.text.startswith("+"):
                    mention.guess = f"“{item.text}” is read as {mention.name} {mention.number}."
            before = token
        mention.specialties = tuple(specialties)
        if has_unread:
            self.leftovers.keep(mention.passage, item.text)

    def _holds_specialties(self, mention: Mention, aside: str) -> bool:
        """Whether brackets after this trait hold specialties.

        After Linguistics they hold languages, and after a Virtue or a Background, a remark.
        """
        if mention.background:
            return False
        if "+" in aside:
            return True
        if mention.name == "Linguistics":
            return "spec" in aside.lower()
        return family(mention.name) in ABILITIES or mention.name in ATTRIBUTES or not mention.known


def _is_worth_a_note(item: Item) -> bool:
    """Whether an unrated item says more than traits' names, headings and marks."""
    if item.after or not are_clutter(item.words):
        return True
    return item.aside is not None and not trait_names.is_mark(item.aside)


def _could_be_a_specialty_of(last: Mention, passage: Passage, item: Item) -> bool:
    """Whether the item is a small bonus to an Ability, on that Ability's line or the next."""
    assert item.rating
    if family(last.name) not in ABILITIES or item.after or item.label:
        return False
    is_indented = _indent(passage) > _indent(last.passage) and family(last.name) not in WITH_KINDS
    if not re.fullmatch(r"\+?[123]", item.rating.text):
        return False
    if not (is_indented or item.rating.text.startswith("+")):
        return False
    on_its_line = last.passage.line is passage.line
    is_next = passage.line.number == last.passage.line.number + 1
    on_the_next = is_next and (is_indented or passage.section is Section.TRAITS)
    return (on_its_line or on_the_next) and not trait_names.is_any_trait(item.name)


def _indent(passage: Passage) -> int:
    return len(passage.line.text) - len(passage.line.text.lstrip(" "))


def _is_a_change(item: Item, following: Item | None) -> bool:
    """Whether the item is a log's entry, such as `Melee 3 -> 4` or `Melee 3 to 4`."""
    kinds = [token.kind for token in item.after]
    if Kind.ARROW in kinds and any(token.is_rating for token in item.after):
        return True
    return bool(following and following.runs_on and following.name == "to" and following.rating)


def _prefer_plain_rating(item: Item) -> None:
    """Skips a favoured Ability's mark that was taken for its rating, as in `Archery * 3` or `Archery ■ ●●●`."""
    assert item.rating
    signs = item.rating.text
    could_be_a_mark = item.rating.kind is Kind.DOTS and (len(signs) == 1 or signs == "**")
    if not could_be_a_mark or signs in "●•" or not item.after:
        return
    following = item.after[0]
    if following.is_rating and not following.bracketed and not following.text.startswith("+"):
        item.rating = item.after.pop(0)


def _is_bonus(token: Token, before: Token | None) -> bool:
    plus = token.text.startswith("+") or (before is not None and before.kind is Kind.PLUS)
    return token.is_rating and plus and bool(re.fullmatch(r"\d", token.numbers[0]))


def _with_rating(specialty: Specialty, rating: Token) -> Specialty:
    if not re.fullmatch(r"[1-9]", rating.numbers[0]):
        return specialty
    return specialty.but(rating=int(rating.numbers[0]))


def _repeats_or_marks(token: Token, number: str) -> bool:
    """Whether a token is only the same rating again, a bullet before the next trait, or boxes to tick."""
    if token.kind is Kind.DOTS:
        return len(token.text) == 1 or token.dots == 0 or str(token.dots) == number
    return token.kind is Kind.NUMBER and token.numbers[0] == number
