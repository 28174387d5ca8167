"""The time as Discord has it, and the timers that run by it."""

import asyncio
from collections.abc import Callable

import discord

from bot.runtime.alarm import Clock


class DiscordClock(Clock):
    def now(self) -> int:
        return int(discord.utils.utcnow().timestamp())

    def call_later(self, seconds: float, callback: Callable[[], object]) -> asyncio.TimerHandle:
        return asyncio.get_running_loop().call_later(seconds, callback)
