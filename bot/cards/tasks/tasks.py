"""A Dramatic action's card, the GM's directions and overrulings of it, and the list of them."""

from fractions import Fraction

from bot.cards.charms.charms import receipt_lines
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
    secret_if,
)
from bot.cards.kit.dice import faces
from bot.cards.kit.live import card_of
from bot.cards.kit.text import bar, bold, character_name, percent, plain, successes, working
from bot.cards.kit.view import Kept, view
from rules.campaign import time_moves
from rules.characters.character import Character
from rules.characters.costs import Cost
from rules.characters.reserves import Reserve
from rules.core.errors import Refusal
from rules.core.text import count, listing, signed
from rules.dice.odds import odds_of
from rules.table.game import Game
from rules.tasks import assist_moves, gm_task_moves, task_moves
from rules.tasks.choosing import visible_tasks
from rules.tasks.deadlines import willpower_to_meet
from rules.tasks.scales import APTITUDES, RANKS, Scale, successes_needed
from rules.tasks.task import HURRY_COST, Interval, Status, Task, best_unused_pairs, every_pair

PAIRS_OFFERED = 10
TOO_LATE = " (past the deadline!)"
SLOWER = " (slower!)"  # marks a pair that would lengthen the Intervals already taken
_RANK_LABELS = {
    f"Rank {rank}, {name}: {successes_needed(rank)} successes": rank for rank, name in RANKS.items()
}


def instant_chance(interval: Interval) -> Fraction:
    """Returns the chance that a Hurry beats the Static Value, and so takes no time."""
    return odds_of(interval.pool).at_least(interval.static_value + 1)


@card_of(Task)
def task_card(game: Game, task: Task) -> Card:
    leader = game.get(Character, task.leader)
    if not task.directed:
        return request_card(task, leader)
    # What waits on an answer comes before the history, which may run to more pages.
    question, controls = _question(game, task, leader)
    lines = [bold(task.goal), _progress_line(task), *_status_lines(task)]
    if task.deadline:
        lines += secret_if(leader.npc, *deadline_lines(task, leader, every_pair(leader, task)))
    lines += [*question, ""]
    controls += gm_controls(task)
    if task.assistants:
        names = [plain(assist_moves.helper(game, id).name) for id in task.assistants]
        lines.append(f"Assisting: {listing(names)}")
    willpower = [leader.shows(Reserve.WILLPOWER)] if task.open else []
    lines += secret_if(leader.npc, *_pace_lines(task), *willpower, *_history(task))
    latest = task.undecided_hurry or next(reversed(task.intervals), None)
    if latest:
        receipt = latest.attempt.settled.receipt
        if receipt.charms or receipt.paid != Cost(willpower=latest.willpower):  # its line names those fees
            lines += receipt_lines(leader, receipt)
    footer = ""
    if task.status is Status.RUNNING:
        footer = "Any other pair, bonus dice or Fortitude: /dramatic interval"
    if task.open and task.first_pair and not task.intervals:
        lines += secret_if(
            leader.npc, f"The GM has set the first pair: **{plain(' + '.join(task.first_pair))}**"
        )
        footer = "For bonus dice: /dramatic interval"
    title = f"{plain(leader.name)}: Rank {task.rank} task ({RANKS[task.rank]})"
    return Card(title, lines, controls, _tone(task), footer, step=_step(task))


def _tone(task: Task) -> Tone:
    if task.open:
        return Tone.WAITING
    if task.status is Status.CONCLUDED:
        return Tone.GOOD
    return Tone.BAD


def _step(task: Task) -> str:
    """Returns everything that, when it changes, has the card posted anew."""
    pending = task.pending.label if task.pending else None
    return f"{len(task.intervals)} {task.status} {pending} {bool(task.threat)}"


def _progress_line(task: Task) -> str:
    elapsed = "not begun"
    if task.intervals:
        elapsed = task.elapsed
    return f"**{task.successes}/{task.need}** {bar(Fraction(task.successes, task.need))} **{elapsed}**"


def _status_lines(task: Task) -> list[str]:
    share = f"{min(100, 100 * task.successes // task.need)}% achieved"
    lines = []
    match task.status:
        case Status.SUSPENDED:
            lines.append("⏸️ Interrupted and suspended. Everything is kept until the GM resumes it.")
        case Status.CONCLUDED:
            lines.append("✅ The task has reached its Conclusion.")
        case Status.ENDED:
            lines.append(f"❌ Ended by an interruption, with {share}.")
        case Status.QUIT:
            lines.append(f"❌ Quit, with {share}.")
    if task.threat and task.open:
        lines.append(f"⚠️ Dramatic Challenge, so every Interval is rolled: {plain(task.threat)}")
    return lines


def deadline_lines(task: Task, leader: Character, pairs: list[Interval]) -> list[str]:
    """Says whether the deadline will be met, and what Willpower that would take."""
    if task.deadline is None:
        return []
    start = f"Deadline, {task.deadline.text}:"
    if task.late:
        return [f"{start} ❌ missed."]
    if task.status is Status.CONCLUDED:
        return [f"{start} ✅ met."]
    if not task.open:
        return []
    willpower = willpower_to_meet(task, pairs)
    if willpower is None:
        return [f"{start} ❌ no amount of Willpower is sure to meet it. Only lucky Hurries could."]
    if not willpower:
        return [f"{start} ✅ the best pairs meet it, with no Willpower."]
    has = leader.has(Reserve.WILLPOWER)
    if willpower > has:
        return [
            f"{start} ❌ it would take {willpower} Willpower in Fortitude, and {plain(leader.name)} has {has}."
        ]
    return [f"{start} ⚠️ {willpower} Willpower in Fortitude meets it."]


def _pace_lines(task: Task) -> list[str]:
    """Says how long each Interval takes, and why."""
    if task.fixed_dots is not None:
        why = "set by the GM"
    elif task.timed:
        slowest = min(task.timed, key=lambda interval: interval.dots)
        why = f"{working([slowest.ability])}, {APTITUDES[task.dots]}"
    elif task.open:
        return [f"{task.scale} scale. The lowest Ability used will set the length of every Interval."]
    else:
        return []
    return [f"{count(len(task.timed), 'Interval')} of {task.scale.span(1, task.dots)} ({why})"]


def _history(task: Task) -> list[str]:
    lines = [_interval_line(n, interval) for n, interval in enumerate(task.intervals, start=1)]
    if task.adjustment:
        lines.append(f"The GM's correction: {signed(task.adjustment)}")
    return lines


def _interval_line(n: int, interval: Interval) -> str:
    pool = interval.attempt.settled.pool
    line = f"`{n}` {working(pool.terms)} → **{interval.successes}**"
    notes = _interval_notes(interval)
    if notes:
        line += f" ({', '.join(notes)})"
    return line


def _interval_notes(interval: Interval) -> list[str]:
    notes = []
    if interval.attempt.asked.automatic:
        notes.append(f"{interval.attempt.asked.automatic} automatic")
    for term in interval.attempt.settled.pool.bought:
        notes.append(f"{successes(term.value)} for {plain(term.name)}")
    if interval.fortitude:
        notes.append("Fortitude")
    if interval.hurry:
        notes.append("Hurry")
    if interval.cut_short:
        notes.append("cut short")
    if interval.instant:
        notes.append("Instant")
    if interval.rolled:
        notes.append(f"rolled {faces(interval.rolled)}")
    return notes


def _question(game: Game, task: Task, leader: Character) -> tuple[list[str], list[Control]]:
    """Returns what the task waits to be told, and the controls that answer it."""
    if not task.open:
        return [], []
    lines: list[str] = []
    controls: list[Control] = []
    if task.status is Status.SUSPENDED:
        controls.append(Button("Resume", does(gm_task_moves.resume, task), primary=True))
        controls.append(Button("End it", does(gm_task_moves.end_task, task)))
    elif task.pending and task.pending.rolled:
        lines, controls = _accept_or_quit(task, task.pending, leader.npc)
    elif task.pending:
        lines, controls = _confirm_slowing(game, task, task.pending, leader.npc)
    else:
        controls += _pair_menus(task, leader)
        controls.append(Button("Assist", does(assist_moves.assist, task), for_all=True))
    controls += _assistants_menu(game, task)
    if task.volunteers:
        name = assist_moves.helper(game, task.volunteers[0]).name
        lines.append(f"{plain(name)} offers to assist, if the GM allows it.")
        controls.append(Button(f"Let {name} assist", does(assist_moves.admit, task, True)))
        controls.append(Button("Not this time", does(assist_moves.admit, task, False)))
    return lines, controls


def _assistants_menu(game: Game, task: Task) -> list[Control]:
    options = []
    for n, id in enumerate(task.assistants, start=1):
        name = assist_moves.helper(game, id).name
        options.append(Button(f"{n}. {name} stops assisting", does(assist_moves.stop_assisting, task, id)))
    return menu_of("Stop assisting", options)


def _accept_or_quit(task: Task, hurry: Interval, npc: bool) -> tuple[list[str], list[Control]]:
    """Asks whether to accept a Hurry that wasn't Instant."""
    assert hurry.rolled
    after = task.bank(hurry)
    lines = [
        f"The Hurry rolled {successes(hurry.successes)} ({faces(hurry.rolled)}), which doesn't beat"
        f" {hurry.static_value}, so it isn't Instant.",
        f"**Accept** it for {after.progress}, or **Quit** the task with neither the roll nor its time.",
    ]
    controls: list[Control] = [
        Button("Accept", does(task_moves.go_ahead, task), primary=True, secret=npc),
        Button("Quit", does(task_moves.quit_task, task), secret=npc),
    ]
    return secret_if(npc, *lines), controls


def _confirm_slowing(
    game: Game, task: Task, interval: Interval, npc: bool
) -> tuple[list[str], list[Control]]:
    """Asks whether to work an Interval that would lengthen those already taken."""
    cancel = Button("Cancel", does(task_moves.think_again, task), secret=npc)
    try:
        interval = task_moves.as_it_stands(game.at(task), task, interval)
    except Refusal as refusal:  # the sheet has changed since
        return secret_if(npc, f"⚠️ {plain(str(refusal))}"), [cancel]
    after = task.bank(interval)
    warning = (
        f"⚠️ {working([interval.ability])} would make every Interval {task.scale.span(1, after.dots)}, past"
        f" ones too. With {plain(interval.label)}, the task would have taken **{after.elapsed}**"
    )
    if interval.hurry:
        warning += ", unless the Hurry is Instant"
    confirm = Button("Confirm", does(task_moves.go_ahead, task), primary=True, secret=npc)
    return secret_if(npc, f"{warning}."), [confirm, cancel]


def _pair_menus(task: Task, leader: Character) -> list[Control]:
    """Returns a menu of the best pairs for the next Interval, and another to Hurry them if the leader may."""
    intervals = best_unused_pairs(leader, task)[:PAIRS_OFFERED]
    steady = [_steady_option(task, interval) for interval in intervals]
    menus = menu_of("Next Interval: choose a pair", steady, secret=leader.npc)
    if leader.has(Reserve.WILLPOWER) >= HURRY_COST and not task.threat:
        hurried = [_hurry_option(task, interval) for interval in intervals]
        menus += menu_of(f"Or Hurry, for {HURRY_COST} Willpower", hurried, secret=leader.npc)
    return menus


def _steady_option(task: Task, interval: Interval) -> Button:
    after = task.bank(interval)
    if task.threat:
        hint = f"Roll {interval.pool.size} dice: {after.elapsed}"
    else:
        hint = f"{successes(interval.successes)}, making {after.progress}"
    if task.slowed_by(interval):
        hint += SLOWER
    if after.late:
        hint += TOO_LATE
    return Button(pair_label(interval), does(task_moves.work, task, interval), hint=hint)


def _hurry_option(task: Task, interval: Interval) -> Button:
    after = task.bank(interval)
    hint = f"{percent(instant_chance(interval))} to be Instant, else {after.elapsed}"
    if task.slowed_by(interval):
        hint += SLOWER
    hurry = does(task_moves.work, task, interval.but(hurry=True))
    return Button(f"Hurry: {pair_label(interval)}", hurry, hint=hint)


@view("tasks")
def tasks_view(game: Game) -> Card:
    """Lists the open tasks. Of a player's task that the reader may not see, it says only that it exists."""
    visible = visible_tasks(game)
    lines = []
    for task in game.all(Task):
        name = character_name(game, task.leader)
        where = ""
        if not task.place:
            where = ", put away"
        elif not game.is_here(task):
            where = f" in <#{task.place}>"
        if task in visible:
            rank = f", Rank {task.rank}" if task.directed else ""
            progress = task.progress
            if task.status is Status.SUSPENDED:
                progress += ", suspended"
            lines.append(f"{bold(task.goal)}\n{name}{rank}: {progress}{where}")
        elif not game.get(Character, task.leader).npc:
            lines.append(f"{name} has a task{where}.")
    if not lines:
        lines.append("There are no open tasks. Start one with `/dramatic start`.")
    return Card("Dramatic actions", lines, private=True)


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
