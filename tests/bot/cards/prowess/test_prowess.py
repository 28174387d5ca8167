import pytest


@pytest.fixture
async def club(club):
    traits = "Dexterity 4, Brawn 3, Prowess 4, Essence 3, Intelligence 2, Wits 2, Stamina 2"
    await club.run(club.ann, "sheet create", name="Hero", traits=traits)
    return club


async def test_speeds(club):
    shown = await club.run(club.ann, "prowess speeds", distance=430.0)
    assert {
        "Sprint 43 (10 + 3M), for 3 turns",
        "↳ 430 yards: 30 seconds (10 turns), which needs rolls",
        "Swim 5.5 (M/2), for 3 minutes",
        "Safe fall: 1 with no roll; 10 at difficulty 3; 20 at difficulty 6",
        "M = Dexterity 4 + Prowess 4 + Essence 3 = 11",
    } <= set(shown.splitlines())
    await club.run(club.bo, "sheet create", name="Wisp", traits="Brawn 1")
    await club.refused(club.bo, "prowess speeds", because="no Dexterity")


async def test_a_falls_harm_is_applied_with_one_button_and_undone(club):
    club.dice.load(*[2] * 6, 10, 7, 7, 1, 1, 1)
    shown = await club.run(club.ann, "prowess fall", yards=30.0)
    assert all(
        each in shown for each in ("6 bashing after soak: Minor", "3 levels", "9 dice before soak", "Brawn 3")
    )
    await club.refused_press(club.bo, "Apply", because="Only Ann or the GM")
    await club.press(club.ann, "Apply")
    assert "Minor" in await club.run(club.ann, "sheet show")
    await club.run(club.gm, "gm undo")
    assert "Minor" not in await club.run(club.ann, "sheet show")
    await club.press(club.ann, "Apply")
    assert "Applied: Minor." in club.shown()
    assert "Health 3/3" in await club.run(club.ann, "sheet show")


async def test_breath_carries_on_through_a_restart_into_drowning(club):
    assert "turn 20, at difficulty 1" in await club.run(club.ann, "prowess breath", surprised=True)
    club.after_each = club.restart
    club.dice.load(*[7] * 7, *[2] * 7)
    for label in "Advance to turn 20", "Advance to turn 25", "Advance to turn 10", "Apply 1 level", "Stop":
        await club.press(club.ann, label)
    assert "Applied: 1 Health box." in club.shown()
    assert "Health 2/3" in await club.run(club.ann, "sheet show")


async def test_exertion_drops_to_a_slower_gait(club):
    await club.run(club.ann, "prowess exert", gait="sprint")
    club.dice.load(*[2] * 7)
    await club.press(club.ann, "Advance to turn 4")
    assert "Hero: running\nThe next roll is at minute 1, at difficulty 1." in club.shown()


async def test_dodges_and_tests(club):
    assert "Dexterity 4 + Prowess 4 + Essence 3 = 11 dice" in await club.run(club.ann, "prowess dodge")
    await club.run(club.ann, "prowess dodge", full=True, difficulty=2)
    await club.press(club.ann, "Dodge again at +1")
    assert "difficulty 3 (2 + full dodge 1)" in club.shown()
    assert "Wits 2 + Prowess 4 = 6 dice" in await club.run(
        club.ann, "prowess test", skill="piloting", difficulty=2
    )


async def test_hardship_shows_on_the_sheet_and_on_rolls(club):
    await club.run(club.ann, "prowess deprive", need="water", rate="12h")
    club.dice.load(*[2] * 14)
    assert "is seasick" in await club.run(club.ann, "prowess sail", difficulty=2)
    assert "+2 for no water and +1 for seasickness" in await club.run(club.gm, "gm time", duration="1 day")
    assert "No water: +2 difficulty" in await club.run(club.ann, "sheet show")
    assert "difficulty 5 (2 + no water 2 + seasick 1)" in await club.run(
        club.ann, "roll", dice="dex", difficulty=2
    )
    await club.run(club.ann, "prowess deprive", need="water", met=True)
    await club.run(club.ann, "prowess sail", ashore=True)
    assert "difficulty 2\n" in await club.run(club.ann, "roll", dice="dex", difficulty=2)
