"""Finds where a passage rates a trait, and collects each such place as a mention."""

import re
from dataclasses import dataclass, field, replace
from itertools import zip_longest

from rules.characters.beings import CASTES_OF_TYPE, ExaltType
from rules.characters.traits import ABILITIES, ATTRIBUTES, REPEATABLE, WITH_KINDS, family
from rules.core.errors import Refusal
from rules.core.text import quote
from rules.sheets import trait_names
from rules.sheets.format.dots import DotStyle
from rules.sheets.reader.layout.headings import OF_RATINGS, Section
from rules.sheets.reader.layout.items import Item, are_clutter, items_of
from rules.sheets.reader.layout.sections import Passage
from rules.sheets.reader.layout.tokens import MAY_HAVE_RATING, Kind, Token
from rules.sheets.reader.meaning import pools
from rules.sheets.reader.meaning.choosing import Mention
from rules.sheets.reader.meaning.specialties import read_aside
from rules.sheets.reading import Reading

# What follows one of these is what something needs or costs, and never what the character has.
_REQUIREMENT = re.compile(
    r"\b(?:mins?|minimums?|pre-?req\w*|req|reqs|requires?|requirements?|needs?|costs?|rolls?|difficulty"
    r"|bought|buy|raised?|increased?|trained|session|goal|next|planned)\b"
)
_TRAIT_WORDS = {*trait_names.WORDS_OF_TRAITS, *pools.WORDS}
_RATED_KINDS = re.compile(r"[^()\[\]]*[\d●•○]")  # in the brackets of `Craft (Fire 3, Wood 2)`
_KIND_IN_A_NAME = re.compile(
    r"(crafts?|martial arts|ma)\b[ /-]*(?!.*\b(?:xp|dv|pool|points?|slots?|charms?)$)(.*)", re.I
)


@dataclass
class RatingReader:
    reading: Reading
    style: DotStyle
    ratings_first: bool
    out_of_five: bool  # the sheet writes its ratings like 3/5
    mentions: list[Mention] = field(default_factory=list)
    last_ability: str | None = None
    _listing_kinds_of: str | None = None  # Craft, on the lines after one that says only that

    def read(self, passage: Passage, text: str) -> None:
        if passage.section is not Section.TRAITS and not _may_rate_a_trait(passage, text):
            passage.keep(text.strip(" \t,;"))
            return
        items = items_of(text, self.style, self.ratings_first)
        none_is_rated = not any(item.rating for item in items)
        after_prose = False
        subject = pools.subject_of(passage.headings[-1].text) if passage.headings else []
        for item, following in zip_longest(items, items[1:]):
            mention = Mention(passage, item, following, after_prose)
            if _REQUIREMENT.search(f"{item.label} {item.name}".lower()) or item.is_prose:
                after_prose = True
                passage.keep(item.text)
            elif item.rating is None:
                self._read_unrated(passage, item, none_is_rated)
            elif _is_a_change(item, following):
                passage.keep(item.text)
            elif figures := pools.read_figures(item, subject, self.out_of_five):
                subject = figures.subject
                self._add_figures(replace(mention, is_pool=True, guess=figures.guess), figures)
            elif not self._add_bonus_specialty(passage, item, item.rating):
                self._add_trait(mention, item.rating.numbers)

    def _read_unrated(self, passage: Passage, item: Item, none_is_rated: bool) -> None:
        name = trait_names.exact_name(item.name)
        if name in ABILITIES:
            self.last_ability = name
            self._listing_kinds_of = name if name in WITH_KINDS and none_is_rated else None
        has_a_remark = item.aside and not trait_names.is_mark(item.aside)
        if name in WITH_KINDS and _RATED_KINDS.fullmatch(item.aside):
            self.read(passage, f"{name}: {item.aside}")
        elif item.after or not are_clutter(item.words) or has_a_remark:
            passage.keep(item.text)
        elif passage.section is Section.TRAITS:
            passage.use()

    def _add_figures(self, mention: Mention, figures: pools.Figures) -> None:
        if mention.item.after or not (figures.numbers or figures.track):
            mention.keep()
        for name, number in figures.numbers.items():
            self.mentions.append(replace(mention, name=name, number=number))
        if figures.track:
            self.mentions.append(replace(mention, track=figures.track))

    def _add_bonus_specialty(self, passage: Passage, item: Item, rating: Token) -> bool:
        """Gives the last Ability a specialty, as in `Melee 4  Swords +2`. Returns False if the item isn't one."""
        if not self.mentions or self._listing_kinds_of or item.after or item.label:
            return False
        last = self.mentions[-1]
        if family(last.name) not in ABILITIES or trait_names.is_any_trait(item.name):
            return False
        is_indented = passage.line.indent > last.passage.line.indent and family(last.name) not in WITH_KINDS
        is_a_bonus = re.fullmatch(r"\+?[123]" if is_indented else r"\+[123]", rating.text)
        lines_below = passage.line.number - last.passage.line.number
        furthest = 1 if is_indented or passage.section is Section.TRAITS else 0
        if not (is_a_bonus and lines_below <= furthest):
            return False
        specialties, _ = read_aside(last.name, f"{item.name} {rating.text}", self.style)
        if not specialties:
            return False
        last.specialties += tuple(specialties)
        passage.use()
        return True

    def _add_trait(self, mention: Mention, numbers: list[str]) -> None:
        try:
            self._name(mention)
        except Refusal as refusal:  # it is short for two traits
            if mention.section in OF_RATINGS and not mention.after_prose:
                self.reading.object_to(refusal)
        if not mention.name:
            mention.keep()
            return
        mention.number = trait_names.rating_among(mention.name, numbers)
        if mention.name == "Soak" and "soak" not in mention.item.name.lower():
            mention.guess = f"{quote(mention.item.text)} is read as Soak {mention.number}."
        if family(mention.name) in ABILITIES:
            self.last_ability = mention.name
        self._read_after(mention)
        self.mentions.append(mention)

    def _name(self, mention: Mention) -> None:
        """Fills in which trait a mention rates, if any. Refuses a name that is short for two."""
        item = mention.item
        name = item.bare_name
        aside = "" if trait_names.is_mark(item.aside) else item.aside
        label = item.label and (trait_names.exact_name(item.label) or trait_names.background_name(item.label))
        is_a_kind = self._listing_kinds_of or label in (*WITH_KINDS, *REPEATABLE)
        known = trait_names.exact_name(name) if is_a_kind else trait_names.known_name(name, classic=True)
        is_background = trait_names.background_name(name) and not self._listing_kinds_of
        if known:
            self._listing_kinds_of = None
            self._name_known(mention, known, aside)
        elif is_background or label in REPEATABLE or mention.section is Section.BACKGROUNDS:
            self._name_background(mention, name, aside)
        elif kind := _KIND_IN_A_NAME.fullmatch(name):  # such as `Craft Fire`
            self._listing_kinds_of = None
            self._name_known(mention, trait_names.exact_name(kind[1]) or "", kind[2])
        elif not trait_names.could_be_home_made(name):
            return
        elif label in ABILITIES and (is_a_kind or not trait_names.is_seldom_a_trait(name)):
            self._name_known(mention, label or "", name)
        elif self._listing_kinds_of and mention.section is Section.TRAITS:
            self._name_known(mention, self._listing_kinds_of, name)
        elif name.lower() in ("armour", "armor"):
            mention.name = "Soak"
        elif are_clutter(item.label.split()):
            mention.name = trait_names.with_kind(trait_names.capitalised(name), aside)
            mention.known = False

    def _name_known(self, mention: Mention, name: str, aside: str) -> None:
        after = mention.item.after
        is_an_element = after and after[0].text.title() in CASTES_OF_TYPE[ExaltType.DRAGON_BLOODED]
        if name == "Craft" and is_an_element and not aside:  # in `Craft 3 (Fire)`, it is no specialty
            aside = after.pop(0).text
        mention.name = name
        if "+" in aside or name not in (*WITH_KINDS, "Linguistics"):
            mention.aside = aside
        elif name in WITH_KINDS:
            mention.name = trait_names.with_kind(name, aside)
        elif aside:  # the languages
            mention.keep()

    def _name_background(self, mention: Mention, name: str, aside: str) -> None:
        """Names a Background, and which one it is, from `Artifact (Axe) 3`, `Artifact: Axe 3` or the like."""
        item = mention.item
        known = trait_names.background_name(name)
        if not known and (known := trait_names.background_name(item.label)):
            aside = name
        is_in_dots = item.rating and item.rating.kind is Kind.DOTS
        if not known and (not name or item.label or (trait_names.is_seldom_a_trait(name) and not is_in_dots)):
            return
        if known in REPEATABLE and not aside and [token.kind for token in item.after] == [Kind.ASIDE]:
            aside = item.after.pop().text
        if len(aside) > 40 or re.search(r"[\d,;:]", aside):  # a remark, and no name
            mention.keep()
            aside = ""
        mention.name = trait_names.with_kind(known or trait_names.capitalised(name), aside)
        mention.background = True

    def _read_after(self, mention: Mention) -> None:
        """Reads the specialties after a rating, as in `Melee 3 (Swords)` and `Performance ●● + ●● (Songs)`."""
        item = mention.item
        dice = 1
        for before, token in zip([None, *item.after], item.after, strict=False):
            is_bonus = token.text.startswith("+") or (before and before.kind is Kind.PLUS)
            follows_an_aside = before and before.kind is Kind.ASIDE
            if token.kind is Kind.ASIDE:
                listed, unread = read_aside(mention.name, token.text, self.style, dice)
                holds_them = _holds_specialties(mention, token.text)
                if holds_them:
                    mention.specialties += tuple(listed)
                if unread or (listed and not holds_them):
                    mention.keep()
            elif token.is_rating and is_bonus and len(token.numbers[0]) == 1 and token is not item.after[-1]:
                dice = int(token.numbers[0])
            elif follows_an_aside and token.numbers[0] in ("1", "2", "3") and mention.specialties:
                *others, last = mention.specialties  # as in `Melee ●●● (Axes) ●●`
                mention.specialties = (*others, last.but(rating=int(token.numbers[0])))
            elif token.kind is not Kind.PLUS and not _repeats_or_marks(token, mention.number):
                mention.keep()
                if token.is_rating and not token.bracketed and not token.text.startswith("+"):
                    mention.guess = f"“{item.text}” is read as {mention.name} {mention.number}."


def _may_rate_a_trait(passage: Passage, text: str) -> bool:
    """Takes a quick look, which spares most of a long sheet's prose from being taken apart."""
    if not MAY_HAVE_RATING.search(text):
        return False
    if passage.section in OF_RATINGS:
        return True
    return not _TRAIT_WORDS.isdisjoint(re.findall("[a-z]+", text.lower()))


def _holds_specialties(mention: Mention, aside: str) -> bool:
    """Tells specialties from the languages after Linguistics, and a remark after a Virtue or a Background."""
    if mention.background:
        return False
    if "+" in aside:
        return True
    if mention.name == "Linguistics":
        return "spec" in aside.lower()
    return family(mention.name) in ABILITIES or mention.name in ATTRIBUTES or not mention.known


def _is_a_change(item: Item, following: Item | None) -> bool:
    """Tells whether the item is a log's entry, such as `Melee 3 -> 4` or `Melee 3 to 4`."""
    kinds = [token.kind for token in item.after]
    if Kind.ARROW in kinds and any(token.is_rating for token in item.after):
        return True
    return bool(following and following.runs_on and following.name == "to" and following.rating)


def _repeats_or_marks(token: Token, number: str) -> bool:
    """Tells whether a token is only the same rating again, a bullet before the next trait, or boxes to tick."""
    if token.kind is Kind.DOTS:
        return len(token.text) == 1 or token.dots == 0 or str(token.dots) == number
    return token.kind is Kind.NUMBER and token.numbers[0] == number
