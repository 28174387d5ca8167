"""What all cogs have in common."""

from typing import TypeVar

from discord import app_commands
from discord.ext import commands

from bot.services.assembly import Services

T = TypeVar("T")


def servers_only(command: T) -> T:
    """Keeps a command that needs a table out of direct messages, and of servers where only a user has the app."""
    in_servers = app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
    by_servers = app_commands.allowed_installs(guilds=True, users=False)
    return by_servers(in_servers(command))


class Cog(commands.Cog):
    def __init__(self, bot: commands.AutoShardedBot, services: Services) -> None:
        self.bot = bot
        self.services = services
        self.responder = services.responder


class Group(Cog, commands.GroupCog):
    """A command with subcommands."""
