"""Draws the answer to a sheet being imported or changed: what needs a look, and what was read or changed."""

from textwrap import shorten

from bot.cards.kit.card import ONE_PAGE, PLAY, Button, Card, Link, Opens, Tone, does
from bot.cards.kit.text import bold, dotted, plain, small
from bot.cards.kit.view import view
from bot.cards.sheets.forms import undeleted
from bot.cards.sheets.readiness import (
    FOR_D10S,
    exalt_types,
    kinds_of_fight,
    readiness,
    ready_card,
    ready_view,
)
from bot.cards.sheets.sheets import owner_controls, sheet_lines, sheet_view, sheets_view
from rules.campaign import undo_moves
from rules.characters.beings import EXALTED, ExaltType
from rules.characters.character import Character
from rules.characters.reserves import Reserve
from rules.characters.traits import KNOWN, TOTALS, family
from rules.core.text import count, listing
from rules.dice.terms import Role
from rules.sheets.making import usual_attributes
from rules.sheets.reader.meaning.combat import UNREAD_FIGURES
from rules.sheets.readying import fights_are_to_be_chosen, may_lack_a_type
from rules.sheets.sheet_moves import Imported, Written
from rules.sheets.storing import as_shown, load_sheet
from rules.sheets.trait_names import misspelt_name
from rules.table.game import Game
from rules.table.journal import Entry
from rules.table.table import RuleSet

FEWEST_ABILITIES = 4  # on a whole sheet, or some were probably missed
ROOM_FOR_WARNINGS = 1_800  # characters
ROOM_FOR_CHANGES = 700  # before escaping; the log has them all
MOST_TWINS_NAMED = 4
MOST_WARNINGS_OF_SEVERAL = 3
MOST_LINKS = 20
NEAR_MISSES_SOUGHT = 20  # home-made traits, since comparing spellings is slow


def report_cards(game: Game, written: Written, entry: Entry) -> list[Card]:
    """Returns the report and, after an import, the private card of what is lacking for a fight."""
    character = game.get(Character, written.character.id)
    offers_types = _lacks_a_type(written)
    cards = []
    if _has_arrived(written):
        lacking, controls = readiness(game, character)
        if lacking:
            cards.append(ready_card(game, character, lacking, controls))
            offers_types = offers_types and not may_lack_a_type(game, character)  # or that card does
    return [_report_card(game, written, entry, offers_types), *cards]


def _report_card(game: Game, written: Written, entry: Entry, offers_types: bool) -> Card:
    character = game.get(Character, written.character.id)
    warnings = _warning_lines(written, game.table.plays(RuleSet.FIGHTS))
    asks_the_gm = _is_whole_document(written) and not game.is_gm and fights_are_to_be_chosen(game, character)
    lines = [*warnings, *([FOR_D10S, ""] if asks_the_gm else []), *_summary(written)]
    private = written.private or character.npc
    card = report_view(game, character.id, entry.number, offers_types, asks_the_gm)
    controls = list(card.controls)
    sheet = []
    if written.is_new and not _has_arrived(written):
        sheet = sheet_lines(game, load_sheet(game, as_shown(game, character, private)))
    # This card can't be paged, since only its controls can be drawn again.
    if sheet and sum(len(line) + 1 for line in lines + sheet) <= ONE_PAGE:
        lines += ["", *sheet]
    else:
        controls.insert(0, Link("See the sheet", sheet_view.at(character.id), opens=Opens.APART))
    if written.is_new and not character.npc:
        controls.append(PLAY)
    footer = ""
    if written.now_played:
        footer = f"This is now {game.me.name}'s current character."
    tone = Tone.WAITING if warnings else Tone.PLAIN
    lines = lines or ["The sheet is made."]
    return Card(plain(character.name), lines, controls, tone, footer, private=private, source=card.source)


@view("report")
def report_view(game: Game, id: str, entry: int, offers_types: bool, asks_the_gm: bool = False) -> Card:
    """Draws a report's controls, without its text."""
    character = undeleted(game, id)
    controls = owner_controls(game, character)
    controls.append(Button("Take it back", does(undo_moves.take_back, entry, character), replaces_card=True))
    if asks_the_gm and fights_are_to_be_chosen(game, character):
        controls += kinds_of_fight(game, character, replaces_card=False)
    if offers_types:
        controls += exalt_types(character, replaces_card=False)
    return Card("", [], controls)


def imported_card(game: Game, imported: Imported) -> Card:
    """Lists the characters from a file of several, those that need a look first. It can't be paged."""
    lines: list[str] = []
    links: list[Link] = []
    warned = [(written, _warnings(written)) for written in imported.sheets]
    for number, (written, warnings) in enumerate(sorted(warned, key=lambda each: not each[1])):
        character = game.get(Character, written.character.id)
        about = [dotted([bold(character.name), *_what_was_read(written)])]
        about += [small(f"⚠️ {plain(warning)}") for warning in warnings[:MOST_WARNINGS_OF_SEVERAL]]
        if sum(len(line) + 1 for line in lines + about) > ONE_PAGE:
            lines.append(f"And {len(warned) - number} more, in `/sheet list`.")
            break
        lines += about
        if len(links) < MOST_LINKS and readiness(game, character)[0]:
            links.append(Link(f"Ready {character.name}", ready_view.at(character.id), opens=Opens.APART))
    return Card(f"{len(warned)} characters", lines, links, private=True, source=sheets_view.at())


def taken_back_card(taken: undo_moves.TakenBack) -> Card:
    if taken.unmade:
        return Card("", [f"{plain(taken.name)} was taken back, and is no longer at the table."])
    return Card("", [f"That change to {plain(taken.name)} was taken back."])


def _is_whole_document(written: Written) -> bool:
    """Tells whether a whole sheet was pasted or uploaded, and not a few traits typed."""
    return written.is_whole and not written.reading.strict


def _has_arrived(written: Written) -> bool:
    """Tells whether the sheet came whole from somewhere else, and so was read rather than typed."""
    return written.is_imported or _is_whole_document(written)


def _lacks_a_type(written: Written) -> bool:
    is_mortal = written.character.type == ExaltType.MORTAL
    return _is_whole_document(written) and is_mortal and written.reading.type is None


def _warning_lines(written: Written, plays_fights: bool) -> list[str]:
    """Returns the "Needs a look" section, with as many warnings as there is room for."""
    warnings = [each for each in _warnings(written) if plays_fights or each != UNREAD_FIGURES]
    if not warnings:
        return []
    lines = []
    length = 0
    for shown, warning in enumerate(warnings):
        line = f"- {plain(warning)}"
        length += len(line)
        if length > ROOM_FOR_WARNINGS:
            lines.append(f"- And {len(warnings) - shown} more like these. Check the sheet against your own.")
            break
        lines.append(line)
    return ["⚠️ **Needs a look**", *lines, ""]


def _warnings(written: Written) -> list[str]:
    character = written.character
    reading = written.reading
    warnings = list(reading.clashes.values())
    has_unknown_type = reading.type and character.type not in list(ExaltType)
    if has_unknown_type and not character.motes.size:
        warnings.append(
            f"{character.type} is no Exalt type, so there are no motes until you add some, like Motes 20."
        )
    if _is_whole_document(written):
        warnings += _gaps(written)
    warnings += reading.warnings
    warnings += _near_misses(written)
    return warnings


def _gaps(written: Written) -> list[str]:
    """Returns what a whole sheet would be expected to have, and this one lacks."""
    character = written.character
    traits = character.traits
    gaps = []
    if _lacks_a_type(written):
        gaps.append("It gives no Exalt type, so this is a mortal until you choose one below.")
    if character.has_totals and not written.reading.traits.keys() & {"Strength", "Dexterity"}:
        return gaps  # a minion or a quick character needs no more
    missing = [name for name in usual_attributes(character) if name not in traits]
    if missing:
        gaps.append(f"I found no {listing(missing, 'or')}.")
    abilities = [name for name, rating in traits.items() if rating and character.role(name) is Role.ABILITY]
    if not abilities:
        gaps.append("I found none of its Abilities. The rest are 0.")
    elif len(abilities) < FEWEST_ABILITIES:
        gaps.append(f"I found only {listing(abilities)} of its Abilities. The rest are 0.")
    if "Essence" not in traits and character.type in EXALTED:
        gaps.append(f"I found no Essence, so it is {character.essence}.")
    can_derive_willpower = "Resolve" in traits and "Composure" in traits
    if "Willpower" not in traits and not can_derive_willpower:
        gaps.append(f"I found no Willpower, so it is {character.maximum(Reserve.WILLPOWER)}.")
    return gaps


def _near_misses(written: Written) -> list[str]:
    """Returns a warning for each home-made trait that looks like a known one misspelt."""
    home_made = [name for name in written.reading.traits if family(name) not in (*KNOWN, *TOTALS)]
    warnings = []
    for name in home_made[:NEAR_MISSES_SOUGHT]:
        if not written.character.is_background(name) and (known := misspelt_name(name)):
            warnings.append(f"{name} is kept as a home-made trait. Did you mean {known}?")
    return warnings


def _summary(written: Written) -> list[str]:
    lines = []
    if written.changes:
        lines.append(f"**Changed**: {plain(shorten(written.changes, ROOM_FOR_CHANGES))}.")
    if _has_arrived(written):
        lines += _what_was_read(written)
    if written.twins:
        what = "Made with the same sheet" if written.is_new else "Changed in the same way"
        names = listing(written.twins)
        if len(written.twins) > MOST_TWINS_NAMED:
            names = f"{len(written.twins)} more, up to {written.twins[-1]}"
        lines.append(f"{what}: {plain(names)}.")
    if written.now_played and written.character.npc:
        lines.append("It is an NPC, so only GMs see it. `/sheet give` hands it to a player.")
    return lines


def _what_was_read(written: Written) -> list[str]:
    """Returns a line that counts what was found, or nothing if nothing was."""
    character = written.character
    reading = written.reading
    rated = [name for name, rating in reading.traits.items() if rating]
    roles = [character.role(name) for name in rated]
    backgrounds = [name for name in rated if character.is_background(name)]
    found = [
        (roles.count(Role.ATTRIBUTE), "Attribute", "Attributes"),
        (roles.count(Role.ABILITY), "Ability", "Abilities"),
        (len(reading.specialties), "specialty", "specialties"),
        (len(backgrounds), "Background", "Backgrounds"),
        (len(reading.charms), "Charm", "Charms"),
        (len(reading.weapons), "weapon", "weapons"),
    ]
    counts = [count(number, one, many) for number, one, many in found if number]
    note_lines = sum(len(note.splitlines()) for note in reading.notes)
    sentences = []
    if counts:
        sentences.append(f"Read {listing(counts)}.")
    if note_lines:
        sentences.append(f"{count(note_lines, 'line')} kept as notes.")
    if not sentences:
        return []
    return [" ".join(sentences)]
