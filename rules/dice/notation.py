"""Reads the dice of one roll: `12`, `dex+melee+2`, `ex5t8d9`, `5d10>=7`, `4d6k3`, `5df+3`."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from rules.core import limits
from rules.core.errors import Refusal
from rules.core.text import fold, in_runs, quote, typed
from rules.dice.pools import FUDGE, Handful, Pool, Sum
from rules.dice.spending import Buys, Spend, read_spend
from rules.dice.terms import Term, add_up
from rules.dice.vocabulary import NO_NAMES, Names

MACRO_PARTS = 10
_EXAMPLES = "Try 12, dex+melee+2, ex12+2, 5 damage, 5dF+3 or 2d6."
_JUST_TRAITS = "Charms and motes can't go here. Give just traits and numbers, such as dex+melee+2."
_ONE_SUCCESS = "Willpower buys one success, once a roll. Write +1wp."
# A rule follows a term, and says how to count or keep dice: t8, k3, damage, >=7.
_RULE = r"(?<![a-z])(?:(ds|dl|kh|ro|[tdrk]) ?(\d+)|(damage|dmg))|(>=|>>|≥|>) ?(\d+)"
# A term is whatever stands between one + or - and the next.
_TERM = re.compile(
    rf"""(?: ex\ ?(?P<ex>\d+)
           | (?P<number>\d*)\ ?d\ ?(?P<sides>\d+|f|%)(?P<explodes>!)?
           | (?P<automatic>\d+)\ ?(?:s|success|successes|auto|automatic)
           | (?P<willpower>\d+)\ ?(?:w|wp|willpower)
           | (?P<flat>\d+)(?P<dice>\ ?(?:dice|die))?
           | (?P<word>[^\d>≥!]+?)
         )(?P<rules>(?:\ ?(?:{_RULE.replace(" ", "[ ]")}))*)""",
    re.VERBOSE,
)
_RULE_NAMES = {
    "t": "target",
    ">=": "target",
    ">>": "target",
    "≥": "target",
    "d": "doubles",
    "ds": "doubles",
    "r": "rerolls",
    "ro": "rerolls",
    "k": "keep",
    "kh": "keep",
    "dl": "drop",
    "damage": "damage",
    "dmg": "damage",
}
_PERIPHERAL = " peripheral"  # after a Charm, to pay for it from that pool
_MOST_HYPHENS = 3  # in one name


@dataclass
class _Pieces:
    """The pieces of an expression, before it is clear whether they make a pool or a sum."""

    parts: list[Term] = field(default_factory=list)  # bare numbers, and names that aren't rated yet
    handfuls: list[Handful] = field(default_factory=list)
    automatic: int = 0
    spends: list[Spend] = field(default_factory=list)
    exalted: bool = False  # it has a term such as ex5
    rules: dict[str, int] = field(default_factory=dict)  # for the whole roll

    @property
    def counts_successes(self) -> bool:
        return bool(self.rules or self.exalted or self.automatic)


def read_dice(text: str, names: Names = NO_NAMES) -> Pool | Sum:
    reading = _read(text, names)
    terms = names.rate(reading.parts)
    if reading.handfuls and not reading.counts_successes:
        if reading.spends:
            raise Refusal(
                "Charms and motes can't go on dice that are added up. Use d10s, as in dex+melee+4m, or a /check."
            )
        return _build_sum(reading.handfuls, terms)
    pool = _build_pool(reading, terms)
    if add_up(pool.terms) < 1 and pool.automatic < 1 and not pool.spends:
        raise Refusal(f"That comes to {add_up(pool.terms)} dice, so there is nothing to roll.")
    return pool


def read_pool(text: str, names: Names = NO_NAMES) -> Pool:
    """Reads dice that must be a pool with successes to count."""
    dice = read_dice(text, names)
    if isinstance(dice, Sum):
        raise Refusal(
            "That needs a pool of d10s, not dice to add up. Give a number such as 12, or dex+melee."
        )
    return dice


def read_terms(text: str, names: Names, beside: Iterable[str] = ()) -> tuple[Term, ...]:
    """Reads traits and numbers only. `beside` names traits that are in the roll already."""
    reading = _read_parts(text, names)
    if reading.spends:
        raise Refusal(_JUST_TRAITS)
    return names.rate(reading.parts, beside)


def read_check(text: str, names: Names) -> tuple[tuple[Term, ...], tuple[Spend, ...]]:
    """Reads traits and numbers, and whatever is bought with them."""
    reading = _read_parts(text, names)
    return names.rate(reading.parts), tuple(reading.spends)


def read_spends(text: str | None, names: Names) -> tuple[Spend, ...]:
    """Reads only Charms and spending, with + or commas between."""
    if not text:
        return ()
    reading = _read_parts(text.replace(",", "+"), names)
    if reading.parts:
        raise Refusal(
            "That box takes only your Charms' names, or a cost such as 4 motes. Put other extra dice under bonus."
        )
    return tuple(reading.spends)


def read_macro(text: str, names: Names) -> tuple[tuple[Term, ...], tuple[Spend, ...]]:
    """Reads a pool to be saved: its bare numbers, its traits' names with their signs, and what it buys."""
    reading = _read_parts(text, names)
    limits.at_most(len(reading.parts) + len(reading.spends), MACRO_PARTS, "parts in a macro")
    for term in names.rate(reading.parts):
        _dice_in_range(abs(term.value))
    return tuple(reading.parts), tuple(reading.spends)


def is_dice(text: str, names: Names) -> bool:
    """Returns whether the text is written as dice. It may still be refused, as past a limit."""
    for _, piece in _split_terms(fold(text), names):
        if _as_spend(piece, names):
            continue
        term = _TERM.fullmatch(piece)
        if not term:
            return False
        if term["word"] and not names.starts_a_name(term["word"]):
            return False
    return True


def _as_spend(piece: str, names: Names) -> Spend | None:
    if names.is_charm(piece):
        return Spend(Buys.CHARM, piece)
    spend = read_spend(piece)
    if piece.endswith(_PERIPHERAL) and not (spend and spend.buys is Buys.EXCELLENCY):
        name = piece.removesuffix(_PERIPHERAL)
        spend = (_as_spend(name, names) or Spend(Buys.CHARM, name)).but(peripheral=True)
    if spend and spend.name and not names.starts_a_name(spend.name):
        return None
    return spend


def _read_parts(text: str, names: Names) -> _Pieces:
    reading = _read(text, names)
    if reading.handfuls or reading.counts_successes:
        raise Refusal(_JUST_TRAITS)
    return reading


def _read(text: str, names: Names) -> _Pieces:
    reading = _Pieces()
    expression = fold(typed(text, limits.EXPRESSION, "a dice expression"))
    for sign, piece in _split_terms(expression, names):
        spend = _as_spend(piece, names)
        if spend:
            _add_spends(reading, sign, (_resolved(spend, names),))
            continue
        term = _TERM.fullmatch(piece)
        if not term and "!" in piece:
            raise Refusal(
                "Dice explode only on their highest face, as in 3d6! or 10d10! t7."
                " For a note, put # before it."
            )
        if not term:
            raise Refusal(f"I can't read {quote(piece or text)} as dice. {_EXAMPLES}")
        _add_term(reading, sign, term, names)
        for letters, number, damage, comparison, face in re.findall(_RULE, term["rules"]):
            rule = letters or comparison or damage
            value = _number_in_range(number or face or 0)
            _refuse_if_bots_differ(reading, term, rule, value)
            _add_rule(reading, _RULE_NAMES[rule], value)
    limits.at_most(len(reading.parts), limits.EXPRESSION // 2, "parts in a roll")
    return reading


def _resolved(spend: Spend, names: Names) -> Spend:
    """Returns the spend with a Charm's whole name in place of what was typed."""
    if spend.buys is not Buys.CHARM:
        return spend
    found = names.spends(spend.name)
    if len(found) != 1 or found[0].buys is not Buys.CHARM or names.parts(spend.name):
        raise Refusal(f"{quote(spend.name)} isn't a Charm, so leave out what you put after its name.")
    return spend.but(name=found[0].name)


def _add_spends(reading: _Pieces, sign: int, spends: tuple[Spend, ...]) -> None:
    if spends and sign < 0:
        raise Refusal("A Charm or a cost can't be subtracted from a roll. Put + before it.")
    reading.spends += spends
    if sum(each.buys is Buys.SUCCESS for each in reading.spends) > 1:
        raise Refusal(_ONE_SUCCESS)


def _split_terms(text: str, names: Names) -> Iterator[tuple[int, str]]:
    """Yields each term with its sign. The hyphen in a name such as martial-arts is no minus."""
    if not text.startswith(("+", "-")):
        text = "+" + text
    pieces = re.findall(r"[+-][^+-]*", text)
    for run in in_runs(pieces, _MOST_HYPHENS + 1, lambda run: _is_hyphenated_name(run, names)):
        term = "".join(run)
        sign = -1 if term[0] == "-" else 1
        yield sign, term[1:].strip()


def _is_hyphenated_name(pieces: list[str], names: Names) -> bool:
    if not all(piece[0] == "-" and piece[1:2].isalpha() for piece in pieces[1:]):
        return False
    without_sign = "".join(pieces)[1:].strip()
    term = _TERM.fullmatch(without_sign)
    if not term or not term["word"]:
        return False
    return names.is_name(term["word"])


def _add_term(reading: _Pieces, sign: int, term: re.Match[str], names: Names) -> None:
    if term["word"]:
        _refuse_wp_after_a_pool(reading, term["word"])
        reading.parts += [part.but(value=sign * part.value) for part in names.parts(term["word"])]
        _add_spends(reading, sign, names.spends(term["word"]))
    elif term["sides"]:
        reading.handfuls.append(_handful(sign, term))
    elif term["ex"]:
        reading.exalted = True
        reading.parts.append(Term("", sign * _dice_in_range(term["ex"])))
    elif term["willpower"]:
        if sign * int(term["willpower"]) != 1:
            raise Refusal(_ONE_SUCCESS)
        _add_spends(reading, sign, (Spend(Buys.SUCCESS),))
    elif term["dice"] and reading.handfuls:
        raise Refusal("To roll more dice, add them to the first number, as in 7d10 t7.")
    elif term["automatic"] or (reading.exalted and not term["dice"]):  # 2s, or the 2 in ex5+2
        reading.automatic += sign * _number_in_range(term["automatic"] or term["flat"])
    else:
        reading.parts.append(Term("", sign * int(term["flat"])))


def _refuse_wp_after_a_pool(reading: _Pieces, word: str) -> None:
    """Refuses a `+wp` that could mean a point spent or a rating added. In `integrity+wp` it is a rating."""
    follows_something = bool(reading.parts or reading.handfuls)
    follows_one_trait = len(reading.parts) == 1 and bool(reading.parts[0].name)
    if word == "wp" and follows_something and not follows_one_trait:
        raise Refusal(
            "Write +1wp to spend a point of Willpower on a success, or +willpower to add its rating in dice."
        )


def _handful(sign: int, term: re.Match[str]) -> Handful:
    sides = _read_sides(term["sides"])
    space_before_the_d = re.match(r"\d+ d", term[0])
    if sides in (7, 9) and space_before_the_d:  # "12 d9" may mean twelve dice that double 9s
        raise Refusal(
            f"To double from {sides}, write ex{term['number']}d{sides}."
            f" For dice with {sides} sides, leave out the space."
        )
    if term["explodes"] and sides == FUDGE:
        raise Refusal("Fudge dice don't explode. For a note, put # before it.")
    number = _dice_in_range(term["number"] or "1")
    return Handful(number, sides, sign, explodes=bool(term["explodes"]))


def _read_sides(text: str) -> int:
    if text == "f":
        return FUDGE
    if text == "%":
        return 100
    return limits.within(int(text), 2, limits.SIDES, "A die's sides")


def _refuse_if_bots_differ(reading: _Pieces, term: re.Match[str], rule: str, value: int) -> None:
    """Refuses a rule that other bots read in more than one way."""
    if rule == ">":
        raise Refusal(
            f"Bots differ on >{value}. Write t{value} to count dice of {value} or more, t{value + 1} to count"
            f" those above it, or vs {value} to compare the total."
        )
    if not reading.handfuls:
        return
    handful = reading.handfuls[-1]
    dice = f"{handful.number}d{handful.sides or 'F'}"
    if rule in (">=", "≥") and term["explodes"]:
        raise Refusal(
            f"Bots differ on !>={value}. Here dice explode only on their highest face: {dice}! t{value} does"
            f" that, and counts each {value} or more."
        )
    if rule in (">=", "≥") and (not term["sides"] or value > handful.sides):
        raise Refusal(
            f"To compare the total, write vs {value}. To count dice, put the target straight after them,"
            " as in 5d10>=7."
        )
    has_target = "target" in reading.rules or re.search("[t>≥]", term["rules"])
    if rule == "d" and not has_target:
        raise Refusal(
            f"Bots differ on d{value}. To drop the lowest {value}, write {dice} dl{value}."
            f" To count successes and double from {value}, write ex{handful.number}d{value}."
        )


def _add_rule(reading: _Pieces, name: str, value: int) -> None:
    """Adds a rule. Rerolling and keeping belong to the dice just before them, and the rest to the whole roll."""
    if reading.handfuls and name in ("rerolls", "keep", "drop"):
        reading.handfuls[-1] = _with_rule(reading.handfuls[-1], name, value)
    elif name in ("keep", "drop"):
        raise Refusal("Only dice that are added up can be kept or dropped, as in 4d6 k3.")
    elif name in reading.rules:
        raise Refusal("That says twice how to count the dice. Say it once.")
    else:
        reading.rules[name] = value


def _with_rule(handful: Handful, name: str, value: int) -> Handful:
    if name == "rerolls":
        if handful.rerolls or handful.sides == FUDGE:
            raise Refusal(
                "A roll can have one reroll, and only on numbered dice: r2 rerolls each 2 or less, once."
            )
        return handful.but(rerolls=limits.within(value, 1, handful.sides - 1, "The face to reroll"))
    if handful.keep is not None:
        raise Refusal("That says twice which dice to keep. Say it once.")
    keep = value if name == "keep" else handful.number - value
    return handful.but(keep=limits.within(keep, 1, handful.number, "The number of dice to keep"))


def _dice_in_range(number: str | int) -> int:
    return limits.within(int(number), 0, limits.DICE, "The number of dice in a roll")


def _number_in_range(number: str | int) -> int:
    return limits.within(int(number), 0, limits.NUMBER, "A number in a roll")


def _build_sum(handfuls: list[Handful], terms: tuple[Term, ...]) -> Sum:
    dice = sum(each.number for each in handfuls)
    limits.within(dice, 1, limits.DICE, "The number of dice in a roll")
    sides = sum(each.number * each.sides for each in handfuls)
    limits.at_most(sides, limits.SIDES_IN_ALL, "sides on all the dice in a roll")
    for term in terms:
        _number_in_range(abs(term.value))
    return Sum(tuple(handfuls), terms)


def _build_pool(reading: _Pieces, terms: tuple[Term, ...]) -> Pool:
    pool = Pool(terms, reading.automatic)
    if reading.handfuls:
        pool = _pool_from_handful(reading, terms)
    pool = _with_counting_rules(pool, reading.rules).but(spends=tuple(reading.spends))
    if pool.size > limits.DICE or any(abs(term.value) > limits.NUMBER for term in pool.terms):
        raise Refusal(f"The limit is {limits.DICE} dice in a roll.")
    return pool


def _with_counting_rules(pool: Pool, rules: dict[str, int]) -> Pool:
    if "doubles" in rules and "damage" in rules:
        raise Refusal(f"That gives two different ways to count the dice. {_EXAMPLES}")
    target = limits.within(rules.get("target", pool.target), 1, pool.sides, "The target face")
    pool = pool.but(target=target)
    if "damage" in rules:
        pool = pool.but(doubles=None)
    if "doubles" in rules:
        pool = pool.but(doubles=limits.within(rules["doubles"], target, pool.sides, "The face that doubles"))
    if "rerolls" in rules:
        pool = pool.but(rerolls=limits.within(rules["rerolls"], 1, pool.sides - 1, "The face to reroll"))
    return pool


def _pool_from_handful(reading: _Pieces, terms: tuple[Term, ...]) -> Pool:
    """Builds a pool written as 5d10 t7. As in ex5+2, numbers beside the dice are automatic successes."""
    first = reading.handfuls[0]
    has_other_dice = len(reading.handfuls) > 1 or reading.exalted
    only_adds_up = first.sign < 0 or first.sides == FUDGE or bool(first.keep)
    if has_other_dice or only_adds_up or not reading.rules:
        raise Refusal(f"That mixes dice to add up with successes to count. {_EXAMPLES}")
    if "damage" in reading.rules and "target" not in reading.rules and first.sides != 10:
        raise Refusal("The word damage counts successes on d10s. To add these dice up, put # before it.")
    flat = add_up(term for term in terms if not term.name)
    traits = [term for term in terms if term.name]
    return Pool(
        terms=(Term("", first.number), *traits),
        automatic=limits.within(reading.automatic + flat, -limits.NUMBER, limits.NUMBER, "A bonus"),
        sides=first.sides,
        doubles=None,
        rerolls=first.rerolls,
        explodes=first.explodes,
    )
