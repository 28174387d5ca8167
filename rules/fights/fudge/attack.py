"""An attack and its blows. It has several if a group makes it, or it has several targets."""

from typing import Annotated, NamedTuple

from msgspec import Meta

from rules.characters.effects import Effect, Figure
from rules.characters.equipment import Weapon
from rules.characters.health import LADDER, Health, Severity, say_landed
from rules.characters.lasting import Lasting
from rules.characters.levels import Harm
from rules.checks.check import Check
from rules.core import limits
from rules.core.records import GM, Count, Id, Value, Words
from rules.dice.terms import Term, add_up
from rules.fights.defences import Defence, Threat
from rules.fights.fight import Combatant
from rules.rolls.open_roll import OpenRoll


class Blow(Value, frozen=True, tag="Blow"):
    weapon: Weapon
    offence: Check
    defence: Check  # with no terms if there is none
    defended_by: Defence
    avoidance: Count = 0
    near: bool = False  # the attacker says that they are close already, so there is no avoidance
    difficulty: Count = 0
    coordinated_onslaught: Count = 0
    awaited: str | None = None  # the decider of the side that is losing, while it may yet answer
    stood: bool = False  # that side has accepted it
    wound_name: Words | None = None
    # As the fight, both sheets and any earlier blows now have it:
    situation: tuple[Term, ...] = ()
    floor: int = 0
    soak: int = 0
    added_soak: tuple[Term, ...] = ()  # the part of `soak` that has names
    added_damage: tuple[Term, ...] = ()
    aggravated_by: tuple[Term, ...] = ()
    on_the_attack: tuple[Effect, ...] = ()  # its other effects that apply
    perfect: tuple[Term, ...] = ()
    counters: bool = False
    countered: bool = False  # the defender has been given their action for it
    size: Count = 0  # the defender's
    reached: Severity | None = None  # None is a Health box
    landed: Severity | None = None  # once it has rolled up
    wasted: bool = False  # an earlier blow has Taken Out its target

    @property
    def attacker(self) -> str:
        return self.offence.character

    @property
    def defender(self) -> str:
        return self.defence.character

    def check(self, defending: bool) -> Check:
        if defending:
            return self.defence
        return self.offence

    def with_check(self, defending: bool, check: Check) -> "Blow":
        if defending:
            return self.but(defence=check)
        return self.but(offence=check)

    @property
    def attack_items(self) -> tuple[Term, ...]:
        penalties = Term("avoidance", -self.avoidance), Term("difficulty", -self.difficulty)
        return (*self.offence.items, *(each for each in penalties if each.value))

    @property
    def attack_total(self) -> int:
        return self.offence.total - self.avoidance - self.difficulty

    @property
    def defended(self) -> bool:
        return bool(self.defence.terms) and not self.defence.botched

    @property
    def defence_items(self) -> tuple[Term, ...]:
        if not self.defended:
            return ()
        return (*self.defence.items, *self.situation)

    @property
    def defence_total(self) -> int:
        return max(add_up(self.defence_items), self.floor)

    @property
    def margin(self) -> int:
        margin = self.attack_total - self.defence_total
        return max(1, margin) if self.has(Figure.SURE_HIT) else margin

    def has(self, figure: Figure) -> bool:
        return any(each.figure is figure for each in self.on_the_attack)

    @property
    def threat(self) -> Threat:
        return Threat(self.harm, self.has(Figure.UNDODGEABLE), self.has(Figure.UNBLOCKABLE))

    @property
    def hits(self) -> bool:
        """Whether it hits. A tie misses, and so does anything against a perfect defence."""
        if self.offence.failed_outright or self.perfect or self.wasted:
            return False
        return self.margin > 0

    @property
    def harm(self) -> Harm:
        if self.aggravated_by:
            return Harm.AGGRAVATED
        return self.weapon.harm

    @property
    def damage(self) -> int:
        return self.margin + self.weapon.damage + add_up(self.added_damage) - self.soak

    def is_losing(self, defending: bool) -> bool:
        if defending:
            return self.hits
        return not self.hits

    @property
    def losing(self) -> Check:
        return self.check(defending=self.hits)

    @property
    def winning(self) -> Check | None:
        """The winning side's check, or None if it misses somebody who made no defence."""
        if self.hits:
            return self.offence
        if self.defended and not self.wasted:
            return self.defence
        return None

    @property
    def gravity(self) -> int:
        """A figure for comparing results: 0 for a miss, 1 for a Health box, and on up to Taken Out."""
        if not self.hits:
            return 0
        if self.landed is None:
            return 1
        return LADDER.index(self.landed) + 2

    @property
    def result(self) -> str:
        """The result in words, such as 'a miss', 'a Serious' or 'Taken Out'."""
        if self.hits and self.landed is Severity.TAKEN_OUT:
            return self.landed
        if self.hits:
            return f"a {self.landed or 'Health box'}"
        if self.offence.botched:
            return "a botch"
        return "a miss"

    @property
    def summary(self) -> str:
        """The result as a headline."""
        if not self.hits:
            return self.result
        damage = str(self.damage).replace("-", "−")
        return f"hit by {self.margin}: {damage} {self.harm}, {say_landed(self.landed)}"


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
    turn: Count = 0
    lone: bool = False  # it is no part of any longer fight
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
        return next((side for side in self.sides if self.check(side).stunt.unrated), None)

    def check(self, side: Side) -> Check:
        return self.blows[side.blow].check(side.defending)

    def sharing(self, side: Side) -> list[int]:
        """Returns the blows that have this side's check. One attacker makes one roll against all their targets."""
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
