"""Part 7 of the rules, through the real bot. Mel has 12 personal motes and 29 peripheral."""

import pytest

from tests.archives import exported
from tests.bot.cards.charms.sample import MEL
from tests.club import attachments, boxes, labels, offers, text

FLAT = (0, 0, 0, 0, 0)
CHARMS = [
    "Tiger Step (3m; +3 on Melee)",
    "Brass Skin (5m 1wp; scene; +3 soak)",
    "Keen Edge (2m each, up to Essence; +1 damage)",
    "Sun Bite (2m; +Essence damage)",
    "Searing Cut (1m 1 box; aggravated)",
    "Empty Air (4m; perfect defence)",
    "Three Winds (3m; 2 extra actions)",
    "Bull Neck (4m; 2 turns; +2 Strength)",
    "Owl's Lamp (2m; 1 day; +2 on Lore, +1 success on Lore)",
    "Quiet Word (1m)",
]
OGRE = "Str 5, Dex 4, Sta 4, Wits 1, Brawl 3, Athletics 5, Soak 1, Personal Motes 2, Peripheral Motes 20"


@pytest.fixture
async def club(club):
    sheet = ", ".join([MEL, *(f"Charm: {each}" for each in CHARMS)])
    await club.run(club.ann, "sheet create", name="Mel", type="Solar", traits=sheet)
    return club


async def sheet(club, name="Mel"):
    return await club.run(club.gm, "sheet show", character=name)


async def fight(club, charms=""):
    """Mel goes first. Off balance, the Ogre dodges at 7."""
    await club.run(club.gm, "gm npc", name="Ogre", traits=OGRE + charms)
    club.dice.load(*FLAT, *FLAT)
    await club.run(club.gm, "fight start", characters="Mel, Ogre")
    await club.press(club.gm, "Begin")


async def test_the_excellency_and_willpower_are_one_message_and_one_undo(club):
    before = len(club.seen()), club.stored()[0]
    club.dice.load(*[7] * 5, *[2] * 6)
    answer = await club.run(club.ann, "roll", dice="dex+melee+4m+1wp")
    assert answer.splitlines()[1] == "6 successes"
    assert "spends 4 motes and 1 Willpower" in answer
    assert all(each in answer for each in ("Personal 8/12", "Willpower 5/6", "motes 4 = 11 dice"))
    assert (len(club.seen()), labels(answer.message)) == (
        before[0] + 1,
        ["Roll again for 4 motes and 1 Willpower"],
    )
    assert "Personal 4/12" in await club.press(club.ann, "Roll again")
    for _ in range(2):
        await club.run(club.gm, "gm undo")
    assert club.stored()[0] == before[1]


@pytest.mark.parametrize(
    ("dice", "why"),
    [
        ("dex+melee+8m", "cap of 7"),
        ("dex+melee+4m+4m", "cap of 7"),
        ("dex+lore+tiger+2m", "does nothing"),
        ("dex+melee+tiger+tiger", "once on a roll"),
        ("dex+melee+tiger x2", "once on a roll"),
        ("4 damage + keen x3", "from 1 to 2"),
        ("dex+melee-tiger", "can't be subtracted"),
        ("dex+melee tiger", "put + before"),
        ("5df+tiger", "/check"),
        ("7#dex+melee+1wp+tiger", "7 Willpower"),
    ],
)
async def test_a_roll_that_is_refused_pays_nothing(club, dice, why):
    await club.refused(club.ann, "roll", dice=dice, because=why)


@pytest.mark.parametrize(
    ("dice", "working", "left"),
    [
        ("dex+melee+tiger", "Tiger Step 3 = 10 dice", "Personal 9/12"),
        ("Dex + Melee + TIGER-STEP", "Tiger Step 3 = 10 dice", "Personal 9/12"),
        ("dex+melee+4m peripheral", "motes 4 = 11 dice", "Personal 12/12 · Peripheral 25/29"),
        ("dex+melee+channel valor", "Valor 3 = 10 dice", "Willpower 5/6"),
        ("int+lore+owl’s lamp", "Owl's Lamp 2 = 8 dice + 1 success for Owl's Lamp", "2 committed"),
        ("str+melee+bull", "Bull Neck 2 = 8 dice", "4 committed"),
        ("4 damage + keen edge x2", "Keen Edge 2 = 6 dice", "Personal 8/12"),
        ("3+1wp", "3 dice + 1 success for Willpower", "Willpower 5/6"),
        ("dex+quiet", "on Quiet Word", "Personal 11/12"),
    ],
)
async def test_pools_take_charms_and_spending(club, dice, working, left):
    odds = await club.changes_nothing(club.run(club.ann, "odds", dice=dice))
    answer = await club.run(club.ann, "roll", dice=dice)
    assert working in answer
    assert left in answer
    assert "It would cost" in odds


async def test_bought_dice_are_part_of_a_stunts_pool_and_paid_when_it_is_taken(club):
    card = (await club.run(club.ann, "stunt", pool="dex+melee+3m", level=2)).message
    assert labels(card)[:2] == ["Take 7", "Roll 12 dice"]
    assert "Personal 12/12" in await sheet(club)
    assert "Paid 3 motes · Personal 9/12" in await club.press(club.ann, "Take 7")


async def test_personal_motes_go_first_and_the_anima_follows_the_rest(club):
    assert "anima" not in await club.run(club.ann, "sheet spend", pool="motes", amount=10)
    assert "the caste mark burns" in await club.run(club.ann, "sheet spend", pool="motes", amount=7)
    assert "Personal 0/12\n████████░░ Peripheral 24/29" in await sheet(club)
    assert "Personal 3/12 · Peripheral 29/29" in await club.run(club.gm, "gm time", duration="1h", sleep=True)
    await club.run(club.gm, "gm scene")
    assert "Anima" not in await sheet(club)
    for _ in range(3):
        await club.run(club.gm, "gm time", duration="10 min")
    assert "Personal 5/12" in await sheet(club)


async def test_committed_motes_return_only_once_their_charm_has_ended(club):
    assert "has +3 soak for the scene" in await club.run(club.ann, "charm use", name="brass")
    await club.refused(club.ann, "charm use", name="brass", because="a second use would add nothing")
    await club.run(club.gm, "gm time", duration="2 hours")
    await club.run(club.gm, "gm rest")
    assert "Personal 7/12\n██████████ Peripheral 29/29\n5 committed" in await sheet(club)
    await club.restart()
    assert "Brass Skin ends on Mel" in await club.run(club.gm, "gm scene")
    assert "Personal 7/12\n██████████ Peripheral 29/29\n" in await sheet(club)
    await club.run(club.gm, "gm time", duration="2 hours")
    assert "Personal 12/12" in await sheet(club)


async def test_a_charm_for_a_day_ends_on_time_and_its_motes_return_from_then(club):
    await club.run(club.ann, "charm use", name="owl")
    await club.run(club.gm, "gm scene")
    await club.run(club.gm, "gm time", duration="23 hours")
    assert "Owl's Lamp · +2 on Lore and +1 success on Lore · 1 hour left" in await sheet(club)
    await club.restart()
    assert "Owl's Lamp ends" in await club.run(club.gm, "gm time", duration="75 min")
    assert "Personal 11/12" in await sheet(club)


async def test_damage_and_soak_effects_meet_in_one_attack(club):
    await fight(club, ", Charm: Stone Hide (3m; scene; +3 soak)")
    await club.run(club.gm, "charm use", name="stone", character="Ogre")
    club.dice.load(1, 0, 0, 0, 0)
    answer = await club.run(club.ann, "fight attack", target="Ogre", charms="tiger, sun bite", near=True)
    assert "Hit by 3: 5 lethal, Minor" in answer  # 10 against 7; 3 + 4 + 2 − 1 − 3
    assert "Tiger Step and Sun Bite · Paid 5 motes · Personal 7/12" in answer
    assert "Before soak: margin 3 + weapon 4 + Sun Bite 2" in answer
    panel = await club.press(club.gm, "GM panel", on=answer.message)
    assert "margin 3 + weapon 4 + Sun Bite 2 − soak 1 − Stone Hide 3" in panel


async def test_an_open_attack_offers_the_charms_that_fit_and_can_be_afforded(club):
    await fight(club)
    await club.run(club.ann, "fight next")
    await club.run(club.gm, "gm set", character="Mel", motes=4)
    club.dice.load(1, 1, 1, 1, 1)
    card = (await club.run(club.gm, "fight attack", target="Mel")).message
    charms = [
        each for each in offers(card) if not any(word in each for word in ("mote", "Channel", "Chance"))
    ]
    assert charms == ["Empty Air"]
    assert offers(card)["Empty Air"] == "Result: a miss · 4 motes · a perfect defence"
    answer = await club.press(club.ann, "Empty Air")
    assert "A miss" in answer
    assert "perfect defence" in answer
    assert "Paid 4 motes" in answer


async def test_an_open_check_takes_a_charm_once(club):
    club.dice.load(*FLAT)
    card = (await club.run(club.ann, "check", pool="int+lore+2m", target=12)).message
    charms = {label: hint for label, hint in offers(card).items() if "mote" in hint}
    assert charms == {"Owl's Lamp": "2 motes · +2 on Lore and +1 success on Lore for 1 day"}
    assert "Succeeds against 12" in await club.press(club.ann, "Owl's Lamp")  # 6 + 2 + 2, and 2 for a success
    await club.refused(club.ann, "check", pool="dex+1wp", because="buys nothing")
    assert "goes on one roll" not in await club.run(club.ann, "check", pool="dex+melee")
    await club.run(club.ann, "charm use", name="tiger")
    assert "Tiger Step 3" in club.shown()
    await club.refused(club.ann, "charm use", name="tiger", because="once on a roll")


async def test_aggravated_damage_paid_for_in_health(club):
    await fight(club)
    club.dice.load(1, 1, 0, 0, 0)
    answer = await club.run(club.ann, "fight attack", target="Ogre", charms="searing+keen x2", near=True)
    assert "Hit by 1: 6 aggravated, Critical" in answer
    assert "Paid 5 motes and 1 Health box · Personal 7/12 · Peripheral 29/29 · Health 2/3" in answer


async def test_extra_actions_keep_the_go_and_last_one_turn(club):
    await fight(club)
    await club.run(club.ann, "charm use", name="three")
    for _ in range(3):
        assert "Mel is up" in await club.run(club.ann, "fight show")
        await club.run(club.ann, "fight dash", target="Ogre")
    await club.run(club.gm, "fight next")
    await club.run(club.ann, "fight dash", target="Ogre")
    assert "Turn 2: Ogre is up" in club.shown()


async def test_an_effect_counts_down_on_the_tracker_and_is_announced_when_it_ends(club):
    await fight(club)
    await club.run(club.ann, "charm use", name="bull")
    await club.run(club.gm, "gm effect", characters="Mel, Ogre", name="Poisoned", effect="-2", lasts="1 turn")
    assert "Bull Neck (2 turns left) · ✨ Poisoned (1 turn left)" in club.shown()
    answer = await club.run(club.ann, "roll", dice="str+melee")
    assert "Strength (with Bull Neck) 5 + Melee 3 − Poisoned 2 = 6 dice" in answer
    for ends in "Poisoned ends on Mel", "Bull Neck ends on Mel":
        await club.run(club.ann, "fight next")
        await club.restart()
        assert ends in await club.run(club.gm, "fight next")
    await club.run(club.gm, "gm undo")
    assert "Bull Neck · +2 Strength · 1 turn left" in await sheet(club)


async def test_players_see_only_that_an_npc_used_a_charm_and_its_anima(club):
    await fight(club, ", Charm: Xeric Hex (7m; scene; -1), Charm: Xenial Guard (6m; +9 defence)")
    assert "Ogre uses a Charm" in await club.run(
        club.gm, "charm use", name="xeric", character="Ogre", on="Mel"
    )
    club.dice.load(1, 1, 1, 1, 1)
    await club.run(club.ann, "fight attack", target="Ogre", near=True)
    assert club.pinged(club.card()) == ["Gale"]
    await club.press(club.gm, "GM panel", on=club.card())
    await club.press(club.gm, "Xenial Guard")
    await club.run(club.ann, "fight next")
    await club.run(club.ann, "charm end", name="Ogre's Charm")
    for command in "sheet show", "charm list", "table log", "fight show":
        await club.run(club.ann, command)
    await club.run(club.gm, "gm scene")
    assert await club.ann.autocomplete(club.channel, "charm end", "name", "xe") == []
    seen = "\n".join(text(each) + " ".join(labels(each)) for each in club.seen(by=club.ann))
    assert "Ogre's anima: a bonfire" in seen
    assert "Xe" not in seen
    assert "7 motes" not in seen
    await club.run(club.gm, "gm rest")
    await club.run(club.gm, "charm use", name="xeric", character="Ogre", show=True)
    assert any("Xeric Hex" in text(each) for each in club.seen())


async def test_a_charm_on_somebody_else_is_its_users_to_pay_for_and_end(club):
    await club.run(club.bo, "sheet create", name="Bran", traits="Int 2, Lore 1")
    await club.run(club.ann, "charm use", name="owl", on="Bran")
    assert "Owl's Lamp 2" in await club.run(club.bo, "roll", dice="int+lore")
    assert "Owl" not in await club.run(club.ann, "roll", dice="int+lore")
    await club.refused(club.bo, "charm end", name="owl", because="Only Ann")
    await club.refused(club.ann, "charm use", name="tiger", on="Bran", because="Only a lasting")
    assert "2 committed" in await sheet(club)
    await club.run(club.ann, "charm end", name="owl")
    assert "committed" not in await sheet(club)


@pytest.mark.parametrize("goes", ["user", "bearer"])
@pytest.mark.parametrize("how", ["deleted", "erased"])
async def test_a_charm_ends_when_its_user_or_its_bearer_goes(club, goes, how):
    await club.run(club.bo, "sheet create", name="Bran", traits="Int 2, Lore 1")
    await club.run(club.ann, "charm use", name="owl", on="Bran")
    player, name, other = (club.ann, "Mel", "Bran") if goes == "user" else (club.bo, "Bran", "Mel")
    await (
        club.run(player, "sheet delete", character=name) if how == "deleted" else club.run(player, "privacy")
    )
    await club.press(player, "Delete")
    assert not {"✨", "committed"} & set((await sheet(club, other)).split())
    if (goes, how) == ("user", "erased"):
        assert "Owl" not in str(club.stored()) + str(club.sql("SELECT body FROM images"))


async def test_in_an_interval_only_lasting_charms_raise_the_static_value(club):
    await club.run(club.ann, "dramatic start", goal="Read", rank=5, abilities="Lore")
    pair = {"attribute": "int", "ability": "lore"}
    await club.refused(club.ann, "dramatic interval", **pair, charms="2m", because="only help a roll")
    assert "5/45" in await club.run(
        club.ann, "dramatic interval", **pair, charms="owl"
    )  # 8 dice, and 1 success
    assert "Dexterity 4 + Lore 3 + Owl's Lamp 2 → 6" in await club.run(club.ann, "dramatic plan", rank=1)
    club.dice.load(*[7] * 6, *[2] * 6)
    answer = await club.run(
        club.ann, "dramatic interval", attribute="dex", ability="melee", hurry=True, charms="tiger+2m"
    )
    assert "11/45" in answer
    assert "Instant" in answer
    assert "Paid 5 motes and 1 Willpower" in answer


async def test_initiative_and_prowess_take_charms(club):
    await club.run(club.ann, "charm set", name="First Light", cost="1m", effect="+4 on initiative")
    await club.run(club.ann, "charm set", name="Cat Feet", cost="1m", effect="+2 on Athletics")
    await club.run(club.gm, "fight start")
    club.dice.load(*FLAT)
    await club.run(club.ann, "fight join", charms="first")
    assert "7 Mel" in await club.run(club.ann, "fight show")
    assert "Cat Feet 2" in await club.run(club.ann, "prowess test", skill="climbing", charms="cat")
    assert "Cat Feet 2" in await club.run(club.ann, "prowess dodge", full=True, charms="cat")
    assert "Cat Feet" not in await club.press(club.ann, "Dodge again")


async def test_a_macro_is_a_combo_and_autocomplete_shows_prices(club):
    await club.run(club.ann, "sheet macro", name="pounce", pool="dex+melee+tiger+brass+2m+1wp")
    assert "Personal 2/12" in await club.run(club.ann, "roll", dice="pounce")
    assert "spends 5 motes and 1 Willpower" in await club.press(
        club.ann, "Roll again for 5 motes and 1 Willpower"
    )
    await club.refused(club.ann, "sheet set", remove="Tiger Step", because="uses Tiger Step")
    (choice,) = await club.ann.autocomplete(club.channel, "roll", "dice", "dex+melee+tig")
    assert choice["value"] == "dex+melee+Tiger Step"
    assert "3 motes: +3 on Melee" in choice["name"]


async def test_setting_a_charm_says_what_it_will_do_and_never_refuses_a_wording(club):
    answer = await club.run(club.ann, "charm set", name="Sun Bite", lasts="3 turns")
    assert "2 motes: +2 damage for 3 turns." in answer
    for options, said in (
        ({"effect": "+2 damage, +1 sparkles"}, "“+1 sparkles” is kept as its text"),
        ({"cost": "3m 2 goats"}, "3m 2 goats, asked for at each use"),
        ({"lasts": "a while"}, "until it is ended. For the GM: +1 sparkles. Lasts: a while"),
    ):
        assert said in await club.run(club.ann, "charm set", name="Odd One", **options)
    answer = await club.run(club.ann, "sheet set", traits="Charm: Odder One (1m; +1 sparkles)")
    assert "the rest is its text" in answer


async def test_a_free_permanent_charm_is_on_while_it_is_on_the_sheet(club):
    effect = "+2 Health, +10 peripheral motes"
    assert "on from now" in await club.run(
        club.ann, "charm set", name="Deep Well", effect=effect, lasts="permanent"
    )
    shown = await sheet(club)
    assert "Health 5/5" in shown
    assert "Peripheral 39/39" in shown
    await club.run(club.ann, "sheet set", remove="Deep Well")
    assert "Peripheral 29/29" in await sheet(club)


async def test_charms_survive_every_way_that_a_sheet_travels(club):
    note = "Odd (unbalanced; text: *here*, “too”"
    await club.run(
        club.ann, "charm set", name="2nd Wind, Again", cost="1 XP; 2m", effect="+1; +1 soak", text=note
    )
    await club.run(
        club.ann, "sheet macro", name="pounce", pool="dex+melee+tiger+again+2m peripheral+channel valor"
    )
    await club.run(club.ann, "charm use", name="owl")
    listed = await club.run(club.ann, "charm list")
    asked = await club.run(club.ann, "sheet edit")
    await club.fill(club.ann, asked, **boxes(asked))
    assert await club.run(club.ann, "charm list") == listed
    other = club.server.create_text_channel("other")
    await club.run(club.gm, "table import", other, file=await exported(club))
    assert await club.run(club.ann, "charm list", other) == listed
    (file,) = (await attachments(club, await club.run(club.ann, "sheet export"))).items()
    await club.run(club.bo, "sheet import", file=file, name="Twin")
    assert (await club.run(club.bo, "charm list")).partition("\n\n")[2] == listed.partition("\n\n")[2]
    assert "XP 4" in await club.run(club.bo, "roll", dice="pounce")


async def test_a_bare_name_asks_for_its_cost_when_first_used(club):
    file = "a.txt", b"Name: Bran\nType: Solar\nEssence 2\nDexterity 3\nCharms\nHeron Stands Alone\n"
    await club.run(club.bo, "sheet import", file=file)
    await club.refused(club.bo, "roll", dice="dex+heron", because="What does Heron Stands Alone cost")
    asked = await club.run(club.bo, "charm use", name="heron")
    assert "4 committed" in await club.fill(club.bo, asked, cost="4m", effect="+1", lasts="One scene")


async def test_tracks_are_spent_regained_and_awarded(club):
    await club.run(club.bo, "sheet create", name="Bran", traits="Limit 8/10")
    assert "spends 3 XP on Melee 4. XP 2" in await club.run(
        club.ann, "sheet spend", pool="xp", amount=3, reason="Melee 4"
    )
    await club.refused(club.ann, "sheet spend", pool="xp", amount=3, because="has 2")
    assert "reached its maximum" in await club.run(
        club.bo, "sheet regain", pool="limit", amount=5, reason="Rage"
    )
    answer = await club.run(club.gm, "gm xp", amount=4, reason="The heist")
    assert "Mel gains 4 XP. XP 6" in answer
    assert "Bran gains 4 XP. XP 4" in answer
    assert "Rage" in await club.run(club.cy, "table log")


async def about_to_be_hit(club):
    """The Ogre's 13 meets Mel's parry of 7."""
    await club.run(club.ann, "charm set", name="Hare Blood", cost="3m", effect="+2 Dexterity", lasts="scene")
    await club.run(club.ann, "charm set", name="Blade Wit", cost="1m", effect="+3 Melee")
    await fight(club)
    await club.run(club.ann, "fight next")
    club.dice.load(1, 1, 1, 1, 1)
    return (await club.run(club.gm, "fight attack", target="Mel")).message


@pytest.mark.parametrize(("command", "option"), [("charm use", "name"), ("fight defend", "charms")])
async def test_a_raised_trait_counts_once_on_an_open_defence_and_only_while_it_is_on(club, command, option):
    card = await about_to_be_hit(club)
    await club.run(club.ann, command, **{option: "hare"})
    for defence, total in ("dodge", 8), ("parry", 9):
        await club.run(club.ann, "fight defend", defence=defence)
        assert f"Defence {total}" in text(club.now(card))
    await club.run(club.ann, "charm end", name="hare")
    assert "Defence 7" in text(club.now(card))


async def test_a_boost_to_melee_stays_with_the_parry(club):
    card = await about_to_be_hit(club)
    await club.run(club.ann, "fight defend", charms="blade")
    assert "Defence 10" in text(club.now(card))
    await club.run(club.ann, "fight defend", defence="dodge")
    assert "Defence 6" in text(club.now(card))


async def test_a_lasting_charm_reaches_a_check_that_is_still_open(club):
    club.dice.load(*FLAT)
    card = (await club.run(club.ann, "check", pool="str+melee", target=8)).message
    await club.run(club.ann, "charm use", name="bull")
    assert "Succeeds against 8" in text(club.now(card))


@pytest.mark.parametrize("lasts", ["instant", "turn"])
async def test_mobility_bought_with_an_attack_closes_the_gap(club, lasts):
    await club.run(club.ann, "charm set", name="Gale Foot", cost="1m", effect="+2 Mobility", lasts=lasts)
    await fight(club)
    assert "− avoidance 1" in await club.run(club.ann, "fight attack", target="Ogre", charms="gale")  # 8 to 9


@pytest.mark.parametrize(("command", "option"), [("roll", "dice"), ("check", "pool")])
async def test_a_trait_raised_in_the_same_pool_raises_the_cap(club, command, option):
    assert "motes 8" in await club.run(club.ann, command, **{option: "str+melee+8m+bull"})


async def test_names_with_numbers_and_keywords_work_in_pools(club):
    for name, effect in ("Moon Cut 1", "+1"), ("Moon Cut 2", "+2"), ("Channel Storm", "+4"):
        await club.run(club.ann, "charm set", name=name, cost="2m", effect=effect)
    answer = await club.run(club.ann, "roll", dice="dex+moon cut 2+channel storm peripheral")
    assert "= 10 dice" in answer
    assert "Personal 10/12 · Peripheral 27/29" in answer
    await club.refused(club.ann, "charm set", name="4m", because="read as dice")
    assert "how long it lasts" in await club.run(
        club.ann, "charm set", name="Thick Blood", effect="+2 Health"
    )
