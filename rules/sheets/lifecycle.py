"""Keeps the parts of a sheet in step with their character."""

from collections.abc import Iterator

from rules.characters.character import Character
from rules.characters.sheet import CharmList, Notes, SheetPart
from rules.charms.ending import end_all_of, pass_to_its_new_player
from rules.core import limits
from rules.table.game import Game
from rules.table.lifecycle import (
    Forgotten,
    Lifecycle,
    any_twice,
    characters_handed_over,
    deleted_characters,
    past_limit,
)


class CharacterLifecycle(Lifecycle[Character]):
    def follow(self, game: Game) -> None:
        for character in characters_handed_over(game).values():
            pass_to_its_new_player(game, character)
        for id, character in deleted_characters(game).items():
            end_all_of(game, character)
            for part in game.all(SheetPart, id):
                game.put(part.but(deleted=True))

    def forget(self, game: Game, record: Character, person: Forgotten) -> None:
        if record.id in person.characters:
            game.put(record.but(deleted=True))

    def faults(self, game: Game) -> Iterator[str]:
        characters = game.all(Character)
        if any_twice(f"{character.npc} {character.key}" for character in characters):
            yield "two characters would have the same name"
        if any(character.fights is not game.table.settings.fights for character in characters):
            yield "a character would be set up for another kind of fight than the table's"
        yield from past_limit(len(characters), limits.CHARACTERS, "characters")


LIFECYCLES = (CharacterLifecycle(Character), Lifecycle(CharmList), Lifecycle(Notes))
