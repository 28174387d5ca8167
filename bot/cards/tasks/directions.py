"""What a task's card gives the GM: answering a request, overruling a Rank or a pair, and letting its time pass."""

from bot.cards.kit.card import (
    MENU_LENGTH,
    Button,
    Card,
    Control,
    Field,
    Form,
    Link,
    Menu,
    Move,
    Opens,
    Tone,
    does,
    menu_of,
)
from bot.cards.kit.text import bold, plain
from bot.cards.kit.view import Kept, view
from rules.campaign import time_moves
from rules.characters.character import Character
from rules.table.game import Game
from rules.tasks import gm_task_moves, task_moves
from rules.tasks.scales import RANKS, Scale, successes_needed
from rules.tasks.task import Interval, Status, Task, best_unused_pairs

_RANK_LABELS = {
    f"Rank {rank}, {name}: {successes_needed(rank)} successes": rank for rank, name in RANKS.items()
}


def pair_label(interval: Interval) -> str:
    attribute, ability = interval.pair
    return f"{attribute} {interval.attribute.value} + {ability} {interval.ability.value}"


def request_card(task: Task, leader: Character) -> Card:
    title = f"{plain(leader.name)} asks for direction"
    if task.status is Status.UNNEEDED:
        return Card(title, [bold(task.goal), "The GM says that it needs no task."], step=task.status)
    if not task.open:
        return Card(title, [bold(task.goal), "The request was withdrawn."], step=Status.ASKED)
    controls: list[Control] = [
        _direction_form(task, leader),
        Button("It needs no task", does(gm_task_moves.needs_no_task, task)),
        Button("Withdraw", does(task_moves.quit_task, task)),
    ]
    lines = [bold(task.goal), "The GM gives it a Rank, a scale and a first pair."]
    return Card(
        title, lines, controls, Tone.WAITING, step=Status.ASKED, call="a task needs direction.", reminds=True
    )


def _direction_form(task: Task, leader: Character) -> Form:
    pairs = {pair_label(each): each.pair for each in best_unused_pairs(leader, task)[:MENU_LENGTH]}
    fields = [
        Field("rank", "Its Rank", choices=list(_RANK_LABELS)),
        Field("scale", "Its scale", default=task.scale, required=False, choices=list(Scale)),
    ]
    if pairs:
        fields.append(
            Field("pair", "The first pair; or leave it to them", required=False, choices=list(pairs))
        )
    fields.append(_deadline_field(task))

    def read(said: dict[str, str]) -> Move:
        rank = _RANK_LABELS[said["rank"]]
        scale = Scale(said["scale"] or task.scale)
        return does(
            gm_task_moves.direct, task, rank, scale, pairs.get(said.get("pair", "")), said.get("deadline")
        )

    return Form("Give direction", fields, read, Game.require_gm, secret=leader.npc)


def _deadline_field(task: Task) -> Field:
    current = task.deadline.text if task.deadline else ""
    return Field("deadline", "A deadline, such as 3 days", current, required=False)


def gm_controls(task: Task) -> list[Control]:
    if task.time_passed or not (task.open or task.status is Status.CONCLUDED):
        return []
    controls: list[Control] = []
    if task.status is Status.CONCLUDED and task.seconds_elapsed:
        for label, everyone in ("everyone", True), ("those at it", False):
            let_pass = does(time_moves.pass_time_of, task, everyone)
            controls.append(Button(f"Let {task.elapsed} pass for {label}", let_pass))
    controls.append(Link("Overrule…", overrule_view.at(task.id), opens=Opens.APART))
    return controls


@view("overrule", Kept.FOLLOWING)
def overrule_view(game: Game, id: str) -> Card:
    game.require_gm()
    task = game.maybe(Task, id)
    if task is None or not gm_controls(task):
        return Card("", ["That task is over."], private=True)
    ranks = [
        Button(label, does(gm_task_moves.set_rank, task, rank))
        for label, rank in _RANK_LABELS.items()
        if rank != task.rank
    ]
    controls: list[Control] = [Menu("Change the Rank…", ranks)]
    controls += menu_of("Refuse a pair…", _refusals(task, game.get(Character, task.leader)))

    def read(said: dict[str, str]) -> Move:
        return does(gm_task_moves.set_deadline, task, said["deadline"])

    controls.append(Form("Deadline", [_deadline_field(task)], read, Game.require_gm))
    lines = [bold(task.goal), f"Rank {task.rank}, at {task.successes}/{task.need}"]
    return Card("Overrule", lines, controls, private=True)


def _refusals(task: Task, leader: Character) -> list[Button]:
    options = {}
    latest = task.pending or next(reversed(task.intervals), None)
    if latest and latest.pair not in task.refused:
        refuse = does(gm_task_moves.refuse_pair, task, latest.pair)
        options[latest.pair] = Button(
            latest.label, refuse, hint="Takes that Interval back, with its Willpower"
        )
    unused = best_unused_pairs(leader, task.but(first_pair=None)) if task.open else []
    for interval in unused[: MENU_LENGTH - 1]:
        refuse = does(gm_task_moves.refuse_pair, task, interval.pair)
        options.setdefault(interval.pair, Button(interval.label, refuse, hint="It doesn't fit this task"))
    return list(options.values())
