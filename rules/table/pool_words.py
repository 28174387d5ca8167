"""What a word in a pool means on a sheet: a trait, a specialty, a macro or a Charm."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate

from rules.characters.character import Character, Specialty
from rules.characters.equipment import Weapon
from rules.characters.excellencies import excellency_named
from rules.characters.sheet import Charm, CharmList
from rules.characters.traits import (
    ABILITIES,
    ATTRIBUTES,
    KNOWN,
    KNOWN_BY_KEY,
    OTHERS,
    SHORTHAND,
    TOTALS,
    VIRTUES,
    family,
    trait_key,
)
from rules.characters.wielding import as_used
from rules.core import limits
from rules.core.errors import Refusal
from rules.core.text import in_runs, listing, nearest, quote, which, without_accents
from rules.dice.spending import Buys, Spend
from rules.dice.terms import Role, Term
from rules.dice.vocabulary import NO_NAMES, Names
from rules.table.game import Game

_LONGEST_NAME = 4  # words, in a list of traits with no commas
SHORTEST_FRAGMENT = 3  # letters, to be sought inside a name
_STARTS_OF_KNOWN = {start for key in KNOWN_BY_KEY for start in accumulate(key)}


def own_names(character: Character) -> list[str]:
    """Returns the names of a sheet's traits, specialties and macros, each once."""
    names = list(character.traits)
    names += [specialty.name for specialty in character.specialties]
    names += [macro.name for macro in character.macros]
    return list(dict.fromkeys(names))


def _own_by_key(character: Character) -> dict[str, str]:
    """Returns a sheet's names by key, last first, so that a trait's spelling wins over a specialty's."""
    return _by_key(tuple(own_names(character)))


@lru_cache(maxsize=4)  # one move may look up hundreds of words on one sheet
def _by_key(names: tuple[str, ...]) -> dict[str, str]:
    return {trait_key(name): name for name in reversed(names)}


def is_name(word: str, character: Character) -> bool:
    key = trait_key(word)
    return key in KNOWN_BY_KEY or key in _own_by_key(character)


@dataclass(frozen=True)
class SheetNames(Names):
    """A sheet's traits, specialties, macros and Charms, as dice notation looks them up."""

    character: Character
    charms: Callable[[], Sequence[Charm]] = tuple  # they are loaded only for a word that is nothing else

    def is_name(self, word: str) -> bool:
        if is_name(word, self.character) or _weapon_named(word, self.character):
            return True
        return "-" in word and bool(charms_called(word, self.charms()))

    def is_charm(self, words: str) -> bool:
        if " " not in words or starts_a_trait(words, self.character):
            return False
        if excellency_named(words):
            return True
        return any(trait_key(charm.name) == trait_key(words) for charm in self.charms())

    def _charm(self, word: str) -> Charm | None:
        """Returns the Charm that a word names, or None if it means something else on the sheet, or nothing."""
        if starts_a_trait(word, self.character):
            return None
        found = charms_called(word, self.charms())
        if len(found) > 1:
            raise which(word, [charm.name for charm in found])
        return next(iter(found), None)

    def _weapon(self, word: str) -> str | None:
        """Returns the weapon that a word names. The start of its name will do, if that starts nothing else."""
        key = trait_key(word)
        if is_name(word, self.character) or not self.character.weapons:
            return None
        if not self.character.fights.uses_d10s and starts_a_trait(word, self.character):
            return None  # accuracy on 5dF's scale is seldom what a pool wants
        named = _weapon_named(word, self.character)
        if named:
            return None if any(trait_key(charm.name) == key for charm in self.charms()) else named.name
        if starts_a_trait(word, self.character) or charms_called(word, self.charms()):
            return None
        started = _starting_with(key, {trait_key(each.name): each.name for each in self.character.weapons})
        if len(started) > 1:
            raise which(word, started)
        return next(iter(started), None)

    def spends(self, word: str) -> tuple[Spend, ...]:
        if self._weapon(word):
            return ()
        charm = self._charm(word)
        if charm:
            return (Spend(Buys.CHARM, charm.name),)
        name = find_name(word, self.character)
        return next((macro.spends for macro in self.character.macros if macro.name == name), ())

    def starts_a_name(self, word: str) -> bool:
        if starts_a_trait(word, self.character) or charms_called(word, self.charms()):
            return True
        return self._weapon(word) is not None

    def could_be_name(self, word: str) -> bool:
        key = trait_key(word)
        if self.is_name(word):
            return True
        if len(key) > 2 and any(name.startswith(key) for name in _own_by_key(self.character)):
            return True
        if len(key) > 2 and any(trait_key(charm.name).startswith(key) for charm in self.charms()):
            return True
        return bool(nearest(word, own_names(self.character), cutoff=0.8))

    def parts(self, word: str) -> tuple[Term, ...]:
        weapon = self._weapon(word)
        if weapon:
            return (Term(weapon, 1, Role.WEAPON),)
        if self._charm(word):
            return ()
        name = find_name(word, self.character)
        for macro in self.character.macros:
            if macro.name == name:
                return macro.parts
        return (Term(name, 1),)

    def rate(self, parts: list[Term], beside: Iterable[str] = ()) -> tuple[Term, ...]:
        """Puts a rating to each name. What else is in the roll decides which specialty a name is."""
        in_the_roll = set(beside) | {part.name for part in parts if part.name}
        terms = []
        for part in parts:
            if not part.name:
                terms.append(part)
            elif part.role is Role.WEAPON:
                terms.append(part.but(value=part.value * _accuracy_of(part.name, self.character)))
            else:
                terms += _rated(part.name, part.value, self.character, in_the_roll)
        return tuple(terms)


def _weapon_named(word: str, character: Character) -> Weapon | None:
    return next((each for each in character.weapons if trait_key(each.name) == trait_key(word)), None)


def _accuracy_of(name: str, character: Character) -> int:
    weapon = _weapon_named(name, character)
    if weapon is None:
        raise Refusal(f"{character.name} no longer has {quote(name)}. Add it with /sheet weapon.")
    return as_used(character, weapon).accuracy


def names_on(character: Character | None, charms: Callable[[], Sequence[Charm]] = tuple) -> Names:
    if character is None:
        return NO_NAMES
    return SheetNames(character, charms)


def starts_a_trait(word: str, character: Character) -> bool:
    """Returns whether a word is a trait, a specialty or a macro, or the start of one."""
    key = trait_key(word)
    if key in _STARTS_OF_KNOWN:
        return True
    return bool(_starting_with(key, _own_by_key(character)))


def find_trait(word: str, character: Character) -> str | None:
    """Returns the trait that a word names or starts, or None for anything else."""
    if not starts_a_trait(word, character):
        return None
    name = _whole_name(word, character)
    if _is_trait(name, character):
        return name
    return None


def find_name(word: str, character: Character) -> str:
    """Returns the name that a word stands for. On a sheet with only Craft (Fire), `craft` stands for that."""
    name = _whole_name(word, character)
    if character.traits.get(name):
        return name
    kinds = character.kinds_of(name)
    if not kinds:
        return name
    if len(kinds) > 1:
        raise which(word, kinds)
    return kinds[0]


def _whole_name(word: str, character: Character) -> str:
    """Completes a word. An exact match wins, then the start of one of the sheet's names, then of any."""
    key = trait_key(word)
    own = _own_by_key(character)
    if key in own:
        return own[key]
    if key in KNOWN_BY_KEY:
        return KNOWN_BY_KEY[key]
    own_in_sheet_order = dict(reversed(own.items()))
    for names in (own_in_sheet_order, KNOWN_BY_KEY):
        started = _starting_with(key, names)
        if len(started) == 1:
            return started[0]
        families = [family(name) for name in started]
        if SHORTHAND.get(key, "") in families:
            return SHORTHAND[key]
        if started:
            raise which(word, started)
    hint = nearest(word, [*own.values(), *KNOWN]) or " Add it with /sheet set."
    raise Refusal(f"{character.name} has no trait called {quote(word)}.{hint}")


def _starting_with(key: str, names_by_key: dict[str, str]) -> list[str]:
    """Returns the names whose keys start with this one, each once."""
    if not key:
        return []
    names = [name for each, name in names_by_key.items() if each.startswith(key)]
    return list(dict.fromkeys(names))


def find_names(text: str, character: Character) -> list[str]:
    """Reads several traits, with commas, `and` or only spaces between them."""
    limits.at_most(len(text), limits.TEXT, "characters in a list of traits")
    names = []
    for part in re.split("[,;+/&]", text):
        for run in in_runs(part.split(), _LONGEST_NAME, lambda run: is_name(" ".join(run), character)):
            word = " ".join(run)
            if word.lower() not in ("and", "or"):
                names.append(find_name(word, character))
    return list(dict.fromkeys(names))


def _is_trait(name: str, character: Character) -> bool:
    """Returns whether a name is a trait's, and not a specialty's or a macro's."""
    return name in character.traits or name in KNOWN


def rated_again(character: Character, terms: tuple[Term, ...]) -> tuple[Term, ...]:
    """Returns a pool's terms with the ratings that the sheet has now."""
    in_the_roll = {term.trait or term.name for term in terms}
    again = []
    for term in terms:
        name = term.trait or term.name
        sign = -1 if term.value < 0 else 1
        if not name or term.role is Role.WEAPON:  # its accuracy may itself be below 0
            again.append(term)
        elif term.role is Role.SPECIALTY:
            again += _rated(name, sign, character, in_the_roll)
        else:
            now = character.term(name, term.role)
            again.append(now.but(value=sign * now.value))
    return tuple(again)


def _rated(name: str, sign: int, character: Character, in_the_roll: set[str]) -> list[Term]:
    """Rates a name. A specialty that is named alone brings its Ability, which is added to `in_the_roll`."""
    terms = []
    ability = _ability_to_bring(name, character, in_the_roll - {name})
    if ability:
        terms.append(character.term(ability))
        in_the_roll.add(ability)
    term = _term(name, character, in_the_roll - {name})
    return [*terms, term.but(value=sign * term.value)]


def _specialties_called(name: str, character: Character) -> list[Specialty]:
    return [each for each in character.specialties if trait_key(each.name) == trait_key(name)]


def _term(name: str, character: Character, others: set[str]) -> Term:
    """Rates a trait or a specialty. `others` are the other names in the roll."""
    specialties = _specialties_called(name, character)
    fitting = [each for each in specialties if _applies(each, others)]
    if fitting:
        return Term(name, max(each.rating for each in fitting), Role.SPECIALTY)
    if specialties and name not in character.traits:
        abilities = listing((each.ability for each in specialties), "or")
        raise Refusal(f"{name} is a specialty of {abilities}, which isn't in that roll.")
    if _is_trait(name, character):
        return character.term(name)
    raise Refusal(f"{character.name} no longer has {quote(name)}. Add it with /sheet set.")


def _ability_to_bring(name: str, character: Character, others: set[str]) -> str | None:
    """Returns the Ability of a specialty that is named with none, and asks which if it could be of several."""
    specialties = _specialties_called(name, character)
    if not specialties or _is_trait(name, character) or any(_applies(each, others) for each in specialties):
        return None
    roles = {character.role(other) for other in others if _is_trait(other, character)}
    abilities = [each.ability for each in specialties if character.role(each.ability) not in roles]
    if len(abilities) > 1:
        raise Refusal(
            f"{name} is a specialty of {listing(abilities, 'or')}. Add the one that you mean to the roll."
        )
    return next(iter(abilities), None)


def specialties_of(trait: str, character: Character) -> list[Specialty]:
    return [each for each in character.specialties if _applies(each, {trait})]


def _applies(specialty: Specialty, traits: set[str]) -> bool:
    """Returns whether a specialty's Ability is among these traits."""
    ability = specialty.ability
    if ability in traits:
        return True
    if ability == "Athletics" and "Prowess" in traits:  # which stands in for it
        return True
    # Plain Craft goes with any kind of Craft, either way round.
    return family(ability) in traits or any(family(trait) == ability for trait in traits)


def find_half(word: str, character: Character, role: Role) -> tuple[str, Term]:
    """Finds one half of an Attribute + Ability pair. Its place decides what Insight and Presence are."""
    without_rating = word.rstrip("0123456789 ")  # a client may send a suggestion's label, "Melee 3"
    name = find_name(without_rating, character)
    if not can_fill(role, name, character):
        raise Refusal(f"{name} isn't an {role.capitalize()}. A pair is an Attribute, then an Ability.")
    if name == "Prowess" and name not in character.traits and "Athletics" in character.traits:
        return "Athletics", character.term(name, role)  # the same trait, and so exhausted with it
    return name, character.term(name, role)


def can_fill(role: Role, name: str, character: Character) -> bool:
    """Returns whether a name can be that half of a pair."""
    if name in OTHERS or name in TOTALS or name in VIRTUES or character.is_background(name):
        return False
    if name not in ATTRIBUTES and name not in ABILITIES:
        return name in character.traits  # any other trait on the sheet can be either
    if role is Role.ATTRIBUTE:
        return name in ATTRIBUTES
    return name in ABILITIES


def charms_called(word: str, charms: Sequence[Charm]) -> list[Charm]:
    """Returns the Charms that a word names on a sheet or, if there are none, the Excellency that it names."""
    found = _written_charms_called(word, charms)
    excellency = excellency_named(word)
    if found or excellency is None:
        return found
    return _written_charms_called(excellency.name, charms) or [excellency]


def _written_charms_called(word: str, charms: Sequence[Charm]) -> list[Charm]:
    """Returns the Charms with this name, or else whose names start with it, or else whose names contain it."""
    exact = [charm for charm in charms if charm.name.casefold() == word.casefold()]
    sought = _key(word)
    if exact or not sought:
        return exact
    keys = [(_key(charm.name), charm) for charm in charms]
    whole = [charm for key, charm in keys if key == sought]
    started = [charm for key, charm in keys if key.startswith(sought)]
    if whole or started or len(sought) < SHORTEST_FRAGMENT:
        return whole or started
    return [charm for key, charm in keys if sought in key]


@lru_cache(maxsize=1024)  # each search asks for every Charm's
def _key(name: str) -> str:
    return trait_key(without_accents(name))


def charms_of(game: Game, character: Character) -> tuple[Charm, ...]:
    return tuple(charm for each in game.all(CharmList, character.id) for charm in each.charms)


def names_for(game: Game, character: Character | None) -> Names:
    """Returns everything that a pool may name on this sheet."""
    if character is None:
        return NO_NAMES
    return SheetNames(character.named_in(game.in_view), lambda: charms_of(game, character))
