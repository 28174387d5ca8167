"""One sheet, which serves every part of the rules."""

from rules import limits
from rules.another.gear import Aspect, Weapon
from rules.another.health import HEALING, Frame, Harm, Health
from rules.errors import Refusal
from rules.prowess.hardship import Hardship
from rules.records import GM, Count, Id, Record, Value, Words
from rules.sheets.traits import (
    ABILITIES,
    ATTRIBUTES,
    OTHERS,
    SAME_VIRTUE,
    VIRTUES,
    ExaltType,
    Role,
    Term,
)
from rules.text import Choice, fold


class Reserve(Choice):
    """What a character spends and regains."""

    WILLPOWER = "Willpower"
    MOTES = "motes"
    AGENCY = "Agency"  # which has no maximum to refill to

    def amount(self, number: int) -> str:
        return "1 mote" if (self, number) == (Reserve.MOTES, 1) else f"{number} {self}"


class Specialty(Value, frozen=True):
    ability: str
    name: str


class Macro(Value, frozen=True):
    """A named pool. It holds trait names, so it follows the sheet as ratings change."""

    name: str
    parts: tuple[Term, ...]  # a bare number, or a name with the sign as its value


class Character(Record, frozen=True):
    name: str
    owner: Id
    type: ExaltType = ExaltType.MORTAL
    traits: dict[str, Count] = {}  # noqa: RUF012 (msgspec copies an empty default)
    specialties: tuple[Specialty, ...] = ()
    macros: tuple[Macro, ...] = ()
    # Kept as amounts spent, so that a new maximum needs no adjusting.
    spent: dict[Reserve, Count] = {}  # noqa: RUF012
    agency: Count = 0
    channelled: tuple[str, ...] = ()  # Virtues, this chapter
    aspects: tuple[Aspect, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    health: Health = Health()
    hardship: Hardship = Hardship()
    minor: bool = False  # not one of Prowess's Major characters
    npc: bool = False
    deleted: bool = False

    @property
    def key(self) -> str:
        return fold(self.name)

    @property
    def open(self) -> bool:
        return not self.deleted

    @property
    def needs(self) -> tuple[str, ...]:
        return (self.owner,)

    @property
    def voice(self) -> str:
        """Who decides for this character."""
        return GM if self.npc else self.owner

    @property
    def words(self) -> Words:
        return Words(self.name, "" if self.npc else self.owner)

    @property
    def essence(self) -> int:
        return self.traits.get("Essence", 1)

    @property
    def exalt(self) -> bool:
        return self.type is not ExaltType.MORTAL

    @property
    def essence_user(self) -> bool:
        return self.exalt or self.maximum(Reserve.MOTES) > 0

    def soak(self, harm: Harm) -> int:
        soak = self.traits.get("Soak", 0)
        return self.traits.get("Aggravated Soak", soak) if harm is Harm.AGGRAVATED else soak

    def frame(self) -> Frame:
        boxes = self.traits["Health"] if "Health" in self.traits else self.term("Stamina").value + 1
        return Frame(boxes, {each: self.traits.get(f"{each} Slots", 1) for each in HEALING})

    def role(self, trait: str) -> Role:
        """What a trait is on this sheet, where no pair says so.

        Another Exalted has no Charisma: it makes Presence an Attribute and Insight a Skill.
        """
        if trait in ATTRIBUTES and trait in ABILITIES:
            classic = "Charisma" in self.traits
            return Role.ATTRIBUTE if classic == (trait == "Insight") else Role.ABILITY
        if trait in ATTRIBUTES:
            return Role.ATTRIBUTE
        return Role.OTHER if trait in VIRTUES or trait in OTHERS else Role.ABILITY

    def term(self, trait: str, role: Role | None = None) -> Term:
        """A trait's rating, labelled with any stand-in. `trait` is spelt as the sheet spells it."""
        role, traits = role or self.role(trait), self.traits
        if trait in (Reserve.WILLPOWER, "Motes"):
            return Term(trait, self.maximum(Reserve.read(trait)))
        if trait == "Essence":
            return Term(trait, self.essence)
        if trait in traits:
            return Term(trait, traits[trait], role)
        if trait == "Brawn" and {"Strength", "Stamina"} <= traits.keys():
            mean = (traits["Strength"] + traits["Stamina"] + 1) // 2
            return Term("Brawn (from Strength and Stamina)", mean, role)
        if trait == "Prowess" and "Athletics" in traits:
            return Term("Prowess (from Athletics)", traits["Athletics"], role)
        if SAME_VIRTUE.get(trait) in traits:
            return self.term(SAME_VIRTUE[trait])
        if role is Role.ABILITY:
            return Term(trait, 0, role)
        lacking = "Brawn (or Strength and Stamina)" if trait == "Brawn" else trait
        raise Refusal(f"{self.name}'s sheet has no {lacking}. Add it with /sheet set.")

    def maximum(self, reserve: Reserve) -> int:
        traits = self.traits
        if reserve is Reserve.AGENCY:
            return limits.NUMBER
        if reserve is Reserve.MOTES:
            return traits.get("Motes", self._mote_pool())
        if "Resolve" in traits and "Composure" in traits:
            return traits.get("Willpower", traits["Resolve"] + traits["Composure"])
        return traits.get("Willpower", 5)

    def _mote_pool(self) -> int:
        """Personal plus peripheral."""
        e, w = self.essence, self.maximum(Reserve.WILLPOWER)
        virtues = sorted((self.traits.get(name, 0) for name in VIRTUES), reverse=True)
        match self.type:
            case ExaltType.SOLAR | ExaltType.ABYSSAL:
                return (3 * e + w) + (7 * e + w + sum(virtues))
            case ExaltType.LUNAR:
                return (e + 2 * w) + (4 * e + 2 * w + 4 * virtues[0])
            case ExaltType.SIDEREAL:
                return (2 * e + w) + (6 * e + w + sum(virtues))
            case ExaltType.DRAGON_BLOODED:
                return (e + w) + (4 * e + w + sum(virtues[:2]))
            case ExaltType.MORTAL:
                return 0

    def has(self, reserve: Reserve) -> int:
        if reserve is Reserve.AGENCY:
            return self.agency
        return max(0, self.maximum(reserve) - self.spent.get(reserve, 0))

    def holding(self, reserve: Reserve, amount: int) -> "Character":
        if amount > self.maximum(reserve):
            raise Refusal(f"{self.name} can hold at most {reserve.amount(self.maximum(reserve))}.")
        if reserve is Reserve.AGENCY:
            return self.but(agency=amount)
        spent = self.spent | {reserve: self.maximum(reserve) - amount}
        return self.but(spent={kind: number for kind, number in spent.items() if number})

    def spend(self, reserve: Reserve, amount: int) -> "Character":
        if amount > self.has(reserve):
            raise Refusal(f"That costs {reserve.amount(amount)}, and {self.name} has {self.has(reserve)}.")
        return self.holding(reserve, self.has(reserve) - amount) if amount else self

    def regain(self, reserve: Reserve, amount: int) -> "Character":
        return self.holding(reserve, min(self.has(reserve) + amount, self.maximum(reserve)))

    def shows(self, reserve: Reserve) -> str:
        out_of = "" if reserve is Reserve.AGENCY else f"/{self.maximum(reserve)}"
        return f"{reserve.capitalize()} {self.has(reserve)}{out_of}"
