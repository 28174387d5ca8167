"""Turning what a command declares, such as a stunt and motes, into an attempt on d10s."""

from rules.characters.character import Character
from rules.characters.costs import Purchase
from rules.charms.prices import read_cost
from rules.checks.modifiers import LARGEST_BONUS, MOST_BONUSES, Declared
from rules.core import limits
from rules.dice.notation import read_spends
from rules.dice.spending import Buys, Spend
from rules.dice.terms import Term
from rules.rolls import stunt as claims
from rules.rolls.attempts import Attempt
from rules.table.game import Game
from rules.table.pool_words import names_for


def with_declared(game: Game, roller: Character, attempt: Attempt, declared: Declared) -> Attempt:
    attempt = attempt.spending(*read_spends(declared.charms, names_for(game, roller)))
    if declared.motes:
        attempt = attempt.spending(Spend(Buys.EXCELLENCY, amount=declared.motes))
    if declared.virtue:
        attempt = attempt.spending(Spend(Buys.VIRTUE, declared.virtue))
    if declared.stunt:
        attempt = attempt.but(stunt=claims.at_level(game, attempt.stunt, declared.stunt))
    if declared.description:
        attempt = attempt.but(stunt=claims.describe(game, attempt.stunt, declared.description))
    if not (declared.bonus or declared.cost):
        return attempt
    limits.at_most(len(attempt.bonuses) + 1, MOST_BONUSES, "bonuses on a roll")
    limits.within(declared.bonus, -LARGEST_BONUS, LARGEST_BONUS, "A bonus")
    label = game.words(declared.label or "bonus", "a label", limits.NAME)
    bonus = Term(label.text, declared.bonus, authors=(label.by,))
    fee = Purchase("", read_cost(declared.cost or "", [each.name for each in roller.tracks]))
    return attempt.but(bonuses=(*attempt.bonuses, bonus), fees=(*attempt.fees, fee))
