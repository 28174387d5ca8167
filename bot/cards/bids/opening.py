"""The forms that open a bid. In a public thread, its opener says who is in the scene."""

from collections.abc import Callable
from dataclasses import replace

from bot.cards.kit.card import SEATS_HERE, Card, Field, Form, Move, does
from bot.cards.kit.view import view
from rules.bids import vote_moves
from rules.characters.ranks import Rank
from rules.core.errors import Refusal
from rules.table.game import Game

# It is given what the form says, and who is in the scene.
Opener = Callable[[dict[str, str], tuple[str, ...]], Move]


@view("twist")
def twist_view(game: Game) -> Card:
    ranks = [str(rank) for rank in Rank]
    fields = [
        Field("idea", "What happens?", long=True, example="The jailer is my cousin"),
        Field("difficulty", "If it is unlikely, how hard is it?", required=False, choices=ranks),
    ]

    def propose(said: dict[str, str], among: tuple[str, ...]) -> Move:
        return does(vote_moves.propose, said["idea"], said.get("difficulty") or None, among)

    return _form(game, "Propose a twist", fields, propose)


@view("dispute")
def dispute_view(game: Game) -> Card:
    fields = [
        Field("question", "What is at issue", long=True),
        Field("positions", "The answers, with ; between"),
    ]

    def dispute(said: dict[str, str], among: tuple[str, ...]) -> Move:
        return does(vote_moves.dispute, said["question"], said["positions"], among)

    return _form(game, "Open a dispute", fields, dispute)


@view("against-post")
def against_view(game: Game, message: int, author: str = "") -> Card:
    """Draws the form for a dispute about a post. Its `author`, a user's id, is ticked too."""

    def bid_against(said: dict[str, str], among: tuple[str, ...]) -> Move:
        return does(vote_moves.bid_against, str(message), among)

    card = _form(game, "Bid against that", [], bid_against, author)
    return replace(card, source=against_view.at(message))  # an address has no room for both ids


def _form(game: Game, label: str, fields: list[Field], open_it: Opener, author: str = "") -> Card:
    vote_moves.require_may_open(game)
    players = {}
    ticked = []
    playing = vote_moves.playing_here(game)
    for seat in vote_moves.others_to_ask_about(game):
        character = game.character_of(seat)
        name = f"{seat.name} ({character.name})" if character else seat.name
        while name in players:
            name += " too"
        players[name] = seat
        if seat.user == author or seat.id in playing:
            ticked.append(name)
    if not players:

        def among_those_here(said: dict[str, str]) -> Move:
            return open_it(said, tuple(said[SEATS_HERE].splitlines()))

        if not fields:
            raise Refusal("No other player is here now, so there is nobody to ask about. Open the bid again.")
        form = Form(label, fields, among_those_here, vote_moves.require_may_open, asks_who_is_here=True)
        return Card("", [], [form])
    question = "Who else is in the scene?"
    who = Field("among", question, "\n".join(ticked), required=False, choices=list(players), several=True)
    always = [seat.id for seat in game.seats if seat.gm or seat.id == game.me.id]

    def read(said: dict[str, str]) -> Move:
        chosen = [players[name].id for name in said["among"].splitlines()]
        return open_it(said, (*always, *chosen))

    return Card("", [], [Form(label, [who, *fields], read, vote_moves.require_may_open)])
