"""Taking a move back."""

from rules import limits
from rules.errors import Refusal
from rules.game import Game
from rules.integrity import faults
from rules.journal import Entry
from rules.table import Presence, Seat


def undo(game: Game, number: int | None = None) -> Entry:
    """Restore what an entry changed. The entry stays in the log, so this is never a quiet reroll."""
    game.override()
    entry = _latest(game) if number is None else _named(game, number)
    if (before := game.shelf.before(entry.number)) is None:
        raise Refusal(f"Entry {entry.number} is too old. Undo reaches a table's last {limits.UNDO} moves.")
    if later := game.shelf.changed_since(entry.number):
        blocker = game.shelf.entry(later)
        way = f"Undo entry {later} first." if blocker and blocker.undoable else "That one can't be undone."
        raise Refusal(f"Entry {later} builds on entry {entry.number}. {way}")
    already = set(faults(game))
    for id, record in before.items():
        # A seat is only ever vacated: it is all that ties a person to their words, for erasing them.
        seat = game.maybe(Seat, id) if record is None else None
        game.changed[id] = seat.but(presence=Presence.LEFT, gm=False) if seat else record
    if new := [fault for fault in faults(game) if fault not in already]:
        raise Refusal(f"Entry {entry.number} can't be undone, because then {new[0]}.")
    game.amended.append(entry.but(undone=True))
    game.undoable, game.restoring = False, True
    game.tell(game.me, f"undoes entry {entry.number}.")
    return entry


def _latest(game: Game) -> Entry:
    for entry in game.shelf.entries(place=game.place):
        if entry.undoable and not entry.undone:
            return entry
    raise Refusal("There is nothing here to undo.")


def _named(game: Game, number: int) -> Entry:
    if not (entry := game.shelf.entry(number)):
        raise Refusal(f"There is no entry {number}. /table log shows the numbers.")
    if entry.undone or not entry.undoable:
        raise Refusal(
            f"Entry {number} {'is already undone' if entry.undone else 'is not one that can be undone'}."
        )
    return entry
