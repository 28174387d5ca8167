"""How the two editions' exchanges differ. Their orders differ too, and so do their bare hands."""

from typing import NamedTuple

from rules.characters.fight_kind import FightKind


class Edition(NamedTuple):
    rolls_defences: bool  # each of which uses an action; or else it has DVs
    least_damage_is_essence: bool  # or else one die
    has_hardness: bool
    rolls_an_extras_spare_dice: bool  # or else they count as a whole level


EDITIONS = {
    FightKind.FIRST: Edition(
        rolls_defences=True,
        least_damage_is_essence=False,
        has_hardness=False,
        rolls_an_extras_spare_dice=True,
    ),
    FightKind.SECOND: Edition(
        rolls_defences=False,
        least_damage_is_essence=True,
        has_hardness=True,
        rolls_an_extras_spare_dice=False,
    ),
}
