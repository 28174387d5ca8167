"""Holds what a reader found in a sheet."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from enum import Enum, auto

from rules.characters.beings import TYPE_OF_CASTE, read_type
from rules.characters.character import Specialty
from rules.characters.equipment import Armour, Aspect, Weapon
from rules.characters.health import Severity
from rules.characters.levels import Harm, Levels
from rules.characters.ranks import Ranked
from rules.characters.reserves import Track
from rules.characters.sheet import Charm
from rules.characters.traits import REPEATABLE, SAME_VIRTUE, family, highest_rating, trait_key
from rules.core import limits
from rules.core.errors import Refusal
from rules.core.text import fold, quote

# Written like traits, but they say how a character stands just now.
AGENCY = "Agency"
WILLPOWER_LEFT = "Willpower left"
MOTES_LEFT = "Motes left"
PERSONAL_LEFT = "Personal motes left"
PERIPHERAL_LEFT = "Peripheral motes left"
COMMITTED = "Committed"
HEALTH_CHECKED = "Health checked"
LEVELS_LOST = {harm: f"{harm.capitalize()} taken" for harm in Harm}
LEFT_OF = {
    "Willpower": WILLPOWER_LEFT,
    "Motes": MOTES_LEFT,
    "Personal Motes": PERSONAL_LEFT,
    "Peripheral Motes": PERIPHERAL_LEFT,
}
STATE = (AGENCY, COMMITTED, HEALTH_CHECKED, *LEFT_OF.values(), *LEVELS_LOST.values())

_ORDINALS = ("second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")


class Misshapen(Refusal):
    """Some text isn't in a form that can be read. It may be only a remark, so it becomes a note."""


class Clash(Refusal):
    """A second value is given for something."""

    def __init__(self, name: str, first: object, second: object) -> None:
        self.name = name
        self.fact = f"{name} is given twice, as {first} and as {second}."
        super().__init__(f"{self.fact} Keep one of them.")


class SoakIs(Enum):
    """What a lone figure for Soak means at a table that fights with d10s."""

    TOTAL = auto()
    ARMOUR = auto()
    FOR_5DF = auto()


@dataclass
class Reading:
    strict: bool = False  # typed into a box, so a mistake is refused, being easy to type again
    name: str | None = None
    title: str | None = None  # what the sheet is headed, which names it if nothing else does
    type: str | None = None
    caste: str | None = None
    minor: bool | None = None
    traits: dict[str, int] = field(default_factory=dict)
    backgrounds: list[str] = field(default_factory=list)
    specialties: dict[tuple[str, str], Specialty] = field(default_factory=dict)
    state: dict[str, int] = field(default_factory=dict)
    tracks: dict[str, Track] = field(default_factory=dict)
    charms: dict[str, Charm] = field(default_factory=dict)
    exact_charms: set[str] = field(default_factory=set)  # whose parts were quoted, and so aren't checked
    aspects: list[Aspect] = field(default_factory=list)
    weapons: list[Weapon] = field(default_factory=list)
    armour: Armour | None = None
    armour_name: str = ""  # of one that has only a lone figure
    health_levels: Levels = ()
    soak_is: SoakIs = field(default=SoakIs.TOTAL, compare=False)
    ranks: list[Ranked] = field(default_factory=list)
    macros: list[tuple[str, str]] = field(default_factory=list)  # read later, against the finished sheet
    wounds: list[tuple[Severity, str]] = field(default_factory=list)
    channelled: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)  # the notes that were meant to be read
    # What needs a look, as sentences.
    clashes: dict[str, str] = field(default_factory=dict)  # the first for each trait
    warnings: dict[str, None] = field(default_factory=dict)  # as keys, so that none is said twice
    cause: str = field(default="", compare=False)  # why the first thing that wasn't read wasn't
    spelling: dict[str, str] = field(default_factory=dict, compare=False)  # of each trait, by `_key`

    @property
    def is_empty(self) -> bool:
        """Tells whether nothing was read that would change a sheet."""
        without_remarks = replace(self, title=None, notes=[], unread=[], clashes={}, warnings={})
        return without_remarks == Reading(self.strict)

    def require_something(self) -> None:
        """Refuses a text in which nothing could be read."""
        if not self.is_empty:
            return
        what = quote(self.notes[0]) if self.notes else "that"
        advice = f"Write them like Dexterity 4, Melee 3, with ratings from 0 to {limits.RATING}."
        raise Refusal(f"I found no traits in {what}. {self.cause or advice}")

    def copy(self) -> "Reading":
        """Returns a copy to write to a sheet, which adds to its notes and warnings."""
        return replace(self, notes=list(self.notes), unread=list(self.unread), warnings=dict(self.warnings))

    def with_options(self, name: str | None, exalt: str | None, minor: bool | None = None) -> "Reading":
        """Returns a copy with what was typed in a command's other boxes, which outranks the text."""
        reading = replace(self)
        if name:
            reading.name = name
        if exalt and exalt.strip():
            reading.type = read_type(exalt)
        if minor is not None:
            reading.minor = minor
        return reading

    def warn(self, warning: str) -> None:
        self.warnings[warning] = None

    def object_to(self, refusal: Refusal, line: str = "") -> None:
        """Says why something is in the notes. If the reading is strict, a mistake is refused instead."""
        if self.strict and not isinstance(refusal, Misshapen):
            raise refusal
        self.cause = self.cause or str(refusal)
        if isinstance(refusal, Clash):
            self.clashes.setdefault(refusal.name, f"{refusal.fact} The first stands.")
        elif line:
            self.warn(f"Not read, and kept as a note: {quote(line)}. {refusal}".removesuffix(". "))
        else:
            self.warn(f"{refusal} That part is in the notes.")

    @contextmanager
    def or_note(self, line: str) -> Iterator[None]:
        """Makes a line a note, if the rules refuse what it says."""
        try:
            yield
        except Refusal as refusal:
            self.object_to(refusal, line)
            self.notes.append(line)
            self.unread.append(line)

    def has(self, trait: str) -> bool:
        return _key(trait) in self.spelling

    def rate(self, name: str, number: str, background: bool = False) -> str:
        """Adds a trait with a number as it was written. Returns its name, as the sheet will have it."""
        rating = in_range(name, number, highest_rating(name))
        name = self.unused_name(self.spelling.get(_key(name), name))
        first = self.traits.get(name, rating)
        if first != rating:
            raise Clash(name, first, rating)
        self.add_trait(name, rating, background)
        return name

    def set_state(self, name: str, number: str) -> None:
        """Sets one of the figures in STATE, from a number as it was written."""
        figure = in_range(name, number, limits.NUMBER)
        first = self.state.setdefault(name, figure)
        if first != figure:
            raise Clash(name, first, figure)

    def add_trait(self, name: str, rating: int, background: bool = False) -> None:
        limits.at_most(len(name), limits.NAME, "characters in a trait's name")
        _require_room(self.traits, name, limits.TRAITS, "traits on a sheet")
        self.traits[name] = rating
        self.spelling[_key(name)] = name
        if background:
            self.backgrounds.append(name)

    def unused_name(self, name: str) -> str:
        """Returns the name to give a trait that may be repeated: a second unnamed Artifact is Artifact (second)."""
        if name not in self.traits or family(name) not in REPEATABLE:
            return name
        for ordinal in _ORDINALS:
            numbered = f"{family(name)} ({ordinal})"
            if numbered not in self.traits:
                return numbered
        return name

    def add_specialty(self, specialty: Specialty) -> None:
        limits.at_most(len(specialty.name), limits.NAME, "characters in a specialty's name")
        limits.within(specialty.rating, 1, limits.SPECIALTY_RATING, f"The specialty {specialty.name}")
        key = specialty.ability, trait_key(specialty.name)
        if key in self.specialties:
            specialty = max(self.specialties[key], specialty, key=lambda each: each.rating)
        else:
            limits.at_most(len(self.specialties) + 1, limits.TRAITS, "specialties on a sheet")
            others = sum(ability == specialty.ability for ability, _ in self.specialties)
            limits.at_most(others + 1, limits.SPECIALTIES, f"specialties in {specialty.ability}")
        self.specialties[key] = specialty

    def add_track(self, track: Track) -> None:
        limits.within(track.value, 0, limits.TRACK, track.name)
        if track.maximum is not None:
            limits.within(track.maximum, track.value, limits.TRACK, f"The maximum of {track.name}")
        key = fold(track.name)
        _require_room(self.tracks, key, limits.TRACKS, "tracks on a sheet")
        first = self.tracks.setdefault(key, track)
        if first.value != track.value:
            raise Clash(track.name, first.value, track.value)

    def add_charm(self, charm: Charm) -> None:
        """Adds a Charm. One that is listed again keeps what was first said of it, and gains what wasn't."""
        limits.at_most(len(charm.name), limits.NAME, "characters in a Charm's name")
        for part in charm.cost, charm.lasts, charm.effect:
            limits.at_most(len(part), limits.EXPRESSION, "characters in a Charm's cost, duration or effect")
        key = fold(charm.name)
        _require_room(self.charms, key, limits.CHARMS, "Charms on a sheet")
        self.charms[key] = completed_from(self.charms.get(key, charm), charm)

    def settle_type(self) -> None:
        """Takes the type from the caste, if nothing else gave it."""
        if self.caste and not self.type:
            self.type = TYPE_OF_CASTE[self.caste]


def completed_from(charm: Charm, other: Charm) -> Charm:
    """Returns a Charm with each part that it lacks taken from another."""
    return charm.but(
        cost=charm.cost or other.cost,
        lasts=charm.lasts or other.lasts,
        effect=charm.effect or other.effect,
        text=charm.text or other.text,
    )


def in_range(name: str, number: str, highest: int) -> int:
    if not number.isdecimal() or len(number) > 8 or int(number) > highest:
        raise Refusal(f"{name} is {quote(number)}, but ratings go from 0 to {highest:,}.")
    return int(number)


def _key(name: str) -> str:
    """Returns a trait's key, which is the same for both of a Virtue's names."""
    return trait_key(min(name, SAME_VIRTUE.get(name, name)))


def _require_room(keys: Collection[str], key: str, limit: int, what: str) -> None:
    """Refuses if, with this key among them, there would be more keys than the limit."""
    if key not in keys:
        limits.at_most(len(keys) + 1, limit, what)
