"""What all cogs have in common."""

from collections.abc import Callable
from typing import Annotated, Any, TypeVar, get_args

from discord import app_commands
from discord.ext import commands

from bot.services.assembly import Services

T = TypeVar("T")


def command(callback: Callable[..., Any]) -> app_commands.Command[Any, ..., None]:
    """Declares a slash command. A name that Python has taken ends in an underscore, as `import_` does."""
    descriptions = {}
    hints = callback.__annotations__
    # discord.py would take a description in `Annotated` for a type, so each is handed over apart.
    for option, hint in hints.items():
        match get_args(hint):
            case kind, str(description):
                hints[option], descriptions[option] = kind, description
            case kind, suggesting, str(description):
                hints[option], descriptions[option] = Annotated[kind, suggesting], description
    described = app_commands.describe(**descriptions)(callback)
    return app_commands.command(name=callback.__name__.rstrip("_"))(described)


def servers_only(declared: T) -> T:
    """Keeps a command that needs a table out of direct messages, and of servers where only a user has the app."""
    in_servers = app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
    by_servers = app_commands.allowed_installs(guilds=True, users=False)
    return by_servers(in_servers(declared))


class Cog(commands.Cog):
    def __init__(self, bot: commands.AutoShardedBot, services: Services) -> None:
        self.bot = bot
        self.services = services
        self.responder = services.responder


class Group(Cog, commands.GroupCog):
    """A command with subcommands."""
