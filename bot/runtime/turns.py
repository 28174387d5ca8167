"""One piece of work at a time for each person, so that nobody can fill a queue that other tables wait in."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

from rules.table.seat import Person


class Turns:
    def __init__(self) -> None:
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def of(self, person: Person | None) -> AsyncIterator[None]:
        """Waits until this person's earlier work is done. The bot's own work waits for nothing."""
        if person is None:
            yield
            return
        async with self._locks.setdefault(person.user, asyncio.Lock()):
            yield
