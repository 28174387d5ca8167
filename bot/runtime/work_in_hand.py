"""Work that is under way, which a shutdown waits for."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

SHUTDOWN_SECONDS = 20  # docs/hosting.md gives Docker and systemd longer than this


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
