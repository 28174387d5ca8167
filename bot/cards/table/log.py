"""The journal as people read it: what a move has just done, and the log."""

from dataclasses import replace
from itertools import islice

from bot.cards.kit.card import Button, Card, Control, Link, Menu, does
from bot.cards.kit.text import plain, post_link, sentence, small
from bot.cards.kit.view import Kept, view
from bot.cards.rolls.rolls import roll_card, roll_in_log
from rules.characters.character import Character
from rules.core import limits
from rules.core.errors import Refusal
from rules.rolls import roll_moves
from rules.table.game import Game
from rules.table.journal import Entry, Rolled, Told
from rules.table.searching import Search, visible_entries
from rules.table.seat import Person

OVERRIDE = "**GM override:**"
ENTRIES_A_PAGE = 15
ENOUGH_FOR_A_PAGE = 20_000  # characters, after which no more entries are added
TAKEN_BACK = "↩️ This was taken back."
LONGEST_STRUCK_OUT = 500
MOST_REVEAL_BUTTONS = 5  # more than this go in a menu


def event_line(game: Game, event: Told | Rolled) -> str:
    if isinstance(event, Rolled):
        return roll_in_log(game, event)
    line = plain(sentence(game, event.parts))
    if event.link:
        return f"{line} {post_link(event.link, 'See it')}"
    return line


def notice(game: Game, entry: Entry, *, hidden: bool) -> Card | None:
    """Draws what everyone may see of a move or, if `hidden`, what only some may."""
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
        source = entry_view.at(entry.number) if entry.number else card.source
        return replace(
            card, lines=[*card.lines, *(lines if entry.override else map(small, lines))], source=source
        )
    return Card("", lines, private=hidden, source=entry_view.at(entry.number))


def announcements(game: Game, entry: Entry, *, hidden: bool) -> list[Card]:
    """Draws the part of a notice that is sent even when a card answers the move."""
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


@view("entry", Kept.FRESH_IN_PUBLIC)
def entry_view(game: Game, number: int) -> Card:
    """Draws an entry's notice. Of a public one and a hidden one, it draws the one with the rolls."""
    entry = game.stored.entry(number)
    if entry:
        rolled_in_private = any(rolled.only_for for rolled in entry.rolls)
        for hidden in (rolled_in_private, not rolled_in_private):
            card = notice(game, entry, hidden=hidden)
            if card:
                return card
    raise Refusal("That is no longer in the log, or isn't yours to see.")


def struck_out(game: Game, entry: Entry) -> str:
    """Returns what is left of a public message about an entry that has been undone."""
    public = _for_notice(game, entry, hidden=False)
    if public and len(first := event_line(game, public[0])) <= LONGEST_STRUCK_OUT:
        return f"{TAKEN_BACK} ~~{first}~~"
    return TAKEN_BACK


def entry_lines(game: Game, entry: Entry) -> list[str]:
    """Returns a line for each of the entry's events that the reader may see."""
    lines: list[str] = []
    for event in game.seen_of(entry.events):
        line = event_line(game, event)
        if event.only_for:
            line = f"🔒 {line}"
        if lines and isinstance(event, Told) and event.aside:
            line = small(line)
        lines.append(line)
    if lines and entry.undone:
        lines[0] = f"**(undone)** {lines[0]}"
    if lines and entry.override:
        lines[0] = f"{OVERRIDE} {lines[0]}"
    return lines


@view("log", Kept.FRESH)
def log_view(game: Game, before: int = 0, seat: str = "", character: str = "", words: str = "") -> Card:
    """Draws a page of the log, newest first, of the entries that a search finds if one is given."""
    game.require_table()
    search = Search(words, seat, _names_of(game, character))
    sought = search != Search()
    entries = visible_entries(game, search, before)
    page = []
    lines: list[str] = []
    for entry in islice(entries, ENTRIES_A_PAGE):
        page.append(entry)
        lines += [*numbered_lines(game, entry), ""]
        if sum(map(len, lines)) > ENOUGH_FOR_A_PAGE:
            break
    if not lines:
        lines.append("Nothing here matches that." if sought else "Nothing has happened here yet.")
    controls = []
    if not sought:  # a button's id has no room for a search too
        controls = _reveal_controls(game, page)
    if before:
        controls.append(Link("Latest", log_view.at(0, seat, character, words)))
    if next(entries, None):
        controls.append(Link("Older", log_view.at(page[-1].number, seat, character, words)))
    title = "Found in the log, newest first" if sought else "Log, newest first"
    return Card(title, lines, controls, private=True)


def search_the_log(game: Game, words: str | None, player: Person | None, character: str | None) -> Card:
    seat = game.seat_of(player)
    if player and not seat:
        raise Refusal(f"{player.name} has never sat at this table.")
    character_id = ""
    try:
        character_id = game.find_character(character).id if character else ""
    except Refusal:  # an NPC, or a name that is no longer used, is still in the log
        words = f"{words or ''} {character}"
    text = " ".join((words or "").split())
    limits.at_most(len(text), limits.SEARCH, "characters to search for")
    return log_view(game, 0, seat.id if seat else "", character_id, text)


def _names_of(game: Game, id: str) -> tuple[str, ...]:
    if not id:
        return ()
    character = game.get(Character, id)
    return character.name, *character.former_names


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
