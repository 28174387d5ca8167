import argparse
import asyncio
import platform
import re
import time
from contextlib import asynccontextmanager
from itertools import chain, cycle
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from tests.bench import answers, games, holds, in_process, one_member, under_limits
from tests.club import open_club
from tests.fighting import count_a_turn, count_taps
from tests.loopback.server import ANN, BO, GM
from tests.loopback.stand_in import stand_in
from tests.tapping import count_from_the_panel

NO_TABLE = 10**6
RATE = 50  # moves a second
# An evening, in parts that a table can begin at. No move is refused, whatever the dice show.
EVENING = [
    [(ANN, "play", {}), *[(ANN, "roll", {"dice": "dex+melee", "difficulty": 3})] * 3],
    [(ANN, "roll", {"dice": "per+awareness+2m"}), (ANN, "sheet regain", {"pool": "motes", "amount": 2})],
    [(ANN, "stunt", {"pool": "dex+athletics", "level": 2}), (ANN, "check", {"pool": "dex+athletics"})],
    [
        (ANN, "dramatic start", {"goal": "Read it", "rank": 2, "abilities": "Lore, Awareness"}),
        (ANN, "dramatic interval", {"attribute": "int", "ability": "lore"}),
        (ANN, "dramatic interval", {"attribute": "per", "ability": "awareness"}),
        (ANN, "dramatic quit", {}),
    ],
    [
        (ANN, "bid scene", {"idea": "A twist"}),
        (BO, "bid side", {"side": "against"}),
        (GM, "bid side", {"side": "abstain"}),
        (ANN, "bid raise", {}),
        (BO, "bid pass", {}),
        (GM, "gm points", {"player": ANN, "amount": 1}),
    ],
    [
        (GM, "fight start", {"characters": "Mel, Thug"}),
        (GM, "fight condition", {"character": "Mel", "initiative": 99}),
        (GM, "fight next", {}),
        (ANN, "fight attack", {"target": "Thug 1", "bonus": 9}),
        (GM, "fight grant", {"character": "Mel"}),
        (ANN, "fight attack", {"target": "Thug 2", "bonus": 9}),
        (GM, "fight end", {}),
        (GM, "gm heal", {"character": "Thug"}),
    ],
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
    for _ in range(1_200):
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


def evenings():
    """Yields each table's next move in turn. Tables start at different parts, so every moment has the whole mix."""
    scripts = {}
    for channel in range(1, games.PLAYED + 1):
        start = channel % len(EVENING)
        scripts[channel] = cycle(chain(*EVENING[start:], *EVENING[:start]))
    for channel in cycle(scripts):
        user, command, options = next(scripts[channel])
        yield user, channel, command, options


def require_made(command, answer):
    assert command in ("play", "bid side") or not answer.private, (command, answer.text)


async def steady_load(discord, moves, seconds):
    """Sent on schedule, whether or not the bot keeps up."""
    sent, start = [], time.perf_counter()
    for n in range(RATE * seconds):
        await asyncio.sleep(start + n / RATE - time.perf_counter())
        user, channel, command, options = next(moves)
        sent.append((command, await discord.send(user, channel, command, **options)))
    taken = []
    for command, answer in sent:
        require_made(command, await answer)
        taken.append(answer.result().seconds * 1e3)
    return (
        f"{sum(ms > 3e3 for ms in taken)} late;"
        f" median {median(taken):.1f} ms, p99 {quantiles(taken, n=100)[98]:.1f} ms"
    )


async def flat_out(discord, moves, total):
    async def player():
        for _ in range(total // 10):
            user, channel, command, options = next(moves)
            require_made(command, await discord.run(user, channel, command, **options))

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
        report("Memory, 10,000 idle tables", compared(idle, idle_bare, "MiB"))
        moves = evenings()
        sizes = []
        for _ in range(4):
            rate = await flat_out(loaded, moves, 4_000 // scale)
            sizes.append(round(loaded.memory(), 1))
        # By now every table has a panel open, which each of its moves redraws.
        report("An evening's mix, flat out", f"{rate:.0f} moves a second")
        report(f"That mix, at {RATE} a second", await steady_load(loaded, moves, 120 // scale))
        report("Memory afterwards", f"{compared(sizes[-1], idle_bare, 'MiB')}; after each quarter {sizes}")


async def counted(count, folder, kind):
    async with open_club(folder / f"{count.__name__}-{kind}.db") as club:
        await club.sit_down()
        return await count(club, kind)


async def alone(folder, scale):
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
    report("Reading 256 KiB of 100 sheets", f"at most {in_process.many_sheets():.2f} s")


async def ordinary(folder, scale):
    times, _ = await answers.at_a_table(folder / "ordinary.db", holds.ORDINARY, 5_000, 500 // scale)
    await answers.in_mid_campaign(folder, times, 1_500 // scale)
    report("Answers at an ordinary table", answers.slowest_ten(times))


async def full(folder, scale):
    times, longest = await answers.at_a_table(folder / "full.db", holds.FULL, 100_000 // scale, 600 // scale)
    report("Answers at a full table", answers.slowest_ten(times))
    slowest = sorted(longest, key=longest.get, reverse=True)[:10]
    report("Longest holds there, in ms", ", ".join(f"{each} {longest[each] * 1e3:.0f}" for each in slowest))


async def taps(folder, scale):
    for kind in "5dF", "1e", "2e":
        report(f"A {kind} fight of four against five", await counted(count_a_turn, folder, kind))
    for kind in "1e", "2e":
        report(f"Taps for a {kind} attack: plain, stunted", await counted(count_taps, folder, kind))
    report("Taps from the open panel", await counted(count_from_the_panel, folder, "2e"))


PARTS = {
    "alone": alone,
    "ordinary": ordinary,
    "full": full,
    "taps": taps,
    "limits": lambda folder, scale: under_limits.measure(folder, 1_000 // scale, report),
    "member": lambda folder, scale: one_member.measure(folder, scale, report),
    "load": with_bots,
}


def main():
    parser = argparse.ArgumentParser("make bench")
    parser.add_argument("--quick", action="store_true", help="a tenth of the tables, entries, moves and time")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS), help="the parts to run")
    args = parser.parse_args()
    print(f"Python {platform.python_version()} on {platform.machine()}\n")
    for part in args.only:
        # Beside the project, since a temporary folder is often in memory, where syncing costs nothing.
        with TemporaryDirectory(dir=".", prefix=".bench-") as name:
            asyncio.run(PARTS[part](Path(name).resolve(), 10 if args.quick else 1))


main()
