"""Health levels outside an attack: dealt and healed by the GM."""

import re

from rules.characters.character import Character
from rules.characters.levels import Harm
from rules.core import limits
from rules.core.errors import Refusal
from rules.core.text import count, fold, quote
from rules.sheets.character_moves import lose_levels
from rules.table.finding import gms_party
from rules.table.game import Game

_LEVELS = re.compile(r"(\d{1,4})? ?([bla][a-z]*?)??(?: ?(?:health )?levels?)?")


def inflict(
    game: Game, who: str, severity: str | None, damage: int | None, harm: str | None, name: str | None
) -> None:
    characters = gms_party(game, who)
    if severity is not None or damage is None:
        raise Refusal(
            f"This table's fights are {characters[0].fights}. Give the health levels lost, as damage."
        )
    limits.within(damage, 1, limits.FIGURE, "The health levels lost")
    why = [game.words(name, "a wound's name", limits.NAME)] if name else []
    for character in characters:
        lose_levels(game, character, damage, Harm.read(harm or Harm.LETHAL), *why)


def heal(game: Game, characters: list[Character], what: str) -> None:
    """Heals some levels, as in `2`, `bashing` or `2 lethal`."""
    found = _LEVELS.fullmatch(fold(what))
    if not found:
        raise Refusal(f"I can't read {quote(what)} as health levels. Try 2, bashing, or 2 lethal.")
    harm = Harm.read(found[2]) if found[2] else None
    for character in characters:
        before = character.health.marks
        marks = before.healing(int(found[1] or before.total), harm)
        game.put(character.but(health=character.health.but(marks=marks)))
        game.tell(character, f"heals {count(before.total - marks.total, 'health level')}.")
