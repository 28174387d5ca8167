"""How long the bot takes to answer each command, control, form and suggestion, on a random walk's inputs."""

import gc
import re
import time
from collections import defaultdict
from contextlib import ExitStack, contextmanager
from statistics import median
from unittest.mock import patch

from discord import Interaction, InteractionResponse, InteractionType

from bot.delivery.render import Address
from rules.sheets.making import HEROES
from tests.bench import holds
from tests.campaign import add_to_it, play_a_campaign
from tests.club import controls, open_club, refusals_heard
from tests.faults.test_random_walk import Walk, take_up_d10s

FIRST_RESPONSES = ("send_message", "edit_message", "defer", "send_modal", "autocomplete")
CHARMS = ", ".join(
    f"Charm: Art of {word} ({cost}; {effect})"
    for word, (cost, effect) in zip(
        holds.WORDS[:30],
        [
            ("3m", "+3 on Melee"),
            ("2m each, up to Essence", "+1, +1 damage"),
            ("5m 1wp; scene", "+Essence soak"),
            ("4m", "+2 defence"),
            ("2m", "+2 successes on Lore, and the page glows"),
        ]
        * 6,
        strict=True,
    )
)


def name_of(interaction):
    """Names what was used, in words that are the same whoever used it, and on whatever."""
    data = interaction.data
    if "custom_id" not in data:
        options = data.get("options", [])
        name = f"/{data['name']}"
        if options and options[0]["type"] == 1:
            name, options = f"{name} {options[0]['name']}", options[0].get("options", [])
        if interaction.type is InteractionType.autocomplete:
            return f"{name}, suggesting {next(each['name'] for each in options if each.get('focused'))}"
        return name
    address = Address.read(data["custom_id"])
    if interaction.type is InteractionType.modal_submit:
        boxes = [row["component"]["custom_id"] for row in data["components"]]
        return f"the form for {boxes[0]}, on {address.source.view}"
    used = next(each for each in controls(interaction.message) if each.custom_id == data["custom_id"])
    label = getattr(used, "placeholder", None) or used.label
    return f"{re.sub(r'[0-9]+', 'N', label)[:24]}, on {address.source.view}"


@contextmanager
def timing(times):
    """Notes the seconds from each interaction's arrival until the bot starts to answer it, unless it is refused."""
    arrived = {}
    parse = Interaction.__init__

    def on_arrival(interaction, **event):
        start = time.perf_counter()
        parse(interaction, **event)
        refusals.clear()
        arrived[interaction.id] = name_of(interaction), start

    def on_answer(respond):
        def answer(response, *args, **options):
            name, start = arrived.pop(response._parent.id, (None, 0))
            if name and not refusals:
                times[name].append(time.perf_counter() - start)
            return respond(response, *args, **options)

        return answer

    with ExitStack() as patches, refusals_heard() as refusals:
        patches.enter_context(patch.object(Interaction, "__init__", on_arrival))
        for name in FIRST_RESPONSES:
            respond = getattr(InteractionResponse, name)
            patches.enter_context(patch.object(InteractionResponse, name, on_answer(respond)))
        yield


async def walk_on(club, seed, steps):
    """Tries every suggestion, and then walks. Restarts and timers are left out, since nobody waits for those."""

    async def nothing(*_):
        pass

    club.restart = club.let_pass = nothing
    walk = Walk(club, seed)
    for command in walk.commands:
        for option in [each for each in command.parameters if each.autocomplete]:
            for member, typed in (club.ann, ""), (club.gm, "m"):
                await member.autocomplete(club.channel, command.qualified_name, option.name, typed)
    for n in range(steps):
        await walk.step(n)


async def in_mid_campaign(folder, times, steps):
    """Walks at a table of three, who have whole sheets of 33 Charms, in each kind of fight."""
    for seed, kind in enumerate(["5dF", "1e", "2e"], start=1_000):
        async with open_club(folder / f"ordinary-{kind}.db", seed) as club:
            await club.sit_down()
            await play_a_campaign(club)
            await add_to_it(club)
            for player, sheet in zip((club.ann, club.bo, club.cy), HEROES.values(), strict=False):
                await club.accepts(club.run(player, "sheet set", traits="\n".join([*sheet, CHARMS])))
            await take_up_d10s(club, kind)
            settle_memory()
            with timing(times):
                await walk_on(club, seed, steps)


async def at_a_table(database, size, entries, steps):
    """Uses every command, and then walks. Returns the answers' times, and each command's longest hold."""
    times = defaultdict(list)
    async with open_club(database, settle_timeout=100) as club:
        await holds.fill_the_table(club, size, entries)
        settle_memory()
        watch = holds.Stopwatch(club)
        with timing(times):
            await holds.use_every_command(club, size, watch)
            await holds.export_and_import(club, watch)
            watch.command = "anything on the walk"
            await walk_on(club, 2_000, steps)
            await holds.erase(club, watch)
    return times, watch.longest


def settle_memory():
    gc.collect()
    gc.freeze()  # as `dramaturge run` does


def slowest_ten(times):
    """Ranks by the median, since the longest of a few is mostly the disk's or the collector's."""
    typical = {name: median(taken) * 1e3 for name, taken in times.items()}
    slowest = sorted(typical, key=typical.get, reverse=True)[:10]
    every = sorted(each * 1e3 for name, taken in times.items() for each in taken if "suggesting" not in name)
    lines = [f"{name}: {typical[name]:.0f} ms (at most {max(times[name]) * 1e3:.0f})" for name in slowest]
    summary = (
        f"{len(times)} kinds; of {len(every)} answers besides suggestions, the median {median(every):.1f} ms;"
        f" {sum(each > 25 for each in every)} over 25 ms; the longest {every[-1]:.0f} ms"
    )
    return "\n    ".join([summary, *lines])
