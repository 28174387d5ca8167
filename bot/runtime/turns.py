"""One piece of work at a time for each person, so that nobody can fill a queue that other tables wait in."""

import asyncio
from contextlib import AbstractAsyncContextManager, nullcontext
from weakref import WeakValueDictionary

from rules.table.seat import Person


class Turns:
    def __init__(self) -> None:
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def of(self, person: Person | None) -> AbstractAsyncContextManager[None]:
        """Waits until this person's earlier work is done. The bot's own work waits for nothing."""
        if person is None:
            return nullcontext()
        return self._locks.setdefault(f"person {person.user}", asyncio.Lock())

    def in_channel(self, channel: int) -> AbstractAsyncContextManager[None]:
        """Keeps a channel's work in the order in which it came, whoever has to wait for their turn."""
        return self._locks.setdefault(f"channel {channel}", asyncio.Lock())
