"""Wounds outside an attack: dealt, named, put first in line to heal, and healed by the GM."""

from contextlib import suppress

from rules.characters.character import Character
from rules.characters.health import Severity, Wound
from rules.characters.levels import Harm
from rules.core import limits
from rules.core.errors import Refusal
from rules.core.records import Words
from rules.core.text import fold, pick
from rules.sheets.character_moves import take_harm
from rules.table.finding import gms_party
from rules.table.game import Game

BOX = "Health"


def inflict(
    game: Game, who: str, severity: str | None, damage: int | None, harm: str | None, name: str | None
) -> None:
    """Deals a wound for the GM, by its severity or by its damage."""
    characters = gms_party(game, who)
    if (severity is None) == (damage is None):
        raise Refusal("Give either a severity, or the damage left after soak.")
    if harm and damage is None:
        raise Refusal("The type only matters when you give damage. With a severity, leave it out.")
    wound_name = None
    if name:
        wound_name = game.name_for_a_sheet(name, "a wound's name")
    for character in characters:
        if damage is None:
            reached = _read_severity(severity or "")
        else:
            limits.within(damage, -limits.NUMBER, limits.NUMBER, "Damage")
            reached = character.severity_of(damage, Harm.read(harm or "lethal"))
        take_harm(game, character, reached, wound_name)


def _read_severity(text: str) -> Severity | None:
    """Returns a severity, or None for a Health box."""
    options: dict[str, Severity | None] = {str(each): each for each in Severity}
    options[BOX] = None
    options["box"] = None
    return pick(text, options, "severity")


def labelled(character: Character) -> dict[str, Wound]:
    """Returns the character's wounds by label. A repeated label gains the wound's place in the list: 'Minor 2'."""
    wounds: dict[str, Wound] = {}
    for number, wound in enumerate(character.health.wounds, 1):
        text = str(wound.severity)
        if wound.name:
            text += f": {wound.name.text}"
        if text in wounds:
            text = f"{text} {number}"
        wounds[text] = wound
    return wounds


def find_wound(character: Character, text: str) -> Wound:
    """Finds a wound by its name, or else by its label."""
    for wound in character.health.wounds:
        if wound.name and fold(wound.name.text) == fold(text):
            return wound
    return pick(text, labelled(character), f"wound on {character.name}")


def heal(game: Game, characters: list[Character], what: str) -> None:
    """Heals the Health boxes, or one wound."""
    if fold(what) in (fold(BOX), "box", "boxes"):
        for character in characters:
            game.put(character.but(health=character.health.but(checked=0)))
            game.tell(character, "has all their Health back.")
        return
    for character in _with_the_wound(characters, what) or characters:
        wound = find_wound(character, what)
        game.put(character.but(health=character.health.replace(wound, None)))
        if wound.severity is Severity.TAKEN_OUT:
            game.tell(character, f"is no longer {wound.severity}.")
        else:
            game.tell(character, f"heals a {wound.severity}.")


def _with_the_wound(characters: list[Character], what: str) -> list[Character]:
    found = []
    for character in characters:
        with suppress(Refusal):
            find_wound(character, what)
            found.append(character)
    return found


def name_wound(game: Game, character: Character, wound: Wound, name: str) -> Words:
    words = game.name_for_a_sheet(name, "a wound's name")
    game.put(character.but(health=character.health.replace(wound, wound.but(name=words))))
    game.tell(character, f"'s {wound.severity} is:", words)
    return words


def tend(game: Game, who: str | None, which: str, name: str | None) -> None:
    """Names a wound or, given no name, chooses it to heal first among its equals."""
    character = game.character(who)
    if character.fights.uses_d10s:
        raise Refusal(
            f"This table's fights are {character.fights}, whose health levels have no names or order."
        )
    wound = find_wound(character, which)
    if name:
        name_wound(game, character, wound, name)
        return
    others = character.health.replace(wound, None)
    game.put(character.but(health=others.but(wounds=(wound, *others.wounds))))
    said = f"will heal this {wound.severity} before any other."
    if wound.name and wound.name.may_show_in(game.in_view):
        game.tell(character, said, wound.name)
    else:
        game.tell(character, said)
