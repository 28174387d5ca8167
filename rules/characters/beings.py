"""What kind of being a character is: a type that the rules know, or any other, named as typed."""

import re
from dataclasses import dataclass

from rules.core import limits
from rules.core.errors import Refusal
from rules.core.text import Choice, fold, in_runs, nearest, quote, typed


class ExaltType(Choice):
    MORTAL = "Mortal"
    SOLAR = "Solar"
    ABYSSAL = "Abyssal"
    INFERNAL = "Infernal"
    LUNAR = "Lunar"
    SIDEREAL = "Sidereal"
    DRAGON_BLOODED = "Dragon-Blooded"
    ALCHEMICAL = "Alchemical"


EXALTED = frozenset(ExaltType) - {ExaltType.MORTAL}

CASTES_OF_TYPE = {
    ExaltType.SOLAR: ("Dawn", "Zenith", "Twilight", "Night", "Eclipse"),
    ExaltType.ABYSSAL: ("Dusk", "Midnight", "Daybreak", "Day", "Moonshadow"),
    ExaltType.INFERNAL: ("Slayer", "Malefactor", "Defiler", "Scourge", "Fiend"),
    ExaltType.LUNAR: ("Full Moon", "Changing Moon", "No Moon", "Casteless"),
    ExaltType.SIDEREAL: ("Journeys", "Serenity", "Battles", "Secrets", "Endings"),
    ExaltType.DRAGON_BLOODED: ("Air", "Earth", "Fire", "Water", "Wood"),
    ExaltType.ALCHEMICAL: ("Orichalcum", "Moonsilver", "Jade", "Starmetal", "Soulsteel", "Adamant"),
}
TYPE_OF_CASTE = {caste: exalt for exalt, castes in CASTES_OF_TYPE.items() for caste in castes}

_TYPE_BY_SPELLING = {fold(exalt).replace("-", ""): exalt for exalt in ExaltType} | {
    "db": ExaltType.DRAGON_BLOODED,
    "dragonblood": ExaltType.DRAGON_BLOODED,
    "terrestrial": ExaltType.DRAGON_BLOODED,
    "deathknight": ExaltType.ABYSSAL,
    "greensunprince": ExaltType.INFERNAL,
    "human": ExaltType.MORTAL,
}
_CASTE_BY_SPELLING = {fold(caste).replace(" ", ""): caste for caste in TYPE_OF_CASTE}
_SPELLINGS = {*_TYPE_BY_SPELLING, *_CASTE_BY_SPELLING}
_LONGEST_SPELLING = 3  # words
_LINKING_WORDS = re.compile(
    r"caste|aspect(ed)?|exalt(ed|s)?|chosen|heroic|of|the|an?|(fe)?male|outcaste|dynast|[123]e"
)


@dataclass(frozen=True)
class Being:
    """What a phrase such as `Twilight Caste Solar` says."""

    type: ExaltType | None = None
    caste: str | None = None
    other_words: tuple[str, ...] = ()

    @property
    def implied_type(self) -> ExaltType | None:
        """The type that is named, or else the one that has this caste."""
        return self.type or TYPE_OF_CASTE.get(self.caste or "")


def read_being(phrase: str) -> Being:
    """Returns the first type and the first caste in a phrase, and the words that are neither."""
    words = re.findall(r"[^\W_]+", fold(phrase))
    exalt = None
    caste = None
    others = []
    for run in in_runs(words, _LONGEST_SPELLING, lambda run: "".join(run) in _SPELLINGS):
        spelling = "".join(run)
        if spelling in _TYPE_BY_SPELLING and exalt in (None, _TYPE_BY_SPELLING[spelling]):
            exalt = _TYPE_BY_SPELLING[spelling]
        elif spelling in _CASTE_BY_SPELLING and caste is None:
            caste = _CASTE_BY_SPELLING[spelling]
        elif not _LINKING_WORDS.fullmatch(spelling):
            others.append(spelling)
    return Being(exalt, caste, tuple(others))


def read_type(text: str) -> str:
    """Reads a known type, whole or cut short, or else any other kind of being. A likely typo is refused."""
    name = typed(text, limits.NAME, "a type")
    being = read_being(name.partition("(")[0])
    if being.implied_type and not being.other_words:
        return being.implied_type
    start = fold(name).replace("-", " ")
    if any(fold(exalt).replace("-", " ").startswith(start) for exalt in ExaltType):
        return ExaltType.read(name)
    suggestion = nearest(name, ExaltType, cutoff=0.8)
    if suggestion:
        raise Refusal(f"There is no type called {quote(name)}.{suggestion}")
    return name


SKILLS_OF_CASTE: dict[str, dict[str, str]] = {
    ExaltType.SOLAR: {
        "Dawn": "Brawl Intimidation Melee Missile War",
        "Zenith": "Discipline Exertion Expression Persuasion Survival",
        "Twilight": "Craft Lore Investigation Medicine Science",
        "Night": "Athletics Awareness Larceny Stealth Subterfuge",
        "Eclipse": "Animals Appeal Bureaucracy Insight Travel",
    },
    ExaltType.DRAGON_BLOODED: {
        "Air": "Lore Science Stealth Missile Subterfuge",
        "Earth": "Awareness Brawl Craft Discipline Exertion",
        "Fire": "Appeal Athletics Intimidation Persuasion Melee",
        "Water": "Bureaucracy Investigation Larceny Travel War",
        "Wood": "Animals Expression Insight Medicine Survival",
    },
    ExaltType.SIDEREAL: {
        "Battles": "Exertion Intimidation Melee Persuasion War",
        "Endings": "Awareness Brawl Bureaucracy Insight Medicine",
        "Journeys": "Athletics Discipline Missile Travel Survival",
        "Secrets": "Investigation Larceny Science Subterfuge Stealth",
        "Serenity": "Animals Appeal Craft Expression Lore",
    },
}
