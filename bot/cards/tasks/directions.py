"""Saying what a task is: the GM's direction, the Abilities that fit, and overruling either."""

from bot.cards.kit.card import (
    MENU_LENGTH,
    Button,
    Card,
    Control,
    Field,
    Form,
    Link,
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
from rules.core.durations import say_duration
from rules.core.errors import Refusal
from rules.dice.terms import Role
from rules.table.game import Game
from rules.tasks import gm_task_moves, task_moves
from rules.tasks.pairs import abilities_on_offer, attributes_of, best_first, fitting_pairs, halves
from rules.tasks.scales import RANKS, Scale, successes_needed
from rules.tasks.task import Status, Task

ABILITY_BOXES = 4  # a form has five boxes, and one is for the Attributes
RANK_LABELS = {
    f"Rank {rank}, {name}: {successes_needed(rank)} successes": rank for rank, name in RANKS.items()
}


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
    lines = [bold(task.goal), "The GM gives it a Rank, the Abilities that fit, and a first pair."]
    return Card(
        title, lines, controls, Tone.WAITING, step=Status.ASKED, call="a task needs direction.", reminds=True
    )


def _rated(leader: Character, names: list[str]) -> dict[str, str]:
    """Returns traits' names by their labels, such as Craft 4."""
    return {f"{name} {leader.traits.get(name, 0)}": name for name in names}


def _abilities_to_tick(task: Task, leader: Character) -> dict[str, str]:
    """Returns those that fit already or have been used, and then the others on offer."""
    used = [each.pair[1] for each in task.intervals]
    return _rated(leader, [*task.abilities, *used, *abilities_on_offer(leader)])


def _ticking(name: str, label: str, choices: list[tuple[str, str]], ticked: tuple[str, ...]) -> Field:
    default = "\n".join(shown for shown, trait in choices if trait in ticked)
    return Field(name, label, default, required=False, choices=[shown for shown, _ in choices], several=True)


def what_fits_form(task: Task, leader: Character) -> Form:
    abilities = _abilities_to_tick(task, leader)
    attributes = _rated(leader, attributes_of(leader))
    ticked = task.abilities or tuple(each.pair[1] for each in task.intervals)
    choices = list(abilities.items())
    boxes = []
    for n, start in enumerate(range(0, len(choices), MENU_LENGTH)[:ABILITY_BOXES]):
        name, label = "abilities", "The Abilities that fit"
        if n:
            name, label = f"abilities{n}", "More Abilities that may fit"
        boxes.append(_ticking(name, label, choices[start : start + MENU_LENGTH], ticked))
    fields = list(boxes)
    if attributes:
        fields.append(_ticking("unfit", "Any Attributes that don't", list(attributes.items()), task.unfit))

    def read(said: dict[str, str]) -> Move:
        fit = [abilities[label] for box in boxes for label in said[box.name].splitlines()]
        unfit = [attributes[label] for label in said.get("unfit", "").splitlines()]
        return does(task_moves.name_what_fits, task, tuple(fit), tuple(unfit))

    return Form("Abilities that fit", fields, read, does(task_moves.require_may_name_what_fits, task))


def _direction_form(task: Task, leader: Character) -> Form:
    """Returns the GM's form. A sheet's lowest Abilities, past a menu's length, are left to the task's own card."""
    sizes = {label: (rank, task.scale) for label, rank in RANK_LABELS.items()}
    for scale in Scale:
        if scale is not task.scale:
            sizes |= {f"Rank {rank}, on the {scale} scale": (rank, scale) for rank in RANKS}
    attributes = _rated(leader, halves(leader, Role.ATTRIBUTE)[:MENU_LENGTH])
    abilities = dict(list(_abilities_to_tick(task, leader).items())[:MENU_LENGTH])
    fields = [Field("rank", "Its Rank", choices=list(sizes))]
    if attributes:
        fit = "Abilities that fit; or leave it to them"
        fields += [
            _ticking("abilities", fit, list(abilities.items()), task.abilities),
            Field(
                "attribute", "The first pair's Attribute, if any", required=False, choices=list(attributes)
            ),
            Field("ability", "The first pair's Ability", required=False, choices=list(abilities)),
        ]
    fields.append(_deadline_field(task))

    def read(said: dict[str, str]) -> Move:
        rank, scale = sizes[said["rank"]]
        fit = tuple(abilities[label] for label in said.get("abilities", "").splitlines())
        attribute = attributes.get(said.get("attribute", ""))
        ability = abilities.get(said.get("ability", ""))
        if bool(attribute) != bool(ability):
            raise Refusal("Choose both halves of the first pair, or neither.")
        pair = (attribute, ability) if attribute and ability else None
        return does(gm_task_moves.direct, task, rank, scale, fit or task.abilities, pair, said["deadline"])

    return Form("Give direction", fields, read, Game.require_gm, secret=leader.npc)


def _deadline_field(task: Task) -> Field:
    current = task.deadline.text if task.deadline else ""
    return Field("deadline", "A deadline, such as 3 days", current, required=False)


def gm_controls(task: Task) -> list[Control]:
    overrule = Link("Overrule…", overrule_view.at(task.id), opens=Opens.APART)
    if task.open:
        return [overrule]
    if task.status is not Status.CONCLUDED or (task.time_passed and not task.seconds_to_pass):
        return []
    controls: list[Control] = []
    if task.seconds_to_pass:
        how_long = f"another {say_duration(task.seconds_to_pass)}" if task.time_passed else task.elapsed
        for label, everyone in ("everyone", True), ("those at it", False):
            let_pass = does(time_moves.pass_time_of, task, everyone)
            controls.append(Button(f"Let {how_long} pass for {label}", let_pass))
    return [*controls, overrule]


@view("overrule", Kept.FOLLOWING)
def overrule_view(game: Game, id: str) -> Card:
    game.require_gm()
    task = game.maybe(Task, id)
    if task is None or not gm_controls(task):
        return Card("", ["That task is over."], private=True)
    ranks = [
        Button(label, does(gm_task_moves.set_rank, task, rank))
        for label, rank in RANK_LABELS.items()
        if rank != task.rank
    ]
    leader = game.get(Character, task.leader)
    controls = menu_of("Change the Rank…", ranks) + menu_of("Refuse a pair…", _refusals(task, leader))
    latest = task.latest
    if latest and task.is_tangent(latest.pair):
        controls.append(Button(f"Let {latest.label} fit", does(gm_task_moves.let_fit, task, latest.pair)))
    controls.append(what_fits_form(task, leader))

    def read(said: dict[str, str]) -> Move:
        return does(gm_task_moves.set_deadline, task, said["deadline"])

    controls.append(Form("Deadline", [_deadline_field(task)], read, Game.require_gm))
    lines = [bold(task.goal), f"Rank {task.rank}, at {task.successes}/{task.need}"]
    return Card("Overrule", lines, controls, private=True)


def _refusals(task: Task, leader: Character) -> list[Button]:
    hints = {}
    latest = task.latest
    if latest and latest.pair not in task.refused:
        hints[latest.pair] = "Takes that Interval back, with its Willpower"
    if task.pair_owed:
        hints.setdefault(task.pair_owed, "Leaves the first pair to them")
    for interval in best_first(task, fitting_pairs(leader, task)) if task.open else []:
        hints.setdefault(interval.pair, "It doesn't fit this task")
    return [
        Button(" + ".join(pair), does(gm_task_moves.refuse_pair, task, pair), hint=hint)
        for pair, hint in hints.items()
    ]
