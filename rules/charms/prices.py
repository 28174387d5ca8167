"""A cost as people write it, such as `5m 1wp` or `1 mote per die, up to Dexterity + Archery`."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from rules.characters.character import Character
from rules.characters.costs import FREE, Cost, total
from rules.charms.formulas import Unreadable, amount_of, plainly
from rules.core import limits
from rules.core.errors import Refusal
from rules.core.text import fold, quote

MOST_TIMES = 20
_NOTHING = ("", "0", "free", "none", "-", "--", "nothing", "n/a", "no cost")
_UNITS = {
    "motes": r"(?:(?:peripheral|personal|committed) )?(?:m|motes?(?: of essence)?|essence)"
    r"(?: (?:peripheral|personal))?|peripheral|personal",
    "willpower": r"(?:points? of )?(?:temp(?:orary)? )?(?:w|wp|willpower)(?: points?)?",
    "agency": r"agency",
    "boxes": r"(?:health )?box(?:es)?(?: of health)?|(?:(?:lethal|bashing|aggravated) )?health(?: levels?)?|[lab]?hls?",
}
_XP = re.compile(r"xp|exp|experience(?: points?)?")
_BETWEEN_PRICES = re.compile(
    r"""(?: [,;&] | \band\b | \bplus\b | \+
          | /(?=\ ?\d+\ ?(?:wp?|willpower)\b)          # 3m/1wp
          | (?<=[a-z])(?<!per)(?<!each)\ ?(?=\d)       # 3m 1wp
        )(?![^()]*\))                                  # but never inside a formula's brackets
    """,
    re.VERBOSE,
)
_SAYS_NOTHING = re.compile(r" ?\(committed\)|(?<=per )\+|(?<=/)\+")
_PRICE = re.compile(r"(?P<amount>\d{1,6}|an?(?= )|\(.+\)) ?(?P<unit>\D+)")
_REPEATED = re.compile(
    r"(?P<price>.+?) ?(?:each|(?:\bper\b|/|\bfor each\b) ?\+?(?P<step>\d{0,2})(?P<thing>\D*))"
)
_ADDED = re.compile(r" ?(?:[lb]|d|dice|successes|(?:(?:dice|points) of )?(?:damage|soak|defen[cs]e|dv))\b")
_UP_TO = re.compile(r"[ ,;]*(?P<open>\()?\b(?:up to|(?:to a )?max(?:imum)?(?: of)?)\.? (?P<most>[^,;]+)")
_OF_WHAT = re.compile(r" ?(?:times|dice|successes|(?P<motes>(?<![a-z])m|motes))$")
_VARIES = re.compile(r"\bor (?:\d|more|\()|/ ?\d+ ?(?:m|motes?)\b|\d\+(?! ?\d)|[a-z]\+(?= ?(?:[,;]|$))")


@dataclass(frozen=True)
class Price:
    once: Cost
    each: Cost = FREE  # for a Charm that can be bought several times over
    most: int = 1
    step: int = 1  # how many of a thing each time buys, as in `1m per 2 dice`

    def __str__(self) -> str:
        if not self.each:
            return str(self.once)
        text = f"{self.each} each, up to {self.most} times"
        if self.once:
            return f"{self.once}, and {text}"
        return text


def read_cost(text: str, tracks: Iterable[str] = ()) -> Cost:
    """Reads a fixed cost such as `5m 1wp`, and refuses any other. `tracks` names the sheet's counters."""
    limits.at_most(len(text), limits.EXPRESSION, "characters in a cost")
    try:
        return total(_one_price(piece, list(tracks), None) for piece in _pieces(plainly(text)))
    except Refusal:
        raise Refusal(
            f"I can't read {quote(text)} as a cost. Try 3m, 1wp, 3 motes 1 Willpower, 1 Agency, 1 box,"
            " or 2 XP or another of the sheet's tracks."
        ) from None


def read_price(text: str, character: Character) -> Price | None:
    """Reads a Charm's cost. Returns None if it varies, or can't be read, and so is asked for at each use."""
    try:
        return _price(plainly(text), character)
    except Refusal:
        return None


def _price(text: str, character: Character) -> Price:
    tracks = [track.name for track in character.tracks]
    up_to = _UP_TO.search(text)
    once = FREE
    each = []
    for piece in _pieces(_UP_TO.sub("", text)):
        repeated = _REPEATED.fullmatch(piece)
        if repeated:
            step = int(repeated["step"] or 1) if _ADDED.match(repeated["thing"] or "") else 1
            each.append((_one_price(repeated["price"], tracks, character), max(1, step)))
        else:
            once += _one_price(piece, tracks, character)
    if len(each) > 1 or (up_to and not each):
        raise Unreadable(text)
    if not each:
        return Price(once)
    ((cost, step),) = each
    most = _most_times(up_to, cost, step, character) if up_to else MOST_TIMES
    return Price(once, cost, max(0, min(MOST_TIMES, most)), step)


def _pieces(text: str) -> list[str]:
    if text in _NOTHING:
        return []
    if _VARIES.search(text):
        raise Unreadable(text)
    pieces = _BETWEEN_PRICES.split(_SAYS_NOTHING.sub("", text))
    return [piece.strip() for piece in pieces if piece.strip()]


def _most_times(up_to: re.Match[str], each: Cost, step: int, character: Character) -> int:
    """Returns how many times a limit allows. It may be of times, of what they buy, or of motes."""
    most = up_to["most"].removesuffix(")") if up_to["open"] else up_to["most"]
    of_what = _OF_WHAT.search(most)
    amount = amount_of(_OF_WHAT.sub("", most), character)
    if of_what and of_what["motes"] and each.motes:
        return amount // each.motes
    if most.endswith("times"):
        return amount
    return amount // step


def _one_price(piece: str, tracks: list[str], character: Character | None) -> Cost:
    price = _PRICE.fullmatch(piece)
    if not price:
        raise Unreadable(piece)
    amount = 1 if price["amount"].isalpha() else amount_of(price["amount"], character)
    limits.within(amount, 0, 999_999, "A cost")
    unit = price["unit"].strip()
    for reserve, spellings in _UNITS.items():
        if re.fullmatch(spellings, unit):
            return FREE.but(**{reserve: amount}, peripheral=amount if "peripheral" in unit else 0)
    for track in tracks:
        if fold(track) in (unit, f"{unit}s"):  # 1 Arrow
            return FREE + Cost(tracks=((track, amount),))
    if _XP.fullmatch(unit):  # a sheet may be given its XP after its Charms
        return FREE + Cost(tracks=(("XP", amount),))
    raise Unreadable(piece)
