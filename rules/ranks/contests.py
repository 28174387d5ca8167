"""A contest: a rainbow roll between two people, who may fudge it. Only somebody who isn't winning is waited for."""

from typing import Literal

from rules.core.errors import Refusal
from rules.core.records import Count, Id, Live, Words
from rules.core.text import count
from rules.ranks.ladder import REROLL_PRICE, Test
from rules.ranks.rainbow import Round, match_winner, price_of_rounds, roll_round
from rules.ranks.ranked_traits import read_rank
from rules.rolls.open_roll import close_last_roll
from rules.table import points
from rules.table.game import Game
from rules.table.journal import Story, Who
from rules.table.seat import Person, Seat

# The sides of a contest, which index its seats and its tests.
CHALLENGER = 0
CHALLENGED = 1


class Contest(Live, frozen=True, tag="Contest"):
    noun = "contest"
    holds_points = True

    seats: tuple[Id, Id]
    opening: tuple[Test, Test | None]  # the ranks, with any shift bought for the first round
    characteristics: tuple[Words | None, Words | None] = (None, None)
    best_of: Literal[1, 3, 5] = 1
    rounds: tuple[Round, ...] = ()
    fudging: Literal[0, 1] | None = None  # who may still alter the last round
    stood: tuple[int, ...] = ()  # who has let it stand as it now is
    paid: dict[Id, Count] = {}  # noqa: RUF012
    called_off: bool = False

    @property
    def open(self) -> bool:
        decided = self.fudging is None and match_winner(self.rounds, self.best_of) is not None
        return not (decided or self.called_off)

    @property
    def needs(self) -> tuple[str, ...]:
        return self.seats

    @property
    def stakes(self) -> dict[str, int]:
        return self.paid

    @property
    def waits_on(self) -> tuple[str, ...]:
        if not self.open:
            return ()
        if self.fudging is None:  # nothing has been rolled yet
            return (self.seats[CHALLENGED],)
        return (self.seats[self.fudging],)


def challenge(
    game: Game, rank: str, opponent: Person, against: str | None = None, best_of: int = 1
) -> Contest:
    me = game.me
    them = game.seated(opponent)
    if them.id == me.id or not them.here:
        raise Refusal("A contest needs somebody else, who isn't away.")
    if any(each.seats == (me.id, them.id) and game.is_here(each) for each in game.all(Contest)):
        raise Refusal(f"You already have a contest with {them.name} here. Finish it, or call it off.")
    mine, characteristic = read_rank(game, rank, game.current_character)
    contest = Contest(
        id=game.new_id(),
        place=game.place,
        seats=(me.id, them.id),
        opening=(Test(mine), None),
        characteristics=(characteristic, None),
    )
    if against is not None:
        contest = _with_their_rank(game, contest, against)
    game.tell(me, "challenges", them, f"to a rainbow roll, at {mine}.")
    if best_of != 1:
        return buy_rounds(game, contest, best_of)
    return game.put(contest)


def _pay(game: Game, contest: Contest, seat: str, cost: int, what: str) -> Contest:
    points.take(game, seat, cost)
    game.tell(game.get(Seat, seat), f"spends {count(cost, 'Action point')} on {what}.")
    total = contest.paid.get(seat, 0) + cost
    return contest.but(paid=contest.paid | {seat: total})


def _replace_test(tests: tuple[Test, Test | None], side: int, test: Test) -> tuple[Test, Test | None]:
    """Returns the same pair, with a new test for one side."""
    first, second = tests
    if side == CHALLENGER:
        return test, second
    return first, test


def answer(game: Game, contest: Contest, rank: str) -> Contest:
    """Names the rank of the challenged person."""
    seat = contest.seats[CHALLENGED]
    game.act_for(seat)
    contest = _with_their_rank(game, contest, rank)
    game.tell(game.get(Seat, seat), f"answers at {contest.opening[CHALLENGED]}.")
    return game.put(contest)


def _with_their_rank(game: Game, contest: Contest, text: str) -> Contest:
    character = game.character_of(game.get(Seat, contest.seats[CHALLENGED]))
    if character and character.npc and not game.is_gm:
        character = None
    rank, characteristic = read_rank(game, text, character)
    return contest.but(
        opening=_replace_test(contest.opening, CHALLENGED, Test(rank)),
        characteristics=(contest.characteristics[CHALLENGER], characteristic),
    )


def buy_rounds(game: Game, contest: Contest, best_of: int) -> Contest:
    if game.me.id not in contest.seats:
        raise Refusal("That is for the two people in the contest.")
    cost = price_of_rounds(contest.best_of, best_of)
    contest = _pay(game, contest, game.me.id, cost, f"best of {best_of}")
    return game.put(contest.but(best_of=best_of))


def roll(game: Game, contest: Contest) -> Contest:
    """Rolls for the challenged person, which is how they accept."""
    game.act_for(contest.seats[CHALLENGED])
    for seat in contest.seats:
        close_last_roll(game, game.get(Seat, seat))
    return play_rounds(game, _next_round(game, contest))


def _next_tests(contest: Contest) -> tuple[Test, Test]:
    """Returns the next round's tests. A shift is for one round, and for any replay of it."""
    if not contest.rounds:
        first, second = contest.opening
        assert second
        return first, second
    last = contest.rounds[-1]
    first, second = last.tests
    if last.winner is None:
        return first.but(rerolled=0), second.but(rerolled=0)
    return Test(first.rank), Test(second.rank)


def _next_round(game: Game, contest: Contest) -> Contest:
    new = roll_round(game.dice, *_next_tests(contest))
    game.tell(f"Round {len(contest.rounds) + 1}: {new}")
    return contest.but(rounds=(*contest.rounds, new), stood=())


def _may_fudge(game: Game, contest: Contest, side: int) -> bool:
    seat = game.get(Seat, contest.seats[side])
    last = contest.rounds[-1]
    if last.trump is not None:  # no fudge can beat a trump
        return False
    if last.winner == side or side in contest.stood:
        return False
    if not (seat.has_a_purse and seat.here):
        return False
    return last.tests[side].affordable(seat.points)


def play_rounds(game: Game, contest: Contest) -> Contest:
    """Rolls rounds until somebody may fudge one, or the contest is won."""
    if not contest.rounds:
        if all(game.get(Seat, seat).here for seat in contest.seats):
            return contest
        return refund(game, contest)
    while True:
        for side in (CHALLENGER, CHALLENGED):
            if _may_fudge(game, contest, side):
                return game.put(contest.but(fudging=side))
        winner = match_winner(contest.rounds, contest.best_of)
        if winner is not None:
            points.forfeit(game, contest)
            won, lost = Who(contest.seats[winner]), Who(contest.seats[1 - winner])
            game.tell(won, "wins the contest against", lost, ".", story=Story.ROLL)
            return game.put(contest.but(fudging=None))
        contest = _next_round(game, contest)


def _change_last_round(game: Game, contest: Contest, side: int, test: Test) -> Contest:
    last = contest.rounds[-1]
    last = last.but(tests=_replace_test(last.tests, side, test))
    game.tell(f"It is now {last}")
    return play_rounds(game, contest.but(rounds=(*contest.rounds[:-1], last), stood=()))


def shift(game: Game, contest: Contest, side: int, by: int) -> Contest:
    """Buys a shift of rank: on the last round, or before any dice, for the first."""
    seat = contest.seats[side]
    game.act_for(seat)
    test = contest.opening[side]
    if contest.rounds:
        test = contest.rounds[-1].tests[side]
    assert test
    contest = _pay(game, contest, seat, test.cost_of(by), "rank")
    shifted = test.shifted(by)
    if contest.rounds:
        return _change_last_round(game, contest, side, shifted)
    return game.put(contest.but(opening=_replace_test(contest.opening, side, shifted)))


def reroll(game: Game, contest: Contest, positions: tuple[int, ...]) -> Contest:
    """Rerolls any of the d6s. The rainbow die is never rerolled."""
    side = contest.fudging
    assert side is not None
    game.act_for(contest.seats[side])
    contest = _pay(game, contest, contest.seats[side], len(positions) * REROLL_PRICE, "a reroll")
    test = contest.rounds[-1].tests[side]
    return _change_last_round(game, contest, side, test.reroll(game.dice, positions))


def stand(game: Game, contest: Contest) -> Contest:
    game.act_for(contest.waits_on[0])
    return _let_stand(game, contest)


def _let_stand(game: Game, contest: Contest) -> Contest:
    game.tell(game.get(Seat, contest.waits_on[0]), "stands.")
    return play_rounds(game, contest.but(stood=(*contest.stood, contest.fudging)))


def time_up(game: Game, contest: Contest) -> Contest:
    game.tell("Time is up.")
    if contest.rounds:
        return _let_stand(game, contest)
    return refund(game, contest)


def gm_pass(game: Game, contest: Contest) -> Contest:
    """Stands for whoever may fudge, or declines a challenge that isn't yet accepted."""
    game.override()
    if contest.rounds:
        return _let_stand(game, contest)
    game.tell(game.get(Seat, contest.seats[CHALLENGED]), "declines, by the GM's word.")
    return refund(game, contest)


def call_off(game: Game, contest: Contest) -> Contest:
    """Calls the contest off. Either person may until dice are rolled, and after that only the GM."""
    if contest.rounds or game.me.id not in contest.seats:
        game.override()
    return refund(game, contest)


def refund(game: Game, contest: Contest) -> Contest:
    points.refund(game, contest)
    game.tell("The contest is called off, and every point is refunded.")
    return game.put(contest.but(called_off=True, fudging=None))
