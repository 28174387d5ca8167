"""How fast and how far a character goes, and how far they can safely fall. Distances are in yards."""

import math
from fractions import Fraction

from rules.characters.character import Character
from rules.characters.effects import Figure
from rules.core.errors import Refusal
from rules.dice.pools import Pool
from rules.dice.terms import Term, add_up

TURN = 3  # seconds
SPRINT_BASE = 10
SPRINT_FACTOR = 3
RUN_BASE = 5
RUN_FACTOR = 2
LEAP_ALONG_FOR_ONE_UP = 10
LONGEST_FALL = 300
YARDS_A_DIE = 3
# The difficulties of falling safely as far as one can leap, and twice as far.
TUMBLING = (3, 6)
EXALTED_TUMBLING = (1, 3)
FURTHEST = 1_000_000  # that anyone may type


def skill_trait(character: Character, skill: str) -> str:
    """Returns the trait rolled for a skill: Prowess, unless a minor character has the skill itself."""
    if character.minor and skill in character.traits:
        return skill
    return "Prowess"


def prowess(character: Character, skill: str) -> Term:
    return character.term(skill_trait(character, skill))


def pool(character: Character, attribute: str, skill: str) -> Pool:
    return Pool((character.term(attribute), prowess(character, skill)))


def leap_terms(character: Character) -> tuple[Term, ...]:
    return character.term("Brawn"), prowess(character, "Leaping"), character.term("Essence")


def pace_terms(character: Character, skill: str) -> tuple[Term, ...]:
    return character.term("Dexterity"), prowess(character, skill), character.term("Essence")


def speeds(character: Character) -> dict[str, Fraction]:
    """Returns how far they go in a turn, at each gait."""
    running = Fraction(add_up(pace_terms(character, "Running")))
    swimming = Fraction(add_up(pace_terms(character, "Swimming")))
    gaits = {
        "sprint": SPRINT_BASE + SPRINT_FACTOR * running,
        "run": RUN_BASE + RUN_FACTOR * running,
        "jog": running,
        "walk": character.term("Dexterity").value + Fraction(character.term("Brawn").value, 2),
        "swim": swimming / 2,
        "swim slowly": swimming / 4,
    }
    return {gait: speed * _multiplier(character, Figure.SPEED_TIMES) for gait, speed in gaits.items()}


def _multiplier(character: Character, figure: Figure) -> int:
    return max((term.value for term in character.terms_for(figure)), default=1)


def leap(character: Character, *, standing: bool = False) -> tuple[Fraction, Fraction]:
    """Returns how far they leap along, and how far up."""
    along = Fraction(add_up(leap_terms(character)) * _multiplier(character, Figure.LEAP_TIMES))
    if standing:
        along /= 2
    along = max(Fraction(0), along + add_up(character.terms_for(Figure.LEAP)))
    return along, along / LEAP_ALONG_FOR_ONE_UP


def safe_falls(character: Character) -> dict[int, Fraction]:
    """Returns how far is free, by the difficulty that the Tumbling roll meets."""
    along, up = leap(character)
    easy, hard = EXALTED_TUMBLING if character.exalt else TUMBLING
    return {0: up, easy: along, hard: 2 * along}


def falling_dice(yards: Fraction, free: Fraction) -> int:
    """Returns the dice of damage before soak."""
    harmful_yards = min(yards, Fraction(LONGEST_FALL)) - free
    return max(0, harmful_yards // YARDS_A_DIE)


def distance(yards: float) -> Fraction:
    """Returns a distance that somebody typed, checked and made exact."""
    if not (math.isfinite(yards) and 0 < yards <= FURTHEST):
        raise Refusal(f"A distance must be more than 0 yards, and at most {FURTHEST:,}.")
    return Fraction(str(yards))
