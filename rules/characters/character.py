"""One sheet, which serves every part of the rules."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from rules.characters.beings import EXALTED, ExaltType
from rules.characters.effects import ARMOUR, WITH_AN_ATTRIBUTE, WOUNDS, Effect, Figure, terms_for
from rules.characters.equipment import Armour, Aspect, Weapon, on_the_5df_scale
from rules.characters.fight_kind import FightKind
from rules.characters.hardship import Hardship
from rules.characters.health import HEALING, Frame, Health, Severity, severity_of
from rules.characters.lasting import Lasting
from rules.characters.levels import AN_EXTRAS_LEVELS, USUAL_LEVELS, Harm, Levels
from rules.characters.motes import Commitment, Motes, MotesUsed, usual_sizes
from rules.characters.ranks import Ranked
from rules.characters.reserves import Refill, Reserve, Track
from rules.characters.traits import (
    ATTACK,
    ATTRIBUTES,
    BACKGROUNDS,
    DEFENCE,
    DODGE_DV,
    EXTRA,
    MOTE_POOLS,
    OTHERS,
    PARRY_DV,
    SAME_VIRTUE,
    SOAKS,
    TOTALS,
    VIRTUES,
    family,
    highest_rating,
)
from rules.core import limits
from rules.core.errors import Refusal
from rules.core.records import GM, Count, Id, Record, Value, Words
from rules.core.text import fold, is_longer_than, listing
from rules.dice.spending import Spend
from rules.dice.terms import Role, Term, add_up

USUAL_WILLPOWER = 5
USUAL_ESSENCE = 1
EXTRA_HEALTH_BOXES = 1  # besides one for each dot of Stamina
USUAL_SLOTS = 1  # for consequences of each severity
ORDINARY = 2  # an Attribute that a sheet of totals leaves out
ADDED_LEVEL = 1  # the penalty of a health level that an effect adds
_BOOSTED_ALREADY = ("Willpower", "Motes", "Essence")


class Specialty(Value, frozen=True, tag="Specialty"):
    ability: str
    name: str
    rating: Count = 1

    def __str__(self) -> str:
        if self.rating == 1:
            return self.name
        return f"{self.name} +{self.rating}"


class Macro(Value, frozen=True, tag="Macro"):
    """A named pool. It holds trait names, so it follows the sheet as ratings change."""

    name: str
    parts: tuple[Term, ...]  # a bare number, or a name with the sign as its value
    spends: tuple[Spend, ...] = ()  # Charms and spending


class Character(Record, frozen=True, tag="Character"):
    noun = "character"

    name: str
    owner: Id
    type: str = ExaltType.MORTAL  # or any other kind of being, as typed
    caste: str = ""
    traits: dict[str, Count] = {}  # noqa: RUF012 (msgspec copies an empty default)
    backgrounds: tuple[str, ...] = ()  # which of its home-made traits are Backgrounds
    specialties: tuple[Specialty, ...] = ()
    macros: tuple[Macro, ...] = ()
    ranks: tuple[Ranked, ...] = ()
    tracks: tuple[Track, ...] = ()
    willpower_spent: Count = 0  # and not what is left, so that a new maximum needs no adjusting
    motes_used: MotesUsed = MotesUsed()
    agency: Count = 0
    channelled: tuple[str, ...] = ()  # Virtues, this chapter
    aspects: tuple[Aspect, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    armour: Armour | None = None
    health_levels: tuple[Count, ...] = ()  # if the sheet gives its own
    fights: FightKind = FightKind.FUDGE  # as its table does
    health: Health = Health()
    hardship: Hardship = Hardship()
    lasting: tuple[Lasting, ...] = ()  # what is on them, whoever put it there
    commitments: tuple[Commitment, ...] = ()  # their own lasting Charms, whoever bears them
    shown_in: tuple[str, ...] = ()  # for an NPC: the places whose readers have seen its name
    former_names: tuple[str, ...] = ()  # by which the log knows it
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
        users = [each.user for each in self.lasting if each.user]
        return (self.owner, *users, *(each.on for each in self.commitments))

    @property
    def decider(self) -> str:
        """Who decides for this character."""
        if self.npc:
            return GM
        return self.owner

    @property
    def words(self) -> Words:
        """Its name, as text that is erased with its player. An NPC's name belongs to nobody."""
        if self.npc:
            return Words(self.name, by="")
        return Words(self.name, by=self.owner)

    @property
    def essence(self) -> int:
        return self._rating("Essence", USUAL_ESSENCE)

    @property
    def exalt(self) -> bool:
        return self.type in EXALTED

    @property
    def essence_user(self) -> bool:
        return self.exalt or self.maximum(Reserve.MOTES) > 0

    @property
    def effects(self) -> tuple[Effect, ...]:
        """Every effect on the character. A new source of effects is added here."""
        return (*self._armour, *self._wounds, *self.hardship.effects, *self._lasting_effects())

    def _lasting_effects(self, figure: Figure | None = None) -> list[Effect]:
        """Returns the lasting effects, named as this character's working may show them. Only the GM sees an NPC's."""
        effects = []
        for each in self.lasting:
            name = each.name.text if self.npc else each.public_name
            authors = () if each.name.by in ("", self.words.by) else (each.name.by,)
            for effect in each.effects:
                if figure in (None, effect.figure):
                    effects.append(effect.but(name=name, authors=authors))
        return effects

    def as_seen_in(self, places: Collection[str]) -> "Character":
        """Returns a copy without the names of wounds and effects that were typed in some other private place."""
        wounds = tuple(each.as_seen_in(places) for each in self.health.wounds)
        lasting = tuple(each.as_seen_in(places) for each in self.lasting)
        return self.but(health=self.health.but(wounds=wounds), lasting=lasting)

    def named_in(self, places: Collection[str]) -> "Character":
        """Returns a copy for a roll made there, whose working may name the effects that were typed there."""
        if not any(each.name.only_in in places for each in self.lasting if each.name.only_in):
            return self
        seen = self.as_seen_in(places).lasting
        return self.but(lasting=tuple(each.but(name=each.name.but(only_in="")) for each in seen))

    @property
    def has_a_scene_to_end(self) -> bool:
        lasts_the_scene = any(each.lasts.ends_with_the_scene for each in self.lasting)
        refills = any(each.after(Refill.SCENE) != each for each in self.tracks)
        return bool(self.health.checked or self.motes_used.anima or lasts_the_scene or refills)

    def bears(self, name: str) -> Lasting | None:
        """Returns the lasting effect of this name that is on them."""
        key = fold(name)
        return next((each for each in self.lasting if each.key == key), None)

    def boosts(self, trait: str) -> tuple[Term, ...]:
        """Returns what lasting effects add to a trait."""
        names = (trait, SAME_VIRTUE.get(trait, ""))
        if not any(effect.only_on in names for each in self.lasting for effect in each.effects):
            return ()  # the quick way, since every rating asks
        return terms_for(Figure.TRAIT, self._lasting_effects(Figure.TRAIT), names)

    def _boosted(self, trait: str, rating: int) -> int:
        return max(0, rating + add_up(self.boosts(trait)))

    def _rating(self, trait: str, usual: int) -> int:
        return self._boosted(trait, self.traits.get(trait, usual))

    def traits_in(self, terms: Iterable[Term]) -> set[str]:
        """Returns the traits that a roll uses, for effects that are limited to one."""
        traits = set()
        for term in terms:
            trait = term.trait or term.name
            traits |= {trait, family(trait), SAME_VIRTUE.get(trait, trait)}
            if term.role is Role.ATTRIBUTE or trait in (ATTACK, DEFENCE):
                traits.add(WITH_AN_ATTRIBUTE)
        if "Prowess" in traits and "Prowess" not in self.traits:
            traits.add("Athletics")
        return traits

    def track(self, name: str) -> Track:
        for track in self.tracks:
            if fold(track.name) == fold(name):
                return track
        raise Refusal(f"{self.name}'s sheet has no {name}. Add it with /sheet set, as in Track: {name} 0.")

    def with_track(self, new: Track) -> "Character":
        """Returns a copy with a track changed, or added."""
        tracks = {fold(track.name): track for track in (*self.tracks, new)}
        limits.at_most(len(tracks), limits.TRACKS, "tracks on a sheet")
        return self.but(tracks=tuple(tracks.values()))

    @property
    def _armour(self) -> list[Effect]:
        """The soak that a 5dF fight counts."""
        if self.fights.uses_d10s:
            return []
        lethal = self.traits.get(SOAKS[Harm.LETHAL], self.armour.lethal if self.armour else 0)
        soak = self.traits.get("Soak", on_the_5df_scale(lethal))
        by_harm = dict.fromkeys(Harm, soak)
        by_harm[Harm.AGGRAVATED] = self.traits.get("Aggravated Soak", soak)
        return [Effect(ARMOUR, Figure.SOAK, amount, harm) for harm, amount in by_harm.items() if amount]

    @property
    def _wounds(self) -> list[Effect]:
        if not self.wound_penalty:
            return []
        return [Effect(WOUNDS, Figure.ROLL, -self.wound_penalty, only_on=WITH_AN_ATTRIBUTE)]

    @property
    def is_extra(self) -> bool:
        return bool(self.traits.get(EXTRA))

    @property
    def has_totals(self) -> bool:
        """Whether its figures for a fight are typed whole, so that it needs no Attributes."""
        typed = self.traits.keys() & {ATTACK, DEFENCE, DODGE_DV, PARRY_DV}
        return bool(typed) or any(each.totals for each in self.weapons)

    @property
    def levels(self) -> Levels:
        usual = AN_EXTRAS_LEVELS if self.is_extra else USUAL_LEVELS
        added = [ADDED_LEVEL] * min(add_up(self.boosts("Health")), limits.HEALTH_LEVELS)
        return tuple(sorted([*(self.health_levels or usual), *added]))

    @property
    def wound_penalty(self) -> int:
        if not self.health.marks.total:
            return 0  # the quick way, since every roll asks
        return self.health.marks.penalty(self.levels)

    @property
    def taken_out(self) -> bool:
        """Whether they are Taken Out or, where fights use d10s, Incapacitated."""
        if self.health.marks.total:
            return self.health.marks.fill(self.levels)
        return self.health.taken_out

    def refitted(self, kind: FightKind) -> "Character":
        """Returns the character set up for another kind of fight, which heals them."""
        return self.but(fights=kind, health=Health())

    def marked(self, number: int, harm: Harm) -> "Character":
        """Returns a copy that has lost so many health levels."""
        return self.but(health=self.health.but(marks=self.health.marks.taking(number, harm, self.levels)))

    def terms_for(self, figure: Figure, occasion: Collection[str] = ()) -> tuple[Term, ...]:
        return terms_for(figure, self.effects, occasion)

    def frame(self) -> Frame:
        """Returns how many Health boxes the character has, and how many slots for consequences."""
        boxes = self.traits.get("Health")
        if boxes is None:
            boxes = self.term("Stamina").value + EXTRA_HEALTH_BOXES
        usual = 0 if self.is_extra else USUAL_SLOTS
        slots = {severity: self._rating(f"{severity} Slots", usual) for severity in HEALING}
        return Frame(self._boosted("Health", boxes), slots)

    @property
    def size(self) -> int:
        """How much larger than a human. It adds to every threshold, and to damage in close combat."""
        return self._rating("Size", 0)

    def severity_of(self, damage: int, harm: Harm) -> Severity | None:
        return severity_of(damage - self.size, harm)

    @property
    def boxes_free(self) -> int:
        """The Health boxes, or the health levels short of Incapacitated, that are left to pay a cost with."""
        if self.fights.uses_d10s:
            return max(0, len(self.levels) - self.health.marks.total)
        return max(0, self.frame().boxes - self.health.checked)

    def role(self, trait: str) -> Role:
        """Returns whether a trait is an Attribute or an Ability on this sheet, where no pair says so.

        Presence and Insight can be either. Another Exalted, whose sheets have no Charisma, makes Presence
        an Attribute and Insight a Skill. Other sheets have them the other way round.
        """
        has_charisma = "Charisma" in self.traits
        if (trait == "Presence" and has_charisma) or (trait == "Insight" and not has_charisma):
            return Role.ABILITY
        if trait in ATTRIBUTES:
            return Role.ATTRIBUTE
        if trait in VIRTUES or trait in OTHERS or trait in TOTALS or self.is_background(trait):
            return Role.OTHER
        return Role.ABILITY

    def is_background(self, trait: str) -> bool:
        return trait in self.backgrounds or family(trait) in BACKGROUNDS

    def kinds_of(self, trait: str) -> list[str]:
        """Returns the kinds of a trait that have a dot, such as Craft (Fire) for Craft. The highest is first."""
        start = f"{trait} ("
        kinds = [name for name, rating in self.traits.items() if rating and name.startswith(start)]
        return sorted(kinds, key=lambda name: -self.traits[name])

    def term(self, trait: str, role: Role | None = None) -> Term:
        """Returns a trait's rating, labelled with any stand-in or boost. `trait` is spelt as the sheet spells it."""
        term = self._unlabelled_term(trait, role or self.role(trait))
        boosts = self.boosts(trait)
        if not boosts or (term.trait or term.name) != trait:
            return term  # another trait stands in, with its own boosts
        if trait not in _BOOSTED_ALREADY:
            term = term.but(value=self._boosted(trait, term.value))
        name = f"{term.name} (with {listing(each.name for each in boosts)})"
        authors = tuple(author for each in boosts for author in each.authors)
        return term.but(name=name, trait=trait, authors=authors)

    def _unlabelled_term(self, trait: str, role: Role) -> Term:
        if trait == "Willpower":
            return Term(trait, self.maximum(Reserve.WILLPOWER))
        if trait == "Motes":
            return Term(trait, self.maximum(Reserve.MOTES))
        if trait == "Essence":
            return Term(trait, self.essence)
        if trait in self.traits:
            return Term(trait, self.traits[trait], role)
        stand_in = self._stand_in(trait, role)
        if stand_in:
            return stand_in
        if role is Role.ABILITY:
            return Term(trait, 0, role)
        lacking = trait
        if trait == "Brawn":
            lacking = "Brawn (or Strength and Stamina)"
        raise Refusal(f"{self.name}'s sheet has no {lacking}. Add it with /sheet set.")

    def _stand_in(self, trait: str, role: Role) -> Term | None:
        """Returns what is used in place of a trait that isn't on the sheet."""
        traits = self.traits
        if trait == "Brawn" and "Strength" in traits and "Stamina" in traits:
            both = self.term("Strength").value + self.term("Stamina").value
            return Term("Brawn (from Strength and Stamina)", (both + 1) // 2, role, trait)  # rounded up
        if trait == "Prowess" and "Athletics" in traits:
            return Term("Prowess (from Athletics)", self.term("Athletics").value, role, trait)
        kinds = self.kinds_of(trait)
        if kinds:
            return self.term(kinds[0], role)
        if SAME_VIRTUE.get(trait) in traits:
            return self.term(SAME_VIRTUE[trait])
        if role is Role.ATTRIBUTE and self.has_totals:
            return Term(f"{trait} (ordinary)", ORDINARY, role, trait)
        return None

    def maximum(self, reserve: Reserve) -> int:
        traits = self.traits
        if reserve is Reserve.AGENCY:
            return limits.NUMBER
        if reserve is Reserve.MOTES:
            return self.motes.size
        usual = USUAL_WILLPOWER
        if "Resolve" in traits and "Composure" in traits:
            usual = traits["Resolve"] + traits["Composure"]
        return self._rating("Willpower", usual)

    @property
    def motes(self) -> Motes:
        traits = self.traits
        personal = traits.get("Motes")
        peripheral = 0
        if personal is None:
            virtues = sorted((traits.get(name, 0) for name in VIRTUES), reverse=True)
            usual = usual_sizes(self.type, self.essence, self.maximum(Reserve.WILLPOWER), virtues)
            personal = traits.get("Personal Motes", usual[0])
            peripheral = traits.get("Peripheral Motes", usual[1])
        personal = self._boosted("Personal Motes", personal)
        peripheral = self._boosted("Peripheral Motes", peripheral)
        if peripheral:
            peripheral = self._boosted("Motes", peripheral)
        else:
            personal = self._boosted("Motes", personal)
        return Motes(personal, peripheral, self.motes_used, self.commitments)

    def room(self, reserve: Reserve) -> int:
        """Returns the most that they can hold just now. Committed motes can't be regained."""
        if reserve is Reserve.MOTES:
            return self.motes.room
        return self.maximum(reserve)

    def has(self, reserve: Reserve) -> int:
        """Returns how much is left to spend."""
        if reserve is Reserve.AGENCY:
            return self.agency
        if reserve is Reserve.MOTES:
            return self.motes.left
        return max(0, self.maximum(reserve) - self.willpower_spent)

    def holding(self, reserve: Reserve, amount: int) -> "Character":
        """Returns a copy with exactly this much left to spend."""
        if amount > self.room(reserve):
            raise Refusal(f"{self.name} can hold at most {reserve.amount(self.room(reserve))}.")
        if reserve is Reserve.AGENCY:
            return self.but(agency=amount)
        if reserve is Reserve.MOTES:
            return self.but(motes_used=self.motes.holding(amount))
        return self.but(willpower_spent=self.maximum(reserve) - amount)

    def rested(self) -> "Character":
        return self.but(
            willpower_spent=0,
            motes_used=self.motes_used.but(personal=0, peripheral=0),
            tracks=tuple(track.after(Refill.REST) for track in self.tracks),
        )

    def regain(self, reserve: Reserve, amount: int) -> "Character":
        """Returns a copy with this much more, or with as much as it can hold."""
        total = min(self.has(reserve) + amount, self.room(reserve))
        return self.holding(reserve, total)

    def shows(self, reserve: Reserve) -> str:
        """Returns what is left, as text such as `Willpower 3/5`."""
        if reserve is Reserve.AGENCY:
            return f"Agency {self.agency}"
        if reserve is Reserve.MOTES:
            return str(self.motes)
        return f"Willpower {self.has(reserve)}/{self.maximum(reserve)}"

    def excess(self) -> str | None:
        ratings = [specialty.rating for specialty in self.specialties]
        for name, rating in self.traits.items():
            if rating > highest_rating(name):
                what = "motes in a pool" if name in MOTE_POOLS else "dots in a trait"
                return f"more than {highest_rating(name)} {what}"
        if is_longer_than(self.name, limits.NAME):
            return f"more than {limits.NAME} characters in its name"
        for what, number, limit in (
            ("specialties", len(self.specialties), limits.SPECIALTIES * 2 * limits.TRAITS),
            ("traits", len(self.traits), limits.TRAITS),
            ("health levels", len(self.health_levels), limits.HEALTH_LEVELS),
            ("health levels marked", self.health.marks.total, limits.NUMBER),
            ("dots in a trait", max(ratings, default=0), limits.RATING),
            ("Aspects", len(self.aspects), limits.ASPECTS),
            ("weapons", len(self.weapons), limits.WEAPONS),
            ("tracks", len(self.tracks), limits.TRACKS),
            ("lasting effects", len(self.lasting), limits.LASTING + limits.CHARMS),
            ("ranked characteristics", len(self.ranks), limits.RANKED),
            ("former names", len(self.former_names), limits.FORMER_NAMES),
            ("macros", len(self.macros), limits.MACROS),
        ):
            if number > limit:
                return f"more than {limit} {what}"
        return None


def by_name(characters: Sequence[Character]) -> dict[str, Character]:
    """Returns the characters, each under a name that only it has."""
    bearers = Counter(character.key for character in characters)
    named = {}
    taken = set()
    # Namesakes go first, since another character may really be called "Viper (NPC)".
    for character in sorted(characters, key=lambda each: bearers[each.key] == 1):
        label = " (NPC)" if character.npc else " (PC)"
        name = character.name
        if bearers[character.key] > 1:
            name += label
        while fold(name) in taken:
            name += label
        taken.add(fold(name))
        named[character.id] = name
    return {named[character.id]: character for character in characters}


def is_labelled(name: str) -> bool:
    return fold(name).endswith(("(npc)", "(pc)"))


def name_among(character: Character, characters: Sequence[Character]) -> str:
    """Returns the name that finds this character among those."""
    return next(name for name, each in by_name(characters).items() if each.id == character.id)
