"""Plays a bid by the rules alone, from a script such as "Ann raise 2, Bo pass"."""

from rules.bids import stake_moves, vote_moves
from rules.bids.bid_moves import bid_here

MOVES = {
    "eq": stake_moves.equalize,
    "pass": stake_moves.pass_turn,
    "raise": stake_moves.raise_to,
    "add": stake_moves.add_points,
}


def act(top, name, move, *args):
    return top.play(name, lambda game: move(game, bid_here(game), *args))


def vote(top, bid, *sides):
    """Each side is a string of names. Everybody else abstains."""
    side_of = {name: side for side, names in enumerate(sides) for name in names.split()}
    everyone = [seat.name for seat in top.game("GM").seats]
    for name in [*side_of, *(name for name in everyone if name not in side_of)]:
        if top.seat(name).decider in bid.silent:
            bid = act(top, name, vote_moves.take_side, side_of.get(name))
    return bid


def scene(top, sides, script="", difficulty=None):
    bid = vote(top, top.play(sides.split()[0], vote_moves.propose, "A twist", difficulty), *sides.split("/"))
    return play(top, script) or bid


def play(top, script):
    bid = None
    for name, move, *number in (step.split() for step in script.split(",") if step):
        bid = act(top, name, MOVES[move], *map(int, number))
    return bid
