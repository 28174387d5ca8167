"""Checks and reads the files that people upload, and makes those that they download."""

import codecs
import gzip
import io
import json
import re
import zlib
from collections.abc import Iterator
from datetime import UTC, datetime
from functools import partial
from pathlib import PurePath
from typing import IO, NamedTuple

import discord
from charset_normalizer import from_bytes

from bot.cards.table.log import entry_lines
from rules.campaign import transfer
from rules.characters.character import Character
from rules.core import limits
from rules.core.errors import Refusal
from rules.core.text import listing, quote
from rules.sheets.format.text import join_sheets, sheet_text
from rules.sheets.storing import as_shown, load_sheet, may_see_notes
from rules.table.game import Game

# .xml is let in so that the reader can say what is wrong with it.
SHEET_KINDS = (
    *(".txt", ".md", ".csv", ".json", ".ecg", ".html", ".tsv", ".htm", ".text", ".markdown", ".wiki", ""),
    *(".mediawiki", ".rst", ".adoc", ".yaml", ".yml", ".xml"),
)
GZIP_MARK = b"\x1f\x8b"
KIB = 1024
MIB = 1024 * KIB
LARGEST_FILE = 8 * MIB


def check_upload(file: discord.Attachment, kinds: tuple[str, ...], limit: int) -> None:
    """Refuses a file of the wrong kind or size, before any of it is fetched."""
    if PurePath(file.filename).suffix.lower() not in kinds:
        raise Refusal(
            f"{quote(file.filename)} is the wrong kind of file. Save it as {listing(kinds[:6], 'or')}."
        )
    if file.size > limit:
        raise Refusal(f"{quote(file.filename)} is past the limit of {_say_size(limit)}.")


def _say_size(size: int) -> str:
    if size < MIB:
        return f"{size // KIB} KiB"
    return f"{size // MIB} MiB"


def sheet_file(game: Game, *characters: Character) -> discord.File:
    """Returns one file with all these sheets in it, and refuses one that would be too large to import."""
    limits.at_most(len(characters), limits.SHEETS_IN_A_FILE, "characters' sheets in one file")
    texts = []
    for character in characters:
        sheet = load_sheet(game, as_shown(game, character, in_private=True))
        texts.append(sheet_text(sheet, with_notes=may_see_notes(game, character)))
    data = join_sheets(texts).encode()
    if len(data) > limits.SHEET_BYTES:
        raise Refusal(
            f"Together those are past the limit of {_say_size(limits.SHEET_BYTES)}. Export fewer at once."
        )
    return attachment(f"sheet-{characters[0].name}.txt" if len(characters) == 1 else "sheets.txt", data)


def as_text(data: bytes, filename: str) -> str:
    # Unrestricted, the detector garbles short Windows files. By default, it gives up on UTF-8 with many signs.
    text = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=0.9).best()
    if text is None:
        raise Refusal(f"{quote(filename)} isn't text. Save it as plain text, in UTF-8.")
    return str(text)


def attachment(name: str, data: bytes) -> discord.File:
    return discord.File(io.BytesIO(data), re.sub(r"[^\w.-]+", "_", name).lstrip("._"))


class Download(NamedTuple):
    name: str
    data: bytes
    about: str
    whole: bool = True


def table_files(game: Game) -> list[Download]:
    """Returns the export, and then the log for reading."""
    downloads = [export_file(game)]
    for name, data in log_files(game).items():
        downloads.append(Download(name, data, "The log, for reading."))
    return downloads


def export_file(game: Game, limit: int = limits.TABLE_BYTES) -> Download:
    """Returns the game's export, compressed if need be. If that is too large, the oldest entries are left out."""
    name = f"table-chapter-{game.table.chapter}.json"
    about = "The game and its log, for `/table import`. It has the NPCs' sheets and the secret rolls in it."
    room = limits.UNPACKED_BYTES - limits.TABLE_BYTES
    while True:
        text, whole = transfer.export(game, room)
        data = text
        if len(text) > limit:
            data = gzip.compress(text, compresslevel=6)
        if len(data) <= limit:
            break
        room = min(room, len(text)) * 2 // 3
    if data is not text:
        name += ".gz"
    if not whole:
        about += " The oldest entries didn't fit, and are only in the log for reading."
    return Download(name, data, about, whole)


def unpacked(data: bytes) -> bytes:
    """Returns an export as it was before any compressing, in UTF-8.

    It goes a piece at a time, so that others get a turn.
    """
    file: IO[bytes] | gzip.GzipFile = io.BytesIO(data)
    if data.startswith(GZIP_MARK):
        file = gzip.GzipFile(fileobj=io.BytesIO(data))
    pieces = []
    size = 0
    try:
        encoding = json.detect_encoding(file.read(4))
        file.seek(0)
        for text in codecs.iterdecode(iter(partial(file.read, MIB), b""), encoding):
            pieces.append(text.encode())
            size += len(pieces[-1])
            if size > limits.UNPACKED_BYTES:
                raise Refusal(
                    f"That file unpacks to more than the limit of {_say_size(limits.UNPACKED_BYTES)}."
                )
    except (OSError, EOFError, zlib.error):
        raise Refusal("That file is damaged, and can't be unpacked. Download it again.") from None
    except UnicodeError:
        raise Refusal(
            "That isn't text in UTF-8, so it isn't a file from /table export, or is damaged."
        ) from None
    return b"".join(pieces)


def log_files(game: Game, limit: int = LARGEST_FILE) -> dict[str, bytes]:
    """Returns the whole log as Markdown, oldest first, in as many files as it takes."""
    files = [bytearray(b"# Log\n\n")]
    for entry in reversed(list(_entries(game))):
        if len(files[-1]) + len(entry) > limit:
            files.append(bytearray(b"# Log, continued\n\n"))
        files[-1] += entry
    if len(files) == 1:
        return {"log.md": bytes(files[0])}
    return {f"log-{n}.md": bytes(each) for n, each in enumerate(files, 1)}


def _entries(game: Game) -> Iterator[bytes]:
    for entry in game.stored.entries():
        lines = entry_lines(game, entry)
        if not lines:
            continue
        stamp = datetime.fromtimestamp(entry.at, UTC).strftime("%Y-%m-%d %H:%M UTC")
        if entry.place and entry.place not in game.table.places[:1]:
            stamp += f", in channel {entry.place}"
        heading = f"- **#{entry.number}** ({stamp})"
        yield "\n  ".join([heading, *lines]).encode() + b"\n"
