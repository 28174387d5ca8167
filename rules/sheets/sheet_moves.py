"""Makes characters, and changes their sheets."""

import itertools
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from rules.characters.character import Character
from rules.characters.sheet import Charm, Sheet
from rules.charms.pricing import find_charm, is_only_a_name
from rules.charms.wording import read_wording
from rules.charms.writing import CharmChanges, changed_charm
from rules.core import limits
from rules.core.errors import Refusal
from rules.core.records import GM, Report, Words
from rules.core.text import fold, typed
from rules.sheets import additions, replacing
from rules.sheets.changes import differences, edited, without
from rules.sheets.format.text import read_edited
from rules.sheets.reading import Reading
from rules.sheets.storing import load_sheet, require_exportable, save_sheet
from rules.sheets.writing import cleared, write
from rules.table.finding import called, group_name, played_party
from rules.table.game import Game
from rules.table.journal import Told
from rules.table.pool_words import charms_of

WARNINGS_LOGGED = 10


@dataclass(frozen=True)
class Written(Report):
    """A sheet after some text was read into it."""

    character: Character
    reading: Reading
    is_new: bool = False
    is_whole: bool = False  # the text was all of the sheet, and not some changes to it
    twins: tuple[str, ...] = ()  # NPCs made, or changed, with it
    now_played: bool = False  # in place of another
    private: bool = False
    is_imported: bool = False
    changes: str = ""  # in words, unless the sheet is new


@dataclass(frozen=True)
class Imported(Report):
    """The sheets from a file of several."""

    sheets: tuple[Written, ...]


@dataclass(frozen=True)
class CharmWritten(Report):
    character: Character
    charm: Charm
    unread: str = ""  # of its effect, and so now in its text


@dataclass(frozen=True)
class ImportOptions:
    replace: bool = False
    npc: bool | None = None  # left out, a GM's import is an NPC, since its sheet may be a secret
    count: int = 1
    keep: bool | None = None  # what a sheet that is replaced has, and the file lacks; left out, that is asked


def create(game: Game, reading: Reading) -> Written:
    me = game.me
    character = _add(game, _new_sheet(game, reading), _name_in(reading))
    game.put(me.but(character=character.id))
    game.tell(me, "creates", character, ".")
    _log_warnings(game, character, reading)
    return Written(character, reading, is_new=True, is_whole=True, now_played=me.character is not None)


def make_npcs(game: Game, reading: Reading, number: int = 1, pattern: Sheet | None = None) -> Written:
    """Makes one NPC, or several with the same sheet. Only Exalts are Major, unless the sheet says."""
    game.require_gm()
    names = _npc_names(game, reading, number, pattern)
    sheet = _new_sheet(game, reading, pattern)
    minor = reading.minor
    if minor is None:
        minor = pattern.character.minor if pattern else not sheet.character.exalt
    sheet = replace(sheet, character=sheet.character.but(npc=True, minor=minor))
    made = [_add(game, sheet, name) for name in names]
    first, *twins = made
    game.tell(game.me, "makes", *called(made), ".", only_for=GM)
    _log_warnings(game, first, reading)
    is_whole = pattern is None
    return Written(first, reading, is_new=True, is_whole=is_whole, twins=tuple(each.name for each in twins))


def _npc_names(game: Game, reading: Reading, number: int, pattern: Sheet | None) -> list[str]:
    """Returns the sheet's name for one NPC. For several, or for more of a kind, that name with unused numbers."""
    name = typed(_name_in(reading), limits.NAME, "a name")
    limits.within(number, 1, limits.COMBATANTS, "The count")
    more_of_a_kind = pattern is not None and group_name(pattern.character) == name
    if number == 1 and not more_of_a_kind:
        return [name]
    return list(itertools.islice(unused_names(game, name), number))


def unused_names(game: Game, group: str) -> Iterator[str]:
    numbered = (f"{group} {n}" for n in itertools.count(1))
    return (each for each in numbered if not game.all(Character, fold(each)))


def import_sheet(game: Game, reading: Reading, options: ImportOptions) -> Written:
    """Imports an uploaded sheet, as a new character or in place of the sheet of the same name."""
    me = game.me
    if options.npc or options.count != 1:
        game.require_gm()
    if options.count != 1 and (options.replace or options.npc is False):
        raise Refusal(
            "The count option makes several new NPCs, so it goes with neither replace nor npc: False."
        )
    namesakes = game.characters_seen_by(me, fold(_name_in(reading)))
    # The GM's import is an NPC, unless they say otherwise.
    namesakes.sort(key=lambda each: each.npc == (options.npc is False))
    if namesakes and options.count == 1:
        written = _replace(game, namesakes[0], reading, options)
    elif not me.gm or options.npc is False:
        written = create(game, reading)
    else:
        written = make_npcs(game, reading, options.count)
        if options.npc is None and options.count == 1:
            game.put(me.but(character=written.character.id))
            written = replace(written, now_played=True)
    return replace(written, private=me.gm, is_imported=True)


def import_sheets(game: Game, readings: list[Reading], options: ImportOptions) -> Written | Imported:
    """Imports every sheet in a file, or none of them."""
    if len(readings) == 1:
        return import_sheet(game, readings[0], options)
    if options.count != 1:
        raise Refusal(f"That file holds {len(readings)} characters, so it doesn't go with the count option.")
    names = Counter(fold(_name_in(each)) for each in readings)
    for reading in readings:
        if names[fold(_name_in(reading))] > 1:
            raise Refusal(f"That file holds two characters called {_name_in(reading)}. Rename one.")
    current = game.me.character
    written = tuple(import_sheet(game, reading.copy(), options) for reading in readings)
    if current or game.is_gm:  # or else they play the last
        game.put(game.me.but(character=current))
    return Imported(written)


def _replace(game: Game, old: Character, reading: Reading, options: ImportOptions) -> Written:
    if not options.replace:
        raise Refusal(
            f"There is already a {old.name}. Give another name, or set replace to overwrite that sheet."
        )
    if old.npc and options.npc is False:
        raise Refusal(f"{old.name} is an NPC, and replacing the sheet doesn't change that.")
    if options.npc and not old.npc:
        raise Refusal(f"{old.name} is not an NPC, and replacing the sheet doesn't change that.")
    before = load_sheet(game, game.require_control(old))
    reading = reading.copy()  # this may be tried again
    after = write(Sheet(cleared(old)), reading, _writer(game))
    losses = replacing.losses(before, after)
    if losses and options.keep is None:
        raise replacing.WouldLose(old.name, losses)
    if options.keep:
        after = replacing.keeping(before, after)
    reading.warnings = dict.fromkeys(replacing.also_gone(before, after)) | reading.warnings
    character = _save_changes(game, before, after, reading)
    return Written(character, reading, is_whole=True, changes=differences(before, after))


def edit(game: Game, id: str, ratings: str, charms: str | None, notes: str | None) -> Written:
    """Makes a sheet what its form now says. Charms or notes that are None stay as they are."""
    before = load_sheet(game, game.require_control(game.get(Character, id)))
    reading = read_edited(ratings, charms or "")
    sheet = before
    if notes is not None:
        sheet = replace(before, notes="\n".join(notes.splitlines()))
    after = edited(sheet, reading, _writer(game), keep_charms=charms is None)
    after = _renamed(game, after, reading)
    return Written(_save_changes(game, before, after, reading), reading, changes=differences(before, after))


def change(game: Game, who: str | None, reading: Reading, remove: str | None = None) -> Written:
    """Changes a sheet, or each of a group's alike."""
    first, *others = played_party(game, who)
    if others and reading.name:
        raise Refusal("Characters can't share a name, so rename them one at a time.")
    if any(each.npc != first.npc for each in others):
        raise Refusal("Change NPCs apart from players' characters, since their sheets are hidden.")
    for other in others:
        change_sheet(game, other, reading.copy(), remove)
    return replace(change_sheet(game, first, reading, remove), twins=tuple(each.name for each in others))


def change_sheet(game: Game, character: Character, reading: Reading, remove: str | None = None) -> Written:
    before = load_sheet(game, game.require_control(character))
    if reading.is_empty and not remove:
        raise Refusal("Say what to change, such as traits: Melee 4.")
    sheet = before
    if remove:
        sheet = without(sheet, remove)
    sheet = _renamed(game, write(sheet, reading, _writer(game)), reading)
    return Written(_save_changes(game, before, sheet, reading), reading, changes=differences(before, sheet))


def equip(game: Game, who: str | None, change: Callable[[Character], Character]) -> None:
    """Puts an Aspect, a weapon or a macro on a sheet."""
    equip_one(game, game.character(who), change)


def equip_one(game: Game, character: Character, change: Callable[[Character], Character]) -> None:
    before = load_sheet(game, character)
    _save_changes(game, before, replace(before, character=change(before.character)), Reading())


def set_macro(game: Game, who: str | None, name: str, pool: str) -> None:
    charms = charms_of(game, game.character(who))
    equip(game, who, lambda character: additions.with_macro(character, name, pool, charms))


def set_charm(game: Game, character: Character, name: str, changes: CharmChanges) -> CharmWritten:
    """Writes a Charm down, or changes the parts of it that are given."""
    before = load_sheet(game, game.require_control(character))
    charm = changed_charm(before, name, changes)
    charms = {fold(each.name): each for each in (*before.charms, charm)}
    limits.at_most(len(charms), limits.CHARMS, "Charms on a sheet")
    character = _save_changes(game, before, replace(before, charms=tuple(charms.values())), Reading())
    return CharmWritten(character, charm, read_wording(changes.effect or "", character).rest)


def copy_charm(
    game: Game, character: Character, name: str, source: Character, changes: CharmChanges
) -> CharmWritten:
    """Writes down a Charm as another sheet has it, with any changes."""
    charm = find_charm(game, source, name)
    if is_only_a_name(charm):
        raise Refusal(f"On {source.name}'s sheet, {charm.name} is only a name, with nothing to copy.")
    copied = CharmChanges(
        cost=charm.cost if changes.cost is None else changes.cost,
        effect=charm.effect if changes.effect is None else changes.effect,
        lasts=charm.lasts if changes.lasts is None else changes.lasts,
        text=charm.text if changes.text is None else changes.text,
        is_new=True,
    )
    return set_charm(game, character, charm.name, copied)


def require_free_name(game: Game, name: str, keeper: Character | None = None) -> str:
    """Returns the name, tidied. Refuses one that can't be seen, or that the mover knows another character has."""
    name = typed(name, limits.NAME, "a name")
    if not fold(name).strip("\u200d"):
        raise Refusal("A name needs at least one letter or sign that can be seen.")
    if keeper and keeper.key == fold(name):
        return name
    if game.characters_seen_by(game.me, fold(name)):
        raise Refusal(f"The name {name} is taken at this table. Choose another.")
    return name


def _name_in(reading: Reading) -> str:
    name = reading.name or reading.title
    if not name:
        raise Refusal("That sheet doesn't say who it is. Give a name, or add a line such as Name: Mel.")
    return name


def _writer(game: Game) -> Words:
    return game.kept_to_here(Words("", by=game.me.id))


def _new_sheet(game: Game, reading: Reading, pattern: Sheet | None = None) -> Sheet:
    name = typed(_name_in(reading), limits.NAME, "a name")
    settings = game.table.settings
    blank = Character(id="new", name=name, owner=game.me.id, agency=settings.agency, fights=settings.fights)
    sheet = write(pattern or Sheet(blank), reading, _writer(game))
    require_exportable(sheet)
    return sheet


def _add(game: Game, sheet: Sheet, name: str) -> Character:
    new = sum(isinstance(each, Character) for each in game.changed.values())
    limits.at_most(game.stored.count(Character) + new + 1, limits.CHARACTERS, "characters at a table")
    character = sheet.character.but(id=game.new_id(), name=require_free_name(game, name))
    save_sheet(game, replace(sheet, character=character))
    return game.get(Character, character.id)


def _renamed(game: Game, sheet: Sheet, reading: Reading) -> Sheet:
    if not reading.name:
        return sheet
    character = sheet.character
    name = require_free_name(game, reading.name, character)
    if fold(name) != character.key:
        former_names = tuple(dict.fromkeys([character.name, *character.former_names]))
        character = character.but(former_names=former_names[: limits.FORMER_NAMES], shown_in=())
    return replace(sheet, character=character.but(name=name))


def _save_changes(game: Game, before: Sheet, after: Sheet, reading: Reading) -> Character:
    require_exportable(after)
    character = after.character
    game.in_play.discard(character.id)  # changing a sheet is no part of a scene
    changes = character.words.but(text=differences(before, after))
    game.tell_of(character, game.me, "changes", before.character, ":", changes, ".")
    _log_warnings(game, character, reading)
    save_sheet(game, after)
    return game.get(Character, character.id)


def _log_warnings(game: Game, character: Character, reading: Reading) -> None:
    """Puts the reader's warnings in the log. They may quote the notes, so they are as private as those."""
    warnings = [*reading.clashes.values(), *reading.warnings]
    for warning in warnings[:WARNINGS_LOGGED]:
        words = character.words.but(text=warning)
        game.events.append(Told((words,), aside=True, only_for=character.decider))
