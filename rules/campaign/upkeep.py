"""After every move: whatever is in play catches up with what the move changed."""

from rules.campaign import expiry, place_moves, whereabouts
from rules.campaign.record_types import LIFECYCLES
from rules.core.records import Live
from rules.table.game import Game
from rules.table.table import Table


def upkeep(game: Game) -> None:
    if _timer_changed(game):
        _redraw_waiting_cards(game)
    place_moves.keep_within_reach(game)
    if game.restoring:
        return  # playing on from here would make changes that no later undo knew of
    expiry.count_from_the_next_turn(game)
    for lifecycle in LIFECYCLES:
        lifecycle.follow(game)
    expiry.end_turns(game)
    _note_places(game)
    whereabouts.note_whereabouts(game)


def _redraw_waiting_cards(game: Game) -> None:
    for record in game.all(Live):
        if record.waits_on:
            game.redraw(record)


def _note_places(game: Game) -> None:
    """For whatever has just been begun here, or brought here."""
    for record in game.changed_of(Live).values():
        before = game.before(record)
        is_new_here = game.is_here(record) and (before is None or before.place != record.place)
        if is_new_here and not game.typed_in:
            game.put(game.placed_here(record))


def _timer_changed(game: Game) -> bool:
    for table in game.changed_of(Table).values():
        before = game.before(table)
        if before and before.settings.timer != table.settings.timer:
            return True
    return False
