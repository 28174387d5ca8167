"""The `dramaturge` command."""

import argparse
import asyncio
import gc
import logging
import os
import signal
import sys
from contextlib import suppress
from pathlib import Path

import aiohttp
import discord
from dotenv import load_dotenv

from bot.app import Dramaturge, open_bot
from bot.store.upgrade import StoreError, back_up_file

INVITE_PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
    add_reactions=True,
)


def main() -> None:
    parser = argparse.ArgumentParser("dramaturge", description="A Discord bot for Exalted with house rules.")
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("run", help="connect to Discord, with the token in DISCORD_TOKEN")
    demo = commands.add_parser("demo", help="play a short scene, then serve a practice table; needs no token")
    demo.add_argument("--no-serve", action="store_true", help="exit after the scene")
    demo.add_argument("--port", type=int, help="the loopback port to serve on; any free one by default")
    backup = commands.add_parser("backup", help="copy the database, even while the bot runs")
    backup.add_argument("file", type=Path, help="where to put the copy")
    args = parser.parse_args()

    load_dotenv(".env", encoding="utf-8-sig")
    database = Path(os.environ.get("DRAMATURGE_DB") or "dramaturge.db").expanduser()
    try:
        if args.command == "demo":
            _demo(serve=not args.no_serve, port=args.port)
        elif args.command == "backup":
            back_up_file(database, args.file)
            print(f"Backed up {database} to {args.file}.")
        else:
            _run(database)
    except StoreError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        pass


def _demo(serve: bool, port: int | None) -> None:
    try:
        from bot.demo.practice import practise
    except ModuleNotFoundError:
        sys.exit('The demo needs an extra. In the project\'s folder, run: pip install ".[demo]"')
    logging.getLogger("discord").setLevel(logging.ERROR)
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]  # not every console has emoji
    asyncio.run(practise(serve, port))


def _run(database: Path) -> None:
    token = os.environ.get("DISCORD_TOKEN", "").strip()
    if not token:
        sys.exit("DISCORD_TOKEN isn't set. Put the bot's token in it, or in a .env file; see docs/setup.md.")
    if not (token.isascii() and token.isprintable()):
        sys.exit("DISCORD_TOKEN has characters that no token has. Copy it again; see docs/setup.md.")
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    try:
        asyncio.run(_serve(database, token))
    except discord.LoginFailure:
        sys.exit(
            "Discord rejected DISCORD_TOKEN. Reset the token in the Developer Portal; see docs/setup.md."
        )
    except (aiohttp.ClientError, OSError, discord.GatewayNotFound):
        sys.exit("Discord can't be reached. Check this machine's network, and try again.")
    except (discord.HTTPException, discord.ConnectionClosed) as error:
        sys.exit(f"Discord refused the connection: {error}")


async def _serve(database: Path, token: str) -> None:
    stop = asyncio.Event()
    for stopping in signal.SIGINT, signal.SIGTERM:
        with suppress(NotImplementedError):  # Windows, where Ctrl-C cancels this task instead
            asyncio.get_running_loop().add_signal_handler(stopping, stop.set)
    async with open_bot(database) as bot:
        playing = asyncio.create_task(_connect(bot, token, database))
        await asyncio.wait([playing, asyncio.create_task(stop.wait())], return_when=asyncio.FIRST_COMPLETED)
        if playing.done():
            playing.result()
        await bot.services.shut_down()
        if bot.services.watch.listening:
            await bot.services.watch.note_alive()
        playing.cancel()


async def _connect(bot: Dramaturge, token: str, database: Path) -> None:
    await bot.login(token)
    gc.freeze()  # or each full collection would go through all that is loaded, and stop every table meanwhile
    invite = discord.utils.oauth_url(bot.application_id or 0, permissions=INVITE_PERMISSIONS)
    print(
        f"Logged in as {bot.user}, with the games in {database}.\nInvite it to a server: {invite}", flush=True
    )
    await bot.connect()
