"""The `dramaturge` command."""

import argparse
import asyncio
import logging
import os
import sys
import time
from importlib.metadata import version
from io import StringIO
from pathlib import Path

import discord
from dotenv import load_dotenv

from bot.delivery.files import as_text
from bot.host import checking, running
from bot.host.token import TokenError, read_token
from bot.store import backups
from bot.store.files import DatabaseLost, StoreError, back_up_file
from rules.characters.fight_kind import FightKind
from rules.core import limits
from rules.core.errors import Refusal
from rules.core.text import count

NEEDS_A_PERSON = 78  # the exit code on which docs/hosting.md tells systemd not to restart


def main() -> None:
    args = _parser().parse_args()
    _load_settings(Path(".env"))
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]  # not every console has emoji
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    try:
        if args.command == "demo":
            _demo(args)
        elif args.command == "backup":
            _back_up(_database(args), args.file)
        elif args.command == "restore":
            _restore(_database(args), args.file)
        elif args.command == "check":
            if not asyncio.run(checking.check(_database(args))):
                sys.exit(1)
        else:
            _run(_database(args), args.stay_up)
    except StoreError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        pass


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("dramaturge", description="A Discord bot for Exalted with house rules.")
    parser.add_argument("--version", action="version", version=f"%(prog)s {version('dramaturge')}")
    commands = parser.add_subparsers(dest="command", required=True)
    run = commands.add_parser("run", help="connect to Discord, with the token in DISCORD_TOKEN")
    run.add_argument(
        "--stay-up",
        action="store_true",
        help="with a bad token or a lost database, wait to be stopped, so that nothing restarts it",
    )
    demo = commands.add_parser("demo", help="play a short scene, then serve a practice table; needs no token")
    demo.add_argument("--no-serve", action="store_true", help="exit after the scene")
    demo.add_argument("--port", type=int, help="the loopback port to serve on; any free one by default")
    demo.add_argument("--no-browser", action="store_true", help="only print the page's address")
    demo.add_argument("--database", type=Path, help="a file in which to keep the practice game between runs")
    demo.add_argument("--fights", choices=list(map(str, FightKind)), help="how a new practice game fights")
    backup = commands.add_parser("backup", help="copy the database, even while the bot runs")
    backup.add_argument("file", type=Path, help="where to put the copy")
    restore = commands.add_parser("restore", help="put a backup in the database's place; stop the bot first")
    restore.add_argument("file", type=Path, nargs="?", help="the backup; the latest daily one by default")
    check = commands.add_parser("check", help="test the token, database, backups, commands and permissions")
    for command in run, backup, restore, check:
        command.add_argument("--database", type=Path, help="the games' file, whatever DRAMATURGE_DB says")
    return parser


def _load_settings(file: Path) -> None:
    try:
        if file.is_file():
            load_dotenv(stream=StringIO(as_text(file.read_bytes(), file.name)))
    except (OSError, Refusal) as error:
        sys.exit(f"{file.absolute()} can't be read: {error}")


def _database(args: argparse.Namespace) -> Path:
    path = Path(args.database or os.environ.get("DRAMATURGE_DB") or "dramaturge.db")
    return path.expanduser().absolute()


def _demo(args: argparse.Namespace) -> None:
    try:
        from bot.demo.practice import Options, practise
    except ModuleNotFoundError:
        sys.exit('The demo needs an extra. In the project\'s folder, run: pip install ".[demo]"')
    logging.getLogger("discord").setLevel(logging.ERROR)
    database = args.database and args.database.expanduser().absolute()
    asyncio.run(practise(Options(not args.no_serve, not args.no_browser, args.port, database, args.fights)))


def _back_up(database: Path, target: Path) -> None:
    tables = back_up_file(database, target)
    print(f"Backed up {database}, which holds {count(tables, 'table')}, to {target.absolute()}.")


def _restore(database: Path, backup: Path | None) -> None:
    restored = backups.restore(database, backup, int(time.time()))
    print(
        f"Restored {database} from {restored.backup}, which holds {count(restored.contents.tables, 'table')}."
    )
    if restored.set_aside:
        print(f"What it replaced is kept for {limits.BACKUP_DAYS} days, as {restored.set_aside}.")
    print("Start the bot, and tell its players: later moves are gone, and so is any erasing by /privacy.")


def _run(database: Path, stay_up: bool) -> None:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    try:
        asyncio.run(running.run(database, read_token()))
    except running.Unreachable as error:
        sys.exit(str(error))
    except discord.ConnectionClosed as error:
        sys.exit(f"Discord refused the connection: {error}")
    except (TokenError, DatabaseLost) as error:
        if stay_up:
            asyncio.run(_wait_to_be_stopped(error))
        else:
            print(error, file=sys.stderr)
        sys.exit(NEEDS_A_PERSON)


async def _wait_to_be_stopped(error: Exception) -> None:
    stop = running.asked_to_stop()
    print(error, "Nothing more will happen until the bot is restarted.", file=sys.stderr)
    await stop.wait()
