"""What can be declared before the dice, such as a stunt and motes, and how that becomes an attempt on d10s."""

from rules.characters.character import Character
from rules.characters.costs import Purchase
from rules.characters.effects import ATTACKS
from rules.characters.wielding import skill_for, skill_terms, typed_attack, weapons_of
from rules.charms.kinds import Bears, bears
from rules.charms.pricing import on_one_roll, usable
from rules.checks.modifiers import MOST_BONUSES, Declared, read_bonus
from rules.core import limits
from rules.core.errors import Refusal
from rules.dice.notation import read_spends
from rules.dice.spending import Buys, Spend
from rules.rolls import stunt as claims
from rules.rolls.attempts import Attempt
from rules.rolls.offers import Offer, offers
from rules.table.game import Game
from rules.table.paying import can_pay
from rules.table.pool_words import charms_of, names_for


def attack_offers(game: Game, attacker: Character) -> list[Offer]:
    """Returns what a character could buy for an attack with any of their weapons. Repeats come last."""
    weapons = weapons_of(attacker)
    skills = [skill_for(attacker, weapon) for weapon in weapons]
    occasions = {ATTACKS, "Strength", "Dexterity", *skills}
    bearings = {Bears.ON_ANY_ROLL, Bears.ON_AN_ATTACK, Bears.ON_THE_TURN}
    if attacker.fights.uses_d10s:
        bearings.add(Bears.ON_D10S)

    def helps(purchase: Purchase) -> bool:
        effects = on_one_roll(purchase)
        return any(bears(each) in bearings and each.applies_to(each.figure, occasions) for each in effects)

    try:
        typed = typed_attack(attacker, weapons[0])
        terms = (typed,) if typed else skill_terms(attacker, weapons[0], "Dexterity")
    except Refusal:  # the attack itself will say what the sheet lacks
        return []
    found = offers(game, attacker, terms, (), helps)
    if not attacker.fights.uses_d10s:  # whatever else there is can wait until the dice are seen
        found = [each for each in found if each.spend.buys in (Buys.CHARM, Buys.EXCELLENCY)]
    found += _left_to_the_gm(game, attacker)
    return sorted(found, key=lambda each: each.spend.buys is Buys.CHARM and each.spend.amount > 1)


def _left_to_the_gm(game: Game, attacker: Character) -> list[Offer]:
    """Returns the instant Charms with a price and no effect that the bot works out, since any might help."""
    found = []
    for charm in charms_of(game, attacker):
        purchase = usable(charm, attacker)
        if purchase and not purchase.effects and purchase.lasts.instant and can_pay(attacker, purchase.cost):
            found.append(Offer(Spend(Buys.CHARM, charm.name), purchase))
    return found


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
    bonus, cost = read_bonus(game, roller, declared)
    return attempt.but(bonuses=(*attempt.bonuses, bonus), fees=(*attempt.fees, Purchase("", cost)))
