"""Putting what was read onto a sheet, taking things off it, and saying what changed."""

import re
from collections import Counter

from rules import limits
from rules.another.health import Health, Wound
from rules.errors import Refusal
from rules.records import Words
from rules.sheets import kit
from rules.sheets.character import Character, Reserve
from rules.sheets.lookup import own_names
from rules.sheets.reader import Reading, with_specialties
from rules.sheets.traits import POOLS, SAME_VIRTUE, ExaltType, trait_key
from rules.text import fold, listing, pick, typed, when


def write(character: Character, reading: Reading, exalt: str | None, writer: str) -> Character:
    character = _with_traits(character, reading).but(
        type=ExaltType.read(exalt) if exalt else reading.type or character.type,
        minor=character.minor if reading.minor is None else reading.minor,
    )
    for aspect in reading.aspects:
        character = kit.with_aspect(character, aspect.name, aspect.exalted)
    for weapon in reading.weapons:
        character = kit.with_weapon(character, weapon)
    limits.at_most(len(reading.macros), limits.MACROS, "macros on a sheet")
    for name, pool in reading.macros:
        character = kit.with_macro(character, name, pool)
    return _with_condition(character, reading, writer)


def _with_traits(character: Character, reading: Reading) -> Character:
    traits = dict(character.traits)
    spelt = {trait_key(name): name for name in traits}
    for name, rating in reading.traits.items():
        if name not in POOLS:
            traits.pop(SAME_VIRTUE.get(name, ""), None)
            traits[spelt.get(trait_key(name), name)] = rating
    limits.at_most(len(traits), limits.TRAITS, "traits on a sheet")
    for macro in character.macros:
        if trait_key(macro.name) in map(
            trait_key, [*reading.traits, *(each.name for each in reading.specialties)]
        ):
            raise Refusal(f"{macro.name} is already a macro's name.")
    added = [
        each.but(ability=spelt.get(trait_key(each.ability), each.ability)) for each in reading.specialties
    ]
    return character.but(
        traits=traits, specialties=tuple(with_specialties(list(character.specialties), added))
    )


def _with_condition(character: Character, reading: Reading, writer: str) -> Character:
    """What an exported sheet says of pools and wounds."""
    for name, reserve in (
        ("Agency", Reserve.AGENCY),
        ("Willpower Left", Reserve.WILLPOWER),
        ("Motes Left", Reserve.MOTES),
    ):
        if name in reading.traits:
            character = character.holding(reserve, reading.traits[name])
    wounds = tuple(
        Wound(severity, Words(typed(name, limits.NAME, "a wound's name"), writer) if name else None)
        for severity, name in reading.wounds
    )
    # Text can add harm, but only time or the GM takes it away.
    health = character.health
    new = Counter(wounds) - Counter(each.but(healed=0) for each in health.wounds)
    limits.at_most(len(health.wounds) + new.total(), 3 * limits.RATING + 1, "wounds on a sheet")
    checked = max(health.checked, reading.traits.get("Health Checked", 0))
    return character.but(
        health=Health(checked, (*health.wounds, *new.elements())),
        channelled=tuple(dict.fromkeys([*character.channelled, *reading.channelled])),
    )


def _contents(character: Character) -> list[str]:
    return (
        own_names(character)
        + [each.name for each in character.aspects]
        + [each.name for each in character.weapons]
    )


def without(character: Character, text: str) -> Character:
    """Names with commas between, or one name that has commas in it."""
    limits.at_most(len(text), limits.TEXT, "characters in a list of traits")
    known = {name: name for name in _contents(character)}
    words = [text] if fold(text) in map(fold, known) else filter(str.strip, re.split("[,;]", text))
    gone = {pick(word, known, f"trait on {character.name}'s sheet") for word in words}
    for macro in character.macros:
        if macro.name not in gone and (used := gone & {part.name for part in macro.parts}):
            raise Refusal(f"The macro {macro.name} uses {listing(used)}. Remove that too.")
    return character.but(
        traits={name: rating for name, rating in character.traits.items() if name not in gone},
        specialties=tuple(each for each in character.specialties if not gone & {each.name, each.ability}),
        macros=tuple(each for each in character.macros if each.name not in gone),
        aspects=tuple(each for each in character.aspects if each.name not in gone),
        weapons=tuple(each for each in character.weapons if each.name not in gone),
    )


def differences(old: Character, new: Character) -> str:
    changes = when(old.name != new.name, f"now called {new.name}") + when(old.type != new.type, f"{new.type}")
    if old.minor != new.minor:
        changes.append("a minor character" if new.minor else "a Major character")
    for name, rating in new.traits.items():
        if old.traits.get(name) != rating:
            changes.append(
                f"{name} {old.traits[name]} → {rating}" if name in old.traits else f"{name} {rating}"
            )
    changes += [f"{each.ability} ({each.name})" for each in new.specialties if each not in old.specialties]
    changes += [f"Aspect “{each.name}”" for each in new.aspects if each not in old.aspects]
    changes += [
        f"{each.name} ({kit.describe_weapon(each)})" for each in new.weapons if each not in old.weapons
    ]
    changes += [f"{each.name} = {kit.describe_macro(each)}" for each in new.macros if each not in old.macros]
    changes += [new.shows(each) for each in Reserve if old.has(each) != new.has(each)]
    if old.health != new.health:
        changes.append("Health and wounds")
    kept = set(_contents(new))
    changes += [f"no {name}" for name in _contents(old) if name not in kept]
    return listing(changes) or "nothing new"
