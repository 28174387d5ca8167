"""Players, the GM and a stranger use every command, control and panel, with sensible values and awkward ones."""

import json
import logging
import re
from collections import Counter
from dataclasses import replace
from functools import partial
from random import Random

import discord
import pytest
from simcord.results import ResponseMessage

from bot.cards import views
from bot.cards.kit import live
from bot.cards.kit.view import View
from bot.delivery import files, render
from bot.delivery.render import Address
from bot.runtime.runner import Origin
from bot.services import archive
from rules.campaign.record_types import faults
from rules.characters.character import Character
from rules.core.records import Live, Record
from rules.table.seat import Person
from tests import manual
from tests.campaign import ZARE, add_to_it, play_a_campaign
from tests.club import Answer, attachments, controls, labels, open_club, raw_text, refusals_heard
from tests.d10s import MINION

AWKWARD = [
    *(
        "@everyone",
        "<@&123>",
        "*_~`|[a](http://b)",
        "# Big",
        "-1",
        "0",
        " ",
        "\u200b",
        "\x00",
        "a\nb",
        "²",
        "ß",
    ),
    *("😀" * 64, "*" * 64, "_" * 500, "9" * 5000, "x" * 6000, ";;", ",", '"', "\u202eflip", "Mel, Mel"),
    *("\u09df" * 64, "\u09df" * 500, "\ufdfa" * 20),  # these grow when they are normalised
]
NUMBERS = [0, 1, 1, 2, 2, 3, 3, 5, -1, -3, 20, 200, 1000, 1001, 2**53 - 1, -(2**53) + 1]
SENSIBLE = {
    "dice pool": [
        "5",
        "dex+melee",
        "ex3+2",
        "5df+3",
        "2d6",
        "200",
        "good",
        "cut",
        "4 damage",
        "dex+melee+2m+1wp",
        "10d10! t7",
    ],
    "effect": [
        "+2",
        "-1, +1 soak",
        "perfect defence",
        "2 extra actions",
        "+Essence damage, aggravated",
        "+3 Dex",
    ],
    "abilities": ["Lore", "Melee, Athletics", "Dex"],
    "rank against difficulty": ["Spooky"],
    "charms": ["2m", "spear", "zare+1m"],
    "traits": [
        "Str 3, Dex 3, Sta 2, Wits 2, Int 2, Melee 2",
        "Wits 20, Lore 20",
        "Aspect: Odd, Agency 9",
        "Motes 50",
        "Armour: Mail (4L/5B, mobility -1), Hardness 3, Health levels: -0, -1x3, Incap",
        "Weapon: Pike (+2, 9L, speed 6, rate 2, piercing), Extra",
    ],
    "name": ["Zare", "Guard", "Spear", "dash"],
    "positions": ["a;b", "a;b;c;d"],
    "duration timer rate": ["1h", "3 days", "off", "90s"],
    "characters attackers": ["Guard", "Mel, Frédéric", "Mel, Guard"],
    "cost": ["1m", "1wp", "free", "1m each", "1 box"],
    "remove specialty": ["Swords", "Dexterity", "Stamina", "Wits"],
}
# What is typed in a form's boxes.
IN_FORMS = {
    "amount bonus level price rating yards": ["1", "2", "3"],
    "difficulty": ["1", "2"],
    "charms cost": ["1m", "2m", "1wp"],
    "deadline duration": ["1h", "3 days"],
    "effect": ["+2", "+1 soak", "+3 on Melee", "+1 defence"],
    "lasts": ["scene", "2 turns", "instant"],
    "pool": ["dex+melee", "5"],
    "positions": ["a;b", "a;b;c"],
    "traits": ["Str 3, Dex 3, Sta 2, Wits 2, Melee 2", "Attack 6, Defence 4, Damage 4L, Soak 2"],
}
NAMES = [
    "Ash",
    "Birch",
    "Cedar",
    "Damson",
    "Elm",
    "Fir",
    "Gorse",
    "Hazel",
    "Ivy",
    "Juniper",
    "Larch",
    "Maple",
]
SHEETS = [
    ("zare.txt", ZARE.encode()),
    ("kit.txt", b"Name: NAME\nType: Solar\nDex 3, Melee 2, XP 20\nCharm: Leap (2m; +2 on Melee)"),
    ("pim.csv", b"Name,NAME\nDexterity,4\nWits,2\nLore,3"),
    ("rue.html", b"<h1>NAME</h1><p>Strength 3</p><p>Brawl 2</p>"),
]
NO_SHEETS = [
    ("a.png", b"\x89PNG"),
    ("a.txt", b""),
    ("a.txt", b"\xff\x00\xfe"),
    ("a.json", b"{}"),
    ("a.ecg", b"<"),
]
SECRET, NPC_TRAIT, NPC_CHARM, WHISPER = "s3cret-note", "Hiddenskill", "Hiddenart", "said-in-the-cellar"
SECRETS = [each.lower() for each in (SECRET, NPC_TRAIT, NPC_CHARM, WHISPER)]
PROSE = ("goal", "idea", "question", "note", "description", "complication", "threat")
NAMING = {"gm effect": "name", "gm wound": "name", "sheet wound": "name", "fight aspect": "text"}
ON_A_POST = ("Stunt on this post", "I'm bidding against that")
# These would end the walk, or rightly show a secret.
LEFT_TO_THE_END = ("Reveal", "Delete my data", "Show it in this")
# Much lies behind these, so they are used more often.
DOORS = ("More…", "Characters", "Change ratings or gear")
STARTED_WHERE_THEY_ARE_SENT = ("Start a task", "Propose a twist", "Open a dispute")


class Walk:
    def __init__(self, club, seed):
        self.club, self.random = club, Random(seed)
        self.places = [club.channel] * 3 + [club.thread("aside")]
        self.cellar = club.private_thread("cellar")
        self.people = [club.gm] * 4 + [club.ann, club.bo] * 2 + [club.cy, club.zed]
        self.commands = [
            leaf for top in manual.slash_commands(club.env.bot.tree) for leaf in manual.leaves(top)
        ]
        self.tapped = Counter()
        self.forms_accepted = Counter()
        self.calls_checked = 0
        self.left_alone = LEFT_TO_THE_END

    async def value(self, member, at, command, option):
        pick = self.random.choice
        match option.type:
            case discord.AppCommandOptionType.integer:
                return pick(NUMBERS)
            case discord.AppCommandOptionType.number:
                return pick([0.0, 0.1, 30.0, 1e9, -5.0])
            case discord.AppCommandOptionType.boolean:
                return pick([True, False])
            case discord.AppCommandOptionType.user:
                # Any player but Cy may be made a GM, so that there is always one to keep secrets from.
                return pick(
                    [self.club.ann, self.club.bo, self.club.gm] + [self.club.cy] * (command.name != "add")
                )
            case discord.AppCommandOptionType.channel:
                return self.club.server.create_text_channel("spare")
            case discord.AppCommandOptionType.attachment:
                return pick(["a.txt", "a.json", "a.png"]), pick(
                    [b"Dex 4", ZARE.encode(), b"{}", b"\xff\x00\xfe", b""]
                )
        offered = [
            each for names, values in SENSIBLE.items() if option.name in names.split() for each in values
        ]
        if option.autocomplete:
            typed = pick(["", "", "", pick(AWKWARD)[:100]])
            offered += [
                each["value"]
                for each in await member.autocomplete(at, command.qualified_name, option.name, typed)
            ]
        return (
            pick(offered)
            if offered and self.random.random() < 0.9
            else pick([*AWKWARD, *["A plain idea"] * 20])
        )

    async def command(self, member, at, command):
        options = {
            option.display_name: await self.value(member, at, command, option)
            for option in command.parameters
            if option.required or self.random.random() < 0.25
        }
        if at is self.cellar:
            options |= {name: WHISPER for name in PROSE if name in options}
            if command.qualified_name in NAMING and not await self.names_one_of_cys(options):
                options[NAMING[command.qualified_name]] = WHISPER
        if command.name == "roll" and options.get("secret") and member is not self.club.cy:
            options["note"] = SECRET
        if command.name == "give" and "spy".startswith(options.get("character", "").lower()):
            return None  # as a player's character, its traits and Charms would rightly show
        if command.name != "give" or member is self.club.cy or options["player"] is not self.club.cy:
            return await member.slash(at, command.qualified_name, **options)
        return None

    async def names_one_of_cys(self, options):
        """Returns whether a command is aimed at a character of Cy's, whose player rightly sees all that is on it."""

        def names(game):
            seats = [seat.id for seat in game.seats if seat.user == str(self.club.cy.id)]
            return [each.name.lower() for each in game.all(Character) if each.owner in seats]

        cys = await self.club.env.bot.services.runner.look(Origin(None, self.club.channel.id), names)
        typed = ",".join(options.get(name, "") for name in ("character", "characters", "on")).lower()
        starts = [each.strip() for each in typed.split(",") if each.strip()]
        return any(name.startswith(start) for name in cys for start in starts)

    def messages(self, at, viewer=None):
        """As simcord stores them, since making each into one of discord.py's takes longer than a move."""
        stored = self.club.env.backend.messages.get(at.id, {}).values()
        return [each for each in stored if each.visible_to(viewer and viewer.id)]

    def read(self, stored):
        return ResponseMessage(self.club.env, stored).message

    async def control(self, member, at):
        recent = [each for each in self.messages(at, member)[-25:] if each.components or each.reactions]
        if not recent:
            return None
        message = self.read(self.random.choice(recent[-6:] + recent))
        if not labels(message) or (message.reactions and self.random.random() < 0.8):
            emoji = str(self.random.choice(message.reactions).emoji)
            return await member.set_reaction(message, emoji, reacted=self.random.random() < 0.8)
        label = self.random.choice(labels(message))
        if not self.may_use(member, label, message):
            return None
        return await self.use(member, label, message)

    async def use(self, member, label, message):
        """Two buttons may have one label, as when two tasks wait."""
        buttons = [each for each in controls(message) if getattr(each, "label", None) == label]
        if len(buttons) > 1:
            return await member.click(message, custom_id=self.random.choice(buttons).custom_id)
        return await self.club.use_control(member, label, message)

    def may_use(self, member, label, message):
        if member is self.club.cy and label.startswith("Open a table"):
            return False
        return not (
            label.startswith(self.left_alone) or (message.embeds and "Close this" in message.embeds[0].title)
        )

    async def tour(self, member, at, taps):
        """Opens /play and taps on, into whatever opens. The least used controls come first, so it gets deep."""
        opened = await member.slash(at, "play")
        page = panel = opened.response
        for _ in range(taps):
            if not (page and self.messages(at, member).count(page._message) and page.components):
                page = panel
            message = page.message
            usable = [each for each in labels(message) if self.may_use(member, each, message)]
            if not usable:
                return
            label = self.least_used(message, usable)
            result = await self.finish(member, at, await self.use(member, label, message))
            for each in result.response, *result.followups:
                if each and each.ephemeral and each.components:
                    page = each
            if page.id != panel.id and self.random.random() < 0.25:
                page = panel

    def least_used(self, message, usable):
        """Chooses a button, or a menu and then an option. A long menu gives way as its other options are used."""
        choices = []
        for control in controls(message):
            options = [each.label for each in getattr(control, "options", [control]) if each.label in usable]
            view = Address.read(control.custom_id).source.view
            uses = {each: self.tapped[view, kind_of(each)] + self.random.random() for each in options}
            if uses:
                label = min(uses, key=uses.get)
                total = sum(self.tapped[view, kind] for kind in {*map(kind_of, options)})
                choices.append((uses[label] + total / 10, view, label))
        _, view, label = min(choices)
        self.tapped[view, kind_of(label)] += 0.1 if label in DOORS else 1
        return label

    async def finish(self, member, at, result):
        """Sends any form that has opened, and returns the last result."""
        if result.modal:
            title = result.modal["title"]
            boxes = [row["component"] for row in result.modal["components"]]
            fill = self.sensible_answer if self.random.random() < 0.8 else self.awkward_answer
            answers = {box["custom_id"]: fill(box) for box in boxes}
            if at is self.cellar and title in STARTED_WHERE_THEY_ARE_SENT:
                answers |= {name: WHISPER for name in PROSE if name in answers}
            with refusals_heard() as refusals:
                result = await member.submit_modal(result, answers)
            self.forms_accepted[kind_of(title)] += not refusals
        assert "went wrong" not in Answer(result)
        return result

    async def step(self, n):
        member, at, roll = (
            self.random.choice(self.people),
            self.random.choice(self.places),
            self.random.random(),
        )
        if member in (self.club.gm, self.club.ann, self.club.bo) and self.random.random() < 0.15:
            at = self.cellar
        if roll < 0.003:
            return await self.club.restart()
        if roll < 0.02:  # not a round hour, or a timer would ring while the cards are being checked
            return await self.club.let_pass(self.random.choice([3_607, 100_003]))
        if roll < 0.06:  # keep the game going, whoever has wandered off
            for each in self.club.gm, self.club.ann, self.club.bo, self.club.cy:
                where = self.club.channel if at is self.cellar else at
                await each.slash(where, "table join")
                await each.slash(where, "gm add", player=self.club.gm)
            return await self.club.gm.slash(at, "fight start", characters="Guard, Mel")
        if roll < 0.07:
            return await self.ask_directly(member)
        if roll < 0.11:
            return await self.tour(member, at, taps=8)
        command = self.commands[n] if n < len(self.commands) else self.random.choice(self.commands)
        by_command = n < len(self.commands) or roll < 0.6
        if by_command and command.qualified_name == "table open" and member is self.club.cy:
            return None
        if by_command:
            result = await self.command(member, at, command)
        elif roll < 0.62:
            post = await member.send(at, "A post")
            result = await member.context_menu(at, self.random.choice(ON_A_POST), post)
        else:
            result = await self.control(member, at)
        if result:
            await self.finish(member, at, result)
        return None

    async def ask_directly(self, member):
        for each in {member: None, self.club.cy: None}:
            assert "went wrong" not in Answer(await each.user.slash("play"))

    def sensible_answer(self, box):
        pick = self.random.choice
        if box["type"] == discord.ComponentType.file_upload.value:
            filename, sheet = pick(SHEETS)
            return filename, sheet.replace(b"NAME", f"{pick(NAMES)} {pick(NAMES)}".encode())
        skipped = not box.get("required", True) and self.random.random() < 0.6
        if "options" in box:
            ticked = [each["value"] for each in box["options"] if each.get("default")]
            if skipped or (ticked and self.random.random() < 0.7):
                return ticked
            return [pick(box["options"])["value"]]
        if skipped or box.get("value"):
            return box.get("value") or ""
        for names, values in IN_FORMS.items():
            if box["custom_id"] in names.split():
                return pick(values)
        return f"{pick(NAMES)} {pick(NAMES)}"

    def awkward_answer(self, box):
        if box["type"] == discord.ComponentType.file_upload.value:
            return self.random.choice(NO_SHEETS)
        if "options" in box:
            chosen = self.random.sample(box["options"], self.random.choice([1, 1, box.get("max_values", 1)]))
            return [each["value"] for each in chosen]
        if not box.get("required", True) and self.random.random() < 0.5:
            return ""
        return self.random.choice(["2", "1m", "Dex 3", self.random.choice(AWKWARD).strip()[:4000] or "?"])

    async def check_that_no_card_lies(self):
        """Every public control is on a fresh drawing of its card, and so is all that the card says."""
        runner = self.club.env.bot.services.runner
        for at in {*self.places, self.cellar}:
            for message in [self.read(each) for each in self.messages(at) if each.components]:
                addresses = [Address.read(each.custom_id) for each in controls(message)]
                if not addresses or addresses[0].source.view not in ("live", "panel", "entry"):
                    continue
                if addresses[0].source.view == "panel" and not message.embeds:
                    continue  # a ping, whose one link opens the panel as it is then
                table_id, source = addresses[0].table_id, addresses[0].source
                draw = partial(public_card, source=source)
                fresh = render.message(
                    await runner.look(Origin(None, at.id, table_id=table_id), draw), table_id
                )
                assert [each.custom_id for each in fresh["view"].children] == [
                    str(each) for each in addresses
                ]
                if source.view != "entry":
                    shown = re.sub("^⏳.*\n", "", message.embeds[0].description)
                    assert (message.embeds[0].title, shown) == (
                        fresh["embed"].title,
                        fresh["embed"].description,
                    )

    async def check_that_it_imports(self):
        """The game as it stands goes through all that an import checks, and comes out with every record."""
        runner = self.club.env.bot.services.runner

        def round_trip(db, game):
            gms = [seat for seat in game.seats if seat.gm]
            if not gms:
                return
            assert list(faults(game)) == []
            gm = Origin(Person(gms[0].user, "GM"), int(game.place), table_id=game.table_id)
            export = files.export_file(runner.game(db, gm))
            arrival = archive.checked(runner.game(db, replace(gm, table_id="new")), export.data, "1")
            assert len(arrival.records) == sum(not each.unlogged for each in game.all(Record))

        for at in set(self.places):
            await runner.look_at_length(Origin(None, at.id), round_trip)

    def check_what_was_sent(self):
        """A panel is edited in place, and a form or a suggestion is in no message, so this reads the calls.

        Cy can see whatever answers Cy, anywhere, and whatever is sent to Cy directly or to a public place.
        """
        club, backend = self.club, self.club.env.backend
        within_sight = {each.token for each in backend.interactions.values() if each.user_id == club.cy.id}
        within_sight |= {str(each.id) for each in (*self.places, club.cy.user.dm_channel)}
        for call in club.env.http_requests[self.calls_checked :]:
            if within_sight.intersection(call.path.split("/")):
                check_for_secrets(json.dumps(call.json, ensure_ascii=False))
        self.calls_checked = len(club.env.http_requests)

    async def look_as_cy(self):
        club = self.club
        for command in "table recap", "table log", "table show", "dramatic list":
            await club.cy.slash(club.channel, command)
        await self.tour(club.cy, club.channel, taps=20)
        await self.ask_directly(club.cy)

    def check_what_was_shown(self):
        club = self.club
        self.check_what_was_sent()
        for at in set(self.places):
            for message in at.history():
                assert not (message.mention_everyone or message.raw_role_mentions)
                if message.mentions:  # only the bot's own calls ping, and they lead with their mentions
                    assert all(
                        re.fullmatch(r"(<@\d+> )+(?!.*(?<!\\)<@).*", line)
                        for line in message.content.splitlines()
                    )
            for message in at.history(viewer=club.cy):
                check_for_secrets(raw_text(message) + repr(controls(message)) + " ".join(labels(message)))
                for file in message.attachments:
                    check_for_secrets(club.env.backend.cdn.get(file.url).decode(errors="replace"))
        assert not any(club.cy.mention in each.content for each in self.cellar.history() if each.mentions)


def kind_of(label):
    """Labels that differ only in a figure, a trait to raise, or what follows a colon, are one kind of control."""
    return re.sub(r".*→|\d+|:.*", "", label)


def check_for_secrets(shown):
    unescaped = shown.replace("\\", "").lower()
    assert [each for each in SECRETS if each in unescaped] == [], shown


def public_card(game, source):
    if source.view == "entry":
        return views.draw(game, source)
    return live.live_card(game, game.get(Live, source.arg)).in_public()


def pytest_generate_tests(metafunc):
    if "steps" not in metafunc.fixturenames:
        return
    # Thirty seeds are each kind of fight, with each length and each list of effects.
    full = metafunc.config.getoption("--full")
    metafunc.parametrize(
        ("seed", "steps"), [(seed, 1000 if full else 300) for seed in range(30 if full else 3)]
    )


async def take_up_d10s(club, kind):
    if kind == "5dF":
        return
    await club.run(club.gm, "fight end")
    await club.press(club.gm, "Change it", (await club.run(club.gm, "table settings", fights=kind)).message)
    await club.accepts(club.run(club.gm, "sheet set", character="Guard", traits=MINION))


MORE_EFFECTS = [
    "knockdown, counterattack, perfect attack",
    "free parry, counterattack, reroll, unblockable",
    "2 dice become successes, ignore penalties, -2 to their defence, heal 1",
    "undodgeable, ignore armour, Intervals 1 step faster, regain 1 mote",
    "target 6, double extra successes, x2 speed",
]


async def set_the_scene(club, seed):
    await club.sit_down()
    await play_a_campaign(club)
    await add_to_it(club)
    await club.run(
        club.ann, "sheet import", file=("a.txt", f"Name: Noted\nDex 2\n\nI keep {SECRET} here.".encode())
    )
    await club.run(club.ann, "sheet use", character="Mel")
    await club.run(club.gm, "gm npc", name="Spy", traits=f"Dex 3, Sta 2, Wits 2, Str 2, {NPC_TRAIT} 3")
    await club.run(club.gm, "charm set", name=NPC_CHARM, effect="+1", lasts="scene", character="Spy")
    await club.run(club.gm, "charm use", name=NPC_CHARM, character="Spy")
    lengths = {"Spear": "instant", "Zare": ["2 turns", "until my next turn"][seed % 2]}
    for name, lasts in lengths.items():
        effect = f"+1, +1 defence, {MORE_EFFECTS[seed % len(MORE_EFFECTS)]}, and it glows"
        await club.run(club.ann, "charm set", name=name, cost="1m", effect=effect, lasts=lasts)
    await club.run(club.gm, "gm xp", amount=30)
    await take_up_d10s(club, ["5dF", "1e", "2e"][seed % 3])


async def test_a_random_walk(tmp_path, caplog, seed, steps):
    async with open_club(tmp_path / "game.db", seed) as club:
        await set_the_scene(club, seed)
        walk = Walk(club, seed)
        for n in range(steps):
            await walk.step(n)
            club.env.raise_errors()
            if n % 10 == 0:
                await walk.check_that_no_card_lies()
                await walk.check_that_it_imports()
        await walk.look_as_cy()
        walk.check_what_was_shown()
        # A message past one of Discord's limits is refused by simcord, and then logged.
        assert [each.getMessage() for each in caplog.records if each.levelno >= logging.WARNING] == []

        await club.run(club.ann, "privacy")
        await club.press(club.ann, "Delete my data")
        await walk.check_that_it_imports()
        other = club.server.create_text_channel("other")
        exports = [await club.run(each, "table export") for each in (club.gm, club.bo)]
        for answer in [each for each in exports if each.message.attachments][:1]:
            file = next(iter((await attachments(club, answer)).items()))
            assert "imports a game" in await club.run(club.gm, "table import", other, file=file)


PAGES = (
    "play more roll xp characters ratings edit sheet party ready speeds twist bank recap table log settings"
)
FORMS = (
    "Ready-made, Choose ratings, From a file, Attributes, Abilities, Virtues, Gear, Write a Charm, Edit the sheet,"
    " Start a task, Propose a twist, Test a rank, Fall, Another amount…, Buy a Charm, Buy a specialty,"
    " Call a roll, Award XP, Make NPCs, Import NPCs from a file, Another length…"
)


@pytest.mark.parametrize("seed", range(3))
async def test_tours_of_the_panel_reach_its_deepest_pages_and_forms(
    tmp_path, caplog, monkeypatch, full, seed
):
    """A form counts only once it has been sent, and not refused."""
    if seed and not full:
        pytest.skip("`make faults` tours the d10 tables too")
    drawn, draw = set(), View.__call__

    def draw_and_note(view, *args, **options):
        drawn.add(view.name)
        return draw(view, *args, **options)

    async with open_club(tmp_path / "game.db", seed) as club:
        await set_the_scene(club, seed)
        monkeypatch.setattr(View, "__call__", draw_and_note)
        walk = Walk(club, seed)
        walk.left_alone += ("Choose our rules",)  # which could hide the rest for good
        unreached = {*PAGES.split(), *FORMS.split(", ")}
        for _ in range(200):
            await walk.tour(walk.random.choice(walk.people), club.channel, taps=12)
            club.env.raise_errors()
            unreached -= drawn | set(+walk.forms_accepted)
            if not unreached:
                break
        assert unreached == set()
        await walk.check_that_no_card_lies()
        await walk.check_that_it_imports()
        walk.check_what_was_shown()
    assert [each.getMessage() for each in caplog.records if each.levelno >= logging.WARNING] == []
