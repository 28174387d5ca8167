"""Who may be pinged where. A ping adds somebody to a private thread, and so shows them all of it."""

import asyncio

import discord

from bot.delivery.errors import DISCORD_ERRORS


async def those_who_can_see(bot: discord.Client, channel: int, users: tuple[int, ...]) -> tuple[int, ...]:
    """In a private thread, only those whom Discord says are in it."""
    if not users:
        return ()
    try:
        place = bot.get_channel(channel) or await bot.fetch_channel(channel)
    except DISCORD_ERRORS:
        return ()
    if not (isinstance(place, discord.Thread) and place.is_private()):
        return users
    members = await asyncio.gather(*map(place.fetch_member, users), return_exceptions=True)
    return tuple(member.id for member in members if isinstance(member, discord.ThreadMember))
