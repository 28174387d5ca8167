"""A table shows only the rules that it plays."""

from tests.club import labels, raw_text

FIGHTS_ONLY = ("Agency", "Health", "Dodge")


async def test_sheets_and_help_show_only_what_is_played_but_every_command_works(empty):
    await empty.run(empty.gm, "table open", rules="stunts, tasks")
    await empty.run(empty.ann, "table join")
    await empty.run(empty.ann, "sheet create", name="Mel", traits="Dex 3, Stamina 2, Athletics 2")
    sheet = await empty.run(empty.ann, "sheet show")
    assert not any(each in sheet for each in (*FIGHTS_ONLY, "Action point", "Brawn"))
    tour = await empty.run(empty.ann, "help")
    assert "/stunt" in tour
    assert "/fight" not in tour
    assert "/bid" not in tour
    assert "Fights" not in labels(tour.message)
    assert not (await empty.run(empty.ann, "check", pool="dex+athletics")).private

    await empty.run(empty.gm, "table settings", rules="all")
    assert "Agency" in await empty.run(empty.ann, "sheet show")
    await empty.run(empty.gm, "gm undo")
    assert "Agency" not in await empty.run(empty.ann, "sheet show")


async def test_the_gm_chooses_on_the_welcome_card(club):
    form = await club.press(club.gm, "Choose our rules")
    await club.fill(club.gm, form, rules=["Prowess"])
    assert "Rules: Prowess\n" in await club.run(club.ann, "table settings")
    await club.refused(club.gm, "table settings", rules="chess", because="chess")


async def test_help_names_commands_by_mention(club):
    ids = {each.name: each.id for each in await club.env.bot.tree.fetch_commands()}
    tour = raw_text((await club.run(club.ann, "help")).message)
    assert tour.startswith("What do you want to do?")
    assert f"</sheet import:{ids['sheet']}>" in tour
    assert f"</roll:{ids['roll']}>" in tour
