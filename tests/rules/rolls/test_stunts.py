import pytest

from rules.characters.reserves import Reserve
from rules.core.errors import Refusal
from rules.rolls import open_roll, stunt_moves
from rules.rolls.stunt import automatic_successes
from rules.rolls.stunt_moves import Stunt
from rules.sheets import pool_moves


@pytest.mark.parametrize(
    ("dice", "level", "up", "nearest"),
    [(15, 1, 6, 6), (5, 1, 3, 3), (16, 2, 10, 10), (16, 3, 19, 19), (4, 1, 3, 2), (5, 2, 5, 5), (1, 1, 2, 1)],
)
def test_automatic_successes(dice, level, up, nearest):
    assert automatic_successes(dice, level) == up
    assert automatic_successes(dice, level, round_to_nearest=True) == nearest


@pytest.fixture
def top(top):
    top.sheet("Ann", "Mel", "Motes 20")
    top.play("Ann", pool_moves.spend, None, "motes", 10)
    top.play("Ann", pool_moves.spend, None, "willpower", 2)
    return top


def pools(top):
    return top.character("Mel").has(Reserve.MOTES), top.character("Mel").has(Reserve.WILLPOWER)


def rated(top, level, difficulty, pool="5"):
    return top.play("GM", stunt_moves.rate, top.play("Ann", stunt_moves.start, pool, None, difficulty), level)


def test_a_level_1_stunt_pays_its_mote_at_once(top):
    stunt = top.play("Ann", stunt_moves.settle, rated(top, 1, difficulty=3), take=True)
    assert stunt.attempt.result.total == 3
    assert not stunt.open
    assert pools(top) == (11, 3)


@pytest.mark.parametrize(
    ("level", "choice", "after"), [(2, 0, (12, 3)), (3, 0, (13, 3)), (2, 1, (10, 4)), (3, 1, (10, 4))]
)
def test_higher_stunts_pay_motes_or_willpower_once(top, level, choice, after):
    stunt = top.play("Ann", stunt_moves.settle, rated(top, level, difficulty=1), take=True)
    stunt = top.play("Ann", open_roll.claim_reward, stunt, stunt.rewards[0], stunt.rewards[0].prizes[choice])
    assert pools(top) == after
    with pytest.raises(Refusal):
        top.play("Ann", open_roll.claim_reward, stunt, stunt.rewards[0], stunt.rewards[0].prizes[choice])


def test_taken_successes_can_fail_and_then_pay_nothing(top):
    stunt = top.play("Ann", stunt_moves.settle, rated(top, 1, difficulty=4), take=True)
    assert not stunt.attempt.result.succeeded
    assert not stunt.open
    assert pools(top) == (10, 3)


def test_rolling_adds_the_stunt_dice(top):
    top.dice.load(1, 2, 3, 4, 5, 6, 6)
    stunt = top.play("Ann", stunt_moves.settle, rated(top, 2, difficulty=None), take=False)
    assert len(stunt.attempt.result.rolled.faces) == 7
    assert stunt.attempt.result.rolled.botch
    assert stunt.rewards == ()


@pytest.mark.parametrize("typed_level", [True, False])
def test_the_reward_waits_for_the_gm_unless_both_rated_and_measured(top, typed_level):
    stunt = top.play("Ann", stunt_moves.start, "5", 1, 1) if typed_level else rated(top, 1, difficulty=None)
    stunt = top.play("Ann", stunt_moves.settle, stunt, take=True)
    assert pools(top) == (10, 3)
    with pytest.raises(Refusal, match="Only the GM"):
        top.play("Ann", open_roll.grant_reward, stunt, stunt.rewards[0], True)
    top.play("GM", open_roll.grant_reward, stunt, stunt.rewards[0], True)
    assert pools(top) == (11, 3)


def test_unanswered_stunts_do_not_pile_up(top):
    for _ in range(12):
        top.play("Ann", stunt_moves.start, "5")
    assert top.count(Stunt) == 10
