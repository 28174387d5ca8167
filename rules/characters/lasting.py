"""How long an effect lasts, and one that is on a character now."""

from collections.abc import Collection
from enum import StrEnum

from rules.characters.effects import Effect
from rules.core.durations import say_duration
from rules.core.records import Count, Value, Words
from rules.core.text import count, fold


class Until(StrEnum):
    INSTANT = "instant"
    TURNS = "turns"
    NEXT_TURN = "until their next turn"  # its user's
    SCENE = "scene"
    TIME = "time"
    ENDED = "until ended"
    PERMANENT = "permanent"


_PHRASES = {
    Until.INSTANT: "",
    Until.NEXT_TURN: "until their next turn",
    Until.SCENE: "for the scene",
    Until.ENDED: "until it is ended",
    Until.PERMANENT: "for good",
}


class Duration(Value, frozen=True, tag="Duration", omit_defaults=True):
    until: Until
    left: Count = 0  # turns, or seconds of story time

    @property
    def instant(self) -> bool:
        return self.until is Until.INSTANT

    def __str__(self) -> str:
        if self.until is Until.TURNS:
            return count(self.left, "turn")
        if self.until is Until.TIME:
            return say_duration(self.left)
        return self.until

    @property
    def ends_with_the_scene(self) -> bool:
        """Whether the scene's end ends it. Turns outside a fight, and any that are left, end with the scene too."""
        return self.until in (Until.SCENE, Until.TURNS, Until.NEXT_TURN)

    @property
    def phrase(self) -> str:
        """How long it lasts, as in 'for the scene'. It is empty for an instant."""
        return _PHRASES.get(self.until, f"for {self}")


INSTANT = Duration(Until.INSTANT)
THIS_TURN = Duration(Until.TURNS, 1)
HIDDEN_NAME = Words("A hidden effect", by="")


class Lasting(Value, frozen=True, tag="Lasting", omit_defaults=True):
    """A Charm or a GM's effect, on the character who bears it."""

    name: Words
    lasts: Duration
    effects: tuple[Effect, ...] = ()  # with no names of their own
    user: str = ""  # the character whose Charm it is; nobody's if it is the GM's, or innate
    innate: bool = False  # a free, permanent Charm, which is on for as long as it is on the sheet
    alias: str = ""  # what players see in place of its name, if it is an NPC's

    @property
    def key(self) -> str:
        return fold(self.name.text)

    @property
    def public_name(self) -> str:
        """What any working may call it, wherever that is shown."""
        return self.alias or self.as_seen_in(()).name.text

    def as_seen_in(self, places: Collection[str]) -> "Lasting":
        if self.name.may_show_in(places):
            return self
        return self.but(name=HIDDEN_NAME)
