"""A player's panel: how their character stands, what waits on them, and whatever they can do now."""

from bot.cards.bids.opening import twist_view
from bot.cards.charms.charms import charms_menu
from bot.cards.fights.controls import moves_view
from bot.cards.kit.card import MENU_LENGTH, PLAY, Button, Card, Control, Field, Form, Link, Move, Opens, does
from bot.cards.kit.live import live_view
from bot.cards.kit.text import plain
from bot.cards.play.menus import pools_menu, rolls_menu
from bot.cards.play.more import second_page_view, task_links
from bot.cards.play.waiting import waiting_on_me, waiting_section
from bot.cards.rolls.building import building_view
from bot.cards.sheets.experience import experience_view
from bot.cards.sheets.making import characters_view
from bot.cards.sheets.sheets import sheet_view, state_lines
from bot.cards.tasks.directions import RANK_LABELS
from rules.bids.bid import Bid
from rules.characters.character import Character
from rules.checks.modifiers import NOTHING_DECLARED
from rules.core.records import Live
from rules.core.text import count
from rules.fights import fight_moves
from rules.fights.fight import Fight
from rules.rolls.open_roll import OpenRoll
from rules.sheets.experience import xp_of
from rules.sheets.storing import as_shown
from rules.table.game import Game
from rules.table.table import RuleSet
from rules.tasks import task_moves
from rules.tasks.pairs import abilities_on_offer

MOST_WAITING = 3  # each is drawn to be named, which goes through all the player's Charms
MOST_BUTTONS = 8  # with two for paging, they fill the two rows that the menus leave


def player_panel(game: Game, character: Character) -> Card:
    waiting = waiting_on_me(game)
    waiting_lines, _ = waiting_section(game, waiting, MOST_WAITING)
    lines = state_lines(game, as_shown(game, character, in_private=True))
    if game.table.plays(RuleSet.BIDDING) and game.me.has_a_purse:
        lines.append(count(game.me.points, "Action point"))
    menus = [*rolls_menu(game, character), *charms_menu(game, character), *pools_menu(game, character)]
    buttons = _buttons(game, character)
    at_hand = [*_answers(waiting), *_at_hand(game, character, waiting)][: MOST_BUTTONS - len(buttons)]
    return Card(
        plain(character.name), [*lines, "", *waiting_lines], [*menus, *at_hand, *buttons], private=True
    )


def _buttons(game: Game, character: Character) -> list[Control]:
    roll = "Roll or stunt" if game.table.plays(RuleSet.STUNTS) else "Roll"
    buttons: list[Control] = [Link(roll, building_view.at(), primary=True)]
    if game.table.plays(RuleSet.TASKS):
        buttons.append(_task_form(character))
    if xp_of(character).value:
        buttons.append(Link("Spend XP", experience_view.at()))
    buttons.append(Link("Sheet", sheet_view.at(character.id), opens=Opens.APART))
    buttons.append(Link("GM's panel", PLAY.to) if game.is_gm else Link("Characters", characters_view.at()))
    return [*buttons, *table_controls(game)]


def table_controls(game: Game) -> list[Control]:
    """Returns the controls that need no character."""
    more = Link("More…", second_page_view.at())
    if game.table.plays(RuleSet.BIDDING) and not game.all(Bid, game.place):
        return [Link("Propose a twist", twist_view.at(), opens=Opens.FORM), more]
    return [more]


def _answers(waiting: list[Live]) -> list[Control]:
    """Returns a button for each thing that waits on them. Several of one kind are numbered as they are listed."""
    labels = [_how_to_answer(record) for record in waiting]
    buttons: list[Control] = []
    for n, (record, label) in enumerate(zip(waiting, labels, strict=True), start=1):
        if labels.count(label) > 1:
            label += f" ({labels[:n].count(label)})"
        buttons.append(Link(label, live_view.at(record.id), opens=Opens.APART, primary=True, scope=record.id))
    return buttons


def _how_to_answer(record: Live) -> str:
    if record.is_a_fight:
        return "Take my turn"
    if isinstance(record, OpenRoll) and record.done:
        return "Take my reward"
    return f"Answer the {record.noun}"


def _at_hand(game: Game, character: Character, waiting: list[Live]) -> list[Control]:
    """Returns a control for the fight here and for each of their tasks, unless it waits on them."""
    controls: list[Control] = []
    for fight in game.all(Fight, game.place):
        if fight.lone or fight in waiting:
            continue
        if fight.find(character.id):
            controls.append(Link("My moves in the fight", moves_view.at(fight.id), opens=Opens.APART))
        else:
            join = does(fight_moves.join, fight, None, NOTHING_DECLARED)
            controls.append(Button("Join the fight", join, scope=character.id))
    return [*controls, *task_links(game, character, but=waiting)]


def _task_form(character: Character) -> Form:
    abilities = abilities_on_offer(character)[:MENU_LENGTH]

    def read(said: dict[str, str]) -> Move:
        fit = ", ".join(said["abilities"].splitlines())
        return does(task_moves.start, said["goal"], RANK_LABELS.get(said["rank"]), abilities=fit)

    fields = [
        Field("goal", "What long job do you take on?", example="Forge a key to the vault"),
        Field("rank", "How hard is it? Or leave that to the GM", required=False, choices=list(RANK_LABELS)),
        Field("abilities", "Which Abilities fit it?", required=False, choices=abilities, several=True),
    ]
    return Form("Start a task", fields, read, task_moves.room_for_a_task, scope=character.id)
