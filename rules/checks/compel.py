"""The GM's offer: an Aspect makes trouble for a character, who is paid for it."""

from rules.core.records import Id, Live, Words

COMPEL_PAYS = 1  # Agency


class Compel(Live, frozen=True, tag="Compel"):
    noun = "compel"

    character: Id
    decider: str
    aspect: Words
    complication: Words | None = None
    accepted: bool = False
    lapsed: bool = False  # its scene ended first
    done: bool = False

    @property
    def key(self) -> str:
        return self.character

    @property
    def open(self) -> bool:
        return not self.done

    @property
    def needs(self) -> tuple[str, ...]:
        return (self.character,)

    @property
    def waits_on(self) -> tuple[str, ...]:
        if self.done:
            return ()
        return (self.decider,)
