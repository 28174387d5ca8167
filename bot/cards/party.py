"""The whole party on one card, for the GM."""

from bot.cards.card import Card, Source
from bot.cards.sheets import state_lines
from bot.cards.text import bold, dotted, plain
from rules.characters.character import Character
from rules.core.text import count
from rules.table.game import Game
from rules.table.rule_sets import RuleSet
from rules.table.seat import Seat


def party_view(game: Game, _: str = "") -> Card:
    game.require_gm()
    lines = []
    for seat in game.seats:
        if seat.gm:
            continue
        own = [each for each in game.all(Character) if each.decider == seat.id]
        own.sort(key=lambda each: each.id != seat.character)
        if not own:
            lines += [dotted([bold(seat.name), "no character", *_about(game, seat)]), ""]
        for character in own:
            lines.append(dotted([bold(character.name), plain(seat.name), *_about(game, seat)]))
            lines += [*state_lines(game, character), ""]
    return Card("The party", lines or ["No player has joined yet."], private=True, source=Source("party"))


def _about(game: Game, seat: Seat) -> list[str]:
    notes = []
    if game.table.plays(RuleSet.BIDDING):
        notes.append(count(seat.points, "Action point"))
    if not seat.here:
        notes.append("away")
    return notes
