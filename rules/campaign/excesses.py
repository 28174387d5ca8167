"""Finding whatever in an import is past the limits that play keeps to."""

import msgspec

from rules.core import limits
from rules.core.records import Value
from rules.core.text import is_longer_than

LARGEST_NUMBER = 10**12


def excess_in(value: object, longest_text: int = 0) -> str | None:
    """Names the first thing inside a value that is past a limit, such as 'more than 50 in a fight'."""
    if isinstance(value, str):
        if is_longer_than(value, longest_text):
            return f"text past {longest_text:,} characters"
        return None
    if isinstance(value, int | float):
        if abs(value) > LARGEST_NUMBER:
            return "a number that is out of range"
        return None
    if isinstance(value, Value):
        inside = msgspec.structs.astuple(value)
        return _excess_among(inside, max(longest_text, value.longest_text)) or value.excess()
    if isinstance(value, dict):
        return _excess_among((*value.keys(), *value.values()), longest_text)
    if isinstance(value, tuple):
        return _excess_among(value, longest_text)
    return None


def _excess_among(parts: tuple[object, ...], longest_text: int) -> str | None:
    if len(parts) > limits.LIST:
        return f"a list past {limits.LIST:,} items"
    for part in parts:
        excess = excess_in(part, longest_text) if part else None
        if excess:
            return excess
    return None
