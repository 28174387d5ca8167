"""After every move: whatever is in play catches up with the people and sheets that the move changed."""

from rules.drama import contests
from rules.drama.bid import Bid
from rules.drama.contests import Contest
from rules.drama.course import carry_on
from rules.dramatic.task import Task
from rules.errors import Refusal
from rules.game import Game
from rules.open_roll import OpenRoll
from rules.records import Live
from rules.sheets.character import Character
from rules.table import Seat, Table


def upkeep(game: Game) -> None:
    changed = list(game.changed.values())
    if game.restoring or _timer_changed(game):
        for record in game.all(Live):
            if record.waits_on:
                game.redraw(record)
    if game.restoring:
        return  # playing on from here would make changes that no later undo knew of
    if characters := {each.id: each for each in changed if isinstance(each, Character)}:
        _follow_characters(game, characters)
    if seats := {each.id for each in changed if isinstance(each, Seat)}:
        for bid in game.all(Bid):
            bid = carry_on(game, bid)
            if seats.intersection(bid.waits_on):
                game.redraw(bid)  # its card shows what they can afford
        for contest in game.all(Contest):
            if seats.intersection(contest.seats):
                game.redraw(contests.carry_on(game, contest))


def _timer_changed(game: Game) -> bool:
    new = game.changed.get(game.table_id)
    old = game.shelf.get(game.table_id) if new else None
    return isinstance(old, Table) and isinstance(new, Table) and old.settings.timer != new.settings.timer


def _follow_characters(game: Game, characters: dict[str, Character]) -> None:
    deleted = {id for id, character in characters.items() if character.deleted}
    for task in game.all(Task):
        if task.leader in deleted:
            raise Refusal(
                f"{characters[task.leader].name} leads an open task. End it with /dramatic quit first."
            )
        if leader := characters.get(task.leader):
            task = task.but(voice=leader.voice)
            game.redraw(task)
        assistants = tuple(id for id in task.assistants if id not in deleted)
        game.put(
            task.but(
                assistants=assistants, volunteers=tuple(id for id in task.volunteers if id not in deleted)
            )
        )
    if deleted:
        for roll in game.all(OpenRoll):
            if deleted.intersection(roll.needs):
                game.put(roll.but(done=True, rewards=()))
