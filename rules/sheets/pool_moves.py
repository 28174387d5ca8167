"""Spends and regains by hand, from pools and tracks, with a reason for the log."""

from rules.characters.character import Character
from rules.characters.costs import Cost
from rules.characters.reserves import Reserve, Track
from rules.charms.using import pay
from rules.core import limits
from rules.core.errors import Refusal
from rules.core.text import fold, pick
from rules.sheets.experience import XP, xp_of
from rules.table.finding import Party, named
from rules.table.game import Game
from rules.table.paying import restore_pool

PERIPHERAL = "peripheral motes"


def _find(character: Character, name: str) -> Reserve | Track:
    """Finds a pool or a track. A whole name comes first, and then a pool before a track."""
    if _is_peripheral(character, name):
        return Reserve.MOTES
    tracks = {track.name: track for track in character.tracks}
    reserves: dict[str, Reserve | Track] = {reserve: reserve for reserve in Reserve}
    is_a_track = fold(name) in map(fold, tracks)
    if not is_a_track and any(fold(reserve).startswith(fold(name)) for reserve in Reserve):
        return pick(name, reserves, "pool")
    return pick(name, reserves | tracks, "pool or track")


def _is_peripheral(character: Character, name: str) -> bool:
    if any(fold(track.name) == fold(name) for track in character.tracks):
        return False
    return len(name) > len("per") and PERIPHERAL.startswith(fold(name))


def spend(game: Game, who: str | None, pool: str, amount: int, reason: str | None = None) -> None:
    character = game.character(who)
    why = game.words_if_any(reason, "a reason")
    pay(game, character, _cost(character, pool, amount), why.text if why else "")


def _cost(character: Character, pool: str, amount: int) -> Cost:
    found = _find(character, pool)
    if isinstance(found, Track):
        return Cost(tracks=((found.name, limits.within(amount, 1, limits.TRACK, "The amount")),))
    cost = Cost.of(found, limits.within(amount, 1, limits.NUMBER, "The amount"))
    if _is_peripheral(character, pool):
        return cost.but(peripheral=amount)
    return cost


def regain(game: Game, who: str | None, pool: str, amount: int, reason: str | None = None) -> None:
    character = game.character(who)
    found = _find(character, pool)  # of motes, the peripheral fill first anyway
    if isinstance(found, Track):
        _add_to_track(game, character, found, amount)
    else:
        restore_pool(game, character, found, limits.within(amount, 1, limits.NUMBER, "The amount"))
    why = game.words_if_any(reason, "a reason")
    if why:
        game.tell_of(character, "For:", why)


def _add_to_track(game: Game, character: Character, track: Track, amount: int) -> None:
    limits.within(amount, 1, limits.TRACK, "The amount")
    most = limits.TRACK if track.maximum is None else track.maximum
    after = track.but(value=max(track.value, min(track.value + amount, most)))
    game.put(character.with_track(after))
    news = f"gains {after.value - track.value} {track.name}. {after}"
    if after.value >= most:
        news += f": {track.name} has reached its maximum!"
    game.tell_of(character, character, character.words.but(text=news))


def award_xp(game: Game, amount: int, reason: str | None = None, party: Party = None) -> None:
    """Gives XP to those named, or else to each player's current character."""
    game.override()
    characters = named(game, party) or current_characters(game)
    if not characters:
        raise Refusal("No player has a character yet. Name the characters who get it.")
    why = game.words_if_any(reason, "a reason")
    if why:
        game.tell(f"{amount} {XP} for:", why)
    for character in characters:
        _add_to_track(game, character, xp_of(character), amount)


def current_characters(game: Game) -> list[Character]:
    current = [game.character_of(seat) for seat in game.seats]
    return [character for character in current if character and not character.npc]
