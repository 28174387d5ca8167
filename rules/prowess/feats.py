"""Prowess rolls against a difficulty: a test such as climbing, a dodge, and a full dodge."""

from rules.characters.character import Character
from rules.characters.effects import Figure
from rules.charms.pricing import NO_RECEIPT, Receipt
from rules.charms.using import buy
from rules.core import limits
from rules.core.records import Count, Value
from rules.core.text import pick
from rules.dice.notation import read_pool, read_spends
from rules.dice.pools import Difficulty, Pool, PoolRoll
from rules.dice.spending import Spend
from rules.dice.terms import Role, Term
from rules.prowess import movement
from rules.rolls import roll_moves
from rules.rolls.attempt import priced
from rules.rolls.open_roll import OpenRoll, close_last_roll
from rules.table.game import Game
from rules.table.pool_words import find_half, names_for

TESTS = {  # the Attribute, and the skill that a minor character may have
    "Alertness": ("Brawn", "Alertness"),
    "Climbing": ("Dexterity", "Climbing"),
    "Leaping": ("Brawn", "Leaping"),
    "Piloting": ("Wits", "Pilot"),
    "Running": ("Brawn", "Running"),
    "Sailing": ("Brawn", "Sailing"),
    "Sea legs": ("Dexterity", "Sailing"),
    "Swimming": ("Brawn", "Swimming"),
    "Tumbling": ("Intelligence", "Tumbling"),
}
USUAL_DIFFICULTY = 1  # of the first dodge in a full dodge


class Attempt(Value, frozen=True, tag="Attempt"):
    roll: PoolRoll
    difficulty: Difficulty

    @property
    def passed(self) -> bool:
        return self.roll.total >= self.difficulty.total


def attempt(game: Game, character: Character, pool: Pool, difficulty: Difficulty, what: str) -> Attempt:
    """An ordinary pool roll, made harder by any hardship, and told to the log."""
    harder = difficulty.but(penalties=(*difficulty.penalties, *character.terms_for(Figure.DIFFICULTY)))
    made = Attempt(pool.roll(game.dice), harder)
    game.tell(character, f"{what} at difficulty {harder.total}: {roll_moves.verdict(made.roll, harder)}.")
    game.note_dice(character, made.roll.faces)
    return made


def pool_text(*traits: str, bonus: int, charms: str | None = None) -> str:
    """A pool as a player would type it, such as Brawn+Prowess+2."""
    limits.within(bonus, -limits.DICE, limits.DICE, "Bonus dice")
    text = "+".join(traits)
    if bonus:
        text += f"{bonus:+}"
    if charms:
        text += "+" + charms.replace(",", "+").lstrip("+ ")
    return text


def test(
    game: Game,
    name: str,
    difficulty: int | None,
    bonus: int = 0,
    attribute: str | None = None,
    who: str | None = None,
    charms: str | None = None,
) -> None:
    character = game.character(who)
    name = pick(name, {each: each for each in TESTS}, "Prowess test")
    attribute_name, skill = TESTS[name]
    if attribute:
        attribute_name, _ = find_half(attribute, character, Role.ATTRIBUTE)
    expression = pool_text(attribute_name, movement.skill_trait(character, skill), bonus=bonus, charms=charms)
    roll_moves.roll(game, expression, difficulty, name, who=who)


class FullDodge(OpenRoll, frozen=True, tag="FullDodge"):
    """Any number of dodges in one turn, each harder than the last."""

    noun = "full dodge"
    ends_at_next_roll = False  # it lasts the turn

    pool: Pool
    difficulty: Count
    made: Count = 0
    latest: Attempt | None = None
    receipt: Receipt = NO_RECEIPT  # for the latest


def dodge(
    game: Game,
    difficulty: int | None,
    full: bool,
    bonus: int = 0,
    who: str | None = None,
    charms: str | None = None,
) -> FullDodge | None:
    """Roll one dodge, or the next dodge of a full dodge, starting one if need be."""
    character = game.character(who)
    traits = ["Dexterity", movement.skill_trait(character, "Dodge")]
    if not character.minor:
        traits.append("Essence")
    if not full:
        roll_moves.roll(game, pool_text(*traits, bonus=bonus, charms=charms), difficulty, "Dodge", who=who)
        return None
    names = names_for(game, character)
    pool = read_pool(pool_text(*traits, bonus=bonus), names)
    extras = read_spends(charms, names)
    under_way = game.all(FullDodge, character.id)
    if difficulty is None and under_way:
        difficulty = under_way[0].difficulty
    if difficulty is None:
        difficulty = USUAL_DIFFICULTY
    limits.within(difficulty, 1, limits.NUMBER, "The difficulty")
    if under_way:
        return dodge_again(game, under_way[0].but(pool=pool, difficulty=difficulty, place=game.place), extras)
    close_last_roll(game, character)
    new = FullDodge(
        id=game.new_id(),
        place=game.place,
        seat=character.owner,
        character=character.id,
        pool=pool,
        difficulty=difficulty,
    )
    return dodge_again(game, new, extras)


def dodge_again(game: Game, full: FullDodge, extras: tuple[Spend, ...] = ()) -> FullDodge:
    """Each dodge has the effects that are on them by then. What is bought goes on this one alone."""
    character = game.require_control(game.get(Character, full.key))
    penalties: tuple[Term, ...] = ()
    if full.made:
        penalties = (Term("full dodge", full.made),)
    pool, purchases = priced(game, character, full.pool.but(extras=extras))
    receipt = buy(game, character, purchases)
    latest = attempt(game, character, pool, Difficulty(full.difficulty, penalties), "dodges")
    return game.put(full.but(made=full.made + 1, latest=latest, receipt=receipt))
