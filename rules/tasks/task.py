"""A Dramatic action, and the arithmetic of its Intervals."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from rules.characters.traits import KNOWN
from rules.core import limits
from rules.core.durations import LONGEST
from rules.core.records import ERASED, GM, Count, Id, Live, Value, Words
from rules.dice.pools import Pool, PoolRoll
from rules.dice.terms import Term
from rules.rolls.attempts import Attempt
from rules.rolls.stunt import NO_CLAIM, Claim
from rules.tasks.scales import MASTER, Scale, successes_needed

# The two prices are in Willpower, which is what the planner budgets.
FORTITUDE_COST = 1
HURRY_COST = 1
DICE_AN_ASSISTANT = 1
ASSISTING = "assisting"

Pair = tuple[str, str]  # an Attribute and an Ability


class Interval(Value, frozen=True, tag="Interval"):
    """One Interval, with the ratings that it was taken with."""

    pair: Pair
    attribute: Term
    ability: Term
    pool: Pool  # the dice that set the Static Value
    attempt: Attempt
    fortitude: bool = False
    hurry: bool = False
    instant: bool = False
    cut_short: bool = False
    ends_the_task: bool = False  # the interruption that cut it short
    faster: Count = 0  # the steps by which effects shorten it
    reward: str = ""  # the record that holds its stunt's reward

    @property
    def rolled(self) -> PoolRoll | None:
        result = self.attempt.result
        return result.rolled if result else None

    @property
    def thrown(self) -> bool:
        """Whether it was rolled, or a stunt's successes were taken in place of a roll."""
        return self.attempt.result is not None and self.attempt.result.thrown

    @property
    def banked_already(self) -> bool:
        """Whether its Static Value is banked. If it is cut short, that stands until its roll replaces it."""
        return self.attempt.result is not None and not self.thrown

    @property
    def binding(self) -> bool:
        """Whether it is too late for the leader to think again about it."""
        return self.thrown or self.cut_short

    @property
    def static_value(self) -> int:
        """What it banks without a roll: half its pool, rounded up, and any extra successes."""
        return max(0, (self.pool.size + 1) // 2 + self.pool.automatic)

    @property
    def successes(self) -> int:
        if self.thrown:
            return self.attempt.settled.total
        return self.static_value

    @property
    def willpower(self) -> int:
        cost = 0
        if self.fortitude:
            cost += FORTITUDE_COST
        if self.hurry:
            cost += HURRY_COST
        return cost

    @property
    def dots(self) -> int:
        return min(self.ability.value + self.faster, MASTER)

    @property
    def label(self) -> str:
        return " + ".join(self.pair)

    def without_labels(self) -> "Interval":
        return self.but(pair=tuple(name if name in KNOWN else ERASED for name in self.pair))


class Deadline(Value, frozen=True, tag="Deadline"):
    """A time limit: so many of the Intervals that so many dots give."""

    number: Count
    dots: Annotated[int, Meta(ge=0, le=MASTER)]
    text: str


class Status(StrEnum):
    ASKED = "waiting for direction"  # its Rank means nothing yet
    UNNEEDED = "not needed"
    RUNNING = "running"
    SUSPENDED = "suspended"
    CONCLUDED = "concluded"
    ENDED = "ended"  # by an interruption
    QUIT = "quit"


class Task(Live, frozen=True, tag="Task"):
    noun = "task"
    portable = True

    leader: Id
    decider: str  # the leader's player
    goal: Words
    rank: Annotated[int, Meta(ge=1, le=5)]
    scale: Scale = Scale.STANDARD
    status: Status = Status.RUNNING
    intervals: tuple[Interval, ...] = ()
    assistants: tuple[Id, ...] = ()  # characters, or the seats of players with no sheet
    volunteers: tuple[Id, ...] = ()  # would-be assistants who came late, and wait for the GM
    abilities: tuple[str, ...] = ()  # those that fit it; none until they are named
    unfit: tuple[str, ...] = ()  # Attributes
    stunt: Claim = NO_CLAIM  # for the next Interval
    # An Interval that waits: for its stunt's rating or choice, because it is slower, or as a Hurry that fell short.
    pending: Interval | None = None
    threat: Words | None = None
    deadline: Deadline | None = None
    directed: bool = True  # False for a request that the GM hasn't made a task of
    time_passed: Count = 0  # the seconds of it that have passed in the story
    # The GM's corrections.
    first_pair: Pair | None = None
    refused: tuple[Pair, ...] = ()
    adjustment: int = 0
    fixed_dots: Annotated[int, Meta(ge=0, le=MASTER)] | None = None

    @property
    def open(self) -> bool:
        return self.status in (Status.ASKED, Status.RUNNING, Status.SUSPENDED)

    @property
    def owner(self) -> str:
        return self.decider

    @property
    def needs(self) -> tuple[str, ...]:
        return (self.leader, *self.assistants, *self.volunteers)

    @property
    def waits_on(self) -> tuple[str, ...]:
        if not self.open:
            return ()
        deciders = []
        has_a_stunt_to_use = self.stunt.rated_by_gm and self.status is Status.RUNNING
        if (self.pending or has_a_stunt_to_use) and not self.stunt.unrated:
            deciders.append(self.decider)
        if self.volunteers or self.stunt.unrated or self.status is Status.ASKED:
            deciders.append(GM)
        return tuple(deciders)

    @property
    def undecided_hurry(self) -> Interval | None:
        """The pending Interval, if it is a Hurry that was rolled and fell short."""
        if self.pending and self.pending.thrown:
            return self.pending
        return None

    @property
    def latest(self) -> Interval | None:
        """The Interval that waits, or else the last one banked."""
        return self.pending or next(reversed(self.intervals), None)

    @property
    def need(self) -> int:
        return successes_needed(self.rank)

    @property
    def successes(self) -> int:
        return max(0, self.banked + self.adjustment)

    @property
    def banked(self) -> int:
        """The successes from its Intervals, before any correction."""
        return sum(each.successes for each in self.intervals)

    @property
    def timed(self) -> list[Interval]:
        return [each for each in self.intervals if not each.instant]

    @property
    def dots(self) -> int:
        """The rating that sets the length of every Interval, past ones too: the lowest Ability used."""
        if self.fixed_dots is not None:
            return self.fixed_dots
        return min((each.dots for each in self.timed), default=MASTER)

    @property
    def elapsed(self) -> str:
        return self.scale.span(len(self.timed), self.dots)

    @property
    def progress(self) -> str:
        if not self.directed:
            return "no Rank yet"
        return f"{self.successes}/{self.need}, {self.elapsed}"

    @property
    def seconds_elapsed(self) -> int:
        """The story time taken. It is 0 on a scale that has no clock, or if it is more than can be let pass at once."""
        seconds = self.scale.length(len(self.timed), self.dots) * self.scale.seconds_a_unit
        return seconds if seconds <= LONGEST else 0

    @property
    def seconds_to_pass(self) -> int:
        """The story time that it has taken, and that the GM has yet to let pass."""
        return max(0, self.seconds_elapsed - self.time_passed)

    @property
    def time_allowed(self) -> int:
        assert self.deadline
        return self.scale.length(self.deadline.number, self.deadline.dots)

    @property
    def late(self) -> bool:
        return self.deadline is not None and self.scale.length(len(self.timed), self.dots) > self.time_allowed

    def without_labels(self) -> "Task":
        return self.but(first_pair=None, refused=(), abilities=(), unfit=())

    @property
    def pair_owed(self) -> Pair | None:
        """The GM's first pair, until it has been taken."""
        if self.intervals or self.undecided_hurry:
            return None
        return self.first_pair

    def fits(self, pair: Pair) -> bool:
        attribute, ability = pair
        return pair == self.first_pair or (ability in self.abilities and attribute not in self.unfit)

    def is_tangent(self, pair: Pair) -> bool:
        return bool(self.abilities) and not self.fits(pair)

    def rolls(self, interval: Interval) -> bool:
        """Returns whether an Interval is to be rolled, in place of banking its Static Value."""
        return interval.hurry or interval.cut_short or self.threat is not None

    def exhausted(self, pair: Pair) -> bool:
        return any(each.pair == pair for each in self.intervals)

    @property
    def assistance(self) -> tuple[Term, ...]:
        """The dice that its assistants add to each Interval."""
        if not self.assistants:
            return ()
        return (Term(ASSISTING, len(self.assistants) * DICE_AN_ASSISTANT),)

    def bank(self, interval: Interval) -> "Task":
        limits.at_most(len(self.intervals) + 1, limits.LIST, "Intervals in a task")
        task = self.but(intervals=(*self.intervals, interval), pending=None)
        # A correction can't take away more than there is, or it would swallow later successes.
        return task.but(adjustment=max(task.adjustment, -task.banked)).with_status_updated()

    def with_status_updated(self) -> "Task":
        """Concludes the task if it has its successes, or reopens it if a correction has taken them away."""
        if self.successes >= self.need:
            return self.but(status=Status.CONCLUDED, pending=None, volunteers=())
        if self.status is Status.CONCLUDED:
            return self.but(status=Status.RUNNING)
        return self

    def slowed_by(self, interval: Interval) -> bool:
        """Returns whether an Interval would lengthen those already taken."""
        return bool(self.timed) and self.bank(interval).dots < self.dots
