"""Real time at the practice table.

Left alone, simcord's clock stands still, and its page waits for any of the bot's timers that is nearly due.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from contextvars import Context, copy_context

import simcord

from bot.delivery.clock import DiscordClock

TICK = 0.5  # seconds


class PracticeClock(DiscordClock):
    def __init__(self) -> None:
        self.rang = asyncio.Event()

    def call_later(self, seconds: float, callback: Callable[[], object]) -> asyncio.TimerHandle:
        """Starts the timer from an empty context, where simcord doesn't see it."""
        as_the_bot = copy_context()

        def ring() -> None:
            self.rang.set()
            as_the_bot.run(callback)

        return Context().run(asyncio.get_running_loop().call_later, seconds, ring)


async def keep_time(env: simcord.Env) -> None:
    """Moves simcord's clock along with the real one, for ever."""
    while True:
        await asyncio.sleep(TICK)
        env.backend.advance_clock(TICK)


async def show_what_timers_do(env: simcord.Env, preview: simcord.Preview, clock: PracticeClock) -> None:
    """Refreshes the page whenever a timer has changed something, for ever."""
    while True:
        await clock.rang.wait()
        clock.rang.clear()
        calls_before = len(env.http_requests)
        await asyncio.sleep(TICK)
        while any(call.method != "GET" for call in env.http_requests[calls_before:]):
            with suppress(simcord.SetupError):  # somebody's move is under way
                await preview.refresh()
                calls_before = len(env.http_requests)
            await asyncio.sleep(TICK)
