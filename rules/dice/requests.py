"""Takes apart what is typed into a dice box: how many rolls, and the dice, difficulty and note of each."""

import re
from dataclasses import dataclass, replace

from rules.core import limits
from rules.core.errors import Refusal
from rules.core.text import fold, quote, straighten, typed
from rules.dice.notation import is_dice
from rules.dice.vocabulary import NO_NAMES, Names

_NOTE_MARK = re.compile("[!#！＃]")
_A_DIE = re.compile(r"(?<![a-z])(?:ex ?\d|d ?[\d%]|df)", re.IGNORECASE)
_ENDS_WITH_A_DIE = re.compile(r"(?<![a-z])d ?\d+$", re.IGNORECASE)
# What other bots put after the ! of exploding dice.
_AFTER_EXPLODING = re.compile(r"$|[\d!+<>=≥;-]|(?:p|k[hl]?|d[hl]?|r|t|vs) ?(?:\d|$)", re.IGNORECASE)
_STARTS_WITH_A_COMPARISON = re.compile(r" *[<>≥]")
_STARTS_LIKE_DICE = re.compile(r"\d+(?!\w)|\d*d[\df%]|ex\d|\w+\+", re.IGNORECASE)
_DIE_TO_ADD_UP = re.compile(r"(?<![a-z])d ?[\d%f]")
# A number of rolls and their dice, as in 6#4dF or 3 ex5.
_REPEAT = re.compile(r"(\d+)(?:#| (?=ex ?\d|\d+ ?d))(.+)", re.IGNORECASE)
_DIFFICULTY = re.compile(r"(?<![a-z])(?:vs|versus|against|difficulty|diff?|dc)[.:]? ?(-?\d+)", re.IGNORECASE)
_ENDS_WITH_A_DIFFICULTY = re.compile(rf"{_DIFFICULTY.pattern}$", re.IGNORECASE)
_STUNT = re.compile(
    r"[ +]*(?:stunt ?([123])|\b([123])[ -]?(?:dic?e |dot |point )?stunt(?! ?\d))\b", re.IGNORECASE
)
# Words with which other bots change a roll. As a note, they would be ignored in silence.
_OTHER_BOTS_WORDS = re.compile(
    r"adv(antage)?|dis(adv(antage)?)?|explod\w*|rerol\w*|doubl\w*|rote|highest|lowest|stunt|success(es)?|crit"
    r"|wp|willpower|excellency"
)
# These are plain English too, and so count only straight after the dice.
_OTHER_BOTS_FLAGS = re.compile(
    r"(?!(?:a|i|at|by|do|go|in|my|of|on|to|up)$)..?|keep|drop|again|target|times|twice|plus|minus|half"
    r"|spec(ial\w*)?|auto\w*|botch|max|min"
)
_DAMAGE_WORDS = re.compile(r"\b(?:damage|dmg|lethal|bashing|agg(?:ravated)?)\b")
_LONGEST_NAME = 5  # words


@dataclass(frozen=True)
class Request:
    """One roll, as it was asked for."""

    expression: str
    difficulty: int | None = None
    note: str = ""

    def with_options(self, difficulty: int | None, note: str | None) -> "Request":
        """Adds what was typed in the command's other boxes."""
        if difficulty is None:
            difficulty = self.difficulty
        elif self.difficulty not in (None, difficulty):
            raise Refusal(f"That gives two difficulties, {self.difficulty} and {difficulty}. Give one.")
        both_notes = f"{self.note} {note or ''}".strip()
        return replace(self, difficulty=difficulty, note=both_notes)


def read_requests(text: str, names: Names = NO_NAMES) -> list[Request]:
    """Reads the rolls in text such as `12`, `ex5 vs 2 ! a note`, `ex5; ex6` or `6#4dF`."""
    dice, note = _split_note(text.strip(), names)
    dice = typed(straighten(dice), limits.EXPRESSION, "a dice expression")
    requests = []
    for part in dice.strip("; ").split(";"):
        times, one_roll = _split_repeat(part.strip())
        request = _read_one(one_roll, names).with_options(None, note)
        requests += [request] * times
    limits.at_most(len(requests), limits.ROLLS, "rolls on one card")
    return requests


def read_request(text: str, names: Names = NO_NAMES) -> Request:
    """Reads one roll, and refuses several."""
    requests = read_requests(text, names)
    if len(requests) > 1:
        raise Refusal("That is several rolls, which only /roll takes. Give one here.")
    return requests[0]


def _split_note(text: str, names: Names) -> tuple[str, str]:
    """Splits the dice from the note, which follows the first ! or # that isn't part of the dice."""
    for mark in _NOTE_MARK.finditer(text):
        dice = text[: mark.start()]
        rest = text[mark.end() :]
        limits.at_most(len(dice), limits.EXPRESSION, "characters in a dice expression")
        if straighten(mark[0]) == "#":
            part_of_dice = _repeats(straighten(dice), straighten(rest), names)
        else:
            part_of_dice = _explodes(straighten(dice), straighten(rest))
        if not part_of_dice:
            return dice, rest.strip()
    return text, ""


def _repeats(before: str, after: str, names: Names) -> bool:
    """Returns whether a # between these is the one in `6#4dF`."""
    times = before.rpartition(";")[2].lstrip()
    if not times.strip().isdecimal() or len(after) > limits.EXPRESSION + limits.TEXT:
        return False
    if times.isdecimal() and not after.startswith(" "):
        first_word = after.partition(" ")[0]
        return bool(_STARTS_LIKE_DICE.match(first_word))
    if _A_DIE.search(after) and is_dice(after, names):
        raise Refusal(
            f"To roll that several times, leave out the spaces: {times.strip()}#{after.strip()}."
            " To keep it as a note, put ! in place of #."
        )
    return False


def _explodes(before: str, after: str) -> bool:
    """Returns whether a ! between these is the one in `3d6!`."""
    if not _A_DIE.search(before):
        return False
    if _AFTER_EXPLODING.match(after) or _STARTS_WITH_A_COMPARISON.match(after):
        return True
    if not (_ENDS_WITH_A_DIE.search(before) and after.startswith(" ")):
        return False
    if _AFTER_EXPLODING.match(after.lstrip()):
        return True
    raise Refusal(
        f"Is that ! for exploding dice, or for a note? Write {before}! # and the note to explode them,"
        f" or {before} # and the note not to."
    )


def _split_repeat(text: str) -> tuple[int, str]:
    """Returns how many times to roll, and what."""
    repeat = _REPEAT.fullmatch(text)
    if not repeat:
        return 1, text
    times = limits.within(int(repeat[1]), 1, limits.ROLLS, "The number of rolls on one card")
    return times, repeat[2]


def _read_one(text: str, names: Names) -> Request:
    difficulty = _find_difficulty(text)
    text = " ".join(_DIFFICULTY.sub(" ", text).split())
    _refuse_a_stunt(text)
    expression, note = _split_loose_words(text, names)
    return Request(expression, difficulty, note)


def _find_difficulty(text: str) -> int | None:
    difficulties = _DIFFICULTY.findall(text)
    if not difficulties:
        return None
    if len(difficulties) > 1:
        raise Refusal(f"{quote(text)} gives two difficulties. Give one.")
    if not _ENDS_WITH_A_DIFFICULTY.search(text):
        raise Refusal("Put the difficulty last, as in 12 vs 3, and put # before any note that has a number.")
    return int(difficulties[0])


def _refuse_a_stunt(text: str) -> None:
    stunt = _STUNT.search(text)
    if stunt:
        pool = _STUNT.sub("", text).strip(" +")
        level = stunt[1] or stunt[2]  # "stunt 2", or "2 die stunt"
        raise Refusal(f"A stunt has its own command. Use /stunt, with pool: {pool} and level: {level}.")


def _split_loose_words(text: str, names: Names) -> tuple[str, str]:
    """Splits the dice from a note that has no mark before it, as in `4dF+2 climb the wall`."""
    words = text.split()
    if len(words) < 2 or is_dice(text, names):
        return text, ""
    # The dice run at least to the last word with a digit or a +, and at most one trait's name further.
    with_figures = [n for n, word in enumerate(words, 1) if re.search(r"[\d+]", word)]
    fewest = max(with_figures, default=1)
    too_many = min(len(words), fewest + _LONGEST_NAME)
    for size in reversed(range(fewest, too_many)):
        expression = " ".join(words[:size])
        note = " ".join(words[size:])
        if note[0].isalpha() and is_dice(expression, names):
            _require_only_a_note(expression, note, names)
            return expression, note
    return text, ""


def _require_only_a_note(expression: str, note: str, names: Names) -> None:
    """Refuses loose words that may have been meant to change the roll."""
    words = fold(note).split()
    as_a_note = f"If it is only a note, write {expression} # {note}."
    if _OTHER_BOTS_FLAGS.fullmatch(words[0]) or any(_OTHER_BOTS_WORDS.fullmatch(word) for word in words):
        raise Refusal(f"I can't read {quote(note)} as part of a roll; see /help Rolls. {as_a_note}")

    is_pool = not _DIE_TO_ADD_UP.search(fold(expression))
    if is_pool and _mentions_damage(note) and not _mentions_damage(expression):
        raise Refusal(f"Damage dice don't double, so roll them as {expression} damage. {as_a_note}")

    suspects = words
    if is_pool and expression[-1].isalpha():
        suspects = words[:1]  # straight after a trait, one more is enough to suggest a missing +
    if names.could_be_name(note) or all(names.could_be_name(word) for word in suspects):
        raise Refusal(f"To add {quote(note)} to the roll, put + before each trait. {as_a_note}")


def _mentions_damage(text: str) -> bool:
    return bool(_DAMAGE_WORDS.search(fold(text)))
