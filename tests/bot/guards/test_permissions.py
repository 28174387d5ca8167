"""Only the GM does what is the GM's, and only a character's player or the GM plays it."""

import pytest

from tests.bot.guards.steps import (
    BID,
    CONTEST,
    FLAT,
    HIGH,
    INTERVAL,
    ROUT,
    TASK,
    attack,
    dice,
    fight,
    play,
    press,
    react,
    run,
    with_members,
)
from tests.club import labels

GM = "Only the GM"
ANN = "Only Ann or the GM"
STRANGER = "You aren't at this table"

GM_COMMANDS = [
    ("bank award", {"player": "bo", "amount": 1}),
    ("bid difficulty", {"difficulty": "Good", "settle": True}),
    ("dramatic challenge", {"threat": "A flood"}),
    ("dramatic interrupt", {}),
    ("dramatic resume", {}),
    ("fight condition", {"character": "Mel", "cover": 2}),
    ("fight condition", {"character": "Mel", "initiative": 20}),
    ("fight coordinate", {"target": "Mel", "attackers": "Bran, Ogre"}),
    ("fight end", {}),
    ("fight grant", {"character": "Mel"}),
    ("fight start", {}),
    ("fight terrain", {"cap": 1}),
    ("gm call", {"pool": "dex"}),
    ("gm cancel", {}),
    ("gm chapter", {}),
    ("gm compel", {"character": "Mel", "aspect": "Bold"}),
    ("gm effect", {"characters": "Mel", "name": "Blessed", "effect": "+1"}),
    ("gm heal", {"character": "Mel"}),
    ("gm npc", {"name": "Troll", "traits": "Str 5"}),
    ("gm npc", {"name": "Troll", "like": "Mel"}),
    ("gm party", {}),
    ("gm pass", {}),
    ("gm points", {"player": "ann", "amount": 1}),
    ("gm resolve", {}),
    ("gm rest", {}),
    ("gm rest", {"character": "Mel"}),
    ("gm scene", {}),
    ("gm set", {"character": "Mel", "willpower": 1}),
    ("gm task", {"successes": 9}),
    ("gm time", {"duration": "1 day"}),
    ("gm undo", {}),
    ("gm undo", {"entry": 5}),
    ("gm wound", {"character": "Mel", "severity": "Minor"}),
    ("gm xp", {"amount": 5}),
    ("sheet import", {"file": ("troll.txt", b"Name: Troll\nStrength 5"), "npc": True}),
    ("table close", {}),
    ("table export", {}),
    ("table settings", {"action_points": 9}),
    ("table settings", {"rules": "stunts"}),
]
IN_FULL_SWING = [
    run("gm", "table settings", story_bank=True),
    *TASK,
    *fight("Mel", "Ogre"),
    press("bo", "Join"),
    run("ann", "bid scene", idea="A twist"),
]


async def test_the_gms_commands_are_refused_to_a_player_and_to_a_stranger(club):
    await play(club, IN_FULL_SWING)
    other = club.server.create_text_channel("other")
    for command, options in [*GM_COMMANDS, ("table link", {"channel": other})]:
        options = with_members(club, options)
        await club.refused(club.ann, command, **options, because=GM)
        await club.refused(club.zed, command, **options, because=STRANGER)


def test_every_gm_command_is_tried(club):
    (group,) = [each for each in club.env.bot.tree.get_commands() if each.name == "gm"]
    for_managers_too = {"gm add", "gm remove"}
    assert {each.qualified_name for each in group.commands} - dict(GM_COMMANDS).keys() == for_managers_too


ON_A_CHARACTER = [
    ("charm end", {"name": "Tiger Step"}),
    ("charm set", {"name": "Tiger Step", "cost": "1m"}),
    ("charm use", {"name": "Tiger Step"}),
    ("check", {"pool": "dex+melee"}),
    ("dramatic assist", {}),
    ("dramatic start", {"goal": "Dig", "rank": 1}),
    ("fight attack", {"target": "Ogre"}),
    ("fight delay", {}),
    ("fight guard", {}),
    ("fight hold", {}),
    ("fight join", {}),
    ("fight leave", {}),
    ("prowess breath", {}),
    ("prowess deprive", {"need": "food"}),
    ("prowess dodge", {}),
    ("prowess fall", {"yards": 20.0}),
    ("prowess sail", {"difficulty": 1}),
    ("roll", {"dice": "dex"}),
    ("sheet aspect", {"text": "Meek"}),
    ("sheet delete", {}),
    ("sheet edit", {}),
    ("sheet give", {"player": "bo"}),
    ("sheet macro", {"name": "cut", "pool": "dex+melee"}),
    ("sheet regain", {"pool": "willpower"}),
    ("sheet set", {"traits": "Dex 1"}),
    ("sheet spend", {"pool": "willpower"}),
    ("sheet weapon", {"name": "Twig"}),
]


async def test_nobody_else_plays_a_character(club):
    await play(club, IN_FULL_SWING)
    for command, options in ON_A_CHARACTER:
        options = with_members(club, options)
        await club.refused(club.bo, command, character="Mel", **options, because=ANN)
        await club.refused(club.zed, command, character="Mel", **options, because=STRANGER)
        if not command.startswith("fight"):
            await club.refused(club.bo, command, character="Imp", **options, because="no character called")
    await club.refused(club.bo, "stunt", pool="dex", character="Mel", because=ANN)
    await club.refused(club.bo, "sheet use", character="Mel", because="Mel is Ann's")
    await club.refused(club.bo, "table away", player=club.ann, because=ANN)
    await club.refused(club.bo, "dramatic quit", task="Map", because=ANN)
    await club.refused(club.bo, "dramatic interval", attribute="int", ability="lore", task="Map", because=ANN)


async def test_a_stranger_takes_no_part(club):
    await play(club, IN_FULL_SWING)
    for command, options in [
        ("bid dispute", {"question": "Which way?", "positions": "Left; Right"}),
        ("bid scene", {"idea": "A twist"}),
        ("check", {"pool": "3"}),
        ("fight aspect", {"text": "Smoke"}),
        ("fight show", {}),
        ("sheet create", {"name": "Zare"}),
        ("sheet import", {"file": ("zare.txt", b"Name: Zare\nStrength 5")}),
        ("table recap", {}),
    ]:
        await club.refused(club.zed, command, **options, because=STRANGER)


ANSWERED = [*CONTEST, press("ann", "Fair")]
HURRIED = [dice(*[2] * 6), run("ann", "dramatic interval", attribute="int", ability="lore", hurry=True)]
# What is played, and then the controls that Bo can see but may not use, with the reason.
CONTROLS = {
    "roll": ([run("ann", "roll", dice="dex")], {"Roll again": ANN}),
    "stunt to rate": ([run("ann", "stunt", pool="dex")], {"Level 1": GM, "Drop it": ANN}),
    "rated stunt": ([run("ann", "stunt", pool="dex", level=1)], {"Take": ANN, "Roll": ANN}),
    "reward": (
        [
            run("ann", "sheet spend", pool="motes", amount=5),
            run("ann", "stunt", pool="dex", difficulty=1),
            press("gm", "Level 2"),
            press("ann", "Take"),
        ],
        {"2 motes": ANN},
    ),
    "check": (
        [run("ann", "check", pool="dex+melee")],
        {"Done": ANN, "Chance roll": ANN, "Charm or bonus": ANN, "Stunt, level 1": ANN},
    ),
    "secret call": ([run("gm", "gm call", pool="dex", secret=True)], {"Reveal": GM, "Close": GM}),
    "request": ([run("ann", "dramatic start", goal="Dig")], {"Give direction": GM, "Withdraw": ANN}),
    "task": (TASK, {"Intelligence 3 + Lore 3": ANN, "Hurry": ANN, "Overrule": GM}),
    "hurry": ([*TASK, *HURRIED], {"Accept": ANN, "Quit": ANN}),
    "slowing": (
        [*TASK, *INTERVAL, run("ann", "dramatic interval", attribute="dex", ability="craft")],
        {"Confirm": ANN, "Cancel": ANN},
    ),
    "volunteer": ([*TASK, *INTERVAL, press("bo", "Assist")], {"Let Bran assist": GM, "Not this time": GM}),
    "suspended": (
        [*TASK, run("gm", "dramatic interrupt", attribute="int", ability="lore")],
        {"Resume": GM, "End it": GM},
    ),
    "breath": ([run("ann", "prowess breath")], {"Advance": ANN, "Stop": ANN}),
    "vacuum": ([run("ann", "prowess breath", vacuum=True), press("ann", "Advance")], {"Apply": ANN}),
    "full dodge": ([run("ann", "prowess dodge", full=True)], {"Dodge again": ANN, "The turn is over": ANN}),
    "rank test": (
        [dice(3, 4, 3, 4), run("ann", "rank test", rank="Fair", against="Great")],
        {"Shift to Good": ANN, "Reroll": ANN, "Done": ANN},
    ),
    "challenge": (CONTEST, {"Fair": ANN, "Call it off": GM}),
    "answered challenge": (ANSWERED, {"Roll": ANN, "Opponent: Shift": ANN}),
    "contest": (
        [*ANSWERED, dice(4, 4, 4, 4, 1, 2, 1, 2, 3, 3), press("ann", "Roll")],
        {"Stand": ANN, "Reroll": ANN},
    ),
    "aspect asked for": ([run("ann", "fight aspect", text="Smoke")], {"Allow": GM, "No": ANN}),
    "aspect": ([run("gm", "fight aspect", text="Smoke")], {"Remove": GM}),
    "compel": ([run("gm", "gm compel", character="Mel", aspect="Bold")], {"Accept": ANN, "Refuse": ANN}),
    "muster": ([run("gm", "fight start", characters="Mel, Ogre")], {"Begin": GM}),
    "go": (fight("Mel", "Ogre"), {"Attack Ogre": ANN, "Delay": ANN, "Hold": ANN, "Next": ANN}),
    "attack": (
        [*fight("Ogre", "Mel"), *attack("gm", "Mel", FLAT), run("ann", "fight defend", defence="none")],
        {"Parry": ANN, "Stand": ANN},
    ),
    "NPC's go": (fight("Ogre", "Mel"), {"Attack Mel": GM, "Next": GM}),
    "fight over": (
        ROUT,
        {"End the scene": GM, "Clear away": GM},
    ),
}


@pytest.mark.parametrize(("steps", "reasons"), CONTROLS.values(), ids=CONTROLS)
async def test_a_control_works_only_for_those_whose_it_is(club, steps, reasons):
    await play(club, steps)
    for label, why in reasons.items():
        await club.refused_press(club.bo, label, because=why)
        await club.refused_press(club.zed, label, because=STRANGER)


AS_GM = [run("gm", "gm add", player="cy")]
TOOLS = [*fight("Mel", "Ogre"), press("cy", "More…"), press("cy", "GM's tools")]
# What Cy opens as a co-GM, and the controls on it.
LEFT_OPEN = {
    "table": ([run("cy", "table show")], ["The party"]),
    "tools": (
        TOOLS,
        ["Bring in", "An action for Mel", "Knock Mel down", "Compel", "Place an", "End the fight"],
    ),
    "overrule": ([*TASK, press("cy", "Overrule")], ["Rank 1", "Deadline"]),
    "undo": ([*TASK, *INTERVAL, run("cy", "gm undo", entry=10)], ["Take back all"]),
    "refund": ([*BID, react("ann", "🔼"), react("bo", "🛑"), run("cy", "gm undo")], ["Refund the bid"]),
    "scene": (
        [run("ann", "sheet spend", pool="peripheral", amount=9), run("cy", "gm time", duration="1 hour")],
        ["End the scene too"],
    ),
    "closing": ([run("cy", "table close")], ["Confirm"]),
    "deleting": ([run("cy", "sheet delete", character="Ogre")], ["Delete"]),
    "NPC's sheet": ([run("cy", "sheet show", character="Ogre")], ["Edit"]),
}


@pytest.mark.parametrize(("steps", "controls"), LEFT_OPEN.values(), ids=LEFT_OPEN)
async def test_a_former_gms_private_cards_stop_working(club, steps, controls):
    await play(club, [*AS_GM, *steps])
    if steps is TOOLS:
        await club.restart()  # or the bot would take their controls away
    await club.run(club.gm, "gm remove", player=club.cy)
    for label in controls:
        await club.refused_press(club.cy, label, because=GM)


async def test_a_card_is_not_paged_by_somebody_who_may_no_longer_see_it(club):
    for number in range(25):
        await club.run(
            club.gm, "charm set", character="Ogre", name=f"Roar {number}", cost="1m", text="Loud. " * 30
        )
    await play(club, AS_GM)
    charms = await club.run(club.cy, "charm list", character="Ogre")
    await club.run(club.gm, "gm remove", player=club.cy)
    await club.refused_press(club.cy, labels(charms.message)[-1], on=charms.message, because=GM)


async def test_a_form_is_refused_if_its_character_has_changed_hands_since_it_was_opened(club):
    await club.run(club.ann, "sheet set", traits="Charm: Whisper")
    asked = await club.run(club.ann, "charm use", name="Whisper")
    await club.run(club.gm, "sheet give", character="Mel", player=club.bo)
    await club.refuses(club.fill(club.ann, asked, cost="1m"), because="Only Bo or the GM")


async def test_a_players_cards_have_none_of_the_gms_controls(club):
    await play(club, [run("gm", "gm remove", player="cy"), *fight("Mel", "Ogre")])
    assert labels((await club.run(club.ann, "table show")).message) == ["Recap"]
    assert labels((await club.run(club.ann, "table settings")).message) == []
    assert labels((await club.run(club.bo, "sheet show", character="Mel")).message) == ["Play"]
    assert "GM's tools" not in labels((await club.press(club.ann, "More…")).message)
    assert "You have nobody standing" in await club.press(club.bo, "More…")


async def test_a_player_does_not_rate_their_own_stunt_in_an_attack(club):
    more = await play(club, [*fight("Ogre", "Mel"), *attack("gm", "Mel", HIGH), press("ann", "More…")])
    assert "stunt" not in " ".join(label for label in labels(more.message) if label != "Stunt").lower()


@pytest.mark.parametrize(
    ("steps", "command", "options", "why"),
    [
        ([run("bo", "prowess sail", difficulty=1)], "prowess sail", {"difficulty": 1}, GM),
        ([run("gm", "gm effect", characters="Bran", name="Cursed")], "charm end", {"name": "Cursed"}, GM),
        ([run("gm", "fight start", characters="Bran")], "fight guard", {}, "hasn't begun"),
        ([*fight("Ogre", "Mel"), *attack("gm", "Mel", HIGH)], "fight defend", {"motes": 1}, ANN),
        ([*TASK, *INTERVAL, press("bo", "Assist")], "dramatic assist", {}, "already offered"),
    ],
    ids=["sea roll", "GM's effect", "beginning", "defence", "volunteer"],
)
async def test_a_player_does_not_take_a_decision_from_its_owner(club, steps, command, options, why):
    await play(club, steps)
    await club.refused(club.bo, command, **options, because=why)


async def test_the_gm_has_no_purse_and_an_npc_is_not_compelled(club):
    await club.refused(club.gm, "gm points", player=club.gm, amount=1, because="GM has no Action points")
    await club.refused(club.gm, "rank test", rank="Fair", shift=1, because="GM has no Action points")
    await club.refused(club.gm, "gm compel", character="Ogre", aspect="Vile", because="NPC")
    await club.refused(club.gm, "table away", because="The only GM can't be away")


async def test_a_player_cannot_undo_an_entry_by_its_number_or_cancel_a_contest(club):
    await play(club, CONTEST)
    await club.refused(club.cy, "gm undo", entry=9, because=GM)
    await club.refused(club.cy, "gm cancel", because=GM)
    assert "entry 9 is undone" in await club.run(club.gm, "gm undo", entry=9)


async def test_a_player_who_has_let_a_hit_stand_cannot_add_to_it(club):
    await play(
        club,
        [
            *fight("Mel", "Ogre"),
            press("ann", "Next"),
            *attack("gm", "Mel", (1, 1, 0, 0, 0)),
            press("ann", "Stand"),
        ],
    )
    settled = club.find(club.ann, "Name the wound")
    assert "nothing more that you can add" in await club.press(club.ann, "More…", on=settled)
    await club.refused(club.ann, "charm use", name="Tiger Step", because="none is open")
    assert "Ogre's attack" in await club.press(club.gm, "More…", on=settled)


async def test_a_player_is_offered_only_what_they_may_choose(club):
    await play(club, CONTEST)
    own = await club.ann.autocomplete(club.channel, "sheet use", "character", "")
    assert [each["value"] for each in own] == ["Mel"]
    assert await club.gm.autocomplete(club.channel, "gm cancel", "which", "")
    assert await club.ann.autocomplete(club.channel, "gm cancel", "which", "") == []


async def test_a_former_gm_cannot_open_an_npcs_sheet_from_its_report(club):
    await play(club, AS_GM)
    charms = "".join(f"Charm: {'Dreadful ' * 5}Roar {number} (3m; +3 on Melee)\n" for number in range(60))
    await club.run(club.cy, "sheet import", file=("a.txt", f"Name: Troll\nStrength 5\n{charms}".encode()))
    await club.run(club.gm, "gm remove", player=club.cy)
    await club.refused_press(club.cy, "See the sheet", because=GM)


async def test_replacing_a_sheet_does_not_make_or_unmake_an_npc(club):
    for name, options, why in [
        ("Ogre", {"npc": False}, "Ogre is an NPC"),
        ("Mel", {"npc": True}, "Mel is not an NPC"),
        ("Ogre", {"count": 2}, "makes several new NPCs"),
    ]:
        file = ("a.txt", f"Name: {name}\nStrength 5".encode())
        await club.refused(club.gm, "sheet import", file=file, replace=True, **options, because=why)


async def test_nobody_is_given_what_they_have(club):
    await club.refused(club.ann, "sheet give", player=club.ann, because="already Ann's")
    await club.refused(club.gm, "gm add", player=club.gm, because="already a GM")


@pytest.mark.parametrize(
    "steps",
    [
        [run("ann", "stunt", pool="dex", level=2, difficulty=1), press("ann", "Take")],
        [
            dice(*HIGH),
            run("ann", "check", pool="dex+melee", target=1),
            press("ann", "Stunt, level 2"),
            press("ann", "Done"),
        ],
    ],
    ids=["pool", "check"],
)
async def test_a_stunt_that_a_player_rated_pays_only_if_the_gm_grants_it(club, steps):
    await play(club, [run("ann", "sheet spend", pool="motes", amount=5), *steps])
    await club.refused_press(club.ann, "Grant reward", because=GM)
