"""`dramaturge check`: what is wrong, found without connecting to the gateway or changing anything."""

import time
from collections.abc import AsyncIterator, Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import discord

from bot.app import open_bot
from bot.delivery.errors import DISCORD_ERRORS
from bot.delivery.permissions import invite_link, lacking
from bot.host.running import why_unreachable
from bot.host.token import REJECTED, TokenError, read_token
from bot.store import backups
from bot.store.files import StoreError, describe
from rules.core.durations import DAY, MINUTE, say_duration
from rules.core.text import count, listing

SERVERS_A_PAGE = 200
MOST_NAMED = 5
BACKUP_OVERDUE = 2 * DAY


class Finding(NamedTuple):
    ok: bool
    text: str


async def check(database: Path) -> bool:
    """Prints each finding, and returns whether all were well."""
    all_well = True
    async for finding in _findings(database):
        print("ok     " if finding.ok else "PROBLEM", finding.text, flush=True)
        all_well = all_well and finding.ok
    return all_well


async def _findings(database: Path) -> AsyncIterator[Finding]:
    try:
        yield Finding(True, describe(database))
    except StoreError as error:
        yield Finding(False, str(error))
    yield _last_backup(database)
    try:
        async for finding in _on_discord(read_token()):
            yield finding
    except TokenError as error:
        yield Finding(False, str(error))
    except discord.LoginFailure:
        yield Finding(False, REJECTED)
    except DISCORD_ERRORS as error:
        yield Finding(False, why_unreachable(error))


def _last_backup(database: Path) -> Finding:
    made = backups.newest_first(database)
    if not made:
        return Finding(True, "There is no backup yet. The bot makes one a day, once it has a table.")
    age = int(time.time()) - backups.made_at(made[0])
    text = f"The last backup is {say_duration(max(MINUTE, age - age % MINUTE))} old: {made[0]}."
    if age > BACKUP_OVERDUE:
        return Finding(False, f"{text} A running bot makes one a day, or logs why it couldn't.")
    return Finding(True, text)


async def _on_discord(token: str) -> AsyncIterator[Finding]:
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        await client.login(token)
        assert client.application
        yield Finding(True, f"The token is that of {client.user}.")
        if client.application.interactions_endpoint_url:
            yield Finding(
                False, "Commands go to an Interactions Endpoint URL. Clear it in the Developer Portal."
            )
        yield await _commands(client)
        servers = await _servers(client)
        yield Finding(True, f"The bot is in {count(len(servers), 'server')}.")
        for name, permissions in servers:
            missing = lacking(permissions)
            if missing:
                yield Finding(False, f"In {name!r}, it lacks {listing(missing)}.")
            else:
                yield Finding(
                    True, f"In {name!r}, it has every permission. A channel may still take one away."
                )
        yield Finding(True, f"To invite it, or to grant what it lacks: {invite_link(client.application.id)}")


async def _commands(client: discord.Client) -> Finding:
    """Compares Discord's commands with ours. It reads the raw list, since `fetch_commands` misreads contexts."""
    theirs = set(_signatures(await client.http.get_global_commands(client.application_id or 0)))
    ours = set(_signatures(await _own_commands(client.application)))
    if theirs == ours:
        return Finding(True, "Discord has this release's commands.")
    if not theirs:
        return Finding(False, "Discord has none of the commands yet. Start the bot, which registers them.")
    names = sorted({name for name, _ in theirs ^ ours})
    return Finding(
        False,
        f"Discord's commands differ from this release's, as in {listing(names[:MOST_NAMED])}. Restart the bot.",
    )


async def _own_commands(application: discord.AppInfo | None) -> list[dict[str, Any]]:
    with TemporaryDirectory() as folder:
        async with open_bot(Path(folder, "empty.db")) as bot:
            await bot.add_commands(application)
            return [each.to_dict(bot.tree) for each in bot.tree.get_commands()]


def _signatures(commands: Iterable[Any], above: str = "/") -> Iterator[tuple[str, tuple[str, ...]]]:
    """Yields each command's whole name, with the names of its options, and with where it can be used."""
    for command in commands:
        name = above + command["name"]
        yield name, tuple(str(sorted(command.get(key) or [])) for key in ("contexts", "integration_types"))
        options = command.get("options", [])
        subcommands = [
            each for each in options if each["type"] == discord.AppCommandOptionType.subcommand.value
        ]
        if subcommands:
            yield from _signatures(subcommands, f"{name} ")
        else:
            yield name, tuple(each["name"] for each in options)


async def _servers(client: discord.Client) -> list[tuple[str, discord.Permissions]]:
    """Returns each server's name and the bot's permissions. It reads the raw list, as `fetch_guilds` drops those."""
    servers: list[Any] = []
    while True:
        page = await client.http.get_guilds(SERVERS_A_PAGE, after=servers[-1]["id"] if servers else None)
        servers += page
        if len(page) < SERVERS_A_PAGE:
            return [(each["name"], discord.Permissions(int(each["permissions"]))) for each in servers]
