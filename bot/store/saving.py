"""Writing a move: its changed records, how they were before, and one journal entry. Old images are pruned."""

import json
import sqlite3

from msgspec.json import encode

from bot.store import doom, journal, posts, quota
from bot.store.loading import sql_list
from bot.store.posts import Post
from rules.campaign.record_types import RECORD_TYPES
from rules.core import limits
from rules.core.errors import Refusal
from rules.core.records import Live, Record
from rules.table.game import Game
from rules.table.journal import Entry
from rules.table.table import Table

_ONE_TO_A_PLACE = sql_list(kind for kind in RECORD_TYPES if issubclass(kind, Live) and kind.one_to_a_place)


def save(db: sqlite3.Connection, game: Game, now: int) -> Entry:
    """Saves a move, and returns its journal entry. One with nothing to log is numbered 0, and isn't stored."""
    entry = _entry_of(game, now).cut_to_fit()
    if not (game.changed or game.amended or (game.events and game.table_id)):
        return entry

    table_id = game.table_id
    if table_id in game.changed:
        db.execute("INSERT OR IGNORE INTO tables (id) VALUES (?)", (table_id,))
    sql = "SELECT entries, size, doomed FROM tables WHERE id = ?"
    latest, size, doomed = db.execute(sql, (table_id,)).fetchone()
    logged = [id for id in game.changed if _is_logged(game, id)]
    if game.events or game.amended or logged:
        entry = entry.but(number=latest + 1)

    # A move that can't be undone leaves images too, so that undoing an earlier one can't overwrite it.
    if not game.restoring:
        _keep_images(db, table_id, entry.number, logged)
    for id, record in game.changed.items():
        if record is None:
            db.execute("DELETE FROM records WHERE id = ?", (id,))
        else:
            write_record(db, table_id, entry.number, record)
    if game.person and not game.table.closed:  # a deadline, an erasure or a closing is never refused
        _require_room(db, game, size)
    if entry.number:
        _write_journal(db, game, entry)

    if doomed and game.person and game.table.places:  # a game that is being played isn't out of reach
        db.execute("UPDATE tables SET doomed = NULL WHERE id = ?", (table_id,))
    if table_id in game.changed or game.table.solo:
        _map_channels(db, game.table, now, by_a_person=game.person is not None)
    return entry


def _require_room(db: sqlite3.Connection, game: Game, size_before: int) -> None:
    """Refuses a move that takes its table past what an import allows, or its server past the quota."""
    (size,) = db.execute("SELECT size FROM tables WHERE id = ?", (game.table_id,)).fetchone()
    most = limits.RECORD_BYTES_WITH_SLACK if game.restoring else limits.RECORD_BYTES
    if size > max(size_before, most):
        raise Refusal(
            f"This table is at its limit of {limits.RECORD_BYTES // 2**20} MiB of records."
            " Delete some characters or tasks first."
        )
    if any(_is_newly_open(game, record) for record in game.changed_of(Record).values()):
        limits.at_most(game.stored.count(Record), limits.RECORDS, "records at a table")
        limits.at_most(game.stored.count(Live), limits.CARDS, "cards in play at a table")

    if game.before(game.table) is None:
        quota.require_room_for_a_new_game(db, game.table.server, size)
    elif not game.restoring:  # a closed game must be restored before it can be deleted
        quota.require_room_to_play(db, game.table.server)


def _is_newly_open(game: Game, record: Record) -> bool:
    before = game.before(record)
    return record.open and not (before and before.open)


def _entry_of(game: Game, now: int) -> Entry:
    seat = game.seat_of(game.person)
    author = seat.id if seat else None
    return Entry(
        0,
        now,
        game.place,
        author,
        tuple(game.events),
        game.overriding,
        game.undoable,
        typed_in=game.typed_in,
        audience=game.audience,
    )


def _is_logged(game: Game, id: str) -> bool:
    old = game.stored.get(id)  # read before it is overwritten, since the move's cards may ask how it was
    record = game.changed[id] or old
    return not (record and record.unlogged)


def _keep_images(db: sqlite3.Connection, table_id: str, number: int, ids: list[str]) -> None:
    """Keeps these records as they are before a move. It is one statement, since each may wait for a slow job."""
    db.execute(
        """INSERT INTO images
           SELECT ?, ?, value, (SELECT body FROM records WHERE records.id = value) FROM json_each(?)""",
        (table_id, number, json.dumps(ids)),
    )


def write_record(db: sqlite3.Connection, table_id: str, revision: int, record: Record) -> None:
    db.execute(
        """INSERT INTO records VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)
           ON CONFLICT (id) DO UPDATE SET key = ?4, open = ?5, revision = ?6, body = ?7""",
        (record.id, table_id, record.stored_name(), record.key, record.open, revision, encode(record)),
    )


def _write_journal(db: sqlite3.Connection, game: Game, entry: Entry) -> None:
    journal.add(db, game.table_id, [journal.Row.of(entry)])
    db.execute("UPDATE tables SET entries = ? WHERE id = ?", (entry.number, game.table_id))
    for old in game.amended:
        journal.rewrite(db, game.table_id, old)
        if old.undone:
            db.execute("DELETE FROM images WHERE table_id = ? AND number = ?", (game.table_id, old.number))


def _map_channels(db: sqlite3.Connection, table: Table, now: int, by_a_person: bool) -> None:
    """Makes the table's channels lead to it. A table with none is doomed."""
    rows = db.execute("SELECT channel FROM channels WHERE table_id = ?", (table.id,))
    old = {channel for (channel,) in rows}
    new = {int(place) for place in table.places}
    db.execute("DELETE FROM channels WHERE table_id = ?", (table.id,))
    try:
        db.executemany("INSERT INTO channels VALUES (?, ?)", [(channel, table.id) for channel in new])
    except sqlite3.IntegrityError:
        raise Refusal("That channel already has a table. See it with /table show.") from None

    # Commands could no longer reach another table's bid in a channel gained, or ours in one given up.
    strands_theirs = any(_tables_busy_in(db, channel) - {table.id} for channel in new - old)
    strands_ours = any(table.id in _tables_busy_in(db, channel) for channel in old - new)
    if by_a_person and not table.closed and (strands_theirs or strands_ours):
        raise Refusal("A bid or a fight is still open in that channel. End it first.")

    db.execute(
        "UPDATE tables SET server = ?, doomed = ? WHERE id = ?",
        (table.server or None, doom.purge_time(table, now), table.id),
    )


def _tables_busy_in(db: sqlite3.Connection, channel: int) -> set[str]:
    sql = f"""SELECT table_id FROM posts JOIN records ON id = record
              WHERE channel = ? AND open AND kind IN ({_ONE_TO_A_PLACE})"""
    return {table_id for (table_id,) in db.execute(sql, (channel,))}


def prune(db: sqlite3.Connection, table_id: str, latest: int) -> list[Post]:
    """Drops what has left the undo window. Returns the posts of the finished records that went."""
    up_to = latest - limits.UNDO
    _drop_images(db, table_id, up_to)
    while _image_size(db, table_id) > limits.UNDO_BYTES:
        (oldest,) = db.execute("SELECT min(number) FROM images WHERE table_id = ?", (table_id,)).fetchone()
        if oldest in (None, latest):
            break
        up_to = oldest
        _drop_images(db, table_id, up_to)
    if up_to <= 0:
        return []
    gone = posts.of_finished(db, table_id, up_to)
    db.execute("UPDATE tables SET pruned = max(pruned, ?) WHERE id = ?", (up_to, table_id))
    for rows in "notices", "undelivered":
        db.execute(f"DELETE FROM {rows} WHERE table_id = ? AND number <= ?", (table_id, up_to))
    db.execute("DELETE FROM records WHERE table_id = ? AND NOT open AND revision <= ?", (table_id, up_to))
    return gone


def _image_size(db: sqlite3.Connection, table_id: str) -> int:
    return int(db.execute("SELECT image_size FROM tables WHERE id = ?", (table_id,)).fetchone()[0])


def _drop_images(db: sqlite3.Connection, table_id: str, up_to: int) -> None:
    db.execute("DELETE FROM images WHERE table_id = ? AND number <= ?", (table_id, up_to))
