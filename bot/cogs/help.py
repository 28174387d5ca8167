"""/help"""

from typing import Annotated

from discord import Interaction

from bot.cards.help.help import help_view, topics_in_play
from bot.cogs.base import Cog, command
from bot.cogs.options import among

Topic = Annotated[str, among(lambda game, filled: topics_in_play(game))]


class HelpCommand(Cog):
    @command
    async def help(
        self, interaction: Interaction, topic: Annotated[Topic | None, "Such as Stunts or Bidding"] = None
    ) -> None:
        """See how to do something, or read its rules."""
        await self.responder.show(interaction, lambda game: help_view(game, topic or ""))
