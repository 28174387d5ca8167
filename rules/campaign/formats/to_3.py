"""From format 2 to format 3."""

from collections.abc import Callable, Sequence
from typing import Any

from rules.campaign.formats.to_2 import Json
from rules.characters.traits import BACKGROUNDS, KNOWN, family
from rules.core.records import ERASED
from rules.core.text import fold, word_set

ORDER_CHANGED = "changes their standing order."
_RENAMED = {"voice": "decider", "extras": "spends"}
_NO_RECEIPT = {"is": "Receipt"}


def record_in_format_3(record: Json) -> list[Json]:
    """Returns a record as format 3 has it, and then any that were part of it."""
    record = _converted(record)
    if record["is"] == "Bid":
        return _bid_in_format_3(record)
    return [record]


def _converted(value: Any) -> Any:
    """Returns a value with everything inside it converted, from the inside out."""
    if isinstance(value, list):
        return [_converted(each) for each in value]
    if not (isinstance(value, dict) and isinstance(value.get("is"), str)):
        return value
    new = {_RENAMED.get(name, str(name)): _converted(each) for name, each in value.items()}
    convert = _CONVERSIONS.get(new["is"])
    return convert(new) if convert else new


def _bid_in_format_3(record: Json) -> list[Json]:
    """Returns a bid and then its standing orders, which format 2 kept inside it."""
    bid = dict(record)
    orders = []
    for number, order in enumerate(bid.pop("orders", [])):
        orders.append(order | {"is": "StandingOrder", "id": f"{bid['id']}{number}", "bid": bid["id"]})
    return [bid, *orders]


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


def _spend(purchase: Json) -> Json:
    """Returns what was asked for. Format 2 kept only its price, so a Charm is taken to be bought once."""
    cost = purchase["cost"]
    spend = {"is": "Spend", "name": purchase["name"], "peripheral": bool(cost.get("peripheral"))}
    if purchase.get("is_charm"):
        return spend | {"buys": "charm"}
    if cost.get("motes"):
        return spend | {"buys": "excellency", "amount": cost["motes"]}
    return spend | {"buys": "virtue" if purchase["name"] else "success"}


def _as_asked(pool: Json, purchases: list[Json]) -> Json:
    """Returns a waiting stunt's pool without the effects and purchases that format 2 had already added."""
    added = [effect["name"] for each in purchases for effect in each.get("effects", [])]
    terms: list[Json] = []
    for term in reversed(pool["terms"]):
        is_a_trait = term.get("role", "other") != "other" or family(term["name"]) in (*KNOWN, *BACKGROUNDS)
        if term["name"] in added:
            added.remove(term["name"])
        elif is_a_trait or term.get("trait") or not term["name"]:
            terms.insert(0, term)
    automatic = pool.get("automatic", 0) - sum(each["value"] for each in pool.get("bought", []))
    return pool | {"terms": terms, "automatic": automatic, "bought": []}


def _stunt(old: Json) -> Json:
    old.pop("round_to_nearest", None)
    claim = _claim(old, "level")
    purchases = old.pop("purchases", [])
    result = _result(old, old.pop("pool"))
    attempt = {
        "is": "Attempt",
        "asked": _as_asked(result["pool"], purchases),
        "difficulty": result["difficulty"] and result["difficulty"] | {"penalties": []},
        "spends": [_spend(each) for each in purchases],
        "stunt": claim | {"unrated": not claim["level"]},
    }
    if result["rolled"] or result["taken"] is not None:
        attempt["result"] = result
    return old | {"attempt": attempt}


def _check(old: Json) -> Json:
    claim = _claim(old, "stunt")
    return old | {"stunt": claim}


def _entrant(old: Json) -> Json:
    attempt = {"is": "Attempt", "stunt": _claim(old, "stunt")}
    result = _result(old, old["rolled"]["pool"] if old.get("rolled") else _pool([]))
    spending = old.pop("spending", None)
    if result["rolled"] or result["taken"] is not None:
        attempt["result"] = result
    elif spending:  # only their sheet can say what it means
        old["pool"] = spending | {"text": f"{old['pool']['text']} + {spending['text'].replace(',', '+')}"}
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
    pair = [old["attribute"], old["ability"]]
    labelled = {"bonus": old.get("bonus"), "assisting": old.get("assistants")}
    bonuses = [{"is": "Term", "name": name, "value": dice} for name, dice in labelled.items() if dice]
    successes = old.get("extra_successes", 0)
    pool = _pool([*pair, *old.get("effects", []), *bonuses], successes, old.get("lasting_successes", []))
    spends = [_spend(each) for each in old.get("purchases", [])]
    if old.get("charm_dice"):
        spends.append({"is": "Spend", "buys": "unwritten", "amount": old["charm_dice"]})
    attempt = {"is": "Attempt", "asked": _pool(pair, successes), "bonuses": bonuses, "spends": spends}
    attempt["result"] = _result(old, old["rolled"]["pool"] if old.get("rolled") else pool)
    kept = {name: old[name] for name in old if name in _KEPT_OF_AN_INTERVAL}
    return kept | {"pool": pool, "attempt": attempt}


def _task(old: Json) -> Json:
    """Leaves an Interval that waits to be confirmed with no result."""
    if old.get("pending") and not old["pending"]["attempt"]["result"]["rolled"]:
        del old["pending"]["attempt"]["result"]
    return old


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
}


def entry_in_format_3(entry: Json) -> Json:
    """Converts an entry, and leaves out what format 2 told the GM of each change to a standing order."""
    events = [each for each in _converted(entry["events"]) if ORDER_CHANGED not in each.get("parts", ())]
    if entry["events"] and not events:
        return entry | {"events": [], "author": None, "undoable": False}
    return entry | {"events": events}
