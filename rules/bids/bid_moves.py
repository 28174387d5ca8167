"""How a bid goes on by itself after any move, as far as it can, and how it ends."""

from rules.bids.bid import AGAINST, FOR, Bid, Stage, StandingOrder
from rules.bids.bidding import Bidder, Bidding, equalize, move_on, open_bidding, pass_turn
from rules.core.errors import Refusal
from rules.core.records import GM
from rules.table import points
from rules.table.game import Game
from rules.table.journal import Story, Told, Who
from rules.table.seat import Seat

_WHAT_IS_HAPPENING = {
    Stage.VOTING: "People are still taking sides.",
    Stage.BIDDING: "Bidding is under way. The GM can hurry it with /gm pass or /gm resolve.",
    Stage.RAINBOW: "Bidding is over, and the rainbow roll is next.",
    Stage.POOLING: "Points are being pooled for the roll against the difficulty.",
}


def bid_here(game: Game) -> Bid:
    game.require_table()
    bids = game.all(Bid, game.place)
    if not bids:
        raise Refusal("There is no open bid here. Start one with /bid scene.")
    return bids[0]


def require_stage(bid: Bid, *stages: Stage) -> None:
    if bid.stage not in stages:
        why = _WHAT_IS_HAPPENING.get(bid.stage, "The bid is over.")
        raise Refusal(f"That can't be done now. {why}")


def play_on(game: Game, bid: Bid) -> Bid:
    """Takes the bid through its stages until it is over, or must wait for somebody."""
    if bid.stage is Stage.VOTING:
        bid = _count_votes(game, bid)
        if not bid.silent:
            bid = _lock_sides(game, bid)
    if bid.stage is Stage.BIDDING:
        bid = _next_turn(game, bid)
    if bid.stage in (Stage.RAINBOW, Stage.POOLING):
        opener = game.get(Seat, bid.opener)
        bid = bid.but(silent=(opener.bidder if opener.here else GM,))
    return game.put(bid)


def is_a_gm(game: Game, bidder: str) -> bool:
    """Returns whether a bidder is the GM, with a purse or without."""
    return bidder == GM or game.get(Seat, bidder).gm


def _deciders_here(game: Game, bid: Bid) -> list[str]:
    return [seat.bidder for seat in game.seats if seat.here and bid.includes(seat)]


def _count_votes(game: Game, bid: Bid) -> Bid:
    """Drops the votes of those who have left, and notes who has still to vote. Stepping away keeps a vote."""
    seated = {seat.bidder for seat in game.seats}
    votes = tuple(vote for vote in bid.votes if vote.decider in seated)
    here = _deciders_here(game, bid)
    voted = {vote.decider for vote in votes}
    if not any(is_a_gm(game, each) for each in here):
        here.append(GM)  # who is waited for even if there is none just now
    silent = tuple(voter for voter in dict.fromkeys(here) if voter not in voted)
    return bid.but(votes=votes, silent=silent)


def _lock_sides(game: Game, bid: Bid) -> Bid:
    """Ends the vote, and opens the bidding unless the sides alone settle the matter."""
    taken = sorted({vote.side for vote in bid.votes if vote.side is not None})
    if bid.dispute and len(taken) < 2:
        return cancel(game, bid, "Fewer than two positions were taken.")
    if not bid.dispute:
        if FOR not in taken:
            return decide(game, bid, AGAINST, "Nobody is for it.")
        if AGAINST not in taken:
            return prevail(game, bid, FOR, "Nobody is against it.")
        if bid.on_side(FOR) == [GM]:
            return decide(game, bid, AGAINST, "No player is for it, so nothing can be staked on it.")
    sides = [_bidders_on(bid, side) for side in _openers_side_first(game, bid, taken)]
    game.tell("The sides are locked, and bidding opens.")
    return bid.but(stage=Stage.BIDDING, bidding=open_bidding(sides))


def _openers_side_first(game: Game, bid: Bid, sides: list[int]) -> list[int]:
    """Returns the same round of sides, starting from the opener's if they took one."""
    opener = game.get(Seat, bid.opener).bidder
    for position, side in enumerate(sides):
        if opener in bid.on_side(side):
            return sides[position:] + sides[:position]
    return sides


def _bidders_on(bid: Bid, side: int) -> list[Bidder]:
    """Returns everyone on that side, except that the GM never bids for a scene change."""
    deciders = bid.on_side(side)
    if side == FOR and not bid.dispute:
        deciders = [decider for decider in deciders if decider != GM]
    return [Bidder(decider, side) for decider in deciders]


def _next_turn(game: Game, bid: Bid) -> Bid:
    """Finds who bids next, or ends the bidding."""
    assert bid.bidding
    unable = _forced_passes(game, bid, bid.bidding)
    for decider, why in unable.items():
        game.tell(Who(decider), why, "and passes.")
    bidding = move_on(bid.bidding, unable)
    bid = bid.but(bidding=bidding)
    if _nothing_staked_for(bid, bidding):
        return decide(game, bid, AGAINST, "Nothing was staked on it.")
    if not bidding.over:
        return _follow_orders(game, bid)
    if len(bidding.contenders) == 1:
        return prevail(game, bid, bidding.contenders[0], "The raise was not equalized, so there is no roll.")
    game.tell("Bidding is over. A rainbow roll decides.")
    return bid.but(stage=Stage.RAINBOW)


def take_turn(game: Game, bid: Bid, after: Bidding, passing: str = "passes.") -> Bid:
    """Takes the points that the turn of whoever is up has added, and tells of it."""
    assert bid.bidding
    up = bid.bidding.up
    bid = bid.after_turn(after)
    turn = bid.history[-1]
    if up.decider != GM:
        points.take(game, up.decider, turn.stake - up.stake)
    if turn.did == "raised":
        game.tell(Who(up.decider), f"raises to {turn.stake}.")
    elif turn.did == "equalized":
        game.tell(Who(up.decider), f"equalizes at {turn.stake}.")
    elif turn.stake > up.stake:
        game.tell(Who(up.decider), f"puts in all they have, {turn.stake}, and passes.")
    else:
        game.tell(Who(up.decider), passing)
    return bid


def _follow_orders(game: Game, bid: Bid) -> Bid:
    """Takes the turn of whoever is up by their standing order, if any. It looks no different from their own."""
    bidding = bid.bidding
    assert bidding
    up = bidding.up
    order = next((each for each in game.all(StandingOrder, bid.id) if each.decider == up.decider), None)
    # An order never raises, and a twist needs somebody to.
    must_open = not bid.dispute and up.side == FOR and not bidding.standing_bid
    if order is None or must_open:
        return bid
    cost = bidding.to_equalize(up)
    purse = cost if up.decider == GM else game.get(Seat, up.decider).points
    within_the_limit = order.limit is None or not cost or up.stake + cost <= order.limit
    after = equalize(bidding, purse) if within_the_limit and cost <= purse else pass_turn(bidding)
    return _next_turn(game, take_turn(game, bid, after))


def foresee(game: Game, bid: Bid, after: Bidding) -> tuple[Bidding, int | None]:
    """Returns where a turn would leave the bidding, and which side would win it with no rainbow roll, if any."""
    bidding = move_on(after, _forced_passes(game, bid, after))
    if _nothing_staked_for(bid, bidding):
        return bidding, AGAINST
    if len(bidding.contenders) == 1:
        return bidding, bidding.contenders[0]
    return bidding, None


def _nothing_staked_for(bid: Bid, bidding: Bidding) -> bool:
    """Returns whether a twist's side has staked nothing, and now never can."""
    if bid.dispute or bidding.total(FOR):
        return False
    return bidding.over or bidding.gave_up(FOR)


def _forced_passes(game: Game, bid: Bid, bidding: Bidding) -> dict[str, str]:
    """Returns the bidders who must pass, being absent or out of points, and why. `bidding` may be a turn ahead."""
    here = _deciders_here(game, bid)
    unable = {}
    for bidder in bidding.bidders:
        if bidder.passed:
            continue
        if bidder.decider not in here:
            unable[bidder.decider] = "is out of the bidding,"
        elif bidder.decider != GM:
            still_to_pay = bidder.stake - bid.stakes[bidder.decider]
            if game.get(Seat, bidder.decider).points == still_to_pay:
                unable[bidder.decider] = "has no points left,"
    return unable


def prevail(game: Game, bid: Bid, side: int, reason: str) -> Bid:
    """Decides the bid for this side, unless it is a twist with a difficulty still to meet."""
    # Winning doesn't waive the difficulty, or opposing a far-fetched idea could help it.
    if side == FOR and bid.difficulty is not None:
        game.tell(f"{reason} The twist must now meet {bid.difficulty}.")
        return bid.but(stage=Stage.POOLING, reason=reason)
    return decide(game, bid, side, reason)


def decide(game: Game, bid: Bid, side: int, reason: str) -> Bid:
    """Ends the bid in this side's favour. All stakes are spent, won or lost."""
    points.forfeit(game, bid)
    game.tell(reason)
    with game.following(bid):
        if bid.dispute:
            game.tell(bid.idea, "The dispute goes to:", bid.side_name(side), story=Story.TWIST, link=bid.post)
        else:
            verdict = "happens" if side == FOR else "fails"
            game.tell(Who(bid.opener), f"'s twist {verdict}:", bid.idea, story=Story.TWIST)
    return game.put(bid.but(stage=Stage.DECIDED, winner=side, reason=reason, silent=()))


def cancel(game: Game, bid: Bid, reason: str) -> Bid:
    points.refund(game, bid)
    game.tell(reason, "The bid is off, and every point is refunded.")
    return game.put(bid.but(stage=Stage.CANCELLED, reason=reason, silent=()))


def take_back(game: Game, bid: Bid) -> Bid:
    """Calls a bid off for the GM, even one that has been decided, and leaves alone whatever has happened since."""
    game.override()
    table = game.table
    if bid.stage is Stage.DECIDED and table.settings.story_bank:
        spent = sum(bid.stakes.values())
        if spent > table.bank:
            raise Refusal(
                f"The refund is {spent}, and the bank holds only {table.bank}. Add to it with /gm set."
            )
        game.put(table.but(bank=table.bank - spent))
    if bid.stage is Stage.DECIDED:
        entry = _deciding_entry(game, bid)
        game.events.append(Told(("Its result no longer stands.",), story=Story.TWIST, retracts=entry))
    return cancel(game, bid, "The GM takes it back.")


def _deciding_entry(game: Game, bid: Bid) -> int:
    """Returns the number of the entry that told of its result, or 0 if that is too old to find."""
    changes = game.stored.changes_from(game.stored.oldest_undoable())
    for number in reversed(changes):
        entry = game.stored.entry(number) if bid.id in changes[number] else None
        if entry and any(isinstance(each, Told) and each.story is Story.TWIST for each in entry.events):
            return number
    return 0
