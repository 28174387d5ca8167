"""Taking the long lists out of a JSON file, item by item, without building anything.

A decoder would take all of a large file at once. That can need 25 times its size in memory, and no other table
gets a turn meanwhile.
"""

import re

from rules.core import limits

_UP_TO_A_BRACKET = re.compile(rb'(?:[^"\[\]{}]++|"(?:[^"\\]++|\\.)*+")*+[\[\]{}]', re.DOTALL)
_BETWEEN_ITEMS = re.compile(rb"\s*+,?\s*+(?=\{)")
_NAMED_LIST = re.compile(rb'"(\w{1,20})"\s*:\s*\[$')

LONGEST_OUTLINE = 4_096  # bytes
SHORTEST_ITEM = 20
LONGEST_ITEM = limits.RECORD_BYTES
# Values are counted by their commas and brackets, which a sheet's notes could be made of.
MOST_VALUES_IN_AN_ITEM = 300_000


def take_apart(data: bytes, names: tuple[str, ...]) -> tuple[bytes, dict[str, list[bytes]]]:
    """Returns the file with the named lists emptied, and their objects. Raises ValueError if much else is left."""
    outline = b""
    lists: dict[str, list[bytes]] = {name: [] for name in names}
    position = 0
    while found := _UP_TO_A_BRACKET.match(data, position, position + LONGEST_OUTLINE - len(outline)):
        outline += found[0]
        position = found.end()
        named = _NAMED_LIST.search(found[0])
        if named and named[1].decode() in lists:
            position = _take_items(data, position, lists[named[1].decode()])
    if len(data) - position > LONGEST_OUTLINE:
        raise ValueError("there is more than those lists")
    return outline + data[position:], lists


def _take_items(data: bytes, position: int, items: list[bytes]) -> int:
    """Adds each object of a list to `items`, and returns where the last one ends."""
    while gap := _BETWEEN_ITEMS.match(data, position, position + LONGEST_OUTLINE):
        position = _end_of_item(data, gap.end())
        item = data[gap.end() : position]
        if len(item) < SHORTEST_ITEM or sum(map(item.count, b",[{")) > MOST_VALUES_IN_AN_ITEM:
            raise ValueError("an item is too small or too large")
        items.append(item)
    return position


def _end_of_item(data: bytes, start: int) -> int:
    depth = 0
    position = start
    while found := _UP_TO_A_BRACKET.match(data, position, start + LONGEST_ITEM):
        position = found.end()
        depth += 1 if data[position - 1] in b"[{" else -1
        if depth == 0:
            return position
    raise ValueError("an item doesn't end, or is too long")
