"""Working at a Dramatic action."""

from typing import NamedTuple

from rules.characters.character import Character
from rules.characters.costs import Cost, Purchase
from rules.core import limits
from rules.core.errors import Refusal
from rules.dice.notation import read_spends
from rules.dice.pools import Pool
from rules.dice.spending import Buys, Spend
from rules.dice.terms import Role, Term
from rules.rolls import attempts
from rules.rolls.attempts import Attempt
from rules.rolls.open_roll import close_last_roll
from rules.scenes import attendance
from rules.table.game import Game
from rules.table.journal import Story
from rules.table.paying import after_paying
from rules.table.pool_words import find_half, names_for
from rules.tasks.choosing import own_task
from rules.tasks.deadlines import read_deadline
from rules.tasks.scales import RANKS, read_scale, valid_rank
from rules.tasks.task import ASSISTING, FORTITUDE_COST, HURRY_COST, Interval, Status, Task


def start(
    game: Game,
    goal: str,
    rank: int | None,
    scale: str | None = None,
    who: str | None = None,
    deadline: str | None = None,
) -> Task:
    """Starts a task. With no Rank, it is a request for the GM's direction."""
    leader = game.character(who)
    room_for_a_task(game)
    task = Task(
        id=game.new_id(),
        place=game.place,
        leader=leader.id,
        decider=leader.decider,
        goal=game.words(goal, "a goal"),
        rank=min(RANKS) if rank is None else valid_rank(rank),
        scale=read_scale(scale),
        deadline=read_deadline(deadline, read_scale(scale)),
    )
    if rank is None:
        game.tell(leader, "asks the GM for direction:", task.goal)
        return game.put(task.but(status=Status.ASKED, directed=False))
    game.tell(leader, f"starts a Rank {rank} task:", task.goal, story=Story.TASK)
    return game.put(task)


def room_for_a_task(game: Game) -> None:
    limits.at_most(game.stored.count(Task) + 1, limits.TASKS, "open tasks at a table")


def leader_of(game: Game, task: Task) -> Character:
    return game.get(Character, task.leader)


class Additions(NamedTuple):
    """What may be added to a pair."""

    bonus: int = 0
    successes: int = 0
    charm: int = 0
    fortitude: bool = False
    hurry: bool = False
    charms: str | None = None  # and spending, as typed


def declare(game: Game, task: Task, attribute: str, ability: str, additions: Additions) -> Interval:
    """Returns an Interval with the leader's ratings as they now are."""
    leader = leader_of(game, task)
    first, first_term = find_half(attribute, leader, Role.ATTRIBUTE)
    second, second_term = find_half(ability, leader, Role.ABILITY)
    if first == second:
        raise Refusal(f"A pair needs two traits, and that is {first} twice.")
    bonus = limits.within(additions.bonus, -limits.DICE, limits.DICE, "Bonus dice")
    successes = limits.within(additions.successes, 0, limits.NUMBER, "Bonus successes")
    asked = Pool((first_term, second_term), successes)
    attempt = Attempt(asked, bonuses=(Term("bonus", bonus),) if bonus else ())
    attempt = attempt.spending(*spends_for(game, leader, additions.charm, additions.charms))
    interval = Interval(
        (first, second), first_term, second_term, asked, attempt, additions.fortitude, additions.hurry
    )
    return as_it_stands(game, task, interval)


def spends_for(game: Game, leader: Character, charm_dice: int, charms: str | None) -> tuple[Spend, ...]:
    spends = read_spends(charms, names_for(game, leader))
    if limits.within(charm_dice, 0, limits.DICE, "Charm dice"):
        return (Spend(Buys.UNWRITTEN, amount=charm_dice), *spends)
    return spends


def as_it_stands(game: Game, task: Task, interval: Interval) -> Interval:
    """Works out an Interval that hasn't been taken, from the leader's sheet and the assistants as they now are.

    A lasting Charm raises its Static Value. Whatever is instant helps only a roll.
    """
    if interval.attempt.result:
        return interval
    own_bonuses = [each for each in interval.attempt.bonuses if each.name != ASSISTING]
    attempt = interval.attempt.but(bonuses=(*own_bonuses, *task.assistance))
    pool = attempts.preview(game, leader_of(game, task), attempt).steady
    attribute, ability, *_ = pool.terms
    return interval.but(attribute=attribute, ability=ability, pool=pool, attempt=attempt)


def interval(game: Game, name: str | None, attribute: str, ability: str, additions: Additions) -> Task:
    task = own_task(game, name)
    game.go_to(task)
    game.require_control(leader_of(game, task))
    declared = declare(game, task, attribute, ability, additions)
    return work(game, task.but(place=game.place), declared)


def work(game: Game, task: Task, interval: Interval) -> Task:
    """Takes an Interval, or asks first if it would slow the ones already taken."""
    leader = game.require_control(leader_of(game, task))
    _require_allowed(task, interval)
    if task.first_pair and not (task.intervals or game.is_gm) and interval.pair != task.first_pair:
        raise Refusal(f"The GM has set the first pair: {' + '.join(task.first_pair)}.")
    ahead = attempts.preview(game, leader, interval.attempt)
    if ahead.pool != ahead.steady and not (interval.hurry or task.threat):
        if any(each.buys is Buys.UNWRITTEN for each in interval.attempt.spends):
            raise Refusal("Charm dice only help a roll. Add hurry, or give them as bonus dice.")
        raise Refusal("Instant Charms and spending only help a roll. Add hurry, or use a Charm that lasts.")
    after_paying(leader, ahead.cost + Cost(willpower=interval.willpower))  # only to refuse before asking
    # A Hurry that falls short is asked about after its dice, unless it may finish the task by them.
    asked_after_the_dice = interval.hurry and task.bank(interval).open
    if task.slowed_by(interval) and not asked_after_the_dice:
        game.tell(leader, "weighs a slower approach.")
        return game.put(task.but(pending=interval))
    return _take(game, task, interval)


def _require_allowed(task: Task, interval: Interval) -> None:
    if task.status is Status.ASKED:
        raise Refusal("That task waits for the GM to give it a Rank.")
    if interval.pair in task.refused:
        raise Refusal(f"The GM has ruled that {interval.label} doesn't fit this task.")
    if task.status is not Status.RUNNING:
        raise Refusal("That task is suspended. The GM can restart it with /dramatic resume.")
    if task.undecided_hurry:
        raise Refusal("The last Hurry is still undecided. Accept it or quit, on the task's card.")
    if task.exhausted(interval.pair) and not interval.fortitude:
        raise Refusal(
            f"{interval.label} is exhausted. Change either half, or use fortitude for {FORTITUDE_COST} Willpower."
        )
    if interval.fortitude and not task.exhausted(interval.pair):
        raise Refusal(f"{interval.label} isn't exhausted, so it needs no Fortitude. Leave that out.")
    if task.threat and interval.hurry:
        raise Refusal(
            "In a Dramatic Challenge every Interval is rolled free, and none is Instant. Don't Hurry."
        )


def _fees(interval: Interval) -> list[Purchase]:
    purchases = []
    if interval.fortitude:
        purchases.append(Purchase("Fortitude", Cost(willpower=FORTITUDE_COST)))
    if interval.hurry:
        purchases.append(Purchase("Hurry", Cost(willpower=HURRY_COST)))
    return purchases


def _take(game: Game, task: Task, interval: Interval) -> Task:
    """Pays for an Interval, rolls it if need be, and banks it, unless it is a Hurry that falls short."""
    leader = attendance.enter(game, leader_of(game, task))
    close_last_roll(game, leader)
    interval = as_it_stands(game, task, interval)
    fees = (*interval.attempt.fees, *_fees(interval))
    (paid,) = attempts.pay(game, leader, [interval.attempt.but(fees=fees)])
    interval = interval.but(attempt=paid)
    if interval.hurry or task.threat:
        interval = roll_interval(game, task, interval)
    if interval.hurry and not interval.instant and task.bank(interval).open:
        game.tell(leader, f"hurries and rolls {interval.successes}, which isn't Instant.")
        return game.put(task.but(pending=interval))
    return bank(game, task, interval)


def roll_interval(game: Game, task: Task, interval: Interval) -> Interval:
    """Rolls an Interval that has been paid for. Outside a Challenge, it is Instant if it beats its Static Value."""
    attempt = attempts.throw(game, interval.attempt)
    attempts.note_dice(game, leader_of(game, task), attempt)
    instant = attempt.settled.total > interval.static_value and not task.threat
    return interval.but(attempt=attempt, instant=instant)


def bank(game: Game, task: Task, interval: Interval) -> Task:
    """Adds an Interval's successes to the task, and tells of it."""
    leader = leader_of(game, task)
    task = task.bank(interval)
    if leader.npc:
        game.tell(leader, f"reaches {task.progress}.")
    if interval.instant:
        banked = f"banks {interval.successes} in an Instant with"
    else:
        banked = f"banks {interval.successes} with"
    game.tell_of(leader, leader, banked, leader.words.but(text=interval.label), f": {task.progress}.")
    tell_of_a_conclusion(game, task)
    return game.put(task)


def go_ahead(game: Game, task: Task) -> Task:
    """Confirms the slower Interval, or accepts the Hurry and its time."""
    game.require_control(leader_of(game, task))
    if task.pending is None:
        raise Refusal("Nothing is waiting to be confirmed.")
    if task.undecided_hurry:
        return bank(game, task, task.undecided_hurry)
    return _take(game, task, task.pending)


def think_again(game: Game, task: Task) -> Task:
    """Drops the Interval that was waiting to be confirmed."""
    leader = game.require_control(leader_of(game, task))
    game.tell(leader, "thinks again.")
    return game.put(task.but(pending=None))


def quit_by_name(game: Game, name: str | None) -> Task:
    task = own_task(game, name)
    game.go_to(task)
    return quit_task(game, task)


def tell_of_a_conclusion(game: Game, task: Task) -> None:
    """Tells of a task's Conclusion, if this move has brought it about."""
    before = game.before(task)
    if task.status is Status.CONCLUDED and not (before and before.status is Status.CONCLUDED):
        conclusion = f"'s task reaches its Conclusion, in {task.elapsed}:"
        game.tell(leader_of(game, task), conclusion, game.quoting(task, task.goal), story=Story.TASK)


def quit_task(game: Game, task: Task) -> Task:
    leader = game.require_control(leader_of(game, task))
    if task.directed:
        game.tell(leader, f"quits at {task.progress}:", game.quoting(task, task.goal), story=Story.TASK)
    else:
        game.tell(leader, "withdraws a request:", game.quoting(task, task.goal))
    return game.put(task.but(status=Status.QUIT, pending=None, volunteers=()))
