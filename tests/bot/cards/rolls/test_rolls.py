import re

import pytest

from tests.club import labels, raw_text, text


async def test_a_roll_needs_no_table_and_stores_nothing(empty):
    empty.dice.load(10, 7, 6, 2, 3)
    answer = await empty.run(empty.zed, "roll", dice="ex5 ! jump 2d6 yards", difficulty=3)
    assert answer.splitlines() == [
        "Zed rolls",
        "3 successes",
        "✅ Succeeds against difficulty 3",
        "5 dice",
        "10, 7, 6, 3, 2",
        "> jump 2d6 yards",
    ]
    assert not answer.private
    assert empty.stored() == ([], [])


async def test_a_roll_works_in_a_direct_message(empty):
    empty.dice.load(1, 3, 4, 6)
    assert "Botch" in text((await empty.zed.user.slash("roll", dice="4")).response.message)


@pytest.mark.parametrize(
    ("dice", "faces", "lines"),
    [
        ("ex3+2", (7, 5, 5), ["3 successes", "1 rolled + 2 automatic", "3 dice + 2 automatic"]),
        ("5dF + 3", (1, 1, 0, -1, 0), ["4", "5dF + 3", "+ + 0 0 −"]),
        ("4d6 k3", (2, 6, 1, 5), ["13", "4d6 (keep the highest 3)", "6 5 2 · dropped 1"]),
        ("ex3 r1", (1, 7, 2, 9), ["2 successes", "3 dice, reroll 1s once", "9, 7, 2 · rerolled 1"]),
        ("2d6!", (6, 2, 3), ["11", "2d6 (6s explode)", "6 3 2"]),
        ("2 leap the gap vs 2", (7, 1), ["❌ Fails against difficulty 2", "> leap the gap"]),
        (
            "2#2 vs 1",
            (7, 1, 2, 2),
            ["2 rolls of 2 dice, against difficulty 1", "#1 1 success ✅ · 7, 1"],
        ),
        ("ex1; d6 fire", (10, 4), ["#1 2 successes · 1 die · 10", "#2 4 · 1d6 · 4 · “fire”"]),
        ("dex+melee-4", (7, 1, 1), ["1 success", "Dexterity 4 + Melee 3 − 4 = 3 dice"]),
        ("brawn+sail", (7, 1, 1), ["Brawn (from Strength and Stamina) 3 + Sail 0 = 3 dice"]),
    ],
)
async def test_the_card_says_how_it_read_the_dice(club, dice, faces, lines):
    await club.run(club.ann, "sheet create", name="Mel", traits="Dex 4, Melee 3, Str 2, Sta 3")
    club.dice.load(*faces)
    assert set(lines) <= set((await club.run(club.ann, "roll", dice=dice)).splitlines())


async def test_the_largest_roll_shows_every_face(club):
    await club.run(club.ann, "sheet create", name="*" * 64, traits="Dex 1")
    club.dice.load(*[10] * 200)
    answer = await club.run(club.ann, "roll", dice="200", note="_" * 500)
    assert "400 successes" in answer
    assert "10, " * 199 + "10" in answer
    assert raw_text(answer.message).count(r"\_") == 500


@pytest.mark.parametrize("command", ["roll", "odds"])
@pytest.mark.parametrize("dice", ["ex9999999", "9" * 5000])
async def test_runaway_input_is_refused(club, command, dice):
    await club.refused(club.ann, command, dice=dice, because="200")


@pytest.mark.parametrize(
    ("name", "written"),
    [
        ("*Mel*_", r"\*Mel\*\_"),
        ("[a](http://b) [c](d)", r"\[a\](http\://b) \[c\](d)"),
        ("# Big", r"\# Big"),
        ("1. One", r"1\. One"),
        ("@everyone <@&123>", r"\@everyone \<\@&123>"),
    ],
)
async def test_names_are_shown_as_typed_and_ping_nobody(club, name, written):
    await club.run(club.ann, "sheet create", name=name, traits="Dex 1")
    await club.run(club.ann, "roll", dice="1", note=f"{club.bo.mention} @here")
    assert written in raw_text(club.card())
    await club.run(club.ann, "sheet spend", pool="willpower")
    assert club.seen()[-1].content.startswith(written)
    assert not any(each.mention_everyone or each.mentions or each.role_mentions for each in club.seen())


async def test_a_secret_roll_is_for_the_roller_and_the_gm(club):
    club.dice.load(8, 8, 8)
    assert (await club.run(club.ann, "roll", dice="3", note="sneak", secret=True)).private
    assert "sneak" in await club.run(club.ann, "table log")
    assert "sneak" in await club.run(club.gm, "table log")
    assert "sneak" not in await club.run(club.bo, "table log")
    assert "sneak" not in await club.run(club.zed, "table log")
    assert not any("sneak" in text(each) for each in club.seen(by=club.bo))
    assert "sneak" not in await club.run(club.gm, "gm undo")


@pytest.mark.parametrize("revealer", ["ann", "gm"])
async def test_either_can_reveal_a_secret_roll_once(club, revealer):
    club.dice.load(8, 8, 8)
    own = (await club.run(club.ann, "roll", dice="3", note="sneak", secret=True)).message
    await club.run(club.gm, "table log")
    await club.restart()
    await club.press(getattr(club, revealer), "Reveal")
    assert "3 successes" in club.shown()
    assert "sneak" in await club.run(club.bo, "table log")
    if revealer == "gm":
        await club.refused_press(club.ann, "Reveal", on=own, because="nothing happened")
    else:
        assert labels(club.now(own)) == []


async def test_a_secret_roll_with_no_table_is_simply_private(empty):
    assert (await empty.run(empty.zed, "roll", dice="3", secret=True)).private
    assert (await empty.press(empty.zed, "Roll again")).private
    assert empty.seen(by=empty.ann) == []


@pytest.mark.parametrize("seated", [True, False])
async def test_several_rolls_share_a_card_and_roll_again_together(club, seated):
    roller = club.ann if seated else club.zed
    first = await club.run(roller, "roll", dice="6#4dF", note="Guards", secret=True)
    again = await club.press(roller, "Roll again")
    assert len([each for each in club.seen(by=roller) if "6 rolls" in text(each)]) == 2
    for answer in first, again:
        assert answer.private
        assert {"6 rolls of 4dF", "> Guards"} <= set(answer.splitlines())
    if seated:
        assert "6 rolls of 4dF" in await club.press(roller, "Reveal")


async def test_the_most_rolls_on_one_card_show_every_face(empty):
    empty.dice.load(*[10] * 1000)
    assert (await empty.run(empty.zed, "roll", dice="20#50")).count("10, " * 49 + "10") == 20
    await empty.refused(empty.zed, "roll", dice="20#51", because="1,000 dice")


async def test_willpower_is_paid_with_the_roll_or_not_at_all(club):
    await club.run(club.ann, "sheet create", name="Mel", traits="Dex 2, Willpower 3")
    await club.changes_nothing(club.run(club.ann, "odds", dice="dex+1wp"))
    await club.refused(club.ann, "roll", dice="dex+1wp", difficulty=0, because="difficulty must be from 1")
    await club.refused(club.bo, "roll", dice="2+1wp", because="no sheet")
    club.dice.load(7, 2)
    rolled = await club.run(club.ann, "roll", dice="dex+1wp")
    assert {"2 successes", "Mel spends 1 Willpower. Willpower 2/3"} <= set(rolled.splitlines())
    assert "Willpower 1/3" in await club.press(club.ann, "Roll again for 1 Willpower")
    await club.run(club.ann, "stunt", pool="dex+1wp", level=1)
    await club.press(club.ann, "Take 3")
    await club.refused(club.ann, "roll", dice="dex+1wp", because="Mel has 0")
    await club.run(club.gm, "gm undo")
    assert "Willpower 1/3" in await club.run(club.ann, "sheet show")


async def test_a_stunt_from_rating_to_reward(club):
    await club.run(club.ann, "sheet create", name="Mel", type="solar", traits="Dex 5")
    await club.run(club.ann, "sheet spend", pool="willpower", amount=2)
    card = (await club.run(club.ann, "stunt", pool="16", difficulty=5, description="A leap")).message
    assert club.pinged(card) == ["Gale"]
    await club.refused_press(club.ann, "Level 3", because="Only the GM")
    await club.press(club.gm, "Level 2")
    assert club.pinged(club.seen()[-1]) == ["Ann"]
    offer = club.card()
    assert labels(offer)[:2] == ["Take 10", "Roll 18 dice"]
    await club.refused_press(club.bo, "Take 10", because="Only Ann or the GM")
    await club.press(club.ann, "Take 10")
    await club.press(club.ann, "1 Willpower")
    assert {"10 successes", "Reward: 1 Willpower. Willpower 4/5"} <= set(club.shown().splitlines())
    assert labels(club.card()) == []


async def test_a_stunt_with_no_table_loses_its_buttons_when_it_is_forgotten(empty):
    waiting = await empty.run(empty.ann, "stunt", pool="7", level=2)
    assert "Take 6" in labels(empty.now(waiting.message))
    await empty.let_pass(2 * 24 * 3_600)
    assert labels(empty.now(waiting.message)) == []


async def test_a_stunt_with_a_level_needs_no_table_and_shows_the_odds_first(empty):
    await empty.refused(empty.zed, "stunt", pool="15", because="Give a level")
    offer = await empty.run(empty.zed, "stunt", pool="15", level=1)
    assert "70.1% to beat 6, 17.8% to fall short" in offer
    await empty.restart()
    await empty.refused_press(empty.ann, "Roll 16 dice", because="somebody else's")
    await empty.press(empty.zed, "Take 6")
    assert "6 successes" in empty.shown()
    await empty.let_pass(2 * 86_400)
    assert empty.stored() == ([], [])


async def test_a_table_may_round_stunts_to_nearest(club):
    await club.run(club.gm, "table settings", rounding="nearest")
    assert "Take 2" in labels((await club.run(club.ann, "stunt", pool="4", level=1)).message)
    assert "Take 2" in await club.run(club.ann, "odds", dice="4", stunt=1)


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"dice": "7", "difficulty": 5}, "27.4% to meet difficulty 5"),
        ({"dice": "15", "stunt": 1}, "70.1% to beat 6, 17.8% to fall short"),
        ({"dice": "2d6", "difficulty": 7}, "58.3%"),
        ({"dice": "good", "against": "great"}, "33.6% for Good to meet Great"),
        ({"dice": "200"}, "Average 100.0"),
        ({"dice": "200d100"}, "Average 10100.0"),
        ({"dice": "0+3s"}, "100.0%"),
    ],
)
async def test_odds(empty, options, expected):
    answer = await empty.run(empty.zed, "odds", **options)
    assert expected in answer
    chart = re.search("```\n(.*)\n```", raw_text(answer.message), re.DOTALL)[1].splitlines()
    assert len(chart) <= 16
    assert max(map(len, chart)) <= 30  # a phone's width
