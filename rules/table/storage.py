"""What the rules may ask of a database."""

from collections.abc import Iterator, Sequence
from typing import Protocol, TypeVar

from rules.core.records import Record
from rules.table.journal import Entry

R = TypeVar("R", bound=Record)


class Storage(Protocol):
    """One table's stored records and log, read only."""

    def get(self, id: str) -> Record | None: ...

    def find(self, kind: type[R], key: str | None = None, *, open: bool = True) -> list[R]:
        """Returns the records of a kind, oldest first."""

    def count(self, kind: type[Record]) -> int:
        """Returns how many records of a kind are open."""

    def revision(self, id: str) -> int:
        """Returns a number that changes whenever the record does, and never repeats."""

    def message(self, id: str) -> int | None:
        """Returns where a live record's card is, for a link to it."""

    def entry(self, number: int) -> Entry | None: ...

    def entries(self, before: int | None = None, place: str | None = None) -> Iterator[Entry]:
        """Yields the log's entries, newest first."""

    def entries_with(
        self,
        needles: Sequence[str],
        before: int | None = None,
        places: Sequence[str] | None = None,
        one_of: Sequence[str] = (),
    ) -> Iterator[Entry]:
        """Yields the entries whose `index_text` has every needle, and any one of `one_of`, newest first."""

    def before(self, number: int) -> dict[str, Record | None]:
        """Returns the records that an entry changed, as they were. None stands for one that it made."""

    def changed_since(self, number: int) -> int | None:
        """Returns the latest entry that still stands and changed any record that this one did."""

    def changes_from(self, number: int) -> dict[int, set[str]]:
        """Returns the ids that this entry changed, and those of each later one that still stands, oldest first."""

    def undelivered(self, seat: str) -> list[int]:
        """Returns the entries whose secret rolls couldn't be sent to this GM, newest first."""

    def oldest_undoable(self) -> int:
        """Returns the number of the oldest entry whose before-images are still kept."""
