"""Showing somebody what is kept about them, and erasing it."""

import sqlite3
from dataclasses import dataclass, replace

from bot.cards.kit.card import Card
from bot.cards.kit.text import plain
from bot.delivery import render
from bot.delivery.places import origin
from bot.delivery.publisher import Publisher
from bot.delivery.questions import Questions
from bot.delivery.reply import Reply
from bot.runtime.outcome import Outcome
from bot.runtime.queues import WorkInHand
from bot.runtime.runner import Origin, Runner, commit
from bot.services.housekeeping import Sweeper
from bot.store import batches, doom
from rules.campaign.erasure import Eraser
from rules.characters.character import Character
from rules.core import limits
from rules.core.text import count, listing
from rules.table.game import Game
from rules.table.seat import Seat

IN_BACKUPS = (
    f"The bot's backups still hold a copy, and the last of them is deleted within {limits.BACKUP_DAYS} days."
)
NOTHING_KEPT = (
    "The bot keeps nothing about you in any game."
    f" Whatever has been deleted stays in its backups for up to {limits.BACKUP_DAYS} days."
)
WHAT_ERASING_DOES = (
    "Deleting blanks your seats, and removes your characters and everything that you wrote, from the logs and"
    " the undo history too. It can't be undone. Messages already on Discord, and exports that a GM has taken, stay."
    f" The bot's backups keep a copy for up to {limits.BACKUP_DAYS} days."
)


@dataclass(frozen=True)
class Privacy:
    runner: Runner
    publisher: Publisher
    questions: Questions
    sweeper: Sweeper
    imports: WorkInHand

    async def show_and_offer(self, reply: Reply) -> None:
        me = origin(reply.interaction)
        await self.imports.wait_for_those_begun()
        lines = await self.runner.look_at_length(me, lambda db, _: self._what_is_kept(db, me))
        if not lines:
            await reply.say(render.line(NOTHING_KEPT), private=True)
            return
        card = Card("What is kept about you", ["Your Discord id, with:", *lines, "", WHAT_ERASING_DOES])
        await self.questions.ask(reply, card, {"Delete my data": self._erase})

    def _what_is_kept(self, db: sqlite3.Connection, me: Origin) -> list[str]:
        assert me.person
        lines = []
        for table_id in batches.tables_of(db, me.person.user):
            game = self.runner.game(db, replace(me, table_id=table_id))
            for seat in game.all(Seat, me.person.user):
                lines.append(_seat_line(game, seat, batches.count_entries(db, table_id, seat.id)))
        return lines

    async def _erase(self, reply: Reply) -> None:
        me = origin(reply.interaction)
        assert me.person
        await self.imports.wait_for_those_begun()  # one may be bringing their data in
        outcomes = []
        for table_id in await self.runner.tables_of(me.person):
            outcome = await self.runner.write(replace(me, table_id=table_id), _begin_erasing)
            await self.publisher.publish(replace(outcome, cards=[]), 0)
            outcomes.append(outcome)
        answer = f"Done. Your data is out of every game. {IN_BACKUPS}"
        if not await self.sweeper.sweep():
            answer = f"You are out of every game, and the last traces are still being wiped. {IN_BACKUPS}"
        for outcome in outcomes:  # a GM's panel quotes the log, which has only now been blanked
            await self.publisher.private_messages.follow(outcome)
        await reply.say(render.line(answer), private=True)


def _seat_line(game: Game, seat: Seat, entries: int) -> str:
    table = game.table
    if table.solo:
        return "- Your stunts away from any table, for about a day."
    where = listing(f"<#{place}>" for place in table.places) or "a closed game"
    sheets = [plain(each.name) for each in game.all(Character) if each.owner == seat.id and not each.npc]
    purse = f"with {count(seat.points, 'Action point')}"
    if not seat.has_a_purse:
        purse = "as GM"
    line = (
        f"- In {where}: a seat named {plain(seat.name)}, {purse}; {count(entries, 'log entry', 'log entries')};"
        f" characters: {listing(sheets) or 'none'}."
    )
    if [each for each in game.seats if each.gm] != [seat]:
        return line
    if table.closed or game.seats == [seat]:
        return f"{line} **You are its only GM, so nobody could restore it.**"
    return (
        f"{line} **You are its only GM.** Use `/gm add` first, or a member with Manage Server will have to."
    )


def _begin_erasing(db: sqlite3.Connection, game: Game, now: int) -> Outcome:
    """Takes the mover out of this table's game at once. The sweeper does the rest."""
    seat = game.seat_of(game.person)
    if seat is None:
        return Outcome()
    if game.table.solo:
        doom.condemn(db, game.table_id)
        return Outcome()
    eraser = Eraser.of(game, seat)
    batches.begin_erasing(db, game.table_id, eraser)
    return commit(db, replace(game, person=None, place=""), now, eraser.begin)
