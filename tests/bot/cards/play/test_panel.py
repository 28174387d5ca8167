import asyncio

import pytest

from tests.club import all_at_once, attachments, labels, text
from tests.tapping import HERO, Phone, count_from_the_panel, hero


@pytest.mark.parametrize("kind", ["5dF", "1e", "2e"])
async def test_the_taps_are_within_their_targets(club, kind):
    counts = await count_from_the_panel(club, kind)
    assert list(counts.values())[:5] == [10, 2, 2, 2, 2]
    assert any("Bran attacks Bandit" in text(each) for each in club.seen())


async def test_each_next_step_is_offered_from_no_table_to_a_character(empty):
    gm = await Phone(empty, empty.gm).open()
    await gm.tap("Open a table")
    assert "The table is open" in empty.shown()

    ann = Phone(empty, empty.ann)
    ann.message = (await empty.press(empty.ann, "Play", empty.card())).message
    assert ann.labels == ["Join the table"]
    await ann.tap("Join the table", "Ready-made")
    await ann.send(name="Mel", hero=["Archer"])
    assert "Personal 12/12" in ann.text  # 3 × Essence 2 + Willpower 6
    await ann.tap("Gain 1 Limit")
    assert "Limit 1/10" in ann.text


async def test_the_panel_follows_the_game_and_an_undo(club):
    ann = await hero(club)
    await club.run(club.gm, "gm set", character="Mel", willpower=2)
    assert "Willpower 2/5" in ann.text
    await club.run(club.gm, "gm undo")
    assert "Willpower 5/5" in ann.text


async def test_it_shows_only_the_rules_that_are_played(club):
    await club.run(club.gm, "table settings", rules="Prowess")
    ann = await hero(club)
    assert not {"Start a task", "Propose a twist", "Spend 1 Agency"} & set(ann.labels)
    await ann.tap("Roll", "Dexterity")
    assert not {"Stunt", "Use 5dF"} & set(ann.labels)


async def test_a_roll_shows_its_pool_price_and_odds_first(club):
    ann = await hero(club)
    await ann.tap("Roll or stunt", "Dexterity", "Melee", "Swords", "Tiger Step", "Difficulty 1")
    assert "Keen Eye" not in ann.labels
    assert "12 dice" in ann.text
    assert "99.8% to meet difficulty 1" in ann.text  # 1 − 0.6¹²
    assert "It costs 3 motes" in ann.text
    assert "/roll dexterity+melee+swords+tiger step vs 1" in ann.text
    assert "Personal 11/11" in await club.run(club.ann, "sheet show")

    club.dice.load(10, 7, *[2] * 10)
    await ann.tap("Roll")
    assert "3 successes" in club.shown()
    assert "Personal 8/11" in ann.text
    assert ann.offers["dexterity+melee+swords+tiger step vs 1"] == "12 dice · 3 motes"


async def test_a_check_is_built_in_the_same_way(club):
    ann = await hero(club)
    await ann.tap("Roll or stunt", "Use 5dF", "Dexterity", "Melee", "Excellency: 2", "Target 15")
    assert "10 + 5dF" in ann.text
    assert "0.4% to meet 15" in ann.text  # 1 in 243
    club.dice.load(1, 1, 0, 0, 0)
    await ann.tap("Roll")
    assert "Personal 9/11" in ann.text
    assert ann.offers["Check: dexterity+melee vs 15"] == "8 + 5dF"


async def test_a_secret_roll_is_never_offered_again_in_public(club):
    ann = await hero(club)
    before = len(club.seen())
    await ann.tap("Roll or stunt", "Wits", "Lore", "In secret", "Roll")
    assert len(club.seen()) == before
    assert "wits+lore" not in ann.labels


async def test_a_stunt_is_rated_from_the_gms_panel_and_taken_from_the_players(club):
    gm = await Phone(club, club.gm).open()
    ann = await hero(club)
    await ann.tap("Roll or stunt", "Dexterity", "Melee", "Stunt")
    await ann.send(description="I run up the wall")
    assert "Mel: a stunt" in gm.text
    await club.press(club.gm, "Level 2", (await gm.tap("Mel: a stunt")).messages[-1])
    assert "Mel: a stunt" not in gm.text
    await club.press(club.ann, "Take 6", (await ann.tap("Answer the stunt")).message)
    assert "6 successes" in club.shown()


async def test_a_reward_that_waits_is_called_one(club):
    ann = await hero(club)
    await ann.tap("Spend 1 mote", "Spend 1 Willpower")
    await club.run(club.ann, "stunt", pool="dex+melee", level=2)
    await club.press(club.ann, "Take", club.card())
    await club.press(club.gm, "Grant reward")
    assert "Take my reward" in ann.labels


async def test_every_task_is_in_reach_when_the_panel_has_no_room(club):
    ann = await hero(club)
    for goal in "Dig", "Sew", "Row", "Pry":
        await club.accepts(club.run(club.ann, "dramatic start", goal=goal, rank=2, abilities="Lore"))
    assert "Task: Dig" not in ann.labels
    assert "Dig" in await ann.tap("More…", "Task: Dig")


async def test_what_an_undo_would_take_back_is_one_line_of_small_print(club):
    await hero(club)
    gm = await Phone(club, club.gm).open()
    await club.run(club.ann, "check", pool="dex+melee")
    (line,) = [each for each in gm.text.splitlines() if "Undo takes back" in each]
    assert "Dice" in line
    assert "-#" not in line.partition("Undo")[2]


async def test_two_calls_that_wait_are_told_apart(club):
    ann = await hero(club)
    for pool in "per+awareness", "wits+lore":
        await club.accepts(club.run(club.gm, "gm call", pool=pool))
    assert ann.text.index("per+awareness") < ann.text.index("wits+lore")
    assert "wits+lore" in await ann.tap("Answer the call for a roll (2)")


async def test_a_charm_is_used_and_ended_and_a_track_changed(club):
    ann = await hero(club)
    assert "Tiger Step" not in ann.labels  # it needs a roll
    await ann.tap("Brass Skin")
    assert "5 committed" in ann.text
    await ann.tap("End Brass Skin", "Gain 1 Limit", "Another amount")
    await ann.send(way=["Gain"], amount="2")
    assert "Limit 3/10" in ann.text
    assert "Personal 8/11" in ann.text


async def test_a_charm_that_is_only_a_name_asks_for_its_cost(club):
    ann = await hero(club, f"{HERO}, Charm: Old Trick")
    await ann.tap("Old Trick")
    await ann.send(cost="2m", effect="+1 soak", lasts="scene")
    assert "2 committed" in ann.text


async def test_an_old_panel_never_spends_for_another_character(club):
    ann = await hero(club)
    await club.restart()
    await club.run(club.ann, "sheet create", name="Zare", traits="Dex 2")
    before = club.stored()
    assert "nothing happened" in await ann.tap("Spend 1 Willpower")
    assert club.stored() == before
    assert ann.text.startswith("Zare")
    await ann.tap("Characters", "Mel")
    assert ann.text.startswith("Mel")


async def test_a_task_and_a_twist_start_from_forms(club):
    ann = await hero(club)
    await ann.tap("Start a task")
    await ann.send(goal="Read the scroll", rank=["Rank 1, Prepared: 5 successes"], abilities=["Lore"])
    assert "Perception 3 + Lore 2" in labels(club.card())
    await ann.tap("Propose a twist")
    await ann.send(idea="It is in my own hand")
    for member in club.bo, club.cy:
        await club.react(member, "✅")
    gm = await Phone(club, club.gm).open()
    await club.press(club.gm, "🤷", (await gm.tap("Scene change")).messages[-1])
    assert "The twist happens" in club.shown()


async def test_a_twist_and_a_call_in_a_private_thread_are_for_its_members(club):
    await club.run(club.cy, "sheet create", name="Cass", traits="Wits 2")
    await hero(club)
    cellar = club.private_thread("cellar")
    ann = await Phone(club, club.ann, cellar).open()
    await ann.tap("Propose a twist")
    assert "Among Ann, Bo and the GM" in await ann.send(idea="A trapdoor")
    gm = await Phone(club, club.gm, cellar).open()
    await gm.tap("Call a roll")
    called = await gm.send(first=["Wits"])
    assert "Mel" in text(called.messages[-1])
    assert "Cass" not in text(called.messages[-1])


async def test_a_called_roll_lists_the_rollers_own_charms(club):
    ann = await hero(club)
    await club.run(club.gm, "gm call", pool="per+awareness")
    await ann.tap("Spend or stunt", on=club.card())
    keen_eye = [each for each in ann.choices("chosen") if "Keen Eye" in each or "Tiger" in each]
    assert len(keen_eye) == 1
    await ann.send(chosen=keen_eye)
    assert "7 dice" in club.shown()


async def test_the_gm_runs_a_game_from_their_panel(club):
    ann = await hero(club)
    gm = await Phone(club, club.gm).open()
    await gm.tap("Award XP")
    await gm.send(amount="9")
    assert "XP 9" in ann.text
    await gm.tap("Undo #")
    assert "XP 9" not in ann.text
    await ann.tap("Brass Skin")
    await gm.tap("End the scene")
    assert "Personal 6/11" in ann.text
    await gm.tap("An hour")
    assert "Personal 10/11" in ann.text


async def test_a_player_sees_no_npc_on_any_page(club):
    await club.run(club.gm, "gm npc", name="Hidden One", traits="Dex 3")
    ann = await hero(club)
    for page in "Characters", "More…":
        await ann.tap(page)
        assert "Hidden" not in ann.text + " ".join(ann.labels)
        await ann.tap("Back")


async def test_a_direct_message_lists_what_waits_at_every_table(club):
    other = club.server.create_text_channel("other")
    await club.sit_down(other)
    await club.run(club.ann, "stunt", pool="5")
    await club.run(club.bo, "bid scene", other, idea="A twist")
    listed = text((await club.gm.user.slash("play")).response.message)
    assert f"in <#{club.channel.id}>" in listed
    assert f"in <#{other.id}>" in listed
    assert "Nothing waits on you" in text((await club.zed.user.slash("play")).response.message)


async def test_a_draft_is_in_no_export_and_is_erased(club):
    ann = await hero(club)
    await ann.tap("Roll or stunt", "Dexterity", "Melee", "Tiger Step")
    exported = await attachments(club, await club.run(club.gm, "table export"))
    assert not any(b"Draft" in each for each in exported.values())
    await club.run(club.ann, "privacy")
    await club.press(club.ann, "Delete my data")
    assert "Tiger" not in repr(club.stored())
    assert "Tiger" not in ann.text


async def test_a_double_tap_passes_time_and_pays_for_a_roll_once(club):
    ann = await hero(club)
    await club.run(club.ann, "roll", dice="dex+melee+tiger")
    gm = await Phone(club, club.gm).open()
    for phone, label in (ann, "dex+melee+tiger"), (gm, "An hour"):
        panel = phone.panel
        async with all_at_once(club):
            await asyncio.gather(*(club.use_control(phone.member, label, panel) for _ in range(2)))
    assert "Personal 9/11" in ann.text  # 11 − 3 − 3 + 4


async def test_the_gms_panel_works_after_a_move_in_another_thread(club):
    gm = await Phone(club, club.gm).open()
    await club.run(club.bo, "roll", club.thread("aside"), dice="3")
    await club.accepts(gm.tap("End the scene"))


async def test_erased_words_leave_an_open_panel(club):
    await hero(club)
    gm = await Phone(club, club.gm).open()
    await club.run(club.ann, "roll", dice="3", note="My own words")
    assert "My own words" in gm.text
    await club.run(club.ann, "privacy")
    await club.press(club.ann, "Delete my data")
    assert "My own words" not in gm.text


async def test_a_full_panel_can_be_paged_and_motes_are_on_a_long_menus_first_page(club):
    words = [a + b for a in "abcde" for b in "abcdef"]
    ann = await hero(club, ", ".join([HERO, "XP 5", *(f"Charm: Art {each} (1m; +1)" for each in words)]))
    for each in words:
        effects = ", ".join(["+1 on Investigation", "+1 on Bureaucracy", "+1 on Linguistics"] * 2)
        await club.run(club.gm, "gm effect", characters="Mel", name=each * 32, effect=effects)
    for goal in "One", "Two":
        await club.run(club.ann, "dramatic start", goal=goal, rank=1)
    await ann.tap("Next page")
    assert "Page 2" in ann.text
    await ann.tap("Roll or stunt", "Dexterity", "Melee")
    assert "Excellency: 8 motes" in ann.labels


async def test_a_track_is_never_taken_for_peripheral_motes(club):
    ann = await hero(club, f"{HERO}, Track: Peri 2/4")
    await ann.tap("Spend 1 Peri")
    assert "Peri 1/4" in ann.text


async def test_the_builder_offers_only_what_it_can_roll(club):
    ann = await hero(club, "Str 2, Athletics 2 (Strength, Stealth), Craft (Fire) 2, Craft (Air) 1")
    await ann.tap("Roll or stunt", "Strength", "Athletics", "In secret")
    assert not {"Stealth 0", "Craft 0", "Craft 2", "Strength", "Use 5dF"} & set(ann.labels)
    assert "secret: True" in ann.text


async def test_the_gm_ends_a_fight_and_changes_its_kind_by_tapping(club):
    await hero(club)
    await club.run(club.gm, "gm wound", character="Mel", severity="Minor")
    gm = await Phone(club, club.gm).open()
    assert "Minor" in gm.text
    await gm.tap("Start a fight", "End the fight", "More…")
    await gm.tap("Choose our rules", on=(await gm.tap("Settings")).messages[-1])
    await gm.send(fights=["2e, with d10s, DVs and ticks. This heals everyone"])
    assert "Fights: 2e" in await club.run(club.gm, "table settings")
