"""What an effect does for a check, an attack or a defence."""

from collections.abc import Sequence

from rules.characters.character import Character
from rules.characters.costs import Purchase
from rules.characters.effects import ATTACKS, DEFENDING, INITIATIVE, MOBILITY, Effect, Figure, terms_for
from rules.charms.kinds import Bears, figures_that
from rules.charms.pricing import on_one_roll
from rules.checks.check import A_SUCCESS, Check
from rules.dice.terms import Term

# What else can matter on each occasion. The attack that the check is part of works these out.
_BESIDES = {
    ATTACKS: (*figures_that(Bears.ON_AN_ATTACK), Figure.ACTIONS),
    DEFENDING: (*figures_that(Bears.ON_A_DEFENCE), Figure.TRAIT),
}


def occasions(character: Character, check: Check) -> set[str]:
    return {check.occasion, *check.circumstances, *character.traits_in(check.terms)}


def _added_to(character: Character, check: Check, effects: Sequence[Effect]) -> tuple[Term, ...]:
    """Returns what these effects add to a check's total."""
    now = occasions(character, check)
    successes = terms_for(Figure.SUCCESSES, effects, now)
    doubled = tuple(term.but(value=term.value * A_SUCCESS) for term in successes)
    return terms_for(Figure.ROLL, effects, now) + doubled


def with_what_is_on(character: Character, check: Check) -> Check:
    """Returns the check, with the lasting effects that are on its character now."""
    if check.occasion != INITIATIVE:  # a fight follows those traits by itself
        check = check.but(terms=tuple(_boosted(character, term) for term in check.terms))
    if check.occasion == DEFENDING:
        return check
    return check.but(effects=_added_to(character, check, character.effects))


def _boosted(character: Character, term: Term) -> Term:
    if term.trait or character.boosts(term.name):
        return character.term(term.trait or term.name, term.role)
    return term


def what_it_does(
    character: Character, check: Check, purchase: Purchase
) -> tuple[tuple[Term, ...], list[Effect]]:
    """Returns what a Charm adds to this check's total, and its other effects that bear on it."""
    now = occasions(character, check)
    figures = _BESIDES.get(check.occasion, ())
    others = [
        each for each in purchase.effects if each.figure in figures and each.applies_to(each.figure, now)
    ]
    if check.occasion == DEFENDING:  # it isn't rolled, and with no defence there is nothing to add to
        return (), [each for each in others if check.terms or each.figure is not Figure.DEFENCE]
    if check.occasion == ATTACKS and not check.dice:
        others += [each for each in purchase.effects if each.applies_to(Figure.TRAIT, [MOBILITY])]
    return _added_to(character, check, on_one_roll(purchase)), others


def comes_before_the_dice(character: Character, check: Check, purchase: Purchase) -> bool:
    """Returns whether to offer something before a check is rolled: motes, or a Charm that fits."""
    if purchase.is_charm:
        return any(what_it_does(character, check, purchase))
    return bool(purchase.by_the_mote)
