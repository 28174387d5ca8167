"""Rank tests, the price of rank, and the menus for fudging."""

from collections.abc import Callable, Iterable
from itertools import combinations

from bot.cards.kit.card import Button, Card, Control, Move, Tone, does, menu_of
from bot.cards.kit.live import card_of
from bot.cards.kit.text import percent, plain, points
from rules.characters.ranks import Rank
from rules.core.text import listing
from rules.ranks import rank_tests
from rules.ranks.ladder import (
    CRITICAL_FAILURE,
    MOST_DOWN,
    MOST_UP,
    REROLL_PRICE,
    Test,
    chance_to_meet,
    on_the_ladder,
    price,
    prices_going_up,
)
from rules.ranks.rank_tests import RankTest
from rules.rolls import open_roll
from rules.table.game import Game
from rules.table.points import payable
from rules.table.seat import Seat


def test_line(test: Test) -> str:
    if test.rerolled:
        return f"{test}, {test.rerolled} rerolled"
    return f"{test}"


def shifts_up(test: Test) -> range:
    return range(test.shift + 1, MOST_UP + 1)


def _shifts_down(test: Test) -> range:
    return range(test.shift - 1, -MOST_DOWN - 1, -1)


def affordable_shifts(seat: Seat, test: Test, steps: Iterable[int]) -> list[int]:
    if seat.gm:
        return []
    possible = [by for by in steps if price(test.rank, by) is not None]
    return [by for by in possible if test.cost_of(by) <= seat.points]


def shift_label(game: Game, test: Test, by: int) -> str:
    cost = test.cost_of(by)
    shift = f"Shift to {Rank(test.rank + by)}"
    if by < test.shift:
        return f"{shift}: regain {payable(game, -cost)}"
    return f"{shift}: {points(max(0, cost))}"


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


def reroll_menu(
    seat: Seat,
    test: Test,
    reroll: Callable[[tuple[int, ...]], Move],
    hint: Callable[[tuple[int, ...]], str],
) -> list[Control]:
    """Returns a menu of the rerolls that this player can afford, if any. `hint` is given the faces that are kept."""
    if seat.gm or not test.may_reroll:
        return []
    options = {}  # by the faces rerolled, since dice that show the same face are the same choice
    lowest_first = sorted(range(len(test.faces)), key=lambda die: test.faces[die])
    most_dice = min(len(test.faces), seat.points // REROLL_PRICE)
    for size in range(1, most_dice + 1):
        for chosen in combinations(lowest_first, size):
            faces = tuple(test.faces[die] for die in chosen)
            kept = tuple(face for die, face in enumerate(test.faces) if die not in chosen)
            label = f"Reroll {listing(map(str, faces))}: {points(size * REROLL_PRICE)}"
            options[faces] = Button(label, reroll(chosen), hint=hint(kept))
    return menu_of("Reroll dice", list(options.values()))


def _reroll_hint(roll: RankTest, kept: tuple[int, ...]) -> str:
    if roll.against is None:
        return ""
    return f"{percent(chance_to_meet(roll.test.rank + roll.test.shift, roll.against, kept))} to succeed"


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
    return Card(title, lines, controls, tone, call="a sale of rank to approve.")


def _test_result(test: Test, against: Rank | None) -> tuple[list[str], Tone]:
    if not test.faces:
        return [f"{test.rank}, not yet rolled"], Tone.WAITING
    result = f"**{on_the_ladder(test.result)}**"
    if test.swing == CRITICAL_FAILURE:
        result += " — a critical failure"
    if against is None:
        return [result, test_line(test)], Tone.PLAIN
    if test.meets(against):
        return [result, f"✅ Succeeds against {against}", test_line(test)], Tone.GOOD
    return [result, f"❌ Fails against {against}", test_line(test)], Tone.BAD


def _points_lines(seat: Seat, roll: RankTest) -> list[str]:
    """Says what the test has cost and, while it can still be fudged, what is left to spend."""
    spent = roll.test.paid + roll.test.rerolled * REROLL_PRICE
    sentences = []
    if spent > 0:
        sentences.append(f"Spent {spent}.")
    if spent < 0:
        sentences.append(f"Regained {-spent}.")
    if not roll.done and not seat.gm:
        sentences.append(f"{plain(seat.name)} has {points(seat.points)}.")
    if not sentences:
        return []
    return [" ".join(sentences)]


def _fudging_controls(game: Game, seat: Seat, roll: RankTest) -> list[Control]:
    test = roll.test
    steps: list[int] = []
    # No rank saves a critical failure, so no higher one is offered.
    hopeless = roll.against is not None and test.swing == CRITICAL_FAILURE
    if not hopeless:
        steps += shifts_up(test)
    steps += _shifts_down(test)
    shifts = []
    for by in affordable_shifts(seat, test, steps):
        move = does(rank_tests.shift, roll, by)
        shifts.append(Button(shift_label(game, test, by), move, hint=_shift_hint(game, roll, by)))

    def reroll(dice: tuple[int, ...]) -> Move:
        return does(rank_tests.reroll, roll, dice)

    return [
        *menu_of("Shift the rank", shifts),
        *reroll_menu(seat, test, reroll, lambda kept: _reroll_hint(roll, kept)),
        Button("Done", does(open_roll.stand, roll)),
    ]


def chart_card(rank: Rank) -> Card:
    lines = [f"From **{rank}**, for one test:"]
    for other in reversed(Rank):
        cost = price(rank, other - rank)
        if not cost:
            continue
        if cost > 0:
            lines.append(f"{other}: costs {cost}")
        else:
            lines.append(f"{other}: pays back {-cost}")
    prices = listing(map(str, prices_going_up()), "or")
    lines += [
        "",
        f"From any rank, going up 1 to {MOST_UP} costs {prices} Action points.",
        f"Going down pays back 1 a rank, up to {MOST_DOWN}, if the GM approves.",
        f"The ladder: {', '.join(map(str, Rank))}.",
    ]
    return Card("The price of rank", lines, private=True)
