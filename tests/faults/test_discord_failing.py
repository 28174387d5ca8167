"""Whichever call to Discord fails, and however, the game ends as it would have."""

from random import Random

import pytest
from simcord.backend.errors import BackendError
from simcord.http import router

from tests.bidding import propose, time_left
from tests.club import labels, open_club

FAULTS = {
    "403": lambda path: BackendError(403, 50013, "Missing Permissions"),
    "404": lambda path: BackendError(404, 10008 if "/messages/" in path else 10062, "Unknown"),
    "500": lambda path: BackendError(500, 0, "Internal Server Error"),
    "503": lambda path: BackendError(503, 0, "Service Unavailable"),
    "reset": lambda path: ConnectionResetError(),
    "reset once done": None,  # Discord acts on it, but its answer is lost
}


async def a_bid(club):
    await club.ann.slash(club.channel, "bid scene", idea="A twist")
    for member, emoji in (
        (club.bo, "❌"),
        (club.cy, "🤷"),
        (club.gm, "🤷"),
        (club.ann, "🔼"),
        (club.bo, "🤝"),
        (club.ann, "🛑"),
        (club.bo, "🛑"),
    ):
        await club.let_pass(60)
        if club.sql("SELECT 1 FROM posts WHERE stuck"):  # a player who sees no card asks how things stand
            await member.slash(club.channel, "table show")
        ((message,),) = club.sql("SELECT message FROM posts")
        await member.react(next(each for each in club.seen() if each.id == message), emoji)
    await press(club, club.ann, "Roll")


async def an_attack(club):
    club.dice.load(1, 1, 1, 1, 1)
    await press(club, club.gm, "Attack Mel")
    await press(club, club.ann, "+2: Bold")
    await press(club, club.ann, "Stand: take the hit")
    await press(club, club.ann, "Next")


async def press(club, member, label):
    await member.slash(club.channel, "table show")
    shown = [each for each in club.seen() if label in labels(each)]
    live = {message for (message,) in club.sql("SELECT message FROM posts")}
    await club.use_control(member, label, next(each for each in shown if each.id in live))


async def play(path, scene, monkeypatch, fail_at=None, fault=None):
    """Returns how the game ended, and how many calls the scene made."""
    async with open_club(path) as club:
        await club.sit_down()
        if scene is an_attack:
            await club.run(club.ann, "sheet create", name="Mel", traits="Dex 3, Sta 2, Wits 1, Aspect: Bold")
            await club.run(club.gm, "gm npc", name="Ogre", traits="Str 5, Brawl 1, Dex 3, Sta 2, Wits 20")
            await club.run(club.gm, "fight start", characters="Mel, Ogre")
            await club.press(club.gm, "Begin")
        calls, dispatch = [], router.dispatch

        def unreliable(backend, method, path, **request):
            calls.append(path)
            if len(calls) - 1 != fail_at:
                return dispatch(backend, method, path, **request)
            if FAULTS[fault]:
                raise FAULTS[fault](path)
            dispatch(backend, method, path, **request)
            raise ConnectionResetError

        with monkeypatch.context() as patch:
            patch.setattr(router, "dispatch", unreliable)
            await scene(club)
        await club.run(club.ann, "table show")
        assert club.sql("SELECT * FROM posts WHERE owed") == []
        return club.state(), len(calls)


@pytest.mark.parametrize("fault", FAULTS)
@pytest.mark.parametrize("scene", [a_bid, an_attack])
async def test_any_call_may_fail(tmp_path, monkeypatch, full, scene, fault):
    ending, calls = await play(tmp_path / "calm.db", scene, monkeypatch)
    for n in range(calls) if full else Random(fault).sample(range(calls), 3):
        assert (await play(tmp_path / f"{n}.db", scene, monkeypatch, n, fault))[0] == ending, f"call {n}"


async def test_a_429_that_reaches_the_bot_is_tried_again_and_the_timer_only_waits(club):
    await club.run(club.gm, "table settings", timer="1h")
    await club.run(club.ann, "bid scene", idea="A twist")
    await club.let_pass(1_000)
    club.env.inject_error("PATCH", "/channels/*/messages/*", status=429, code=30046)
    await club.react(club.gm, "✅")
    assert club.sql("SELECT count(*) FROM posts WHERE stuck") == [(1,)]
    await club.let_pass(30)
    assert (club.sql("SELECT count(*) FROM posts WHERE stuck"), time_left(club)) == ([(0,)], 2_600)
    await club.let_pass(2_700)
    assert "twist happens" in club.shown()


async def test_an_edit_that_must_wait_still_pings(club):
    await club.run(club.ann, "sheet create", name="Mel", traits="Perception 2")
    await club.run(club.gm, "gm call", pool="per+awareness")
    club.env.inject_error("PATCH", "/channels/*/messages/*", status=429, code=30046)
    await club.run(club.ann, "table away")
    assert club.pinged(club.seen()[-1]) == ["Gale"]


async def test_a_card_that_cannot_be_read_after_a_restart_is_read_again_soon(club):
    await club.run(club.gm, "table settings", timer="1d")
    await propose(club)
    await club.stop()
    club.react_offline(club.ann, "🔼")
    club.env.backend.advance_clock(600)
    club.env.inject_error("GET", "/channels/*/messages/*", status=503)
    await club.start()
    await club.let_pass(400)
    assert "Bo's turn" in club.shown()


async def test_after_a_long_downtime_an_untouched_card_costs_one_call(club):
    await club.run(club.ann, "bid scene", idea="A twist")
    mark = len(club.env.http_requests)
    await club.restart(down_for=600)
    about_the_game = [each for each in club.calls_since(mark) if each[1].startswith(("/channels", "/guilds"))]
    assert about_the_game == [("GET", "/channels/N/messages/N")]


async def test_a_turn_in_a_private_thread_is_not_posted_without_its_ping(club):
    cellar = club.private_thread("cellar")
    await club.run(club.ann, "bid scene", cellar, idea="A twist")
    await club.run(club.bo, "bid side", cellar, side="against")
    club.env.inject_error("GET", "/channels/*/thread-members/*", status=503)
    await club.react(club.gm, "🤷", on=club.seen(cellar, by=club.ann)[-1])
    await club.let_pass(60)
    assert club.pinged(club.seen(cellar, by=club.ann)[-1]) == ["Ann"]
