"""Both sides of an attack get their say."""

import pytest

from tests.club import labels, offers, text
from tests.fighting import choices

FLAT = (0, 0, 0, 0, 0)
MEL = (
    "Str 4, Dex 4, Sta 2, Wits 6, Melee 3, Athletics 3, Valor 1, Aspect: Bold, Weapon: Sword (+0, 4L),"
    " Charm: Keen (2m; +3 damage), Charm: Sweep (1m)"
)
FOE = "Str 4, Dex 4, Sta 2, Wits 1, Melee 3, Athletics 3, Soak 1, Aspect: Vile, Weapon: Axe (+0, 4L)"


@pytest.fixture
async def club(club):
    """Everyone attacks at 7 and defends at 7, or at 5 while off balance. Mel goes first."""
    await club.run(club.ann, "sheet create", name="Mel", type="Solar", traits=MEL)
    await club.run(club.gm, "gm npc", name="Thug", traits=FOE, count=2)
    await club.run(club.gm, "gm npc", name="Boss", traits=f"{FOE}, Motes 9")
    club.dice.load(*FLAT * 3)
    await club.run(club.gm, "fight start", characters="Mel, Boss, Thug")
    await club.press(club.gm, "Begin")
    return club


async def attack(club, member, target, faces=FLAT, **options):
    club.dice.load(*faces)
    return (await club.run(member, "fight attack", target=target, **options)).message


async def wounds(club, name):
    return (await club.run(club.gm, "sheet show", character=name)).partition("Health ")[2].splitlines()[0]


async def test_a_hit_on_an_extra_is_applied_at_once_and_can_be_added_to_until_the_next_action(club):
    card = await attack(club, club.ann, "Thug 1")
    assert await wounds(club, "Thug 1") == "3/3 · Minor"
    assert "Boss is up" in club.shown()
    assert offers(card)["Turn a die (+1): Bold"] == "Result: a Serious · 1 Agency"
    await club.restart()
    await club.press(club.ann, "Turn a die")
    assert await wounds(club, "Thug 1") == "3/3 · Serious"
    await club.run(club.ann, "charm use", name="keen")
    assert await wounds(club, "Thug 1") == "3/3 · Critical"
    await club.run(club.gm, "gm undo")
    assert await wounds(club, "Thug 1") == "3/3 · Serious"
    await club.press(club.gm, "Next")
    assert labels(club.now(card)) == ["GM panel"]
    await club.refused(club.ann, "charm use", name="keen", because="none is open")


async def test_the_gm_can_still_answer_a_hit_and_whoever_it_felled_loses_no_go(club):
    await club.run(club.gm, "fight condition", character="Thug 2", initiative=-5)
    await club.press(club.ann, "Delay")
    for _ in "Boss", "Thug 1":
        await club.press(club.gm, "Next")
    await attack(club, club.ann, "Thug 2", bonus=7)
    assert "Turn 2" in club.shown()
    assert await wounds(club, "Thug 2") == "3/3 · Taken Out"
    await club.run(club.gm, "fight defend", stunt=1)  # still off balance, as it was: 14 against 8
    assert await wounds(club, "Thug 2") == "3/3 · Critical"
    assert "Thug 2 · Critical · 1 extra action" in club.shown()


async def test_an_effect_that_ran_out_with_the_turn_still_counts_when_its_last_attack_is_revised(club):
    await club.run(club.gm, "gm effect", characters="Mel", name="Ward", effect="+3 soak", lasts="turn")
    await club.press(club.ann, "Next")
    await club.press(club.gm, "Next")
    await club.run(club.gm, "fight next", character="Thug 1")
    card = await attack(club, club.gm, "Mel", bonus=2)
    await club.press(club.ann, "Stand")
    assert "Turn 2" in club.shown()
    assert await wounds(club, "Mel") == "3/3 · Minor"
    await club.refused(club.ann, "fight defend", motes=2, because="only the GM")
    await club.press(club.gm, "More", on=club.now(card))
    await club.press(club.gm, "Turn a die")
    assert "Hit by 3: 4 lethal, Minor" in text(club.now(card))


async def test_a_wound_that_has_been_touched_since_is_not_worked_out_again(club):
    card = await attack(club, club.ann, "Thug 1")
    await club.run(club.gm, "gm heal", character="Thug 1")
    assert labels(club.now(card)) == ["GM panel"]


async def test_a_hit_on_a_boss_waits_for_the_gm_who_is_not_told_that_they_are_hit(club):
    card = await attack(club, club.ann, "Boss")
    assert (club.pinged(card), await wounds(club, "Boss")) == (["Gale"], "3/3")
    assert card.content.endswith("Boss may answer this attack, or stand.")
    await club.press(club.gm, "GM panel", on=card)
    await club.press(club.gm, "+2: Vile")
    assert club.pinged(club.seen()[-1]) == ["Ann"]
    await club.press(club.ann, "Stand: let it miss")
    assert [each.embeds[0].title for each in club.seen()[-2:]] == ["Mel attacks Boss", "Turn 1: Boss is up"]
    assert not any("override" in text(each) for each in club.seen())


async def test_nobody_is_waited_for_who_has_nothing_left_that_could_help(club):
    assert "unless" not in text(await attack(club, club.ann, "Boss", bonus=60))


async def test_a_stunt_is_described_and_the_gm_rates_it(club):
    card = await attack(club, club.ann, "Thug 1")
    await club.fill(club.ann, await club.press(club.ann, "Stunt"), description="Off the *chandelier*")
    assert (club.pinged(club.seen()[-1]), await wounds(club, "Thug 1")) == (["Gale"], "3/3")
    await club.refused(club.ann, "fight next", because="stunt to rate first")
    await club.refused_press(club.ann, "Level 3: Taken Out", because="Only the GM")
    await club.restart()
    await club.press(club.gm, "Level 2: a Critical")
    assert "Off the *chandelier*" in text(club.now(card))
    assert await wounds(club, "Thug 1") == "3/3 · Critical"
    await club.press(club.ann, "1 Agency")
    assert "Agency 4" in await club.run(club.ann, "sheet show")
    assert "to rate" not in text(club.seen()[-1])


async def test_ending_the_fight_does_not_lose_a_wound_that_was_being_added_to(club):
    await attack(club, club.ann, "Thug 1")
    await club.fill(club.ann, await club.press(club.ann, "Stunt"), description="A flourish")
    await club.run(club.gm, "fight end")
    assert await wounds(club, "Thug 1") == "3/3 · Minor"
    assert "Thug 1 · Minor" in club.shown()


async def test_the_defence_menu_has_only_what_helps_and_declining_shows_its_price_first(club):
    await club.press(club.ann, "Next")
    card = await attack(club, club.gm, "Mel", bonus=3)  # 7 damage
    assert {label: hint.partition(" · First")[0] for label, hint in offers(card).items()} == {
        "3 motes: +3": "Result: a miss · 3 motes",
        "2 motes: +2": "Result: a Minor · 2 motes",
        "+2: Bold": "Result: a Minor · 1 Agency",
        "Chance roll": "Final: 1 in 9 adds 5, 7 in 9 do nothing, 1 in 9 leaves no defence. At best, a miss",
    }
    more = (await club.press(club.ann, "More", on=card)).message
    assert offers(more)["Channel Valor: +1"].startswith("Result: still a Serious")
    assert offers(more)["Decline to defend"] == "Result: Taken Out · adds no onslaught"
    await club.press(club.ann, "Decline to defend")
    assert await wounds(club, "Mel") == "3/3"
    await club.press(club.ann, "Dodge", on=club.now(card))
    assert "Hit by 3: 7 lethal, Serious" in text(club.now(card))


async def test_one_roll_goes_against_several_with_a_charm_or_a_stunt(club):
    await club.refused(club.ann, "fight attack", target="Thug", because="takes a Charm or a stunt")
    club.dice.load(*FLAT)
    form = await club.press(club.ann, "Attack with")
    charms = [each for each in choices(form, "charms") if each.startswith(("Sweep", "Excellency · 1 mote"))]
    await club.fill(club.ann, form, target=["Thug 1", "Thug 2"], charms=charms)
    await club.press(club.ann, "Keen")
    assert [await wounds(club, f"Thug {n}") for n in (1, 2)] == ["3/3 · Critical"] * 2
    assert "Personal 4/8" in await club.run(club.ann, "sheet show")


async def test_with_no_stunt_only_the_first_target_is_attacked(club):
    await attack(club, club.ann, "Thug 2, Thug 1", description="I hit them")
    await club.press(club.gm, "No stunt")
    assert [await wounds(club, f"Thug {n}") for n in (1, 2)] == ["3/3", "3/3 · Minor"]


async def test_a_temporary_aspect_waits_for_the_gm_is_invoked_and_ends_with_the_scene(club):
    asked = await club.run(club.ann, "fight aspect", text="Oiled floor", on="Thug", effect="-1 defence")
    assert club.pinged(asked.message) == ["Gale"]
    await club.refused_press(club.ann, "Allow", because="Only the GM")
    await club.restart()
    await club.press(club.gm, "Allow")
    card = await attack(club, club.ann, "Thug 1", faces=(-1, 0, 0, 0, 0))
    assert "Defence 4" in text(card)
    await club.press(club.ann, "Turn a die (+2): Oiled floor")
    assert "Invoked: Oiled floor" in text(club.now(card))
    await club.run(club.gm, "gm scene")
    assert labels(club.now(asked.message)) == []
    assert "Oiled" not in await club.run(club.gm, "fight show")
    await club.run(club.gm, "gm undo")
    assert "Oiled floor, on Thug 1–2" in await club.run(club.gm, "fight show")


async def test_an_aspect_on_the_scene_reaches_whoever_joins_and_is_erased_with_its_writer(club):
    await club.run(club.bo, "sheet create", name="Bran", traits="Dex 3, Sta 2, Wits 1")
    await club.run(club.cy, "fight aspect", text="Quagmire", effect="-2 Mobility")
    await club.press(club.gm, "Allow")
    await club.run(club.bo, "fight join")
    assert "Mobility 1" in await club.run(club.bo, "sheet show")
    await attack(club, club.ann, "Thug 1")
    await club.press(club.ann, "Turn a die (+1): Quagmire")
    await club.run(club.cy, "privacy")
    await club.press(club.cy, "Delete my data")
    assert "Quagmire" not in str(club.stored())
    await club.press(club.gm, "Remove")
    assert "Mobility 3" in await club.run(club.bo, "sheet show")


@pytest.mark.parametrize(("answer", "agency"), [("Accept", 4), ("Refuse", 3)])
async def test_a_compel(club, answer, agency):
    offer = await club.run(
        club.gm, "gm compel", character="Mel", aspect="bo", complication="You charge in alone"
    )
    assert club.pinged(offer.message) == ["Ann"]
    await club.refused_press(club.bo, answer, because="Only Ann or the GM")
    await club.press(club.ann, answer)
    assert f"Agency {agency}" in await club.run(club.ann, "sheet show")


async def test_initiative_is_spent_on_in_private_and_moves_the_tracker(club):
    await club.run(club.gm, "fight end")
    club.dice.load(*FLAT * 2)
    before = len(club.seen())
    await club.run(club.gm, "fight start", characters="Thug")
    assert (await club.run(club.ann, "fight join")).private
    await club.press(club.ann, "Channel Valor")
    await club.press(club.gm, "Spend on my initiative")
    await club.press(club.gm, "Turn a die")
    assert "7 Mel · ⬜⬜⬜\n▫️ 2 Thug 1–2" in club.shown()
    assert len(club.seen()) == before + 1


async def test_an_attack_goes_on_when_its_first_attacker_is_deleted(club):
    for member in club.ann, club.gm:
        await club.press(member, "Next")
    await attack(club, club.gm, "Mel", faces=FLAT * 2, bonus=1)
    await club.run(club.gm, "fight leave", character="Thug 1")
    await club.run(club.gm, "sheet delete", character="Thug 1")
    await club.press(club.gm, "Delete")
    assert "Nobody is left" not in await club.run(club.bo, "fight show")
    await club.press(club.ann, "Stand")
    assert await wounds(club, "Mel") == "3/3 · Minor"
    assert "Turn 2" in club.shown()


async def test_an_effect_gained_since_a_hit_does_not_count_when_it_is_revised(club):
    await attack(club, club.ann, "Thug 1")
    await club.run(club.gm, "gm effect", characters="Mel", name="Rage", effect="+6 damage")
    await club.run(club.gm, "fight defend", bonus=1)
    assert await wounds(club, "Thug 1") == "3/3 · Minor"


async def test_reversing_a_taken_out_leaves_the_attacker_their_extra_actions(club):
    await club.run(club.gm, "gm effect", characters="Mel", name="Flurry", effect="2 extra actions")
    await attack(club, club.ann, "Thug 1", bonus=7)
    await club.run(club.gm, "fight defend", bonus=3)
    assert "Turn 1: Mel is up" in club.shown()


async def test_a_lost_go_is_given_back_once_and_a_late_charm_for_a_turn_is_used_up(club):
    await club.run(club.ann, "charm set", name="Fury", cost="1m", effect="+3 damage", lasts="turn")
    await club.run(club.gm, "fight condition", character="Thug 2", initiative=-5)
    await club.press(club.ann, "Delay")
    for _ in "Boss", "Thug 1":
        await club.press(club.gm, "Next")
    card = await attack(club, club.ann, "Thug 2", bonus=7)
    await club.run(club.gm, "fight defend", bonus=3)
    await club.press(club.ann, "Fury", on=club.now(card))
    await club.run(club.gm, "fight defend", bonus=3)
    shown = await club.run(club.bo, "fight show")
    assert "Thug 2 · Critical · 1 extra action" in shown
    assert "Fury" not in shown


async def test_a_bare_bonus_does_not_allow_several_targets(club):
    await club.refused(club.ann, "fight attack", target="Thug", bonus=-1, because="takes a Charm")


@pytest.mark.parametrize("how", ["erased", "deleted"])
async def test_a_reopened_attack_keeps_its_wound_when_the_attacker_goes(club, how):
    card = await attack(club, club.ann, "Thug 1")
    await club.fill(club.ann, await club.press(club.ann, "Stunt", on=card), description="A flourish")
    if how == "erased":
        await club.run(club.ann, "privacy")
        await club.press(club.ann, "Delete my data")
    else:
        await club.run(club.gm, "fight leave", character="Mel")
        await club.run(club.gm, "sheet delete", character="Mel")
        await club.press(club.gm, "Delete")
    assert await wounds(club, "Thug 1") == "3/3 · Minor"
    assert "Boss is up" in await club.run(club.gm, "fight show")


async def test_an_attack_from_close_by_says_so(club):
    assert "from close by" in text(await attack(club, club.ann, "Thug 1", near=True))


async def test_what_is_done_by_a_control_on_the_tracker_is_told(club):
    await club.press(club.gm, "More…")
    await club.press(club.gm, "GM's tools")
    await club.press(club.gm, "Knock Mel down")
    assert "Mel is now knocked down." in text(club.seen()[-1])


async def test_coordinating_names_those_whom_it_binds(club):
    await club.run(club.bo, "sheet create", name="Bran", traits=FOE)
    await club.run(club.bo, "fight join")
    await club.press(club.ann, "More…")
    await club.fill(club.ann, await club.press(club.ann, "Coordinate"), target=["Thug 1"], allies=["Bran"])
    assert "Mel and Bran coordinate an attack on Thug 1." in text(club.seen()[-1])
    assert "a coordinated attack to come from Mel and Bran" in text(club.find(club.ann, "Delay"))
    club.dice.load(*FLAT)
    assert "Bran is now committed to attacking Thug 1." in await club.run(
        club.ann, "fight attack", target="Thug 1"
    )


async def test_a_form_refuses_the_wrong_person_before_it_opens(club):
    await club.refused_press(club.bo, "Attack with…", because="Only Ann")
    card = await attack(club, club.ann, "Thug 1")
    await club.refused_press(club.bo, "Stunt", on=card, because="nothing in this attack")
    await club.refused_press(club.bo, "Name the wound", on=card, because="Only the GM")
    await club.refused_press(club.bo, "Choose our rules", because="Only the GM")
    await club.run(club.ann, "dramatic start", goal="Find the way")
    await club.refused_press(club.ann, "Give direction", because="Only the GM")
    await club.run(club.gm, "gm call", pool="dex")
    await club.refused_press(club.bo, "Spend or stunt", because="no character in this")
