"""Which task a command means. It chooses among those that it could apply to, and asks when in doubt."""

from collections.abc import Callable

from rules.core import limits
from rules.core.errors import Refusal
from rules.core.text import fold, listing, pick, quote
from rules.table.game import Game
from rules.tasks.task import Task

GOALS_LISTED = 5  # when asking which task is meant
JUST_FINISHED = 20  # for so many moves, a finished task is as likely to be meant as an open one

Wanted = Callable[[Task], bool]


def visible_tasks(game: Game, *, open: bool = True) -> list[Task]:
    """Returns the tasks that the mover may see. One in another thread is its leader's business, and the GM's."""
    me = game.me
    return [
        task for task in game.all(Task, open=open) if me.gm or task.decider == me.id or game.is_here(task)
    ]


def finished_tasks(game: Game) -> list[Task]:
    """Returns the finished tasks that the mover may see, the latest to finish first."""
    return sorted(visible_tasks(game, open=False), key=lambda task: -game.stored.revision(task.id))


def own_task(game: Game, name: str | None, *, or_finished: bool = False) -> Task:
    """Finds the task for a leader's command: the current character's, or else the player's, or else the one here."""
    me = game.me
    tasks = _called(game, name, or_finished)
    if not any(task.open for task in tasks):
        return tasks[0]
    tasks = _prefer(tasks, lambda task: task.open)
    tasks = _prefer(tasks, lambda task: task.leader == me.character)
    tasks = _prefer(tasks, lambda task: task.decider == me.id)
    return _only_one(game, tasks)


def task_that_fits(game: Game, name: str | None, fits: Wanted, *, or_finished: bool = False) -> Task:
    """Finds the task for a command on anybody's. If none fits, it returns the nearest, so the move can say why."""
    tasks = _prefer(_called(game, name, or_finished), fits)
    likely = [task for task in tasks if task.open or _just_finished(game, task)]
    if name is not None:
        likely = _prefer(likely, lambda task: task.open)
    return _only_one(game, likely or tasks[:1])


def _just_finished(game: Game, task: Task) -> bool:
    latest = next(game.stored.entries())
    return latest.number - game.stored.revision(task.id) < JUST_FINISHED


def _called(game: Game, name: str | None, or_finished: bool) -> list[Task]:
    """Returns the tasks with this id, or else this goal, or else a goal that contains it. With no name, returns all."""
    tasks = visible_tasks(game)
    if or_finished:
        tasks += finished_tasks(game)
    if name is None:
        if not tasks:
            raise Refusal("There is no open task here. Start one with /dramatic start.")
        return tasks
    sought = fold(name)
    by_id = [task for task in tasks if task.id == name]
    exact = [task for task in tasks if fold(task.goal.text) == sought]
    partial = [task for task in tasks if sought in fold(task.goal.text)]
    by_goal = {task.goal.text[: limits.NAME]: task for task in tasks}
    return by_id or exact or partial or [pick(name, by_goal, "task")]


def _only_one(game: Game, tasks: list[Task]) -> Task:
    """Returns the only task, or the only one in this channel. Otherwise it asks the mover which."""
    tasks = _prefer(tasks, game.is_here)
    if len(tasks) > 1:
        goals = [quote(task.goal.text) for task in tasks[:GOALS_LISTED]]
        raise Refusal(f"Which task: {listing(goals, 'or')}? Choose it in the task option.")
    return tasks[0]


def _prefer(tasks: list[Task], wanted: Wanted) -> list[Task]:
    """Returns the tasks that are wanted, or all of them if none is."""
    return [task for task in tasks if wanted(task)] or tasks
