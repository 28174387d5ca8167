"""The forms in which a sheet is pasted or edited."""

from hashlib import blake2s

from bot.cards.kit.card import Card, Field, Form, Move, Source, does
from rules.characters.beings import read_type
from rules.characters.character import Character
from rules.core.errors import Refusal
from rules.sheets import sheet_moves
from rules.sheets.format.text import charm_lines, rating_blocks
from rules.sheets.reader.text import NOTES_MARK, read_sheet
from rules.sheets.reading import Reading
from rules.sheets.storing import load_sheet
from rules.table.game import Game

# Discord's limits on a form.
MOST_BOXES = 5
BOX_SIZE = 4_000
ROOM_TO_ADD = 400  # left free in each box


def new_sheet_form(name: str = "", exalt: str = "") -> Form:
    fields = [
        Field("name", "Name", name),
        Field("type", "Exalt type, if the sheet doesn't say", exalt, required=False),
        Field("traits", "Paste a sheet, or type Dexterity 4, Melee 3", required=False, long=True),
    ]
    return Form("New character", fields, _read_new_sheet, Game.require_seat)


def _read_new_sheet(said: dict[str, str]) -> Move:
    text = said.get("traits", "")
    reading = Reading()
    if text.strip():
        reading = read_sheet(text)
    return does(sheet_moves.create, reading.with_options(said.get("name"), said.get("type")))


def filled_new_sheet(game: Game, name: str, exalt: str | None) -> Card:
    """The form with its name and type filled in. A bad one is refused before anyone types a long sheet."""
    game.require_seat()
    name = sheet_moves.require_free_name(game, name)
    exalt_type = ""
    if exalt:
        exalt_type = read_type(exalt)
    form = new_sheet_form(name, exalt_type)
    return Card("", [], [form], source=Source("new-sheet"))


def new_sheet_view(game: Game, _: str = "") -> Card:
    return Card("", [], [new_sheet_form()], source=Source("new-sheet"))


def edit_view(game: Game, id: str) -> Card:
    """The form that edits a sheet, with its text filled in."""
    character = game.get(Character, id)
    if character.deleted:
        raise Refusal("That character has been deleted.")
    sheet = load_sheet(game, game.require_control(character))
    ratings = "\n\n".join("\n".join(block) for block in rating_blocks(character) if block)
    fields = _boxes("sheet", "Ratings", ratings, MOST_BOXES)
    if not fields:
        raise Refusal(
            "That sheet is too long for a form. Use /sheet set, or export it and import it with replace."
        )
    charms = "\n".join(charm_lines(sheet))
    fields += _boxes("charms", "Charms, like Charm: Brass Skin (5m; scene)", charms, MOST_BOXES - len(fields))
    fields += _boxes("notes", "Notes, which aren't read", sheet.notes, MOST_BOXES - len(fields))
    form = Form(
        "Edit the sheet",
        fields,
        lambda said: _read_edited(id, said),
        does(Game.require_control, character),
        replaces_card=True,
    )
    return Card("", [], [form], source=Source("edit", id, _revision(fields)))


def _revision(fields: list[Field]) -> int:
    """A hash of the text, so that a form is stale only if it would overwrite somebody's change."""
    text = "".join(field.default for field in fields)
    return int.from_bytes(blake2s(text.encode(), digest_size=4).digest())


def _boxes(name: str, label: str, text: str, most: int) -> list[Field]:
    """Boxes that hold the text between them. None at all if it would take more than `most`."""
    fields = []
    for n, piece in enumerate(_split_between_lines(text, most)):
        default = piece.rstrip("\n")
        if n == 0:
            fields.append(Field(name, label, default, required=False, long=True))
        else:
            fields.append(Field(f"{name}{n}", f"More {name}", default, required=False, long=True))
    return fields


def _split_between_lines(text: str, most: int) -> list[str]:
    """Pieces of the text that each fit a box, or none if that can't be done in `most`."""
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
    """The length as Discord counts it, in UTF-16 units."""
    return len(text.encode("utf-16-le")) // 2


def _joined(said: dict[str, str], name: str) -> str:
    """Put back together a text that `_boxes` split."""
    return "\n".join(text for box, text in said.items() if box.startswith(name))


def _read_edited(id: str, said: dict[str, str]) -> Move:
    text = [
        _joined(said, "sheet"),
        "",
        "## Charms",
        _joined(said, "charms"),
        NOTES_MARK,
        _joined(said, "notes"),
    ]
    reading = read_sheet("\n".join(text))
    return does(sheet_moves.edit, id, reading, has_charms="charms" in said, has_notes="notes" in said)
