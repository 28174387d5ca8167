"""What stands between an imported character and a fight, and the moves that clear it."""

from dataclasses import dataclass

from rules.characters.beings import ExaltType
from rules.characters.character import Character
from rules.characters.equipment import Weapon
from rules.charms.pricing import is_only_a_name
from rules.charms.writing import read_on_one_line
from rules.core.errors import Refusal
from rules.core.records import Report
from rules.sheets import additions, gear, sheet_moves
from rules.sheets.reading import Reading
from rules.sheets.sheet_moves import CharmWritten
from rules.table.game import Game
from rules.table.pool_words import charms_of
from rules.table.table import RuleSet
from rules.table.table_moves import NewSettings, change_settings


@dataclass(frozen=True)
class Readied(Report):
    """A character who is a step nearer to a fight."""

    character: Character
    written: tuple[CharmWritten, ...] = ()


def charms_with_no_cost(game: Game, character: Character) -> list[str]:
    return sorted(charm.name for charm in charms_of(game, character) if is_only_a_name(charm))


def attributes_lacking(character: Character) -> list[str]:
    if character.has_totals:
        return []
    return [name for name in ("Strength", "Dexterity", "Stamina", "Wits") if name not in character.traits]


def may_lack_a_type(game: Game, character: Character) -> bool:
    """Returns whether a mortal has what mortals don't: Charms, or more than one dot of Essence."""
    return character.type == ExaltType.MORTAL and (character.essence > 1 or bool(charms_of(game, character)))


def fights_are_to_be_chosen(game: Game, character: Character) -> bool:
    """Returns whether a sheet is written for d10s, at a table whose GM has never said how it fights."""
    settings = game.table.settings
    if settings.fights_chosen or settings.fights.uses_d10s or not game.table.plays(RuleSet.FIGHTS):
        return False
    has_their_gear = (
        any(each.for_d10s for each in character.weapons) or character.armour or character.health_levels
    )
    return bool(has_their_gear) or "Appearance" in character.traits


def write_charms(game: Game, id: str, lines: dict[str, str]) -> Readied:
    """Writes several Charms down, each from one line. One whose line is blank stays as it is."""
    written = []
    for name, line in lines.items():
        character = game.get(Character, id)
        if line.strip():
            changes = read_on_one_line(line, character)
            written.append(sheet_moves.set_charm(game, character, name, changes._replace(is_new=True)))
    if not written:
        raise Refusal("Every box was blank, so nothing has changed.")
    return Readied(game.get(Character, id), tuple(written))


def size_gear(game: Game, id: str, name: str, size: str) -> Readied:
    sized = gear.in_size(name, size)

    def equip(character: Character) -> Character:
        if isinstance(sized, Weapon):
            return additions.with_weapon(character, sized)
        return character.but(armour=sized)

    sheet_moves.equip_one(game, game.require_control(game.get(Character, id)), equip)
    return Readied(game.get(Character, id))


def give_a_type(game: Game, id: str, exalt: str) -> Readied:
    return Readied(sheet_moves.change_sheet(game, game.get(Character, id), Reading(type=exalt)).character)


def choose_fights(game: Game, id: str, kind: str, may_heal: bool) -> Readied:
    change_settings(game, NewSettings(fights=kind, may_heal=may_heal))
    return Readied(game.get(Character, id))
