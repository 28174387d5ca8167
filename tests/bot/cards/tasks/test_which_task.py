"""A command changes the task that was meant, and uses every option that it is given."""

import pytest

SHEET = "Int 4, Wits 4, Per 2, Lore 4, Occult 4, Craft 1, Valor 3, Conviction 3"


@pytest.fixture
async def club(club):
    for player, name in (club.ann, "Mel"), (club.bo, "Bran"), (club.cy, "Cass"):
        await club.run(player, "sheet create", name=name, traits=SHEET)
    await club.run(club.ann, "dramatic start", goal="Map the ruin", rank=3)
    return club


async def work(club, player, attribute="int", ability="lore", **options):
    return await club.run(player, "dramatic interval", attribute=attribute, ability=ability, **options)


@pytest.mark.parametrize(("command", "options"), [("gm task", {"successes": 22}), ("dramatic interrupt", {})])
async def test_with_one_just_concluded_and_one_open_the_gm_is_asked(club, command, options):
    await club.run(club.cy, "dramatic start", goal="Pick the lock", rank=1)
    assert "Conclusion" in await work(club, club.cy, bonus=2)
    await club.refused(club.gm, command, **options, because="“Map the ruin” or “Pick the lock”")
    offered = await club.gm.autocomplete(club.channel, command, "task", "lock")
    await club.run(club.gm, command, task=offered[0]["value"], **options)
    assert "0/25" in await club.run(club.ann, "dramatic show")


async def test_a_task_that_concluded_long_ago_is_not_meant(club):
    await club.run(club.cy, "dramatic start", goal="Pick the lock", rank=1)
    await work(club, club.cy, bonus=2)
    for _ in range(20):
        await club.run(club.bo, "roll", dice="1")
    assert "22/25" in await club.run(club.gm, "gm task", successes=22)


async def test_assist_resume_and_lifting_choose_among_those_that_fit(club):
    await club.run(club.bo, "dramatic start", goal="Forge a key", rank=3)
    await club.run(club.bo, "dramatic assist")
    assert "Assisting: Bran" in await club.run(club.ann, "dramatic show")
    await club.run(club.gm, "dramatic interrupt", task="key")
    await club.run(club.gm, "dramatic challenge", task="key", threat="Guards")
    assert "suspended" in await club.run(club.bo, "dramatic show")
    await club.run(club.gm, "dramatic challenge")
    assert "Forge a key" in await club.run(club.gm, "dramatic resume")


async def test_no_option_is_ignored_in_silence(club):
    await club.refused(club.ann, "dramatic plan", character="Bran", because="Bran leads no open task")
    await club.run(club.bo, "dramatic start", goal="Forge a key", rank=3, abilities="Lore")
    await work(club, club.bo)
    assert "Forge a key is at 4/25" in await club.run(club.ann, "dramatic plan", character="Bran")
    await club.refused(club.ann, "dramatic plan", character="Bran", task="ruin", because="doesn't lead")
    await club.refused(club.ann, "dramatic plan", task="ruin", rank=1, because="not yet begun")
    await club.refused(club.ann, "dramatic plan", scale="Narrative", because="not yet begun")
    await club.refused(club.gm, "dramatic interrupt", task="ruin", charm=3, because="Charm dice")
    await club.run(club.gm, "fight start", characters="Mel")
    await club.run(club.ann, "fight leave")
    await club.refused(club.ann, "fight join", motes=3, because="keeps their initiative")


@pytest.mark.parametrize("how", ["leaves", "stops", "is dismissed"])
async def test_an_assistant_who_has_gone_adds_no_die(club, how):
    await club.run(club.bo, "dramatic assist")
    assert "5/25" in await work(club, club.ann)  # half of 4 + 4 + 1, rounded up
    await club.refused_press(club.cy, "1. Bran stops", because="Only Bo or the GM")
    if how == "leaves":
        await club.run(club.bo, "table leave")
    else:
        await club.press(club.bo if how == "stops" else club.ann, "1. Bran stops")
    assert "9/25" in await work(club, club.ann, "wits")


async def test_an_assistant_admitted_while_an_interval_waits_is_counted(club):
    await work(club, club.ann)
    await work(club, club.ann, "wits", "craft", bonus=1)
    await club.run(club.bo, "dramatic assist")
    await club.press(club.gm, "Let Bran assist")
    await club.press(club.ann, "Confirm")
    assert "8/25" in club.shown()  # 4, and half of 4 + 1 + 1 + 1


async def test_a_correction_to_nothing_swallows_no_later_successes(club):
    await work(club, club.ann)
    await club.run(club.gm, "gm task", successes=0)
    club.dice.load(*[2] * 8)
    await club.run(club.gm, "dramatic interrupt")
    await club.run(club.gm, "dramatic resume")
    assert "4/25" in await work(club, club.ann, "wits")


@pytest.mark.parametrize("pair", [("valor", "conviction"), ("valor", "lore"), ("int", "conviction")])
async def test_a_virtue_is_no_half_of_a_pair(club, pair):
    await club.refused(club.ann, "dramatic interval", attribute=pair[0], ability=pair[1], because="isn't an")


@pytest.mark.parametrize(
    ("typed", "shown"), [("centuries", "1 century"), ("Millennia", "1 millennium"), ("a decade", "1 decade")]
)
async def test_lengths_as_people_type_them(club, typed, shown):
    await club.run(club.bo, "dramatic start", goal="Raise a wall", rank=3, scale="Infrastructure")
    await work(club, club.bo)
    assert f"4/25, {shown}" in await club.run(club.gm, "gm task", task="wall", length=typed)


async def test_a_card_never_shows_more_or_less_done_than_is(club):
    await club.run(club.gm, "gm task", successes=24)
    assert "24/25 █████████░" in club.shown()
    await club.run(club.ann, "dramatic quit")
    await club.run(club.gm, "gm task", rank=2)
    assert "Conclusion" in club.shown()
    assert "%" not in club.shown()


async def test_wounds_and_conditions_ignore_no_option(club):
    await club.run(club.gm, "gm set", character="Mel", traits="Sta 2")
    await club.refused(
        club.gm,
        "gm wound",
        character="Mel",
        severity="Minor",
        type="aggravated",
        because="only matters when you give damage",
    )
    assert "keeps no name: Gash" in await club.run(
        club.gm, "gm wound", character="Mel", damage=1, name="Gash"
    )
    await club.run(club.gm, "fight start", characters="Mel")
    await club.refused(
        club.gm, "fight condition", character="Mel", on=False, cover=2, because="is for a condition"
    )
