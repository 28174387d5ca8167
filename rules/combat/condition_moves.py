"""Changing how somebody stands in a fight, or the ground that it is fought on."""

from rules.characters.character import Character
from rules.combat.actors import find_combatants, played
from rules.combat.combatant import Condition
from rules.combat.fight import Fight
from rules.combat.order import carry_on
from rules.core import limits
from rules.core.errors import Refusal
from rules.core.text import fold
from rules.sheets.groups import called, doing
from rules.table.game import Game

MOST_INITIATIVE = 100  # either side of zero
HIGHEST_TERRAIN_CAP = 100

_ALIASES = {"prone": "knocked down", "flight": "flying"}


def set_conditions(
    game: Game,
    fight: Fight,
    who: str | None,
    condition: str | None,
    on: bool | None = None,
    cover: int | None = None,
    initiative: int | None = None,
) -> Fight:
    """Set combatants' condition, cover or initiative. With `on` left out, the condition is toggled."""
    characters = played(game, fight, who or None)
    if condition is None and cover is None and initiative is None:
        raise Refusal("Name a condition, or give a cover bonus or an initiative.")
    if condition is None and on is not None:
        raise Refusal("The on option is for a condition. To take cover away, set it to 0.")
    if condition is not None:
        if fight.attack:  # it would change a blow that is already falling
            game.require_gm()
        chosen = Condition.read(_ALIASES.get(fold(condition), condition))
        fight = _set_condition(game, fight, characters, chosen, on)
    if cover is not None:
        fight = _set_cover(game, fight, characters, cover)
    if initiative is not None:
        fight = _set_initiative(game, fight, characters, initiative)
    return carry_on(game, fight)


def _set_condition(
    game: Game, fight: Fight, characters: list[Character], condition: Condition, on: bool | None
) -> Fight:
    if on is None:
        on = any(condition not in fight.get(each.id).conditions for each in characters)
    for character in characters:
        combatant = fight.get(character.id)
        conditions = tuple(each for each in combatant.conditions if each is not condition)
        if on:
            conditions += (condition,)
        fight = fight.update(combatant.but(conditions=conditions))
    game.tell(*doing(characters, "is", "are"), f"now {condition}." if on else f"no longer {condition}.")
    return fight


def _set_cover(game: Game, fight: Fight, characters: list[Character], cover: int) -> Fight:
    game.require_gm()
    limits.within(cover, 0, limits.RATING, "Cover")
    game.tell(*doing(characters, "has", "have"), f"cover of +{cover}." if cover else "no cover.")
    for character in characters:
        fight = fight.update(fight.get(character.id).but(cover=cover))
    return fight


def _set_initiative(game: Game, fight: Fight, characters: list[Character], initiative: int) -> Fight:
    game.step_in_for(characters)
    limits.within(initiative, -MOST_INITIATIVE, MOST_INITIATIVE, "Initiative")
    game.tell(*doing(characters, "now has", "now have"), f"initiative {initiative}.")
    for character in characters:
        combatant = fight.get(character.id)
        fight = fight.update(combatant.but(roll=initiative - combatant.base))
    return fight


def set_terrain(game: Game, fight: Fight, cap: int | None) -> Fight:
    game.require_gm()
    if cap is None:
        game.tell("The terrain no longer caps avoidance.")
    else:
        limits.within(cap, 0, HIGHEST_TERRAIN_CAP, "The cap")
        game.tell(f"The terrain caps avoidance at {cap}.")
    return game.put(fight.but(terrain=cap))


def grant(game: Game, fight: Fight, who: str) -> Fight:
    """Give somebody an extra action."""
    game.require_gm()
    characters = find_combatants(game, fight, who)
    game.step_in_for(characters)
    game.tell(*called(characters), "may take one more action, at any time.")
    for character in characters:
        combatant = fight.get(character.id)
        fight = fight.update(combatant.but(extra_actions=combatant.extra_actions + 1))
    return game.put(fight)
