"""Finding a channel, and telling what kind it is."""

from typing import TypeGuard

import discord


async def find_channel(bot: discord.Client, id: int) -> object:
    return bot.get_channel(id) or await bot.fetch_channel(id)  # an archived thread isn't cached


def is_a_private_thread(channel: object) -> TypeGuard[discord.Thread]:
    return isinstance(channel, discord.Thread) and channel.is_private()
