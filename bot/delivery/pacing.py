"""Making calls to Discord so that none is wasted, and none waits for another without need."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any
from weakref import WeakValueDictionary

from discord.http import HTTPClient, Ratelimit

AT_ONCE = 5  # so that closing a table, say, can't use up the calls that the whole bot has for a second
SHORT_WAIT = 0.5  # seconds


async def side_by_side(*jobs: Awaitable[object]) -> None:
    """Runs the jobs a few at a time, starting them in order. If one raises, the others still finish."""
    room = asyncio.Semaphore(AT_ONCE)

    async def run(job: Awaitable[object]) -> None:
        async with room:
            await job

    for ending in await asyncio.gather(*map(run, jobs), return_exceptions=True):
        if ending is not None:
            raise ending


@dataclass
class _Queue:
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    latest: object = None


class Edits:
    """Keeps one edit in flight for each message. Discord allows a channel about one a second."""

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
        """Drops the edits that wait for a message which is being deleted, or has moved on."""
        queue = self._queues.get(message)
        if queue:
            queue.latest = None


class _PromptLimit(Ratelimit):
    """A rate limit that holds up the next call, but not the answer to the one that used it up."""

    _waiting: asyncio.Task[None]  # the loop keeps only a weak hold on it

    async def __aexit__(self, *ending: Any) -> None:
        if self.reset_after < SHORT_WAIT:  # between reactions, when the next may prove needless
            await super().__aexit__(*ending)
        else:
            self._waiting = asyncio.create_task(super().__aexit__(*ending))


def answer_promptly(http: HTTPClient) -> None:
    """Stops discord.py from sitting on an answer until its rate limit has passed.

    A channel's fifth message in five seconds would be on show for the rest of them before the bot knew its id.
    Until then it could offer no reaction on that card, nor count one.
    """

    def get_ratelimit(key: str) -> Ratelimit:
        if key not in http._buckets:
            http._try_clear_expired_ratelimits()
            http._buckets[key] = _PromptLimit(http.max_ratelimit_timeout)
        return http._buckets[key]

    http.get_ratelimit = get_ratelimit  # type: ignore[method-assign]
