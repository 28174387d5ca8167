"""What the card of an attack has in any kind of fight."""

from collections.abc import Sequence

from bot.cards.kit.card import Control, Link, Opens, Source
from bot.cards.kit.text import dotted, plain, sheet_of
from rules.fights.d10.attack import Strike
from rules.fights.fudge.attack import Blow
from rules.table.finding import say_names
from rules.table.game import Game


def attack_title(game: Game, blows: Sequence[Blow | Strike]) -> str:
    attackers = [sheet_of(game, id) for id in dict.fromkeys(each.attacker for each in blows)]
    targets = [sheet_of(game, id) for id in dict.fromkeys(each.defender for each in blows)]
    verb = "attacks" if len(attackers) == 1 else "attack"
    return f"{plain(say_names(attackers))} {verb} {plain(say_names(targets))}"


def working_link(blows: Sequence[Blow | Strike], working: Source) -> list[Control]:
    """Returns the link to the working of several blows. That of one is on the card itself."""
    if len(blows) == 1:
        return []
    return [Link("Working", working, opens=Opens.APART)]


def result_hint(result: str, price: str = "") -> str:
    """Returns what an option says under its name: what the blow would then come to, and the price."""
    return dotted([f"Result: {result}", price])
