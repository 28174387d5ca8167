"""A bid's card at each stage, with each choice's price and what it would do. Every turn is a new message."""

from dataclasses import replace
from typing import NamedTuple

from bot.cards.bids import bank
from bot.cards.kit.card import Button, Card, Control, Move, Tone, does, menu_of
from bot.cards.kit.live import card_of
from bot.cards.kit.text import bold, large, people, percent, plain, points, post_link, quoted, small, who
from bot.cards.ranks.ranks import match_lengths, rainbow_odds, round_lines, spending_lines, test_line
from rules.bids import bid_moves, stake_moves, story_bank, vote_moves
from rules.bids.bid import AGAINST, FOR, LONGEST_HISTORY, Bid, Stage
from rules.bids.bid_moves import is_a_gm
from rules.bids.bidding import Bidder, Bidding, equalize, pass_turn, raise_to
from rules.bids.stake_moves import Ordered
from rules.core.records import GM
from rules.ranks.ladder import chance_to_meet, rank_bought, to_next_rank
from rules.ranks.rainbow import BEST_OF
from rules.table.game import Game
from rules.table.seat import Seat

ABSTAIN = "🤷"
ADVICE = "Disputes keep coming up this chapter. It may be time to talk it over, away from the game."
SCENE_EMOJI = ("✅", "❌")
DISPUTE_EMOJI = ("1️⃣", "2️⃣", "3️⃣", "4️⃣")
EQUALIZE = "🤝"
RAISE = "🔼"
NEXT_RANK = "⏫"
PASS = "🛑"
LIMITS_OFFERED = 20
LONGEST_NAME_REPEATED = 16


@card_of(Bid)
def bid_card(game: Game, bid: Bid) -> Card:
    """Draws the card for the bid's stage, under the heading that all stages share."""
    card = _stage_card(game, bid)
    kind = "Dispute" if bid.dispute else "Scene change"
    only_the_gm_is_silent = bid.stage is Stage.VOTING and all(is_a_gm(game, each) for each in bid.silent)
    on_silence = None
    if bid.open and not only_the_gm_is_silent:
        on_silence = does(stake_moves.time_up, bid)
    return replace(
        card,
        title=f"{kind}: {card.title}",
        lines=[*_verdict(bid), *quoted(bid.idea), *_setting_lines(game, bid), *card.lines],
        fleeting=True,
        step=_step(bid),
        on_silence=on_silence,
    )


def _step(bid: Bid) -> str:
    stage = bid.stage
    if stage is Stage.VOTING:
        return f"{stage} {len(bid.namers)} {side_emoji(bid, 0)}"
    if stage is Stage.BIDDING and bid.bidding:
        return f"{stage} {bid.bidding.turn}"
    return f"{stage} "


def _stage_card(game: Game, bid: Bid) -> Card:
    match bid.stage:
        case Stage.VOTING:
            return _vote_card(game, bid)
        case Stage.BIDDING:
            return _turn_card(game, bid)
        case Stage.RAINBOW:
            return _rainbow_card(game, bid)
        case Stage.POOLING:
            return _pool_card(game, bid)
    return _result_card(game, bid)


def _setting_lines(game: Game, bid: Bid) -> list[str]:
    lines = []
    if bid.post:
        lines.append(post_link(bid.post, "See the post"))
    players = [seat for seat in bid.among if not game.get(Seat, seat).gm]
    if bid.among:
        lines.append(small(f"Among {people(game, [*players, GM])}"))
    if bid.orders_left_out and bid.takes_orders:
        lines.append("This bid was imported without its standing orders. Give yours again with `/bid limit`.")
    if bid.difficulty is not None:
        settled = " (settled)" if bid.settled else ""
        lines.append(f"Difficulty: **{bid.difficulty}**{settled}")
    return lines


def _vote_card(game: Game, bid: Bid) -> Card:
    footer = "React to take a side."
    if bid.dispute:
        sides = list(range(len(bid.positions)))
        opening = "opens a dispute"
    else:
        sides = [FOR, AGAINST]
        opening = "proposes a twist"
        footer += " To name another difficulty: /bid difficulty."
    labels: dict[int | None, str] = {side: side_label(bid, side) for side in sides}
    labels[None] = f"{ABSTAIN} **Abstain**"
    lines = [f"{label}: {people(game, bid.on_side(side)) or 'nobody yet'}" for side, label in labels.items()]
    lines.append(small(f"Waiting for {people(game, bid.silent)}."))
    if bid.talk_it_over:
        lines.append(ADVICE)
    answers: dict[str, int | None] = {side_emoji(bid, side): side for side in sides}
    answers[ABSTAIN] = None
    return Card(
        "take a side",
        lines,
        tone=Tone.WAITING,
        footer=footer,
        call=f"{who(game, bid.opener)} {opening}. Take a side.",
        reactions={emoji: does(vote_moves.take_side, bid, side) for emoji, side in answers.items()},
        on_unreacting={emoji: does(vote_moves.take_back_vote, bid, side) for emoji, side in answers.items()},
    )


def _rainbow_card(game: Game, bid: Bid) -> Card:
    lines = [*_odds_lines(bid), *map(small, stake_lines(game, bid))]
    if bid.difficulty is not None:
        lines.append(f"If the twist wins, it must still meet {bid.difficulty}.")
    controls = []
    for rounds in BEST_OF:
        if rounds > bid.best_of:
            controls.append(Button(f"Best of {rounds}", does(stake_moves.buy_rounds, bid, rounds)))
    controls.append(Button("Roll", does(stake_moves.roll, bid), primary=True))
    call = "bidding is over. Give the others a moment to buy more rounds, then roll."
    if len({bid.rank(side) for side in bid.contenders}) == 1:  # more rounds would favour nobody
        call = "bidding is over. Roll when you are ready."
    return Card("rainbow roll", lines, controls, Tone.WAITING, call=call)


def _odds_lines(bid: Bid) -> list[str]:
    if len(bid.contenders) == 2:
        first, second = bid.contenders
        odds = rainbow_odds(plain(bid.side_name(first)), bid.rank(first) - bid.rank(second), bid.best_of)
        if bid.rank(first) == bid.rank(second):
            odds = ["It is an even chance, over any number of rounds."]
        return [large(f"{bid.rank(first)} against {bid.rank(second)}"), *odds]
    lines = ["The two lowest totals roll first, and the winner meets the next."]
    if len(bid.rolling_orders) > 1:
        lines.append("A die settles the order of the tied sides.")
    lines.append("**Chances of winning it all**")
    for rounds, label in match_lengths(bid.best_of).items():
        chances = [
            f"{plain(bid.side_name(side))} {percent(chance)}" for side, chance in bid.chances(rounds).items()
        ]
        lines.append(f"{label}: {', '.join(chances)}")
    return lines


def _pool_card(game: Game, bid: Bid) -> Card:
    assert bid.difficulty is not None
    rank = rank_bought(bid.pooled)
    chance = percent(chance_to_meet(rank, bid.difficulty))
    lines = [
        large(f"{rank} against {bid.difficulty}, {chance}"),
        *map(small, _match_lines(bid)),
        small(plain(bid.reason)),
        f"{points(bid.pooled)} in all",
    ]
    lines += [f"{who(game, each.seat)} added {each.points}" for each in bid.pledges if each.buys == "rank"]
    controls = [Button("Add 1", does(stake_moves.add_points, bid, 1), for_all=True)]
    shortfall = to_next_rank(bid.pooled)
    if shortfall:
        better_chance = percent(chance_to_meet(rank + 1, bid.difficulty))
        lines.append(f"{shortfall} more would buy {rank_bought(bid.pooled + shortfall)}: {better_chance}")
        if shortfall > 1:
            # Not for all: once somebody else has added, this is no longer what the next rank needs.
            controls.append(Button(f"Add {shortfall}", does(stake_moves.add_points, bid, shortfall)))
    controls.append(Button("Roll", does(stake_moves.roll, bid), primary=True))
    footer = "Any player may add points, which are spent, win or lose. The proposer or the GM rolls."
    call = "roll when everyone has added their points."
    return Card("pool your points", lines, controls, Tone.WAITING, footer, call=call)


def _match_lines(bid: Bid) -> list[str]:
    """Lists every round of the rainbow rolls so far."""
    lines = []
    for match in bid.matches:
        first, second = match.sides
        names = (_short_name(bid, first), _short_name(bid, second))
        if len(bid.matches) > 1:
            lines.append(f"{names[0]} against {names[1]}")
        lines += round_lines(names, match.rounds)
    return lines


def _short_name(bid: Bid, side: int) -> str:
    """Returns a side's name, or the number of a position that is too long to repeat on every line."""
    name = plain(bid.side_name(side))
    if len(name) > LONGEST_NAME_REPEATED:
        return side_emoji(bid, side)
    return name


def _result_card(game: Game, bid: Bid) -> Card:
    if bid.winner is None or bid.stage is Stage.CANCELLED:  # one that is taken back has had a winner
        return Card("cancelled", [plain(bid.reason), "Every point is refunded."])
    lines = _match_lines(bid)
    if bid.test or not bid.matches:
        lines.append(plain(bid.reason))
    if bid.test:
        lines.append(small(test_line(bid.test)))
    lines += [*map(small, stake_lines(game, bid)), *spending_lines(game, bid)]
    controls: list[Control] = []
    share = story_bank.suggested_payout(game, bid)
    if share:
        controls.append(Button(f"Pay the winners {share} each", does(story_bank.pay_winners, bid, share)))
    if game.table.settings.story_bank and not bid.dispute and bid.winner == FOR:
        controls.append(bank.buying_form())
    if bid.paid_out:
        lines.append(f"The story bank paid the winners {bid.paid_out} each.")
    if bid.talk_it_over:
        lines.append(ADVICE)
    if bid.dispute:
        return Card("decided", lines, controls, Tone.GOOD)
    if bid.winner == FOR:
        return Card("it happens", lines, controls, Tone.GOOD)
    return Card("it fails", lines, controls, Tone.BAD)


def _verdict(bid: Bid) -> list[str]:
    if bid.winner is None or bid.stage is not Stage.DECIDED:
        return []
    if bid.dispute:
        return [large(f"{side_emoji(bid, bid.winner)} {plain(bid.side_name(bid.winner))} wins.")]
    if bid.winner == FOR:
        return [large("The twist happens.")]
    return [large("The twist fails.")]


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


def _turn_card(game: Game, bid: Bid) -> Card:
    assert bid.bidding
    bidding = bid.bidding
    up = bidding.up
    name = who(game, up.decider)
    if up.decider == GM:
        heading = [large("The GM may match the other side.")]
        matched = up.stake + bidding.to_equalize(up)
        text = f"Equalize at {matched}" + _consequence(game, bid, equalize(bidding, purse=0))
        choices = [_Choice(EQUALIZE, text, does(stake_moves.equalize, bid))]
    else:
        purse = game.get(Seat, up.decider).points
        heading = [large(f"The standing bid is {bidding.standing_bid}."), f"{name} has {points(purse)} left."]
        choices = [_equalize_choice(game, bid, bidding, purse), *_raise_choices(game, bid, bidding, purse)]
    text = "Pass for good"
    if up.stake:
        text += f", leaving {up.stake} in"
    text += _consequence(game, bid, pass_turn(bidding))
    choices.append(_Choice(PASS, text, does(stake_moves.pass_turn, bid)))
    lines = [*heading, *(f"{choice.emoji} {choice.text}" for choice in choices), ""]
    lines += map(small, stake_lines(game, bid))
    if bid.history:
        lines.append(small(f"Bids: {_history(game, bid)}"))
    if not bid.dispute and not bidding.total(FOR):
        lines.append(small("The twist fails if its side stakes nothing."))
    return Card(
        f"{name}'s turn",
        lines,
        _standing_orders(game, bid),
        tone=Tone.WAITING,
        footer="React to bid. Stakes are spent, win or lose.",
        call="your turn to bid.",
        reactions={choice.emoji: choice.move for choice in choices},
        other_spellings=_other_spellings(bidding, choices),
    )


def _standing_orders(game: Game, bid: Bid) -> list[Control]:
    """Returns the menu with which any bidder stays in without being asked. It is the same whoever has used it."""
    assert bid.bidding
    players = [each for each in bid.bidders if each.decider != GM and not each.passed]
    richest = max((each.stake + game.get(Seat, each.decider).points for each in players), default=0)
    limits = range(bid.bidding.standing_bid, richest)[:LIMITS_OFFERED]
    always = does(stake_moves.give_order, bid, None)
    options = [Button("Always equalize for me", always, for_all=True, hint="For as long as I can afford it")]
    for most in filter(None, limits):
        order = does(stake_moves.give_order, bid, most)
        options.append(Button(f"Equalize for me up to {most}", order, for_all=True, hint="And then pass"))
    off = does(stake_moves.give_order, bid, None, off=True)
    options.append(Button("Ask me each turn", off, for_all=True, hint="Takes my order back"))
    return menu_of("Stay in for me: I'll bid automatically…", options)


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
