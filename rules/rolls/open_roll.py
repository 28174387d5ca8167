"""A roll that stays open after its dice, for whatever may still change it, and for a stunt's reward."""

from typing import ClassVar

from rules.characters.reserves import Reserve
from rules.core.records import GM, Id, Live, Value
from rules.table.game import Game


class Prize(Value, frozen=True, tag="Prize"):
    reserve: Reserve
    amount: int

    def __str__(self) -> str:
        return self.reserve.amount(self.amount)


class Reward(Value, frozen=True, tag="Reward"):
    """What a stunt that succeeded pays: one of its prizes, once."""

    character: Id
    decider: str
    prizes: tuple[Prize, ...]
    granted: bool  # False while it waits for the GM's button
    paid: Prize | None = None
    denied: bool = False
    lapsed: bool = False  # it was denied by waiting too long
    pool_after: str = ""  # how the pool stood once it was paid

    @property
    def pending(self) -> bool:
        return self.paid is None and not self.denied

    @property
    def next_decider(self) -> str:
        """The GM grants it, and then its player chooses the prize."""
        if self.granted:
            return self.decider
        return GM


class OpenRoll(Live, frozen=True, kw_only=True, tag="OpenRoll"):
    ends_at_next_roll: ClassVar[bool] = True  # of its player

    seat: Id
    character: Id | None = None
    done: bool = False
    rewards: tuple[Reward, ...] = ()

    @property
    def key(self) -> str:
        return self.character or self.seat

    @property
    def open(self) -> bool:
        return not self.done or any(reward.pending for reward in self.rewards)

    @property
    def owner(self) -> str:
        return self.seat

    @property
    def needs(self) -> tuple[str, ...]:
        ids = [self.seat]
        if self.character and not self.done:
            ids.append(self.character)
        ids += [reward.character for reward in self.rewards]
        return tuple(ids)

    @property
    def waits_on(self) -> tuple[str, ...]:
        return tuple(reward.next_decider for reward in self.rewards if reward.pending)

    @property
    def what_waits(self) -> str:
        if self.done:
            return "a stunt's reward"
        return self.a_noun()

    def keeps_secret(self) -> bool:
        """Whether its results, and so its rewards, are for each roller and the GM alone."""
        return False

    def finish(self, game: Game) -> "OpenRoll":
        """Let the dice stand."""
        return game.put(self.but(done=True))
