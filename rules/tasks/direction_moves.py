"""The GM's last word on a task, from its card: its Rank, its pairs and its deadline."""

from rules.characters.reserves import Reserve
from rules.core.errors import Refusal
from rules.table.game import Game
from rules.table.journal import Story
from rules.table.paying import restore_pool
from rules.tasks.deadlines import read_deadline
from rules.tasks.scales import Scale, valid_rank
from rules.tasks.task import Status, Task
from rules.tasks.task_moves import leader_of, room_for_a_task, tell_of_a_conclusion

Pair = tuple[str, str]


def direct(game: Game, task: Task, rank: int, scale: Scale, pair: Pair | None, deadline: str | None) -> Task:
    """Answers a request for direction."""
    game.require_gm()
    task = task.but(status=Status.RUNNING, directed=True, rank=valid_rank(rank), scale=scale, first_pair=pair)
    task = task.but(deadline=read_deadline(deadline, scale))
    leader = leader_of(game, task)
    game.tell(leader, f"starts a Rank {rank} task:", game.quoting(task, task.goal), story=Story.TASK)
    return game.put(task)


def needs_no_task(game: Game, task: Task) -> Task:
    game.require_gm()
    game.tell(leader_of(game, task), "needs no task for this:", game.quoting(task, task.goal))
    return game.put(task.but(status=Status.UNNEEDED, volunteers=()))


def set_rank(game: Game, task: Task, rank: int) -> Task:
    game.require_gm()
    game.tell(game.me, f"makes it Rank {rank}:", game.quoting(task, task.goal), announced=True)
    return _put(game, task, task.but(rank=valid_rank(rank)))


def set_deadline(game: Game, task: Task, text: str | None) -> Task:
    game.require_gm()
    deadline = read_deadline(text, task.scale)
    news = f"sets a deadline of {deadline.text}:" if deadline else "lifts the deadline:"
    game.tell(game.me, news, game.quoting(task, task.goal), announced=True)
    return game.put(task.but(deadline=deadline))


def refuse_pair(game: Game, task: Task, pair: Pair) -> Task:
    """It can't be used on this task. If it was the last Interval, that is taken back, with its Willpower."""
    game.require_gm()
    if task.time_passed:
        raise Refusal("Its time has passed in the story already. Use /gm undo.")
    leader = leader_of(game, task)
    new = task.but(
        refused=(*task.refused, pair), first_pair=None if task.first_pair == pair else task.first_pair
    )
    willpower = 0
    if task.pending and task.pending.pair == pair:
        new = new.but(pending=None)
        willpower = task.pending.willpower if task.pending.rolled else 0
    elif task.intervals and task.intervals[-1].pair == pair and not task.pending:
        new = new.but(intervals=task.intervals[:-1])
        willpower = task.intervals[-1].willpower
    label = leader.words.but(text=" + ".join(pair))
    game.announce(leader, "can't use", label, f"for this. It stands at {new.progress}.")
    if willpower:
        restore_pool(game, leader, Reserve.WILLPOWER, willpower)
    return _put(game, task, new)


def _put(game: Game, old: Task, new: Task) -> Task:
    new = new.with_status_updated()
    if new.open and not old.open:
        room_for_a_task(game)
    tell_of_a_conclusion(game, new)
    return game.put(new)
