"""Just enough of Discord to log in, hold a gateway session, and play: with its limits, if asked.

Interactions and nonces expire by its own clock, which stands still until a test moves it.
"""

import asyncio
import json
import os
import ssl
import sys
import time
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import trustme
from aiohttp import web

from tests.loopback import remote_control
from tests.loopback.limits import LATENCY
from tests.loopback.server import (
    APPLICATION,
    BOT,
    DIRECT,
    DIRECT_CHANNELS,
    GM,
    INVITED_WITH,
    PEOPLE,
    PRIVATE_THREAD,
    SERVER,
    STAMP,
    Channel,
    Message,
    Upload,
    User,
)

TOKEN = "stand-in.token.for-tests"
ROOT = Path(__file__).parents[2]
DEFERS, DEFERS_A_PRESS, EDITS_THE_PRESSED, SUGGESTS, OPENS_A_FORM = 5, 6, 7, 8, 9
TO_ANSWER, TOKEN_LASTS, NONCE_LASTS = 3, 15 * 60, 3 * 60  # seconds
HUNG = 300  # real seconds, after which whatever is awaited will never happen
UNKNOWN_MESSAGE, UNKNOWN_WEBHOOK, UNKNOWN_INTERACTION = 10008, 10015, 10062
ALREADY_ANSWERED, DIRECT_MESSAGES_CLOSED, TOKEN_EXPIRED = 40060, 50007, 50027


@dataclass(frozen=True)
class Answer:
    text: str
    private: bool
    message: int
    seconds: float  # from sending the event to hearing the answer


@dataclass(frozen=True)
class Call:
    kind: str
    channel: int | None
    at: float
    has_files: bool


@dataclass
class Interaction:
    channel: int
    original: int | None  # the message that was pressed, or that answered
    answer: asyncio.Future
    sent: float  # in real time
    made: float  # by the stand-in's clock
    answered: bool = False


class Refused(Exception):
    def __init__(self, status, code=0):
        self.status, self.code = status, code


def _json(data, status=200, headers=None):
    if data is None:
        return web.Response(status=204, headers=headers)
    body = json.dumps(data).encode()
    return web.Response(body=body, status=status, headers=headers, content_type="application/json")


def _kind_of(method, path):
    match method, path:
        case _, ["interactions", *_]:
            return "answer"
        case _, ["webhooks", *_]:
            return "follow-up"
        case "GET", ["channels", _, "messages", _, "reactions", _]:
            return "list reactions"
        case "PUT", ["channels", _, "messages", *_]:
            return "react"
        case _, ["channels", _, "messages", *_]:
            return {"POST": "send", "PATCH": "edit", "DELETE": "delete", "GET": "read"}[method]
        case _, ["guilds", _, "members", _] | ["channels", _, "thread-members", _]:
            return "ask after a member"
    return f"{method} {path[0]}"


async def _body_of(request):
    if request.content_type == "multipart/form-data":
        return json.loads((await request.post())["payload_json"])
    return await request.json() if request.can_read_body else {}


class StandIn:
    def __init__(self):
        self.port, self.socket, self.synced = 0, None, []
        self.sessions = asyncio.Queue()  # "identified" or "resumed", as each happens
        self.calls, self.deferred = [], asyncio.Event()
        self.limits = None  # set it, and calls take time and can be refused
        self.channels = {}  # the bot is told of those that are here when it connects; any other is a text channel
        self.messages = {}
        self.servers = {"Practice": INVITED_WITH}  # for `dramaturge check`
        self.user_install = False
        self.reachable = True
        self.has_the_bot = True  # or else the server has only its commands
        self.forms = {}  # by id, as a phone keeps them
        self.now = 0  # in seconds
        self.unhurried = False  # set it, and the bot's own limits in real time are out of reach
        self.refusals = []  # each call that was refused, as its kind and Discord's code
        self.takes_no_direct_messages = set()
        self._nonces, self._to_lose, self._idle = {}, set(), asyncio.Queue()
        self._uploads = {}
        self._held, self._changed = {}, asyncio.Event()
        self._ids, self._sequence, self._interactions = count(10**18), count(1), {}

    def add_channels(self, *channels):
        self.channels |= {each.id: each for each in channels}

    def hold(self, kind, channel):
        """Such calls get no answer until the event is set."""
        return self._held.setdefault((kind, channel), asyncio.Event())

    def lose_the_answer(self, kind, channel):
        """The next such call has its effect, and then its connection is reset."""
        self._to_lose.add((kind, channel))

    def kinds_since(self, mark):
        return [each.kind for each in self.calls[mark:]]

    async def until(self, condition):
        async with asyncio.timeout(HUNG):
            while not (found := condition()):
                self._changed.clear()
                await self._changed.wait()
        return found

    async def until_idle(self, but=0, ready=False):
        """Waits until the bot has no more than `but` things in hand, and with `ready`, until its shard is ready."""
        await self.emit(remote_control.SAY_WHEN_IDLE, {"but": but, "ready": ready})
        await asyncio.wait_for(self._idle.get(), HUNG)

    async def let_pass(self, seconds):
        """Moves the stand-in's clock and the bot's, at one jump. To move the stand-in's alone, add to `now`."""
        self.now += seconds
        await self.emit(remote_control.MOVE_THE_CLOCK, {"seconds": seconds})
        await self.until_idle()

    async def until_quiet(self, seconds=0.5):
        """For benchmarks. A slow bot looks quiet, so a test uses `until_idle`."""
        with suppress(TimeoutError):
            while True:
                self._changed.clear()
                await asyncio.wait_for(self._changed.wait(), seconds)

    def seen(self, channel):
        return [each for each in self.messages.values() if each.channel == channel and not each.private]

    async def _gateway(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41_250}})
        async for frame in socket:
            op = json.loads(frame.data)["op"]
            if op == 1:
                await socket.send_json({"op": 11})
            elif op == 2:
                self.socket = socket
                await self._welcome()
                self.sessions.put_nowait("identified")
            elif op == 6:
                self.socket = socket
                await self.emit("RESUMED", {})
                self.sessions.put_nowait("resumed")
            elif op == remote_control.IDLE:
                self._idle.put_nowait(None)
        return socket

    async def _welcome(self):
        ready = {
            "user": BOT.payload,
            "guilds": [{"id": str(SERVER), "unavailable": True}] if self.channels else [],
            "session_id": "session",
            "shard": [0, 1],
            "resume_gateway_url": f"ws://127.0.0.1:{self.port}/gateway",
            "application": {"id": str(APPLICATION), "flags": 0},
        }
        await self.emit("READY", ready)
        if self.channels:
            channels = [each.payload for each in self.channels.values() if each.type != PRIVATE_THREAD]
            await self.emit("GUILD_CREATE", {"id": str(SERVER), "unavailable": False, "channels": channels})

    async def _api(self, request):
        if not self.reachable:
            request.transport.abort()
            return web.Response()
        path, body = request.match_info["path"].split("/"), await _body_of(request)
        kind = _kind_of(request.method, path)
        channel = int(path[1]) if path[0] == "channels" else None
        await self._travel()
        self.calls.append(
            Call(kind, channel, time.perf_counter(), request.content_type == "multipart/form-data")
        )
        self._changed.set()
        if (kind, channel) in self._held:
            await self._held[kind, channel].wait()
        response = self._respond(request, path, body, kind, channel)
        self._changed.set()
        if (kind, channel) in self._to_lose:
            self._to_lose.remove((kind, channel))
            request.transport.abort()
        await self._travel()
        return response

    async def _download(self, request):
        return web.Response(body=self._uploads[int(request.match_info["id"])])

    async def _travel(self):
        if self.limits:
            await asyncio.sleep(LATENCY / 2)

    def _respond(self, request, path, body, kind, channel):
        try:
            if kind == "answer":
                return _json(self._first_answer(path[2], body["type"], body.get("data") or {}))
            if kind == "follow-up":
                return _json(self._later_answer(request.method, path[2], path[4:], body))
        except Refused as refused:
            return self._refuse(kind, refused)
        if request.headers.get("Authorization") != f"Bot {TOKEN}":
            return _json({"message": "401: Unauthorized", "code": 0}, 401)
        headers, too_many = self.limits.admit(kind, channel) if self.limits else ({}, None)
        if too_many:
            return _json(too_many, 429, headers)
        try:
            if channel:
                return _json(self._in_channel(self._channel(channel), request, path[2:], body), 200, headers)
            return _json(self._elsewhere(request, path, body), 200, headers)
        except Refused as refused:
            return self._refuse(kind, refused, headers)

    def _refuse(self, kind, refused, headers=None):
        self.refusals.append((kind, refused.code))
        return _json({"message": "Refused", "code": refused.code}, refused.status, headers)

    def _channel(self, id):
        return self.channels.get(id) or DIRECT_CHANNELS.get(id) or Channel(id)

    def _elsewhere(self, request, path, body):
        match path:
            case ["users", "@me"]:
                return BOT.payload
            case ["users", "@me", "channels"]:
                user = next(each for each in PEOPLE if each.id == int(body["recipient_id"]))
                return DIRECT_CHANNELS[user.direct].payload
            case ["users", "@me", "guilds"]:
                return [
                    {"id": str(SERVER + n), "name": name, "permissions": str(permissions)}
                    for n, (name, permissions) in enumerate(self.servers.items())
                ]
            case ["oauth2", "applications", "@me"]:
                about = {"name": "", "description": "", "icon": None, "verify_key": "", "owner": GM.payload}
                installs = {"integration_types_config": {kind: {} for kind in "01"[: 1 + self.user_install]}}
                flags = {"bot_public": False, "bot_require_code_grant": False}
                return about | installs | flags | {"id": str(APPLICATION)}
            case ["gateway", "bot"]:
                limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
                return {
                    "url": f"ws://127.0.0.1:{self.port}/gateway",
                    "shards": 1,
                    "session_start_limit": limit,
                }
            case ["applications", _, "commands"]:
                if request.method == "PUT":
                    self.synced.append(body)
                ids = {"id": "1", "application_id": str(APPLICATION), "description": ""}
                return [ids | each for each in (self.synced or [[]])[-1]]
            case ["guilds", _] if not self.has_the_bot:
                raise Refused(404, 10004)
            case ["guilds", _, "members", user]:
                return next(each.as_member for each in PEOPLE if each.id == int(user))
        raise Refused(404)

    def _in_channel(self, channel, request, path, body):
        if channel.shuts_the_bot_out:
            raise Refused(403, 50001)
        match path:
            case []:
                return channel.payload
            case ["thread-members", user] if any(each.id == int(user) for each in channel.members):
                return {"id": str(channel.id), "user_id": user, "join_timestamp": STAMP, "flags": 0}
            case ["thread-members", _]:
                raise Refused(404, 10007)
            case ["messages"]:
                return self._send(channel, body).payload
        message = self.messages.get(int(path[1]))
        if message is None or message.private:  # a private one is reached only through its interaction
            raise Refused(404, UNKNOWN_MESSAGE)
        match request.method, path[2:]:
            case "PUT", ["reactions", emoji, _]:
                message.reactions.setdefault(emoji, {})[BOT] = False
                return None
            case "GET", ["reactions", emoji]:
                return message.reactors(emoji, request.query)
            case "DELETE", []:
                del self.messages[message.id]
                return None
        message.update(body)
        return message.payload

    def _send(self, channel, body):
        """A nonce that was used lately gets the message that it made then, as it is, and makes no other."""
        if channel.type == DIRECT and channel.members & self.takes_no_direct_messages:
            raise Refused(403, DIRECT_MESSAGES_CLOSED)
        if not body.get("enforce_nonce"):
            return self._post(channel.id, body)
        message, forgotten = self._nonces.get(body["nonce"], (None, self.now))
        if self.now >= forgotten:
            message = self._post(channel.id, body)
            self._nonces[body["nonce"]] = message, self.now + NONCE_LASTS
        return message

    def _post(self, channel, body):
        message = Message(next(self._ids), channel, body)
        self.messages[message.id] = message
        return message

    def _first_answer(self, token, kind, data):
        interaction = self._interactions[token]
        if interaction.answered:
            raise Refused(400, ALREADY_ANSWERED)
        if self.now >= interaction.made + TO_ANSWER:
            raise Refused(404, UNKNOWN_INTERACTION)
        interaction.answered = True
        if kind in (SUGGESTS, OPENS_A_FORM):
            shown = data["choices"] if kind == SUGGESTS else self.forms.setdefault(data["custom_id"], data)
            interaction.answer.set_result(shown)
            return {"interaction": {"id": token, "type": 2}}
        if kind == EDITS_THE_PRESSED:
            self.messages[interaction.original].update(data)
            if "components" not in data:  # nothing has changed, so the answer is still to come
                return {"interaction": {"id": token, "type": 3}}
        elif kind != DEFERS_A_PRESS:
            interaction.original = self._post(interaction.channel, data).id
        if kind == DEFERS:
            self.deferred.set()
        self._note_answer(interaction, self.messages[interaction.original])
        return {"interaction": {"id": token, "type": 2, "response_message_id": str(interaction.original)}}

    def _later_answer(self, method, token, path, body):
        interaction = self._interactions[token]
        if not interaction.answered:
            raise Refused(404, UNKNOWN_WEBHOOK)
        if self.now >= interaction.made + TOKEN_LASTS:
            raise Refused(401, TOKEN_EXPIRED)
        if method == "POST":
            message = self._post(interaction.channel, body)
        else:
            id = interaction.original if path == ["@original"] else int(path[0])
            message = self.messages.get(id) or Message(id, interaction.channel, {})
            message.update({name: value for name, value in body.items() if name != "flags"})
        if method == "DELETE":
            self.messages.pop(message.id, None)
            return None
        self._note_answer(interaction, message)
        return message.payload

    def _note_answer(self, interaction, message):
        if message.text.strip() not in ("", "…") and not interaction.answer.done():
            seconds = time.perf_counter() - interaction.sent
            interaction.answer.set_result(Answer(message.text, message.private, message.id, seconds))

    async def emit(self, event, data):
        await self.socket.send_json({"op": 0, "t": event, "s": next(self._sequence), "d": data})

    async def send(self, user, channel, command, **options):
        """Returns a future for the answer."""
        kinds = {str: 3, int: 4, bool: 5, User: 6, Upload: 11}
        given = [
            {
                "name": name,
                "type": kinds[type(value)],
                "value": str(value.id) if isinstance(value, User | Upload) else value,
            }
            for name, value in options.items()
        ]
        named = [value for value in options.values() if isinstance(value, User)]
        files = [value for value in options.values() if isinstance(value, Upload)]
        self._uploads |= {each.id: each.data for each in files}
        name, *sub = command.split()
        data = {
            "id": "1",
            "type": 1,
            "name": name,
            "options": [{"name": sub[0], "type": 1, "options": given}] if sub else given,
            "resolved": {
                "users": {str(each.id): each.payload for each in named},
                "attachments": {str(each.id): each.payload(self.port) for each in files},
            },
        }
        return await self._interact(user, channel, {"type": 2, "data": data})

    async def pick(self, user, channel, command, option, typed):
        """Runs a command with its first suggestion, as a client that sends the label."""
        focused = {"name": option, "type": 3, "value": typed, "focused": True}
        data = {"id": "1", "type": 1, "name": command, "options": [focused]}
        first, *_ = await (await self._interact(user, channel, {"type": 4, "data": data}))
        return await self.run(user, channel, command, **{option: first["name"]})

    async def run(self, user, channel, command, **options):
        async with asyncio.timeout(HUNG):
            return await (await self.send(user, channel, command, **options))

    async def press(self, user, message, label):
        control, value = message.controls[label]
        data = {"custom_id": control["custom_id"], "component_type": control["type"]}
        if value:
            assert message.chosen.get(user) != value, "choosing what a menu already shows sends nothing"
            message.chosen[user] = value
            data["values"] = [value]
        about = {"type": 3, "data": data, "message": message.payload}
        return await self._interact(user, message.channel, about, message.id)

    async def _interact(self, user, channel, about, pressed=None):
        id, answer, place = str(next(self._ids)), asyncio.Future(), self._channel(channel)
        event = {
            "id": id,
            "token": id,
            "version": 1,
            "application_id": str(APPLICATION),
            "app_permissions": str(place.permissions),
            "channel": place.as_seen_by(user),
            "attachment_size_limit": 10 * 2**20,
            "entitlements": [],
            "authorizing_integration_owners": {},
        }
        if place.type == DIRECT:
            event |= {"user": user.payload, "context": 1}
        else:
            event |= {"member": user.as_member, "guild_id": str(SERVER)}
        self._interactions[id] = Interaction(channel, pressed, answer, time.perf_counter(), self.now)
        await self.emit("INTERACTION_CREATE", event | about)
        return answer

    def react_unheard(self, user, message, emoji, burst=False):
        self.messages[message].reactions.setdefault(emoji, {})[user] = burst

    async def react(self, user, channel, message, emoji):
        self.react_unheard(user, message, emoji)
        if self._channel(channel).shuts_the_bot_out:
            return
        ids = {"user_id": user.id, "channel_id": channel, "message_id": message, "guild_id": SERVER}
        event = {name: str(id) for name, id in ids.items()} | {
            "emoji": {"id": None, "name": emoji},
            "type": 0,
        }
        await self.emit("MESSAGE_REACTION_ADD", event)

    async def next_session(self):
        return await asyncio.wait_for(self.sessions.get(), HUNG)

    @asynccontextmanager
    async def process(self, database, *arguments, token=TOKEN, module="bot.cli", address=None, dies=None):
        """Started in the database's folder, so that no .env of the developer's is read.

        `dies` is where it is killed: see `remote_control.die_at`.
        """
        environment = os.environ | {
            "DISCORD_TOKEN": token,
            "DRAMATURGE_DB": str(database),
            "PYTHONPATH": str(ROOT),
            remote_control.SETTINGS: json.dumps({"unhurried": self.unhurried, "dies": dies}),
        }
        environment = {name: value for name, value in environment.items() if "proxy" not in name.lower()}
        if token is None:
            del environment["DISCORD_TOKEN"]
        process = await asyncio.create_subprocess_exec(
            *(
                sys.executable,
                "-m",
                "tests.loopback.launch",
                address or f"http://127.0.0.1:{self.port}",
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
    output, _ = await asyncio.wait_for(process.communicate(), HUNG)
    return process.returncode, output.decode()


@asynccontextmanager
async def stand_in():
    discord, app = StandIn(), web.Application(client_max_size=10 * 2**20)
    app.router.add_get("/uploads/{id}", discord._download)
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


@asynccontextmanager
async def untrusted_address():
    """A server on loopback whose certificate nobody has vouched for."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    trustme.CA().issue_cert("127.0.0.1").configure_cert(context)
    async with await asyncio.start_server(
        lambda _, writer: writer.close(), "127.0.0.1", ssl=context
    ) as server:
        yield f"https://127.0.0.1:{server.sockets[0].getsockname()[1]}"
