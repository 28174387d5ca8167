"""Putting points on a bid, by hand or by a standing order, rolling for it, and ending it by other means."""

from dataclasses import dataclass

from rules.bids import bidding, vote_moves
from rules.bids.bid import AGAINST, FOR, Bid, Match, Pledge, Stage, StandingOrder
from rules.bids.bid_moves import bid_here, cancel, decide, is_a_gm, play_on, prevail, require_stage, take_turn
from rules.bids.bidding import Bidding
from rules.bids.vote_moves import taking_part
from rules.core import limits
from rules.core.errors import Refusal
from rules.core.records import Report
from rules.core.text import count
from rules.ranks.ladder import CRITICAL_FAILURE, Test, on_the_ladder, rank_bought
from rules.ranks.rainbow import match_winner, price_of_rounds, roll_match
from rules.table import points
from rules.table.game import Game
from rules.table.seat import Person


def _require_my_turn(game: Game, bid: Bid) -> Bidding:
    me = game.me
    require_stage(bid, Stage.BIDDING)
    assert bid.bidding
    if bid.bidding.up.decider != me.bidder:
        raise Refusal(f"It is {game.name(bid.bidding.up.decider)}'s turn, not yours.")
    return bid.bidding


def equalize(game: Game, bid: Bid) -> Bid:
    after = bidding.equalize(_require_my_turn(game, bid), game.me.points)
    return play_on(game, take_turn(game, bid, after))


def raise_to(game: Game, bid: Bid, stake: int | None = None) -> Bid:
    before = _require_my_turn(game, bid)
    if stake is None:
        stake = before.standing_bid + 1
    after = bidding.raise_to(before, stake, game.me.points)
    return play_on(game, take_turn(game, bid, after))


def pass_turn(game: Game, bid: Bid) -> Bid:
    _require_my_turn(game, bid)
    return _pass(game, bid, "passes.")


def _pass(game: Game, bid: Bid, how: str) -> Bid:
    assert bid.bidding
    return play_on(game, take_turn(game, bid, bidding.pass_turn(bid.bidding), how))


def _pledge(game: Game, bid: Bid, pledge: Pledge) -> Bid:
    points.take(game, pledge.seat, pledge.points)
    alike = [each for each in bid.pledges if (each.seat, each.buys) == (pledge.seat, pledge.buys)]
    others = [each for each in bid.pledges if each not in alike]
    in_all = pledge.points + sum(each.points for each in alike)
    return bid.but(pledges=(*others, pledge.but(points=in_all)))


def add_points(game: Game, bid: Bid, number: int) -> Bid:
    me = taking_part(game, bid)
    require_stage(bid, Stage.POOLING)
    limits.within(number, 1, limits.NUMBER, "Points")
    bid = _pledge(game, bid, Pledge(me.id, number, "rank"))
    game.note(me, f"adds {count(number, 'point')}. The total of {bid.pooled} buys {rank_bought(bid.pooled)}.")
    return game.put(bid)


def _require_contender(game: Game, bid: Bid) -> None:
    if not any(game.me.bidder in bid.on_side(side) for side in bid.contenders):
        raise Refusal("Only somebody on a side that is rolling can do that.")


def buy_rounds(game: Game, bid: Bid, best_of: int) -> Bid:
    require_stage(bid, Stage.RAINBOW)
    _require_contender(game, bid)
    cost = price_of_rounds(bid.best_of, best_of)
    if not cost:
        raise Refusal(f"It is already best of {best_of}.")
    bid = _pledge(game, bid, Pledge(game.me.id, cost, "rounds"))
    game.note(game.me, f"pays {cost} points to make it best of {best_of}.")
    return game.put(bid.but(best_of=best_of))


def roll(game: Game, bid: Bid) -> Bid:
    """Rolls for the bid. The opener and the GM always may, and so may anyone in a rainbow roll."""
    require_stage(bid, Stage.RAINBOW, Stage.POOLING)
    if not game.me.gm and game.me.id != bid.opener:
        if bid.stage is Stage.POOLING:
            game.act_for(bid.opener)  # refuses, and says who may
        _require_contender(game, bid)
    return _roll(game, bid)


def _roll(game: Game, bid: Bid) -> Bid:
    if bid.stage is Stage.RAINBOW:
        return _rainbow_roll(game, bid)
    return _roll_against_difficulty(game, bid)


def _rainbow_roll(game: Game, bid: Bid) -> Bid:
    """Rolls the sides off two at a time, each winner meeting the next side."""
    orders = bid.rolling_orders
    order = orders[0]
    if len(orders) > 1:
        game.tell("A die settles which of the tied sides roll first.")
        order = orders[game.dice.randint(1, len(orders)) - 1]
    champion, *challengers = order
    for challenger in challengers:
        sides = (champion, challenger)
        rounds = roll_match(game.dice, bid.rank(champion), bid.rank(challenger), bid.best_of)
        bid = bid.but(matches=(*bid.matches, Match(sides, rounds)))
        game.tell("A rainbow roll between", bid.side_name(champion), "and", bid.side_name(challenger), ".")
        for each in rounds:
            game.tell(str(each))
        winner = match_winner(rounds, bid.best_of)
        assert winner is not None, "a match is rolled until it is won"
        champion = sides[winner]
    return play_on(game, prevail(game, bid, champion, "The rainbow roll decided it."))


def _roll_against_difficulty(game: Game, bid: Bid) -> Bid:
    assert bid.difficulty is not None
    test = Test(rank_bought(bid.pooled)).roll(game.dice)
    game.tell(f"The roll: {test}.")
    reason = f"It needed {bid.difficulty}, and the roll came to {on_the_ladder(test.result)}."
    if test.swing == CRITICAL_FAILURE:
        reason += " A critical failure."
    winner = FOR if test.meets(bid.difficulty) else AGAINST
    return decide(game, bid.but(test=test), winner, reason)


def close(game: Game, bid: Bid) -> Bid:
    """Ends the step that the bid is on: the vote, or the wait for a roll."""
    if bid.stage is Stage.VOTING:
        return vote_moves.close_early(game, bid)
    return roll(game, bid)


def time_up(game: Game, bid: Bid) -> Bid:
    """Abstains, passes or rolls for whoever is silent. Silence never spends a point."""
    if bid.stage is Stage.VOTING:
        return vote_moves.count_silence(game, bid, bid.silent)
    if bid.stage is Stage.BIDDING:
        return _pass(game, bid, "runs out of time, and passes.")
    game.tell("Time is up, so the dice are rolled.")
    return _roll(game, bid)


def withdraw(game: Game, bid: Bid) -> Bid:
    me = game.me
    if me.id != bid.opener:
        raise Refusal(f"Only {game.name(bid.opener)} can withdraw it. The GM can use /gm cancel.")
    staked = {decider for decider, stake in bid.stakes.items() if stake}
    staked |= {bidder.decider for bidder in bid.bidders if bidder.stake}  # this adds the GM's stake
    others_staked = staked - {me.bidder}
    if others_staked or bid.matches:
        raise Refusal("It is too late: somebody else has staked a point, or dice were rolled. Ask the GM.")
    return cancel(game, bid, "It was withdrawn.")


def gm_pass(game: Game, person: Person | None = None) -> Bid:
    """Passes for whoever is on turn, or counts a silent player as abstaining."""
    game.override()
    bid = bid_here(game)
    require_stage(bid, Stage.VOTING, Stage.BIDDING)
    deciders = bid.waits_on
    if person:
        deciders = (game.seated(person).bidder,)
    awaited = all(decider in bid.waits_on for decider in deciders)
    only_the_gms_vote = bid.stage is Stage.VOTING and all(is_a_gm(game, each) for each in deciders)
    if not awaited or only_the_gms_vote:
        raise Refusal("The bid isn't waiting for that player. See /bid show.")
    if bid.stage is Stage.VOTING:
        return vote_moves.count_silence(game, bid, deciders)
    return _pass(game, bid, "passes, by the GM's word.")


def gm_resolve(game: Game, winner: str) -> Bid:
    game.override()
    bid = bid_here(game)
    side = vote_moves.read_side(bid, winner)
    if side is None:
        raise Refusal("Name the side that wins, or call the bid off with /gm cancel.")
    return decide(game, bid, side, "The GM decided it.")


def gm_cancel(game: Game) -> Bid:
    game.override()
    return cancel(game, bid_here(game), "The GM cancelled it.")


@dataclass(frozen=True)
class Ordered(Report):
    """The order that now stands, for its giver's eyes alone."""

    order: StandingOrder | None


def give_order(game: Game, bid: Bid, limit: int | None, off: bool = False) -> Ordered:
    """Gives or withdraws the mover's standing order. With no limit, they always equalize."""
    me = taking_part(game, bid)
    require_stage(bid, Stage.VOTING, Stage.BIDDING)
    if bid.bidding and not any(each.decider == me.bidder and not each.passed for each in bid.bidders):
        raise Refusal("You aren't in the bidding, so there is nothing to equalize.")
    if off and limit is not None:
        raise Refusal("Give points or off, but not both.")
    earlier = [each for each in game.all(StandingOrder, bid.id) if each.decider == me.bidder]
    if off and not earlier:
        raise Refusal("The bot isn't bidding for you here, so there is nothing to turn off.")

    for old in earlier:
        game.remove(old)
    if off:
        return Ordered(None)
    if limit is not None:
        limits.within(limit, 0, limits.SEATS * limits.NUMBER, "The limit")
    order = game.put(StandingOrder(id=game.new_id(), bid=bid.id, decider=me.bidder, limit=limit))
    play_on(game, bid)
    return Ordered(order)
