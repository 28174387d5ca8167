"""Every kind of record that a game can hold, gathered from the folders."""

from functools import reduce
from operator import or_
from typing import Any

from rules.bids import lifecycle as bids
from rules.calls import lifecycle as calls
from rules.checks import lifecycle as checks
from rules.combat import lifecycle as combat
from rules.prowess import lifecycle as prowess
from rules.ranks import lifecycle as ranks
from rules.rolls import lifecycle as rolls
from rules.scenes import lifecycle as scenes
from rules.sheets import lifecycle as sheets
from rules.table import lifecycle as table
from rules.table.lifecycle import Lifecycle
from rules.tasks import lifecycle as tasks

# In the order in which they follow a move. Fights are first, since an attack that lands changes a character.
LIFECYCLES: tuple[Lifecycle[Any], ...] = (
    *combat.LIFECYCLES,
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
RECORD_TYPES = tuple(lifecycle.kind for lifecycle in LIFECYCLES)
AnyRecord: Any = reduce(or_, RECORD_TYPES)  # their union, for decoding
