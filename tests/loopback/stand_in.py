"""Just enough of Discord to log in, hold a gateway session, and take commands and their answers."""

import asyncio
import json
import os
import sys
import time
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from aiohttp import web

TOKEN = "stand-in.token.for-tests"
SERVER, APPLICATION = 900_000_000_000_000_001, 900_000_000_000_000_002
ROOT = Path(__file__).parents[2]
STAMP = "2026-01-01T00:00:00+00:00"


@dataclass(frozen=True)
class User:
    id: int
    name: str

    @property
    def payload(self):
        return {"id": str(self.id), "username": self.name, "discriminator": "0", "avatar": None}


BOT, GM, ANN, BO = (User(APPLICATION + n, name) for n, name in enumerate(["Dramaturge", "Gale", "Ann", "Bo"]))


@dataclass(frozen=True)
class Answer:
    text: str
    private: bool
    message: int
    seconds: float  # from sending the event to hearing the answer


def _json(data, status=200):
    return web.Response(body=json.dumps(data).encode(), status=status, content_type="application/json")


def _text(body):
    embeds = body.get("embeds") or []
    return "\n".join(
        [body.get("content") or "", *(f"{each['title']}\n{each['description']}" for each in embeds)]
    )


def _member(user):
    return {"user": user.payload, "roles": [], "joined_at": STAMP, "flags": 0, "permissions": "274878024768"}


class StandIn:
    def __init__(self):
        self.port, self.socket, self.synced = 0, None, []
        self.sessions = asyncio.Queue()  # "identified" or "resumed", as each happens
        self.calls, self.deferred = [], asyncio.Event()
        self._ids, self._sequence, self._waiting = count(10**18), count(1), {}

    async def _gateway(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41_250}})
        async for frame in socket:
            op = json.loads(frame.data)["op"]
            if op == 1:
                await socket.send_json({"op": 11})
            elif op in (2, 6):
                self.socket = socket
                ready = {
                    "user": BOT.payload,
                    "guilds": [],
                    "session_id": "session",
                    "shard": [0, 1],
                    "resume_gateway_url": f"ws://127.0.0.1:{self.port}/gateway",
                    "application": {"id": str(APPLICATION), "flags": 0},
                }
                await self.emit(*(("READY", ready) if op == 2 else ("RESUMED", {})))
                self.sessions.put_nowait("identified" if op == 2 else "resumed")
        return socket

    async def _api(self, request):
        path, body = (
            request.match_info["path"].split("/"),
            await request.json() if request.can_read_body else {},
        )
        self.calls.append((request.method, path[0]))
        if path[0] in ("interactions", "webhooks"):
            return self._answered(path[2], body, callback=path[0] == "interactions")
        if request.headers.get("Authorization") != f"Bot {TOKEN}":
            return _json({"message": "401: Unauthorized", "code": 0}, 401)
        match path:
            case ["users", "@me"]:
                return _json(BOT.payload)
            case ["oauth2", "applications", "@me"]:
                about = {"name": "", "description": "", "icon": None, "verify_key": "", "owner": GM.payload}
                return _json(
                    about | {"id": str(APPLICATION), "bot_public": False, "bot_require_code_grant": False}
                )
            case ["gateway", "bot"]:
                limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
                return _json(
                    {"url": f"ws://127.0.0.1:{self.port}/gateway", "shards": 1, "session_start_limit": limit}
                )
            case ["applications", _, "commands"]:
                self.synced.append([command["name"] for command in body])
                return _json([])
            case ["channels", _, "messages", _, "reactions", *_]:
                return web.Response(status=204)
            case ["channels", channel, "messages", *_]:
                return _json(self._message(channel))
        return _json({"message": "404: Not Found", "code": 0}, 404)

    def _message(self, channel):
        blank = {
            "content": "",
            "embeds": [],
            "attachments": [],
            "mentions": [],
            "mention_roles": [],
            "type": 0,
        }
        flags = {"pinned": False, "tts": False, "mention_everyone": False, "edited_timestamp": None}
        return blank | flags | {"id": str(next(self._ids)), "channel_id": str(channel), "author": BOT.payload}

    def _answered(self, token, body, callback):
        message, data = self._message(1), body.get("data") or {} if callback else body
        if callback and body["type"] == 5:
            self.deferred.set()
        elif _text(data).strip() not in ("", "…") and token in self._waiting:
            future, sent = self._waiting.pop(token)
            future.set_result(
                Answer(
                    _text(data),
                    bool(data.get("flags", 0) & 64),
                    int(message["id"]),
                    time.perf_counter() - sent,
                )
            )
        return _json(
            {"interaction": {"id": token, "type": 2, "response_message_id": message["id"]}}
            if callback
            else message
        )

    async def emit(self, event, data):
        await self.socket.send_json({"op": 0, "t": event, "s": next(self._sequence), "d": data})

    async def send(self, user, channel, command, **options):
        """Returns a future for the answer."""
        kinds = {str: 3, int: 4, bool: 5, User: 6}
        given = [
            {
                "name": name,
                "type": kinds[type(value)],
                "value": str(value.id) if isinstance(value, User) else value,
            }
            for name, value in options.items()
        ]
        named = [value for value in options.values() if isinstance(value, User)]
        name, *sub = command.split()
        data = {
            "id": "1",
            "type": 1,
            "name": name,
            "options": [{"name": sub[0], "type": 1, "options": given}] if sub else given,
            "resolved": {"users": {str(each.id): each.payload for each in named}},
        }
        id, answer = str(next(self._ids)), asyncio.Future()
        event = {
            "id": id,
            "token": id,
            "type": 2,
            "version": 1,
            "application_id": str(APPLICATION),
            "data": data,
            "guild_id": str(SERVER),
            "member": _member(user),
            "app_permissions": "274878024768",
            "channel": {"id": str(channel), "type": 0, "name": "game", "position": 0},
            "attachment_size_limit": 10 * 2**20,
            "entitlements": [],
            "authorizing_integration_owners": {},
        }
        self._waiting[id] = answer, time.perf_counter()
        await self.emit("INTERACTION_CREATE", event)
        return answer

    async def run(self, user, channel, command, **options):
        async with asyncio.timeout(60):
            return await (await self.send(user, channel, command, **options))

    async def react(self, user, channel, message, emoji):
        ids = {"user_id": user.id, "channel_id": channel, "message_id": message, "guild_id": SERVER}
        event = {name: str(id) for name, id in ids.items()} | {
            "emoji": {"id": None, "name": emoji},
            "type": 0,
        }
        await self.emit("MESSAGE_REACTION_ADD", event)

    async def next_session(self):
        return await asyncio.wait_for(self.sessions.get(), 60)

    @asynccontextmanager
    async def process(self, database, *arguments, token=TOKEN, module="bot.cli"):
        """Started in the database's folder, so that no .env of the developer's is read."""
        environment = os.environ | {
            "DISCORD_TOKEN": token,
            "DRAMATURGE_DB": str(database),
            "PYTHONPATH": str(ROOT),
        }
        environment = {name: value for name, value in environment.items() if "proxy" not in name.lower()}
        process = await asyncio.create_subprocess_exec(
            *(
                sys.executable,
                "-m",
                "tests.loopback.launch",
                str(self.port),
                module,
                *map(str, arguments or ["run"]),
            ),
            env=environment,
            cwd=next(folder for folder in database.parents if folder.is_dir()),
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()

    @asynccontextmanager
    async def bot(self, database, **options):
        """A process that has logged in and been told READY."""
        async with self.process(database, **options) as process:
            assert await self.next_session() == "identified"
            yield process


async def ending(process):
    """Its exit code, and all that it printed."""
    output, _ = await asyncio.wait_for(process.communicate(), 60)
    return process.returncode, output.decode()


@asynccontextmanager
async def stand_in():
    discord, app = StandIn(), web.Application()
    app.router.add_get("/gateway", discord._gateway)
    app.router.add_route("*", "/api/{path:.*}", discord._api)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    discord.port = runner.addresses[0][1]
    try:
        yield discord
    finally:
        await runner.cleanup()
