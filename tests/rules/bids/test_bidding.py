import msgspec
import pytest

from rules.bids import stake_moves, story_bank, vote_moves
from rules.bids.bid import AGAINST, FOR, Stage
from rules.campaign import gm_pool_moves, gm_turn_moves, time_moves
from rules.core.errors import Refusal
from rules.ranks import contests
from rules.ranks.ranked_traits import Detail
from rules.table import seat_moves, table_moves
from tests.rules.bids.scripts import act, play, scene, vote
from tests.tabletop import Tabletop, person

EVEN, HIGH = (3, 4, 3, 4), (6, 6, 6, 6)


def roll(top, name="Ann"):
    return act(top, name, stake_moves.roll)


@pytest.mark.parametrize(
    ("script", "winner", "points"),
    [
        ("Ann raise 2, Bo pass", FOR, [3, 5]),
        ("Ann raise 2, Bo raise 3, Ann pass", AGAINST, [3, 2]),
        ("Ann raise 1, Bo eq, Ann pass, Bo raise 2", AGAINST, [4, 3]),
        ("Ann pass", AGAINST, [5, 5]),
        ("Ann eq, Bo eq", AGAINST, [5, 5]),
    ],
)
def test_won_with_no_roll(top, script, winner, points):
    bid = scene(top, "Ann / Bo", script)
    assert (bid.stage, bid.winner, bid.matches, top.points("Ann", "Bo")) == (
        Stage.DECIDED,
        winner,
        (),
        points,
    )


@pytest.mark.parametrize(
    ("sides", "script", "totals", "ranks", "points"),
    [
        ("Ann / Bo", "Ann raise 1, Bo eq, Ann pass, Bo pass", [1, 1], "Fair Fair", [4, 4, 5]),
        ("Ann / Bo", "Ann raise 1, Bo eq, Ann eq, Bo eq", [1, 1], "Fair Fair", [4, 4, 5]),
        (
            "Ann Cy / Bo",
            "Ann raise 2, Bo eq, Cy eq, Ann pass, Bo pass, Cy pass",
            [4, 2],
            "Good Fair",
            [3, 3, 3],
        ),
        (
            "Ann Cy / GM",
            "Ann raise 4, GM eq, Cy eq, Ann pass, GM eq, Cy pass",
            [8, 8],
            "Great Great",
            [1, 5, 1],
        ),
        (
            "Ann Cy / GM",
            "Ann raise 4, GM eq, Cy eq, Ann pass, GM pass, Cy pass",
            [8, 4],
            "Great Good",
            [1, 5, 1],
        ),
        ("Ann / GM Bo", "Ann raise 2, GM eq, Bo eq, Ann pass, Bo pass", [2, 4], "Fair Good", [3, 3, 5]),
    ],
)
def test_a_rainbow_roll_decides(top, sides, script, totals, ranks, points):
    bid = scene(top, sides, script)
    assert bid.stage is Stage.RAINBOW
    assert [bid.bidding.total(side) for side in (FOR, AGAINST)] == totals
    assert f"{bid.rank(FOR)} {bid.rank(AGAINST)}" == ranks
    top.dice.load(*EVEN, 1, *HIGH, 1)
    assert (roll(top).winner, top.points("Ann", "Bo", "Cy")) == (AGAINST, points)


def test_the_poor_put_in_what_they_have(top):
    top.play("GM", gm_pool_moves.grant_points, person("Bo"), 1)
    bid = scene(top, "Ann Cy / Bo", "Ann raise 1, Bo raise 6, Cy eq, Ann eq")
    assert (bid.stage, bid.bidding.total(FOR), bid.bidding.total(AGAINST)) == (Stage.RAINBOW, 10, 6)
    assert f"{bid.rank(FOR)} {bid.rank(AGAINST)}" == "Great Good"


def test_unopposed_and_plausible_it_happens(top):
    assert scene(top, "Ann Bo GM /").winner == FOR


@pytest.mark.parametrize(("faces", "winner"), [((4, 4, 4, 4), FOR), (EVEN, AGAINST)])
def test_unopposed_but_unlikely_points_are_pooled(top, faces, winner):
    scene(top, "Ann Bo Cy GM /", "Ann add 2, Cy add 1", difficulty="great")
    with pytest.raises(Refusal, match="Only Ann or the GM"):
        roll(top, "Cy")
    top.dice.load(*faces)
    bid = roll(top)
    assert (str(bid.test.rank), bid.winner, top.points("Ann", "Cy")) == ("Good", winner, [3, 4])


def test_opposing_a_far_fetched_idea_never_helps_it(top):
    scene(top, "Ann / Bo", "Ann raise 2, Bo eq, Ann eq, Bo eq", difficulty="mediocre")
    act(top, "Ann", stake_moves.buy_rounds, 3)
    top.dice.load(*(*HIGH, 1, *EVEN, 1) * 2)
    bid = roll(top)
    assert (bid.stage, bid.pooled) == (Stage.POOLING, 2)
    with pytest.raises(Refusal, match="too late"):
        act(top, "Ann", stake_moves.withdraw)


def test_best_of_five_costs_four_in_all_and_buys_no_rank(top):
    scene(top, "Ann / Bo", "Ann raise 1, Bo eq, Ann eq, Bo eq")
    with pytest.raises(Refusal, match="on a side"):
        act(top, "Cy", stake_moves.buy_rounds, 3)
    act(top, "Ann", stake_moves.buy_rounds, 3)
    bid = act(top, "Bo", stake_moves.buy_rounds, 5)
    assert (top.points("Ann", "Bo"), str(bid.rank(FOR))) == ([2, 2], "Fair")
    bid = roll(top)
    assert [each.winner for each in bid.matches[0].rounds].count(bid.winner) == 3


def test_turns_alternate_and_spare_people_come_last():
    top = Tabletop(["Ann", "Bo", "Cy", "Di", "Ed", "Flo"])
    bid = scene(top, "Cy Flo Ann Ed GM / Di Bo")
    assert [top.get(each.decider).name for each in bid.bidding.bidders] == [
        "Cy",
        "Di",
        "Flo",
        "Bo",
        "Ann",
        "Ed",
    ]


def test_the_gm_never_raises_and_is_skipped_with_nothing_to_match(top):
    assert scene(top, "Ann Cy / GM", "Ann eq").waits_on == (top.seat("Cy").id,)
    play(top, "Cy raise 1, Ann eq")
    with pytest.raises(Refusal, match="GM can't raise"):
        play(top, "GM raise 9")


def test_a_new_difficulty_makes_everyone_answer_again(top):
    top.play("Ann", vote_moves.propose, "A twist", "fair")
    act(top, "Bo", vote_moves.take_side, FOR)
    assert len(act(top, "Cy", vote_moves.name_difficulty, "great").silent) == 4
    with pytest.raises(Refusal, match="once"):
        act(top, "Cy", vote_moves.name_difficulty, "good")
    act(top, "GM", vote_moves.name_difficulty, "good", True)
    with pytest.raises(Refusal, match="settled"):
        act(top, "Bo", vote_moves.name_difficulty, "poor")


def test_a_vote_never_closes_without_the_gm(top):
    top.play("Ann", vote_moves.propose, "A twist")
    with pytest.raises(Refusal, match="without the GM"):
        act(top, "GM", stake_moves.close)
    assert act(top, None, stake_moves.time_up).waits_on == ("gm",)
    assert act(top, "GM", vote_moves.take_side, None).winner == FOR


def test_withdrawing_and_cancelling_refund(top):
    scene(top, "Ann / Bo", "Ann raise 2")
    act(top, "Ann", stake_moves.withdraw)
    scene(top, "Ann / GM", "Ann raise 2, GM eq")
    with pytest.raises(Refusal, match="too late"):
        act(top, "Ann", stake_moves.withdraw)
    top.play("GM", stake_moves.gm_cancel)
    assert top.points("Ann") == [5]


def test_a_chapter_counts_held_points_and_lets_the_rich_keep_theirs(top):
    top.play("GM", gm_pool_moves.grant_points, person("Bo"), 4)
    top.play("GM", gm_pool_moves.grant_points, person("Cy"), -4)
    scene(top, "Ann / Bo", "Ann raise 3")
    top.play("GM", time_moves.new_chapter)
    top.play("GM", stake_moves.gm_cancel)
    assert top.points("Ann", "Bo", "Cy") == [5, 9, 5]


def test_leaving_in_mid_bid_passes_and_coming_back_mints_nothing(top):
    bid = scene(top, "Ann / Bo", "Ann raise 1, Bo raise 2")
    top.play("Ann", seat_moves.leave)
    top.play("Ann", seat_moves.join)
    assert (top.get(bid.id).winner, top.points("Ann", "Bo")) == (AGAINST, [4, 3])


def dispute(top, *sides):
    return vote(top, top.play("Ann", vote_moves.dispute, "Which way?", "north; south; east; west"), *sides)


def test_a_dispute_with_fewer_than_two_positions_taken_is_cancelled(top):
    assert dispute(top, "", "Ann Bo").stage is Stage.CANCELLED


def test_of_several_sides_the_lowest_roll_first_and_the_gm_matches_the_largest():
    top = Tabletop(["Ann", "Bo", "Cy", "Di"])
    dispute(top, "Bo", "Ann Di", "GM", "Cy")
    bid = play(top, "Ann raise 2, GM eq, Cy pass, Bo eq, Di eq, Ann pass, GM eq, Bo pass, Di pass")
    assert [bid.bidding.total(side) for side in range(4)] == [2, 4, 4, 0]
    top.dice.load(1)  # settles the tie between the totals of 4
    top.dice.load(*HIGH, 1, *EVEN, 1, *EVEN, 1, *EVEN, 1)
    bid = roll(top)
    assert ([match.sides for match in bid.matches], bid.winner) == ([(0, 1), (0, 2)], 2)


def test_the_third_dispute_of_a_chapter_brings_advice(top):
    assert not dispute(top).talk_it_over
    assert not dispute(top).talk_it_over
    assert dispute(top).talk_it_over
    top.play("GM", time_moves.new_chapter)
    assert not dispute(top).talk_it_over


def test_a_stronger_side_must_still_win_the_last_match(top):
    dispute(top, "Ann", "Bo", "Cy GM")
    bid = play(top, "Ann raise 2, Bo eq, Cy eq, GM eq, Ann eq, Bo eq, Cy eq")
    # Fair, Fair and Good. One rank ahead wins 63.4% of rounds, and 69.7% of best of 3.
    assert [round(float(chance), 3) for chance in bid.chances(1).values()] == [0.183, 0.183, 0.634]
    assert round(float(bid.chances(3)[2]), 3) == 0.697


def test_four_tied_sides_have_even_chances():
    top = Tabletop(["Ann", "Bo", "Cy", "Di"])
    dispute(top, "Ann", "Bo", "Cy", "Di")
    assert list(play(top, "Ann eq, Bo eq, Cy eq, Di eq").chances(1).values()) == [0.25] * 4


def test_a_trait_from_an_older_release_belongs_to_whoever_named_it(top):
    top.play("GM", table_moves.change_settings, table_moves.NewSettings(story_bank=True))
    words = {"is": "Words", "text": "Spooky", "by": top.seat("Ann").id}
    stored = {"is": "Detail", "id": "old", "subject": words | {"text": "Wood"}, "trait": words, "rating": 3}
    top.records["old"] = msgspec.convert(stored, Detail)
    with pytest.raises(Refusal, match="Only Ann or the GM"):
        top.play("Bo", story_bank.buy, "wood", "spooky", 1)
    top.play("Ann", story_bank.buy, "wood", "spooky", 1)
    assert (top.get("old").rating, top.points("Ann")) == (1, [5])


def test_the_gm_cancels_a_contest_and_says_which_when_in_doubt(top):
    contest = top.play("Bo", contests.challenge, "good", person("Cy"), "good", 3)
    bid = scene(top, "Ann / Bo", "Ann raise 2")
    with pytest.raises(Refusal, match="the bid or the contest between Bo and Cy"):
        top.play("GM", gm_turn_moves.cancel)
    with pytest.raises(Refusal, match="no open bid or contest"):
        top.play("GM", gm_turn_moves.cancel, place="2")
    top.play("GM", gm_turn_moves.cancel, "bid")
    assert not top.get(bid.id).open
    assert top.get(contest.id).open
    top.play("GM", gm_turn_moves.cancel)
    assert top.points("Ann", "Bo") == [5, 5]
