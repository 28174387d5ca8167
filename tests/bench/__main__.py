import argparse
import asyncio
import platform
import re
import time
from contextlib import asynccontextmanager
from itertools import cycle
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from tests.bench import games, holds, in_process, one_member, under_limits
from tests.club import open_club
from tests.fighting import count_a_turn, count_taps
from tests.loopback.server import ANN, GM
from tests.loopback.stand_in import stand_in
from tests.tapping import count_from_the_panel

NO_TABLE = 10**6
# What each table does, over and over. Every one of these is a saved move.
PLAY = [
    (ANN, "roll", {"dice": "dex+melee", "difficulty": 3}),
    (GM, "gm points", {"player": ANN, "amount": 1}),
    (ANN, "check", {"pool": "dex+athletics", "target": 7}),
    (ANN, "sheet spend", {"pool": "motes"}),
    (ANN, "roll", {"dice": "15"}),
    (ANN, "sheet regain", {"pool": "motes"}),
]


def report(what, figures):
    print(f"| {what} | {figures} |", flush=True)


def compared(ours, theirs, unit="ms"):
    scale = {"ms": 1e3, "µs": 1e6, "MiB": 1}[unit]
    return f"{ours * scale:.2f} against {theirs * scale:.2f} {unit}: {ours / theirs:.2f}×"


@asynccontextmanager
async def running(database, module="bot.cli"):
    async with stand_in() as discord, discord.bot(database, module=module) as process:
        await asyncio.sleep(4)  # until it has finished starting
        discord.memory = lambda: (
            int(re.search(r"VmRSS:\s+(\d+)", Path(f"/proc/{process.pid}/status").read_text())[1]) / 1024
        )
        yield discord


async def in_turns(bots, user, channel, command, **options):
    """Each bot's median, with their requests interleaved so that they meet the same machine."""
    samples = [[] for _ in bots]
    for _ in range(2_000):
        for discord, taken in zip(bots, samples, strict=True):
            answer = await discord.run(user, channel, command, **options)
            assert not answer.private, answer.text
            taken.append(answer.seconds)
            await asyncio.sleep(0.002)  # what follows the reply mustn't be charged to the next bot
    return [median(taken[200:]) for taken in samples]


async def with_and_without_charms(discord):
    """The median of a roll that spends a mote, by two characters in turns."""
    samples = {"Adept": [], "Bare": []}
    for _ in range(1_000):
        for name, taken in samples.items():
            answer = await discord.run(ANN, 1, "roll", dice="dex+melee+1m", character=name)
            assert not answer.private, answer.text
            taken.append(answer.seconds)
            await asyncio.sleep(0.002)
            await discord.run(ANN, 1, "sheet regain", pool="motes", character=name)
            await asyncio.sleep(0.002)
    return [median(taken[100:]) for taken in samples.values()]


def moves_over(tables):
    return cycle(
        [
            (user, channel, command, options)
            for user, command, options in PLAY
            for channel in range(1, tables + 1)
        ]
    )


async def steady_load(discord, rate, seconds):
    """Sent on schedule, whether or not the bot keeps up."""
    answers, moves, start = [], moves_over(500), time.perf_counter()
    for n in range(rate * seconds):
        await asyncio.sleep(start + n / rate - time.perf_counter())
        user, channel, command, options = next(moves)
        answers.append(await discord.send(user, channel, command, **options))
    done = await asyncio.gather(*answers)
    assert not any(each.private for each in done)
    taken = [each.seconds * 1e3 for each in done]
    return (
        f"{sum(ms > 3e3 for ms in taken)} late;"
        f" median {median(taken):.1f} ms, p99 {quantiles(taken, n=100)[98]:.1f} ms"
    )


async def flat_out(discord, total):
    moves = moves_over(500)

    async def player():
        for _ in range(total // 10):
            user, channel, command, options = next(moves)
            await discord.run(user, channel, command, **options)

    start = time.perf_counter()
    await asyncio.gather(*(player() for _ in range(10)))
    return total / (time.perf_counter() - start)


async def searches(discord):
    """The slowest of each kind's medians, as a player. Those that find nothing read the whole log."""
    asked = [
        {"words": "xylophone"},
        {"words": "melee"},
        {"character": "Adept"},
        {"character": "Mel"},
        {"player": GM},
    ]
    medians = []
    for search in asked:
        medians.append(median([(await discord.run(ANN, 1, "table log", **search)).seconds for _ in range(9)]))
    recap = median([(await discord.run(ANN, 1, "table recap")).seconds for _ in range(9)])
    return f"at most {max(medians) * 1e3:.0f} ms; a recap {recap * 1e3:.0f} ms"


async def with_bots(folder, scale):
    small, large = (
        games.build(folder / "small.db", 1),
        games.build(folder / "large.db", 10_000 // scale, 500, 100_000 // scale),
    )
    async with (
        running(folder / "bare.db", "tests.bench.bare") as bare,
        running(small) as ours,
        running(large) as loaded,
    ):
        idle_bare, idle = bare.memory(), loaded.memory()
        report("Searching 100,000 entries", await searches(loaded))
        report(
            "`/roll 15` with no table",
            compared(*await in_turns([ours, bare], ANN, NO_TABLE, "roll", dice="15")),
        )
        in_small, in_bare, in_large = await in_turns(
            [ours, bare, loaded], GM, 1, "gm points", player=ANN, amount=1
        )
        report("A saved move", compared(in_small, in_bare))
        report("The same move in a large game", compared(in_large, in_small))
        report(
            "A roll from a sheet in a large game",
            compared(*await in_turns([loaded, ours], ANN, 1, "roll", dice="dex+melee")),
        )
        report("A saved roll with 150 Charms and 20 effects", compared(*await with_and_without_charms(ours)))
        report("200 moves a second over 500 tables", await steady_load(loaded, 200, 60 // scale))
        report("Memory, 10,000 idle tables", compared(idle, idle_bare, "MiB"))
        sizes = []
        for _ in range(4):
            rate = await flat_out(loaded, 25_000 // scale)
            sizes.append(loaded.memory())
        report(
            "Memory, 100,000 moves later",
            f"{compared(sizes[-1], idle_bare, 'MiB')}; each quarter {[round(n, 1) for n in sizes]}",
        )
        report("Moves a second, flat out", f"{rate:.0f}")


async def counted(count, folder, kind):
    async with open_club(folder / f"{count.__name__}-{kind}.db") as club:
        await club.sit_down()
        return await count(club, kind)


def main():
    parser = argparse.ArgumentParser("make bench")
    parser.add_argument("--quick", action="store_true", help="a tenth of the tables, entries, moves and time")
    scale = 10 if parser.parse_args().quick else 1
    print(f"Python {platform.python_version()} on {platform.machine()}\n")
    system, seeded, theirs = in_process.dice()
    report(
        "Parse, roll and format 15 dice",
        f"{compared(system, theirs, 'µs')}; with d20's kind of generator {seeded * 1e6:.2f} µs",
    )
    ours, theirs = in_process.odds()
    report(
        "Exact odds for 100 dice",
        f"{ours * 1e3:.2f} against {theirs * 1e3:.1f} ms: {theirs / ours:.0f}× faster",
    )
    report("Reading a sheet of 60 KiB", f"{in_process.long_sheet() * 1e3:.0f} ms")
    growth, longest = in_process.reader()
    report(
        "Reading four times the sheet", f"at worst {growth:.1f}× the time; 256 KiB in at most {longest:.2f} s"
    )
    # Beside the project, since a temporary folder is often in memory, where syncing costs nothing.
    with TemporaryDirectory(dir=".", prefix=".bench-") as name:
        folder = Path(name).resolve()
        longest = asyncio.run(holds.longest_holds(folder / "limits.db", 100_000 // scale))
        slowest_first = sorted(longest, key=longest.__getitem__, reverse=True)
        report(
            "Longest hold, in ms", ", ".join(f"/{each} {longest[each] * 1e3:.0f}" for each in slowest_first)
        )
        for kind in "5dF", "1e", "2e":
            report(
                f"A {kind} fight of four against five",
                asyncio.run(counted(count_a_turn, folder, kind)),
            )
        for kind in "1e", "2e":
            report(
                f"Taps for a {kind} attack: plain, stunted",
                asyncio.run(counted(count_taps, folder, kind)),
            )
        report("Taps from the open panel", asyncio.run(counted(count_from_the_panel, folder, "2e")))
        asyncio.run(under_limits.measure(folder, 1_000 // scale, report))
        asyncio.run(one_member.measure(folder, scale, report))
        asyncio.run(with_bots(folder, scale))


main()
