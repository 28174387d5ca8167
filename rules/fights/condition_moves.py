"""Setting a combatant's conditions, cover or place in the order, in any kind of fight."""

from rules.characters.character import Character
from rules.characters.fight_kind import FightKind
from rules.core import limits
from rules.core.errors import Refusal
from rules.core.text import fold
from rules.fights.fight import Condition, Fight, Phase
from rules.fights.order import call_next, played, require_kind
from rules.table.finding import doing
from rules.table.game import Game

MOST_INITIATIVE = 100  # either side of zero
_ALIASES = {"prone": "knocked down", "flight": "flying"}
_ONLY_ON_5DF = (Condition.KNOCKED_DOWN, Condition.FLYING, Condition.STAYING_PUT)


def set_conditions(
    game: Game,
    fight: Fight,
    who: str | None,
    condition: str | None,
    on: bool | None = None,
    cover: int | None = None,
    initiative: int | None = None,
) -> Fight:
    """Sets combatants' condition, cover or initiative. With `on` left out, the condition is toggled."""
    characters = played(game, fight, who or None)
    if condition is None and cover is None and initiative is None:
        raise Refusal("Name a condition, or give a cover bonus or an initiative.")
    if condition is None and on is not None:
        raise Refusal("The on option is for a condition. To take cover away, set it to 0.")
    if condition is not None:
        if fight.attack:  # it would change a blow that is already falling
            game.require_gm()
        chosen = Condition.read(_ALIASES.get(fold(condition), condition))
        if chosen in _ONLY_ON_5DF:
            require_kind(fight, f"rule for {chosen}. Use /gm effect, or a difficulty", FightKind.FUDGE)
        fight = _set_condition(game, fight, characters, chosen, on)
    if cover is not None:
        fight = _set_cover(game, fight, characters, cover)
    if initiative is not None and fight.kind.counts_ticks and fight.turn:
        fight = _set_tick(game, fight, characters, initiative)
    elif initiative is not None:
        fight = _set_initiative(game, fight, characters, initiative)
    return call_next(game, fight)


def _set_condition(
    game: Game, fight: Fight, characters: list[Character], condition: Condition, on: bool | None
) -> Fight:
    if on is None:
        on = not all(fight.has(each.id, condition) for each in characters)
    for character in characters:
        fight = fight.with_condition(character.id, condition, on)
    game.tell(*doing(characters, "is", "are"), f"now {condition}." if on else f"no longer {condition}.")
    return fight


def _set_cover(game: Game, fight: Fight, characters: list[Character], cover: int) -> Fight:
    game.require_gm()
    limits.within(cover, 0, limits.RATING, "Cover")
    game.tell(*doing(characters, "has", "have"), f"cover of +{cover}." if cover else "no cover.")
    for character in characters:
        fight = fight.change(character.id, cover=cover)
    return fight


def _set_initiative(game: Game, fight: Fight, characters: list[Character], initiative: int) -> Fight:
    game.step_in_for(characters)
    limits.within(initiative, -MOST_INITIATIVE, MOST_INITIATIVE, "Initiative")
    game.tell(*doing(characters, "now has", "now have"), f"initiative {initiative}.")
    for character in characters:
        fight = fight.change(character.id, roll=initiative - fight.get(character.id).base)
    return fight


def _set_tick(game: Game, fight: Fight, characters: list[Character], tick: int) -> Fight:
    game.step_in_for(characters)
    limits.within(tick, fight.tick, fight.tick + MOST_INITIATIVE, "The tick of their next go")
    game.tell(*doing(characters, "next acts", "next act"), f"on tick {tick}.")
    for character in characters:
        fight = fight.change(character.id, tick=tick, phase=Phase.READY, speed=0)
    if fight.attack:
        return fight
    return fight.but(up=None)  # so that whoever is now first is called
