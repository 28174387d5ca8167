"""A roll that stays open after its dice, and the reward that a stunt on it earns."""

from typing import ClassVar

from rules.characters.character import Character
from rules.characters.reserves import Reserve
from rules.core import limits
from rules.core.errors import Refusal
from rules.core.records import GM, Id, Live, Value
from rules.rolls.stunt import Claim
from rules.table.game import Game
from rules.table.journal import Sight
from rules.table.paying import restore_pool
from rules.table.seat import Seat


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

    def of_use_to(self, character: Character) -> list[Prize]:
        """Returns the prizes that the character has room for."""
        return [each for each in self.prizes if character.has(each.reserve) != character.room(each.reserve)]

    @property
    def next_decider(self) -> str:
        """Whom it waits on. The GM grants it, and then its player chooses the prize."""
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

    def sight(self, roller: Character | None) -> Sight:
        """Returns who may see a character's part in it, their stunt's reward included."""
        return Sight.of(roller)

    def finish(self, game: Game) -> "OpenRoll":
        """Lets the dice stand."""
        return game.put(self.but(done=True))


def close_last_roll(game: Game, roller: Seat | Character | None) -> None:
    """Closes what a new roll ends: the player's own last roll, and their character's."""
    if roller is None:
        return
    _close_rolls_of(game, roller.id)
    if isinstance(roller, Character):
        game.in_play.add(roller.id)
        _close_rolls_of(game, roller.decider)


def _close_rolls_of(game: Game, key: str) -> None:
    rolls = game.all(OpenRoll, key)
    for roll in rolls:
        if roll.ends_at_next_roll and not roll.done:
            roll.finish(game)
    # Rewards that nobody answers would otherwise pile up for the whole campaign, so the oldest go.
    unanswered = [roll for roll in rolls if roll.done]
    for roll in unanswered[: -limits.OPEN_STUNTS]:
        let_lapse(game, roll)


def let_lapse(game: Game, roll: OpenRoll) -> None:
    """Drops a stunt, or its reward, to make room for a newer one."""
    roller = game.maybe(Character, roll.character) or game.get(Seat, roll.seat)
    what = "stunt reward" if roll.done else "stunt"
    why = f"since only {limits.OPEN_STUNTS} can wait"
    game.announce(roller, f"'s oldest unanswered {what} is dropped, {why}.")
    rewards = []
    for reward in roll.rewards:
        if reward.pending:
            reward = reward.but(denied=True, lapsed=True)
        rewards.append(reward)
    game.put(roll.but(done=True, rewards=tuple(rewards)))


def require_player(game: Game, roll: OpenRoll) -> None:
    """Allows the roll's player, or the GM."""
    if roll.character:
        game.require_control(game.get(Character, roll.character))
    else:
        game.act_for(roll.seat)


def stand(game: Game, roll: OpenRoll) -> OpenRoll:
    """Lets the dice stand, if the mover is the roll's player or the GM."""
    require_player(game, roll)
    return roll.finish(game)


def stunt_rewards(
    game: Game, roller: str, claim: Claim, other: Reserve, measured: bool
) -> tuple[Reward, ...]:
    """Returns the reward for a stunt that succeeded: motes equal to its level or, from level 2, one of `other`.

    That waits for the GM to grant it, unless the GM rated the stunt and it was `measured` against something.
    """
    character = game.get(Character, roller)
    level = claim.level
    prizes = []
    if level and character.maximum(Reserve.MOTES) > 0:
        prizes.append(Prize(Reserve.MOTES, level))
    if level > 1:
        prizes.append(Prize(other, 1))
    if not prizes:
        return ()
    reward = Reward(character.id, character.decider, tuple(prizes), claim.rated_by_gm and measured)
    return (_pay_if_no_choice(game, reward),)


def _pay_if_no_choice(game: Game, reward: Reward) -> Reward:
    """Pays a granted reward that has one prize. With every pool full, nobody is asked anything."""
    is_useless = not reward.of_use_to(game.get(Character, reward.character))
    if is_useless or (reward.granted and len(reward.prizes) == 1):
        return _pay(game, reward.but(granted=True), reward.prizes[0])
    return reward


def _pay(game: Game, reward: Reward, prize: Prize) -> Reward:
    restore_pool(game, game.get(Character, reward.character), prize.reserve, prize.amount)
    character = game.get(Character, reward.character)
    pool = character.shows(prize.reserve)
    if character.has(prize.reserve) == character.room(prize.reserve):
        pool += ", and there is room for no more"
    return reward.but(paid=prize, pool_after=pool)


def grant_reward(game: Game, roll: OpenRoll, reward: Reward, granted: bool) -> OpenRoll:
    game.require_gm()
    character = game.get(Character, reward.character)
    with game.in_private(roll.sight(character).result):
        if granted:
            game.tell(game.me, "grants", "the stunt reward for", character, ".")
            answered = _pay_if_no_choice(game, reward.but(granted=True))
        else:
            game.tell(game.me, "withholds", "the stunt reward for", character, ".")
            answered = reward.but(denied=True)
    return _replace_reward(game, roll, reward, answered)


def claim_reward(game: Game, roll: OpenRoll, reward: Reward, prize: Prize) -> OpenRoll:
    character = game.require_control(game.get(Character, reward.character))
    if not (reward.pending and reward.granted):
        raise Refusal("That reward isn't there to claim.")
    with game.in_private(roll.sight(character).result):
        paid = _pay(game, reward, prize)
    return _replace_reward(game, roll, reward, paid)


def _replace_reward(game: Game, roll: OpenRoll, old: Reward, new: Reward) -> OpenRoll:
    rewards = tuple(new if each == old else each for each in roll.rewards)
    return game.put(roll.but(rewards=rewards))
