import pytest

from rules.characters.costs import Cost
from rules.characters.reserves import Reserve
from rules.charms.prices import read_cost
from rules.charms.using import pay
from rules.core.errors import Refusal


@pytest.mark.parametrize(
    ("typed", "cost"),
    [
        ("3m", Cost(motes=3)),
        ("5m, 1wp", Cost(motes=5, willpower=1)),
        ("3 Motes and 1 Willpower", Cost(motes=3, willpower=1)),
        ("2m + 2m", Cost(motes=4)),
        ("free", Cost()),
    ],
)
def test_costs_as_people_type_them(typed, cost):
    assert read_cost(typed) == cost


@pytest.mark.parametrize("typed", ["3", "m", "3 mangoes", "-1m"])
def test_what_is_not_a_cost_is_refused(typed):
    with pytest.raises(Refusal, match="as a cost"):
        read_cost(typed)


def test_a_cost_is_paid_whole_or_not_at_all(top):
    mel = top.sheet("Ann", "Mel", "Essence 2, Willpower 2, Motes 10", exalt="Solar")
    game = top.game("Ann")
    with pytest.raises(Refusal, match="costs 3 Willpower, and Mel has 2"):
        pay(game, mel, Cost(motes=4, willpower=3))
    assert (game.changed, game.events) == ({}, [])
    paid = pay(game, mel, Cost(motes=4, willpower=2))
    assert (paid.has(Reserve.MOTES), paid.has(Reserve.WILLPOWER)) == (6, 0)
