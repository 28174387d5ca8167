"""/play"""

from dataclasses import replace
from functools import partial

from discord import Interaction

from bot.cards.kit.card import Card
from bot.cards.play import panel
from bot.cogs.base import Cog, command
from bot.cogs.table import open_table
from bot.delivery.places import origin
from bot.delivery.questions import Choice
from bot.delivery.reply import Reply
from bot.runtime.outcome import Outcome
from rules.core.errors import NoTable


class PlayCommand(Cog):
    @command
    async def play(self, interaction: Interaction) -> None:
        """Open your panel, and play by tapping."""
        async with self.responder.answering(interaction, private=True) as reply:
            if interaction.guild_id is None:
                await self._list_what_waits(reply)
                return
            try:
                await self.responder.show_for(reply, panel.play_view)
            except NoTable:
                await self._offer_a_table(reply)

    async def _offer_a_table(self, reply: Reply) -> None:
        lines = ["Whoever will run the game opens a table. Then everyone else uses /play too."]
        if await self.responder.was_closed_here(reply.interaction):
            lines.append("A table was closed here. Its GM can bring that back instead, with /table restore.")
        choices: dict[str, Choice] = {"Open a table, with me as GM": partial(open_table, self.services)}
        await self.services.questions.ask(reply, Card("No game is played here yet", lines), choices)

    async def _list_what_waits(self, reply: Reply) -> None:
        runner = self.services.runner
        me = origin(reply.interaction)
        assert me.person
        lines = []
        for table_id in await runner.tables_of(me.person):
            there = replace(me, table_id=table_id)
            if await runner.look(there, panel.elsewhere_lines):
                # They may have left its server, which Discord tells nobody.
                await self.services.departures.check_at_home(table_id, reply.interaction.user.id)
                lines += await runner.look(there, panel.elsewhere_lines)
        await self.responder.publish(Outcome(cards=[panel.direct_card(lines)]), reply)
