"""What each kind of fight goes by to put people in order."""

from rules.characters.character import Character
from rules.characters.effects import INITIATIVE
from rules.characters.fight_kind import FightKind
from rules.characters.traits import JOIN_BATTLE
from rules.characters.wielding import weapons_of
from rules.checks.modifiers import NOTHING_DECLARED, Declared
from rules.core.errors import Refusal
from rules.dice.pools import Pool
from rules.dice.terms import Role, Term, add_up
from rules.fights.declaring import with_declared
from rules.fights.fight import BOTCHED, Fight
from rules.rolls import attempts
from rules.rolls.attempts import Attempt
from rules.rolls.dice_effects import EXALTED_DIE
from rules.table.game import Game


def initiative_terms(character: Character) -> tuple[Term, ...]:
    if character.fights.counts_ticks and JOIN_BATTLE in character.traits:
        return (character.term(JOIN_BATTLE, Role.ATTRIBUTE),)
    if "Initiative" in character.traits:
        return (character.term("Initiative"),)
    if character.fights is not FightKind.FIRST:
        return character.term("Wits"), character.term("Awareness"), *character.boosts("Initiative")
    speed = Term("speed", weapons_of(character)[0].speed or 0)
    return character.term("Dexterity"), character.term("Wits"), speed, *character.boosts("Initiative")


def has_initiative(character: Character) -> bool:
    try:
        initiative_terms(character)
    except Refusal:
        return False
    return True


def roll_with_d10s(game: Game, character: Character, declared: Declared) -> tuple[int, int]:
    """Returns the base of a character's initiative, and what they roll."""
    if character.fights.counts_ticks:
        return 0, _join_battle(game, character, declared)
    if declared != NOTHING_DECLARED:
        raise Refusal("In 1e, initiative is rolled afresh each turn, so only a Charm that lasts adds to it.")
    return add_up(initiative_terms(character)), _one_die(game, character)


def _join_battle(game: Game, character: Character, declared: Declared) -> int:
    if declared.stunt:
        raise Refusal("Join Battle takes no stunt. Join without one, or give its dice as a bonus.")
    terms = initiative_terms(character)
    boosts = tuple(each for each in terms if each in character.boosts("Initiative"))
    pool = Pool(tuple(each for each in terms if each not in boosts))
    attempt = with_declared(game, character, Attempt(pool, bonuses=boosts, occasions=(INITIATIVE,)), declared)
    attempt = attempts.settle(game, character, attempt)
    attempts.note_dice(game, character, attempt)
    return BOTCHED if attempt.settled.botch else attempt.settled.total


def _one_die(game: Game, character: Character) -> int:
    face = game.dice.randint(1, EXALTED_DIE)
    game.note_dice(character, [face])
    return face


def rolled_afresh(game: Game, fight: Fight) -> Fight:
    """Rolls a new turn's initiative, as 1e does. Those who joined together roll once."""
    faces: dict[str, int] = {}
    for each in fight.combatants:
        if each.out:
            continue
        key = each.group or each.character
        if key not in faces:
            faces[key] = _one_die(game, game.get(Character, each.character))
        fight = fight.update(each.but(roll=faces[key]))
    return fight


def say_initiative(fight: Fight, initiative: int) -> str:
    if not fight.kind.counts_ticks:
        return f"initiative {initiative}"
    if initiative == BOTCHED:
        return "a botched Join Battle"
    return f"Join Battle {initiative}"
