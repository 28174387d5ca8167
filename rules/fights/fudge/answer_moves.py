"""Answering an attack after its dice: adding to either side, choosing a defence, and letting it stand."""

from functools import partial

from rules.characters.character import Character
from rules.characters.costs import FREE, Purchase
from rules.characters.health import Severity, Wound
from rules.charms.pricing import EXCELLENCY, require_within_cap
from rules.checks import modifiers
from rules.checks.modifiers import NOTHING_DECLARED, Declared, Modifier
from rules.core.errors import Refusal
from rules.fights.defences import NO_DEFENCE, Defence, read_defence, why_not
from rules.fights.fight import Fight
from rules.fights.fudge import settling, stance_moves
from rules.fights.fudge.attack import Attack, Side
from rules.fights.fudge.defence import defences
from rules.fights.fudge.exchange import defending_by, exchanges
from rules.fights.fudge.wound_moves import name_wound
from rules.rolls import stunt as claims
from rules.table.game import Game


def latest_attack(game: Game, fight: Fight) -> Attack | None:
    """Returns the fight's open attack, or else its last, while that can still be added to."""
    for attack in game.all(Attack):
        if attack.fight == fight.id and (attack.revisable or not attack.done):
            return attack
    return None


def may_add(attack: Attack, side: Side, is_gm: bool) -> bool:
    """Returns whether a side may be added to. A player who let a settled blow stand may add only to their own hit."""
    if not attack.done:
        return True
    blow = attack.blows[side.blow]
    return attack.revisable and (is_gm or not blow.stood or (blow.hits and not side.defending))


def _opened_for(game: Game, attack: Attack, side: Side) -> Attack:
    if not may_add(attack, side, game.is_gm):
        raise Refusal("That attack's result has been accepted, so only the GM can add to it.")
    if attack.done:
        return settling.reopen(game, attack)
    return attack


def sides_of(attack: Attack, character: str) -> list[Side]:
    """Returns a character's sides of an attack, with the first that waits for them at the front."""
    theirs = [side for side in attack.sides if attack.check(side).character == character]
    return sorted(theirs, key=lambda side: urgency(attack, side))


def urgency(attack: Attack, side: Side) -> int:
    """Returns a sort key: a side that is waited for comes first, and then one that is losing."""
    blow = attack.blows[side.blow]
    if not blow.is_losing(side.defending):
        return 2
    if blow.awaited:
        return 0
    return 1


def modify(game: Game, attack: Attack, side: Side, modifier: Modifier) -> Attack:
    attack = _opened_for(game, attack, side)
    old = attack.check(side)
    new = modifier(game, old)
    if not new.terms and (new.items != old.items or new.stunt.unrated):  # soak needs no defence
        raise Refusal("There is no defence to add to. Choose one first, with /fight defend.")
    return settling.work_out(game, attack.with_check(side, new))


def rate_stunt(game: Game, attack: Attack, level: int) -> Attack:
    """Rates the first stunt that waits, for all of a group who share it. Level 0 is no stunt."""
    return settling.work_out(game, _rated(game, attack, level))


def _rated(game: Game, attack: Attack, level: int) -> Attack:
    first = attack.unrated
    assert first
    waiting = attack.check(first).stunt
    rated = claims.rate(game, waiting, level)
    for side in attack.sides:
        check = attack.check(side)
        if check.stunt == waiting and side.defending == first.defending:
            attack = attack.with_check(side, modifiers.with_claim(game, check, rated))
    if attack.needs_its_stunt and not level and not first.defending:
        game.tell("With no stunt, the attack has only its first target.")
        return attack.but(blows=attack.blows[:1], needs_its_stunt=False)
    return attack


def stand(game: Game, attack: Attack, every_blow: bool = True, decider: str | None = None) -> Attack:
    """Accepts the blows that wait for the mover, or only the first. The GM may do so for anyone."""
    if attack.unrated:
        raise Refusal("The GM has a stunt to rate first.")
    decider = decider or _who_stands(game, attack)
    mine = [number for number, blow in enumerate(attack.blows) if blow.awaited == decider]
    if not every_blow:
        mine = mine[:1]
    for id in dict.fromkeys(attack.blows[number].losing.character for number in mine):
        game.tell(game.require_control(game.get(Character, id)), "lets the attack stand.")
    for number in mine:
        attack = attack.with_blow(number, attack.blows[number].but(stood=True))
    return settling.work_out(game, attack)


def _who_stands(game: Game, attack: Attack) -> str:
    for decider in game.me.id, game.me.decider:
        if decider in attack.waits_on:
            return decider
    return attack.waits_on[0]


def time_up(game: Game, attack: Attack) -> Attack:
    game.tell("Time is up, so the attack stands.")
    return let_all_stand(game, attack)


def let_all_stand(game: Game, attack: Attack) -> Attack:
    """Settles every blow on the dice that it was declared with. A stunt that is still unrated is rated 0."""
    while attack.unrated:
        attack = _rated(game, attack, 0)
    blows = tuple(blow.but(stood=True) for blow in attack.blows)
    return settling.work_out(game, attack.but(blows=blows))


def wound_to_name(game: Game, attack: Attack, number: int) -> Wound:
    """Returns the wound to name. The wounded player names a consequence, and the attacker says what Taken Out is."""
    blow = attack.blows[number]
    namer = blow.attacker if blow.landed is Severity.TAKEN_OUT else blow.defender
    victim = game.get(Character, blow.defender)
    if not (game.is_gm and victim.npc):
        game.require_control(game.get(Character, namer))
    unnamed = [each for each in victim.health.wounds if each.severity is blow.landed and not each.name]
    if not unnamed:
        raise Refusal("That wound has a name already, or has healed.")
    return unnamed[-1]


def describe_wound(game: Game, attack: Attack, number: int, name: str) -> Attack:
    blow = attack.blows[number]
    words = name_wound(game, game.get(Character, blow.defender), wound_to_name(game, attack, number), name)
    snapshots = [
        each.but(health_after=game.get(Character, each.combatant.character).health)
        for each in attack.snapshots
    ]
    return game.put(attack.with_blow(number, blow.but(wound_name=words)).but(snapshots=tuple(snapshots)))


def side_to_defend(game: Game, attack: Attack) -> Side:
    """Returns the blow that the mover would answer first, and refuses if none is theirs to answer."""

    def is_somebody_elses(side: Side) -> bool:
        return not game.me.answers_for(game.get(Character, attack.check(side).character).decider)

    sides = [side for side in attack.sides if side.defending]
    first = min(sides, key=lambda side: (is_somebody_elses(side), urgency(attack, side)))
    game.require_control(game.get(Character, attack.check(first).character))
    return first


def choose_defence(game: Game, attack: Attack, number: int, chosen: Defence) -> Attack:
    return settling.work_out(game, _change_defence(game, attack, number, chosen))


def _change_defence(game: Game, attack: Attack, number: int, chosen: Defence) -> Attack:
    defender = game.require_control(game.get(Character, attack.blows[number].defender))
    attack = _opened_for(game, attack, Side(number, defending=True))
    exchange = exchanges(game, attack)[number]
    if exchange.blow.defence.chance:
        raise Refusal("A chance roll is final, so the defence can't be changed.")
    rule = why_not(chosen, exchange.defender.stance, exchange.blow.threat)
    if rule:
        raise Refusal(rule)
    blow = defending_by(exchange, chosen).blow
    if chosen != NO_DEFENCE:
        spent = Purchase(EXCELLENCY, FREE, by_the_mote=blow.defence.motes)
        require_within_cap(defender, blow.defence.terms, [spent])
        game.tell_of(defender, defender, "changes defence:", defender.words.but(text=str(chosen)), ".")
        return attack.with_blow(number, blow.but(stood=False))
    game.tell(defender, "declines to defend, and so takes no onslaught from it.")
    # If that has made it worse, they get to see so, and to think again.
    return attack.with_blow(number, blow.but(stood=blow.hits and blow.gravity == exchange.blow.gravity))


def defend(game: Game, attack: Attack, how: str | None, declared: Declared) -> Attack:
    """Changes the defence, spends something on it, or both, by command."""
    side = side_to_defend(game, attack)
    if how is not None:
        exchange = exchanges(game, attack)[side.blow]
        # The illegal ones are found too, so that the refusal can say what forbids them.
        chosen = read_defence(how, [*exchange.legal_defences, *defences(exchange.defender.sheet)])
        attack = _change_defence(game, attack, side.blow, chosen)
    if declared == NOTHING_DECLARED:
        return settling.work_out(game, attack)
    return modify(game, attack, side, partial(modifiers.declare, declared=declared))


def guard(game: Game, attack: Attack, number: int) -> Attack:
    """Declares Guard early for the defender, with the blow already falling."""
    defender = game.get(Character, attack.blows[number].defender)
    stance_moves.guard(game, game.get(Fight, attack.fight), [defender])
    return settling.work_out(game, attack)
