"""What everything in a game is made of."""

from typing import Annotated, Any, Self

import msgspec

Count = Annotated[int, msgspec.Meta(ge=0)]
Id = Annotated[str, msgspec.Meta(pattern="^[0-9a-z]{1,24}$")]
# Discord's ids are text, because they don't fit a JSON number.
Snowflake = Annotated[str, msgspec.Meta(pattern="^([1-9][0-9]{0,18})?$")]

# A *voice* is a seat's id, or this: however many GMs a table has, they speak as one.
GM = "gm"


class Value(msgspec.Struct, frozen=True, tag_field="is", forbid_unknown_fields=True):
    def but(self, **changes: Any) -> Self:
        """A copy with some fields changed."""
        return msgspec.structs.replace(self, **changes)


class Words(Value, frozen=True, tag=True):
    """Text that a person wrote. It carries their seat, so that it can be erased with them."""

    text: str
    by: str


class Record(Value, frozen=True, kw_only=True, tag=True):
    """A thing that is stored, undone and exported as a whole."""

    id: Id

    @property
    def key(self) -> str:
        """What it is looked up by, among its kind."""
        return ""

    @property
    def open(self) -> bool:
        """False once it is finished with. It is then kept only while undo could need it."""
        return True

    @property
    def needs(self) -> tuple[str, ...]:
        """The records without which it makes no sense."""
        return ()


class Live(Record, frozen=True, kw_only=True):
    """A record that is played on a card, in one channel or thread."""

    place: Snowflake

    @property
    def waits_on(self) -> tuple[str, ...]:
        """The voices without whose answer it can't go on."""
        return ()

    @property
    def stakes(self) -> dict[str, int]:
        """The Action points that have left each seat's purse for it, and are held while it is open."""
        return {}
