"""Going without, and being at sea: what they add to the difficulty of a character's rolls."""

from typing import Annotated

from msgspec import Meta

from rules.characters.effects import Effect, Figure
from rules.core.durations import DAY, WEEK
from rules.core.records import Count, Value
from rules.core.text import Choice

SEASICK = "seasick"
SEASICK_PENALTY = 1


class Need(Choice):
    SLEEP = "sleep"
    WATER = "water"
    FOOD = "food"

    @property
    def usual_rate(self) -> int:
        """How many seconds of going without add +1."""
        if self is Need.FOOD:
            return WEEK
        return DAY


class Want(Value, frozen=True, tag="Want"):
    """A need that is going unmet."""

    need: Need
    rate: Annotated[int, Meta(ge=1)]  # seconds for each +1
    penalty: Count = 0
    waited: Count = 0  # seconds towards the next +1

    def after(self, seconds: int) -> "Want":
        more, waited = divmod(self.waited + seconds, self.rate)
        return self.but(penalty=self.penalty + more, waited=waited)


class Voyage(Value, frozen=True, tag="Voyage"):
    difficulty: Count
    seasick: bool = False
    waited: Count = 0  # towards the next day's roll


class Hardship(Value, frozen=True, tag="Hardship"):
    wants: tuple[Want, ...] = ()
    voyage: Voyage | None = None

    @property
    def effects(self) -> list[Effect]:
        effects = [Effect(f"no {want.need}", Figure.DIFFICULTY, want.penalty) for want in self.wants]
        if self.voyage and self.voyage.seasick:
            effects.append(Effect(SEASICK, Figure.DIFFICULTY, SEASICK_PENALTY))
        return effects

    def met(self, need: Need) -> "Hardship":
        """Returns a copy in which that need has been met."""
        return self.but(wants=tuple(want for want in self.wants if want.need is not need))

    def after(self, seconds: int) -> "Hardship":
        return self.but(wants=tuple(want.after(seconds) for want in self.wants))
