"""The private card on which an Interval is put together: any pair, with its specialties and Charms."""

from dataclasses import replace
from functools import partial

from bot.cards.kit.card import Button, Card, Control, does, menu_of
from bot.cards.kit.dice import asked
from bot.cards.kit.text import bold, dotted, plain, small
from bot.cards.kit.view import Kept, view
from bot.cards.rolls.building import additions_menu
from bot.cards.tasks.outcomes import if_hurried, if_steady
from rules.characters.character import Character
from rules.characters.costs import Cost
from rules.core.errors import Refusal
from rules.dice.terms import Role
from rules.rolls import attempts
from rules.rolls.drafts import Draft, keep
from rules.table.game import Game
from rules.tasks import drafts, gm_task_moves, interval_moves
from rules.tasks.pairs import halves
from rules.tasks.task import Interval, Status, Task


@view("pair", Kept.FOLLOWING)
def any_pair_view(game: Game, id: str, number: int) -> Card:
    """Draws the reader's draft of the Interval that comes after `number` of them."""
    task = game.maybe(Task, id)
    if not task or task.status is not Status.RUNNING or task.pending or len(task.intervals) != number:
        return Card("", ["The task has moved on. Its card shows how it stands."], private=True)
    leader = game.require_control(game.get(Character, task.leader))
    draft = drafts.draft_of(game, task)
    lines = ["Choose an Attribute and an Ability."]
    controls = [*_attribute_menu(task, leader, draft), *_ability_menu(task, leader, draft)]
    if draft.attribute and draft.ability:
        try:
            lines, more = _whole_pair(game.at(task), task, leader, draft)
            controls += more
        except Refusal as refusal:
            lines = [f"⚠️ {plain(str(refusal))}"]
    return Card(f"{plain(leader.name)}: Interval {number + 1}", lines, controls, private=True)


def _attribute_menu(task: Task, leader: Character, draft: Draft) -> list[Control]:
    options = []
    for name in halves(leader, Role.ATTRIBUTE):
        choose = does(keep, draft.but(attribute=name, spends=()))
        hint = "A tangent" if name in task.unfit else ""
        options.append(Button(f"{name} {leader.term(name).value}", choose, hint=hint, scope="attribute"))
    return menu_of(draft.attribute or "An Attribute…", options)


def _ability_menu(task: Task, leader: Character, draft: Draft) -> list[Control]:
    options = []
    for name in dict.fromkeys([*task.abilities, *halves(leader, Role.ABILITY)]):
        rating = leader.term(name, Role.ABILITY).value
        choose = does(keep, draft.but(ability=name, specialties=(), spends=()))
        tangent = "a tangent" if task.abilities and name not in task.abilities else ""
        hint = dotted([f"{task.scale.span(1, rating)} an Interval", tangent])
        options.append(Button(f"{name} {rating}", choose, hint=hint, scope="ability"))
    return menu_of(draft.ability or "An Ability…", options)


def _whole_pair(game: Game, task: Task, leader: Character, draft: Draft) -> tuple[list[str], list[Control]]:
    """Says what each way of taking the Interval would come to, and offers them."""
    interval = drafts.interval_of(game, task, draft)
    ahead = attempts.preview(game, leader, interval.attempt)
    rolled = ahead.pool.plus("stunt", task.stunt.level)
    lines = []
    asked_for = interval.attempt.asked
    controls = additions_menu(
        game, leader, draft, asked_for.terms, partial(attempts.adds_to, leader, asked_for)
    )
    why_not = ""
    for way in interval, interval.but(hurry=True):
        try:
            interval_moves.require_possible(game, task, way)
        except Refusal as refusal:
            why_not = why_not or str(refusal)
            continue
        label = _label(task, way, ahead.cost)
        outcome = if_hurried(task, way, rolled) if way.hurry else if_steady(task, way, rolled)
        lines.append(f"{bold(label)}: {outcome}")
        controls.append(Button(label, does(interval_moves.work, task, way), primary=True))
    if not lines:
        lines.append(f"⚠️ {plain(why_not)}")
    if task.is_tangent(interval.pair):
        advice = "" if task.stunt else " A **Stunt** on the task's card can justify it."
        lines.append(f"This is a tangent, which the GM may refuse.{advice}")
    lines.append(small(asked(rolled)))
    if game.is_gm:
        controls += _gm_buttons(task, interval)
    # A button that was drawn for another draft, on another copy of this card, is dead.
    scope = repr(draft.but(id="new"))
    return lines, [replace(each, scope=scope) if isinstance(each, Button) else each for each in controls]


def _label(task: Task, interval: Interval, spent: Cost) -> str:
    label = "Roll it" if task.threat else f"Bank {interval.static_value}"
    if interval.hurry:
        label = "Hurry"
    if interval.fortitude:
        label += " with Fortitude"
    cost = spent + Cost(willpower=interval.willpower)
    if cost:
        label += f", for {cost}"
    return label


def _gm_buttons(task: Task, interval: Interval) -> list[Control]:
    buttons: list[Control] = []
    if not task.intervals and interval.pair != task.first_pair:
        buttons.append(
            Button("Make it the first pair", does(gm_task_moves.set_first_pair, task, interval.pair))
        )
    if task.is_tangent(interval.pair):
        buttons.append(Button("Let it fit", does(gm_task_moves.let_fit, task, interval.pair)))
    if interval.pair not in task.refused:
        buttons.append(Button("Refuse this pair", does(gm_task_moves.refuse_pair, task, interval.pair)))
    return buttons
