"""Every game that play can reach imports, and no import passes the limits that play keeps to."""

import asyncio
import gzip
import json
import threading

import msgspec
import pytest

from bot.delivery import files
from rules.campaign import transfer
from rules.core import limits
from rules.core.errors import Refusal
from rules.table.journal import Entry, Told
from tests.archives import exported
from tests.campaign import play_a_campaign
from tests.club import all_at_once, labels

YYA = "\u09df"  # a letter that normalising turns into two


async def imports(club, file):
    other = club.server.create_text_channel("other")
    return await club.run(club.gm, "table import", other, file=file)


async def stuck_ordeal(club):
    await club.run(club.ann, "prowess exert", gait="run")
    await club.run(club.ann, "sheet set", remove="Stamina")


async def text_that_grows(club):
    await club.run(club.ann, "dramatic start", goal="a" * 499 + YYA, rank=1)
    await club.run(club.ann, "sheet set", name="a" * 63 + YYA)


async def exploding_call(club):
    await club.run(club.ann, "roll", dice="10d10! t7")
    await club.run(club.gm, "gm call", pool="10d10! t7", characters="Mel", secret=True)
    await club.press(club.ann, "Roll")


async def many_long_effects(club):
    for n in range(12):
        await club.run(club.gm, "gm effect", characters="Mel", name=f"{n:x}" * 60, effect="+1 Dex")
    await club.run(club.ann, "check", pool="dex")


@pytest.mark.parametrize("play", [stuck_ordeal, text_that_grows, exploding_call, many_long_effects])
async def test_an_awkward_game_imports(club, play):
    await club.run(club.ann, "sheet create", name="Mel", traits="Str 3, Sta 3, Dex 3")
    await play(club)
    assert "imports a game" in await imports(club, await exported(club))


async def test_text_that_grew_in_format_2_still_imports_but_no_other_long_text(club):
    await club.run(club.ann, "bid scene", idea="MARK")
    name, data = await exported(club)
    grown = data.replace(b"MARK", ("a" * 499 + "\u09af\u09bc").encode())
    assert "imports a game" in await imports(club, (name, grown))
    assert "past 500 characters" in await imports(club, (name, data.replace(b"MARK", b"a" * 501)))


def with_a_log_line(data, line):
    whole = json.loads(data)
    whole["log"][0]["events"][0]["parts"] = [line]
    return json.dumps(whole).encode()


def with_many_stunts(data):
    whole = json.loads(data)
    stunt = next(each for each in whole["records"] if each["is"] == "Stunt")
    whole["records"] += [stunt | {"id": f"s{n}"} for n in range(1_000)]
    return json.dumps(whole).encode()


@pytest.mark.parametrize(
    ("damage", "why"),
    [
        (lambda data: with_a_log_line(data, "a" * 2**24), "isn't whole JSON"),
        (lambda data: with_a_log_line(data, "a" * 2**20), "past the limit of 1 MiB"),
        (lambda data: with_a_log_line(data, "a" * 100_001), "past 100,000 characters"),
        (lambda data: data.replace(b'"shift":0', b'"shift":50000000'), "off the chart"),
        (lambda data: data.replace(b'"shift":0', b'"shift":-50000000'), "off the chart"),
        (lambda data: data.replace(b'"Dexterity":3', b'"Motes":50000000'), "motes in a pool"),
        (with_many_stunts, "1,000 cards in play"),
    ],
)
async def test_an_import_past_a_limit_is_refused(club, damage, why):
    await club.run(club.ann, "sheet create", name="Mel", traits="Dex 3")
    await club.run(club.ann, "stunt", pool="5")
    await club.run(club.ann, "rank test", rank="Good")
    _, data = await exported(club)
    await club.refused(club.gm, "table import", file=("t.json.gz", gzip.compress(damage(data))), because=why)


@pytest.mark.parametrize(
    "item", [b"[]", b"{}", b"0", b'""', b'{"is":"Seat","id":[' + b"[]," * 2**17 + b"[]]}"]
)
@pytest.mark.parametrize("listed_as", [b"records", b"log", b"other"])
def test_rubbish_is_refused_before_it_is_built(item, listed_as):
    items = b",".join([item] * (2**22 // len(item)))
    data = b'{"file": "Dramaturge table", "format": 1, "%s": [%s]}' % (listed_as, items)
    with pytest.raises(Refusal):
        list(transfer.read_export(data).log)


async def test_an_export_reads_the_same_however_its_json_is_laid_out(club):
    await play_a_campaign(club)
    _, data = await exported(club)
    records, log = transfer.read_export(data)
    laid_out = json.dumps(json.loads(data), indent="\t", sort_keys=True).encode("utf-8-sig")
    same = transfer.read_export(files.unpacked(laid_out))
    assert same.records == records
    assert list(same.log) == list(log)


async def test_a_game_whose_export_would_not_import_is_not_deleted(club, monkeypatch):
    monkeypatch.setattr(limits, "RECORDS", 3)
    await club.run(club.gm, "table close")
    await club.refused_press(club.gm, "Delete it now", because="wouldn't import")


async def test_play_keeps_to_the_limit_on_cards(club, monkeypatch):
    monkeypatch.setattr(limits, "CARDS", 2)
    for _ in range(2):
        await club.run(club.ann, "stunt", pool="5")
    await club.refused(club.ann, "stunt", pool="5", because="2 cards in play")


def test_a_move_with_too_much_to_tell_is_cut_to_what_an_import_takes():
    entry = Entry(1, 0, "1", None, (Told(("a" * 1_000,)),) * 2_000).cut_to_fit()
    assert len(msgspec.json.encode(entry)) < 2**20
    assert entry.events[-1].parts == (f"{2_001 - len(entry.events):,} more lines didn't fit in the log.",)


def charged(club):
    return club.sql("SELECT coalesce(sum(size), 0) FROM servers")[0][0]


async def test_a_server_is_charged_for_what_its_games_hold_until_they_are_deleted(club):
    await play_a_campaign(club)
    await imports(club, await exported(club))
    await club.run(club.cy, "privacy")
    await club.press(club.cy, "Delete my data")
    assert charged(club) == club.sql("SELECT sum(size + image_size + 4096) FROM tables")[0][0] + sum(
        len(body) + 2 * len(words.encode()) + 128
        for body, words in club.sql("SELECT body, words FROM journal")
    )
    before = charged(club)
    await club.run(club.gm, "table close")
    await club.press(club.gm, "Delete it now")
    assert 0 < charged(club) < before / 2


async def test_a_full_server_takes_no_new_game_but_plays_on_and_can_make_room(club, monkeypatch):
    file = await exported(club)
    spare = club.server.create_text_channel("spare")
    await club.run(club.zed, "table import", spare, file=file)
    await club.run(club.zed, "table close", spare)
    await club.press(club.zed, "Confirm", at=spare)
    monkeypatch.setattr(limits, "SERVER_BYTES_FOR_NEW_GAMES", charged(club) + 100)
    await club.refused(club.zed, "table import", spare, file=file, because="may not take")
    await club.refused(club.zed, "table open", spare, because="may not take")
    assert not (await club.run(club.ann, "roll", dice="5")).private

    monkeypatch.setattr(limits, "SERVER_BYTES", charged(club) - 1)
    await club.refused(club.ann, "roll", dice="5", because="have filled")
    await club.run(club.zed, "table restore", spare)
    await club.run(club.zed, "table close", spare)
    await club.press(club.zed, "Delete it now", at=spare)
    assert not (await club.run(club.ann, "roll", dice="5")).private


async def test_one_persons_slow_jobs_go_one_at_a_time_and_hold_nobody_else_up(club, monkeypatch):
    reading, may_finish = [], threading.Event()
    as_text = files.as_text

    def slowly(data, name):
        reading.append(name)
        may_finish.wait(30)
        return as_text(data, name)

    monkeypatch.setattr(files, "as_text", slowly)
    async with all_at_once(club):
        for n in range(10):
            await club.ann.slash(club.channel, "sheet import", file=(f"hero {n}.txt", b"Dex 3"))
        odds = await club.bo.slash(club.channel, "odds", dice="5")
        while not (odds.acknowledged and reading):  # noqa: ASYNC110
            await asyncio.sleep(0.01)
        assert reading == ["hero 0.txt"]
        may_finish.set()
    assert len(reading) == 10


async def test_a_long_chapter_is_told_in_parts_that_leave_nothing_out(club):
    game = json.loads((await exported(club))[1])
    first = game["log"][-1]["number"] + 1
    for number in range(first, first + 3):
        twist = {"is": "Told", "parts": [f"Twist {number - first} " + "a " * 30_000], "story": "twist"}
        game["log"].append(game["log"][0] | {"number": number, "events": [twist]})
    other = club.server.create_text_channel("other")
    await club.run(club.gm, "table import", other, file=("game.json", json.dumps(game).encode()))
    assert "Twist 1" in await club.run(club.gm, "table recap", other)
    earlier = await club.press(club.gm, "Earlier in this chapter", at=other)
    assert "Twist 0" in earlier
    assert "Earlier in this chapter" not in labels(earlier.message)


async def test_a_sheet_with_thousands_of_aspects_is_refused_at_once(club):
    sheet = ("many.txt", b"Dex 3\n" + b"Aspect: a\n" * 2_000)
    await club.refused(club.bo, "sheet import", file=sheet, because="The limit is 200 Aspects, weapons")


async def test_finished_records_in_an_import_take_no_disk(club):
    await club.run(club.ann, "sheet create", name="Kit", traits="Dex 3")
    game = json.loads((await exported(club))[1])
    notes = {"is": "Notes", "id": "n1", "character": "gone", "deleted": True, "text": "a" * 250_000}
    game["records"].append(notes)
    assert "imports a game" in await imports(club, ("game.json", json.dumps(game).encode()))
    assert not club.sql("SELECT 1 FROM records WHERE length(body) > 100000")
