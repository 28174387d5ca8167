"""Working one Interval: declaring it, its stunt, and banking it."""

from typing import NamedTuple

from rules.characters.character import Character
from rules.characters.costs import NO_RECEIPT, Cost, Purchase
from rules.characters.effects import Figure
from rules.charms.pricing import bearing, purchases_for
from rules.core import limits
from rules.core.errors import Refusal
from rules.dice.notation import read_spends
from rules.dice.pools import Pool
from rules.dice.spending import Buys, Spend
from rules.dice.terms import Role, Term, add_up
from rules.rolls import attempts, drafts, stunt_moves
from rules.rolls import stunt as claims
from rules.rolls.attempts import Attempt, Result
from rules.rolls.drafts import Draft
from rules.rolls.open_roll import close_last_roll
from rules.rolls.stunt import NO_CLAIM
from rules.scenes import attendance
from rules.table.game import Game
from rules.table.journal import Story
from rules.table.paying import after_paying
from rules.table.pool_words import find_half, names_for, specialties_of
from rules.tasks.choosing import own_task
from rules.tasks.task import ASSISTING, FORTITUDE_COST, HURRY_COST, Interval, Status, Task
from rules.tasks.task_moves import end, leader_of, tell_of_a_conclusion

HAS_A_STUNT = (
    "The next Interval has its stunt already. Leave this one out, or drop that one on the task's card."
)


class Additions(NamedTuple):
    """What may be added to a pair."""

    bonus: int = 0
    successes: int = 0
    charm: int = 0
    fortitude: bool = False
    hurry: bool = False
    charms: str | None = None  # and spending, as typed
    stunt: int | None = None
    description: str | None = None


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
    """Works out an Interval that hasn't been taken, from the sheet, the assistants and the stunt as they now are.

    A lasting Charm raises its Static Value. Whatever is instant helps only a roll.
    """
    if interval.attempt.result:
        return interval
    own_bonuses = [each for each in interval.attempt.bonuses if each.name != ASSISTING]
    attempt = interval.attempt.but(bonuses=(*own_bonuses, *task.assistance), stunt=task.stunt)
    pool = static_pool(game, task, attempt)
    attribute, ability, *_ = pool.terms
    leader = leader_of(game, task)
    leader = bearing(leader, purchases_for(game, leader, attempt.spends, attempt.asked.terms))
    faster = add_up(leader.terms_for(Figure.FASTER, leader.traits_in(pool.terms)))
    return interval.but(attribute=attribute, ability=ability, pool=pool, attempt=attempt, faster=faster)


def static_pool(game: Game, task: Task, attempt: Attempt) -> Pool:
    """Returns the dice that set an Interval's Static Value."""
    return attempts.preview(game, leader_of(game, task), attempt).steady.plus("stunt", attempt.stunt.level)


def interval(game: Game, name: str | None, attribute: str, ability: str, additions: Additions) -> Task:
    task = own_task(game, name)
    game.go_to(task)
    game.require_control(leader_of(game, task))
    if additions.stunt is not None or additions.description:
        task = add_stunt(game, task, additions.description, additions.stunt)
    declared = declare(game, task, attribute, ability, additions)
    return work(game, task.but(place=game.place), declared)


def require_may_stunt(game: Game, task: Task) -> None:
    game.require_control(leader_of(game, task))
    _require_running(task)
    if task.stunt.description:
        raise Refusal(HAS_A_STUNT)


def add_stunt(game: Game, task: Task, description: str | None, level: int | None = None) -> Task:
    """Puts a stunt on the next Interval. With no level, it waits for the GM to rate it."""
    leader = game.require_control(leader_of(game, task))
    _require_running(task)
    claim = task.stunt
    if (description and claim.description) or (level is not None and claim.level):
        raise Refusal(HAS_A_STUNT)
    what = "a stunt"
    if level is not None:
        claim = claims.at_level(game, claim, level)
        what = f"a level {level} stunt"
    if description:
        claim = claims.describe(game, claim, description)
    game.tell(leader, "tries", f"{what}.", *claim.quoted)
    return game.put(task.but(stunt=claim))


def rate_stunt(game: Game, task: Task, level: int) -> Task:
    """Rates the next Interval's stunt, and takes that Interval if it waited for nothing else."""
    claim = claims.rate(game, task.stunt, level)
    task = game.put(task.but(stunt=claim if level else NO_CLAIM))
    if task.pending is None:
        return task
    try:
        interval = as_it_stands(game, task, task.pending)
        _require_affordable(game, task, interval)
    except Refusal:  # the card says why, and the leader chooses again
        return task
    return take_or_ask(game, task, interval)


def drop_stunt(game: Game, task: Task) -> Task:
    game.tell(game.require_control(leader_of(game, task)), "drops the stunt.")
    return game.put(task.but(stunt=NO_CLAIM))


def work(game: Game, task: Task, interval: Interval) -> Task:
    """Takes the leader's next Interval, unless something must be answered first."""
    game.require_control(leader_of(game, task))
    interval = as_it_stands(game, task, interval)
    require_possible(game, task, interval)
    return take_or_ask(game, task, interval)


def take_or_ask(game: Game, task: Task, interval: Interval) -> Task:
    leader = leader_of(game, task)
    stunt = interval.attempt.stunt
    if stunt.unrated or (stunt.level and task.rolls(interval)):
        game.tell(leader, "readies the next Interval.")
        return game.put(task.but(pending=interval))
    # A Hurry that falls short is asked about after its dice, unless it may finish the task by them.
    asked_after_the_dice = interval.hurry and task.bank(interval).open
    if task.slowed_by(interval) and not (asked_after_the_dice or interval.cut_short):
        game.tell(leader, "weighs a slower approach.")
        return game.put(task.but(pending=interval))
    return _take(game, task, interval)


def require_possible(game: Game, task: Task, interval: Interval) -> None:
    _require_running(task)
    if interval.pair in task.refused:
        raise Refusal(f"The GM has ruled that {interval.label} doesn't fit this task.")
    if task.exhausted(interval.pair) and not interval.fortitude:
        raise Refusal(
            f"{interval.label} is exhausted. Change a trait, or reuse it with fortitude for {FORTITUDE_COST} Willpower."
        )
    if interval.fortitude and not task.exhausted(interval.pair):
        raise Refusal(f"{interval.label} hasn't been used yet, so it needs no Fortitude. Leave that out.")
    if task.threat and interval.hurry:
        raise Refusal(
            "A Hurry can't save time in a Dramatic Challenge, where you roll for free. Leave it out."
        )
    if task.pair_owed not in (None, interval.pair) and not game.is_gm:
        raise Refusal(f"The GM has set the first pair: {' + '.join(task.first_pair or ())}.")
    _require_affordable(game, task, interval)


def _require_affordable(game: Game, task: Task, interval: Interval) -> None:
    leader = leader_of(game, task)
    ahead = attempts.preview(game, leader, interval.attempt)
    if ahead.pool != ahead.steady and not task.rolls(interval):
        if any(each.buys is Buys.UNWRITTEN for each in interval.attempt.spends):
            raise Refusal(
                "Charm dice only help a roll. Set hurry to roll this Interval, or put them under bonus."
            )
        raise Refusal(
            "This Interval isn't rolled, and motes or instant Charms only help a roll. Set hurry to roll it."
        )
    after_paying(leader, ahead.cost + Cost(willpower=interval.willpower))


def _require_running(task: Task) -> None:
    if task.status is Status.ASKED:
        raise Refusal("That task waits for the GM to give it a Rank.")
    if task.status is not Status.RUNNING:
        raise Refusal("That task is suspended. The GM can restart it with /dramatic resume.")
    if task.undecided_hurry:
        raise Refusal("The last Hurry is still undecided. Accept it or quit, on the task's card.")


def _take(game: Game, task: Task, interval: Interval, sure: bool = False) -> Task:
    """Pays for an Interval, rolls it if need be, and banks it, unless it is a Hurry that falls short.

    `sure` takes its stunt's successes in place of the roll.
    """
    leader = attendance.enter(game, leader_of(game, task))
    interval = as_it_stands(game, task, interval)
    if not interval.attempt.result:
        task = task.but(stunt=NO_CLAIM)  # this Interval has it now
    if interval.banked_already:
        task = task.but(intervals=task.intervals[:-1])
    fees = interval.attempt.fees
    if not interval.cut_short:
        close_last_roll(game, leader)
        if interval.fortitude:
            fees += (Purchase("Fortitude", Cost(willpower=FORTITUDE_COST)),)
        if interval.hurry:
            fees += (Purchase("Hurry", Cost(willpower=HURRY_COST)),)
    (paid,) = attempts.pay(game, leader, [interval.attempt.but(fees=fees)])
    interval = interval.but(attempt=paid)
    if task.rolls(interval):
        interval = _roll(game, task, interval, sure)
    if interval.hurry and not interval.instant and task.bank(interval).open:
        game.tell(leader, f"hurries and makes {interval.successes}, which isn't Instant.")
        return game.put(task.but(pending=interval))
    return bank(game, task, interval)


def _roll(game: Game, task: Task, interval: Interval, sure: bool) -> Interval:
    """Rolls an Interval that has been paid for. Outside a Challenge, it is Instant if it beats its Static Value."""
    attempt = attempts.throw(game, interval.attempt, sure)
    attempts.note_dice(game, leader_of(game, task), attempt)
    instant = attempt.settled.total > interval.static_value and not task.threat
    return interval.but(attempt=attempt, instant=instant)


def bank(game: Game, task: Task, interval: Interval) -> Task:
    """Adds an Interval's successes to the task, and tells of it."""
    leader = leader_of(game, task)
    progress = task.bank(interval).progress
    if leader.npc:
        game.tell(leader, f"reaches {progress}.")
    banked = f"banks {interval.successes}"
    if interval.instant:
        banked += " in an Instant"
    if task.is_tangent(interval.pair):
        banked += " on a tangent"
    game.tell_of(leader, leader, f"{banked} with", leader.words.but(text=interval.label), f": {progress}.")
    if interval.attempt.stunt and not interval.reward:
        interval = _reward_its_stunt(game, task, interval)
    task = task.bank(interval)
    tell_of_a_conclusion(game, task)
    if interval.ends_the_task and task.open:
        return end(game, task)
    return game.put(task)


def _reward_its_stunt(game: Game, task: Task, interval: Interval) -> Interval:
    leader = leader_of(game, task)
    claim = interval.attempt.stunt
    with game.following(task):
        game.note(
            leader, f"works at a task with a level {claim.level} stunt.", *claim.quoted, story=Story.STUNT
        )
    if not interval.successes:
        return interval
    result = interval.attempt.settled.but(receipt=NO_RECEIPT)  # the task's card shows that
    if not interval.thrown:
        result = Result(interval.pool, taken=interval.successes)
    attempt = interval.attempt.but(result=result)
    return interval.but(reward=stunt_moves.reward_on_its_own_card(game, task, leader, attempt))


def go_ahead(game: Game, task: Task, sure: bool = False) -> Task:
    """Takes the Interval that waits, or accepts the Hurry and its time. `sure` takes a stunt's successes."""
    game.require_control(leader_of(game, task))
    if task.pending is None:
        raise Refusal("Nothing is waiting to be confirmed.")
    if task.undecided_hurry:
        return bank(game, task, task.undecided_hurry)
    return _take(game, task, task.pending, sure)


def think_again(game: Game, task: Task) -> Task:
    """Drops the Interval that was waiting to be confirmed."""
    leader = game.require_control(leader_of(game, task))
    game.tell(leader, "thinks again.")
    return game.put(task.but(pending=None).with_status_updated())


def draft_of(game: Game, task: Task) -> Draft:
    """Returns the mover's draft of the task's next Interval. A new one starts from the GM's first pair."""
    purpose = f"{task.id} {len(task.intervals)}"
    attribute, ability = task.pair_owed or ("", "")
    new = Draft(game.me.id, task.leader, purpose, attribute, ability, id="new")
    return drafts.draft_of(game, leader_of(game, task), purpose) or new


def interval_of(game: Game, task: Task, draft: Draft) -> Interval:
    """Returns the Interval that a draft with a whole pair asks for. An exhausted pair brings Fortitude."""
    interval = declare(game, task, draft.attribute, draft.ability, Additions())
    specialties = [
        Term(each.name, each.rating, Role.SPECIALTY)
        for each in specialties_of(draft.ability, leader_of(game, task))
        if each.name in draft.specialties
    ]
    asked = interval.attempt.asked.adding(tuple(specialties), ())
    attempt = interval.attempt.but(asked=asked, spends=draft.spends)
    interval = interval.but(attempt=attempt, fortitude=task.exhausted(interval.pair))
    return as_it_stands(game, task, interval)
