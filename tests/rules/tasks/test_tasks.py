from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.characters.reserves import Reserve
from rules.core.errors import Refusal
from rules.tasks import assist_moves, gm_task_moves, interval_moves, planner, task_moves
from rules.tasks.interval_moves import Additions
from rules.tasks.scales import Scale, average_needed, successes_needed
from tests.tabletop import Tabletop

SHEET = (
    "Perception 4, Manipulation 3, Dexterity 3, Stamina 3, Insight 2, Presence 2, Investigation 3, Bureaucracy 2,"
    " Awareness 3, Resistance 5, Athletics 3, Melee 4, Lore 7"
)


@pytest.fixture
def top(top):
    top.sheet("Ann", "Scarlet", SHEET)
    return top


def work(top, attribute, ability, *faces, **extras):
    top.dice.load(*faces)
    return top.play("Ann", interval_moves.interval, None, attribute, ability, Additions(**extras))


def searching(top):
    top.play("Ann", task_moves.start, "Search", 2)
    return work(top, "per", "investigation")


def willpower(top):
    return top.character("Scarlet").has(Reserve.WILLPOWER)


FIVE, FOUR = (10, 8, 7, 7, 2, 2, 2), (10, 8, 7, 2, 2, 2, 2)


def test_ranks_and_eyeballing():
    needs = [successes_needed(rank) for rank in range(1, 6)]
    assert needs == [5, 15, 25, 35, 45]
    table = {5: [1, 3, 5, 7, 9], 3: [2, 5, 9, 12, 15], 2: [3, 8, 13, 18, 23]}
    assert {n: [average_needed(need, n) for need in needs] for n in table} == table


@pytest.mark.parametrize(
    ("scale", "units"),
    [
        ("standard", "season month week day hour minute minute"),
        ("narrative", "arc story scene action tick instant instant"),
        ("infra", "Age millennium century decade year season season"),
    ],
)
def test_scales(scale, units):
    assert [Scale.read(scale).unit(dots) for dots in range(7)] == units.split()


def test_the_lowest_ability_sets_every_interval(top):
    top.play("Ann", task_moves.start, "Endure", 5)
    assert work(top, "sta", "resistance").elapsed == "1 minute"
    asked = work(top, "dex", "athletics")
    assert asked.elapsed == "1 minute"
    assert top.play("Ann", interval_moves.go_ahead, asked).elapsed == "2 days"
    assert work(top, "dex", "melee").elapsed == "3 days"


def test_a_pair_is_exhausted_but_its_halves_are_not(top):
    top.play("Ann", task_moves.start, "Obstacles", 5)
    work(top, "dex", "athletics")
    work(top, "sta", "athletics")
    work(top, "dex", "resistance")
    with pytest.raises(Refusal, match="exhausted"):
        work(top, "dex", "athletics")
    with pytest.raises(Refusal, match="needs no Fortitude"):
        work(top, "dex", "melee", fortitude=True)
    assert work(top, "dex", "athletics", fortitude=True).successes == 3 + 3 + 4 + 3
    work(top, "dex", "athletics", 7, 7, 7, 7, 1, 1, fortitude=True, hurry=True)
    assert willpower(top) == 5 - 1 - 2


def test_scarlet_wind_takes_her_time(top):
    assert searching(top).progress == "4/15, 1 day"
    assert (
        top.play("Ann", interval_moves.go_ahead, work(top, "man", "bureaucracy")).progress == "7/15, 2 weeks"
    )


def test_scarlet_wind_hurries_well(top):
    searching(top)
    assert (work(top, "per", "awareness", *FIVE, hurry=True).progress, willpower(top)) == ("9/15, 1 day", 4)


@pytest.mark.parametrize(
    ("answer", "progress"), [(interval_moves.go_ahead, "8/15, 2 days"), (task_moves.quit_task, "4/15, 1 day")]
)
def test_scarlet_wind_hurries_badly(top, answer, progress):
    searching(top)
    undecided = work(top, "per", "awareness", *FOUR, hurry=True)
    with pytest.raises(Refusal, match="undecided"):
        work(top, "dex", "melee")
    assert (top.play("Ann", answer, undecided).progress, willpower(top)) == (progress, 4)


def test_an_instant_interval_exhausts_its_pair_but_does_not_slow_the_task(top):
    searching(top)
    assert work(top, "man", "bureaucracy", 7, 7, 7, 7, 1, hurry=True).progress == "8/15, 1 day"
    with pytest.raises(Refusal, match="exhausted"):
        work(top, "man", "bureaucracy")


def test_charm_dice_do_not_raise_the_number_to_beat(top):
    searching(top)
    assert work(top, "per", "awareness", *FOUR, 2, 2, 7, hurry=True, charm=3).progress == "9/15, 1 day"


def test_a_hurry_that_finishes_the_task_is_not_asked_about(top):
    top.play("Ann", task_moves.start, "Dig", 1)
    work(top, "per", "investigation")
    assert work(top, "per", "awareness", 7, 2, 2, 2, 2, 2, 2, hurry=True).status == "concluded"


def test_bonuses_assistants_and_ratings_above_five(top):
    task = top.play("Bo", assist_moves.assist, top.play("Ann", task_moves.start, "Study", 5))
    task = work(top, "per", "lore", bonus=1, successes=2)
    assert task.progress == "9/45, 1 minute"  # (4 + 7 + 1 + 1) / 2 rounded up, and 2
    task = top.play("Cy", assist_moves.assist, task)
    assert len(task.assistants) == 1
    assert len(top.play("GM", assist_moves.admit, task, True).assistants) == 2


def test_an_interval_keeps_the_ratings_that_it_was_taken_with(top):
    task = searching(top)
    top.change("Ann", None, "Investigation 5")
    assert top.get(task.id).progress == "4/15, 1 day"


def test_their_place_in_a_pair_decides_insight_and_presence(top):
    top.play("Ann", task_moves.start, "Charm", 5)
    work(top, "insight", "presence")
    assert work(top, "presence", "insight").successes == 4
    with pytest.raises(Refusal, match="Melee isn't an Attribute"):
        work(top, "melee", "dex")


def test_an_interruption_rolls_the_last_interval_free_and_suspends(top):
    task = searching(top)
    top.dice.load(7, 7, 2, 2, 2, 2, 2)
    task = top.play("GM", gm_task_moves.interrupt, task, None, None)
    assert (task.progress, willpower(top)) == ("2/15, 1 day", 5)
    with pytest.raises(Refusal, match="suspended"):
        work(top, "per", "awareness")
    top.play("GM", gm_task_moves.resume, task)
    assert work(top, "per", "awareness").progress == "6/15, 2 days"


def test_an_interruption_may_cut_a_new_interval_and_end_the_task(top):
    task = searching(top)
    top.dice.load(7, 7, 2, 2, 2, 2, 2)
    task = top.play("GM", gm_task_moves.interrupt, task, "per", "awareness", end=True)
    assert (task.progress, task.status) == ("6/15, 2 days", "ended")


def test_a_challenge_rolls_free_and_is_never_instant(top):
    top.play("GM", gm_task_moves.challenge, searching(top), "Ghosts")
    task = work(top, "per", "awareness", *FIVE)
    assert (task.progress, willpower(top)) == ("9/15, 2 days", 5)
    top.play("GM", gm_task_moves.challenge, task, None)
    assert work(top, "dex", "athletics").progress == "12/15, 3 days"


def test_the_gm_corrects_a_task_even_after_it_concludes(top):
    searching(top)
    assert top.play("GM", gm_task_moves.correct, None, 15, None, "hour").status == "concluded"
    task = top.play("GM", gm_task_moves.correct, "sea", None, 3, None)
    assert (task.progress, task.status) == ("15/25, 1 hour", "running")
    assert top.play("GM", gm_task_moves.correct, None, None, None, "auto").elapsed == "1 day"


MINUTES = [84 * 1440, 28 * 1440, 7 * 1440, 1440, 60, 1]


def brute_force(attributes, abilities, need, willpower, taken):
    """Try every sequence of pairs. Returns the least (minutes, Willpower spent)."""
    pairs = [(a, b) for a in range(len(attributes)) for b in range(len(abilities))]

    def value(pair):
        return -(-(attributes[pair[0]] + abilities[pair[1]]) // 2)

    @cache
    def best(used, intervals, banked, spent):
        if banked >= need:
            return intervals * MINUTES[min(abilities[b] for _, b in used)], spent
        ways = [
            best(used | {pair}, intervals + 1, banked + value(pair), spent + (pair in used))
            for pair in pairs
            if spent + (pair in used) <= willpower
        ]
        return min(filter(None, ways), default=None)

    return best(frozenset(taken), len(taken), sum(map(value, taken)), 0)


@given(
    st.lists(st.integers(1, 5), min_size=1, max_size=2),
    st.lists(st.integers(0, 5), min_size=1, max_size=3),
    st.integers(1, 3),
    st.integers(0, 4),
    st.booleans(),
)
def test_the_plan_is_as_fast_as_brute_force(attributes, abilities, rank, budget, begun):
    top = Tabletop()
    traits = [
        *zip(["Wits", "Stamina"], attributes, strict=False),
        *zip(["Lore", "War", "Ride"], abilities, strict=False),
    ]
    top.sheet("Ann", "Mel", ", ".join(f"{name} {rating}" for name, rating in traits))
    fit = ", ".join(["Lore", "War", "Ride"][: len(abilities)])
    task = top.play("Ann", task_moves.start, "Toil", rank, abilities=fit)
    if begun and not (task := work(top, "Wits", "Lore")).open:
        return
    question = planner.ask(top.game("Ann"), None, None, budget, None, None, None)
    plan = planner.fastest(question.task, question.pairs, budget)
    expected = brute_force(attributes, abilities, task.need, budget, [(0, 0)] * begun)
    assert (plan and (plan.length, plan.willpower)) == expected
    for step in plan.steps if plan else ():  # and it can be played as written
        task = top.play("Ann", interval_moves.work, task, step)
        task = top.play("Ann", interval_moves.go_ahead, task) if task.pending else task
    assert not plan or (task.status, task.elapsed) == ("concluded", plan.finished.elapsed)


def test_a_hurry_that_could_finish_the_task_slowly_asks_first(top):
    top.play("Ann", task_moves.start, "Dig", 1)
    work(top, "per", "investigation")
    asked = work(top, "man", "bureaucracy", hurry=True)
    assert (asked.progress, asked.pending.rolled, willpower(top)) == ("4/5, 1 day", None, 5)


def test_pools_and_stand_ins_make_no_new_pairs(top):
    top.change("Ann", None, "Motes 40")
    top.play("Ann", task_moves.start, "Cheat", 5)
    work(top, "dex", "athletics")
    for attribute, ability, why in ("motes", "lore", "isn't an Attribute"), ("dex", "prowess", "exhausted"):
        with pytest.raises(Refusal, match=why):
            work(top, attribute, ability)


def test_the_interval_that_concluded_a_task_can_be_interrupted(top):
    top.play("Ann", task_moves.start, "Dig", 1)
    task = work(top, "per", "lore")
    top.dice.load(7, *[2] * 10)
    assert top.play("GM", gm_task_moves.interrupt, task, None, None).progress == "1/5, 1 minute"
