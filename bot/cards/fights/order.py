"""A fight's order, as the tracker lists it: a line for each go, with how everyone stands."""

from bot.cards.charms.charms import hidden_notes, tracker_notes
from bot.cards.kit.card import Secret
from bot.cards.kit.text import bold, dotted, number, plain
from bot.cards.sheets.sheets import boxes, wound_text, wounds
from rules.characters.character import Character
from rules.characters.health import Severity
from rules.core.records import GM, Words
from rules.core.text import count
from rules.fights.fight import Combatant, Fight, Phase
from rules.fights.fudge.defence import GUARD_BONUS, ONSLAUGHT_PENALTY
from rules.fights.order import sheets
from rules.scenes.temporary_aspect import placed_in
from rules.table.finding import say_names
from rules.table.game import Game

MOST_WITH_WOUND_NAMES = 12  # with more combatants than this, the names of wounds are left to their sheets
OUT_MARK = "✖️"
STANDING_MARK = "🔹"
UP_MARK = "▶️"
PHASE_MARKS = {Phase.READY: "▫️", Phase.DELAYING: "⏸️", Phase.HOLDING: "⏭️", Phase.ACTED: "✔️"}


def order_lines(game: Game, fight: Fight) -> list[str]:
    lines = []
    for go in fight.goes:
        lines += _go_lines(game, fight, go)
    if fight.ended:
        return lines
    for character in sheets(game, fight):
        hidden = hidden_notes(character)
        if hidden:
            lines.append(Secret(f"🔒 {plain(character.name)}: {dotted(hidden)}"))
    ground = _aspect_lines(game, fight)
    if fight.terrain is not None:
        ground.append(f"The terrain caps avoidance at {fight.terrain}.")
    if ground:
        lines += ["", *ground]
    return lines


def _go_lines(game: Game, fight: Fight, go: list[Combatant]) -> list[str]:
    """Returns one line for a go, and one more for each way in which some of a group differ."""
    aspects = [each.name for each in placed_in(game, fight.place)]
    alike: dict[str, list[Character]] = {}
    for combatant in go:
        character = game.get(Character, combatant.character)
        if combatant.final_health:
            character = character.but(health=combatant.final_health)
        character = character.as_seen_in((fight.place, fight.audience))
        alike.setdefault(dotted(_notes(game, fight, combatant, character, aspects)), []).append(character)
    names = say_names(game.get(Character, each.character) for each in go)
    mark = _mark(fight, go)
    start = f"{mark} `{number(go[0].initiative)}` {bold(names) if mark == UP_MARK else plain(names)}"
    if len(alike) == 1:
        return [dotted([start, *alike])]
    return [start, *(f"└ {plain(say_names(some))} · {notes}" for notes, some in alike.items() if notes)]


def _mark(fight: Fight, go: list[Combatant]) -> str:
    standing = [each for each in go if not each.out]
    if not standing:
        return OUT_MARK
    if fight.ended:
        return STANDING_MARK
    if any(fight.up == each.character for each in standing):
        return UP_MARK
    yet_to_act = [each for each in standing if each.may_yet_act]
    return PHASE_MARKS[(yet_to_act or standing)[0].phase]


def _notes(
    game: Game, fight: Fight, combatant: Combatant, character: Character, aspects: list[Words]
) -> list[str]:
    named = len(fight.combatants) <= MOST_WITH_WOUND_NAMES
    if character.health.taken_out:
        taken_out = [wound for wound in character.health.wounds if wound.severity is Severity.TAKEN_OUT]
        return [wound_text(wound, named) for wound in taken_out]
    notes = [boxes(character), *wounds(character, named)]
    if fight.open:
        notes += situation(combatant)
        if combatant.coordinated:
            attackers = say_names(game.get(Character, id) for id in combatant.coordinated)
            notes.append(f"a coordinated attack to come from {plain(attackers)}")
        # A temporary Aspect has a line of its own.
        others = tuple(each for each in character.lasting if each.name not in aspects)
        notes += tracker_notes(character.but(lasting=others))
    return notes


def situation(combatant: Combatant) -> list[str]:
    """Lists what applies to a combatant only while the fight lasts."""
    notes: list[str] = []
    if combatant.phase in (Phase.DELAYING, Phase.HOLDING):
        notes.append(combatant.phase)
    if combatant.guarding:
        notes.append(f"Guard +{GUARD_BONUS}")
    if combatant.onslaught:
        notes.append(f"onslaught −{combatant.onslaught * ONSLAUGHT_PENALTY}")
    notes += combatant.conditions
    if combatant.cover:
        notes.append(f"cover +{combatant.cover}")
    extra_actions = combatant.extra_actions
    if combatant.decider != GM:  # an NPC's would give away its Charm
        extra_actions += combatant.spare_actions
    if extra_actions:
        notes.append(count(extra_actions, "extra action"))
    return notes


def _aspect_lines(game: Game, fight: Fight) -> list[str]:
    lines = []
    for aspect in placed_in(game, fight.place):
        bearers = say_names(game.get(Character, id) for id in aspect.on) or "the scene"
        lines.append(f"🏷️ {plain(aspect.name)}, on {plain(bearers)}")
    return lines
