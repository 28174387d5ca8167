"""What the commands that open a bid share: finding out who is in its scene."""

from collections.abc import Callable

from discord import Interaction

from bot.cards.kit.card import Card, Move
from bot.delivery.places import origin
from bot.services.assembly import Services
from rules.bids import vote_moves
from rules.table.game import Game


async def open_a_bid(
    services: Services,
    interaction: Interaction,
    names: str | None,
    move: Callable[[tuple[str, ...]], Move],
    form: Callable[[Game], Card],
) -> None:
    """Opens a bid among those named or, in a public thread with nobody named, asks on a form who they are."""
    responder = services.responder
    here = origin(interaction)

    def ask(game: Game) -> Card:
        card = form(game)
        move(())(game)  # a look saves nothing, so this only refuses a bad bid before its form
        return card

    async with responder.answering(interaction) as reply:
        in_doubt = []
        if here.parent and not names:
            in_doubt = await services.runner.look(here, vote_moves.others_to_ask_about)
        if in_doubt:
            await responder.open_form(reply, here, ask)
        else:
            await responder.run_for(reply, move(await services.company.in_the_scene(interaction, names)))
