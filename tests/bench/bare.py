"""The yardstick: a discord.py bot whose commands only answer, or commit one row and answer."""

import os

import discord
from discord import app_commands


def main():
    client = discord.AutoShardedClient(intents=discord.Intents(guilds=True), max_messages=None)
    tree, opened = app_commands.CommandTree(client), {}
    gm = app_commands.Group(name="gm", description="…")
    tree.add_command(gm)

    @tree.command()
    async def roll(interaction: discord.Interaction, dice: str):
        await interaction.response.send_message("6 successes")

    @gm.command()
    async def points(interaction: discord.Interaction, player: discord.User, amount: int):
        if not opened:
            import aiosqlite  # only now, so that it doesn't count towards the idle bot's memory

            opened["db"] = db = await aiosqlite.connect(os.environ["DRAMATURGE_DB"])
            await db.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE t (a, b)"
            )
        await opened["db"].execute("INSERT INTO t VALUES (?, ?)", (player.id, amount))
        await opened["db"].commit()
        await interaction.response.send_message("Done")

    client.run(os.environ["DISCORD_TOKEN"], log_handler=None)
