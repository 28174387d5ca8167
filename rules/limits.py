"""How much of anything there may be. docs/commands.md states these for users."""

from rules.errors import Refusal

DICE = 200
SIDES = 1_000
SIDES_IN_ALL = 20_000  # keeps exact odds quick
NUMBER = 1_000
EXPRESSION = 200
NAME = 64
TEXT = 500
RATING = 20
SEATS = 25
CHARACTERS = 500
TASKS = 50
TRAITS = 200
COMBATANTS = 50
ASPECT = 100
ASPECTS = 12
WEAPONS = 10
MACROS = 25
OPEN_STUNTS = 10
UNDO = 200
RECORD_BYTES = 4 * 1024 * 1024
LIST = 5_000
TABLE_BYTES = 8 * 1024 * 1024
SHEET_BYTES = 256 * 1024


def within(number: int, low: int, high: int, what: str) -> int:
    if not low <= number <= high:
        raise Refusal(f"{what} must be from {low:,} to {high:,}.")
    return number


def at_most(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise Refusal(f"The limit is {limit:,} {what}, and that makes {count:,}.")
