"""A table, its settings, and the sets of rules that it plays."""

import re
from enum import StrEnum

from rules.characters.fight_kind import FightKind
from rules.core import limits
from rules.core.durations import MONTH
from rules.core.errors import Refusal
from rules.core.records import Count, Record, Snowflake, Value
from rules.core.text import fold, pick, which

SHORTEST_TIMER = 30
LONGEST_TIMER = MONTH


class RuleSet(StrEnum):
    STUNTS = "Stunts"
    TASKS = "Dramatic actions"
    BIDDING = "Bidding and ranks"
    FIGHTS = "Fights and 5dF checks"
    PROWESS = "Prowess"


_ALSO_CALLED = {
    "tasks": RuleSet.TASKS,
    "bids": RuleSet.BIDDING,
    "ranks": RuleSet.BIDDING,
    "drama mechanics": RuleSet.BIDDING,
    "combat": RuleSet.FIGHTS,
    "checks": RuleSet.FIGHTS,
    "5df": RuleSet.FIGHTS,
    "5df checks": RuleSet.FIGHTS,
    "another exalted": RuleSet.FIGHTS,
}


def read_rule_sets(text: str) -> tuple[RuleSet, ...]:
    limits.at_most(len(text), limits.EXPRESSION, "characters in a list of rules")
    if fold(text) in ("all", "everything"):
        return tuple(RuleSet)
    names = re.split(r"[,;\n]| and ", text.lower())
    chosen = {_read_one(name) for name in names if name.strip()}
    if not chosen:
        raise Refusal("Name at least one set of rules, such as Stunts, Fights; or all.")
    return tuple(each for each in RuleSet if each in chosen)


def _read_one(name: str) -> RuleSet:
    """Finds a set of rules by any of its names, or by the start of one, if that can mean only one set."""
    sought = fold(name)
    names = {fold(each): each for each in RuleSet} | _ALSO_CALLED
    if sought in names:
        return names[sought]
    meant = {rule_set for known, rule_set in names.items() if known.startswith(sought)}
    if len(meant) == 1:
        return meant.pop()
    if meant:
        raise which(name, [_with_its_source(each) for each in RuleSet if each in meant])
    return pick(name, {each: each for each in RuleSet}, "set of rules")


def _with_its_source(rule_set: RuleSet) -> str:
    if rule_set is RuleSet.BIDDING:
        return f"{rule_set} (the Drama mechanics)"
    return rule_set


class Settings(Value, frozen=True, tag="Settings"):
    action_points: Count = 5
    agency: Count = 3
    lesser_mortal_stunts: bool = False  # +2 a level on checks, not +3
    round_to_nearest: bool = False
    story_bank: bool = False
    timer: Count = 0  # seconds a turn; 0 is off
    rule_sets: tuple[RuleSet, ...] = tuple(RuleSet)
    fights: FightKind = FightKind.FUDGE
    fights_chosen: bool = False  # or else the GM is offered the choice when a sheet for d10s arrives

    def excess(self) -> str | None:
        if self.timer and not SHORTEST_TIMER <= self.timer <= LONGEST_TIMER:
            return "a turn timer that is out of range"
        return None


class Table(Record, frozen=True, tag="Table"):
    noun = "table"

    server: Snowflake = ""
    places: tuple[Snowflake, ...] = ()  # the channels that are linked to it
    settings: Settings = Settings()
    chapter: Count = 1
    disputes: Count = 0  # this chapter
    bank: Count = 0
    solo: bool = False  # a short-lived table for one person's stunt where they have no seat
    last_places: tuple[Snowflake, ...] = ()  # those that it had when it closed
    secluded: tuple[Snowflake, ...] = ()  # places that not everyone may see: linked ones, and private threads
    former_homes: tuple[Snowflake, ...] = ()  # their log is read in its present home

    def plays(self, rule_set: RuleSet) -> bool:
        return rule_set in self.settings.rule_sets

    @property
    def plays_5df(self) -> bool:
        return self.plays(RuleSet.FIGHTS) and not self.settings.fights.uses_d10s

    @property
    def closed(self) -> bool:
        """Whether it has no channel, having been closed or lost its last one. It can still be restored."""
        return not self.places and not self.solo

    @property
    def home(self) -> str | None:
        """Its first channel."""
        return next(iter(self.places), None)

    def moved_to(self, places: tuple[str, ...], private: bool) -> "Table":
        """Returns a closed table, opened again. If that is in a new home, the log of its old one comes along."""
        former_homes = [each for each in (*self.former_homes, *self.open_home) if each not in places]
        secluded = (*self.secluded, *places[1:])
        if private:
            secluded += places[:1]
        return self.but(
            places=places,
            last_places=(),
            former_homes=tuple(former_homes),
            secluded=tuple(each for each in places if each in secluded),
        )

    @property
    def open_home(self) -> tuple[str, ...]:
        """Where a closed table was played, unless that was somewhere that not everyone could see."""
        return tuple(each for each in self.last_places[:1] if each not in self.secluded)

    def without_place(self, place: str) -> "Table":
        return self.but(
            places=tuple(each for each in self.places if each != place),
            secluded=tuple(each for each in self.secluded if each != place),
        )
