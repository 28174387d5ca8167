"""Ordeals: running on, holding one's breath, and vacuum."""

from bot.cards.kit.card import Button, Card, Control, Tone, does, secret_if
from bot.cards.kit.dice import asked, difficulty_of, faces
from bot.cards.kit.live import card_of
from bot.cards.kit.text import pass_mark, plain, successes
from bot.cards.prowess.prowess import applied_line, unit_of
from rules.characters.character import Character
from rules.characters.effects import Figure
from rules.core.durations import say_duration
from rules.core.text import count
from rules.dice.pools import Difficulty
from rules.prowess import movement, ordeals
from rules.prowess.ordeals import DROWNING_TURNS, Ordeal, Strain
from rules.rolls import attempts
from rules.table.game import Game


@card_of(Ordeal)
def ordeal_card(game: Game, ordeal: Ordeal) -> Card:
    character = game.get(Character, ordeal.key)
    lines = _ordeal_status(ordeal, character)
    if ordeal.unconscious:
        lines.append("**Unconscious.**")
    if ordeal.levels:
        lines.append(f"**{count(ordeal.levels, 'level')} of bashing** so far.")
        if ordeal.applied:
            lines.append(applied_line(ordeal.taken))
    if ordeal.trials:
        lines += ["", *_trial_lines(ordeal, character)]
    title = f"{plain(character.name)}: {ordeal.strain}"
    return Card(title, lines, _ordeal_controls(ordeal, character), _ordeal_tone(ordeal))


def _ordeal_status(ordeal: Ordeal, character: Character) -> list[str]:
    if ordeal.done:
        if ordeal.strain is Strain.WALK:
            return ["Down to a walk, which is rest."]
        return ["It is over."]
    # When the next step comes would give away an NPC's Brawn.
    lines = secret_if(character.npc, *_next_step_lines(ordeal, character))
    if character.npc:
        lines.append("The GM keeps the count.")
    return lines


def _next_moment(ordeal: Ordeal) -> str:
    """Says when the next step comes, such as "minute 4"."""
    unit, seconds = unit_of(ordeal.rule.period)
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
            asked(attempts.from_the_sheet(character, movement.pool(character, "Brawn", rule.skill))),
            f"{failure}.",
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
        lines += secret_if(character.npc, faces(result.rolled))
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
