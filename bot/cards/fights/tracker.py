"""The tracker: whose go it is, what can be done now, and the order with how everyone stands."""

from dataclasses import replace
from math import ceil

from bot.cards.charms.charms import hidden_notes, tracker_notes
from bot.cards.fights import controls
from bot.cards.fights.controls import initiative_view, moves_view, situation
from bot.cards.kit.card import BUTTONS_A_ROW, ROWS, Button, Card, Control, Link, Opens, Secret, Tone, does
from bot.cards.kit.live import card_of
from bot.cards.kit.text import bold, dotted, large, number, plain
from bot.cards.sheets.fighting import boxes, wound_text, wounds
from rules.campaign import scene_moves
from rules.characters.character import Character
from rules.characters.fight_kind import FightKind
from rules.characters.health import Severity
from rules.checks.modifiers import Declared
from rules.core.records import Words
from rules.fights import fight_moves, order, turn_moves
from rules.fights.coordination import is_committed
from rules.fights.fight import BOTCHED, Combatant, Fight, Phase
from rules.fights.fudge.defence import OFF_BALANCE_PENALTY
from rules.scenes.temporary_aspect import placed_in
from rules.table.finding import say_names
from rules.table.game import Game

FOOTERS = {
    FightKind.FUDGE: f"▫️ yet to act, so off balance (−{OFF_BALANCE_PENALTY}) · ✔️ has acted",
    FightKind.FIRST: "▫️ can still act or defend · ✔️ has acted",
    FightKind.SECOND: "Each number is the tick of their next go.",
}
ADDED_BUTTONS = 3  # for paging, and the GM panel
MOST_WITH_WOUND_NAMES = 12  # with more combatants than this, the names of wounds are left to their sheets
OUT_MARK = "✖️"
STANDING_MARK = "🔹"
UP_MARK = "▶️"
PHASE_MARKS = {Phase.READY: "▫️", Phase.DELAYING: "⏸️", Phase.HOLDING: "⏭️", Phase.ACTED: "✔️"}


@card_of(Fight)
def fight_card(game: Game, fight: Fight) -> Card:
    """Draws the tracker. Spent ones are deleted, so what the channel keeps is the news of each action."""
    return replace(_card_for_its_stage(game, fight), fleeting=True, shows_the_news=False)


def _card_for_its_stage(game: Game, fight: Fight) -> Card:
    lines = _order_lines(game, fight)
    if fight.ended:
        lines = lines or ["Nobody was left in it."]
        return Card("The fight is over", lines, _aftermath(game, fight), step="over")
    if not fight.turn:
        return _joining_card(fight, lines)
    if fight.attack:
        lines = ["An attack is open.", "", *lines]
    up = order.sheets_of(game, fight.all_up)
    if up:
        return _turn_card(game, fight, up, lines)
    if fight.attack:  # whoever was up has left in mid-attack
        return Card(fight.moment.capitalize(), lines, step=_step(fight))
    controls: list[Control] = [_join_button(fight), _end_button(fight), _more_link(fight)]
    return Card(fight.moment.capitalize(), ["Nobody is left standing.", "", *lines], controls, step="nobody")


def _join_button(fight: Fight) -> Button:
    def join(game: Game) -> Fight:
        fight_moves.join(game, fight, None, Declared())
        return game.get(Fight, fight.id)  # not the roll, whose card is there for whoever asks for it

    return Button("Join", join, primary=not fight.turn, for_all=True)


def _end_button(fight: Fight) -> Button:
    return Button("End the fight", does(fight_moves.end, fight), primary=True)


def _more_link(fight: Fight) -> Link:
    return Link("More…", moves_view.at(fight.id), opens=Opens.APART)


def _joining_card(fight: Fight, order_so_far: list[str]) -> Card:
    roll = "Join Battle" if fight.kind.counts_ticks else "initiative"
    advice = f"Press **Join** to roll {roll}. The GM presses **Begin** when everyone is in."
    controls: list[Control] = [_join_button(fight), Button("Begin", does(fight_moves.begin, fight))]
    if not fight.kind.uses_d10s:
        controls.append(Link("Spend on my initiative", initiative_view.at(fight.id), opens=Opens.APART))
    controls.append(_more_link(fight))
    return Card("A fight!", [advice, "", *order_so_far], controls, Tone.WAITING, step="joining")


def _turn_card(game: Game, fight: Fight, up: list[Character], lines: list[str]) -> Card:
    is_up = f"{plain(say_names(up))} {'is' if len(up) == 1 else 'are'} up"
    title = f"{fight.moment.capitalize()}: {is_up}"
    card = Card(title, lines, [], Tone.WAITING, FOOTERS[fight.kind], step=_step(fight), call=f"{is_up}.")
    if fight.attack:
        return card
    if order.timed(fight):
        card = replace(card, on_silence=does(turn_moves.time_up, fight))
    is_won = _is_won(game, fight)
    if is_won:
        lines = [large("Only one side is left standing."), *lines]
    elif fight.get(up[0].id).phase is Phase.DELAYING:
        lines = ["Everyone else is done, so they must now act or hold.", "", *lines]
    return replace(card, lines=lines, controls=_turn_controls(game, fight, up, is_won))


def _step(fight: Fight) -> str:
    return f"{fight.calls}.{fight.actions_taken}"


def _is_won(game: Game, fight: Fight) -> bool:
    """Tells whether one side has fallen, or only one combatant is left."""
    everyone = order.sheets(game, fight)
    standing = [each for each in everyone if not each.taken_out]
    sides_left = {each.npc for each in standing}
    had_two_sides = len({each.npc for each in everyone}) > 1 or bool(fight.departed)
    return len(standing) == 1 or (had_two_sides and len(sides_left) == 1)


def _turn_controls(game: Game, fight: Fight, up: list[Character], is_won: bool) -> list[Control]:
    buttons: list[Control] = []
    if is_won:
        buttons.append(_end_button(fight))
    if not up[0].npc:  # the form would show an NPC's weapons
        buttons += controls.attack_form(game, fight, up)
    committed = is_committed(fight, up[0].id)
    if not committed:
        buttons += controls.getting_up(fight, up)
        buttons += controls.guarding(fight, up) + controls.aiming(fight, up)
    combatant = fight.get(up[0].id)
    if combatant.phase is Phase.READY and not fight.kind.counts_ticks:
        buttons.append(Button("Delay", does(turn_moves.delay, fight, up)))
    may_hold = combatant.may_yet_act and not committed  # and isn't up only for extra actions
    if may_hold and not fight.kind.uses_d10s:
        buttons.append(Button("Hold", does(turn_moves.hold, fight, up)))
    buttons.append(Button("Next", does(turn_moves.end_go, fight, up)))
    if _anyone_could_join(game, fight):
        buttons.append(_join_button(fight))
    buttons.append(_more_link(fight))
    menus = [*controls.attack_menus(game, fight, up), *controls.out_of_turn_menus(game, fight)]
    rows_left = ROWS - ceil((len(buttons) + ADDED_BUTTONS) / BUTTONS_A_ROW)
    return [*menus[:rows_left], *buttons]  # whoever's menu doesn't fit has it under More


def _anyone_could_join(game: Game, fight: Fight) -> bool:
    played = [game.character_of(seat) for seat in game.seats if not seat.gm]
    return any(character and not fight.find(character.id) for character in played)


def _aftermath(game: Game, fight: Fight) -> list[Control]:
    controls: list[Control] = []
    if fight.scene_goes_on:
        controls.append(Button("End the scene", does(scene_moves.end_scene_of, fight), primary=True))
    if fight_moves.clearable(game, fight):
        controls.append(Button("Clear away the fallen", does(fight_moves.clear_away, fight)))
    return controls


def _order_lines(game: Game, fight: Fight) -> list[str]:
    lines = []
    aspects = placed_in(game, fight.place)
    goes = fight.goes
    if fight.kind.counts_ticks:
        goes.sort(key=lambda go: min(fight.next_tick_of(each) for each in go))
    for go in goes:
        lines += _go_lines(game, fight, go, [each.name for each in aspects])
    if fight.ended:
        return lines
    for character in order.sheets(game, fight):
        hidden = hidden_notes(character)
        if hidden:
            lines.append(Secret(f"🔒 {plain(character.name)}: {dotted(hidden)}"))
    ground = []
    for aspect in aspects:
        bearers = say_names(game.get(Character, id) for id in aspect.on) or "the scene"
        ground.append(f"🏷️ {plain(aspect.name)}, on {plain(bearers)}")
    if fight.terrain is not None:
        ground.append(f"The terrain caps avoidance at {fight.terrain}.")
    if ground:
        lines += ["", *ground]
    return lines


def _go_lines(game: Game, fight: Fight, go: list[Combatant], aspects: list[Words]) -> list[str]:
    """Returns one line for a go, and one more for each way in which some of a group differ."""
    alike: dict[str, list[Character]] = {}
    for combatant in go:
        character = game.get(Character, combatant.character)
        if combatant.final_health:
            character = character.but(health=combatant.final_health)
        character = character.as_seen_in((fight.place, fight.audience))
        alike.setdefault(dotted(_notes(game, fight, combatant, character, aspects)), []).append(character)
    names = say_names(order.sheets_of(game, go))
    mark = _mark(fight, go)
    start = f"{mark} `{_place(fight, go)}` {bold(names) if mark == UP_MARK else plain(names)}"
    if len(alike) == 1:
        return [dotted([start, *alike])]
    return [start, *(f"└ {plain(say_names(some))} · {notes}" for notes, some in alike.items() if notes)]


def _place(fight: Fight, go: list[Combatant]) -> str:
    if not fight.kind.counts_ticks:
        return number(go[0].initiative)
    if fight.turn:
        return str(min(fight.next_tick_of(each) for each in go))
    return "botch" if go[0].initiative == BOTCHED else str(go[0].initiative)


def _mark(fight: Fight, go: list[Combatant]) -> str:
    standing = [each for each in go if not each.out]
    if not standing:
        return OUT_MARK
    if fight.ended:
        return STANDING_MARK
    if any(fight.up == each.character for each in standing):
        return UP_MARK
    if fight.kind.counts_ticks:
        return PHASE_MARKS[Phase.READY]
    yet_to_act = [each for each in standing if each.may_yet_act]
    return PHASE_MARKS[(yet_to_act or standing)[0].phase]


def _notes(
    game: Game, fight: Fight, combatant: Combatant, character: Character, aspects: list[Words]
) -> list[str]:
    named = len(fight.combatants) <= MOST_WITH_WOUND_NAMES
    if character.taken_out and fight.kind.uses_d10s:
        return [fight.kind.fallen]
    if character.taken_out:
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
