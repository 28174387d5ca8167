"""The immutable values and records that a game is stored as."""

from collections.abc import Callable, Collection
from typing import Annotated, Any, ClassVar, Self, TypeVar

import msgspec

from rules.core import limits

Count = Annotated[int, msgspec.Meta(ge=0)]
Id = Annotated[str, msgspec.Meta(pattern="^[0-9a-z]{1,24}$")]
# Discord's ids are text, because they don't fit a JSON number.
Snowflake = Annotated[str, msgspec.Meta(pattern="^([1-9][0-9]{0,18})?$")]

# A *decider* is a seat's id, or this: however many GMs a table has, they decide as one.
GM = "gm"
ERASED = "[erased]"


class Value(msgspec.Struct, frozen=True, tag_field="is", forbid_unknown_fields=True):
    """An immutable value, stored as JSON. Each kind gives its own `tag`, so renaming a class changes no file."""

    longest_text: ClassVar[int] = limits.TEXT  # of any inside it

    def but(self, **changes: Any) -> Self:
        """Returns a copy with some fields changed."""
        return msgspec.structs.replace(self, **changes)

    def without_labels(self) -> Self:
        """Returns a copy without any text that came from a sheet, for when that sheet is erased."""
        return self

    def excess(self) -> str | None:
        """Names any limit that it is past, such as 'more than 50 in a fight'. Only an import can be."""
        return None


V = TypeVar("V")


def rewrite(value: V, change: Callable[[Any], Any]) -> V:
    """Returns a copy in which every part, from the inside out, has been through `change`."""
    new: Any = value
    if isinstance(new, Value):
        fields = {name: rewrite(getattr(new, name), change) for name in new.__struct_fields__}
        copy = new.but(**fields)
        if copy != new:  # a default that was only copied would be written out in full
            new = copy
    elif isinstance(new, dict):
        new = {change(key): rewrite(part, change) for key, part in new.items()}
    elif isinstance(new, tuple):
        new = tuple(rewrite(part, change) for part in new)
    rewritten: V = change(new)
    return rewritten


class Words(Value, frozen=True, tag="Words", omit_defaults=True):
    """Text that a person wrote. It carries their seat, so that it can be erased with them."""

    text: str
    by: str
    only_in: str = ""  # for a name that is put on a sheet: the private place where it was typed

    def may_show_in(self, places: Collection[str]) -> bool:
        return not self.only_in or self.only_in in places


class Record(Value, frozen=True, kw_only=True, tag="Record"):
    """A thing that is stored, undone and exported as a whole."""

    noun: ClassVar[str] = "record"
    unlogged: ClassVar[bool] = False  # no entry, undo or export shows that it exists

    id: Id

    @classmethod
    def a_noun(cls) -> str:
        """Returns its noun with an article: 'a stunt', or 'an attack'."""
        if cls.noun[0] in "aeiou":
            return f"an {cls.noun}"
        return f"a {cls.noun}"

    @classmethod
    def stored_name(cls) -> str:
        return str(cls.__struct_config__.tag)

    @property
    def key(self) -> str:
        """The text that it is looked up by, among its kind."""
        return ""

    @property
    def open(self) -> bool:
        """Whether it is still in play. A finished record is kept only while undo could need it."""
        return True

    @property
    def needs(self) -> tuple[str, ...]:
        """The ids of the records without which it makes no sense."""
        return ()

    def as_exported(self) -> "Record":
        return self


class Live(Record, frozen=True, kw_only=True, tag="Live"):
    """A record that is played on a card, in one channel or thread."""

    one_to_a_place: ClassVar[bool] = False  # commands find it by its channel, with no name
    holds_points: ClassVar[bool] = False  # people stake Action points on it
    is_a_fight: ClassVar[bool] = False
    portable: ClassVar[bool] = False  # its owner may move its card to another channel

    place: Snowflake  # empty while it is put away, with no card anywhere
    channel: Snowflake = ""  # its place, or the channel that its thread is in; empty until that is known
    in_a_private_thread: bool = False

    @property
    def audience(self) -> str:
        """The place whose readers can all see it."""
        if self.in_a_private_thread:
            return self.place
        return self.channel or self.place

    @property
    def has_a_card(self) -> bool:
        """Whether it has a public card, and isn't only seen in private copies."""
        return True

    def put_away(self) -> Self:
        return self.but(place="", channel="", in_a_private_thread=False)

    @property
    def owner(self) -> str:
        """The decider who may choose to show it somewhere else."""
        return GM

    @property
    def what_waits(self) -> str:
        """What to call it in a sentence such as 'a scene change waits on Ann'."""
        return self.a_noun()

    @property
    def waits_on(self) -> tuple[str, ...]:
        """The deciders without whose answer it can't go on."""
        return ()

    @property
    def stakes(self) -> dict[str, int]:
        """The Action points that have left each seat's purse for it, and are held while it is open."""
        return {}


class Report:
    """What a move returns when its answer says more than the log does. A card is drawn from it."""


Played = Record | Report | None  # what a move returns: a live record gets its card as the answer
