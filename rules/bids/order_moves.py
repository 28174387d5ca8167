"""A standing order: equalize for me up to this stake, and then pass."""

from dataclasses import dataclass

from rules.bids.bid import Bid, Order, Stage
from rules.bids.bid_moves import carry_on, require_stage
from rules.bids.vote_moves import taking_part
from rules.core import limits
from rules.core.errors import Refusal
from rules.table.game import Game


@dataclass(frozen=True)
class Ordered:
    """For its giver's eyes alone. Not even the log has the limit, since the GM may be bidding against them."""

    order: Order | None


def give_order(game: Game, bid: Bid, limit: int | None, off: bool = False) -> Ordered:
    """With no limit, they always equalize."""
    me = taking_part(game, bid)
    require_stage(bid, Stage.VOTING, Stage.BIDDING)
    if bid.bidding and not any(each.decider == me.decider and not each.passed for each in bid.bidders):
        raise Refusal("You aren't in the bidding, so there is nothing to equalize.")
    if off and limit is not None:
        raise Refusal("Give a limit, or turn the order off, but not both.")
    others = tuple(each for each in bid.orders if each.decider != me.decider)
    if off and others == bid.orders:
        raise Refusal("You have no standing order on this bid.")
    with game.in_private(me.id):
        game.note(me, "changes their standing order.")
    if off:
        game.put(bid.but(orders=others))
        return Ordered(None)
    if limit is not None:
        limits.within(limit, 0, limits.SEATS * limits.NUMBER, "The limit")
    order = Order(me.decider, limit)
    carry_on(game, bid.but(orders=(*others, order)))
    return Ordered(order)
