"""The moves that each kind of fight makes in its own way, sent to the kind that the table plays."""

from rules.characters.character import Character
from rules.characters.health import Health
from rules.checks.modifiers import NOTHING_DECLARED, Declared
from rules.core import limits
from rules.core.errors import Refusal
from rules.core.records import GM, Live
from rules.core.text import fold
from rules.fights import fight_moves, order, turn_moves
from rules.fights.aspect_moves import within_reach
from rules.fights.attacking import USUALLY, How, Target
from rules.fights.d10 import answer_moves as d10_answers
from rules.fights.d10 import attack_moves as d10_attacks
from rules.fights.d10 import figures as d10_figures
from rules.fights.d10 import stance_moves as d10_stances
from rules.fights.d10 import wound_moves as d10_wounds
from rules.fights.d10.attack import D10Attack
from rules.fights.defences import NO_DEFENCE, Defence
from rules.fights.fight import Fight
from rules.fights.fudge import answer_moves as fudge_answers
from rules.fights.fudge import attack_moves as fudge_attacks
from rules.fights.fudge import defence as fudge_figures
from rules.fights.fudge import stance_moves as fudge_stances
from rules.fights.fudge import wound_moves as fudge_wounds
from rules.fights.fudge.attack import Attack
from rules.fights.order import Who
from rules.table.finding import doing, find_party, gms_party, played_party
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


def current_attack(game: Game, fight: Fight) -> Attack | D10Attack:
    """Returns the attack that is open in this fight, or else the last, while it can still be added to."""
    attack = game.maybe(D10Attack, fight.attack) or fudge_answers.latest_attack(game, fight)
    if attack is None:
        raise Refusal("There is no open attack here.")
    return attack


def defend(game: Game, fight: Fight, how: str | None, declared: Declared) -> Live:
    attack = current_attack(game, fight)
    if how is None and declared == NOTHING_DECLARED:
        raise Refusal("Say how you defend, or what you spend on it. To accept the attack, use /fight next.")
    if isinstance(attack, D10Attack):
        return d10_answers.defend(game, attack, how, declared)
    return fudge_answers.defend(game, attack, how, declared)


def defender(game: Game, fight: Fight) -> Character:
    """Returns whom the mover would defend in the open attack."""
    attack = current_attack(game, fight)
    if isinstance(attack, D10Attack):
        return game.get(Character, attack.strikes[d10_answers.strike_to_answer(game, attack)].defender)
    return game.get(Character, attack.check(fudge_answers.side_to_defend(game, attack)).character)


def defences(character: Character) -> list[Defence]:
    if character.fights.uses_d10s:
        return [*d10_figures.defences(character), NO_DEFENCE]
    return list(fudge_figures.defences(character))


def guard(game: Game, fight: Fight, who: Who = None) -> Fight:
    move = d10_stances.guard if fight.kind.uses_d10s else fudge_stances.guard
    return move(game, fight, who)


def stand(game: Game, fight: Fight, decider: str | None = None) -> Live:
    """Lets the open attack stand, for the mover or for that decider."""
    attack = current_attack(game, fight)
    if isinstance(attack, D10Attack):
        return d10_answers.stand(game, attack, decider=decider)
    return fudge_answers.stand(game, attack, decider=decider)


def resolve(game: Game, fight: Fight) -> Live:
    """Lets all of an attack stand, for the GM. A stunt that is still unrated counts for nothing."""
    attack = current_attack(game, fight)
    game.require_gm()
    if attack.waits_on != (GM,):
        game.override()
    if isinstance(attack, D10Attack):
        return d10_answers.let_all_stand(game, attack)
    return fudge_answers.let_all_stand(game, attack)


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
    characters = gms_party(game, who)
    if what is not None and fold(what) not in ("all", "everything"):
        move = d10_wounds.heal if game.table.settings.fights.uses_d10s else fudge_wounds.heal
        move(game, characters, what)
        return
    for character in characters:
        game.put(character.but(health=Health()))
    game.tell(*doing(characters, "is", "are"), "whole again.")
