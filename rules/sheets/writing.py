"""Puts what was read onto a sheet."""

from collections import Counter

from rules.characters.beings import TYPE_OF_CASTE
from rules.characters.character import Character
from rules.characters.equipment import Armour
from rules.characters.health import Health, Severity, Wound
from rules.characters.reserves import Reserve
from rules.characters.sheet import Charm, Sheet
from rules.characters.traits import BACKGROUNDS, DAMAGES, KNOWN, SAME_VIRTUE, SOAKS, family, trait_key
from rules.charms.pricing import with_innate_charms
from rules.charms.writing import with_the_rest_as_text
from rules.core import limits
from rules.core.errors import Refusal
from rules.core.records import Words
from rules.core.text import fold, quote, typed
from rules.sheets import additions
from rules.sheets import reading as read
from rules.sheets.format.charms import fitted_to
from rules.sheets.format.fighting import ARMOUR
from rules.sheets.format.weapons import describe_weapon
from rules.sheets.reading import Reading, SoakIs

MOST_WOUNDS = 3 * limits.RATING + 1
_LEFT = {read.AGENCY: Reserve.AGENCY, read.WILLPOWER_LEFT: Reserve.WILLPOWER, read.MOTES_LEFT: Reserve.MOTES}


def cleared(character: Character) -> Character:
    """Returns the character with its ratings and kit taken off, for a new sheet. What has happened in play stays."""
    return character.but(
        traits={},
        backgrounds=(),
        specialties=(),
        macros=(),
        aspects=(),
        weapons=(),
        armour=None,
        health_levels=(),
        ranks=(),
        motes_used=character.motes_used.but(committed=0),
    )


def write(sheet: Sheet, reading: Reading, writer: Words, old_charms: tuple[Charm, ...] = ()) -> Sheet:
    """Adds what was read to a sheet. Of a pasted sheet, whatever the rules refuse goes to the reading's notes.

    `writer` has no text, and says who is writing, and where. `old_charms` are those being edited.
    """
    kit = [*reading.aspects, *reading.weapons, *reading.ranks, *reading.macros, *reading.wounds]
    limits.at_most(len(kit), limits.KIT_READ, "Aspects, weapons, ranks, macros and wounds in one sheet")
    character = _with_identity(sheet.character, reading)
    character = _with_traits(character, reading)
    character = _with_protection(character, reading)
    character = _with_specialties(character, reading)
    for track in reading.tracks.values():
        with reading.or_note(track.in_full):
            character = character.with_track(track)
    charms = _charms(sheet, character, reading, old_charms)
    character = _with_kit(character, reading, charms)
    character = _with_pools(with_innate_charms(character, charms), reading)  # they may enlarge a pool
    character = _with_harm(character, reading, writer)
    notes = "\n".join([sheet.notes, *reading.notes]).strip("\n")
    return Sheet(character, charms, notes)


def _charms(
    sheet: Sheet, character: Character, reading: Reading, old_charms: tuple[Charm, ...]
) -> tuple[Charm, ...]:
    charms = {fold(charm.name): charm for charm in sheet.charms}
    with_effects = {fold(charm.name): charm for charm in old_charms if charm.effect}
    for key, charm in reading.charms.items():
        charms[key] = _checked(charm, character, reading, with_effects.get(key))
    limits.at_most(len(charms), limits.CHARMS, "Charms on a sheet")
    return tuple(charms.values())


def _checked(charm: Charm, character: Character, reading: Reading, old: Charm | None) -> Charm:
    """Returns a Charm whose effect can be read, with the rest of its words as its text."""
    if charm.name in reading.exact_charms and not reading.strict:
        return charm
    charm = fitted_to(character, charm)
    kept = with_the_rest_as_text(charm, character)
    if kept.text == charm.text:
        return charm
    if old and not kept.effect:  # more likely a slip than a new effect
        reading.warn(f"{charm.name}: I can't read {quote(charm.effect)}, so it keeps the effect that it had.")
        return charm.but(effect=old.effect)
    read_as = "It has no effect that the bot works out"
    if kept.effect:
        read_as = f"{quote(kept.effect)} is its effect"
    reading.warn(f"{charm.name}: {read_as}, and the rest is its text, for the GM to rule on.")
    return kept.but(text=kept.text[: limits.TEXT])


def _with_identity(character: Character, reading: Reading) -> Character:
    kind = reading.type or character.type
    caste = reading.caste or character.caste
    if TYPE_OF_CASTE.get(caste) != kind:
        caste = ""
    if reading.minor is not None:
        character = character.but(minor=reading.minor)
    return character.but(type=str(kind), caste=caste)


def _with_traits(character: Character, reading: Reading) -> Character:
    traits = dict(character.traits)
    backgrounds = list(character.backgrounds)
    spelling = {trait_key(name): name for name in traits}
    for name, rating in reading.traits.items():
        for replaced in _replaced_by(name, spelling):
            traits.pop(replaced, None)
        spelt = name
        if name not in KNOWN:  # a home-made trait keeps the spelling that it has on the sheet
            spelt = spelling.get(trait_key(name), name)
        traits[spelt] = rating
        if name in reading.backgrounds and family(spelt) not in BACKGROUNDS:
            backgrounds.append(spelt)
    limits.at_most(len(traits), limits.TRAITS, "traits on a sheet")
    _refuse_macro_names(character, reading)
    return character.but(traits=traits, backgrounds=tuple(sorted(set(backgrounds))))


def _refuse_macro_names(character: Character, reading: Reading) -> None:
    """Refuses a trait or a specialty that has the name of one of the character's macros."""
    new_keys = {trait_key(name) for name in reading.traits} | {key for _, key in reading.specialties}
    for macro in character.macros:
        if trait_key(macro.name) in new_keys:
            raise Refusal(f"{macro.name} is already a macro's name. Choose another.")


def _replaced_by(name: str, spelling: dict[str, str]) -> list[str]:
    """Returns the traits that this one takes the place of.

    A sheet has a Virtue under only one of its names, and its motes as either one pool or two, and one Damage.
    """
    replaced = [SAME_VIRTUE.get(name, "")]
    if name in KNOWN and spelling.get(trait_key(name), name) != name:
        replaced.append(spelling[trait_key(name)])
    if name == "Motes":
        replaced += ["Personal Motes", "Peripheral Motes"]
    if name in ("Personal Motes", "Peripheral Motes"):
        replaced.append("Motes")
    if name in DAMAGES.values():
        replaced += DAMAGES.values()
    return replaced


def _with_protection(character: Character, reading: Reading) -> Character:
    """Adds armour and health levels. Where fights use d10s, a lone figure for Soak is taken on their scale."""
    character = character.but(health_levels=reading.health_levels or character.health_levels)
    armour = reading.armour
    totals = {name: reading.traits[name] for name in SOAKS.values() if name in reading.traits}
    for_5df = {"Soak": reading.traits["Soak"]} if "Soak" in reading.traits else {}
    if for_5df and character.fights.uses_d10s and reading.soak_is is not SoakIs.FOR_5DF:
        soak = for_5df.pop("Soak")
        if reading.soak_is is SoakIs.ARMOUR:
            armour = Armour(reading.armour_name or ARMOUR, lethal=soak, bashing=soak)
        else:
            totals = dict.fromkeys(SOAKS.values(), soak) | totals
    if reading.armour_name and not armour:
        reading.notes.append(f"{ARMOUR}: {reading.armour_name}")
    traits = dict(character.traits)
    if armour or "Soak" in reading.traits:  # or an older figure would go on standing in for the new
        traits = {name: rating for name, rating in traits.items() if name not in ("Soak", *SOAKS.values())}
    return character.but(traits=traits | for_5df | totals, armour=armour or character.armour)


def _with_specialties(character: Character, reading: Reading) -> Character:
    """Adds the specialties that were read. One that is named again is replaced."""
    spelling = {trait_key(name): name for name in character.traits}
    specialties = {(each.ability, trait_key(each.name)): each for each in character.specialties}
    for (ability, key), specialty in reading.specialties.items():
        ability = spelling.get(trait_key(ability), ability)
        specialties[ability, key] = specialty.but(ability=ability)
    for ability, number in Counter(ability for ability, _ in specialties).items():
        limits.at_most(number, limits.SPECIALTIES, f"specialties in {ability}")
    return character.but(specialties=tuple(specialties[key] for key in sorted(specialties)))


def _with_kit(character: Character, reading: Reading, charms: tuple[Charm, ...]) -> Character:
    for aspect in reading.aspects:
        with reading.or_note(f"Aspect: {aspect.name}"):
            character = additions.with_aspect(character, aspect.name, aspect.exalted)
    for weapon in reading.weapons:
        with reading.or_note(f"Weapon: {weapon.name} ({describe_weapon(weapon)})"):
            character = additions.with_weapon(character, weapon)
    for ranked in reading.ranks:
        with reading.or_note(str(ranked)):
            character = additions.with_ranked(character, ranked)
    for name, pool in reading.macros:
        with reading.or_note(f"Macro: {name} = {pool}"):
            character = additions.with_macro(character, name, pool, charms)
    return character


def _with_pools(character: Character, reading: Reading) -> Character:
    state = reading.state
    if read.COMMITTED in state:
        with reading.or_note(f"{read.COMMITTED} {state[read.COMMITTED]}"):
            character = character.but(motes_used=character.motes_used.but(committed=state[read.COMMITTED]))
    for name, reserve in _LEFT.items():
        if name in state:
            with reading.or_note(f"{name} {state[name]}"):
                character = character.holding(reserve, _within_room(character, reserve, state[name]))
    if read.PERSONAL_LEFT in state or read.PERIPHERAL_LEFT in state:
        personal, peripheral = character.motes.pools
        personal_left = min(state.get(read.PERSONAL_LEFT, personal.left), personal.room)
        peripheral_left = min(state.get(read.PERIPHERAL_LEFT, peripheral.left), peripheral.room)
        character = character.but(motes_used=character.motes.leaving(personal_left, peripheral_left))
    return character


def _within_room(character: Character, reserve: Reserve, left: int) -> int:
    """Lowers what is left to what the pool can hold, since a sheet may overlook its committed motes."""
    if left <= character.maximum(reserve):
        return min(left, character.room(reserve))
    return left


def _with_harm(character: Character, reading: Reading, writer: Words) -> Character:
    """Adds wounds and channelled Virtues. Only time or the GM takes them away."""
    character = character.but(channelled=tuple(dict.fromkeys([*character.channelled, *reading.channelled])))
    if character.fights.uses_d10s:
        of_another_kind = bool(reading.wounds) or read.HEALTH_CHECKED in reading.state
        for harm, name in read.LEVELS_LOST.items():
            more = reading.state.get(name, 0) - character.health.marks.of(harm)
            character = character.marked(max(0, more), harm)
    else:
        of_another_kind = any(name in reading.state for name in read.LEVELS_LOST.values())
        character = _with_consequences(character, reading, writer)
    if of_another_kind:
        reading.warn("Its wounds are from another kind of fight than this table's, so they are left out.")
    return character


def _with_consequences(character: Character, reading: Reading, writer: Words) -> Character:
    wounds = list(character.health.wounds)
    unmatched = Counter(_as_written(wound) for wound in wounds)
    for severity, name in reading.wounds:
        with reading.or_note(f"Wound: {severity}: {name}"):
            wound = _new_wound(severity, name, writer)
            if unmatched[_as_written(wound)]:  # the character has it already
                unmatched[_as_written(wound)] -= 1
            else:
                limits.at_most(len(wounds) + 1, MOST_WOUNDS, "wounds on a sheet")
                wounds.append(wound)
    checked = max(character.health.checked, reading.state.get(read.HEALTH_CHECKED, 0))
    return character.but(health=Health(checked, tuple(wounds)))


def _new_wound(severity: Severity, name: str, writer: Words) -> Wound:
    if not name:
        return Wound(severity, None)
    return Wound(severity, writer.but(text=typed(name, limits.NAME, "a wound's name")))


def _as_written(wound: Wound) -> tuple[Severity, str]:
    return wound.severity, wound.name.text if wound.name else ""
