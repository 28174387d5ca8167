"""Reads dice as players type them: `12`, `dex+melee+2`, `ex5t8d9`, `5d10>=7`, `5df+3 ! a note`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from rules import limits
from rules.dice.pools import FUDGE, Handful, Pool, Sum
from rules.errors import Refusal
from rules.sheets.character import Character
from rules.sheets.lookup import find_name, find_terms, is_name
from rules.sheets.traits import Term, add_up
from rules.text import fold, quote, typed

MACRO_PARTS = 10
_EXAMPLES = "Try 12, dex+melee+2, ex12+2, 5 damage, 5dF+3 or 2d6."
_RULE = r"(?<![a-z])(?:(t|d) ?(\d+)|(damage|dmg))|(>=|>>|≥|>) ?(\d+)"
_TERM = re.compile(
    rf"""(?: ex\ ?(?P<ex>\d+)
           | (?P<number>\d*)\ ?d\ ?(?P<sides>\d+|f|%)
           | (?P<automatic>\d+)\ ?(?:s|success|successes|auto|automatic)
           | (?P<flat>\d+)(?:\ ?(?:dice|die))?
           | (?P<word>[^\d>≥]+?)
         )(?P<rules>(?:\ ?(?:{_RULE.replace(" ", "[ ]")}))*)""",
    re.VERBOSE,
)


@dataclass
class _Reading:
    """The pieces of an expression, before it is clear whether they make a pool or a sum."""

    terms: list[Term] = field(default_factory=list)
    handfuls: list[Handful] = field(default_factory=list)
    automatic: int = 0
    exalted: bool = False
    rules: dict[str, int] = field(default_factory=dict)  # t, d, > and damage


def split_note(text: str) -> tuple[str, str]:
    """The dice, and whatever follows the first ! or #."""
    dice, *note = re.split("[!#！＃]", text, maxsplit=1)
    return dice, "".join(note).strip()


def read_dice(text: str, character: Character | None = None) -> Pool | Sum:
    reading = _read(text, character)
    if reading.handfuls and not reading.rules and not reading.exalted and not reading.automatic:
        return _sum(reading)
    pool = _pool(reading)
    if add_up(pool.terms) < 1 and pool.automatic < 1:
        raise Refusal(f"That comes to {add_up(pool.terms)} dice, so there is nothing to roll.")
    return pool


def read_pool(text: str, character: Character | None = None) -> Pool:
    """Dice that must be a pool with successes to count."""
    dice = read_dice(text, character)
    if isinstance(dice, Sum):
        raise Refusal("That needs a pool, such as 12 or dex+melee, not dice to add up.")
    return dice


def read_terms(text: str, character: Character | None) -> tuple[Term, ...]:
    """Traits and numbers only."""
    reading = _read(text, character)
    if reading.handfuls or reading.rules or reading.exalted or reading.automatic:
        raise Refusal("Give just traits and numbers here, such as dex+melee+2.")
    return tuple(reading.terms)


def read_macro(text: str, character: Character) -> tuple[Term, ...]:
    """A pool by its traits' names, each with its sign, and its bare numbers."""
    read_terms(text, character)
    macros = {each.name: each.parts for each in character.macros}
    parts: list[Term] = []
    for sign, piece in _pieces(fold(text), character):
        if number := re.match(r"\d+", piece):
            parts.append(Term("", sign * _dice(number[0])))
        else:
            name = find_name(piece, character)
            parts += [part.but(value=sign * part.value) for part in macros.get(name, [Term(name, 1)])]
    limits.at_most(len(parts), MACRO_PARTS, "parts in a macro")
    return tuple(parts)


def _read(text: str, character: Character | None) -> _Reading:
    reading = _Reading()
    for sign, piece in _pieces(fold(typed(text, limits.EXPRESSION, "a dice expression")), character):
        if not (term := _TERM.fullmatch(piece)):
            raise Refusal(f"I can't read {quote(piece or text)} as dice. {_EXAMPLES}")
        _add_term(reading, sign, term, character)
        for letter, number, damage, arrow, face in re.findall(_RULE, term["rules"]):
            name = letter or ("damage" if damage else ">")
            if name in reading.rules:
                raise Refusal(f"{quote(text)} says twice how to count the dice. Say it once.")
            reading.rules[name] = _number(number or face or "0") + (arrow == ">")
    limits.at_most(len(reading.terms), limits.EXPRESSION // 2, "parts in a roll")
    return reading


def _pieces(text: str, character: Character | None) -> Iterator[tuple[int, str]]:
    """Each term with its sign. The hyphen in a name such as martial-arts is no minus."""
    parts = re.split(r"([+-])", text if text[:1] in ("+", "-") else "+" + text)[1:]
    while parts:
        sign, piece, *parts = parts
        while parts[:1] == ["-"] and parts[1][:1].isalpha() and _one_name(piece, parts[1], character):
            piece, parts = f"{piece} {parts[1]}", parts[2:]
        yield (-1 if sign == "-" else 1), piece.strip()


def _one_name(start: str, rest: str, character: Character | None) -> bool:
    term = _TERM.fullmatch(f"{start} {rest}".strip())
    return bool(term and term["word"] and is_name(term["word"], character))


def _add_term(reading: _Reading, sign: int, term: re.Match[str], character: Character | None) -> None:
    if term["word"]:
        found = find_terms(term["word"], character)
        reading.terms += [each.but(value=sign * each.value) for each in found]
    elif term["sides"]:
        sides = {"f": FUDGE, "%": 100}.get(term["sides"])
        if sides is None:
            sides = limits.within(int(term["sides"]), 2, limits.SIDES, "A die's sides")
        reading.handfuls.append(Handful(_dice(term["number"] or "1"), sides, sign))
    elif term["ex"]:
        reading.exalted = True
        reading.terms.append(Term("", sign * _dice(term["ex"])))
    elif term["automatic"] or reading.exalted:
        reading.automatic += sign * _number(term["automatic"] or term["flat"])
    else:
        reading.terms.append(Term("", sign * int(term["flat"])))


def _dice(digits: str) -> int:
    return limits.within(int(digits), 0, limits.DICE, "The number of dice in a roll")


def _number(digits: str) -> int:
    return limits.within(int(digits), 0, limits.NUMBER, "A number in a roll")


def _sum(reading: _Reading) -> Sum:
    limits.within(
        sum(each.number for each in reading.handfuls), 1, limits.DICE, "The number of dice in a roll"
    )
    sides = sum(each.number * each.sides for each in reading.handfuls)
    limits.at_most(sides, limits.SIDES_IN_ALL, "sides on all the dice in a roll")
    for term in reading.terms:
        _number(str(abs(term.value)))
    return Sum(tuple(reading.handfuls), tuple(reading.terms))


def _pool(reading: _Reading) -> Pool:
    rules = reading.rules
    pool = Pool(tuple(reading.terms), reading.automatic)
    if reading.handfuls:
        first, *others = reading.handfuls
        if others or reading.exalted or first.sign < 0 or first.sides == FUDGE or not rules:
            raise Refusal(f"That mixes dice to add up with successes to count. {_EXAMPLES}")
        # As in ex5+2, numbers beside the dice are automatic successes.
        flat = add_up(term for term in reading.terms if not term.name)
        named = [term for term in reading.terms if term.name]
        automatic = limits.within(reading.automatic + flat, -limits.NUMBER, limits.NUMBER, "A bonus")
        pool = Pool((Term("", first.number), *named), automatic, first.sides, doubles=None)
    if {"t", ">"} <= rules.keys() or {"d", "damage"} <= rules.keys():
        raise Refusal(f"That gives two different ways to count the dice. {_EXAMPLES}")
    if "damage" in rules:
        pool = pool.but(doubles=None)
    target = limits.within(rules.get("t", rules.get(">", pool.target)), 1, pool.sides, "The target face")
    if "d" in rules:
        pool = pool.but(doubles=limits.within(rules["d"], target, pool.sides, "The face that doubles"))
    if pool.size > limits.DICE or any(abs(term.value) > limits.NUMBER for term in pool.terms):
        raise Refusal(f"The limit is {limits.DICE} dice in a roll.")
    return pool.but(target=target)
