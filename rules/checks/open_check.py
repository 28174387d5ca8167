"""A check that stands alone, or that is somebody's initiative, and stays open after its dice."""

from rules.checks import modifiers
from rules.checks.check import Check
from rules.core.records import Id, Words
from rules.rolls.open_roll import OpenRoll, Reward
from rules.table.game import Game


class OpenCheck(OpenRoll, frozen=True, tag="OpenCheck"):
    noun = "check"

    check: Check
    target: int | None = None
    note: Words | None = None
    fight: Id | None = None  # if it is initiative

    @property
    def has_a_card(self) -> bool:
        """Initiative is a line on the tracker, unless a stunt's reward needs answering."""
        return not self.fight or bool(self.rewards)

    def finish(self, game: Game) -> "OpenCheck":
        rewards: tuple[Reward, ...] = ()
        if self.check.meets(self.target):
            rewards = modifiers.rewards(game, self.check, measured=self.target is not None)
        return game.put(self.but(done=True, rewards=rewards))
