import re

import pytest

from tests.club import controls, every_offer, labels, text

FLAT = (0, 0, 0, 0, 0)
MEL = "Str 3, Dex 4, Sta 2, Wits 4, Melee 4, Athletics 2, Awareness 2, Valor 3, Essence 2"
# Nobody else at the table has these words, so any of them on a player's screen is a leak.
GUARD = (
    "Str 3, Dex 2, Sta 2, Wits 2, Missile 2, Larceny 3, Intelligence 2, Soak 1, Motes 9,"
    " Weapon: Arbalest (+1, 4L, long), Aspect: Bribable"
)
LEAK = re.compile(r"Missile|Larceny|Arbalest|Bribable|Dexterity 2|Wits 2|Intelligence|/9|soak 1|Agency 7")


@pytest.fixture
async def club(club):
    await club.run(club.ann, "sheet create", name="Mel", type="Solar", traits=MEL)
    await club.run(club.ann, "sheet weapon", name="Daiklave", accuracy=1, damage=5, dexterity=True)
    await club.run(club.ann, "sheet aspect", text="Never yields", exalted=True)
    await club.run(club.gm, "gm npc", name="Guard", traits=GUARD, count=2)
    return club


async def begin(club):
    club.dice.load(*FLAT * 2)
    await club.run(club.gm, "fight start", characters="guards")
    await club.press(club.ann, "Join")
    await club.press(club.gm, "Begin")


def attack_card(club):
    return [text(each) for each in club.seen() if each.embeds and " attacks " in each.embeds[0].title][-1]


async def test_the_sheet_shows_castes_and_what_follows_from_it(club):
    shown = (await club.run(club.ann, "sheet show")).splitlines()
    expected = {
        "In a fight: Dodge 6 · Parry 9 · Mobility 6 · Initiative 6",
        "⬜⬜⬜ Health 3/3",
        "Aspect: Never yields (fits +3)",
    }
    assert expected <= set(shown)
    assert "Dawn\n●●●●○ Melee 4\nNight\n●●○○○ Athletics 2\n●●○○○ Awareness 2\n" in "\n".join(shown)


async def test_a_check_stays_open_and_pays_its_stunt(club):
    club.dice.load(-1, 0, 0, 0, 0)
    assert "Fails against 20" in await club.run(club.ann, "check", pool="dex+melee", target=20, motes=2)
    await club.refused_press(club.bo, "+3: Never yields", because="Only Ann or the GM")
    await club.press(club.ann, "+3: Never yields")
    await club.press(club.ann, "Channel Valor")
    await club.press(club.gm, "Stunt, level 1")
    await club.fill(club.ann, await club.press(club.ann, "Charm"), bonus="+2", label="Tiger", cost="1wp")
    assert "Dexterity 4 + Melee 4 − dice 1 + motes 2 + Aspect 3 + Valor 3 + stunt 3 + Tiger 2" in club.shown()
    assert "Willpower 4/5 · Personal 9/11 · Peripheral 22/22 · Agency 1" in club.shown()
    await club.press(club.ann, "Done")
    assert {"20", "✅ Succeeds against 20", "Reward: 1 mote. Personal 10/11 · Peripheral 22/22"} <= set(
        club.shown().splitlines()
    )
    await club.refused(club.ann, "check", pool="dex", virtue="Valor", because="again next chapter")
    await club.refused(club.ann, "check", pool="dex+melee", motes=9, because="cap of 8")


async def test_a_whole_fight_with_a_restart_inside_an_attack(club):
    await begin(club)
    assert (club.pinged(club.card()), club.card().embeds[0].title) == (["Ann"], "Turn 1: Mel is up")
    club.dice.load(*FLAT)
    await club.press(club.ann, "Attack Guard 1")  # 9 against the floor of Essence 1
    await club.press(club.gm, "Stand")  # it has motes, so it is no extra
    assert "Hit by 8: 12 lethal, Taken Out" in attack_card(club)
    await club.refused(club.ann, "fight attack", target="Guard 2", because="Nobody acts twice")
    assert (club.pinged(club.card()), club.card().embeds[0].title) == (["Gale"], "Turn 1: Guard 2 is up")

    club.dice.load(1, 1, 1, 1, 1)
    await club.run(club.gm, "fight attack", target="Mel", bonus=2)  # 12 against a parry of 9
    assert "Hit by 3: 7 lethal, Serious" in attack_card(club)
    assert club.pinged(club.card()) == ["Ann"]
    await club.restart()
    await club.refused(club.ann, "fight defend", defence="unarmed", because="bare body")
    await club.press(club.ann, "+2: Never yields")
    await club.press(club.ann, "Stand")
    assert "Hit by 1: 5 lethal, Minor" in attack_card(club)
    await club.fill(club.ann, await club.press(club.ann, "Name the wound"), name="Grazed *arm*")
    assert "Mel · ⬜⬜⬜ · Minor (Grazed *arm*)" in club.shown()

    await club.press(club.ann, "Delay")
    await club.run(club.gm, "fight guard")
    assert "must now act or hold" in club.shown()
    await club.run(club.ann, "fight hold")
    club.dice.load(*FLAT)
    await club.run(club.ann, "fight attack", target="guard 2", weapon="unarmed")
    await club.run(club.gm, "fight next")
    assert "Guard 2 · 1 box lost · onslaught −1" in club.shown()
    await club.run(club.gm, "fight leave", character="Guard 2")
    await club.run(club.gm, "fight end")
    await club.run(club.gm, "gm scene")
    digest = await club.run(club.gm, "gm time", duration="12 hours")
    assert "Mel heals a Minor" in digest
    assert "⬜⬜⬜ Health 3/3" in (await club.run(club.gm, "sheet show", character="Guard 2")).splitlines()


async def test_undo_covers_an_attacks_costs_and_wounds(club):
    await begin(club)
    before = club.sql("SELECT id, body FROM records ORDER BY id")
    await club.run(club.ann, "fight attack", target="Guard 1", motes=8, virtue="Valor")
    assert "Taken Out" in club.shown()
    await club.run(club.gm, "gm undo")
    assert club.sql("SELECT id, body FROM records ORDER BY id") == before
    assert "Turn 1: Mel is up" in [each.embeds[0].title for each in club.seen()[-2:] if each.embeds]


async def test_the_timer_passes_turns_and_rests_when_everyone_is_silent(club):
    await club.run(club.gm, "table settings", timer="1h")
    await begin(club)
    await club.press(club.ann, "Next")
    club.dice.load(1, 1, 1, 1, 1)
    await club.run(club.gm, "fight attack", target="Mel", character="Guard 1")
    await club.let_pass(3_700)
    assert "Mel · ⬜⬜⬜ · Minor" in club.shown()
    await club.let_pass(30 * 86_400)
    assert club.card().embeds[0].title == "Turn 2: Guard 1–2 are up"


async def test_a_wary_npc_is_answered_from_the_gms_panel(club):
    await begin(club)
    await club.run(club.gm, "fight condition", character="Guard 1", condition="wary")
    club.dice.load(*FLAT)
    await club.run(club.ann, "fight attack", target="Guard 1")
    await club.refused_press(club.ann, "GM panel", because="Only the GM")
    assert (await club.press(club.gm, "GM panel")).private
    await club.press(club.gm, "+2: Bribable")
    assert "Aspect 2" in text(club.find(club.gm, "Stand"))
    await club.run(club.gm, "gm resolve")
    assert "unless" not in attack_card(club)


async def test_nothing_that_a_player_can_see_lists_an_npcs_traits(club):
    guard = {"character": "Guard 1"}
    await club.run(club.gm, "gm set", agency=7, traits="Larceny 4", **guard)
    await begin(club)
    await club.run(club.gm, "fight condition", condition="wary", **guard)
    await club.run(club.ann, "fight attack", target="Guard 1", weapon="unarmed")
    await club.run(club.gm, "fight defend", bonus=1, label="Bribable", cost="1m")
    await club.run(club.gm, "gm pass")
    club.dice.load(1, 1, 1, 1, 1)
    await club.run(club.gm, "fight attack", target="Mel", stunt=2, **guard)
    for command, options in (
        ("roll", {"dice": "dex+larceny"}),
        ("roll", {"dice": "dex+larceny", "secret": True}),
        ("stunt", {"pool": "dex+larceny", "level": 2, "difficulty": 1}),
        ("odds", {"dice": "dex+larceny", "share": True}),
        ("sheet show", {"share": True}),
        ("sheet spend", {"pool": "motes"}),
        ("sheet aspect", {"text": "Bribable still"}),
        ("dramatic start", {"goal": "Pick the lock", "rank": 2, "abilities": "Larceny"}),
        ("prowess fall", {"yards": 40}),
        ("prowess breath", {}),
        ("prowess dodge", {"full": True}),
        ("check", {"pool": "dex+larceny"}),
    ):
        await club.run(club.gm, command, **options, **guard)
    for label in "Turn a die", "Take", "2 motes", "Advance", "Dexterity 2 + Larceny 4":
        await club.press(club.gm, label)
    await club.run(club.gm, "gm undo")
    await club.run(club.gm, "table log")
    assert any(LEAK.search(text(each)) for each in club.seen(by=club.gm))

    for command in (
        "table show",
        "sheet list",
        "fight show",
        "dramatic show",
        "dramatic list",
        "dramatic plan",
        "table log",
    ):
        await club.run(club.ann, command)
    while "Older" in labels(club.seen(by=club.ann)[-1]):
        assert not LEAK.search(text(club.seen(by=club.ann)[-1]))
        await club.press(club.ann, "Older")
    for command, options in (
        ("sheet show", {}),
        ("sheet export", {}),
        ("odds", {"dice": "lar"}),
        ("prowess speeds", {}),
    ):
        await club.refused(club.ann, command, **options, **guard, because="is an NPC")
    screens = [" ".join([text(each), *labels(each), repr(controls(each))]) for each in club.seen(by=club.ann)]
    for command, option in ("roll", "dice"), ("fight attack", "weapon"), ("sheet wound", "wound"):
        screens.append(repr(await club.ann.autocomplete(club.channel, command, option, "", **guard)))
    screens.append(repr(await club.ann.autocomplete(club.channel, "dramatic interval", "ability", "")))
    assert [each for each in screens if LEAK.search(each)] == []


async def test_fifty_in_a_fight(club):
    await club.run(club.gm, "gm npc", name="*" * 60, traits=GUARD.replace(", Aspect: Bribable", ""), count=49)
    await club.run(club.gm, "fight start", characters="Mel, " + "*" * 60)
    await club.refused(club.gm, "fight join", character="Guard 1", because="50 in a fight")
    await club.run(club.gm, "fight condition", character="Mel", initiative=99)
    await club.press(club.gm, "Begin")
    assert len(await every_offer(club, club.gm, club.card())) == 49
    await club.press(club.ann, "Next")
    club.dice.load(*FLAT * 49)
    await club.press(club.gm, "Attack Mel")
    shown = club.find(club.bo, "Working")
    pages = [text(shown)]
    while "Next page" in labels(shown):
        shown = (await club.press(club.bo, "Next page", on=shown)).message
        pages.append(text(shown))
    assert len(re.findall(r"^\S+ \*+ \d+ → Mel", "\n".join(pages), re.MULTILINE)) == 49


async def test_fifty_who_joined_by_their_own_names_are_all_listed(club):
    await club.run(club.gm, "gm npc", name="*" * 60, traits=GUARD, count=50)
    names = [f"{'*' * 60} {n}" for n in range(1, 51)]
    await club.run(club.gm, "fight start", characters=", ".join(names))
    await club.press(club.gm, "Begin")
    assert len(await every_offer(club, club.gm, club.card())) == 49
    pages = club.shown() + await club.press(club.bo, "Next page")
    assert len(re.findall(r"^\S+ −?\d+ \*+ \d+", pages, re.MULTILINE)) == 50


async def test_threads_have_their_own_fights(club):
    north, south = club.thread("north"), club.thread("south")
    await club.run(club.gm, "fight start", north, characters="Mel, Guard 1")
    await club.run(club.gm, "fight start", south, characters="Guard 2")
    await club.refused(club.ann, "fight join", south, because="somewhere else")
    assert "Mel" not in await club.run(club.bo, "fight show", south)
    await club.refused(club.bo, "fight show", because="no fight here")


async def test_wounding_and_healing_by_override(club):
    await club.refused(club.ann, "gm wound", character="Mel", severity="Minor", because="Only the GM")
    assert "Mel takes Serious" in await club.run(
        club.gm, "gm wound", character="Mel", damage=9, type="bashing"
    )
    assert "Mel takes Critical" in await club.run(club.gm, "gm wound", character="Mel", severity="Serious")
    await club.run(club.ann, "sheet wound", wound="crit", name="Lost an eye")
    await club.run(club.gm, "gm heal", character="Mel", wound="Serious")
    assert "Critical heals in 5 days" in await club.run(
        club.gm, "gm time", duration="1w 2d", characters="Mel"
    )
    assert "Health 3/3 · Critical (Lost an eye)" in await club.run(club.ann, "sheet show")


@pytest.mark.parametrize(
    ("condition", "gone"), [("pinned", {"Up to Guard 1"}), ("helpless", {"Up to Guard 1", "Guard", "Get up"})]
)
async def test_a_move_that_a_condition_forbids_is_not_offered(club, condition, gone):
    await begin(club)
    await club.run(club.ann, "fight condition", condition="knocked down")
    assert gone <= set(labels((await club.press(club.ann, "More…", club.card())).message))
    await club.run(club.ann, "fight condition", condition=condition)
    assert not gone & set(labels((await club.press(club.ann, "More…", club.card())).message))
