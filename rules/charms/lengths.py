"""How long something lasts, as people write it: `One scene`, `Essence in turns`, `(Essence + 1) hours`."""

import re
from contextlib import suppress

from rules.characters.character import Character
from rules.characters.lasting import Duration, Until
from rules.charms.formulas import Unreadable, amount_of, plainly
from rules.core import limits
from rules.core.durations import read_duration
from rules.core.errors import Refusal
from rules.core.text import quote

_WITH_NO_AMOUNT = {
    r"|-|n/a|none|instant(?:aneous)?": Until.INSTANT,
    r"(?:1 |an? |the |this |(?:the )?rest of (?:the |this )?)?(?:scene|battle|fight|combat)"
    r"|until (?:the )?(?:end of (?:the )?scene|scene ends)": Until.SCENE,
    r"until (?:the start of )?(?:(?:my|your|his|her|their|its|the (?:user|character|exalt)'s) )?"
    r"next (?:turn|action|go)|until dvs? refresh(?:es)?": Until.NEXT_TURN,
    r"until (?:it is )?ended|indefinite(?:ly)?|(?:1 )?story": Until.ENDED,
    r"permanent": Until.PERMANENT,
}
_COUNTED = re.compile(r"(?P<amount>.*?) ?(?:\bin )?(?:full )?(?<![a-z])(?P<unit>[a-z]+?)s?")
_TURNS = ("turn", "round", "action", "tick")
_ONE = ("", "a", "an", "the", "this")
_MOST_TURNS = 999


def timed_length(text: str, character: Character | None = None) -> Duration | None:
    """Reads a length. Returns None for one that the bot can't time."""
    words = re.sub(r"^for |[ -]long$|(?<=[a-z]) \([a-z ]*\)$|\*$", "", plainly(text))
    words = re.sub(r"^until (?:the )?end of (?=(?:the |this )?turn$)", "", words)
    for spellings, until in _WITH_NO_AMOUNT.items():
        if re.fullmatch(spellings, words):
            return Duration(until)
    with suppress(Refusal):
        return Duration(Until.TIME, read_duration(words))
    with suppress(Refusal):
        return _counted(words, character)
    return None


def read_lasts(text: str, character: Character | None = None) -> Duration:
    """Reads the length of a GM's effect, and refuses one that is no length at all."""
    limits.at_most(len(text), limits.EXPRESSION, "characters in a duration")
    length = timed_length(text, character)
    if length:
        return length
    if plainly(text).startswith("until "):  # the bot can't tell when, so somebody ends it
        return Duration(Until.ENDED)
    raise Refusal(
        f"I can't read {quote(text)} as how long it lasts."
        " Try instant, turn, 3 turns, scene, 1 day, until ended or permanent."
    )


def _counted(words: str, character: Character | None) -> Duration:
    counted = _COUNTED.fullmatch(words)
    if not counted:
        raise Unreadable(words)
    amount = 1 if counted["amount"] in _ONE else amount_of(counted["amount"], character)
    if counted["unit"] in _TURNS:
        return Duration(Until.TURNS, limits.within(amount, 1, _MOST_TURNS, "The turns"))
    return Duration(Until.TIME, read_duration(f"{amount} {counted['unit']}"))
