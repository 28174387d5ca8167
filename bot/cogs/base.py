"""What all cogs have in common."""

from discord.ext import commands

from bot.host import Host


class Cog(commands.Cog):
    def __init__(self, bot: commands.AutoShardedBot, host: Host) -> None:
        self.bot, self.host = bot, host


class Group(Cog, commands.GroupCog):
    """A command with subcommands."""
