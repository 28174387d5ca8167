"""A check that stands alone: making it, and changing it after its dice."""

from rules.characters.character import Character
from rules.checks import modifiers
from rules.checks.check import Check
from rules.checks.modifiers import Declared, Modifier
from rules.core import limits
from rules.core.errors import Refusal
from rules.core.records import Id, Words
from rules.dice.notation import read_check
from rules.dice.requests import read_request
from rules.rolls.open_roll import OpenRoll, Reward
from rules.table.game import Game
from rules.table.pool_words import names_for


class OpenCheck(OpenRoll, frozen=True, tag="OpenCheck"):
    noun = "check"

    check: Check
    target: int | None = None
    note: Words | None = None
    fight: Id | None = None  # if it is initiative

    @property
    def has_a_card(self) -> bool:
        """Whether it has a card. Initiative is a line on the tracker, unless a stunt's reward needs answering."""
        return not self.fight or bool(self.rewards)

    def finish(self, game: Game) -> "OpenCheck":
        rewards: tuple[Reward, ...] = ()
        if self.check.meets(self.target):
            rewards = modifiers.rewards(game, self.check, measured=self.target is not None)
        return game.put(self.but(done=True, rewards=rewards))


def make(game: Game, text: str, target: int | None, declared: Declared, who: str | None = None) -> OpenCheck:
    game.require_seat()
    if who is None and game.current_character is None:
        raise Refusal(
            "A check needs a character. Make one with /play, or name one. With no sheet, use /roll 5dF+7."
        )
    character = game.character(who)
    names = names_for(game, character)
    request = read_request(text, names).with_options(target, None)
    target = request.difficulty
    if target is not None:
        limits.within(target, -limits.NUMBER, limits.NUMBER, "The target")
    terms, spends = read_check(request.expression, names)
    roll = opened(game, character, modifiers.roll(game, character, terms, declared, spends=spends))
    roll = roll.but(target=target, note=game.words_if_any(request.note, "a note"))
    _tell(game, roll)
    if roll.note:
        game.note("It is about:", roll.note)
    return game.put(roll)


def opened(game: Game, character: Character, check: Check) -> OpenCheck:
    return OpenCheck(
        id=game.new_id(), place=game.place, seat=character.owner, character=character.id, check=check
    )


def modify(game: Game, roll: OpenCheck, modifier: Modifier) -> OpenCheck:
    roll = game.put(roll.but(check=modifier(game, roll.check)))
    _tell(game, roll)
    if roll.check.chance:  # a chance roll is final
        return roll.finish(game)
    return roll


def _tell(game: Game, roll: OpenCheck) -> None:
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
