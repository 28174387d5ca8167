"""Whatever starts, stops or hurries the watch on live cards and their deadlines."""

import discord
from discord import app_commands

from bot.cogs.base import Cog

ASKING_HOW_THINGS_STAND = ("bid show", "fight show", "table show")


class Deadlines(Cog):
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
        """Somebody who asks how things stand may be wondering why nothing moves."""
        if command.qualified_name in ASKING_HOW_THINGS_STAND:
            await self.services.attendant.look_in_on_channel(interaction.channel_id or 0)

    @Cog.listener()
    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        metadata = event.data["thread_metadata"]
        if not (metadata.get("locked") or metadata["archived"]):
            await self.services.publisher.retry_stuck(event.thread_id)
