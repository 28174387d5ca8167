"""The title of an attack's card, in any kind of fight."""

from bot.cards.kit.text import plain, sheet_of
from rules.table.finding import say_names
from rules.table.game import Game


def attack_title(game: Game, pairs: list[tuple[str, str]]) -> str:
    """Says who attacks whom. Each pair has the ids of an attacker and a target."""
    attackers = [sheet_of(game, id) for id in dict.fromkeys(attacker for attacker, _ in pairs)]
    targets = [sheet_of(game, id) for id in dict.fromkeys(target for _, target in pairs)]
    verb = "attacks" if len(attackers) == 1 else "attack"
    return f"{plain(say_names(attackers))} {verb} {plain(say_names(targets))}"
