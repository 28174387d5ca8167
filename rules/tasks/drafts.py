"""An Interval as somebody puts it together, one tap at a time, before it is taken."""

from rules.core.records import Id, Record
from rules.dice.spending import Spend
from rules.dice.terms import Role, Term
from rules.table.game import Game
from rules.table.pool_words import specialties_of
from rules.tasks import interval_moves
from rules.tasks.interval_moves import Additions
from rules.tasks.task import Interval, Task
from rules.tasks.task_moves import leader_of


class Draft(Record, frozen=True, tag="Draft"):
    """One seat's choices so far. They are no part of the game, and a seat keeps only its latest."""

    noun = "draft"
    unlogged = True

    seat: Id
    task: Id
    leader: Id
    number: int  # of the Intervals before it
    attribute: str = ""
    ability: str = ""
    specialties: tuple[str, ...] = ()
    spends: tuple[Spend, ...] = ()

    @property
    def key(self) -> str:
        return self.seat


def draft_of(game: Game, task: Task) -> Draft:
    """Returns the mover's draft of the task's next Interval. A new one starts from the GM's first pair."""
    number = len(task.intervals)
    for draft in game.all(Draft, game.me.id):
        if (draft.task, draft.number) == (task.id, number):
            return draft
    attribute, ability = task.pair_owed or ("", "")
    return Draft(game.me.id, task.id, task.leader, number, attribute, ability, id="new")


def keep(game: Game, draft: Draft) -> None:
    id = next((each.id for each in game.all(Draft, game.me.id)), None) or game.new_id()
    game.put(draft.but(id=id))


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
