"""Long deleting and erasing, in slices between other tables' moves. What is left after a crash is picked up."""

import asyncio
import sqlite3
from collections.abc import Callable
from contextlib import suppress

from bot.delivery.publisher import Publisher
from bot.runtime import live_cards
from bot.runtime.outcome import Outcome
from bot.runtime.runner import Runner
from bot.store import batches, posts


class Sweeper:
    def __init__(self, runner: Runner, publisher: Publisher, try_again: Callable[[], None]) -> None:
        self._runner = runner
        self._publisher = publisher
        self._try_again = try_again
        self._one_at_a_time = asyncio.Lock()

    async def sweep(self) -> bool:
        """Does the erasing and purging that is due, and returns whether all is done. If not, it tries again shortly."""
        async with self._one_at_a_time, self._runner.work.busy():
            with suppress(sqlite3.Error):
                if await self._sweep():
                    return True
        if not self._runner.closing:
            self._try_again()
        return False

    async def _sweep(self) -> bool:
        store = self._runner.store
        now = self._runner.clock()
        lapsed = await store.read(lambda db: posts.of_lapsed_solo_tables(db, now))
        await self._publisher.publish(Outcome(shrinks=live_cards.without_controls(lapsed)), 0)
        while not self._runner.closing:
            if not await store.write_unsynced(lambda db: _do_a_slice(db, now)):
                return await store.empty_the_wal()
        return False


def _do_a_slice(db: sqlite3.Connection, now: int) -> bool:
    return batches.erase_a_slice(db, live_cards.MOVED) or batches.purge_a_slice(db, now)
