"""The bot's clock, and a timer that is set for whatever is due next."""

import asyncio
from collections.abc import Callable
from typing import Protocol


class Clock(Protocol):
    """Tells the time and starts every long timer, so that the practice table can run them its own way."""

    def now(self) -> int: ...

    def call_later(self, seconds: float, callback: Callable[[], object]) -> asyncio.TimerHandle: ...


class Alarm:
    def __init__(self, clock: Clock, ring: Callable[[], object]) -> None:
        self._clock = clock
        self._ring = ring
        self._timer: asyncio.TimerHandle | None = None
        self.at = 0  # when it is to ring, or was last meant to

    def set(self, at: int | None) -> None:
        """Sets the alarm for that time, unless it is already set to ring sooner."""
        if at is None or (self._timer and self.at <= at):
            return
        self.stop()
        now = self._clock.now()
        self.at = max(at, now)
        self._timer = self._clock.call_later(self.at - now, self._go_off)

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None

    def _go_off(self) -> None:
        self._timer = None
        self._ring()
