"""How a test works the bot's process: asking if it is idle, moving its clock, and killing it.

These run inside that process. The stand-in calls them through the gateway, with events of its own.
"""

import asyncio
import json
import os
import signal
import sqlite3
from datetime import timedelta
from pathlib import Path
from unittest.mock import patch

import discord
from discord.state import ConnectionState

SETTINGS = "STAND_IN"  # an environment variable
SAY_WHEN_IDLE, MOVE_THE_CLOCK = "SAY_WHEN_IDLE", "MOVE_THE_CLOCK"
IDLE = 99  # a gateway opcode that Discord doesn't have
BOT = Path(__file__).parents[2] / "bot"
REAL_TIME_LIMITS = (
    "bot.delivery.reply.PATIENCE",
    "bot.runtime.queues.SHUTDOWN_SECONDS",
    "bot.store.connection.BUSY_SECONDS",
)

_waiting = set()


def attach():
    ConnectionState.parse_say_when_idle = say_when_idle
    ConnectionState.parse_move_the_clock = move_the_clock
    settings = json.loads(os.environ.get(SETTINGS, "{}"))
    if settings.get("unhurried"):
        for limit in REAL_TIME_LIMITS:
            patch(limit, 600).start()
    if settings.get("dies"):
        die_at(*settings["dies"])


def is_work(task):
    """Whether a task handles an event, or is something that the bot has started by itself."""
    if task.get_name().startswith(("discord.py: ", "CommandTree-invoker")):
        return True
    return Path(task.get_coro().cr_code.co_filename).is_relative_to(BOT / "services")


def say_when_idle(state, asked):
    async def wait():
        if asked["ready"]:
            await state._get_client().wait_until_ready()
        await asyncio.sleep(0.001)  # a timer that is already due rings first
        while len(work := list(filter(is_work, asyncio.all_tasks()))) > asked["but"]:
            await asyncio.wait(work, return_when=asyncio.FIRST_COMPLETED)
        await state._get_websocket(shard_id=0).socket.send_str(json.dumps({"op": IDLE}))

    task = asyncio.create_task(wait())
    _waiting.add(task)
    task.add_done_callback(_waiting.discard)


def move_the_clock(_, asked):
    loop = asyncio.get_running_loop()
    time, utcnow = loop.time, discord.utils.utcnow
    loop.time = lambda: time() + asked["seconds"]
    discord.utils.utcnow = lambda: utcnow() + timedelta(seconds=asked["seconds"])


def die_at(words, commits):
    """Has the process killed once it comes to SQL with these words in it: there, or just short of a later commit.

    With `commits` at 1, that is the first commit afterwards on the same connection.
    """
    connect = sqlite3.connect

    def connect_and_watch(*args, **options):
        left = None

        def trace(sql):
            nonlocal left
            if left is None and words in sql:
                left = commits
            elif left and sql == "COMMIT":
                left -= 1
            if left == 0:
                os.kill(os.getpid(), signal.SIGKILL)

        db = connect(*args, **options)
        db.set_trace_callback(trace)
        return db

    sqlite3.connect = connect_and_watch
