"""Bids, and their standing orders."""

from collections.abc import Iterator

from rules.bids import bid_moves
from rules.bids.bid import Bid, StandingOrder
from rules.core.records import GM
from rules.table.game import Game
from rules.table.lifecycle import Forgotten, Lifecycle, any_twice
from rules.table.seat import Seat


class BidLifecycle(Lifecycle[Bid]):
    def follow(self, game: Game) -> None:
        if not game.changed_of(Seat):
            return
        for bid in game.all(Bid):
            with game.following(bid):
                bid_moves.play_on(game, bid)

    def forget(self, game: Game, record: Bid, person: Forgotten) -> None:
        if record.opener == person.seat:
            bid_moves.cancel(game, record, "Its opener has gone.")

    def lose_place(self, game: Game, record: Bid) -> None:
        bid_moves.cancel(game, record, "Its channel was deleted.")

    def faults_in_play(self, game: Game) -> Iterator[str]:
        bids = game.all(Bid)
        present = {GM, *(seat.id for seat in game.seats)}
        if any(not present.issuperset(bid.waits_on) for bid in bids):
            yield "a bid would be waiting for somebody who isn't at the table"
        if bids and any(_starts_or_stops_playing(game, seat) for seat in game.changed_of(Seat).values()):
            yield "the GM would start or stop playing in the middle of a bid"
        if any_twice(bid.place for bid in bids if bid.place):
            yield "two bids would be open in one channel"


def _starts_or_stops_playing(game: Game, seat: Seat) -> bool:
    before = game.before(seat)
    return before is not None and before.plays != seat.plays


class OrderLifecycle(Lifecycle[StandingOrder]):
    def follow(self, game: Game) -> None:
        """Removes the orders of bids that have gone. One outlasts its bid while an undo could open that again."""
        if not game.changed_of(Bid):
            return
        for order in game.all(StandingOrder):
            if game.maybe(Bid, order.bid) is None:
                game.remove(order)

    def forget(self, game: Game, record: StandingOrder, person: Forgotten) -> None:
        if record.decider == person.seat:
            game.remove(record)


LIFECYCLES = (BidLifecycle(Bid), OrderLifecycle(StandingOrder))
