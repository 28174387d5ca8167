"""The three Excellencies, which work by their names and need no writing down."""

import re

from rules.characters.sheet import Charm
from rules.characters.traits import KNOWN_BY_KEY, SHORTHAND, trait_key
from rules.core.text import fold

_FIRST = Charm("First", "1m per die", effect="+1")
_SECOND = Charm("Second", "2m per success", effect="+1 success")
_THIRD = Charm("Third", "4m", effect="reroll")
_BY_ORDINAL = {"first": _FIRST, "second": _SECOND, "third": _THIRD}
_BY_ORDINAL |= {"1st": _FIRST, "2nd": _SECOND, "3rd": _THIRD}
_NAME = re.compile(rf"({'|'.join(_BY_ORDINAL)}) (.*?) ?excellency(?: ?[:(-] ?(.+?)\)?)?")


def excellency_named(name: str) -> Charm | None:
    """Returns the Charm for a name such as `Second Excellency` or `1st Archery Excellency`."""
    found = _NAME.fullmatch(fold(name))
    if not found:
        return None
    usual = _BY_ORDINAL[found[1]]
    key = trait_key(found[3] or found[2])
    if key in ("", "ability", "attribute"):
        return usual.but(name=f"{usual.name} Excellency")
    trait = KNOWN_BY_KEY.get(key) or SHORTHAND.get(key)
    if trait is None:
        return None
    return usual.but(name=f"{usual.name} {trait} Excellency", effect=f"{usual.effect} on {trait}")


def as_it_works(charm: Charm) -> Charm:
    """Returns a Charm as it works. An Excellency with no effect has the usual one, unless it has a flat price."""
    if charm.effect or "excellency" not in charm.name.lower():
        return charm
    usual = excellency_named(charm.name)
    has_a_flat_price = charm.cost and not re.search(r"per|each|/|^4 ?m", charm.cost.lower())
    if usual is None or has_a_flat_price:
        return charm
    return charm.but(cost=charm.cost or usual.cost, effect=usual.effect)
