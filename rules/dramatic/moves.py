"""Working at a Dramatic action, and what the GM may do to one."""

from typing import NamedTuple

from rules import limits
from rules.dramatic.scales import MASTER, RANKS, Scale
from rules.dramatic.task import Interval, Status, Task
from rules.errors import Refusal
from rules.game import Game
from rules.open_roll import roll_anew
from rules.sheets.character import Character, Reserve
from rules.sheets.lookup import find_half
from rules.sheets.traits import Role
from rules.table import Seat
from rules.text import count, fold, listing, pick, quote


def start(game: Game, goal: str, rank: int, scale: str | None = None, who: str | None = None) -> Task:
    leader = game.character(who)
    _room_for_a_task(game)
    task = Task(
        id=game.new_id(),
        place=game.place,
        leader=leader.id,
        voice=leader.voice,
        goal=game.words(goal, "a goal"),
        rank=limits.within(rank, 1, len(RANKS), "A task's Rank"),
        scale=Scale.read(scale) if scale else Scale.STANDARD,
    )
    game.tell(leader, f"starts a Rank {rank} task:", task.goal)
    return game.put(task)


def _room_for_a_task(game: Game) -> None:
    limits.at_most(game.shelf.count(Task) + 1, limits.TASKS, "open tasks at a table")


def visible_tasks(game: Game, *, ended: bool = False) -> list[Task]:
    """A task in another thread is its leader's business, and the GM's."""
    me = game.me
    tasks = game.all(Task) + (game.all(Task, open=False)[::-1] if ended else [])
    return [task for task in tasks if me.gm or task.voice == me.id or task.place == game.place]


def find_task(game: Game, name: str | None, *, ended: bool = False) -> Task:
    """By id or goal. Unnamed, it is the only one: of the current character, of the player, here, or at all."""
    tasks = visible_tasks(game, ended=ended)
    if name is not None:
        if by_id := [task for task in tasks if task.id == name]:
            return by_id[0]
        found = [task for task in tasks if fold(task.goal.text) == fold(name)]
        found = found or [task for task in tasks if fold(name) in fold(task.goal.text)]
        tasks = found or [pick(name, {task.goal.text[: limits.NAME]: task for task in tasks}, "task")]
    tasks = [task for task in tasks if task.open] or tasks[:1]
    if not tasks:
        raise Refusal("There is no open task here. Start one with /dramatic start.")
    me = game.me
    tasks = [task for task in tasks if task.leader == me.character] or tasks
    tasks = [task for task in tasks if task.voice == me.id] or tasks
    tasks = [task for task in tasks if task.place == game.place] or tasks
    if len(tasks) > 1:
        goals = listing((quote(task.goal.text) for task in tasks[:5]), "or")
        raise Refusal(f"Which task: {goals}? Choose it in the task option.")
    return tasks[0]


def _leader(game: Game, task: Task) -> Character:
    return game.get(Character, task.leader)


class Extras(NamedTuple):
    """What may be added to a pair."""

    bonus: int = 0
    successes: int = 0
    charm: int = 0
    fortitude: bool = False
    hurry: bool = False


def declare(game: Game, task: Task, attribute: str, ability: str, extras: Extras) -> Interval:
    """An Interval with the leader's ratings as they now are."""
    leader = _leader(game, task)
    first, first_term = find_half(attribute, leader, Role.ATTRIBUTE)
    second, second_term = find_half(ability, leader, Role.ABILITY)
    if first == second:
        raise Refusal(f"A pair needs two traits, and that is {first} twice.")
    interval = Interval(
        (first, second),
        first_term,
        second_term,
        bonus=limits.within(extras.bonus, -limits.DICE, limits.DICE, "Bonus dice"),
        assistants=len(task.assistants),
        extra_successes=limits.within(extras.successes, 0, limits.NUMBER, "Bonus successes"),
        charm_dice=limits.within(extras.charm, 0, limits.DICE, "Charm dice"),
        fortitude=extras.fortitude,
        hurry=extras.hurry,
    )
    limits.at_most(interval.dice.size, limits.DICE, "dice in a roll")
    return interval


def interval(game: Game, name: str | None, attribute: str, ability: str, extras: Extras) -> Task:
    task = find_task(game, name)
    game.play(_leader(game, task))
    return work(game, task.but(place=game.place), declare(game, task, attribute, ability, extras))


def work(game: Game, task: Task, interval: Interval) -> Task:
    """Take an Interval, or ask first if it would slow the ones already taken."""
    leader = game.play(_leader(game, task))
    _check(task, interval)
    leader.spend(Reserve.WILLPOWER, interval.willpower)
    if task.slowed_by(interval) and not interval.hurry:
        game.tell(leader, "weighs a slower approach.")
        return game.put(task.but(pending=interval))
    return _take(game, task, interval)


def _check(task: Task, interval: Interval) -> None:
    if task.status is not Status.RUNNING:
        raise Refusal("That task is suspended. The GM can restart it with /dramatic resume.")
    if task.pending and task.pending.rolled:
        raise Refusal("The last Hurry is still undecided. Accept it or quit, on the task's card.")
    if task.exhausted(interval.pair) and not interval.fortitude:
        raise Refusal(f"{interval.label} is exhausted. Change either half, or use fortitude for 1 Willpower.")
    if interval.fortitude and not task.exhausted(interval.pair):
        raise Refusal(f"{interval.label} isn't exhausted, so it needs no Fortitude. Leave that out.")
    if task.threat and interval.hurry:
        raise Refusal(
            "In a Dramatic Challenge every Interval is rolled free, and none is Instant. Don't Hurry."
        )
    if interval.charm_dice and not (interval.hurry or task.threat):
        raise Refusal("Charm dice only help a roll. Add hurry, or give them as bonus dice.")


def _take(game: Game, task: Task, interval: Interval) -> Task:
    roll_anew(game, _leader(game, task))
    leader = game.put(_leader(game, task).spend(Reserve.WILLPOWER, interval.willpower))
    if interval.willpower:
        bought = listing(["Fortitude"] * interval.fortitude + ["Hurry"] * interval.hurry)
        spent = f"spends {interval.willpower} Willpower on {bought}. {leader.shows(Reserve.WILLPOWER)}"
        game.tell_of(leader, leader, spent)
    if interval.hurry or task.threat:
        interval = _rolled(game, task, interval)
    if interval.hurry and not interval.instant and task.bank(interval).open:
        game.tell(leader, f"hurries and rolls {interval.successes}, which isn't Instant.")
        return game.put(task.but(pending=interval))
    return _bank(game, task, interval)


def _rolled(game: Game, task: Task, interval: Interval) -> Interval:
    rolled = interval.dice.roll(game.dice)
    game.note_dice(_leader(game, task), rolled.faces)
    return interval.but(rolled=rolled, instant=rolled.total > interval.static_value and not task.threat)


def _bank(game: Game, task: Task, interval: Interval) -> Task:
    leader, task = _leader(game, task), task.bank(interval)
    if leader.npc:
        game.tell(leader, f"reaches {task.progress}.")
    banked = f"banks {interval.successes}{' in an Instant' * interval.instant} with"
    game.tell_of(leader, leader, banked, leader.words.but(text=interval.label), f": {task.progress}.")
    if task.status is Status.CONCLUDED:
        game.tell("The task reaches its Conclusion:", task.goal)
    return game.put(task)


def go_ahead(game: Game, task: Task) -> Task:
    """Confirm the slower Interval, or accept the Hurry and its time."""
    game.play(_leader(game, task))
    if task.pending is None:
        raise Refusal("Nothing is waiting to be confirmed.")
    return (_bank if task.pending.rolled else _take)(game, task, task.pending)


def think_again(game: Game, task: Task) -> Task:
    game.tell(game.play(_leader(game, task)), "thinks again.")
    return game.put(task.but(pending=None))


def quit_task(game: Game, task: Task) -> Task:
    game.tell(game.play(_leader(game, task)), f"quits at {task.progress}:", task.goal)
    return game.put(task.but(status=Status.QUIT, pending=None, volunteers=()))


def helper(game: Game, id: str) -> Character | Seat:
    return game.maybe(Character, id) or game.get(Seat, id)


def assist(game: Game, task: Task, who: str | None = None) -> Task:
    """Join before the first Interval. After it, ask the GM."""
    joiner = game.character_if_any(who) or game.me
    if joiner.id == task.leader or (isinstance(joiner, Seat) and joiner.id == task.voice):
        raise Refusal("The leader can't also assist.")
    known = {joiner.id, joiner.voice}  # they may have joined before they had a sheet
    if known & set(task.assistants) or (known & set(task.volunteers) and not game.is_gm):
        raise Refusal(f"{joiner.name} has already offered to assist.")
    limits.at_most(len(task.assistants + task.volunteers) + 1, limits.SEATS, "assistants on a task")
    if (task.intervals or task.pending) and not game.is_gm:
        game.tell(joiner, "offers to assist. Joining late is the GM's call.")
        return game.put(task.but(volunteers=(*task.volunteers, joiner.id)))
    return _join(game, task, joiner.id)


def _join(game: Game, task: Task, id: str) -> Task:
    game.tell(helper(game, id), "assists, adding a die to each Interval.")
    waiting = tuple(each for each in task.volunteers if each != id)
    return game.put(task.but(assistants=(*task.assistants, id), volunteers=waiting))


def admit(game: Game, task: Task, admitted: bool) -> Task:
    """The GM answers the first volunteer."""
    game.require_gm()
    first, *rest = task.volunteers
    if admitted:
        return _join(game, task, first)
    game.tell("It is too late for", helper(game, first), "to assist.")
    return game.put(task.but(volunteers=tuple(rest)))


def interrupt(
    game: Game, task: Task, attribute: str | None, ability: str | None, charm: int = 0, end: bool = False
) -> Task:
    """Roll the Interval that is cut short: a new one if a pair is named, else the last one banked."""
    game.require_gm()
    if task.status is not Status.RUNNING:
        raise Refusal("That task is already suspended. Resume it, or end it on its card.")
    if bool(attribute) != bool(ability):
        raise Refusal(
            "Name both an Attribute and an Ability for a new Interval, or neither for the last one."
        )
    game.tell("The task is interrupted:", task.goal)
    if task.pending and task.pending.rolled:
        task = _bank(game, task, task.pending)  # it was paid for and rolled, so it isn't lost
    cut = None
    if attribute and ability:
        cut = declare(game, task, attribute, ability, Extras(charm=charm))
    elif task.intervals and not task.intervals[-1].rolled:
        cut = task.intervals[-1].but(charm_dice=limits.within(charm, 0, limits.DICE, "Charm dice"))
        task = task.but(intervals=task.intervals[:-1])
    if cut:
        task = _bank(game, task, _rolled(game, task, cut.but(cut_short=True)))
    if not task.open:
        return task
    return end_task(game, task) if end else game.put(task.but(status=Status.SUSPENDED, pending=None))


def end_task(game: Game, task: Task) -> Task:
    game.require_gm()
    game.tell(f"The task ends at {task.progress}.")
    return game.put(task.but(status=Status.ENDED, pending=None, volunteers=()))


def resume(game: Game, task: Task) -> Task:
    game.require_gm()
    if task.status is not Status.SUSPENDED:
        raise Refusal("That task isn't suspended.")
    game.tell(f"The task resumes at {task.progress}:", task.goal)
    return game.put(task.but(status=Status.RUNNING))


def challenge(game: Game, task: Task, threat: str | None) -> Task:
    """Name a threat, or with none, lift it."""
    game.require_gm()
    if threat:
        hurried = task.pending if task.pending and task.pending.rolled else None
        task = task.but(threat=game.words(threat, "a threat"), status=Status.RUNNING, pending=hurried)
        game.tell("The task becomes a Dramatic Challenge:", *filter(None, [task.threat]))
        return game.put(task)
    if not task.threat:
        raise Refusal("Name the threat that makes this task a Dramatic Challenge.")
    game.tell("The Dramatic Challenge is lifted:", task.goal)
    return game.put(task.but(threat=None))


def correct(
    game: Game, name: str | None, successes: int | None, rank: int | None, length: str | None
) -> Task:
    game.override()
    before = task = find_task(game, name, ended=True)
    if successes is None and rank is None and length is None:
        raise Refusal("Say what to correct: successes, rank or length.")
    if rank is not None:
        task = task.but(rank=limits.within(rank, 1, len(RANKS), "A task's Rank"))
    if successes is not None:
        banked = sum(each.successes for each in task.intervals)
        task = task.but(adjustment=limits.within(successes, 0, limits.NUMBER, "Successes") - banked)
    if length is not None:
        lengths: dict[str, int | None] = {task.scale.unit(dots): dots for dots in range(MASTER + 1)}
        unit = fold(length).removeprefix("1 ").removeprefix("one ").removesuffix("s")
        task = task.but(fixed_dots=pick(unit, lengths | {"automatic": None}, f"{task.scale} Interval"))
    task = task.reckoned()
    if task.open and not before.open:
        _room_for_a_task(game)
    timed = count(len(task.timed), "timed Interval")
    game.tell("The task is now", f"Rank {task.rank}, {task.progress} ({timed}):", task.goal)
    return game.put(task)
