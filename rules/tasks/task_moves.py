"""Starting a Dramatic action, saying what fits it, and ending it."""

from rules.characters.character import Character
from rules.core import limits
from rules.core.errors import Refusal
from rules.core.text import listing
from rules.table.game import Game
from rules.table.journal import Story
from rules.tasks.choosing import own_task
from rules.tasks.deadlines import read_deadline
from rules.tasks.pairs import read_abilities
from rules.tasks.scales import RANKS, read_scale, valid_rank
from rules.tasks.task import Status, Task


def start(
    game: Game,
    goal: str,
    rank: int | None,
    scale: str | None = None,
    who: str | None = None,
    deadline: str | None = None,
    abilities: str | None = None,
) -> Task:
    """Starts a task. With no Rank, it is a request for the GM's direction."""
    leader = game.character(who)
    room_for_a_task(game)
    task = Task(
        id=game.new_id(),
        place=game.place,
        leader=leader.id,
        decider=leader.decider,
        goal=game.words(goal, "a goal"),
        rank=min(RANKS) if rank is None else valid_rank(rank),
        scale=read_scale(scale),
        deadline=read_deadline(deadline, read_scale(scale)),
        abilities=read_abilities(abilities, leader) if abilities else (),
    )
    if rank is None:
        game.tell(leader, "asks the GM for direction:", task.goal)
        return game.put(task.but(status=Status.ASKED, directed=False))
    game.tell(leader, f"starts a Rank {rank} task:", task.goal, story=Story.TASK)
    return game.put(task)


def room_for_a_task(game: Game) -> None:
    limits.at_most(game.stored.count(Task) + 1, limits.TASKS, "open tasks at a table")


def leader_of(game: Game, task: Task) -> Character:
    return game.get(Character, task.leader)


def require_may_name_what_fits(game: Game, task: Task) -> None:
    """Allows the leader once, and the GM at any time."""
    if game.is_gm:
        return
    game.require_control(leader_of(game, task))
    if task.abilities:
        raise Refusal("The Abilities that fit are named already, and only the GM can change them.")


def name_what_fits(game: Game, task: Task, abilities: tuple[str, ...], unfit: tuple[str, ...]) -> Task:
    """Sets the Abilities that fit a task, and the Attributes that don't."""
    require_may_name_what_fits(game, task)
    if not abilities:
        raise Refusal("Tick at least one Ability that fits.")
    leader = leader_of(game, task)
    what = listing(abilities)
    if unfit:
        what += f", though not with {listing(unfit, 'or')}"
    game.tell_of(leader, "What fits", leader, "'s task:", leader.words.but(text=what), ".")
    return game.put(task.but(abilities=abilities, unfit=unfit))


def quit_by_name(game: Game, name: str | None) -> Task:
    task = own_task(game, name)
    game.go_to(task)
    return quit_task(game, task)


def tell_of_a_conclusion(game: Game, task: Task) -> None:
    """Tells of a task's Conclusion, if this move has brought it about."""
    before = game.before(task)
    if task.status is Status.CONCLUDED and not (before and before.status is Status.CONCLUDED):
        late = ", which is past its deadline" if task.late else ""
        conclusion = f"'s task reaches its Conclusion, in {task.elapsed}{late}:"
        game.tell(leader_of(game, task), conclusion, game.quoting(task, task.goal), story=Story.TASK)


def quit_task(game: Game, task: Task) -> Task:
    leader = game.require_control(leader_of(game, task))
    if task.directed:
        game.tell(leader, f"quits at {task.progress}:", game.quoting(task, task.goal), story=Story.TASK)
    else:
        game.tell(leader, "withdraws a request:", game.quoting(task, task.goal))
    return game.put(task.but(status=Status.QUIT, pending=None, volunteers=()))


def end(game: Game, task: Task) -> Task:
    """Ends a task that has been interrupted."""
    game.tell(f"The task ends at {task.progress}:", game.quoting(task, task.goal), story=Story.TASK)
    return game.put(task.but(status=Status.ENDED, pending=None, volunteers=()))
