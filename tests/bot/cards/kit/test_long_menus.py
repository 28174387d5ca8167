"""No choice is out of reach because a menu holds 25."""

from tests.club import labels

THUG = "Str 2, Dex 2, Sta 2, Wits 2, Brawl 2"


async def test_a_long_menu_turns_in_private_and_its_later_options_work(club):
    await club.run(club.ann, "sheet create", name="Mel", traits="Str 3, Dex 3, Sta 3, Wits 20, Brawl 3")
    await club.run(club.gm, "gm npc", name="Thug", traits=THUG, count=30)
    await club.run(club.gm, "fight start", characters="Mel, Thug")
    await club.press(club.gm, "Begin")
    tracker = club.card()
    assert "Attack Thug 25" not in labels(tracker)

    turned = await club.changes_nothing(club.press(club.ann, "6 more…", tracker))
    assert labels(turned.message)[:7] == [*(f"Attack Thug {n}" for n in range(25, 31)), "Back to the first…"]
    assert labels(club.now(tracker)) == labels(tracker)
    assert "Mel attacks Thug 30" in await club.press(club.ann, "Attack Thug 30", turned.message)
