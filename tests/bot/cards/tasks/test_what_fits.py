"""A task knows which Abilities fit it, and any pair can still be reached by tapping."""

import pytest

from rules.characters.traits import ABILITIES
from tests.club import attachments, every_offer, labels, offers, text
from tests.fighting import choices

MEL = "Intelligence 3, Dexterity 5, Strength 2, Craft 4 (Gliders), Lore 2, Archery 5, Essence 2, Willpower 6"
RANK_2 = "Rank 2, Trained: 15 successes"


@pytest.fixture
async def club(club):
    await club.run(club.ann, "sheet create", name="Mel", type="Solar", traits=MEL)
    return club


async def glider(club, **options):
    return await club.run(club.ann, "dramatic start", goal="Build a glider", **{"rank": 2} | options)


async def tick(club, member, **ticked):
    return await club.fill(member, await club.press(member, "Abilities that fit"), **ticked)


async def choose(club, member, *choices):
    """Opens Any pair, and makes each choice on it. Returns it as it then is."""
    panel = (await club.press(member, "Any pair")).message
    for label in choices:
        await club.accepts(club.press(member, label, club.now(panel)))
    return club.now(panel)


async def test_until_they_are_named_nothing_is_promised(club):
    card = await glider(club, deadline="1 day")
    assert "Which Abilities fit" in card
    assert "✅" not in card
    assert offers(card.message) == {}
    plan = await club.run(club.ann, "dramatic plan")
    assert "Which Abilities fit" in plan
    assert "Archery" not in plan


@pytest.mark.parametrize("typed", ["Craft, Lore", "craft lore", "cra and LORE,", "Craft & Lore", None])
async def test_the_menus_and_the_plan_use_only_what_fits(club, typed):
    if typed:
        await glider(club, abilities=typed)
    else:
        await glider(club)
        await tick(club, club.ann, abilities=["Craft 4", "Lore 2"])
    steady = [each for each in offers(club.card()) if not each.startswith("Hurry")]
    assert steady[0] == "Dexterity 5 + Craft 4"
    assert len(steady) == 6
    plan = await club.run(club.ann, "dramatic plan")
    assert "3 hours in all" in plan  # 5, three times
    assert "Archery" not in plan


async def test_only_abilities_can_be_named(club):
    for typed, why in (
        ("Craft, Strength", "Strength isn't an Ability"),
        ("gliders", "Gliders isn't an Ability"),
    ):
        await club.refused(club.ann, "dramatic start", goal="Fly", rank=1, abilities=typed, because=why)


async def test_the_leader_ticks_once_and_the_gm_changes_them(club):
    await glider(club)
    await club.refused_press(club.bo, "Abilities that fit", because="Only Ann or the GM")
    await tick(club, club.ann, abilities=["Craft 4", "Archery 5"])
    assert "Abilities that fit" not in labels(club.card())
    await club.press(club.gm, "Overrule")
    await tick(club, club.gm, abilities=["Craft 4"], unfit=["Dexterity 5", "Strength 2"])
    assert list(offers(club.card())) == ["Intelligence 3 + Craft 4", "Hurry: Intelligence 3 + Craft 4"]


@pytest.mark.parametrize("fit", [["Craft 4", "Lore 2"], []])
async def test_a_slow_first_pair_misses_the_deadline(club, fit):
    await club.run(club.ann, "dramatic start", goal="Build a glider")
    form = await club.press(club.gm, "Give direction")
    pair = {"attribute": ["Intelligence 3"], "ability": ["Lore 2"]}
    await club.fill(club.gm, form, rank=[RANK_2], abilities=fit, **pair, deadline="1 day")
    assert "can't be met without a Hurry" in club.shown()
    assert list(offers(club.card())) == ["Intelligence 3 + Lore 2", "Hurry: Intelligence 3 + Lore 2"]
    if fit:
        plan = await club.run(club.ann, "dramatic plan")
        assert "1 Intelligence 3 + Lore 2 → 3" in plan
        assert "4 weeks in all" in plan  # 3, then 5, 4 and 3


async def test_a_tangent_is_marked_until_the_gm_lets_it_fit(club):
    await glider(club, abilities="Craft")
    panel = await choose(club, club.ann, "Dexterity 5", "Archery 5")
    assert "This is a tangent" in text(panel)
    await club.press(club.ann, "Bank 5", panel)
    assert labels(club.now(panel)) == []
    assert "Dexterity 5 + Archery 5 → 5 (a tangent)" in club.shown()
    await club.press(club.gm, "Overrule")
    await club.press(club.gm, "Let Dexterity + Archery fit")
    assert "tangent" not in club.shown()
    assert "Intelligence 3 + Archery 5" in offers(club.card())


async def test_fortitude_a_hurry_a_specialty_and_charms_by_tapping(club):
    await club.run(club.ann, "charm set", name="Deft Hands", cost="3m", effect="+2 on Craft")
    await club.run(club.ann, "charm set", name="True Aim", cost="1m", effect="+2 on Archery")
    await glider(club, rank=3, abilities="Craft")
    await club.press(club.ann, "Intelligence 3 + Craft 4")
    assert offers(club.card())["Fortitude: Intelligence 3 + Craft 4"].startswith("1 Willpower: 4 successes")
    log = await club.run(club.gm, "table log")
    panel = await choose(club, club.ann, "Intelligence 3", "Craft 4", "Gliders")
    assert await club.run(club.gm, "table log") == log
    assert "Bank 4 with Fortitude, for 1 Willpower" in labels(panel)
    assert "True Aim" not in labels(panel)

    await club.restart()
    for label in "Deft Hands", "Excellency: 3 motes", "Excellency: 1 mote":
        await club.press(club.ann, label, club.now(panel))
    assert not any(each.startswith("Bank") for each in labels(club.now(panel)))
    club.dice.load(*[7] * 5, *[2] * 6)
    await club.press(club.ann, "Hurry with Fortitude, for 4 motes and 2 Willpower", club.now(panel))
    assert "9/25 ████░░░░░░\n1 hour" in club.shown()
    assert "Personal 8/12" in club.shown()
    assert "Willpower 4/6" in club.shown()


async def test_only_the_leader_or_the_gm_puts_an_interval_together(club):
    await glider(club)
    await club.refused_press(club.bo, "Any pair", because="Only Ann or the GM")
    assert "Refuse this pair" not in labels(await choose(club, club.ann, "Strength 2", "Lore 2"))


async def test_the_gm_reaches_the_last_pair_of_a_long_sheet(club):
    names = [name for name in ABILITIES if name not in ("Insight", "Presence", "War")]
    await club.run(club.bo, "sheet create", name="Bran", traits=f"Wits 1, War 1, {' 2, '.join(names)} 2")
    await club.run(club.bo, "dramatic start", goal="Muster", rank=1)
    await tick(club, club.bo, abilities1=["War 1"])
    assert "Wits 1 + War 1" in offers(club.card())
    panel = await choose(club, club.gm, "Wits 1")
    assert len(await every_offer(club, club.gm, panel)) == len(names) + 2
    await club.press(club.gm, "Travel 2", club.now(panel))
    await club.press(club.gm, "Make it the first pair", club.now(panel))
    assert "first pair: Wits + Travel" in text(club.find(club.bo, "Any pair"))


async def test_a_draft_is_in_no_export_and_goes_with_its_leader(club):
    await glider(club)
    await choose(club, club.gm, "Strength 2", "Craft 4", "Gliders")
    exported = await attachments(club, await club.run(club.gm, "table export"))
    assert not any(b"Draft" in each for each in exported.values())
    await club.run(club.ann, "privacy")
    await club.press(club.ann, "Delete my data")
    assert "Gliders" not in repr(club.stored())


async def test_a_reopened_task_has_its_controls_and_passes_its_extra_time(club):
    await glider(club, rank=1, abilities="Craft")
    await club.press(club.ann, "Dexterity 5 + Craft 4")
    await club.press(club.gm, "Let 1 hour pass for everyone")
    await club.run(club.gm, "gm task", successes=1)
    assert "Overrule…" in labels(club.card())
    await club.press(club.gm, "Overrule")
    await club.refused_press(club.gm, "Dexterity + Craft", because="time has passed")
    await club.press(club.ann, "Intelligence 3 + Craft 4")
    assert "Time passes: 1 hour" in await club.press(club.gm, "Let another 1 hour pass for everyone")
    assert labels(club.card()) == []


async def test_only_the_abilities_of_the_sheets_own_game_are_offered(club):
    await club.run(club.bo, "sheet create", name="Bran", traits="Charisma 3, Wits 2, Lore 1, Sail 4")
    await club.run(club.bo, "dramatic start", goal="Muster", rank=1)
    form = await club.press(club.bo, "Abilities that fit")
    boxes = {row["component"]["custom_id"]: row["component"] for row in form.result.modal["components"]}
    assert list(boxes) == ["abilities", "unfit"]
    offered = [each["label"] for each in boxes["abilities"]["options"]]
    assert offered[:3] == ["Sail 4", "Lore 1", "Archery 0"]
    assert len(offered) == 25
    assert "Alertness 0" not in offered


async def test_a_trait_that_can_be_either_half_is_offered_as_an_ability(club):
    await club.run(
        club.bo, "sheet create", name="Zare", type="Solar", traits="Manipulation 3, Presence 4, Lore 2"
    )
    await club.run(club.bo, "play")
    form = await club.press(club.bo, "Start a task")
    assert "Presence" in choices(form, "abilities")
    await club.run(club.bo, "dramatic start", goal="Win the crowd", rank=2)
    form = await club.press(club.bo, "Abilities that fit")
    assert "Presence 4" in choices(form, "abilities")
    suggested = await club.bo.autocomplete(club.channel, "dramatic interval", "ability", "pres")
    assert suggested[0]["value"] == "Presence"
