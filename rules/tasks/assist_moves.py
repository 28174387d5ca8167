"""Joining somebody else's task."""

from rules.characters.character import Character
from rules.core import limits
from rules.core.errors import Refusal
from rules.core.text import count
from rules.table.game import Game
from rules.table.seat import Seat
from rules.tasks.choosing import task_that_fits
from rules.tasks.task import DICE_AN_ASSISTANT, Task


def helper(game: Game, id: str) -> Character | Seat:
    """Returns an assistant or volunteer: a character, or the seat of a player with no sheet."""
    return game.maybe(Character, id) or game.get(Seat, id)


def assist_by_name(game: Game, name: str | None, who: str | None) -> Task:
    joiner = game.character_if_any(who) or game.me

    def may_join(task: Task) -> bool:
        ours = task.leader == joiner.id or (who is None and task.decider == game.me.id)
        return not ours and joiner.id not in task.assistants

    task = task_that_fits(game, name, may_join)
    game.go_to(task)
    return assist(game, task, who)


def assist(game: Game, task: Task, who: str | None = None) -> Task:
    """Joins a task before its first Interval. After that, or to help one's own other character, it asks the GM."""
    joiner = game.character_if_any(who) or game.me
    _require_may_assist(game, task, joiner)
    late = bool(task.intervals or task.pending)
    same_player = joiner.decider == task.decider
    if (late or same_player) and not game.is_gm:
        game.tell(joiner, "offers to assist, if the GM allows it.")
        return game.put(task.but(volunteers=(*task.volunteers, joiner.id)))
    return _join(game, task, joiner.id)


def _require_may_assist(game: Game, task: Task, joiner: Character | Seat) -> None:
    is_leaders_seat = isinstance(joiner, Seat) and joiner.id == task.decider
    if joiner.id == task.leader or is_leaders_seat:
        raise Refusal("The leader can't also assist.")
    ids = {joiner.id, joiner.decider}  # they may have joined before they had a sheet
    assisting = any(id in task.assistants for id in ids)
    waiting = any(id in task.volunteers for id in ids)
    if assisting or (waiting and not game.is_gm):
        raise Refusal(f"{joiner.name} has already offered to assist.")
    limits.at_most(len(task.assistants + task.volunteers) + 1, limits.SEATS, "assistants on a task")


def _join(game: Game, task: Task, id: str) -> Task:
    game.tell(
        helper(game, id), f"assists, adding {count(DICE_AN_ASSISTANT, 'die', 'dice')} to each Interval."
    )
    waiting = tuple(each for each in task.volunteers if each != id)
    return game.put(task.but(assistants=(*task.assistants, id), volunteers=waiting))


def stop_assisting(game: Game, task: Task, id: str) -> Task:
    """Takes an assistant off a task, for the assistant's player, the leader's, or the GM."""
    assistant = helper(game, id)
    if game.me.id != task.decider:
        game.act_for(assistant.decider)
    game.tell(assistant, "no longer assists.")
    return game.put(task.but(assistants=tuple(each for each in task.assistants if each != id)))


def admit(game: Game, task: Task, admitted: bool) -> Task:
    """Gives the GM's answer to the first volunteer."""
    game.require_gm()
    first, *rest = task.volunteers
    if admitted:
        return _join(game, task, first)
    game.tell(helper(game, first), "doesn't get to assist.")
    return game.put(task.but(volunteers=tuple(rest)))
