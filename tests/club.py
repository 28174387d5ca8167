"""The real bot on a simulated Discord, with short words for what people do there."""

import json
import logging
import re
import sqlite3
from contextlib import AsyncExitStack, asynccontextmanager, closing, contextmanager
from logging.handlers import BufferingHandler

import simcord

from bot.app import open_bot
from bot.delivery import responder
from tests.tabletop import LoadedDice


def raw_text(message):
    parts = [message.content]
    for embed in message.embeds:
        parts += [embed.title, embed.description, embed.footer.text]
    return "\n".join(filter(None, parts))


def text(message):
    """As a reader sees it: markup gone, and escaped characters plain."""
    shown = re.sub(r"<(/[a-z ]+):\d+>", r"\1", raw_text(message))
    shown = re.sub(r"^(-#|#{1,3}) ", "", shown, flags=re.MULTILINE)
    return re.sub(r"\\(.)|\*\*|__|`", r"\1", shown)


def controls(message):
    return [child for row in message.components for child in row.children]


def labels(message):
    """Of its buttons, and of the options in its menus."""
    return [each.label for control in controls(message) for each in getattr(control, "options", [control])]


def offers(message):
    """The options in its menus, each with the line that shows under it."""
    options = [each for control in controls(message) for each in getattr(control, "options", [])]
    return {each.label: each.description for each in options}


async def every_offer(club, member, message):
    """The options in its menus, with those that a long one has further on."""
    found = offers(message)
    more = next((each for each in found if re.fullmatch(r"\d+ more…", each)), None)
    if more:
        found |= await every_offer(club, member, (await club.press(member, more, message)).message)
    return {label: hint for label, hint in found.items() if label not in (more, "Back to the first…")}


async def attachments(club, answer):
    sent = [each for message in answer.messages for each in message.attachments]
    return {each.filename: club.env.backend.cdn.get(each.url) for each in sent}


def boxes(asked):
    """What a form is filled with."""
    inputs = [row["component"] for row in asked.result.modal["components"]]
    return {each["custom_id"]: each.get("value") or "" for each in inputs}


def only_cleared_a_menu(result):
    """Whether the first response was an update that changed nothing."""
    if result.response is None or result.ephemeral:
        return False
    callback = f"/interactions/{result._interaction.id}/"
    sent = [call.json for call in result._env.http_requests if callback in call.path and call.json]
    return any(
        each["type"] == 7 and not {"content", "components"} & each.get("data", {}).keys() for each in sent
    )


class Answer(str):
    """All that an interaction was answered with, as text."""

    def __new__(cls, result):
        sent = [each.message for each in filter(None, [result.response, *result.followups])]
        if only_cleared_a_menu(result):
            sent = sent[1:]
        answer = super().__new__(cls, "\n".join(map(text, sent)))
        answer.result, answer.messages = result, sent
        answer.message = sent[0] if sent else None
        answer.private = bool(sent) and all(each.flags.ephemeral for each in sent)
        assert result.acknowledged
        return answer


@contextmanager
def refusals_heard():
    """Yields a list that gains a log record whenever the bot answers with a refusal."""
    listener, level = BufferingHandler(capacity=1_000), responder.log.level
    listener.addFilter(lambda record: record.getMessage().startswith("Refused: "))
    responder.log.addHandler(listener)
    responder.log.setLevel(logging.DEBUG)
    try:
        yield listener.buffer
    finally:
        responder.log.setLevel(level)
        responder.log.removeHandler(listener)


FIRST_ID = 17  # the server's, in tests/format1


def number_ids_from(backend, first):
    """Each top-level command takes one of simcord's ids, but the frozen game needs its people to keep theirs."""
    (millisecond,) = backend._sequences
    backend._reserved_ids.clear()
    backend._sequences[millisecond] = first


class Club:
    def __init__(self, env, database, dice, running):
        self.env, self.database, self.dice, self._running = env, database, dice, running
        number_ids_from(env.backend, FIRST_ID)
        self.server = env.create_guild()
        self.channel = self.server.create_text_channel("game")
        self.gm, self.ann, self.bo, self.cy, self.zed = map(self.member, ("Gale", "Ann", "Bo", "Cy", "Zed"))
        self.after_each = None

    def member(self, name, **options):
        return self.server.add_member(self.env.create_user(name), **options)

    def thread(self, name, parent=None, **options):
        made = self.env.backend.create_thread((parent or self.channel).id, name, self.gm.id, **options)
        return simcord.ChannelHandle(self.env, self.server, made)

    def private_thread(self, name):
        """With the GM, Ann and Bo in it."""
        thread = self.thread(name, type=12)
        for member in self.gm, self.ann, self.bo, self.env.backend.bot_user:
            self.env.backend.add_thread_member(thread.id, member.id)
        return thread

    async def sit_down(self, at=None):
        await self.run(self.gm, "table open", at)
        for player in self.ann, self.bo, self.cy:
            await self.run(player, "table join", at)

    async def _done(self, result=None):
        answer = result and Answer(result)
        if self.after_each:
            await self.after_each()
        return answer

    async def run(self, member, command, at=None, /, **options):
        return await self._done(await member.slash(at or self.channel, command, **options))

    async def refused(self, member, command, at=None, /, *, because, **options):
        """Run a command that must be refused. See `refuses`."""
        return await self.refuses(self.run(member, command, at, **options), because=because)

    async def refused_press(self, member, label, on=None, at=None, *, because):
        """Use a control that must be refused. See `refuses`."""
        return await self.refuses(self.press(member, label, on, at), because=because)

    async def refuses(self, action, *, because):
        """The action must raise a Refusal, store nothing, and be answered in private with that reason."""
        answer, refusals = await self._storing_nothing(action)
        assert refusals, f"It wasn't refused. The answer was: {answer}"
        assert because, "A refusal has a reason."
        assert because in answer, f"It was refused for another reason: {answer}"
        return answer

    async def changes_nothing(self, action):
        """For what isn't refused, yet must store nothing and say nothing in public, such as a look."""
        answer, refusals = await self._storing_nothing(action)
        assert not refusals, f"It was refused: {answer}"
        return answer

    async def accepts(self, action):
        """The action must not be refused."""
        with refusals_heard() as refusals:
            answer = await action
        assert not refusals, f"It was refused: {answer}"
        return answer

    async def _storing_nothing(self, action):
        before = self.stored()
        with refusals_heard() as refusals:
            answer = await action
        assert answer is None or answer.private, answer
        assert self.stored() == before
        return answer, refusals

    def find(self, member, label, at=None):
        """The latest message on which this person can see a control whose label starts so."""
        for message in reversed((at or self.channel).history(viewer=member)):
            if any(each.startswith(label) for each in labels(message)):
                return message
        raise AssertionError(f"{member.name} sees no {label!r}. The last card is:\n{text(self.card(at))}")

    async def press(self, member, label, on=None, at=None):
        """Press a button, or choose from a menu."""
        return await self._done(await self.use_control(member, label, on or self.find(member, label, at)))

    async def use_control(self, member, label, message):
        full = label if label in labels(message) else next(n for n in labels(message) if n.startswith(label))
        for control in controls(message):
            for option in getattr(control, "options", []):
                if option.label == full:
                    return await member.select(message, [option.value], custom_id=control.custom_id)
        return await member.click(message, label=full)

    async def fill(self, member, asked, **answers):
        """A box of choices takes a list of labels."""
        for row in asked.result.modal["components"]:
            box = row["component"]
            if "options" in box and box["custom_id"] in answers:
                values = {each["label"]: each["value"] for each in box["options"]}
                answers[box["custom_id"]] = [values[label] for label in answers[box["custom_id"]]]
        return await self._done(await member.submit_modal(asked.result, answers))

    async def react(self, member, emoji, on=None, at=None):
        await member.react(on or self.card(at), emoji)
        await self._done()

    def seen(self, at=None, by=None):
        return (at or self.channel).history(viewer=by or self.zed)

    def now(self, message):
        """A message as it now is, after any edits."""
        everyone = [self.gm, self.ann, self.bo, self.cy, self.zed]
        place = simcord.ChannelHandle(self.env, self.server, self.env.backend.get_channel(message.channel.id))
        return next(each for by in everyone for each in self.seen(place, by) if each.id == message.id)

    def card(self, at=None):
        """The latest public card."""
        return [message for message in self.seen(at) if message.embeds][-1]

    def shown(self, at=None):
        return text(self.card(at))

    def pinged(self, message):
        return sorted(user.name for user in message.mentions)

    async def points(self, *names):
        shown = await self.run(self.gm, "table show")
        return [int(re.search(rf"{name}: (\d+) Action point", shown)[1]) for name in names]

    async def let_pass(self, seconds):
        """Move the clock on, in steps that each hold only a few of the bot's timers.

        simcord gives one step a limit in real time, however many timers fire in it. The bot looks in
        on a card ever more rarely, so the steps can double, up to its twice-daily housekeeping.
        """
        passed = 0
        while passed < seconds:
            step = min(max(passed, 60), 12 * 3_600, seconds - passed)
            await self.env.advance_time(step)
            passed += step

    async def stop(self):
        """The bot goes away. Discord carries on without it."""
        await self.env._detach_bot()
        await self._running.aclose()

    async def start(self):
        bot = await self._running.enter_async_context(open_bot(self.database, rng=self.dice))
        await self.env.restart_bot(bot)

    async def restart(self, down_for=0):
        await self.stop()
        self.env.backend.advance_clock(down_for)
        await self.start()

    def react_offline(self, member, emoji, at=None):
        card = self.card(at)
        self.env.backend.add_reaction(card.channel.id, card.id, emoji, member.id)

    def sql(self, query, *args):
        with closing(sqlite3.connect(self.database)) as db:
            return db.execute(query, args).fetchall()

    def stored(self):
        return self.sql("SELECT id, body FROM records"), self.sql("SELECT body FROM journal")

    def state(self, at=None):
        """A table's records and log, with random ids and times replaced by their order of appearance."""
        sql = (
            "SELECT body FROM {} JOIN channels USING (table_id) WHERE channels.channel = ? ORDER BY {}.rowid"
        )
        records, log = (
            [
                json.loads(body) | {"at": 0}
                for (body,) in self.sql(sql.format(name, name), (at or self.channel).id)
            ]
            for name in ("records", "journal")
        )
        ids = {}
        whole = json.dumps([records, log], indent=1, ensure_ascii=False)
        return re.sub(
            r'"([0-9a-f]{12}|\d{17,19})"', lambda found: f'"#{ids.setdefault(found[1], len(ids))}"', whole
        )

    def calls_since(self, mark):
        return [(call.method, re.sub(r"\d{10,}", "N", call.path)) for call in self.env.http_requests[mark:]]


def ring_timers_only_as_time_is_let_pass(env):
    """Left alone, simcord also rings a timer once it is due in real time, and waits for one that nearly is.

    Only a pause of under a second is left to run out by itself.
    """
    in_real_time_too = env._schedule_timer

    def schedule(timer, *how):
        if timer.when - env._virtual_time < 1:
            in_real_time_too(timer, *how)

    env._schedule_timer = schedule


@asynccontextmanager
async def open_club(database, seed=1, settle_timeout=300):
    """The `settle_timeout` only guards against a hang."""
    dice = LoadedDice(seed)
    async with AsyncExitStack() as running:
        bot = await running.enter_async_context(open_bot(database, rng=dice))
        simulation = simcord.run(bot, shard_count=1, settle_timeout=settle_timeout)
        ring_timers_only_as_time_is_let_pass(simulation._env)
        async with simulation as env:
            yield Club(env, database, dice, running)


@asynccontextmanager
async def all_at_once(club):
    """simcord waits for the bot after each action. In here it doesn't, so the events arrive together."""

    async def carry_straight_on(**_):
        pass

    club.env._settle_internal = carry_straight_on
    yield
    del club.env._settle_internal
    await club.env.settle()
