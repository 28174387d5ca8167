"""Sheets going in, being edited, and coming out again."""

import pytest

from tests.campaign import play_a_campaign
from tests.club import attachments, boxes, labels, text
from tests.rules.sheets.ilse import ILSE

CSV = "Name;Frédéric\r\nTrait;Value\r\nDexterity;4\r\nMelee;3\r\nMartial Arts;2\r\n"
WIKI = """\
= Frédéric of the Reeds =
Name: Frédéric
He was born in 12, and has 3 sisters.

== Attributes ==
* '''Dexterity''' ••••
== Abilities ==
* Melee •••
* Martial Arts ••
"""


STORY = "She owes the ferryman a secret."
NOTE = f"""\
# Zare
Dexterity 4, Melee 3 (Swords +2), Willpower 4/6, XP 12
Melee 4
## Backgrounds
Old Debts 2
## Charms
- Brass Skin (5m; scene)
## Story
{STORY}
Wits 9 -> 10
"""


def upload(club, member, content=NOTE, at=None, **options):
    return club.run(member, "sheet import", at, file=("zare.md", content.encode()), **options)


async def exported(club, member, at=None, **options):
    (data,) = (await attachments(club, await club.run(member, "sheet export", at, **options))).values()
    return data.decode()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    ("filename", "content"),
    [
        ("sheet.CSV", CSV),
        ("sheet.txt", WIKI),
        ("a.wiki", WIKI.replace("\n", "\r")),
        ("sheet.tsv", CSV.replace(";", "\t")),
    ],
)
async def test_an_upload_gives_the_same_sheet_however_it_was_saved(club, encoding, filename, content):
    answer = await club.run(club.ann, "sheet import", file=(filename, content.encode(encoding)))
    shown = await club.press(club.ann, "See the sheet", on=answer.message)
    assert shown.startswith("Frédéric\n")
    assert "Attributes\n●●●●○ Dexterity 4\nAbilities\n●●○○○ Martial Arts 2\n●●●○○ Melee 3" in shown
    assert ("He was born in 12, and has 3 sisters." in await exported(club, club.ann)) == ("born" in content)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
async def test_an_anathema_file_plays(club, encoding):
    await club.run(club.ann, "sheet import", file=("ilse.ecg", ILSE.encode(encoding)))
    assert "Dexterity 4 + Martial Arts 2 + On boats 2" in await club.run(
        club.ann, "roll", dice="dex+ma+on boats"
    )


@pytest.mark.parametrize(
    ("file", "why"),
    [
        (("mel.pdf", b"%PDF"), "“mel.pdf” is the wrong kind"),
        (("mel.xlsx", b"PK"), ".csv"),
        (("mel.json", b"{}"), "A sheet can be text"),
        (("mel.txt", b"Dex 4\n" * 50_000), "“mel.txt” is past the limit of 256 KiB"),
        (("mel.txt", b"Dex 4\n" + "é, a word\n".encode("cp1252") * 26_000), "With its notes"),
        (("mel.txt", bytes(range(256)) * 9), "“mel.txt” isn't text"),
        (("mel.txt", b""), "no traits"),
    ],
    ids=range(7),
)
async def test_a_failed_import_changes_nothing(club, file, why):
    await club.refused(club.ann, "sheet import", file=file, because=why)


async def test_the_reply_leads_with_what_needs_a_look_and_prints_no_leftovers(club):
    answer = await upload(club, club.ann)
    lines = answer.splitlines()
    assert lines[:3] == ["Zare", "⚠️ Needs a look", "- Melee is given twice, as 3 and as 4. The first stands."]
    assert "no Exalt type" in lines[3]
    assert lines[4].startswith("- I found no Strength, Stamina,")
    assert "Read 1 Attribute, 1 Ability, 1 specialty, 1 Background and 1 Charm." in answer
    sheet = await club.press(club.ann, "See the sheet", on=answer.message)
    assert "Willpower 4/6\nAgency 3 · XP 12\n" in sheet
    assert "Backgrounds\n●●○○○ Old Debts 2\n" in sheet
    assert "Charms\nBrass Skin (5m; scene)" in sheet
    assert STORY not in answer + sheet
    assert [message.flags.ephemeral for message in answer.messages] == [False, True]
    assert "No Strength, Stamina or Wits, which a fight needs" in answer
    assert labels(answer.message)[-4:] == ["Edit", "Notes", "Take it back", "Play"]


async def test_a_missing_type_is_asked_for_once(club):
    report, readiness = (await upload(club, club.ann)).messages
    assert "Solar" not in labels(report)
    await club.press(club.ann, "Solar", on=readiness)
    assert "Solar, Essence 1" in await club.run(club.ann, "sheet show")


async def test_the_reply_asks_for_a_type_if_no_other_card_does(club):
    await upload(club, club.ann, "# Zare\nDexterity 4, Melee 3")
    await club.refused_press(club.bo, "Solar", because="Only Ann or the GM")
    await club.press(club.ann, "Solar", on=club.card())
    assert "Solar, Essence 1" in await club.run(club.ann, "sheet show")


async def test_an_import_can_be_taken_back(club):
    await upload(club, club.ann)
    await club.press(club.ann, "Take it back")
    assert "Zare" not in await club.run(club.ann, "sheet list")


async def test_notes_are_for_their_owner_and_the_gm(club):
    await upload(club, club.ann, NOTE + "A long story.\n" * 600 + "The end.")
    for reader in club.ann, club.gm:
        notes = await club.press(reader, "Notes")
        assert notes.private
        assert STORY in notes
        await club.press(reader, "Next page")
        await club.press(reader, "Next page")
        assert "The end." in text(club.seen(by=reader)[-1])
        assert STORY in await exported(club, reader, character="Zare")
    assert "Only a character's player" in await club.press(club.bo, "Notes")
    assert STORY not in await exported(club, club.bo, character="Zare")
    assert not any(STORY in text(each) for each in club.seen(by=club.bo))


async def test_a_chain_of_undos_restores_traits_that_most_of_its_images_lack(club):
    await club.run(club.ann, "sheet create", name="Mel", traits="Melee 2, Willpower 5")
    before = str(await club.run(club.ann, "sheet show"))
    await club.run(club.ann, "sheet spend", pool="willpower")
    ((first,),) = club.sql("SELECT entries FROM tables")
    await club.run(club.ann, "sheet set", traits="Melee 4")
    await club.run(club.ann, "sheet spend", pool="willpower")
    await club.run(club.gm, "gm undo")
    assert "Melee 4" in await club.run(club.ann, "sheet show")
    await club.run(club.gm, "gm undo", entry=first)
    await club.press(club.gm, "Take back")
    assert await club.run(club.ann, "sheet show") == before


async def test_spending_rewrites_neither_notes_nor_charms(club):
    await upload(club, club.ann)
    await club.run(club.ann, "sheet spend", pool="willpower")
    ((image,),) = club.sql(
        "SELECT body FROM images WHERE body NOT NULL AND number = (SELECT max(number) FROM images)"
    )
    assert b"ferryman" not in image
    assert b"Brass" not in image


async def test_notes_and_charms_go_with_their_character(club):
    await upload(club, club.ann)
    before = await exported(club, club.ann)
    await club.run(club.ann, "sheet delete", character="Zare")
    await club.press(club.ann, "Delete")
    assert b"ferryman" not in next(
        iter((await attachments(club, await club.run(club.gm, "table export"))).values())
    )
    await club.run(club.gm, "gm undo")
    game = next(iter((await attachments(club, await club.run(club.gm, "table export"))).items()))
    other = club.server.create_text_channel("other")
    await club.run(club.gm, "table import", other, file=game)
    assert await exported(club, club.ann, other) == before
    await club.run(club.ann, "sheet set", traits="Charm: Second Wind, a remark")
    await club.run(club.ann, "privacy")
    await club.press(club.ann, "Delete my data")
    on_disk = b"".join(path.read_bytes() for path in club.database.parent.iterdir())
    assert [
        each for each in (b"ferryman", b"Brass Skin", b"Second Wind", b"Old Debts") if each in on_disk
    ] == []


async def test_an_export_imports_as_the_same_sheet_with_the_same_notes(club):
    await play_a_campaign(club)
    await club.run(club.ann, "check", pool="dex+melee", motes=3, virtue="valor")
    await club.run(club.gm, "gm wound", character="Mel", severity="Minor", name='A "graze", (deep)')
    await upload(club, club.bo)
    other = club.server.create_text_channel("other")
    await club.sit_down(other)
    for player in club.ann, club.bo:
        first = await exported(club, player)
        await upload(club, player, first, other)
        assert await exported(club, player, other) == first
        assert await club.run(player, "sheet show", other) == await club.run(player, "sheet show")
    await club.refuses(upload(club, club.bo, at=other), because="replace")
    await club.refuses(upload(club, club.ann, at=other, replace=True), because="Only Bo or the GM")
    assert "Melee" not in await upload(club, club.bo, "Name: Zare\nWits 1", other, replace=True)


async def test_an_import_can_be_taken_back_even_after_a_restart(club):
    await club.run(club.ann, "sheet create", name="Mel", traits="Dex 1")
    records = club.stored()[0]
    report = (await upload(club, club.ann)).message
    await club.restart()
    await club.refused_press(club.bo, "Take it back", on=report, because="Only Ann or the GM")
    await club.press(club.ann, "Take it back", on=report)
    assert club.stored()[0] == records
    assert [text(each) for each in club.seen()[-2:]] == [
        "Zare was taken back, and is no longer at the table.",
        "Ann takes back Zare.",
    ]


async def test_a_replaced_sheet_can_be_taken_back_until_it_is_played(club):
    await upload(club, club.ann)
    before = await exported(club, club.ann)
    await upload(club, club.ann, "Wits 1", name="Zare", replace=True)
    await club.press(club.ann, "Replace, and drop them")
    await club.press(club.ann, "Take it back")
    assert await exported(club, club.ann) == before
    await club.run(club.ann, "sheet spend", pool="willpower")
    await club.refused_press(club.ann, "Take it back", because="Play has moved on")


@pytest.mark.parametrize(
    ("options", "listed"),
    [
        ({}, "NPCs\nZare"),
        ({"npc": True, "count": 2}, "NPCs\nZare 1–2"),
        ({"npc": False}, "Gale: Zare (current)"),
    ],
)
async def test_a_gms_import_is_private(club, options, listed):
    public = len(club.seen())
    assert (await upload(club, club.gm, **options)).private
    assert listed in await club.run(club.gm, "sheet list")
    assert ("Zare" in await club.run(club.ann, "sheet list")) == (options.get("npc") is False)
    assert len(club.seen()) == public


async def test_a_gm_can_import_a_sheet_and_hand_it_over(club):
    await upload(club, club.gm, type="Solar")
    await club.run(club.gm, "sheet give", player=club.ann)
    assert "Dexterity 4" in await club.run(club.ann, "roll", dice="dex")


async def test_only_the_gm_makes_npcs(club):
    for options in {"npc": True}, {"count": 2}:
        await club.refuses(upload(club, club.ann, **options), because="Only the GM")


async def test_editing_a_sheet_in_its_form(club):
    await upload(club, club.ann)
    await club.refused(club.bo, "sheet edit", character="Zare", because="Only Ann or the GM")
    asked = await club.run(club.ann, "sheet edit")
    filled = boxes(asked)
    assert "Melee 3 (Swords +2)" in filled["sheet"].splitlines()
    assert filled["charms"] == "Charm: Brass Skin (5m; scene)"
    assert STORY in filled["notes"]
    await club.run(club.ann, "sheet spend", pool="willpower")  # which is no reason to lose the edit
    await club.restart()
    ratings = filled["sheet"].replace("Melee 3 (Swords +2)", "Lore 2").replace("Zare", "Ilse")
    answer = await club.fill(
        club.ann, asked, sheet=ratings, charms=filled["charms"] + "\nFox Step (1m)", notes=""
    )
    assert "Changed: now called Ilse, Lore 2, Fox Step," in answer
    shown = await club.run(club.ann, "sheet show")
    assert "Willpower 3/6\nAgency 3 · XP 12\n" in shown
    assert "Abilities\n●●○○○ Lore 2\nBackgrounds" in shown
    assert "Charms\nBrass Skin (5m; scene)\nFox Step (1m)" in shown
    assert STORY not in await exported(club, club.ann)


async def test_edit_on_the_reply_keeps_notes_too_long_for_the_form(club):
    await upload(club, club.ann, NOTE + "A long story.\n" * 2000)
    before = await exported(club, club.ann)
    asked = await club.press(club.ann, "Edit", on=club.card())
    assert list(boxes(asked)) == ["sheet", "charms"]
    await club.fill(
        club.ann, asked, **boxes(asked) | {"sheet": boxes(asked)["sheet"].replace("Melee 3", "Melee 5")}
    )
    assert await exported(club, club.ann) == before.replace("Melee 3", "Melee 5")
    assert club.shown() == "Zare\nChanged: Melee 3 → 5."
    assert text(club.seen()[-1]) == "Ann changes Zare: Melee 3 → 5."


async def test_an_edit_that_would_overwrite_a_change_is_handed_back(club):
    await upload(club, club.ann)
    asked = await club.run(club.ann, "sheet edit")
    await club.run(club.gm, "gm set", character="Zare", traits="Lore 1")
    answer = await club.refuses(club.fill(club.ann, asked, **boxes(asked)), because="nothing happened")
    (typed,) = (await attachments(club, answer)).values()
    assert boxes(asked)["sheet"] in typed.decode()


async def test_a_paste_with_a_clash_is_read_and_a_typed_one_refused(club):
    asked = await club.run(club.ann, "sheet create", name="Mel")
    assert "The first stands" in await club.fill(club.ann, asked, name="Mel", traits=WIKI + "Melee 5")
    await club.refused(club.ann, "sheet set", traits="Melee 3, Melee 5", because="Keep one of them")


async def test_an_edit_leaves_the_blank_lines_in_notes_that_fill_several_boxes(club):
    sheet = "Name: Zare\nType: Solar\n\nAgency 3\n\n--- Notes: nothing below this line is read ---\n"
    await upload(club, club.ann, sheet + "  A long story.\n\n" * 300)
    before = await exported(club, club.ann)
    asked = await club.run(club.ann, "sheet edit")
    await club.fill(club.ann, asked, **{name: box.strip() for name, box in boxes(asked).items()})
    assert await exported(club, club.ann) == before
