"""A rank as people give it: by its own name, or by that of a characteristic on a sheet."""

from rules.characters.character import Character
from rules.characters.ranks import Rank
from rules.core.errors import Refusal
from rules.core.records import Words
from rules.core.text import fold, pick


def read_rank(text: str, character: Character | None) -> tuple[Rank, Words | None]:
    """Also returns the characteristic's name, unless that would give away an NPC's sheet."""
    if character is None or not character.ranks:
        return Rank.read(text), None
    own = {each.name: each for each in character.ranks}
    if fold(text) not in map(fold, own):
        try:
            return Rank.read(text), None
        except Refusal:
            pass
    ranked = pick(text, own, f"rank, or characteristic of {character.name}'s,")
    if character.npc:
        return ranked.rank, None
    return ranked.rank, character.words.but(text=ranked.name)
