"""Finds what a word in a pool means on a sheet: a trait, a specialty or a macro."""

import re

from rules import limits
from rules.errors import Refusal
from rules.sheets.character import Character
from rules.sheets.traits import (
    ABILITIES,
    ATTRIBUTES,
    KNOWN,
    KNOWN_BY_KEY,
    OTHERS,
    SHORTHAND,
    Role,
    Term,
    trait_key,
)
from rules.text import nearest, quote, which


def own_names(character: Character) -> list[str]:
    names = [*character.traits, *(each.name for each in character.specialties + character.macros)]
    return list(dict.fromkeys(names))


def is_name(word: str, character: Character | None) -> bool:
    key = trait_key(word)
    return key in KNOWN_BY_KEY or (character is not None and key in map(trait_key, own_names(character)))


def find_name(word: str, character: Character) -> str:
    """A whole name wins. Failing that, a prefix: first among the sheet's own names, then all."""
    key = trait_key(word)
    own = {trait_key(name): name for name in own_names(character)}
    if whole := own.get(key) or KNOWN_BY_KEY.get(key):
        return whole
    for names in own, KNOWN_BY_KEY:
        started = list(dict.fromkeys(name for each, name in names.items() if key and each.startswith(key)))
        if len(started) == 1:
            return started[0]
        if SHORTHAND.get(key) in started:
            return SHORTHAND[key]
        if started:
            raise which(word, started)
    hint = nearest(word, [*own.values(), *KNOWN]) or " Add it with /sheet set."
    raise Refusal(f"{character.name} has no trait called {quote(word)}.{hint}")


def find_names(text: str, character: Character) -> list[str]:
    """Several traits, with commas or only spaces between them."""
    limits.at_most(len(text), limits.TEXT, "characters in a list of traits")
    names = []
    for words in (part.split() for part in re.split("[,;+/]", text)):
        while words:
            size = next((n for n in (4, 3, 2) if is_name(" ".join(words[:n]), character)), 1)
            names.append(find_name(" ".join(words[:size]), character))
            words = words[size:]
    return [name for name in dict.fromkeys(names) if name in character.traits or name in KNOWN]


def find_terms(word: str, character: Character | None) -> list[Term]:
    if character is None:
        raise Refusal(
            f"I can't read {quote(word)} as dice, and you have no sheet here to look it up on."
            " Type a number of dice, or make a character at a table with /sheet create."
        )
    name = find_name(word, character)
    for macro in character.macros:
        if macro.name == name:
            return [_macro_term(part, character) for part in macro.parts]
    return [_term(name, character)]


def _term(name: str, character: Character) -> Term:
    if name not in character.traits and name not in KNOWN:
        # The same specialty may be taken more than once, for a die each time.
        taken = [each.ability for each in character.specialties if each.name == name]
        if not taken:
            raise Refusal(f"{character.name} no longer has {quote(name)}. Add it with /sheet set.")
        return Term(name, max(map(taken.count, taken)), Role.SPECIALTY)
    return character.term(name)


def _macro_term(part: Term, character: Character) -> Term:
    if not part.name:
        return part
    term = _term(part.name, character)
    return term.but(value=part.value * term.value)


def find_half(word: str, character: Character, role: Role) -> tuple[str, Term]:
    """One half of an Attribute + Ability pair. Its place decides what Insight and Presence are."""
    name = find_name(
        word.rstrip("0123456789 "), character
    )  # a client may send a suggestion's label, "Melee 3"
    mine, theirs = (ATTRIBUTES, ABILITIES) if role is Role.ATTRIBUTE else (ABILITIES, ATTRIBUTES)
    if (
        name in OTHERS
        or (name in theirs and name not in mine)
        or (name not in character.traits and name not in mine)
    ):
        raise Refusal(f"{name} isn't an {role.capitalize()}. A pair is an Attribute, then an Ability.")
    if name == "Prowess" and name not in character.traits and "Athletics" in character.traits:
        return "Athletics", character.term(name, role)  # the same trait, and so exhausted with it
    return name, character.term(name, role)
