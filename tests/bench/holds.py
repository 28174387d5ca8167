"""How long each command holds the one writing thread, at an ordinary table or one at its limits."""

import sqlite3
import time
from collections import defaultdict
from contextlib import closing
from itertools import product
from string import ascii_lowercase
from typing import NamedTuple

from bot.store import journal
from bot.store.loading import read_entry
from rules.core import limits
from rules.core.text import word_set
from tests import manual
from tests.club import attachments

WORDS = ["".join(letters) for letters in product(ascii_lowercase, repeat=2)]
BODY = "Str 3, Dex 4, Sta 3, Wits 3, Int 3, Per 3, Melee 4, Athletics 3, Lore 3, Essence 2, Valor 3"
# 200 traits, whose names are long enough for 500 such sheets to fill a table's 5 MiB.
TRAITS = ", ".join([BODY, *(f"Ü{word}{'ü' * 19} 3" for word in WORDS[: limits.TRAITS - 12])])
MACROS = "\n".join(
    f"Macro: Q{word} = " + " + ".join(f"Ü{other}{'ü' * 19}" for other in WORDS[n : n + 6])
    for n, word in enumerate(WORDS[: limits.MACROS])
)
CHARMS = ", ".join(f"Charm: Art of {word} (1m; +1)" for word in WORDS[: limits.CHARMS])


class Size(NamedTuple):
    seats: int
    traits: str
    charms: str
    macros: str
    groups: int  # of NPCs, and five tasks with each
    in_a_group: int
    dice: int


FULL = Size(limits.SEATS, TRAITS, CHARMS, MACROS, groups=10, in_a_group=47, dice=190)
ORDINARY = Size(6, BODY, CHARMS.partition(", Charm: Art of be")[0], "", groups=2, in_a_group=6, dice=15)


async def fill_the_table(club, size, entries):
    await club.sit_down()
    for n in range(size.seats - 5):
        await club.run(club.member(f"Player {n}"), "table join")
    await club.run(club.gm, "table settings", story_bank=True, action_points=50)
    await club.run(club.ann, "sheet create", name="Mel", type="Solar", traits=size.traits)
    await club.run(club.bo, "sheet create", name="Bran", traits=size.traits)
    for word in WORDS[: size.groups]:
        await club.run(
            club.gm, "gm npc", name=f"Mob {word}", traits=size.traits, count=size.in_a_group, type="Solar"
        )
    for n, word in enumerate(WORDS[: size.groups]):
        for number in range(1, size.in_a_group + 1):
            await club.run(club.gm, "gm wound", character=f"Mob {word} {number}", severity="Critical")
        for task in range(5):
            if n or task > 1:
                await club.run(
                    club.ann,
                    "dramatic start",
                    goal=f"Job {word} {task}",
                    rank=5,
                    abilities="Lore, Melee, Athletics",
                )
    await club.run(club.ann, "roll", dice="dex+melee", note="Once more")
    with closing(sqlite3.connect(club.database)) as db, db:
        table, last, body = db.execute(
            "SELECT table_id, number, body FROM journal ORDER BY number DESC"
        ).fetchone()
        entry = read_entry(body)
        journal.add(db, table, (journal.Row.of(entry.but(number=n)) for n in range(last + 1, entries)))
        db.execute("UPDATE tables SET entries = (SELECT max(number) FROM journal)")


def script(club, size):
    gm, ann, bo, cy = club.gm, club.ann, club.bo, club.cy
    numbers = range(1, size.in_a_group + 1)
    prefixes = ",".join(f"Mob {word} {n}" for word in WORDS[: size.groups] for n in numbers)[:3_990]
    return [
        (gm, "gm points", {"player": ann, "amount": 50}),
        (ann, "roll", {"dice": f"{size.dice // 10}#50"}),
        (ann, "stunt", {"pool": str(size.dice), "level": 1}),
        (ann, "odds", {"dice": str(size.dice)}),
        (club.zed, "table join", {}),
        (club.zed, "table away", {}),
        (club.zed, "table leave", {}),
        (gm, "table open", {}, club.thread("one-shot")),
        (gm, "table show", {}),
        (gm, "table log", {}),
        (gm, "table recap", {}),
        (gm, "gm party", {}),
        (gm, "table settings", {"timer": "1d"}),
        (gm, "table link", {"channel": club.server.create_text_channel("linked")}),
        (cy, "sheet create", {"name": "Cass", "traits": size.traits}),
        (cy, "sheet import", {"file": ("a.txt", f"Name: Cara\n{size.traits}\n{size.macros}".encode())}),
        (cy, "sheet set", {"traits": "Melee 5"}),
        (cy, "sheet edit", {}),
        (cy, "sheet show", {}),
        (cy, "sheet use", {"character": "cas"}),
        (gm, "sheet list", {}),
        (ann, "sheet spend", {"pool": "willpower"}),
        (ann, "sheet regain", {"pool": "willpower"}),
        (ann, "sheet aspect", {"text": "Bold"}),
        (ann, "sheet weapon", {"name": "Sword", "accuracy": 1, "damage": 3}),
        (ann, "sheet macro", {"name": "cut", "pool": "dex+melee"}),
        (cy, "sheet set", {"traits": size.charms}),
        (cy, "charm set", {"name": "Art of aa", "cost": "free", "lasts": "scene"}),
        (cy, "charm use", {"name": "Art of aa"}),
        (cy, "charm list", {}),
        (cy, "charm end", {"name": "Art of aa"}),
        (gm, "gm xp", {"amount": 3}),
        (gm, "gm effect", {"characters": "Mob aa", "name": "Poisoned", "effect": "-1", "lasts": "3 turns"}),
        (gm, "gm wound", {"character": "Cass", "severity": "Minor"}),
        (cy, "sheet wound", {"wound": "Minor", "name": "A bruise"}),
        (gm, "gm heal", {"character": "Cass"}),
        (cy, "sheet export", {}),
        (cy, "sheet give", {"character": "Cara", "player": bo}),
        (bo, "sheet delete", {"character": "Cara"}, None, "Delete"),
        (bo, "dramatic start", {"goal": "Dig", "rank": 5, "deadline": "9 days", "abilities": "Lore, Melee"}),
        (cy, "dramatic assist", {"task": "Dig"}),
        (bo, "dramatic interval", {"attribute": "int", "ability": "lore"}),
        (bo, "dramatic plan", {}),
        (bo, "dramatic show", {}),
        (gm, "dramatic list", {}),
        (gm, "dramatic interrupt", {"task": "Dig"}),
        (gm, "dramatic resume", {}),
        (gm, "dramatic challenge", {"task": "Dig", "threat": "Water"}),
        (gm, "gm task", {"task": "Dig", "successes": 9}),
        (bo, "dramatic quit", {}),
        (ann, "bid dispute", {"question": "Which?", "positions": "a; b; c; d"}),
        (ann, "bid withdraw", {}),
        (ann, "bid scene", {"idea": "A twist"}),
        (gm, "gm cancel", {}),
        (ann, "bid scene", {"idea": "A twist"}),
        (gm, "bid difficulty", {"difficulty": "Good"}),
        (ann, "bid side", {"side": "for"}),
        (bo, "bid side", {"side": "against"}),
        (gm, "bid side", {"side": "abstain"}),
        (gm, "bid close", {}),
        (bo, "bid limit", {"points": 9}),
        (bo, "bid limit", {"off": True}),
        (ann, "bid raise", {}),
        (bo, "bid equalize", {}),
        (ann, "bid pass", {}),
        (gm, "gm pass", {}),
        (ann, "bid rounds", {"best_of": 3}),
        (ann, "bid show", {}),
        (gm, "gm resolve", {"winner": "for"}),
        (ann, "bid scene", {"idea": "Another", "difficulty": "Good"}),
        (gm, "bid side", {"side": "for"}),
        (gm, "bid close", {}),
        (ann, "bid add", {"points": 1}),
        (gm, "gm cancel", {}),
        (gm, "gm call", {"pool": "dex+melee", "characters": ", ".join(f"Mob aa {n}" for n in numbers[:25])}),
        (ann, "rank test", {"rank": "Good"}),
        (ann, "rank chart", {}),
        (ann, "bank buy", {"subject": "The wood", "trait": "Spooky", "rating": 2}),
        (gm, "bank award", {"player": bo, "amount": 1}),
        (ann, "bank show", {}),
        (ann, "check", {"pool": "dex+melee"}),
        (ann, "prowess speeds", {}),
        (ann, "prowess fall", {"yards": 5}),
        (ann, "prowess breath", {}),
        (ann, "prowess exert", {"gait": "run"}),
        (ann, "prowess dodge", {"full": True}),
        (ann, "prowess test", {"skill": "climbing", "difficulty": 2}),
        (ann, "prowess deprive", {"need": "food"}),
        (bo, "prowess sail", {"difficulty": 1}),
        (gm, "fight start", {"characters": "Mob aa, Bran"}),
        (ann, "fight join", {}),
        (gm, "fight terrain", {"cap": 2}),
        (gm, "fight condition", {"character": "Mob aa", "initiative": 99}),
        (gm, "fight aspect", {"text": "Smoke", "effect": "-1 Mobility"}),
        (gm, "gm compel", {"character": "Mel", "aspect": "Bold"}),
        (gm, "fight next", {}),
        (gm, "fight condition", {"character": "Mob aa 1", "condition": "knocked down"}),
        (gm, "fight coordinate", {"target": "Mel", "attackers": "Mob aa"}),
        (gm, "fight grant", {"character": "Mob aa 2"}),
        (gm, "fight guard", {"character": "Mob aa 3"}),
        (gm, "fight dash", {"character": "Mob aa 4", "target": "Mel"}),
        (gm, "fight hold", {"character": "Mob aa 5"}),
        (gm, "fight delay", {"character": "Mob aa 6"}),
        (gm, "fight attack", {"character": "Mob aa", "target": "Mel"}),
        (ann, "fight defend", {"motes": 1}),
        (gm, "gm resolve", {}),
        (gm, "fight show", {}),
        (bo, "fight leave", {}),
        (gm, "fight end", {}),
        (ann, "rank contest", {"rank": "Good", "opponent": bo}),
        (gm, "gm set", {"character": "Bran", "willpower": 1}),
        (gm, "gm npc", {"name": "Extra", "traits": BODY, "count": 15}),
        (gm, "gm rest", {}),
        (gm, "gm scene", {"characters": prefixes.rpartition(",")[0]}),
        (gm, "gm time", {"duration": "1 day"}),
        (gm, "gm undo", {}),
        (gm, "gm chapter", {}),
        (gm, "gm add", {"player": bo}),
        (gm, "gm remove", {"player": bo}),
        (gm, "help", {}),
        (gm, "play", {}),
        (cy, "play", {}),
        (gm, "table close", {}, None, "Confirm"),
        (gm, "table restore", {}),
    ]


class Stopwatch:
    """Times each piece of work on the writing thread, with its commit."""

    def __init__(self, club):
        self.club, self.longest, self.command = club, defaultdict(float), ""
        writer = club.env.bot.services.runner.store.writer
        run = writer.run
        writer.run = lambda work: run(lambda db: self._timed(work, db))

    def _timed(self, work, db):
        start = time.perf_counter()
        try:
            return work(db)
        finally:
            self.longest[self.command] = max(self.longest[self.command], time.perf_counter() - start)

    async def time(self, member, command, options, at=None, button=None):
        self.command = command
        self.longest.setdefault(command, 0)
        before = self.club.sql("SELECT sum(entries) FROM tables")
        answer = await member.slash(at or self.club.channel, command, **options)
        if button:
            await self.club.press(member, button, at=at)
        moved = self.club.sql("SELECT sum(entries) FROM tables") != before
        refused = not moved and self.longest[command] and not button
        assert not refused or command.split()[-1] in UNLOGGED, (command, answer.response.message.content)
        return answer


UNLOGGED = word_set("play recap party show log list export plan chart speeds odds help edit limit")


async def use_every_command(club, size, watch):
    for step in script(club, size):
        await watch.time(*step)


async def export_and_import(club, watch):
    await watch.time(club.gm, "table export", {})
    export = next(iter((await attachments(club, await club.run(club.gm, "table export"))).items()))
    server = club.env.create_guild()  # two such games would pass one server's quota
    other = server.create_text_channel("other")
    new_gm = server.add_member(club.env.create_user("Nia"))
    await watch.time(new_gm, "table import", {"file": export}, other)
    await watch.time(new_gm, "table close", {}, other, "Delete it now")


async def erase(club, watch):
    """Erases Ann, who made nearly all of the log. With that, every command has been timed."""
    await watch.time(club.ann, "privacy", {}, None, "Delete my data")
    commands = [leaf for top in manual.slash_commands(club.env.bot.tree) for leaf in manual.leaves(top)]
    assert watch.longest.keys() >= {each.qualified_name for each in commands}
