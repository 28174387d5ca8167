"""Counting reactions on live cards: as they come, and as they were left while the bot was away."""

import re
import sqlite3
from contextlib import suppress
from dataclasses import dataclass, field

import discord

from bot.cards.kit.card import Card
from bot.cards.kit.live import live_card
from bot.delivery.errors import DISCORD_ERRORS
from bot.delivery.publisher import Publisher
from bot.runtime import live_cards
from bot.runtime.queues import Turns
from bot.runtime.runner import Runner, origin_of
from bot.store import posts
from bot.store.posts import Post
from rules.core.errors import Refusal
from rules.core.records import Live
from rules.table.game import Game

PAGE = 100  # of the people who left a reaction
KEYCAP = "\u20e3"
NOT_SAVED = "nothing was saved: the bot's database can't be written just now. React again in a while."


def bare(emoji: object) -> str:
    """Returns an emoji without the skin tone, gender or presentation that a keyboard may add."""
    stripped = re.sub("[\ufe0e\ufe0f\U0001f3fb-\U0001f3ff]|\u200d[♀♂]", "", str(emoji))
    return stripped.replace(KEYCAP, f"\ufe0f{KEYCAP}")  # a digit's is part of its spelling


@dataclass(frozen=True)
class ReactionCounter:
    bot: discord.Client
    runner: Runner
    publisher: Publisher
    _arrivals: Turns = field(default_factory=Turns)

    async def hear(self, message: int, user: int, emoji: str, removed: bool = False) -> None:
        if self.runner.closing:
            return
        async with self.runner.work.busy():
            async with self._arrivals.at(message):  # reads overtake each other, and reactions mustn't
                post = await self.runner.store.read(lambda db: posts.of_message(db, message))
            if post:
                await self._count(post, user, emoji, removed)

    async def _count(self, post: Post, user: int, emoji: str, removed: bool = False) -> None:
        try:
            outcome = await self.runner.react(post, user, emoji, removed)
        except Refusal:
            return
        except sqlite3.Error:
            if removed:
                return
            # A reaction has no private reply, and silence would look like being ignored.
            awaited = await self.runner.look(
                origin_of(post), lambda game: live_cards.users(game, post.awaited)
            )
            if user in awaited:
                with suppress(*DISCORD_ERRORS):
                    await self.publisher.call(post, {user: NOT_SAVED})
            return
        await self.publisher.publish(outcome, post.channel)

    async def catch_up(self, post: Post) -> list[str]:
        """Counts the reactions that no event told of. Returns those that the bot has yet to offer on the card."""
        assert post.message
        message = await self.bot.get_partial_messageable(post.channel).fetch_message(post.message)
        offer = await self.runner.look(origin_of(post), lambda game: _offer(game, post))
        present = await _present(self.bot, message, offer)
        unheard: dict[int, set[str]] = {}
        for user, seat in offer.seats.items():
            heard = {emoji for by, emoji in post.heard if by == seat}
            for emoji in heard - present.get(user, set()):
                await self._count(post, user, emoji, removed=True)
            if present.get(user, set()) - heard:
                unheard[user] = present[user] - heard

        # Changes of mind go first, since the last awaited answer closes a vote.
        for user in sorted(unheard, key=lambda each: each in offer.awaited):
            if len(unheard[user]) == 1:
                (emoji,) = unheard[user]
                await self._count(post, user, emoji)
        if any(len(unheard.get(user, ())) > 1 for user in offer.awaited):
            await self.publisher.redraw(post, anew=True)  # reactions have no order, so ask again
            return []
        mine = {bare(reaction.emoji) for reaction in message.reactions if reaction.me}
        return [emoji for emoji in offer.emoji if emoji not in mine]


@dataclass(frozen=True)
class Offer:
    """The reactions that a card takes, and from whom."""

    emoji: list[str]
    taken: list[str]  # those, and any others that count
    seats: dict[int, str]  # by user
    awaited: tuple[int, ...]


def _offer(game: Game, post: Post) -> Offer:
    record = game.maybe(Live, post.record)
    card = live_card(game, record) if record else Card("", [])
    seats = {int(seat.user): seat.id for seat in game.seats}
    taken = [*card.reactions, *card.other_spellings]
    return Offer(list(card.reactions), taken, seats, live_cards.users(game, post.awaited))


async def _present(bot: discord.Client, message: discord.Message, offer: Offer) -> dict[int, set[str]]:
    """Returns each user's reactions, of those that the card takes."""
    present: dict[int, set[str]] = {}
    for reaction in message.reactions:
        emoji = bare(reaction.emoji)
        if emoji not in offer.taken:
            continue
        users = set()
        if reaction.normal_count > reaction.me:
            users |= await _listed(bot, reaction, discord.ReactionType.normal)
        if reaction.burst_count:  # super reactions are listed apart
            users |= await _listed(bot, reaction, discord.ReactionType.burst)
        for user in users:
            present.setdefault(user, set()).add(emoji)
    return present


async def _listed(bot: discord.Client, reaction: discord.Reaction, kind: discord.ReactionType) -> set[int]:
    """Returns who left a reaction. `Reaction.users` would waste a call on an empty page, or stop at a stale count."""
    message = reaction.message
    users: set[int] = set()
    while True:
        page = await bot.http.get_reaction_users(
            message.channel.id, message.id, str(reaction.emoji), PAGE, max(users, default=None), kind.value
        )
        new = {int(each["id"]) for each in page} - users
        users |= new
        if len(new) < PAGE:
            return users
