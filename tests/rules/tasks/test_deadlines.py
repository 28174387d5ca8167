"""The Willpower that meets a deadline, against trying every plan."""

from itertools import product

from hypothesis import given, settings
from hypothesis import strategies as st

from rules.tasks import task_moves
from rules.tasks.pairs import fitting_pairs
from rules.tasks.planner import willpower_to_meet
from tests.tabletop import Tabletop

DAYS_AN_INTERVAL = {0: 84, 1: 28, 2: 7, 3: 1}


def by_trying_everything(pairs, need, days):
    """`pairs` has each one's Static Value and Ability. A repeat costs 1 Willpower."""
    costs = []
    for uses in product(range(need + 1), repeat=len(pairs)):
        used = [(value, dots, times) for (value, dots), times in zip(pairs, uses, strict=True) if times]
        if sum(value * times for value, _, times in used) < need:
            continue
        if sum(uses) * DAYS_AN_INTERVAL[min(dots for _, dots, _ in used)] <= days:
            costs.append(sum(times - 1 for _, _, times in used))
    return min(costs, default=None)


@settings(max_examples=60)
@given(st.integers(1, 4), st.integers(1, 4), st.integers(1, 3), st.integers(1, 3), st.integers(1, 90))
def test_it_is_the_least_of_any_plan_that_is_in_time(wits, dexterity, lore, war, days):
    top = Tabletop(players=["Ann"])
    mel = top.sheet("Ann", "Mel", f"Wits {wits}, Dexterity {dexterity}, Lore {lore}, War {war}")
    task = top.play("Ann", task_moves.start, "A goal", 1, None, None, f"{days} days", "Lore, War")
    rated = fitting_pairs(mel, task)
    pairs = [
        ((attribute + ability + 1) // 2, ability)
        for attribute in (wits, dexterity)
        for ability in (lore, war)
    ]
    assert willpower_to_meet(task, rated) == by_trying_everything(pairs, 5, days)
