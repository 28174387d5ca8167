"""A standing order: equalize for me up to this stake, and then pass."""

from dataclasses import dataclass

from rules.bids.bid import Bid, Stage, StandingOrder
from rules.bids.bid_moves import carry_on, require_stage
from rules.bids.vote_moves import taking_part
from rules.core import limits
from rules.core.errors import Refusal
from rules.table.game import Game


@dataclass(frozen=True)
class Ordered:
    """The order that now stands, for its giver's eyes alone."""

    order: StandingOrder | None


def give_order(game: Game, bid: Bid, limit: int | None, off: bool = False) -> Ordered:
    """With no limit, they always equalize."""
    me = taking_part(game, bid)
    require_stage(bid, Stage.VOTING, Stage.BIDDING)
    if bid.bidding and not any(each.decider == me.decider and not each.passed for each in bid.bidders):
        raise Refusal("You aren't in the bidding, so there is nothing to equalize.")
    if off and limit is not None:
        raise Refusal("Give a limit, or turn the order off, but not both.")
    earlier = [each for each in game.all(StandingOrder, bid.id) if each.decider == me.decider]
    if off and not earlier:
        raise Refusal("You have no standing order on this bid.")

    for old in earlier:
        game.remove(old)
    if off:
        return Ordered(None)
    if limit is not None:
        limits.within(limit, 0, limits.SEATS * limits.NUMBER, "The limit")
    order = game.put(StandingOrder(id=game.new_id(), bid=bid.id, decider=me.decider, limit=limit))
    carry_on(game, bid)
    return Ordered(order)
