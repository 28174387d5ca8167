"""Working out an attack's blows, one after another. Nothing here changes the game."""

from dataclasses import dataclass, replace

from rules.characters.character import Character
from rules.characters.effects import ARMOUR, DEFENDING, Figure, terms_for
from rules.characters.equipment import Range
from rules.checks.charm_fitting import occasions, with_what_is_on
from rules.combat.attack import Attack
from rules.combat.blow import Blow
from rules.combat.combatant import Combatant
from rules.combat.defence import best_defence, floor, why_not
from rules.combat.fight import Fight
from rules.dice.terms import Term, add_up
from rules.table.game import Game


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
        """The same two, with another blow between them, worked out."""
        blow = _with_damage(blow, self.attacker.sheet)
        blow = _with_defence(blow, self.defender)
        return replace(self, blow=_with_wound(blow, self.defender.sheet))

    @property
    def defender_after(self) -> Fighter:
        blow = self.blow
        sheet = self.defender.sheet
        stance = self.defender.stance
        if blow.hits:
            sheet = sheet.but(health=sheet.health.take(blow.landed, blow.wound_name))
        if blow.defence.terms:
            stance = stance.but(onslaught=stance.onslaught + 1)
        return Fighter(sheet, stance)


def exchanges(game: Game, attack: Attack) -> list[Exchange]:
    """Each blow meets the onslaught and the wounds of those before it."""
    fighters = {id: fighter_in(game, attack, id) for id in attack.fighters}
    found = []
    for blow in attack.blows:
        exchange = Exchange(blow, fighters[blow.attacker], fighters[blow.defender]).with_blow(blow)
        fighters[blow.defender] = exchange.defender_after
        found.append(exchange)
    return found


def fighter_in(game: Game, attack: Attack, id: str) -> Fighter:
    """As they were before any of its blows."""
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
    return blow.but(added_damage=added, aggravated_by=terms_for(Figure.AGGRAVATED, effects, now))


def _with_defence(blow: Blow, defender: Fighter) -> Blow:
    sheet = defender.sheet
    if why_not(blow.defended_by, defender.stance, blow.harm):
        defended_by, terms = best_defence(sheet, defender.stance, blow.harm)
        blow = blow.but(defence=blow.defence.but(terms=terms), defended_by=defended_by)
    defence = blow.defence.but(occasion=DEFENDING, circumstances=(blow.defended_by.occasion, blow.harm))
    defence = with_what_is_on(sheet, defence)
    now = occasions(sheet, defence)
    effects = [*defender.stance.effects(blow.coordinated_onslaught), *sheet.effects, *defence.instant]
    soak = terms_for(Figure.SOAK, effects, now)
    return blow.but(
        defence=defence,
        situation=terms_for(Figure.TRAIT, defence.instant, now) + terms_for(Figure.DEFENCE, effects, now),
        perfect=terms_for(Figure.PERFECT, effects, now),
        floor=floor(sheet, defender.stance),
        soak=add_up(soak),
        added_soak=tuple(term for term in soak if term.name != ARMOUR),
    )


def _with_wound(blow: Blow, defender: Character) -> Blow:
    reached = defender.severity_of(blow.damage, blow.harm)
    landed = defender.health.roll_up(reached, defender.frame())
    if landed is not blow.landed:
        blow = blow.but(wound_name=None)
    return blow.but(size=defender.size, reached=reached, landed=landed, wasted=defender.health.taken_out)
