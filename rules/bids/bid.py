"""A scene change or a dispute, from the vote to the result."""

from enum import StrEnum
from fractions import Fraction
from itertools import permutations
from typing import Literal

from rules.bids.bidding import Bidder, Bidding
from rules.characters.ranks import Rank
from rules.core.records import GM, Count, Id, Live, Record, Value, Words
from rules.ranks.ladder import Test, rank_bought
from rules.ranks.rainbow import Round, chance_to_win
from rules.table.journal import PostLink
from rules.table.seat import Seat

# The sides of a scene change.
FOR = 0
AGAINST = 1
LONGEST_HISTORY = 20  # turns; the log has the rest
_SIDE_NAMES = ("For", "Against")


class Stage(StrEnum):
    VOTING = "voting"
    BIDDING = "bidding"
    RAINBOW = "rainbow"  # the totals have bought ranks, which wait to be rolled
    POOLING = "pooling"  # points are added towards a roll against the difficulty
    DECIDED = "decided"
    CANCELLED = "cancelled"


class Vote(Value, frozen=True, tag="Vote"):
    decider: str
    side: Count | None  # None abstains


class Pledge(Value, frozen=True, tag="Pledge"):
    """Points put in outside the bidding."""

    seat: Id
    points: Count
    buys: Literal["rank", "rounds"]


class StandingOrder(Record, frozen=True, tag="StandingOrder"):
    """An order to equalize. It is apart from its bid, since a GM bidding against it mustn't learn of it."""

    noun = "standing order"
    unlogged = True

    bid: Id
    decider: str
    limit: Count | None  # the highest stake to equalize at; None is always

    @property
    def key(self) -> str:
        return self.bid


class Turn(Value, frozen=True, tag="Turn"):
    decider: str
    did: Literal["equalized", "raised", "passed"]
    stake: Count


class Match(Value, frozen=True, tag="Match"):
    sides: tuple[Count, Count]
    rounds: tuple[Round, ...]


class Bid(Live, frozen=True, tag="Bid"):
    noun = "bid"
    one_to_a_place = True
    holds_points = True

    opener: Id
    idea: Words  # the twist, or the question
    positions: tuple[Words, ...] = ()  # a dispute has two to four
    difficulty: Rank | None = None
    stage: Stage = Stage.VOTING
    votes: tuple[Vote, ...] = ()  # in the order in which people joined their sides
    silent: tuple[str, ...] = ()  # who has still to vote, or to roll
    namers: tuple[str, ...] = ()  # who has named another difficulty
    settled: bool = False  # the GM has fixed the difficulty
    among: tuple[Id, ...] = ()  # the seats in the scene, besides the GMs'; with none, everyone
    bidding: Bidding | None = None
    history: tuple[Turn, ...] = ()
    orders_left_out: bool = False  # it came in an export, which holds no standing orders
    pledges: tuple[Pledge, ...] = ()
    best_of: Literal[1, 3, 5] = 1
    matches: tuple[Match, ...] = ()
    test: Test | None = None
    winner: Count | None = None
    reason: str = ""
    talk_it_over: bool = False
    paid_out: Count = 0
    post: PostLink | None = None  # that a dispute is about

    @property
    def key(self) -> str:
        return self.place

    @property
    def open(self) -> bool:
        return self.stage not in (Stage.DECIDED, Stage.CANCELLED)

    @property
    def needs(self) -> tuple[str, ...]:
        deciders = (self.opener, *self.stakes, *self.silent, *(vote.decider for vote in self.votes))
        return tuple(decider for decider in deciders if decider != GM)

    @property
    def waits_on(self) -> tuple[str, ...]:
        if not self.open:
            return ()
        if self.stage is Stage.BIDDING and self.bidding:
            return (self.bidding.up.decider,)
        return self.silent

    @property
    def what_waits(self) -> str:
        if self.dispute:
            return "a dispute"
        return "a scene change"

    @property
    def dispute(self) -> bool:
        return bool(self.positions)

    @property
    def bidders(self) -> tuple[Bidder, ...]:
        if self.bidding is None:
            return ()
        return self.bidding.bidders

    @property
    def stakes(self) -> dict[str, int]:
        stakes = {bidder.decider: bidder.stake for bidder in self.bidders if bidder.decider != GM}
        for pledge in self.pledges:
            stakes[pledge.seat] = stakes.get(pledge.seat, 0) + pledge.points
        return stakes

    @property
    def pooled(self) -> int:
        """The points behind the roll against the difficulty: the twist's own side's, and those added."""
        added = sum(pledge.points for pledge in self.pledges if pledge.buys == "rank")
        return self._staked_by(FOR) + added

    @property
    def contenders(self) -> list[int]:
        assert self.bidding, "only a bid that was bid on has a rainbow roll"
        return self.bidding.contenders

    @property
    def rolling_orders(self) -> list[tuple[int, ...]]:
        """The orders in which the sides may roll, lowest totals first. Tied totals allow several."""
        if len(self.contenders) == 2:
            return [tuple(self.contenders)]
        orders = []
        for order in permutations(self.contenders):
            totals = [self._staked_by(side) for side in order]
            # The first two meet each other either way round, so only one way counts.
            repeated = totals[0] == totals[1] and order[0] > order[1]
            if totals == sorted(totals) and not repeated:
                orders.append(order)
        return orders

    def chances(self, best_of: int) -> dict[int, Fraction]:
        """Returns each side's chance of winning the whole rainbow roll."""
        orders = self.rolling_orders
        chances = dict.fromkeys(self.contenders, Fraction(0))
        for order in orders:
            for side, chance in self._chances_in_order(order, best_of).items():
                chances[side] += chance / len(orders)
        return chances

    def _chances_in_order(self, order: tuple[int, ...], best_of: int) -> dict[int, Fraction]:
        first, *challengers = order
        still_in = {first: Fraction(1)}
        for challenger in challengers:
            for side in still_in:
                still_in[side] *= chance_to_win(self.rank(side) - self.rank(challenger), best_of)
            still_in[challenger] = 1 - sum(still_in.values(), Fraction(0))
        return still_in

    def _staked_by(self, side: int) -> int:
        if self.bidding is None:
            return 0
        return self.bidding.total(side)

    def rank(self, side: int) -> Rank:
        return rank_bought(self._staked_by(side))

    @property
    def takes_orders(self) -> bool:
        return self.stage in (Stage.VOTING, Stage.BIDDING)

    def as_exported(self) -> "Bid":
        """Marks every bid that could have had orders, or the file would show which did."""
        return self.but(orders_left_out=self.takes_orders)

    def includes(self, seat: Seat) -> bool:
        return not self.among or seat.gm or seat.id in self.among

    def after_turn(self, after: Bidding) -> "Bid":
        """Returns the bid once whoever was up has taken their turn."""
        assert self.bidding
        now = after.bidders[self.bidding.position]
        turn = Turn(now.decider, "equalized", now.stake)
        if now.passed:
            turn = turn.but(did="passed")
        elif after.standing_bid > self.bidding.standing_bid:
            turn = turn.but(did="raised")
        return self.but(bidding=after, history=(*self.history[-LONGEST_HISTORY:], turn))

    def on_side(self, side: int | None) -> list[str]:
        return [vote.decider for vote in self.votes if vote.side == side]

    def side_name(self, side: int) -> str | Words:
        if self.dispute:
            return self.positions[side]
        return _SIDE_NAMES[side]
