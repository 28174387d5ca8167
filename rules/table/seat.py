"""A person, and their seat at a table."""

from enum import StrEnum

from rules.core.records import GM, Count, Record, Snowflake, Value


class Person(Value, frozen=True, tag="Person"):
    """Whoever is making a move, or is named in one. They may have no seat."""

    user: str
    name: str
    manager: bool = False  # has Manage Server
    bot: bool = False


class Presence(StrEnum):
    HERE = "here"
    AWAY = "away"
    LEFT = "left"  # the seat is kept, so that coming back mints no points
    REMOVED = "removed"  # by a GM, and kept out until one lets them back


class Seat(Record, frozen=True, tag="Seat"):
    noun = "seat"

    user: Snowflake
    name: str
    points: Count
    gm: bool = False
    plays: bool = False  # a GM who has a purse in the story game
    presence: Presence = Presence.HERE
    character: str | None = None

    @property
    def key(self) -> str:
        return self.user

    @property
    def seated(self) -> bool:
        return self.presence in (Presence.HERE, Presence.AWAY)

    @property
    def removed(self) -> bool:
        return self.presence is Presence.REMOVED

    @property
    def here(self) -> bool:
        return self.presence is Presence.HERE

    @property
    def decider(self) -> str:
        if self.gm:
            return GM
        return self.id

    @property
    def has_a_purse(self) -> bool:
        return self.plays or not self.gm

    @property
    def bidder(self) -> str:
        """Who they are in a bid: themselves if they have a purse, and otherwise one of the GMs."""
        if self.has_a_purse:
            return self.id
        return GM

    def answers_for(self, decider: str | None) -> bool:
        """Returns whether this seat decides for them. A GM answers for the GMs, and for their own characters too."""
        return decider in (self.id, self.decider)

    def vacated(self) -> "Seat":
        return self.but(presence=Presence.LEFT, gm=False, plays=False)
