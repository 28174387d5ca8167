"""What a move costs in calls to Discord, and that saving them loses nothing."""

import asyncio
import sqlite3
from types import SimpleNamespace

import discord
import pytest

from bot.delivery import pacing
from tests.club import labels, text
from tests.fighting import HERO, THUG


@pytest.fixture
async def tracker(club):
    """Ann's go has come, and her attack will land with nothing to ask anybody."""
    await club.run(club.ann, "sheet create", name="Mel", traits=f"{HERO}, Wits 20")
    await club.run(club.gm, "gm npc", name="Rat", traits=THUG, count=2)
    await club.run(club.gm, "fight start", characters="Mel, Rat")
    await club.press(club.gm, "Begin")
    club.dice.load(1, 1, 1, 1, 1)
    return club.card()


def since(club, message):
    return [each for each in club.seen() if each.id >= message.id]


async def test_a_spent_tracker_becomes_the_news_and_the_next_go_is_a_new_message(club, tracker):
    mark = len(club.env.http_requests)
    await club.press(club.ann, "Attack Rat 1")
    news, next_go = since(club, tracker)
    assert news.id == tracker.id
    assert "Mel attacks Rat 1" in text(news)
    assert news.content == ""
    assert club.pinged(next_go) == ["Gale"]
    assert [method for method, _ in club.calls_since(mark)] == ["POST", "POST"]


async def test_news_in_a_trackers_place_is_marked_when_it_is_undone(club, tracker):
    await club.press(club.ann, "Attack Rat 1")
    await club.run(club.gm, "gm undo")
    assert "Mel attacks" not in text(club.now(tracker))
    assert labels(club.now(tracker)) == []


def calls_about(club, message, mark):
    return [each.method for each in club.env.http_requests[mark:] if str(message.id) in each.path]


async def test_an_undo_marks_a_reused_tracker_once(club, tracker):
    await club.press(club.ann, "Attack Rat 1")
    mark = len(club.env.http_requests)
    await club.run(club.gm, "gm undo")
    assert calls_about(club, tracker, mark) == ["PATCH"]


async def test_an_undo_leaves_a_deleted_tracker_alone(club, tracker):
    await club.run(club.ann, "fight attack", target="Rat 1")
    mark = len(club.env.http_requests)
    await club.run(club.gm, "gm undo")
    assert calls_about(club, tracker, mark) == []


async def test_news_is_not_put_above_what_has_been_said_since(club, tracker):
    await club.bo.send(club.channel, "Get him!")
    await club.press(club.ann, "Attack Rat 1")
    chat, news, next_go = since(club, tracker)
    assert chat.author.id == club.bo.id
    assert "Mel attacks Rat 1" in text(news)
    assert club.pinged(next_go) == ["Gale"]


async def test_news_is_posted_if_the_tracker_cannot_be_edited_into_it(club, tracker):
    club.env.inject_error("POST", "/interactions/*/callback", status=404, code=10062)
    await club.use_control(club.ann, "Attack Rat 1", tracker)
    news, next_go = since(club, tracker)
    assert news.id != tracker.id
    assert "Mel attacks Rat 1" in text(news)
    assert club.pinged(next_go) == ["Gale"]


async def test_a_tracker_with_an_edit_on_its_way_is_not_used_for_the_news(club, tracker):
    await club.env.bot.services.runner.store.write(
        lambda db: db.execute(
            "UPDATE posts SET body = CAST(json_set(CAST(body AS TEXT), '$.owed', json('true')) AS BLOB)"
        )
    )
    await club.press(club.ann, "Attack Rat 1")
    assert tracker.id not in [each.id for each in club.seen()]


async def test_no_more_reactions_are_offered_once_the_turn_is_taken(club, monkeypatch):
    await club.run(club.ann, "bid scene", idea="A twist")
    await club.react(club.bo, "❌")
    await club.react(club.cy, "🤷")
    offered = []

    async def answered_at_once(message, emoji):
        offered.append((message.id, emoji))
        if len(offered) == 1:
            await club.env.bot.services.reactions.hear(message.id, club.ann.id, "🔼")

    monkeypatch.setattr(discord.PartialMessage, "add_reaction", answered_at_once)
    await club.react(club.gm, "🤷")
    anns_turn, _ = offered[0]
    assert [emoji for message, emoji in offered if message == anns_turn] == ["🤝"]
    assert [emoji for message, emoji in offered if message == club.card().id][-1] == "🛑"


async def test_the_last_call_that_a_limit_allows_is_answered_at_once_and_the_next_waits():
    http = discord.http.HTTPClient(asyncio.get_running_loop())
    pacing.answer_promptly(http)
    limit = http.get_ratelimit("sending")
    used_up = {"X-Ratelimit-Limit": "5", "X-Ratelimit-Remaining": "0", "X-Ratelimit-Reset-After": "3600"}

    async def call():
        async with http.get_ratelimit("sending"):
            limit.update(SimpleNamespace(headers=used_up))

    last, one_too_many = asyncio.create_task(call()), asyncio.create_task(call())
    for _ in range(10):
        await asyncio.sleep(0)
    assert last.done()
    assert not one_too_many.done()
    one_too_many.cancel()
    limit._waiting.cancel()


async def test_a_job_that_fails_does_not_stop_those_beside_it():
    done = []

    async def job(number):
        await asyncio.sleep(0)
        if number == 0:
            raise LookupError
        done.append(number)

    with pytest.raises(LookupError):
        await pacing.side_by_side(*map(job, range(20)))
    assert done == list(range(1, 20))


async def test_a_saved_move_is_not_called_unsaved_because_a_panel_cannot_be_redrawn(club, monkeypatch):
    await club.run(club.ann, "play")

    async def unreadable(work):
        raise sqlite3.OperationalError

    monkeypatch.setattr(club.env.bot.services.runner.store, "read", unreadable)
    answer = await club.run(club.gm, "gm npc", name="Rat", traits="Dex 1")
    assert "Rat" in answer
    assert "Nothing was saved" not in answer


async def test_reactions_count_in_the_order_in_which_they_came(club, monkeypatch):
    await club.run(club.ann, "bid scene", idea="A twist")
    services = club.env.bot.services
    read = services.runner.store.read
    delays = [3]

    async def read_slowly(work):
        for _ in range(delays.pop() if delays else 0):
            await read(work)
        return await read(work)

    monkeypatch.setattr(services.runner.store, "read", read_slowly)
    vote = club.card().id
    await asyncio.gather(
        services.reactions.hear(vote, club.bo.id, "❌"),
        services.reactions.hear(vote, club.bo.id, "❌", removed=True),
    )
    assert "Bo" in club.shown().partition("Waiting for")[2]
