"""Prowess rolls against a difficulty: a test such as climbing, a dodge, and a full dodge."""

from rules.characters.character import Character
from rules.core import limits
from rules.core.records import Count
from rules.core.text import pick
from rules.dice.notation import read_pool, read_spends
from rules.dice.pools import Difficulty
from rules.dice.spending import Spend
from rules.dice.terms import Role, Term
from rules.prowess import movement
from rules.rolls import attempts, roll_moves
from rules.rolls.attempts import Attempt
from rules.rolls.open_roll import OpenRoll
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


def roll_against(game: Game, character: Character, attempt: Attempt, what: str) -> Attempt:
    """Settles an attempt that has a difficulty, and tells of it."""
    made = attempts.settle(game, character, attempt)
    result = made.settled
    assert result.rolled and result.difficulty
    outcome = attempts.verdict(result.rolled, result.difficulty)
    game.tell(character, f"{what} at difficulty {result.difficulty.total}: {outcome}.")
    attempts.note_dice(game, character, made)
    return made


def pool_text(*traits: str, bonus: int, charms: str | None = None) -> str:
    """Returns a pool as a player would type it, such as Brawn+Prowess+2."""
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

    latest: Attempt
    made: Count = 0

    @property
    def difficulty(self) -> int:
        """The difficulty of its first dodge."""
        return self.latest.difficulty.base if self.latest.difficulty else USUAL_DIFFICULTY


def dodge(
    game: Game,
    difficulty: int | None,
    full: bool,
    bonus: int = 0,
    who: str | None = None,
    charms: str | None = None,
) -> FullDodge | None:
    """Rolls one dodge, or the next dodge of a full dodge, starting one if need be."""
    character = game.character(who)
    traits = ["Dexterity", movement.skill_trait(character, "Dodge")]
    if not character.minor:
        traits.append("Essence")
    if not full:
        roll_moves.roll(game, pool_text(*traits, bonus=bonus, charms=charms), difficulty, "Dodge", who=who)
        return None
    names = names_for(game, character)
    new = FullDodge(
        id=game.new_id(), place=game.place, seat=character.owner, character=character.id, latest=Attempt()
    )
    dodging = next(iter(game.all(FullDodge, character.id)), new)
    if difficulty is None:
        difficulty = dodging.difficulty
    asked = attempts.ask(read_pool(pool_text(*traits, bonus=bonus), names), difficulty)
    return dodge_again(game, dodging.but(place=game.place, latest=asked), read_spends(charms, names))


def dodge_again(game: Game, full: FullDodge, spends: tuple[Spend, ...] = ()) -> FullDodge:
    """Makes the next dodge. What is bought goes on this one alone."""
    character = game.require_control(game.get(Character, full.key))
    penalties: tuple[Term, ...] = ()
    if full.made:
        penalties = (Term("full dodge", full.made),)
    attempt = Attempt(full.latest.asked, Difficulty(full.difficulty, penalties), spends=spends)
    return game.put(full.but(made=full.made + 1, latest=roll_against(game, character, attempt, "dodges")))
