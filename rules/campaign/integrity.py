"""What makes a game impossible. No move can bring these about, but an undo or an import could."""

from collections.abc import Iterator

from rules.campaign.record_types import LIFECYCLES
from rules.core.records import Record
from rules.table.game import Game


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
