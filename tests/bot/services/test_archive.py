import json
import re

import pytest

from bot.delivery import files
from bot.runtime.runner import Origin
from rules.table.seat import Person
from tests.bidding import open_bid
from tests.campaign import play_a_campaign, play_on
from tests.club import attachments, labels, text


async def test_macros_work_wherever_a_pool_does_and_follow_the_sheet(club):
    await club.run(club.ann, "sheet create", name="Mel", traits="Dex 4, Archery 3")
    await club.run(club.ann, "sheet macro", name="shoot", pool="dex+arch+1")
    await club.run(club.ann, "sheet set", traits="Archery 5")
    for command, option in ("roll", "dice"), ("odds", "dice"), ("stunt", "pool"), ("check", "pool"):
        assert "Dexterity 4 + Archery 5 + 1 − 2" in await club.run(club.ann, command, **{option: "shoot-2"})
    assert (await club.ann.autocomplete(club.channel, "roll", "dice", ""))[0]["value"] == "shoot"
    await club.refused(club.ann, "sheet macro", name="melee", pool="5", because="already a trait")
    await club.refused(club.ann, "sheet set", remove="archery", because="uses Archery")


@pytest.mark.parametrize("seated", [True, False])
async def test_roll_again_spends_nothing(club, seated):
    roller = club.ann if seated else club.zed
    await club.run(roller, "roll", dice="ex3+1", difficulty=2, note="Jump")
    records = club.stored()[0]
    await club.restart()
    club.dice.load(10, 10, 10)
    again = await club.press(roller, "Roll again")
    assert {"7 successes", "✅ Succeeds against difficulty 2", "> Jump"} <= set(again.splitlines())
    assert club.stored()[0] == records
    if seated:
        await club.refused_press(club.bo, "Roll again", because="Only Ann or the GM")


async def export(club, at=None):
    answer = await club.run(club.gm, "table export", at)
    assert answer.private
    return await attachments(club, answer)


def without_ids(data):
    ids = {}
    return re.sub(r'"[0-9a-f]{12}"', lambda found: str(ids.setdefault(found[0], len(ids))), data.decode())


async def test_a_table_round_trips_and_plays_on(club):
    await play_a_campaign(club)
    await club.refused(club.ann, "table export", because="Only the GM")
    game, log = (await export(club)).items()
    assert json.loads(game[1])["format"] == 3
    assert b"In the dark" in log[1]
    other = club.server.create_text_channel("other")
    await club.run(club.gm, "table import", other, file=game)
    copy = next(iter((await export(club, other)).values()))
    sent, kept = (json.loads(without_ids(each)) for each in (game[1], copy))
    sent["records"][0] |= {"places": [str(other.id)], "former_homes": [str(club.channel.id)]}
    for record in sent["records"]:
        if record.get("place"):
            record |= {"place": str(other.id), "channel": str(other.id)}
    assert (kept["records"], kept["log"][:-1]) == (sent["records"], sent["log"])
    assert "Map the ruin" in await club.run(club.cy, "table log", other) + await club.press(
        club.cy, "Older", at=other
    )
    assert not set(re.findall(rb'"id":"\w+"', copy)) & set(re.findall(rb'"id":"\w+"', game[1]))
    assert "Bo's turn" in club.shown(other)
    await play_on(club, other)
    await play_on(club)


async def test_bids_from_several_threads_all_come_with_an_import(club):
    for name in "north", "south":
        await open_bid(club, club.ann, club.thread(name), idea=name)
    other = club.server.create_text_channel("other")
    await club.run(club.zed, "table import", other, file=next(iter((await export(club)).items())))
    for name in "north", "south":
        assert name in await club.run(club.zed, "bid show", other)
        await club.run(club.zed, "gm cancel", other)


async def test_the_largest_table_round_trips(club):
    letters = "abcdefghijklmno"
    traits = ", ".join([f"Ü{a}{b}{'ü' * 21} 20" for a in letters for b in letters][:200])
    for n in range(10):
        answer = await club.run(club.gm, "gm npc", name=f"Mob {letters[n]}", traits=traits, count=50)
    assert "5 MiB" in answer
    game = next(iter((await export(club)).items()))
    assert len(game[1]) > 4.5 * 2**20
    other = club.server.create_text_channel("other")
    await club.run(club.gm, "table import", other, file=game)
    assert await club.run(club.gm, "sheet list", other) == await club.run(club.gm, "sheet list")


async def test_a_long_log_is_split_between_entries(club):
    await play_a_campaign(club)
    gm = Origin(Person(str(club.gm.id), ""), club.channel.id)
    pieces = await club.env.bot.services.runner.look(gm, lambda game: files.log_files(game, limit=1000))
    assert len(pieces) > 2
    assert max(map(len, pieces.values())) <= 1000
    numbers = re.findall(rb"^- \*\*#(\d+)", b"".join(pieces.values()), re.MULTILINE)
    assert list(map(int, numbers)) == list(range(1, len(club.stored()[1]) + 1))


@pytest.mark.parametrize(
    ("damage", "why"),
    [
        (lambda data: data[:-200], "isn't whole JSON"),
        (lambda data: b"[" * 100_000, "isn't whole JSON"),
        (lambda data: b"{}", "isn't a file from /table export"),
        (lambda data: data.replace(b'"format": 3', b'"format": 4'), "newer"),
        (
            lambda data: data.replace(b'"format": 3', b'"format": 1').replace(b'"ability"', b'"a"'),
            "as format 1",
        ),
        (lambda data: data.replace(b'"points":4', b'"points":-4'), "points"),
        (lambda data: data.replace(b'"Lore":3', b'"Lore":21'), "20 dots"),
        (lambda data: data.replace(b'"Guard 2"', b'"GUARD 1"'), "same name"),
        (lambda data: re.sub(rb'"leader":"\w+"', b'"leader":"nobody"', data), "lost a character"),
        (lambda data: data.replace(b'"Lore","value":3', b'"Lore","value":99999999'), "200 dice"),
        (lambda data: data.replace(b'"side":1,"stake"', b'"side":9,"stake"'), "contradict"),
        (lambda data: data + b" " * 2**23, "8 MiB"),
    ],
)
async def test_a_damaged_export_is_refused_before_anything_is_asked_or_written(club, damage, why):
    await play_a_campaign(club)
    name, data = next(iter((await export(club)).items()))
    await club.refused(club.gm, "table import", file=(name, damage(data)), because=why)


async def test_replacing_a_game_asks_first_and_hands_over_the_old_one(club):
    name, data = next(iter((await export(club)).items()))
    file = name, data.decode().replace("\n", "\r\n").encode("utf-16")  # as Notepad may save it
    await club.run(club.ann, "sheet create", name="Later", traits="Dex 1")
    await club.refused(club.ann, "table import", file=file, because="Only the GM")
    await club.changes_nothing(club.run(club.gm, "table import", file=file))
    await club.changes_nothing(club.press(club.gm, "Cancel"))
    await club.run(club.gm, "table import", file=file)
    assert b"Later" in b"".join((await attachments(club, await club.press(club.gm, "Confirm"))).values())
    assert "Later" not in await club.run(club.ann, "sheet list")


async def test_a_table_closes_only_once_its_export_has_been_handed_over(club):
    await play_a_campaign(club)
    await club.refused(club.ann, "table close", because="Only the GM")
    await club.changes_nothing(club.run(club.gm, "table close"))
    club.env.inject_error("POST", "/webhooks/*", status=503)
    await club.changes_nothing(club.press(club.gm, "Confirm"))
    await club.changes_nothing(club.run(club.gm, "table close"))
    await club.restart()
    await club.refused_press(club.gm, "Confirm", because="lapsed")

    await club.run(club.gm, "table close")
    game, _ = (await attachments(club, await club.press(club.gm, "Delete it now"))).items()
    assert "closed" in text(club.seen()[-1])
    assert club.stored() == ([], [])
    assert [label for each in club.seen() for label in labels(each)] == []
    await club.run(club.gm, "table import", file=game)
    await play_on(club)
