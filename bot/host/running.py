"""`dramaturge run`: connecting, waiting out a network that is down, and stopping when asked."""

import asyncio
import gc
import signal
from contextlib import suppress
from pathlib import Path

import discord

from bot.app import Dramaturge, open_bot
from bot.delivery.errors import DISCORD_ERRORS, is_temporary
from bot.delivery.permissions import invite_link
from bot.host.token import REJECTED, TokenError

FIRST_WAIT = 2  # seconds
LONGEST_WAIT = 120
AUTHENTICATION_FAILED = 4004


def asked_to_stop() -> asyncio.Event:
    stop = asyncio.Event()
    for stopping in signal.SIGINT, signal.SIGTERM:
        with suppress(NotImplementedError):  # Windows, where Ctrl-C cancels the task instead
            asyncio.get_running_loop().add_signal_handler(stopping, stop.set)
    return stop


async def run(database: Path, token: str) -> None:
    """Once it has connected, discord.py sees to reconnecting."""
    stop = asked_to_stop()
    wait = FIRST_WAIT
    while not stop.is_set():
        try:
            await _serve(database, token, stop)
            return
        except discord.LoginFailure:
            raise TokenError(REJECTED) from None
        except (*DISCORD_ERRORS, discord.GatewayNotFound) as error:
            if not is_temporary(error):
                raise
        print(f"Discord can't be reached. Trying again in {wait} seconds.", flush=True)
        with suppress(TimeoutError):
            await asyncio.wait_for(stop.wait(), wait)
        wait = min(2 * wait, LONGEST_WAIT)


async def _serve(database: Path, token: str, stop: asyncio.Event) -> None:
    async with open_bot(database) as bot:
        playing = asyncio.create_task(_connect(bot, token, database))
        stopping = asyncio.create_task(stop.wait())
        await asyncio.wait([playing, stopping], return_when=asyncio.FIRST_COMPLETED)
        stopping.cancel()
        if playing.done():
            playing.result()
        await bot.services.shut_down()
        if bot.services.watch.listening:
            await bot.services.watch.note_alive()
        playing.cancel()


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
