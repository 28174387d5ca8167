"""Putting an export into a new table."""

import re
from collections.abc import Callable
from typing import TypeVar

import msgspec

from rules.bids.bid import Bid
from rules.campaign import place_moves
from rules.campaign.integrity import faults_of_an_import
from rules.campaign.transfer import Export
from rules.core.errors import Refusal
from rules.core.records import Record, Value
from rules.table import seat_moves
from rules.table.game import Game
from rules.table.table import Table

V = TypeVar("V", bound=Value)

_SHORT_STRING = re.compile(rb'"[0-9a-z]{1,24}"')


def with_new_ids(export: Export, table_id: str, new_id: Callable[[], str]) -> Export:
    """Gives each record a new id, and changes every mention of the old one, in the log too."""
    new_ids = {}
    for record in export.records:
        id = table_id if isinstance(record, Table) else new_id()
        new_ids[f'"{record.id}"'.encode()] = f'"{id}"'.encode()

    def renumbered(value: V) -> V:
        text = _SHORT_STRING.sub(lambda old: new_ids.get(old[0], old[0]), msgspec.json.encode(value))
        return msgspec.json.decode(text, type=type(value))

    records = [_unplaced(renumbered(record)) for record in export.records]
    return Export(records, map(renumbered, export.log))


def _unplaced(record: Record) -> Record:
    """The table arrives closed, and in no server."""
    if isinstance(record, Table):
        return record.but(server="", places=(), last_places=record.places, solo=False)
    return record


def import_game(game: Game, server: str, places: tuple[str, ...]) -> None:
    """Opens a table whose records have been copied in. Whoever imports them is a GM."""
    table = game.table
    game.put(table.moved_to(places, game.in_a_private_thread).but(server=server))
    seat = game.put(seat_moves.sit(game, seat_moves.mover(game)).but(gm=True))
    game.tell(seat, f"imports a game at chapter {table.chapter}, and is its GM. See /table show.")
    place_moves.gather(game, table.open_home)
    if any(bid.orders_left_out and game.is_here(bid) for bid in game.all(Bid)):
        game.tell("An export holds no standing orders. Whoever had one can give it again with /bid limit.")
    game.undoable = False
    game.restoring = True


def require_playable(game: Game) -> None:
    fault = next(faults_of_an_import(game), None)
    if fault:
        raise Refusal(f"That export can't be played, because {fault}.")
