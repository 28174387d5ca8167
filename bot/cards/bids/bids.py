"""A bid's card at each stage. Every turn is a new message."""

from dataclasses import replace

from bot.cards.bids.turns import side_emoji, side_label, stake_lines, turn_card
from bot.cards.kit.card import Button, Card, Control, Tone, does
from bot.cards.kit.live import card_of
from bot.cards.kit.text import people, percent, plain, points, post_link, quoted, who
from bot.cards.ranks.contests import match_lengths, rainbow_odds, round_lines, spending_lines
from bot.cards.ranks.ranks import test_line
from rules.bids import stake_moves, story_bank, vote_moves
from rules.bids.bid import AGAINST, FOR, Bid, Stage
from rules.core.records import GM
from rules.ranks.ladder import chance_to_meet, rank_bought, to_next_rank
from rules.ranks.rainbow import BEST_OF, price_of_rounds
from rules.table.game import Game
from rules.table.seat import Seat

ABSTAIN = "🤷"
ADVICE = "Disputes keep coming up this chapter. It may be time to talk it over, away from the game."


@card_of(Bid)
def bid_card(game: Game, bid: Bid) -> Card:
    """Draws the card for the bid's stage, under the heading that all stages share."""
    card = _stage_card(game, bid)
    kind = "Dispute" if bid.dispute else "Scene change"
    only_the_gm_is_silent = bid.stage is Stage.VOTING and bid.silent == (GM,)
    on_silence = None
    if bid.open and not only_the_gm_is_silent:
        on_silence = does(stake_moves.time_up, bid)
    return replace(
        card,
        title=f"{kind}: {card.title}",
        lines=[*quoted(bid.idea), *_setting_lines(game, bid), *card.lines],
        fleeting=True,
        step=_step(bid),
        on_silence=on_silence,
    )


def _step(bid: Bid) -> str:
    stage = bid.stage
    if stage is Stage.VOTING:
        return f"{stage} {len(bid.namers)}"
    if stage is Stage.BIDDING and bid.bidding:
        return f"{stage} {bid.bidding.turn}"
    return f"{stage} "


def _stage_card(game: Game, bid: Bid) -> Card:
    match bid.stage:
        case Stage.VOTING:
            return _vote_card(game, bid)
        case Stage.BIDDING:
            return turn_card(game, bid)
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
        lines.append(f"Among {people(game, [*players, GM])}")
    if bid.orders_left_out and bid.takes_orders:
        lines.append("This bid was imported without its standing orders. Give yours again with `/bid limit`.")
    if bid.difficulty is not None:
        settled = " (settled)" if bid.settled else ""
        lines.append(f"Difficulty: **{bid.difficulty}**{settled}")
    return lines


def _vote_card(game: Game, bid: Bid) -> Card:
    footer = "React, or use /bid side. To bid without waiting for your turns: /bid limit."
    if bid.dispute:
        sides = list(range(len(bid.positions)))
        opening = "opens a dispute"
    else:
        sides = [FOR, AGAINST]
        opening = "proposes a twist"
        footer += " To name another difficulty: /bid difficulty."
    lines = [f"{side_label(bid, side)}: {_voters(game, bid, side)}" for side in sides]
    lines.append(f"{ABSTAIN} **Abstain**: {_voters(game, bid, None)}")
    lines += ["", f"Waiting for {people(game, bid.silent)}."]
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


def _voters(game: Game, bid: Bid, side: int | None) -> str:
    return people(game, bid.on_side(side)) or "nobody yet"


def _rainbow_card(game: Game, bid: Bid) -> Card:
    lines = [*stake_lines(game, bid), "", *_odds_lines(bid)]
    if bid.difficulty is not None:
        lines.append(f"If the twist wins, it must still meet {bid.difficulty}.")
    controls = []
    for rounds in BEST_OF:
        if rounds > bid.best_of and price_of_rounds(bid.best_of, rounds):
            controls.append(Button(f"Best of {rounds}", does(stake_moves.buy_rounds, bid, rounds)))
    controls.append(Button("Roll", does(stake_moves.roll, bid), primary=True))
    call = "bidding is over. Give the others a moment to buy more rounds, then roll."
    return Card("rainbow roll", lines, controls, Tone.WAITING, call=call)


def _odds_lines(bid: Bid) -> list[str]:
    if len(bid.contenders) == 2:
        first, second = bid.contenders
        odds = rainbow_odds(plain(bid.side_name(first)), bid.rank(first) - bid.rank(second), bid.best_of)
        return [f"**{bid.rank(first)} against {bid.rank(second)}**", *odds]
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
        *_match_lines(bid),
        plain(bid.reason),
        f"{points(bid.pooled)} in all: **{rank} against {bid.difficulty}**, {chance}",
        *_pledge_lines(game, bid),
    ]
    controls = [Button("Add 1", does(stake_moves.add_points, bid, 1), for_all=True)]
    shortfall = to_next_rank(bid.pooled)
    if shortfall:
        better_chance = percent(chance_to_meet(rank + 1, bid.difficulty))
        lines.append(f"{shortfall} more would buy {rank_bought(bid.pooled + shortfall)}: {better_chance}")
        if shortfall > 1:
            # Not for all: once somebody else has added, this is no longer what the next rank needs.
            controls.append(Button(f"Add {shortfall}", does(stake_moves.add_points, bid, shortfall)))
    controls.append(Button("Roll", does(stake_moves.roll, bid), primary=True))
    footer = "Any player may add points, here or with /bid add. Points are spent, win or lose."
    footer += " The proposer or the GM rolls."
    call = "roll when everyone has added their points."
    return Card("pool your points", lines, controls, Tone.WAITING, footer, call=call)


def _pledge_lines(game: Game, bid: Bid) -> list[str]:
    added: dict[str, int] = {}
    for pledge in bid.pledges:
        if pledge.buys == "rank":
            added[pledge.seat] = added.get(pledge.seat, 0) + pledge.points
    return [f"{who(game, seat)} added {total}" for seat, total in added.items()]


def _match_lines(bid: Bid) -> list[str]:
    """Lists every round of the rainbow rolls so far."""
    lines = []
    for match in bid.matches:
        first, second = match.sides
        names = (plain(bid.side_name(first)), plain(bid.side_name(second)))
        lines += round_lines(names, match.rounds)
    return lines


def _result_card(game: Game, bid: Bid) -> Card:
    if bid.winner is None or bid.stage is Stage.CANCELLED:  # one that is taken back has had a winner
        return Card("cancelled", [plain(bid.reason), "Every point is refunded."])
    title, verdict, tone = _outcome(bid, bid.winner)
    lines = [f"{verdict} {plain(bid.reason)}", "", *stake_lines(game, bid), "", *_match_lines(bid)]
    if bid.test:
        lines.append(test_line(bid.test))
    lines += spending_lines(game, bid)
    controls: list[Control] = []
    share = story_bank.suggested_payout(game, bid)
    if share:
        controls.append(Button(f"Pay the winners {share} each", does(story_bank.pay_winners, bid, share)))
        lines.append("The GM may pay out from the story bank here, or with `/bank award`.")
    if bid.paid_out:
        lines.append(f"The story bank paid the winners {bid.paid_out} each.")
    if bid.talk_it_over:
        lines.append(ADVICE)
    return Card(title, lines, controls, tone)


def _outcome(bid: Bid, winner: int) -> tuple[str, str, Tone]:
    """Returns the title, verdict and tone of a decided bid."""
    if bid.dispute:
        return "decided", f"{side_label(bid, winner)} wins.", Tone.GOOD
    if winner == FOR:
        return "it happens", "**The twist happens.**", Tone.GOOD
    return "it fails", "**The twist fails.**", Tone.BAD
