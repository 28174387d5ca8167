"""Making, changing and handing over characters."""

import re
from dataclasses import dataclass

from rules import limits
from rules.errors import Refusal
from rules.game import Game
from rules.sheets.character import Character, Reserve
from rules.sheets.lookup import own_names
from rules.sheets.reader import Reading, read_sheet, with_specialties
from rules.sheets.traits import KNOWN, SAME_VIRTUE, ExaltType, trait_key
from rules.table import Person
from rules.text import fold, listing, pick, typed


@dataclass(frozen=True)
class Written:
    """A sheet after some text was read into it."""

    character: Character
    reading: Reading


def create(game: Game, name: str | None, text: str, exalt: str | None = None) -> Written:
    me = game.me
    reading = read_sheet(text) if text.strip() else Reading()
    if not (name := name or reading.name):
        raise Refusal("That sheet doesn't say who it is. Give a name, or add a line such as Name: Mel.")
    character = add(game, name, reading, exalt)
    game.put(me.but(character=character.id))
    game.tell(me, "creates", character, ".")
    return Written(character, reading)


def add(game: Game, name: str, reading: Reading, exalt: str | None, *, npc: bool = False) -> Character:
    new = sum(isinstance(each, Character) for each in game.changed.values())
    limits.at_most(game.shelf.count(Character) + new + 1, limits.CHARACTERS, "characters at a table")
    blank = Character(id=game.new_id(), name=free_name(game, name), owner=game.me.id, npc=npc)
    return game.put(_write(blank, reading, exalt))


def free_name(game: Game, name: str, keeper: Character | None = None) -> str:
    name = typed(name, limits.NAME, "a name")
    if not fold(name).strip("\u200d"):
        raise Refusal("A name needs at least one letter or sign that can be seen.")
    if any(keeper is None or each.id != keeper.id for each in game.all(Character, fold(name))):
        raise Refusal(f"The name {name} is taken at this table. Choose another.")
    return name


def _write(character: Character, reading: Reading, exalt: str | None) -> Character:
    traits = dict(character.traits)
    spelt = {trait_key(name): name for name in traits}
    for name, rating in reading.traits.items():
        traits.pop(SAME_VIRTUE.get(name, ""), None)
        traits[spelt.get(trait_key(name), name)] = rating
    limits.at_most(len(traits), limits.TRAITS, "traits on a sheet")
    added = [
        each.but(ability=spelt.get(trait_key(each.ability), each.ability)) for each in reading.specialties
    ]
    return character.but(
        type=ExaltType.read(exalt) if exalt else reading.type or character.type,
        traits=traits,
        specialties=tuple(with_specialties(list(character.specialties), added)),
    )


def change(
    game: Game,
    who: str | None,
    text: str | None,
    exalt: str | None = None,
    name: str | None = None,
    remove: str | None = None,
) -> Written:
    before = character = game.character(who)
    if not (text or exalt or name or remove):
        raise Refusal("Say what to change, such as traits: Melee 4.")
    for word in filter(str.strip, re.split("[,;]", remove or "")):
        character = _without(character, word)
    reading = read_sheet(text) if text else Reading()
    character = _write(character, reading, exalt)
    if name:
        character = character.but(name=free_name(game, name, character))
    game.put(character)
    changes = _differences(before, character)
    game.tell_of(character, game.me, "changes", before, ":", character.words.but(text=changes), ".")
    return Written(character, reading)


def _without(character: Character, word: str) -> Character:
    name = pick(word, {name: name for name in own_names(character)}, f"trait on {character.name}'s sheet")
    return character.but(
        traits={trait: rating for trait, rating in character.traits.items() if trait != name},
        specialties=tuple(each for each in character.specialties if name not in (each.name, each.ability)),
        macros=tuple(each for each in character.macros if each.name != name),
    )


def _differences(old: Character, new: Character) -> str:
    changes = [f"now called {new.name}"] * (old.name != new.name) + [f"{new.type}"] * (old.type != new.type)
    for name, rating in new.traits.items():
        if old.traits.get(name) != rating:
            changes.append(
                f"{name} {old.traits[name]} → {rating}" if name in old.traits else f"{name} {rating}"
            )
    changes += [f"{each.ability} ({each.name})" for each in new.specialties if each not in old.specialties]
    changes += [f"no {name}" for name in own_names(old) if name not in own_names(new)]
    return listing(changes) or "nothing new"


def home_made(reading: Reading) -> list[str]:
    return [name for name in reading.traits if name not in KNOWN]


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
    current = game.maybe(Character, seat.character)
    if not (character.npc or (current and current.open and current.owner == seat.id)):
        game.put(seat.but(character=character.id))
    game.tell_of(character, game.me, "gives", character, "to", seat, ".")


def delete(game: Game, who: str) -> None:
    character = game.put(game.character(who).but(deleted=True))
    game.tell_of(character, game.me, "deletes", character, ". The GM can bring the sheet back with /gm undo.")
