"""Making a check, and changing it after its dice."""

from rules.characters.character import Character
from rules.checks import modifiers
from rules.checks.modifiers import Declared, Modifier
from rules.checks.open_check import OpenCheck
from rules.core import limits
from rules.core.errors import Refusal
from rules.dice.extras import Extra
from rules.dice.notation import read_check
from rules.dice.requests import read_request
from rules.dice.terms import Term
from rules.sheets.storing import names_for
from rules.table.game import Game


def make(game: Game, text: str, target: int | None, declared: Declared, who: str | None = None) -> OpenCheck:
    game.require_seat()
    if who is None and game.current_character is None:
        raise Refusal("A check needs a character. Name one or use /sheet create; or use /roll 5dF+7.")
    character = game.character(who)
    names = names_for(game, character)
    request = read_request(text, names).with_options(target, None)
    target = request.difficulty
    if target is not None:
        limits.within(target, -limits.NUMBER, limits.NUMBER, "The target")
    terms, extras = read_check(request.expression, names)
    roll = open_check(game, character, terms, declared, extras=extras)
    roll = roll.but(target=target, note=game.words_if_any(request.note, "a note"))
    tell(game, roll)
    if roll.note:
        game.note("It is about:", roll.note)
    return game.put(roll)


def open_check(
    game: Game,
    character: Character,
    terms: tuple[Term, ...],
    declared: Declared,
    occasion: str = "",
    extras: tuple[Extra, ...] = (),
) -> OpenCheck:
    """Rolls a check. The caller tells of it, and puts it in the game."""
    modifiers.require_in_range(terms)
    check = modifiers.roll(game, character, terms, declared, occasion, extras)
    return OpenCheck(
        id=game.new_id(), place=game.place, seat=character.owner, character=character.id, check=check
    )


def modify(game: Game, roll: OpenCheck, modifier: Modifier) -> OpenCheck:
    roll = game.put(roll.but(check=modifier(game, roll.check)))
    tell(game, roll)
    if roll.check.chance:  # a chance roll is final
        return roll.finish(game)
    return roll


def tell(game: Game, roll: OpenCheck) -> None:
    check = roll.check
    character = game.get(Character, check.character)
    if roll.fight:
        game.note(character, f"'s initiative roll now comes to {check.total}.")
    elif check.failed_outright:
        game.tell(character, "'s check fails.")
    elif roll.target is None:
        game.tell(character, f"'s check comes to {check.total}.")
    elif check.meets(roll.target):
        game.tell(character, f"'s check succeeds: {check.total} against {roll.target}.")
    else:
        game.tell(character, f"'s check fails: {check.total} against {roll.target}.")
    modifiers.tell_dice(game, check)
