"""Cards, channels and servers that go away."""

import discord

from bot.cogs.base import Cog


class Deletions(Cog):
    @Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        await self.services.attendant.repost_deleted(event.message_id)

    @Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        for message in event.message_ids:
            await self.services.attendant.repost_deleted(message)

    @Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self.services.housekeeping.lose_channel(channel.id)

    @Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self.services.housekeeping.lose_channel(event.thread_id)

    @Cog.listener()
    async def on_guild_remove(self, server: discord.Guild) -> None:
        """An outage is another event."""
        await self.services.housekeeping.lose_server(server.id)

    @Cog.listener()
    async def on_guild_join(self, server: discord.Guild) -> None:
        await self.services.housekeeping.regain_server(server.id)
