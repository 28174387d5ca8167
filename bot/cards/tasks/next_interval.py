"""What a task's card asks next: the Abilities that fit, a pair, a stunt's rating, or an Interval that waits."""

from dataclasses import replace

from bot.cards.kit.card import Button, Control, Link, Opens, does, menu_of, secret_if
from bot.cards.kit.dice import faces
from bot.cards.kit.text import dice, percent, plain, quoted, successes, working
from bot.cards.rolls.parts import comparison, price_lines, rating_buttons, stunt_form
from bot.cards.tasks.any_pair import any_pair_view
from bot.cards.tasks.directions import what_fits_form
from bot.cards.tasks.outcomes import if_hurried, if_steady, instant_chance, pair_label
from rules.characters.character import Character
from rules.characters.reserves import Reserve
from rules.core.errors import Refusal
from rules.rolls import attempts
from rules.table.game import Game
from rules.tasks import gm_task_moves, interval_moves, task_moves
from rules.tasks.pairs import best_first, owed, with_the_stunt
from rules.tasks.task import FORTITUDE_COST, HURRY_COST, Interval, Status, Task

PAIRS_OFFERED = 10
REPEATS_OFFERED = 3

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
    line = f"Next: **{plain(pair_label(interval))}**"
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
    steady = [_option(task, each, if_steady(task, each)) for each in intervals]
    menus = menu_of("Next Interval: choose a pair", steady)
    if task.threat or task.stunt.unrated:
        return menus
    hurries = [each.but(hurry=True) for each in intervals if each.willpower + HURRY_COST <= willpower]
    hurried = [_option(task, each, if_hurried(task, each)) for each in hurries]
    return menus + menu_of(f"Or Hurry, for {HURRY_COST} Willpower", hurried)


def _option(task: Task, interval: Interval, outcome: str) -> Button:
    label = pair_label(interval)
    if interval.fortitude:
        label = f"Fortitude: {label}"
        outcome = f"{interval.willpower} Willpower: {outcome}"
    if interval.hurry:
        label = f"Hurry: {label}"
    return Button(label, does(interval_moves.work, task, interval), hint=outcome)
