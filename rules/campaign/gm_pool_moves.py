"""The GM sets, grants or refills any pool or purse."""

from rules.characters.character import Character
from rules.characters.reserves import Reserve
from rules.core import limits
from rules.core.errors import Refusal
from rules.core.text import count, signed
from rules.sheets import sheet_moves
from rules.sheets.reading import Reading
from rules.table import points
from rules.table.finding import doing, gms_party, in_groups
from rules.table.game import Game
from rules.table.seat import Person, Seat


def grant_points(game: Game, person: Person, amount: int) -> None:
    game.override()
    seat = points.player(game, person)
    if -amount > seat.points:
        raise Refusal(f"{seat.name} has only {count(seat.points, 'Action point')} to take.")
    limits.within(amount, -limits.NUMBER, limits.NUMBER, "The amount")
    points.give(game, seat.id, amount)
    game.tell(seat, f"now has {count(seat.points + amount, 'Action point')} ({signed(amount)}).")


def set_anything(
    game: Game,
    who: str | None,
    traits: Reading | None,
    reserves: dict[Reserve, int | None],
    person: Person | None = None,
    purse: int | None = None,
    bank: int | None = None,
) -> sheet_moves.Written | None:
    """Sets whichever of these is given. Returns the change to the sheet, if traits were."""
    game.override()
    amounts = {reserve: amount for reserve, amount in reserves.items() if amount is not None}
    if not traits and not amounts and purse is None and bank is None:
        raise Refusal("Say what to set: a character's traits or pools, a player's points, or the bank.")
    sets_sheet = bool(traits or amounts)
    if not sets_sheet and purse is None and (who or person):
        raise Refusal("The bank belongs to nobody. Leave out the name, or say what to set for them.")
    # With both a sheet and a purse to set, each name has its own use.
    if who is not None and person and not (sets_sheet and purse is not None):
        _require_owner(game, who, person)
    if purse is not None:
        _set_purse(game, _seat_meant(game, who, person), purse)
    if bank is not None:
        _set_bank(game, bank)
    if not sets_sheet:
        return None
    character = character_meant(game, who, person)
    written = None
    if traits:
        written = sheet_moves.change_sheet(game, character, traits)
    for reserve, amount in amounts.items():
        _set_reserve(game, game.get(Character, character.id), reserve, amount)
    return written


def _require_owner(game: Game, who: str, person: Person) -> None:
    character = game.find_character(who)
    if character.owner != game.seated(person).id:
        raise Refusal(f"{character.name} isn't {person.name}'s character. Name only the one that you mean.")


def _set_purse(game: Game, seat: Seat, purse: int) -> None:
    limits.within(purse, 0, limits.NUMBER, "Action points")
    game.put(seat.but(points=purse))
    game.tell(seat, f"now has {count(purse, 'Action point')}.")


def _set_bank(game: Game, bank: int) -> None:
    limits.within(bank, 0, limits.SEATS * limits.NUMBER, "The bank")
    game.put(game.table.but(bank=bank))
    game.tell(f"The story bank now holds {bank}.")


def _set_reserve(game: Game, character: Character, reserve: Reserve, amount: int) -> None:
    limits.within(amount, 0, limits.NUMBER, "A pool")
    character = game.put(character.holding(reserve, amount))
    game.tell_of(character, character, f"now has {character.shows(reserve)}.")


def _seat_meant(game: Game, who: str | None, person: Person | None) -> Seat:
    """Returns the seat of the player that the GM names, or else of the character's owner."""
    if person:
        return points.player(game, person)
    if who is None:
        raise Refusal("Say whose Action points to set. Name a player.")
    character = game.find_character(who)
    owner = game.get(Seat, character.owner)
    if character.npc or not owner.has_a_purse:
        raise Refusal(f"{character.name} is the GM's, and the GM has no Action points. Name a player.")
    return owner


def character_meant(game: Game, who: str | None, person: Person | None) -> Character:
    """Returns the character that the GM names, or else that player's current one, or else the GM's own."""
    game.require_gm()
    if who is not None or person is None:
        return game.character(who)
    theirs = game.character_of(game.seated(person))
    if theirs is None:
        raise Refusal(f"{person.name} has no current character. Name one.")
    return theirs


def rest(game: Game, who: str | None = None) -> None:
    """Refills Willpower, motes and the tracks that refill each rest, for those named or for everyone."""
    full = "Willpower and motes are full, but for any that are committed."
    if not who:
        game.override()
        for character in game.all(Character):
            game.put(character.rested())
        game.tell(f"Everyone rests. {full}")
        return
    for group in in_groups(gms_party(game, who)):
        for character in group:
            game.put(character.rested())
        game.tell_of(group[0], *doing(group, "rests.", "rest."), full)
