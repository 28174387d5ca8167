"""The pairs on a leader's sheet, which of them fit a task, and the best to take next."""

from contextlib import suppress
from itertools import product

from rules.characters.character import Character
from rules.characters.effects import Figure, terms_for
from rules.core.errors import Refusal
from rules.dice.pools import Pool
from rules.dice.terms import Role, add_up
from rules.rolls import attempts
from rules.rolls.attempts import Attempt
from rules.rolls.dice_effects import with_dice_effects
from rules.sheets.making import usual_abilities
from rules.table.pool_words import can_fill, find_half, find_names
from rules.tasks.task import Interval, Task


def halves(leader: Character, role: Role) -> list[str]:
    """Returns the traits on a sheet that can be that half of a pair. Those that usually are come first."""
    names = [name for name in leader.traits if can_fill(role, name, leader)]
    return sorted(names, key=lambda name: (leader.role(name) is not role, -leader.traits[name], name))


def attributes_of(leader: Character) -> list[str]:
    return [name for name in leader.traits if leader.role(name) is Role.ATTRIBUTE]


def abilities_of(leader: Character) -> list[str]:
    """Returns the Abilities on a sheet, the highest first."""
    return [name for name in halves(leader, Role.ABILITY) if leader.role(name) is Role.ABILITY]


def abilities_on_offer(leader: Character) -> list[str]:
    """Returns the traits on a sheet that can be an Ability, and then the other Abilities of its game."""
    return list(dict.fromkeys([*halves(leader, Role.ABILITY), *usual_abilities(leader)]))


def read_abilities(text: str, leader: Character) -> tuple[str, ...]:
    names = find_names(text, leader)
    for name in names:
        if not can_fill(Role.ABILITY, name, leader):
            raise Refusal(f"{name} isn't an Ability. Name only the Abilities that fit, such as Craft, Lore.")
    if not names:
        raise Refusal("Name at least one Ability that fits, such as Craft, Lore.")
    return tuple(dict.fromkeys(find_half(name, leader, Role.ABILITY)[0] for name in names))


def fitting_pairs(leader: Character, task: Task) -> list[Interval]:
    """Returns a plain Interval for each pair that fits the task, unless the GM has refused it."""
    attributes = {name: leader.term(name, Role.ATTRIBUTE) for name in attributes_of(leader)}
    abilities = {name: leader.term(name, Role.ABILITY) for name in task.abilities}
    pairs = [pair for pair in product(attributes, abilities) if pair[0] not in task.unfit]
    if task.first_pair and task.first_pair not in pairs:
        first, second = task.first_pair
        with suppress(Refusal):  # the sheet has lost that Attribute
            attributes[first] = leader.term(first, Role.ATTRIBUTE)
            abilities[second] = leader.term(second, Role.ABILITY)
            pairs.append(task.first_pair)
    effects = leader.effects
    intervals = []
    for pair in pairs:
        if pair in task.refused or pair[0] == pair[1]:
            continue
        attribute, ability = attributes[pair[0]], abilities[pair[1]]
        asked = Pool((attribute, ability))
        traits = leader.traits_in(asked.terms)
        pool = attempts.adding_effects(asked, effects, traits).adding(task.assistance, ())
        if leader.lasting:
            pool = with_dice_effects(pool, effects, traits)
        faster = add_up(terms_for(Figure.FASTER, effects, traits))
        intervals.append(Interval(pair, attribute, ability, pool, Attempt(asked), faster=faster))
    return intervals


def owed(task: Task, pairs: list[Interval]) -> list[Interval]:
    """Returns the Interval of the GM's first pair, if that is still to be taken."""
    return [each for each in pairs if each.pair == task.pair_owed]


def with_the_stunt(task: Task, interval: Interval) -> Interval:
    return interval.but(pool=interval.pool.plus("stunt", task.stunt.level))


def ways_to_begin(task: Task, pairs: list[Interval]) -> list[tuple[Interval, ...]]:
    """Returns each way that a plan could start: with the GM's first pair, with a rated stunt, or freely."""
    first = owed(task, pairs)
    if not task.stunt.level:
        return [tuple(first)]
    # What a stunt adds depends only on whether the pool is odd, so it is tried on the best pair of each sort.
    best = {}
    for each in sorted(first or pairs, key=lambda pair: pair.static_value):
        exhausted = task.exhausted(each.pair)
        best[each.dots, each.pool.size % 2, exhausted] = each.but(fortitude=exhausted)
    return [(with_the_stunt(task, each),) for each in best.values()]


def best_first(task: Task, pairs: list[Interval]) -> list[Interval]:
    """Sorts pairs: first those that keep the task's pace, and then those that bank the most."""
    pace = task.dots
    return sorted(pairs, key=lambda each: (-min(each.dots, pace), -each.static_value, -each.pool.size))
