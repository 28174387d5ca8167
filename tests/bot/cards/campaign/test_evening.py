"""A whole evening ends the same way even if the bot restarts after every step."""

from tests.club import open_club


async def play_an_evening(club):
    gm, ann, bo, cy = club.gm, club.ann, club.bo, club.cy
    await club.sit_down()
    await club.run(
        ann, "sheet create", name="Mel", type="Solar", traits="Dex 5, Archery 5, Wits 3, Lore 2, War 4"
    )
    await club.run(ann, "sheet spend", pool="motes", amount=9)
    await club.run(ann, "roll", dice="dex+archery", secret=True)
    await club.press(ann, "Reveal")

    await club.run(ann, "stunt", pool="dex+archery", difficulty=2)
    await club.press(gm, "Level 2")
    await club.press(ann, "Take 7")
    await club.press(ann, "2 motes")

    await club.run(ann, "dramatic start", goal="Map the ruin", rank=2, abilities="Archery, War")
    await club.press(bo, "Assist")
    await club.press(ann, "Dexterity 5 + Archery 5")
    await club.run(ann, "dramatic interval", attribute="wits", ability="lore")
    await club.press(ann, "Confirm")
    club.dice.load(*[2] * 10)
    await club.press(ann, "Hurry: Dexterity 5 + War 4")
    await club.press(ann, "Accept")
    await club.run(gm, "dramatic interrupt")
    await club.press(gm, "Resume")

    await club.run(bo, "bid scene", idea="The roof gives way", difficulty="Fair")
    for member, emoji in (ann, "✅"), (ann, "❌"), (cy, "✅"), (gm, "❌"), (bo, "🔼"), (ann, "🔼"):
        await club.react(member, emoji)
    await club.run(gm, "gm undo")
    for member, emoji in (ann, "🤝"), (cy, "⏫"), (gm, "🤝"), (bo, "🛑"), (ann, "🛑"), (cy, "🛑"):
        await club.react(member, emoji)
    await club.press(bo, "Best of 3")
    club.dice.load(*(6, 6, 6, 6, 1, 1, 1, 1, 1, 1) * 2)
    await club.press(cy, "Roll")
    await club.press(ann, "Add 1")
    await club.press(bo, "Roll")
    assert await club.points("Ann", "Bo", "Cy") == [3, 2, 3]
    await club.run(gm, "gm chapter")
    return club.state(), len(club.seen())


async def test_restarts_change_nothing(tmp_path):
    async with open_club(tmp_path / "calm.db") as club:
        calm = await play_an_evening(club)
    async with open_club(tmp_path / "stormy.db") as club:
        club.after_each = club.restart
        assert await play_an_evening(club) == calm
