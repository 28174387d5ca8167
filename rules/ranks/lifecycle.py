"""Rank tests, contests, and the traits that the story bank has sold."""

from rules.ranks import contests
from rules.ranks.contests import Contest
from rules.ranks.rank_tests import RankTest
from rules.ranks.ranked_traits import Detail
from rules.rolls.lifecycle import OpenRollLifecycle
from rules.table.game import Game
from rules.table.lifecycle import Lifecycle
from rules.table.seat import Seat


class ContestLifecycle(Lifecycle[Contest]):
    def follow(self, game: Game) -> None:
        seats = game.changed_of(Seat)
        if not seats:
            return
        for contest in game.all(Contest):
            if seats.keys() & contest.seats:
                with game.following(contest):
                    contests.play_rounds(game, contest)

    def lose_place(self, game: Game, record: Contest) -> None:
        contests.refund(game, record)


LIFECYCLES = (OpenRollLifecycle(RankTest), ContestLifecycle(Contest), Lifecycle(Detail))
