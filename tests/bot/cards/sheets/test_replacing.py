"""`/sheet import` with `replace`, on a sheet that play has added to."""

import pytest

FILE = "Name: Zare\nType: Solar\nDexterity 3, Melee 2\nXP 4\nCharm: Brass Skin\n"
RAISED = FILE.replace("Dexterity 3", "Dexterity 4")


def upload(club, content, **options):
    return club.run(club.ann, "sheet import", file=("zare.txt", content.encode()), **options)


@pytest.fixture
async def played(club):
    await upload(club, FILE)
    await club.run(club.ann, "sheet set", traits="Origami 2, Luck 1")
    await club.run(club.ann, "charm set", name="Tiger Step", cost="3m", effect="+3")
    await club.run(club.ann, "charm set", name="Brass Skin", cost="5m", lasts="scene", effect="+3 soak")
    await club.run(club.ann, "sheet macro", name="fold", pool="dex+origami+tiger")
    await club.run(club.ann, "sheet aspect", text="Proud")
    await club.run(club.ann, "sheet weapon", name="Spear")
    await club.run(club.gm, "gm xp", amount=6)
    return club


async def test_it_says_what_would_go_and_changes_nothing_until_told(played):
    asked = await played.changes_nothing(upload(played, RAISED, replace=True))
    assert asked.splitlines()[2:] == [
        "- Charms: Tiger Step",
        "- What is written down for: Brass Skin",
        "- Macros: fold",
        "- Aspects: Proud",
        "- Weapons: Spear",
        "- Tracks: XP 10 (the file has 4)",
    ]
    await played.changes_nothing(played.press(played.ann, "Cancel"))


async def test_keeping_them_takes_only_the_files_ratings(played):
    await upload(played, RAISED, replace=True)
    report = await played.press(played.ann, "Replace, and keep them")
    assert "gone from the sheet: Luck." in report
    sheet = await played.run(played.ann, "sheet show")
    for kept in "Dexterity 4", "XP 10", "Proud", "Spear", "Brass Skin (5m; scene; +3 soak)":
        assert kept in sheet
    assert "Dexterity 4 + Origami 2" in await played.run(played.ann, "roll", dice="fold")


async def test_dropping_them_leaves_the_file_alone(played):
    await upload(played, RAISED, replace=True)
    await played.press(played.ann, "Replace, and drop them")
    sheet = await played.run(played.ann, "sheet show")
    assert "XP 4" in sheet
    assert [each for each in ("Tiger", "Proud", "Spear", "fold") if each in sheet] == []


async def test_with_nothing_to_lose_nobody_is_asked(club):
    await upload(club, FILE)
    assert "Dexterity 3 → 4" in await upload(club, RAISED, replace=True)


async def test_a_track_that_the_file_has_raised_is_no_loss(played):
    asked = await upload(played, FILE.replace("XP 4", "XP 12"), replace=True)
    assert "XP" not in asked
    assert "XP 12" in await played.press(played.ann, "Replace, and keep them")
