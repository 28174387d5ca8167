"""Keeping private messages true: a copy follows its card, /play follows the game, and an answer follows an undo.

Discord lets the bot edit one only through the interaction that it answered, and only for 15 minutes, so
these are kept in memory. After that a press on one is still checked against the game as it stands.
"""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import takewhile

import discord

from bot.cards import views
from bot.cards.kit.card import Card, Source
from bot.cards.kit.view import VIEWS, Kept
from bot.cards.table import log
from bot.delivery import render
from bot.delivery.errors import DISCORD_ERRORS
from bot.delivery.pacing import Edits, side_by_side
from bot.delivery.places import origin
from bot.delivery.render import Message
from bot.delivery.reply import Reply
from bot.runtime.outcome import Outcome
from bot.runtime.runner import Origin, Runner
from rules.core.durations import MINUTE
from rules.core.errors import Refusal

EDITABLE_FOR = 14 * MINUTE
MOST_KEPT = 1_000


@dataclass
class Remembered:
    webhook: discord.Webhook
    reader: Origin
    until: int
    entry: int  # the move that it answered, if it isn't a copy of a live card
    copy_of: Source | None
    picture: str

    @property
    def watches(self) -> bool:
        return self.copy_of is not None and VIEWS[self.copy_of.view].kept is Kept.WATCHING


class PrivateMessages:
    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self._kept: dict[int, Remembered] = {}  # by message, oldest first
        self._at_table: dict[str | None, dict[int, Remembered]] = {}  # the same, by table
        self._edits = Edits()

    def remember(self, reply: Reply, message: int, card: Card, table_id: str, entry: int = 0) -> None:
        self.forget(message)
        copy_of = None
        if card.source and VIEWS[card.source.view].kept in (Kept.FOLLOWING, Kept.WATCHING):
            copy_of = card.source
            entry = 0
        if not (copy_of or entry):
            return
        reader = replace(origin(reply.interaction), table_id=table_id)
        until = self._runner.clock() + EDITABLE_FOR
        new = Remembered(reply.interaction.followup, reader, until, entry, copy_of, card.picture)
        if new.watches:  # one panel a person, or each move would redraw all that they had ever opened
            for earlier, each in self._kept_at(table_id):
                if each.watches and each.reader == reader:
                    self.forget(earlier)
        self._kept[message] = new
        self._at_table.setdefault(table_id, {})[message] = new
        if len(self._kept) > MOST_KEPT:
            self.forget(next(iter(self._kept)))

    def forget(self, message: int) -> None:
        self._edits.drop(message)
        kept = self._kept.pop(message, None)
        if kept is None:
            return
        table_id = kept.reader.table_id
        del self._at_table[table_id][message]
        if not self._at_table[table_id]:
            del self._at_table[table_id]

    def _kept_at(self, table_id: str) -> list[tuple[int, Remembered]]:
        return list(self._at_table.get(table_id, {}).items())

    def _forget_the_expired(self) -> None:
        now = self._runner.clock()
        for message in list(takewhile(lambda id: self._kept[id].until <= now, self._kept)):
            self.forget(message)

    async def follow(self, outcome: Outcome) -> None:
        if not (outcome.entry or outcome.redrawn):
            return
        self._forget_the_expired()
        changes = []
        for message, kept in self._kept_at(outcome.table_id):
            if kept.entry in outcome.undone:
                changes.append(self._replace_for_good(message, kept, log.TAKEN_BACK))
            elif kept.copy_of and (kept.watches or kept.copy_of.record in outcome.redrawn):
                changes.append(self._redraw(message, kept, kept.copy_of, outcome.table_id))
        await side_by_side(*changes)

    async def _redraw(self, message: int, kept: Remembered, source: Source, table_id: str) -> None:
        try:
            card = await self._runner.look(kept.reader, lambda game: views.draw(game, source))
        except Refusal as refusal:
            await self._replace_for_good(message, kept, str(refusal))
            return
        if card.picture != kept.picture and self._kept.get(message) is kept:  # or its reader has moved on
            kept.picture = card.picture
            await self._edit(message, kept, render.message(card, table_id))

    async def _replace_for_good(self, message: int, kept: Remembered, line: str) -> None:
        self.forget(message)
        await self._edit(message, kept, render.line(line))

    async def _edit(self, message: int, kept: Remembered, content: Message) -> None:
        with suppress(*DISCORD_ERRORS):  # its reader may have dismissed it
            await self._edits.make(message, partial(kept.webhook.edit_message, message, **content))
