"""How one character stands in a fight."""

from enum import StrEnum

from rules.characters.effects import Effect, Figure
from rules.characters.health import Health
from rules.core.records import Count, Id, Value
from rules.core.text import Choice

GUARD_BONUS = 3
OFF_BALANCE_PENALTY = 2
KNOCKED_DOWN_PENALTY = 3
ONSLAUGHT_PENALTY = 1  # for each earlier attack


class Condition(Choice):
    KNOCKED_DOWN = "knocked down"
    FLYING = "flying"
    STAYING_PUT = "staying put"
    PINNED = "pinned"  # not free to move, so no dodge
    UNDEFENDED = "undefended"  # ambushed, or not trying
    HELPLESS = "helpless"  # unconscious or wholly immobile
    WARY = "wary"  # an NPC for whose answer an attack waits


class Phase(StrEnum):
    READY = "ready"
    DELAYING = "delaying"
    HOLDING = "holding"
    ACTED = "acted"


class Combatant(Value, frozen=True, tag="Combatant"):
    character: Id
    decider: str
    base: int  # Wits + Awareness
    roll: int  # the rest of their initiative, so that it moves if its base does
    joined: Count = 0
    out: bool = False
    phase: Phase = Phase.READY
    extra_actions: Count = 0
    guarding: bool = False
    onslaught: Count = 0
    coordinated: tuple[Id, ...] = ()  # who has still to make a coordinated attack on them
    coordinated_onslaught: Count = 0  # fixed when the first of those strikes
    conditions: tuple[Condition, ...] = ()
    cover: int = 0
    closed_with: Id | None = None  # whom their last action brought them to
    charm_actions: Count = 0  # the extra actions that effects give them each turn
    charm_actions_used: Count = 0
    group: str = ""  # the same for NPCs who joined together
    final_health: Health | None = None  # as the fight left them

    def goes_with(self, other: "Combatant") -> bool:
        """Whether they share a go. One of a group whose initiative has moved goes alone."""
        if self.character == other.character:
            return True
        return bool(self.group) and self.group == other.group and self.initiative == other.initiative

    @property
    def spare_actions(self) -> int:
        """Those that effects give them, and that they have yet to use this turn."""
        if self.out:
            return 0
        return max(0, self.charm_actions - self.charm_actions_used)

    @property
    def initiative(self) -> int:
        return self.base + self.roll

    @property
    def precedence(self) -> tuple[int, int, int]:
        """Higher goes first: by initiative, then by its base, then by who joined sooner."""
        return self.initiative, self.base, -self.joined

    @property
    def may_yet_act(self) -> bool:
        return not self.out and self.phase in (Phase.READY, Phase.DELAYING)

    @property
    def defenceless(self) -> bool:
        return Condition.UNDEFENDED in self.conditions or Condition.HELPLESS in self.conditions

    @property
    def has_an_action(self) -> bool:
        """Whether they have any left this turn."""
        return self.may_yet_act or (not self.out and bool(self.extra_actions or self.spare_actions))

    def effects(self, least_onslaught: int = 0) -> list[Effect]:
        """How they stand in the fight, as it bears on their defence."""
        earlier_attacks = max(self.onslaught, least_onslaught)
        effects = [Effect("onslaught", Figure.DEFENCE, -earlier_attacks * ONSLAUGHT_PENALTY)]
        if self.phase is not Phase.ACTED:
            effects.append(Effect("off balance", Figure.DEFENCE, -OFF_BALANCE_PENALTY))
        if Condition.KNOCKED_DOWN in self.conditions:
            effects.append(Effect("knocked down", Figure.DEFENCE, -KNOCKED_DOWN_PENALTY))
        if self.guarding:
            effects.append(Effect("Guard", Figure.DEFENCE, GUARD_BONUS))
        effects.append(Effect("cover", Figure.DEFENCE, self.cover))
        return effects

    def at_new_turn(self) -> "Combatant":
        return self.but(phase=Phase.READY, guarding=False, onslaught=0, coordinated=(), charm_actions_used=0)
