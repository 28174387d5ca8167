"""An Interval as somebody puts it together, one tap at a time, before it is taken."""

from rules.dice.terms import Role, Term
from rules.rolls import drafts
from rules.rolls.drafts import Draft
from rules.table.game import Game
from rules.table.pool_words import specialties_of
from rules.tasks import interval_moves
from rules.tasks.interval_moves import Additions
from rules.tasks.task import Interval, Task
from rules.tasks.task_moves import leader_of


def draft_of(game: Game, task: Task) -> Draft:
    """Returns the mover's draft of the task's next Interval. A new one starts from the GM's first pair."""
    purpose = f"{task.id} {len(task.intervals)}"
    attribute, ability = task.pair_owed or ("", "")
    new = Draft(game.me.id, task.leader, purpose, attribute, ability, id="new")
    return drafts.draft_of(game, leader_of(game, task), purpose) or new


def interval_of(game: Game, task: Task, draft: Draft) -> Interval:
    """Returns the Interval that a draft with a whole pair asks for. An exhausted pair brings Fortitude."""
    interval = interval_moves.declare(game, task, draft.attribute, draft.ability, Additions())
    specialties = [
        Term(each.name, each.rating, Role.SPECIALTY)
        for each in specialties_of(draft.ability, leader_of(game, task))
        if each.name in draft.specialties
    ]
    asked = interval.attempt.asked.adding(tuple(specialties), ())
    attempt = interval.attempt.but(asked=asked, spends=draft.spends)
    interval = interval.but(attempt=attempt, fortitude=task.exhausted(interval.pair))
    return interval_moves.as_it_stands(game, task, interval)
