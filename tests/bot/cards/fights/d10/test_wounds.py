"""Health levels: on the sheet, on every roll, and as time passes."""

import pytest

from tests.club import attachments, boxes, labels, offers, text
from tests.d10s import MINION, arm, faces


@pytest.fixture
async def club(club):
    await arm(club, "2e")
    await club.run(club.gm, "gm wound", character="Zare", damage=3)
    return club


async def test_the_sheet_shows_the_track_and_the_figures(club):
    shown = (await club.run(club.bo, "sheet show")).replace("\N{NO-BREAK SPACE}", " ")
    assert "−0 🟥 −1 🟥🟥 −2 ⬜⬜ −4 ⬜ Incap ⬜" in shown
    assert "Dodge DV 3 · Parry DV 4 · Soak 8B/5L/4A" in shown


@pytest.mark.parametrize(
    ("command", "options", "shown"),
    [
        ("roll", {"dice": "dex+melee"}, "Melee 4 − wounds 1 = 7 dice"),
        ("roll", {"dice": "dex+melee+sword"}, "Sword 2 − wounds 1 = 9 dice"),
        ("odds", {"dice": "dex+melee"}, "− wounds 1 = 7 dice"),
        ("stunt", {"pool": "dex+melee", "level": 3}, "Take 10"),
        ("dramatic plan", {"rank": 1, "traits": "dex, melee"}, "− wounds 1 → 4"),
    ],
)
async def test_the_penalty_reaches_every_pool_with_an_attribute(club, command, options, shown):
    assert shown in await club.run(club.bo, command, **options)


@pytest.mark.parametrize("dice", ["8", "willpower", "str+4 damage"])
async def test_it_spares_bare_numbers_and_damage(club, dice):
    assert "wounds" not in await club.accepts(club.run(club.bo, "roll", dice=dice))


async def test_it_reaches_intervals_and_calls(club):
    await club.run(club.bo, "dramatic start", goal="Drill", rank=2, abilities="Dodge")
    assert offers(club.card())["Dexterity 4 + Dodge 3"].startswith("3 successes")
    await club.run(club.gm, "gm call", pool="dex+dodge", characters="Zare")
    assert "− wounds 1 = 6 dice" in await club.press(club.bo, "Roll")


async def test_levels_heal_with_time_or_at_the_gms_word(club):
    assert "heals 2 health levels" in await club.run(club.gm, "gm time", duration="4 days 5 hours")
    assert "A level heals in 1 hour" in await club.run(club.bo, "sheet show")
    await club.run(club.gm, "gm wound", character="Zare", damage=2, type="bashing")
    await club.run(club.gm, "gm heal", character="Zare", wound="1 lethal")
    assert "\n2 bashing:" in await club.run(club.bo, "sheet show")


async def test_changing_the_kind_of_fight_asks_before_it_heals(club):
    asked = await club.run(club.gm, "table settings", fights="5df")
    assert "heals Zare" in asked
    assert "Fights: 2e" in await club.run(club.gm, "table settings")
    await club.press(club.gm, "Change it", asked.message)
    assert "Health 4/4" in await club.run(club.bo, "sheet show")
    await club.run(club.gm, "gm undo")
    assert "3 lethal" in await club.run(club.bo, "sheet show")


async def test_a_fall_and_a_charms_cost_mark_levels(club):
    await club.run(club.ann, "charm set", name="Bleed", cost="1hl", effect="+1")
    await club.run(club.ann, "roll", dice="dex+archery+bleed")
    await club.run(club.ann, "prowess breath", vacuum=True)
    await club.press(club.ann, "Advance")
    await club.press(club.ann, "Apply 1 level")
    assert "1 lethal, 1 bashing" in await club.run(club.ann, "sheet show")
    await club.run(club.ann, "sheet set", traits="Intelligence 1")
    club.dice.randint = lambda low, high: 7
    await club.run(club.ann, "prowess fall", yards=100)
    await club.press(club.ann, "Apply to Health", club.card())
    assert "Incapacitated" in await club.run(club.ann, "sheet show")


async def test_a_sheet_survives_edit_and_export(club):
    await club.run(
        club.bo, "sheet set", traits="Health levels: -0, -1x3, -2x4, -4, Incap, Hardness 4, Damage 5B"
    )
    before = await club.run(club.bo, "sheet show")
    assert before.count("⬜") == 7
    form = await club.run(club.bo, "sheet edit")
    await club.fill(club.bo, form, **boxes(form))
    assert await club.run(club.bo, "sheet show") == before
    (file,) = (await attachments(club, await club.run(club.bo, "sheet export"))).items()
    await club.run(club.bo, "sheet import", file=file, name="Twin")
    assert (await club.run(club.bo, "sheet show")).replace("Twin", "Zare") == before


async def test_a_group_is_changed_at_once(club):
    await club.run(club.gm, "gm npc", name="Thug", traits=MINION, count=3)
    await club.run(club.gm, "sheet set", character="Thug", traits="Soak 5")
    assert "Soak 5B/5L" in await club.run(club.gm, "sheet show", character="Thug 3")
    await club.refused(club.gm, "sheet set", character="Thug", name="Bob", because="one at a time")


@pytest.mark.parametrize(("successes", "winner"), [(3, "Zare"), (4, "Mel")])
async def test_a_roll_must_exceed_a_mental_dv(club, successes, winner):
    club.dice.load(*faces(successes, 8))
    await club.run(club.ann, "roll", dice="wits+archery", against="Zare")
    assert "Dodge MDV 3" in labels(club.card())  # (5 + 0 + 3) / 2, less her wounds
    assert f"{winner} wins" in await club.press(club.bo, "Dodge MDV")


async def test_an_npcs_mental_dv_is_not_shown(club):
    await club.run(club.gm, "gm npc", name="Boss", traits="Wits 2, Willpower 9, Integrity 5, Essence 4")
    await club.run(club.gm, "roll", dice="wits+archery", character="Mel", against="Boss")
    card = club.card()
    await club.press(club.gm, "GM panel")
    await club.press(club.gm, "Dodge MDV 9")
    assert "Boss: a mental DV, which" in text(club.now(card))


async def test_a_sheet_deleted_before_the_kind_of_fight_changed_comes_back(club):
    await club.run(club.bo, "sheet delete", character="Zare")
    await club.press(club.bo, "Delete")
    entry = club.sql("SELECT max(number) FROM journal")[0][0]
    await club.run(club.gm, "table settings", fights="5dF")
    assert "is undone" in await club.run(club.gm, "gm undo", entry=entry)
    assert "Health 4/4" in await club.run(club.bo, "sheet show", character="Zare")


async def test_changing_a_weapon_keeps_the_figures_that_the_command_lacks(club):
    await club.run(club.bo, "sheet weapon", name="Sword", accuracy=3, damage=3)
    assert "defence +1" in await club.run(club.bo, "sheet show")


async def test_armour_with_a_lone_figure_keeps_its_name_and_a_typed_soak_comes_off(club):
    await club.run(club.ann, "sheet set", traits="Armour: Breastplate 4")
    await club.run(club.ann, "sheet set", traits="Soak 9")
    await club.run(club.ann, "sheet set", remove="Soak")
    shown = await club.run(club.ann, "sheet show")
    assert "Breastplate: 4L/4B" in shown
    assert "Soak 6B/5L" in shown


async def test_at_5df_the_start_of_a_specialty_outranks_a_weapons_name(club):
    await club.run(club.gm, "gm heal", character="Zare")
    await club.run(club.gm, "table settings", fights="5dF")
    await club.run(club.bo, "sheet set", traits="Melee 4 (Swords +3)")
    assert "Swords 3" in await club.run(club.bo, "roll", dice="dex+melee+sword")
