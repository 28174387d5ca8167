"""Writes and reads the lines with no label: ratings such as `Melee 3 (Swords +2)`, pools and ranks."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from rules.characters.beings import CASTES_OF_TYPE, ExaltType
from rules.characters.character import Character, Specialty
from rules.characters.ranks import Rank, Ranked
from rules.characters.traits import (
    ABILITIES,
    DEFENCE,
    KNOWN,
    REPEATABLE,
    TOTALS,
    WITH_KINDS,
    family,
    trait_key,
)
from rules.core.text import quote, straighten, tidy
from rules.sheets import trait_names
from rules.sheets.format import labels
from rules.sheets.format.dots import DOTS, DotStyle
from rules.sheets.format.quoting import PLAIN_WORDS
from rules.sheets.reading import LEFT_OF, STATE, Misshapen, Reading, SoakIs

_NUMBER = r"(?P<number>-?\d++(?:\.\d++)?+)(?:\ ?/\ ?(?P<out_of>\d++))?+(?![^\W\d]{1,2}\b)"
# The letters of a name are an atomic group. Its two classes overlap, so backtracking there would never end.
_RATED = re.compile(
    rf"""(?:and\ |[•.-]\ ?)?
        (?P<name>[^\W\d_](?>[^\W\d]|[\u0300-\u036f\u0900-\u0e7f'\ -]){{0,200}}?)
        (?:\ ?\((?P<before>[^()]*+)\)|:\ ?(?P<kind>[^\W\d_][^\d:()]{{1,64}}?))??
        (?:\ ?[:=]|\ -\ |(?<!\ )-|\.\.++)?\ ?
        [(\[]?(?:{_NUMBER}|(?![xXoO]\b)(?P<dots>{DOTS}))[)\]]?(?:\ dots?\b)?
        (?:\ ?[(\[](?P<after>[^()\[\]]*+)[)\]])?
        \ ?(?=$|\.$|[•.-]\ [^\W\d]|[^\W\d_])""",
    re.VERBOSE,
)
_SPECIALTY = re.compile(r"(?:\+(\d) )?(.+?)(?: ?(?:\+| x| )(\d)| ?([●•]{1,20}))?")
_RANKED = re.compile(
    rf"([^\W\d_]{{2,}}(?:[ '-][^\W\d_]+){{0,2}}):? \(?({'|'.join(map(str, Rank))})\)?", re.IGNORECASE
)
_FIGURES = {trait_key(name): name for name in STATE} | {
    **dict.fromkeys(["personal", "personalessence"], "Personal Motes"),
    **dict.fromkeys(["peripheral", "peripheralessence"], "Peripheral Motes"),
    **dict.fromkeys(["essencepool", "motepool"], "Motes"),
    **dict.fromkeys(["temporarywillpower", "currentwillpower"], "Willpower left"),
    **dict.fromkeys(["armour", "armor"], "Soak"),
    **dict.fromkeys(["xp", "exp", "experience"], "XP"),
    **{trait_key(name): name for name in trait_names.TEN_BOX_TRACKS},
    "committedmotes": "Committed",
    "permanentessence": "Essence",
    "permanentwillpower": "Willpower",
    "will": "Willpower",
}
_TOTALS = {trait_key(name): name for name in TOTALS} | {"defense": DEFENCE, "dv": DEFENCE}


def trait_lines(character: Character) -> list[str]:
    """Returns a line for each trait. A name that isn't a known one has a label, so that it stays as it is."""
    lines = []
    unwritten = list(character.specialties)
    for name in sorted(character.traits, key=_place_on_the_sheet):
        would_be_a_total = name == "Soak" and character.fights.uses_d10s
        if character.is_background(name) or would_be_a_total or not _is_known(name):
            lines.append(labels.trait_line(character, name))
            continue
        beside = [each for each in unwritten if each.ability == name and _is_plain(each.name)]
        unwritten = [each for each in unwritten if each not in beside]
        line = f"{name} {character.traits[name]}"
        if beside:
            line += f" ({', '.join(map(_write_specialty, beside))})"
        lines.append(line)
    return lines + [labels.specialty_line(each) for each in unwritten]


def _place_on_the_sheet(name: str) -> tuple[int, str]:
    """Returns a sort key that puts known traits in their usual order, and then the rest by name."""
    if family(name) in KNOWN:
        return KNOWN.index(family(name)), name
    return len(KNOWN), name


def _is_known(name: str) -> bool:
    kind = name.removeprefix(family(name)).strip(" ()")
    is_a_kind = family(name) in WITH_KINDS and trait_names.with_kind(family(name), kind) == name
    return name in KNOWN or (is_a_kind and _is_plain(kind))


def _is_plain(name: str) -> bool:
    is_words = name.isascii() and PLAIN_WORDS.fullmatch(name) is not None
    return is_words and name[0].isupper() and not trait_names.is_mark(name)


def _write_specialty(specialty: Specialty) -> str:
    if specialty.ability == "Craft":  # with no sign, it could be read as a kind of Craft
        return f"{specialty.name} +{specialty.rating}"
    return str(specialty)


def read_ranked(text: str) -> Ranked | None:
    """Reads a ranked characteristic, such as `Sneaking Great`. Returns None if the text is anything else."""
    found = _RANKED.fullmatch(text)
    if not found:
        return None
    return Ranked(found[1][0].upper() + found[1][1:], Rank.read(found[2]))


class Rated(NamedTuple):
    """A name with its rating, as it was written."""

    text: str
    name: str
    number: str
    out_of: str | None
    before: str  # in brackets before the rating: a kind or a specialty
    after: str  # in brackets after it: specialties
    background: bool = False
    only_specialties: bool = False  # it is in a list of those, so its number rates no Ability


def split_ratings(text: str) -> tuple[list[Rated], str]:
    """Returns the ratings that start a text such as `dex 4 melee ●●● (Swords)`, and the rest of it."""
    text = tidy(straighten(text)).replace("\ufe0f", "")
    ratings = []
    end = 0
    while found := _RATED.match(text, end):
        number = found["number"]
        if found["dots"]:
            number = str(DotStyle(full=frozenset("*@■xXoO")).count(found["dots"]) or 0)
        name = found["name"].strip(" _")
        before = found["before"] or found["kind"] or ""
        ratings.append(Rated(found[0].strip(), name, number, found["out_of"], before, found["after"] or ""))
        end = found.end()
    return ratings, text[end:].strip(" .")


@dataclass
class RatingsReader:
    reading: Reading
    on_the_sheet: Collection[str]  # the traits of the sheet that is being added to
    by_hand: bool  # so a name may be misspelt, or be no trait at all. In an export, each is as it was stored.

    def read_all(self, ratings: list[Rated]) -> None:
        names = {each.name for each in ratings}
        named = {trait_names.exact_name(name) or trait_names.abbreviated_name(name) for name in names}
        # `Melee (Axes) 2` waits, since what it means depends on whether Melee is rated without it.
        for rated in sorted(ratings, key=lambda each: bool(each.before)):
            with self.reading.or_note(rated.text):
                self._read(rated, named)

    def _read(self, rated: Rated, named: Collection[str | None]) -> None:
        key = trait_key(rated.name)
        name = _FIGURES.get(key) or self._trait_meant(rated, named)
        if name == "Soak" and not self.by_hand:
            self.reading.soak_is = SoakIs.FOR_5DF
        elif key in ("armour", "armor"):
            self.reading.soak_is = SoakIs.ARMOUR
        if name in LEFT_OF and rated.after.isdecimal():  # books write a pool as `26 (33)`
            rated = rated._replace(out_of=rated.after)
        if key == "essencepool" and rated.out_of not in (None, rated.number):
            self.reading.warn(f"{quote(rated.text)} is read as personal and peripheral motes.")
            self.reading.rate("Personal Motes", rated.number)
            self.reading.rate("Peripheral Motes", rated.out_of or "")
        elif name in ("XP", *trait_names.TEN_BOX_TRACKS):
            self._read_track(name, rated)
        elif name in LEFT_OF and rated.out_of:
            left, whole = sorted([rated.number, rated.out_of], key=trait_names.by_size)
            self.reading.rate(name, whole)
            self.reading.set_state(LEFT_OF[name], left)
        elif name in STATE:
            self.reading.set_state(name, rated.number)
        else:
            numbers = [rated.number, rated.out_of or rated.number]
            self._read_trait(name, rated._replace(number=trait_names.rating_among(name, numbers)))

    def _trait_meant(self, rated: Rated, named: Collection[str | None]) -> str:
        name = trait_names.capitalised(rated.name.replace("_", " ")) if self.by_hand else rated.name
        key = trait_key(name)
        if key in map(trait_key, self.on_the_sheet) and not trait_names.exact_name(name):
            return name
        if self.by_hand and key in _TOTALS:
            return _TOTALS[key]
        known = trait_names.background_name(name) or trait_names.known_name(name)
        if known or rated.background or not self.by_hand:
            return known or name
        for trait in *WITH_KINDS, *REPEATABLE:
            if name.startswith(f"{trait} "):
                return trait_names.with_kind(trait, name.removeprefix(trait))
        if not trait_names.could_be_home_made(name):
            raise Misshapen("For a home-made trait of that name, put Trait: before it.")
        meant = trait_names.misspelt_name(name)
        if meant is None or meant in named:
            return name
        self.reading.warn(f"{quote(rated.text)} is read as {meant} {rated.number}.")
        return meant

    def _read_track(self, name: str, rated: Rated) -> None:
        text = f"{name} {rated.number}"
        if rated.out_of:
            text += f"/{rated.out_of}"
        elif name != "XP" and len(rated.number) == 1:
            text += "/10"
        if rated.after:
            text += f" ({rated.after})"
        labels.read_track(self.reading, text)

    def _read_trait(self, name: str, rated: Rated) -> None:
        if trait_names.is_mark(rated.before) and self.by_hand:
            rated = rated._replace(before="")
        is_an_element = name == "Craft" and rated.after.title() in CASTES_OF_TYPE[ExaltType.DRAGON_BLOODED]
        if self.by_hand and not rated.before and (is_an_element or name in REPEATABLE):
            rated = rated._replace(before=rated.after, after="")
        if rated.before and (name in WITH_KINDS or name not in KNOWN) and "+" not in rated.before:
            name = trait_names.with_kind(name, rated.before)
            rated = rated._replace(before="")
        if rated.before and name not in ABILITIES:
            raise Misshapen(f"{name} has no kinds. A specialty goes after the rating, like Melee 3 (Swords).")
        if rated.before and (rated.only_specialties or self.reading.has(name) or name in self.on_the_sheet):
            self._add_specialties(name, rated.before, rated.number)
            return
        name = self.reading.rate(name, rated.number, rated.background)
        self._add_specialties(name, rated.before)
        if rated.after != rated.number:  # `●●● (3)` says the rating twice
            self._add_specialties(name, rated.after)

    def _add_specialties(self, ability: str, text: str, usual_rating: str = "1") -> None:
        if not text:
            return
        ratings: Counter[str] = Counter()  # one that is named twice is worth two dice
        for piece in map(tidy, re.split("[,;]", text)):
            found = _SPECIALTY.fullmatch(piece)
            if not found or (self.by_hand and trait_names.is_mark(piece)):
                continue
            rating_before, name, rating_after, dots = found.groups("")
            if not self.by_hand and "+" not in piece:  # then any digit is part of the name
                name, rating_after = piece, ""
            rating = rating_before or rating_after or str(len(dots) or usual_rating)
            if len(rating) > 1 or (self.by_hand and re.search(r"^\W|\d", name)):
                raise Misshapen(f"{quote(piece)} is no specialty. Write one like Melee 3 (Swords +2).")
            ratings[name[0].upper() + name[1:]] += int(rating)
        for name, dice in ratings.items():
            self.reading.add_specialty(Specialty(ability, name, dice))
