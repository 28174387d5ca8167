"""The bot's parts, each made and joined to the others here."""

import asyncio
from collections.abc import Coroutine
from random import Random

import discord

from bot.delivery.errors import log_bug
from bot.delivery.publisher import Publisher
from bot.delivery.questions import Questions
from bot.delivery.responder import Responder
from bot.runtime.alarm import Alarm, Clock
from bot.runtime.runner import Runner
from bot.services.archive import Archive
from bot.services.closing import Closing
from bot.services.housekeeping import EVERY, Housekeeping, Safekeeping, Sweeper
from bot.services.members import Company, Departures
from bot.services.privacy import Privacy
from bot.services.reactions import ReactionCounter
from bot.services.watch import Attendant, Watch
from bot.store.connection import Store

SWEEP_AGAIN = 5  # seconds


class Services:
    def __init__(self, bot: discord.Client, store: Store, dice: Random, clock: Clock) -> None:
        self.runner = Runner(store, dice, clock.now)
        self._deadline_alarm = Alarm(clock, self._make_rounds)
        self._housekeeping_alarm = Alarm(clock, self._keep_house)
        self._sweeping_alarm = Alarm(clock, lambda: self._start(self.sweeper.sweep()))
        self._backup_alarm = Alarm(clock, self.keep_backups)
        self._started: set[asyncio.Task[object]] = set()

        self.publisher = Publisher(bot, self.runner, self._deadline_alarm, self._lose_channel)
        self.departures = Departures(bot, self.runner, self.publisher)
        self.responder = Responder(self.runner, self.publisher, self.departures.gm_has_gone)
        self.questions = Questions(clock)
        self.company = Company(self.runner)
        self.sweeper: Sweeper = Sweeper(
            self.runner, self.publisher, lambda: self._sweeping_alarm.set(clock.now() + SWEEP_AGAIN)
        )
        self.archive = Archive(self.runner, self.responder, self.questions, self.sweeper)
        self.closing = Closing(self.runner, self.responder, self.questions, self.archive, self.sweeper)
        self.privacy = Privacy(
            self.runner, self.publisher, self.questions, self.sweeper, self.archive.imports
        )
        self.safekeeping = Safekeeping(self.runner, self.sweeper, self._backup_alarm)
        self.reactions = ReactionCounter(bot, self.runner, self.publisher)
        self.housekeeping = Housekeeping(bot, self.runner, self.publisher, self.sweeper)
        self.attendant = Attendant(bot, self.runner, self.publisher, self.reactions, self.departures)
        self.watch: Watch = Watch(bot, self.runner, self.publisher, self.attendant, self._keep_house)

    async def shut_down(self) -> None:
        """Takes no more moves, and lets those in hand finish. Only the first call waits."""
        if self.runner.closing:
            return
        self.runner.closing = True
        for alarm in self._deadline_alarm, self._housekeeping_alarm, self._sweeping_alarm, self._backup_alarm:
            alarm.stop()
        await self.runner.work.finish()

    def _make_rounds(self) -> None:
        self.watch.check_for_sleep(self._deadline_alarm.at)
        self._start(self.watch.make_rounds())

    def keep_backups(self) -> None:
        self._start(self.safekeeping.keep_backups())

    def _keep_house(self) -> None:
        self._housekeeping_alarm.set(self.runner.clock() + EVERY)
        if self.watch.listening:
            self._start(self.housekeeping.tidy_up())

    def _lose_channel(self, channel: int) -> None:
        self._start(self.housekeeping.lose_channel(channel))

    def _start(self, work: Coroutine[None, None, object]) -> None:
        """Starts work in the background. The loop keeps only a weak hold on a task, so it is held here."""
        task = asyncio.create_task(work)
        self._started.add(task)
        task.add_done_callback(self._finished)

    def _finished(self, task: asyncio.Task[object]) -> None:
        self._started.discard(task)
        if task.cancelled():
            return
        error = task.exception()
        if error:
            log_bug(error)
