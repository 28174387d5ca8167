"""What can be done with a post, from its Apps menu. The bot links to it, and never reads it."""

import discord
from discord import Interaction, app_commands

from bot.cards.bids import opening
from bot.cards.kit.card import does
from bot.cards.rolls import stunts
from bot.cogs.base import Cog, servers_only
from bot.cogs.bid_opening import open_a_bid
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
        author = person(post.author)
        async with self.responder.answering(interaction) as reply:
            await self.responder.open_form(
                reply, origin(interaction), lambda game: stunts.ask_about_post(game, post.id, author)
            )

    async def bid_against(self, interaction: Interaction, post: discord.Message) -> None:
        await open_a_bid(
            self.services,
            interaction,
            None,
            lambda seats: does(vote_moves.bid_against, str(post.id), seats),
            lambda game: opening.against_view(game, post.id, str(post.author.id)),
        )
