"""Draws the forms in which a sheet is pasted or edited."""

from dataclasses import replace
from functools import partial
from hashlib import blake2s

from bot.cards.kit.card import Card, Field, Form, Move, does, filled_in
from bot.cards.kit.view import view
from rules.characters.beings import read_type
from rules.characters.character import Character
from rules.core.errors import Refusal
from rules.sheets import sheet_moves
from rules.sheets.format.text import charms_text, ratings_text
from rules.sheets.reader.uploads import read_pasted
from rules.sheets.reading import Reading
from rules.sheets.storing import load_sheet
from rules.table.game import Game

# Discord's limits on a form.
MOST_BOXES = 5
BOX_SIZE = 4_000
ROOM_TO_ADD = 400  # left free in each box


def undeleted(game: Game, id: str) -> Character:
    character = game.get(Character, id)
    if character.deleted:
        raise Refusal("That character has been deleted.")
    return character


@view("new-sheet")
def new_sheet_view(game: Game) -> Card:
    def read(said: dict[str, str]) -> Move:
        reading = Reading()
        if said.get("traits", "").strip():
            reading = read_pasted(said["traits"])
        return does(sheet_moves.create, reading.with_options(said.get("name"), said.get("type")))

    fields = [
        Field("name", "Name"),
        Field("type", "Exalt type, if the sheet doesn't say", required=False),
        Field("traits", "Paste a sheet, or type Dexterity 4, Melee 3", required=False, long=True),
    ]
    return Card("", [], [Form("New character", fields, read, Game.require_seat)])


def filled_new_sheet(game: Game, name: str, exalt: str | None) -> Card:
    """Returns the form with its name and type filled in. A bad one is refused before anyone types a long sheet."""
    game.require_seat()
    name = sheet_moves.require_free_name(game, name)
    return filled_in(new_sheet_view(game), name=name, type=exalt and read_type(exalt))


@view("edit")
def edit_view(game: Game, id: str) -> Card:
    """Returns the form that edits a sheet, with its text filled in."""
    character = undeleted(game, id)
    sheet = load_sheet(game, game.require_control(character))
    fields = _boxes("sheet", "Ratings", ratings_text(character), MOST_BOXES)
    if not fields:
        raise Refusal(
            "That sheet is too long for a form. Use /sheet set, or export it and import it with replace."
        )
    charms = charms_text(sheet)
    fields += _boxes("charms", "Charms, like Charm: Brass Skin (5m; scene)", charms, MOST_BOXES - len(fields))
    fields += _boxes("notes", "Notes, which aren't read", sheet.notes, MOST_BOXES - len(fields))
    allowed = does(Game.require_control, character)
    form = Form("Edit the sheet", fields, partial(_read_edited, id, fields), allowed, replaces_card=True)
    return Card("", [], [form], source=replace(edit_view.at(id), revision=_revision(fields)))


def _revision(fields: list[Field]) -> int:
    """Returns a hash of the text, so that a form is stale only if it would overwrite somebody's change."""
    text = "".join(field.default for field in fields)
    return int.from_bytes(blake2s(text.encode(), digest_size=4).digest())


def _boxes(name: str, label: str, text: str, most: int) -> list[Field]:
    """Returns boxes that hold the text between them, or none if it would take more than `most`."""
    fields = []
    for n, piece in enumerate(_split_between_lines(text, most)):
        default = piece.rstrip("\n")
        if n == 0:
            fields.append(Field(name, label, default, required=False, long=True))
        else:
            fields.append(Field(f"{name}{n}", f"More {name}", default, required=False, long=True))
    return fields


def _split_between_lines(text: str, most: int) -> list[str]:
    """Splits the text into pieces that each fit a box. Returns none if that can't be done in `most`."""
    if most < 1:
        return []
    pieces = [""]
    for line in text.splitlines(keepends=True):
        if pieces[-1] and _size(pieces[-1] + line) > BOX_SIZE - ROOM_TO_ADD:
            pieces.append("")
        pieces[-1] += line
        if len(pieces) > most or _size(pieces[-1]) > BOX_SIZE:
            return []
    return pieces


def _size(text: str) -> int:
    """Returns the length as Discord counts it, in UTF-16 units."""
    return len(text.encode("utf-16-le")) // 2


def _read_edited(id: str, fields: list[Field], said: dict[str, str]) -> Move:
    """Returns the move for a form that was sent. Notes that nobody changed are left exactly as they are."""
    notes = _joined(said, "notes")
    # Discord trims each box, and so would take blank lines out of the notes.
    boxes = [each for each in fields if each.name.startswith("notes")]
    if all(said.get(each.name, "").strip() == each.default.strip() for each in boxes):
        notes = None
    return does(sheet_moves.edit, id, _joined(said, "sheet") or "", _joined(said, "charms"), notes)


def _joined(said: dict[str, str], name: str) -> str | None:
    """Puts back together a text that `_boxes` split. Returns None if the form had no room for it."""
    if name not in said:
        return None
    return "\n".join(text for box, text in said.items() if box.startswith(name))
