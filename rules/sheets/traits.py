"""The traits that the bot knows: those of the five sources and of Exalted 1e and 2e."""

import unicodedata
from collections.abc import Iterable
from enum import StrEnum

from rules.records import Value
from rules.text import Choice, fold


def _names(text: str) -> tuple[str, ...]:
    return tuple(name.strip() for name in text.split(","))


ATTRIBUTES = _names(
    """Strength, Dexterity, Stamina, Brawn, Charisma, Presence, Manipulation, Appearance, Composure,
    Perception, Intelligence, Insight, Wits, Resolve"""
)
ABILITIES = _names(
    """Alertness, Animals, Appeal, Archery, Athletics, Awareness, Brawl, Bureaucracy, Climbing, Craft,
    Discipline, Dodge, Endurance, Exertion, Expression, Insight, Integrity, Intimidation, Investigation,
    Larceny, Leaping, Linguistics, Lore, Martial Arts, Medicine, Melee, Missile, Navigation, Occult,
    Performance, Persuasion, Pilot, Presence, Prowess, Resistance, Ride, Running, Sail, Sailing, Science,
    Socialize, Stealth, Subterfuge, Survival, Swimming, Thrown, Travel, Tumbling, War"""
)
VIRTUES = _names("Compassion, Conviction, Temperance, Valor, Empathy, Prudence")
# Another Exalted renames two Virtues. A sheet has one name or the other.
SAME_VIRTUE = {"Compassion": "Empathy", "Temperance": "Prudence"}
SAME_VIRTUE |= {new: old for old, new in SAME_VIRTUE.items()}
OTHERS = _names(
    """Essence, Willpower, Motes, Soak, Aggravated Soak, Health, Minor Slots, Serious Slots, Critical Slots"""
)
# Written like traits on a sheet, but they are what is left of a pool, not ratings.
POOLS = _names("Agency, Willpower Left, Motes Left, Health Checked")
# Backgrounds that a sheet may well have several of.
REPEATABLE = _names("Allies, Ally, Artifact, Backing, Contacts, Familiar, Hearthstone, Manse, Mentor")
KNOWN = tuple(dict.fromkeys(ATTRIBUTES + ABILITIES + VIRTUES + OTHERS))


def trait_key(name: str) -> str:
    """Martial Arts, martial-arts and MartialArts are one trait."""
    if name.isascii() and name.isalpha():  # nearly always, and every pool asks many times
        return name.lower()
    return "".join(c for c in fold(name) if c.isalnum() or unicodedata.category(c).startswith("M"))


KNOWN_BY_KEY = {trait_key(name): name for name in KNOWN} | {
    "valour": "Valor",
    "socialise": "Socialize",
    "crafts": "Craft",
    "wp": "Willpower",
}
# What these have always meant on an Exalted sheet, though other traits start the same way.
SHORTHAND = {"app": "Appearance", "int": "Intelligence", "per": "Perception", "ma": "Martial Arts"}


class ExaltType(Choice):
    MORTAL = "Mortal"
    SOLAR = "Solar"
    ABYSSAL = "Abyssal"
    LUNAR = "Lunar"
    SIDEREAL = "Sidereal"
    DRAGON_BLOODED = "Dragon-Blooded"

    @classmethod
    def read(cls, text: str) -> "ExaltType":
        key = trait_key(text).removeprefix("heroic").removesuffix("exalted").removesuffix("exalt")
        return super().read("dragon" if key in ("db", "terrestrial", "dragonblooded") else key or text)


TYPE_OF_CASTE = {
    caste: exalt
    for exalt, castes in {
        ExaltType.SOLAR: "Dawn, Zenith, Twilight, Night, Eclipse",
        ExaltType.ABYSSAL: "Dusk, Midnight, Daybreak, Day, Moonshadow",
        ExaltType.LUNAR: "Full Moon, Changing Moon, No Moon, Casteless",
        ExaltType.SIDEREAL: "Journeys, Serenity, Battles, Secrets, Endings",
        ExaltType.DRAGON_BLOODED: "Air, Earth, Fire, Water, Wood",
    }.items()
    for caste in _names(castes)
}


class Role(StrEnum):
    ATTRIBUTE = "attribute"
    ABILITY = "ability"
    SPECIALTY = "specialty"
    OTHER = "other"


class Term(Value, frozen=True):
    """One labelled part of a sum, such as Dexterity 4. A bare number has no name."""

    name: str
    value: int
    role: Role = Role.OTHER


def add_up(terms: Iterable[Term]) -> int:
    return sum(term.value for term in terms)
