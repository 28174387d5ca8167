"""Rank tests and their fudging, the price of rank, and the rainbow rolls that settle contests and bids."""

from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import NamedTuple

from bot.cards.kit.card import Button, Card, Control, Menu, Tone, does, menu_of
from bot.cards.kit.live import card_of
from bot.cards.kit.text import large, percent, plain, points, small, who
from rules.characters.ranks import Rank
from rules.core.records import Live
from rules.core.text import listing
from rules.ranks import contests, ladder, rank_tests
from rules.ranks.contests import Contest
from rules.ranks.ladder import CRITICAL_FAILURE, MOST_DOWN, MOST_UP, REROLL_PRICE, Test, on_the_ladder, price
from rules.ranks.rainbow import BEST_OF, COLOURS, Round, chance_to_win, match_winner, price_of_rounds
from rules.ranks.rank_tests import RankTest
from rules.ranks.ranked_traits import bought_traits
from rules.rolls import open_roll
from rules.table.game import Game
from rules.table.points import payable
from rules.table.seat import Seat

_COLOUR_DOTS = "🔴🟠🟡🟢🔵🟣"  # in the order of COLOURS
_SIDE_PREFIXES = ("Challenger: ", "Opponent: ")


class _Prompt(NamedTuple):
    """What an open contest shows and offers, and what it says to whoever it waits on."""

    lines: list[str]
    controls: list[Control]
    call: str


class _Reroll(NamedTuple):
    label: str
    dice: tuple[int, ...]  # which are rerolled
    kept: tuple[int, ...]  # the faces of the rest


def test_line(test: Test) -> str:
    if test.rerolled:
        return f"{test}, {test.rerolled} rerolled"
    return f"{test}"


def _shifts(game: Game, seat: Seat, test: Test, up: bool = True) -> dict[int, str]:
    """Returns a label for each shift, upwards or else downwards, that this player can afford."""
    steps = range(test.shift + 1, MOST_UP + 1) if up else range(test.shift - 1, -MOST_DOWN - 1, -1)
    labels = {}
    for by in steps:
        if not seat.has_a_purse or price(test.rank, by) is None or test.cost_of(by) > seat.points:
            continue
        terms = points(max(0, test.cost_of(by)))
        if not up:
            terms = f"regain {payable(game, -test.cost_of(by))}"
        labels[by] = f"Shift to {Rank(test.rank + by)}: {terms}"
    return labels


def _shift_hint(game: Game, roll: RankTest, by: int) -> str:
    shifted = roll.test.but(shift=by)
    hint = f"The result becomes {on_the_ladder(shifted.result)}"
    if roll.against is None:
        hint += "."
    elif shifted.meets(roll.against):
        hint += ", which succeeds."
    else:
        hint += ", which fails."
    if by < roll.test.shift:
        hint += f" Needs the GM.{_bank_warning(game, -roll.test.cost_of(by))}"
    return hint


def _bank_warning(game: Game, owed: int) -> str:
    """Returns a sentence to follow a sale, if the story bank can't pay for it in full."""
    paid = payable(game, owed)
    if paid == owed:
        return ""
    if not paid:
        return " The story bank is empty."
    return f" The story bank holds only {paid}."


def _rerolls(seat: Seat, test: Test) -> Iterable[_Reroll]:
    """Returns the rerolls that this player can afford."""
    if not (seat.has_a_purse and test.may_reroll):
        return []
    rerolls = {}  # by the faces rerolled, since dice that show the same face are the same choice
    lowest_first = sorted(range(len(test.faces)), key=lambda die: test.faces[die])
    most_dice = min(len(test.faces), seat.points // REROLL_PRICE)
    for size in range(1, most_dice + 1):
        for chosen in combinations(lowest_first, size):
            faces = tuple(test.faces[die] for die in chosen)
            kept = tuple(face for die, face in enumerate(test.faces) if die not in chosen)
            label = f"Reroll {listing(map(str, faces))}: {points(size * REROLL_PRICE)}"
            rerolls[faces] = _Reroll(label, chosen, kept)
    return rerolls.values()


@card_of(RankTest)
def rank_test_card(game: Game, roll: RankTest) -> Card:
    seat = game.get(Seat, roll.seat)
    test = roll.test
    lines, tone = _test_result(test, roll.against)
    lines += _points_lines(seat, roll)
    controls: list[Control]
    if roll.done:
        controls = []
    elif roll.selling is None:
        controls = _fudging_controls(game, seat, roll)
    else:
        owed = -test.cost_of(roll.selling)
        sale = f"sell down to {Rank(test.rank + roll.selling)}, for {points(payable(game, owed))}"
        lines.append(f"Asks the GM to {sale}.{_bank_warning(game, owed)}")
        controls = [
            Button("Approve", does(rank_tests.answer_sale, roll, True), primary=True),
            Button("Refuse", does(rank_tests.answer_sale, roll, False)),
        ]
    title = f"{plain(seat.name)} tests {plain(roll.characteristic or 'a rank')}"
    if roll.against_trait:
        title += f" against {plain(roll.against_trait)}"
    return Card(title, lines, controls, tone, call="a sale of rank to approve.")


def _test_result(test: Test, against: Rank | None) -> tuple[list[str], Tone]:
    if not test.faces:
        return [f"{test.rank}, not yet rolled"], Tone.WAITING
    result = large(on_the_ladder(test.result))
    if test.swing == CRITICAL_FAILURE:
        result += " — a critical failure"
    if against is None:
        return [result, small(test_line(test))], Tone.PLAIN
    if test.meets(against):
        return [result, f"✅ Succeeds against {against}", small(test_line(test))], Tone.GOOD
    return [result, f"❌ Fails against {against}", small(test_line(test))], Tone.BAD


def _points_lines(seat: Seat, roll: RankTest) -> list[str]:
    """Says what the test has cost and, while it can still be fudged, what is left to spend."""
    spent = roll.test.paid + roll.test.rerolled * REROLL_PRICE
    sentences = []
    if spent > 0:
        sentences.append(f"Spent {spent}.")
    if spent < 0:
        sentences.append(f"Regained {-spent}.")
    if not roll.done and seat.has_a_purse:
        sentences.append(f"{plain(seat.name)} has {points(seat.points)}.")
    if not sentences:
        return []
    return [small(" ".join(sentences))]


def _fudging_controls(game: Game, seat: Seat, roll: RankTest) -> list[Control]:
    test = roll.test
    labels = _shifts(game, seat, test, up=False)
    # No rank saves a critical failure, so no higher one is offered.
    if roll.against is None or test.swing != CRITICAL_FAILURE:
        labels = _shifts(game, seat, test) | labels
    shifts = []
    for by, label in labels.items():
        shifts.append(Button(label, does(rank_tests.shift, roll, by), hint=_shift_hint(game, roll, by)))
    rerolls = []
    for label, dice, kept in _rerolls(seat, test):
        reroll = does(rank_tests.reroll, roll, dice)
        if roll.against is None:
            rerolls.append(Button(label, reroll))
        elif chance := ladder.chance_to_meet(test.rank + test.shift, roll.against, kept):
            rerolls.append(Button(label, reroll, hint=f"{percent(chance)} to succeed"))
    done = Button("Done", does(open_roll.stand, roll))
    return [*menu_of("Shift the rank", shifts), *menu_of("Reroll dice", rerolls), done]


def chart_card(rank: Rank) -> Card:
    lines = [f"From **{rank}**, for one test:"]
    for other in reversed(Rank):
        cost = price(rank, other - rank)
        if cost and cost > 0:
            lines.append(f"{other}: costs {cost}")
        elif cost:
            lines.append(f"{other}: pays back {-cost}")
    prices = listing(map(str, ladder.PRICES_GOING_UP), "or")
    lines += [
        "",
        f"From any rank, going up 1 to {MOST_UP} costs {prices} Action points.",
        f"Going down pays back 1 a rank, up to {MOST_DOWN}, if the GM approves.",
        f"The ladder: {', '.join(map(str, Rank))}.",
    ]
    return Card("The price of rank", lines, private=True)


def round_lines(names: tuple[str, str], rounds: Sequence[Round], last_is_open: bool = False) -> list[str]:
    """Gives each round of a rainbow roll a line. One that may still be fudged shows its dice too; the log has all."""
    lines = []
    for n, round_ in enumerate(rounds, start=1):
        is_open = last_is_open and n == len(rounds)
        lines.append(f"`{n}` {_round_result(names, round_, is_open)}")
        if is_open:
            lines += [
                small(f"{name}: {test_line(test)}") for name, test in zip(names, round_.tests, strict=True)
            ]
    return lines


def _round_result(names: tuple[str, str], round_: Round, is_open: bool) -> str:
    """Tells who won a round, and how. The winner's result and colour come first."""
    first = round_.winner or 0
    results = [on_the_ladder(round_.tests[side].result) for side in (first, 1 - first)]
    colours = [round_.colours[side] for side in (first, 1 - first)]
    dots = "".join(_COLOUR_DOTS[colour] for colour in colours)
    if round_.winner is None:
        return f"A tie at {results[0]} {dots}"
    winner = f"**{names[first]}** {'leads' if is_open else 'wins'}"
    if round_.trump is None:
        return f"{winner}, {results[0]} to {results[1]} {dots}"
    return f"{winner}: {COLOURS[colours[0]]} trumps {COLOURS[colours[1]]} {dots}"


def match_lengths(bought: int) -> dict[int, str]:
    """Returns a label for the rounds already bought, and for each longer match with its price."""
    labels = {}
    for rounds in BEST_OF:
        if rounds < bought:
            continue
        label = "One round"
        if rounds > 1:
            label = f"Best of {rounds}"
        if rounds > bought:
            label += f", for {points(price_of_rounds(bought, rounds))}"
        labels[rounds] = label
    return labels


def rainbow_odds(name: str, lead: int, bought: int, shift: int = 0) -> list[str]:
    """Gives one side's chance to win over the rounds already bought, and over each longer match."""
    lines = []
    for rounds, label in match_lengths(bought).items():
        lines.append(f"{label}: {name} wins {percent(chance_to_win(lead, rounds, shift))}")
    return lines


def spending_lines(game: Game, record: Live) -> list[str]:
    """Says what each player spent on a bid or a contest that is over."""
    spending = [f"{who(game, seat)} spent {points(spent)}." for seat, spent in record.stakes.items() if spent]
    return [small(" ".join(spending))] if spending else []


@card_of(Contest)
def contest_card(game: Game, contest: Contest) -> Card:
    names = (who(game, contest.seats[0]), who(game, contest.seats[1]))
    sides = list(names)
    for side, characteristic in enumerate(contest.characteristics):
        if characteristic:
            sides[side] += f" ({plain(characteristic)})"
    title = f"Rainbow roll: {' against '.join(sides)}"
    if contest.called_off:
        return Card(title, [*_history(contest, names), "Called off. Every point is refunded."])
    if not contest.open:
        winner = match_winner(contest.rounds, contest.best_of)
        assert winner is not None
        lines = [large(f"{names[winner]} wins."), *_history(contest, names), *spending_lines(game, contest)]
        return Card(title, lines, tone=Tone.GOOD)
    first, second = contest.opening
    if contest.fudging is not None:
        lines, controls, call = _ask_to_fudge(game, contest, names, contest.fudging)
    elif second is None:
        lines, controls, call = _ask_for_rank(game, contest, names, first)
    else:
        lines, controls, call = _ask_to_accept(game, contest, names, first, second)
    controls.append(Button("Call it off", does(contests.call_off, contest)))
    time_up = does(contests.time_up, contest)
    footer = "Points are spent, win or lose."
    return Card(title, lines, controls, Tone.WAITING, footer, call=call, on_silence=time_up)


def _history(contest: Contest, names: tuple[str, str]) -> list[str]:
    lines = []
    if contest.best_of > 1:
        lines.append(f"Best of {contest.best_of}")
    lines += round_lines(names, contest.rounds, last_is_open=contest.fudging is not None)
    return lines


def _ask_for_rank(game: Game, contest: Contest, names: tuple[str, str], first: Test) -> _Prompt:
    lines = [f"{names[0]}'s rank is **{first}**. {names[1]}, what is yours?"]
    options = [Button(str(rank), does(contests.answer, contest, str(rank))) for rank in Rank]
    for trait in bought_traits(game.at(contest)):
        options.append(Button(trait.label, does(contests.answer, contest, trait.name.text)))
    character = game.character_of(game.get(Seat, contest.seats[1]))
    if character and not character.npc:
        own = [Button(str(each), does(contests.answer, contest, each.name)) for each in character.ranks]
        options = own + options
    return _Prompt(lines, [Menu("My rank", options)], "name your rank.")


def _ask_to_accept(
    game: Game, contest: Contest, names: tuple[str, str], first: Test, second: Test
) -> _Prompt:
    odds = rainbow_odds(names[0], first.rank - second.rank, contest.best_of, first.shift - second.shift)
    lines = [large(f"{first} against {second}"), *odds, f"{names[1]} accepts by pressing **Roll**."]
    controls = _opening_menu(game, contest, 0, first) + _opening_menu(game, contest, 1, second)
    for rounds in BEST_OF:
        if rounds > contest.best_of:
            controls.append(Button(f"Best of {rounds}", does(contests.buy_rounds, contest, rounds)))
    controls.append(Button("Roll", does(contests.roll, contest), primary=True))
    return _Prompt(lines, controls, "a contest. Roll to accept it.")


def _ask_to_fudge(game: Game, contest: Contest, names: tuple[str, str], side: int) -> _Prompt:
    seat = game.get(Seat, contest.seats[side])
    lines = [f"{names[side]} may spend points to change this round, or stand. They have {seat.points}."]
    if match_winner(contest.rounds, contest.best_of) is not None:
        lines.append("Standing loses the contest.")
    lines += _history(contest, names)
    controls = _fudging_menus(game, contest, side)
    controls.append(Button("Stand", does(contests.stand, contest), primary=True))
    return _Prompt(lines, controls, "change the round, or stand.")


def _opening_menu(game: Game, contest: Contest, side: int, test: Test) -> list[Control]:
    """Returns a side's shifts before the dice. Both sides may use theirs at once, and a bought shift leaves it."""
    seat = game.get(Seat, contest.seats[side])
    prefix = _SIDE_PREFIXES[side]
    shifts = []
    for by, label in _shifts(game, seat, test).items():
        shifts.append(Button(prefix + label, does(contests.shift, contest, side, by), for_all=True))
    return menu_of(f"{prefix}Shift the rank", shifts)


def _fudging_menus(game: Game, contest: Contest, side: int) -> list[Control]:
    """Returns a side's shifts, and those of its rerolls that could at least tie."""
    seat = game.get(Seat, contest.seats[side])
    test = contest.rounds[-1].tests[side]
    to_beat = contest.rounds[-1].tests[1 - side].result
    shifts = []
    for by, label in _shifts(game, seat, test).items():
        hint = _contest_shift_hint(test.but(shift=by).result, to_beat)
        shifts.append(Button(label, does(contests.shift, contest, side, by), hint=hint))
    rerolls = []
    to_tie = to_beat - test.rank - test.shift
    for label, dice, kept in _rerolls(seat, test):
        odds = ladder.swing_odds(kept)
        if odds.at_least(to_tie):
            hint = f"{percent(odds.at_least(to_tie + 1))} to lead, {percent(odds.exactly(to_tie))} to tie"
            rerolls.append(Button(label, does(contests.reroll, contest, dice), hint=hint))
    return menu_of("Shift the rank", shifts) + menu_of("Reroll dice", rerolls)


def _contest_shift_hint(result: int, to_beat: int) -> str:
    becomes = f"The result becomes {on_the_ladder(result)}"
    if result > to_beat:
        return f"{becomes}, which leads."
    if result == to_beat:
        return f"{becomes}, which ties."
    return f"{becomes}, which still loses."
