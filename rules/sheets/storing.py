"""Loads a whole sheet from its records, and saves it to them."""

from rules.characters.character import Character
from rules.characters.sheet import CharmList, Notes, Sheet
from rules.charms.pricing import with_innate_charms
from rules.core import limits
from rules.core.errors import Refusal
from rules.sheets.format.text import sheet_text
from rules.table.game import Game
from rules.table.pool_words import charms_of


def load_sheet(game: Game, character: Character) -> Sheet:
    notes = "".join(each.text for each in game.all(Notes, character.id))
    return Sheet(character, charms_of(game, character), notes)


def may_see_notes(game: Game, character: Character) -> bool:
    seat = game.my_seat
    return seat is not None and (seat.gm or character.decider == seat.id)


def as_shown(game: Game, character: Character, in_private: bool) -> Character:
    """Hides the names that were typed in some other private place, from all but its player and the GM."""
    if in_private and may_see_notes(game, character):
        return character
    return character.as_seen_in(game.in_view)


def require_exportable(sheet: Sheet) -> None:
    """Refuses a sheet whose export would be too long to import again."""
    if len(sheet_text(sheet).encode()) > limits.SHEET_BYTES:
        raise Refusal(
            f"With its notes, that sheet would be past the limit of {limits.SHEET_BYTES // 1024} KiB."
            " Shorten it, or clear the old notes with /sheet set remove: notes."
        )


def save_sheet(game: Game, sheet: Sheet) -> None:
    id = game.put(with_innate_charms(sheet.character, sheet.charms)).id
    charm_lists = game.all(CharmList, id)
    notes = game.all(Notes, id)
    if charm_lists:
        game.put(charm_lists[0].but(charms=sheet.charms))
    elif sheet.charms:
        game.put(CharmList(id=game.new_id(), character=id, charms=sheet.charms))
    if notes:
        game.put(notes[0].but(text=sheet.notes))
    elif sheet.notes:
        game.put(Notes(id=game.new_id(), character=id, text=sheet.notes))
