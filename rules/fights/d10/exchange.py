"""How a strike would go as things stand, and what its defender could do about it. Nothing here changes the game."""

from dataclasses import dataclass, replace
from enum import Enum
from functools import cached_property
from typing import NamedTuple

from rules.characters.character import Character
from rules.characters.costs import Purchase, total
from rules.characters.effects import DEFENDING, PARRY, Effect, Figure, terms_for
from rules.characters.levels import Harm
from rules.charms.kinds import Bears, figures_that
from rules.charms.pricing import bearing, on_one_roll, purchase_for, purchases_for
from rules.core.errors import Refusal
from rules.dice.odds import Odds, odds_of
from rules.dice.pools import Pool
from rules.dice.spending import Buys, Spend
from rules.dice.terms import Term, add_up
from rules.fights.d10 import figures
from rules.fights.d10.attack import D10Attack, Strike
from rules.fights.d10.damage import Damage, certainly, damage_of, effects_on_an_attack, harm_of
from rules.fights.d10.editions import EDITIONS
from rules.fights.d10.figures import DefenceValue, defence_value, unless_nothing
from rules.fights.defences import DODGE, NO_DEFENCE, TYPED, Defence, Threat, Way, pressure, why_not
from rules.fights.fight import Combatant, Condition, Fight
from rules.rolls import attempts
from rules.rolls.attempts import Attempt
from rules.rolls.dice_effects import without_penalties
from rules.rolls.offers import Offer, offers, toggled
from rules.rolls.stunt import HIGHEST_LEVEL, Claim
from rules.table.game import Game
from rules.table.paying import after_paying
from rules.table.table import RuleSet

MOTES_A_DV = 2
_NEED_NO_DEFENCE = (Figure.SOAK, Figure.PERFECT, Figure.COUNTERATTACK, Figure.FREE_DEFENCE)
_ADD_TO_A_DEFENCE = (Figure.ROLL, Figure.SUCCESSES, Figure.DEFENCE, Figure.NO_WOUNDS, Figure.NO_PENALTIES)


class Means(Enum):
    """What a defence uses up, in the words that offer it."""

    NOTHING = ""
    DODGING = "part of the full dodge"
    KEPT = "uses an action that was kept"
    ACTION = "gives up this turn's action"
    EXTRA_ACTION = "uses an extra action"


class Answer(NamedTuple):
    """One defence, with all that the defender has added to it."""

    defence: Defence
    purchases: tuple[Purchase, ...]
    perfect: bool
    damage: Damage  # if the strike hits
    dv: DefenceValue | None = None
    attempt: Attempt | None = None  # if it is to be rolled
    pool: Pool | None = None  # of that, without any stunt dice
    means: Means = Means.NOTHING
    counters: bool = False

    @property
    def static(self) -> int:
        """What it takes off the attack's successes without any roll."""
        return self.dv.total if self.dv else 0

    @property
    def strength(self) -> tuple[bool, int]:
        """A key for choosing the best."""
        return self.perfect, self.pool.size if self.pool else self.static


@dataclass(frozen=True)
class Exchange:
    """A strike, with both sides as they now are."""

    game: Game
    fight: Fight
    strike: Strike
    attacker: Character
    defender: Character
    on_the_attack: tuple[Effect, ...]  # all that apply to it, apart from its dice
    known: dict[Defence, figures.Basis]  # the defender's defences, legal or not

    @property
    def stance(self) -> Combatant:
        return self.fight.get(self.defender.id)

    @property
    def rolls_defences(self) -> bool:
        return EDITIONS[self.fight.kind].rolls_defences

    @cached_property
    def harm(self) -> Harm:
        return harm_of(self.strike.weapon, self.on_the_attack)

    @cached_property
    def threat(self) -> Threat:
        on_it = {each.figure for each in self.on_the_attack}
        return Threat(self.harm, Figure.UNDODGEABLE in on_it, Figure.UNBLOCKABLE in on_it)

    @cached_property
    def _as_named(self) -> Character:
        return self.defender.named_in(self.game.in_view)

    @cached_property
    def on_the_defence(self) -> list[Effect]:
        """The defender's effects, with those of the Charms that they have added."""
        added = [each for each in self.strike.defence.spends if each.buys is Buys.CHARM]
        bought = [effect for each in added for effect in purchase_for(self.game, self.defender, each).effects]
        return [*self._as_named.effects, *bought]

    def with_defence(self, defence: Attempt) -> "Exchange":
        return replace(self, strike=self.strike.but(defence=defence))

    def toggling(self, spend: Spend) -> "Exchange":
        defence = self.strike.defence
        return self.with_defence(defence.but(spends=toggled(defence.spends, spend)))

    def why_not(self, defence: Defence) -> str | None:
        added = self.strike.defence
        has_a_charm = any(each.buys is Buys.CHARM for each in added.spends) or added.fees
        parries_by_charm = any(each.only_on == PARRY for each in self.defender.effects)
        if defence.way is Way.BARE_PARRY and (added.stunt.level or has_a_charm or parries_by_charm):
            return why_not(defence, self.stance, self.threat._replace(harm=Harm.BASHING))
        return why_not(defence, self.stance, self.threat)

    def means_for(self, defence: Defence) -> Means | None:
        """Returns the cheapest way to make a defence, or None if they have no action left for it."""
        stance = self.stance
        if not self.rolls_defences or (defence == TYPED and self.defender.is_extra):
            return Means.NOTHING
        occasion = DODGE.occasion if defence == TYPED else defence.occasion
        if terms_for(Figure.FREE_DEFENCE, self.on_the_defence, [occasion]):
            return Means.NOTHING
        if stance.dodging and defence in (DODGE, TYPED):
            return Means.DODGING
        if stance.kept:
            return Means.KEPT
        if stance.may_yet_act:
            return Means.ACTION
        if stance.has_an_action:
            return Means.EXTRA_ACTION
        return None

    @cached_property
    def open_defences(self) -> list[Defence]:
        best_first = sorted(self.known, key=lambda each: -add_up(self.known[each].traits))
        return [each for each in best_first if not self.why_not(each) and self.means_for(each)]

    @cached_property
    def answers(self) -> list[Answer]:
        """Each defence that they can make with what they have added, the best first. It refuses if that fits none."""
        found = []
        refusals = []
        for defence in self.open_defences:
            try:
                found.append(self.answer(defence))
            except Refusal as refusal:
                refusals.append(refusal)
        if refusals and not found:
            raise refusals[0]
        return sorted(found, key=lambda each: each.strength, reverse=True)

    @cached_property
    def by_default(self) -> Answer:
        """What applies if they say no more. Nobody is made to give up an action, where there are turns."""
        for answer in self.answers:
            if self.fight.lone or answer.means not in (Means.ACTION, Means.EXTRA_ACTION):
                return answer
        return self.undefended

    def require_possible(self) -> None:
        """Refuses if a sheet lacks a trait that the strike needs, or the defender can't pay for what they added."""
        _ = self.by_default

    @property
    def without_a_roll(self) -> Answer:
        if self.rolls_defences:
            return self.undefended
        return self.by_default

    @cached_property
    def undefended(self) -> Answer:
        """No defence, with only those of their Charms that need none."""
        spends = [each for each in self.strike.defence.spends if self._needs_no_defence(each)]
        return self._with(NO_DEFENCE, purchases_for(self.game, self.defender, spends, ()))

    def _needs_no_defence(self, spend: Spend) -> bool:
        effects = purchase_for(self.game, self.defender, spend).effects
        return not effects or any(each.figure in _NEED_NO_DEFENCE for each in effects)

    def answer(self, defence: Defence) -> Answer:
        if self.rolls_defences:
            return self._rolled(defence)
        added = self.strike.defence
        if not all(map(_fits_a_dv, added.spends)):
            raise Refusal(
                f"Your defence rises by 1 for each {MOTES_A_DV} motes, or for a Willpower. A Virtue can't raise it."
            )
        traits = self.known[defence].traits
        purchases = purchases_for(self.game, self.defender, added.spends, traits) + added.fees
        bought = [effect for each in purchases if each.lasts.instant for effect in on_one_roll(each)]
        dv = defence_value(bearing(self._as_named, purchases), defence, bought).plus(
            Term("last action", -self.stance.dv_penalty),
            Term("onslaught", -self.strike.onslaught),
            Term("stunt", added.stunt.level),
            *added.bonuses,
            *pressure(self.on_the_attack),
        )
        occasions = {DEFENDING, defence.occasion, *self.defender.traits_in(traits)}
        dv = dv.but(added=without_penalties(dv.added, self.on_the_defence, occasions))
        return self._with(defence, purchases)._replace(dv=dv)

    def _rolled(self, defence: Defence) -> Answer:
        basis = self.known[defence]
        means = self.means_for(defence)
        assert means
        penalty = Term("earlier dodges", -self.stance.dodges if means is Means.DODGING else 0)
        if means is Means.KEPT:
            penalty = Term("several actions", -self.stance.kept[0])
        added = self.strike.defence
        attempt = added.but(
            asked=Pool(basis.traits),
            bonuses=(*basis.gear, *unless_nothing(penalty), *added.bonuses, *pressure(self.on_the_attack)),
            occasions=(DEFENDING, defence.occasion, self.harm),
        )
        if attempt.stunt:  # there may be no room for its dice
            attempts.require_possible(self.game, self.defender, attempt)
        ahead = attempts.preview(self.game, self.defender, attempt)
        return self._with(defence, ahead.purchases)._replace(attempt=attempt, pool=ahead.pool, means=means)

    def _with(self, defence: Defence, purchases: tuple[Purchase, ...]) -> Answer:
        after_paying(self.defender, total(each.cost for each in purchases))
        defender = bearing(self._as_named, purchases)
        bought = [effect for each in purchases if each.lasts.instant for effect in each.effects]
        effects = [*defender.effects, *bought]
        perfect = terms_for(Figure.PERFECT, effects, self._occasions)
        damage = damage_of(self.attacker, self.strike.weapon, self.on_the_attack, defender, bought)
        counters = terms_for(Figure.COUNTERATTACK, effects, self._occasions)
        return Answer(defence, purchases, bool(perfect), damage, counters=bool(counters))

    @cached_property
    def _occasions(self) -> set[str]:
        """Whatever a Charm could be limited to, and still help. With a Charm, bare hands parry anything."""
        occasions = {DEFENDING, str(self.harm)}
        for defence, basis in self.known.items():
            if not why_not(defence, self.stance, Threat(Harm.BASHING)):
                occasions |= {defence.occasion, *self.defender.traits_in(basis.traits)}
        return occasions

    def could_use(self, purchase: Purchase) -> bool:
        figures_changed = [*_NEED_NO_DEFENCE]
        if self.open_defences:
            figures_changed += _ADD_TO_A_DEFENCE
        if self.open_defences and self.rolls_defences:
            figures_changed += figures_that(Bears.ON_D10S)
        effects = on_one_roll(purchase)
        return any(each.applies_to(figure, self._occasions) for each in effects for figure in figures_changed)

    @cached_property
    def offers(self) -> list[Offer]:
        """What the defender could buy against it, with whatever they have chosen already."""
        if Condition.HELPLESS in self.stance.conditions:
            return []
        best = self.answers[0].defence if self.answers else None
        traits = self.known[best].traits if best else ()
        found = offers(self.game, self.defender, traits, self.strike.defence.spends, self.could_use)
        return [each for each in found if self.rolls_defences or _fits_a_dv(each.spend)]

    def left(self, answer: Answer, rolled: int = 0) -> int:
        """Returns the attack's successes that get past an answer. With none, it misses."""
        if answer.perfect:
            return 0
        return answer.damage.left_of(self.strike.successes - self.strike.difficulty - answer.static - rolled)

    def dice_against(self, answer: Answer) -> int:
        return answer.damage.but(left=self.left(answer)).dice

    def could_be_changed(self) -> bool:
        """Returns whether the defender has anything that could stop it, or lessen it."""
        now = self.dice_against(self.without_a_roll)
        if not now:
            return False
        best = self
        if self.game.table.plays(RuleSet.STUNTS) and not self.strike.defence.stunt:
            best = self.with_defence(self.strike.defence.but(stunt=Claim(level=HIGHEST_LEVEL)))
        if self.rolls_defences and best.answers:
            return True
        # The offers come last, since reading their Charms takes much the longest.
        if best.dice_against(best.by_default) < now or any(map(_is_an_answer_in_itself, self.offers)):
            return True
        for offer in self.offers:
            if offer.spend in best.strike.defence.spends:
                continue
            try:
                more = best.toggling(offer.spend)
                if more.dice_against(more.by_default) < now:
                    return True
            except Refusal:
                continue
            best = more
        return False


def _is_an_answer_in_itself(offer: Offer) -> bool:
    return any(each.figure in (Figure.COUNTERATTACK, Figure.FREE_DEFENCE) for each in offer.purchase.effects)


def _fits_a_dv(spend: Spend) -> bool:
    if spend.buys is Buys.EXCELLENCY:
        return spend.amount % MOTES_A_DV == 0
    return spend.buys is not Buys.VIRTUE


def exchange_of(game: Game, attack: D10Attack, number: int) -> Exchange:
    """Returns a strike that is still open. Before its dice, whatever the attacker asks to buy counts as bought."""
    strike = attack.strikes[number]
    attacker = game.get(Character, strike.attacker).named_in(game.in_view)
    if strike.offence.result:
        effects = strike.offence.result.effects
    else:
        ahead = attempts.preview(game, attacker, strike.offence)
        attacker, effects = bearing(attacker, ahead.purchases), ahead.effects
    effects = effects_on_an_attack(attacker, strike.weapon, effects)
    defender = game.get(Character, strike.defender)
    fight = game.get(Fight, attack.fight)
    return Exchange(game, fight, strike, attacker, defender, effects, figures.defences(defender))


def odds_of_an_answer(game: Game, answer: Answer, level: int = 0, take: bool = False) -> Odds:
    """Returns the odds of what an answer takes off the attack, with a stunt of this level taken or rolled."""
    if answer.pool is None:
        return certainly(answer.static)
    if not level:
        return odds_of(answer.pool)
    sure, gamble = attempts.choice(game, answer.pool, level)
    return certainly(sure) if take else odds_of(gamble)
