"""A claim to a stunt, on any kind of roll, and what one is worth on d10s. After AlecAustin."""

from fractions import Fraction
from math import ceil, floor
from typing import Annotated

from msgspec import Meta

from rules.core import limits
from rules.core.errors import Refusal
from rules.core.records import Value, Words
from rules.dice.pools import Pool
from rules.table.game import Game
from rules.table.journal import PostLink

DICE_A_SUCCESS = {1: 3, 2: 2, 3: 1}  # for a stunt that is taken, by its level
LEVELS = tuple(DICE_A_SUCCESS)
LOWEST_LEVEL = min(LEVELS)
HIGHEST_LEVEL = max(LEVELS)
Level = Annotated[int, Meta(ge=0, le=HIGHEST_LEVEL)]  # 0 is no stunt


class Claim(Value, frozen=True, tag="Claim", omit_defaults=True):
    """A stunt as it was described and rated. It is false if there is none."""

    description: Words | None = None
    post: PostLink | None = None  # that describes it
    level: Level = 0
    unrated: bool = False  # it waits for the GM
    rated_by_gm: bool = False

    def __bool__(self) -> bool:
        return bool(self.description or self.level or self.unrated)

    @property
    def quoted(self) -> list[Words]:
        """Its description, if it has one, as the parts of a line of the log."""
        return [self.description] if self.description else []


NO_CLAIM = Claim()
ONE_TO_A_ROLL = "A roll has one stunt, and this one already has it."


def describe(game: Game, claim: Claim, text: str) -> Claim:
    """Adds a description, which waits for the GM unless the stunt has its level."""
    if claim.description:
        raise Refusal(ONE_TO_A_ROLL)
    return claim.but(description=game.words(text, "a stunt's description"), unrated=not claim.level)


def at_level(game: Game, claim: Claim, level: int) -> Claim:
    """Gives a stunt its level. If that is a player's doing, its reward will wait for the GM."""
    if claim.level:
        raise Refusal(ONE_TO_A_ROLL)
    require_level(level)
    return claim.but(level=level, unrated=False, rated_by_gm=game.is_gm)


def rate(game: Game, claim: Claim, level: int) -> Claim:
    """Gives the GM's answer to a stunt that waits. Level 0 is no stunt."""
    game.require_gm()
    if not level:
        game.tell(game.me, "rates that no stunt.")
        return claim.but(unrated=False)
    game.tell(game.me, f"rates the stunt level {level}.")
    return at_level(game, claim, level)


def require_level(level: int) -> None:
    limits.within(level, LOWEST_LEVEL, HIGHEST_LEVEL, "A stunt's level")


def automatic_successes(dice: int, level: int, round_to_nearest: bool = False) -> int:
    """Returns what a stunt is worth without rolling: a share of the dice, plus its level."""
    share = Fraction(dice, DICE_A_SUCCESS[level])
    if round_to_nearest:
        return floor(share + Fraction(1, 2)) + level  # round() would take a half to the even number
    return ceil(share) + level


def with_stunt_dice(pool: Pool, level: int) -> Pool:
    """Returns the pool with a die for each level. Refuses a level, or a number of dice, that is out of range."""
    require_level(level)
    if pool.explodes:
        raise Refusal("A stunt's dice can't explode, since its choice comes with exact odds.")
    larger = pool.plus("stunt", level)
    limits.at_most(larger.size, limits.DICE, "dice in a roll, stunt dice included")
    return larger
