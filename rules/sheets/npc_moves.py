"""Makes more of an NPC that exists, and clears away those that have fallen."""

from dataclasses import replace

from rules.characters.character import Character
from rules.characters.hardship import Hardship
from rules.characters.health import Health
from rules.characters.motes import MotesUsed
from rules.characters.sheet import Sheet
from rules.charms.ending import end_all_of
from rules.core.errors import Refusal
from rules.core.records import GM
from rules.core.text import fold, quote
from rules.sheets import sheet_moves
from rules.sheets.reading import Reading
from rules.sheets.sheet_moves import Written, require_free_name, unused_names
from rules.sheets.storing import load_sheet, save_sheet
from rules.table.finding import called, find_party, group_name
from rules.table.game import Game


def make(game: Game, name: str, like: str | None, reading: Reading, number: int) -> Written:
    """Makes NPCs from some traits, or from another sheet, or from another sheet with some traits changed."""
    game.require_gm()
    has_traits = not replace(reading, name=None, type=None, minor=None).is_empty
    if has_traits and like is None:
        return sheet_moves.make_npcs(game, reading, number)
    pattern = _pattern(game, name, like)
    if pattern is None:
        raise Refusal(
            f"There is no {quote(name)} to make more of. For a new NPC, give its traits, or one to copy."
        )
    if _same_kind(pattern, name):
        reading = replace(reading, name=group_name(pattern))
        _number_the_first(game, pattern)
    return sheet_moves.make_npcs(game, reading, number, _fresh(game, pattern))


def _pattern(game: Game, name: str, like: str | None) -> Character | None:
    if like is not None:
        return find_party(game, like)[0]
    return next((each for each in game.all(Character) if each.npc and _same_kind(each, name)), None)


def _number_the_first(game: Game, pattern: Character) -> None:
    """Renames a lone Ogre to Ogre 1, or its name would never mean the group."""
    if pattern.name != group_name(pattern):
        return
    name = require_free_name(game, next(unused_names(game, pattern.name)))
    game.tell(pattern, "is now called", pattern.words.but(text=name), ".", only_for=GM)
    game.put(pattern.but(name=name))


def _same_kind(character: Character, name: str) -> bool:
    group = fold(group_name(character))
    return character.npc and fold(name) in (character.key, group, f"{group}s")


def _fresh(game: Game, pattern: Character) -> Sheet:
    """Returns its sheet, without anything that has happened to it in play."""
    character = pattern.but(
        owner=game.me.id,
        willpower_spent=0,
        motes_used=MotesUsed(committed=pattern.motes_used.committed),
        agency=game.table.settings.agency,
        channelled=(),
        health=Health(),
        hardship=Hardship(),
        lasting=(),
        commitments=(),
        shown_in=(),
        former_names=(),
    )
    return replace(load_sheet(game, pattern), character=character)


def clear_away(game: Game, fallen: list[Character]) -> None:
    """Deletes fallen NPCs. If that would leave none of a group, one is kept, fresh, to make more from."""
    game.require_gm()
    left = {group_name(each) for each in game.all(Character) if each.npc and each not in fallen}
    game.tell("Cleared away:", *called(fallen), ".", only_for=GM)
    for character in fallen:
        if group_name(character) in left:
            game.put(character.but(deleted=True))
            continue
        left.add(group_name(character))
        end_all_of(game, character)
        save_sheet(game, _fresh(game, game.get(Character, character.id)))
        game.tell("A fresh", character, "is kept, from which /gm npc makes more.", only_for=GM)
