"""Choosing a defence, or guarding, with a blow already falling."""

from functools import partial

from rules.characters.character import Character
from rules.characters.equipment import UNARMED
from rules.characters.excellency import require_within_cap
from rules.checks import modifiers
from rules.checks.modifiers import Declared
from rules.combat import action_moves, outlook, settling
from rules.combat.answer_moves import current_attack, modify, opened_for, urgency
from rules.combat.attack import Attack, Side
from rules.combat.defence import NO_DEFENCE, Defence, defences, legal_defences, require_legal
from rules.combat.exchange import Exchange, exchanges
from rules.combat.fight import Fight
from rules.core.errors import Refusal
from rules.core.text import fold, pick
from rules.table.game import Game


def side_to_defend(game: Game, attack: Attack) -> Side:
    """The blow that the mover would answer first."""

    def is_somebody_elses(side: Side) -> bool:
        return not game.me.answers_for(game.get(Character, attack.check(side).character).decider)

    sides = [side for side in attack.sides if side.defending]
    return min(sides, key=lambda side: (is_somebody_elses(side), urgency(attack, side)))


def choose_defence(game: Game, attack: Attack, number: int, chosen: Defence) -> Attack:
    return settling.carry_on(game, _change_defence(game, attack, number, chosen))


def _change_defence(game: Game, attack: Attack, number: int, chosen: Defence) -> Attack:
    defender = game.require_control(game.get(Character, attack.blows[number].defender))
    attack = opened_for(game, attack, Side(number, defending=True))
    exchange = exchanges(game, attack)[number]
    if exchange.blow.defence.chance:
        raise Refusal("A chance roll is final, so the defence can't be changed.")
    require_legal(chosen, exchange.defender.stance, exchange.blow.harm)
    blow = outlook.defending_by(exchange, chosen).blow
    if chosen != NO_DEFENCE:
        require_within_cap(defender, blow.defence.terms, blow.defence.motes)
        game.tell_of(defender, defender, "changes defence:", defender.words.but(text=str(chosen)), ".")
        return attack.with_blow(number, blow.but(stood=False))
    game.tell(defender, "declines to defend, and so takes no onslaught from it.")
    # If that has made it worse, they get to see so, and to think again.
    return attack.with_blow(number, blow.but(stood=blow.hits and blow.gravity == exchange.blow.gravity))


def defend(game: Game, fight: Fight, how: str | None, declared: Declared) -> Attack:
    """Change the defence, spend something on it, or both, by command."""
    attack = current_attack(game, fight)
    side = side_to_defend(game, attack)
    game.require_control(game.get(Character, attack.check(side).character))
    spending = declared != Declared()
    if how is None and not spending:
        raise Refusal("Say how you defend, or what you spend on it. To let it stand, use /fight next.")
    if how is not None:
        chosen = _read_defence(how, exchanges(game, attack)[side.blow])
        attack = _change_defence(game, attack, side.blow, chosen)
    if not spending:
        return settling.carry_on(game, attack)
    return modify(game, attack, side, partial(modifiers.declare, declared=declared))


def _read_defence(text: str, exchange: Exchange) -> Defence:
    """Find a defence by its name or its weapon's. `parry` alone means the best parry."""
    defender = exchange.defender.sheet
    known = list(defences(defender))
    if fold(text) == "parry":
        legal = legal_defences(defender, exchange.defender.stance, exchange.blow.harm)
        # With no legal parry, an illegal one is returned, so that the refusal can say what forbids it.
        return next(defence for defence in [*legal, *known] if defence.is_parry)
    names = {str(defence): defence for defence in known}
    names["decline"] = NO_DEFENCE
    names["none"] = NO_DEFENCE
    for weapon in (*defender.weapons, UNARMED):
        parry = Defence.parry_with(weapon)
        if parry in known:
            names[weapon.name] = parry
    return pick(text, names, "defence")


def guard(game: Game, attack: Attack, number: int) -> Attack:
    """The defender declares Guard early, with the blow already falling."""
    defender = game.get(Character, attack.blows[number].defender)
    action_moves.guard(game, game.get(Fight, attack.fight), [defender])
    return settling.carry_on(game, attack)
