"""One edit in flight for each message. Discord allows a channel about one a second, so none is wasted."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from weakref import WeakValueDictionary


@dataclass
class _Queue:
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    latest: object = None


class Edits:
    def __init__(self) -> None:
        self._queues: WeakValueDictionary[int, _Queue] = WeakValueDictionary()  # kept while an edit waits

    async def make(self, message: int, edit: Callable[[], Awaitable[object]]) -> bool:
        """Makes an edit in its turn. Returns False if a later one has overtaken it, so it may not have been made."""
        queue = self._queues.setdefault(message, _Queue())
        queue.latest = edit
        async with queue.turn:
            if queue.latest is edit:
                await edit()
            return queue.latest is edit

    def drop(self, message: int) -> None:
        """Drops the edits that wait for a message which is being deleted."""
        queue = self._queues.get(message)
        if queue:
            queue.latest = None
