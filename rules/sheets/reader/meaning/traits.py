"""Works out which trait a rated item is about."""

import re
from dataclasses import dataclass

from rules.characters.beings import CASTES_OF_TYPE, ExaltType
from rules.characters.traits import ABILITIES, REPEATABLE, VIRTUES, WITH_KINDS
from rules.core.text import quote
from rules.sheets import trait_names
from rules.sheets.reader.layout.headings import Section
from rules.sheets.reader.layout.items import Item
from rules.sheets.reader.layout.tokens import Kind
from rules.sheets.reader.meaning.leftovers import Leftovers
from rules.sheets.reader.meaning.mentions import Mention
from rules.sheets.reader.meaning.wording import are_clutter, without_fillers

_KINDS_TITLE = re.compile(r"(craft|crafts|martial arts|ma)\b[ /-]*(.*)", re.IGNORECASE)
_NOT_A_KIND = re.compile(r"\b(xp|dv|pool|points?|slots?|charms?)$")


@dataclass
class TraitNamer:
    leftovers: Leftovers
    listing_kinds_of: str | None = None  # Craft, on the lines after one that says only that

    def name(self, mention: Mention, item: Item) -> bool:
        """Fills in which trait the mention means. False if the item names none, and refused if it could be two."""
        words = without_fillers(item.words)
        name = " ".join(words)
        if not name:
            return False
        aside = ""
        if item.aside and not trait_names.is_mark(item.aside):
            aside = item.aside
        known = self._known_trait(item, name)
        if known:
            if known == "Craft" and not aside:
                aside = _take_element(item)
            self.listing_kinds_of = None
            self._name_known(mention, known, aside)
            return True
        is_known_background = trait_names.background_name(name) and not self.listing_kinds_of
        if is_known_background or mention.passage.section is Section.BACKGROUNDS:
            return self._name_background(mention, item, name, aside)
        kinds_title = _KINDS_TITLE.fullmatch(name)  # such as `Craft Fire`
        if kinds_title and not _NOT_A_KIND.search(name.lower()):
            self.listing_kinds_of = None
            self._name_known(mention, trait_names.exact_name(kinds_title[1]) or "", kinds_title[2])
            return True
        return self._name_unfamiliar(mention, item, words, aside)

    def _known_trait(self, item: Item, name: str) -> str | None:
        """The known trait that a name is, or is short for. In a list of kinds, nothing is taken as short."""
        if self._is_in_a_list_of_kinds(item) and not trait_names.exact_name(name):
            return None
        return trait_names.known_name(name, classic=True)

    def _is_in_a_list_of_kinds(self, item: Item) -> bool:
        """Whether it comes after a label or a line such as `Craft:` or `Artifacts:`."""
        if self.listing_kinds_of:
            return True
        label = _trait_in_label(item)
        return label in WITH_KINDS or label in REPEATABLE

    def _name_unfamiliar(self, mention: Mention, item: Item, words: list[str], aside: str) -> bool:
        """Names what is no known trait: a kind of the trait that it is listed under, a style, or a home-made one."""
        name = " ".join(words)
        label = _trait_in_label(item)
        under_traits = mention.passage.section is Section.TRAITS
        if not trait_names.could_be_home_made(name):
            return _name_by_its_end(mention, item, words)
        if label and not self._is_in_a_list_of_kinds(item) and trait_names.is_seldom_a_trait(name):
            return _name_by_its_end(mention, item, words)
        if name.lower() in ("armour", "armor") and not (label or self.listing_kinds_of):
            mention.name = "Soak"
            mention.guess = f"{quote(item.text)} is read as Soak {mention.number}."
            return True
        if label in REPEATABLE:
            return self._name_background(mention, item, name, aside)
        if label in ABILITIES or (self.listing_kinds_of and under_traits):
            self._name_known(mention, label or self.listing_kinds_of or "", name)
        elif name.lower().endswith(" style") and under_traits:
            self.listing_kinds_of = None
            self._name_known(mention, "Martial Arts", name)
        else:
            _name_by_its_end(mention, item, words)
            mention.known = False
            if are_clutter(item.label.split()):
                mention.name = trait_names.with_kind(trait_names.capitalised(name), aside)
        return True

    def _name_known(self, mention: Mention, name: str, aside: str) -> None:
        has_bonus = "+" in aside
        if name in WITH_KINDS and not has_bonus:
            mention.name = trait_names.with_kind(name, aside)
        elif name == "Linguistics" and not has_bonus:
            mention.name = name
            if aside:  # the languages
                self.leftovers.keep(mention.passage, mention.text)
        else:
            mention.name = name
            mention.aside = aside

    def _name_background(self, mention: Mention, item: Item, name: str, aside: str) -> bool:
        assert item.rating
        known, aside = _known_background(item, name, aside)
        if not known:
            is_unlikely = trait_names.is_seldom_a_trait(name) and item.rating.kind is not Kind.DOTS
            if item.label or is_unlikely:
                return _name_by_its_end(mention, item, item.words)
        if known in REPEATABLE and not aside:
            aside = _take_short_name(item)
        if aside and not _is_short_name(aside):
            self.leftovers.keep(mention.passage, item.text)
            aside = ""
        mention.name = trait_names.with_kind(known or trait_names.capitalised(name), aside)
        mention.background = True
        return True


def _trait_in_label(item: Item) -> str | None:
    return trait_names.exact_name(item.label) or trait_names.background_name(item.label)


def _known_background(item: Item, name: str, aside: str) -> tuple[str | None, str]:
    """The known Background in `Artifact (Axe)`, `Artifact: Axe` or `Artifact Axe`, and which one it is."""
    known = trait_names.background_name(name)
    if known:
        return known, aside
    known = trait_names.background_name(item.label)
    if known:
        return known, name
    first_word, _, rest = name.partition(" ")
    known = trait_names.background_name(first_word)
    if known in REPEATABLE:
        return known, rest
    return None, aside


def _name_by_its_end(mention: Mention, item: Item, words: list[str]) -> bool:
    """Notes a known trait at the end of the words, as where lines have run together. False if there is none."""
    for size in 2, 1:
        known = trait_names.exact_name(" ".join(words[-size:]))
        every_sheet_has_it = known in ("Willpower", "Essence", *VIRTUES)
        stands_apart = every_sheet_has_it or item.runs_on or len(words) > size + 1
        if len(words) > size and known and words[-size][0].isupper() and stands_apart:
            mention.name = ""
            mention.known = False
            mention.ends_with = known
            return True
    return False


def _take_element(item: Item) -> str:
    """Takes the element out of an item like `Craft 3 (Fire)`, where it is the kind and no specialty."""
    if item.after and item.after[0].text.title() in CASTES_OF_TYPE[ExaltType.DRAGON_BLOODED]:
        return item.after.pop(0).text
    return ""


def _take_short_name(item: Item) -> str:
    """Takes the name out of an item like `Artifact 3 (Daiklave)`."""
    asides = [token.text for token in item.after if token.kind is Kind.ASIDE]
    if len(asides) != 1 or not _is_short_name(asides[0]):
        return ""
    item.after = [token for token in item.after if token.kind is not Kind.ASIDE]
    return asides[0]


def _is_short_name(text: str) -> bool:
    return len(text) <= 40 and not re.search(r"[\d,;:]", text)
