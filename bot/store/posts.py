"""Where each live card is, and when it is next due attention. Undo never touches any of this."""

import sqlite3

import msgspec

from rules.core.records import Value


class Post(Value, frozen=True, tag="Post"):
    record: str
    table_id: str
    channel: int
    step: str  # a card on a new step gets a new message
    nonce: str  # names this step's message before Discord has, and makes a repeated send safe
    message: int | None = None
    previous: str = ""  # the line to which the last step's message shrinks; with none, it is deleted
    version: int = 0  # counts drawings
    owed: bool = True  # Discord hasn't been given the latest drawing
    stuck: bool = False  # it is owed, and nobody is working on that
    failures: int = 0
    awaited: tuple[str, ...] = ()
    asked: dict[str, str] = {}  # noqa: RUF012 (what each of those was last pinged for, if the card says)
    watched: bool = False  # play stops without an answer, so it is checked on after downtime
    heard: tuple[tuple[str, str], ...] = ()  # seats and emoji, so that old reactions aren't taken for new
    unreadable: bool = False  # Discord refused to show the bot this message, so it isn't asked again
    since: int = 0  # when the wait began
    timer: int = 0
    deadline: int | None = None
    reminded: bool = False
    due: int | None = None
    picture: str = ""  # a hash of the latest drawing, so that an edit which changes nothing is never made
    has_controls: bool = False
    offered: tuple[str, ...] = ()  # the bot's own reactions on its message
    ping: int | None = None  # the message that called somebody to it


_read = msgspec.json.Decoder(Post).decode


def _where(db: sqlite3.Connection, condition: str, *args: object) -> list[Post]:
    return [_read(body) for (body,) in db.execute(f"SELECT body FROM posts WHERE {condition}", args)]


def of_record(db: sqlite3.Connection, record: str) -> Post | None:
    return next(iter(_where(db, "record = ?", record)), None)


def of_message(db: sqlite3.Connection, message: int) -> Post | None:
    return next(iter(_where(db, "message = ?", message)), None)


def of_table(db: sqlite3.Connection, table_id: str) -> list[Post]:
    return _where(db, "record IN (SELECT id FROM records WHERE table_id = ?)", table_id)


def of_lapsed_solo_tables(db: sqlite3.Connection, now: int) -> list[Post]:
    """Returns the posts of the stunts that were made away from any table, and are due to be purged."""
    lapsed = "SELECT id FROM tables WHERE doomed <= ? AND id LIKE 'solo%'"
    return _where(db, f"record IN (SELECT id FROM records WHERE table_id IN ({lapsed}))", now)


def of_finished(db: sqlite3.Connection, table_id: str, up_to: int) -> list[Post]:
    """Returns the posts of the records that were finished with by this entry."""
    finished = "SELECT id FROM records WHERE table_id = ? AND NOT open AND revision <= ?"
    return _where(db, f"record IN ({finished})", table_id, up_to)


def stuck_in(db: sqlite3.Connection, channel: int) -> list[Post]:
    return _where(db, "channel = ? AND stuck = 1", channel)


def unfinished(db: sqlite3.Connection) -> list[Post]:
    """Returns every post that needs a look when the bot comes back."""
    return _where(db, "watched OR stuck")


def watched_in(db: sqlite3.Connection, channel: int) -> list[Post]:
    return _where(db, "channel = ? AND watched", channel)


def timed(db: sqlite3.Connection) -> list[Post]:
    return _where(db, "deadline IS NOT NULL")


def due(db: sqlite3.Connection, now: int) -> list[Post]:
    return _where(db, "due <= ? ORDER BY due", now)


def next_times(db: sqlite3.Connection, now: int) -> tuple[int | None, int | None]:
    """Returns when a post is next due, and when a turn next runs out."""
    (due,) = db.execute("SELECT min(due) FROM posts WHERE due > ?", (now,)).fetchone()
    (deadline,) = db.execute("SELECT min(deadline) FROM posts WHERE deadline IS NOT NULL").fetchone()
    return due, deadline


def put(db: sqlite3.Connection, post: Post) -> Post:
    row = (
        post.record,
        post.channel,
        post.message,
        post.owed,
        post.stuck,
        post.watched,
        post.due,
        post.deadline,
        msgspec.json.encode(post),
    )
    db.execute("INSERT OR REPLACE INTO posts VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", row)
    return post


def abandon_owed(db: sqlite3.Connection) -> None:
    """Marks every owed post as stuck. At start, whoever was sending or editing them has stopped."""
    for post in _where(db, "owed AND NOT stuck"):
        put(db, post.but(stuck=True))


def forget(db: sqlite3.Connection, record: str) -> None:
    for table in "posts", "sources", "stale":
        db.execute(f"DELETE FROM {table} WHERE record = ?", (record,))


def forget_channel(db: sqlite3.Connection, channel: int) -> None:
    for post in _where(db, "channel = ?", channel):
        forget(db, post.record)


def last_alive(db: sqlite3.Connection) -> int:
    return int(db.execute("SELECT alive FROM pulse").fetchone()[0])


def beat(db: sqlite3.Connection, now: int) -> None:
    db.execute("UPDATE pulse SET alive = ?", (now,))
