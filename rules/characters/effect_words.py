"""Effects as people write them, such as `+2 successes on Melee`, and as the bot says them back."""

import re
from collections.abc import Iterable

from rules.characters.character import Character
from rules.characters.effects import ATTACKS, DODGE, INITIATIVE, PARRY, Effect, Figure
from rules.characters.health import Harm
from rules.characters.lookup import find_trait
from rules.core import limits
from rules.core.errors import Refusal
from rules.core.text import count, fold, listing, quote, signed

EXAMPLES = (
    "Try +3, +2 successes on Melee, +Essence damage, aggravated, +3 soak, +2 defence, perfect defence,"
    " 2 extra actions or +2 Strength, with commas between."
)
_BETWEEN_EFFECTS = re.compile(r"[,;]| and (?=[+\d-]|perfect|aggravated)| (?=[+-]\w)")
_NUMBERED = re.compile(r"([+-]?) ?(\d{1,6}) ?(.*)")
_NO_EFFECT = ("", "none", "nothing", "-")
_LONGEST_NAME = 4  # words

# What an amount may be of: its figure, and what that is limited to.
_FIGURES: dict[str, tuple[Figure, str]] = {
    **dict.fromkeys(("", "d", "die", "dice"), (Figure.ROLL, "")),
    **dict.fromkeys(("s", "success", "successes"), (Figure.SUCCESSES, "")),
    **dict.fromkeys(("attack", "attacks", "accuracy"), (Figure.ROLL, ATTACKS)),
    **dict.fromkeys(("damage", "dmg"), (Figure.DAMAGE, "")),
    **dict.fromkeys(("defence", "defense", "dv"), (Figure.DEFENCE, "")),
    **dict.fromkeys(("extra action", "extra actions", "action", "actions"), (Figure.ACTIONS, "")),
    **{f"{harm} soak": (Figure.SOAK, harm) for harm in Harm},
    **{f"{each} slot": (Figure.TRAIT, f"{each.title()} Slots") for each in ("minor", "serious", "critical")},
    **dict.fromkeys(("health box", "health boxes", "box", "boxes"), (Figure.TRAIT, "Health")),
    "soak": (Figure.SOAK, ""),
    "dodge": (Figure.DEFENCE, DODGE),
    "parry": (Figure.DEFENCE, PARRY),
    "difficulty": (Figure.DIFFICULTY, ""),
}
_WITH_NO_AMOUNT: dict[str, tuple[Figure, str]] = {
    **dict.fromkeys(("aggravated", "aggravated damage"), (Figure.AGGRAVATED, "")),
    **dict.fromkeys(("perfect defence", "perfect defense"), (Figure.PERFECT, "")),
    **dict.fromkeys(("extra action", "an extra action"), (Figure.ACTIONS, "")),
    "perfect dodge": (Figure.PERFECT, DODGE),
    "perfect parry": (Figure.PERFECT, PARRY),
}
_OCCASIONS = {"attack": ATTACKS, "attacks": ATTACKS, "initiative": INITIATIVE}


def read_effects(text: str, character: Character) -> tuple[Effect, ...]:
    """The effects, with no names. An amount that is a trait is worked out from this character, now."""
    limits.at_most(len(text), limits.EXPRESSION, "characters in an effect")
    effects: list[Effect] = []
    for piece in _BETWEEN_EFFECTS.split(fold(text)):
        if piece.strip(" .") not in _NO_EFFECT:
            effects += _read_one(piece.strip(" ."), character)
    limits.at_most(len(effects), limits.EFFECTS, "effects in one Charm")
    return tuple(effects)


def _read_one(piece: str, character: Character) -> list[Effect]:
    piece = re.sub(r" to (?=damage|soak|defen[cs]e|dodge|parry)", " ", piece)
    what, _, limit = re.sub(r" (?:to|with|for) ", " on ", piece).partition(" on ")
    if what in _WITH_NO_AMOUNT:
        amount = 1
        figure, only_on = _WITH_NO_AMOUNT[what]
    else:
        amount, rest = _amount_and_rest(what, character)
        figure, only_on = _FIGURES.get(rest) or (Figure.TRAIT, _trait(rest, character))
    limits.within(amount, -limits.EFFECT_AMOUNT, limits.EFFECT_AMOUNT, "An effect's amount")
    effect = Effect("", figure, amount, only_on)
    if not limit:
        return [effect]
    if only_on or figure in (Figure.SOAK, Figure.ACTIONS, Figure.DIFFICULTY):
        raise Refusal(f"{quote(what)} can't be limited to {quote(limit)}. {EXAMPLES}")
    occasions = [each.removesuffix(" rolls") for each in re.split(" or | and |/", limit)]
    return [effect.but(only_on=_OCCASIONS.get(each) or _trait(each, character)) for each in occasions]


def _amount_and_rest(text: str, character: Character) -> tuple[int, str]:
    numbered = _NUMBERED.fullmatch(text)
    if numbered:
        return int(numbered[1] + numbered[2]), numbered[3]
    if not text.startswith(("+", "-")):
        raise _unreadable(text)
    sign = int(f"{text[0]}1")
    words = text[1:].split()
    for size in range(min(len(words), _LONGEST_NAME), 0, -1):
        trait = find_trait(" ".join(words[:size]), character)
        if trait:
            return sign * character.term(trait).value, " ".join(words[size:])
    raise _unreadable(" ".join(words[:1]) or text)


def _trait(word: str, character: Character) -> str:
    trait = find_trait(word.strip(), character)
    if trait is None:
        raise _unreadable(word)
    return trait


def _unreadable(word: str) -> Refusal:
    return Refusal(
        f"I can't read {quote(word)} in an effect. {EXAMPLES} Put anything else in the Charm's text."
    )


def say_effects(effects: Iterable[Effect]) -> str:
    """One bonus that is limited to several traits is said once: `+2 on Archery or Thrown`."""
    merged: list[Effect] = []
    for effect in effects:
        if merged and _differ_only_in_limit(merged[-1], effect):
            merged[-1] = effect.but(only_on=f"{merged[-1].only_on} or {effect.only_on}")
        else:
            merged.append(effect)
    return listing(say_effect(each) for each in merged)


def _differ_only_in_limit(first: Effect, second: Effect) -> bool:
    can_be_limited = first.figure in (Figure.ROLL, Figure.SUCCESSES, Figure.DAMAGE)
    both_limited = bool(first.only_on and second.only_on)
    return can_be_limited and both_limited and first.but(only_on="") == second.but(only_on="")


def say_effect(effect: Effect) -> str:
    amount = signed(effect.amount)
    limit = ""
    if effect.only_on:
        limit = f" on {effect.only_on}"
    match effect.figure:
        case Figure.ROLL:
            return f"{amount}{limit or ' on any roll'}"
        case Figure.SUCCESSES:
            noun = "success" if abs(effect.amount) == 1 else "successes"
            return f"{amount} {noun}{limit}"
        case Figure.AGGRAVATED:
            return f"aggravated damage{limit}"
        case Figure.ACTIONS:
            return count(effect.amount, "extra action")
        case Figure.TRAIT if abs(effect.amount) == 1 and effect.only_on.endswith(" Slots"):
            return f"{amount} {effect.only_on.removesuffix('s')}"
        case Figure.TRAIT:
            return f"{amount} {effect.only_on}"
        case Figure.SOAK if effect.only_on:
            return f"{amount} {effect.only_on} soak"
        case Figure.PERFECT if effect.only_on in (DODGE, PARRY):
            return f"a perfect {effect.only_on}"
        case Figure.PERFECT:
            return f"a perfect defence{limit}"
        case Figure.DEFENCE if effect.only_on in (DODGE, PARRY):
            return f"{amount} {effect.only_on}"
    return f"{amount} {effect.figure}{limit}"
