"""Bidding, as in a card game: go round the sides, and equalize, raise or pass.

This is the whole of who may stake what, and of when it is over. It knows nothing of purses, except
what each function is told that the bidder can still afford.
"""

from collections.abc import Collection, Sequence
from itertools import zip_longest

from rules.core.errors import Refusal
from rules.core.records import GM, Count, Value
from rules.core.text import count
from rules.ranks.ladder import to_next_rank


class Bidder(Value, frozen=True, tag="Bidder"):
    decider: str
    side: Count
    stake: Count = 0
    passed: bool = False
    answered: bool = False  # has had a turn since the last point was added


class Bidding(Value, frozen=True, tag="Bidding"):
    bidders: tuple[Bidder, ...]  # in the order of their turns
    turn: Count = 0  # counts up for ever; the order repeats

    @property
    def position(self) -> int:
        """Where in the order the turn has reached."""
        return self.turn % len(self.bidders)

    @property
    def up(self) -> Bidder:
        return self.bidders[self.position]

    @property
    def sides(self) -> list[int]:
        return sorted({bidder.side for bidder in self.bidders})

    @property
    def standing_bid(self) -> int:
        """The highest stake of any player."""
        return max((bidder.stake for bidder in self.bidders if bidder.decider != GM), default=0)

    def total(self, side: int) -> int:
        return sum(bidder.stake for bidder in self.bidders if bidder.side == side)

    def to_equalize(self, bidder: Bidder) -> int:
        """Returns what they must add: a player to match the standing bid, the GM the largest total opposite."""
        if bidder.decider != GM:
            return self.standing_bid - bidder.stake
        opposite = (self.total(side) for side in self.sides if side != bidder.side)
        return max(opposite, default=0) - bidder.stake

    def stake_for_next_rank(self) -> int | None:
        """Returns the least raise with which the side on turn buys a rank more."""
        short = to_next_rank(self.total(self.up.side))
        if short is None:
            return None
        return max(self.up.stake + short, self.standing_bid + 1)

    def has_a_turn(self, bidder: Bidder) -> bool:
        if bidder.decider == GM and self.to_equalize(bidder) <= 0:  # the GM can only equalize
            return False
        return not bidder.passed

    def gave_up(self, side: int) -> bool:
        return all(bidder.passed for bidder in self.bidders if bidder.side == side)

    @property
    def contenders(self) -> list[int]:
        """The sides still in. One has conceded once all its people have passed below the standing bid."""
        return [
            side for side in self.sides if not self.gave_up(side) or self.total(side) >= self.standing_bid
        ]

    @property
    def over(self) -> bool:
        still_to_answer = any(self.has_a_turn(bidder) and not bidder.answered for bidder in self.bidders)
        return len(self.contenders) == 1 or not still_to_answer


def open_bidding(sides: Sequence[Sequence[Bidder]]) -> Bidding:
    """Opens the bidding. Turns alternate between the sides as given, and a larger side's spare people come last."""
    order: list[Bidder] = []
    for one_from_each_side in zip_longest(*sides):
        order.extend(bidder for bidder in one_from_each_side if bidder is not None)
    return Bidding(tuple(order))


def equalize(bidding: Bidding, purse: int) -> Bidding:
    """Matches the bid, for free if already level. A player too poor puts in all that they have, and passes."""
    cost = bidding.to_equalize(bidding.up)
    if bidding.up.decider != GM and cost > purse:
        return _take_turn(bidding, purse, passing=True)
    return _take_turn(bidding, cost)


def raise_to(bidding: Bidding, stake: int, purse: int) -> Bidding:
    if bidding.up.decider == GM:
        raise Refusal("The GM can't raise. Equalize to match the players' bids, or pass.")
    if stake <= bidding.standing_bid:
        raise Refusal(f"A raise must go above the highest bid, which is {bidding.standing_bid}.")
    cost = stake - bidding.up.stake
    if cost > purse:
        raise Refusal(f"Raising to {stake:,} costs {cost:,}, and you have {count(purse, 'Action point')}.")
    return _take_turn(bidding, cost)


def pass_turn(bidding: Bidding) -> Bidding:
    """Passes for whoever is up. A pass is final, and the stake stays in."""
    return _take_turn(bidding, 0, passing=True)


def _take_turn(bidding: Bidding, added: int, passing: bool = False) -> Bidding:
    up = bidding.up
    bidders = list(bidding.bidders)
    bidders[bidding.position] = up.but(stake=up.stake + added, passed=passing, answered=True)
    if added:  # everyone may answer the new points
        bidders = [each.but(answered=False) for each in bidders]
    return Bidding(tuple(bidders), bidding.turn + 1)


def move_on(bidding: Bidding, unable: Collection[str]) -> Bidding:
    """Passes for those who are absent or out of points, and gives the turn to the next who has one."""
    bidders = []
    for bidder in bidding.bidders:
        if bidder.decider in unable:
            bidder = bidder.but(passed=True)
        bidders.append(bidder)
    bidding = bidding.but(bidders=tuple(bidders))
    while not bidding.over and not bidding.has_a_turn(bidding.up):
        bidding = bidding.but(turn=bidding.turn + 1)
    return bidding
