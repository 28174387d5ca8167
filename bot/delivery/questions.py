"""Asking "are you sure?" before something that no undo can take back."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial

from bot.cards.kit.card import Card
from bot.delivery import render
from bot.delivery.reply import Reply
from bot.runtime.alarm import Clock
from rules.core.durations import MINUTE
from rules.core.errors import Refusal

LIFETIME = 10 * MINUTE

Choice = Callable[[Reply], Awaitable[None]]


@dataclass(frozen=True)
class Question:
    token: str
    choices: list[Choice]
    lapse: asyncio.TimerHandle


class Questions:
    """The open questions, one a person. They are in memory: nothing has happened yet, so a restart loses nothing."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._open: dict[int, Question] = {}

    async def ask(self, reply: Reply, card: Card, choices: dict[str, Choice]) -> None:
        """Asks a question in private. `choices` has what to do for each button, by its label."""
        user = reply.interaction.user.id
        token = secrets.token_hex(8)
        self._forget(user)
        lapse = self._clock.call_later(LIFETIME, partial(self._forget, user))
        self._open[user] = Question(token, list(choices.values()), lapse)
        *earlier, last = render.messages(card, "")
        for content in [*earlier, last | {"view": render.choices(token, list(choices))}]:
            await reply.say(content, private=True)

    def _forget(self, user: int) -> None:
        question = self._open.pop(user, None)
        if question:
            question.lapse.cancel()

    async def answer(self, reply: Reply, token: str, key: str) -> None:
        user = reply.interaction.user.id
        question = self._open.get(user)
        if not question or question.token != token:
            raise Refusal(
                "That question has lapsed or been answered, so nothing happened. Run the command again."
            )
        self._forget(user)
        if not key.isdecimal():
            await reply.redraw(render.line("Cancelled. Nothing has changed."))
            return
        await reply.redraw(render.line("Working on it…"))
        try:
            await question.choices[int(key)](reply)
        except Refusal:
            await reply.redraw(render.line("Nothing has changed."))
            raise
        await reply.redraw(render.line("Done."))
