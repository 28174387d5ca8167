"""Working out an attack's blows, and what either side could still do about them. Nothing here changes the game."""

from dataclasses import dataclass, replace

from rules.characters.character import Character
from rules.characters.effects import ARMOUR, DEFENDING, Figure, terms_for
from rules.characters.equipment import Range
from rules.charms.kinds import Bears, bears
from rules.checks import options
from rules.checks.check import Check
from rules.checks.fitting import occasions, with_what_is_on
from rules.checks.options import Option
from rules.dice.terms import Term, add_up
from rules.fights.attacking import is_waited_for
from rules.fights.coordination import is_committed
from rules.fights.defences import Defence, pressure, why_not
from rules.fights.fight import Combatant, Condition, Fight, Phase
from rules.fights.fudge.attack import Attack, Blow
from rules.fights.fudge.defence import best_defence, defences, floor, legal_defences, stance_effects
from rules.table.game import Game

LUCKY = (1, 1)


@dataclass(frozen=True)
class Fighter:
    sheet: Character
    stance: Combatant


@dataclass(frozen=True)
class Exchange:
    """A blow, with both sides as they are when it falls."""

    blow: Blow
    attacker: Fighter
    defender: Fighter

    def fighter(self, defending: bool) -> Fighter:
        if defending:
            return self.defender
        return self.attacker

    def with_blow(self, blow: Blow) -> "Exchange":
        """Works out another blow between the same two."""
        blow = _with_damage(blow, self.attacker.sheet)
        blow = _with_margin_doubled(_with_defence(blow, self.defender))
        return replace(self, blow=_with_wound(blow, self.defender.sheet))

    def with_check(self, defending: bool, check: Check) -> Blow:
        return self.with_blow(self.blow.with_check(defending, check)).blow

    @property
    def legal_defences(self) -> list[Defence]:
        return list(legal_defences(self.defender.sheet, self.defender.stance, self.blow.threat))

    @property
    def defender_after(self) -> Fighter:
        blow = self.blow
        sheet = self.defender.sheet
        stance = self.defender.stance
        if blow.hits:
            sheet = sheet.but(health=sheet.health.take(blow.landed, blow.wound_name))
        if blow.hits and blow.has(Figure.KNOCKDOWN) and Condition.KNOCKED_DOWN not in stance.conditions:
            stance = stance.but(conditions=(*stance.conditions, Condition.KNOCKED_DOWN))
        if blow.defence.terms:
            stance = stance.but(onslaught=stance.onslaught + 1)
        return Fighter(sheet, stance)


def exchanges(game: Game, attack: Attack) -> list[Exchange]:
    """Works out an attack's blows. Each meets the onslaught and the wounds of those before it."""
    fighters = {id: fighter_in(game, attack, id) for id in attack.fighters}
    found = []
    for blow in attack.blows:
        exchange = Exchange(blow, fighters[blow.attacker], fighters[blow.defender]).with_blow(blow)
        fighters[blow.defender] = exchange.defender_after
        found.append(exchange)
    return found


def fighter_in(game: Game, attack: Attack, id: str) -> Fighter:
    """Returns a fighter as they were before any of the attack's blows."""
    sheet = game.get(Character, id)
    snapshot = attack.snapshot_of(id)
    if snapshot is None:
        return Fighter(sheet, game.get(Fight, attack.fight).get(id))
    # Of what is on them now, only what they have added to this attack counts.
    added = attack.charms_used_by(id) - {each.name.text for each in snapshot.lasting}
    counting = [each for each in sheet.lasting if each.innate or each.name.text in added]
    sheet = sheet.but(lasting=(*snapshot.lasting, *counting))
    if attack.done:
        sheet = sheet.but(health=snapshot.health)
    return Fighter(sheet, snapshot.combatant)


def _with_damage(blow: Blow, attacker: Character) -> Blow:
    now = occasions(attacker, blow.offence)
    effects = [*attacker.effects, *blow.offence.instant]
    added = terms_for(Figure.DAMAGE, effects, now)
    if attacker.size and blow.weapon.range is Range.CLOSE:
        added = (Term("Size", attacker.size), *added)
    others = [
        each for each in effects if bears(each) is Bears.ON_AN_ATTACK and each.applies_to(each.figure, now)
    ]
    return blow.but(
        added_damage=added,
        aggravated_by=terms_for(Figure.AGGRAVATED, effects, now),
        on_the_attack=tuple(each.but(only_on="") for each in others),
    )


def _with_margin_doubled(blow: Blow) -> Blow:
    doubling = terms_for(Figure.DOUBLE_EXTRA, blow.on_the_attack)
    if not doubling or blow.margin < 1:
        return blow
    return blow.but(added_damage=(*blow.added_damage, doubling[0].but(value=blow.margin)))


def _with_defence(blow: Blow, defender: Fighter) -> Blow:
    sheet = defender.sheet
    if why_not(blow.defended_by, defender.stance, blow.threat):
        defended_by, terms = best_defence(sheet, defender.stance, blow.threat)
        blow = blow.but(defence=blow.defence.but(terms=terms), defended_by=defended_by)
    defence = blow.defence.but(occasion=DEFENDING, circumstances=(blow.defended_by.occasion, blow.harm))
    defence = with_what_is_on(sheet, defence)
    now = occasions(sheet, defence)
    effects = [*stance_effects(defender.stance, blow.coordinated_onslaught), *sheet.effects, *defence.instant]
    soak = terms_for(Figure.SOAK, effects, now)
    added_soak = tuple(term for term in soak if term.name != ARMOUR)
    if blow.has(Figure.NO_ARMOUR):
        soak = added_soak
    situation = terms_for(Figure.TRAIT, defence.instant, now) + terms_for(Figure.DEFENCE, effects, now)
    return blow.but(
        defence=defence,
        situation=situation + pressure(blow.on_the_attack),
        counters=bool(terms_for(Figure.COUNTERATTACK, effects, now)),
        perfect=terms_for(Figure.PERFECT, effects, now),
        floor=floor(sheet, defender.stance),
        soak=add_up(soak),
        added_soak=added_soak,
    )


def _with_wound(blow: Blow, defender: Character) -> Blow:
    reached = defender.severity_of(blow.damage, blow.harm)
    landed = defender.health.roll_up(reached, defender.frame())
    if landed is not blow.landed:
        blow = blow.but(wound_name=None)
    return blow.but(size=defender.size, reached=reached, landed=landed, wasted=defender.taken_out)


def awaited(game: Game, attack: Attack, exchange: Exchange) -> str | None:
    """Returns the decider of the side that is losing, if that side has anything left that could help."""
    blow = exchange.blow
    if blow.stood or blow.wasted or blow.losing.chance:
        return None
    loser = game.get(Fight, attack.fight).find(blow.losing.character)
    if loser is None:
        return None
    if Condition.WARY in loser.conditions:
        return loser.decider
    sheet = exchange.fighter(defending=blow.hits).sheet
    if is_waited_for(game, sheet, loser) and _could_help(game, attack, exchange):
        return loser.decider
    return None


def _could_help(game: Game, attack: Attack, exchange: Exchange) -> bool:
    """Returns whether all that the losing side has left could, together, make this blow any better for it."""
    defending = exchange.blow.hits
    best = exchange
    if defending and may_guard(game, attack, best):
        best = guarding(best)
    if defending and not best.blow.defence.terms:
        best = defending_by(best, best.legal_defences[0])
    sheet = best.fighter(defending).sheet
    check = best.blow.check(defending)
    everything = plain_options(game, attack, best, defending)
    if check.terms and not check.stunt.description:
        everything += options.stunts(game, sheet, check)

    def would_help(found: list[Option]) -> bool:
        boosted = options.at_best(sheet, check, found)
        gravities = [
            best.with_check(defending, each).gravity for each in (boosted, boosted.but(chance=LUCKY))
        ]
        if defending:
            return min(gravities) < exchange.blow.gravity
        return max(gravities) > exchange.blow.gravity

    # The Charms come last, since reading them takes much the longest.
    return would_help(everything) or would_help(everything + charm_options(game, best, defending))


def plain_options(game: Game, attack: Attack, exchange: Exchange, defending: bool) -> list[Option]:
    """Returns the Aspects, Virtues and motes that a side could add. With no defence, there are none."""
    sheet = exchange.fighter(defending).sheet
    check = exchange.blow.check(defending)
    if not check.terms:
        return []
    aspects = options.aspects(game, sheet, check, attack.place)
    return [*options.motes(sheet, check), *aspects, *options.virtues(sheet)]


def charm_options(game: Game, exchange: Exchange, defending: bool) -> list[Option]:
    fighter = exchange.fighter(defending)
    if Condition.HELPLESS in fighter.stance.conditions:
        return []
    return options.charms(game, fighter.sheet, exchange.blow.check(defending))


def defending_by(exchange: Exchange, defence: Defence) -> Exchange:
    check = exchange.blow.defence.but(terms=defences(exchange.defender.sheet)[defence])
    return exchange.with_blow(exchange.blow.but(defence=check, defended_by=defence))


def may_guard(game: Game, attack: Attack, exchange: Exchange) -> bool:
    stance = exchange.defender.stance
    if attack.snapshots or stance.guarding or stance.defenceless or not stance.may_yet_act:
        return False
    return not is_committed(game.get(Fight, attack.fight), stance.character)


def guarding(exchange: Exchange) -> Exchange:
    stance = exchange.defender.stance.but(guarding=True, phase=Phase.ACTED)
    return replace(exchange, defender=Fighter(exchange.defender.sheet, stance)).with_blow(exchange.blow)
