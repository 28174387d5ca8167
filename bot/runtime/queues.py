"""Work that is under way: one piece at a time for each person, and all of it waited for at a shutdown."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, nullcontext, suppress
from weakref import WeakValueDictionary

from rules.table.seat import Person

SHUTDOWN_SECONDS = 20  # docs/hosting.md gives Docker and systemd longer than this


class Turns:
    def __init__(self) -> None:
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def of(self, person: Person | None) -> AbstractAsyncContextManager[None]:
        """Waits until this person's earlier work is done. The bot's own work waits for nothing."""
        if person is None:
            return nullcontext()
        return self._locks.setdefault(f"person {person.user}", asyncio.Lock())

    def at(self, place: int) -> AbstractAsyncContextManager[None]:
        """Keeps the work at a channel or a message in the order in which it came, whoever has to wait."""
        return self._locks.setdefault(f"at {place}", asyncio.Lock())


class WorkInHand:
    def __init__(self) -> None:
        self._unfinished: set[asyncio.Future[None]] = set()

    @asynccontextmanager
    async def busy(self) -> AsyncIterator[None]:
        done = asyncio.get_running_loop().create_future()
        self._unfinished.add(done)
        try:
            yield
        finally:
            self._unfinished.discard(done)
            done.set_result(None)

    async def wait_for_those_begun(self) -> None:
        if self._unfinished:
            await asyncio.wait(self._unfinished)

    async def finish(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(SHUTDOWN_SECONDS):
                while self._unfinished:
                    await asyncio.wait(self._unfinished)
