"""Every kind of record that a game can hold, and the impossible states that an undo or an import could give them."""

from collections.abc import Iterator
from functools import reduce
from operator import or_
from typing import Any

from rules.bids import lifecycle as bids
from rules.calls import lifecycle as calls
from rules.checks import lifecycle as checks
from rules.core.records import Record
from rules.fights import lifecycle as fights
from rules.fights.d10 import lifecycle as d10
from rules.fights.fudge import lifecycle as fudge
from rules.prowess import lifecycle as prowess
from rules.ranks import lifecycle as ranks
from rules.rolls import lifecycle as rolls
from rules.scenes import lifecycle as scenes
from rules.sheets import lifecycle as sheets
from rules.table import lifecycle as table
from rules.table.game import Game
from rules.table.lifecycle import Lifecycle
from rules.tasks import lifecycle as tasks

# In the order in which they follow a move. Fights are first, since an attack that lands changes a character.
LIFECYCLES: tuple[Lifecycle[Any], ...] = (
    *fights.LIFECYCLES,
    *fudge.LIFECYCLES,
    *d10.LIFECYCLES,
    *sheets.LIFECYCLES,
    *tasks.LIFECYCLES,
    *rolls.LIFECYCLES,
    *checks.LIFECYCLES,
    *scenes.LIFECYCLES,
    *calls.LIFECYCLES,
    *prowess.LIFECYCLES,
    *bids.LIFECYCLES,
    *ranks.LIFECYCLES,
    *table.LIFECYCLES,
)
LIFECYCLE_OF = {lifecycle.kind: lifecycle for lifecycle in LIFECYCLES}
RECORD_TYPES = tuple(LIFECYCLE_OF)
AnyRecord: Any = reduce(or_, RECORD_TYPES)  # their union, for decoding


def faults(game: Game) -> Iterator[str]:
    """Yields all that is wrong with a game, each as a clause such as 'two bids would be open in one channel'."""
    yield from faults_of_an_import(game)
    for lifecycle in LIFECYCLES:
        yield from lifecycle.faults_in_play(game)


def faults_of_an_import(game: Game) -> Iterator[str]:
    """Yields the faults that block an import.

    They are fewer, since an import gathers the bids and fights of many threads into one channel to queue.
    """
    records = {record.id: record for record in game.all(Record)}
    for record in records.values():
        if not records.keys() >= set(record.needs):
            yield f"{record.a_noun()} would have lost a character, or something else that it needs"
    for lifecycle in LIFECYCLES:
        yield from lifecycle.faults(game)
