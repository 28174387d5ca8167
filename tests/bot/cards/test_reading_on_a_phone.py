"""What leads each card, what is small print, and what is no longer sent at all."""

import pytest

from tests.club import labels, raw_text
from tests.d10s import MINION, arm, faces
from tests.fighting import choices

BODY = "Str 3, Dex 4, Sta 2, Wits 3, Melee 3, Athletics 2, Essence 2, Aspect: Bold, Weapon: Sword (+1, 4L)"


@pytest.fixture
async def mel(club):
    await club.run(club.ann, "sheet create", name="Mel", type="Solar", traits=BODY)
    return club


async def test_a_roll_leads_with_its_result_and_the_log_has_no_heading(mel):
    mel.dice.load(*faces(2, 7))
    rolled = await mel.run(mel.ann, "roll", dice="dex+melee")
    result, *working = rolled.message.embeds[0].description.splitlines()
    assert result == "### **2 successes**"
    assert [line[:3] for line in working] == ["-# ", "-# "]
    log = raw_text((await mel.run(mel.ann, "table log")).message)
    assert "**2 successes**" in log
    assert "###" not in log
    assert "-#" not in log


async def test_a_sheet_draws_ratings_as_dots_and_pools_as_bars(mel):
    await mel.run(mel.ann, "roll", dice="dex+melee+4m")
    lines = (await mel.run(mel.ann, "sheet show")).splitlines()
    assert "●●●●○ Dexterity 4" in lines
    assert "██████░░░░ Personal 7/11" in lines


async def test_changing_a_sheet_says_what_changed_and_links_to_the_rest(mel):
    answer = await mel.run(mel.ann, "sheet set", traits="Melee 4")
    assert answer.splitlines() == ["Mel", "Changed: Melee 3 → 4."]
    assert "Dexterity 4" in await mel.press(mel.ann, "See the sheet")


async def test_starting_joining_and_ending_a_fight_send_nothing_in_private(mel):
    started = await mel.run(mel.gm, "fight start")
    assert [message.flags.ephemeral for message in started.messages] == [False]
    joined = await mel.press(mel.ann, "Join")
    assert not any(message.flags.ephemeral for message in joined.messages)
    assert "Chance roll" in labels((await mel.press(mel.ann, "Spend on my initiative")).message)
    ended = await mel.run(mel.gm, "fight end")
    assert [message.flags.ephemeral for message in ended.messages] == [False]


@pytest.mark.parametrize("kind", ["5dF", "1e", "2e"])
async def test_the_attack_form_offers_the_charms_that_help_an_attack(club, kind):
    await club.run(club.gm, "table settings", fights=kind)
    await club.run(club.ann, "sheet create", name="Mel", type="Solar", traits=BODY)
    await club.run(club.ann, "charm set", name="Tiger", cost="3m", effect="+2 on Melee")
    await club.run(club.ann, "charm set", name="Owl", cost="1m", effect="+2 on Lore")
    await club.run(club.gm, "gm npc", name="Thug", traits=BODY)
    await club.run(club.gm, "fight start", characters="Mel")
    await club.press(club.gm, "Begin")
    await club.run(club.gm, "fight join", character="Thug")
    asked = await club.press(club.ann, "Attack with")
    tiger, *others = choices(asked, "charms")
    assert tiger == "Tiger · 3 motes: +2 on Melee"
    assert not any("Owl" in each for each in others)
    two_motes = next(each for each in others if each.startswith("Excellency · 2 motes"))
    await club.accepts(club.fill(club.ann, asked, target=["Thug"], charms=[tiger, two_motes]))
    assert "Personal 6/11" in await club.run(club.ann, "sheet show")


async def test_a_defences_stunt_shows_the_dv_of_each_level(club):
    await arm(club, "2e")
    club.dice.load(*faces(6, 13))
    await club.run(club.ann, "fight attack", target="Zare")
    await club.fill(club.bo, await club.press(club.bo, "Stunt"), description="I roll behind the cart")
    assert "Level 1: DV 6, a miss" in labels(club.card())
    await club.press(club.gm, "Level 1")
    assert "DV 6, with a level 1 stunt" in club.shown()


async def test_time_passing_counts_down_no_npcs_wounds(club):
    await arm(club, "2e")
    await club.run(club.gm, "gm npc", name="Thug", traits=MINION)
    await club.run(club.gm, "gm wound", character="Thug", damage=1, type="lethal")
    answer = await club.run(club.gm, "gm time", duration="1 minute")
    assert answer.splitlines() == ["GM override: Time passes: 1 minute."]


async def test_a_reward_offers_only_what_there_is_room_for(mel):
    await mel.run(mel.ann, "stunt", pool="dex+melee", level=2, difficulty=1)
    await mel.press(mel.ann, "Take")
    assert labels(mel.card()) == []
    await mel.run(mel.ann, "stunt", pool="dex+melee+2m", level=2, difficulty=1)
    await mel.press(mel.ann, "Take")
    await mel.press(mel.gm, "Grant reward")
    assert labels(mel.card()) == ["2 motes"]


async def test_a_rank_test_offers_no_reroll_that_cannot_succeed(club):
    club.dice.load(3, 3, 4, 4)
    await club.run(club.ann, "rank test", rank="Poor", against="Superb")
    menus = [control for row in club.card().components for control in row.children]
    hints = [option.description for menu in menus for option in getattr(menu, "options", [])]
    assert "0.0% to succeed" not in hints


async def test_a_charm_with_only_a_name_says_what_it_lacks(mel):
    assert "does nothing yet" in await mel.run(mel.ann, "charm set", name="Tiger Step")


async def test_a_weapon_for_d10s_is_confirmed_with_its_ability(club):
    await arm(club, "2e")
    answer = await club.run(club.ann, "sheet set", traits="Weapon: Longbow (+1, 2L, rate 3, long range)")
    assert "long range, Archery)" in answer
