"""The effects that change how a pool of d10s is thrown and counted, or that lift its penalties."""

from collections.abc import Collection, Sequence

from rules.characters.effects import WOUNDS, Effect, Figure, terms_for
from rules.dice.pools import Pool
from rules.dice.terms import Role, Term

EXALTED_DIE = 10
_NO_PENALTIES = ("accuracy", "defence")  # they are a weapon's own figures


def with_dice_effects(pool: Pool, effects: Sequence[Effect], occasions: Collection[str]) -> Pool:
    """Returns a pool that has all its dice, as these effects change it. Damage and other plain counts take none."""
    if pool.doubles is None or pool.sides != EXALTED_DIE:
        return pool

    def amounts(figure: Figure) -> list[int]:
        return [term.value for term in terms_for(figure, effects, occasions)]

    pool = pool.but(
        terms=without_penalties(pool.terms, effects, occasions),
        target=min(amounts(Figure.TARGET), default=pool.target),
        doubles=min([pool.doubles, *amounts(Figure.DOUBLES)]),
        rerolls=max([pool.rerolls, *amounts(Figure.REROLL_LOW)]),
        twice=pool.twice or bool(amounts(Figure.REROLL)),
    )
    for term in terms_for(Figure.CONVERTED, effects, occasions):
        dice = min(term.value, pool.size)
        pool = pool.adding((term.but(value=-dice),), (term.but(value=dice),))
    return pool


def without_penalties(
    terms: tuple[Term, ...], effects: Sequence[Effect], occasions: Collection[str]
) -> tuple[Term, ...]:
    """Returns the terms with each penalty that is ignored worth nothing, and labelled with what lifts it."""
    lifting_all = terms_for(Figure.NO_PENALTIES, effects, occasions)
    lifting_wounds = terms_for(Figure.NO_WOUNDS, effects, occasions) + lifting_all
    kept = []
    for term in terms:
        lifting = lifting_wounds if term.name == WOUNDS else lifting_all
        if lifting and term.value < 0 and term.role is Role.OTHER and term.name not in _NO_PENALTIES:
            name = f"{term.name or 'penalty'} (ignored by {lifting[0].name})"
            term = Term(name, 0, authors=term.authors + lifting[0].authors)
        kept.append(term)
    return tuple(kept)
