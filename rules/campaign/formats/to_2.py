"""From format 1 to format 2."""

import re
from typing import Any

from rules.core.text import word_set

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


def record_in_format_2(record: Json) -> Json:
    if record["is"] == "Character":
        return _character_in_format_2(record)
    if record["is"] == "Attack":
        return _attack_in_format_2(record)
    if record["is"] == "OpenCheck" and record.get("fight"):
        return record | {"check": record["check"] | {"occasion": "initiative"}}
    return record


def _attack_in_format_2(record: Json) -> Json:
    """Converts an attack. Format 1 had one blow to each, and only its defence's name, as the card showed it."""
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
    """Marks an entry for recaps by its wording, since format 1 marked nothing. Its exports had no log."""
    entry["audience"] = entry["place"]
    for event in entry["events"]:
        own_words = " ".join(part for part in event.get("parts", ()) if isinstance(part, str))
        for story, wording in _STORIES_IN_FORMAT_1.items():
            if re.search(wording, own_words):
                event["story"] = story
    return entry
