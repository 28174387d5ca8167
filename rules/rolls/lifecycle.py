"""An open roll follows its character to a new player, and closes when either of them, or its channel, goes."""

from collections.abc import Iterator
from typing import TypeVar

from rules.characters.character import Character
from rules.rolls import attempts
from rules.rolls.drafts import Draft
from rules.rolls.open_roll import OpenRoll
from rules.rolls.stunt_moves import Stunt
from rules.table.game import Game
from rules.table.lifecycle import Forgotten, Lifecycle, Opening, characters_handed_over, deleted_characters

R = TypeVar("R", bound=OpenRoll)


class OpenRollLifecycle(Lifecycle[R]):
    def follow(self, game: Game) -> None:
        deleted = deleted_characters(game)
        handed_over = characters_handed_over(game)
        if not (deleted or handed_over):
            return
        for roll in game.all(self.kind):
            if any(needed in deleted for needed in roll.needs):
                kept = tuple(each for each in roll.rewards if each.character not in deleted)
                game.put(roll.but(done=True, rewards=kept))
            else:
                game.put(_with_new_players(roll, handed_over))

    def forget(self, game: Game, record: R, person: Forgotten) -> None:
        if record.character is None and record.seat == person.seat:
            game.put(record.but(done=True))

    def lose_place(self, game: Game, record: R) -> None:
        game.put(record.but(done=True, rewards=()))


class StuntLifecycle(OpenRollLifecycle[Stunt]):
    def openings(self, game: Game, record: Stunt, roller: Character) -> Iterator[Opening]:
        if record.character == roller.id and not record.done:
            yield attempts.opening(
                game, record, roller, record.attempt, lambda new: game.put(record.but(attempt=new))
            )


class DraftLifecycle(Lifecycle[Draft]):
    def forget(self, game: Game, record: Draft, person: Forgotten) -> None:
        if record.seat == person.seat or record.character in person.characters:
            game.remove(record)


LIFECYCLES = (StuntLifecycle(Stunt), DraftLifecycle(Draft))


def _with_new_players(roll: R, handed_over: dict[str, Character]) -> R:
    if roll.character in handed_over:
        roll = roll.but(seat=handed_over[roll.character].owner)
    rewards = []
    for reward in roll.rewards:
        if reward.character in handed_over:
            reward = reward.but(decider=handed_over[reward.character].decider)
        rewards.append(reward)
    return roll.but(rewards=tuple(rewards))
