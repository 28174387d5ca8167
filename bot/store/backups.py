"""The copies that are kept beside the database: making the daily one, dropping old ones, and restoring one."""

import os
import sqlite3
from contextlib import closing, suppress
from datetime import UTC, datetime
from glob import escape
from pathlib import Path
from typing import NamedTuple

from bot.store.files import (
    BACKUPS,
    Contents,
    DatabaseLost,
    StoreError,
    back_up,
    beside,
    count_tables,
    examine,
    for_reading,
    only_bot_on,
)
from rules.campaign.formats.steps import FORMAT
from rules.core import limits
from rules.core.durations import DAY

KEPT_FOR = limits.BACKUP_DAYS * DAY
RESTORING = ".restoring"


def newest_first(database: Path) -> list[Path]:
    return sorted(beside(database, BACKUPS).glob("backup-*.db"), reverse=True)


def made_at(copy: Path) -> int:
    return int(copy.stat().st_mtime)


def next_due(database: Path) -> int:
    return max((made_at(each) + DAY for each in newest_first(database)), default=0)


def _new_file(database: Path, kind: str, now: int) -> Path:
    folder = beside(database, BACKUPS)
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    stamp = datetime.fromtimestamp(now, UTC).strftime("%Y-%m-%d-%H%M%S")
    return folder / f"{kind}-{stamp}.db"


def add(db: sqlite3.Connection, database: Path, now: int) -> Path | None:
    """Makes a backup from an open connection, and checks it. It makes none until there is a game to lose."""
    if not count_tables(db):
        return None
    target = _new_file(database, "backup", now)
    back_up(db, target)
    os.utime(target, (now, now))
    return target


def drop_expired(database: Path, now: int) -> int | None:
    """Deletes old copies, since each may hold data that has been erased. Returns when the next one expires."""
    restoring = beside(database, RESTORING)
    for unfinished in restoring.parent.glob(f"{escape(restoring.name)}*"):
        unfinished.unlink()  # left by a restore that was killed
    folder = beside(database, BACKUPS)
    upgrade_copies = [beside(database, f".format-{format}") for format in range(1, FORMAT)]
    expiries = []
    for copy in [*folder.glob("backup-*"), *folder.glob("replaced-*"), *filter(Path.exists, upgrade_copies)]:
        expiry = made_at(copy) + KEPT_FOR
        if expiry <= now:
            copy.unlink()
        else:
            expiries.append(expiry)
    return min(expiries, default=None)


class Restored(NamedTuple):
    backup: Path
    contents: Contents
    set_aside: Path | None  # where the database that it replaced now is


def restore(database: Path, backup: Path | None, now: int) -> Restored:
    """Puts a backup in the database's place: the one given, or else the latest that is sound."""
    try:
        backup = backup or _latest_sound(database)
        contents = _examine_backup(backup, database)
        database.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with only_bot_on(database):
            ready = beside(database, RESTORING)
            with closing(for_reading(backup)) as db:
                back_up(db, ready)
            set_aside = _set_aside(database, now)
            ready.replace(database.resolve())
    except (OSError, sqlite3.Error) as error:
        raise StoreError(f"The restore failed: {error}.") from None
    return Restored(backup, contents, set_aside)


def _latest_sound(database: Path) -> Path:
    for backup in newest_first(database):
        with suppress(DatabaseLost):
            examine(backup)
            return backup
    raise StoreError(f"There is no sound backup in {beside(database, BACKUPS)}. Name a file to restore.")


def _examine_backup(backup: Path, database: Path) -> Contents:
    if not backup.is_file():
        raise StoreError(f"There is no file at {backup.absolute()}.")
    if database.exists() and backup.samefile(database):
        raise StoreError(f"{backup} is the database itself. Name a backup, or leave the name out.")
    try:
        return examine(backup)
    except DatabaseLost:
        raise StoreError(f"{backup} is empty, damaged or no database, so nothing was changed.") from None


def _set_aside(database: Path, now: int) -> Path | None:
    """Moves the database in among the backups, with its write-ahead log, so that a restore loses nothing."""
    existed = database.exists()
    target = _new_file(database, "replaced", now)
    while target.exists():
        now += 1
        target = _new_file(database, "replaced", now)
    for ending in "-shm", "-wal", "":
        if beside(database, ending).exists():
            os.utime(beside(database, ending).rename(f"{target}{ending}"), (now, now))
    if existed:
        return target
    return None
