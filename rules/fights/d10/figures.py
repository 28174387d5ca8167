"""What a sheet brings to an exchange: its defences, its soak and its Hardness."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.characters.beings import ExaltType
from rules.characters.character import Character
from rules.characters.effects import WITH_AN_ATTRIBUTE, WOUNDS, Effect, Figure, terms_for
from rules.characters.equipment import D10S_TO_ONE, Range
from rules.characters.levels import Harm
from rules.characters.traits import DEFENCE, DODGE_DV, HARDNESS, PARRY_DV, SOAKS
from rules.characters.wielding import CLASSIC_RANGED, skill_terms, weapons_of
from rules.core.records import Value
from rules.dice.terms import Role, Term, add_up
from rules.fights.d10.editions import EDITIONS
from rules.fights.defences import DODGE, TYPED, Defence, Way

LEAST_ESSENCE_TO_DODGE_WITH = 2
ARMOUR = "armour"
PIERCED_ARMOUR = "pierced armour"
_NO_PARRY = ("Missile", *CLASSIC_RANGED)


class Basis(NamedTuple):
    """What one defence is made of."""

    traits: tuple[Term, ...]
    gear: tuple[Term, ...] = ()  # a weapon's defence, or armour's mobility
    typed: bool = False  # its one trait is the whole figure


def defences(character: Character) -> dict[Defence, Basis]:
    """Returns every defence that they know, whether or not it is legal just now."""

    def typed(trait: str) -> Basis:
        return Basis((character.term(trait, Role.ATTRIBUTE),), typed=True)

    has_dvs = not EDITIONS[character.fights].rolls_defences
    dvs = {DODGE: DODGE_DV, Defence(Way.PARRY): PARRY_DV}
    given = {defence: typed(dv) for defence, dv in dvs.items() if has_dvs and dv in character.traits}
    if DEFENCE in character.traits:
        return {TYPED: typed(DEFENCE), **given}
    dodge = character.term("Dexterity"), character.term("Dodge", Role.ABILITY)
    mobility = character.armour.mobility if character.armour else 0
    found = {DODGE: Basis(dodge, unless_nothing(Term("mobility", -mobility)))}
    if not any(defence.is_parry for defence in given):
        found |= _parries(character)
    return found | given


def require_defences(character: Character) -> None:
    """Refuses a sheet that lacks the traits to defend or to soak with."""
    defences(character)
    soak(character, Harm.BASHING)


def _parries(character: Character) -> dict[Defence, Basis]:
    parries = {}
    for weapon in weapons_of(character):
        if weapon.range is Range.CLOSE and weapon.skill not in _NO_PARRY:
            gear = unless_nothing(Term("defence", weapon.defence))
            parries[Defence.parry_with(weapon)] = Basis(skill_terms(character, weapon, "Dexterity"), gear)
    return parries


def unless_nothing(*terms: Term) -> tuple[Term, ...]:
    return tuple(term for term in terms if term.value)


class DefenceValue(Value, frozen=True, tag="DefenceValue", omit_defaults=True):
    halved: tuple[Term, ...] = ()
    rounds_up: bool = False
    added: tuple[Term, ...] = ()

    @property
    def total(self) -> int:
        half = (add_up(self.halved) + self.rounds_up) // 2
        return max(0, half + add_up(self.added))

    def plus(self, *terms: Term) -> "DefenceValue":
        return self.but(added=(*self.added, *unless_nothing(*terms)))


def defence_value(character: Character, defence: Defence, bought: Sequence[Effect] = ()) -> DefenceValue:
    """Returns a DV, before anything that the fight adds. Dice are halved with the rest, and successes aren't."""
    basis = defences(character)[defence]
    occasions = character.traits_in(basis.traits) - {WITH_AN_ATTRIBUTE} | {defence.occasion}
    # What is on every roll isn't on a DV, unless it is bought for this one.
    lasting = [each for each in character.effects if each.only_on or each.figure is Figure.DEFENCE]
    effects = [*lasting, *bought]
    dice = terms_for(Figure.ROLL, effects, occasions)
    added = terms_for(Figure.SUCCESSES, effects, occasions) + terms_for(Figure.DEFENCE, effects, occasions)
    wounds = Term(WOUNDS, -character.wound_penalty)
    if basis.typed:
        return DefenceValue(dice, character.exalt).plus(*basis.traits, *added, wounds)
    if defence.is_parry:
        return DefenceValue(basis.traits + basis.gear + dice, character.exalt).plus(*added, wounds)
    essence = (character.term("Essence"),) if character.essence >= LEAST_ESSENCE_TO_DODGE_WITH else ()
    return DefenceValue(basis.traits + essence + dice, character.exalt).plus(*basis.gear, *added, wounds)


def soak(
    character: Character, harm: Harm, piercing: bool = False, bought: Sequence[Effect] = ()
) -> tuple[Term, ...]:
    armour = _armour(character, harm)
    worn = Term(PIERCED_ARMOUR, armour // 2) if piercing and armour > 0 else Term(ARMOUR, armour)
    body = Term("body", _natural_soak(character, harm))
    return unless_nothing(body, worn, *terms_for(Figure.SOAK, [*character.effects, *bought], [harm]))


def _natural_soak(character: Character, harm: Harm) -> int:
    if "Stamina" not in character.traits and SOAKS[Harm.LETHAL] in character.traits:
        return 0
    stamina = character.term("Stamina").value
    if harm is Harm.BASHING:
        return stamina
    if harm is Harm.LETHAL and character.type != ExaltType.MORTAL:
        return stamina // 2
    return 0


def _armour(character: Character, harm: Harm) -> int:
    """Returns what armour adds. Of a soak that is typed whole, that is all but the body's own."""
    traits = character.traits
    is_for_5df = "Soak" in traits and not character.armour
    if harm is Harm.AGGRAVATED:
        if "Aggravated Soak" in traits:
            return traits["Aggravated Soak"] * (D10S_TO_ONE if is_for_5df else 1)
        return max(0, _armour(character, Harm.LETHAL))
    if SOAKS[harm] in traits:
        return traits[SOAKS[harm]] - _natural_soak(character.but(lasting=()), harm)
    if character.armour:
        return character.armour.bashing if harm is Harm.BASHING else character.armour.lethal
    return traits.get("Soak", 0) * D10S_TO_ONE


def hardness(character: Character) -> int:
    if not EDITIONS[character.fights].has_hardness:
        return 0
    worn = character.armour.hardness if character.armour else 0
    if HARDNESS in character.traits:
        return max(worn, character.term(HARDNESS).value)
    return worn
