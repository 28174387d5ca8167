"""What can be done with a post, from its Apps menu. The bot links to it, and never reads it."""

from functools import partial

import discord
from discord import Interaction, app_commands

from bot.cards.bids import opening
from bot.cards.kit.card import does
from bot.cards.rolls import stunts
from bot.cogs.base import Cog, servers_only
from bot.cogs.bid import open_a_bid
from bot.delivery.places import origin, person
from rules.bids import vote_moves


class PostCommands(Cog):
    async def cog_load(self) -> None:
        for name, callback in (
            ("Stunt on this post", self.stunt),
            ("I'm bidding against that", self.bid_against),
        ):
            self.bot.tree.add_command(servers_only(app_commands.ContextMenu(name=name, callback=callback)))

    async def stunt(self, interaction: Interaction, post: discord.Message) -> None:
        form = does(stunts.ask_about_post, post.id, person(post.author))
        async with self.responder.answering(interaction) as reply:
            await self.responder.open_form(reply, origin(interaction), form)

    async def bid_against(self, interaction: Interaction, post: discord.Message) -> None:
        move = partial(vote_moves.bid_against, message=str(post.id))
        form = does(opening.against_view, post.id, str(post.author.id))
        await open_a_bid(self, interaction, move, form, names=None)
