"""The worst that one member can send, and how long another table waits meanwhile, with the real process."""

import asyncio
import gzip
import json
import re
import time
from pathlib import Path

from tests.bench import games, holds
from tests.bench.in_process import AWKWARD_SHEETS
from tests.loopback.server import ANN, OTHERS, Upload
from tests.loopback.stand_in import stand_in

PEST = OTHERS[0]
MIB = 2**20
SEAT = "a" * 12
TABLE = {"is": "Table", "id": "b" * 12, "places": ["7"]}
SEATED = {"is": "Seat", "id": SEAT, "user": str(PEST.id), "name": "Pest", "points": 5, "gm": True}
BYSTANDERS_COMMANDS = [("roll", {"dice": "dex+melee"}), ("odds", {"dice": "12"}), ("table show", {})]


def packed(records=b"", log=b""):
    text = b'{"file": "Dramaturge table", "format": 3, "records": [%s], "log": [%s]}' % (records, log)
    return Upload("table.json.gz", gzip.compress(text))


def game(records=(), entries=()):
    """An export with these records besides its table and GM. Each entry is given as its lines."""
    log = []
    for number, lines in enumerate(entries, start=1):
        events = [{"is": "Told", "parts": [line], "story": "twist"} for line in lines]
        log.append({"is": "Entry", "number": number, "at": 0, "place": "7", "author": SEAT, "events": events})
    return packed(*(json.dumps(each)[1:-1].encode() for each in ([TABLE, SEATED, *records], log)))


def stunts(number):
    pool = {"is": "Pool", "terms": [{"is": "Term", "name": "", "value": 190}]}
    attempt = {"is": "Attempt", "asked": pool, "stunt": {"is": "Claim", "level": 1}}
    stunt = {"is": "Stunt", "place": "7", "seat": SEAT, "attempt": attempt}
    return [stunt | {"id": f"s{n}"} for n in range(number)]


def cases(scale):
    """Each is its name, and steps. The commands of a step are sent all at once, to a channel of the case's own."""
    looks = [("table log", {}), ("table log", {"words": "xyz"}), ("table recap", {}), ("table export", {})]
    delete = [("table close", {}, "Delete it now")]
    opened = [("table open", {})]
    sheets = [Upload(f"s{n}.txt", (each * 2**18).encode()[: 2**18]) for n, each in enumerate(AWKWARD_SHEETS)]
    mobs = [
        ("gm npc", {"name": f"Mob {each}", "traits": holds.TRAITS, "count": 47}) for each in holds.WORDS[:10]
    ]

    def importing(file):
        return [("table import", {"file": file})]

    yield "128 MiB of empty lists", [importing(packed(b"[]," * (42 * MIB // scale) + b"[]"))]
    yield "A log line of 16 MiB", [importing(game(entries=[["a" * 16 * MIB]]))]
    long_lines = game(entries=[["* " * 50_000] * 10] * (50 // scale))
    yield "50 entries of 1 MiB: import, read, delete", [importing(long_lines), looks, delete]
    many_lines = game(entries=[["a"] * 4_999] * (300 // scale))
    yield "1.5 million lines: import, read, delete", [importing(many_lines), looks, delete]
    many_entries = game(entries=[["A twist happens."]] * (400_000 // scale))
    yield "400,000 entries: import, read, delete", [importing(many_entries), looks, delete]
    cards = game(stunts(1_000 // scale))
    closing = [("table close", {}, "Confirm")]
    yield (
        "1,000 cards in play: import, close, restore",
        [importing(cards), closing, [("table restore", {})], delete],
    )
    yield (
        "Every awkward sheet of 256 KiB at once",
        [opened, [("sheet import", {"file": each}) for each in sheets[::scale]]],
    )
    yield "Ten of `/odds 200d100` at once", [[("odds", {"dice": f"200d{100 - n}"}) for n in range(10)]]
    typed = [("sheet create", {"name": f"N{n}", "traits": "Name:" * 1_200}) for n in range(20)]
    yield "Twenty awkward `traits` boxes at once", [opened, typed]
    wounds = [("gm wound", {"character": f"Mob {each}", "severity": "Critical"}) for each in holds.WORDS[:10]]
    days = [("gm time", {"duration": "1 day"}), ("gm undo", {})] * 10
    yield "470 large sheets, and twenty moves on them all at once", [opened, mobs, wounds, days + looks]


async def carry_out(discord, channel, steps):
    async def one(command, options, button=None):
        answer = await (await discord.send(PEST, channel, command, **options))
        if button:  # it is missing if the import was refused, and then nothing is being measured
            question = discord.messages[answer.message]
            await discord.press(PEST, question, button)
            await discord.until(lambda: question.text.startswith(("Done", "Nothing")))

    for step in steps:
        await asyncio.gather(*(one(*each) for each in step))


async def longest_wait(discord, busy):
    waits = []
    while not (busy.done() and waits):
        for command, options in BYSTANDERS_COMMANDS:
            waits.append((await discord.run(ANN, 1, command, **options)).seconds)
            await asyncio.sleep(0.01)
    await busy
    return max(waits)


async def measure(folder, scale, report):
    for n, (name, steps) in enumerate(cases(scale)):
        database = games.build(folder / f"pestered-{n}.db", 1)
        async with stand_in() as discord, discord.bot(database) as process:
            await asyncio.sleep(3)  # until it has finished starting
            start = time.perf_counter()
            wait = await longest_wait(discord, asyncio.create_task(carry_out(discord, 2, steps)))
            status = Path(f"/proc/{process.pid}/status").read_text()  # noqa: ASYNC240
        peak = int(re.search(r"VmHWM:\s+(\d+)", status)[1]) / 1024
        took = time.perf_counter() - start
        report(name, f"another table waits at most {wait * 1e3:.0f} ms; {peak:.0f} MiB at most; {took:.0f} s")
