"""Closing a table, and bringing back one that was closed or has lost its channel."""

import sqlite3
from dataclasses import dataclass, replace
from functools import partial

from bot.cards.kit.card import Card, does
from bot.cards.kit.text import people
from bot.delivery.errors import UNKNOWN_CHANNEL, fails_with
from bot.delivery.places import find_channel, origin
from bot.delivery.questions import Choice, Questions
from bot.delivery.reply import Reply
from bot.delivery.responder import Responder
from bot.runtime.outcome import Outcome
from bot.runtime.runner import Origin, Runner, commit
from bot.services.archive import Archive, latest_entry
from bot.services.housekeeping import Sweeper
from bot.store import doom
from bot.store.loading import table_at
from rules.campaign import place_moves
from rules.core import limits
from rules.core.errors import Refusal
from rules.core.records import Live
from rules.table import table_moves
from rules.table.game import Game

MOST_OFFERED = 10
MOVED_ON = "Somebody has made a move since that export, so nothing was changed. Run the command again."
DELETED = "The table is closed, and its game deleted. Its GM has a copy, for `/table import`."


@dataclass(frozen=True)
class Closing:
    runner: Runner
    responder: Responder
    questions: Questions
    archive: Archive
    sweeper: Sweeper

    async def ask_to_close(self, reply: Reply) -> None:
        def check(game: Game) -> tuple[str, str]:
            game.require_gm()
            return game.table_id, ", ".join(f"<#{place}>" for place in game.table.places)

        table_id, places = await self.runner.look(origin(reply.interaction), check)
        where = replace(origin(reply.interaction), table_id=table_id)
        lines = [
            f"This ends the game in {places}, threads included, and sends you an export.",
            "**Confirm** keeps it for 30 days, in which `/table restore` brings it back. Then it is deleted.",
            "**Delete it now** leaves you only the export, which you must download at once."
            f" The bot's backups lose the game within {limits.BACKUP_DAYS} days.",
        ]
        choices: dict[str, Choice] = {
            "Confirm": partial(self._close, where=where),
            "Delete it now": partial(self._delete, where=where),
        }
        await self.questions.ask(reply, Card("Close this table?", lines), choices)

    async def _close(self, reply: Reply, where: Origin) -> None:
        await self.archive.hand_over(reply, where)
        await self.responder.publish(await self.runner.play(where, place_moves.close_as_gm), reply)

    async def _delete(self, reply: Reply, where: Origin) -> None:
        exported = await self.archive.hand_over(reply, where, only_copy=True)

        def work(db: sqlite3.Connection, game: Game, now: int) -> Outcome:
            if latest_entry(game) != exported:
                raise Refusal(MOVED_ON)
            closed = commit(db, game, now, place_moves.close_as_gm)
            doom.condemn(db, game.table_id)
            return Outcome(cards=[Card("", [DELETED])], changes=closed.changes)

        await self.responder.publish(await self.runner.write(where, work), reply)
        await self.sweeper.sweep()

    async def offer_to_restore(self, reply: Reply) -> None:
        here = origin(reply.interaction)
        await self.runner.look(here, _require_free)
        server = reply.interaction.guild_id or 0
        now = self.runner.clock()
        games = await self.runner.store.read(lambda db: self._closed_games(db, here, server, now))
        if not games:
            raise Refusal(
                "You were GM of no game in this server that has closed, or lost its channel, in the last 30 days."
                " If you have its export, use /table import."
            )
        if len(games) == 1:
            await self._restore(reply, next(iter(games)))
            return
        lines = []
        choices: dict[str, Choice] = {}
        for number, table_id in enumerate(list(games)[:MOST_OFFERED], start=1):
            lines.append(f"**Game {number}**: {games[table_id]}")
            choices[f"Restore game {number}"] = partial(self._restore, table_id=table_id)
        await self.questions.ask(reply, Card("Restore which game here?", lines), choices)

    def _closed_games(self, db: sqlite3.Connection, here: Origin, server: int, now: int) -> dict[str, str]:
        """Returns a description of each closed game that the mover may restore, by its id."""
        games = {}
        for table_id, doomed in doom.restorable(db, server, now):
            game = self.runner.game(db, replace(here, table_id=table_id))
            if place_moves.may_restore(game):
                players = people(game, (seat.id for seat in game.seats))
                games[table_id] = f"chapter {game.table.chapter}, with {players}. Kept until <t:{doomed}:f>."
        return games

    async def _restore(self, reply: Reply, table_id: str) -> None:
        server = reply.interaction.guild_id or 0
        where = replace(origin(reply.interaction), table_id=table_id)
        last_places = await self.runner.look(where, lambda game: game.table.last_places)
        still_there = []
        for place in last_places:
            if not await fails_with(find_channel(reply.interaction.client, int(place)), UNKNOWN_CHANNEL):
                still_there.append(place)

        def work(db: sqlite3.Connection, game: Game, now: int) -> Outcome:
            if table_id not in dict(doom.restorable(db, server, now)):
                raise Refusal("That game has since been restored or deleted.")
            places = {*last_places, *(record.place for record in game.all(Live) if record.place)}
            taken = {each for each in places if table_at(db, int(each))}
            others = tuple(each for each in still_there if each not in taken)
            return commit(db, game, now, does(place_moves.restore, others, taken))

        await self.responder.publish(await self.runner.write(where, work), reply)


def _require_free(game: Game) -> None:
    if game.table_id and game.place in game.table.places:
        raise Refusal(
            "This channel already has a table. Restore the game in another, or close this one first."
        )
    table_moves.require_may_take_place(game)
