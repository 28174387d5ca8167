"""A roll or an Interval as somebody puts it together, one tap at a time."""

from rules.characters.character import Character
from rules.core.records import Id, Record
from rules.dice.spending import Spend, spelt_for_a_pool
from rules.table.game import Game


class Draft(Record, frozen=True, tag="Draft"):
    """One seat's choices so far. They are no part of the game, and a seat keeps only its latest."""

    noun = "draft"
    unlogged = True

    seat: Id
    character: Id
    purpose: str = ""  # which Interval of which task, if it is one
    attribute: str = ""
    ability: str = ""
    specialties: tuple[str, ...] = ()
    spends: tuple[Spend, ...] = ()
    bonus: int = 0
    difficulty: int | None = None
    secret: bool = False
    fudge: bool = False  # it is a check on 5dF

    @property
    def key(self) -> str:
        return self.seat

    @property
    def pool(self) -> str:
        """Its dice, as they would be typed."""
        names = [spelt_for_a_pool(each) for each in (self.attribute, self.ability, *self.specialties) if each]
        bonus = f"{self.bonus:+}" if self.bonus else ""
        return "+".join([*names, *map(str, self.spends)]).lower() + bonus


def draft_of(game: Game, character: Character, purpose: str = "") -> Draft | None:
    """Returns the mover's draft, if it is for this character and purpose."""
    for draft in game.all(Draft, game.me.id):
        if (draft.character, draft.purpose) == (character.id, purpose):
            return draft
    return None


def keep(game: Game, draft: Draft) -> None:
    id = next((each.id for each in game.all(Draft, game.me.id)), None) or game.new_id()
    game.put(draft.but(id=id))


def drop(game: Game) -> None:
    for draft in game.all(Draft, game.me.id):
        game.remove(draft)
