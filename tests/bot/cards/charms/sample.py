"""The sheet that Charms are tried on."""

MEL = (
    "Str 3, Dex 4, Sta 2, Wits 3, Int 3, Melee 3, Athletics 2, Lore 3, Essence 2, Willpower 6,"
    " Valor 3, Conviction 3, Compassion 2, Temperance 1, XP 5, Weapon: Sword (+0, 4L)"
)
