"""Interactions that expire, nonces, direct messages and private ones: the stand-in's rules, and the bot under them."""

import asyncio
import sqlite3
from contextlib import asynccontextmanager, closing, contextmanager

import aiohttp
import pytest

from bot.delivery.reply import PATIENCE
from tests.loopback.server import ANN, BO, GM, Channel
from tests.loopback.stand_in import (
    DIRECT_MESSAGES_CLOSED,
    NONCE_LASTS,
    TO_ANSWER,
    TOKEN,
    TOKEN_EXPIRED,
    TOKEN_LASTS,
    UNKNOWN_INTERACTION,
    UNKNOWN_MESSAGE,
    Refused,
)


@pytest.fixture
async def table(discord, database):
    """The stand-in, with the bot ready, and the GM, Ann and Bo seated in channel 1."""
    discord.add_channels(Channel(1))
    async with discord.bot(database):
        await sit_down(discord)
        yield discord


async def sit_down(discord):
    await discord.run(GM, 1, "table open")
    for player in ANN, BO:
        await discord.run(player, 1, "table join")
    await discord.run(ANN, 1, "sheet create", name="Mel", traits="Dex 3, Melee 2, Willpower 5")
    await discord.until_idle(ready=True)


@contextmanager
def moves_held_up(database):
    with closing(sqlite3.connect(database, isolation_level=None)) as blocker:
        blocker.execute("BEGIN IMMEDIATE")
        yield


async def call(discord, method, path, **body):
    """Calls the stand-in as the bot would, and returns what it says."""
    address = f"http://127.0.0.1:{discord.port}/api/{path}"
    async with aiohttp.request(
        method, address, json=body, headers={"Authorization": f"Bot {TOKEN}"}
    ) as answer:
        return await answer.json()


def saying(discord, words, channel=1):
    return [each for each in discord.seen(channel) if words in each.text]


async def open_the_panel(discord):
    panel = discord.messages[(await discord.run(ANN, 1, "play")).message]
    await discord.until_idle()
    return panel


async def tap(discord, panel, label):
    answer = await (await discord.press(ANN, panel, label))
    await discord.until_idle()
    return answer


# 3 seconds


@asynccontextmanager
async def deferred_for(discord, database, seconds):
    """Holds up a move until it has been deferred, and then for so long. Yields its answer to come."""
    discord.unhurried = False
    discord.add_channels(Channel(1))
    async with discord.bot(database):
        await sit_down(discord)
        discord.deferred.clear()
        with moves_held_up(database):
            answer = await discord.send(GM, 1, "gm points", player=ANN, amount=2)
            await discord.until(discord.deferred.is_set)
            discord.now += seconds
        yield answer


async def test_a_slow_move_is_deferred_in_time_and_answered_long_after(discord, database):
    assert PATIENCE <= TO_ANSWER - 1
    async with deferred_for(discord, database, TOKEN_LASTS - 1) as answer:
        await discord.until(answer.done)
    assert "Ann now has 7" in answer.result().text
    assert discord.refusals == []


async def too_late(discord, user, command, **options):
    """Runs a command whose first answer reaches Discord after 3 seconds."""
    mark, on_its_way = len(discord.calls), discord.hold("answer", None)
    await discord.send(user, 1, command, **options)
    await discord.until(lambda: "answer" in discord.kinds_since(mark))
    discord.now += TO_ANSWER
    on_its_way.set()
    await discord.until_idle()
    assert ("answer", UNKNOWN_INTERACTION) in discord.refusals


async def test_a_move_whose_answer_is_too_late_is_made_once_and_told_in_its_channel(table):
    await too_late(table, GM, "gm points", player=ANN, amount=2)
    assert len(saying(table, "Ann now has 7")) == 1
    assert "Ann: 7 Action points" in (await table.run(GM, 1, "table show")).text


async def test_a_card_whose_answer_is_too_late_is_posted_and_works(table):
    await too_late(table, ANN, "stunt", pool="15", level=1)
    (card,) = [each for each in table.seen(1) if "Take 6" in each.controls]
    assert "6 successes" in (await tap(table, card, "Take 6")).text


async def test_a_secret_whose_answer_is_too_late_is_never_told_in_its_channel(table):
    before = table.seen(1)
    await too_late(table, ANN, "play")
    assert table.seen(1) == before
    await too_late(table, ANN, "roll", dice="5", note="poison", secret=True)
    assert saying(table, "poison") == []
    assert len(saying(table, "poison", GM.direct)) == 1


# 15 minutes


async def test_a_move_that_outlasts_its_token_is_told_in_its_channel(discord, database):
    async with deferred_for(discord, database, TOKEN_LASTS):
        await discord.until_idle()
    assert ("follow-up", TOKEN_EXPIRED) in discord.refusals
    assert len(saying(discord, "Ann now has 7")) == 1


@pytest.mark.parametrize("the_bot_knows", [True, False])
async def test_a_panel_is_left_alone_after_15_minutes_and_follows_again_once_tapped(table, the_bot_knows):
    panel = await open_the_panel(table)
    await table.run(GM, 1, "gm points", player=ANN, amount=1)
    await table.until_idle()
    assert "6 Action points" in panel.text

    if the_bot_knows:
        await table.let_pass(TOKEN_LASTS)
    else:  # its host's clock is slow
        table.now += TOKEN_LASTS
    assert "Ann now has 7" in (await table.run(GM, 1, "gm points", player=ANN, amount=1)).text
    await table.until_idle()
    assert "6 Action points" in panel.text
    assert table.refusals == ([] if the_bot_knows else [("follow-up", TOKEN_EXPIRED)])

    await tap(table, panel, "Spend 1 Willpower")
    assert "7 Action points" in panel.text
    await table.run(GM, 1, "gm points", player=ANN, amount=1)
    await table.until_idle()
    assert "8 Action points" in panel.text


async def test_an_edit_that_was_waiting_does_not_turn_a_panel_back(table, monkeypatch):
    panel = await open_the_panel(table)
    answered, slow = asyncio.Event(), []

    async def travel():
        if "6 Action points" in panel.text and not slow:  # the first edit is made, and its answer is slow
            slow.append(True)
            await answered.wait()

    monkeypatch.setattr(table, "_travel", travel)
    await table.run(GM, 1, "gm points", player=ANN, amount=1)
    await table.until(lambda: slow)
    await table.run(GM, 1, "gm points", player=ANN, amount=1)
    await table.run(ANN, 1, "sheet show")  # her looks go one at a time, so by now the second is drawn
    await (await table.press(ANN, panel, "Roll or stunt"))
    await table.until_idle(but=2)
    answered.set()
    await table.until_idle()
    assert "Mel: a roll" in panel.text


# Nonces


async def test_the_stand_in_enforces_a_nonce_for_a_few_minutes(discord):
    async def send(content):
        return await call(
            discord, "POST", "channels/1/messages", content=content, nonce="a", enforce_nonce=True
        )

    assert (await send("first"))["id"] == (await send("again"))["id"]
    discord.now += NONCE_LASTS
    await send("later")
    assert [each.text for each in discord.seen(1)] == ["first", "later"]


async def lose_the_answer_to_a_turns_card(discord):
    vote = (await discord.run(ANN, 1, "bid scene", idea="A twist")).message
    await discord.run(BO, 1, "bid side", side="against")
    await discord.until_idle()
    discord.lose_the_answer("send", 1)
    await discord.react(GM, 1, vote, "🤷")
    await discord.until_idle()
    (turn,) = saying(discord, "Ann's turn")
    assert not turn.reactions
    return turn


async def test_a_card_whose_send_is_tried_again_is_posted_once(table):
    turn = await lose_the_answer_to_a_turns_card(table)
    await table.run(BO, 1, "table show")  # a look tries again with whatever is owed there
    await table.until_idle()
    assert saying(table, "Ann's turn") == [turn]
    assert len(turn.reactions) == 3


async def test_a_card_whose_send_is_tried_again_after_a_kill_is_posted_once(discord, database):
    discord.add_channels(Channel(1))
    async with discord.bot(database):
        await sit_down(discord)
        turn = await lose_the_answer_to_a_turns_card(discord)
    async with discord.bot(database):
        await discord.until_idle(ready=True)
    assert saying(discord, "Ann's turn") == [turn]
    assert len(turn.reactions) == 3


async def test_a_card_that_changes_before_its_send_is_tried_again_shows_the_change(table):
    turn = await lose_the_answer_to_a_turns_card(table)
    assert "Ann has 5 points left" in turn.text
    await table.run(GM, 1, "gm points", player=ANN, amount=4)
    await table.until_idle()
    assert saying(table, "Ann's turn") == [turn]
    assert "Ann has 9 points left" in turn.text


async def test_a_card_that_was_there_already_is_put_right_even_if_that_fails_at_first(table, monkeypatch):
    turn = await lose_the_answer_to_a_turns_card(table)
    in_channel, failures = table._in_channel, [Refused(403, 0)]

    def fail_one_edit(channel, request, path, body):
        if request.method == "PATCH" and failures:
            raise failures.pop()
        return in_channel(channel, request, path, body)

    monkeypatch.setattr(table, "_in_channel", fail_one_edit)
    await table.run(GM, 1, "gm points", player=ANN, amount=4)
    await table.until_idle()
    await table.run(BO, 1, "table show")
    await table.until_idle()
    assert failures == []
    assert "Ann has 9 points left" in turn.text


# Direct messages


async def test_a_secret_roll_goes_to_the_gm_directly_and_an_undo_marks_it_there(table):
    assert (await table.run(ANN, 1, "roll", dice="5", note="poison", secret=True)).private
    await table.until_idle()
    (letter,) = table.seen(GM.direct)
    assert "poison" in letter.text
    assert saying(table, "poison") == []
    before = letter.text
    await table.run(GM, 1, "gm undo")
    await table.until_idle()
    assert letter.text != before


async def test_a_gm_who_takes_no_direct_messages_finds_the_secret_roll_in_the_log(table):
    table.takes_no_direct_messages.add(GM)
    await table.run(ANN, 1, "roll", dice="5", note="poison", secret=True)
    await table.until_idle()
    assert table.refusals == [("send", DIRECT_MESSAGES_CLOSED)]
    assert saying(table, "poison") == []
    assert "poison" in (await table.run(GM, 1, "table log")).text


async def test_commands_in_a_direct_message(table):
    await table.run(ANN, 1, "stunt", pool="5")
    await table.until_idle()
    assert "in <#1>" in (await table.run(GM, GM.direct, "play")).text
    assert "Nothing waits on you" in (await table.run(BO, BO.direct, "play")).text
    stunt = table.messages[(await table.run(ANN, ANN.direct, "stunt", pool="15", level=1)).message]
    await table.until_idle()
    assert "6 successes" in (await tap(table, stunt, "Take 6")).text
    assert table.refusals == []


# Private messages


async def test_a_private_message_is_edited_only_through_its_interaction(table):
    panel = await open_the_panel(table)
    await table.run(ANN, 1, "dramatic start", goal="Read", rank=3, abilities="Melee")
    copy = table.messages[(await table.run(ANN, 1, "dramatic show")).message]
    spent = table.messages[(await table.run(ANN, 1, "roll", dice="5", secret=True)).message]
    await table.until_idle()
    before = [each.text for each in (panel, copy, spent)]
    await table.run(GM, 1, "gm undo")
    await table.run(GM, 1, "gm task", successes=1)
    await table.run(GM, 1, "gm points", player=ANN, amount=1)
    await table.until_idle()
    for message, text in zip((panel, copy, spent), before, strict=True):
        assert message.private
        assert message.text != text
    assert table.refusals == []

    refusal = await call(table, "PATCH", f"channels/1/messages/{panel.id}", content="By its channel")
    assert refusal["code"] == UNKNOWN_MESSAGE
    assert "By its channel" not in panel.text
