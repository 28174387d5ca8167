"""Finding a character or a group by name, and naming several. NPCs numbered alike are a group."""

import re
from collections.abc import Iterable

from rules.characters.character import Character, by_name, is_labelled
from rules.core import limits
from rules.core.errors import Refusal
from rules.core.text import fold, listing, pick, without_accents
from rules.table.game import Game
from rules.table.journal import Part

Party = str | list[Character] | None  # names as typed, or characters as chosen from a menu

LONGEST = 4_000
_NUMBERED = re.compile(r"(.+) ([1-9][0-9]{0,5})")


def find_party(
    game: Game, text: str, among: list[Character] | None = None, noun: str = "character"
) -> list[Character]:
    """Returns the characters in a list of names. 'Guard' or 'Guards' is all of Guard 1, Guard 2 and so on."""
    return [each for group in find_groups(game, text, among, noun) for each in group]


def named(game: Game, party: Party) -> list[Character]:
    """Returns the characters who were chosen, or whose names were typed."""
    if not party:
        return []
    if isinstance(party, str):
        return find_party(game, party)
    return party


def find_groups(
    game: Game, text: str, among: list[Character] | None = None, noun: str = "character"
) -> list[list[Character]]:
    """Returns whom each name in a list means. Nobody is found twice."""
    limits.at_most(len(text), LONGEST, "characters in a list of names")
    me = game.me
    if among is None:
        named = game.characters_seen_by(me, key=fold(text))  # without loading every character
        if len(named) == 1 and not is_labelled(text):
            return [named]
        among = game.characters_seen_by(me)
        if not me.gm:
            for name in re.split("[,;]", text)[: limits.CALLED]:
                game.refuse_a_known_npc(name, among)
    index = _Index(among, noun)
    if fold(text) in index.by_key:  # one name, which may have commas in it
        return [[index.by_key[fold(text)]]]
    groups = []
    found: set[str] = set()
    for name in filter(str.strip, re.split("[,;]", text)):
        group = [each for each in index.called(name) if each.id not in found]
        found.update(each.id for each in group)
        if group:
            groups.append(group)
    if not groups:
        raise Refusal("Name at least one character.")
    return groups


class _Index:
    """Characters by name. A long list may be sought among many characters, so each name is folded only once."""

    def __init__(self, characters: list[Character], noun: str) -> None:
        self.noun = noun
        self.by_name = by_name(characters)
        self.by_key = {fold(name): each for name, each in self.by_name.items()}
        self._plain_names = sorted((without_accents(name), name) for name in self.by_name)
        self._groups: dict[str, list[Character]] = {}
        npcs = {each.key for each in characters if each.npc}
        for character in characters:
            stem, _, last_word = character.key.rpartition(" ")
            is_a_namesake = not character.npc and character.key in npcs
            if last_word[-1:].isdigit() and not is_a_namesake:
                self._groups.setdefault(stem, []).append(character)

    def called(self, name: str) -> list[Character]:
        """Returns the one with this name, or else all who have it with a number, or else one whose name starts so."""
        sought = fold(name)
        if sought in self.by_key:
            return [self.by_key[sought]]
        numbered = self._groups.get(sought, [])
        if sought.endswith("s"):
            numbered = numbered + self._groups.get(sought.removesuffix("s"), [])
        if numbered:
            return numbered
        return [pick(name, self._starting_with(name) or self.by_name, self.noun)]

    def _starting_with(self, name: str) -> dict[str, Character]:
        start = without_accents(name)
        return {whole: self.by_name[whole] for plain, whole in self._plain_names if plain.startswith(start)}


def played_party(game: Game, text: str | None) -> list[Character]:
    """Returns the characters named, if the mover may play them all, or else the mover's current character."""
    if not text:
        return [game.character()]
    return [game.require_control(each) for each in find_party(game, text)]


def gms_party(game: Game, text: str) -> list[Character]:
    """Returns the characters named, for a move that only the GM may make on them."""
    game.require_gm()
    party = find_party(game, text)
    game.step_in_for(party)
    return party


def group_name(character: Character) -> str:
    """Returns Guard for the NPC Guard 3, and anybody else's own name."""
    numbered = _NUMBERED.fullmatch(character.name)
    if numbered and character.npc:
        return numbered[1]
    return character.name


def in_groups(characters: Iterable[Character]) -> list[list[Character]]:
    groups: dict[str, list[Character]] = {}
    for character in characters:
        key = character.id
        if group_name(character) != character.name:
            key = f"group {group_name(character)}"
        groups.setdefault(key, []).append(character)
    return list(groups.values())


def say_names(characters: Iterable[Character]) -> str:
    """Names several characters, as in `Mel and Guard 1–3, 5`."""
    return listing(_say_group(group) for group in in_groups(characters))


def is_said_with_its_group(npc: Character, said: str) -> bool:
    """Returns whether the text names several of the NPC's group, as `called` names them."""
    group = group_name(npc)
    return group != npc.name and bool(re.fullmatch(rf"{re.escape(group)} \d+[–,].*", said))


def called(characters: Iterable[Character]) -> list[Part]:
    """Names several characters as `say_names` does, but as parts of a line of the log."""
    groups = in_groups(characters)
    parts: list[Part] = []
    for group in groups:
        if parts:
            parts.append("and" if group is groups[-1] else ",")
        parts.append(group[0].words.but(text=_say_group(group)))
    return parts


def doing(characters: list[Character], one: str, several: str) -> list[Part]:
    """Returns the characters' names, and then the verb for one or for several."""
    if len(characters) == 1:
        return [*called(characters), one]
    return [*called(characters), several]


def _say_group(group: list[Character]) -> str:
    if len(group) == 1:
        return group[0].name
    runs: list[list[int]] = []
    for number in sorted(int(each.name.rpartition(" ")[2]) for each in group):
        if runs and runs[-1][-1] == number - 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    return f"{group_name(group[0])} {', '.join(_say_run(run) for run in runs)}"


def _say_run(numbers: list[int]) -> str:
    if len(numbers) == 1:
        return str(numbers[0])
    return f"{numbers[0]}–{numbers[-1]}"
