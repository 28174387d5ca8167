"""From format 2 to format 3."""

import re
from collections.abc import Callable, Sequence
from typing import Any

import msgspec

from rules.campaign.formats.to_2 import Json
from rules.core.records import ERASED
from rules.core.text import fold, word_set
from rules.dice.spending import Buys, Spend, read_spend
from rules.tasks.scales import Scale

ORDER_CHANGED = "changes their standing order."
_RENAMED = {"voice": "decider", "extras": "spends"}
_NO_RECEIPT = {"is": "Receipt"}


def record_in_format_3(record: Json) -> list[Json]:
    """Returns a record as format 3 has it, and then any standing orders, which format 2 kept inside their bid."""
    record = _converted(record)
    if record["is"] != "Bid":
        return [record]
    orders = []
    for number, order in enumerate(record.pop("orders", [])):
        orders.append(order | {"is": "StandingOrder", "id": f"{record['id']}{number}", "bid": record["id"]})
    return [record, *orders]


def _converted(value: Any) -> Any:
    """Returns a value with everything inside it converted, from the inside out."""
    if isinstance(value, list):
        return [_converted(each) for each in value]
    if not (isinstance(value, dict) and isinstance(value.get("is"), str)):
        return value
    new = {_RENAMED.get(name, str(name)): _converted(each) for name, each in value.items()}
    convert = _CONVERSIONS.get(new["is"])
    return convert(new) if convert else new


def _call_in_format_3(record: Json) -> Json:
    """Credits a pool to the caller, where format 2 forgot its author on rolling it for somebody silent."""
    for entrant in record["entrants"]:
        pool = entrant["pool"]
        if not pool["by"] and pool["text"] != ERASED:
            pool["by"] = record["seat"]
    return record


def _character_in_format_3(record: Json) -> Json:
    """Gives a Charm's name to the present owner, and frees motes that erasing a former one left committed."""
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


def _claim(old: Json, level: str) -> Json:
    """Takes a stunt's fields out of a roll. Format 2 kept them loose, under three sets of names."""
    return {
        "is": "Claim",
        "description": old.pop("description", None),
        "post": old.pop("post", None),
        "level": old.pop(level, 0),
        "unrated": old.pop("unrated", False),
        "rated_by_gm": old.pop("rated_by_gm", True),
    }


def _result(old: Json, pool: Json) -> Json:
    """Takes the fields of what a pool came to out of a roll."""
    return {
        "is": "Result",
        "pool": pool,
        "difficulty": old.pop("difficulty", None),
        "receipt": old.pop("receipt", _NO_RECEIPT),
        "rolled": old.pop("rolled", None),
        "taken": old.pop("taken", None),
    }


def _pool(terms: list[Json], automatic: int = 0, bought: Sequence[Json] = ()) -> Json:
    automatic += sum(each["value"] for each in bought)
    return {"is": "Pool", "terms": terms, "automatic": automatic, "bought": list(bought)}


def _spend(typed: str) -> Json:
    """Returns one term of what format 2 kept as typed, such as `4m` or the start of a Charm's name."""
    spend = read_spend(typed) or Spend(Buys.CHARM, typed)
    if re.fullmatch(r"1? ?(wp|willpower)", typed):
        spend = Spend(Buys.SUCCESS)
    converted: Json = msgspec.to_builtins(spend)
    return converted


def _term(old: Json) -> Json:
    """Names the trait that a stand-in, such as "Prowess (from Athletics)", stands for. Format 1 didn't."""
    trait, stands_in, _ = old["name"].partition(" (from ")
    if stands_in and trait in ("Brawn", "Prowess"):
        return old | {"trait": trait}
    return old


def _stunt(old: Json) -> Json:
    """Converts a stunt. One that waits keeps the pool and the price that its card showed."""
    old.pop("round_to_nearest", None)
    claim = _claim(old, "level")
    result = _result(old, old.pop("pool"))
    attempt = {
        "is": "Attempt",
        "asked": result["pool"],
        "difficulty": result["difficulty"] and result["difficulty"] | {"penalties": []},
        "fees": old.pop("purchases", []),
        "stunt": claim | {"unrated": not claim["level"]},
        "result": result,
    }
    return old | {"attempt": attempt}


def _check(old: Json) -> Json:
    claim = _claim(old, "stunt")
    return old | {"stunt": claim}


def _entrant(old: Json) -> Json:
    attempt: Json = {"is": "Attempt", "stunt": _claim(old, "stunt")}
    result = _result(old, old["rolled"]["pool"] if old.get("rolled") else _pool([]))
    spending = old.pop("spending", None)
    if result["rolled"] or result["taken"] is not None:
        attempt["result"] = result
    elif spending and spending["text"] != ERASED:
        terms = [each.strip() for each in re.split("[+,]", fold(spending["text"]))]
        attempt["spends"] = [_spend(each) for each in terms if each]
    return old | {"attempt": attempt}


def _attempt(old: Json) -> Json:
    """Converts a roll of Prowess, which was all that format 2 called an attempt."""
    result = {
        "is": "Result",
        "pool": old["roll"]["pool"],
        "difficulty": old["difficulty"],
        "rolled": old["roll"],
    }
    return {"is": "Attempt", "difficulty": old["difficulty"], "result": result}


def _full_dodge(old: Json) -> Json:
    old.pop("difficulty")
    old["latest"]["asked"] = old.pop("pool")
    old["latest"]["result"]["receipt"] = old.pop("receipt", _NO_RECEIPT)
    return old


def _interval(old: Json) -> Json:
    """Converts an Interval. One that waits keeps the dice and the price that it was declared with."""
    pair = [old["attribute"], old["ability"]]
    labelled = {"bonus": old.get("bonus"), "assisting": old.get("assistants")}
    bonuses = [{"is": "Term", "name": name, "value": dice} for name, dice in labelled.items() if dice]
    successes = old.get("extra_successes", 0)
    pool = _pool([*pair, *old.get("effects", []), *bonuses], successes, old.get("lasting_successes", []))
    instant = old.get("instant_dice", [])
    if old.get("charm_dice"):
        instant.append({"is": "Term", "name": "Charm", "value": old["charm_dice"]})
    dice = _pool([*pool["terms"], *instant], successes, [*pool["bought"], *old.get("instant_successes", [])])
    attempt = {"is": "Attempt", "asked": _pool(pair, successes), "fees": old.get("purchases", [])}
    attempt["result"] = _result(old, old["rolled"]["pool"] if old.get("rolled") else dice)
    kept = {name: old[name] for name in old if name in _KEPT_OF_AN_INTERVAL}
    return kept | {"pool": pool, "attempt": attempt}


def _task(old: Json) -> Json:
    """Says how much of a task's time has passed, where format 2 said only that it had."""
    if not old.get("time_passed"):
        return old | {"time_passed": 0}
    timed = [each["ability"]["value"] for each in old["intervals"] if not each.get("instant")]
    dots = old.get("fixed_dots")
    if dots is None:
        dots = min(timed, default=0)
    scale = Scale(old["scale"])
    return old | {"time_passed": scale.length(len(timed), dots) * scale.seconds_a_unit}


_KEPT_OF_AN_INTERVAL = word_set("is pair attribute ability fortitude hurry instant cut_short")
_CONVERSIONS: dict[str, Callable[[Json], Json]] = {
    "Attempt": _attempt,
    "Call": _call_in_format_3,
    "Character": _character_in_format_3,
    "Check": _check,
    "Entrant": _entrant,
    "Extra": lambda old: old | {"is": "Spend"},
    "FullDodge": _full_dodge,
    "Interval": _interval,
    "Stunt": _stunt,
    "Task": _task,
    "Term": _term,
}


def entry_in_format_3(entry: Json) -> Json:
    """Converts an entry, and leaves out what format 2 told the GM of each change to a standing order."""
    events = [each for each in _converted(entry["events"]) if ORDER_CHANGED not in each.get("parts", ())]
    if entry["events"] and not events:
        return entry | {"events": [], "author": None, "undoable": False}
    return entry | {"events": events}
