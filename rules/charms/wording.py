"""Reading effects as people write them, and saying them back."""

import re
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from rules.characters.character import Character
from rules.characters.effects import ATTACKS, DEFENDING, DODGE, INITIATIVE, PARRY, Effect, Figure
from rules.charms.formulas import Unreadable, amount_of, plainly, trait_named
from rules.charms.kinds import KINDS, Bears, is_for_a_roll
from rules.core import limits
from rules.core.errors import Refusal
from rules.core.text import listing, quote, signed, tidy

EXAMPLES = (
    "Try +3, +2 successes on Melee, +Essence damage, aggravated, +3 soak, +2 defence, perfect defence,"
    " 2 extra actions or +2 Strength, with commas between."
)
_NO_EFFECT = ("", "none", "nothing", "-")
_SENTENCES = re.compile(r"(?:;|\.(?: |$))(?! ?(?:only|but|except|unless)\b)", re.IGNORECASE)
_CLAUSES = re.compile(r"((?:, and |, ?| and )(?![^()]*\)))", re.IGNORECASE)
_BEFORE_A_SIGN = re.compile(r" (?=[+-][\w(])(?![^()]*\))")
# A clause that starts so may change what those before it mean.
_QUALIFIER = re.compile(
    r"(?:but|only|if|when|whenever|while|against|vs|unless|except|per|for|until|once|with|on|to|at|in|or|rounded)\b"
    r"|\d'?s$"
)
# A face as in `reroll 1s and 2s`, or a trait that may start a formula as in `+Essence -1 damage`.
_AMBIGUOUS = re.compile(r"\d'?s$|[+-][a-z]+ [+-]\w")
_IT_IS = re.compile(r"^(?:the attack |it )?(?:is )?")
_ADDS = re.compile(
    r"^(?:you )?(?:add|gain|get|grant|give)s? (?!an? |\d+ ?(?:m|motes?|wp|willpower)\b)\+?(?=[\w(])"
)
_LIMIT = re.compile(r" (?:on|to|with|for) ")
_MOST_JOINS = 3  # as in `-2 to their defence on Melee`, with one to spare
_OCCASIONS = {
    r"attacks?|hit|accuracy": ATTACKS,
    r"initiative|join battle": INITIATIVE,
    r"parry|parries|parrying": PARRY,
    r"dodges|dodging": DODGE,
    r"defending": DEFENDING,
    r"": "",
}
_AROUND_AN_OCCASION = re.compile(
    r"^(?:(?:an?|any|all|1|the|your|every)\b ?)*| ?\b(?:dice )?(?:rolls?|pools?|checks?)$"
)
_FACES = {Figure.TARGET: (3, 10), Figure.DOUBLES: (2, 10)}
_NEVER_LIMITED = (Figure.SOAK, Figure.DIFFICULTY, Figure.TRAIT)


def _compiled(wording: str) -> re.Pattern[str]:
    amount = r"((?:[+-] ?)?[\w(].*?)"
    return re.compile(wording.replace("± ", "± ?").replace("±", amount).replace("#", r"([\w(].*?)"))


_WORDINGS = [
    (_compiled(wording), figure, only_on)
    for figure, kind in KINDS.items()
    for wording, only_on in (dict.fromkeys(kind.wordings, "") | dict(kind.limited)).items()
]


class Worded(NamedTuple):
    effects: tuple[Effect, ...]  # with no names
    read: str  # the words that gave them
    rest: str


def read_wording(text: str, character: Character) -> Worded:
    """Reads what is certain in a Charm's effects. An amount that is a formula is worked out now."""
    effects: tuple[Effect, ...] = ()
    read = []
    rest = []
    for sentence in _SENTENCES.split(tidy(text)):
        worded = _read_sentence(sentence.strip(), character)
        if len(effects + worded.effects) > limits.EFFECTS:
            worded = Worded((), "", sentence.strip())
        effects += worded.effects
        read.append(worded.read)
        rest.append(worded.rest)
    return Worded(effects, ", ".join(filter(None, read)), "; ".join(filter(None, rest)))


def read_effects(text: str, character: Character) -> tuple[Effect, ...]:
    """Reads the GM's own effects, which have no text, and so are refused unless all of them can be read."""
    limits.at_most(len(text), limits.EXPRESSION, "characters in an effect")
    worded = read_wording(text, character)
    if worded.rest:
        raise Refusal(f"I can't read {quote(worded.rest)} as an effect. {EXAMPLES}")
    return worded.effects


def _read_sentence(sentence: str, character: Character) -> Worded:
    """Reads clauses until one can't be read. Those after it may be about something else, and so are text too."""
    pieces = _CLAUSES.split(sentence)
    clauses = pieces[::2]
    read: list[str] = []
    effects: list[list[Effect]] = []
    rest = ""
    for number, clause in enumerate(clauses):
        found = _read_clause(clause, character)
        if found is not None:
            read.append(clause)
            effects.append(found)
        elif read and (longer := _read_clause(f"{read[-1]} or {clause}", character)):  # `+1 on Melee, Brawl`
            read[-1] += f" or {clause}"
            effects[-1] = longer
        elif any(_QUALIFIER.match(plainly(each)) for each in clauses[number:]):
            return Worded((), "", sentence)
        else:
            rest = "".join(pieces[2 * number :])
            break
    return Worded(tuple(effect for found in effects for effect in found), ", ".join(filter(None, read)), rest)


def _read_clause(clause: str, character: Character) -> list[Effect] | None:
    words = _ADDS.sub("+", _IT_IS.sub("", plainly(clause)))
    if words in _NO_EFFECT:
        return []
    if _AMBIGUOUS.match(words):
        return None
    words = re.sub(r"^\+?(\d+)([lb]) ?/ ?\+?(\d+)([lb]) soak$", r"+\1\2 soak +\3\4 soak", words)
    words = re.sub(r"^doubles? (leap|jump|speed|movement)", r"x2 \1", words)
    try:
        return [effect for piece in _BEFORE_A_SIGN.split(words) for effect in _read_piece(piece, character)]
    except Refusal:
        return None


def _read_piece(piece: str, character: Character) -> list[Effect]:
    """Reads one effect. Where a `to` or an `on` could start a limit, it is first tried as part of the effect."""
    for join in [None, *islice(_LIMIT.finditer(piece), _MOST_JOINS)]:
        what, limit = (piece[: join.start()], piece[join.end() :]) if join else (piece, None)
        effect = _listed_effect(what, character)
        if not effect and " to " in what:
            effect = _listed_effect(what.replace(" to ", " ", 1), character)
        effect = effect or _higher_trait(what, character)
        if effect:
            return [effect] if limit is None else _limited(effect, limit, character)
    raise Unreadable(piece)


def _listed_effect(words: str, character: Character) -> Effect | None:
    for pattern, figure, only_on in _WORDINGS:
        found = pattern.fullmatch(words)
        amount = found and (_amount(found[1], figure, character) if found.groups() else 1)
        if amount is not None:
            return Effect("", figure, amount, only_on)
    return None


def _higher_trait(words: str, character: Character) -> Effect | None:
    for gap in re.finditer(r" |(?<=\d)(?=[a-z])", words):
        amount = _amount(words[: gap.start()], Figure.TRAIT, character)
        if amount is not None and re.match(r"[+\d-]", words):
            try:
                return Effect("", Figure.TRAIT, amount, trait_named(words[gap.end() :], character))
            except Refusal:
                continue
    return None


def _amount(formula: str, figure: Figure, character: Character) -> int | None:
    is_signed = KINDS[figure].is_signed
    if re.search(r"\d ?- ?\d|^-[^()]*[+-]", formula):
        return None  # a range, or a sum whose minus may be for only its start
    if formula[0].isalpha() and is_signed:
        return None  # with no sign, `Strength damage` may be what it deals, and not what it adds
    try:
        amount = amount_of(formula.lstrip("+-"), character)
    except Refusal:
        return None
    if formula.startswith("-"):
        amount = -amount
    least, most = _FACES.get(figure, (-limits.EFFECT_AMOUNT if is_signed else 0, limits.EFFECT_AMOUNT))
    return amount if least <= amount <= most else None


def _limited(effect: Effect, limit: str, character: Character) -> list[Effect]:
    if effect.only_on or effect.figure in _NEVER_LIMITED or not is_for_a_roll(effect):
        raise Unreadable(limit)
    names = re.split(" or |/", limit)
    limits.at_most(len(names), limits.EFFECTS, "effects in one Charm")
    occasions = [_occasion(each, character) for each in names]
    return [effect.but(only_on=each) for each in dict.fromkeys(occasions)]


def _occasion(words: str, character: Character) -> str:
    bare = _AROUND_AN_OCCASION.sub("", words.strip())
    for spellings, occasion in _OCCASIONS.items():
        if re.fullmatch(spellings, bare) and (bare or "roll" in words):
            return occasion
    attacks = re.fullmatch(r"(.+) attacks?", bare)
    if attacks:
        return f"{trait_named(attacks[1], character)} {ATTACKS}"
    return trait_named(bare, character)


def say_effects(effects: Iterable[Effect]) -> str:
    """Puts effects in words. One that is limited to several traits is said once: `+2 on Archery or Thrown`."""
    merged: list[Effect] = []
    for effect in effects:
        if merged and _differ_only_in_limit(merged[-1], effect):
            merged[-1] = effect.but(only_on=f"{merged[-1].only_on} or {effect.only_on}")
        else:
            merged.append(effect)
    return listing(say_effect(each) for each in merged)


def _differ_only_in_limit(first: Effect, second: Effect) -> bool:
    can_be_limited = first.figure not in (*_NEVER_LIMITED, Figure.REGAINED, Figure.DEFENCE, Figure.PERFECT)
    both_limited = bool(first.only_on and second.only_on)
    return can_be_limited and both_limited and first.but(only_on="") == second.but(only_on="")


def say_effect(effect: Effect) -> str:
    kind = KINDS[effect.figure]
    only_on = effect.only_on
    one = abs(effect.amount) == 1
    said = kind.said.format(
        signed=signed(effect.amount),
        number=effect.amount,
        only_on=only_on.removesuffix("s") if one and only_on.endswith(("Slots", "Motes")) else only_on,
        successes="success" if one else "successes",
        actions="action" if one else "actions",
        steps="step" if one else "steps",
    )
    if effect.figure is Figure.ROLL:
        return f"{said} on {only_on or 'any roll'}"
    if not only_on or "{only_on}" in kind.said:
        return said
    if effect.figure is Figure.SOAK:
        return said.replace("soak", f"{only_on} soak")
    if only_on in (DODGE, PARRY) and said.endswith("defence") and kind.bears is Bears.ON_A_DEFENCE:
        return said.replace("defence", only_on)
    return f"{said} on {only_on}"
