"""Who has played in which place since their last scene ended."""

from collections.abc import Collection, Iterable

from rules.characters.character import Character
from rules.core.records import Id, Record, Snowflake
from rules.scenes.temporary_aspect import reach
from rules.table.game import Game


class Attendance(Record, frozen=True, tag="Attendance"):
    """One character's presence in one place's scene. It is apart from their sheet, so it blocks no undo of that."""

    character: Id
    place: Snowflake  # empty for the table's first channel, wherever the game moves
    over: bool = False

    @property
    def key(self) -> str:
        return self.character

    @property
    def open(self) -> bool:
        return not self.over


def _as_noted(game: Game, place: str) -> str:
    if place == game.table.home:
        return ""
    return place


def in_the_scene(game: Game, characters: Iterable[Character], place: str) -> list[Character]:
    """Returns those who have played there. Whoever has played nowhere is in the table's first channel."""
    noted = _as_noted(game, place)
    everywhere = game.all(Attendance)
    there = {each.character for each in everywhere if each.place == noted}
    anywhere = {each.character for each in everywhere}
    return [each for each in characters if each.id in there or not (noted or each.id in anywhere)]


def enter(game: Game, character: Character) -> Character:
    """Brings a character into this place's scene, and returns them with its Aspects' effects on."""
    if not (game.place and game.table.home):
        return character
    places = [each.place for each in game.all(Attendance, character.id)]
    here = _as_noted(game, game.place)
    before = game.before(character) or character
    # The GM's dealings with them take them out of no scene, and nor does a Charm that is older than any of this.
    if here and not places and (game.overriding or before.has_a_scene_to_end):
        game.put(Attendance(id=game.new_id(), character=character.id, place=""))
    if here not in places:
        game.put(Attendance(id=game.new_id(), character=character.id, place=here))
    if not (character.npc or game.overriding):
        reach(game, game.place, [character])
    return game.get(Character, character.id)


def leave(game: Game, ids: Collection[str]) -> None:
    """Takes these characters out of every scene, and any that an undo has unmade."""
    for attendance in game.all(Attendance):
        if attendance.character in ids or not game.maybe(Character, attendance.character):
            game.put(attendance.but(over=True))
