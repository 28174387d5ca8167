"""Speed as players feel it: the real process, against the stand-in with Discord's latency and rate limits."""

import asyncio
import sqlite3
import time
from collections import Counter
from contextlib import closing

from tests.fighting import HERO, THUG
from tests.loopback.limits import GLOBAL, IN_A_CHANNEL, LATENCY, Limits, least_seconds
from tests.loopback.server import ANN, BO, GM, OTHERS, PEOPLE, Channel
from tests.loopback.stand_in import ending, stand_in

CY, DI, ED, FLO = OTHERS
REST = 5.5  # seconds, for every bucket to fill again
ONE_REACTION = IN_A_CHANNEL["react"][1]


def counted(calls):
    kinds = Counter(each.kind for each in calls)
    return f"{len(calls)} calls ({', '.join(f'{n} {kind}' for kind, n in kinds.most_common())})"


async def sit_down(discord, channel, players):
    await discord.run(GM, channel, "table open")
    for player in players:
        await discord.run(player, channel, "table join")


async def with_limits_from_here(discord):
    await discord.until_quiet(REST)
    discord.limits = Limits()
    return len(discord.calls), time.perf_counter()


async def offered(discord, channel, words, emoji):
    """The card with these words, once it has this reaction."""
    return await discord.until(
        lambda: next(
            (each for each in discord.seen(channel) if words in each.text and emoji in each.reactions), None
        )
    )


async def six_votes(discord, channel):
    await sit_down(discord, channel, (ANN, BO, *OTHERS))
    vote = (await discord.run(ANN, channel, "bid scene", idea="A twist")).message
    mark, _ = await with_limits_from_here(discord)
    for member in BO, *OTHERS, GM:
        await asyncio.sleep(0.4)
        await discord.react(member, channel, vote, "❌" if member is BO else "🤷")
    voted = time.perf_counter()
    await offered(discord, channel, "Ann's turn", "🛑")
    times = [each.at - voted for each in discord.calls[mark:] if each.kind == "react"]
    first = 1.5 * LATENCY  # the card is sent, and then its first reaction is on its way
    least = first + (len(times) - 1) * ONE_REACTION
    return f"first {times[0]:.2f} s, all {len(times)} in {times[-1]:.2f} s; the least {first:.2f} and {least:.2f} s"


async def a_whole_bid(discord, channel):
    """Five people, who each react as soon as their reaction is offered."""
    await sit_down(discord, channel, (ANN, BO, CY, DI))
    mark, start = await with_limits_from_here(discord)
    await discord.run(ANN, channel, "bid scene", idea="A twist")
    for member, emoji in (CY, "✅"), (BO, "❌"), (DI, "❌"), (GM, "🤷"):
        await discord.react(member, channel, (await offered(discord, channel, "A twist", emoji)).id, emoji)
    turns = [(ANN, "🔼"), (BO, "🤝"), (CY, "🔼"), (DI, "🤝"), (ANN, "🛑"), (BO, "🛑"), (CY, "🛑"), (DI, "🛑")]
    for member, emoji in turns:
        card = await offered(discord, channel, f"{member.name}'s turn", emoji)
        await discord.react(member, channel, card.id, emoji)
    await discord.press(ANN, await card_offering(discord, channel, "Roll"), "Roll")
    await discord.until(lambda: any("`1` " in each.text for each in discord.seen(channel)))
    return await summary(discord, mark, start, steps=2 * len(turns) + 4)


async def card_offering(discord, channel, label):
    return await discord.until(
        lambda: next((each for each in discord.seen(channel) if label in each.controls), None)
    )


async def summary(discord, mark, start, steps):
    taken = time.perf_counter() - start
    await discord.until_quiet(REST)
    calls = discord.calls[mark:]
    return f"{taken:.1f} s, the least {least_seconds(calls, steps):.1f} s; {counted(calls)}"


def awaited_card(discord, database, channel):
    """The newest card that waits on somebody and that Discord has, with whom it waits on."""
    sql = """SELECT message, json_extract(CAST(posts.body AS TEXT), '$.awaited[0]') AS who, owed
             FROM posts WHERE channel = ? AND who NOT NULL ORDER BY message IS NULL DESC, message DESC"""
    with closing(sqlite3.connect(database)) as db:
        message, who, owed = db.execute(sql, (channel,)).fetchone()
        user = db.execute("SELECT key FROM records WHERE id = ?", (who,)).fetchone()
    if owed or message not in discord.messages:
        return None, None
    return discord.messages[message], next(each for each in PEOPLE if str(each.id) == user[0]) if user else GM


async def a_fights_turn(discord, database, channel):
    """Four players against five like NPCs. Each presses as soon as they are waited for."""
    players = (ANN, BO, CY, DI)
    await sit_down(discord, channel, players)
    for wits, player in enumerate(players, start=2):
        await discord.run(
            player, channel, "sheet create", name=f"Hero {player.name}", traits=f"{HERO}, Wits {wits}"
        )
    await discord.run(GM, channel, "gm npc", name="Thug", traits=THUG, count=5)
    await discord.run(
        GM, channel, "fight start", characters=", ".join(["Thug", *(f"Hero {p.name}" for p in players)])
    )
    await discord.press(GM, await card_offering(discord, channel, "Begin"), "Begin")
    mark, start = await with_limits_from_here(discord)
    pressed = set()
    while not any("Turn 2" in each.text for each in discord.seen(channel)):
        await asyncio.sleep(0.02)
        card, member = awaited_card(discord, database, channel)
        if card is None:
            continue
        stand = [label for label in card.controls if label.startswith("Stand")]
        label = next(iter(stand or [label for label, (_, value) in card.controls.items() if value]))
        if (card.id, card.controls[label][0]["custom_id"]) not in pressed:
            pressed.add((card.id, card.controls[label][0]["custom_id"]))
            await discord.press(member, card, label)
    return f"{len(pressed)} presses: {await summary(discord, mark, start, steps=len(pressed))}"


async def looking_in(discord, channel):
    await sit_down(discord, channel, (ANN, BO, *OTHERS))
    await discord.run(GM, channel, "table settings", timer="30s")
    await discord.run(ANN, channel, "bid scene", idea="A twist")
    mark, _ = await with_limits_from_here(discord)
    await discord.run(ANN, channel, "table show")
    await discord.until_quiet(2)
    shown, mark = discord.calls[mark:], len(discord.calls)
    await discord.until(lambda: any("reminder" in each.text for each in discord.seen(channel)))
    return f"`/table show` {counted(shown)}; a reminder {counted(discord.calls[mark:])}"


async def a_restart(database, tables):
    """Each table has an open vote. One more has a timer, whose reminder falls due while the rest are read."""
    timed = tables + 1
    async with stand_in() as discord:
        discord.add_channels(*map(Channel, range(1, timed + 1)))
        async with discord.bot(database) as process:
            for channel in range(1, timed + 1):
                await sit_down(discord, channel, [ANN])
                if channel == timed:
                    await discord.run(BO, channel, "table join")
                    await discord.run(GM, channel, "table settings", timer="30s")
                await discord.run(ANN, channel, "bid scene", idea="A twist")
            await discord.until_quiet(2)
            process.terminate()
            await ending(process)
        with (
            closing(sqlite3.connect(database)) as db,
            db,
        ):  # as if it had been down until each was due a check
            db.execute("UPDATE posts SET due = 1 WHERE deadline IS NULL")
        discord.limits, mark = Limits(), len(discord.calls)
        async with discord.bot(database):
            await discord.until(lambda: len({each.channel for each in discord.calls[mark:]}) > timed)
            await discord.until(lambda: any("reminder" in each.text for each in discord.seen(timed)))
            reminder = next(each for each in discord.seen(timed) if "reminder" in each.text)
    calls = [each for each in discord.calls[mark:] if each.channel and each.channel != timed]
    sent = next(each.at for each in discord.calls[mark:] if each.kind == "send")
    due = int(reminder.text.partition("<t:")[2].partition(":")[0]) - 15
    late = sent - time.perf_counter() + time.time() - due
    return (
        f"{counted(calls)} in {calls[-1].at - calls[0].at:.1f} s, the least {(tables - 1) // GLOBAL[0]} s;"
        f" {discord.limits.refusals} refused; a reminder meanwhile was {late:.1f} s late"
    )


async def stopping(database):
    """With a call that Discord never answers."""
    async with stand_in() as discord, discord.bot(database) as process:
        await sit_down(discord, 1, [ANN])
        discord.hold("react", 1)
        await discord.run(ANN, 1, "bid scene", idea="A twist")
        start = time.perf_counter()
        process.terminate()
        await ending(process)
        return f"{time.perf_counter() - start:.1f} s"


async def measure(folder, tables, report):
    database = folder / "limited.db"
    async with stand_in() as discord:
        discord.add_channels(*map(Channel, range(1, 13)))
        async with discord.bot(database):
            report("Reactions on the first turn, after six quick votes", await six_votes(discord, 1))
            report("A whole bid", await a_whole_bid(discord, 2))
            for channel in range(4, 13):  # the dice decide how many attacks wait on somebody
                report("A fight's turn", await a_fights_turn(discord, database, channel))
            report("During a vote", await looking_in(discord, 3))
    report(f"A restart with {tables:,} open bids", await a_restart(folder / "restart.db", tables))
    report("Stopping while Discord hangs", await stopping(folder / "stopping.db"))
