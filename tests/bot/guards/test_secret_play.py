"""A secret roll, and whatever is played in a private thread, stay with those who may see them."""

import pytest

from tests.bot.guards.steps import BID, TASK, all_seen_by, dice, fight, fill, play, press, react, run
from tests.club import labels

OPPOSED = run(
    "gm",
    "roll",
    character="Ogre",
    dice="dex",
    against="Bran",
    their_pool="dex",
    note="An ambush",
    secret=True,
)
SPEND = run("ann", "sheet spend", pool="motes", amount=5)
STUNT = fill("ann", "Spend or stunt", description="A flourish")
RATED = [STUNT, press("gm", "GM panel"), press("gm", "Level 2"), press("ann", "Take them")]


def call(**options):
    return run("gm", "gm call", pool="dex", characters="Mel", secret=True, **options)


# What is played, and the things that the GM is then shown and Cy is not.
SECRETS = {
    "roll": (
        [run("ann", "roll", dice="dex+melee+tiger step", secret=True)],
        ["Mel rolls", "spends 3 motes", "[Reveal #"],
    ),
    "win": (
        [dice(8, 8, 8, 8, 2, 2, 2, 2), OPPOSED, press("bo", "Roll")],
        ["An ambush", "Ogre is winning", "Bran rolls 0"],
    ),
    "tie": ([dice(*[8] * 8), OPPOSED, press("bo", "Roll")], ["A tie"]),
    "stunt to rate": ([call(), STUNT], ["A flourish", "[Level 2]"]),
    "reward": ([SPEND, call(difficulty=1), *RATED, press("gm", "Close")], ["Reward for Mel"]),
    "reward granted": (
        [SPEND, call(), *RATED, press("gm", "Close"), press("gm", "See mine"), press("gm", "Grant reward")],
        ["grants"],
    ),
    "reward paid at once": (
        [
            SPEND,
            call(difficulty=1),
            STUNT,
            press("gm", "GM panel"),
            press("gm", "Level 1"),
            press("ann", "Take them"),
            press("gm", "Close"),
        ],
        ["Mel regains"],
    ),
    "warnings": (
        [run("ann", "sheet import", file=("a.txt", b"Name: Zare\nStrength 3\nStrength 4"))],
        ["🔒 Strength"],
    ),
}


@pytest.mark.parametrize(("steps", "secrets"), SECRETS.values(), ids=SECRETS)
async def test_another_player_is_not_shown_it(club, steps, secrets):
    await play(club, steps)
    if any("GM panel" in labels(each) for each in club.seen()):
        await club.press(club.gm, "GM panel")
    for_the_gm = await all_seen_by(club, club.gm)
    for_a_player = await all_seen_by(club, club.cy)
    for secret in secrets:
        assert secret in for_the_gm
        assert secret not in for_a_player


AWAY = run("ann", "table away")
END_SCENE = run("gm", "gm scene", characters="Mel")
HIDE = run("gm", "charm use", character="Ogre", name="Stone Hide")
# What is played in a private thread, the move outside it, and what that sets off.
SET_OFF = {
    "compel": ([run("gm", "gm compel", character="Mel", aspect="Bold")], [END_SCENE], "compel on Mel lapses"),
    "call": ([run("gm", "gm call", pool="dex", characters="Mel")], [END_SCENE], "lapses unanswered"),
    "last to roll": (
        [
            run("gm", "gm call", pool="dex", characters="Mel, Bran", difficulty=1),
            dice(8, 8, 8, 8),
            press("ann", "Roll"),
        ],
        [run("bo", "sheet delete", character="Bran"), press("bo", "Delete")],
        "Mel succeeds",
    ),
    "bid": (
        [BID[0], run("bo", "bid side", side="against"), run("gm", "bid side", side="abstain")],
        [AWAY],
        "out of the bidding",
    ),
    "contest": (
        [
            run("bo", "rank contest", rank="Good", opponent="ann"),
            press("ann", "Fair"),
            dice(6, 6, 6, 6, 1, 2, 1, 2, 3, 3),
            press("ann", "Roll"),
        ],
        [AWAY],
        "Bo wins",
    ),
    "turn": (
        [*fight("Ogre", "Mel"), HIDE, run("gm", "fight next")],
        [run("gm", "gm wound", character="Mel", damage=40)],
        "ends on Ogre",
    ),
}


@pytest.mark.parametrize(("inside", "outside", "news"), SET_OFF.values(), ids=SET_OFF)
async def test_what_a_move_sets_off_in_a_private_thread_is_not_told_outside(club, inside, outside, news):
    await play(club, inside, club.private_thread("plot"))
    await play(club, outside)
    assert news in await all_seen_by(club, club.gm)
    assert news not in await all_seen_by(club, club.cy)


async def test_a_task_in_a_private_thread_is_not_listed_or_offered_outside(club):
    await play(club, TASK, club.private_thread("plot"))
    assert "Map the ruin" in await club.run(club.gm, "dramatic list")
    assert "Map the ruin" not in await club.run(club.cy, "dramatic list")
    assert await club.cy.autocomplete(club.channel, "dramatic show", "task", "") == []
    assert "Map the ruin" not in await all_seen_by(club, club.cy)


async def test_a_tasks_goal_is_not_repeated_outside_its_thread(club):
    await play(club, TASK, club.thread("ruin"))
    await play(
        club,
        [
            run("gm", "dramatic challenge", threat="A flood"),
            run("gm", "dramatic challenge"),
            run("gm", "dramatic interrupt", attribute="int", ability="lore"),
            run("gm", "dramatic resume"),
            run("gm", "gm task", successes=25),
        ],
    )
    log = await club.run(club.cy, "table log")
    assert "(in another thread)" in log
    assert "Map the ruin" not in log
    assert "A flood" not in log


async def test_only_a_characters_player_and_the_gm_see_what_was_named_in_private(club):
    await club.run(club.gm, "gm effect", club.private_thread("plot"), characters="Mel", name="Venom")
    assert "Venom" in await club.run(club.ann, "sheet show")
    assert "Venom" not in await club.run(club.cy, "sheet show", character="Mel")


PRIVATE_ANSWERS = [
    ("ann", "bank show", {}),
    ("ann", "bid limit", {"points": 2}),
    ("ann", "bid limit", {"off": True}),
    ("ann", "charm list", {}),
    ("ann", "charm set", {"name": "Whisper", "cost": "1m"}),
    ("ann", "dramatic list", {}),
    ("ann", "dramatic plan", {}),
    ("ann", "dramatic show", {}),
    ("ann", "help", {}),
    ("ann", "help", {"topic": "stunts"}),
    ("ann", "odds", {"dice": "dex"}),
    ("ann", "odds", {"dice": "Good", "against": "Fair"}),
    ("ann", "privacy", {}),
    ("ann", "prowess speeds", {}),
    ("ann", "rank chart", {}),
    ("bo", "sheet delete", {"character": "Bran"}),
    ("ann", "sheet export", {}),
    ("ann", "sheet list", {}),
    ("ann", "sheet show", {}),
    ("ann", "table log", {}),
    ("ann", "table recap", {}),
    ("ann", "table settings", {}),
    ("ann", "table show", {}),
    ("cy", "dramatic plan", {"rank": 2}),
    ("gm", "gm party", {}),
    ("gm", "sheet import", {"file": ("a.txt", b"Name: Zare\nStrength 3"), "npc": False}),
    ("gm", "table close", {}),
    ("gm", "table export", {}),
    ("zed", "privacy", {}),
]


async def test_these_commands_are_answered_in_private(club):
    await play(club, [run("gm", "table settings", story_bank=True), *TASK, *BID])
    for who, command, options in PRIVATE_ANSWERS:
        answer = await play(club, [run(who, command, **options)])
        assert answer.private, command


async def test_the_gms_offers_and_what_they_undo_in_secret_are_private(club):
    await play(club, [run("gm", "gm undo")])
    assert "makes Imp" in await all_seen_by(club, club.gm)
    await play(club, [*BID, react("ann", "🔼"), react("bo", "🛑"), run("gm", "gm undo")])
    await play(
        club,
        [run("ann", "sheet spend", pool="peripheral", amount=9), run("gm", "gm time", duration="1 hour")],
    )
    await play(club, [*fight("Mel", "Ogre"), run("gm", "gm scene")])
    for_the_gm = await all_seen_by(club, club.gm)
    for_a_player = await all_seen_by(club, club.cy)
    for secret in "makes Imp", "[Refund the bid", "[End the scene too]", "[End the fight too]":
        assert secret in for_the_gm
        assert secret not in for_a_player


async def test_erasing_somebody_does_not_bring_their_secret_roll_into_the_open(club):
    await play(club, [run("bo", "roll", dice="3", secret=True), run("bo", "privacy")])
    erased = await club.press(club.bo, "Delete my data")
    assert all(each.ephemeral for each in erased.result.followups)
    assert "rolled." in await club.run(club.gm, "table log")
    assert "rolled." not in await club.run(club.cy, "table log")
