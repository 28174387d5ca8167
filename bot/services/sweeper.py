"""Long deleting and erasing, in slices between other tables' moves. What is left after a crash is picked up."""

import asyncio
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

from bot.delivery.publisher import Publisher
from bot.runtime import live_cards
from bot.runtime.outcome import Outcome
from bot.runtime.runner import Runner
from bot.store import batches, posts


@dataclass(frozen=True)
class Sweeper:
    runner: Runner
    publisher: Publisher
    try_again: Callable[[], None]
    _one_at_a_time: asyncio.Lock = field(default_factory=asyncio.Lock)

    async def sweep(self) -> bool:
        """Does the erasing and purging that is due, and returns whether all is done. If not, it tries again shortly."""
        async with self._one_at_a_time, self.runner.work.busy():
            with suppress(sqlite3.Error):
                if await self._sweep():
                    return True
        if not self.runner.closing:
            self.try_again()
        return False

    async def _sweep(self) -> bool:
        store = self.runner.store
        now = self.runner.clock()
        lapsed = await store.read(lambda db: posts.of_lapsed_solo_tables(db, now))
        await self.publisher.publish(Outcome(changes=[*live_cards.without_controls(lapsed)]), 0)
        while not self.runner.closing:
            if not await store.write_unsynced(lambda db: _do_a_slice(db, now)):
                return await store.empty_the_wal()
        return False


def _do_a_slice(db: sqlite3.Connection, now: int) -> bool:
    return batches.erase_a_slice(db, live_cards.MOVED) or batches.purge_a_slice(db, now)
