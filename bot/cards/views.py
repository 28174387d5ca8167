"""Drawing any card from its address, and the cards that answer a move."""

import importlib
import pkgutil

import bot.cards
from bot.cards.bids import bids
from bot.cards.campaign import undo
from bot.cards.charms import charms
from bot.cards.kit.card import Card, Source
from bot.cards.kit.view import VIEWS, Kept
from bot.cards.scenes import scenes
from bot.cards.sheets import making, readiness, reports
from bot.cards.table import table
from rules.bids.stake_moves import Ordered
from rules.campaign.scene_moves import StillFighting
from rules.campaign.time_moves import SceneMayEnd
from rules.campaign.undo_moves import Blocked, TakenBack, Undone
from rules.core.errors import Refusal
from rules.core.records import Played
from rules.sheets.making import Shaped
from rules.sheets.readying import Readied
from rules.sheets.sheet_moves import CharmWritten, Imported, Written
from rules.table.game import Game
from rules.table.journal import Entry
from rules.table.table import Table

# Each feature declares its own cards and views, as it is imported.
for module in pkgutil.walk_packages(bot.cards.__path__, "bot.cards."):
    importlib.import_module(module.name)


class TableClosed(Refusal):
    """The refusal for a closed table, none of whose controls works."""


def draw(game: Game, source: Source) -> Card:
    table = game.maybe(Table, game.table_id)
    if table and table.closed and source.view != "help":
        raise TableClosed("That table is closed. For 30 days, its GM can bring it back with /table restore.")
    return VIEWS[source.view].from_address(game, source)


def after_a_press(game: Game, source: Source) -> Card | None:
    """Returns what takes the place of a card whose control has been used. None leaves it as it is."""
    kept = VIEWS[source.view].kept
    if kept is Kept.AS_IT_IS:
        return None
    if kept is Kept.UNTIL_USED:
        return Card("", ["Done."], private=True)
    return draw(game, source)


def result_cards(game: Game, entry: Entry, result: Played) -> list[Card]:
    """Returns the cards that answer a move whose result says more than its entry in the log does."""
    match result:
        case Written():
            return reports.report_cards(game, result, entry)
        case Imported():
            return [reports.imported_card(game, result)]
        case Readied():
            return [readiness.readied_card(game, result)]
        case Shaped():
            return [making.ratings_view(game, result.character.id, result.steps_done, result.ticked_twice)]
        case CharmWritten():
            return [charms.written_card(result)]
        case Ordered():
            return [bids.order_card(result)]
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
            return [undo.chain_view(game, result.number)]
    return []


def offers(game: Game, entry: Entry, result: Played) -> list[Card]:
    """Returns the private cards that follow a move's news, to offer a next step."""
    if isinstance(result, StillFighting):
        return [scenes.still_fighting_view(game, result.fight.id)]
    if isinstance(result, SceneMayEnd):
        return [scenes.scene_offer_view(game, entry.number)]
    return []
