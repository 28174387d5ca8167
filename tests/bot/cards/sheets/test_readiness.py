"""From an imported sheet to a first attack, and files of several characters."""

import pytest

from tests.club import attachments, boxes, labels, text
from tests.d10s import MINION, faces

MEL = """Name: Mel
Type: Solar
Strength 3, Dexterity 4, Stamina 2, Wits 2, Appearance 2, Archery 5, Essence 2

## Charms
Swift Arrow
Brass Skin
Quiet Step
First Archery Excellency

## Equipment
Horn Bow, Quilted Jacket, Rope
"""


async def upload(club, member, sheet, **options):
    return await club.run(member, "sheet import", file=("sheet.md", sheet.encode()), **options)


async def test_one_card_takes_a_sheet_to_its_first_attack(club):
    report = await upload(club, club.ann, MEL)
    assert "With no figures: Horn Bow and Quilted Jacket" in report
    assert "3 Charms with no cost" in report
    await club.refused_press(club.ann, "Fight by 2e", because="Only the GM")
    assert all("Horn Bow" not in f"{text(each)} {labels(each)}" for each in club.seen(by=club.bo))
    await club.run(club.gm, "table settings", fights="2e")
    await club.press(club.ann, "Horn Bow: medium")
    await club.press(club.ann, "Quilted Jacket: light")
    asked = await club.press(club.ann, "Charms B–S")
    assert len(boxes(asked)) == 3
    answer = await club.fill(
        club.ann, asked, charm2="2m, 1wp, +2 on Archery, it whistles", charm0="3m; +3 soak; scene"
    )
    assert "Swift Arrow: 2 motes and 1 Willpower: +2 on Archery" in answer
    assert "“it whistles” is kept as its text" in answer
    assert "Brass Skin: 3 motes: +3 soak for the scene" in answer
    assert "1 Charm with no cost" in answer
    assert "Ready to fight" in await club.fill(
        club.ann, await club.press(club.ann, "Quiet Step"), charm0="2+ motes"
    )
    await club.run(club.gm, "gm npc", name="Thug", traits=MINION)
    club.dice.load(*faces(2, 2), *faces(0, 2))
    await club.run(club.gm, "fight start", characters="Mel, Thug")
    club.dice.load(*faces(0, 14))
    assert "= 14 dice" in await club.run(club.ann, "fight attack", target="Thug", charms="swift+first x2")


@pytest.mark.parametrize("kind", ["2e", "5dF"])
async def test_the_gm_is_offered_a_kind_of_fight_until_they_choose(club, kind):
    await upload(club, club.gm, MEL)
    await club.press(club.gm, f"Fight by {kind}")
    assert "for d10s" not in await upload(club, club.gm, MEL, name="Twin")
    assert f"fights are {kind}" in await club.run(club.gm, "table log")


async def test_the_gm_chooses_on_a_players_card_too(club):
    await upload(club, club.ann, MEL)
    await club.press(club.gm, "Fight by 1e")
    assert "fights are 1e" in await club.run(club.gm, "table log")
    assert "With no figures: Quilted Jacket" in await club.press(club.ann, "Horn Bow: light")


async def test_all_the_npcs_move_to_another_table_in_two_commands(club):
    await club.run(club.gm, "gm npc", name="Thug", traits=MINION, count=2)
    await upload(club, club.gm, MEL + "\n=== Sheet ===\nA note")
    await club.run(club.ann, "sheet create", name="Zare", traits="Dex 3")
    await club.refused(club.ann, "sheet export", npcs=True, because="Only the GM")
    (data,) = (await attachments(club, await club.run(club.gm, "sheet export", npcs=True))).values()
    other = club.server.create_text_channel("other")
    await club.run(club.gm, "table open", other)
    answer = await club.run(club.gm, "sheet import", other, file=("sheets.txt", data))
    assert "3 characters" in answer
    assert "Ready Mel" in labels(club.find(club.gm, "Ready Mel", other))
    assert "3 Charms with no cost" in await club.press(club.gm, "Ready Mel", at=other)
    (again,) = (await attachments(club, await club.run(club.gm, "sheet export", other, npcs=True))).values()
    assert again == data
    assert all("Thug" not in text(each) for each in club.seen(other))


async def test_a_file_of_several_is_imported_whole_or_not_at_all(club):
    several = "Ash\nStr 1, Dex 2\n\nBirch\nStr 2, Dex 2\n"
    await club.run(club.gm, "gm npc", name="Birch", traits="Dex 3")
    for options, why in (
        ({}, "already a Birch"),
        ({"name": "Elm"}, "name option"),
        ({"count": 2}, "count option"),
    ):
        await club.refused(club.gm, "sheet import", file=("a.txt", several.encode()), **options, because=why)
    assert "2 characters" in await upload(club, club.gm, several, replace=True)
    await club.run(club.gm, "gm undo")
    assert "Ash" not in await club.run(club.gm, "sheet list")


async def test_words_that_were_not_read_can_be_tried_again(club):
    await upload(club, club.ann, MEL)
    asked = await club.press(club.ann, "Charms B–S")
    assert "adds nothing" in await club.fill(club.ann, asked, charm2="2m, adds 2 damage to an arrow")
    asked = await club.press(club.ann, "Reword")
    assert boxes(asked) == {"charm0": "2m; adds 2 damage to an arrow"}
    assert "Swift Arrow: 2 motes: +2 damage" in await club.fill(club.ann, asked, charm0="2m; +2 damage")


async def test_the_fullest_card_fits_a_message(club):
    charms = "\n".join(f"Art of {a}{b}" for a in "ABCDEF" for b in ("ka", "lo", "mi", "nu", "po"))
    gear = ", ".join(f"{each} Sword" for each in ["Red", "Blue", "Green", "Grey", "Black", "White", "Pink"])
    sheet = f"Name: Big\nAppearance 2\nCharm: Odd Art (1m; +2)\n## Charms\n{charms}\n## Equipment\n{gear}"
    await upload(club, club.gm, sheet)
    answer = await club.fill(club.gm, await club.press(club.gm, "Charms A–A"), charm0="1m; 3 ducks appear")
    assert "29 Charms with no cost" in answer
    card = club.find(club.gm, "Reword")
    assert {"Fight by 2e", "Solar", "Edit", "Red Sword: light", "See the sheet"} <= set(labels(card))
