"""Tells the words of a trait's name from the headings, marks and prose that may stand beside it."""

from rules.characters.traits import FIGHT_FIGURES, KNOWN_BY_KEY
from rules.sheets import trait_names
from rules.sheets.reader.layout.headings import WORDS_OVER_TRAITS
from rules.sheets.reader.layout.items import MARKS, Item

_FILLERS = {"and", "dot", "dots", "/", *MARKS}
_CLUTTER = {*_FILLERS, *WORDS_OVER_TRAITS, "martial", "arts"}
_CLUTTER |= {key for key, name in KNOWN_BY_KEY.items() if name not in FIGHT_FIGURES}


def are_clutter(words: list[str]) -> bool:
    """Whether the words are only headings, marks and names of traits, which aren't worth a note."""
    return _CLUTTER.issuperset(map(str.lower, words))


def without_fillers(words: list[str]) -> list[str]:
    """Drops what stands beside a trait without being part of its name: marks, a caste, or unrated traits."""
    words = list(words)
    while len(words) > 1 and words[-1].lower() in _FILLERS:
        words.pop()
    for size in 2, 1:
        before = words[:-size]
        ending = words[-size:]
        if before and trait_names.exact_name(" ".join(ending)) and are_clutter(before):
            return ending
    if len(words) == 2 and words[0].lower() in WORDS_OVER_TRAITS and trait_names.abbreviated_name(words[1]):
        return words[1:]
    while len(words) > 1 and words[0].lower() in _FILLERS:
        words.pop(0)
    return words


def is_prose(item: Item) -> bool:
    small_words = [word for word in item.words if word.islower() and word not in _FILLERS]
    if not small_words or are_clutter(item.words):
        return False
    last_word = item.words[-1]
    ends_with_a_trait = last_word[0].isupper() and trait_names.exact_name(last_word)
    is_small_before_it = len(item.words) > 1 and item.words[-2] in small_words
    if ends_with_a_trait and is_small_before_it:
        return not trait_names.could_be_home_made(item.name)
    return len(item.words) > 4 and len(small_words) > 2
