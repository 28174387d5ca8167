"""A turn in the bidding: the sides and their stakes, and each reaction with its price and what it would do."""

from typing import NamedTuple

from bot.cards.kit.card import Card, Move, Tone, does
from bot.cards.kit.text import bold, points, who
from rules.bids import bid_moves, stake_moves
from rules.bids.bid import AGAINST, FOR, LONGEST_HISTORY, Bid, Stage
from rules.bids.bidding import Bidder, Bidding, equalize, pass_turn, raise_to
from rules.bids.stake_moves import Ordered
from rules.core.records import GM
from rules.ranks.ladder import rank_bought
from rules.table.game import Game
from rules.table.seat import Seat

SCENE_EMOJI = ("✅", "❌")
DISPUTE_EMOJI = ("🔴", "🔵", "🟢", "🟡")
EQUALIZE = "🤝"
RAISE = "🔼"
NEXT_RANK = "⏫"
PASS = "🛑"


def side_emoji(bid: Bid, side: int) -> str:
    if bid.dispute:
        return DISPUTE_EMOJI[side]
    return SCENE_EMOJI[side]


def side_label(bid: Bid, side: int) -> str:
    return f"{side_emoji(bid, side)} {bold(bid.side_name(side))}"


def stake_lines(game: Game, bid: Bid) -> list[str]:
    """Returns a line for each side: its total, the rank that buys, and who put in what."""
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


class _Choice(NamedTuple):
    """Something that a bidder may do on their turn, by reacting."""

    emoji: str
    text: str
    move: Move


def turn_card(game: Game, bid: Bid) -> Card:
    assert bid.bidding
    bidding = bid.bidding
    up = bidding.up
    name = who(game, up.decider)
    if up.decider == GM:
        heading = "**The GM may match the total opposite.**"
        matched = up.stake + bidding.to_equalize(up)
        text = f"Equalize at {matched}" + _consequence(game, bid, equalize(bidding, purse=0))
        choices = [_Choice(EQUALIZE, text, does(stake_moves.equalize, bid))]
    else:
        purse = game.get(Seat, up.decider).points
        heading = f"**{name} has {points(purse)} left. The standing bid is {bidding.standing_bid}.**"
        choices = [_equalize_choice(game, bid, bidding, purse), *_raise_choices(game, bid, bidding, purse)]
    choices.append(_pass_choice(game, bid, bidding))
    lines = [*stake_lines(game, bid), "", heading]
    lines += [f"{choice.emoji} {choice.text}" for choice in choices]
    if not bid.dispute and not bidding.total(FOR):
        lines += ["", "The twist fails if its side stakes nothing."]
    return Card(
        f"{name}'s turn",
        lines,
        tone=Tone.WAITING,
        footer="Stakes are spent, win or lose. React, or use /bid equalize, /bid raise or /bid pass.",
        call="your turn to bid.",
        reactions={choice.emoji: choice.move for choice in choices},
        other_spellings=_other_spellings(bidding, choices),
    )


def _other_spellings(bidding: Bidding, choices: list[_Choice]) -> dict[str, str]:
    """Lets either reaction work where raising by a point buys the next rank, though only one is offered."""
    offers_a_raise = any(choice.emoji == RAISE for choice in choices)
    if offers_a_raise and bidding.stake_for_next_rank() == bidding.standing_bid + 1:
        return {NEXT_RANK: RAISE}
    return {}


def _consequence(game: Game, bid: Bid, after: Bidding) -> str:
    """Returns a sentence to follow a choice that ends something, or nothing if the bidding goes on as before."""
    assert bid.bidding
    up = bid.bidding.up
    bidding, winner = bid_moves.foresee(game, bid, after)
    if winner is not None:
        return f". {_win_foreseen(bid, winner)}"
    if up.side not in bidding.contenders:
        return ". Your side then concedes."
    if bidding.over:
        return ". Bidding then ends, and a rainbow roll decides."
    position = bid.bidding.position
    if bidding.bidders[position].passed and not after.bidders[position].passed:
        return ". That is all you have, so you then pass."
    return ""


def _win_foreseen(bid: Bid, winner: int) -> str:
    if bid.dispute:
        return f"The dispute then goes to {bold(bid.side_name(winner))}."
    if winner == AGAINST:
        return "**The twist then fails.**"
    if bid.difficulty is not None:
        return f"The twist then wins the bidding, and must still meet {bid.difficulty}."
    return "**The twist then happens.**"


def _equalize_choice(game: Game, bid: Bid, bidding: Bidding, purse: int) -> _Choice:
    cost = bidding.to_equalize(bidding.up)
    consequence = _consequence(game, bid, equalize(bidding, purse))
    if cost > purse:
        text = f"Put in your last {purse}, and pass"
    elif cost:
        text = f"Equalize at {bidding.standing_bid}: costs {cost}"
    elif consequence:
        text = f"Equalize at {bidding.standing_bid}: free"
    else:
        text = f"Equalize at {bidding.standing_bid}: free, and you stay in"
    return _Choice(EQUALIZE, text + consequence, does(stake_moves.equalize, bid))


def _raise_choices(game: Game, bid: Bid, bidding: Bidding, purse: int) -> list[_Choice]:
    """Offers raising by a point and raising by a rank, where the player can afford them."""
    up = bidding.up
    raises = [(RAISE, "Raise", bidding.standing_bid + 1)]
    for_next_rank = bidding.stake_for_next_rank()
    if for_next_rank and for_next_rank > bidding.standing_bid + 1:  # or it is the same move
        raises.append((NEXT_RANK, "Raise a rank,", for_next_rank))
    choices = []
    for emoji, verb, stake in raises:
        cost = stake - up.stake
        if cost > purse:
            continue
        text = f"{verb} to {stake}: costs {cost}"
        rank = rank_bought(bidding.total(up.side) + cost)
        if rank > bid.rank(up.side):
            text += f", buys {rank}"
        text += _consequence(game, bid, raise_to(bidding, stake, purse))
        choices.append(_Choice(emoji, text, does(stake_moves.raise_to, bid, stake)))
    return choices


def _pass_choice(game: Game, bid: Bid, bidding: Bidding) -> _Choice:
    text = "Pass for good"
    if bidding.up.stake:
        text += f", leaving {bidding.up.stake} in"
    text += _consequence(game, bid, pass_turn(bidding))
    return _Choice(PASS, text, does(stake_moves.pass_turn, bid))


def order_card(ordered: Ordered) -> Card:
    order = ordered.order
    if order is None:
        off = "Your standing order is off. You will be asked on each of your turns."
        return Card("", [off], private=True)
    what = "Whenever it is your turn, I will equalize for you if I can, and otherwise pass."
    if order.limit is not None:
        what = f"Whenever it is your turn, I will equalize for you up to a stake of {order.limit}, and then pass."
    lines = [what, "It never raises, and lasts for this bid. No card, log or export shows it."]
    return Card("", lines, private=True)
