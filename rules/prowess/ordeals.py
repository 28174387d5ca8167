"""Keeping up a gait, or going without air: a free period, then rolls of rising difficulty, then worse."""

from enum import StrEnum
from typing import NamedTuple

from rules.characters.character import Character
from rules.characters.health import Severity
from rules.characters.levels import Harm
from rules.core.durations import HOUR, MINUTE
from rules.core.errors import Refusal
from rules.core.records import Count, Value
from rules.core.text import fold, pick
from rules.dice.pools import Difficulty
from rules.prowess import feats, movement
from rules.prowess.movement import TURN
from rules.rolls.attempts import Attempt
from rules.rolls.open_roll import OpenRoll, close_last_roll, require_player
from rules.sheets import character_moves
from rules.table.game import Game

BREATH_TURNS = 10
SURPRISED_TURNS = 5
DROWNING_TURNS = 10  # for each level of bashing
ROLLS_SHOWN = 10  # the log has the rest
_GAIT_ALIASES = {"swim hard": "swim", "slow swim": "swim slowly"}


class Strain(StrEnum):
    SPRINT = "sprinting"
    RUN = "running"
    JOG = "jogging"
    WALK = "walking"
    SWIM = "swimming hard"
    SWIM_SLOWLY = "swimming slowly"
    TREAD_WATER = "treading water"
    BREATH = "holding breath"
    SURPRISED = "holding breath, surprised"
    DROWNING = "drowning"
    VACUUM = "in a vacuum"


class Rule(NamedTuple):
    period: int  # seconds; Brawn of these are free, and then each brings a roll
    skill: str | None  # with none there is no roll, only a level of bashing each period
    then: Strain | None  # on a failure


RULES = {
    Strain.SPRINT: Rule(TURN, "Running", Strain.RUN),
    Strain.RUN: Rule(MINUTE, "Running", Strain.JOG),
    Strain.JOG: Rule(HOUR, "Running", Strain.WALK),
    Strain.SWIM: Rule(MINUTE, "Swimming", Strain.SWIM_SLOWLY),
    Strain.SWIM_SLOWLY: Rule(HOUR, "Swimming", Strain.SURPRISED),
    Strain.TREAD_WATER: Rule(HOUR, "Swimming", Strain.SURPRISED),
    Strain.BREATH: Rule(BREATH_TURNS * TURN, "Swimming", Strain.DROWNING),
    Strain.SURPRISED: Rule(SURPRISED_TURNS * TURN, "Swimming", Strain.DROWNING),
    Strain.DROWNING: Rule(DROWNING_TURNS * TURN, None, None),
    Strain.VACUUM: Rule(TURN, None, None),
}
GAITS = {
    "sprint": Strain.SPRINT,
    "run": Strain.RUN,
    "jog": Strain.JOG,
    "swim": Strain.SWIM,
    "swim slowly": Strain.SWIM_SLOWLY,
    "tread water": Strain.TREAD_WATER,
}


class Trial(Value, frozen=True, tag="Trial"):
    strain: Strain
    attempt: Attempt


class Ordeal(OpenRoll, frozen=True, tag="Ordeal"):
    noun = "ordeal"
    ends_at_next_roll = False  # it goes on while its character does other things

    strain: Strain
    free: Count  # periods before the first roll; in a vacuum, turns awake
    periods: Count = 0  # rolls passed, or levels taken, under this strain
    earlier: Count = 0  # seconds under earlier strains
    trials: tuple[Trial, ...] = ()
    levels: Count = 0
    applied: Count = 0
    taken: tuple[Severity | None, ...] = ()  # where the applied levels landed; None is a Health box

    @property
    def rule(self) -> Rule:
        return RULES[self.strain]

    @property
    def next_at(self) -> int:
        """When the next roll or level of harm comes, in seconds since this strain began."""
        periods = self.periods + 1
        if self.rule.skill:  # free periods put off rolls, but not harm
            periods += self.free
        return periods * self.rule.period

    @property
    def unconscious(self) -> bool:
        return self.strain is Strain.VACUUM and self.periods > self.free


def exert(game: Game, gait: str, who: str | None = None) -> Ordeal:
    spelt = _GAIT_ALIASES.get(fold(gait), gait.replace("_", " "))
    return _begin(game, game.character(who), pick(spelt, GAITS, "gait"))


def hold_breath(game: Game, surprised: bool, vacuum: bool, who: str | None = None) -> Ordeal:
    if surprised and vacuum:
        raise Refusal("Surprise makes no difference in a vacuum. Choose surprised or vacuum, but not both.")
    strain = Strain.BREATH
    if vacuum:
        strain = Strain.VACUUM
    elif surprised:
        strain = Strain.SURPRISED
    return _begin(game, game.character(who), strain)


def _is_gait(strain: Strain) -> bool:
    """Returns whether it is a way of moving, and not a lack of air."""
    return strain is Strain.WALK or strain in GAITS.values()


def _begin(game: Game, character: Character, strain: Strain) -> Ordeal:
    """Starts an ordeal, ending any of its kind: a character keeps one gait and holds one breath at a time."""
    for old in game.all(Ordeal, character.id):
        if _is_gait(old.strain) == _is_gait(strain):
            old.finish(game)
    game.tell(character, f"is {strain}.")
    brawn = character.term("Brawn").value
    new = Ordeal(
        id=game.new_id(),
        place=game.place,
        seat=character.owner,
        character=character.id,
        strain=strain,
        free=brawn,
    )
    return game.put(new)


def advance(game: Game, ordeal: Ordeal) -> Ordeal:
    """Goes forward to the next roll, or to the next level of harm."""
    require_player(game, ordeal)
    close_last_roll(game, game.get(Character, ordeal.key))
    character = game.get(Character, ordeal.key)
    rule = ordeal.rule
    if rule.skill is None or rule.then is None:
        game.tell(character, f"is {ordeal.strain}, and takes a level of bashing.")
        return game.put(ordeal.but(periods=ordeal.periods + 1, levels=ordeal.levels + 1))
    attempt = Attempt(movement.pool(character, "Brawn", rule.skill), Difficulty(ordeal.periods + 1))
    made = feats.roll_against(game, character, attempt, f"is {ordeal.strain}, and rolls")
    trials = (*ordeal.trials, Trial(ordeal.strain, made))
    ordeal = ordeal.but(trials=trials[-ROLLS_SHOWN:])
    if made.settled.succeeded:
        return game.put(ordeal.but(periods=ordeal.periods + 1))
    return _change_strain(game, character, ordeal, rule.then)


def _change_strain(game: Game, character: Character, ordeal: Ordeal, strain: Strain) -> Ordeal:
    """Moves on to the strain that follows a failed roll. Slowing to a walk ends the ordeal."""
    game.tell(character, f"is now {strain}.")
    # A slower gait has no free period, but a swimmer who goes under starts with a breath.
    free = 0
    if strain is Strain.SURPRISED:
        free = character.term("Brawn").value
    earlier = ordeal.earlier + ordeal.next_at
    done = strain is Strain.WALK
    return game.put(ordeal.but(strain=strain, free=free, periods=0, earlier=earlier, done=done))


def stop(game: Game, ordeal: Ordeal) -> Ordeal:
    require_player(game, ordeal)
    game.tell(game.get(Character, ordeal.key), f"is no longer {ordeal.strain}.")
    return game.put(ordeal.but(done=True))


def apply_harm(game: Game, ordeal: Ordeal) -> Ordeal:
    """Checks one Health box, or marks one health level, for each level of bashing not yet taken."""
    require_player(game, ordeal)
    character = game.get(Character, ordeal.key)
    if character.fights.uses_d10s:
        character_moves.lose_levels(game, character, ordeal.levels - ordeal.applied, Harm.BASHING)
        return game.put(ordeal.but(applied=ordeal.levels))
    for _ in range(ordeal.levels - ordeal.applied):
        if character.taken_out:
            break
        landed = character.health.roll_up(None, character.frame())
        ordeal = ordeal.but(taken=(*ordeal.taken, landed))
        character = character_moves.take_harm(game, character, None)
    return game.put(ordeal.but(applied=ordeal.levels))
