"""Where an interaction is, who is behind it, and who may be pinged there."""

import asyncio
from itertools import compress
from typing import TypeGuard

import discord

from bot.runtime.runner import Origin
from rules.table.seat import Person


async def find_channel(bot: discord.Client, id: int) -> object:
    return bot.get_channel(id) or await bot.fetch_channel(id)  # an archived thread isn't cached


def is_a_private_thread(channel: object) -> TypeGuard[discord.Thread]:
    return isinstance(channel, discord.Thread) and channel.is_private()


def person(user: discord.User | discord.Member) -> Person:
    return Person(str(user.id), user.display_name, bot=user.bot)


def person_if_any(user: discord.User | None) -> Person | None:
    return person(user) if user else None


def origin(interaction: discord.Interaction) -> Origin:
    mover = Person(
        str(interaction.user.id), interaction.user.display_name, interaction.permissions.manage_guild
    )
    channel = interaction.channel
    if isinstance(channel, discord.Thread):
        return Origin(mover, channel.id, channel.parent_id, private=channel.is_private())
    return Origin(mover, interaction.channel_id or 0)


async def those_who_can_see(bot: discord.Client, channel: int, pings: dict[int, str]) -> dict[int, str]:
    """Drops the pings of those whom Discord doesn't place in a private thread. Raises if it might say later."""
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
