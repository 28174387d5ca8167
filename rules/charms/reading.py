"""A Charm's cost, length and effects as people write them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from rules.characters.character import Character
from rules.characters.costs import FREE, Cost, total
from rules.characters.effects import ATTACKS, DODGE, INITIATIVE, PARRY, Effect, Figure
from rules.characters.lasting import Duration, Until
from rules.characters.levels import Harm
from rules.core import limits
from rules.core.durations import SEASON, YEAR, read_duration
from rules.core.errors import Refusal
from rules.core.text import count, fold, listing, quote, signed
from rules.table.pool_words import find_trait

_NOTHING = ("", "0", "free", "none", "-", "nothing")
_PRICE = re.compile(r"(\d{1,6}) ?(\D+)")
_JOINS = re.compile(r"(?:[ ,;+]| and\b)+$")
_MOTES = re.compile(
    r"(?:(?:peripheral|personal) )?(?:m|motes?)(?: (?:peripheral|personal))?|peripheral|personal"
)
_WILLPOWER = ("w", "wp", "willpower")
_BOXES = re.compile(r"(?:health )?box(?:es)?(?: of health)?|health(?: levels?)?|[lab]?hls?")
MOST_TIMES = 20
_UP_TO = re.compile(r"[ ,;(]*\b(?:up to|max(?:imum)?) (?P<most>[^,;()]+)\)?")
_EACH = re.compile(r"(\d+ ?[^\d,;+/]+?) ?(?:\beach\b|(?:\bper\b|/) ?[^\d,;+]+)")
_LENGTHS = {
    "": Until.INSTANT,
    "instant": Until.INSTANT,
    "instantaneous": Until.INSTANT,
    "1 scene": Until.SCENE,
    "until ended": Until.ENDED,
    "indefinite": Until.ENDED,
    "1 story": Until.ENDED,
    "permanent": Until.PERMANENT,
}
_LONG_SPANS = {"season": SEASON, "year": YEAR}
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


def read_cost(text: str, tracks: Iterable[str] = ()) -> Cost:
    """Reads a cost such as `5m 1wp`. `tracks` names the sheet's counters, which can be spent too."""
    limits.at_most(len(text), limits.EXPRESSION, "characters in a cost")
    folded = fold(text)
    if folded in _NOTHING:
        return FREE
    if _PRICE.sub("", folded):
        raise _unreadable_cost(text)
    by_fold = {fold(name): name for name in tracks}
    return total(_one_price(int(n), _JOINS.sub("", unit), by_fold) for n, unit in _PRICE.findall(folded))


def _one_price(amount: int, unit: str, tracks: dict[str, str]) -> Cost:
    if _MOTES.fullmatch(unit):
        if "peripheral" in unit:
            return Cost(motes=amount, peripheral=amount)
        return Cost(motes=amount)
    if unit in _WILLPOWER:
        return Cost(willpower=amount)
    if unit == "agency":
        return Cost(agency=amount)
    if _BOXES.fullmatch(unit):
        return Cost(boxes=amount)
    for spelling in unit, f"{unit}s":  # 1 Arrow
        if spelling in tracks:
            return FREE + Cost(tracks=((tracks[spelling], amount),))
    if unit == "xp":  # a sheet may be given its XP after its Charms
        return FREE + Cost(tracks=(("XP", amount),))
    raise _unreadable_cost(f"{amount} {unit}")


def _unreadable_cost(text: str) -> Refusal:
    return Refusal(
        f"I can't read {quote(text)} as a cost. Try 3m, 1wp, 3 motes 1 Willpower, 1 Agency, 1 box,"
        " or 2 XP or another of the sheet's tracks."
    )


@dataclass(frozen=True)
class Price:
    once: Cost
    each: Cost = FREE  # for a Charm that can be bought several times over
    most: int = 1

    def __str__(self) -> str:
        if not self.each:
            return str(self.once)
        text = f"{self.each} each, up to {self.most} times"
        if self.once:
            return f"{self.once}, and {text}"
        return text


def read_price(text: str, character: Character) -> Price:
    """Reads a Charm's cost, such as `5m 1wp` or `2m each, up to Essence`."""
    limits.at_most(len(text), limits.EXPRESSION, "characters in a cost")
    tracks = [track.name for track in character.tracks]
    folded = fold(text)
    each = _EACH.search(_UP_TO.sub("", folded))
    if not each:
        return Price(read_cost(text, tracks))
    once = _UP_TO.sub("", folded).replace(each[0], "", 1)
    once = re.sub(r"^(?:[ ,;+]|and\b)+", "", once)
    return Price(read_cost(once, tracks), read_cost(each[1], tracks), _most_times(folded, character))


def _most_times(cost: str, character: Character) -> int:
    up_to = _UP_TO.search(cost)
    if not up_to:
        return MOST_TIMES
    most = up_to["most"].removesuffix(" times").strip()
    if most.isdecimal():
        return limits.within(int(most), 1, MOST_TIMES, "The most times that a Charm can be bought")
    trait = find_trait(most, character)
    if trait is None:
        raise Refusal(f"I can't read {quote(most)} as a limit. Try 2m each, up to 3; or up to Essence.")
    return min(MOST_TIMES, character.term(trait).value)


def read_lasts(text: str) -> Duration:
    """Reads a duration as `/charm set` takes it, or as sheets give it: `One scene`, `3 turns`, `1 day`."""
    limits.at_most(len(text), limits.EXPRESSION, "characters in a duration")
    words = re.sub(r"^for |[ -]long$", "", fold(text))
    if words in _LENGTHS:
        return Duration(_LENGTHS[words])
    if re.fullmatch(r"until (?:the )?(?:end of (?:the )?scene|scene ends)", words):
        return Duration(Until.SCENE)
    if words.startswith("until "):  # the bot can't tell when, so somebody ends it
        return Duration(Until.ENDED)
    words = re.sub(r"^(?:one |an? |the |this )?(?=\D)", "1 ", words)
    if words in _LENGTHS:
        return Duration(_LENGTHS[words])
    counted = re.fullmatch(r"(\d{1,3}) ?(turn|round|action|tick|season|year)s?", words)
    if counted and counted[2] in _LONG_SPANS and int(counted[1]):
        return Duration(Until.TIME, int(counted[1]) * _LONG_SPANS[counted[2]])
    if counted and int(counted[1]):
        return Duration(Until.TURNS, int(counted[1]))
    try:
        return Duration(Until.TIME, read_duration(words))
    except Refusal:
        raise Refusal(
            f"I can't read {quote(text)} as how long it lasts."
            " Try instant, turn, 3 turns, scene, 1 day, until ended or permanent."
        ) from None


def read_effects(text: str, character: Character) -> tuple[Effect, ...]:
    """Reads a Charm's effects, with no names. An amount that is a trait is worked out from this character, now."""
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
        raise _unreadable_effect(text)
    sign = int(f"{text[0]}1")
    words = text[1:].split()
    for size in range(min(len(words), _LONGEST_NAME), 0, -1):
        trait = find_trait(" ".join(words[:size]), character)
        if trait:
            return sign * character.term(trait).value, " ".join(words[size:])
    raise _unreadable_effect(" ".join(words[:1]) or text)


def _trait(word: str, character: Character) -> str:
    trait = find_trait(word.strip(), character)
    if trait is None:
        raise _unreadable_effect(word)
    return trait


def _unreadable_effect(word: str) -> Refusal:
    return Refusal(
        f"I can't read {quote(word)} in an effect. {EXAMPLES} Put anything else in the Charm's text."
    )


def say_effects(effects: Iterable[Effect]) -> str:
    """Puts effects in words. One bonus that is limited to several traits is said once: `+2 on Archery or Thrown`."""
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
