"""Action points leaving and entering purses. Every move that costs them pays through here."""

from collections import Counter

from rules.core.errors import Refusal
from rules.core.records import Live
from rules.core.text import count
from rules.table.game import Game
from rules.table.seat import Person, Seat


def player(game: Game, person: Person) -> Seat:
    """Returns the seat of somebody who has a purse."""
    seat = game.seated(person)
    if not seat.has_a_purse:
        raise Refusal("The GM has no Action points. Name a player.")
    return seat


def take(game: Game, seat_id: str, points: int) -> None:
    """Takes points out of a purse. The caller holds them in a bid, or passes them to `pay_bank`."""
    seat = game.get(Seat, seat_id)
    if points and not seat.has_a_purse:
        raise Refusal("The GM has no Action points to spend. Only players can buy that.")
    if points > seat.points:
        raise Refusal(f"That costs {count(points, 'Action point')}, and {seat.name} has {seat.points}.")
    game.put(seat.but(points=seat.points - points))


def give(game: Game, seat_id: str, points: int) -> None:
    seat = game.get(Seat, seat_id)
    game.put(seat.but(points=seat.points + points))


def pay_bank(game: Game, points: int) -> None:
    """Puts points that have left a purse into the story bank. With no bank, they are gone for good."""
    table = game.table
    if table.settings.story_bank:
        game.put(table.but(bank=table.bank + points))


def spend(game: Game, seat_id: str, points: int) -> None:
    take(game, seat_id, points)
    pay_bank(game, points)


def forfeit(game: Game, record: Live) -> None:
    """Spends what is staked on a record."""
    pay_bank(game, sum(record.stakes.values()))
    # The purses count as changed, so that this can't be undone past a refresh. `put` would skip them.
    for seat, staked in record.stakes.items():
        if staked:
            game.changed[seat] = game.get(Seat, seat)


def refund(game: Game, record: Live) -> None:
    for seat, staked in record.stakes.items():
        give(game, seat, staked)


def payable(game: Game, points: int) -> int:
    """Returns how many of these points could be paid out now. A story bank pays no more than it holds."""
    table = game.table
    if table.settings.story_bank:
        return min(points, table.bank)
    return points


def pay_out(game: Game, seat_id: str, points: int) -> int:
    """Pays as many of these points as it can into a purse, and returns how many."""
    points = payable(game, points)
    table = game.table
    if table.settings.story_bank:
        game.put(table.but(bank=table.bank - points))
    give(game, seat_id, points)
    return points


def held(game: Game) -> dict[str, int]:
    """Returns what each seat has staked in the bids and contests that are open, in any thread."""
    totals: Counter[str] = Counter()
    for record in game.all(Live):
        totals.update(record.stakes)
    return totals
