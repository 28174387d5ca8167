"""One attacker's roll against one defence, and what it will do as it now stands."""

from rules.characters.equipment import Weapon
from rules.characters.health import LADDER, Harm, Severity, say_landed
from rules.checks.check import Check
from rules.combat.defence import Defence
from rules.core.records import Count, Value, Words
from rules.dice.terms import Term, add_up


class Blow(Value, frozen=True, tag="Blow"):
    weapon: Weapon
    offence: Check
    defence: Check  # with no terms if there is none
    defended_by: Defence
    avoidance: Count = 0
    near: bool = False  # the attacker says that they are close already, so there is no avoidance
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
    perfect: tuple[Term, ...] = ()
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
        if not self.avoidance:
            return self.offence.items
        return (*self.offence.items, Term("avoidance", -self.avoidance))

    @property
    def attack_total(self) -> int:
        return add_up(self.attack_items)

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
        return self.attack_total - self.defence_total

    @property
    def hits(self) -> bool:
        """A tie misses, and so does anything against a perfect defence."""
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
        """None if it misses somebody who made no defence."""
        if self.hits:
            return self.offence
        if self.defended and not self.wasted:
            return self.defence
        return None

    @property
    def gravity(self) -> int:
        """For comparing results: 0 for a miss, 1 for a Health box, and on up to Taken Out."""
        if not self.hits:
            return 0
        if self.landed is None:
            return 1
        return LADDER.index(self.landed) + 2

    @property
    def result(self) -> str:
        """Such as 'a miss', 'a Serious' or 'Taken Out'."""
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
