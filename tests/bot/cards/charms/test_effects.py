"""An effect that is on a character reaches every figure that it names, with nothing else wired."""

import pytest

from rules.characters.character import Character
from rules.characters.effects import Effect, Figure


@pytest.fixture
async def blessed(club, monkeypatch):
    """Mel has a blessing: +2 on rolls with Melee, and +3 to any defence."""
    usual = Character.effects.fget
    blessing = (Effect("blessing", Figure.ROLL, 2, "Melee"), Effect("blessing", Figure.DEFENCE, 3))

    def effects(character):
        return usual(character) + (blessing if character.name == "Mel" else ())

    monkeypatch.setattr(Character, "effects", property(effects))
    await club.run(club.ann, "sheet create", name="Mel", traits="Dex 3, Sta 2, Wits 2, Melee 4, Dodge 1")
    return club


async def test_it_reaches_pools_that_use_its_trait_and_no_others(blessed):
    club = blessed
    assert "blessing 2" in await club.run(club.ann, "roll", dice="dex+melee")
    assert "blessing" not in await club.run(club.ann, "roll", dice="dex+dodge")


async def test_it_reaches_checks(blessed):
    club = blessed
    club.dice.load(0, 0, 0, 0, 0)
    assert "blessing 2" in await club.run(club.ann, "check", pool="dex+melee")


async def test_it_reaches_intervals(blessed):
    club = blessed
    await club.run(club.ann, "dramatic start", goal="Drill", rank=3)
    await club.run(club.ann, "dramatic interval", attribute="Dexterity", ability="Melee")
    assert "blessing 2" in club.shown()


async def test_it_reaches_defences(blessed):
    club = blessed
    await club.run(club.gm, "gm npc", name="Thug", traits="Str 2, Dex 5, Sta 2, Wits 5, Melee 5")
    await club.run(club.gm, "fight start", characters="Thug")
    club.dice.load(-1, -1, -1, -1, -1)
    await club.press(club.ann, "Join")
    await club.press(club.gm, "Begin")
    club.dice.load(1, 1, 1, 1, 1)
    assert "blessing 3" in await club.run(club.gm, "fight attack", character="Thug", target="Mel")
