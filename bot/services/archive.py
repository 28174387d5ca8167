"""Exporting a whole table, and importing one."""

import sqlite3
from dataclasses import dataclass, field, replace
from functools import partial

import discord
import msgspec

from bot.cards.kit import live
from bot.cards.kit.card import Card, does
from bot.cards.rolls import rolls
from bot.cards.sheets import sheets
from bot.delivery import files, render
from bot.delivery.places import origin
from bot.delivery.questions import Questions
from bot.delivery.reply import Reply
from bot.delivery.responder import Responder
from bot.runtime.outcome import Outcome
from bot.runtime.queues import Turns, WorkInHand
from bot.runtime.runner import Origin, Runner, commit, new_id
from bot.services.housekeeping import Sweeper
from bot.store import batches, journal, quota
from bot.store.batches import Arrival
from bot.store.loading import require_no_erasure
from rules.campaign import place_moves, transfer
from rules.characters.character import Character
from rules.core import limits
from rules.core.errors import Refusal
from rules.core.records import Live, Record
from rules.core.text import count
from rules.table import table_moves
from rules.table.game import Game


@dataclass(frozen=True)
class Archive:
    runner: Runner
    responder: Responder
    questions: Questions
    sweeper: Sweeper
    imports: WorkInHand = field(default_factory=WorkInHand)  # being copied in, which an erasure waits for
    _importing: Turns = field(default_factory=Turns)

    async def hand_over(self, reply: Reply, where: Origin, only_copy: bool = False) -> int:
        """Sends a table's export, and returns its latest entry's number. Raises unless Discord takes every file.

        With `only_copy`, it is refused unless it holds the whole game and would import.
        """

        def pack(db: sqlite3.Connection, game: Game) -> tuple[list[files.Download], int]:
            game.require_gm()
            require_no_erasure(db, game.table_id)
            downloads = files.table_files(game)
            if only_copy:
                _require_it_imports(self.runner.game(db, replace(where, table_id=new_id())), downloads[0])
            return downloads, latest_entry(game)

        downloads, latest = await self.runner.look_at_length(where, pack)
        for download in downloads:
            what = render.line(f"{download.about} Download it now: a private message doesn't last.")
            await reply.say(what | {"files": [files.attachment(download.name, download.data)]}, private=True)
        return latest

    async def bring_in(self, reply: Reply, file: discord.Attachment) -> None:
        files.check_upload(file, (".json", ".gz"), limits.TABLE_BYTES)
        here = origin(reply.interaction)
        server = str(reply.interaction.guild_id)
        old_id = await self.runner.look(here, _table_to_replace)
        new = replace(here, table_id=new_id())
        data = await file.read()

        def prepare(db: sqlite3.Connection, game: Game) -> Arrival:
            quota.require_room_for_a_new_game(db, server)
            arrival = checked(game, data, server)
            quota.require_room_for_a_new_game(db, server, arrival.size())
            return arrival

        async with self._importing.of(here.person):  # or each would wait in memory, whole, to be copied
            arrival = await self.runner.look_at_length(new, prepare)
            if old_id is None:
                await self._import(reply, arrival, old_id)
                return

        sheets_in_it = sum(isinstance(each, Character) for each in arrival.records)
        lines = [
            f"The file is sound, and has {count(sheets_in_it, 'character')}.",
            "It would replace this channel's game. You are sent an export of that first,"
            " and for 30 days `/table restore` can bring it back.",
        ]
        go_ahead = partial(self._import, arrival=arrival, old_id=old_id)
        await self.questions.ask(reply, Card("Replace this game?", lines), {"Confirm": go_ahead})

    async def _import(self, reply: Reply, arrival: Arrival, old_id: str | None) -> None:
        new = replace(origin(reply.interaction), table_id=arrival.table_id)
        old = replace(new, table_id=old_id)
        if old_id:
            await self.hand_over(reply, old)

        def open_it(db: sqlite3.Connection, game: Game, now: int) -> Outcome:
            places = [game.place]
            taken_down = []
            if old_id:
                replaced = self.runner.game(db, old)
                places += [each for each in replaced.table.places if each != game.place]
                taken_down = commit(db, replaced, now, place_moves.close_as_gm).changes
            batches.finish_copying(db, game.table_id)
            outcome = commit(db, game, now, does(transfer.import_game, arrival.server, tuple(places)))
            outcome.changes += taken_down
            return outcome

        async with self.imports.busy():
            try:
                for work_slice in batches.slices_of(arrival):
                    await self.runner.store.write_unsynced(work_slice)
                outcome = await self.runner.write(new, open_it)
            except Exception:
                await self.runner.store.write(lambda db: batches.abandon_copies(db, arrival.table_id))
                await self.sweeper.sweep()
                raise
        await self.responder.publish(outcome, reply)


def latest_entry(game: Game) -> int:
    return next((entry.number for entry in game.stored.entries()), 0)


def _table_to_replace(game: Game) -> str | None:
    """Returns the id of the table that an import would replace, if any. A thread leaves its channel's alone."""
    table_moves.require_may_take_place(game)
    if not game.table_id or game.place not in game.table.places:
        return None
    game.require_gm()
    return game.table_id


def _require_it_imports(empty: Game, export: files.Download) -> None:
    instead = "Nothing was deleted. Close the table with Confirm, and it is kept for 30 days."
    if not export.whole:
        raise Refusal(f"This game's log is too long to fit in an export. {instead}")
    try:
        checked(empty, export.data, server="")
    except Refusal as refusal:
        raise Refusal(f"This game's export wouldn't import. {refusal} {instead}") from None


def checked(empty: Game, data: bytes, server: str) -> Arrival:
    """Reads an export, imports it without saving, and draws all of it. What contradicts itself fails here."""
    export = transfer.read_export(files.unpacked(data))
    try:
        export = transfer.with_new_ids(export, empty.table_id, new_id)
        _rehearse(empty, export.records)
        log = []
        for entry in export.log:
            if entry.rolls:
                rolls.roll_card(empty, entry)
            log.append(journal.Row.of(entry))
    except (
        LookupError,
        ValueError,
        AssertionError,
        TypeError,
        ArithmeticError,
        StopIteration,
        msgspec.DecodeError,
    ):
        raise Refusal("That export is damaged: its records contradict each other.") from None
    return Arrival(empty.table_id, server, export.records, log)


def _rehearse(game: Game, records: list[Record]) -> None:
    game.changed |= {record.id: record for record in records}
    transfer.import_game(game, "", (game.place,))
    transfer.require_playable(game)
    for record in game.all(Record):
        if isinstance(record, Live):
            live.live_card(game, record)
        elif isinstance(record, Character):
            sheets.sheet_card(game, record)
