"""Many things at once."""

import json

import pytest

from tests.bidding import propose
from tests.club import Answer, all_at_once, open_club, text


def entries(club):
    return len(club.stored()[1])


@pytest.mark.parametrize("label", ["Take 3", "Roll 6 dice", "Hurry: Wits 3 + Lore 3", "Next", "Roll again"])
async def test_fifty_presses_have_one_effect(club, label):
    await club.run(club.ann, "sheet create", name="Mel", traits="Wits 3, Lore 3")
    await club.run(club.gm, "fight start", characters="Mel")
    await club.press(club.gm, "Begin")
    await club.run(club.ann, "stunt", pool="5", level=1)
    await club.run(club.ann, "dramatic start", goal="Read", rank=5, abilities="Lore")
    await club.run(club.ann, "roll", dice="5")
    card, before = club.find(club.ann, label), entries(club)
    async with all_at_once(club):
        results = [await club.use_control(club.ann, label, card) for _ in range(50)]
    assert entries(club) == before + 1
    assert all(each.acknowledged for each in results)
    assert sum(Answer(each).private for each in results) == 49


async def test_fifty_reactions_have_one_effect(club):
    await propose(club)
    card, before = club.card(), entries(club)
    async with all_at_once(club):
        for emoji in ["🔼", "⏫", "🛑", "🤝", "🔼"] * 10:
            await club.ann.react(card, emoji)
            await club.ann.unreact(card, emoji)
    assert (entries(club), await club.points("Ann")) == (before + 1, [4])
    assert [club.pinged(each) for each in club.seen() if "turn to bid" in each.content] == [["Bo"]]


async def test_moves_that_overtake_their_cards_leave_one_right_card(club):
    async with all_at_once(club):
        await club.ann.slash(club.channel, "bid scene", idea="A twist")
        for member, side in (club.bo, "against"), (club.cy, "for"), (club.gm, "abstain"):
            await member.slash(club.channel, "bid side", side=side)
        for member in club.ann, club.bo:
            await member.slash(club.channel, "bid raise")
        await club.gm.slash(club.channel, "gm points", player=club.cy, amount=4)
    assert len([each for each in club.seen() if each.embeds and "Scene change" in text(each)]) == 1
    assert "Cy has 9 points left" in club.shown()


async def play_at_many_tables(path, tables, together):
    async with open_club(path) as club:
        club.dice.randint = lambda low, high: high  # so that it can't matter who rolls first
        channels = [club.server.create_text_channel(f"table-{n}") for n in range(tables)]
        script = [
            (club.gm, "table open", {}),
            (club.ann, "table join", {}),
            (club.bo, "table join", {}),
            (club.ann, "sheet create", {"name": "Mel", "traits": "Wits 3, Lore 3"}),
            (club.ann, "dramatic start", {"goal": "Read", "rank": 2}),
            (club.ann, "bid scene", {"idea": "A twist"}),
            (club.bo, "bid side", {"side": "against"}),
            (club.gm, "bid side", {"side": "for"}),
            (club.ann, "dramatic interval", {"attribute": "wits", "ability": "lore", "hurry": True}),
            (club.ann, "bid raise", {"to": 3}),
            (club.gm, "gm undo", {}),
            (club.ann, "bid raise", {"to": 2}),
            (club.bo, "bid pass", {}),
        ]
        if together:
            async with all_at_once(club):
                for member, command, options in script:
                    for channel in channels:
                        await member.slash(channel, command, **options)
        for channel in [] if together else channels:
            for member, command, options in script:
                await member.slash(channel, command, **options)
        return [json.loads(club.state(channel)) for channel in channels]


async def test_concurrent_play_equals_serial_play(tmp_path, full):
    tables = 50 if full else 8
    serial = await play_at_many_tables(tmp_path / "serial.db", tables, together=False)
    assert all(len(log) == 13 for _, log in serial)
    assert await play_at_many_tables(tmp_path / "together.db", tables, together=True) == serial


async def test_everyone_can_press_join_at_once(club):
    players = club.ann, club.bo, club.cy
    for player in players:
        await club.run(player, "sheet create", name=f"{player.name}ric", traits="Wits 2")
    card = (await club.run(club.gm, "fight start")).message
    async with all_at_once(club):
        for player in players * 2:
            await club.use_control(player, "Join", card)
    assert text(club.find(club.gm, "Begin")).count("ric") == 3
