"""The panel's second page, with whatever isn't needed every night."""

from textwrap import shorten

from bot.cards.bids.bank import bank_view
from bot.cards.bids.opening import dispute_view
from bot.cards.campaign.recap import recap_view
from bot.cards.help.help import help_view
from bot.cards.kit.card import (
    MENU_LENGTH,
    PLAY,
    Button,
    Card,
    Control,
    Field,
    Form,
    Link,
    Move,
    Opens,
    Option,
    does,
    menu_of,
)
from bot.cards.kit.live import live_view
from bot.cards.kit.view import Kept, view
from bot.cards.prowess.prowess import speeds_card
from bot.cards.sheets.making import characters_view, charm_form, file_form, ratings_view
from bot.cards.sheets.readiness import ready_view
from bot.cards.table.log import log_view
from bot.cards.table.table import settings_view, table_view
from rules.bids.bid import Bid
from rules.campaign import gm_pool_moves, time_moves
from rules.characters.character import Character
from rules.characters.ranks import Rank
from rules.core.records import Live
from rules.core.text import whole_number
from rules.prowess import falls, ordeals
from rules.ranks import rank_tests
from rules.table import seat_moves
from rules.table.game import Game
from rules.table.table import RuleSet
from rules.tasks.task import Task

LONGEST_GOAL = 24


@view("more", Kept.FRESH)
def second_page_view(game: Game) -> Card:
    controls: list[Control] = []
    character = game.current_character
    if character:
        controls += menu_of(f"{character.name}'s sheet…", _sheet_options(game, character))
    if character and game.table.plays(RuleSet.PROWESS):
        controls += menu_of("Run, leap, fall or swim…", _prowess_options())
    if game.table.plays(RuleSet.BIDDING):
        controls += menu_of("Ranks and disputes…", _drama_options(game, character))
    controls += menu_of("The table…", _table_options(game))
    controls += [Link("Help", help_view.at(), opens=Opens.APART), Link("Back", PLAY.to)]
    return Card("More", ["Whatever you don't need every night is here."], controls, private=True)


def _sheet_options(game: Game, character: Character) -> list[Option]:
    options: list[Option] = [
        Link("Change ratings or gear", ratings_view.at(character.id), hint="For no XP"),
        charm_form(character),
    ]
    if game.table.plays(RuleSet.FIGHTS):
        hint = "Finds whatever the sheet lacks"
        options.append(Link("Before a fight", ready_view.at(character.id), opens=Opens.APART, hint=hint))
    return [*options, *task_links(game, character, [])]


def task_links(game: Game, character: Character, but: list[Live]) -> list[Link]:
    """Returns a link to each task that a character leads, newest first."""
    links = []
    for task in reversed(game.all(Task)):
        if task.leader == character.id and task not in but:
            label = f"Task: {shorten(task.goal.text, LONGEST_GOAL, placeholder='…')}"
            links.append(Link(label, live_view.at(task.id), opens=Opens.APART, scope=task.id))
    return links


@view("speeds")
def speeds_view(game: Game) -> Card:
    return speeds_card(game, None, None)


def _prowess_options() -> list[Option]:
    def fall(said: dict[str, str]) -> Move:
        return does(falls.fall, whole_number(said["yards"], "The height") or 0)

    return [
        Link("How fast and how far?", speeds_view.at(), opens=Opens.APART),
        Form("Fall", [Field("yards", "How many yards?")], fall, Game.require_seat),
        Button("Hold my breath", does(ordeals.hold_breath, False, False)),
        *(Button(f"Keep going: {gait}", does(ordeals.exert, gait)) for gait in ordeals.GAITS),
    ]


def _drama_options(game: Game, character: Character | None) -> list[Option]:
    ladder = list(map(str, Rank))
    own = [each.name for each in character.ranks] if character else []
    fields = [
        Field("rank", "Yours", choices=list(dict.fromkeys([*own[: MENU_LENGTH - len(ladder)], *ladder]))),
        Field("against", "The rank to meet", required=False, choices=ladder),
    ]

    def test(said: dict[str, str]) -> Move:
        return does(rank_tests.start, said["rank"], said["against"] or None)

    options: list[Option] = [Form("Test a rank", fields, test, Game.require_seat)]
    if not game.all(Bid, game.place):
        options.append(Link("Open a dispute", dispute_view.at(), opens=Opens.FORM))
    if game.table.settings.story_bank:
        options.append(Link("The story bank", bank_view.at(), opens=Opens.APART))
    return options


def _table_options(game: Game) -> list[Option]:
    options: list[Option] = [
        Link("The story so far", recap_view.at(), opens=Opens.APART),
        Link("Who is here", table_view.at(), opens=Opens.APART),
        Link("The log", log_view.at(), opens=Opens.APART),
        Link(
            "Settings",
            settings_view.at(),
            opens=Opens.APART,
            hint="Which rules are played, and how fights go",
        ),
    ]
    if not game.is_gm:
        away = Button("Step away", seat_moves.away, hint="Votes and turns go on without you", then=PLAY.to)
        return [*options, away]
    return [
        *options,
        Link("Characters", characters_view.at(), hint="Play an NPC, or a character of your own"),
        file_form("Import NPCs from a file"),
        Button(
            "Let everyone rest",
            does(gm_pool_moves.rest, None),
            hint="Refills Willpower and motes",
            then=PLAY.to,
        ),
        Button("Begin a new chapter", time_moves.new_chapter, then=PLAY.to, scope=str(game.table.chapter)),
    ]
