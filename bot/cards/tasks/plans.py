"""A plan for a task, or the Eyeballing figures where there is no sheet to plan from."""

from bot.cards.kit.card import Card
from bot.cards.kit.text import bold, percent, plain, small, working
from bot.cards.tasks.next_interval import instant_chance
from bot.cards.tasks.tasks import deadline_lines
from rules.core.text import count, listing
from rules.tasks import planner
from rules.tasks.planner import Plan, Question
from rules.tasks.scales import RANKS, average_needed, successes_needed
from rules.tasks.task import FORTITUDE_COST, Task

FURTHER_POINTS = 5  # how much Willpower beyond the budget a plan looks at


def plan_card(question: Question | None, rank: int | None) -> Card:
    """Answers the question, which is None with no sheet. Planning is slow, so this runs apart from the database."""
    if question is None:
        return _eyeballing_card(rank, "With a sheet, this finds the fastest pairs.")
    if not question.task.abilities:
        advice = "**Which Abilities fit?** Tick them on the task's card, or give them as `traits`."
        return _eyeballing_card(question.task.rank, advice)
    return _fastest_card(question)


def _eyeballing_card(only_rank: int | None, advice: str) -> Card:
    lines = [advice, ""]
    lines.append("Meanwhile, here is the average Static Value that finishes a task on Fortitude alone.")
    for rank in RANKS:
        if only_rank not in (None, rank):
            continue
        need = successes_needed(rank)
        lines.append(f"**Rank {rank}** ({need} successes)")
        for intervals in (2, 3, 5):
            willpower = (intervals - 1) * FORTITUDE_COST
            lines.append(
                f"{average_needed(need, intervals)} in {intervals} Intervals, for {willpower} Willpower"
            )
    return Card("Eyeballing it", lines, private=True)


def _fastest_card(question: Question) -> Card:
    task = question.task
    plan = planner.fastest(task, question.pairs, question.willpower)
    budget = f"a budget of {question.willpower} Willpower"
    lines = []
    if question.whole_sheet:
        lines.append("⚠️ This holds only if every Ability fits the task. Give those that do as `traits`.")
    if task.intervals:
        lines.append(f"{bold(task.goal)} is at {task.progress}.")
    if plan:
        lines.append(
            f"**{plan.finished.elapsed}** in all, in {count(len(plan.steps), 'more Interval')},"
            f" spending {plan.willpower} of {budget}."
        )
        lines += _step_lines(task, plan)
    else:
        lines.append(f"**These traits can't finish it** on {budget}.")
    known_to_fit = () if question.whole_sheet else task.abilities
    lines += deadline_lines(task.but(abilities=known_to_fit), question.leader, question.pairs)
    lines += ["", "**More Willpower**", *_savings(question, plan)]
    if task.threat:
        lines.append(
            "In a Dramatic Challenge every Interval is rolled, so these Static Values are only a guide."
        )
    title = f"{plain(question.leader.name)}: a plan for Rank {task.rank}"
    if not question.whole_sheet:
        lines.append(small(f"It uses only {plain(listing(task.abilities))}."))
    return Card(title, lines, private=True)


def _step_lines(task: Task, plan: Plan) -> list[str]:
    lines = []
    for n, step in enumerate(plan.steps, start=len(task.intervals) + 1):
        line = f"`{n}` {working(step.pool.terms)} → **{step.static_value}**"
        if step.fortitude:
            line += " with Fortitude"
        if not task.threat:
            line += f" · Hurry: {percent(instant_chance(step))} Instant"
        lines.append(line)
    return lines


def _savings(question: Question, within_budget: Plan | None) -> list[str]:
    """Says what each further point of Willpower would save over the one before."""
    lines = []
    useless_points = 0
    previous = within_budget
    for extra in range(1, FURTHER_POINTS + 1):
        plan = planner.fastest(question.task, question.pairs, question.willpower + extra)
        if plan is None:
            lines.append(f"+{extra}: still can't finish")
        elif previous is None:
            lines.append(f"+{extra}: {plan.finished.elapsed}")
        elif plan.length == previous.length:
            lines.append(f"+{extra}: saves nothing more")
            useless_points += 1
        else:
            lines.append(f"+{extra}: {plan.finished.elapsed} instead of {previous.finished.elapsed}")
        previous = plan
    if useless_points == FURTHER_POINTS:
        return [f"Up to {FURTHER_POINTS} more would save nothing."]
    return lines
