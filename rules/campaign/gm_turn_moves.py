"""The GM moves along whatever is waiting: passing for somebody, deciding it, or calling it off."""

from collections.abc import Mapping

from rules.bids import stake_moves
from rules.bids.bid import Bid, Stage
from rules.core.errors import Refusal
from rules.core.records import GM, Live
from rules.core.text import listing, pick
from rules.fights import kinds, order
from rules.fights.fight import Fight
from rules.ranks import contests
from rules.ranks.contests import Contest
from rules.table.game import Game
from rules.table.seat import Person, Seat

InPlay = Bid | Fight | Contest


def in_play(game: Game) -> dict[str, InPlay]:
    """Returns the bid, the fight and the contests here, by the names with which the GM chooses among them."""
    found: dict[str, InPlay] = {}
    # An import can queue several in one channel, and the oldest is the one in play.
    for bid in game.all(Bid, game.place):
        found.setdefault("bid", bid)
    for fight in game.all(Fight, game.place):
        found.setdefault("fight", fight)
    for contest in filter(game.is_here, game.all(Contest)):
        name = f"contest between {listing(game.name(seat) for seat in contest.seats)}"
        if name in found:  # two players may have one name
            name += f" ({len(found)})"
        found[name] = contest
    return found


def _named(game: Game, which: str | None) -> dict[str, InPlay]:
    """Returns what the GM has named, or else everything in play here."""
    found = in_play(game)
    if which is None or not found:
        return found
    name = pick(which, {name: name for name in found}, "bid, fight or contest here")
    return {name: found[name]}


def _only_one(candidates: Mapping[str, InPlay]) -> InPlay:
    if len(candidates) > 1:
        choices = listing((f"the {name}" for name in candidates), "or")
        raise Refusal(f"That could be {choices}. Say which, with the command's “which” option.")
    (only,) = candidates.values()
    return only


def pass_for(game: Game, person: Person | None = None, which: str | None = None) -> Live:
    game.require_gm()
    seat = None
    if person:
        seat = game.seated(person)
    found = _named(game, which)
    candidates = {name: record for name, record in found.items() if _can_pass(game, record, seat)}
    if not candidates:
        raise _nothing_to_pass(found, seat)
    record = _only_one(candidates)
    if isinstance(record, Fight):
        return _pass_in_a_fight(game, record, seat)
    game.override()
    if isinstance(record, Bid):
        return stake_moves.gm_pass(game, person)
    return contests.gm_pass(game, record)


def _pass_in_a_fight(game: Game, fight: Fight, seat: Seat | None) -> Live:
    """Passes in a fight. It is an override only if that is for a player's character."""
    if fight.attack and seat and not seat.gm:
        return kinds.stand(game, fight, decider=seat.id)
    return kinds.next_step(game, fight)


def _can_pass(game: Game, record: InPlay, seat: Seat | None) -> bool:
    """Returns whether the GM can pass in it: for this seat, or with none, for anybody."""
    awaited = set(record.waits_on)
    if isinstance(record, Fight) and record.attack:
        awaited = set(game.get(Live, record.attack).waits_on)
    if isinstance(record, Bid):
        if record.stage is Stage.VOTING:
            awaited.discard(GM)  # a vote never closes without the GM's answer
        if not awaited or record.stage not in (Stage.VOTING, Stage.BIDDING):
            return False
    if seat is None:
        return True
    return seat.id in awaited or seat.decider in awaited


def _nothing_to_pass(found: dict[str, InPlay], seat: Seat | None) -> Refusal:
    if not found:
        return Refusal("There is no bid, fight or contest here to pass in.")
    if seat:
        names = listing((f"the {name}" for name in found), "or")
        return Refusal(f"No turn in {names} is waiting for {seat.name}. See /table show.")
    return Refusal("The bid waits only for your own vote, or for its dice. Use /bid side or /bid close.")


def resolve(game: Game, winner: str | None = None) -> Live:
    """Decides the bid for a winner or, with none, lets the open attack stand."""
    game.require_gm()
    found = in_play(game)
    if winner is None and "fight" in found:
        fight = order.fight_here(game)
        if fight.attack:
            return kinds.resolve(game, fight)
    if "bid" in found:
        game.override()
        return stake_moves.gm_resolve(game, winner or "abstain")
    why = "There is no open attack or bid here."
    if winner is not None:
        why = "There is no open bid here, and only a bid takes a winner."
    if any(isinstance(record, Contest) for record in found.values()):
        why += " For a contest, use /gm pass or /gm cancel."
    raise Refusal(why)


def cancel(game: Game, which: str | None = None) -> Live:
    """Calls off a bid or a contest, with a refund."""
    game.override()
    found = _named(game, which)
    candidates = {name: record for name, record in found.items() if not isinstance(record, Fight)}
    if not found:
        raise Refusal("There is no open bid or contest here.")
    if not candidates:
        raise Refusal("Only a bid or a contest can be cancelled. To end a fight, use /fight end.")
    record = _only_one(candidates)
    if isinstance(record, Contest):
        return contests.refund(game, record)
    return stake_moves.gm_cancel(game)
