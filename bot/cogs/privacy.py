"""/privacy"""

from discord import Interaction

from bot.cogs.base import Cog, command


class PrivacyCommand(Cog):
    @command
    async def privacy(self, interaction: Interaction) -> None:
        """See or delete what the bot keeps about you."""
        async with self.responder.answering(interaction, private=True) as reply:
            await self.services.privacy.show_and_offer(reply)
