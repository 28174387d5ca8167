"""Marking the messages of a move that has been undone, so that none stands as fact."""

import sqlite3

from bot.cards import log
from bot.runtime.live_cards import Shrink, without_ping
from bot.store import notices, posts
from bot.store.notices import Notice
from rules.table.game import Game
from rules.table.journal import Entry


def note_notices(db: sqlite3.Connection, game: Game, number: int, sent: list[Notice]) -> list[Shrink]:
    """Remember what told of an entry. It may have been undone while they were on their way."""
    entry = game.stored.entry(number)
    if entry is None:
        return []
    notices.add(db, game.table_id, number, sent)
    if entry.undone:
        return mark(db, game, entry)
    return []


def mark(db: sqlite3.Connection, game: Game, entry: Entry) -> list[Shrink]:
    shrinks = []
    for notice in notices.take(db, game.table_id, entry.number):
        line = log.TAKEN_BACK
        if str(notice.channel) == entry.place:
            line = log.struck_out(game, entry)
        shrinks.append(Shrink(notice.channel, notice.message, line))
    return shrinks


def cards_unmade(db: sqlite3.Connection, game: Game) -> list[Shrink]:
    """An undo may unmake a record. Its post goes with it, so this must be asked before saving."""
    shrinks = []
    for id, record in game.changed.items():
        if record is not None:
            continue
        post = posts.of_record(db, id)
        if post and post.message:
            shrinks += [Shrink(post.channel, post.message, log.TAKEN_BACK), *without_ping(post)]
    return shrinks
