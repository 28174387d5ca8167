"""A task's next Interval: what its card asks, the private card for any pair, and what each choice would come to."""

from dataclasses import replace
from fractions import Fraction
from functools import partial

from bot.cards.kit.card import Button, Card, Control, Link, Opens, does, menu_of, secret_if
from bot.cards.kit.dice import asked, faces
from bot.cards.kit.text import bold, dice, dotted, percent, plain, quoted, small, successes, working
from bot.cards.kit.view import Kept, view
from bot.cards.rolls.building import additions_menu
from bot.cards.rolls.parts import comparison, price_lines, rating_buttons, stunt_form
from bot.cards.tasks.directions import what_fits_form
from rules.characters.character import Character
from rules.characters.costs import Cost
from rules.characters.reserves import Reserve
from rules.core.errors import Refusal
from rules.dice.odds import odds_of
from rules.dice.pools import Pool
from rules.dice.terms import Role
from rules.rolls import attempts
from rules.rolls.drafts import Draft, keep
from rules.table.game import Game
from rules.tasks import gm_task_moves, interval_moves, task_moves
from rules.tasks.pairs import best_first, halves, owed, with_the_stunt
from rules.tasks.task import FORTITUDE_COST, HURRY_COST, Interval, Status, Task

PAIRS_OFFERED = 10
REPEATS_OFFERED = 3
TOO_LATE = " (past the deadline!)"
SLOWER = " (slower!)"  # marks a pair that would lengthen the Intervals already taken

Question = tuple[list[str], list[Control]]


def next_step(game: Game, task: Task, leader: Character, pairs: list[Interval]) -> Question:
    """Returns what the task waits to be told, and the controls that answer it."""
    if not task.open:
        return [], []
    lines, controls = _stunt(task, leader)
    if task.undecided_hurry:
        asked, answers = _accept_or_quit(task, task.undecided_hurry)
    elif task.pending:
        asked, answers = _waiting_interval(game.at(task), task, leader, task.pending)
    elif task.status is Status.SUSPENDED:
        resume = Button("Resume", does(gm_task_moves.resume, task), primary=True)
        return lines, [*controls, resume, Button("End it", does(gm_task_moves.end_task, task))]
    else:
        asked, answers = _choose_a_pair(task, leader, pairs)
    controls += [replace(each, secret=leader.npc) for each in answers]
    return lines + secret_if(leader.npc, *asked), controls


def _stunt(task: Task, leader: Character) -> Question:
    stunt = task.stunt
    if not stunt:
        return [], []
    controls: list[Control] = []
    line = f"✨ The next Interval has a **level {stunt.level} stunt**."
    if stunt.unrated:
        line = "✨ The next Interval has a stunt, **for the GM to rate**."
        controls += rating_buttons(lambda game, level: interval_moves.rate_stunt(game, task, level))
    if not task.pending:
        controls.append(Button("Drop the stunt", does(interval_moves.drop_stunt, task), secret=leader.npc))
    return [line, *quoted(stunt.description)], controls


def _accept_or_quit(task: Task, hurry: Interval) -> Question:
    """Asks whether to accept a Hurry that wasn't Instant."""
    made = f"took {successes(hurry.successes)}"
    if hurry.rolled:
        made = f"rolled {successes(hurry.successes)} ({faces(hurry.rolled)})"
    lines = [
        f"The Hurry {made}, which doesn't beat {hurry.static_value}, so it isn't Instant.",
        f"**Accept** it for {task.bank(hurry).progress}, or **Quit** the whole task, without this roll or its time.",
    ]
    accept = Button("Accept", does(interval_moves.go_ahead, task), primary=True)
    return lines, [accept, Button("Quit", does(task_moves.quit_task, task))]


def _waiting_interval(game: Game, task: Task, leader: Character, interval: Interval) -> Question:
    """Shows an Interval that is chosen but not yet taken, and asks its leader whatever is left to ask."""
    cancel: list[Control] = [Button("Cancel", does(interval_moves.think_again, task))]
    try:
        interval = interval_moves.as_it_stands(game, task, interval)
        attempts.require_possible(game, leader, interval.attempt)
    except Refusal as refusal:  # the sheet has changed since
        return [f"⚠️ {plain(str(refusal))}"], cancel
    lines = [_chosen_line(task, interval), *_slower_lines(task, interval)]
    if interval.cut_short:
        cancel = []
    stunt = interval.attempt.stunt
    if stunt.unrated:
        return lines, cancel
    if stunt.level and task.rolls(interval):
        choice, buttons = _take_or_roll(game, task, leader, interval)
        return lines + choice, buttons + cancel
    return lines, [Button("Confirm", does(interval_moves.go_ahead, task), primary=True), *cancel]


def _chosen_line(task: Task, interval: Interval) -> str:
    line = f"Next: **{plain(_pair_label(interval))}**"
    if task.is_tangent(interval.pair):
        line += ", a tangent"
    if interval.hurry:
        line += ", hurried"
    if interval.cut_short:
        line += ", cut short"
    return line


def _slower_lines(task: Task, interval: Interval) -> list[str]:
    if not task.slowed_by(interval):
        return []
    after = task.bank(interval)
    warning = (
        f"⚠️ {working([interval.ability])} would make every Interval {task.scale.span(1, after.dots)}, past"
        f" ones too. That is **{after.elapsed}** so far, at {after.successes}/{after.need}"
    )
    if interval.hurry:
        warning += ", unless the Hurry is Instant"
    return [f"{warning}."]


def _take_or_roll(game: Game, task: Task, leader: Character, interval: Interval) -> Question:
    ahead = attempts.preview(game, leader, interval.attempt)
    take, gamble = attempts.choice(game, ahead.pool, interval.attempt.stunt.level)
    taking, rolling = comparison(take, gamble, None)
    if not task.threat:
        taking += " That is Instant." if take > interval.static_value else " That isn't Instant."
        rolling += f" {percent(instant_chance(interval, gamble))} to be Instant."
    buttons: list[Control] = [
        Button(f"Take {take}", does(interval_moves.go_ahead, task, sure=True), primary=True),
        Button(f"Roll {dice(gamble.size)}", does(interval_moves.go_ahead, task), primary=True),
    ]
    return [taking, rolling, *price_lines(ahead)], buttons


def _choose_a_pair(task: Task, leader: Character, pairs: list[Interval]) -> Question:
    lines = []
    controls = _pair_menus(task, leader, pairs)
    if task.pair_owed:
        lines.append(f"The GM has set the first pair: **{plain(' + '.join(task.pair_owed))}**")
    if not task.abilities:
        lines.append(
            "**Which Abilities fit this task?** Press **Abilities that fit**, and I'll offer the best pairs."
        )
        controls.append(what_fits_form(task, leader))
    if not task.stunt:
        describe = stunt_form(
            lambda game, text: interval_moves.add_stunt(game, task, text),
            does(interval_moves.require_may_stunt, task),
        )
        controls.append(describe)
    controls.append(Link("Any pair…", any_pair_view.at(task.id, len(task.intervals)), opens=Opens.APART))
    return lines, controls


def _pair_menus(task: Task, leader: Character, pairs: list[Interval]) -> list[Control]:
    """Returns a menu of the best pairs for the next Interval, and another to Hurry them if the leader may."""
    willpower = leader.has(Reserve.WILLPOWER)
    pairs = [with_the_stunt(task, each) for each in pairs]
    ranked = owed(task, pairs) or best_first(task, pairs)
    intervals = [each for each in ranked if not task.exhausted(each.pair)][:PAIRS_OFFERED]
    if willpower >= FORTITUDE_COST:
        exhausted = [each.but(fortitude=True) for each in ranked if task.exhausted(each.pair)]
        intervals += exhausted[:REPEATS_OFFERED]
    steady = [_option(task, each, _if_steady(task, each)) for each in intervals]
    menus = menu_of("Next Interval: choose a pair", steady)
    if task.threat or task.stunt.unrated:
        return menus
    hurries = [each.but(hurry=True) for each in intervals if each.willpower + HURRY_COST <= willpower]
    hurried = [_option(task, each, _if_hurried(task, each)) for each in hurries]
    return menus + menu_of(f"Or Hurry, for {HURRY_COST} Willpower", hurried)


def _option(task: Task, interval: Interval, outcome: str) -> Button:
    label = _pair_label(interval)
    if interval.fortitude:
        label = f"Fortitude: {label}"
        outcome = f"{interval.willpower} Willpower: {outcome}"
    if interval.hurry:
        label = f"Hurry: {label}"
    return Button(label, does(interval_moves.work, task, interval), hint=outcome)


@view("pair", Kept.FOLLOWING)
def any_pair_view(game: Game, id: str, number: int) -> Card:
    """Draws the reader's draft of the Interval that comes after `number` of them."""
    task = game.maybe(Task, id)
    if not task or task.status is not Status.RUNNING or task.pending or len(task.intervals) != number:
        return Card("", ["The task has moved on. Its card shows how it stands."], private=True)
    leader = game.require_control(game.get(Character, task.leader))
    draft = interval_moves.draft_of(game, task)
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
    interval = interval_moves.interval_of(game, task, draft)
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
        outcome = _if_hurried(task, way, rolled) if way.hurry else _if_steady(task, way, rolled)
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


def _pair_label(interval: Interval) -> str:
    attribute, ability = interval.pair
    return f"{attribute} {interval.attribute.value} + {ability} {interval.ability.value}"


def instant_chance(interval: Interval, rolled: Pool | None = None) -> Fraction:
    """Returns the chance that a Hurry beats the Static Value. `rolled` is its pool, if anything instant adds to it."""
    return odds_of(rolled or interval.pool).at_least(interval.static_value + 1)


def _if_steady(task: Task, interval: Interval, rolled: Pool | None = None) -> str:
    after = task.bank(interval)
    outcome = f"{successes(interval.successes)}, making {after.progress}"
    if task.threat:
        outcome = f"Roll {dice((rolled or interval.pool).size)}: {after.elapsed}"
    return outcome + _warnings(task, interval)


def _if_hurried(task: Task, interval: Interval, rolled: Pool | None = None) -> str:
    chance = percent(instant_chance(interval, rolled))
    otherwise = task.bank(interval).elapsed + _warnings(task, interval)
    return f"{chance} to beat {interval.static_value} and take no time, else {otherwise}"


def _warnings(task: Task, interval: Interval) -> str:
    warnings = ""
    if task.slowed_by(interval):
        warnings += SLOWER
    if task.bank(interval).late:
        warnings += TOO_LATE
    return warnings
