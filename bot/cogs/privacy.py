"""/privacy"""

from discord import Interaction, app_commands

from bot.cogs.base import Cog


class PrivacyCommand(Cog):
    @app_commands.command()
    async def privacy(self, interaction: Interaction) -> None:
        """See or delete what the bot keeps about you."""
        async with self.responder.answering(interaction, private=True) as reply:
            await self.services.privacy.show_and_offer(reply)
