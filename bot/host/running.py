"""`dramaturge run`: connecting, waiting out a network that is down, and stopping when asked."""

import asyncio
import gc
import signal
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

import aiohttp
import discord

from bot.app import Dramaturge, open_bot
from bot.delivery.errors import DISCORD_ERRORS, is_temporary
from bot.delivery.permissions import invite_link
from bot.host.token import REJECTED, TokenError

FIRST_WAIT = 2  # seconds
LONGEST_WAIT = 120
AUTHENTICATION_FAILED = 4004
# A move lets go of the interpreter at each call to SQLite, and then waits this long for a slow job to give it back.
SWITCH_INTERVAL = 0.000_1  # seconds


class Unreachable(Exception):
    """A failure to connect that waiting won't mend. The text is for whoever hosts the bot."""


def why_unreachable(error: Exception) -> str:
    if isinstance(error, aiohttp.ClientConnectorCertificateError):
        return (
            f"Discord's certificate can't be verified: {error.certificate_error}. Check this machine's clock, and"
            " any proxy. With python.org's Python on macOS, run its Install Certificates.command."
        )
    if not is_temporary(error):
        return f"Discord refused the connection: {error}"
    return f"Discord can't be reached: {error or type(error).__name__}."


def asked_to_stop() -> asyncio.Event:
    stop = asyncio.Event()
    for stopping in signal.SIGINT, signal.SIGTERM:
        with suppress(NotImplementedError):  # Windows, where Ctrl-C cancels the task instead
            asyncio.get_running_loop().add_signal_handler(stopping, stop.set)
    return stop


async def run(database: Path, token: str) -> None:
    """Runs the bot until it is stopped, retrying until it first connects. After that, discord.py reconnects."""
    sys.setswitchinterval(SWITCH_INTERVAL)
    stop = asked_to_stop()
    wait = FIRST_WAIT
    while not stop.is_set():
        try:
            await _serve(database, token, stop)
            return
        except discord.LoginFailure:
            raise TokenError(REJECTED) from None
        except (*DISCORD_ERRORS, discord.GatewayNotFound) as error:
            if not is_temporary(error) or isinstance(error, aiohttp.ClientConnectorCertificateError):
                raise Unreachable(why_unreachable(error)) from None
            print(f"{why_unreachable(error)} Trying again in {wait} seconds.", flush=True)
        with suppress(TimeoutError):
            await asyncio.wait_for(stop.wait(), wait)
        wait = min(2 * wait, LONGEST_WAIT)


async def _serve(database: Path, token: str, stop: asyncio.Event) -> None:
    async with open_bot(database) as bot:
        playing = asyncio.create_task(_connect(bot, token, database))
        stopping = asyncio.create_task(stop.wait())
        loss = bot.services.runner.store.loss
        endings: list[asyncio.Future[Any]] = [playing, stopping, loss]
        await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
        stopping.cancel()
        if playing.done():
            playing.result()
        await bot.services.shut_down()
        if bot.services.watch.listening:
            await bot.services.watch.note_alive()
        playing.cancel()
        if loss.done():
            rescued = await bot.services.safekeeping.rescue()
            if rescued:
                print(f"Every move so far has been saved in a new backup, {rescued}.", flush=True)
            raise loss.result()


async def _connect(bot: Dramaturge, token: str, database: Path) -> None:
    await bot.login(token)
    gc.freeze()  # or each full collection would go through all that is loaded, and stop every table meanwhile
    print(f"Logged in as {bot.user}, with the games in {database}.")
    print(f"Invite it to a server: {invite_link(bot.application_id or 0)}", flush=True)
    try:
        await bot.connect()
    except discord.ConnectionClosed as error:
        if error.code == AUTHENTICATION_FAILED:
            raise TokenError(REJECTED) from None
        raise
