"""Exact odds, with a chart narrow enough for a phone."""

import math
from collections.abc import Callable
from fractions import Fraction

from bot.cards.kit.card import Card
from bot.cards.kit.dice import asked, difficulty_of
from bot.cards.kit.text import bar, large, number, percent, plain, small
from bot.cards.rolls.parts import comparison
from rules.characters.costs import FREE, Cost
from rules.characters.ranks import Rank
from rules.core.errors import Refusal
from rules.core.text import fold
from rules.dice.notation import read_dice, read_pool
from rules.dice.odds import Odds, botch_chance, odds_of
from rules.dice.pools import Difficulty, Pool, Sum
from rules.dice.requests import read_request
from rules.ranks.ladder import chance_to_meet, on_the_ladder, price, swing_odds
from rules.ranks.ranked_traits import read_rank
from rules.rolls import attempts, roll_moves
from rules.table.game import Game
from rules.table.pool_words import names_for

MOST_ROWS = 16
NEGLIGIBLE = Fraction(1, 2000)  # a chance below this rounds to 0.0%
_RANKS = {fold(str(rank)): rank for rank in Rank}


def chart(odds: Odds, label: Callable[[int], str] = number) -> str:
    """Draws a bar chart of the chance of at least each result."""
    likely = _likely_results(odds)
    stride = math.ceil(len(likely) / MOST_ROWS)
    rows = likely[::stride]
    width = max(len(label(result)) for result, _ in rows)
    all_ways = sum(odds.ways)
    lines = ["Chance of at least:", "```"]
    for result, ways in rows:
        chance = Fraction(ways, all_ways)
        figure = percent(chance, under="<", over=">")
        lines.append(f"{label(result):>{width}} {bar(chance)} {figure:>6}")
    lines.append("```")
    return "\n".join(lines)


def _likely_results(odds: Odds) -> list[tuple[int, int]]:
    """Returns each result with the ways to roll at least that, leaving out the tails that round to nothing."""
    all_ways = sum(odds.ways)
    negligible_ways = all_ways * NEGLIGIBLE
    likely = []
    ways_below = 0
    for result, ways in enumerate(odds.ways, start=odds.lowest):
        ways_at_least = all_ways - ways_below
        ways_at_most = ways_below + ways
        if ways_at_least >= negligible_ways and ways_at_most > negligible_ways:
            likely.append((result, ways_at_least))
        ways_below += ways
    return likely


def ask_odds(
    game: Game,
    text: str,
    difficulty: int | None,
    stunt: int | None,
    target: str | None,
    who: str | None,
    share: bool,
) -> Callable[[], Card]:
    """Reads the question, and returns a function that does the slow counting away from the database."""
    character = game.current_character if who is None else game.find_character(who)
    request = read_request(text, names_for(game, character)).with_options(difficulty, None)
    rank = _RANKS.get(fold(request.expression))
    if rank is not None:
        if stunt is not None:
            raise Refusal("A stunt needs a pool of dice, not a rank. Leave the stunt out, or give dice.")
        target_rank = _target_rank(game, target, request.difficulty)
        return lambda: _rank_card(rank, target_rank, share)
    if target:
        raise Refusal("The against option is for a rank, as in /odds Good against: Great. Use difficulty.")
    is_npc = character is not None and character.npc
    private = is_npc or not share
    read = read_dice if stunt is None else read_pool
    dice = read(request.expression, names_for(game, character))
    if isinstance(dice, Sum):
        target_number = roll_moves.target_of_a_sum(request.difficulty)
        return lambda: _dice_card(dice, target_number, [], private, FREE)

    ahead = attempts.preview(game, character, attempts.ask(dice, request.difficulty))
    if stunt is None:
        return lambda: _dice_card(ahead.pool, ahead.difficulty, [], private, ahead.cost)
    take, gamble = attempts.choice(game, ahead.pool, stunt)
    return lambda: _dice_card(gamble, None, comparison(take, gamble, ahead.difficulty), private, ahead.cost)


def _target_rank(game: Game, target: str | None, difficulty: int | None) -> Rank | None:
    if target:
        return read_rank(game, target)[0]
    if difficulty is not None:
        return Rank.read(str(difficulty))
    return None


def _dice_card(
    dice: Pool | Sum,
    difficulty: Difficulty | None,
    heading: list[str],
    private: bool,
    cost: Cost,
) -> Card:
    """Draws the odds of some dice, under the chance of meeting the difficulty or else under `heading`."""
    odds = odds_of(dice)
    if difficulty:
        heading = [large(f"{percent(odds.at_least(difficulty.total))} to meet {difficulty_of(difficulty)}")]
    summary = f"Average {float(odds.mean):.1f}".replace("-", "−")
    if isinstance(dice, Pool):
        botch = botch_chance(dice)
        if botch:
            summary += f" · botch {percent(botch)}"
    lines = [*heading, summary, small(asked(dice)), chart(odds)]
    if cost:
        lines.append(small(f"It would cost {plain(str(cost))}. Nothing has been paid."))
    return Card("Odds", lines, private=private)


def _rank_card(rank: Rank, target: Rank | None, share: bool) -> Card:
    if target is None:
        lines = [f"A test at {rank}"]
    else:
        lines = [large(f"{percent(chance_to_meet(rank, target))} for {rank} to meet {target}")]
        lines += _shift_lines(rank, target)
    swings = swing_odds()
    results = Odds(swings.lowest + rank, swings.ways)
    lines.append(chart(results, on_the_ladder))
    return Card("Odds", lines, private=not share)


def _shift_lines(rank: Rank, target: Rank) -> list[str]:
    """Returns the price of each higher rank, and the chance that it buys."""
    lines = []
    for by in (1, 2, 3):
        cost = price(rank, by)
        if cost:
            chance = percent(chance_to_meet(rank + by, target))
            lines.append(f"Shifted to {Rank(rank + by)}, for {cost}: {chance}")
    return lines
