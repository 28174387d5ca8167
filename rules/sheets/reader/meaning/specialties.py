"""Reads specialties in brackets after an Ability, or in a section of their own."""

import re

from rules.characters.character import Specialty
from rules.characters.traits import ABILITIES, ATTRIBUTES, WITH_KINDS
from rules.core.text import tidy
from rules.sheets.format.dots import DOTS, DotStyle
from rules.sheets.trait_names import abbreviated_name, exact_name, is_mark, with_kind

_RATING = rf"(?:[+x×]\ ?)?\d(?:\ ?(?:dice|die|d|dots?)\b)?|(?:\+\ ?)?{DOTS}"
_RATED_LAST = re.compile(
    rf"(?P<name>.*?[^\W\d_][.!'\")]?)[\s:=-]*+[(\[]?(?P<rating>{_RATING})[)\]]?", re.VERBOSE
)
_RATED_FIRST = re.compile(
    rf"(?P<rating>(?=[+●•])(?:{_RATING}))[\s:]++(?:with\ |to\ |for\ )?(?P<name>.+)", re.VERBOSE
)
_PREFIX = re.compile(r"^(?:spec(?:ial(?:i?t(?:y|ies)|i[sz]ations?))?s?\b[.:]?|s:)\s*+", re.IGNORECASE)
_LIST_ITEM = re.compile(r"(?:[^,;·()]|\([^()]*+\))++")
_MOST_WORDS = 7

Listed = tuple[list[Specialty], list[str]]  # those that were read, and the pieces that weren't


def read_aside(ability: str, aside: str, style: DotStyle, usual_rating: int = 1) -> Listed:
    """Reads an Ability's specialties from text like `Swords +2, Axes`. One named twice is worth two dice."""
    ratings: dict[str, int] = {}
    unread = []
    for text in _LIST_ITEM.findall(aside):
        if not text.strip() or is_mark(text) or _is_short_for(text, ability):
            continue
        name, rating = _name_and_rating(text, style)
        if rating is None:
            rating = usual_rating
        if name:
            ratings[name] = ratings.get(name, 0) + rating
        else:
            unread.append(text.strip())
    return [Specialty(ability, name, rating) for name, rating in ratings.items() if rating], unread


def _is_short_for(text: str, trait: str) -> bool:
    """Tells whether the text only abbreviates the trait, as in `Strength (STR) 3`."""
    return text.isupper() and trait.upper().startswith(text.strip())


def _name_and_rating(text: str, style: DotStyle) -> tuple[str | None, int | None]:
    """Splits one specialty. Neither part is given if the name has figures: `9 xp`, `4 languages`, `+1 for 2m`."""
    name = _PREFIX.sub("", text.strip(" \t-:.*"))
    rating = None
    rated = _RATED_FIRST.fullmatch(name) or _RATED_LAST.fullmatch(name)
    if rated:
        rating = _rating_of(rated["rating"], style)
        name = rated["name"]
    name = tidy(name).strip(' -:"*')
    if not name[:1].isalpha() or re.search(r"[\d:=+]", name) or name.count(" ") >= _MOST_WORDS:
        return None, None
    return name[0].upper() + name[1:], rating


def _rating_of(text: str, style: DotStyle) -> int | None:
    digit = re.search(r"\d", text)
    if digit:
        return int(digit[0])
    return style.count(text.lstrip("+ "))


def read_list(text: str, ability: str | None, style: DotStyle) -> Listed:
    """Reads a line in a section of specialties. One that names no Ability is in the last that was named."""
    text = re.sub(r"\t(?= *[^\W\d_]+(?: Arts)? ?[:(])", ";", text)
    specialties = []
    unread = []
    for piece in filter(str.strip, _LIST_ITEM.findall(text)):
        named, rest = _split_ability(piece.strip(" \t."))
        ability = named or ability
        if ability is None or (named and not re.search(r"[^\W\d_]{2}", rest)):
            unread.append(piece.strip())
            continue
        listed, unclear = _read_rest(ability, rest, style)
        specialties += listed
        if unclear:
            unread.append(piece.strip())
    return specialties, unread


def trait_with_specialties(text: str) -> str | None:
    """Returns the trait with this name, if it is one that can have specialties."""
    name = exact_name(text)
    if name in ABILITIES or name in ATTRIBUTES:
        return name
    return None


def _split_ability(piece: str) -> tuple[str | None, str]:
    """Returns the Ability in `Melee: Swords 2`, `Swords (Melee) 2` and the like, and the rest of the text."""
    for inside in re.finditer(r"[(\[\t]\s*+([^()\[\]\t]{1,20}+)[)\]]?", piece):
        before = piece[: inside.start()]
        after = piece[inside.end() :]
        ability = trait_with_specialties(inside[1])
        if ability and not trait_with_specialties(before):
            return ability, f"{before} {after}"
    start = re.match(r"([^\W\d_]++)( [Aa]rts\b)?", piece)
    if not start:
        return None, piece
    rest = piece[start.end() :]
    ability = trait_with_specialties(start[0])
    if not ability and re.match(r" ?[:(]", rest):
        ability = trait_with_specialties(abbreviated_name(start[0]) or "")
    if not ability:
        return None, piece
    kind = re.match(r"(?: ?\(([^()]*+)\)|: ?([^():]*+):)(?=[ \t:-]*+\(?[^\W\d_]{2})", rest)
    if ability in WITH_KINDS and kind:
        return with_kind(ability, kind[1] or kind[2]), rest[kind.end() :]
    return ability, rest


def _read_rest(ability: str, rest: str, style: DotStyle) -> Listed:
    rest = rest.strip(" \t:/=-")
    in_brackets = re.fullmatch(rf"({_RATING})?\s*+[(\[]([^()]*+)[)\]][\s:]*+({_RATING})?", rest, re.VERBOSE)
    if not in_brackets:
        return read_aside(ability, rest, style)
    rating_before, names, rating_after = in_brackets.groups()
    rating = _rating_of(rating_after or rating_before or "1", style)
    return read_aside(ability, names, style, rating or 1)
