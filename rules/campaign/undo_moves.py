"""Taking a move back."""

from dataclasses import dataclass

from rules.campaign.record_types import faults
from rules.characters.character import Character
from rules.core import limits
from rules.core.errors import Refusal
from rules.core.records import GM, Record, Report
from rules.core.text import listing
from rules.table.game import Game
from rules.table.journal import Entry
from rules.table.seat import Seat

_REACH = f"Undo reaches a table's last {limits.UNDO} moves, or fewer if they were very large."


@dataclass(frozen=True)
class TakenBack(Report):
    name: str
    unmade: bool  # the character is gone, and not just changed back


@dataclass(frozen=True)
class Undone(Report):
    entries: list[Entry]  # newest first


@dataclass(frozen=True)
class Blocked(Report):
    """A report that later entries build on this one, and so nothing has changed."""

    number: int


def undo(game: Game, number: int | None = None) -> Undone | Blocked:
    """Restores what an entry changed. The entry stays in the log, so this is never a quiet reroll."""
    game.override()
    entry = latest_here(game) if number is None else _numbered(game, number)
    if game.stored.changed_since(entry.number):
        return Blocked(entry.number)
    return undo_all(game, [entry])


def undo_all(game: Game, entries: list[Entry]) -> Undone:
    """Takes back a whole chain of entries, given newest first."""
    game.override()
    _restore(game, entries)
    game.tell(game.me, f"undoes {say_entries(entries)}.")
    return Undone(entries)


def say_entries(entries: list[Entry]) -> str:
    numbers = sorted(entry.number for entry in entries)
    if len(numbers) == 1:
        return f"entry {numbers[0]}"
    return f"entries {listing(map(str, numbers))}"


def chain_from(game: Game, number: int) -> list[Entry]:
    """Returns an entry, and all that build on it or on each other, newest first."""
    chain = [_numbered(game, number)]
    changes = game.stored.changes_from(number)
    touched = changes.pop(number, set())
    for later, changed in changes.items():
        entry = game.stored.entry(later) if touched & changed else None
        if entry:
            chain.insert(0, entry)
            touched |= changed
    return chain


def take_back(game: Game, number: int, character: Character) -> TakenBack:
    """Undoes the entry that made or changed a sheet. Its author may, until anything else builds on it."""
    entry = _numbered(game, number)
    game.act_for(entry.author or GM)
    if game.stored.changed_since(number) is not None:
        raise Refusal(
            "Play has moved on since then, so it can't be taken back. Use /sheet edit or /sheet delete."
        )
    _restore(game, [entry])
    unmade = game.maybe(Character, character.id) is None
    if unmade:
        game.tell_of(character, game.me, "takes back", character, ".")
    else:
        game.tell_of(character, game.me, "takes back a change to", character, ".")
    return TakenBack(character.name, unmade)


def _restore(game: Game, entries: list[Entry]) -> None:
    """Puts back the before-images of these entries, given newest first."""
    as_it_was = game.copy()
    for entry in entries:
        for id, record in game.stored.before(entry.number).items():
            _put_back(game, id, record)
        game.amended.append(entry.but(undone=True))
    _refit_the_revived(game)
    new_faults = list(faults(game))
    if new_faults:
        old_faults = set(faults(as_it_was))
        new_faults = [fault for fault in new_faults if fault not in old_faults]
    if new_faults:
        raise Refusal(f"Entry {entries[-1].number} can't be undone, because then {new_faults[0]}.")
    game.undoable = False
    game.restoring = True


def _refit_the_revived(game: Game) -> None:
    """Sets a deleted character that has come back up for the table's kind of fight, which may have changed since."""
    for before, character in game.changes_to(Character):
        if before.deleted and character.fights is not game.table.settings.fights:
            game.put(character.refitted(game.table.settings.fights))


def _put_back(game: Game, id: str, earlier: Record | None) -> None:
    """Restores one record. With no earlier one, the entry made it, and so it is removed."""
    if earlier is None and (seat := game.maybe(Seat, id)):
        # A seat is only ever vacated: it is all that ties a person to their words, for erasing them.
        earlier = seat.vacated()
    game.changed[id] = earlier


def latest_here(game: Game) -> Entry:
    """Returns the latest move here that can be undone."""
    here = game.places_logged_here
    oldest = game.stored.oldest_undoable()
    for entry in game.stored.entries():
        if entry.number < oldest:
            raise Refusal(f"There is nothing here to undo: anything earlier is too old. {_REACH}")
        made_here = entry.place in here or entry.typed_in in here
        if made_here and entry.undoable and not entry.undone:
            return entry
    raise Refusal("There is nothing here to undo.")


def _numbered(game: Game, number: int) -> Entry:
    """Returns the entry with this number, if it can be undone."""
    entry = game.stored.entry(number)
    if entry is None:
        raise Refusal(f"There is no entry {number}. /table log shows the numbers.")
    if entry.undone:
        raise Refusal(f"Entry {number} is already undone.")
    if not entry.undoable:
        raise Refusal(f"Entry {number} is not one that can be undone.")
    if number < game.stored.oldest_undoable():
        raise Refusal(f"Entry {number} is too old. {_REACH}")
    return entry
