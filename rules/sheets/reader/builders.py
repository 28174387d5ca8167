"""Reads the JSON that character builders save, by its general shape. It has no code for any one builder.

A trait's name is a key, and its rating is the value or is just under it. Charms, gear and Backgrounds are lists.
"""

import re
from collections import deque
from functools import lru_cache
from typing import Any

from rules.characters import traits
from rules.characters.beings import read_being
from rules.characters.character import Specialty
from rules.characters.equipment import Armour
from rules.characters.sheet import Charm
from rules.core import limits
from rules.core.text import tidy, typed
from rules.sheets.format import fighting
from rules.sheets.gear import as_a_note
from rules.sheets.reader.meaning import weapons
from rules.sheets.reader.names import spaced, titled
from rules.sheets.reading import Reading
from rules.sheets.trait_names import background_name, exact_name, with_kind

Json = dict[str, Any]

_RATED = (*traits.ATTRIBUTES, *traits.ABILITIES, *traits.VIRTUES, "Essence", "Willpower")
_RATING_KEYS = ("value", "rating", "v", "dots", "score", "current", "val")
_WHOLE_KEYS = ("permanent", "max", "total")  # for Willpower, whose value is only what is left
_PREFIXES = ("attr", "attribute", "ability", "abil", "skill", "virtue", "stat", "trait", "char", "permanent")
_SUFFIXES = ("rating", "value", "dots", "score", "permanent")
# What is under one of these is somebody else's, or isn't as the character is now.
_NOT_THEIR_OWN = re.compile(
    r"snapshot|backup|\b(?:history|log|previous|token|flags|familiar|companion|mount|pet)s?\b"
)
_FOR_A_FIGHT = (traits.DODGE_DV, traits.PARRY_DV, traits.JOIN_BATTLE, traits.HARDNESS)
_TOTALS = {name.lower(): name for name in _FOR_A_FIGHT}
_LEAST_TOTAL = 7  # of a weapon's accuracy, which in JSON has no sign to tell by
_LISTS = {
    "charm": "charm charms knack knacks evocation evocations",
    "weapon": "weapon weapons attack attacks",
    "armour": "armour armours armor armors",
    "specialty": "specialty specialties speciality specialities",
    "background": "background backgrounds merit merits",
    "craft": "craft crafts",
}
_SORT_OF_WORD = {word: sort for sort, words in _LISTS.items() for word in words.split()}
_TYPE_KEYS = ("exalt type", "exalt", "exaltation", "splat", "character type", "type")
_WEAPON_KEYS = {
    "accuracy": ("accuracy", "acc", "withering accuracy"),
    "damage": ("damage", "dmg", "withering damage"),
    "defence": ("defense", "defence", "def"),
    "speed": ("speed",),
    "rate": ("rate",),
    "range": ("range",),
    "overwhelming": ("overwhelming",),
}


def read_json(saved: object) -> list[Reading]:
    """Reads one character or several, which are in a list or under their names."""
    if isinstance(saved, dict) and "name" not in _by_words(saved):
        lists = [each for each in saved.values() if isinstance(each, list)]
        named = [{"name": name} | each for name, each in saved.items() if isinstance(each, dict)]
        for candidates in lists:
            if candidates and all(map(_is_a_character, candidates)):
                return read_json(candidates)
        if len(named) > 1 and all(map(_is_a_character, named)):
            return read_json(named)
    characters = [each for each in (saved if isinstance(saved, list) else [saved]) if isinstance(each, dict)]
    limits.at_most(len(characters), limits.SHEETS_IN_A_FILE, "characters' sheets in one file")
    return [_read_character(each) for each in characters]


def _is_a_character(json: object) -> bool:
    return isinstance(json, dict) and _read_character(json).has("Strength")


def _read_character(character: Json) -> Reading:
    """Reads one character. Where a thing is given twice, the one that is nested less deeply stands."""
    reading = Reading()
    waiting = deque([character])
    while waiting:
        for key, value in _by_words(waiting.popleft()).items():
            if isinstance(value, str) or not _NOT_THEIR_OWN.search(key):
                with reading.or_note(key if isinstance(value, dict | list) else f"{key}: {tidy(str(value))}"):
                    waiting += _read_entry(reading, key, value)
    reading.settle_type()
    weapons.settle_skills(reading)
    return reading


def _by_words(json: Json) -> Json:
    """Returns an object with its keys as lower-case words, so that `martialArts` and `martial_arts` are alike."""
    return {_as_words(key[: limits.NAME]): value for key, value in json.items()}


@lru_cache(maxsize=256)  # the items of a list have the same keys
def _as_words(key: str) -> str:
    return spaced(re.sub(r"[\W_]+", " ", key)).lower()


def _read_entry(reading: Reading, key: str, value: object) -> list[Json]:
    """Reads what is under one key. Returns any objects in it that are still to be searched."""
    if _read_rating(reading, key, value):
        return []
    if isinstance(value, dict):
        sort = _sort_of(key)
        if sort and "name" in value:
            _read_item(reading, sort, value)
        elif sort and value and all(isinstance(each, dict) and "name" in each for each in value.values()):
            return _read_list(reading, key, list(value.values()))
        elif sort in ("charm", "weapon", "armour") and all(isinstance(each, dict) for each in value.values()):
            return _read_list(reading, key, [{"name": name} | each for name, each in value.items()])
        elif key == "soak":
            _read_soak(reading, _by_words(value))
        else:
            return [value]
    elif isinstance(value, list):
        return _read_list(reading, key, value)
    elif isinstance(value, str) and value.strip() and not _read_identity(reading, key, value):
        _read_words(reading, key, value)
    return []


def _read_soak(reading: Reading, soak: Json) -> None:
    for harm, trait in traits.SOAKS.items():
        figure = _figure(soak, harm)
        if figure:
            reading.rate(trait, str(figure))


def _read_words(reading: Reading, key: str, words: str) -> None:
    if key == "health levels":
        fighting.read_levels(reading, tidy(words))
    elif key != "soak" or not fighting.read_total(reading, f"Soak {tidy(words)}"):
        reading.notes += map(tidy, f"{key.capitalize()}: {words.strip()}".splitlines())


def _read_rating(reading: Reading, key: str, value: object) -> bool:
    words = key.split()
    if len(words) > 1 and words[0] in _PREFIXES:
        words.pop(0)
    if len(words) > 1 and words[-1] in _SUFFIXES:
        words.pop()
    name = _TOTALS.get(key) or exact_name(" ".join(words))
    rating = _number(value, _WHOLE_KEYS if name == "Willpower" else ("permanent",))
    if name is None or rating is None or not (name in _RATED or (key in _TOTALS and rating)):
        return False
    if not reading.has(name):
        reading.rate(name, str(rating))
    return True


def _number(value: object, first_keys: tuple[str, ...] = ()) -> int | None:
    if isinstance(value, dict):
        by_words = _by_words(value)
        given = [by_words.get(key) for key in (*first_keys, *_RATING_KEYS)]
        value = next((each for each in given if each not in (None, "")), None)
    if isinstance(value, str) and re.fullmatch(r"[+-]?\d{1,8}[LBAlba]?", value.strip()):
        return int(value.strip().rstrip("LBAlba"))
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if type(value) is int and abs(value) < 10**8:
        return value
    return None


def _read_identity(reading: Reading, key: str, value: str) -> bool:
    if key in ("name", "character name") and not reading.name:
        reading.name = typed(value, limits.NAME, "a name")
        return True
    being = read_being(spaced(value[: limits.NAME]))
    if key in _TYPE_KEYS and being.type and not reading.type:
        reading.type = being.type
        return True
    if key in ("caste", "aspect") and being.caste and not reading.caste:
        reading.caste = being.caste
        return True
    return False


def _sort_of(word: object) -> str | None:
    return _SORT_OF_WORD.get(str(word).lower())


def _read_list(reading: Reading, key: str, items: list[object]) -> list[Json]:
    """Reads a list whose key, or each of whose own `type`, says what is in it."""
    to_search = []
    unread = []
    for item in items:
        if isinstance(item, str):
            item = {"name": _name_in_an_id(item)}
        if not isinstance(item, dict):
            continue
        sort = _sort_of(key) or _sort_of(item.get("type"))
        name = _text(item, "name")
        if sort:
            with reading.or_note(f"{sort.capitalize()}: {name}"):
                _read_item(reading, sort, item)
        elif not name and "health" in key:
            reading.warn(
                "It lists more health levels, which aren't read."
                " Add a line such as Health levels: -0, -1x3, -2, Incap."
            )
        elif not name:
            to_search.append(item)
        elif not _read_rating(reading, _as_words(name[: limits.NAME]), item):
            unread.append(name)
    if unread:
        reading.notes.append(f"{key.capitalize()}: {', '.join(unread)}")
    return to_search


def _name_in_an_id(text: str) -> str:
    """Returns the name in an id such as `solar.melee.brass-skin`. Any other text is a name already."""
    if " " in text or not (text.islower() or "." in text):
        return text
    return titled(spaced(re.sub("[-_]", " ", text.rpartition(".")[2])))


def _flattened(json: Json, parent: str = "", depth: int = 3) -> Json:
    """Returns an item's own entries, and then those nested in it, under their last key and under their last two."""
    by_words = _by_words(json)
    flat = {f"{parent} {key}": value for key, value in by_words.items()} | by_words
    for key, value in by_words.items():
        if isinstance(value, dict) and depth:
            for inner_key, inner in _flattened(value, key, depth - 1).items():
                flat.setdefault(inner_key, inner)
    return flat


def _text(item: Json, *keys: str) -> str:
    for key in keys:
        if isinstance(item.get(key), str) and item[key].strip():
            return tidy(item[key])
    return ""


def _figure(item: Json, *keys: str) -> int | None:
    for key in keys:
        if key in item and (number := _number(item[key])) is not None:
            return number
    return None


def _read_item(reading: Reading, sort: str, json: Json) -> None:
    item = _flattened(json)
    name = _text(item, "name", "focus", "label", "title") or _name_in_an_id(_text(item, "id"))
    if not name and sort in ("weapon", "armour") and _figure(item, "damage", "soak", "soak lethal"):
        name = sort.capitalize()
    if not name:
        return
    name = typed(name, limits.NAME, "a name")
    rating = _figure(item, *_RATING_KEYS)
    if sort == "charm":
        reading.add_charm(_charm(name, item))
    elif sort == "weapon":
        _read_weapon(reading, name, item)
    elif sort == "armour":
        _read_armour(reading, name, item)
    elif sort == "specialty" and (ability := exact_name(_text(item, "ability", "skill", "trait"))):
        reading.add_specialty(Specialty(ability, name[0].upper() + name[1:], rating or 1))
    elif sort == "craft" and rating:
        reading.rate(with_kind("Craft", name), str(rating))
    elif sort == "background" and rating and not exact_name(name):
        known = background_name(name) or name
        note = _text(item, "note", "notes")
        if note and known in traits.REPEATABLE and len(with_kind(known, note)) <= limits.NAME:
            known = with_kind(known, note)
        elif note:
            reading.notes.append(f"{known}: {note}")
        reading.rate(known, str(rating), background=True)
    else:
        reading.notes.append(f"{sort.capitalize()}: {name}")


def _charm(name: str, item: Json) -> Charm:
    prices = {
        "m": ("cost motes", "motes", "mote cost"),
        "wp": ("cost willpower", "willpower cost"),
        "hl": ("cost health",),
        "xp": ("cost xp",),
    }
    amounts = [f"{amount}{unit}" for unit, keys in prices.items() if (amount := _figure(item, *keys))]
    cost = _text(item, "cost") or " ".join(amounts)
    return Charm(name, cost.replace(";", ","), _text(item, "duration").replace(";", ","))


def _read_weapon(reading: Reading, name: str, item: Json) -> None:
    numbers = {figure: _figure(item, *keys) for figure, keys in _WEAPON_KEYS.items()}
    figures = {figure: str(number) for figure, number in numbers.items() if number is not None}
    if not {"accuracy", "damage"} <= figures.keys():
        reading.notes.append(as_a_note(name))
        return
    harm = _text(item, "damage type") or _text(item, "damage")[-1:].strip("0123456789")
    figures["harm"] = harm[:1] if harm[:1].lower() in "lba" else ""
    tags = item.get("tags") if isinstance(item.get("tags"), str | list) else ""
    figures["tags"] = f"{_text(item, 'ability', 'weapon type', 'weapontype')} {tags}"
    weapons.add_weapon(reading, name, figures, may_be_totals=int(figures["accuracy"]) >= _LEAST_TOTAL)


def _read_armour(reading: Reading, name: str, item: Json) -> None:
    lethal = _figure(item, "soak lethal", "lethal soak", "lethal", "soak")
    if lethal is None or reading.armour or item.get("equipped") is False:
        reading.notes.append(as_a_note(name))
        return
    bashing = _figure(item, "soak bashing", "bashing soak", "bashing")
    figures = [lethal, lethal if bashing is None else bashing]
    figures += [_figure(item, "mobility penalty", "mobility", "penalty") or 0, _figure(item, "hardness") or 0]
    reading.armour = Armour(name, *(limits.within(abs(each), 0, limits.FIGURE, "Armour") for each in figures))
