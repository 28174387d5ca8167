"""One card on which several characters each roll from their own sheet."""

from rules.characters.character import Character
from rules.checks.check import Check
from rules.core import limits
from rules.core.records import GM, Id, Value, Words
from rules.fights.d10.figures import DefenceValue
from rules.rolls.attempts import Attempt
from rules.rolls.open_roll import OpenRoll
from rules.rolls.stunt import Claim
from rules.table.journal import Sight


class Entrant(Value, frozen=True, tag="Entrant"):
    character: Id
    decider: str
    pool: Words  # as typed, to be read against their sheet when they roll
    silent: bool = False  # they were rolled for, so nothing may be spent
    excused: bool = False  # and their sheet couldn't roll it
    attempt: Attempt = Attempt()  # what they have declared and, on d10s, what it came to
    check: Check | None = None  # on 5dF, once they have rolled
    dv: DefenceValue | None = None  # a mental one, in place of rolling

    @property
    def total(self) -> int | None:
        """What they rolled or took, or None until they have."""
        if self.check:
            return self.check.total
        if self.dv:
            return self.dv.total
        if self.attempt.result:
            return self.attempt.result.total
        return None

    @property
    def has_rolled(self) -> bool:
        return self.total is not None or self.excused

    @property
    def stunt(self) -> Claim:
        return (self.check or self.attempt).stunt

    @property
    def is_ready(self) -> bool:
        """Whether nothing stands between them and their roll."""
        return not (self.has_rolled or self.stunt.unrated)

    @property
    def score(self) -> tuple[bool, int, bool]:
        """A key for comparing results. A botch, or a failed chance roll, loses to all else, and a DV wins a tie."""
        result = self.attempt.result
        botched = bool(result and result.botch) or bool(self.check and self.check.failed_outright)
        return self.total is not None and not botched, self.total or 0, self.dv is not None


class Call(OpenRoll, frozen=True, tag="Call"):
    noun = "call for a roll"
    ends_at_next_roll = False

    entrants: tuple[Entrant, ...]
    fudge: bool  # 5dF checks, and not pools of d10s
    target: int | None = None
    note: Words | None = None
    secret: bool = False
    opposed: bool = False

    @property
    def key(self) -> str:
        return self.place

    @property
    def needs(self) -> tuple[str, ...]:
        if self.done:
            return super().needs
        return (*super().needs, *(each.character for each in self.entrants))

    @property
    def all_in(self) -> bool:
        return all(each.has_rolled and not each.stunt.unrated for each in self.entrants)

    @property
    def hidden(self) -> bool:
        """Whether results are kept back. In an opposed roll, neither may spend knowing what the other has rolled."""
        one_has_yet_to = not (self.done or all(each.has_rolled for each in self.entrants))
        return self.secret or (self.opposed and one_has_yet_to)

    @property
    def waits_on(self) -> tuple[str, ...]:
        if self.done and self.secret:
            return ()  # a reward that waited would tell who had succeeded
        if self.done:
            return super().waits_on
        deciders = [GM for each in self.entrants if each.stunt.unrated]
        deciders += [each.decider for each in self.entrants if each.is_ready]
        if self.secret and self.all_in:
            deciders.append(GM)  # to read it
        return tuple(dict.fromkeys([*deciders, *super().waits_on]))

    @property
    def winner(self) -> Entrant | None:
        """The winner of an opposed roll, or None for a tie."""
        first, second = self.entrants
        if first.score == second.score:
            return None
        return max(self.entrants, key=lambda each: each.score)

    def sight(self, roller: Character | None) -> Sight:
        if roller and self.hidden:
            return Sight.of(roller, secret_for=roller.decider)
        return Sight.of(roller)

    def succeeded(self, entrant: Entrant) -> bool:
        if self.opposed:
            return self.all_in and self.winner == entrant
        if entrant.check:
            return entrant.check.meets(self.target)
        result = entrant.attempt.result
        return result is not None and result.succeeded

    def entrant(self, character: str) -> Entrant:
        return next(each for each in self.entrants if each.character == character)

    def with_entrant(self, new: Entrant) -> "Call":
        entrants = tuple(new if each.character == new.character else each for each in self.entrants)
        return self.but(entrants=entrants)

    def excess(self) -> str | None:
        if not 0 < len(self.entrants) <= limits.CALLED or (self.opposed and len(self.entrants) != 2):
            return "the wrong number of characters in a call for a roll"
        return None
