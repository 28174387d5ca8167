"""A Dramatic action's card, and the list of them."""

from fractions import Fraction

from bot.cards.charms.charms import receipt_lines
from bot.cards.kit.card import Button, Card, Control, Tone, does, menu_of, secret_if
from bot.cards.kit.dice import faces
from bot.cards.kit.live import card_of
from bot.cards.kit.text import bar, bold, character_name, large, plain, quoted, small, successes, working
from bot.cards.kit.view import view
from bot.cards.tasks.directions import gm_controls, request_card
from bot.cards.tasks.next_interval import next_step
from rules.characters.character import Character
from rules.characters.costs import Cost
from rules.characters.reserves import Reserve
from rules.core.records import GM
from rules.core.text import count, listing, signed
from rules.rolls.stunt import NO_CLAIM
from rules.table.game import Game
from rules.tasks import assist_moves
from rules.tasks.choosing import visible_tasks
from rules.tasks.pairs import fitting_pairs, owed
from rules.tasks.planner import willpower_to_meet
from rules.tasks.scales import APTITUDES, RANKS
from rules.tasks.task import Interval, Status, Task

LONGEST_GOAL_IN_A_TITLE = 100  # characters
_TONES = {Status.CONCLUDED: Tone.GOOD, Status.ENDED: Tone.BAD, Status.QUIT: Tone.BAD}


@card_of(Task)
def task_card(game: Game, task: Task) -> Card:
    leader = game.get(Character, task.leader)
    if not task.directed:
        return request_card(task, leader)
    pairs = fitting_pairs(leader, task)
    # What waits on an answer comes before the history, which may run to more pages.
    question, controls = next_step(game, task, leader, pairs)
    assisting, assisting_controls = _assistants(game, task)
    lines = [*_progress_lines(task), *_status_lines(task)]
    lines += secret_if(leader.npc, *deadline_lines(task, leader, pairs))
    lines += [*question, *assisting, "", *_history(task, leader), *_receipt(task, leader)]
    lines += secret_if(leader.npc, *map(small, _small_print(task, leader)))
    controls += [*assisting_controls, *gm_controls(task)]
    goal = plain(task.goal)
    if len(goal) > LONGEST_GOAL_IN_A_TITLE:
        lines.insert(0, bold(task.goal))
        goal = "a task"
    title = f"{plain(leader.name)}: {goal}"
    tone = _TONES.get(task.status, Tone.WAITING)
    return Card(
        title, lines, controls, tone, step=_step(task), calls=_calls(task), reminds=task.stunt.unrated
    )


def _calls(task: Task) -> dict[str, str]:
    if task.stunt.unrated:
        return {GM: "a stunt to rate."}
    if task.pending and task.pending.cut_short:
        return {task.decider: "your Interval is cut short. Take its stunt, or roll?"}
    if task.stunt.rated_by_gm:
        return {task.decider: "your stunt is rated."}
    return {}


def _step(task: Task) -> str:
    """Returns everything that, when it changes, has the card posted anew."""
    pending = task.pending.label if task.pending else None
    return f"{len(task.intervals)} {task.status} {pending} {bool(task.threat)}"


def _progress_lines(task: Task) -> list[str]:
    elapsed = task.elapsed if task.intervals else "not begun"
    return [
        large(f"{task.successes}/{task.need} {bar(Fraction(task.successes, task.need))}"),
        f"**{elapsed}** · Rank {task.rank} task ({RANKS[task.rank]})",
    ]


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
    """Says whether the deadline will be met with these pairs, and what Willpower that would take."""
    if task.deadline is None:
        return []
    start = f"Deadline, {task.deadline.text}"
    if task.late:
        return [f"{start}: ❌ missed."]
    if task.status is Status.CONCLUDED:
        return [f"{start}: ✅ met."]
    if not task.open:
        return []
    if any(task.bank(each).late for each in owed(task, pairs)):
        return [f"{start}: ❌ the GM's first pair takes too long. It can't be met without a Hurry."]
    if not task.abilities:
        return [f"{start}."]
    if task.pending and not task.pending.banked_already:
        start += ", after this Interval"
        task = task.bank(task.pending).but(stunt=NO_CLAIM)
    willpower = willpower_to_meet(task, pairs)
    if willpower is None:
        return [f"{start}: ❌ no amount of Willpower is sure to meet it. It needs a Hurry, or more dice."]
    if not willpower:
        return [f"{start}: ✅ the pairs that fit meet it, with no Willpower."]
    has = leader.has(Reserve.WILLPOWER)
    if willpower > has:
        name = plain(leader.name)
        return [f"{start}: ❌ it would take {willpower} Willpower in Fortitude, and {name} has {has}."]
    return [f"{start}: ⚠️ {willpower} Willpower in Fortitude meets it."]


def _small_print(task: Task, leader: Character) -> list[str]:
    lines = _pace_lines(task)
    if not task.open:
        return lines
    if task.abilities:
        fits = f"What fits: {plain(listing(task.abilities))}"
        if task.unfit:
            fits += f", though not with {plain(listing(task.unfit, 'or'))}"
        lines.append(fits)
    return [*lines, leader.shows(Reserve.WILLPOWER)]


def _pace_lines(task: Task) -> list[str]:
    """Says how long each Interval takes, and why."""
    if task.fixed_dots is not None:
        why = "set by the GM"
    elif task.timed:
        slowest = min(task.timed, key=lambda interval: interval.dots)
        why = f"{working([slowest.ability])}, {APTITUDES[task.dots]}"
        if slowest.faster:
            why += f", being {count(slowest.faster, 'step')} faster"
    elif task.open:
        return [f"{task.scale} scale. The lowest Ability used will set the length of every Interval."]
    else:
        return []
    return [f"{count(len(task.timed), 'Interval')} of {task.scale.span(1, task.dots)} ({why})"]


def _history(task: Task, leader: Character) -> list[str]:
    lines = []
    for n, interval in enumerate(task.intervals, start=1):
        lines += secret_if(leader.npc, small(_interval_line(task, n, interval)))
        lines += quoted(interval.attempt.stunt.description)
    if task.adjustment:
        lines += secret_if(leader.npc, small(f"The GM's correction: {signed(task.adjustment)}"))
    return lines


def _interval_line(task: Task, n: int, interval: Interval) -> str:
    pool = interval.attempt.settled.pool.plus("stunt", interval.attempt.stunt.level)
    notes = []
    if task.is_tangent(interval.pair):
        notes.append("a tangent")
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
    elif interval.thrown:
        notes.append("taken")
    line = f"`{n}` {working(pool.terms)} → **{interval.successes}**"
    if notes:
        line += f" ({', '.join(notes)})"
    return line


def _receipt(task: Task, leader: Character) -> list[str]:
    """Says what the latest Interval cost, unless that was only the fees that its line names."""
    latest = task.undecided_hurry or next(reversed(task.intervals), None)
    if latest is None:
        return []
    receipt = latest.attempt.settled.receipt
    if receipt.charms or receipt.paid != Cost(willpower=latest.willpower):
        return receipt_lines(leader, receipt)
    return []


def _assistants(game: Game, task: Task) -> tuple[list[str], list[Control]]:
    """Says who assists and who has offered to, with the controls that change that."""
    names = [assist_moves.helper(game, id).name for id in task.assistants]
    lines = [f"Assisting: {plain(listing(names))}"] if names else []
    if not task.open:
        return lines, []
    stops = [
        Button(f"{n}. {name} stops assisting", does(assist_moves.stop_assisting, task, id))
        for n, (name, id) in enumerate(zip(names, task.assistants, strict=True), start=1)
    ]
    controls = menu_of("Stop assisting", stops)
    if task.status is Status.RUNNING and not task.pending:
        controls.append(Button("Assist", does(assist_moves.assist, task), for_all=True))
    if task.volunteers:
        name = assist_moves.helper(game, task.volunteers[0]).name
        lines.append(f"{plain(name)} offers to assist, if the GM allows it.")
        controls.append(Button(f"Let {name} assist", does(assist_moves.admit, task, True)))
        controls.append(Button("Not this time", does(assist_moves.admit, task, False)))
    return lines, controls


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
        lines.append("There are no open tasks. Start one from `/play`.")
    return Card("Dramatic actions", lines, private=True)
