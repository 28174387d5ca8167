import pytest

BODY = "Str 3, Dex 4, Sta 3, Wits 3, Int 3, Per 3, Melee 3, Athletics 2, Lore 3, Craft 1, Valor 2, Essence 2"
MEL = f"{BODY}, Aspect: Bold, Weapon: Sword (+0, 4L), Charm: Tiger Step (3m; +3 on Melee)"
OGRE = (
    f"{BODY}, XP 5, Aspect: Vile, Weapon: Maul (+0, 4L), Charm: Red Rage (3m; +3 on Melee),"
    " Charm: Stone Hide (2m; 1 turn; +3 soak), Charm: Evil Eye (1m; scene)"
)


@pytest.fixture
async def club(club):
    """Ann plays Mel, a Solar, and Bo plays Bran, a mortal. The NPCs are Ogre, a Solar, and Imp, a mortal."""
    await club.run(club.ann, "sheet create", name="Mel", type="Solar", traits=MEL)
    await club.run(club.bo, "sheet create", name="Bran", traits=BODY)
    await club.run(club.gm, "gm npc", name="Ogre", type="Solar", traits=OGRE, major=True)
    await club.run(club.gm, "gm npc", name="Imp", traits=BODY)
    return club
