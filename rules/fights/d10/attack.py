"""An attack on d10s, and its strikes. It has several if a group makes it, or somebody attacks more than once."""

from typing import Annotated

from msgspec import Meta

from rules.characters.costs import NO_RECEIPT, Receipt
from rules.characters.equipment import Weapon
from rules.characters.levels import say_levels
from rules.core import limits
from rules.core.records import GM, Count, Id, Value
from rules.fights.d10.damage import Damage
from rules.fights.d10.figures import DefenceValue
from rules.fights.defences import NO_DEFENCE, Defence
from rules.rolls.attempts import Attempt
from rules.rolls.open_roll import OpenRoll


class Outcome(Value, frozen=True, tag="Outcome", omit_defaults=True):
    defended_by: Defence = NO_DEFENCE
    dv: DefenceValue | None = None
    perfect: bool = False
    receipt: Receipt = NO_RECEIPT  # of the defence
    damage: Damage | None = None  # if it hit
    penalty: Count = 0  # the defender's afterwards
    felled: bool = False
    wasted: bool = False  # an earlier strike had felled its target


class Strike(Value, frozen=True, tag="Strike", omit_defaults=True):
    attacker: Id
    defender: Id
    weapon: Weapon
    offence: Attempt
    difficulty: Count = 0
    onslaught: Count = 0  # the attacker's earlier strikes on this target
    defence: Attempt = Attempt()  # what the defender has added and, if it is rolled, what it came to
    awaited: str | None = None  # the defender's decider, while they may answer
    outcome: Outcome | None = None

    @property
    def successes(self) -> int:
        return self.offence.settled.total

    @property
    def hits(self) -> bool:
        return self.outcome is not None and self.outcome.damage is not None

    @property
    def levels(self) -> int:
        damage = self.outcome.damage if self.outcome else None
        return damage.levels if damage else 0

    @property
    def result(self) -> str:
        """What it came to, such as 'a miss' or '3 lethal levels'."""
        assert self.outcome
        damage = self.outcome.damage
        if damage and damage.levels:
            return say_levels(damage.levels, damage.harm)
        if damage:
            return "a hit, but no harm"
        if self.offence.settled.botch:
            return "a botch"
        return "a miss"


class D10Attack(OpenRoll, frozen=True, tag="D10Attack"):
    noun = "attack"
    ends_at_next_roll = False  # it has two sides

    fight: Id
    strikes: Annotated[tuple[Strike, ...], Meta(min_length=1, max_length=limits.COMBATANTS)]
    chooser: str  # the decider who takes or rolls its stunt
    moment: str = ""  # the fight's turn or tick
    called_off: bool = False

    @property
    def thrown(self) -> bool:
        return self.strikes[0].offence.result is not None

    @property
    def needs(self) -> tuple[str, ...]:
        if self.done:
            return super().needs
        fighters = [id for each in self.strikes if not each.outcome for id in (each.attacker, each.defender)]
        return (*super().needs, *fighters, self.fight)

    @property
    def waits_on(self) -> tuple[str, ...]:
        if self.done:
            return super().waits_on
        if not self.thrown:
            return (GM if self.strikes[0].offence.stunt.unrated else self.chooser,)
        deciders = [
            GM if each.defence.stunt.unrated else each.awaited for each in self.strikes if each.awaited
        ]
        return tuple(dict.fromkeys(filter(None, deciders)))

    @property
    def waiting(self) -> list[int]:
        """The strikes that wait for their defenders, who each answer one at a time."""
        return [number for number, strike in enumerate(self.strikes) if strike.awaited]

    def with_strike(self, number: int, strike: Strike) -> "D10Attack":
        return self.but(strikes=(*self.strikes[:number], strike, *self.strikes[number + 1 :]))

    def with_defence(self, number: int, defence: Attempt) -> "D10Attack":
        return self.with_strike(number, self.strikes[number].but(defence=defence))
