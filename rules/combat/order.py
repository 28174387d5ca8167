"""Keeping a fight's order up to date with its sheets and seats."""

from rules.characters.character import Character
from rules.characters.effects import Figure
from rules.combat import coordination
from rules.combat.combatant import Phase
from rules.combat.defence import has_initiative, initiative_terms
from rules.combat.fight import Fight
from rules.core.records import GM
from rules.dice.terms import add_up
from rules.table.game import Game
from rules.table.seat import Seat


def sheets(game: Game, fight: Fight) -> list[Character]:
    return [game.get(Character, each.character) for each in fight.combatants]


def carry_on(game: Game, fight: Fight) -> Fight:
    """Catch up with the sheets and seats, and find who is up."""
    for old, character in zip(fight.combatants, sheets(game, fight), strict=True):
        new = old.but(decider=_who_plays(game, character), out=character.health.taken_out)
        new = new.but(charm_actions=max(0, add_up(character.terms_for(Figure.ACTIONS))))
        if not character.npc:  # it may have been given to a player
            new = new.but(group="")
        if has_initiative(character):
            new = new.but(base=add_up(initiative_terms(character)))
        if new != old:
            fight = fight.update(new)
    return game.put(coordination.without_those_who_cannot(fight).move_on())


def _who_plays(game: Game, character: Character) -> str:
    """The character's decider, or the GM while its player is absent."""
    if character.npc or game.get(Seat, character.owner).here:
        return character.decider
    return GM


def timed(fight: Fight) -> bool:
    """Whether the timer runs. It rests after a round of silence, or an abandoned fight would ping for ever."""
    goes = {each.group or each.character for each in fight.combatants if not each.out}
    return bool(fight.waits_on) and fight.silences < len(goes)


def last_call(fight: Fight) -> bool:
    """Whether whoever is up has delayed, and so must act or hold before the turn ends."""
    up = fight.find(fight.up)
    return up is not None and up.phase is Phase.DELAYING
