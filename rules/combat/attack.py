"""One attack: an open roll with two sides. It has several blows if a group makes it, or it has several targets."""

from typing import Annotated, NamedTuple

from msgspec import Meta

from rules.characters.health import Health
from rules.characters.lasting import Lasting
from rules.checks.check import Check
from rules.combat.blow import Blow
from rules.combat.combatant import Combatant
from rules.core import limits
from rules.core.records import GM, Count, Id, Value
from rules.rolls.open_roll import OpenRoll


class Side(NamedTuple):
    """One side of one blow."""

    blow: int
    defending: bool


class Snapshot(Value, frozen=True, tag="Snapshot"):
    """How somebody stood when the blows fell. The fight moves on, and they may yet be worked out afresh."""

    combatant: Combatant
    health: Health
    lasting: tuple[Lasting, ...]
    health_after: Health


class Attack(OpenRoll, frozen=True, tag="Attack"):
    noun = "attack"
    ends_at_next_roll = False  # it has two sides

    fight: Id
    blows: Annotated[tuple[Blow, ...], Meta(min_length=1, max_length=limits.COMBATANTS)]
    needs_its_stunt: bool = False  # for its other targets
    called_off: bool = False
    turn: Count = 0  # format 1 didn't note this
    # From when it is first settled until the next action:
    snapshots: tuple[Snapshot, ...] = ()
    actions_taken: Count = 0  # in the fight

    @property
    def revisable(self) -> bool:
        """Whether it is settled, but may still be added to."""
        return self.done and bool(self.snapshots)

    @property
    def open(self) -> bool:
        return super().open or self.revisable

    @property
    def fighters(self) -> list[str]:
        """Everyone in it, attackers first."""
        attackers = [blow.attacker for blow in self.blows]
        return list(dict.fromkeys(attackers + [blow.defender for blow in self.blows]))

    @property
    def needs(self) -> tuple[str, ...]:
        if self.done and not self.revisable:
            return super().needs
        return (*super().needs, *self.fighters, self.fight)

    @property
    def waits_on(self) -> tuple[str, ...]:
        if self.done:
            return super().waits_on
        if self.unrated:
            return (GM,)
        return tuple(dict.fromkeys(blow.awaited for blow in self.blows if blow.awaited))

    @property
    def sides(self) -> list[Side]:
        return [Side(number, defending) for number in range(len(self.blows)) for defending in (False, True)]

    @property
    def unrated(self) -> Side | None:
        """The first side whose stunt waits for the GM."""
        return next((side for side in self.sides if self.check(side).unrated), None)

    def check(self, side: Side) -> Check:
        return self.blows[side.blow].check(side.defending)

    def sharing(self, side: Side) -> list[int]:
        """The blows that have this side's check. One attacker makes one roll against all their targets."""
        if side.defending:
            return [side.blow]
        attacker = self.blows[side.blow].attacker
        return [number for number, blow in enumerate(self.blows) if blow.attacker == attacker]

    def with_blow(self, number: int, blow: Blow) -> "Attack":
        return self.but(blows=(*self.blows[:number], blow, *self.blows[number + 1 :]))

    def with_check(self, side: Side, check: Check) -> "Attack":
        attack = self
        for number in self.sharing(side):
            attack = attack.with_blow(number, self.blows[number].with_check(side.defending, check))
        return attack

    def charms_used_by(self, character: str) -> set[str]:
        checks = [self.check(side) for side in self.sides]
        return {name for check in checks if check.character == character for name in check.receipt.charms}

    def snapshot_of(self, character: str) -> Snapshot | None:
        return next((each for each in self.snapshots if each.combatant.character == character), None)
