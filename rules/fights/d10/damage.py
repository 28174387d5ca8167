"""What a hit comes to: its dice after soak, the levels that they deal, and the chance of either."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from rules.characters.character import Character
from rules.characters.effects import ATTACKS, Effect, Figure, terms_for
from rules.characters.equipment import Weapon
from rules.characters.levels import Harm
from rules.characters.wielding import adds_strength, skill_for
from rules.charms.kinds import Bears, bears
from rules.core import limits
from rules.core.records import Count, Value
from rules.dice.odds import Odds, odds_of
from rules.dice.pools import Pool, PoolRoll
from rules.dice.terms import Term, add_up
from rules.fights.d10 import figures
from rules.fights.d10.editions import EDITIONS

DICE_A_LEVEL_ON_AN_EXTRA = 3


class Damage(Value, frozen=True, tag="Damage", omit_defaults=True):
    """A hit's damage. All but `left` is known before the attack is rolled."""

    harm: Harm
    strength: tuple[Term, ...]  # with the weapon's own damage, and any effects
    soak: tuple[Term, ...]
    least: Count  # dice
    hardness: Count = 0
    by_threes: bool = False  # it is on an extra
    rolls_the_spare: bool = False
    sure_hit: bool = False  # at least one success is left
    doubles_left: bool = False
    left: int = 0  # successes
    rolled: PoolRoll | None = None

    def left_of(self, margin: int) -> int:
        """Returns the successes that get past a defence which the attack beats by so much."""
        return max(1 if self.sure_hit else 0, margin)

    @property
    def from_successes(self) -> int:
        return 2 * self.left if self.doubles_left else self.left

    @property
    def before_soak(self) -> int:
        return max(0, add_up(self.strength) + self.from_successes)

    @property
    def dice(self) -> int:
        if self.left < 1 or (self.hardness and self.before_soak <= self.hardness):
            return 0
        return min(limits.DICE, max(self.before_soak - add_up(self.soak), self._least_dice))

    @property
    def _least_dice(self) -> int:
        return max(1, min(self.least, self.before_soak))

    @property
    def pool(self) -> Pool:
        """The dice to roll, with any levels that need none as its automatic successes."""
        if not self.by_threes:
            return Pool((Term("", self.dice),), doubles=None)
        levels, spare = divmod(self.dice, DICE_A_LEVEL_ON_AN_EXTRA)
        if self.rolls_the_spare:
            return Pool((Term("", spare),), levels, doubles=None)
        return Pool((), levels + bool(spare), doubles=None)

    @property
    def levels(self) -> int:
        return self.rolled.total if self.rolled else 0


def effects_on_an_attack(attacker: Character, weapon: Weapon, bought: Sequence[Effect]) -> tuple[Effect, ...]:
    """Returns those of the attacker's effects that apply with this weapon, with their limits taken off."""
    occasions = {ATTACKS, "Dexterity", *attacker.traits_in([attacker.term(skill_for(attacker, weapon))])}
    every = [each for each in (*attacker.effects, *bought) if bears(each) is Bears.ON_AN_ATTACK]
    return tuple(each.but(only_on="") for each in every if each.applies_to(each.figure, occasions))


def harm_of(weapon: Weapon, on_the_attack: Sequence[Effect]) -> Harm:
    if terms_for(Figure.AGGRAVATED, on_the_attack):
        return Harm.AGGRAVATED
    return weapon.harm


def damage_of(
    attacker: Character,
    weapon: Weapon,
    on_the_attack: Sequence[Effect],
    defender: Character,
    on_the_defence: Sequence[Effect],
) -> Damage:
    edition = EDITIONS[attacker.fights]
    harm = harm_of(weapon, on_the_attack)
    strength = [attacker.term("Strength")] if adds_strength(attacker, weapon) else []
    strength += figures.unless_nothing(Term("weapon", weapon.damage))
    strength += terms_for(Figure.DAMAGE, on_the_attack)
    soak = figures.soak(defender, harm, weapon.piercing, on_the_defence)
    ignores_armour = bool(terms_for(Figure.NO_ARMOUR, on_the_attack))
    if ignores_armour:
        soak = tuple(term for term in soak if term.name not in (figures.ARMOUR, figures.PIERCED_ARMOUR))
        defender = defender.but(armour=None)
    return Damage(
        harm,
        tuple(strength),
        soak,
        least=max(attacker.essence, weapon.overwhelming) if edition.least_damage_is_essence else 1,
        hardness=figures.hardness(defender),
        sure_hit=bool(terms_for(Figure.SURE_HIT, on_the_attack)),
        doubles_left=bool(terms_for(Figure.DOUBLE_EXTRA, on_the_attack)),
        by_threes=defender.is_extra,
        rolls_the_spare=edition.rolls_an_extras_spare_dice,
    )


class Chances(NamedTuple):
    to_hit: Fraction
    to_wound: Fraction


def certainly(successes: int) -> Odds:
    return Odds(successes, (1,))


def chances(attack: Odds, defence: Odds, difficulty: int, damage: Damage) -> Chances:
    ways_by_left: Counter[int] = Counter()
    for attacked, ways in enumerate(attack.ways, attack.lowest):
        for defended, other_ways in enumerate(defence.ways, defence.lowest):
            left = damage.left_of(attacked - difficulty - defended)
            if left < 1:
                break
            ways_by_left[left] += ways * other_ways
    all_ways = sum(attack.ways) * sum(defence.ways)
    wounding = sum(
        ways * odds_of(damage.but(left=left).pool).at_least(1) for left, ways in ways_by_left.items()
    )
    return Chances(Fraction(ways_by_left.total(), all_ways), Fraction(wounding, all_ways))
