"""/help"""

from typing import Annotated

from discord import Interaction, app_commands

from bot.cards.help.help import help_view, topics_in_play
from bot.cogs.base import Cog
from bot.cogs.options import among

Topic = Annotated[str, among(lambda game, filled: topics_in_play(game))]


class HelpCommand(Cog):
    @app_commands.command()
    async def help(self, interaction: Interaction, topic: Topic | None = None) -> None:
        """See how to do something, or read its rules.

        Args:
            topic: Such as Stunts or Bidding
        """
        await self.responder.show(interaction, lambda game: help_view(game, topic or ""))
