"""A bid's sides, and what each has staked, as text."""

from bot.cards.text import bold, points, who
from rules.bids.bid import LONGEST_HISTORY, Bid, Stage
from rules.bids.bidding import Bidder
from rules.table.game import Game

SCENE_EMOJI = ("✅", "❌")
DISPUTE_EMOJI = ("🔴", "🔵", "🟢", "🟡")


def side_emoji(bid: Bid, side: int) -> str:
    if bid.dispute:
        return DISPUTE_EMOJI[side]
    return SCENE_EMOJI[side]


def side_label(bid: Bid, side: int) -> str:
    return f"{side_emoji(bid, side)} {bold(bid.side_name(side))}"


def stake_lines(game: Game, bid: Bid) -> list[str]:
    """A line for each side: its total, the rank that buys, and who put in what."""
    bidding = bid.bidding
    if not bidding:
        return []
    lines = []
    for side in bidding.sides:
        bought = "conceded"
        if side in bidding.contenders:
            bought = f"buys {bid.rank(side)}"
        stakes = ", ".join(_stake(game, bid, bidder) for bidder in bidding.bidders if bidder.side == side)
        lines.append(f"{side_label(bid, side)}: {points(bidding.total(side))}, {bought} ({stakes})")
    if bid.history:
        lines.append(f"Bids: {_history(game, bid)}")
    return lines


def _history(game: Game, bid: Bid) -> str:
    words = {"equalized": "equalized at {}", "raised": "raised to {}", "passed": "passed"}
    turns = [f"{who(game, each.decider)} {words[each.did].format(each.stake)}" for each in bid.history]
    if len(turns) > LONGEST_HISTORY:
        turns[0] = "…"
    return " · ".join(turns)


def _stake(game: Game, bid: Bid, bidder: Bidder) -> str:
    text = f"{who(game, bidder.decider)} {bidder.stake}"
    if bidder.passed and bid.stage is Stage.BIDDING:
        text += " passed"
    return text
