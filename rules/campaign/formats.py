"""Bringing stored records up to this release's format. Databases and exports both go through here."""

import re
from typing import Any

from rules.core.records import ERASED
from rules.core.text import fold, word_set
from rules.table.journal import Entry, Told

FORMAT = 3

ORDER_CHANGED = "changes their standing order."

Json = dict[str, Any]

_OF_THE_BLOW = word_set("weapon offence defence defence_name situation floor soak landed awaited stood named")
_STORIES_IN_FORMAT_1 = {
    "chapter": r"^Chapter \d+ begins",
    "twist": "The twist (happens|fails):|The dispute goes to:",
    "stunt": r"^tries a .*stunt|, on a level \d stunt",
    "task": r"^starts a Rank|reaches its Conclusion|^quits at|^The task ends",
    "fight": "^A fight breaks out",
    "wound": "^takes (Minor|Serious|Critical|Taken Out)|^The attack on .*(Minor|Serious|Critical|Taken Out)",
    "time": "^Time passes",
}


def upgrade_record(record: Json, format: int) -> list[Json]:
    """Converts a record from `format` to the next format. It comes first, and then any that were part of it."""
    if format == 1:
        return [_to_format_2(record)]
    return _to_format_3(record)


def _to_format_2(record: Json) -> Json:
    if record["is"] == "Character":
        return _character_in_format_2(record)
    if record["is"] == "Attack":
        return _attack_in_format_2(record)
    if record["is"] == "OpenCheck" and record.get("fight"):
        return record | {"check": record["check"] | {"occasion": "initiative"}}
    return record


def _attack_in_format_2(record: Json) -> Json:
    """Format 1 had one blow to an attack, and only the name of its defence, as the card showed it."""
    attack = {name: value for name, value in record.items() if name not in _OF_THE_BLOW}
    blow = {name: value for name, value in record.items() if name in _OF_THE_BLOW}
    name, _, weapon = blow.pop("defence_name").partition(" with ")
    ways = {"Dodge": "dodge", "Parry": "parry", "Parry bare-handed": "bare parry", "No defence": "none"}
    blow["defended_by"] = {"is": "Defence", "way": ways[name], "weapon": weapon}
    blow["offence"] = blow["offence"] | {"occasion": "attacks"}
    blow["defence"] = blow["defence"] | {"occasion": "defending"}
    blow["reached"] = blow.get("landed")
    if blow.pop("named", False):
        blow["wound_name"] = {"is": "Words", "text": "", "by": ""}  # the name is only on the sheet
    return attack | {"blows": [{"is": "Blow"} | blow]}


def _character_in_format_2(record: Json) -> Json:
    character = dict(record)
    spent = character.pop("spent", {})
    character["willpower_spent"] = spent.get("Willpower", 0)
    # Format 1 had one pool. Whatever the personal pool is too small for counts against the peripheral.
    character["motes_used"] = {"is": "MotesUsed", "personal": spent.get("motes", 0)}
    character["specialties"] = _rated(character.get("specialties", []))
    return character


def _rated(specialties: list[Json]) -> list[Json]:
    """Merges repeats into a rating. Format 1 listed a specialty once for each die."""
    rated: dict[tuple[str, str], Json] = {}
    for each in specialties:
        key = (each["ability"], each["name"])
        if key not in rated:
            rated[key] = each | {"rating": 0}
        rated[key]["rating"] += 1
    return list(rated.values())


def entry_in_format_2(entry: Json) -> Json:
    """Format 1 marked nothing for a recap, so this goes by what it said. Its exports had no log."""
    for event in entry["events"]:
        own_words = " ".join(part for part in event.get("parts", ()) if isinstance(part, str))
        for story, wording in _STORIES_IN_FORMAT_1.items():
            if re.search(wording, own_words):
                event["story"] = story
    return entry


def _to_format_3(record: Json) -> list[Json]:
    if record["is"] == "Bid":
        return _bid_in_format_3(record)
    if record["is"] == "Call":
        return [_call_in_format_3(record)]
    if record["is"] == "Character":
        return [_character_in_format_3(record)]
    return [record]


def _bid_in_format_3(record: Json) -> list[Json]:
    """Format 2 kept the standing orders inside their bid."""
    bid = dict(record)
    orders = []
    for number, order in enumerate(bid.pop("orders", [])):
        orders.append(order | {"is": "StandingOrder", "id": f"{bid['id']}{number}", "bid": bid["id"]})
    return [bid, *orders]


def _call_in_format_3(record: Json) -> Json:
    """Format 2 forgot who had typed a pool once it was rolled for somebody silent. It was the caller."""
    for entrant in record["entrants"]:
        pool = entrant["pool"]
        if not pool["by"] and pool["text"] != ERASED:
            pool["by"] = record["seat"]
    return record


def _character_in_format_3(record: Json) -> Json:
    """Format 2 left a Charm's name to a former owner, and erasing them left its motes committed for good."""
    for lasting in record.get("lasting", []):
        if lasting.get("innate") or lasting.get("user") == record["id"]:
            lasting["name"]["by"] = "" if record.get("npc") else record["owner"]
    borne = {fold(each["name"]["text"]) for each in record.get("lasting", [])}
    if ERASED in borne:  # they are released when that ends
        return record
    commitments = record.get("commitments", [])
    kept = [each for each in commitments if each["on"] != record["id"] or fold(each["charm"]) in borne]
    if kept == commitments:
        return record
    return record | {"commitments": kept}


def entry_in_format_3(entry: Entry) -> Entry:
    """Format 2 told the GM of each change to a standing order."""
    events = tuple(
        each for each in entry.events if not (isinstance(each, Told) and ORDER_CHANGED in each.parts)
    )
    if entry.events and not events:
        return entry.but(events=(), author=None, undoable=False)
    return entry.but(events=events)
