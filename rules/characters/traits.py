"""Lists the traits that the bot knows: those of the five sources and of Exalted 1e and 2e."""

import re
import unicodedata
from functools import lru_cache

from rules.characters.levels import Harm
from rules.core import limits
from rules.core.text import fold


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
MOTE_POOLS = _names("Motes, Personal Motes, Peripheral Motes")
FIGHT_FIGURES = _names(
    "Soak, Aggravated Soak, Health, Minor Slots, Serious Slots, Critical Slots, Mobility, Initiative, Size"
)
OTHERS = ("Essence", "Willpower", *MOTE_POOLS, *FIGHT_FIGURES)
# Figures that are typed whole, in place of being worked out. They aren't KNOWN, so a macro may be called Attack.
ATTACK = "Attack"
DEFENCE = "Defence"
DODGE_DV = "Dodge DV"
PARRY_DV = "Parry DV"
JOIN_BATTLE = "Join Battle"
HARDNESS = "Hardness"
EXTRA = "Extra"
DAMAGES = {Harm.LETHAL: "Damage", Harm.BASHING: "Bashing Damage", Harm.AGGRAVATED: "Aggravated Damage"}
SOAKS = {Harm.LETHAL: "Lethal Soak", Harm.BASHING: "Bashing Soak"}
_SINGLE_TOTALS = (ATTACK, DEFENCE, DODGE_DV, PARRY_DV, JOIN_BATTLE, HARDNESS, EXTRA)
TOTALS = (*_SINGLE_TOTALS, *DAMAGES.values(), *SOAKS.values())
# A sheet may have several kinds of these, each an Ability of its own, such as Craft (Fire).
WITH_KINDS = ("Craft", "Martial Arts")
# A sheet may well have several of these.
REPEATABLE = _names("Allies, Ally, Artifact, Backing, Contacts, Familiar, Hearthstone, Manse, Mentor")
BACKGROUNDS = REPEATABLE + _names(
    """Acquaintances, Arsenal, Breeding, Command, Connections, Cult, Demesne, Followers, Heart's Blood,
    Henchmen, Influence, Inheritance, Liege, Reputation, Resources, Retainers, Salary, Sanctum, Savant, Sifu,
    Spies, Whispers"""
)
# The Skill that each of these stands in for in a 5dF fight, where it is the higher.
FIGHTING_SKILL = {"Martial Arts": "Brawl", "Dodge": "Athletics"}
KNOWN = tuple(dict.fromkeys(ATTRIBUTES + ABILITIES + VIRTUES + OTHERS))


_NOT_IN_A_KEY = re.compile("[^a-z0-9]+")


@lru_cache(maxsize=512)  # writing one sheet's macros asks for each of its names many times
def trait_key(name: str) -> str:
    """Returns the form in which spellings of one trait are equal: Martial Arts, martial-arts and MartialArts."""
    if name.isascii():
        return _NOT_IN_A_KEY.sub("", name.lower())
    return "".join(c for c in fold(name) if c.isalnum() or unicodedata.category(c).startswith("M"))


KNOWN_BY_KEY = {trait_key(name): name for name in KNOWN} | {
    "valour": "Valor",
    "socialise": "Socialize",
    "crafts": "Craft",
    "wp": "Willpower",
}
# What these have always meant on an Exalted sheet, though other traits start the same way.
SHORTHAND = {"app": "Appearance", "int": "Intelligence", "per": "Perception", "ma": "Martial Arts"}


def family(trait: str) -> str:
    """Returns a trait's name without its kind: Craft, for Craft (Fire)."""
    return trait.partition(" (")[0]


def highest_rating(trait: str) -> int:
    if trait in MOTE_POOLS:
        return limits.NUMBER
    if trait in (*TOTALS, "Soak", "Aggravated Soak"):
        return limits.FIGURE
    return limits.RATING
