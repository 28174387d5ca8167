"""A sheet as text that the reader turns back into the same sheet."""

import re

from rules.sheets import kit
from rules.sheets.character import Character, Reserve
from rules.text import when


def _field(label: str, text: str) -> str:
    """Quoted as a spreadsheet would, if it has anything that the reader might take for markup or a caste."""
    simple = re.fullmatch(r"[^\W_]+(?:[ '-][^\W_]+)*", text)
    return (
        f"{label}: {text}" if simple and label != "Aspect" else f"""{label}: "{text.replace('"', '""')}\""""
    )


def sheet_text(character: Character) -> str:
    who = [_field("Name", character.name), f"Type: {character.type}", *when(character.minor, "Role: minor")]
    traits = []
    for name, rating in character.traits.items():
        specialties = ", ".join(each.name for each in character.specialties if each.ability == name)
        traits.append(f"{name} {rating}" + (f" ({specialties})" if specialties else ""))
    gear = [_field("Exalted aspect" if each.exalted else "Aspect", each.name) for each in character.aspects]
    gear += [_field("Weapon", f"{each.name} ({kit.describe_weapon(each)})") for each in character.weapons]
    gear += [_field("Macro", f"{each.name} = {kit.describe_macro(each)}") for each in character.macros]
    health = character.health
    state = [f"Agency {character.agency}"]
    state += [
        f"{each.capitalize()} left {character.has(each)}" for each in Reserve if each in character.spent
    ]
    if health.checked:
        state.append(f"Health checked {health.checked}")
    state += [
        _field("Wound", f"{each.severity}: {each.name.text}" if each.name else each.severity)
        for each in health.wounds
    ]
    state += [f"Channelled: {name}" for name in character.channelled]
    return "\n\n".join("\n".join(block) for block in (who, traits, gear, state) if block) + "\n"
