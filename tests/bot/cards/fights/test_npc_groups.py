"""NPCs who were made together: one go, one card, and one name for every command."""

import pytest

from tests.club import attachments, labels, offers, open_club, text
from tests.fighting import count_a_turn

FLAT = (0, 0, 0, 0, 0)
MEL = "Str 3, Dex 4, Sta 2, Wits 1, Athletics 3, Aspect: Bold, Weapon: Sword (+0, 4L)"
THUG = "Str 4, Dex 4, Sta 2, Wits 5, Melee 3, Athletics 3, Weapon: Knife (+0, 2L)"


@pytest.fixture
async def club(club):
    await club.run(club.ann, "sheet create", name="Mel", traits=MEL)
    await club.run(club.bo, "sheet create", name="Bran", traits=MEL)
    await club.run(club.gm, "gm npc", name="Thug", traits=THUG, count=3)
    return club


async def begin(club, characters="Thug, Mel, Bran"):
    club.dice.load(*FLAT * len(characters.split(",")))
    await club.run(club.gm, "fight start", characters=characters)
    await club.press(club.gm, "Begin")


def blows(message):
    return [line[2:].strip() for line in text(message).splitlines() if "→" in line]


@pytest.mark.parametrize("seed", range(4))
async def test_a_turn_of_nine_is_quiet(tmp_path, seed):
    async with open_club(tmp_path / "nine.db", seed) as club:
        await club.sit_down()
        counts = await count_a_turn(club)
        assert counts.messages_to_set_up <= 2
        assert counts.messages_a_turn <= 7
        assert counts.presses_by_the_gm <= 3
        assert sum(" is up" in text(each) or " are up" in text(each) for each in club.seen()) == 1


async def test_a_group_shares_a_go_unless_they_join_by_their_own_names(club):
    await begin(club, "Thug 1, Thugs, Mel")
    assert "▶️ 5 Thug 1\n▫️ 5 Thug 2–3\n▫️ 1 Mel" in club.shown()
    await club.press(club.gm, "Next")
    await club.press(club.gm, "Guard")
    assert "Thug 2–3 guard: +3" in text(club.seen()[-2])
    assert "Mel is up" in club.shown()


@pytest.mark.parametrize(
    ("choice", "expected"),
    [
        (
            "Attack Mel",  # Dodge 7, off balance, and then the onslaught
            [
                "Thug 1 → Mel: 7 against 5, 4 lethal, a Minor.",
                "Thug 2 → Mel: 7 against 4, 5 lethal, a Serious. It would be a Minor, but no Minor slot is free.",
                "Thug 3 → Mel: 7 against 3, 6 lethal, a Critical. It would be a Serious, but no Serious slot is free.",
            ],
        ),
        (
            "Coordinate on Mel",
            [
                "Thug 1 → Mel: 7 against 3, 6 lethal, a Serious.",
                "Thug 2 → Mel: 7 against 3, 6 lethal, a Critical. It would be a Serious, but no Serious slot is free.",
                "Thug 3 → Mel: 7 against 3, 6 lethal, Taken Out."
                " It would be a Serious, but no Serious or Critical slot is free.",
            ],
        ),
    ],
)
async def test_a_group_attacks_on_one_card_and_one_undo_takes_it_back(club, choice, expected):
    await begin(club)
    club.dice.load(*FLAT * 3)
    await club.press(club.gm, choice)
    card = club.card()
    assert (blows(card), club.pinged(card)) == (expected, ["Ann"])
    await club.restart()
    await club.press(club.ann, "Stand on all")
    assert "Critical" in await club.run(club.ann, "sheet show")
    await club.run(club.gm, "gm undo")
    assert "Critical" not in await club.run(club.ann, "sheet show")


async def test_each_player_answers_their_own_blows_of_a_spread_attack(club):
    await begin(club)
    club.dice.load(*FLAT * 3)
    card = (await club.run(club.gm, "fight attack", character="Thug", target="Mel, Bran")).message
    assert club.pinged(card) == ["Ann", "Bo"]
    await club.press(club.bo, "Stand on all")
    await club.refused_press(club.bo, "Stand on all", because="Only Ann or the GM")
    await club.press(club.ann, "+2: Bold")
    assert [each.partition(", ")[2] for each in blows(club.now(card))] == [
        "a miss",
        "4 lethal, a Minor.",
        "5 lethal, a Minor.",
    ]
    await club.run(club.ann, "fight next")
    assert "Mel · ⬜⬜⬜ · Minor · onslaught −2" in club.shown()
    working = await club.press(club.ann, "Working")
    assert "Dexterity 4 + Athletics 3 + Aspect 2" in working
    assert "Knife" not in working


async def test_a_groups_name_brings_reinforcements_and_more_can_be_made_fresh(club):
    await begin(club, "Thug 1, Mel")
    await club.run(club.gm, "gm wound", character="Thug 1", severity="Serious")
    await club.run(club.gm, "gm wound", character="Thug 2", severity="Taken Out")
    await club.run(club.gm, "gm npc", name="thugs", count=2)
    club.dice.load(*FLAT)
    assert "Thug 3–5 join the fight, with initiative 5" in await club.run(
        club.gm, "fight join", character="Thug"
    )
    await club.refused(club.gm, "fight join", character="Thug", because="Every Thug is in a fight already")
    fresh = await club.run(club.gm, "sheet show", character="Thug 5")
    assert "Knife" in fresh
    assert "Serious" not in fresh
    assert "Thug 1–5 · 1 Taken Out" in await club.run(club.gm, "sheet list")
    boss = await club.run(club.gm, "gm npc", name="Boss", like="Thug", traits="Melee 5")
    assert "Melee 5" in boss
    assert "Knife" in boss
    assert boss.private
    await club.refused(club.gm, "gm npc", name="Wolf", because="no “Wolf” to make more of")
    await club.refused(club.ann, "gm npc", name="Thug", because="Only the GM")


async def test_a_groups_name_works_for_the_gms_commands_and_none_is_an_override(club):
    await begin(club)
    for command, options, says in (
        ("gm wound", {"severity": "Minor"}, "Thug 3 takes Minor"),
        ("gm heal", {"wound": "Minor"}, "Thug 2 heals a Minor"),
        ("gm heal", {}, "Thug 1–3 are whole again"),
        ("gm rest", {}, "Thug 1–3 rest"),
        ("fight grant", {}, "Thug 1–3 may take one more action"),
        ("fight condition", {"condition": "flying"}, "Thug 1–3 are now flying"),
    ):
        answer = await club.run(club.gm, command, character="Thug", **options)
        assert says in answer, answer
        assert "override" not in answer, answer
    assert "override" not in await club.run(club.gm, "gm effect", characters="Thug", name="Drunk")
    assert "override" not in await club.run(club.gm, "gm pass")
    assert "GM override" in await club.run(club.gm, "gm wound", character="Thug, Mel", severity="Minor")


async def test_deleting_a_group_hands_over_each_sheet(club):
    assert "Delete Thug 1–3?" in await club.run(club.gm, "sheet delete", character="Thug")
    assert len(await attachments(club, await club.press(club.gm, "Delete"))) == 3
    assert "Thug" not in await club.run(club.gm, "sheet list")


async def test_a_won_fight_is_ended_and_cleared_up_by_its_controls(club):
    await begin(club)
    await club.run(club.gm, "gm wound", character="Mel", severity="box")
    await club.run(club.gm, "gm wound", character="Thug", severity="Taken Out")
    await club.refused_press(club.ann, "End the fight", because="Only the GM")
    await club.press(club.gm, "End the fight")
    over = club.card()
    await club.press(club.gm, "End the scene")
    assert "Health 3/3" in await club.run(club.ann, "sheet show")
    await club.press(club.gm, "Clear away the fallen")
    assert (labels(club.now(over)), text(club.now(over))) == ([], text(over))
    assert (await club.run(club.gm, "sheet list")).endswith("NPCs\nThug 1")
    assert "Cleared away: Thug 1–3" in await club.run(club.gm, "gm undo")
    await club.press(club.gm, "Clear away")
    await club.run(club.gm, "gm npc", name="Thug", count=2)
    await begin(club)
    assert "Thug 1–3 are up" in club.shown()


async def test_ending_the_scene_offers_to_end_the_fight(club):
    await begin(club)
    assert "still going on" in await club.run(club.gm, "gm scene")
    await club.press(club.gm, "End the fight too")
    assert (club.card().embeds[0].title, labels(club.card())) == ("The fight is over", [])


async def test_every_action_has_a_control_when_it_can_be_taken(club):
    await begin(club, "Thug, Mel")
    club.dice.load(*FLAT)
    await club.press(club.bo, "Join")
    assert "Join" not in labels(club.find(club.bo, "Next"))
    await club.press(club.gm, "Delay")
    await club.press(club.gm, "More")
    await club.press(club.gm, "GM's tools")
    await club.press(club.gm, "Knock Mel down")
    await club.press(club.gm, "An action for Bran")
    await club.press(club.ann, "Get up")
    assert text(club.seen()[-2]) == "Mel gets up."
    assert "knocked down" not in club.shown()
    await club.press(club.gm, "Do something else")  # the Thugs step in
    await club.press(club.bo, "Next")
    assert "Turn 2: Mel is up" in club.shown()
    await club.press(club.bo, "Do something else")
    assert "Do something else" not in offers(club.card())


async def test_making_more_of_a_lone_npc_makes_it_one_of_the_group(club):
    await club.run(club.gm, "gm npc", name="Ogre", traits=THUG)
    await club.run(club.gm, "gm npc", name="Ogre", count=2)
    await begin(club, "Ogre, Mel")
    assert "Ogre 1–3 are up" in club.shown()


async def test_one_of_a_group_keeps_their_extra_actions(club):
    await begin(club)
    await club.run(club.gm, "gm effect", characters="Thug 2", name="Haste", effect="1 extra action")
    await club.press(club.gm, "Guard")
    assert "Thug 2 is up" in club.shown()


async def test_one_who_is_given_to_a_player_has_a_go_of_their_own(club):
    await begin(club)
    await club.run(club.gm, "sheet give", character="Thug 2", player=club.cy)
    await club.press(club.gm, "Next")
    assert (club.card().embeds[0].title, club.pinged(club.card())) == ("Turn 1: Thug 2 is up", ["Cy"])


async def test_players_coordinate_by_the_controls_and_the_committed_are_offered_only_their_target(club):
    await begin(club)
    await club.press(club.gm, "Next")
    await club.press(club.ann, "More")
    await club.fill(club.ann, await club.press(club.ann, "Coordinate"), target=["Thug 2"], allies=["Bran"])
    await club.press(club.ann, "Attack Thug 2", on=club.card())
    await club.press(club.ann, "Stand")
    assert list(offers(club.card())) == ["Attack Thug 2"]
    assert "Guard" not in labels(club.card())
