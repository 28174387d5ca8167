"""The journal as people read it: what a move has just done, and the log."""

import heapq
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from bot.cards.card import Button, Card, Control, Link, Menu, Source, does
from bot.cards.rolls import roll_card, roll_in_log
from bot.cards.text import plain, sentence
from rules.core.errors import Refusal
from rules.rolls import roll_moves
from rules.table.game import Game
from rules.table.journal import Entry, Rolled, Told

OVERRIDE = "**GM override:**"
ENTRIES_A_PAGE = 15
TAKEN_BACK = "↩️ This was taken back."
LONGEST_STRUCK_OUT = 500
MOST_REVEAL_BUTTONS = 5  # more than this go in a menu


def event_line(game: Game, event: Told | Rolled) -> str:
    if isinstance(event, Rolled):
        return roll_in_log(game, event)
    return plain(sentence(game, event.parts))


def notice(game: Game, entry: Entry, *, hidden: bool) -> Card | None:
    """A card of what everyone may see of a move or, if `hidden`, of what only some may."""
    events = _for_notice(game, entry, hidden)
    if not events:
        return None
    lines = [event_line(game, event) for event in events if isinstance(event, Told)]
    if entry.override:
        if lines:
            lines[0] = f"{OVERRIDE} {lines[0]}"
        else:
            lines.append(f"{OVERRIDE} rolled for its player.")
    if any(isinstance(event, Rolled) for event in events):
        card = roll_card(game, entry)
        return replace(card, lines=[*card.lines, *lines])
    return Card("", lines, private=hidden, source=Source("entry", str(entry.number)))


def announcements(game: Game, entry: Entry, *, hidden: bool) -> list[Card]:
    """The part of a notice that is sent even when a card answers the move."""
    events = _for_notice(game, entry, hidden)
    lines = [event_line(game, event) for event in events if isinstance(event, Told) and event.announced]
    if not lines:
        return []
    return [Card("", lines, private=hidden)]


def _for_notice(game: Game, entry: Entry, hidden: bool) -> list[Told | Rolled]:
    events = []
    for event in game.seen_of(entry.events):
        is_hidden = event.only_for is not None
        is_aside = isinstance(event, Told) and event.aside
        if is_hidden == hidden and not is_aside:
            events.append(event)
    return events


def entry_view(game: Game, number: str) -> Card:
    """An entry's notice. Where it has a public one and a hidden one, the one with its rolls."""
    entry = game.stored.entry(int(number))
    if entry:
        rolled_in_private = any(rolled.only_for for rolled in entry.rolls)
        for hidden in (rolled_in_private, not rolled_in_private):
            card = notice(game, entry, hidden=hidden)
            if card:
                return card
    raise Refusal("That is no longer in the log, or isn't yours to see.")


def struck_out(game: Game, entry: Entry) -> str:
    """What is left of a public message about an entry that has been undone."""
    public = _for_notice(game, entry, hidden=False)
    if not public:
        return TAKEN_BACK
    first = event_line(game, public[0])
    if len(first) > LONGEST_STRUCK_OUT:
        return TAKEN_BACK
    return f"{TAKEN_BACK} ~~{first}~~"


def entry_lines(game: Game, entry: Entry) -> list[str]:
    """A line for each of the entry's events that the reader may see."""
    lines = []
    for event in game.seen_of(entry.events):
        line = event_line(game, event)
        if event.only_for:
            line = f"🔒 {line}"
        lines.append(line)
    if not lines:
        return []
    marks = []
    if entry.override:
        marks.append(OVERRIDE)
    if entry.undone:
        marks.append("**(undone)**")
    lines[0] = " ".join([*marks, lines[0]])
    return lines


def log_view(game: Game, before: str) -> Card:
    """A page of the log, newest first. `before` is an entry's number, or empty for the latest page."""
    # One more than fits, to learn whether there is an older page.
    entries = list(islice(_visible_entries(game, int(before or 0)), ENTRIES_A_PAGE + 1))
    page = entries[:ENTRIES_A_PAGE]
    lines = []
    for entry in page:
        lines += [*numbered_lines(game, entry), ""]
    if not lines:
        lines.append("Nothing has happened here yet.")
    controls = _reveal_controls(game, page)
    if before:
        controls.append(Link("Latest", Source("log")))
    if len(entries) > ENTRIES_A_PAGE:
        controls.append(Link("Older", Source("log", str(page[-1].number))))
    return Card("Log, newest first", lines, controls, private=True, source=Source("log", before))


def _visible_entries(game: Game, before: int) -> Iterator[Entry]:
    """The entries that the reader may see some of: in every thread for the GM, and otherwise in this one."""
    game.require_table()
    logs = [game.stored.entries(before, place) for place in game.places_logged_here]
    if game.is_gm:
        logs = [game.stored.entries(before)]
    for entry in heapq.merge(*logs, key=lambda each: each.number, reverse=True):
        if game.seen_of(entry.events):
            yield entry


def numbered_lines(game: Game, entry: Entry) -> list[str]:
    first, *rest = entry_lines(game, entry)
    label = f"`#{entry.number}`"
    if entry.place not in (*game.places_logged_here, ""):
        label += f" <#{entry.place}>"
    return [f"{label} {first}", *rest]


def _reveal_controls(game: Game, entries: list[Entry]) -> list[Control]:
    buttons = []
    for entry in entries:
        if any(rolled.secret and game.can_see(rolled) for rolled in entry.rolls):
            buttons.append(Button(f"Reveal #{entry.number}", does(roll_moves.reveal, entry)))
    if len(buttons) > MOST_REVEAL_BUTTONS:
        return [Menu("Reveal a secret roll", buttons)]
    return list(buttons)
