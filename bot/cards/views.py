"""Every card that can be drawn again from its `Source`, which is how old controls work after a restart."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from bot.cards.bids import bids, turns
from bot.cards.calls import calls
from bot.cards.campaign import recap, undo
from bot.cards.charms import charms
from bot.cards.checks import checks
from bot.cards.fights import answers, attacks, controls, tracker
from bot.cards.help import help
from bot.cards.kit.card import Button, Card, Source, does, secret_if
from bot.cards.kit.text import plain
from bot.cards.prowess import ordeals, prowess
from bot.cards.ranks import contests, ranks
from bot.cards.rolls import rolls, stunts
from bot.cards.scenes import scenes
from bot.cards.sheets import forms, reports, sheets
from bot.cards.table import log, table
from bot.cards.tasks import directions, tasks
from rules.bids.bid import Bid
from rules.bids.stake_moves import Ordered
from rules.calls.call import Call
from rules.campaign import place_moves
from rules.campaign.scene_moves import StillFighting
from rules.campaign.time_moves import SceneMayEnd
from rules.campaign.undo_moves import Blocked, TakenBack, Undone
from rules.characters.character import Character
from rules.checks.check_moves import OpenCheck
from rules.core.errors import Refusal
from rules.core.records import Live
from rules.fights.fight import Fight
from rules.fights.fudge.attack import Attack
from rules.prowess.falls import Fall
from rules.prowess.feats import FullDodge
from rules.prowess.ordeals import Ordeal
from rules.ranks.contests import Contest
from rules.ranks.rank_tests import RankTest
from rules.rolls import open_roll
from rules.rolls.open_roll import OpenRoll
from rules.rolls.stunt_moves import Stunt
from rules.scenes.compel import Compel
from rules.scenes.temporary_aspect import TemporaryAspect
from rules.sheets.sheet_moves import CharmWritten, Written
from rules.table.game import Game
from rules.table.journal import Entry
from rules.table.table import Table
from rules.tasks.task import Task

LIVE: dict[type[Live], Callable[[Game, Any], Card]] = {
    Stunt: stunts.stunt_card,
    Task: tasks.task_card,
    Bid: bids.bid_card,
    RankTest: ranks.rank_test_card,
    Contest: contests.contest_card,
    OpenCheck: checks.check_card,
    Fight: tracker.fight_card,
    Attack: attacks.attack_card,
    TemporaryAspect: scenes.aspect_card,
    Compel: scenes.compel_card,
    Call: calls.call_card,
    Fall: prowess.fall_card,
    FullDodge: prowess.dodge_card,
    Ordeal: ordeals.ordeal_card,
}


def live_card(game: Game, record: Live) -> Card:
    """A live record's card, with its secrets still in it."""
    draw_card = LIVE[type(record)]
    try:
        card = draw_card(game, record)
    except Refusal as refusal:
        is_being_made = game.before(record) is None and not game.restoring
        if is_being_made or not record.open:
            raise
        card = _stuck_card(game, record, refusal)
    return replace(card, source=Source("live", record.id, game.stored.revision(record.id)))


def _stuck_card(game: Game, record: Live, why: Refusal) -> Card:
    """Draws a record whose sheet has lost something under it, such as a trait. It waits for that to be put right."""
    controls = []
    hidden = True
    if isinstance(record, OpenRoll) and not (
        record.done or isinstance(record, Attack)
    ):  # its fight stops that
        controls.append(Button("Stop", does(open_roll.stand, record)))
        roller = game.maybe(Character, record.character)
        hidden = roller is None or bool(record.sight(roller).working)
    lines = [
        "A sheet has lost something that it needs. Put that back, or stop it.",
        *secret_if(hidden, plain(str(why))),
    ]
    return Card(f"This {record.noun} can't go on", lines, controls)


def copy_of(game: Game, record: Live) -> Card:
    """A private copy of a live card, whose buttons work too. Reactions count only on the card itself."""
    card = live_card(game, record).seen_by(game)
    if place_moves.may_bring_here(game, record):
        show = Button("Show it in this channel", does(place_moves.bring_here, record))
        card = replace(card, controls=[*card.controls, show])
    if not card.reactions or not record.place:
        return card
    pointer = f"React on the card itself: {table.link_to(game, record)}"
    return replace(card, lines=[*card.lines, "", pointer])


def _live_view(game: Game, id: str) -> Card:
    record = game.maybe(Live, id)
    if not record:
        raise Refusal("That is over and done with, so its controls no longer work.")
    return copy_of(game, record)


def _panel_view(game: Game, id: str) -> Card:
    game.require_gm()
    return _live_view(game, id)


def _initiative_view(game: Game, arg: str) -> Card:
    return copy_of(game, controls.own_initiative(game, arg))


# Private cards about a live record, which are drawn again as it changes.
FOLLOWED: dict[str, Callable[[Game, str], Card]] = {
    "live": _live_view,
    "answers": answers.more_view,
    "own-roll": calls.own_roll_view,
    "overrule": directions.overrule_view,
    "working": attacks.working_view,
    "moves": controls.moves_view,
    "tools": controls.tools_view,
    "unfinished": scenes.still_fighting_view,
}
PUBLIC_VIEWS = ("entry", "welcome")  # drawn again when pressed, though they are no live cards
VIEWS: dict[str, Callable[[Game, str], Card]] = {
    **FOLLOWED,
    "initiative": _initiative_view,
    "panel": _panel_view,
    "entry": log.entry_view,
    "dice": rolls.dice_view,
    "help": help.help_view,
    "log": log.log_view,
    "recap": recap.recap_view,
    "party": sheets.party_view,
    "settings": table.settings_view,
    "scene": scenes.scene_offer_view,
    "refund": undo.refund_view,
    "chain": undo.chain_view,
    "welcome": table.welcome_view,
    "table": table.table_view,
    "bank": table.bank_view,
    "sheet": sheets.sheet_view,
    "sheets": sheets.sheets_view,
    "charms": charms.list_view,
    "cost": charms.cost_view,
    "notes": sheets.notes_view,
    "new-sheet": forms.new_sheet_view,
    "edit": forms.edit_view,
    "report": reports.report_view,
    "stunt-post": stunts.post_view,
    "tasks": tasks.tasks_view,
}


class TableClosed(Refusal):
    """None of its controls works."""


def draw(game: Game, source: Source) -> Card:
    table = game.maybe(Table, game.table_id)
    if table and table.closed and source.view != "help":
        raise TableClosed("That table is closed. For 30 days, its GM can bring it back with /table restore.")
    return VIEWS[source.view](game, source.arg)


def after_a_press(game: Game, source: Source) -> Card | None:
    """What takes the place of a card whose control has been used. None leaves it as it is."""
    if source.view in ("chain", "refund", "scene"):
        return Card("", ["Done."], private=True)
    if source.view in (*FOLLOWED, *PUBLIC_VIEWS, "log", "table", "settings"):
        return draw(game, source)
    return None


def result_cards(game: Game, entry: Entry, result: object) -> list[Card]:
    """The cards that answer a move whose result says more than its entry in the log does."""
    match result:
        case Written():
            return [reports.report_card(game, result, entry)]
        case CharmWritten():
            return [charms.written_card(result)]
        case Ordered():
            return [turns.order_card(result)]
        case TakenBack():
            return [reports.taken_back_card(result)]
        case Table():
            return [table.welcome_view(game)]
        case Undone():
            return [
                undo.undone_card(game, result),
                *undo.hidden_part(game, result),
                *undo.refund_offers(game),
            ]
        case Blocked():
            return [undo.chain_view(game, str(result.number))]
    return []


def offers(game: Game, entry: Entry, result: object) -> list[Card]:
    """The private cards that follow a move's news, to offer a next step."""
    if isinstance(result, StillFighting):
        return [scenes.still_fighting_view(game, result.fight.id)]
    if isinstance(result, SceneMayEnd):
        return [scenes.scene_offer_view(game, str(entry.number))]
    return []
