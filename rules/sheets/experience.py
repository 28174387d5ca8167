"""Spending XP on a sheet. The prices are a Solar's, and are only suggested."""

from typing import NamedTuple

from rules.characters.character import Character, Specialty
from rules.characters.costs import Cost
from rules.characters.reserves import Track
from rules.characters.traits import VIRTUES
from rules.charms.using import pay
from rules.charms.writing import CharmChanges
from rules.core import limits
from rules.core.errors import Refusal
from rules.core.text import fold, typed
from rules.dice.terms import Role
from rules.sheets import sheet_moves
from rules.sheets.reading import Reading
from rules.sheets.sheet_moves import CharmWritten
from rules.table.game import Game
from rules.table.pool_words import charms_of

XP = "XP"
# Each of these is multiplied by the present rating.
ATTRIBUTE = 4
ABILITY = 2
VIRTUE = 3
WILLPOWER = 2
ESSENCE = 8
# These are flat.
NEW_ABILITY = 3
SPECIALTY = 3
CHARM = 10
FAVOURED_CHARM = 8
USUAL_TOP = 5  # unless Essence is higher
HIGHEST = 10  # Willpower or Essence


class Price(NamedTuple):
    usual: int
    favoured: int | None = None


def xp_of(character: Character) -> Track:
    return next((each for each in character.tracks if fold(each.name) == fold(XP)), Track(XP, 0))


def rating_of(character: Character, trait: str) -> int:
    """Returns a trait's own rating, without whatever raises it for a while."""
    if trait in ("Willpower", "Essence"):
        return character.but(lasting=()).term(trait).value
    return character.traits.get(trait, 0)


def suggested_price(character: Character, trait: str) -> Price | None:
    """Returns the price of a trait's next dot, or None if the rules sell none."""
    rating = rating_of(character, trait)
    if trait in ("Willpower", "Essence"):
        factor = WILLPOWER if trait == "Willpower" else ESSENCE
        return Price(factor * rating) if rating < HIGHEST else None
    if rating >= max(USUAL_TOP, rating_of(character, "Essence")):
        return None
    if trait in VIRTUES:
        return Price(VIRTUE * rating)
    role = character.role(trait)
    if role is Role.ATTRIBUTE:
        return Price(ATTRIBUTE * rating)
    if role is not Role.ABILITY:
        return None
    if rating == 0:
        return Price(NEW_ABILITY)
    return Price(ABILITY * rating, favoured=ABILITY * rating - 1)


def raise_trait(game: Game, id: str, trait: str, price: int) -> None:
    rating = rating_of(game.get(Character, id), trait) + 1
    character = _pay(game, id, price, f"{trait} {rating}")
    sheet_moves.change_sheet(game, character, Reading(strict=True, traits={trait: rating}))


def buy_specialty(game: Game, id: str, ability: str, name: str, price: int) -> None:
    """Buys a specialty, or another dot of one that the sheet has."""
    name = typed(name, limits.NAME, "a specialty")
    character = _pay(game, id, price, "a specialty")
    own = [each for each in character.specialties if each.ability == ability]
    same = next((each for each in own if fold(each.name) == fold(name)), Specialty(ability, name, 0))
    limits.at_most(same.rating + 1, limits.SPECIALTY_RATING, "dots in a specialty")
    reading = Reading(strict=True)
    reading.add_specialty(same.but(rating=same.rating + 1))
    sheet_moves.change_sheet(game, character, reading)


def buy_charm(game: Game, id: str, name: str, changes: CharmChanges, price: int) -> CharmWritten:
    character = game.get(Character, id)
    if any(fold(each.name) == fold(name) for each in charms_of(game, character)):
        raise Refusal(f"{character.name} knows that Charm already, so no XP was spent.")
    return sheet_moves.set_charm(game, _pay(game, id, price, "a Charm"), name, changes._replace(is_new=True))


def _pay(game: Game, id: str, price: int, what: str) -> Character:
    character = game.require_control(game.get(Character, id))
    if not limits.within(price, 0, limits.TRACK, "The price"):
        return character
    return pay(game, character, Cost(tracks=((xp_of(character).name, price),)), what)
