"""Whatever anyone tries, in two threads at once, the points add up and every bid ends."""

from contextlib import suppress

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from rules.bids import stake_moves, story_bank, vote_moves
from rules.bids.bid import Bid, Stage
from rules.campaign import gm_pool_moves
from rules.core.errors import Refusal
from rules.table import seat_moves, table_moves
from rules.table.seat import Seat
from tests.tabletop import Tabletop, person

PLAYERS = ["Ann", "Bo", "Cy", "Di"]
PEOPLE = [*PLAYERS, "GM"]
names, places = st.sampled_from(PEOPLE), st.sampled_from(["1", "1", "2"])
turns = st.sampled_from([stake_moves.equalize] * 3 + [stake_moves.raise_to] * 2 + [stake_moves.pass_turn])


class Bidding(RuleBasedStateMachine):
    @initialize(story_bank=st.booleans(), seed=st.integers(0, 99))
    def sit_down(self, story_bank, seed):
        self.top = Tabletop(PLAYERS, seed)
        self.top.play("GM", table_moves.change_settings, table_moves.NewSettings(story_bank=story_bank))
        self.issued, self.results = 5 * len(PLAYERS), {}

    def attempt(self, name, move, *args, place="1"):
        with suppress(Refusal):
            self.top.play(name, move, *args, place=place)
            return True
        return False

    def bid(self, place):
        return next(iter(self.top.find(Bid, place)), None)

    def on_bid(self, name, place, move, *args):
        return (bid := self.bid(place)) is not None and self.attempt(name, move, bid, *args, place=place)

    def purses(self):
        return [seat.points for seat in self.top.find(Seat) if seat.name != "GM"]

    @rule(name=names, place=places, kind=st.sampled_from([None, "fair", "dispute"]), data=st.data())
    def open_and_vote(self, name, place, kind, data):
        if kind == "dispute":
            self.attempt(name, vote_moves.dispute, "Which?", "a;b;c;d", place=place)
        else:
            self.attempt(name, vote_moves.propose, "Twist", kind, place=place)
        for voter in data.draw(st.permutations(PEOPLE))[: data.draw(st.sampled_from([2, 5, 5, 5]))]:
            if bid := self.bid(place):
                sides = [*range(len(bid.positions) or 2), None]
                self.on_bid(voter, place, vote_moves.take_side, data.draw(st.sampled_from(sides)))

    @rule(place=places, moves=st.lists(turns, min_size=1, max_size=5))
    def take_turns(self, place, moves):
        for move in moves:
            if (bid := self.bid(place)) and bid.stage is Stage.BIDDING:
                (up,) = bid.waits_on
                (name,) = [each for each in PEOPLE if self.top.seat(each).decider == up]
                assert self.top.seat(name).here
                assert not any(self.on_bid(other, place, move) for other in PEOPLE if other != name)
                assert self.on_bid(name, place, move) or move is stake_moves.raise_to

    @rule(
        name=names,
        place=places,
        move=st.sampled_from([stake_moves.raise_to, stake_moves.add_points, stake_moves.buy_rounds]),
        number=st.integers(-1, 7),
    )
    def name_a_number(self, name, place, move, number):
        self.on_bid(name, place, move, number)

    @rule(name=names, place=places, move=st.sampled_from([stake_moves.close, stake_moves.withdraw]))
    def try_to_end_a_step(self, name, place, move):
        self.on_bid(name, place, move)

    @rule(
        name=names,
        place=places,
        override=st.sampled_from(
            [(stake_moves.gm_pass,), (stake_moves.gm_cancel,), (stake_moves.gm_resolve, "a")]
        ),
    )
    def try_an_override(self, name, place, override):
        assert not self.attempt(name, *override, place=place) or name == "GM"

    @rule(place=places)
    def time_runs_out(self, place):
        before = self.purses()
        self.on_bid(None, place, stake_moves.time_up)
        assert all(now >= then for now, then in zip(self.purses(), before, strict=True))

    @rule(
        name=st.sampled_from(PLAYERS),
        move=st.sampled_from([seat_moves.away, seat_moves.leave, seat_moves.join, seat_moves.join]),
    )
    def come_and_go(self, name, move):
        self.attempt(name, move)

    @rule(name=st.sampled_from(PLAYERS), amount=st.integers(-6, 6), from_bank=st.booleans())
    def the_gm_pays(self, name, amount, from_bank):
        if from_bank:
            self.attempt("GM", story_bank.award, person(name), amount)
        elif self.attempt("GM", gm_pool_moves.grant_points, person(name), amount):
            self.issued += amount

    @invariant()
    def points_are_never_made_lost_or_overspent(self):
        held = sum(sum(bid.stakes.values()) for bid in self.top.find(Bid))
        spent = sum(
            sum(bid.stakes.values()) for bid in self.top.find(Bid, open=False) if bid.stage is Stage.DECIDED
        )
        table = self.top.table
        assert sum(self.purses()) + held + (table.bank if table.settings.story_bank else spent) == self.issued
        assert min(*self.purses(), table.bank) >= 0

    @invariant()
    def the_gm_never_outbids_the_players(self):
        for bidding in (bid.bidding for bid in self.top.find(Bid) if bid.bidding):
            for gm in (each for each in bidding.bidders if each.decider == "gm"):
                assert gm.stake <= max(bidding.total(side) for side in bidding.sides if side != gm.side)

    @invariant()
    def a_bid_is_waiting_or_has_its_one_result(self):
        assert all(bid.waits_on and bid.winner is None for bid in self.top.find(Bid))
        for bid in self.top.find(Bid, open=False):
            assert (bid.winner is None) == (bid.stage is Stage.CANCELLED)
            assert self.results.setdefault(bid.id, bid) == bid

    def teardown(self):
        """Even if everyone only ever equalizes, or says nothing, it ends."""
        for place in ["1", "2"] if hasattr(self, "top") else []:
            for _ in range(40):
                self.on_bid("GM", place, vote_moves.take_side, None)
                if not any(self.on_bid(name, place, stake_moves.equalize) for name in PEOPLE):
                    self.on_bid(None, place, stake_moves.time_up)
            assert self.bid(place) is None


TestBidding = Bidding.TestCase
TestBidding.settings = settings(max_examples=150, stateful_step_count=30)
