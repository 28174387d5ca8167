"""Spending on a check, before or after its dice. Each of these pays its cost and returns the new check."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from rules.characters.beings import ExaltType
from rules.characters.character import Character
from rules.characters.costs import Cost, Purchase
from rules.characters.effects import ATTACKS, DEFENDING, INITIATIVE, Effect, Figure
from rules.characters.equipment import Aspect
from rules.characters.reserves import Reserve
from rules.characters.traits import SAME_VIRTUE, VIRTUES
from rules.charms.kinds import Bears, bears
from rules.charms.prices import read_cost
from rules.charms.pricing import excellency_cap, purchase_for, require_some_use, require_within_cap
from rules.charms.using import buy
from rules.charms.wording import say_effects
from rules.checks import fitting
from rules.checks.check import FUDGE_DICE, Check
from rules.core import limits
from rules.core.errors import Refusal
from rules.core.records import Live, Words
from rules.core.text import signed
from rules.dice.notation import read_spends
from rules.dice.pools import FUDGE, throw
from rules.dice.spending import Buys, Spend
from rules.dice.terms import Term
from rules.rolls import stunt as claims
from rules.rolls.open_roll import Reward, close_last_roll, stunt_rewards
from rules.rolls.stunt import Claim
from rules.scenes import attendance
from rules.table.game import Game
from rules.table.journal import Story
from rules.table.lifecycle import Opening
from rules.table.pool_words import names_for

Modifier = Callable[[Game, Check], Check]

STUNT_BONUS = 3  # a level
LESSER_STUNT_BONUS = 2  # for mortals, at a table that chooses it
ASPECT_BONUS = 3  # for an Exalt, in place of turning a die
ASPECT_DEFENCE_BONUS = 2
ASPECT_COST = Cost(agency=1)
VIRTUE_COST = Cost(agency=1)
MOST_BONUSES = 5
LARGEST_BONUS = 100

_CALLED = {ATTACKS: "an attack", DEFENDING: "that defence", INITIATIVE: "initiative"}


class Declared(NamedTuple):
    """What is put on a check before its dice."""

    stunt: int = 0
    motes: int = 0
    virtue: str | None = None
    bonus: int = 0
    label: str | None = None
    cost: str | None = None
    charms: str | None = None  # and spending, as typed
    description: str | None = None  # of a stunt, for the GM to rate if it has no level


NOTHING_DECLARED = Declared()


def roll(
    game: Game,
    character: Character,
    terms: tuple[Term, ...],
    declared: Declared,
    occasion: str = "",
    spends: tuple[Spend, ...] = (),
) -> Check:
    """Pays for what was declared, and rolls. `occasion` brings in effects on attacks, or on initiative."""
    for term in terms:
        limits.within(term.value, -limits.NUMBER, limits.NUMBER, "A number in a roll")
    character = attendance.enter(game, character)
    close_last_roll(game, character)
    check = before_the_dice(game, character, Check(character.id, terms, occasion=occasion), declared, spends)
    return check.but(dice=throw(game.dice, FUDGE_DICE, FUDGE))


def before_the_dice(
    game: Game, character: Character, check: Check, declared: Declared, spends: tuple[Spend, ...]
) -> Check:
    """Adds a character's lasting effects to a check, and then pays for what was declared."""
    return declare(game, fitting.with_what_is_on(character.named_in(game.in_view), check), declared, spends)


def declare(game: Game, check: Check, declared: Declared, spends: tuple[Spend, ...] = ()) -> Check:
    spends += read_spends(declared.charms, names_for(game, game.get(Character, check.character)))
    # Charms come first, since one that raises a trait raises the Excellency's cap.
    for wanted in sorted(spends, key=lambda each: each.buys is not Buys.CHARM):
        check = spend(game, check, wanted)
    if declared.description:
        check = describe_stunt(game, check, declared.description)
    if declared.stunt:
        check = stunt(game, check, declared.stunt)
    if declared.motes:
        check = spend(game, check, Spend(Buys.EXCELLENCY, amount=declared.motes))
    if declared.virtue:
        check = spend(game, check, Spend(Buys.VIRTUE, declared.virtue))
    if declared.bonus or declared.cost:
        check = bonus(game, check, declared)
    return check


def _pay(game: Game, check: Check, purchase: Purchase) -> Check:
    character = game.get(Character, check.character)
    return check.but(receipt=buy(game, character, [purchase], check.receipt))


def _require_spender(game: Game, check: Check) -> Character:
    """Returns the check's character, and refuses unless the mover may still spend on it."""
    character = game.require_control(game.get(Character, check.character))
    if check.chance:
        raise Refusal("A chance roll is final. Nothing more can be spent on it.")
    return character


def stunt_bonus(game: Game, character: Character, level: int) -> int:
    if game.table.settings.lesser_mortal_stunts and not character.exalt:
        return level * LESSER_STUNT_BONUS
    return level * STUNT_BONUS


def stunt(game: Game, check: Check, level: int) -> Check:
    """Adds a stunt whose level is given. For the GM that is no override, since rating stunts is their job."""
    if check.chance or not game.is_gm:
        _require_spender(game, check)
    claim = claims.at_level(game, check.stunt, level)
    game.tell(game.get(Character, check.character), f"has a level {level} stunt.")
    return with_claim(game, check, claim)


def with_claim(game: Game, check: Check, claim: Claim) -> Check:
    """Puts a stunt that has just been rated on a check, with its bonus."""
    if claim.level:
        bonus = stunt_bonus(game, game.get(Character, check.character), claim.level)
        check = check.with_modifier(Effect("stunt", Figure.ROLL, bonus))
    return check.but(stunt=claim)


def describe_stunt(game: Game, check: Check, text: str) -> Check:
    character = _require_spender(game, check)
    claim = claims.describe(game, check.stunt, text)
    game.tell(character, "tries a stunt.", *claim.quoted, story=Story.STUNT)
    return check.but(stunt=claim)


def _too_late_for_motes(character: Character, check: Check) -> bool:
    return bool(check.dice) and character.type != ExaltType.SIDEREAL


def motes_allowed(character: Character, check: Check) -> int:
    """Returns how many more motes the character can put on the check."""
    if _too_late_for_motes(character, check):
        return 0
    cap, _ = excellency_cap(character, check.terms)
    return min(cap - check.motes, character.has(Reserve.MOTES))


def spend(game: Game, check: Check, wanted: Spend) -> Check:
    """Buys a Charm, motes of the Excellency or a Virtue for a check."""
    character = _require_spender(game, check)
    purchase = purchase_for(game, character, wanted, VIRTUE_COST)
    if wanted.buys is Buys.SUCCESS:
        raise Refusal("Willpower buys nothing on a check. It buys a success on a pool of d10s.")
    if wanted.buys is Buys.CHARM:
        return _with_charm(game, character, check, purchase)
    if wanted.buys is Buys.VIRTUE:
        _mark_as_channelled(game, character, purchase.name)
    elif _too_late_for_motes(character, check):
        raise Refusal(
            "The dice are rolled, and only Sidereals can still spend motes on the First Excellency."
        )
    else:
        check = _within_the_cap(character, check, purchase)
    return _pay(game, check.with_modifier(*purchase.effects), purchase)


def _within_the_cap(character: Character, check: Check, purchase: Purchase) -> Check:
    require_within_cap(character, check.terms, [purchase], check.motes)
    return check.but(motes=check.motes + purchase.by_the_mote)


def fresh_virtues(character: Character) -> list[str]:
    """Returns the character's Virtues that haven't been channelled this chapter, under either of their names."""
    used = {*character.channelled, *map(SAME_VIRTUE.get, character.channelled)}
    return [name for name in VIRTUES if character.traits.get(name) and name not in used]


def _mark_as_channelled(game: Game, character: Character, virtue: str) -> None:
    if virtue not in fresh_virtues(character):
        raise Refusal(f"{virtue} has been channelled already. You can use it again next chapter.")
    game.put(character.but(channelled=(*character.channelled, virtue)))


def with_an_aspect(check: Check, flat: bool) -> Check:
    """Turns the lowest die to +. On defence, or for an Exalt whose nature it fits, adds a flat bonus instead."""
    if not check.dice:
        return check.with_modifier(Effect("Aspect", Figure.DEFENCE, ASPECT_DEFENCE_BONUS))
    if flat:
        return check.with_modifier(Effect("Aspect", Figure.ROLL, ASPECT_BONUS))
    return check.but(turned=check.turned + 1)


def invoke(game: Game, check: Check, aspect: Aspect, flat: bool = False) -> Check:
    character = _require_spender(game, check)
    if check.dice and flat and not (character.exalt and aspect.exalted):
        raise Refusal(
            f"Only an Exalt may take +{ASPECT_BONUS}, and only with an Aspect that fits their nature."
        )
    _require_invocable(check, aspect.name in check.aspects, flat)
    check = _pay(game, with_an_aspect(check, flat), Purchase(aspect.name, ASPECT_COST))
    return check.but(aspects=(*check.aspects, aspect.name))


def invoke_temporary(game: Game, check: Check, aspect: Words) -> Check:
    character = _require_spender(game, check)
    _require_invocable(check, aspect in check.temporary_aspects, flat=False)
    game.tell_of(character, character, "invokes", aspect, ".")
    check = _pay(game, with_an_aspect(check, flat=False), Purchase("", ASPECT_COST))
    return check.but(temporary_aspects=(*check.temporary_aspects, aspect))


def _require_invocable(check: Check, used: bool, flat: bool) -> None:
    if used:
        raise Refusal("Each Aspect can be invoked once a roll.")
    if check.dice and not flat and min(check.faces) == 1:
        raise Refusal("All the dice are already +, so there is none to turn.")


def _with_charm(game: Game, character: Character, check: Check, purchase: Purchase) -> Check:
    if not purchase.lasts.instant and character.bears(purchase.name):
        return check  # it applies by itself
    if purchase.name in check.receipt.charms:
        raise Refusal(f"{purchase.name} works once on a roll, and this one has it already.")
    added, others = fitting.what_it_does(character, check, purchase)
    for_d10s = [each for each in purchase.effects if bears(each) is Bears.ON_D10S]
    require_some_use(purchase, bool(added or others or for_d10s), _CALLED.get(check.occasion, "that check"))
    if for_d10s:  # they mean nothing on Fudge dice, so they are the GM's to rule on
        purchase = purchase.but(text=". ".join(filter(None, [say_effects(for_d10s), purchase.text])))
    if added:
        check = _within_the_cap(character, check, purchase)
    check = _pay(game, check, purchase)
    if purchase.lasts.instant:
        return check.but(bonuses=(*check.bonuses, *added), instant=(*check.instant, *others))
    return fitting.with_what_is_on(game.get(Character, character.id), check)


def read_bonus(game: Game, character: Character, declared: Declared) -> tuple[Term, Cost]:
    """Returns a labelled number and its price: a Charm that isn't written down."""
    limits.within(declared.bonus, -LARGEST_BONUS, LARGEST_BONUS, "A bonus")
    label = game.words(declared.label or "bonus", "a label", limits.NAME)
    cost = read_cost(declared.cost or "", [each.name for each in character.tracks])
    return Term(label.text, declared.bonus, authors=(label.by,)), cost


def bonus(game: Game, check: Check, declared: Declared) -> Check:
    character = _require_spender(game, check)
    limits.at_most(len(check.bonuses) + 1, MOST_BONUSES + len(check.receipt.charms), "bonuses on a roll")
    term, cost = read_bonus(game, character, declared)
    check = _pay(game, check, Purchase(term.name, cost))
    game.tell_of(character, character, f"adds {signed(term.value)}:", Words(term.name, term.authors[0]))
    return check.but(bonuses=(*check.bonuses, term))


def chance_roll(game: Game, check: Check) -> Check:
    character = _require_spender(game, check)
    if check.stunt.unrated:
        raise Refusal("The GM has yet to rate the stunt, and nothing can be added after a chance roll.")
    check = check.but(chance=throw(game.dice, 2, FUDGE))
    stop = "!" if check.lucky else "."
    game.tell(character, f"makes a chance roll: {check.luck}{stop}")
    return check


def rewards(game: Game, check: Check, measured: bool = True) -> tuple[Reward, ...]:
    """Returns the stunt reward for a check that has succeeded. A chance roll forfeits it."""
    if check.dice_replaced:
        return ()
    return stunt_rewards(game, check.character, check.stunt, Reserve.AGENCY, measured)


def opening(
    game: Game, record: Live, check: Check, apply: Callable[[Modifier], Live], late: bool = False
) -> Opening:
    """Offers a check to `/charm use`. `apply` puts a modifier on it, wherever it is kept."""

    def fits(purchase: Purchase) -> bool:
        character = game.get(Character, check.character)
        return not check.chance and any(fitting.what_it_does(character, check, purchase))

    return Opening(record, fits, lambda wanted: apply(partial(spend, wanted=wanted)), late)


def tell_dice(game: Game, check: Check) -> None:
    """Puts the latest dice in the log."""
    game.note_dice(game.get(Character, check.character), check.chance or check.faces, fudge=True)
