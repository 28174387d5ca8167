"""The bot, assembled. `open_bot` is the seam for the command line, the demo, tests and embedding."""

import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from random import Random, SystemRandom
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.cogs.bank import BankCommands
from bot.cogs.bid import BidCommands
from bot.cogs.charm import CharmCommands
from bot.cogs.check import CheckCommand
from bot.cogs.dramatic import DramaticCommands
from bot.cogs.fight import FightCommands
from bot.cogs.gm import GmCommands
from bot.cogs.help import HelpCommand
from bot.cogs.odds import OddsCommand
from bot.cogs.play import PlayCommand
from bot.cogs.posts import PostCommands
from bot.cogs.privacy import PrivacyCommand
from bot.cogs.prowess import ProwessCommands
from bot.cogs.rank import RankCommands
from bot.cogs.roll import RollCommand
from bot.cogs.sheet import SheetCommands
from bot.cogs.stunt import StuntCommand
from bot.cogs.table import TableCommands
from bot.delivery.clock import DiscordClock
from bot.delivery.errors import log_bug
from bot.delivery.pacing import answer_promptly
from bot.listeners.controls import Controls
from bot.listeners.events import Events
from bot.runtime.alarm import Clock
from bot.services.assembly import Services
from bot.store import batches, posts
from bot.store.connection import Store, open_store
from rules.core.errors import Refusal

COGS = (
    PlayCommand,
    RollCommand,
    StuntCommand,
    OddsCommand,
    TableCommands,
    SheetCommands,
    CharmCommands,
    DramaticCommands,
    BidCommands,
    RankCommands,
    BankCommands,
    CheckCommand,
    FightCommands,
    ProwessCommands,
    GmCommands,
    HelpCommand,
    PrivacyCommand,
    PostCommands,
)
LISTENERS = (Controls, Events)


class Tree(app_commands.CommandTree["Dramaturge"]):
    async def on_error(
        self, interaction: discord.Interaction["Dramaturge"], error: app_commands.AppCommandError
    ) -> None:
        log_bug(error)
        if not interaction.response.is_done():  # it never reached a command, as when a client's list is stale
            async with self.client.services.responder.answering(interaction):
                raise Refusal("That command didn't reach the game. Reload Discord, and try it again.")


class Dramaturge(commands.AutoShardedBot):
    def __init__(self, store: Store, dice: Random, clock: Clock) -> None:
        super().__init__(
            command_prefix=(),
            help_command=None,
            tree_cls=Tree,
            intents=discord.Intents(guilds=True, guild_reactions=True, guild_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
        )
        answer_promptly(self.http)
        self.services = Services(self, store, dice, clock)

    async def setup_hook(self) -> None:
        self.services.keep_backups()
        await self.add_commands(self.application)
        for listener in LISTENERS:
            await self.add_cog(listener(self, self.services))
        self.services.publisher.mentions.learn(await self.tree.sync())

    async def add_commands(self, application: discord.AppInfo | None) -> None:
        for cog in COGS:
            await self.add_cog(cog(self, self.services))
        # For the commands that work anywhere. Discord refuses an install type that the application lacks.
        by_users = bool(application and application.user_integration_config)
        self.tree.allowed_installs = app_commands.AppInstallationType(guild=True, user=by_users)
        self.tree.allowed_contexts = app_commands.AppCommandContext(
            guild=True, dm_channel=True, private_channel=by_users
        )

    async def on_message(self, message: discord.Message) -> None:
        """Ignores the message. There are no prefix commands, and the intent is only for hearing of deleted cards."""

    async def on_error(self, event: str, /, *args: Any, **kwargs: Any) -> None:
        error = sys.exception()
        if error:
            log_bug(error)


@asynccontextmanager
async def open_bot(
    database: Path, *, rng: Random | None = None, clock: Clock | None = None
) -> AsyncIterator[Dramaturge]:
    """Opens the store, yields a bot that hasn't logged in, and closes both."""
    async with open_store(database) as store:
        await store.write(posts.abandon_owed)
        await store.write(batches.abandon_copies)
        bot = Dramaturge(store, rng or SystemRandom(), clock or DiscordClock())
        try:
            yield bot
        finally:
            await bot.services.shut_down()
            with suppress(AttributeError):  # discord.py's sharded close assumes that it has connected
                await bot.close()
