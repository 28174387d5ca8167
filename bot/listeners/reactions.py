"""Reactions."""

import discord

from bot.cogs.base import Cog
from bot.services.reactions import bare


class Reactions(Cog):
    @Cog.listener()
    async def on_raw_reaction_add(self, event: discord.RawReactionActionEvent) -> None:
        if self.bot.user and event.user_id == self.bot.user.id:
            return
        await self.services.reactions.hear(event.message_id, event.user_id, bare(event.emoji))

    @Cog.listener()
    async def on_raw_reaction_remove(self, event: discord.RawReactionActionEvent) -> None:
        await self.services.reactions.hear_removal(event.message_id, event.user_id, bare(event.emoji))
