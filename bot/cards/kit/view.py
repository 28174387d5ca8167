"""A view is a card that can be drawn again from its address, which is how old controls work after a restart."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Any, Concatenate, Generic, ParamSpec

from bot.cards.kit.card import Card, Source
from rules.core.errors import Refusal
from rules.table.game import Game

P = ParamSpec("P")
BETWEEN = "|"  # a view's arguments in its address; only the last may have one in it
_READ: dict[type, Callable[[str], object]] = {str: str, bool: bool, int: lambda text: int(text or 0)}


class Stale(Refusal):
    """The refusal for a control that is no longer on its card."""

    def __init__(self) -> None:
        super().__init__(
            "That step is over, or the card has changed since it was drawn, so nothing happened."
            " Use the latest card."
        )


class Kept(Enum):
    """What becomes of a view's message afterwards."""

    AS_IT_IS = auto()
    UNTIL_USED = auto()  # it offers one thing, and then says only that that is done
    FRESH = auto()  # it is drawn again when one of its controls is used
    FRESH_IN_PUBLIC = auto()  # so too on a public message, though it is no live card
    FOLLOWING = auto()  # and whenever the record changes whose id is its first argument
    WATCHING = auto()  # or whenever anything at its table does, until its reader opens another like it


@dataclass(frozen=True)
class View(Generic[P]):
    name: str
    draw: Callable[Concatenate[Game, P], Card]
    kept: Kept

    def __call__(self, game: Game, /, *args: P.args, **kwargs: P.kwargs) -> Card:
        """Draws the card, and gives it its address unless it has chosen one."""
        card = self.draw(game, *args, **kwargs)
        source = card.source or self.at(*args, **kwargs)
        if VIEWS[source.view].kept is Kept.FOLLOWING:
            source = replace(source, revision=game.stored.revision(source.record))
        return replace(card, source=source)

    def at(self, *args: P.args, **kwargs: P.kwargs) -> Source:
        """Returns its address with these arguments, which are given in order."""
        assert not kwargs
        return Source(self.name, BETWEEN.join(_as_text(each) for each in args))

    def from_address(self, game: Game, source: Source) -> Card:
        _, *parameters = inspect.signature(self.draw).parameters.values()
        texts = source.arg.split(BETWEEN, len(parameters) - 1)
        if len(texts) < sum(each.default is each.empty for each in parameters):
            raise Stale
        args: Any = [_READ[each.annotation](text) for each, text in zip(parameters, texts, strict=False)]
        draw: Callable[..., Card] = self
        return draw(game, *args)


VIEWS: dict[str, View[...]] = {}


def view(name: str, kept: Kept = Kept.AS_IT_IS) -> Callable[[Callable[Concatenate[Game, P], Card]], View[P]]:
    """Declares a view. Its arguments, after the game, may be text, whole numbers or flags."""

    def declare(draw: Callable[Concatenate[Game, P], Card]) -> View[P]:
        declared = View(name, draw, kept)
        VIEWS[name] = declared
        return declared

    return declare


def _as_text(argument: object) -> str:
    """Spells an argument as briefly as it can be read back, since an address has little room."""
    if not argument:
        return ""
    return "y" if argument is True else str(argument)
