"""The ways through a task that need no luck: the fastest, and the cheapest that meets its deadline."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.characters.character import Character
from rules.characters.reserves import Reserve
from rules.core import limits
from rules.core.errors import Refusal
from rules.core.records import Words
from rules.dice.terms import Role
from rules.table.game import Game
from rules.table.pool_words import can_fill, find_names
from rules.tasks.choosing import own_task, task_that_fits, visible_tasks
from rules.tasks.deadlines import read_deadline
from rules.tasks.pairs import attributes_of, fitting_pairs, ways_to_begin
from rules.tasks.scales import Scale, read_scale, valid_rank
from rules.tasks.task import FORTITUDE_COST, Interval, Task

MOST_WILLPOWER = 2 * limits.RATING


@dataclass(frozen=True)
class Question:
    """What a plan is wanted for, and what it may use."""

    leader: Character
    task: Task
    pairs: list[Interval]
    willpower: int
    whole_sheet: bool  # nobody has said what fits, since there is no task yet


def ask(
    game: Game,
    rank: int | None,
    traits: str | None,
    willpower: int | None,
    scale: str | None,
    name: str | None,
    who: str | None,
    deadline: str | None = None,
) -> Question | None:
    """Gathers what a plan needs: for a new task if a Rank is given, else an open one. Returns None with no sheet."""
    if rank is not None:
        valid_rank(rank)
    leader = game.current_character
    if who is not None:
        leader = game.find_character(who)

    if name is not None or (rank is None and game.my_seat and visible_tasks(game)):
        task = _find_open_task(game, name, leader, named=who is not None)
        if rank is not None or scale is not None:
            raise Refusal(
                "Rank and scale are for a task not yet begun. Leave them out, or give a rank and no task."
            )
        if not task.directed:
            raise Refusal("That task has no Rank yet. To plan ahead, give a rank and no task.")
        leader = game.get(Character, task.leader)
        if leader.npc:
            game.require_gm()
    elif leader is None:
        if traits or willpower is not None or scale or deadline:
            raise Refusal(
                "Traits, Willpower, scale and deadline need a sheet. Make one with /play, or give only a rank."
            )
        return None
    elif rank is None:
        raise Refusal("Give the Rank of the task that you have in mind, or start one with /dramatic start.")
    else:
        task = _imagined_task(leader, rank, read_scale(scale))

    if deadline is not None:
        task = task.but(deadline=read_deadline(deadline, task.scale))
    if task.undecided_hurry:
        task = task.bank(task.undecided_hurry)
    if traits:
        task = _fitted_to(task, leader, traits)
    whole_sheet = rank is not None and not task.abilities
    if whole_sheet:
        task = task.but(abilities=tuple(name for name in leader.traits if leader.role(name) is Role.ABILITY))
    pairs = fitting_pairs(leader, task)
    if (task.abilities or whole_sheet) and not pairs:
        raise Refusal("A plan needs at least one Attribute and one Ability that fit.")
    if willpower is None:
        willpower = leader.has(Reserve.WILLPOWER)
    limits.within(willpower, 0, MOST_WILLPOWER, "The Willpower budget")
    return Question(leader, task, pairs, willpower, whole_sheet)


def _find_open_task(game: Game, name: str | None, leader: Character | None, named: bool) -> Task:
    """Finds the task to plan for. `named` says that the mover named the leader, and so means nobody else's task."""
    if not (leader and named):
        return own_task(game, name)
    if not any(task.leader == leader.id for task in visible_tasks(game)):
        raise Refusal(f"{leader.name} leads no open task here. To plan a new one, give its Rank.")
    task = task_that_fits(game, name, lambda each: each.leader == leader.id)
    if task.leader != leader.id:
        raise Refusal(f"{leader.name} doesn't lead that task. Leave out the character, or the task.")
    return task


def _imagined_task(leader: Character, rank: int, scale: Scale) -> Task:
    """Returns a task to plan for, which is never stored."""
    return Task(
        id="plan",
        place="",
        leader=leader.id,
        decider=leader.decider,
        goal=Words("", ""),
        rank=rank,
        scale=scale,
    )


def _fitted_to(task: Task, leader: Character, traits: str) -> Task:
    """Returns a copy that these traits fit. If none is an Attribute, or none an Ability, its own stay."""
    names = find_names(traits, leader)
    for name in names:
        if not any(can_fill(role, name, leader) for role in (Role.ATTRIBUTE, Role.ABILITY)):
            raise Refusal(f"{name} is no Attribute or Ability, so no pair could use it. Leave it out.")
    abilities = [name for name in names if leader.role(name) is Role.ABILITY]
    attributes = [name for name in names if leader.role(name) is Role.ATTRIBUTE]
    if abilities:
        task = task.but(abilities=tuple(abilities))
    if attributes:
        task = task.but(unfit=tuple(name for name in attributes_of(leader) if name not in attributes))
    return task


@dataclass(frozen=True)
class Plan:
    steps: tuple[Interval, ...]
    finished: Task

    @property
    def willpower(self) -> int:
        return sum(step.willpower for step in self.steps)

    @property
    def length(self) -> int:
        return self.finished.scale.length(len(self.finished.timed), self.finished.dots)


def fastest(task: Task, pairs: list[Interval], willpower: int) -> Plan | None:
    """Returns the plan that takes least time, then least Willpower, or None if these pairs can't finish the task."""
    plans = _plans(task, pairs, willpower)
    return min(plans, key=lambda plan: (plan.length, plan.willpower, len(plan.steps)), default=None)


def willpower_to_meet(task: Task, pairs: list[Interval]) -> int | None:
    """Returns the least Willpower with which these pairs finish the task in time, or None if no amount would."""
    if not (task.open or task.late):
        return 0
    plans = _plans(task, pairs, willpower=task.need * FORTITUDE_COST)
    return min((plan.willpower for plan in plans if plan.length <= task.time_allowed), default=None)


def _plans(task: Task, pairs: list[Interval], willpower: int) -> Iterator[Plan]:
    """Yields every plan that could be the best.

    Once the lowest Ability is fixed, every Interval is the same length, so the fewest Intervals win:
    take the highest Static Values, and spend Fortitude only on the very highest.
    """
    ranked = sorted(pairs, key=lambda each: (-each.static_value, -each.dots))
    for first in ways_to_begin(task, pairs):
        begun = task.but(intervals=task.intervals + first)
        left = willpower - sum(each.willpower for each in first)
        for lowest_dots in sorted({each.dots for each in pairs}):
            allowed = [each for each in ranked if each.dots >= lowest_dots]
            for steps in _greedy_steps(begun, allowed, left):
                yield Plan(first + steps, begun.but(intervals=begun.intervals + steps))


def _greedy_steps(task: Task, ranked: list[Interval], willpower: int) -> Iterator[tuple[Interval, ...]]:
    """Yields the steps that finish the task with each amount of Fortitude, until more would be of no use."""
    left = max(0, task.need - task.successes)
    used = {each.pair for each in task.intervals}
    best = ranked[0]
    steps = [] if best.pair in used else [best]  # a pair must be used before it is reused
    others = [each for each in ranked[1:] if each.pair not in used][:left]
    for _ in range(min(willpower // FORTITUDE_COST, left) + 1):
        enough = _enough_steps(steps + others, left)
        if enough is not None:
            yield enough
            if len(enough) <= len(steps):
                return
        steps.append(best.but(fortitude=True))


def _enough_steps(candidates: list[Interval], successes: int) -> tuple[Interval, ...] | None:
    """Returns as many candidates, from the first, as it takes to bank these successes, or None if they fall short."""
    steps = []
    banked = 0
    for step in candidates:
        if banked >= successes:
            break
        steps.append(step)
        banked += step.static_value
    if banked < successes:
        return None
    return tuple(steps)
