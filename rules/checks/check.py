"""A 5dF check and its modifiers. A defence is the same thing with no dice."""

from typing import Literal

from rules.characters.costs import NO_RECEIPT, Receipt
from rules.characters.effects import Effect
from rules.core.records import Count, Id, Value, Words
from rules.dice.terms import Term, add_up
from rules.rolls.stunt import NO_CLAIM, Claim

Fudge = Literal[-1, 0, 1]
FUDGE_DICE = 5
A_SUCCESS = 2  # what an effect's success adds to a check
CHANCE_DICE = 5  # what two pluses count as


class Check(Value, frozen=True, tag="Check"):
    character: Id
    terms: tuple[Term, ...]
    dice: tuple[Fudge, ...] = ()  # as they fell
    turned: Count = 0  # how many of the lowest an Aspect has turned to +
    modifiers: tuple[Term, ...] = ()  # stunts, motes, Aspects and Virtues
    bonuses: tuple[Term, ...] = ()  # Charms and circumstances; unlike modifiers, they survive a chance roll
    stunt: Claim = NO_CLAIM
    motes: Count = 0
    aspects: tuple[str, ...] = ()
    temporary_aspects: tuple[Words, ...] = ()  # somebody else may have written these
    chance: tuple[Fudge, Fudge] | None = None  # the dice of a chance roll
    effects: tuple[Term, ...] = ()  # those that were on its character
    occasion: str = ""  # an attack, initiative or a defence, for effects that are limited to those
    circumstances: tuple[str, ...] = ()  # of a defence: its way, and the kind of harm
    instant: tuple[Effect, ...] = ()  # what instant Charms do besides adding to it, such as damage
    receipt: Receipt = NO_RECEIPT

    @property
    def faces(self) -> tuple[int, ...]:
        """The dice as they count, with the lowest turned to + by Aspects."""
        faces: list[int] = list(self.dice)
        lowest_first = sorted(range(len(faces)), key=lambda index: faces[index])
        for index in lowest_first[: self.turned]:
            faces[index] = 1
        return tuple(faces)

    @property
    def lucky(self) -> bool:
        return self.chance == (1, 1)

    @property
    def botched(self) -> bool:
        return self.chance == (-1, -1)

    @property
    def luck(self) -> str:
        """What its chance roll came to, in words."""
        if self.lucky:
            return "two pluses"
        if self.botched:
            return "a botch"
        return "no luck"

    @property
    def dice_replaced(self) -> bool:
        """Whether a chance roll has replaced the dice. A defence has none to replace."""
        return bool(self.dice and self.chance)

    @property
    def failed_outright(self) -> bool:
        return self.dice_replaced and not self.lucky

    @property
    def items(self) -> tuple[Term, ...]:
        """Everything in the total. A chance roll replaces the dice and their modifiers."""
        items = list(self.terms)
        if self.dice_replaced:
            amount = CHANCE_DICE if self.lucky else -CHANCE_DICE
            items.append(Term("chance roll", amount))
        else:
            if self.dice:
                items.append(Term("dice", sum(self.faces)))
            items += self.modifiers
        items += self.effects
        items += self.bonuses
        if self.lucky and not self.dice:  # on a defence, it adds to the rest
            items.append(Term("chance roll", CHANCE_DICE))
        return tuple(items)

    @property
    def total(self) -> int:
        return add_up(self.items)

    def meets(self, target: int | None) -> bool:
        if self.failed_outright:
            return False
        return target is None or self.total >= target

    def with_modifier(self, effect: Effect) -> "Check":
        return self.but(modifiers=(*self.modifiers, effect.term))

    def without_labels(self) -> "Check":
        return self.but(aspects=())
