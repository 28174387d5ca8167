"""What the GM may do to a task: direct it, overrule it, interrupt it, make it a Challenge, or correct it."""

import re

from rules.characters.reserves import Reserve
from rules.core import limits
from rules.core.errors import Refusal
from rules.core.text import count, fold, pick
from rules.rolls import attempts, stunt_moves
from rules.table.game import Game
from rules.table.journal import Story
from rules.table.paying import restore_pool
from rules.tasks import task_moves
from rules.tasks.choosing import Wanted, task_that_fits
from rules.tasks.deadlines import read_deadline
from rules.tasks.interval_moves import Additions, bank, declare, spends_for, static_pool, take_or_ask
from rules.tasks.scales import MASTER, Scale, singular, valid_rank
from rules.tasks.task import Pair, Status, Task
from rules.tasks.task_moves import leader_of, room_for_a_task, tell_of_a_conclusion


def direct(
    game: Game, task: Task, rank: int, scale: Scale, fit: tuple[str, ...], pair: Pair | None, deadline: str
) -> Task:
    """Answers a request for direction, with the Abilities that fit and any first pair."""
    game.require_gm()
    if pair and len(set(pair)) == 1:
        raise Refusal(f"A pair needs two traits, and that is {pair[0]} twice.")
    task = task.but(status=Status.RUNNING, directed=True, rank=valid_rank(rank), scale=scale)
    task = task.but(abilities=fit, first_pair=pair, deadline=read_deadline(deadline, scale))
    leader = leader_of(game, task)
    game.tell(leader, f"starts a Rank {rank} task:", game.quoting(task, task.goal), story=Story.TASK)
    return game.put(task)


def set_first_pair(game: Game, task: Task, pair: Pair) -> Task:
    game.require_gm()
    leader = leader_of(game, task)
    game.announce(leader, "must begin with", leader.words.but(text=" + ".join(pair)), ".")
    refused = tuple(each for each in task.refused if each != pair)
    return game.put(task.but(first_pair=pair, refused=refused))


def let_fit(game: Game, task: Task, pair: Pair) -> Task:
    """Makes a tangent's Attribute and Ability fit the task."""
    game.require_gm()
    attribute, ability = pair
    abilities = tuple(dict.fromkeys((*task.abilities, ability)))
    unfit = tuple(each for each in task.unfit if each != attribute)
    return task_moves.name_what_fits(game, task, abilities, unfit)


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
    """Bars a pair from this task. If it was the last Interval, that is taken back, with its Willpower."""
    game.require_gm()
    leader = leader_of(game, task)
    new = task.but(
        refused=(*task.refused, pair), first_pair=None if task.first_pair == pair else task.first_pair
    )
    taken = None
    latest = task.latest
    if latest and latest.pair == pair:
        new = new.but(pending=None)
        if latest.banked_already or not task.pending:
            new = new.but(intervals=task.intervals[:-1])
        if latest.binding or not task.pending:
            taken = latest
    if taken and new.seconds_elapsed < task.time_passed:
        raise Refusal("That Interval's time has passed in the story already. Use /gm undo.")
    label = leader.words.but(text=" + ".join(pair))
    game.announce(leader, "can't use", label, f"for this. It stands at {new.progress}.")
    if taken and taken.attempt.stunt:
        stunt_moves.withhold_reward(game, taken.reward)
        game.note("The GM takes back the Interval that had", leader, "'s stunt.", story=Story.STUNT)
    if taken and taken.willpower:
        restore_pool(game, leader, Reserve.WILLPOWER, taken.willpower)
    return _put(game, task, new)


def _put(game: Game, old: Task, new: Task) -> Task:
    """Puts a corrected task, which the correction may conclude or reopen."""
    new = new.with_status_updated()
    if new.open and not old.open:
        room_for_a_task(game)
    tell_of_a_conclusion(game, new)
    return game.put(new)


def _find(game: Game, name: str | None, fits: Wanted, or_finished: bool = False) -> Task:
    game.require_gm()
    task = task_that_fits(game, name, fits, or_finished=or_finished)
    game.go_to(task)
    return task


def to_correct(game: Game, name: str | None) -> Task:
    return _find(game, name, lambda task: True, or_finished=True)


def to_interrupt(game: Game, name: str | None, new_pair: bool) -> Task:
    """Finds the task to interrupt. One that has concluded fits too, if its last Interval can be rolled instead."""
    return _find(game, name, lambda task: _can_be_interrupted(task, new_pair), or_finished=True)


def _can_be_interrupted(task: Task, new_pair: bool) -> bool:
    if task.status is Status.CONCLUDED:
        return not new_pair and _last_was_not_rolled(task)
    return task.status is Status.RUNNING


def interrupt(
    game: Game,
    task: Task,
    attribute: str | None,
    ability: str | None,
    charm: int = 0,
    end: bool = False,
    charms: str | None = None,
) -> Task:
    """Rolls the Interval that is cut short: a new one if a pair is named, or else the last one banked."""
    game.require_gm()
    if not _can_be_interrupted(task, new_pair=bool(attribute)):
        raise Refusal(f"Only a running task can be interrupted, and that one's state is {task.status}.")
    if not task.open:
        room_for_a_task(game)
    if bool(attribute) != bool(ability):
        raise Refusal(
            "Name both an Attribute and an Ability for a new Interval, or neither for the last one."
        )
    game.tell("The task is interrupted:", game.quoting(task, task.goal))
    if task.undecided_hurry:
        task = bank(game, task, task.undecided_hurry)  # it was paid for and rolled, so it isn't lost
    task = task.but(status=Status.SUSPENDED, pending=None).with_status_updated()
    if attribute and ability:
        interval = declare(game, task, attribute, ability, Additions(charm=charm, charms=charms))
    elif _last_was_not_rolled(task):
        last = task.intervals[-1]
        attempt = last.attempt.but(spends=spends_for(game, leader_of(game, task), charm, charms))
        interval = last.but(attempt=attempt, pool=static_pool(game, task, attempt))
        task = task.but(status=Status.SUSPENDED)
    elif charm or charms:
        raise Refusal(
            "There is no Interval to roll, so the Charm dice would do nothing. Name a pair for a new one."
        )
    elif end and task.open:
        return task_moves.end(game, task)
    else:
        return game.put(task)
    attempts.require_possible(game, leader_of(game, task), interval.attempt)
    return take_or_ask(game, task, interval.but(cut_short=True, ends_the_task=end))


def _last_was_not_rolled(task: Task) -> bool:
    """Returns whether there is a last Interval, and it banked its Static Value."""
    return bool(task.intervals) and not task.intervals[-1].thrown


def end_task(game: Game, task: Task) -> Task:
    game.require_gm()
    return task_moves.end(game, task)


def resume_by_name(game: Game, name: str | None) -> Task:
    return resume(game, _find(game, name, lambda task: task.status is Status.SUSPENDED))


def resume(game: Game, task: Task) -> Task:
    game.require_gm()
    if task.status is not Status.SUSPENDED:
        raise Refusal("That task isn't suspended.")
    if task.pending:
        raise Refusal("The Interval that was cut short has a stunt to settle first, on the task's card.")
    game.tell(f"The task resumes at {task.progress}:", game.quoting(task, task.goal))
    return game.put(task.but(status=Status.RUNNING))


def challenge_by_name(game: Game, name: str | None, threat: str | None) -> Task:
    return challenge(game, _find(game, name, lambda task: bool(threat or task.threat)), threat)


def challenge(game: Game, task: Task, threat: str | None) -> Task:
    """Names the threat that makes a task a Dramatic Challenge or, with none, lifts it."""
    game.require_gm()
    if threat:
        named = game.words(threat, "a threat")
        task = task.but(threat=named)
        if task.pending and not task.pending.binding:
            task = task.but(pending=None)
        game.tell("The task becomes a Dramatic Challenge:", game.quoting(task, named))
        if task.status is Status.SUSPENDED:
            game.tell("It stays suspended until /dramatic resume.")
        return game.put(task)
    if not task.threat:
        raise Refusal("Name the threat that makes this task a Dramatic Challenge.")
    game.tell("The Dramatic Challenge is lifted:", game.quoting(task, task.goal))
    return game.put(task.but(threat=None))


def correct(
    game: Game,
    name: str | None,
    successes: int | None,
    rank: int | None,
    length: str | None,
    deadline: str | None = None,
) -> Task:
    """Sets a task's successes, its Rank, the length of its Intervals, or its deadline."""
    game.override()
    old = task = to_correct(game, name)
    if successes is None and rank is None and length is None and deadline is None:
        raise Refusal("Say what to correct: successes, rank, length or deadline.")
    if rank is None and not task.directed:
        raise Refusal("That task has no Rank yet. Give it one too.")
    if not task.directed:
        task = task.but(status=Status.RUNNING, directed=True)
    if rank is not None:
        task = task.but(rank=valid_rank(rank))
    if deadline is not None:
        task = task.but(deadline=read_deadline(deadline, task.scale))
    if successes is not None:
        task = task.but(adjustment=limits.within(successes, 0, limits.NUMBER, "Successes") - task.banked)
    if length is not None:
        task = task.but(fixed_dots=_read_length(task.scale, length))
    timed = count(len(task.timed), "timed Interval")
    game.tell(
        "The task is now", f"Rank {task.rank}, {task.progress} ({timed}):", game.quoting(task, task.goal)
    )
    return _put(game, old, task)


def _read_length(scale: Scale, text: str) -> int | None:
    """Returns the dots at which an Interval lasts this long, such as '1 week', or None for 'automatic'."""
    lengths: dict[str, int | None] = {scale.unit(dots): dots for dots in range(MASTER + 1)}
    lengths["automatic"] = None
    unit = re.sub("^(1|one|an?) ", "", fold(text))
    return pick(singular(unit), lengths, f"{scale} Interval")
