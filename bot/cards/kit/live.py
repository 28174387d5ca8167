"""The card of a live record, and private copies of it."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar

from bot.cards.kit.card import Button, Card, Source, does, secret_if
from bot.cards.kit.text import link_to, plain
from bot.cards.kit.view import Kept, view
from rules.campaign import place_moves
from rules.characters.character import Character
from rules.core.errors import Refusal
from rules.core.records import Live
from rules.fights.d10.attack import D10Attack
from rules.fights.fudge.attack import Attack
from rules.rolls import open_roll
from rules.rolls.open_roll import OpenRoll
from rules.table.game import Game

L = TypeVar("L", bound=Live)
_CARD_OF: dict[type[Live], Callable[[Game, Any], Card]] = {}


def card_of(kind: type[L]) -> Callable[[Callable[[Game, L], Card]], Callable[[Game, L], Card]]:
    """Declares the function that draws a kind of live record."""

    def declare(draw: Callable[[Game, L], Card]) -> Callable[[Game, L], Card]:
        _CARD_OF[kind] = draw
        return draw

    return declare


def live_card(game: Game, record: Live) -> Card:
    """Draws a live record's card, with its secrets still in it."""
    draw_card = _CARD_OF[type(record)]
    try:
        card = draw_card(game, record)
    except Refusal as refusal:
        is_being_made = game.before(record) is None and not game.restoring
        if is_being_made or not record.open:
            raise
        card = _stuck_card(game, record, refusal)
    return replace(card, source=Source("live", record.id, game.stored.revision(record.id)))


def _stuck_card(game: Game, record: Live, why: Refusal) -> Card:
    """Draws a record whose sheet has lost something under it, such as a trait. It waits for that to be put right."""
    controls = []
    hidden = True
    # An attack is stopped by its fight.
    if isinstance(record, OpenRoll) and not record.done and not isinstance(record, Attack | D10Attack):
        controls.append(Button("Stop", does(open_roll.stand, record)))
        roller = game.maybe(Character, record.character)
        hidden = roller is None or bool(record.sight(roller).working)
    lines = [
        "A sheet has lost something that it needs. Put that back, or stop it.",
        *secret_if(hidden, plain(str(why))),
    ]
    return Card(f"This {record.noun} can't go on", lines, controls)


def copy_of(game: Game, record: Live) -> Card:
    """Draws a private copy of a live card, whose controls work. Whoever it waits on gets its reactions as buttons."""
    card = live_card(game, record).seen_by(game)
    if place_moves.may_bring_here(game, record):
        show = Button("Show it in this channel", does(place_moves.bring_here, record))
        card = replace(card, controls=[*card.controls, show])
    if not card.reactions or not record.place:
        return card
    seat = game.my_seat
    if seat and any(map(seat.answers_for, record.waits_on)):
        buttons = [Button(emoji, move) for emoji, move in card.reactions.items()]
        return replace(card, controls=[*card.controls, *buttons], footer="")
    pointer = f"React on the card itself: {link_to(game, record)}"
    return replace(card, lines=[*card.lines, "", pointer])


@view("live", Kept.FOLLOWING)
def live_view(game: Game, id: str) -> Card:
    record = game.maybe(Live, id)
    if not record:
        raise Refusal("That is over and done with, so its controls no longer work.")
    return copy_of(game, record)


@view("panel")
def panel_view(game: Game, id: str) -> Card:
    game.require_gm()
    return live_view(game, id)
