"""Speeds, falls, full dodges, and the ordeals of running on, holding one's breath and vacuum."""

import math
from fractions import Fraction

from bot.cards.kit.card import Button, Card, Control, Tone, does, secret_if
from bot.cards.kit.dice import asked, difficulty_of, faces, headline, shown_working
from bot.cards.kit.live import card_of
from bot.cards.kit.text import dice, large, pass_mark, plain, small, successes, working
from bot.cards.rolls.parts import result_lines
from rules.characters.character import Character
from rules.characters.effects import Figure
from rules.characters.health import Severity, say_landed
from rules.characters.levels import Harm
from rules.charms.wording import say_effect
from rules.core.durations import HOUR, MINUTE, say_duration
from rules.core.text import count, listing
from rules.dice.pools import Difficulty
from rules.dice.terms import add_up
from rules.prowess import falls, feats, movement, ordeals
from rules.prowess.falls import Fall
from rules.prowess.feats import FullDodge
from rules.prowess.movement import LONGEST_FALL, TURN
from rules.prowess.ordeals import DROWNING_TURNS, GAITS, RULES, Ordeal, Strain
from rules.rolls import attempts, open_roll
from rules.table.game import Game

LONGEST_TOLD_IN_TURNS = 10 * MINUTE


def _decimal(value: Fraction | float) -> str:
    """Writes the number to three decimal places at most."""
    return f"{float(value):,.3f}".rstrip("0").rstrip(".")


def _unit_of(period: int) -> tuple[str, int]:
    """Returns the unit in which a period is counted: its name, and its length in seconds."""
    if period == HOUR:
        return "hour", HOUR
    if period == MINUTE:
        return "minute", MINUTE
    return "turn", TURN


def speeds_card(game: Game, who: str | None, distance: float | None) -> Card:
    character = game.find_character(who)
    yards = None
    if distance is not None:
        yards = movement.distance(distance)
    running = movement.pace_terms(character, "Running")
    swimming = movement.pace_terms(character, "Swimming")
    # The letters that the formulas use. Swimming has its own only where it differs from running.
    letters = {"M": running}
    swim_letter = "M"
    if swimming != running:
        swim_letter = "S"
        letters["S"] = swimming
    lines = [
        f"Yards a turn of {TURN} seconds:",
        *_gait_lines(character, swim_letter, yards),
        "",
        _leap_line(character),
        _safe_fall_line(character),
        "",
    ]
    letters["H"] = movement.leap_terms(character)
    for letter, terms in letters.items():
        lines.append(small(f"{letter} = {working(terms)} = {add_up(terms)}"))
    for effect in character.effects:
        if effect.figure in (Figure.LEAP, Figure.LEAP_TIMES, Figure.SPEED_TIMES):
            lines.append(f"✨ With {plain(effect.name)}: {say_effect(effect)}")
    footer = "To keep a pace up for longer, roll with /prowess exert. Treading water lasts as long as swimming slowly."
    return Card(f"{plain(character.name)}: speeds", lines, footer=footer, private=True)


def _gait_lines(character: Character, swim_letter: str, yards: Fraction | None) -> list[str]:
    """Gives each gait's speed, how long it can be kept up, and how long it takes to cover `yards`."""
    formulas = {
        "sprint": f"{movement.SPRINT_BASE} + {movement.SPRINT_FACTOR}M",
        "run": f"{movement.RUN_BASE} + {movement.RUN_FACTOR}M",
        "jog": "M",
        "walk": "Dexterity + Brawn/2",
        "swim": f"{swim_letter}/2",
        "swim slowly": f"{swim_letter}/4",
    }
    brawn = character.term("Brawn").value
    lines = []
    for gait, speed in movement.speeds(character).items():
        lasts = "which counts as rest"
        seconds_without_rolls = math.inf
        if gait in GAITS:
            period = RULES[GAITS[gait]].period
            unit, _ = _unit_of(period)
            lasts = f"for {count(brawn, unit)}"
            seconds_without_rolls = brawn * period
        lines.append(f"**{gait.capitalize()} {_decimal(speed)}** ({formulas[gait]}), {lasts}")
        if yards:
            lines.append(small(f"↳ {_decimal(yards)} yards: {_journey(yards, speed, seconds_without_rolls)}"))
    return lines


def _journey(yards: Fraction, speed: Fraction, seconds_without_rolls: float) -> str:
    if not speed:
        return "never"
    turns = yards / speed
    seconds = math.ceil(turns * TURN)
    text = say_duration(seconds)
    if seconds <= LONGEST_TOLD_IN_TURNS:
        text += f" ({count(math.ceil(turns), 'turn')})"
    if seconds > seconds_without_rolls:
        text += ", which needs rolls"
    return text


def _leap_line(character: Character) -> str:
    along, up = movement.leap(character)
    standing_along, standing_up = movement.leap(character, standing=True)
    return (
        f"**Leap {_decimal(along)}** along (H) or **{_decimal(up)}** up, after a run-up."
        f" From standing, {_decimal(standing_along)} or {_decimal(standing_up)}."
    )


def _safe_fall_line(character: Character) -> str:
    falls = []
    for difficulty, yards in movement.safe_falls(character).items():
        if difficulty:
            falls.append(f"{_decimal(yards)} at difficulty {difficulty}")
        else:
            falls.append(f"{_decimal(yards)} with no roll")
    return f"**Safe fall**: {'; '.join(falls)}"


@card_of(Fall)
def fall_card(game: Game, fall: Fall) -> Card:
    character = game.get(Character, fall.key)
    title = f"{plain(character.name)} falls {_decimal(fall.yards)} yards"
    details = secret_if(character.npc, *map(small, _fall_working(fall)))
    after_soak = fall.damage.pool.size
    if not after_soak:
        return Card(title, [large("Unhurt"), *details], [], Tone.GOOD)
    levels = count(fall.damage.total, "level")
    if fall.taken or falls.has_health(character):
        landed = say_landed(character.severity_of(after_soak, Harm.BASHING))
        result = f"{after_soak} bashing after soak: {landed}"
        rolled = f"Only if you don't use Health boxes, {levels}"
        can_apply = True
    else:
        result = f"{levels} of bashing, from {dice(after_soak)} after soak"
        rolled = "Damage dice"
        can_apply = character.fights.uses_d10s and fall.damage.total > 0
    lines = [large(result), *details, *secret_if(character.npc, small(f"{rolled}: {faces(fall.damage)}"))]
    controls = []
    if fall.applied:
        lines.append(_applied_line(fall.taken))
    elif can_apply:
        controls.append(Button("Apply to Health", does(falls.apply_fall, fall), primary=True))
    return Card(title, lines, controls, Tone.BAD)


def _fall_working(fall: Fall) -> list[str]:
    lines = []
    if fall.tumble:
        tumbling = f"Tumbling: {headline(fall.tumble)}"
        if fall.penalties:
            tumbling += f", with difficulties raised by {working(fall.penalties)}"
        lines += [tumbling, *shown_working(fall.tumble)]
    rate = f"Free for {_decimal(fall.free)} yards, then a die for each {movement.YARDS_A_DIE} more"
    if fall.yards > LONGEST_FALL:
        rate = f"A fall counts as {LONGEST_FALL} yards at most. {rate}"
    lines.append(f"{rate}: **{dice(fall.dice)}** before soak")
    after_soak = fall.damage.pool.size
    if fall.dice:
        lines.append(f"Soaked by {working([fall.soak])}, with no armour: {dice(after_soak)}")
    return lines


def _applied_line(taken: tuple[Severity | None, ...]) -> str:
    """Says where the harm landed when it was applied."""
    parts = []
    boxes = taken.count(None)
    if boxes:
        parts.append(count(boxes, "Health box", "Health boxes"))
    parts += [severity for severity in taken if severity]
    if not parts:
        return "Applied."
    return f"Applied: {listing(parts)}."


@card_of(FullDodge)
def dodge_card(game: Game, dodge: FullDodge) -> Card:
    character = game.get(Character, dodge.key)
    lines, tone = result_lines(character, dodge.latest, dodge.sight(character))
    controls = []
    if not dodge.done:
        controls = [
            Button(f"Dodge again at +{dodge.made}", does(feats.dodge_again, dodge), primary=True),
            Button("The turn is over", does(open_roll.stand, dodge)),
        ]
    title = f"{plain(character.name)}: full dodge {dodge.made}"
    return Card(title, lines, controls, tone, step=str(dodge.made))


@card_of(Ordeal)
def ordeal_card(game: Game, ordeal: Ordeal) -> Card:
    character = game.get(Character, ordeal.key)
    lines = _ordeal_status(ordeal, character)
    if ordeal.unconscious:
        lines.insert(0, large("Unconscious."))
    if ordeal.levels:
        lines.append(f"**{count(ordeal.levels, 'level')} of bashing** so far.")
        if ordeal.applied:
            lines.append(_applied_line(ordeal.taken))
    if ordeal.trials:
        lines += ["", *_trial_lines(ordeal, character)]
    title = f"{plain(character.name)}: {ordeal.strain}"
    return Card(title, lines, _ordeal_controls(ordeal, character), _ordeal_tone(ordeal))


def _ordeal_status(ordeal: Ordeal, character: Character) -> list[str]:
    if ordeal.strain is Strain.WALK:
        return ["Down to a walk, which is rest."]
    if ordeal.done:
        return ["It is over."]
    lines = _next_step_lines(ordeal, character)
    if character.npc:  # when the next step comes would give away its Brawn
        return [*secret_if(True, *lines), "The GM keeps the count."]
    return lines


def _next_moment(ordeal: Ordeal) -> str:
    """Says when the next step comes, such as "minute 4"."""
    unit, seconds = _unit_of(ordeal.rule.period)
    return f"{unit} {ordeal.next_at // seconds}"


def _next_step_lines(ordeal: Ordeal, character: Character) -> list[str]:
    rule = ordeal.rule
    moment = _next_moment(ordeal)
    if rule.skill is None:
        lines = [f"The next level of bashing comes at **{moment}**."]
        if ordeal.strain is Strain.VACUUM:
            lines.append(f"Awake for {count(ordeal.free, 'turn')}.")
    else:
        difficulty = Difficulty(ordeal.periods + 1, character.terms_for(Figure.DIFFICULTY))
        failure = f"A failure means {rule.then}"
        if rule.then is Strain.DROWNING:
            failure += f": a level of bashing every {DROWNING_TURNS} turns"
        lines = [
            f"The next roll is at **{moment}**, at **{difficulty_of(difficulty)}**.",
            small(asked(attempts.from_the_sheet(character, movement.pool(character, "Brawn", rule.skill)))),
            small(f"{failure}."),
        ]
    if ordeal.earlier:
        lines.append(f"That is counted from the last failure, {say_duration(ordeal.earlier)} in.")
    return lines


def _trial_lines(ordeal: Ordeal, character: Character) -> list[str]:
    lines = []
    for trial in ordeal.trials:
        result = trial.attempt.settled
        assert result.rolled and result.difficulty
        outcome = f"{successes(result.total)} against {difficulty_of(result.difficulty)}"
        lines.append(f"{pass_mark(result.succeeded)} {trial.strain.capitalize()}: {outcome}")
        lines += secret_if(character.npc, small(faces(result.rolled)))
    return lines


def _ordeal_controls(ordeal: Ordeal, character: Character) -> list[Control]:
    controls: list[Control] = []
    if not ordeal.done:
        label = f"Advance to {_next_moment(ordeal)}"
        controls.append(Button(label, does(ordeals.advance, ordeal), primary=True, secret=character.npc))
        controls.append(Button("Stop", does(ordeals.stop, ordeal)))
    unapplied = ordeal.levels - ordeal.applied
    if unapplied:
        label = f"Apply {count(unapplied, 'level')} to Health"
        controls.append(Button(label, does(ordeals.apply_harm, ordeal)))
    return controls


def _ordeal_tone(ordeal: Ordeal) -> Tone:
    if ordeal.done:
        return Tone.PLAIN
    if ordeal.rule.skill:  # a roll can still hold off the harm
        return Tone.WAITING
    return Tone.BAD
