"""A character's pool and its difficulty, with whatever effects apply to them and whatever they buy."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from rules.characters.character import Character
from rules.characters.costs import Cost, total
from rules.characters.effects import Effect, Figure, terms_for
from rules.charms.pricing import Purchase, on_one_roll, purchases_for, require_some_use
from rules.core import limits
from rules.core.errors import Refusal
from rules.dice.notation import read_dice, read_pool
from rules.dice.pools import Difficulty, Pool, Sum
from rules.table.game import Game
from rules.table.pool_words import names_for

EXALTED_DIE = 10


class Priced(NamedTuple):
    """A pool with all that it asked for added, and nothing paid yet."""

    pool: Pool
    purchases: tuple[Purchase, ...] = ()

    @property
    def cost(self) -> Cost:
        return total(each.cost for each in self.purchases)


def dice_for(
    game: Game, character: Character | None, expression: str
) -> tuple[Pool | Sum, tuple[Purchase, ...]]:
    dice = read_dice(expression, names_for(game, character))
    if isinstance(dice, Pool):
        return priced(game, character, dice)
    return dice, ()


def pool_for(game: Game, character: Character | None, expression: str) -> Priced:
    return priced(game, character, read_pool(expression, names_for(game, character)))


def priced(game: Game, character: Character | None, pool: Pool) -> Priced:
    if character is None:
        if pool.extras:
            raise Refusal(
                "You have no sheet here to spend from. For dice or successes alone, write +4 or +1s."
            )
        return Priced(pool)
    purchases = purchases_for(game, character, pool.extras, pool.terms)
    traits = character.traits_in(pool.terms)
    pool = with_effects(character.named_in(game.in_view), pool.but(extras=()))
    for purchase in purchases:
        larger = _with(pool, on_one_roll(purchase), traits)
        require_some_use(purchase, larger != pool, "that roll")
        pool = larger
    limits.at_most(pool.size, limits.DICE, "dice in a roll")
    return Priced(pool, purchases)


def with_effects(character: Character, pool: Pool) -> Pool:
    """Adds what is on the character. Damage and other plain counts take none of it."""
    if pool.doubles is None:
        return pool
    return _with(pool, character.effects, character.traits_in(pool.terms))


def _with(pool: Pool, effects: Sequence[Effect], traits: Collection[str]) -> Pool:
    dice = terms_for(Figure.ROLL, effects, traits)
    if pool.doubles is None:
        dice += terms_for(Figure.DAMAGE, effects, traits)
    return pool.adding(dice, terms_for(Figure.SUCCESSES, effects, traits))


def against(number: int | None, dice: Pool | Sum, character: Character | None) -> Difficulty | None:
    """The difficulty of a roll: the number given, plus any penalties on a character's d10s."""
    if number is None:
        return None
    if isinstance(dice, Sum):
        return Difficulty(limits.within(number, -limits.NUMBER, limits.NUMBER, "The difficulty"))
    limits.within(number, 1, limits.NUMBER, "The difficulty")
    if character is None or dice.sides != EXALTED_DIE:
        return Difficulty(number)
    return Difficulty(number, character.terms_for(Figure.DIFFICULTY))
