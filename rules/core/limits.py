"""How much of anything there may be. docs/input.md states these for users."""

from rules.core.errors import Refusal

DICE = 200
SIDES = 1_000
SIDES_IN_ALL = 20_000  # keeps exact odds quick
NUMBER = 1_000
EXPRESSION = 200
NAME = 64
TEXT = 500
SEARCH = 36  # a page's buttons must carry it
RATING = 20
FIGURE = 100  # of a fight, such as a weapon's damage or a typed Attack
HEALTH_LEVELS = 50
ACTIONS = 10  # at once
SEATS = 25
CHARACTERS = 500
TASKS = 50
TRAITS = 200
COMBATANTS = 50
SHEETS_IN_A_FILE = 100
SHEET_ENTRIES = 25_000  # the lines, ratings and cells that are read; a long sheet has 2,000
CALLED = 25  # characters in one call for a roll
ASPECT = 100
ASPECTS = 12
TEMPORARY_ASPECTS = 10  # in one scene
WEAPONS = 10
MACROS = 25
KIT_READ = 200  # in one text; each is tried against the sheet, inside the move
FORMER_NAMES = 10  # that a search of the log still follows
RANKED = 30  # characteristics
SPECIALTIES = 3  # in one Ability
SPECIALTY_RATING = 5
CHARMS = 150
EFFECTS = 8  # of one Charm
EFFECT_AMOUNT = 100
LASTING = 30  # effects on one character, besides permanent Charms
TRACKS = 12
TRACK = 100_000
ROLLS = 20  # on one card
DICE_IN_ALL = 1_000  # on one card
OPEN_STUNTS = 10
BACKUP_DAYS = 7  # for which a backup is kept
UNDO = 200
UNDO_BYTES = 16 * 1024 * 1024  # of before-images; the oldest go first
RECORD_BYTES = 5 * 1024 * 1024  # a table that was full in format 1, at 4 MiB, must fit once upgraded
RECORD_BYTES_WITH_SLACK = RECORD_BYTES + 512 * 1024  # an upgrade or an erasure may make a full table larger
RECORDS = 5_000  # that are open at a table
CARDS = 1_000  # in play at a table
LIST = 5_000
LINE = 100_000  # characters in text that the bot puts together, such as a list of all that changed on a sheet
ENTRY_BYTES = 1024 * 1024  # of one move in the log
SERVER_BYTES = 256 * 1024 * 1024
SERVER_BYTES_FOR_NEW_GAMES = 192 * 1024 * 1024  # so that no import can leave the other tables no room to play
TABLE_BYTES = 8 * 1024 * 1024
UNPACKED_BYTES = 128 * 1024 * 1024  # of an export
SHEET_BYTES = 256 * 1024


def within(number: int, low: int, high: int, what: str) -> int:
    """Returns the number, or refuses it if it is out of range."""
    if not low <= number <= high:
        raise Refusal(f"{what} must be from {low:,} to {high:,}.")
    return number


def at_most(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise Refusal(f"The limit is {limit:,} {what}, and that makes {count:,}.")
