"""The moves that each kind of fight makes in its own way, sent to the kind that the table plays."""

from rules.characters.character import Character
from rules.checks.modifiers import Declared
from rules.core import limits
from rules.core.records import Live
from rules.fights import fight_moves, order, turn_moves
from rules.fights.aspect_moves import within_reach
from rules.fights.attacking import USUALLY, How, Target
from rules.fights.d10 import answer_moves as d10_answers
from rules.fights.d10 import attack_moves as d10_attacks
from rules.fights.d10 import figures as d10_figures
from rules.fights.d10 import stance_moves as d10_stances
from rules.fights.d10 import wound_moves as d10_wounds
from rules.fights.defences import NO_DEFENCE, Defence
from rules.fights.fight import Fight
from rules.fights.fudge import answer_moves as fudge_answers
from rules.fights.fudge import attack_moves as fudge_attacks
from rules.fights.fudge import defence as fudge_figures
from rules.fights.fudge import stance_moves as fudge_stances
from rules.fights.fudge import wound_moves as fudge_wounds
from rules.fights.order import Who
from rules.table.finding import find_party, played_party
from rules.table.game import Game


def attack_here(game: Game, target: str, how: How, who: str | None) -> Live:
    """Attacks in the fight here or, if there is none, as one exchange."""
    game.require_seat()
    if game.all(Fight, game.place):
        return attack(game, order.fight_here(game), target, how, who)
    named = played_party(game, who)
    attackers = [each for each in named if not each.taken_out] or named
    targets = find_party(game, target, among=within_reach(game))
    return attack(game, fight_moves.for_one_attack(game, attackers, targets), targets, how, attackers)


def attack(game: Game, fight: Fight, target: Target, how: How = USUALLY, who: Who = None) -> Live:
    limits.within(how.difficulty, 0, limits.FIGURE, "The difficulty")
    move = d10_attacks.attack if fight.kind.uses_d10s else fudge_attacks.attack
    return move(game, fight, target, how, who)


def defend(game: Game, fight: Fight, how: str | None, declared: Declared) -> Live:
    move = d10_answers.defend if fight.kind.uses_d10s else fudge_answers.defend
    return move(game, fight, how, declared)


def defender(game: Game, fight: Fight) -> Character:
    """Returns whom the mover would defend in the open attack."""
    find = d10_answers.defender if fight.kind.uses_d10s else fudge_answers.defender
    return find(game, fight)


def defences(character: Character) -> list[Defence]:
    if character.fights.uses_d10s:
        return [*d10_figures.defences(character), NO_DEFENCE]
    return list(fudge_figures.defences(character))


def guard(game: Game, fight: Fight, who: Who = None) -> Fight:
    move = d10_stances.guard if fight.kind.uses_d10s else fudge_stances.guard
    return move(game, fight, who)


def dash(game: Game, fight: Fight, target: str, away: bool = False, who: Who = None) -> Fight:
    move = d10_stances.dash if fight.kind.uses_d10s else fudge_stances.dash
    return move(game, fight, target, away, who)


def stand(game: Game, fight: Fight, decider: str | None = None) -> Live:
    """Lets the open attack stand, for the mover or for that decider."""
    if fight.kind.uses_d10s:
        return d10_answers.stand(game, d10_answers.current_attack(game, fight), decider=decider)
    return fudge_answers.stand(game, fudge_answers.current_attack(game, fight), decider=decider)


def resolve(game: Game, fight: Fight) -> Live:
    if fight.kind.uses_d10s:
        return d10_answers.resolve(game, d10_answers.current_attack(game, fight))
    return fudge_answers.resolve(game, fudge_answers.current_attack(game, fight))


def next_step(game: Game, fight: Fight, who: str | None = None) -> Live:
    """Moves the fight along: begins it, lets its attack stand, or ends somebody's go."""
    if fight.attack:
        return stand(game, fight)
    if not fight.turn:
        return fight_moves.begin(game, fight)
    return turn_moves.end_go(game, fight, who)


def wound(
    game: Game, who: str, severity: str | None, damage: int | None, harm: str | None, name: str | None
) -> None:
    move = d10_wounds.inflict if game.table.settings.fights.uses_d10s else fudge_wounds.inflict
    move(game, who, severity, damage, harm, name)


def heal(game: Game, who: str, what: str | None) -> None:
    move = d10_wounds.heal if game.table.settings.fights.uses_d10s else fudge_wounds.heal
    move(game, who, what)
