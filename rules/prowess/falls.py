"""Falling, and taking the harm."""

from fractions import Fraction

from rules.characters.character import Character
from rules.characters.effects import Figure
from rules.characters.health import Severity
from rules.characters.levels import Harm
from rules.core.records import Count
from rules.core.text import count
from rules.dice.pools import Pool, PoolRoll
from rules.dice.terms import Term, add_up
from rules.prowess import movement
from rules.prowess.movement import distance
from rules.rolls import attempts
from rules.rolls.attempts import Attempt
from rules.rolls.open_roll import OpenRoll, close_last_roll, require_player
from rules.sheets import character_moves
from rules.table.game import Game


class Fall(OpenRoll, frozen=True, tag="Fall"):
    noun = "fall"

    yards: float
    tumble: PoolRoll | None  # none for a fall that is free anyway
    penalties: tuple[Term, ...]
    free: float
    dice: Count
    soak: Term
    damage: PoolRoll
    applied: bool = False
    taken: tuple[Severity | None, ...] = ()  # where the applied harm landed; None is a Health box


def fall(game: Game, yards: float, who: str | None = None) -> Fall:
    """Rolls Tumbling if the fall is far enough to need it, and then rolls the damage."""
    character = game.character(who)
    height = distance(yards)
    close_last_roll(game, character)
    penalties = character.terms_for(Figure.DIFFICULTY)
    tumble, free = _tumble(game, character, height, add_up(penalties))
    dice = movement.falling_dice(height, free)
    soak = character.term("Brawn")
    after_soak = max(0, dice - soak.value)
    damage = Pool((Term("", after_soak),), doubles=None).roll(game.dice)
    game.tell(character, f"falls {count(yards, 'yard')}: {_say_damage(character, damage)}.")
    new = Fall(
        id=game.new_id(),
        place=game.place,
        seat=character.owner,
        character=character.id,
        done=True,
        yards=yards,
        tumble=tumble,
        penalties=penalties,
        free=float(free),
        dice=dice,
        soak=soak,
        damage=damage,
    )
    return game.put(new)


def _tumble(
    game: Game, character: Character, height: Fraction, penalty: int
) -> tuple[PoolRoll | None, Fraction]:
    """Rolls Tumbling if it is needed. Returns the roll, and how many yards of the fall are free."""
    safe = movement.safe_falls(character)
    free = safe[0]
    if height <= free:
        return None, free
    attempt = Attempt(movement.pool(character, "Intelligence", "Tumbling"))
    roll = attempts.settle(game, character, attempt).settled.rolled
    assert roll
    game.note_dice(character, roll.faces)
    for difficulty, yards in safe.items():
        if roll.total >= difficulty + penalty:
            free = max(free, yards)
    return roll, free


def has_health(character: Character) -> bool:
    """Returns whether a sheet has Health boxes. If so, a fall's dice are its damage, and their roll isn't used."""
    if character.fights.uses_d10s:
        return False
    return "Stamina" in character.traits or "Health" in character.traits


def _say_damage(character: Character, damage: PoolRoll) -> str:
    if not damage.pool.size:
        return "unhurt"
    if has_health(character):
        return f"{damage.pool.size} bashing after soak"
    return f"{count(damage.pool.size, 'die', 'dice')} of bashing after soak, which roll {damage.total}"


def apply_fall(game: Game, fall: Fall) -> Fall:
    """Takes the fall's harm. For a character with Health, the dice after soak are the bashing damage."""
    require_player(game, fall)
    character = game.get(Character, fall.key)
    if character.fights.uses_d10s:
        character_moves.lose_levels(game, character, fall.damage.total, Harm.BASHING)
        return game.put(fall.but(applied=True))
    severity = character.severity_of(fall.damage.pool.size, Harm.BASHING)
    landed = character.health.roll_up(severity, character.frame())
    character_moves.take_harm(game, character, severity)
    return game.put(fall.but(applied=True, taken=(landed,)))
