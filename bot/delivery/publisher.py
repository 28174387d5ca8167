"""Telling Discord what has been committed. Nothing that fails here can undo or repeat a move."""

import sqlite3
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from functools import partial

import discord

from bot.cards.kit.card import Card, Link, does
from bot.cards.kit.text import card_link
from bot.delivery import render
from bot.delivery.errors import (
    DISCORD_ERRORS,
    THREAD_ARCHIVED,
    UNKNOWN_CHANNEL,
    UNKNOWN_MEMBER,
    UNKNOWN_MESSAGE,
    code_of,
    is_temporary,
    log_failure,
)
from bot.delivery.mentions import Mentions
from bot.delivery.pacing import Edits, side_by_side
from bot.delivery.places import those_who_can_see
from bot.delivery.private_messages import PrivateMessages
from bot.delivery.render import Message
from bot.delivery.reply import Reply
from bot.runtime import live_cards
from bot.runtime.alarm import Alarm
from bot.runtime.live_cards import Change, Drawing, Shrink
from bot.runtime.outcome import Letter, Outcome
from bot.runtime.runner import Origin, Runner, origin_of
from bot.store import notices, posts
from bot.store.notices import Kind, Notice
from bot.store.posts import Post
from rules.core.records import GM
from rules.table.seat_moves import left_the_server


def next_heartbeat(now: int, deadline: int) -> int:
    """Returns when the bot must next note that it is alive, to measure downtime to 5% of a timed turn."""
    return now + max(30, (deadline - now) // 20)


def _was_pressed(message: int | None, reply: Reply | None) -> bool:
    return bool(reply and reply.pressed and reply.pressed.id == message)


class Publisher:
    def __init__(
        self, bot: discord.Client, runner: Runner, alarm: Alarm, channel_gone: Callable[[int], None]
    ) -> None:
        self.bot = bot
        self.runner = runner
        self.alarm = alarm
        self.private_messages = PrivateMessages(runner)
        self.mentions = Mentions()
        self._edits = Edits()
        self._being_edited: Counter[int | None] = Counter()  # the drawings on their way to each message
        self._being_offered: set[int] = set()  # messages that are still to have their reactions
        self._channel_gone = channel_gone

    async def publish(self, outcome: Outcome, channel: int, reply: Reply | None = None) -> None:
        """Tells of a move, and then brings up to date whatever else showed something that it changed."""
        try:
            await self._tell(outcome, channel, reply)
        except sqlite3.Error as error:  # the move is saved, so its mover mustn't be told otherwise
            log_failure("use the database", error)
        if outcome.left_stale_cards:
            await self.redraw_stale(outcome.table_id)

    async def redraw_stale(self, table_id: str) -> None:
        """Redraws stale cards one by one, so that no other table waits. Any left stay marked for the next start."""
        with suppress(sqlite3.Error):
            while not self.runner.closing:
                outcome = await self.runner.redraw_stale(table_id)
                await self._tell(outcome, 0, None)
                if not outcome.left_stale_cards:
                    return

    async def _tell(self, outcome: Outcome, channel: int, reply: Reply | None) -> None:
        """Tells Discord of an outcome, and meanwhile keeps account of the cards that it is to edit."""
        edited = Counter(each.message for each in outcome.drawings)
        self._being_edited += edited
        try:
            await self._tell_in_order(outcome, channel, reply)
        finally:
            self._being_edited -= edited

    async def _tell_in_order(self, outcome: Outcome, channel: int, reply: Reply | None) -> None:
        """Deals with the pressed message, sends the public ones in order, and then does the rest side by side."""
        if outcome.channel is not None:
            channel = outcome.channel
        edits = outcome.edits
        shrinks = [edit for edit in edits if isinstance(edit, Shrink)]
        self._being_offered.difference_update(each.message for each in shrinks)
        told = [Notice(each.channel, each.message, Kind.NEWS) for each in shrinks if each.tells_the_news]
        if reply:
            edits = await self._answer_the_press(outcome, channel, reply, told)

        for card in outcome.cards:
            if not card.private:
                told += await self._say(card, outcome, channel, reply)
        offers = []
        for drawing in outcome.new_drawings:
            message = await self._deliver(drawing, reply)
            if message and drawing.card.reactions:
                offers.append(self.add_reactions(drawing.channel, message, drawing.card.reactions))

        await side_by_side(
            self._make_edits(edits, outcome, reply, told),
            side_by_side(*offers),
            self._tell_privately(outcome, reply),
            side_by_side(*(self._send_directly(letter, outcome, channel) for letter in outcome.letters)),
        )

    async def _answer_the_press(
        self, outcome: Outcome, channel: int, reply: Reply, told: list[Notice]
    ) -> list[Change]:
        """Deals with the message whose control was used, and returns the edits that are left to make."""
        if outcome.pressed:
            with suppress(*DISCORD_ERRORS):
                told += await self._redraw_pressed(reply, outcome)
            return [edit for edit in outcome.edits if not _was_pressed(edit.message, reply)]
        left = []
        for edit in outcome.edits:
            if not _was_pressed(edit.message, reply):
                left.append(edit)
            elif isinstance(edit, Drawing) or not edit.deletes:
                await self._update(edit, reply)
            elif self._can_show_the_news(edit, outcome, channel, reply):
                reply.pressed_is_spare = True
            else:
                await reply.leave_pressed()
                left.append(edit)
        return left

    def _can_show_the_news(self, spent: Shrink, outcome: Outcome, channel: int, reply: Reply) -> bool:
        """Returns whether a spent card can become the move's first message, which saves a deletion and a post.

        It must be where that would have gone. An edit notifies nobody, so it mustn't ping, and another must follow.
        """
        if not (spent.spare and reply.pressed_is_last) or spent.message in self._being_edited:
            return False
        cards = [card for card in outcome.cards if not card.private]
        drawings = outcome.new_drawings
        channels = {channel, *(each.channel for each in drawings)}
        if len(cards) + len(drawings) < 2 or channels != {spent.channel}:
            return False
        if cards:
            return True
        first = drawings[0]
        return not (first.pings or first.card.reactions or first.retried)

    async def _make_edits(
        self, edits: list[Change], outcome: Outcome, reply: Reply | None, told: list[Notice]
    ) -> None:
        await side_by_side(*(self._update(edit, reply) for edit in edits))
        await self._note_notices(outcome, told)  # last, since an undo's mark mustn't be edited over

    async def _tell_privately(self, outcome: Outcome, reply: Reply | None) -> None:
        for card in outcome.cards:
            if card.private and reply:
                await self._say_privately(card, outcome, reply)
        await self.private_messages.follow(outcome)

    async def _send_directly(self, letter: Letter, outcome: Outcome, channel: int) -> None:
        """Sends a direct message, which stays noted as undelivered until Discord has taken it."""
        server = self.bot.get_guild(letter.server)
        if server is None:
            return
        try:
            await server.fetch_member(letter.user)  # there is no event for somebody leaving
            direct = await self.bot.create_dm(discord.Object(letter.user))
            sent = [await self.send(direct.id, content) for content in render.messages(letter.card, "")]
        except DISCORD_ERRORS as error:  # they have gone, or their direct messages are closed
            if code_of(error) == UNKNOWN_MEMBER:
                await self.unseat(Origin(None, channel, table_id=outcome.table_id), letter.user)
            return
        await self.runner.store.write_unsynced(
            lambda db: notices.forget(db, outcome.table_id, outcome.entry, letter.seat)
        )
        await self._note_notices(outcome, [Notice(direct.id, message, Kind.NEWS) for message in sent])

    async def unseat(self, table: Origin, user: int) -> None:
        """Takes somebody whom Discord says has left the server out of the game, and says so."""
        with suppress(sqlite3.Error):
            await self.publish(await self.runner.play(table, does(left_the_server, str(user))), table.channel)

    async def _redraw_pressed(self, reply: Reply, outcome: Outcome) -> list[Notice]:
        pressed = reply.pressed
        card = outcome.pressed
        assert pressed and card
        await reply.redraw(render.message(self.mentions.added_to(card), outcome.table_id))
        entry = outcome.entry if outcome.pressed_tells_the_news else 0
        if pressed.flags.ephemeral:
            self.private_messages.remember(reply, pressed.id, card, outcome.table_id, entry)
        elif entry:
            return [Notice(pressed.channel.id, pressed.id, Kind.NEWS_WITH_CONTROLS)]
        return []

    async def _note_notices(self, outcome: Outcome, told: list[Notice]) -> None:
        if told and outcome.entry:
            for already_undone in await self.runner.note_notices(outcome, told):
                await self._update(already_undone)

    async def redraw(self, post: Post, anew: bool = False, take_over: bool = False) -> None:
        with suppress(sqlite3.Error):  # it stays owed, so the next start finds it
            await self.publish(await self.runner.redraw(post, anew, take_over), post.channel)

    async def retry_stuck(self, channel: int) -> None:
        """Tries again with any card that this channel is owed."""
        if self.runner.closing:
            return
        async with self.runner.work.busy():
            for post in await self.runner.store.read(lambda db: posts.stuck_in(db, channel)):
                await self.redraw(post)

    async def _update(self, edit: Change, reply: Reply | None = None) -> None:
        if isinstance(edit, Drawing):
            await self._deliver(edit, reply)
        elif edit.deletes:
            await self._delete(edit)
        else:
            await self._shrink(edit, reply)

    async def _shrink(self, spent: Shrink, reply: Reply | None = None) -> None:
        content = render.NO_CONTROLS
        if spent.line is not None:
            content = render.line(spent.line)
        assert self.bot.user
        with suppress(*DISCORD_ERRORS):  # its controls are dead either way
            await self._edit(spent.channel, spent.message, content, reply)
            for emoji in spent.reactions:  # removing its own needs no permission
                await self._message(spent.channel, spent.message).remove_reaction(emoji, self.bot.user)

    async def _delete(self, spent: Shrink) -> None:
        self._edits.drop(spent.message)
        try:
            await self._message(spent.channel, spent.message).delete()
        except discord.NotFound:
            return
        except DISCORD_ERRORS:  # at least it needn't look live
            await self._shrink(replace(spent, line=live_cards.SPENT))

    async def _say(self, card: Card, outcome: Outcome, channel: int, reply: Reply | None) -> list[Notice]:
        """Sends a card to a channel, and returns its messages. With no channel, only the mover is told."""
        if not channel:
            if reply:
                await self._say_privately(card, outcome, reply)
            return []
        told = []
        try:
            for content in render.messages(self.mentions.added_to(card), outcome.table_id):
                kind = Kind.NEWS_WITH_CONTROLS if content["view"] else Kind.NEWS
                told.append(Notice(channel, await self.send(channel, content, reply), kind))
        except DISCORD_ERRORS as error:
            log_failure("send a message", error)
        return told

    async def _say_privately(self, card: Card, outcome: Outcome, reply: Reply) -> None:
        try:
            for content in render.messages(self.mentions.added_to(card), outcome.table_id):
                message = await reply.say(content, private=True)
                self.private_messages.remember(reply, message, card, outcome.table_id, outcome.entry)
        except DISCORD_ERRORS as error:
            log_failure("send a message", error)

    async def send(
        self, channel: int, content: Message, reply: Reply | None = None, nonce: str | None = None
    ) -> int:
        """Sends a message, as an answer if it can, since that works even where the bot may not post."""
        if reply is None or reply.interaction.channel_id != channel:
            return await self._post(channel, content, nonce)
        if reply.pressed and reply.pressed_is_spare:
            reply.pressed_is_spare = False
            try:
                await reply.redraw(content)
                return reply.pressed.id
            except DISCORD_ERRORS as error:
                log_failure("answer an interaction", error)
            await reply.leave_pressed()
            await self._delete(Shrink(channel, reply.pressed.id, live_cards.NOTHING))
        ways = [partial(reply.say, content), partial(self._post, channel, content, nonce)]
        if reply.pressed_is_gone:  # an answer would be headed "Original message was deleted"
            ways.reverse()
        try:
            return await ways[0]()
        except DISCORD_ERRORS as error:
            log_failure("answer an interaction", error)
        return await ways[1]()

    async def _post(self, channel: int, content: Message, nonce: str | None) -> int:
        content = render.for_sending(content | {"nonce": nonce})
        return (await self.bot.get_partial_messageable(channel).send(**content)).id

    async def _edit(self, channel: int, message: int, content: Message, reply: Reply | None) -> bool:
        """Edits a message. Returns False if a later edit has overtaken this one."""
        if reply and _was_pressed(message, reply):
            try:
                await reply.redraw(content)
                return True
            except DISCORD_ERRORS as error:
                log_failure("answer an interaction", error)
        return await self._edits.make(message, partial(self._message(channel, message).edit, **content))

    def _message(self, channel: int, message: int) -> discord.PartialMessage:
        return self.bot.get_partial_messageable(channel).get_partial_message(message)

    async def _send_or_edit(self, drawing: Drawing, reply: Reply | None) -> int | None:
        """Sends or edits a card, and returns its message unless a later edit has overtaken it."""
        post = drawing.post
        content = render.message(drawing.card, post.table_id)
        if post.message is None:
            pings = await those_who_can_see(self.bot, post.channel, drawing.pings)
            if pings:
                content = render.pinging(content, pings)
            if drawing.retried:
                reply = None  # an answer takes no nonce, so it could post the card twice
            return await self.send(post.channel, content, reply, post.nonce)
        if drawing.card.reactions:
            del content["content"]  # its ping stays, for those who have yet to answer
        if await self._edit(post.channel, post.message, content, reply):
            return post.message
        return None

    async def _deliver(self, drawing: Drawing, reply: Reply | None) -> int | None:
        """Sends or edits a live card, and reports back. Returns its message, if it got there."""
        post = drawing.post
        try:
            message = await self._send_or_edit(drawing, reply)
        except DISCORD_ERRORS as error:
            if drawing.retried and reply and isinstance(error, discord.Forbidden):
                return await self._deliver(replace(drawing, retried=False), reply)
            if post.message and code_of(error) in (UNKNOWN_MESSAGE, THREAD_ARCHIVED):
                await self.redraw(post, anew=True)
            else:
                await self.stall(post, error)
            if is_temporary(error):  # the retry won't ping again
                await self._call_to_edited(drawing, reply)
            return None
        self.alarm.set(post.due)
        if post.deadline:
            self.alarm.set(next_heartbeat(self.runner.clock(), post.deadline))
        if message is None:  # whoever overtook it reports back
            await self._call_to_edited(drawing, reply)
            return None
        try:
            left = await self.runner.write(
                origin_of(post), lambda db, game, _: live_cards.delivered(db, game, drawing, message)
            )
        except sqlite3.Error as error:
            log_failure("note where a card is", error)
            return None
        await self._call_to_edited(drawing, reply)
        if left:
            await self._tell(Outcome(changes=[left]), 0, None)
        if isinstance(left, Shrink):
            return None
        return message

    async def _call_to_edited(self, drawing: Drawing, reply: Reply | None) -> None:
        """Pings those whom an edited card newly waits on, since an edit notifies nobody."""
        if drawing.post.message and drawing.pings:
            with suppress(*DISCORD_ERRORS, sqlite3.Error):
                await self.call(drawing.post, drawing.pings, reply, _way_in(drawing))

    async def call(
        self, post: Post, pings: dict[int, str], reply: Reply | None = None, button: Link | None = None
    ) -> None:
        """Pings people about a card that is further up."""
        pings = await those_who_can_see(self.bot, post.channel, pings)
        if not pings:
            return
        server = await self.runner.look(origin_of(post), lambda game: game.table.server)
        link = card_link(server, post.channel, post.message)
        content = render.pinging(render.button_to(button, post.table_id), pings, link)
        ping = await self.send(post.channel, content, reply)
        with suppress(sqlite3.Error):
            for spent in await self.runner.store.write_unsynced(
                lambda db: live_cards.note_ping(db, post, ping)
            ):
                await self._delete(spent)

    async def stall(self, post: Post, error: BaseException | None) -> None:
        """Notes that a card can't be shown or answered, because of this error or else a locked thread."""
        if error:
            log_failure("show a card", error)
        if code_of(error) == UNKNOWN_CHANNEL:
            self._channel_gone(post.channel)
        retry = error is not None and is_temporary(error)
        with suppress(sqlite3.Error):  # it is still marked as owed, so the next start finds it
            stuck = await self.runner.write(
                origin_of(post), lambda db, _, now: live_cards.failed(db, post, now, retry)
            )
            if stuck:
                self.alarm.set(stuck.due)

    async def add_reactions(self, channel: int, message: int, emoji: Iterable[str]) -> None:
        """Offers reactions on a card, and stops if its turn is taken meanwhile, since the next card's must wait."""
        self._being_offered.add(message)
        try:
            for each in emoji:
                if message in self._being_offered:
                    await self._message(channel, message).add_reaction(each)
        except DISCORD_ERRORS as error:  # people can add their own, or use commands
            if not isinstance(error, discord.NotFound):
                log_failure("add a reaction", error)
        finally:
            self._being_offered.discard(message)


def _way_in(drawing: Drawing) -> Link | None:
    """Returns the link to a card's secret controls, if it waits on the GM, who would otherwise have to find it."""
    links = [each for each in drawing.card.controls if isinstance(each, Link) and each.to.view == "panel"]
    if links and GM in drawing.post.awaited:
        return links[0]
    return None
