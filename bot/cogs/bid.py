"""/bid. Most of these are a second way to do what a reaction or a button does."""

from collections.abc import Callable
from functools import partial
from typing import Annotated

from discord import Interaction

from bot.cards.bids import opening
from bot.cards.kit import live
from bot.cards.kit.card import Card, does, filled_in
from bot.cogs.base import Cog, Group, command, servers_only
from bot.cogs.options import ROUNDS_AND_PRICES, AnyRank, People, Side
from bot.delivery.places import origin
from rules.bids import stake_moves, vote_moves
from rules.bids.bid import Bid
from rules.bids.bid_moves import bid_here
from rules.table.game import Game

AMONG = "Who else is in the scene, such as Ann, Bo"


@servers_only
class BidCommands(Group, name="bid", description="Bid Action points on a twist, or to settle a dispute."):
    async def on_bid(self, interaction: Interaction, move: Callable[[Game, Bid], Bid]) -> None:
        await self.responder.run(interaction, lambda game: move(game, bid_here(game)))

    @command
    async def scene(
        self,
        interaction: Interaction,
        idea: Annotated[str, "What happens"],
        difficulty: Annotated[AnyRank | None, "How unlikely it is, such as Good or Great"] = None,
        among: Annotated[People | None, AMONG] = None,
    ) -> None:
        """Propose a twist to the scene."""

        def form(game: Game) -> Card:
            rank = vote_moves.read_difficulty(game, difficulty)
            return filled_in(
                opening.twist_view(game), idea=idea, difficulty=None if rank is None else str(rank)
            )

        move = partial(vote_moves.propose, idea=idea, difficulty=difficulty)
        await open_a_bid(self, interaction, move, form, among)

    @command
    async def dispute(
        self,
        interaction: Interaction,
        question: Annotated[str, "What is at issue"],
        positions: Annotated[str, "Two to four answers, with ; between them"],
        among: Annotated[People | None, AMONG] = None,
    ) -> None:
        """Settle a disagreement by bidding."""

        def form(game: Game) -> Card:
            return filled_in(opening.dispute_view(game), question=question, positions=positions)

        move = partial(vote_moves.dispute, question=question, positions=positions)
        await open_a_bid(self, interaction, move, form, among)

    @command
    async def limit(
        self,
        interaction: Interaction,
        points: Annotated[int | None, "The most that you will bid; no limit if left out"] = None,
        off: Annotated[bool, "Go back to bidding for yourself"] = False,
    ) -> None:
        """Have the bot match bids for you, up to a secret limit."""
        await self.responder.run(
            interaction, lambda game: stake_moves.give_order(game, bid_here(game), points, off), private=True
        )

    @command
    async def side(
        self,
        interaction: Interaction,
        side: Annotated[Side, "for, against, abstain, or a dispute's position"],
    ) -> None:
        """Take a side, or abstain."""
        await self.on_bid(
            interaction, lambda game, bid: vote_moves.take_side(game, bid, vote_moves.read_side(bid, side))
        )

    @command
    async def equalize(self, interaction: Interaction) -> None:
        """On your turn, match the highest bid."""
        await self.on_bid(interaction, stake_moves.equalize)

    @command
    async def raise_(
        self,
        interaction: Interaction,
        to: Annotated[int | None, "Your new bid; one above the highest if left out"] = None,
    ) -> None:
        """On your turn, go above the highest bid."""
        await self.on_bid(interaction, lambda game, bid: stake_moves.raise_to(game, bid, to))

    @command
    async def pass_(self, interaction: Interaction) -> None:
        """Stop bidding for good. What you have bid stays in."""
        await self.on_bid(interaction, stake_moves.pass_turn)

    @command
    async def difficulty(
        self,
        interaction: Interaction,
        difficulty: Annotated[AnyRank, "A rank, or none"],
        settle: Annotated[bool, "For the GM: make this the last word"] = False,
    ) -> None:
        """Suggest another difficulty for the twist, once."""
        await self.on_bid(
            interaction, lambda game, bid: vote_moves.name_difficulty(game, bid, difficulty, settle)
        )

    @command
    async def add(
        self, interaction: Interaction, points: Annotated[int, "How many of your Action points to add"]
    ) -> None:
        """Add points to the roll against a twist's difficulty."""
        await self.on_bid(interaction, lambda game, bid: stake_moves.add_points(game, bid, points))

    @command
    async def rounds(self, interaction: Interaction, best_of: Annotated[int, ROUNDS_AND_PRICES]) -> None:
        """Pay for more rounds of the roll, so luck matters less."""
        await self.on_bid(interaction, lambda game, bid: stake_moves.buy_rounds(game, bid, best_of))

    @command
    async def close(self, interaction: Interaction) -> None:
        """Roll for the bid or, as GM, close the vote early."""
        await self.on_bid(interaction, stake_moves.close)

    @command
    async def withdraw(self, interaction: Interaction) -> None:
        """Take back your bid, if nobody else has put in a point."""
        await self.on_bid(interaction, stake_moves.withdraw)

    @command
    async def show(self, interaction: Interaction) -> None:
        """See how the bid here stands."""
        await self.responder.show(interaction, lambda game: live.copy_of(game, bid_here(game)))


async def open_a_bid(
    cog: Cog, interaction: Interaction, move: partial[Bid], form: Callable[[Game], Card], names: str | None
) -> None:
    """Opens a bid among those named or, in a public thread with nobody named, asks on a form who they are."""
    here = origin(interaction)

    def ask(game: Game) -> Card:
        card = form(game)
        move(game)  # a look saves nothing, so this only refuses a bad bid before its form
        return card

    async with cog.responder.answering(interaction) as reply:
        in_doubt = []
        if here.parent and not names:
            in_doubt = await cog.services.runner.look(here, vote_moves.others_to_ask_about)
        if in_doubt:
            await cog.responder.open_form(reply, here, ask)
        else:
            among = await cog.services.company.in_the_scene(interaction, names)
            await cog.responder.run_for(reply, does(move, among=among))
