"""Reads Essence, Willpower, motes and tracks, which sheets write in many more ways than other traits."""

import re
from dataclasses import dataclass, field

from rules.characters.reserves import Track
from rules.sheets.reader.layout.headings import heading_words
from rules.sheets.reader.layout.items import Item
from rules.sheets.reader.layout.tokens import Kind
from rules.sheets.reading import AGENCY, COMMITTED, HEALTH_CHECKED, LEFT_OF
from rules.sheets.trait_names import TEN_BOX_TRACKS, by_size, closest

HIGHEST_DOTS = 10  # of Essence or Willpower on a printed sheet

_MEANINGS = {
    "personal": "personal pers",
    "peripheral": "peripheral periph peri",
    "motes": "motes mote",
    "pool": "pool pools",
    "essence": "essence ess",
    "willpower": "willpower wp will",
    "committed": "committed attuned commitment",
    "xp": "xp exp experience",
    "agency": "agency",
    "checked": "checked",
    "left": "left current actual temporary temp remaining available unspent banked unused spare",
    "whole": "max maximum total permanent perm rating base earned",
    "spent": "spent used",
    "": "points point power of health track break",
    **{track: track.lower() for track in TEN_BOX_TRACKS},
}
_MEANING_OF_WORD = {word: meaning for meaning, words in _MEANINGS.items() for word in words.split()}
WORDS = {word for word, meaning in _MEANING_OF_WORD.items() if meaning}
_QUALIFIED_NUMBER = re.compile(r"(?:max|perm|temp|current)\w*:? (\d+)", re.IGNORECASE)
_OFTEN_MISSPELT = ("personal", "peripheral", "permanent", "committed")
_POOLS = {
    "personal": "Personal Motes",
    "peripheral": "Peripheral Motes",
    "motes": "Motes",
    "willpower": "Willpower",
}
_STATES = {"committed": COMMITTED, "agency": AGENCY, "checked": HEALTH_CHECKED}
_QUALIFIERS = {"left", "whole", "spent"}


@dataclass
class Figures:
    """What one item says."""

    subject: list[str]  # for the items after it, as in `Willpower: 7, Temporary: 4`
    numbers: dict[str, str] = field(default_factory=dict)
    track: Track | None = None
    guess: str = ""


def read_figures(item: Item, subject: list[str], out_of_five: bool) -> Figures | None:
    """Returns what an item says of a pool, if anything. `subject` is what its line or heading was about so far."""
    meanings, misspelt = _meanings(item)
    if not (meanings and item.rating):
        return None
    if item.counted:
        return Figures(subject)
    if set(meanings) <= _QUALIFIERS | {"pool"}:
        subject = subject_of(item.label) or subject
        if not subject or (item.name.lower() == "temp" and "willpower" not in subject):
            return None
        meanings = subject + meanings
    elif meanings == ["essence"]:
        meanings = subject_of(item.label) + meanings
    figures = Figures([each for each in meanings if each not in _QUALIFIERS])
    numbers = item.rating.numbers
    has_a_second = item.after and item.after[0].bracketed and item.after[0].kind is Kind.NUMBER
    if has_a_second and len(numbers) == 1 and _POOLS.keys() & meanings:  # books write `24 (31)`
        numbers = [*numbers, item.after[0].numbers[0]]
    elif item.after and (second := _QUALIFIED_NUMBER.fullmatch(item.after[0].text)):
        numbers = [numbers[0], second[1]]
    if out_of_five and meanings == ["willpower"] and numbers[1:] == [str(HIGHEST_DOTS)]:
        numbers = numbers[:1]  # beside Melee 3/5, the 10 of Willpower 6/10 is only the number of dots
    if "spent" not in meanings or "left" in meanings:
        _fill(figures, numbers, meanings)
    if misspelt and figures.numbers and "left" not in meanings:
        figures.guess = f"“{item.name}” is read as {next(iter(figures.numbers))}."
    return figures


def subject_of(text: str) -> list[str]:
    """Returns the pools that a heading or a label is about, or none if any word is about something else."""
    meanings = [_MEANING_OF_WORD.get(word) for word in heading_words(text)]
    if None in meanings:
        return []
    return [each for each in meanings if each and each not in _QUALIFIERS]


def _meanings(item: Item) -> tuple[list[str], bool]:
    """Returns the meanings of an item's words, if all are about pools, and whether one word was taken as misspelt."""
    words = [word.lower() for word in item.words if word != "/"]
    aside = heading_words(item.aside)
    if all(word in _MEANING_OF_WORD for word in aside):
        words += aside
    unknown = [word for word in words if word not in _MEANING_OF_WORD]
    if len(unknown) > 1:
        return [], False
    if unknown:
        candidates = [each for each in _OFTEN_MISSPELT if each[:2] == unknown[0][:2]]
        meant = closest(unknown[0], candidates, 0.8)
        if not meant:
            return [], False
        words[words.index(unknown[0])] = meant
    meanings = [_MEANING_OF_WORD[word] for word in words if _MEANING_OF_WORD[word]]
    return meanings, bool(unknown)


def _fill(figures: Figures, numbers: list[str], meanings: list[str]) -> None:
    about = set(meanings)
    pools = [name for meaning, name in _POOLS.items() if meaning in about]
    states = [name for meaning, name in _STATES.items() if meaning in about]
    is_essence_pool = "essence" in about and not pools and ("pool" in about or _are_too_many_dots(numbers))
    if states:
        figures.numbers[states[0]] = numbers[0]
    elif {"personal", "peripheral"} <= about or (is_essence_pool and len(set(numbers)) == 2):
        if len(numbers) == 2 and "left" not in about:
            figures.numbers = {"Personal Motes": numbers[0], "Peripheral Motes": numbers[1]}
            figures.guess = f"{'/'.join(numbers)} is read as personal and peripheral motes."
    elif pools or is_essence_pool:
        _fill_pool(figures, next(iter(pools), "Motes"), numbers, "left" in about and "whole" not in about)
    elif "essence" in about and "left" not in about:
        figures.numbers["Essence"] = numbers[0]
    elif all(re.fullmatch(r"\d{1,8}", number) for number in numbers):
        _fill_track(figures, [int(number) for number in numbers], meanings)


def _are_too_many_dots(numbers: list[str]) -> bool:
    return len(numbers) == 2 and by_size(numbers[0]) > by_size(str(HIGHEST_DOTS))


def _fill_pool(figures: Figures, name: str, numbers: list[str], only_left: bool) -> None:
    """Fills in a pool's size, what is left of it, or both. Of two numbers, the larger is the size."""
    if len(numbers) == 1:
        figures.numbers[LEFT_OF[name] if only_left else name] = numbers[0]
        return
    left, size = sorted(numbers, key=by_size)
    figures.numbers = {name: size, LEFT_OF[name]: left}
    if name == "Willpower" and size == str(HIGHEST_DOTS) != left:
        figures.guess = f"Willpower {left}/10 is read as a rating of 10, with {left} left."


def _fill_track(figures: Figures, numbers: list[int], meanings: list[str]) -> None:
    """Fills in a track such as Limit, or XP, which holds only what is unspent."""
    qualifiers = [each for each in meanings if each in _QUALIFIERS]
    if meanings[0] in TEN_BOX_TRACKS:
        value, maximum, *_ = [*numbers, HIGHEST_DOTS]
        figures.track = Track(meanings[0], value, maximum)
    elif "xp" in meanings and ("left" in qualifiers or not qualifiers):
        figures.track = Track("XP", min(numbers))
        if len(numbers) == 2 and not qualifiers:
            figures.guess = f"XP {numbers[0]}/{numbers[1]} is read as {min(numbers)} unspent."
