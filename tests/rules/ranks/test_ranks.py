from fractions import Fraction
from itertools import product

import icepool
import pytest

from rules.bids import story_bank
from rules.characters.ranks import Rank
from rules.core.errors import Refusal
from rules.ranks import contests, rank_tests
from rules.ranks.ladder import Test, chance_to_meet, on_the_ladder, price, rank_bought, swing_odds
from rules.ranks.rainbow import Round, chance_to_win
from rules.rolls import roll_moves
from rules.table import table_moves
from tests.tabletop import person

# The source's chart: from each rank to each rank, with what is paid as a negative.
CHART = """
0 -1 -3 -7 -15 -31 -63 . .
1 0 -1 -3 -7 -15 -31 -63 .
2 1 0 -1 -3 -7 -15 -31 -63
3 2 1 0 -1 -3 -7 -15 -31
. 3 2 1 0 -1 -3 -7 -15
. . 3 2 1 0 -1 -3 -7
. . . 3 2 1 0 -1 -3
. . . . 3 2 1 0 -1
. . . . . 3 2 1 0
"""
EVEN, LOW, HIGH = (3, 4, 3, 4), (3, 3, 3, 3), (4, 4, 4, 4)  # swings of 0, −1 and +1


def test_all_81_cells_of_the_chart():
    expected = [None if cell == "." else -int(cell) for cell in CHART.split()]
    assert [price(start, end - start) for start, end in product(Rank, Rank)] == expected
    assert price(Rank.GODLY, 1) is price(Rank.TERRIBLE, -1) is None


def test_what_a_total_buys():
    totals = 0, 1, 2, 3, 6, 7, 14, 15, 31, 62, 63, 500
    names = "Mediocre Fair Fair Good Good Great Great Superb Legendary Legendary Godly Godly"
    assert [str(rank_bought(total)) for total in totals] == names.split()


def test_the_dice():
    assert swing_odds().ways == (1, 14, 55, 136, 229, 426, 229, 136, 55, 14, 1)
    assert (on_the_ladder(8), on_the_ladder(-3), on_the_ladder(0)) == ("Godly +2", "Terrible −1", "Mediocre")
    assert round(float(chance_to_meet(Rank.GOOD, Rank.GREAT)), 3) == 0.336
    assert not Test(Rank.GODLY, (1, 1, 1, 1)).meets(Rank.POOR)  # a critical failure


def test_each_side_trumps_one_time_in_six():
    even = Test(Rank.FAIR, EVEN)
    winners = {colours: Round((even, even), colours).winner for colours in product(range(6), repeat=2)}
    assert [list(winners.values()).count(side) for side in (0, 1, None)] == [6, 6, 24]
    assert (winners[0, 1], winners[5, 0], winners[0, 5]) == (0, 0, 1)


@pytest.mark.parametrize("lead", [-2, 0, 1, 6])
def test_rainbow_odds_agree_with_icepool(lead):
    swing = (4 @ icepool.d6).map(lambda pips: int((pips - 14) / 2))

    def wins(margin, trump):
        return trump == 1 if trump < 3 else icepool.Reroll if margin == 0 else margin > 0

    one, shifted = (icepool.map(wins, swing - swing + lead + shift, icepool.d6) for shift in (0, 2))
    assert chance_to_win(lead, 3, shift=2) == (shifted + 2 @ one).probability(">", 1)
    for rounds in 1, 3, 5:
        assert chance_to_win(lead, rounds) == (rounds @ one).probability(">", rounds // 2)


def test_the_rulebook_rainbow_odds():
    assert [round(float(chance_to_win(1, n)), 3) for n in (1, 3)] == [0.634, 0.697]
    assert chance_to_win(0) == Fraction(1, 2)


def test_a_shift_is_priced_from_the_original_rank(top):
    top.dice.load(*EVEN)
    roll = top.play("Ann", rank_tests.start, "fair", "great", 1)
    assert (roll.test.result, top.points("Ann")) == (2, [4])
    roll = top.play("Ann", rank_tests.shift, roll, 2)
    assert (roll.test.result, top.points("Ann")) == (3, [2])
    with pytest.raises(Refusal, match="no points were spent"):
        top.play("Ann", rank_tests.reroll, roll, (0,))
    with pytest.raises(Refusal, match="costs 4 Action points"):
        top.play("Ann", rank_tests.shift, roll, 3)


def test_one_batch_of_rerolls_at_a_point_a_die(top):
    top.dice.load(1, 6, 1, 6, 5, 2)
    roll = top.play("Ann", rank_tests.reroll, top.play("Ann", rank_tests.start, "fair"), (0, 2))
    assert (roll.test.faces, top.points("Ann")) == ((5, 6, 2, 6), [3])
    with pytest.raises(Refusal, match="once"):
        top.play("Ann", rank_tests.reroll, roll, (2,))


@pytest.mark.parametrize(("approved", "result", "points"), [(True, 0, 7), (False, 2, 5)])
def test_selling_rank_waits_for_the_gm(top, approved, result, points):
    roll = top.play("Ann", rank_tests.start, "good", None, -2)
    assert (roll.test.faces, top.points("Ann")) == ((), [5])
    top.dice.load(*EVEN)
    assert top.play("GM", rank_tests.answer_sale, roll, approved).test.result == result
    assert top.points("Ann") == [points]


def test_rolling_again_closes_a_test(top):
    top.sheet("Ann", "Mel", "Dex 1")
    roll = top.play("Ann", rank_tests.start, "fair")
    top.play("Bo", roll_moves.roll, "5")
    assert top.get(roll.id).open
    top.play("Ann", roll_moves.roll, "5")
    assert not top.get(roll.id).open


def test_a_contest_waits_only_on_whoever_is_behind(top):
    contest = top.play("Ann", contests.challenge, "good", person("Bo"), "good", 3)
    top.dice.load(*HIGH, 1, *EVEN, 1)
    contest = top.play("Bo", contests.roll, contest)
    assert contest.waits_on == (top.seat("Bo").id,)
    contest = top.play("Bo", contests.shift, contest, 1, 2)
    assert contest.waits_on == (top.seat("Ann").id,)
    top.dice.load(*HIGH, 1, *LOW, 6)  # violet trumps red, and nothing can fudge that
    contest = top.play("Ann", contests.stand, contest)
    assert [each.winner for each in contest.rounds] == [1, 1]
    assert not contest.open
    assert contest.rounds[1].tests[1].shift == 0
    assert top.points("Ann", "Bo") == [3, 2]


def test_a_tied_round_is_replayed(top):
    contest = top.play("Ann", contests.challenge, "good", person("GM"), "good")
    top.dice.load(*EVEN, 1, *EVEN, 1, *HIGH, 1, *EVEN, 1)
    contest = top.play("Ann", contests.stand, top.play("GM", contests.roll, contest))
    assert [each.winner for each in contest.rounds] == [None, 0]
    assert not contest.open


def test_the_story_bank_takes_what_is_spent_and_pays_only_what_it_holds(top):
    top.play("GM", table_moves.change_settings, table_moves.NewSettings(story_bank=True))
    top.play("Ann", story_bank.buy, "the wood", "Spooky", 2)
    top.play("Ann", story_bank.buy, "the wood", "Deep", 4, 1)
    assert (top.points("Ann"), top.table.bank) == ([2], 3)
    with pytest.raises(Refusal, match="holds 3"):
        top.play("GM", story_bank.award, person("Bo"), 4)
    top.play("GM", story_bank.award, person("Bo"), 2)
    top.play("GM", rank_tests.answer_sale, top.play("Cy", rank_tests.start, "good", None, -3), True)
    assert (top.points("Ann", "Bo", "Cy"), top.table.bank) == ([2, 7, 6], 0)


@pytest.mark.parametrize(("rank", "shift"), [("poor", -2), ("godly", -4), ("godly", 1), ("terrible", 7)])
def test_no_shift_leaves_the_chart(top, rank, shift):
    with pytest.raises(Refusal, match="can't shift that far"):
        top.play("Ann", rank_tests.start, rank, None, shift)
