"""Attacks on d10s, from the command or the tracker to the wound."""

import pytest

from tests.club import labels, offers, text
from tests.d10s import MINION, ZARE, arm, faces
from tests.fighting import count_a_turn, count_taps


@pytest.fixture
async def second(club):
    return await arm(club, "2e")


@pytest.fixture
async def first(club):
    """A 1e fight in which Mel is up, and Zare has yet to act."""
    await arm(club, "1e")
    club.dice.load(10, 1)
    await club.run(club.gm, "fight start", characters="Mel, Zare")
    await club.press(club.gm, "Begin")
    return club


async def make_room_for_a_reward(club, player):
    await club.run(player, "sheet spend", pool="motes", amount=2)
    await club.run(player, "sheet spend", pool="willpower")


def attack_card(club):
    return next(each for each in reversed(club.seen()) if each.embeds and " attack" in each.embeds[0].title)


async def test_a_stunt_is_rated_taken_and_rewarded_on_one_card(second):
    club = second
    await make_room_for_a_reward(club, club.ann)
    await club.run(club.ann, "fight attack", target="Zare", description="I run up the wall")
    await club.refused_press(club.ann, "Level 3", because="Only the GM")
    await club.press(club.gm, "Level 2")
    assert "Take 9: 100.0% to hit, 95.3% to wound" in club.shown()  # 1 − 0.6⁶
    await club.refused_press(club.bo, "Take 9", because="Only Ann or the GM")
    await club.press(club.ann, "Take 9")
    await club.refused_press(club.ann, "Let it land", because="Only Bo or the GM")
    club.dice.load(10, 8, 7, 3, 2, 1)
    await club.press(club.bo, "Let it land")
    assert "3 lethal levels\nZare's wound penalty is −1." in club.shown()
    assert "Damage: 6 dice" in club.shown()
    assert labels(club.card()) == ["2 motes", "1 Willpower"]
    assert len([each for each in club.seen() if each.embeds and "attacks" in text(each)]) == 1


async def test_a_tie_misses_and_waits_for_nobody(second):
    second.dice.load(*faces(5, 13))
    assert "A miss" in await second.run(second.ann, "fight attack", target="Zare")
    assert labels(second.card()) == []


async def test_the_defender_is_offered_what_would_help_and_pays_as_it_lands(second):
    club = second
    club.dice.load(*faces(8, 13))
    await club.run(club.ann, "fight attack", target="Zare")
    assert offers(club.card()) == {
        "Willpower": "Result: a hit, for 4 dice of damage · 1 Willpower",
        "Excellency: 2 motes": "Result: a hit, for 4 dice of damage · 2 motes",
        "Excellency: 4 motes": "Result: a hit, for 3 dice of damage · 4 motes",
    }
    await club.refused(club.bo, "fight defend", motes=3, because="for each 2 motes")
    await club.refused(club.bo, "fight defend", motes=6, because="over the cap of 4")
    await club.press(club.bo, "Excellency: 4 motes")
    assert offers(club.card())["Willpower"] == "Result: a miss · 1 Willpower"
    await club.press(club.bo, "Willpower")
    assert "A miss" in club.shown()
    assert "Paid 4 motes and 1 Willpower" in club.shown()


async def test_a_defenders_stunt_adds_its_level_and_earns_its_reward(second):
    club = second
    await make_room_for_a_reward(club, club.bo)
    club.dice.load(*faces(7, 13))
    await club.run(club.ann, "fight attack", target="Zare")
    await club.fill(club.bo, await club.press(club.bo, "Stunt"), description="I cut it from the air")
    await club.press(club.gm, "Level 2")
    assert "A miss" in club.shown()
    assert "Only Bo" in await club.press(club.ann, "2 motes")


@pytest.mark.parametrize(("effect", "result"), [("perfect dodge", "A miss"), ("+9 soak", "Damage: 3 dice")])
async def test_a_charm_on_the_defence(second, effect, result):
    club = second
    await club.run(club.bo, "charm set", name="Ward", cost="3m", effect=effect)
    club.dice.load(*faces(12, 13))
    await club.run(club.ann, "fight attack", target="Zare")
    await club.run(club.bo, "fight defend", charms="ward")
    assert result in club.shown()
    assert "Paid 3 motes" in club.shown()


async def test_a_charm_on_the_attack_may_only_add_damage(second):
    club = second
    await club.run(club.ann, "charm set", name="Blaze", cost="2m", effect="+3 damage, aggravated")
    club.dice.load(*faces(6, 13), *faces(2, 7))
    await club.run(club.ann, "fight attack", target="Zare", charms="blaze")
    await club.run(club.bo, "fight next")
    assert "2 aggravated levels" in club.shown()
    assert "Damage: 7 dice" in club.shown()  # 3 + 4 + 3 + 1, less armour's 4


async def test_three_attacks_lose_dice_and_wear_down_a_dv(second):
    club = second
    club.dice.load(*faces(5, 10), *faces(4, 9), *faces(4, 8))
    await club.run(club.ann, "fight attack", target="Zare", actions=3)
    assert club.dice.loaded == []
    assert club.shown().count("a miss") == 2
    assert "DV 3" in club.shown()


async def test_bare_hands_parry_a_blade_only_with_a_stunt(second):
    club = second
    await club.run(club.ann, "sheet set", traits="Martial Arts 5")
    club.dice.load(*faces(7, 10))
    await club.run(club.bo, "fight attack", target="Mel")
    assert "Dodge: DV 5" in club.shown()
    await club.refused(club.ann, "fight defend", defence="parry", because="can't parry lethal")
    await club.run(club.ann, "fight defend", defence="parry", stunt=1)
    assert "Parry bare-handed: DV 7" in club.shown()


async def test_a_full_dodge_gives_up_the_action_and_shrinks(first):
    club = first
    await club.run(club.gm, "gm effect", characters="Mel", name="Haste", effect="1 extra action")
    await club.run(club.ann, "fight attack", target="Zare", stunt=2)
    await club.press(club.ann, "Take 9")
    club.dice.load(*faces(3, 6), *faces(0, 8))
    await club.press(club.bo, "Full dodge: roll 6 dice")
    assert "Damage: 8 dice" in text(attack_card(club))
    club.dice.load(*faces(4, 13))
    await club.run(club.ann, "fight attack", target="Zare")
    assert "Dodge: roll 5 dice" in labels(attack_card(club))
    await club.refused(club.bo, "fight defend", defence="parry", because="no action left")


async def test_actions_that_are_kept_are_defences_with_their_penalties(first):
    club = first
    club.dice.load(*faces(0, 10))
    await club.run(club.ann, "fight attack", target="Zare", actions=3, keep=2)
    club.dice.load(*faces(3, 10))
    await club.run(club.bo, "fight attack", target="Mel")
    assert offers(attack_card(club))["Dodge: roll 3 dice"].endswith("uses an action that was kept")


async def test_letting_it_land_keeps_the_action(first):
    club = first
    club.dice.load(*faces(1, 13), *faces(0, 3))
    await club.run(club.ann, "fight attack", target="Zare")
    await club.press(club.bo, "Let it land")
    assert "Zare is up" in club.shown()


async def test_silence_takes_the_stunt_spends_nothing_and_lets_it_land(second):
    club = second
    await club.run(club.gm, "table settings", timer="10 min")
    await club.run(club.ann, "fight attack", target="Zare", stunt=2, motes=4)
    await club.let_pass(21 * 60)
    assert "9 successes" in club.shown()
    assert "Damage: 6 dice" in club.shown()
    assert "Paid" not in club.shown()


async def test_undo_takes_the_wound_back_and_opens_the_attack_again(second):
    club = second
    club.dice.load(*faces(9, 13), *faces(6, 6))
    await club.run(club.ann, "fight attack", target="Zare")
    await club.press(club.bo, "Let it land")
    await club.run(club.gm, "gm undo")
    assert "🟥" not in await club.run(club.bo, "sheet show")
    assert "Let it land" in labels(club.card())
    await club.run(club.gm, "gm undo")
    assert "A fight!" in await club.run(club.gm, "fight start")


@pytest.mark.parametrize("leaver", ["ann", "bo"])
async def test_erasing_either_side_calls_an_open_attack_off(second, leaver):
    club = second
    club.dice.load(*faces(9, 13))
    await club.run(club.ann, "fight attack", target="Zare")
    await club.run(getattr(club, leaver), "privacy")
    await club.press(getattr(club, leaver), "Delete my data")
    assert {"ann": "Bow", "bo": "Lamellar"}[leaver] not in str(club.stored())
    assert "A fight!" in await club.run(club.gm, "fight start")


async def test_spending_that_can_no_longer_be_paid_is_dropped_by_choice(second):
    club = second
    await club.run(club.ann, "fight attack", target="Zare", stunt=1, charms="1wp")
    await club.run(club.ann, "sheet spend", pool="willpower", amount=6)
    await club.press(club.ann, "Spend nothing on it")
    assert "Take 6" in labels(club.card())


@pytest.mark.parametrize("kind", ["1e", "2e"])
async def test_an_npcs_figures_stay_hidden_either_way(club, kind):
    await arm(club, kind)
    await club.run(club.gm, "gm npc", name="Boss", type="Solar", traits=ZARE.replace("Sword", "Secretblade"))
    start = len(club.seen())
    club.dice.load(*faces(9, 10))
    await club.run(club.gm, "fight attack", target="Mel", character="Boss")
    club.dice.randint = lambda low, high: 2
    await club.run(club.ann, "fight next")
    await club.run(club.ann, "fight attack", target="Boss", stunt=3)
    assert "to wound" not in club.shown()
    assert "to wound" in await club.press(club.gm, "GM panel", club.card())
    await club.press(club.ann, "Take")
    ping = club.seen()[-1]
    assert club.pinged(ping) == ["Gale"]
    assert "Excellency: 2 motes" in labels((await club.press(club.gm, "GM panel", ping)).message)
    await club.press(club.gm, "Let it land", club.card())
    seen = "\n".join(map(text, club.seen()[start:])) + await club.run(club.ann, "table log")
    for secret in (
        "Secretblade",
        "Melee 4",
        "Damage: 1",
        "Damage: 2",
        "dice of damage",
        "armour",
        "Boss's wound",
    ):
        assert secret not in seen


@pytest.mark.parametrize("kind", ["5dF", "1e", "2e"])
async def test_a_minion_of_totals_attacks_and_falls_in_any_kind_of_fight(club, kind):
    await arm(club, kind)
    await club.run(club.gm, "gm npc", name="Thug", traits=MINION)
    await club.accepts(club.run(club.gm, "fight attack", target="Mel", character="Thug", difficulty=50))
    await club.run(club.ann, "fight attack", target="Thug", stunt=3, bonus=10)
    if kind != "5dF":
        await club.press(club.ann, "Take")
    assert {"5dF": "Taken Out"}.get(kind, "Incapacitated") in club.shown()
    assert "A fight!" in await club.run(club.gm, "fight start")


@pytest.mark.parametrize(
    ("command", "options", "because"),
    [
        ("fight hold", {}, "no holding"),
        ("fight terrain", {"cap": 2}, "no avoidance"),
        ("fight coordinate", {"target": "Zare", "attackers": "Mel"}, "no coordinated attacks"),
        ("fight attack", {"target": "Zare", "near": True}, "no Mobility"),
        ("fight attack", {"target": "Zare", "actions": 2, "keep": 2}, "would take 3 actions"),
        ("fight condition", {"condition": "flying"}, "no rule for flying"),
        ("gm wound", {"character": "Mel", "severity": "Minor"}, "health levels lost"),
        ("table settings", {"fights": "2e"}, "A fight is under way"),
    ],
)
async def test_what_the_kind_of_fight_lacks_is_refused(first, command, options, because):
    await first.refused(first.gm, command, because=because, **options)


async def test_the_stunt_texts_four_examples(club):
    await club.run(club.gm, "table settings", fights="1e")
    traits = "Strength 3, Dexterity 5, Stamina 3, Charisma 3, Presence 2, Archery 5, Essence 3, Weapon: Bow (+5, 4L)"
    await club.run(club.ann, "sheet create", name="Mel", type="Solar", traits=traits)
    await club.run(club.gm, "gm npc", name="Foe", traits=MINION, count=3)
    await club.run(club.gm, "fight start", characters="Foe")
    await club.run(club.gm, "fight end")
    await club.run(club.ann, "sheet spend", pool="motes", amount=10)
    await club.run(club.ann, "sheet spend", pool="willpower")

    async def stunt(level, **options):
        await club.run(club.ann, "fight attack", description="An arrow", **options)
        await club.press(club.gm, f"Level {level}")

    await stunt(1, target="Foe 1")
    assert labels(club.card())[:2] == ["Take 6", "Roll 16 dice"]
    club.dice.load(*faces(9, 16), *faces(0, 4))
    assert "Reward: 1 mote" in await club.press(club.ann, "Roll 16 dice")
    await club.run(club.ann, "stunt", pool="cha+presence", difficulty=2)
    await club.press(club.gm, "Level 1")
    assert "Reward: 1 mote" in await club.press(club.ann, "Take 3")
    await stunt(2, target="Foe 2", motes=1)
    await club.press(club.ann, "Take 10")
    assert "Willpower 5/5" in await club.press(club.ann, "1 Willpower")
    await stunt(3, target="Foe 3", motes=1, difficulty=4)
    assert "Foe 3 is Incapacitated" in await club.press(club.ann, "Take 19")
    assert "Reward: 3 motes" in await club.press(club.ann, "3 motes")


@pytest.mark.parametrize("kind", ["1e", "2e"])
async def test_a_round_of_four_against_five_leaves_few_messages(club, kind):
    assert (await count_a_turn(club, kind)).messages_a_turn <= 7


@pytest.mark.parametrize("kind", ["1e", "2e"])
async def test_an_attack_takes_few_taps(club, kind):
    assert await count_taps(club, kind) == [2, 4]


async def test_in_1e_the_gm_is_asked_whether_a_mortal_gives_up_his_action(club):
    await arm(club, "1e")
    await club.run(club.gm, "gm npc", name="Captain", traits="Dex 3, Stamina 3, Wits 2, Dodge 3")
    club.dice.load(10, 1)
    await club.run(club.gm, "fight start", characters="Mel, Captain")
    await club.press(club.gm, "Begin")
    club.dice.load(*faces(5, 13))
    await club.run(club.ann, "fight attack", target="Captain")
    assert "Captain may answer" in text(attack_card(club))


async def test_a_tick_that_is_set_in_mid_attack_gives_no_second_go(second):
    club = second
    club.dice.load(*faces(2, 3), *faces(0, 2))
    await club.run(club.gm, "fight start", characters="Mel, Zare")
    await club.press(club.gm, "Begin")
    club.dice.load(*faces(8, 13))
    await club.run(club.ann, "fight attack", target="Zare")
    await club.run(club.gm, "fight condition", character="Mel", initiative=4)
    club.dice.load(*faces(0, 5))
    await club.press(club.bo, "Let it land")
    assert "Tick 2: Zare is up" in await club.run(club.gm, "fight show")


async def test_an_attacker_who_falls_before_the_dice_makes_no_attack(second):
    await second.run(second.ann, "fight attack", target="Zare", stunt=2)
    await second.run(second.gm, "gm wound", character="Mel", damage=9)
    assert "It comes to nothing." in text(attack_card(second))


async def test_each_of_four_defenders_has_a_menu(second):
    club = second
    for name in "Cy", "Di":
        member = club.member(name)
        await club.run(member, "table join")
        await club.run(member, "sheet create", name=f"{name}ra", type="Solar", traits=ZARE)
    await club.run(club.gm, "gm npc", name="Thug", traits=MINION.replace("6", "12"), count=4)
    club.dice.load(*faces(7, 12) * 4)
    await club.run(club.gm, "fight attack", target="Mel, Zare, Cyra, Dira", character="Thug")
    assert text(attack_card(club)).count("as it stands") == 4


async def test_an_attack_with_no_fight_has_no_tracker_to_show_or_change(second):
    club = second
    await club.run(club.ann, "fight attack", target="Zare", stunt=2)
    assert "Mel attacks Zare" in await club.run(club.bo, "fight show")
    await club.refused(club.gm, "fight grant", character="Mel", because="with no fight")
    await club.refused(club.gm, "sheet set", character="Zare", remove="Stamina", because="Stamina")


async def test_the_weapon_last_used_stays_in_hand(first):
    first.dice.load(*faces(0, 5))
    await first.run(first.ann, "fight attack", target="Zare", weapon="Unarmed")
    await first.run(first.gm, "fight grant", character="Mel")
    assert "Unarmed: " in await first.run(first.ann, "fight attack", target="Zare")


async def test_the_helpless_are_offered_no_full_dodge(first):
    tracker = first.card()
    assert "Full dodge" in labels(tracker)
    await first.run(first.gm, "fight condition", character="Mel", condition="helpless")
    assert "Full dodge" not in labels(first.now(tracker))
    assert "Next" in labels(first.now(tracker))


async def test_no_full_dodge_is_offered_while_an_attack_is_open(first):
    moves = (await first.press(first.bo, "More…")).message
    assert "Full dodge" in labels(moves)
    await first.run(first.ann, "fight attack", target="Zare", description="I run up the wall")
    await first.run(first.bo, "play")
    moves = (await first.press(first.bo, "My moves in the fight")).message
    assert "Full dodge" not in labels(moves)
