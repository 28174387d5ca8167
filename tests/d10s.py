"""The rulebook's fighters for d10s, and faces to load for them."""

from rules.table.table_moves import NewSettings, change_settings
from tests.tabletop import Tabletop

MEL = (
    "Strength 3, Dexterity 5, Stamina 2, Wits 3, Archery 5, Dodge 2, Essence 3, Willpower 6,"
    " Weapon: Bow (+3, 4L, speed 6, rate 3, long range)"
)
ZARE = (
    "Strength 2, Dexterity 4, Stamina 3, Wits 2, Dodge 3, Melee 4, Essence 3, Willpower 5,"
    " Weapon: Sword (+2, 3L, defence +1), Armour: Lamellar (4L/5B, mobility -1)"
)
MINION = "Attack 6, Defence 4, Damage 4L, Soak 2, Extra"


def faces(successes, dice):
    return [7] * successes + [2] * (dice - successes)


async def arm(club, kind):
    """Ann plays Mel and Bo plays Zare, at a table with this kind of fight."""
    await club.run(club.gm, "table settings", fights=kind)
    await club.run(club.ann, "sheet create", name="Mel", type="Solar", traits=MEL)
    await club.run(club.bo, "sheet create", name="Zare", type="Dragon-Blooded", traits=ZARE)
    return club


def armed_table(kind, seed=1):
    top = Tabletop(seed=seed)
    top.play("GM", change_settings, NewSettings(fights=kind))
    top.sheet("Ann", "Mel", MEL, "Solar")
    top.sheet("Bo", "Zare", ZARE, "Dragon-Blooded")
    return top
