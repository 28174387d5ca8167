"""Making, changing and handing over characters."""

import itertools
from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice

from rules import limits
from rules.errors import Refusal
from rules.game import Game
from rules.records import GM
from rules.sheets.character import Character, Reserve
from rules.sheets.reader import Reading, read_sheet
from rules.sheets.writing import differences, without, write
from rules.table import Person
from rules.text import fold, listing, typed


@dataclass(frozen=True)
class Written:
    """A sheet after some text was read into it."""

    character: Character
    reading: Reading
    twins: tuple[str, ...] = ()  # NPCs made with it
    now_played: bool = False  # in place of another


def create(game: Game, name: str | None, text: str, exalt: str | None = None) -> Written:
    game.require_seat()
    return create_from(game, name, read_sheet(text) if text.strip() else Reading(), exalt)


def bring_in(game: Game, reading: Reading, name: str, exalt: str | None, replace: bool) -> Written:
    """An uploaded sheet. It may take the place of the sheet of the same name."""
    gm = game.me.gm
    old = next((each for each in game.all(Character, fold(name)) if gm or not each.npc), None)
    if old is None:
        return create_from(game, name, reading, exalt)
    if not replace:
        raise Refusal(
            f"There is already a {old.name}. Give another name, or set replace to overwrite that sheet."
        )
    # What has happened to them in play stays, unless the file says otherwise.
    blank = game.play(old).but(traits={}, specialties=(), macros=(), aspects=(), weapons=())
    return Written(_announce(game, old, write(blank, reading, exalt, game.me.id)), reading)


def create_from(game: Game, name: str | None, reading: Reading, exalt: str | None) -> Written:
    me = game.me
    if not (name := name or reading.name):
        raise Refusal("That sheet doesn't say who it is. Give a name, or add a line such as Name: Mel.")
    character = add(game, name, reading, exalt)
    game.put(me.but(character=character.id))
    game.tell(me, "creates", character, ".")
    return Written(character, reading, now_played=me.character is not None)


def add(game: Game, name: str, reading: Reading, exalt: str | None, *, npc: bool = False) -> Character:
    new = sum(isinstance(each, Character) for each in game.changed.values())
    limits.at_most(game.shelf.count(Character) + new + 1, limits.CHARACTERS, "characters at a table")
    blank = Character(id=game.new_id(), name=free_name(game, name), owner=game.me.id, npc=npc)
    return game.put(write(blank.but(agency=game.table.settings.agency), reading, exalt, game.me.id))


def free_name(game: Game, name: str, keeper: Character | None = None) -> str:
    name = typed(name, limits.NAME, "a name")
    if not fold(name).strip("\u200d"):
        raise Refusal("A name needs at least one letter or sign that can be seen.")
    if any(keeper is None or each.id != keeper.id for each in game.all(Character, fold(name))):
        raise Refusal(f"The name {name} is taken at this table. Choose another.")
    return name


def change(
    game: Game,
    who: str | None,
    text: str | None,
    exalt: str | None = None,
    name: str | None = None,
    remove: str | None = None,
    minor: bool | None = None,
) -> Written:
    before = character = game.character(who)
    if not (text or exalt or name or remove or minor is not None):
        raise Refusal("Say what to change, such as traits: Melee 4.")
    if remove:
        character = without(character, remove)
    reading = read_sheet(text) if text else Reading()
    character = write(character, reading, exalt, game.me.id)
    if minor is not None:
        character = character.but(minor=minor)
    if name:
        character = character.but(name=free_name(game, name, character))
    return Written(_announce(game, before, character), reading)


def _announce(game: Game, before: Character, after: Character) -> Character:
    changes = after.words.but(text=differences(before, after))
    game.tell_of(after, game.me, "changes", before, ":", changes, ".")
    return game.put(after)


def equip(game: Game, who: str | None, change: Callable[[Character], Character]) -> None:
    """Put an Aspect, a weapon or a macro on a sheet."""
    character = game.character(who)
    _announce(game, character, change(character))


def make_npcs(
    game: Game, name: str, text: str, number: int = 1, exalt: str | None = None, major: bool | None = None
) -> Written:
    """Several are numbered, carrying on from any that there are. Mortals are minor unless it is said."""
    game.require_gm()
    reading, name = read_sheet(text), typed(name, limits.NAME, "a name")
    limits.within(number, 1, limits.COMBATANTS, "The count")
    numbered = (f"{name} {n}" for n in itertools.count(1))
    names = islice((each for each in numbered if not game.all(Character, fold(each))), number)
    made = [add(game, each, reading, exalt, npc=True) for each in ([name] if number == 1 else names)]
    minor = not major if major is not None else not made[0].exalt if reading.minor is None else reading.minor
    made = [game.put(each.but(minor=minor)) for each in made]
    game.tell(game.me, f"makes {listing(each.name for each in made)}.", only_for=GM)
    return Written(made[0], reading, tuple(each.name for each in made[1:]))


def use(game: Game, who: str) -> None:
    me, character = game.me, game.find_character(who)
    if character.npc and me.gm:
        character = game.put(character.but(owner=me.id))
    if character.owner != me.id:
        raise Refusal(f"{character.name} is {game.name(character.owner)}'s. They can use /sheet give.")
    game.put(me.but(character=character.id))
    game.tell_of(character, me, "now plays", character, ".")


def spend(game: Game, who: str | None, pool: str, amount: int) -> None:
    reserve, character = Reserve.read(pool), game.character(who)
    character = game.put(character.spend(reserve, limits.within(amount, 1, limits.NUMBER, "The amount")))
    game.tell_of(character, character, f"spends {reserve.amount(amount)}. {character.shows(reserve)}")


def regain(game: Game, who: str | None, pool: str, amount: int) -> None:
    reserve = Reserve.read(pool)
    give_back(game, game.character(who), reserve, limits.within(amount, 1, limits.NUMBER, "The amount"))


def give_back(game: Game, character: Character, reserve: Reserve, amount: int) -> None:
    after = game.put(character.regain(reserve, amount))
    gained = after.has(reserve) - character.has(reserve)
    full = ", and can hold no more" if gained < amount else ""
    game.tell_of(after, after, f"regains {reserve.amount(gained)}{full}. {after.shows(reserve)}")


def give(game: Game, who: str | None, person: Person) -> None:
    character, seat = game.character(who), game.seated(person)
    if character.owner == seat.id:
        raise Refusal(f"{character.name} is already {seat.name}'s.")
    character = game.put(character.but(owner=seat.id, npc=character.npc and seat.gm))
    if not (character.npc or game.character_of(seat)):
        game.put(seat.but(character=character.id))
    game.tell_of(character, game.me, "gives", character, "to", seat, ".")


def delete(game: Game, who: str) -> None:
    character = game.put(game.character(who).but(deleted=True))
    game.tell_of(character, game.me, "deletes", character, ". The GM can bring the sheet back with /gm undo.")
