"""Essence, Willpower, motes and tracks, which sheets write in many more ways than other traits."""

import difflib
import re
from dataclasses import dataclass, field

from rules.characters.reserves import Track
from rules.sheets.reader.layout.headings import heading_words
from rules.sheets.reader.layout.items import Item
from rules.sheets.reader.layout.tokens import Kind
from rules.sheets.reading import (
    AGENCY,
    COMMITTED,
    HEALTH_CHECKED,
    MOTES_LEFT,
    PERIPHERAL_LEFT,
    PERSONAL_LEFT,
    WILLPOWER_LEFT,
)

HIGHEST_DOTS = 10  # of Essence or Willpower on a printed sheet
_TEN_BOX_TRACKS = ("limit", "paradox", "resonance", "torment", "clarity")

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
    **{track: track for track in _TEN_BOX_TRACKS},
}
_MEANING_OF_WORD = {word: meaning for meaning, words in _MEANINGS.items() for word in words.split()}
WORDS = {word for word, meaning in _MEANING_OF_WORD.items() if meaning}
_QUALIFIED_NUMBER = re.compile(r"(?:max|perm|temp|current)\w*:? (\d+)", re.IGNORECASE)
_OFTEN_MISSPELT = ("personal", "peripheral", "permanent", "committed")
_QUALIFIERS = {"left", "whole", "spent"}


@dataclass
class Figures:
    """What one item says."""

    subject: list[str]  # for the items after it, as in `Willpower: 7, Temporary: 4`
    numbers: dict[str, str] = field(default_factory=dict)
    track: Track | None = None
    experience: dict[str, int] = field(default_factory=dict)  # its whole, or what is spent or left
    guess: str = ""


def read_figures(item: Item, subject: list[str], out_of_five: bool) -> Figures | None:
    """What an item says of a pool, or None. `subject` is what its line or heading has been about so far."""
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
    elif meanings == ["essence"] and item.label:
        meanings = subject_of(item.label) + meanings
    figures = Figures([each for each in meanings if each not in _QUALIFIERS])
    qualifiers = _QUALIFIERS.intersection(meanings)
    if "xp" in meanings and len(qualifiers) == 1 and _are_integers(item.rating.numbers):
        figures.experience = {qualifiers.pop(): int(item.rating.numbers[0])}
    if "spent" in meanings and "left" not in meanings:
        return figures
    _fill(figures, item, meanings, out_of_five)
    if misspelt and figures.numbers and "left" not in meanings:
        figures.guess = f"“{item.name}” is read as {next(iter(figures.numbers))}."
    return figures


def subject_of(text: str) -> list[str]:
    """The pools that a heading or a label is about. Empty if any of its words is about something else."""
    meanings = [_MEANING_OF_WORD.get(word) for word in heading_words(text)]
    if None in meanings:
        return []
    return [each for each in meanings if each and each not in _QUALIFIERS]


def _meanings(item: Item) -> tuple[list[str], bool]:
    """The meanings of an item's words, if all are about pools, and whether one word was taken as misspelt."""
    words = [word.lower() for word in item.words if word != "/"]
    aside = heading_words(item.aside or "")
    if all(word in _MEANING_OF_WORD for word in aside):
        words += aside
    unknown = [word for word in words if word not in _MEANING_OF_WORD]
    if len(unknown) > 1:
        return [], False
    if unknown:
        corrected = _corrected(unknown[0])
        if corrected is None:
            return [], False
        words[words.index(unknown[0])] = corrected
    meanings = [_MEANING_OF_WORD[word] for word in words if _MEANING_OF_WORD[word]]
    return meanings, bool(unknown)


def _corrected(word: str) -> str | None:
    candidates = [each for each in _OFTEN_MISSPELT if each[:2] == word[:2]]
    if not candidates:
        return None
    close = difflib.get_close_matches(word, candidates, n=1, cutoff=0.8)
    if not close:
        return None
    return close[0]


def _fill(figures: Figures, item: Item, meanings: list[str], out_of_five: bool) -> None:
    assert item.rating
    numbers = item.rating.numbers
    about = set(meanings)
    only_left = "left" in about and "whole" not in about
    if "committed" in about:
        figures.numbers[COMMITTED] = numbers[0]
    elif {"personal", "peripheral"} <= about:
        if len(numbers) == 2 and not only_left:
            figures.numbers |= {"Personal Motes": numbers[0], "Peripheral Motes": numbers[1]}
    elif "personal" in about:
        _fill_pool(figures, "Personal Motes", PERSONAL_LEFT, _with_bracketed(item), only_left)
    elif "peripheral" in about:
        _fill_pool(figures, "Peripheral Motes", PERIPHERAL_LEFT, _with_bracketed(item), only_left)
    elif "motes" in about:
        _fill_pool(figures, "Motes", MOTES_LEFT, numbers, only_left)
    elif "essence" in about:
        _fill_essence(figures, item, about)
    elif "willpower" in about:
        _fill_willpower(figures, _with_bracketed(item), only_left, out_of_five)
    elif "xp" in about:
        _fill_experience(figures, numbers, meanings)
    elif "agency" in about:
        figures.numbers[AGENCY] = numbers[0]
    elif "checked" in about:
        figures.numbers[HEALTH_CHECKED] = numbers[0]
    elif meanings[0] in _TEN_BOX_TRACKS and _are_integers(numbers):
        maximum = HIGHEST_DOTS
        if len(numbers) == 2:
            maximum = int(numbers[1])
        figures.track = Track(meanings[0].capitalize(), int(numbers[0]), maximum)


def _are_integers(numbers: list[str]) -> bool:
    return all(re.fullmatch(r"\d{1,8}", number) for number in numbers)


def _with_bracketed(item: Item) -> list[str]:
    """The item's numbers, with a second from brackets. Books give a partly committed pool as `24 (31)`."""
    assert item.rating
    numbers = item.rating.numbers
    if len(numbers) != 1 or not item.after:
        return numbers
    following = item.after[0]
    if following.bracketed and following.kind is Kind.NUMBER:
        return [numbers[0], following.numbers[0]]
    qualified = _QUALIFIED_NUMBER.fullmatch(following.text)
    if qualified:
        return [numbers[0], qualified[1]]
    return numbers


def _fill_pool(figures: Figures, name: str, left: str, numbers: list[str], only_left: bool) -> None:
    """Fills in a pool's size, what is left of it, or both. Of two numbers, the larger is the size."""
    if len(numbers) == 2 and _are_integers(numbers):
        smaller, larger = sorted(numbers, key=int)
        figures.numbers |= {name: larger, left: smaller}
    elif only_left:
        figures.numbers[left] = numbers[0]
    else:
        figures.numbers[name] = numbers[0]


def _fill_essence(figures: Figures, item: Item, about: set[str]) -> None:
    assert item.rating
    numbers = item.rating.numbers
    is_motes = "pool" in about or "left" in about
    if len(numbers) == 2 and _are_integers(numbers) and int(numbers[0]) > HIGHEST_DOTS:
        is_motes = True
    if not is_motes:
        figures.numbers["Essence"] = numbers[0]
    elif len(set(numbers)) == 2 and "left" not in about:
        figures.numbers |= {"Personal Motes": numbers[0], "Peripheral Motes": numbers[1]}
        figures.guess = f"“{item.text}” is read as personal and peripheral motes."
    elif "pool" in about or len(numbers) == 2:
        _fill_pool(figures, "Motes", MOTES_LEFT, numbers, "left" in about)


def _fill_willpower(figures: Figures, numbers: list[str], only_left: bool, out_of_five: bool) -> None:
    out_of_ten = numbers[1:] == [str(HIGHEST_DOTS)] and numbers[0] != numbers[1] and not only_left
    if out_of_ten and out_of_five:
        figures.numbers["Willpower"] = numbers[0]
        return
    _fill_pool(figures, "Willpower", WILLPOWER_LEFT, numbers, only_left)
    if out_of_ten:
        figures.guess = f"Willpower {numbers[0]}/10 is read as a rating of 10, with {numbers[0]} left."


def _fill_experience(figures: Figures, numbers: list[str], meanings: list[str]) -> None:
    """Fills in the XP track, which holds only what is unspent."""
    qualifiers = [each for each in meanings if each in _QUALIFIERS]
    if not _are_integers(numbers) or (qualifiers and "left" not in qualifiers):
        return
    unspent = numbers[0]
    if len(qualifiers) == len(numbers):
        unspent = numbers[qualifiers.index("left")]
    elif len(numbers) == 2 and not qualifiers:
        unspent = min(numbers, key=int)
        figures.guess = f"XP {'/'.join(numbers)} is read as {unspent} unspent."
    figures.track = Track("XP", int(unspent))
