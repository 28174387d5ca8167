"""What has a rank, and finding one by name: a sheet's characteristics, and the traits bought from the story bank."""

import re

from rules.characters.character import Character
from rules.characters.ranks import Rank
from rules.core.errors import Refusal
from rules.core.records import ERASED, Count, Id, Record, Words
from rules.core.text import fold, pick, which, without_accents
from rules.table.game import Game

_LINKING_WORDS = {"the", "s", "of", "on", "a", "an"}


class Detail(Record, frozen=True, tag="Detail"):
    """A rated trait bought for a person or a place: a wood with Spooky 2."""

    noun = "detail"

    subject: Words
    trait: Words
    rating: Count
    raised_by: tuple[Id, ...] = ()

    @property
    def buyers(self) -> set[str]:
        """The seats that have paid for it. The first is whoever named it."""
        return {self.trait.by, *self.raised_by}

    @property
    def rank(self) -> Rank:
        return Rank(min(self.rating, Rank.GODLY))

    @property
    def name(self) -> Words:
        """Its name among all that have been bought, such as Spooky (the wood)."""
        return self.trait.but(text=f"{self.trait.text} ({self.subject.text})")

    @property
    def label(self) -> str:
        return f"{self.name.text}: {self.rank}"


def bought_traits(game: Game) -> list[Detail]:
    """Returns those that may be named here. One that was bought in a private place stays there."""
    named = [each for each in game.all(Detail) if each.trait.text != ERASED]
    return [each for each in named if each.trait.may_show_in(game.in_view)]


def read_rank(game: Game, text: str, character: Character | None = None) -> tuple[Rank, Words | None]:
    """Reads a rank. Also returns the name of the trait that has it, unless that would give away an NPC's sheet.

    A sheet's characteristic comes first, then a rung of the ladder, then a bought trait, and then the nearest name.
    """
    named: dict[str, tuple[Rank, Words | None]] = {}
    if character:
        for each in character.ranks:
            named[each.name] = each.rank, None if character.npc else character.words.but(text=each.name)
    if fold(text) in map(fold, named):
        return pick(text, named, "characteristic")
    details = bought_traits(game)
    if fold(text) not in (fold(str(rank)) for rank in Rank):
        detail = _meant(text, details)
        if detail:
            return detail.rank, detail.name
    named |= {each.name.text: (each.rank, each.name) for each in details}
    try:
        return Rank.read(text), None
    except Refusal:
        if not named:
            raise
    return pick(text, named, "rank, or trait with one,")


def _meant(text: str, details: list[Detail]) -> Detail | None:
    meant = [each for each in details if _names(text, each)]
    for each in meant:
        if fold(each.name.text) == fold(text):
            return each
    if len(meant) > 1:
        raise which(text, [each.name.text for each in meant])
    return next(iter(meant), None)


def _names(text: str, detail: Detail) -> bool:
    """Returns whether the text has all of a trait's name, and nothing else but its subject's or its rating."""
    typed = _words(text)
    trait = _words(detail.trait.text)
    return bool(trait) and trait <= typed <= trait | _words(detail.subject.text) | {str(detail.rating)}


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", without_accents(text))) - _LINKING_WORDS
