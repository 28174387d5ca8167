"""Players see an NPC's results and wounds, but never its sheet or working."""

import pytest

from tests.bot.guards.steps import (
    FLAT,
    HIGH,
    ROUT,
    all_of,
    all_seen_by,
    attack,
    dice,
    fight,
    fill,
    play,
    press,
    run,
)
from tests.club import Answer, boxes, labels


def ogre(command, **options):
    return run("gm", command, character="Ogre", **options)


def imp(command, **options):
    return run("gm", command, character="Imp", **options)


def interval(attribute, ability, **options):
    return run("gm", "dramatic interval", attribute=attribute, ability=ability, **options)


PANEL = press("gm", "GM panel")
TASK = ogre("dramatic start", goal="Dig a pit", rank=3, deadline="9 weeks", abilities="Lore, Brawl")
SPEND = ogre("sheet spend", pool="motes", amount=5)

# What is played, and the things that the GM is then shown and a player is not.
SECRETS = {
    "roll": (
        [dice(8, 7, 3, 2, 2, 2, 2, 2, 2, 2), ogre("roll", dice="dex+melee+red rage")],
        ["Red Rage 3 = 10 dice", "8, 7, 3, 2", "spends 3 motes"],
    ),
    "revealed roll": (
        [dice(8, 7, 3, 2), ogre("roll", dice="dex", secret=True), press("gm", "Reveal")],
        ["Dexterity 4 = 4 dice", "8, 7, 3, 2"],
    ),
    "stunt to rate": ([ogre("stunt", pool="dex+melee"), PANEL], ["Melee 3 = 7 dice", "[Drop it]"]),
    "rated stunt": (
        [ogre("stunt", pool="dex+melee", level=2), PANEL],
        ["Melee 3 = 7 dice", "Take 6: certain", "[Take 6]", "[Roll 9 dice]", "[Drop it]"],
    ),
    "reward": (
        [SPEND, ogre("stunt", pool="dex+melee", level=2, difficulty=1), PANEL, press("gm", "Take")],
        ["Melee 3 = 7 dice", "Personal 6/11", "[2 motes]"],
    ),
    "reward to grant": (
        [
            SPEND,
            ogre("sheet spend", pool="willpower"),
            ogre("stunt", pool="dex+melee", level=2),
            PANEL,
            press("gm", "Take"),
        ],
        ["2 motes or 1 Willpower", "[Grant reward]", "[No reward]"],
    ),
    "check": (
        [
            dice(*FLAT),
            ogre("check", pool="dex+melee"),
            PANEL,
            press("gm", "Turn a die"),
            fill("gm", "Charm or bonus", bonus="2"),
        ],
        [
            "Dexterity 4 + Melee 3",
            "adds +2",
            "[Done]",
            "Use a Charm",
            "[Chance roll]",
            "[Charm or bonus]",
        ],
    ),
    "call": ([run("gm", "gm call", pool="wits+lore", characters="Ogre")], ["wits+lore"]),
    "stunt on a call": (
        [
            run("gm", "gm call", pool="wits+lore", characters="Ogre, Mel"),
            fill("gm", "Spend or stunt", description="A roar"),
            press("gm", "Level 2"),
        ],
        ["Take 5: certain"],
    ),
    "opposed": (
        [dice(8, 8, 8, 8), ogre("roll", dice="dex", against="Imp", their_pool="wits+lore")],
        ["wits+lore", "Ogre rolls 4"],
    ),
    "request": ([ogre("dramatic start", goal="Dig a pit")], ["[Give direction]"]),
    "first pair": (
        [
            ogre("dramatic start", goal="Dig a pit"),
            PANEL,
            fill(
                "gm",
                "Give direction",
                rank=["Rank 1, Prepared: 5 successes"],
                attribute=["Intelligence 3"],
                ability=["Lore 3"],
            ),
        ],
        ["Intelligence + Lore"],
    ),
    "task": (
        [TASK, interval("int", "lore")],
        [
            "Deadline, 9 weeks",
            "What fits",
            "[Any pair…]",
            "[Stunt]",
            "Lore 3, Competent",
            "banks 3 with",
            "choose a pair",
            "Or Hurry",
        ],
    ),
    "refused pair": (
        [TASK, interval("int", "lore"), press("gm", "Overrule"), press("gm", "Intelligence + Lore")],
        ["can't use"],
    ),
    "hurry": (
        [TASK, dice(*[2] * 6), interval("int", "lore", hurry=True)],
        ["The Hurry rolled 0", "Willpower 4/5", "[Accept]", "[Quit]", "Dice: 2 2 2"],
    ),
    "slowing": (
        [TASK, interval("int", "lore"), interval("dex", "craft")],
        ["Craft 1 would make", "[Confirm]", "[Cancel]"],
    ),
    "breath": (
        [ogre("prowess breath"), PANEL, dice(8, 7, 3, 3, 3), press("gm", "Advance")],
        ["The next roll is at", "8, 7, 3, 3, 3", "[Advance"],
    ),
    "fall": (
        [ogre("prowess fall", yards=60.0)],
        ["Tumbling:", "Soaked by", "Only if you don't use Health boxes"],
    ),
    "fall with no Health": (
        [
            run("gm", "gm npc", name="Wisp", traits="Brawn 2, Prowess 1, Int 2"),
            run("gm", "prowess fall", character="Wisp", yards=60.0),
        ],
        ["Damage dice"],
    ),
    "hardship": (
        [imp("prowess deprive", need="food"), run("gm", "gm time", duration="8 days")],
        ["goes without food", "Imp is now at"],
    ),
    "sea": (
        [
            dice(*[2] * 5),
            imp("prowess sail", difficulty=1),
            dice(*[8] * 5),
            imp("prowess sail", difficulty=1),
            imp("prowess sail", ashore=True),
            ogre("prowess sail", difficulty=1),
        ],
        ["is seasick", "keeps their sea legs", "ashore", "never seasick"],
    ),
    "pools": (
        [SPEND, ogre("sheet regain", pool="xp", amount=2, reason="Ate a hero"), ogre("gm rest")],
        ["spends 5 motes", "gains 2 XP", "Ate a hero", "Ogre rests"],
    ),
    "time": (
        [
            ogre("sheet spend", pool="peripheral", amount=12),
            ogre("gm wound", severity="Health"),
            ogre("gm wound", severity="Minor"),
            run("gm", "gm time", duration="2 days"),
        ],
        ["Ogre regains", "anima fades", "Health back", "heals a Minor"],
    ),
    "effects": (
        [
            ogre("charm use", name="Stone Hide"),
            ogre("charm use", name="Evil Eye", on="Imp"),
            run("gm", "gm effect", characters="Ogre", name="Blessed", effect="+1"),
        ],
        ["Stone Hide (1 turn)", "has +3 soak", "It is on Imp", "Blessed"],
    ),
    "keeping": (
        [
            ogre("sheet use"),
            run("gm", "gm add", player="bo"),
            ogre("sheet give", player="bo"),
            imp("sheet delete"),
            press("gm", "Delete"),
        ],
        ["now plays Ogre", "gives Ogre", "deletes Imp"],
    ),
    "making": (
        [
            run("gm", "gm npc", name="Imp", count=2),
            run("gm", "sheet import", file=("a.txt", b"Name: Troll\nStrength 5")),
            press("gm", "Take it back"),
            run("gm", "sheet import", file=("a.txt", b"Name: Ogre\nStrength 5\n"), replace=True),
            press("gm", "Replace, and keep"),
            press("gm", "Take it back"),
        ],
        ["now called Imp 1", "makes Imp 2", "takes back Troll", "takes back a change to Ogre"],
    ),
    "tracker": (
        [*fight("Ogre", "Mel"), ogre("charm use", name="Stone Hide"), PANEL],
        ["Stone Hide (1 turn left)"],
    ),
    "attacked": (
        [*fight("Mel", "Ogre"), *attack("ann", "Ogre", FLAT), press("ann", "More…")],
        ["Parry with Maul", "soak 0", "Ogre: Willpower 5/5", "[+2: Vile]"],
    ),
    "defending": (
        [*fight("Mel", "Ogre"), *attack("ann", "Ogre", HIGH), run("gm", "fight defend", defence="dodge")],
        ["changes defence"],
    ),
    "invoking": (
        [*fight("Mel", "Ogre"), *attack("ann", "Ogre", FLAT), PANEL, press("gm", "+2: Vile")],
        ["spends 1 Agency"],
    ),
    "invoking a temporary Aspect": (
        [
            run("gm", "fight aspect", text="Smoke"),
            dice(*FLAT),
            ogre("check", pool="dex+melee"),
            PANEL,
            press("gm", "Turn a die (+1): Smoke"),
        ],
        ["invokes Smoke"],
    ),
    "attacking": (
        [*fight("Ogre", "Mel"), *attack("gm", "Mel", HIGH, charms="red rage"), press("ann", "More…")],
        ["Maul: Strength 3", "Paid 3 motes", "weapon 4 − soak"],
    ),
    "fallen": ([*ROUT, press("gm", "Clear away")], ["Cleared away"]),
}


@pytest.mark.parametrize(("steps", "secrets"), SECRETS.values(), ids=SECRETS)
async def test_only_the_gm_is_shown_it(club, steps, secrets):
    await play(club, steps)
    if any("GM panel" in labels(each) for each in club.seen()):
        await club.press(club.gm, "GM panel")
    for_the_gm = await all_seen_by(club, club.gm)
    for_a_player = await all_seen_by(club, club.ann) + await all_seen_by(club, club.cy)
    for secret in secrets:
        assert secret in for_the_gm
        assert secret not in for_a_player


async def test_a_player_is_never_offered_a_hidden_npc_or_its_sheet(club):
    await play(club, [TASK])
    await club.run(club.gm, "sheet macro", character="Ogre", name="smash", pool="red rage")
    for command, option, secret in [
        ("sheet show", "character", "Imp"),
        ("sheet delete", "character", "Imp"),
        ("gm npc", "name", "Imp"),
        ("dramatic interval", "ability", "Lore"),
        ("dramatic interval", "charms", "smash"),
    ]:
        assert secret in await offered(club, club.gm, command, option)
        assert secret not in await offered(club, club.cy, command, option)


async def offered(club, member, command, option):
    return str(await member.autocomplete(club.channel, command, option, ""))


async def test_nor_an_npcs_defences(club):
    await play(club, [*fight("Mel", "Ogre"), *attack("ann", "Ogre", HIGH)])
    assert "Maul" in await offered(club, club.gm, "fight defend", "defence")
    assert "Maul" not in await offered(club, club.cy, "fight defend", "defence")


async def test_a_refusal_does_not_give_an_npc_away(club):
    await club.refused(club.ann, "prowess sail", character="Imp", difficulty=1, because="no character called")
    await club.refused(
        club.gm, "roll", character="Ogre", dice="dex+melee", against="Mel", because="their_pool"
    )
    await play(club, [*fight("Mel", "Imp"), imp("sheet set", remove="Dexterity")])
    await club.refused(club.ann, "fight attack", target="Imp", because="The GM must give Imp")


async def test_an_npcs_sheet_is_private_even_if_the_gm_asks_to_share_it(club):
    assert (await club.run(club.gm, "sheet show", character="Ogre", share=True)).private


async def test_a_stunt_on_somebodys_post_names_no_npc_to_a_player(club):
    post = await club.member("Imp").send(club.channel, "I leap!")
    asked = Answer(await club.ann.context_menu(club.channel, "Stunt on this post", post))
    assert "character" not in boxes(asked)
    assert "Mel: a stunt" in await club.fill(club.ann, asked, pool="dex")


async def test_a_players_copy_of_an_npcs_card_has_no_secrets(club):
    await play(club, [TASK, interval("int", "lore")])
    assert "Lore 3" in await club.run(club.gm, "dramatic show")
    copy = await club.run(club.cy, "dramatic show", task="Dig")
    assert copy.private
    assert "Lore" not in all_of(copy.message)


async def test_a_deleted_npcs_sheet_is_sent_in_private(club):
    await play(club, [ogre("sheet delete"), press("gm", "Delete")])
    assert any(each.attachments for each in club.seen(by=club.gm))
    assert not any(each.attachments for each in club.seen(by=club.cy))


async def test_a_challenger_cannot_look_up_a_rank_on_the_gms_npc(club):
    await play(club, [ogre("sheet set", traits="Sneaking Great"), ogre("sheet use")])
    why = await club.refused(
        club.cy, "rank contest", rank="Good", opponent=club.gm, against="Sneaking", because="Sneaking"
    )
    assert "Ogre" not in why


async def test_an_import_is_private_only_if_it_is_the_gms(club):
    assert (await club.run(club.gm, "sheet import", file=("a.txt", b"Name: Zare\nStr 3"), npc=False)).private
    assert not (await club.run(club.cy, "sheet import", file=("a.txt", b"Name: Cass\nStr 3"))).private
