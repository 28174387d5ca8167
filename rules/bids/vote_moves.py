"""Proposing a scene change or a dispute, and taking sides."""

import re
from itertools import islice

from rules.bids.bid import AGAINST, FOR, Bid, Stage, Vote
from rules.bids.bid_moves import is_a_gm, play_on, require_stage
from rules.characters.character import Character
from rules.characters.ranks import Rank
from rules.core import limits
from rules.core.errors import Refusal
from rules.core.records import Words
from rules.core.text import fold, pick, quote
from rules.ranks.ranked_traits import read_rank
from rules.scenes import attendance
from rules.table.game import Game
from rules.table.journal import Who
from rules.table.seat import Seat

DISPUTES_BEFORE_ADVICE = 3
LATELY = 50  # entries in the log
POSITION_LENGTH = 200
FEWEST_POSITIONS = 2
MOST_POSITIONS = 4
_MENTION = re.compile(r"<@!?(\d+)>")


def present(game: Game) -> Seat:
    """Returns the mover's seat, or refuses if they are away."""
    if not game.me.here:
        raise Refusal("You are marked as away. Come back with /table join.")
    return game.me


def taking_part(game: Game, bid: Bid) -> Seat:
    me = present(game)
    if not bid.includes(me):
        raise Refusal("Only the people in this bid's scene can take part, and you aren't one of them.")
    return me


def named_seats(game: Game, names: str) -> list[Seat]:
    """Returns the seats of the mover, the GMs, and the players given by name, by mention or by character."""
    limits.at_most(len(names), limits.TEXT, "characters in a list of names")
    options: dict[str, set[str]] = {}
    for character in game.all(Character):
        if not character.npc:
            options.setdefault(character.name, set()).add(character.owner)
    for seat in game.seats:
        options.setdefault(seat.name, set()).add(seat.id)
    mentioned = set(_MENTION.findall(names))
    ids = set()
    for name in filter(str.strip, re.split("[,;]", _MENTION.sub(",", names))):
        called_that = pick(name, options, "player")
        if len(called_that) > 1:
            raise Refusal(
                f"More than one here is called {quote(name.strip())}. Mention whom you mean, with @."
            )
        ids |= called_that
    if not mentioned <= {seat.user for seat in game.seats}:
        raise Refusal("Somebody whom you mentioned isn't at this table.")
    return [seat for seat in game.seats if seat.gm or seat.id in (*ids, game.me.id) or seat.user in mentioned]


def others_to_ask_about(game: Game) -> list[Seat]:
    """Returns the players who may or may not be in the scene. Only a public thread leaves that in doubt."""
    me = game.me
    if not game.parent or game.in_a_private_thread or game.place in game.table.places:
        return []
    return [seat for seat in game.seats if seat.here and not seat.gm and seat.id != me.id]


def playing_here(game: Game) -> set[str]:
    """Returns the seats whose characters are in the scene here, or who have made a move here lately."""
    latest = islice(game.stored.entries(place=game.place), LATELY)
    seats = {entry.author for entry in latest if entry.author and not entry.typed_in}
    for seat in game.seats:
        theirs = game.character_of(seat)
        if theirs and attendance.in_the_scene(game, [theirs], game.place):
            seats.add(seat.id)
    return seats


def require_may_open(game: Game) -> None:
    present(game)
    if game.all(Bid, game.place):
        raise Refusal("A bid is already open here. See it with /bid show, or start yours in a thread.")


def _new_bid(game: Game, text: str, what: str, among: tuple[str, ...]) -> Bid:
    require_may_open(game)
    return Bid(
        id=game.new_id(), place=game.place, opener=game.me.id, idea=game.words(text, what), among=among
    )


def read_difficulty(game: Game, text: str | None) -> Rank | None:
    if text is None or fold(text) in ("none", "no", "off"):
        return None
    return read_rank(game, text)[0]


def propose(game: Game, idea: str, difficulty: str | None = None, among: tuple[str, ...] = ()) -> Bid:
    bid = _new_bid(game, idea, "an idea", among).but(difficulty=read_difficulty(game, difficulty))
    game.tell(game.me, "proposes a scene change:", bid.idea)
    return play_on(game, bid.but(votes=(Vote(game.me.bidder, FOR),)))


def dispute(game: Game, question: str, positions: str, among: tuple[str, ...] = ()) -> Bid:
    bid = _new_bid(game, question, "a question", among)
    return _open_dispute(game, bid.but(positions=_read_positions(game, positions)))


def bid_against(game: Game, message: str, among: tuple[str, ...] = ()) -> Bid:
    """Opens a dispute about a post, in which its opener has taken their side already."""
    bid = _new_bid(game, "Does that post stand?", "a question", among)
    positions = _read_positions(game, "The post; The challenge")
    against = Vote(game.me.bidder, side=1)
    return _open_dispute(
        game, bid.but(positions=positions, votes=(against,), post=game.link_to_message(message))
    )


def _open_dispute(game: Game, bid: Bid) -> Bid:
    table = game.put(game.table.but(disputes=game.table.disputes + 1))
    game.tell(game.me, "opens a dispute:", bid.idea, link=bid.post)
    return play_on(game, bid.but(talk_it_over=table.disputes >= DISPUTES_BEFORE_ADVICE))


def _read_positions(game: Game, text: str) -> tuple[Words, ...]:
    pieces = [piece for piece in text.split(";") if piece.strip()]
    positions = tuple(game.words(piece, "a position", POSITION_LENGTH) for piece in pieces)
    repeated = len({fold(each.text) for each in positions}) < len(positions)
    if repeated or not FEWEST_POSITIONS <= len(positions) <= MOST_POSITIONS:
        raise Refusal("A dispute needs two to four different positions, with ; between them.")
    return positions


def read_side(bid: Bid, text: str) -> int | None:
    """Returns the side that the text names, or None to abstain. A position may be given by its number."""
    limits.at_most(len(text), limits.TEXT, "characters in a side")
    if bid.dispute:
        sides = {position.text: side for side, position in enumerate(bid.positions)}
        aliases = {str(side + 1): side for side in range(len(bid.positions))}
    else:
        sides = {"for": FOR, "against": AGAINST}
        aliases = {"yes": FOR, "no": AGAINST}
    sought = fold(text)
    names_a_side = any(fold(name) == sought for name in sides)
    if sought in aliases and not names_a_side:
        return aliases[sought]
    options: dict[str, int | None] = {"abstain": None, **sides}
    return pick(text, options, "side")


def take_side(game: Game, bid: Bid, side: int | None) -> Bid:
    """Votes, or abstains with None. People may change their minds until the sides lock."""
    me = taking_part(game, bid)
    require_stage(bid, Stage.VOTING)
    vote = Vote(me.bidder, side)
    if vote in bid.votes:
        raise Refusal("You have already given that answer.")
    if side is None:
        game.note(me, "abstains.")
    elif bid.dispute:
        game.note(me, "backs", bid.side_name(side), ".")
    elif side == FOR:
        game.note(me, "is for it.")
    else:
        game.note(me, "is against it.")
    others = [each for each in bid.votes if each.decider != me.bidder]
    return play_on(game, bid.but(votes=(*others, vote)))


def take_back_vote(game: Game, bid: Bid, side: int | None) -> Bid:
    me = taking_part(game, bid)
    require_stage(bid, Stage.VOTING)
    vote = Vote(me.bidder, side)
    if vote not in bid.votes:
        raise Refusal("That isn't your answer.")
    game.note(me, "takes back their answer.")
    return play_on(game, bid.but(votes=tuple(each for each in bid.votes if each != vote)))


def name_difficulty(game: Game, bid: Bid, text: str, settle: bool = False) -> Bid:
    """Names a twist's difficulty. Being for a twist agrees to that, so with a new one everybody votes again."""
    me = taking_part(game, bid)
    require_stage(bid, Stage.VOTING)
    if bid.dispute:
        raise Refusal("A dispute has no difficulty.")
    difficulty = read_difficulty(game, text)
    if settle or (me.gm and me.bidder in bid.namers):
        game.override()
        bid = bid.but(settled=True)
    elif bid.settled:
        raise Refusal("The GM has settled the difficulty. You can still be for it or against it.")
    elif me.bidder in bid.namers:
        raise Refusal("You have already named a difficulty, and each person may do that once.")
    elif difficulty == bid.difficulty:
        raise Refusal("That is the difficulty already.")
    named = "none" if difficulty is None else difficulty
    verb = "settles" if bid.settled else "names"
    game.tell(me, f"{verb} the difficulty: {named}.")
    if difficulty != bid.difficulty:
        bid = bid.but(difficulty=difficulty, votes=(), namers=(*bid.namers, me.bidder))
    return play_on(game, bid)


def close_early(game: Game, bid: Bid) -> Bid:
    game.override()
    if any(is_a_gm(game, decider) for decider in bid.silent):
        raise Refusal("The vote never closes without the GM's answer. Take a side or abstain first.")
    return count_silence(game, bid, bid.silent)


def count_silence(game: Game, bid: Bid, deciders: tuple[str, ...]) -> Bid:
    """Counts silent players as abstaining. The GM is still waited for."""
    silent = [decider for decider in deciders if not is_a_gm(game, decider)]
    for decider in silent:
        game.tell(Who(decider), "is silent, and abstains.")
    abstentions = tuple(Vote(decider, None) for decider in silent)
    return play_on(game, bid.but(votes=bid.votes + abstentions))
