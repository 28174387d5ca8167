"""One edit in flight for each message. Discord allows a channel about one a second, so none is wasted."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field


@dataclass
class _Queue:
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    waiting: int = 0
    latest: object = None


class Edits:
    def __init__(self) -> None:
        self._queues: dict[int, _Queue] = {}

    async def make(self, message: int, edit: Callable[[], Awaitable[object]]) -> bool:
        """Makes an edit in its turn. Returns False if a later one has overtaken it, so it may not have been made."""
        queue = self._queues.setdefault(message, _Queue())
        queue.latest = edit
        queue.waiting += 1
        try:
            async with queue.turn:
                if queue.latest is edit:
                    await edit()
                return queue.latest is edit
        finally:
            queue.waiting -= 1
            if not queue.waiting:
                del self._queues[message]

    def drop(self, message: int) -> None:
        """Drops the edits that wait for a message which is being deleted."""
        if message in self._queues:
            self._queues[message].latest = None
