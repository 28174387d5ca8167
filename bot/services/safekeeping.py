"""Backing the database up each day, and saving what can be saved of one that is lost."""

import sqlite3
from dataclasses import dataclass
from pathlib import Path

from bot.delivery.errors import log
from bot.runtime.alarm import Alarm
from bot.runtime.runner import Runner
from bot.services.sweeper import Sweeper
from bot.store import backups
from bot.store.connection import StoreStopped
from rules.core.durations import HOUR

TRY_AGAIN = HOUR


@dataclass(frozen=True)
class Safekeeping:
    runner: Runner
    sweeper: Sweeper
    alarm: Alarm

    async def keep_backups(self) -> None:
        """Makes the day's backup, drops any that is past its time, and sets the alarm for whichever is due next."""
        store = self.runner.store
        now = self.runner.clock()

        async with self.runner.work.busy():
            try:
                store.require_its_file()
                if backups.next_due(store.path) <= now:
                    await self.sweeper.sweep()  # so that nothing half erased is kept for another week
                    await store.read_at_length(lambda db: backups.add(db, store.path, now))
            except StoreStopped:
                return  # the old backups are all that is left
            except (OSError, sqlite3.Error) as error:
                log.error("The daily backup failed, and will be tried again in an hour: %s", error)
            due = backups.next_due(store.path)
            self.alarm.set(due if due > now else now + TRY_AGAIN)
            self.alarm.set(backups.drop_expired(store.path, now))

    async def rescue(self) -> Path | None:
        """Backs up a database that was deleted while open, since its connection can still read all of it."""
        store = self.runner.store
        now = self.runner.clock()

        try:
            return await store.writer.run(lambda db: backups.add(db, store.path, now))
        except (OSError, sqlite3.Error):
            return None
