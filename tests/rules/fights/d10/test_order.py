"""Turns in 1e and ticks in 2e."""

from random import Random

import pytest

from rules.campaign.record_types import faults
from rules.charms import using
from rules.checks.modifiers import Declared
from rules.core.errors import Refusal
from rules.fights import fight_moves, kinds, order, turn_moves
from rules.fights.attacking import How
from rules.fights.d10 import stance_moves
from rules.fights.fight import Fight
from tests.d10s import MINION, armed_table, faces


def fight_of(top):
    (fight,) = top.find(Fight)
    return fight


def play(top, move, *args):
    return top.play("GM", move, fight_of(top), *args)


def ticks(top):
    fight = fight_of(top)
    return {top.get(each.character).name: fight.next_tick_of(each) for each in fight.combatants}


def up(top):
    return top.get(fight_of(top).up).name


@pytest.fixture
def second():
    top = armed_table("2e")
    for name in "Kit", "Lou":
        top.sheet("Cy", name, "Strength 2, Dexterity 2, Stamina 2, Wits 2")
    top.dice.load(10, 10, 2, *faces(2, 2), *faces(0, 2), 1, 2)
    top.play("GM", fight_moves.start, "Mel, Zare, Kit, Lou")
    play(top, fight_moves.begin)
    return top


def test_join_battle_sets_the_first_ticks(second):
    assert ticks(second) == {"Mel": 0, "Zare": 2, "Kit": 4, "Lou": 6}


@pytest.mark.parametrize(
    ("move", "tick", "dv_penalty"),
    [
        (kinds.guard, 3, 0),
        (lambda game, fight: stance_moves.aim(game, fight, order.acting(game, fight, None)), 3, 1),
        (lambda game, fight: turn_moves.dash(game, fight, "Zare"), 3, 2),
        (turn_moves.end_go, 5, 1),
        (lambda game, fight: kinds.attack(game, fight, "Kit", How(difficulty=50)), 6, 1),
        (
            lambda game, fight: kinds.attack(game, fight, "Kit", How("Unarmed", difficulty=50, actions=3)),
            5,
            3,
        ),
    ],
)
def test_each_action_has_a_speed_and_lowers_dvs(second, move, tick, dv_penalty):
    play(second, move)
    assert up(second) == "Zare"
    assert ticks(second)["Mel"] == tick
    assert fight_of(second).get(second.character("Mel").id).dv_penalty == dv_penalty


def test_dvs_come_back_and_a_turns_effect_ends_at_ones_own_next_go(second):
    second.play("GM", using.put_on_as_gm, "Mel", "Dazzled", "-1", "turn")
    play(second, turn_moves.end_go)
    play(second, turn_moves.end_go)
    assert up(second) == "Kit"
    assert second.character("Mel").bears("Dazzled")
    play(second, turn_moves.end_go)
    assert up(second) == "Mel"
    assert not second.character("Mel").bears("Dazzled")
    assert fight_of(second).get(second.character("Mel").id).dv_penalty == 0


def test_a_latecomer_counts_from_now(second):
    play(second, turn_moves.end_go)
    second.npcs("Thug", MINION)
    second.dice.load(*faces(1, 2))
    play(second, fight_moves.join, "Thug", Declared())
    assert ticks(second)["Thug"] == 2 + 3


def test_aiming_adds_three_dice_and_rate_caps_attacks(second):
    play(second, stance_moves.aim, [second.character("Mel")])
    play(second, turn_moves.end_go)
    with pytest.raises(Refusal, match="Rate 3"):
        play(second, kinds.attack, "Kit", How(actions=4))
    attack = play(second, kinds.attack, "Kit", How(difficulty=50))
    assert attack.strikes[0].offence.settled.pool.size == 16


def test_initiative_is_rolled_afresh_each_turn_in_1e():
    top = armed_table("1e")
    top.dice.load(1, 10)
    top.play("GM", fight_moves.start, "Mel, Zare")
    play(top, fight_moves.begin)
    assert [each.initiative for each in fight_of(top).combatants] == [4 + 2 + 10, 5 + 3 + 6 + 1]
    play(top, turn_moves.end_go)
    top.dice.load(1, 1)
    play(top, turn_moves.end_go)
    assert up(top) == "Mel"
    assert [each.initiative for each in fight_of(top).combatants] == [15, 7]


@pytest.mark.parametrize("kind", ["1e", "2e"])
@pytest.mark.parametrize("seed", range(10))
def test_a_brawl_always_has_somebody_up_and_never_goes_back_in_time(kind, seed):
    top, random = armed_table(kind, seed), Random(seed)
    top.npcs("Thug", MINION, 4)
    top.play("GM", fight_moves.start, "Mel, Zare, Thug")
    play(top, fight_moves.begin)
    for _ in range(60):
        before = fight_of(top)
        own = {each.character for each in before.all_up}
        targets = [
            top.get(each.character) for each in before.combatants if not (each.out or each.character in own)
        ]
        if not targets:
            break
        if before.attack or random.random() < 0.2:
            play(top, kinds.next_step)
        else:
            play(top, kinds.attack, [random.choice(targets)], How(actions=random.choice([1, 1, 2])))
        after = fight_of(top)
        assert after.attack or after.get(after.up).may_yet_act
        assert after.tick >= before.tick
        assert list(faults(top.game("GM"))) == []
