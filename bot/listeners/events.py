"""What comes in besides commands and controls: reactions, deletions, and the connection's coming and going."""

import discord
from discord import app_commands

from bot.cogs.base import Cog
from bot.services.reactions import bare

ASKING_HOW_THINGS_STAND = ("bid show", "fight show", "table show")


class Events(Cog):
    @Cog.listener()
    async def on_raw_reaction_add(self, event: discord.RawReactionActionEvent) -> None:
        if self.bot.user and event.user_id == self.bot.user.id:
            return
        await self.services.reactions.hear(event.message_id, event.user_id, bare(event.emoji))

    @Cog.listener()
    async def on_raw_reaction_remove(self, event: discord.RawReactionActionEvent) -> None:
        await self.services.reactions.hear(event.message_id, event.user_id, bare(event.emoji), removed=True)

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
        """Dooms the games of a server that has removed the bot. An outage is another event."""
        await self.services.housekeeping.lose_server(server.id)

    @Cog.listener()
    async def on_guild_join(self, server: discord.Guild) -> None:
        await self.services.housekeeping.regain_server(server.id)

    @Cog.listener()
    async def on_shard_ready(self, shard: int) -> None:
        await self.services.watch.connected(shard, replayed=False)

    @Cog.listener()
    async def on_shard_resumed(self, shard: int) -> None:
        await self.services.watch.connected(shard, replayed=True)

    @Cog.listener()
    async def on_shard_disconnect(self, shard: int) -> None:
        await self.services.watch.disconnected(shard)

    @Cog.listener()
    async def on_app_command_completion(
        self, interaction: discord.Interaction, command: app_commands.Command[Cog, ..., None]
    ) -> None:
        """Looks in on the channel's cards when somebody asks how things stand, in case play is stuck."""
        if command.qualified_name in ASKING_HOW_THINGS_STAND:
            await self.services.attendant.look_in_on_channel(interaction.channel_id or 0)

    @Cog.listener()
    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        metadata = event.data["thread_metadata"]
        if not (metadata.get("locked") or metadata["archived"]):
            await self.services.publisher.retry_stuck(event.thread_id)
