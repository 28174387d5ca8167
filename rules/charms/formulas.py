"""The amounts in a Charm's wording: a number, or a formula of numbers and traits such as `(Essence + 1) x 2`."""

import math
import re
from fractions import Fraction
from functools import lru_cache

from rules.characters.character import Character
from rules.characters.traits import SHORTHAND
from rules.core.errors import Refusal
from rules.core.text import fold
from rules.table.pool_words import SHORTEST_FRAGMENT, find_trait, is_name

LONGEST = 60  # characters in a formula
_NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve"
_NUMBER_OF = {word: str(number) for number, word in enumerate(_NUMBERS.split())}
_NUMBER_OF |= {"fifteen": "15", "twenty": "20"}
_NUMBER_WORD = re.compile(rf"(?<![\w-])({'|'.join(_NUMBER_OF)})(?![\w-])")
_SIGNS = {
    r"\bplus\b": "+",
    r"\bminus\b": "-",
    r"\btimes\b|(?<![a-z])x(?![a-z])": "*",
    r"\bdivided by\b|÷": "/",
    r"\bhalf(?: of)?\b": "1/2*",
    r"\btwice\b": "2*",
    r"\b(?:your|their|his|her|its|the|character's|exalt's|permanent|rating|score)\b": "",
}
_TOKEN = re.compile(r"\d{1,6}|[-+*/()]|[^\W\d_]+(?: [^\W\d_]+)*|\S")


class Unreadable(Refusal):
    """Some words aren't what was looked for."""


def plainly(text: str) -> str:
    """Returns a wording as the grammar reads it: folded, with digits for numbers and one kind of bracket."""
    text = fold(text).replace("×", "x").replace("[", "(").replace("]", ")")
    return _NUMBER_WORD.sub(lambda word: _NUMBER_OF[word[0]], text).strip(" .")


def amount_of(formula: str, character: Character | None) -> int:
    """Works a formula out from a sheet as it is now, rounding up."""
    if len(formula) > LONGEST:
        raise Unreadable(formula)
    tokens = list(_tokens_of(formula))
    value = _sum(tokens, character)
    if tokens:
        raise Unreadable(formula)
    return math.ceil(value)


@lru_cache(maxsize=512)  # the same few formulas are in most Charms
def _tokens_of(formula: str) -> tuple[str, ...]:
    formula = re.sub(r",? round(?:ed|ing)? up", "", formula)
    for words, sign in _SIGNS.items():
        formula = re.sub(words, f" {sign} ", formula)
    return tuple(_TOKEN.findall(" ".join(formula.split())))


def trait_named(words: str, character: Character | None) -> str:
    """Returns the trait that some words name, or start. One or two letters are more often a word of their own."""
    words = words.strip()
    if character is None:
        raise Unreadable(words)
    if len(words) < SHORTEST_FRAGMENT and words not in SHORTHAND and not is_name(words, character):
        raise Unreadable(words)
    trait = find_trait(words, character) if re.fullmatch(r"[^\W\d_][\w '()-]*", words) else None
    if trait is None:
        raise Unreadable(words)
    return trait


# Each of these takes what it reads off the front of the tokens.


def _sum(tokens: list[str], character: Character | None) -> Fraction:
    value = _product(tokens, character)
    while tokens and tokens[0] in ("+", "-"):
        sign = -1 if tokens.pop(0) == "-" else 1
        value += sign * _product(tokens, character)
    return value


def _product(tokens: list[str], character: Character | None) -> Fraction:
    value = _factor(tokens, character)
    while tokens and tokens[0] in ("*", "/"):
        divides = tokens.pop(0) == "/"
        factor = _factor(tokens, character)
        if divides and not factor:
            raise Unreadable("/ 0")
        value = value / factor if divides else value * factor
    return value


def _factor(tokens: list[str], character: Character | None) -> Fraction:
    token = tokens.pop(0) if tokens else ""
    if token.isdecimal():
        return Fraction(int(token))
    if token == "(":
        value = _sum(tokens, character)
        if not tokens or tokens.pop(0) != ")":
            raise Unreadable("(")
        return value
    trait = trait_named(token, character)
    assert character
    return Fraction(character.term(trait).value)
