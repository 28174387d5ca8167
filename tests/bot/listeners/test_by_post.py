"""Threads, timers, absences, and a bot that isn't always there."""

import pytest

from tests.bidding import open_bid, propose, time_left
from tests.club import text

HOUR, DAY = 3_600, 86_400


def reminders(club, at=None):
    return [club.pinged(each) for each in club.seen(at) if "reminder" in each.content]


async def test_a_week_by_post_over_two_threads(club):
    docks, palace = club.thread("docks"), club.thread("palace")
    await club.run(club.gm, "table settings", timer="1d 12h")
    await club.run(club.cy, "table away")

    async def next_day():
        await club.let_pass(20 * HOUR)
        await club.restart(down_for=4 * HOUR)

    await open_bid(club, club.ann, docks, idea="The tide turns")
    await open_bid(club, club.ann, palace, idea="The prince wakes")
    assert club.pinged(club.card(docks)) == ["Bo", "Gale"]
    await next_day()
    for thread in docks, palace:
        await club.react(club.bo, "❌", at=thread)
        await club.react(club.gm, "🤷", at=thread)
    await next_day()
    await club.run(club.ann, "bid raise", docks, to=4)
    await club.refused(club.ann, "bid raise", palace, to=2, because="you have 1")
    assert "Ann has 1 point left" in club.shown(palace)
    waiting = await club.run(club.cy, "table show")
    assert (
        f"waits on Bo. [See the card](https://discord.com/channels/{club.server.id}/{docks.id}/{club.card(docks).id}"
        in waiting
    )

    await club.stop()
    club.react_offline(club.ann, "🔼", palace)
    club.env.backend.advance_clock(3 * DAY)
    await club.start()
    assert club.pinged(club.card(palace)) == ["Bo"]
    assert time_left(club, docks) == 36 * HOUR
    await next_day()
    await club.react(club.bo, "🔼", at=palace)
    assert "The twist fails" in club.shown(palace)
    await next_day()
    assert "The twist happens" in club.shown(docks)
    assert await club.points("Ann", "Bo", "Cy") == [0, 3, 5]
    assert "prince" not in await club.run(club.ann, "table log", docks)
    assert "prince" in await club.run(club.gm, "table log", docks)


async def test_one_reminder_and_then_a_pass_that_spends_nothing(club):
    await club.run(club.gm, "table settings", timer="10 min")
    await propose(club)
    await club.react(club.ann, "🔼")
    assert time_left(club) == 600
    await club.let_pass(590)
    assert (reminders(club), club.pinged(club.card())) == ([["Bo"]], ["Bo"])
    await club.let_pass(20)
    assert "The twist happens" in club.shown()
    assert await club.points("Ann", "Bo") == [4, 5]


async def test_a_timed_vote_still_waits_for_the_gm(club):
    await propose(club, "")
    await club.run(club.gm, "table settings", timer="90s")
    await club.let_pass(60)
    assert reminders(club) == [["Bo", "Cy", "Gale"]]
    await club.let_pass(DAY)
    assert "Waiting for the GM." in club.shown()
    assert "<t:" not in club.shown()
    assert (reminders(club), club.pinged(club.seen()[-1])) == ([], ["Gale"])


async def test_by_default_nobody_is_hurried(club):
    await propose(club)
    before = club.seen()[-1].id
    await club.let_pass(60 * DAY)
    assert club.seen()[-1].id == before


async def test_downtime_costs_nobody_their_turn_but_uptime_counts(club):
    await club.run(club.gm, "table settings", timer="10h")
    await propose(club)
    await club.let_pass(6 * HOUR)
    await club.restart(down_for=7 * DAY)
    assert 4 * HOUR <= time_left(club) <= 4.5 * HOUR
    assert club.pinged(club.card()) == ["Ann"]


async def test_two_reactions_left_offline_are_asked_about_again(club):
    await propose(club)
    asked = club.card()
    await club.stop()
    club.react_offline(club.ann, "🔼")
    club.react_offline(club.ann, "🛑")
    await club.start()
    assert club.card().id != asked.id
    assert club.pinged(club.card()) == ["Ann"]
    assert await club.points("Ann") == [5]


async def test_a_restart_does_not_replay_a_vote_that_was_since_changed(club):
    await propose(club, "❌")
    await club.run(club.bo, "bid side", side="for")
    await club.restart()
    assert "For: Ann and Bo" in club.shown()


@pytest.mark.parametrize("offline", [False, True])
async def test_a_deleted_card_is_posted_again(club, offline):
    await propose(club)
    card = club.card()
    if offline:
        await club.stop()
    club.env.backend.delete_message(club.channel.id, card.id)
    await (club.start() if offline else club.env.settle())
    await club.react(club.ann, "🔼")
    assert "Bo's turn" in club.shown()


async def test_an_archived_thread_gets_a_new_card(club):
    thread = club.thread("old")
    await propose(club, "", thread)
    club.env.inject_error("PATCH", "/channels/*/messages/*", status=400, code=50083, times=2)
    first = club.card(thread)
    await club.react(club.bo, "❌", at=thread)
    assert club.card(thread).id != first.id
    assert "Against: Bo" in club.shown(thread)


async def test_a_locked_thread_stops_the_timer_until_it_opens(club):
    thread = club.thread("locked")
    await club.run(club.gm, "table settings", timer="1h")
    await propose(club, at=thread)
    club.env.backend.edit_channel(thread.id, {}, thread_metadata={"locked": True})
    mark = len(club.env.http_requests)
    await club.let_pass(7 * DAY)
    assert club.calls_since(mark) == []
    club.env.backend.edit_channel(thread.id, {}, thread_metadata={"locked": False})
    await club.env.settle()
    assert "Ann's turn" in club.shown(thread)
    assert time_left(club, thread) == HOUR


async def test_a_lost_permission_starts_no_retry_loop_and_loses_nothing(club):
    await club.run(club.gm, "table settings", timer="1h")
    await propose(club)
    club.env.inject_error("POST", "/channels/*/messages", status=403, code=50013)
    await club.react(club.ann, "🔼")
    mark = len(club.env.http_requests)
    await club.let_pass(7 * DAY)
    assert club.calls_since(mark) == []
    await club.run(club.bo, "bid show")
    assert (club.pinged(club.card()), time_left(club)) == (["Bo"], HOUR)


@pytest.mark.parametrize("restart", [False, True])
async def test_a_card_that_never_reached_discord_is_posted_when_it_can_be(club, restart):
    await propose(club)
    club.env.inject_error("POST", "/channels/*/messages", status=503)
    await club.react(club.ann, "🔼")
    await (club.restart() if restart else club.let_pass(60))
    assert club.pinged(club.card()) == ["Bo"]


@pytest.mark.parametrize("noticed", ["in time", "on asking"])
async def test_leaving_the_server_does_not_stall_a_bid(club, noticed):
    await propose(club)
    await club.react(club.ann, "🔼")
    club.server.remove_member(club.bo)
    await (club.let_pass(HOUR) if noticed == "in time" else club.run(club.ann, "bid show"))
    assert "The twist happens" in club.shown()


async def test_going_away_ends_the_wait_for_a_vote(club):
    await propose(club, "❌")
    await club.react(club.gm, "🤷")
    await club.run(club.cy, "table away")
    assert "Ann's turn" in club.shown()
    await club.refused(club.cy, "bid scene", club.thread("side"), idea="x", because="away")


async def test_linked_forums_share_the_table_and_a_thread_may_open_its_own(club):
    forum = club.server.create_forum_channel("posts")
    post, own = club.thread("a post", forum), club.thread("one-shot")
    await club.refused(club.ann, "table show", post, because="open one with /play")
    await club.refused(club.ann, "table link", channel=forum, because="Only the GM")
    await club.run(club.gm, "table link", post, channel=club.channel)
    await club.run(club.ann, "sheet create", name="Mel", traits="Dex 4")
    assert "Dexterity 4" in await club.run(club.ann, "sheet show", post)
    await club.run(club.bo, "table open", own)
    assert "Ann" not in text((await club.run(club.bo, "table show", own)).message)
    await club.refused(club.gm, "table link", channel=own, because="already has a table")
    await club.run(club.gm, "table link", channel=post, unlink=True)
    await club.refused(club.ann, "sheet show", post, because="no table here")


async def test_what_is_said_in_a_thread_is_not_repeated_outside_it(club):
    thread = club.thread("plotting")
    await club.run(club.ann, "sheet create", name="Mel", traits="Dex 1")
    await club.run(club.ann, "dramatic start", thread, goal="Brew poison", rank=1)
    await open_bid(club, club.ann, thread, idea="Serve the poison")
    for member, emoji in (club.bo, "❌"), (club.cy, "🤷"), (club.gm, "🤷"), (club.ann, "🔼"):
        await club.react(member, emoji, at=thread)
    await club.run(club.bo, "table away")
    assert "The twist happens" in club.shown(thread)
    await club.run(club.gm, "gm task", successes=1)
    await club.run(club.gm, "dramatic interrupt")
    for command in "table log", "dramatic list", "table show":
        await club.run(club.cy, command)
    assert not any("poison" in text(each) for each in club.seen(by=club.cy))


async def test_a_bid_never_pulls_people_into_a_private_thread(club):
    thread, backend = club.thread("private", type=12), club.env.backend
    for member in club.ann, club.bo, backend.bot_user:
        backend.add_thread_member(thread.id, member.id)
    await club.refused(club.ann, "bid scene", thread, idea="A twist", among="Cy", because="lacks Cy")
    vote = await open_bid(club, club.ann, thread, idea="A twist")
    assert club.pinged(vote.message) == ["Bo", "Gale"]


async def test_a_channel_with_an_open_bid_cannot_change_hands(club):
    thread, other = club.thread("busy"), club.server.create_text_channel("other")
    await club.run(club.gm, "table link", channel=other)
    for place in thread, other:
        await open_bid(club, club.ann, place, idea="A twist")
    await club.refused(club.zed, "table open", thread, because="still open")
    await club.refused(club.gm, "table link", channel=other, unlink=True, because="still open")


async def test_a_failed_look_at_the_deadline_only_delays_it(club):
    await club.run(club.gm, "table settings", timer="1d")
    await propose(club)
    await club.let_pass(23 * HOUR)
    club.env.inject_error("GET", "/channels/*", status=503)
    await club.let_pass(2 * HOUR)
    assert "The twist fails" in club.shown()


async def test_a_reaction_whose_event_never_came_is_found(club):
    await propose(club)
    subscribers, club.env.backend.subscribers = club.env.backend.subscribers, []
    club.react_offline(club.ann, "🔼")
    club.env.backend.subscribers = subscribers
    await club.let_pass(HOUR)
    assert "Bo's turn" in club.shown()


async def test_a_card_that_cannot_be_read_is_asked_for_once_and_keeps_its_timer(club):
    await club.run(club.gm, "table settings", timer="1d")
    await propose(club)
    club.env.inject_error("GET", "/channels/*/messages/*", status=403, code=50001, times=None)
    mark = len(club.env.http_requests)
    await club.let_pass(2 * DAY)
    assert club.calls_since(mark).count(("GET", "/channels/N/messages/N")) == 1
    assert "The twist fails" in club.shown()


async def test_a_host_that_sleeps_through_a_deadline_costs_nobody_their_turn(club):
    await club.run(club.gm, "table settings", timer="90s")
    await propose(club)
    await club.let_pass(60)
    club.env.backend.advance_clock(35)  # no timer fires meanwhile
    await club.let_pass(60)
    assert "Ann's turn" in club.shown()
    await club.let_pass(25)
    assert "Ann's turn" in club.shown()
    await club.let_pass(20)
    assert "The twist fails" in club.shown()
