"""Who may be pinged where. A ping adds somebody to a private thread, and so shows them all of it."""

import asyncio
from itertools import compress

import discord

from bot.delivery.channels import find_channel, is_a_private_thread


async def those_who_can_see(bot: discord.Client, channel: int, pings: dict[int, str]) -> dict[int, str]:
    """In a private thread, only those whom Discord says are in it. Raises if it might say so later."""
    if not pings:
        return {}
    try:
        place = await find_channel(bot, channel)
        if not is_a_private_thread(place):
            return pings
        inside = await asyncio.gather(*(is_in(place, user) for user in pings))
    except discord.Forbidden:
        return {}
    return dict(compress(pings.items(), inside))


async def is_in(thread: discord.Thread, user: int) -> bool:
    try:
        await thread.fetch_member(user)
    except discord.NotFound:
        return False
    return True
