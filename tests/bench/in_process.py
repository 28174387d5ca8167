"""What needs no bot: dice, odds, and the readers."""

import time
from contextlib import suppress
from functools import partial
from random import Random, SystemRandom
from statistics import median

import d20
import icepool

from bot.cards.kit.dice import headline, shown_working
from rules.core import limits
from rules.core.errors import Refusal
from rules.dice.notation import read_dice
from rules.dice.odds import odds_of
from rules.dice.requests import read_request
from rules.sheets.reader.text import read_sheet
from rules.sheets.reader.uploads import read_upload


def side_by_side(*works, times):
    """The median seconds of each, taken in turns."""
    samples = [[] for _ in works]
    for _ in range(times):
        for work, taken in zip(works, samples, strict=True):
            start = time.perf_counter()
            work()
            taken.append(time.perf_counter() - start)
    return [median(each) for each in samples]


def dice():
    def ours(source):
        roll = read_dice(read_request("15").expression).roll(source)
        return "\n".join([headline(roll), *shown_working(roll)])

    system, seeded = SystemRandom(), Random()
    return side_by_side(
        lambda: ours(system), lambda: ours(seeded), lambda: str(d20.roll("15d10")), times=20_000
    )


def odds():
    # A new die each time, since icepool remembers its sums.
    return side_by_side(
        lambda: odds_of(read_dice("100")), lambda: 100 @ icepool.Die([0] * 6 + [1] * 3 + [2]), times=30
    )


AWKWARD_SHEETS = [
    *(
        "Dex 4\n",
        "Dex 4 ",
        "a ",
        "a,",
        "(",
        '"',
        '" ',
        "*",
        " *",
        "●",
        "● ",
        "1",
        "1,",
        " ",
        "a:",
        "[b",
        "'",
        "a-",
        "क",
    ),
    *(
        "Melee 3 (a)\n",
        "Dex 4 (a) ",
        "Aspect: a,",
        "Weapon: a (1)\n",
        "a,b\n1,2\n",
        "\n",
        "Name: a\n",
        "é\u0301",
        *("(\n", "3\n", "Name:", "<a ", "<!--", "**a ", "[[", "a|", "# a\n", "Charms: Abc, ", "x "),
    ),
]


SHEET = """\
## Abilities
| Ability | Dots | Specialties |
|---|---|---|
| **Melee** | ●●●○○ | Swords +2 |
| Lore | ●●○○○ | |

## Charms
### Brass Skin {letters}
**Cost:** 5m, 1wp; **Mins:** Resistance 3, Essence 2; **Duration:** One scene

Her skin rings like a bell, and adds 3 to her soak until the scene ends. While it lasts she sinks in water, and
anyone within 10 yards can hear her move. She learnt it from a *founder* in the hills, who asked nothing for it.

## Notes
She was born on the river, the third of 5 children, and ran the ferry until the night that the bridge burned.
Since then she has owed a debt to a [god of the shallows](https://example.org/god), who has not yet named it.
"""


def long_sheet():
    """The seconds to read 60 KiB of Markdown: tables, Charms and prose."""
    text = "".join(SHEET.format(letters=a + b) for a in "ABCDEFGHIJ" for b in "abcdefghij")[: 60 * 1024]
    return side_by_side(lambda: read_sheet(text), times=9)[0]


def reader():
    """The worst growth in time for four times the text, up to the upload limit, and the longest time."""

    def read(piece, size):
        try:
            read_sheet((piece * size)[:size])
        except Refusal:
            return

    timings = [
        side_by_side(lambda p=piece: read(p, 2**16), lambda p=piece: read(p, 2**18), times=3)
        for piece in AWKWARD_SHEETS
    ]
    return max(large / small for small, large in timings), max(large for _, large in timings)


def many_sheets():
    """Returns the longest time for a file that is split into the most sheets, each with its own allowance."""

    def read(piece):
        sheet = "Name: Mel\nStrength 2, Dexterity 4\n" + (piece * 2_500)[:2_500] + "\n"
        with suppress(Refusal):
            read_upload(sheet * limits.SHEETS_IN_A_FILE, "band.txt")

    return max(side_by_side(partial(read, piece), times=1)[0] for piece in AWKWARD_SHEETS)
