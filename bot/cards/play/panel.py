"""The panel that /play opens: the reader's next step, their character's panel, or the GM's."""

from dataclasses import replace

from bot.cards.kit.card import Button, Card, menu_of
from bot.cards.kit.view import Kept, view
from bot.cards.play.gm import gm_panel
from bot.cards.play.player import player_panel, table_controls
from bot.cards.play.waiting import waiting_on_me, waiting_section
from bot.cards.sheets.making import characters_view
from rules.table import seat_moves
from rules.table.game import Game


@view("play", Kept.WATCHING)
def play_view(game: Game, as_character: bool = False) -> Card:
    """Draws the reader's panel. With `as_character`, a GM gets that of the character whom they play."""
    game.require_table()
    seat = game.my_seat
    if seat is None or not seat.here:
        return _sitting_down(game)
    character = game.current_character
    if seat.gm and not (as_character and character):
        return gm_panel(game)
    if character is None:
        return _with_no_character(game)
    return player_panel(game, character)


def _sitting_down(game: Game) -> Card:
    seat = game.seat_of(game.person)
    if seat and seat.removed:
        game.require_seat()
    if seat and seat.seated:
        back = Button("I'm back", seat_moves.join, primary=True)
        return Card("You are away", ["Votes and turns go on without you."], [back], private=True)
    join = Button("Join the table", seat_moves.join, primary=True)
    return Card("A game is played here", ["Take a seat, and then make a character."], [join], private=True)


def _with_no_character(game: Game) -> Card:
    """Draws the ways to make a character. Bids need none, so those are here too."""
    making = characters_view.draw(game)
    lines, links = waiting_section(game, waiting_on_me(game))
    controls = [*menu_of("Answer…", links), *making.controls, *table_controls(game)]
    return replace(making, lines=[*making.lines, "", *lines], controls=controls)


def elsewhere_lines(game: Game) -> list[str]:
    """Lists what waits on the reader at one table, for a direct message."""
    if game.my_seat is None or game.table.closed or game.table.solo:
        return []
    lines, _ = waiting_section(game, waiting_on_me(game))
    return lines


def direct_card(lines: list[str]) -> Card:
    nothing = "Nothing waits on you at any table. To play, use `/play` in a game's channel."
    return Card("Waiting on you", lines or [nothing], private=True, mentions_commands=True)
