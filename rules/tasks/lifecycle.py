"""Tasks. One whose channel is deleted is put away, since it can be taken up elsewhere."""

from collections.abc import Iterator

from rules.characters.character import Character
from rules.core import limits
from rules.core.errors import Refusal
from rules.core.records import GM
from rules.rolls import attempts
from rules.rolls.attempts import Attempt
from rules.table.game import Game
from rules.table.lifecycle import (
    Forgotten,
    Lifecycle,
    Opening,
    characters_handed_over,
    deleted_characters,
    past_limit,
)
from rules.table.seat import Seat
from rules.tasks.task import Status, Task


class TaskLifecycle(Lifecycle[Task]):
    def follow(self, game: Game) -> None:
        somebody_left = any(not seat.seated for seat in game.changed_of(Seat).values())
        if not (somebody_left or characters_handed_over(game) or deleted_characters(game)):
            return
        for task in game.all(Task):
            leader = game.get(Character, task.leader)
            if leader.deleted:
                raise Refusal(f"{leader.name} leads an open task. End it with /dramatic quit first.")
            task = task.but(assistants=_still_here(game, task.assistants))
            game.put(task.but(decider=leader.decider, volunteers=_still_here(game, task.volunteers)))

    def openings(self, game: Game, record: Task, roller: Character) -> Iterator[Opening]:
        waiting = record.pending
        if record.leader != roller.id or waiting is None:
            return
        if waiting.thrown or not record.rolls(waiting):
            return

        def put_back(attempt: Attempt) -> Task:
            return game.put(record.but(pending=waiting.but(attempt=attempt)))

        yield attempts.opening(game, record, roller, waiting.attempt, put_back)

    def lose_place(self, game: Game, record: Task) -> None:
        game.put(record.put_away())

    def forget(self, game: Game, record: Task, person: Forgotten) -> None:
        if record.leader in person.characters:
            game.put(record.but(status=Status.QUIT, pending=None, volunteers=()))

    def faults(self, game: Game) -> Iterator[str]:
        return past_limit(len(game.all(Task)), limits.TASKS, "open tasks")


LIFECYCLES = (TaskLifecycle(Task),)


def _still_here(game: Game, helpers: tuple[str, ...]) -> tuple[str, ...]:
    """Returns the helpers, without those who have been deleted, or whose players have left the table."""
    deciders = {GM, *(seat.id for seat in game.seats)}
    here = []
    for id in helpers:
        character = game.maybe(Character, id)
        if id in deciders or (character and character.open and character.decider in deciders):
            here.append(id)
    return tuple(here)
