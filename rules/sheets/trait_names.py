"""Works out which trait a name on a sheet is."""

import difflib
import re

from rules.characters.traits import BACKGROUNDS, KNOWN_BY_KEY, SHORTHAND, VIRTUES, trait_key
from rules.core.text import which, word_set

_EXACT = KNOWN_BY_KEY | SHORTHAND | {"stm": "Stamina", "dxt": "Dexterity", "wlp": "Willpower"}
_EXACT |= {"marts": "Martial Arts", "martialart": "Martial Arts"}
_BACKGROUND_BY_KEY = {trait_key(name): name for name in BACKGROUNDS}
_BACKGROUND_BY_KEY |= {"artefact": "Artifact", "artifacts": "Artifact", "contact": "Contacts"}
_ONLY_A_NAME = re.compile(r"[\s*(\[-]*+[A-Za-z][A-Za-z _-]{1,30}+[\s*:.)\]]{0,3}")
_SHORTEST_START = 3  # letters


def _traits_by_start() -> dict[str, set[str]]:
    """Returns the traits that start with each way of cutting a known trait's key short."""
    traits: dict[str, set[str]] = {}
    for key, name in KNOWN_BY_KEY.items():
        for size in range(_SHORTEST_START, len(key)):
            traits.setdefault(key[:size], set()).add(name)
    return traits


_STARTED_BY = _traits_by_start()

WORDS_OF_TRAITS = {*_EXACT, *_BACKGROUND_BY_KEY, *(key[:3] for key in KNOWN_BY_KEY), "martial", "slots"}

TEN_BOX_TRACKS = ("Limit", "Paradox", "Resonance", "Torment", "Clarity")

# The names that sheets of Exalted's own editions use, which settle an abbreviation such as Res or Sur.
CLASSIC_ATTRIBUTES = (
    *("Strength", "Dexterity", "Stamina"),
    *("Charisma", "Manipulation", "Appearance"),
    *("Perception", "Intelligence", "Wits"),
)
ANOTHER_EXALTEDS_ATTRIBUTES = (
    *("Strength", "Dexterity", "Stamina"),
    *("Presence", "Manipulation", "Composure"),
    *("Intelligence", "Wits", "Resolve"),
)
_NOT_CLASSIC = word_set("Alertness Animals Appeal Brawn Composure Persuasion Resolve Sailing Subterfuge")

# A name with one of these is a scrap of prose, or a figure worked out for another game.
_NO_TRAIT = re.compile(
    r"\b(an?|the|he|she|they|it|i|we|his|her|is|was|are|were|has|had|in|at|on|to|by|for|with|from|since"
    r"|aged?|about|born|page|chapter|year|soak|motes?|xp|total)\b"
    r"|\b([a-z]?[dmp]?dv|x|experience|levels?)$"
    r"|^(accuracy|damage|defen[cs]e|rate|range|speed|join \w+|dots|rating|value)$"
)
# Somebody may make up a trait with one of these in its name, but on a published sheet it is something else.
_SELDOM_A_TRAIT = re.compile(
    r"\b(you|per|vs|or|pg|p|session|episode|years|version|edition|spent|costs?|exp|bp|points?|pools?|dice"
    r"|hardness|parry|evasion|guile|accuracy|acc|damage|dmg|dam|defen[cs]e|def|rate|range|speed|spd|overwhelming|fatigue"
    r"|penalty|move|movement|dash|jump|rush|disengage|attack|withering|decisive|bashing|lethal|aggravated|health"
    r"|hls?|attune|attunement|height|weight|primary|secondary|tertiary|physical|social|mental|attributes"
    r"|abilities|virtues|backgrounds|charms|specialt(y|ies)|favou?red|caste|bonus|base|max|current|exalted"
    r"|valor|compassion|conviction|temperance|incap|incapacitated|dying|knockdown|stun|stunning|essence"
    r"|willpower|limit|name|player|id)\b"
)
_MARK = re.compile(
    r"[cfsax]|fav|caste|aspect|favou?red|supernal|excellency|none|n/a|primary|secondary|tertiary|native|max"
    r"|c/f|(?:caste|favou?red) \w+",
    re.IGNORECASE,
)
_MOST_WORDS = 4
_MOST_SLIPS = 3


def exact_name(name: str) -> str | None:
    """Returns the known trait with this name or shorthand. Returns None if the text has a rating in it too."""
    if not _ONLY_A_NAME.fullmatch(name):
        return None
    return _EXACT.get(trait_key(name))


def known_name(name: str, classic: bool = False) -> str | None:
    """Returns the known trait that this is, or is short for. It is refused if it is short for several."""
    key = trait_key(name)
    if key in _EXACT:
        return _EXACT[key]
    started = _STARTED_BY.get(key, set())
    if classic and key == "social":  # the heading, and not short for Socialize
        return None
    classic_names = started - _NOT_CLASSIC
    if classic and classic_names:
        started = classic_names
    if len(started) > 1:
        raise which(name, sorted(started))
    return next(iter(started), None)


def abbreviated_name(name: str) -> str | None:
    """Returns the classic trait that this is short for. Returns None, and no refusal, if it is short for several."""
    started = _STARTED_BY.get(trait_key(name), set()) - _NOT_CLASSIC
    if len(started) != 1:
        return None
    return next(iter(started))


def background_name(name: str) -> str | None:
    return _BACKGROUND_BY_KEY.get(trait_key(name))


def is_any_trait(name: str) -> bool:
    return bool(exact_name(name) or background_name(name) or trait_key(name) in _STARTED_BY)


def misspelt_name(name: str) -> str | None:
    """Returns the known trait that this is one or two slips away from."""
    key = trait_key(name)
    candidates = [each for each in KNOWN_BY_KEY if each[:1] == key[:1] and abs(len(each) - len(key)) < 3]
    return KNOWN_BY_KEY.get(closest(key, candidates, 0.81))


def closest(word: str, candidates: list[str], cutoff: float) -> str:
    """Returns the candidate that is most like a word, or nothing if none is like enough."""
    # Comparing is slow, and a word with several letters that a candidate lacks is no slip for it.
    candidates = [each for each in candidates if len(set(word) - set(each)) <= _MOST_SLIPS]
    if not candidates:
        return ""
    matches = difflib.get_close_matches(word, candidates, n=1, cutoff=cutoff)
    return matches[0] if matches else ""


def could_be_home_made(name: str) -> bool:
    is_short = len(name) > 1 and name.count(" ") < _MOST_WORDS
    return is_short and "/" not in name and not _NO_TRAIT.search(name.lower())


def is_seldom_a_trait(name: str) -> bool:
    return not could_be_home_made(name) or bool(_SELDOM_A_TRAIT.search(name.lower()))


def capitalised(name: str) -> str:
    """Capitalises each word of a name that is all in one case. Any other stays as its writer has it."""
    if name.islower() or (name.isupper() and len(name) > 3):
        return " ".join(word.capitalize() for word in name.split())
    return name


def with_kind(trait: str, kind: str) -> str:
    """Makes a name such as Craft (Fire). Only the kind's letters are kept, so that it can be typed in a pool."""
    words = re.findall(r"[^\W\d_]+(?:['-][^\W\d_]+)*", kind)
    if not words:
        return trait
    name = " ".join(words)
    return f"{trait} ({name[0].upper()}{name[1:]})"


def is_mark(aside: str) -> bool:
    """Tells whether an aside is only a mark such as `(Favored)`, which says nothing that the bot uses."""
    return bool(aside) and all(_MARK.fullmatch(each.strip()) for each in aside.split(","))


def by_size(number: str) -> tuple[int, str]:
    """Returns a sort key for a number as it was written, which may be too long to convert, or no integer."""
    return len(number), number


def rating_among(trait: str, numbers: list[str]) -> str:
    """Returns the rating in `3/5`, which is out of five, or in `Valor 2/3`, which says what is left first."""
    if trait in ("Health", *VIRTUES) and numbers[-1] != "5":
        return max(numbers, key=by_size)
    return numbers[0]
