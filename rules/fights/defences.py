"""The ways to meet an attack, and what forbids each, in any kind of fight."""

from collections.abc import Collection, Sequence
from enum import StrEnum
from typing import NamedTuple

from rules.characters import effects
from rules.characters.effects import Effect, Figure
from rules.characters.equipment import UNARMED, Weapon
from rules.characters.levels import Harm
from rules.core.records import Value
from rules.core.text import fold, pick
from rules.dice.terms import Term, add_up
from rules.fights.fight import Combatant, Condition


class Way(StrEnum):
    DODGE = "dodge"
    PARRY = "parry"
    BARE_PARRY = "bare parry"
    TYPED = "typed"  # the sheet gives one figure for any defence
    NONE = "none"


class Defence(Value, frozen=True, tag="Defence"):
    way: Way
    weapon: str = ""  # of a parry

    @classmethod
    def parry_with(cls, weapon: Weapon) -> "Defence":
        if weapon.name == UNARMED.name:
            return cls(Way.BARE_PARRY)
        return cls(Way.PARRY, weapon.name)

    @property
    def is_parry(self) -> bool:
        return self.way in (Way.PARRY, Way.BARE_PARRY)

    @property
    def occasion(self) -> str:
        """The occasion that effects limited to dodges or parries go by."""
        if self.is_parry:
            return effects.PARRY
        if self.way is Way.DODGE:
            return effects.DODGE
        return ""

    def without_labels(self) -> "Defence":
        return self.but(weapon="")

    def __str__(self) -> str:
        if self.weapon:
            return f"Parry with {self.weapon}"
        return _NAMES[self.way]


_NAMES = {
    Way.DODGE: "Dodge",
    Way.PARRY: "Parry",
    Way.BARE_PARRY: "Parry bare-handed",
    Way.TYPED: "Defence",
    Way.NONE: "No defence",
}
DODGE = Defence(Way.DODGE)
NO_DEFENCE = Defence(Way.NONE)
TYPED = Defence(Way.TYPED)


class Threat(NamedTuple):
    """What decides which defences can meet an attack."""

    harm: Harm
    undodgeable: bool = False
    unblockable: bool = False


def why_not(defence: Defence, defender: Combatant, threat: Threat) -> str | None:
    """Returns the rule that forbids this defence, if one does."""
    if threat.undodgeable and (defence == DODGE or (defence == TYPED and threat.unblockable)):
        return "That attack can't be dodged."
    if threat.unblockable and defence.is_parry:
        return "That attack can't be parried."
    if defence != NO_DEFENCE and defender.defenceless:
        return "Somebody who is undefended or helpless has no defence. /fight condition changes that."
    if defence == DODGE and Condition.PINNED in defender.conditions:
        return "A dodge needs freedom to move, and they are pinned."
    if defence.way is Way.BARE_PARRY and threat.harm is not Harm.BASHING:
        return f"A bare body can't parry {threat.harm} damage. Dodge, or parry with a weapon."
    return None


def pressure(on_the_attack: Sequence[Effect], occasions: Collection[str] = ()) -> tuple[Term, ...]:
    """Returns what an attack's effects take off the defence. It isn't named, since the Charm may be an NPC's."""
    amount = add_up(effects.terms_for(Figure.THEIR_DEFENCE, on_the_attack, occasions))
    return (Term("the attacker's Charm", amount),) if amount else ()


def read_defence(text: str, known: Sequence[Defence]) -> Defence:
    """Finds a defence by its name or its weapon's. `parry` alone means the first parry, so the best come first."""
    names = {str(defence): defence for defence in known}
    names |= {"decline": NO_DEFENCE, "none": NO_DEFENCE}
    parries = [defence for defence in known if defence.is_parry]
    if parries and fold(text) == "parry":
        return parries[0]
    if TYPED in known and fold(text) in ("dodge", "parry"):
        return TYPED
    for parry in parries:
        names[parry.weapon or UNARMED.name] = parry
    return pick(text, names, "defence")
